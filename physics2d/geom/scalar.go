package geom

import "math"

// ln 2 in two parts; the high part times any exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// Taylor coefficients of exp, highest power first.
var expSeries = []float64{1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880,
	1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1}

// Lerp returns the value the fraction t of the way from a to b. It is exact at both ends.
func Lerp(a, b, t float64) float64 {
	if t == 1 {
		return b
	}
	return a + float64((b-a)*t)
}

// Snap rounds x to a multiple of 1/65536, which removes the last-bit differences between CPUs from a value that
// came out of other people's arithmetic. The threshold is off centre because simple motion lands on exact halves.
func Snap(x float64) float64 {
	return float64(math.Floor(float64(x*65536)+0.4142135623) / 65536)
}

// Exp returns e to the power x.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	twos := math.Floor(float64(x*math.Log2E) + 0.5)
	rest := x - float64(twos*ln2High) - float64(twos*ln2Low)
	return math.Ldexp(polynomial(expSeries, rest), int(twos))
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case !(x <= math.MaxFloat64):
		return x
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = fraction+fraction, exponent-1
	}
	s, twos := (fraction-1)/(fraction+1), float64(exponent)
	return float64(twos*ln2High) + (float64((s+s)*polynomial(oddSeries, s*s)) + float64(twos*ln2Low))
}

// Pow returns x to the power y. A negative x needs a whole y.
func Pow(x, y float64) float64 {
	whole := y == math.Floor(y)
	switch {
	case x == 1:
		return 1
	case y == 0.5:
		return math.Sqrt(x)
	case whole && math.Abs(y) <= 64:
		power := 1.0
		for n := int(math.Abs(y)); n > 0; n >>= 1 {
			if n&1 == 1 {
				power = float64(power * x)
			}
			x *= x
		}
		if y < 0 {
			return 1 / power
		}
		return power
	case whole && x < 0:
		if math.Abs(math.Mod(y, 2)) == 1 {
			return -Pow(-x, y)
		}
		return Pow(-x, y)
	}
	return Exp(float64(y * Log(x)))
}

// polynomial evaluates coefficients, highest power first, at x.
func polynomial(coefficients []float64, x float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}
