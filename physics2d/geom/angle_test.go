package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestPortableFunctionsMatchTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	near := func(name string, x, got, want, tolerance float64) {
		if !(math.Abs(got-want) <= tolerance) {
			t.Fatalf("%s at %v: got %v, want %v", name, x, got, want)
		}
	}
	for range 50000 {
		x, y := Lerp(-700, 700, random.Float64()), random.NormFloat64()*100
		near("Sin", x, Sin(x), math.Sin(x*math.Pi/180), 4e-15)
		near("Cos", x, Cos(x), math.Cos(x*math.Pi/180), 4e-15)
		near("Atan2", x, Atan2(y, x), math.Atan2(y, x)*180/math.Pi, 1e-13)
		near("Exp", x, Exp(x)/math.Exp(x), 1, 1e-15)
		near("Log", x, Log(math.Exp(x)), x, 2e-13)
		for _, power := range []float64{y / 50, math.Floor(y / 50)} {
			near("Pow", x, Pow(math.Abs(x), power)/math.Pow(math.Abs(x), power), 1, 1e-13)
		}
	}
}

func TestExactValues(t *testing.T) {
	for i, pair := range [][2]float64{
		{Sin(180), 0}, {Cos(90), 0}, {Cos(-270), 0}, {Sin(450), 1}, {Cos(-180), -1},
		{Atan2(0, 0), 0}, {Atan2(math.Copysign(0, -1), -1), 180}, {Atan2(-1e-300, -1), 180}, {Atan2(-2, -2), -135}, {Atan2(3, 0), 90},
		{Wrap(-180), 180}, {Wrap(350), -10}, {Wrap(-720), 0}, {Wrap(36010), 10},
		{TurnToward(170, -170, 15), -175}, {TurnToward(10, 350, 30), -10}, {TurnToward(0, -90, 5), -5},
		{Exp(0), 1}, {Exp(-1000), 0}, {Log(1), 0}, {Pow(-2, 3), -8}, {Pow(2, -2), 0.25}, {Pow(0, 1.5), 0}, {Pow(0, 0), 1},
		{Snap(1.5 / 65536), 1.0 / 65536}, {Snap(1.6 / 65536), 2.0 / 65536}, {Snap(-1e-9), 0}, {Lerp(0.1, 0.3, 1), 0.3},
	} {
		if math.Float64bits(pair[0]) != math.Float64bits(pair[1]) {
			t.Errorf("value %d: got %v, want %v", i, pair[0], pair[1])
		}
	}
}
