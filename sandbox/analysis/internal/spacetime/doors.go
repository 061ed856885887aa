package spacetime

import (
	"slices"

	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// openable returns the closed doors that an intruder would open on reaching them.
func openable(f sandbox.Frame, intruder *scenes.Object) (doors []physics2d.BodyID) {
	if !intruder.OpensDoors {
		return nil
	}
	for o := range f.Objects() {
		if o.Spec.Door != nil && !o.Spec.Door.Locked && o.InWorld() {
			doors = append(doors, o.Body)
		}
	}
	return doors
}

// throughDoors adds to a world's passages the places and ways that only some doors are in the way of.
func (f *Floor) throughDoors(w *physics2d.World, doors []physics2d.BodyID, bits []uint16) {
	body := geom.NewCircle(f.radius - clearance/2)
	free := func(at geom.Vec) bool {
		inside := w.AppendOverlaps(nil, body, geom.Pose{At: at}, walls)
		return !slices.ContainsFunc(inside, func(p physics2d.Part) bool { return !slices.Contains(doors, p.Body) })
	}
	passable := func(place, way int) bool {
		from := f.places[place]
		for to := range f.along(place, way) {
			hits := w.AppendHits(nil, physics2d.Cast{From: from, Dir: to.Sub(from).Unit(), Length: to.Dist(from), Shape: body}, walls)
			if slices.ContainsFunc(hits, func(h physics2d.Hit) bool { return !slices.Contains(doors, h.Body) }) {
				return false
			}
			from = to
		}
		return true
	}
	for _, door := range doors {
		round := w.Bounds(door).Grow(f.radius + 3*f.Grid.Cell)
		for place, at := range f.places {
			if !round.Contains(at) || !free(at) {
				continue
			}
			bits[place] |= 1 << stay
			for way, next := range f.next[place] {
				if next >= 0 && passable(place, way) {
					bits[place] |= 1 << way
				}
			}
		}
	}
}
