package assets

import (
	"image/color"
	"math"
	"testing"
)

func linear(c color.NRGBA) (out [3]float64) {
	for i, v := range []uint8{c.R, c.G, c.B} {
		out[i] = math.Pow(float64(v)/255, 2.2)
	}
	return out
}

func TestTextIsReadableOnEverySurface(t *testing.T) {
	luminance := func(c color.NRGBA) float64 {
		l := linear(c)
		return 0.2126*l[0] + 0.7152*l[1] + 0.0722*l[2]
	}
	for _, ink := range append(Tiers[:], Text, TextDim, Accent, Success, Warning, Error) {
		for _, paper := range []color.NRGBA{Canvas, Chrome, Field, Panel} {
			if ratio := (luminance(ink) + 0.05) / (luminance(paper) + 0.05); ratio < 4.5 {
				t.Errorf("%v on %v has contrast %.1f, want 4.5", ink, paper, ratio)
			}
		}
	}
}

func TestTiersDifferWithoutRedOrGreenVision(t *testing.T) {
	// Each pair is the share of red in the one red-green channel that remains.
	for name, red := range map[string]float64{"protanopia": 0.11, "deuteranopia": 0.29} {
		seen := func(c color.NRGBA) (yellow, blue float64) {
			l := linear(c)
			return math.Pow(red*l[0]+(1-red)*l[1], 1/2.2), math.Pow(l[2], 1/2.2)
		}
		for i, a := range Tiers {
			for j, b := range Tiers[:i] {
				ay, ab := seen(a)
				by, bb := seen(b)
				if d := math.Hypot(ay-by, ab-bb); d < 0.25 {
					t.Errorf("%s: tiers %d and %d are %.2f apart, want 0.25", name, j, i, d)
				}
			}
		}
	}
}
