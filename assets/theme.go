package assets

import "image/color"

// Colours of the canvas.
var (
	Canvas    = rgb(0x101216) // the floor
	GridMinor = rgb(0x181b21)
	GridMajor = rgb(0x21252d)
	Wall      = rgb(0x394050)
	WallEdge  = rgb(0x5b6478)
)

// Colours of panels and controls, darkest first.
var (
	Chrome       = rgb(0x15171c) // menu bar, toolbar and tab strips
	Field        = rgb(0x131519) // sunken: text fields, sliders, plots
	Panel        = rgb(0x1c1f26)
	Raised       = rgb(0x252932) // popups, dialogs and section headers
	Border       = rgb(0x2f343f)
	Control      = rgb(0x303541) // buttons
	ControlHover = rgb(0x3c4251)
)

// Colours of text and icons.
var (
	Text      = rgb(0xe3e6ed)
	TextDim   = rgb(0xa0a7b6) // labels and secondary text
	TextFaint = rgb(0x6f7788) // placeholders, units and disabled controls
)

// Colours with a meaning.
var (
	Accent  = rgb(0x828cff) // selection, focus and overrides
	Success = rgb(0x4ccb8f)
	Warning = rgb(0xf2b94b)
	Error   = rgb(0xff6b6b)
)

// Tiers has the colour of each alert tier: unaware, suspicious, alert and
// combat. They stay apart under the common kinds of colour blindness.
var Tiers = [4]color.NRGBA{rgb(0x56c2e6), rgb(0xf5e960), rgb(0xf58f29), rgb(0xf23d6d)}

// Series has colours for things that only need telling apart, such as the
// lines of a plot. Use them in order.
var Series = [6]color.NRGBA{Accent, Success, rgb(0xe58fd0), rgb(0x5fd4d9), rgb(0xd9b382), rgb(0xb7d968)}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}
