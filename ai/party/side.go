package party

import "sightline/physics2d/geom"

// AimAside is [State.Aim] for a side view, where there is no room abreast. It turns the formation, and returns how far
// along the floor from its leader the follower belongs, in metres along X. A column and a wedge are a file behind the
// leader, and a line and a circle are on both sides.
func (p *State) AimAside(f *Follower, l *Leader) float64 {
	heading := p.headingOf(l, f.Joining)
	if across := geom.Cos(heading); across > 0.01 {
		heading = 0
	} else if across < -0.01 {
		heading = 180
	} else {
		heading = p.Heading // it climbs or falls
	}
	if f.Joining {
		p.Heading = heading
	}
	if heading != p.Heading {
		p.Turn(f.Settings, heading)
	}
	behind := p.Rank
	if f.Formation == Line || f.Formation == Circle {
		behind = (p.Rank + 1) / 2 * (p.Rank%2*2 - 1)
	}
	return geom.Snap(-float64(behind) * f.Spacing * geom.Cos(p.Heading))
}
