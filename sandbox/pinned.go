package sandbox

import (
	"slices"

	"sightline/ai/sensor"
	"sightline/scenes"
)

// repeatMoves takes the place of motion in a pinned run.
func (w *World) repeatMoves() {
	w.repeatBlows(false)
	w.pin.ledger.sortTracked()
	for _, body := range w.pin.ledger.tracked {
		o, model := w.at(body), w.pin.at(body)
		if o == nil {
			continue
		}
		if model.Life != o.Life {
			o.Life = model.Life - 1
			w.respawn(o)
		}
		struck := slices.ContainsFunc(w.pin.shared.blows, func(b blow) bool { return b.attack && b.victim == o.entity() })
		if !model.Present && !struck {
			w.remove(o, scenes.Removed)
		}
		if o.Open != model.Open && o.Present {
			w.setOpen(o, model.Open)
		}
		if o.Driven != model.Driven && model.Present {
			o.Driven = model.Driven
			w.rebody(o)
		}
		w.keepInStep(o, model)
		if o.Stance != model.Stance || o.Health != model.Health || o.Motion != model.Motion {
			w.touch(o)
			o.Stance, o.Health = model.Stance, model.Health
			w.place(o, model.Motion)
		}
	}
	w.repeatNoises()
}

// keepInStep sees to it that a teleport is no stride. Where the source has
// footsteps of the same stride, it shows where the stride began.
func (w *World) keepInStep(o, model *object) {
	from := o.footstep.at
	switch {
	case w.pin.roster.listening && o.spec.Stealth.Stride == model.spec.Stealth.Stride:
		if model.footstep.tick != w.now {
			from = model.footstep.at
		}
	case model.Velocity.IsZero() && o.At != model.At:
		from = model.At
	}
	if from != o.footstep.at {
		w.touch(o)
		o.footstep.at = from
	}
}

// repeatNoises adds the source's outside noises that this run does not have yet,
// with the coins that are still in the air.
func (w *World) repeatNoises() {
	outside := func(n sensor.Noise) bool { return n.Tick >= w.now && n.Sound != sensor.Shout }
	had := 0
	for _, n := range w.shared.noises {
		if outside(n) {
			had++
		}
	}
	for _, n := range w.pin.shared.noises {
		if outside(n) {
			if had--; had < 0 {
				w.shared.noises = append(w.shared.noises, n)
			}
		}
	}
}

// repeatReturns takes the place of the leash in a pinned run. No leash is
// tested, but an agent that walks home in the source is as deaf here as there.
func (w *World) repeatReturns() {
	for _, o := range w.roster.minds {
		model := w.pin.at(o.body)
		if model == nil || !o.inWorld() || model.Leash.Returning == o.Leash.Returning {
			continue
		}
		if o.Leash.Returning, o.Leash.Since, o.due = model.Leash.Returning, model.Leash.Since, 0; o.Leash.Returning {
			w.note(o, scenes.LeashBroken, Event{Amount: o.At.Dist(o.Leash.Home), Position: new(o.At)})
			w.calm(o, "leash")
		} else {
			w.note(o, scenes.Returned, Event{Detail: "as recorded"})
		}
	}
}

// repeatBlows deals the damage that the source's commands or its attacks dealt.
func (w *World) repeatBlows(attacks bool) {
	blows := w.pin.shared.blows
	for i, b := range blows {
		o, model := w.at(b.victim.Body()), w.pin.at(b.victim.Body())
		if b.attack != attacks || o == nil || !o.Present {
			continue
		}
		last := !slices.ContainsFunc(blows[i+1:], func(later blow) bool { return later.victim == b.victim })
		w.feel(o, b, last && !model.Present && model.Health == 0)
	}
}
