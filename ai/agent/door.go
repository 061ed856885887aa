package agent

import (
	"slices"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/ai/nav"
	"sightline/internal/surface"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Door makes an object something that opens. An open door is out of the world: it stops no body, sight or sound.
type Door struct {
	Open   bool `help:"Whether it starts open."`
	Locked bool `help:"Agents that open doors cannot open this one. Commands still can."`
}

// Swing is the last time that a door moved.
type Swing struct {
	By   ai.Entity // Unknown if no agent did it
	Tick int
}

// SetOpen opens or closes a door at once. The agent who does it may be nil. The host is told by an event, and
// takes the door's body out of the world or puts it back.
func (s *Squad) SetOpen(door *Agent, open bool, by *Agent) {
	door.Open, door.Closing, door.Swung = open, false, Swing{Tick: s.Now}
	kind, e := event.Closed, event.Event{}
	if open {
		kind = event.Opened
	}
	if by != nil {
		door.Swung.By, e.Source = by.Entity(), by.ID
	}
	s.copyBody(door)
	s.Note(door, kind, e)
}

// WorkDoor opens a door, or asks it to close as soon as nobody stands in it.
func (s *Squad) WorkDoor(door *Agent, open bool) {
	if door.Settings.Door == nil {
		return
	}
	door.Closing = door.Open && !open
	if open && !door.Open {
		s.SetOpen(door, true, nil)
	} else if door.Closing && !s.inDoorway(door) {
		s.SetOpen(door, false, nil)
	}
}

// UpdateDoors closes the doors that were waiting for their doorways to empty, and has agents open the doors that
// they have reached and close those that they have passed. It comes before steering.
func (s *Squad) UpdateDoors() {
	for _, door := range s.roster.doors {
		if door.Closing && !s.inDoorway(door) {
			s.SetOpen(door, false, nil)
		}
	}
	for _, a := range s.roster.openers {
		if a.InWorld() && s.walks(a) {
			s.closeBehind(a)
			s.openAhead(a)
		}
	}
}

// unlocked reports whether a body is a door that agents can open.
func (s *Squad) unlocked(body physics2d.BodyID) bool {
	a := s.Agent(body)
	return a != nil && a.Settings.Door != nil && !a.Settings.Door.Locked
}

// pathsOf returns the map that an agent walks by.
func (s *Squad) pathsOf(a *Agent) *nav.Map {
	if a.Settings.OpensDoors && s.throughDoors != nil {
		return s.throughDoors
	}
	return s.paths
}

// mapDoors keeps the map of those who open doors, and all that it has learned, for as long as the same doors are unlocked.
func (s *Squad) mapDoors() {
	var unlocked []physics2d.BodyID
	for _, door := range s.roster.doors {
		if len(s.roster.openers) > 0 && s.unlocked(door.Body) {
			unlocked = append(unlocked, door.Body)
		}
	}
	if slices.Equal(unlocked, s.unlockedDoors) {
		return
	}
	s.unlockedDoors, s.throughDoors, s.surfacesThroughDoors = unlocked, nil, nil
	if len(unlocked) > 0 {
		s.throughDoors, s.surfacesThroughDoors = s.paths.Through(s.unlocked), surface.NewAtlas(s.walls, s.upright)
	}
}

func (s *Squad) openAhead(a *Agent) {
	const arm = 0.3 // metres
	if a.Falls() {
		s.openAside(a)
		return
	}
	if !a.Settings.OpensDoors || a.Walker.Status != nav.Walking || len(a.Walker.Path) == 0 {
		return
	}
	way := a.Walker.Path[0].Sub(a.At)
	ahead := physics2d.Cast{From: a.At, Dir: way.Unit(), Length: min(arm, way.Len()), Shape: geom.NewCircle(a.radius)}
	var buf [8]physics2d.Hit
	for _, hit := range s.walls.AppendHits(buf[:0], ahead, physics2d.Filter{WallsOnly: true}) {
		door := s.Agent(hit.Body)
		if s.unlocked(hit.Body) && door.InWorld() && s.goesThrough(a, door) {
			s.openFor(a, door)
		}
	}
}

// OpenOnPaths has each agent that is on a path, and opens doors, open those that its Wish would take it into.
func (s *Squad) OpenOnPaths() {
	for _, a := range s.roster.openers {
		if !a.InWorld() || !a.Settings.OpensDoors || a.Driven || !a.OnPath() {
			continue
		}
		for _, door := range s.roster.doors {
			near := door.InWorld() && a.Wish.At.Dist(door.At) <= a.radius+door.radius
			if near && s.unlocked(door.Body) && door.nearest(a.Wish.At).Dist(a.Wish.At) < a.radius && a.Wish.At != a.At {
				s.openFor(a, door)
			}
		}
		s.closeBehind(a)
	}
}

func (s *Squad) openFor(a, door *Agent) {
	s.SetOpen(door, true, a)
	if a.Settings.ClosesDoors {
		a.opened = append(a.opened, door.Entity())
	}
}

// goesThrough reports whether an agent's path leads through a door, and does not only brush past it.
func (s *Squad) goesThrough(a, door *Agent) bool {
	const step, reach = 0.1, 2 // metres
	from, gone := a.At, 0.0
	for _, corner := range a.Walker.Path {
		for d := 0.0; d <= from.Dist(corner) && gone < reach; d, gone = d+step, gone+step {
			at := from.AddScaled(corner.Sub(from).Unit(), d)
			if door.nearest(at).Dist(at) < max(0.9*a.radius, step) {
				return true
			}
		}
		from = corner
	}
	return false
}

// closeBehind closes the doors that an agent has opened, once it and its followers are through. The last of them
// does it. One who is alarmed has no time for that, and nobody goes back to a door.
func (s *Squad) closeBehind(a *Agent) {
	const clear, left = 0.4, 2 // metres between a body and the door
	a.opened = slices.DeleteFunc(a.opened, func(e ai.Entity) bool {
		door := s.Agent(e.Body())
		if intent := a.Mind.Intent(); door == nil || door.Entity() != e || !door.Open || intent.Hunting || intent.Escaping {
			return true
		}
		gap := func(m *Agent) float64 { return door.nearest(m.At).Dist(m.At) - m.radius }
		side, last := a.At.Sub(door.nearest(a.At)), a
		for _, m := range a.fellows() {
			behind := m.At.Sub(door.nearest(m.At)).Dot(side) <= 0
			if m.Party.Rank >= a.Party.Rank && (behind || gap(m) < clear || s.goesThrough(m, door)) {
				return false
			}
			if gap(m) < gap(last) {
				last = m
			}
		}
		if gap(last) <= left && !s.inDoorway(door) {
			s.SetOpen(door, false, last)
		}
		return !door.Open || gap(last) > left
	})
}

// inDoorway reports whether closing a door would trap a body that walls stop.
func (s *Squad) inDoorway(door *Agent) bool {
	return door.Settings.Solid && slices.ContainsFunc(s.roster.movers, func(a *Agent) bool {
		stoppable := a != door && a.InWorld() && a.Kind == physics2d.Dynamic && a.Settings.Solid
		return stoppable && a.At.Dist(door.At) <= a.radius+door.radius && s.standsIn(a, door)
	})
}

// standsIn reports whether a body in the world stands where a door would be.
func (s *Squad) standsIn(a, door *Agent) bool {
	if a.round {
		return door.nearest(a.At).Dist(a.At) < a.radius
	}
	return slices.ContainsFunc(door.Colliders(), func(c physics2d.Collider) bool {
		inside := s.walls.AppendOverlaps(nil, c.Shape, door.Compose(c.Offset), physics2d.Filter{MoversOnly: true})
		return slices.ContainsFunc(inside, func(p physics2d.Part) bool { return p.Body == a.Body })
	})
}
