package render

import (
	"hash/fnv"
	"image/color"
	"strconv"

	"sightline/ai/alert"
	"sightline/assets"
	"sightline/render/draw"
	"sightline/scenes"
)

// Colours of the canvas that no panel shares.
var (
	glassInk = color.NRGBA{R: 0x9c, G: 0xc8, B: 0xf0, A: 255}
	coverInk = color.NRGBA{R: 0x8c, G: 0x88, B: 0x7c, A: 255}
	doorInk  = color.NRGBA{R: 0xc0, G: 0x96, B: 0x68, A: 255}
	hideInk  = color.NRGBA{R: 0x58, G: 0xa8, B: 0x7c, A: 255}
	lampInk  = color.NRGBA{R: 0xff, G: 0xdf, B: 0xa6, A: 255}
	soundInk = color.NRGBA{R: 0xc9, G: 0xa2, B: 0xf5, A: 255}
	nightInk = color.NRGBA{R: 0x02, G: 0x03, B: 0x08, A: 255}
	ledgeInk = color.NRGBA{R: 0x8f, G: 0xc4, B: 0xb4, A: 255}
	rungInk  = color.NRGBA{R: 0xd2, G: 0xb0, B: 0x74, A: 255}
	leashInk = assets.Series[4]
	partyInk = assets.Series[5]
	smokeInk = color.NRGBA{R: 0xb4, G: 0xba, B: 0xc6, A: 255}
	tauntInk = assets.Tiers[alert.Alert]

	// teamInks keep clear of the tiers' colours, which edge the same bodies.
	teamInks = []color.NRGBA{
		{R: 0x5b, G: 0x7c, B: 0xf0, A: 255},
		{R: 0x5c, G: 0xc8, B: 0x7c, A: 255},
		{R: 0xe5, G: 0x8f, B: 0xd0, A: 255},
		{R: 0xd9, G: 0xb3, B: 0x82, A: 255},
		{R: 0x9a, G: 0x66, B: 0xe0, A: 255},
		{R: 0x2f, G: 0xa8, B: 0xa0, A: 255},
		{R: 0xb0, G: 0x5a, B: 0x3c, A: 255},
		{R: 0xd8, G: 0xdc, B: 0xe4, A: 255},
	}
)

func tierInk(t alert.Tier) color.NRGBA { return assets.Tiers[min(t, alert.Combat)] }

// shade returns an opaque colour a share of the way from the floor to an ink.
func shade(ink color.NRGBA, share float64) color.NRGBA { return draw.Mix(assets.Canvas, ink, share) }

// ownInk returns the colour that an object asks for, or else another.
func ownInk(spec *scenes.Object, otherwise color.NRGBA) color.NRGBA {
	if len(spec.Color) != len("#rrggbb") {
		return otherwise
	}
	rgb, err := strconv.ParseUint(spec.Color[1:], 16, 24)
	if err != nil {
		return otherwise
	}
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
}

// layerInk returns a tint that tells a layer apart, the same in every scene.
func layerInk(name string) color.NRGBA {
	h := fnv.New32a()
	_, _ = h.Write([]byte(name)) // a hash never fails
	return assets.Series[h.Sum32()%uint32(len(assets.Series))]
}
