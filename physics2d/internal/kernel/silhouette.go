package kernel

import (
	"math"

	"sightline/physics2d/geom"
)

// Silhouette visits segments that hide what s hides from an eye outside it, out to reach. They are relative to the eye.
// Curves become chords within tolerance metres, which start and end exactly where the line of sight grazes.
func (s *Solid) Silhouette(eye geom.Vec, reach, tolerance float64, visit func(a, b geom.Vec)) {
	window, oriented := geom.Around(geom.Vec{}, reach), s.HasInterior()
	s.edges(frame{s.At.Sub(eye), s.Axis}, &window, func(_ int, a, b geom.Vec) {
		if s.Radius == 0 {
			if !oriented || a.Cross(b) < 0 {
				visit(a, b)
			}
			return
		}
		nearArc(a, s.Radius, tolerance, visit)
		if a != b {
			nearArc(b, s.Radius, tolerance, visit)
			side := b.Sub(a).Perp().Unit().Scale(math.Copysign(s.Radius, a.Cross(b)))
			visit(a.Add(side), b.Add(side))
		}
	})
}

// nearArc visits chords of the side of a circle that faces the origin.
func nearArc(centre geom.Vec, radius, tolerance float64, visit func(a, b geom.Vec)) {
	distance := centre.Len()
	if distance <= radius {
		return
	}
	// The tangent points lie this far round from the point nearest to the origin.
	cos := radius / distance
	half := geom.V(cos, math.Sqrt(1-float64(cos*cos)))
	degrees := float64(2 * half.Angle())
	steps := geom.ArcSteps(radius, degrees, tolerance)
	spoke, turn := centre.Scale(-cos).Unturn(half), geom.Dir(degrees/float64(steps))
	for range steps {
		next := spoke.Turn(turn)
		visit(centre.Add(spoke), centre.Add(next))
		spoke = next
	}
}
