// Package party places followers in a formation round their leader. Slots
// follow the leader's heading at a limited rate, so on a reversal they swing
// round at their distance instead of crossing through the leader.
//
//   - Choose a formation: [Settings], [Formation].
//   - Place a follower: [State.Aim], or step by step with [State.Turn], [Settings.Offset] and [State.Squeeze].
//   - Reward it for keeping its slot: [State.Earns], [Buff.In].
//   - Share aggro: [Outranks].
package party

import (
	"sightline/ai"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Formation is the shape of a party.
type Formation uint8

// The formations.
const (
	Line Formation = iota
	Wedge
	Circle
	Column
)

var formationWords = []string{"line", "wedge", "circle", "column"}

// Options lists the formations' words in order.
func (Formation) Options() []string { return formationWords }

func (f Formation) String() string { return formationWords[min(f, Column)] }

// Settings make an agent a member of a party.
type Settings struct {
	Leader    string    `ref:"object" required:"true" help:"Whom to follow. The leader may name itself."`
	Formation Formation `default:"wedge" help:"Abreast, in a V, in a ring or in single file."`
	Spacing   float64   `unit:"m" above:"0" max:"1000" soft:"0.5,6" default:"2" handle:"spacing" help:"The distance between neighbours."`
	TurnRate  float64   `unit:"deg/s" above:"0" max:"100000" soft:"10,360" default:"90" help:"How fast the formation swings to the leader's heading."`
	CatchUp   float64   `min:"1" max:"100" soft:"1,3" default:"1.6" help:"Multiplies the member's speed when it is out of place."`
	Snap      bool      `help:"Place the member on its slot outright, instead of walking there."`
}

// Bonus is what a buff gives.
type Bonus struct {
	Damage  float64 `min:"0" max:"1000" soft:"0,3" default:"1" help:"Multiplies the damage that a member deals."`
	Defence float64 `above:"0" max:"1000" soft:"0.5,3" default:"1" help:"Divides the damage that a member takes."`
	Speed   float64 `above:"0" max:"100" soft:"0.5,3" default:"1" help:"Multiplies a member's speed."`
}

// Buff is what a leader gives to the members who keep their places.
type Buff struct {
	Radius float64 `unit:"m" min:"0" max:"10000" soft:"0.2,8" default:"1.5" help:"How near its slot a member must be."`
	Bonus
	Line   *Bonus  `help:"Replaces the bonus in a line."`
	Wedge  *Bonus  `help:"Replaces the bonus in a wedge."`
	Circle *Bonus  `help:"Replaces the bonus in a circle."`
	Column *Bonus  `help:"Replaces the bonus in a column."`
	Grace  float64 `unit:"s" min:"0" max:"86400" soft:"0,5" help:"How long the buff lasts after a member has left its slot."`
}

// In returns the bonus for a formation.
func (b *Buff) In(f Formation) Bonus {
	if own := [...]*Bonus{b.Line, b.Wedge, b.Circle, b.Column}[min(f, Column)]; own != nil {
		return *own
	}
	return b.Bonus
}

// Earns runs once a tick, and reports whether a member at a position has the buff, which may be nil.
func (p *State) Earns(b *Buff, at geom.Vec) bool {
	switch {
	case b != nil && at.Dist(p.Slot) <= b.Radius:
		p.Graced = 0
		return true
	case b != nil && p.Buffed && p.Graced < ai.Ticks(b.Grace):
		p.Graced++
		return true
	default:
		p.Graced = 0
		return false
	}
}

// State is one member's place in its party.
type State struct {
	Leader  ai.Entity // Unknown outside a party; the member itself when it leads
	Rank    int       // 0 leads, and followers count from 1
	Heading float64   // of the formation, degrees
	Slot    geom.Vec
	Buffed  bool
	Graced  int // for how many ticks it has kept the buff away from its slot
}

// Offset returns the slot of the follower of a rank, from 1 to followers, for a
// leader at the origin who faces +X.
func (s *Settings) Offset(rank, followers int) geom.Vec {
	row := float64((rank+1)/2) * s.Spacing
	side := float64(rank%2*2 - 1) // left, right, left
	switch s.Formation {
	case Line:
		return geom.V(0, side*row)
	case Wedge:
		return geom.Dir(side * 135).Scale(row)
	case Circle:
		// The ring grows when neighbours would be closer than the spacing.
		step := 360 / float64(followers)
		radius := s.Spacing / min(1, 2*geom.Sin(min(step, 180)/2))
		return geom.Dir(180 + float64(step*float64(rank-1))).Scale(radius)
	default:
		return geom.V(-float64(rank)*s.Spacing, 0)
	}
}

// Turn swings the formation one tick toward the leader's heading.
func (p *State) Turn(s *Settings, heading float64) {
	p.Heading = geom.Snap(geom.TurnToward(p.Heading, heading, s.TurnRate/ai.TickRate))
}

// Squeeze returns where a body of a radius should stand for a slot that may be
// in or behind a wall: as far toward it from the leader as there is room, or in
// file behind the leader when there is no room beside it. gap is the least
// distance between the two centres.
func (p *State) Squeeze(w *physics2d.World, leader, slot geom.Vec, radius, gap float64) geom.Vec {
	reach := func(to geom.Vec) (geom.Vec, bool) {
		way := to.Sub(leader)
		cast := physics2d.Cast{From: leader, Dir: way.Unit(), Length: way.Len()}
		// A ray, since the leader itself may be brushing a wall.
		cast.Length += radius
		// A leader who never moves is a wall too, but not one that is in the way.
		hit, blocked := w.First(cast, physics2d.Filter{WallsOnly: true, SkipInside: true})
		if !blocked {
			return to, true
		}
		room := max(0, hit.Distance-radius)
		return leader.AddScaled(cast.Dir, room), room >= gap
	}
	if at, fits := reach(slot); fits {
		return at
	}
	at, _ := reach(leader.AddScaled(geom.Dir(p.Heading), -float64(p.Rank)*gap))
	return at
}
