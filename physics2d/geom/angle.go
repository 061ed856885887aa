package geom

import "math"

const (
	radiansPerDegree = math.Pi / 180
	degreesPerRadian = 180 / math.Pi
)

// Taylor coefficients in x², highest power first. Each series is used only where it has converged to a double.
var (
	sinSeries = []float64{1.0 / 355687428096000, -1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800,
		1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1}
	cosSeries = []float64{1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800,
		1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2, 1}
	// oddSeries is atanh(x)/x, and atan(x)/x when given -x².
	oddSeries = []float64{1.0 / 25, 1.0 / 23, 1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
		1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1}
)

// Dir returns the unit vector at an angle. It is exact at multiples of 90.
func Dir(degrees float64) Vec {
	if degrees == 0 {
		return Vec{1, 0}
	}
	degrees = Wrap(degrees)
	quarter := math.Floor(degrees/90 + 0.5)
	x := float64((degrees - float64(quarter*90)) * radiansPerDegree)
	sin, cos := float64(x*polynomial(sinSeries, x*x)), polynomial(cosSeries, x*x)
	switch quarter {
	case 0:
		return Vec{cos, sin}
	case 1:
		return Vec{0 - sin, cos}
	case -1:
		return Vec{sin, -cos}
	}
	return Vec{-cos, 0 - sin}
}

// Sin returns the sine of an angle in degrees.
func Sin(degrees float64) float64 { return Dir(degrees).Y }

// Cos returns the cosine of an angle in degrees.
func Cos(degrees float64) float64 { return Dir(degrees).X }

// Atan2 returns the bearing of (x, y) in degrees, in (-180, 180]. It is exact at multiples of 45, and 0 at the origin.
func Atan2(y, x float64) float64 {
	across, up := math.Abs(x), math.Abs(y)
	var angle float64
	switch {
	case up == 0:
	case up == across:
		angle = 45
	case up < across:
		angle = atan(up / across)
	default:
		angle = 90 - atan(across/up)
	}
	if x < 0 {
		angle = 180 - angle
	}
	if y < 0 && angle != 180 {
		return 0 - angle
	}
	return angle
}

// atan returns the arctangent of t in [0, 1], in degrees, measured from the nearest of 0, 22.5 and 45.
func atan(t float64) float64 {
	const tanEighth = math.Sqrt2 - 1
	base := 0.0
	switch {
	case t > 0.668:
		base, t = 45, (t-1)/(t+1)
	case t > 0.199:
		base, t = 22.5, (t-tanEighth)/(1+float64(t*tanEighth))
	}
	return base + float64(t*polynomial(oddSeries, -t*t)*degreesPerRadian)
}

// Wrap returns the same bearing in (-180, 180].
func Wrap(degrees float64) float64 {
	if degrees > -180 && degrees <= 180 {
		return degrees
	}
	if math.Abs(degrees) > 540 {
		degrees = math.Mod(degrees, 360) // exact, so the same everywhere
	}
	for degrees > 180 {
		degrees -= 360
	}
	for degrees <= -180 {
		degrees += 360
	}
	return plainZero(degrees)
}

// TurnToward turns from toward to, the short way round, by at most maxStep degrees. The result is wrapped.
func TurnToward(from, to, maxStep float64) float64 {
	turn := Wrap(to - from)
	if math.Abs(turn) <= maxStep {
		return Wrap(to)
	}
	return Wrap(from + math.Copysign(max(maxStep, 0), turn))
}
