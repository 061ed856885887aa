package party

import (
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// elbowRoom is the least gap, in metres, that a slot leaves between a follower and its leader.
const elbowRoom = 0.15

// Follower is what the rules need to know of a member who follows.
type Follower struct {
	*Settings
	At          geom.Vec
	Radius      float64
	Solid       bool
	Joining     bool    // it had no slot on the last tick
	InFormation bool    // it is keeping its slot, and not fighting
	Followers   int     // how many follow, itself included
	Clearance   float64 // the radius that its slot must keep clear round the leader
}

// Leader is what the rules need to know of the member who leads.
type Leader struct {
	physics2d.Motion
	Radius float64
	Solid  bool
	Route  []geom.Vec // the corners ahead of it, while it walks
	// Glances is set if its facing says nothing of the way it goes, as when it pans or is seen from the side.
	Glances bool
	// Homeward is set while it returns to its post, and AtPost once it holds it. Post is how it faces there.
	Homeward, AtPost bool
	Post             float64
}

// Aim turns the formation one tick toward the leader's heading, and moves the follower's slot.
func (p *State) Aim(walls *physics2d.World, f *Follower, l *Leader) {
	heading := p.headingOf(l, f.Joining)
	if f.Joining {
		p.Heading = heading
	}
	if heading != p.Heading {
		p.Turn(f.Settings, heading)
	}
	p.Slot = p.SlotRound(walls, f, l.At)
	if f.InFormation && !f.Snap && f.Solid && l.Solid {
		p.keepSide(walls, f, l)
	}
}

func (p *State) headingOf(l *Leader, joining bool) float64 {
	const moving = 0.2 // m/s
	walking := l.Velocity.LenSq() > moving*moving
	switch {
	case l.Homeward || (l.AtPost && !walking):
		return l.Post // a party comes home already drawn up the way its leader will face there
	case l.Glances && walking:
		return l.Velocity.Angle()
	case l.Glances && !joining:
		return p.Heading
	default:
		return l.Facing
	}
}

// SlotRound returns a follower's place for a leader at a position.
func (p *State) SlotRound(walls *physics2d.World, f *Follower, leader geom.Vec) geom.Vec {
	slot := leader.Add(f.Offset(p.Rank, max(f.Followers, p.Rank)).Rotate(p.Heading))
	if f.Snap {
		return slot
	}
	return p.Squeeze(walls, leader, slot, f.Radius, f.Radius+f.Clearance+elbowRoom).Snap()
}

// keepSide moves the slot of a follower who has no room to pass its leader, as after a reversal in a
// passage. It walks on ahead, or waits on its own side, until there is room.
func (p *State) keepSide(walls *physics2d.World, f *Follower, l *Leader) {
	gap := f.Radius + l.Radius + elbowRoom
	narrow := float64(2*gap) - elbowRoom
	toSlot := p.Slot.Sub(l.At)
	if len(l.Route) == 0 {
		way := f.At.Sub(l.At).Unit()
		if toSlot.Dot(way) < 0 && hemmedIn(walls, l.At, way, narrow) {
			p.Slot = f.At
		}
		return
	}
	file := float64(gap * float64(f.Followers+1)) // the length that they all need
	ahead := aheadOn(l.At, l.Route, f.At, gap, 2*file)
	way := l.Route[0].Sub(l.At).Unit()
	if ahead > 0 && toSlot.Dot(way) < max(min(ahead, file)-elbowRoom, gap) && hemmedIn(walls, l.At, way, narrow) {
		p.Slot = along(l.At, l.Route, min(max(ahead, gap)+gap, file)).Snap()
	}
}

// aheadOn returns how far along a route it is nearest to a point, or 0 if it never comes within a gap.
// Legs that begin beyond a length are left out.
func aheadOn(from geom.Vec, route []geom.Vec, p geom.Vec, gap, length float64) (ahead float64) {
	gone := 0.0
	for _, corner := range route {
		if at := geom.NearestOnSegment(from, corner, p); at.Dist(p) < gap {
			ahead, gap = gone+from.Dist(at), at.Dist(p)
		}
		gone, from = gone+from.Dist(corner), corner
		if gone > length {
			break
		}
	}
	return ahead
}

// along returns the point at a distance along a route, which goes straight on past its end.
func along(from geom.Vec, route []geom.Vec, distance float64) geom.Vec {
	for len(route) > 1 && from.Dist(route[0]) < distance {
		distance, from, route = distance-from.Dist(route[0]), route[0], route[1:]
	}
	return from.AddScaled(route[0].Sub(from).Unit(), distance)
}

// hemmedIn reports whether the walls on both sides of a way through a point are less than a width apart.
func hemmedIn(walls *physics2d.World, at, way geom.Vec, width float64) bool {
	for _, side := range [...]geom.Vec{way.Perp(), way.Perp().Neg()} {
		hit, ok := walls.First(physics2d.Cast{From: at, Dir: side, Length: width}, physics2d.Filter{WallsOnly: true, SkipInside: true})
		if !ok {
			return false
		}
		width -= hit.Distance
	}
	return true
}

// InheritPost returns the post of a follower who takes over from a leader. A party that is drawn up at its
// post stays as it stands, and one that is away goes back there.
func InheritPost(own geom.Pose, inFormation bool, leader geom.Vec, leadersPost geom.Pose) geom.Pose {
	const near = 1 // metres
	if inFormation && leader.Dist(leadersPost.At) < near {
		return own
	}
	return leadersPost
}
