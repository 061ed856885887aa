package stage

import (
	"slices"

	"sightline/ai/event"
	"sightline/physics2d"
)

// Swing opens a door, or asks it to close as soon as nobody stands in it.
func (s *Stage) Swing(o *Object, open bool) {
	if o.Spec.Door == nil {
		return
	}
	o.Closing = o.Open && !open
	if open && !o.Open {
		s.SetOpen(o, true)
	} else if o.Closing && !s.inDoorway(o) {
		s.SetOpen(o, false)
	}
}

// SetOpen opens or closes a door at once.
func (s *Stage) SetOpen(o *Object, open bool) {
	o.Open, o.Closing = open, false
	s.Rebody(o)
	if open {
		s.Squad.Note(&o.Agent, event.Opened, event.Event{})
	} else {
		s.Squad.Note(&o.Agent, event.Closed, event.Event{})
	}
}

// CloseDoors closes the doors that were waiting for their doorways to empty.
func (s *Stage) CloseDoors() {
	for _, o := range s.Doors {
		if o.Closing && !s.inDoorway(o) {
			s.SetOpen(o, false)
		}
	}
}

// inDoorway reports whether closing a door would trap a body that walls stop.
func (s *Stage) inDoorway(door *Object) bool {
	return door.Spec.Solid && slices.ContainsFunc(s.Movers, func(o *Object) bool {
		stoppable := o != door && o.InWorld() && o.Kind == physics2d.Dynamic && o.Spec.Solid
		return stoppable && o.At.Dist(door.At) <= o.Radius()+door.Radius() && s.overlaps(o, door)
	})
}

// overlaps reports whether a body in the world stands where a door would be.
func (s *Stage) overlaps(o, door *Object) bool {
	if o.Round() {
		return door.Nearest(o.At).Dist(o.At) < o.Radius()
	}
	return slices.ContainsFunc(door.parts(), func(c physics2d.Collider) bool {
		inside := s.Physics.AppendOverlaps(nil, c.Shape, door.Compose(c.Offset), physics2d.Filter{MoversOnly: true})
		return slices.ContainsFunc(inside, func(p physics2d.Part) bool { return p.Body == o.Body })
	})
}
