package analysis

import (
	"math"

	"sightline/sandbox"
)

// departures finds the agents that go by their footing, have somewhere to go, and never take a step. They do not fall,
// but that says nothing good of their probes.
type departures struct {
	due  []string        // those whom a probe, or having no speed, has held up, in the order of that
	left map[string]bool // whether each has walked
}

// observe takes in a tick. With an id, only that agent counts.
func (d *departures) observe(f sandbox.Frame, id string) {
	for o := range f.Actors() {
		if o.Spec.Footing == nil || o.Driven || !o.InWorld() || id != "" && o.Spec.ID != id || d.left[o.Spec.ID] {
			continue
		}
		due := o.Caution.Balked != 0 || o.Spec.Patrol != nil && o.Spec.Speed == 0
		ground, stands := f.Object(o.Foothold.Ground)
		walks := stands && math.Abs(o.Velocity.X-ground.Velocity.X) > 1e-3
		if _, known := d.left[o.Spec.ID]; due && !known {
			d.due = append(d.due, o.Spec.ID)
		}
		if due || walks {
			if d.left == nil {
				d.left = map[string]bool{}
			}
			d.left[o.Spec.ID] = walks
		}
	}
}

// standing returns the first who never set off, or "".
func (d *departures) standing() string {
	for _, id := range d.due {
		if !d.left[id] {
			return id
		}
	}
	return ""
}
