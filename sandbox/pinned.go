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
		if o.Stance != model.Stance || o.Health != model.Health || o.Motion != model.Motion {
			if w.touch(o); model.Velocity.IsZero() && o.At != model.At {
				o.footstep.at = model.At // a teleport is no stride
			}
			o.Stance, o.Health = model.Stance, model.Health
			w.place(o, model.Motion)
		}
	}
	// A coin that was already in the air when the run was pinned lands once.
	w.shared.noises = slices.DeleteFunc(w.shared.noises, func(n sensor.Noise) bool { return n.Tick >= w.now && n.Sound != sensor.Shout })
	for _, n := range w.pin.shared.noises {
		if n.Tick == w.now && n.Sound != sensor.Shout {
			w.shared.noises = append(w.shared.noises, n)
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
