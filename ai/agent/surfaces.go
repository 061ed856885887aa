package agent

// This file finds an agent's ways in a side view, along the surfaces that its body can use.

import (
	"math"

	"sightline/ai/nav"
	"sightline/ai/party"
	"sightline/ai/stealth"
	"sightline/internal/surface"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Surfaces returns the map of where an agent that falls can go in a stance. It is nil if it has no speed in that stance.
func (s *Squad) Surfaces(a *Agent, stance stealth.Stance) *surface.Map {
	figure, speed := s.Figure(a, stance), a.Settings.Stances.FullSpeed(stance, a.Settings.Speed)
	if !(speed > 0) {
		return nil
	}
	atlas, body := s.surfaces, surface.BodyOf(&figure, speed, speed*a.Settings.ClimbPace)
	if a.Settings.OpensDoors && s.surfacesThroughDoors != nil {
		atlas = s.surfacesThroughDoors
	}
	return atlas.Map(&body, a.ground)
}

// groundOf returns the map that an agent walks by, or nil if it plans no way. It changes only that agent.
func (s *Squad) groundOf(a *Agent) *surface.Map {
	if a.Settings.Footing != nil {
		a.ground = nil
	} else {
		a.ground = s.Surfaces(a, a.Stance)
	}
	return a.ground
}

func (a *Agent) pose() surface.Pose { return surface.Pose{At: a.At, Foothold: a.Foothold} }

// walkUpright sets the Stride of an agent that falls.
func (s *Squad) walkUpright(a *Agent) {
	m := s.groundOf(a)
	if m == nil {
		a.Trek = surface.Walker{}
		s.walkByFooting(a)
		return
	}
	order, was := &a.Mind.Order, a.Walker.Status
	a.Wish.Stride = a.Trek.Steer(m, &a.Walker, surface.Trip{
		Pose:   a.pose(),
		Body:   a.Body,
		Go:     order.Walk,
		Goal:   order.Goal,
		Within: order.Within,
		Pace:   a.FullSpeed() / m.Body.Speed * s.bonus(a).Speed * a.pace(),
		Tick:   s.Now,
	})
	a.Wish.lost = a.Walker.Status == nav.Unreachable && was != nav.Unreachable
}

// wayTo returns where an agent would end if it went for a point, and whether that is the point's own place.
func (s *Squad) wayTo(a *Agent, to geom.Vec) (end geom.Vec, found bool) {
	if !a.Falls() {
		return s.pathsOf(a).Reach(a.At, to, a.radius)
	}
	m := s.groundOf(a)
	if m == nil {
		// It knows of no way but straight on, until its probes stop it.
		if a.Walker.Status == nav.Unreachable {
			return a.At, false
		}
		return geom.V(to.X, a.At.Y), true
	}
	goal, _, known := m.Under(to)
	here, placed := m.Holding(a.pose())
	if !known || !placed {
		return a.At, false
	}
	place, found := m.Nearest(here, goal)
	return place.At, found
}

// roamer is an agent as [behavior.Ground], once its map is up to date.
type roamer Agent

func (r *roamer) Roam(metres float64, reckless bool, visit func(at geom.Vec) bool) {
	if m := r.ground; m != nil {
		if here, found := m.Holding((*Agent)(r).pose()); found {
			m.Roam(here, metres, reckless, visit)
		}
		return
	}
	// One who walks by its probes takes the floor to go on for ever.
	const places = 16
	for _, way := range [...]float64{-1, 1} {
		for i := 1; i <= places; i++ {
			if !visit(r.At.Add(geom.V(geom.Snap(way*metres*float64(i)/places), 0))) {
				break
			}
		}
	}
}

// slotAside returns the place on the floor that is so many metres across from a point.
func (s *Squad) slotAside(a *Agent, from geom.Vec, metres float64) geom.Vec {
	if m := s.groundOf(a); m != nil {
		if place, _, found := m.Under(from); found {
			return m.Aside(place, metres).At.Snap()
		}
	}
	return from.Add(geom.V(metres, 0))
}

// aimSlotAside moves the slot of a follower who falls. It stays where it is while the leader is between two floors.
func (s *Squad) aimSlotAside(a, leader *Agent, f *party.Follower, l *party.Leader) {
	metres := a.Party.AimAside(f, l)
	if f.Joining || !leader.Foothold.Airborne && !leader.Foothold.Ladder {
		a.Party.Slot = s.slotAside(a, leader.At, metres)
	}
}

// upright reports whether a body is a door that an agent who falls would open. A hatch is a floor to it.
func (s *Squad) upright(body physics2d.BodyID) bool {
	if !s.unlocked(body) {
		return false
	}
	door := s.Agent(body)
	bounds := boundsOf(door.Settings.Parts, door.Pose)
	return bounds.Size().Y >= bounds.Size().X
}

// openAside is openAhead for an agent that falls. It opens what its next moves would touch.
func (s *Squad) openAside(a *Agent) {
	const arm = 0.3 // metres
	if !a.Settings.OpensDoors || len(a.Walker.Path) == 0 || a.Walker.Status == nav.Arrived || !a.Mind.Order.Walk && !a.Trek.Crossing() {
		return
	}
	box, way := s.Figure(a, a.Stance).Box, a.Walker.Path[0].Sub(a.At)
	reach := geom.V(arm, arm).Add(geom.V(math.Abs(a.Velocity.X), math.Abs(a.Velocity.Y)).Scale(1.0 / 30))
	swept := geom.Rect{Min: a.At.Add(box.Min), Max: a.At.Add(box.Max)}.Grow(-0.01)
	switch leaving := len(a.Trek.Legs) > 0 && way.Len() < arm; {
	case a.Trek.Crossing() || leaving:
		swept = geom.Rect{Min: swept.Min.Sub(reach), Max: swept.Max.Add(reach)}
	default:
		step := geom.V(min(max(way.X, -reach.X), reach.X), 0)
		if a.Foothold.Ladder {
			step = geom.V(0, min(max(way.Y, -reach.Y), reach.Y))
		}
		swept = swept.Union(geom.Rect{Min: swept.Min.Add(step), Max: swept.Max.Add(step)})
	}
	var buf [8]physics2d.Part
	for _, part := range s.walls.AppendInRect(buf[:0], swept, physics2d.Filter{WallsOnly: true}) {
		if door := s.Agent(part.Body); s.upright(part.Body) && door.InWorld() {
			s.openFor(a, door)
		}
	}
}
