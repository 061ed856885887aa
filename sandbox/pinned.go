package sandbox

import (
	"slices"

	"sightline/ai"
	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/physics2d/geom"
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
		w.repeatRemoval(o, model)
		if o.Open != model.Open && o.Present {
			w.setOpen(o, model.Open)
		}
		if o.Driven != model.Driven && model.Present {
			o.Driven = model.Driven
			w.rebody(o)
		}
		motion := model.Motion
		if o.Present && !model.Present {
			// It is killed later on this tick, which wipes its last step from the source.
			motion.Velocity = motion.At.Sub(o.At).Scale(ai.TickRate)
		} else {
			w.keepInStep(o, model)
		}
		if o.Stance != model.Stance || o.Health != model.Health || o.Motion != motion {
			w.touch(o)
			o.Stance, o.Health = model.Stance, model.Health
			w.place(o, motion)
		}
	}
	w.repeatNoises()
}

// repeatRemoval removes an object that the source no longer has, unless an attack is yet to kill it.
func (w *World) repeatRemoval(o, model *object) {
	if !model.Present && !slices.ContainsFunc(w.pin.shared.blows, func(b blow) bool { return b.attack && b.victim == o.entity() }) {
		w.remove(o, scenes.Removed)
	}
}

// repeatCommand does now what a command did in the source on this tick, if it did anything. The moves would
// do it later, but a radio call or a blow between two commands must find things as it did there.
func (w *World) repeatCommand(c scenes.Command) {
	if c.Noise != nil || w.pin.Tick() != w.now {
		return
	}
	id, _ := w.action(c)
	o := w.find(id)
	if o == nil || w.pin.at(o.body) == nil {
		return
	}
	switch model, blows := w.pin.at(o.body), w.pin.shared.blows; {
	case c.Respawn != "" && model.Life > o.Life:
		w.respawn(o)
	case c.Remove != "" && model.Life > o.Life:
		w.remove(o, scenes.Removed)
	case c.Remove != "":
		w.repeatRemoval(o, model)
	case c.Teleport != nil && o.Present && o.At != model.At:
		w.touch(o)
		w.place(o, physics2d.Motion{Pose: geom.Pose{At: c.Teleport.To, Facing: o.Facing}})
	case c.Damage != nil && w.felt < len(blows) && !blows[w.felt].attack && blows[w.felt].victim == o.entity():
		w.repeatBlow()
	}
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
		if model == nil || !o.inWorld() {
			continue
		}
		if o.Leash.Returning && (!model.Leash.Returning || model.Leash.Since != o.Leash.Since) {
			o.Leash.Returning, o.due = false, 0
			w.note(o, scenes.Returned, Event{Detail: "as recorded"})
		}
		if !o.Leash.Returning && (model.Leash.Returning || (model.leash == nil && model.party.brokeOff(w.now))) {
			o.Leash.Returning, o.Leash.Since = model.Leash.Returning, model.Leash.Since
			w.note(o, scenes.LeashBroken, Event{Amount: o.At.Dist(o.Leash.Home), Position: new(o.At)})
			w.calm(o, "leash")
		}
	}
}

// brokeOff reports whether a member's leash broke on a tick, which calms even those who have none. The party may be nil.
func (g *group) brokeOff(tick int) bool {
	return g != nil && slices.ContainsFunc(g.members, func(o *object) bool { return o.Leash.Returning && o.Leash.Since == tick })
}

// repeatBlows deals the rest of the damage that the source's commands dealt, and then, if asked, its attacks.
func (w *World) repeatBlows(attacks bool) {
	for blows := w.pin.shared.blows; w.felt < len(blows) && (attacks || !blows[w.felt].attack); {
		w.repeatBlow()
	}
}

// repeatBlow deals the source's next blow.
func (w *World) repeatBlow() {
	b, later := w.pin.shared.blows[w.felt], w.pin.shared.blows[w.felt+1:]
	w.felt++
	o, model := w.at(b.victim.Body()), w.pin.at(b.victim.Body())
	if o == nil || !o.Present {
		return
	}
	spent := !model.Present && model.Health == 0
	if o.spec.Health != scenes.Unlimited && model.entity() != b.victim {
		// It has respawned since, so only its own health can tell.
		o.Health = max(0, o.Health-b.amount)
		spent = o.Health == 0
	}
	w.feel(o, b, spent && !slices.ContainsFunc(later, func(next blow) bool { return next.victim == b.victim }))
}
