package sensor

// The points across the middle of a large body may all lie outside the view, though the body fills it. So such a
// body is looked at a second way, by points across the part of its near side that is in view.

import (
	"math"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// largeBody is the radius, in metres, above which a body is more than a person's size.
const largeBody = 1

// looksAgain reports whether the second way applies: to a large body, or to one that is unseen and as wide as the view.
func (e *eye) looksAgain(body physics2d.BodyID, first *view) bool {
	if first.outside == 0 || e.Samples < 2 {
		return false
	}
	bounds := e.p.bounds(body)
	size := bounds.Size()
	if max(size.X, size.Y) > 2*largeBody {
		return true
	}
	if e.sees(*first) || e.wide >= 180 || bounds.Center().Dist(e.at)*e.corner.Y > size.Len() {
		return false
	}
	_, left := e.surface(body, e.wide/2, first)
	_, right := e.surface(body, -e.wide/2, first)
	return left && right
}

// surface returns where a line of sight, at an angle from straight ahead, meets a body within a zone.
func (e *eye) surface(body physics2d.BodyID, angle float64, v *view) (geom.Vec, bool) {
	const skin = 1e-3 // metres
	line := physics2d.Cast{From: e.at, Dir: e.ahead.Rotate(angle), Length: max(e.far, e.LoseRange)}
	hit, met := e.p.firstOn(body, line, physics2d.Filter{Mask: e.Detects})
	if !met {
		return geom.Vec{}, false
	}
	point := e.at.AddScaled(line.Dir, max(0, hit.Distance-skin))
	zone, _ := e.zoneOf(point, v)
	return point, zone >= 0
}

// nearSide returns points across the part of a body that is in view, and how much of a full target that part is.
func (e *eye) nearSide(body physics2d.BodyID, v *view) (points []geom.Vec, fill float64) {
	const probes = 32
	low, high := e.anglesOf(body)
	first, last := math.Inf(1), math.Inf(-1)
	for i := 0; i <= probes && low <= high; i++ {
		angle := geom.Lerp(low, high, float64(i)/probes)
		if _, met := e.surface(body, angle, v); met {
			first, last = min(first, angle), angle
		}
	}
	points, distance := e.p.points[:0], 0.0
	for i := 0; i < e.Samples && first <= last; i++ {
		if point, met := e.surface(body, geom.Lerp(first, last, (float64(i)+0.5)/float64(e.Samples)), v); met {
			points, distance = append(points, point), max(distance, point.Dist(e.at))
		}
	}
	e.p.points = points
	if len(points) == 0 {
		return nil, 0
	}
	// A metre of it in view counts in full, and so does as much as the view can hold.
	width := float64((last - first) * math.Pi / 180 * distance)
	return points, min(1, max(width/largeBody, (last-first)/max(min(e.wide, 90), slack)))
}

// anglesOf returns the angles from straight ahead between which a body may be in view.
func (e *eye) anglesOf(body physics2d.BodyID) (low, high float64) {
	bounds := e.p.bounds(body)
	way, radius := bounds.Center().Sub(e.at), bounds.Size().Len()/2
	middle := geom.Snap(geom.Atan2(e.ahead.Cross(way), way.Dot(e.ahead)))
	spread := 180.0
	if way.Len() > radius {
		spread = geom.Snap(geom.Atan2(radius, math.Sqrt(max(0, way.LenSq()-float64(radius*radius)))))
	}
	if e.wide >= 360 {
		return middle - spread, middle + spread
	}
	if math.Abs(middle)+spread > 180 {
		return -e.wide / 2, e.wide / 2
	}
	return max(middle-spread, -e.wide/2), min(middle+spread, e.wide/2)
}
