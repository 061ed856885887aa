package setting

import "sightline/physics2d/geom"

// Curve is a piecewise linear function of x from 0 to 1, given by points in order of x. The empty curve is 1
// everywhere. A file gives it as a list of [x, y], or as one of the words none, linear, quadratic and smooth, the
// last three of which fall from 1 to 0.
type Curve []geom.Vec

// At returns the curve's height at x. It is level before the first point and after the last.
func (c Curve) At(x float64) float64 {
	if len(c) == 0 {
		return 1
	}
	if !(x > c[0].X) {
		return c[0].Y
	}
	for i := 1; i < len(c); i++ {
		if a, b := c[i-1], c[i]; x < b.X {
			return geom.Lerp(a.Y, b.Y, (x-a.X)/(b.X-a.X))
		}
	}
	return c[len(c)-1].Y
}

var curvePresets = Map[Curve]{
	{"none", nil},
	{"linear", Curve{{X: 0, Y: 1}, {X: 1, Y: 0}}},
	{"quadratic", sampleCurve(func(x float64) float64 { return 1 - x*x })},
	{"smooth", sampleCurve(func(x float64) float64 { return 1 - x*x*(3-2*x) })},
}

// sampleCurve samples f at sixteenths, where the presets' arithmetic is exact whether or not the CPU fuses it.
func sampleCurve(f func(x float64) float64) Curve {
	const steps = 16
	c := make(Curve, steps+1)
	for i := range c {
		x := float64(i) / steps
		c[i] = geom.V(x, f(x))
	}
	return c
}
