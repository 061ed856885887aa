package figure

import (
	"testing"

	"sightline/ai"
	"sightline/physics2d/geom"
)

func TestNumber(t *testing.T) {
	for x, want := range map[float64]string{2: "2", 1.005001: "1.01", 0.30000000000000004: "0.3", -0.004: "0", -12.345678: "-12.35", 1e7: "10000000"} {
		if got := Number(x); got != want {
			t.Errorf("%v is written %q, want %q", x, got, want)
		}
	}
}

func TestTimeAndPlace(t *testing.T) {
	if got := Time(ai.TickRate*5/2) + " " + Time(1) + " " + Place(geom.V(-0.001, 1.256)); got != "2.5 s 0.02 s (0, 1.26)" {
		t.Errorf("got %q", got)
	}
}
