package agent

import (
	"sightline/ai"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Update plays as many ticks as a frame's time in seconds holds, and carries the rest over to the next frame. It
// reads where the bodies are from the host, and leaves each agent's Wish for the host to carry out. A frame
// longer than a second counts as one second.
func (s *Squad) Update(seconds float64) {
	const roundoff = 1e-6 // ticks, so that frames of 1/60 s each play one
	if !(seconds > 0) {
		return
	}
	s.unspent += float64(min(seconds, 1) * ai.TickRate)
	for first := true; s.unspent >= 1-roundoff; first = false {
		s.unspent--
		if s.roster.stale {
			s.Regroup()
			s.Settle()
		}
		s.readBodies(first)
		s.play()
	}
}

// readBodies takes the motion of the bodies that move. The host has had no chance to turn them between two ticks
// of one frame, so there they turn as they wished.
func (s *Squad) readBodies(firstOfFrame bool) {
	for _, a := range s.roster.actors {
		switch {
		case !a.HasBody():
		case !s.space.Has(a.Body):
			s.Remove(a)
		case firstOfFrame:
			a.Motion = s.space.Motion(a.Body)
			if s.copied {
				s.walls.Place(a.Body, a.Motion)
			}
		default:
			a.Facing = a.Wish.Facing
		}
	}
}

func (s *Squad) play() {
	s.Begin()
	s.Listen()
	s.Perceive()
	s.UpdateLeashes()
	s.UpdateParties()
	s.Decide()
	s.Attack()
	s.Blows = s.Blows[:0]
	s.End()
	s.UpdateDoors()
	for _, a := range s.roster.actors {
		if a.InWorld() {
			s.Steer(a)
		}
	}
	s.FindPaths()
	for _, a := range s.roster.actors {
		if a.InWorld() {
			s.Steered(a)
		}
	}
	jump := func(a *Agent, to geom.Pose) { a.Wish = Wish{Pose: to, Jump: true} }
	s.SnapParties(jump)
	s.DragBodies(jump)
}

// copyBody makes the squad's copy of a game's bodies agree with one agent.
func (s *Squad) copyBody(a *Agent) {
	switch {
	case !s.copied:
	case a.HasBody():
		s.walls.Put(a.Body, physics2d.Body{Kind: a.Kind, Motion: a.Motion, Solid: a.Settings.Solid && !a.Corpse, Colliders: a.Settings.Parts})
	default:
		s.walls.Remove(a.Body)
	}
}
