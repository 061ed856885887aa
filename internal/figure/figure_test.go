package figure

import "testing"

func TestNumber(t *testing.T) {
	for x, want := range map[float64]string{2: "2", 1.005001: "1.01", 0.30000000000000004: "0.3", -0.004: "0", -12.345678: "-12.35", 1e7: "10000000"} {
		if got := Number(x); got != want {
			t.Errorf("%v is written %q, want %q", x, got, want)
		}
	}
}
