package draw

import "image/color"

// Fade multiplies a colour's opacity by a share from 0 to 1.
func Fade(c color.NRGBA, share float64) color.NRGBA {
	c.A = between(0, c.A, share)
	return c
}

// Mix returns the colour a share of the way, from 0 to 1, from a to b.
func Mix(a, b color.NRGBA, share float64) color.NRGBA {
	return color.NRGBA{
		R: between(a.R, b.R, share), G: between(a.G, b.G, share),
		B: between(a.B, b.B, share), A: between(a.A, b.A, share),
	}
}

func between(a, b uint8, share float64) uint8 {
	if !(share > 0) {
		return a
	}
	if share >= 1 {
		return b
	}
	return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5)
}

func premultiply(c color.NRGBA) color.RGBA {
	a := uint32(c.A)
	return color.RGBA{
		R: uint8((uint32(c.R)*a + 127) / 255), G: uint8((uint32(c.G)*a + 127) / 255),
		B: uint8((uint32(c.B)*a + 127) / 255), A: c.A,
	}
}
