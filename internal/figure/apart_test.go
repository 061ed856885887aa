package figure

import "testing"

func TestBesideTellsNumbersApart(t *testing.T) {
	for _, c := range []struct {
		x, other float64
		want     string
	}{
		{5.9512, 8, "5.95"}, {8.0012, 8, "8.001"}, {8, 8.0012, "8"}, {7.99996, 8, "7.99996"}, {8, 8, "8"}, {8 + 1e-12, 8, "8"},
		{0.0031, 0, "0.003"}, {0.0031, 0.2, "0.003"}, {0, 0, "0"}, {1e-15, 0, "0"},
	} {
		if got := Beside(c.x, c.other); got != c.want {
			t.Errorf("%v beside %v is %s, want %s", c.x, c.other, got, c.want)
		}
	}
}
