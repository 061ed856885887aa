package party

import (
	"slices"

	"sightline/ai/nav"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// LayBy is where the members of a party wait while another comes through a passage that is too narrow for both.
type LayBy struct {
	Mouth geom.Pose  // where the passage opens out, facing the way that the others are going
	Spots []geom.Vec // nearest first
}

// Narrow reports whether two bodies of a radius have no room to pass at a point, going one way.
func Narrow(walls *physics2d.World, at, way geom.Vec, radius float64) bool {
	return hemmedIn(walls, at, way, float64(4*radius)+elbowRoom)
}

// FindLayBy looks along the route of those who have the right of way, from a point on it, for room to stand
// clear of it. It is false unless there is a spot for each of so many bodies of a radius.
func FindLayBy(paths *nav.Map, from geom.Vec, route []geom.Vec, past geom.Vec, bodies int, radius float64) (LayBy, bool) {
	const farthest = 100 // metres
	pitch := float64(2*radius) + elbowRoom
	aside := pitch + float64(2*radius) // from the route, which leaves room for those who swerve
	var found LayBy
	start := aheadOn(from, route, past, aside, farthest)
	before := along(from, route, start)
	for gone := start + pitch; gone < farthest && len(found.Spots) < bodies; gone += pitch {
		at := along(from, route, gone)
		if !paths.Clear(before, at, 0) {
			break // the route has ended, and straight on is a wall
		}
		way := at.Sub(before).Unit()
		for _, offset := range [...]float64{-aside, aside, -aside - pitch, aside + pitch} {
			spot := at.AddScaled(way.Perp(), offset).Snap()
			taken := slices.ContainsFunc(found.Spots, func(other geom.Vec) bool { return other.Dist(spot) < pitch-elbowRoom/2 })
			if taken || !paths.Clear(at, spot, radius*0.9) || aheadOn(from, route, spot, aside-elbowRoom, farthest) > 0 {
				continue
			}
			if len(found.Spots) == 0 {
				found.Mouth = geom.Pose{At: at.Snap(), Facing: geom.Snap(way.Angle())}
			}
			found.Spots = append(found.Spots, spot)
		}
		before = at
	}
	return found, len(found.Spots) >= bodies
}
