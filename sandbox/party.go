package sandbox

import (
	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/ai/nav"
	"sightline/ai/party"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// elbowRoom is the least gap, in metres, that a slot leaves between a follower and its leader.
const elbowRoom = 0.15

// group is a party: the leader that the scene names, then its followers by id.
// The first who is in the world leads.
type group struct {
	members   []*object
	followers int // in the world now
}

func (w *World) formParties() []*group {
	var groups []*group
	byLeader := map[*object]*group{}
	for i := range w.objects {
		w.objects[i].party = nil
	}
	for i := range w.objects {
		o := &w.objects[i]
		if o.spec.Party == nil {
			continue
		}
		leader := w.find(o.spec.Party.Leader)
		if leader == nil || leader == o {
			continue
		}
		g := byLeader[leader]
		if g == nil {
			g = &group{members: []*object{leader}}
			byLeader[leader], groups = g, append(groups, g)
		}
		if g.members, o.party = append(g.members, o), g; leader.party == nil {
			leader.party = g
		}
	}
	return groups
}

// gatherParties chooses each party's leader, shares its aggro and places its slots.
func (w *World) gatherParties() {
	for _, g := range w.roster.parties {
		var leader *object
		g.followers = 0
		for _, o := range g.members {
			if o.inWorld() && leader == nil {
				leader = o
			} else if o.inWorld() {
				g.followers++
			}
		}
		if leader == nil {
			continue
		}
		w.shareAggro(g)
		rank := 0
		for _, o := range g.members {
			if o == leader && o.party == g {
				w.takeLead(o)
			} else if o != leader && o.inWorld() {
				rank++
				w.keepPlace(o, leader, rank)
			}
		}
	}
}

func (w *World) takeLead(o *object) {
	if o.Party.Leader == o.entity() {
		return
	}
	if old := w.at(o.Party.Leader.Body()); o.Party.Rank > 0 && old != nil {
		// A party that is drawn up at its post stays as it stands. One that is away goes back there.
		const near = 1 // metres
		if o.Post = old.Post; len(old.spec.Path) > 0 || (o.Mind.Mode == behavior.Following && old.At.Dist(old.Post.At) < near) {
			o.Post = o.Pose
		}
	}
	if w.now > 0 {
		w.note(o, scenes.LeaderChanged, Event{})
	}
	w.buff(o, nil, false)
	o.Party = party.State{Leader: o.entity()}
}

func (w *World) keepPlace(o, leader *object, rank int) {
	joining := o.Party.Rank == 0
	if o.Party.Leader, o.Party.Rank = leader.entity(), rank; !o.snaps() || w.pinned() {
		w.aimSlot(o, leader, joining)
	}
	if o.spec.Patrol == nil {
		o.Mind.Round = leader.Mind.Round // should it come to lead, it carries on from here
	}
	buff := leader.spec.Buff
	w.buff(o, leader, buff != nil && o.At.Dist(o.Party.Slot) <= buff.Radius)
}

// snapParties puts the members that snap on their slots. It is part of motion, so
// that sensors find them where the tick leaves them.
func (w *World) snapParties() {
	for _, g := range w.roster.parties {
		for _, o := range g.members[1:] {
			if leader := w.at(o.Party.Leader.Body()); o.inWorld() && o.snaps() && o.Party.Rank > 0 && leader.inWorld() {
				w.aimSlot(o, leader, false)
				at, _ := w.paths.NearestFree(o.Party.Slot, o.radius)
				w.place(o, physics2d.Motion{Pose: geom.Pose{At: at, Facing: o.Party.Heading}})
			}
		}
	}
}

// aimSlot turns a follower's heading toward its leader's, and moves its slot.
func (w *World) aimSlot(o, leader *object, joining bool) {
	const moving = 0.2 // m/s
	// A leader who pans or is seen from the side gives the heading by walking.
	heading, walking := leader.Facing, leader.Velocity.LenSq() > moving*moving
	if steady := leader.spec.Pan == nil && leader.spec.Turn == scenes.TurnFollow; !steady && walking {
		heading = leader.Velocity.Angle()
	} else if !steady && !joining {
		heading = o.Party.Heading
	}
	// A party comes home already drawn up the way its leader will face there.
	if mode := leader.Mind.Mode; w.walks(leader) && leader.spec.Pan == nil && (mode == behavior.Returning || (mode == behavior.Holding && !walking)) {
		heading = leader.Post.Facing
	}
	if joining {
		o.Party.Heading = heading
	}
	if heading != o.Party.Heading {
		o.Party.Turn(o.spec.Party, heading)
	}
	if o.Party.Slot = w.slot(o, &o.Party, leader.At); o.Mind.Mode == behavior.Following && !o.spec.Party.Snap {
		w.keepSide(o, leader)
	}
}

// keepSide moves the slot of a follower who has no room to pass its leader, as after a reversal in a
// passage. It walks on ahead, or waits on its own side, until there is room.
func (w *World) keepSide(o, leader *object) {
	if !o.spec.Solid || !leader.spec.Solid {
		return
	}
	gap, route := o.radius+leader.radius+elbowRoom, leader.Walker.Path
	narrow, toSlot := float64(2*gap)-elbowRoom, o.Party.Slot.Sub(leader.At)
	if leader.Walker.Status != nav.Walking || len(route) == 0 {
		if way := o.At.Sub(leader.At).Unit(); toSlot.Dot(way) < 0 && w.hemmedIn(leader, way, narrow) {
			o.Party.Slot = o.At
		}
		return
	}
	file := float64(gap * float64(o.party.followers+1)) // the length that they all need
	ahead, inTheWay := aheadOn(leader.At, route, o.At, gap, 2*file)
	if way := route[0].Sub(leader.At).Unit(); inTheWay && toSlot.Dot(way) < max(min(ahead, file)-elbowRoom, gap) && w.hemmedIn(leader, way, narrow) {
		o.Party.Slot = along(leader.At, route, min(max(ahead, gap)+gap, file)).Snap()
	}
}

// aheadOn returns how far along a route it is nearest to a point, if that is within a gap and past its start.
// Legs that begin beyond a length are left out.
func aheadOn(from geom.Vec, route []geom.Vec, p geom.Vec, gap, length float64) (ahead float64, near bool) {
	gone := 0.0
	for _, corner := range route {
		if at := geom.NearestOnSegment(from, corner, p); at.Dist(p) < gap {
			ahead, gap = gone+from.Dist(at), at.Dist(p)
		}
		if gone, from = gone+from.Dist(corner), corner; gone > length {
			break
		}
	}
	return ahead, ahead > 0
}

// along returns the point at a distance along a route, which goes straight on past its end.
func along(from geom.Vec, route []geom.Vec, distance float64) geom.Vec {
	for len(route) > 1 && from.Dist(route[0]) < distance {
		distance, from, route = distance-from.Dist(route[0]), route[0], route[1:]
	}
	return from.AddScaled(route[0].Sub(from).Unit(), distance)
}

// hemmedIn reports whether the walls on both sides of a way through an object are less than a width apart.
func (w *World) hemmedIn(o *object, way geom.Vec, width float64) bool {
	for _, side := range [...]geom.Vec{way.Perp(), way.Perp().Neg()} {
		hit, ok := w.physics.First(physics2d.Cast{From: o.At, Dir: side, Length: width}, physics2d.Filter{WallsOnly: true, SkipInside: true})
		if !ok {
			return false
		}
		width -= hit.Distance
	}
	return true
}

// slot returns a follower's place for a leader at a position.
func (w *World) slot(o *object, place *party.State, leader geom.Vec) geom.Vec {
	slot := leader.Add(o.spec.Party.Offset(place.Rank, max(o.party.followers, place.Rank)).Rotate(place.Heading))
	if o.spec.Party.Snap {
		return slot
	}
	return place.Squeeze(w.physics, leader, slot, o.radius, o.radius+o.party.members[0].radius+elbowRoom).Snap()
}

func (w *World) buff(o, leader *object, on bool) {
	if o.Party.Buffed == on {
		return
	}
	if o.Party.Buffed = on; on {
		w.note(o, scenes.Buffed, Event{Source: leader.spec.ID})
	} else {
		w.note(o, scenes.Unbuffed, Event{})
	}
}

// bonus returns what its leader's buff gives an object now.
func (o *object) bonus(w *World) party.Bonus {
	if leader := w.at(o.Party.Leader.Body()); o.Party.Buffed && leader != nil && leader.spec.Buff != nil && o.spec.Party != nil {
		return leader.spec.Buff.In(o.spec.Party.Formation)
	}
	return party.Bonus{Damage: 1, Defence: 1, Speed: 1}
}

// shareAggro tells every member what the most alarmed of them knows, once it is
// alert or more.
func (w *World) shareAggro(g *group) {
	var best *object
	rank := func(o *object) int {
		first := 0 // who perceived it outranks who was told
		if o.Alert.Last.Means != alert.Shared {
			first = 1
		}
		return (int(o.Alert.Tier)*ai.Ticks(1e6)+o.Alert.Last.Tick)*2 + first
	}
	for _, o := range g.members {
		if o.inWorld() && o.Alert.Tier >= alert.Alert && o.Mind.Mode != behavior.Returning && (best == nil || rank(o) > rank(best)) {
			best = o
		}
	}
	if best == nil {
		return
	}
	news := best.Alert.Last
	news.Means, news.Sensor, news.From = alert.Shared, 0, best.entity()
	for _, o := range g.members {
		if o != best && o.inWorld() {
			w.events = w.tell(w.events, o, news, news.Worth)
		}
	}
}
