package chart

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"sightline/assets"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/sandbox/analysis"
	"sightline/ui/imui"
)

// viridis samples the colour map of that name by Stéfan van der Walt and
// Nathaniel Smith (CC0), less its darkest part, which would pass for the floor.
// It gets steadily lighter, so it reads the same with any colour blindness.
var viridis = [...]color.NRGBA{
	{0x48, 0x28, 0x78, 255}, {0x3e, 0x49, 0x89, 255}, {0x31, 0x68, 0x8e, 255}, {0x26, 0x82, 0x8e, 255}, {0x1f, 0x9e, 0x89, 255},
	{0x35, 0xb7, 0x79, 255}, {0x6e, 0xce, 0x58, 255}, {0xb5, 0xde, 0x2b, 255}, {0xfd, 0xe7, 0x25, 255},
}

// cappedGrey is for what is seen only by sensors that can't raise the tier.
var cappedGrey = color.NRGBA{0x6b, 0x66, 0x62, 255}

// blindBrown is for blind cells in a side view, where the bare canvas is air.
var blindBrown = color.NRGBA{0x3d, 0x2e, 0x22, 255}

// shade returns the colour of a danger from 0 to 1, dimmed so that bodies and labels stand out on it.
func shade(danger float64) color.NRGBA {
	x := min(max(danger, 0), 1) * float64(len(viridis)-1)
	i := min(int(x), len(viridis)-2)
	return draw.Mix(assets.Canvas, draw.Mix(viridis[i], viridis[i+1], x-float64(i)), 0.82)
}

// Heat is a map that is ready to draw.
type Heat struct {
	*analysis.Map
	top    float64 // the greatest value on the legend
	beyond bool    // some cells have more, and share its colour
	capped bool
	side   bool // some cells are out of reach, so those that are blind need a colour
	image  *image.NRGBA
}

// NewHeat colours a map. Brighter is more dangerous.
func NewHeat(m *analysis.Map) *Heat {
	h := &Heat{Map: m, top: 1, image: image.NewNRGBA(image.Rect(0, 0, m.Columns, m.Rows))}
	if m.Measure == analysis.TimeToDetect {
		h.top, h.beyond = timeScale(m.Cells)
	}
	h.side = slices.ContainsFunc(m.Cells, func(c analysis.Cell) bool { return c.State == analysis.OutOfReach })
	for i, cell := range m.Cells {
		switch x, y := i%m.Columns, m.Rows-1-i/m.Columns; cell.State {
		case analysis.Seen:
			h.image.SetNRGBA(x, y, h.colour(cell.Value))
		case analysis.Capped:
			h.image.SetNRGBA(x, y, cappedGrey)
			h.capped = true
		case analysis.Blind:
			h.image.SetNRGBA(x, y, h.blind())
		}
	}
	return h
}

// timeScale returns the whole seconds at which the scale ends, and whether any
// cell takes longer. Times grow without bound where a sensor fades out, so the
// slowest twentieth of the cells may be left off the end.
func timeScale(cells []analysis.Cell) (top float64, beyond bool) {
	var times []float64
	for _, cell := range cells {
		if cell.State == analysis.Seen {
			times = append(times, math.Ceil(cell.Value-1e-9))
		}
	}
	if len(times) == 0 {
		return 1, false
	}
	slices.Sort(times)
	last := len(times) - 1
	top = max(1, times[last-len(times)/20])
	return top, times[last] > top
}

func (h *Heat) blind() color.NRGBA {
	if h.side {
		return blindBrown
	}
	return color.NRGBA{}
}

func (h *Heat) colour(value float64) color.NRGBA {
	if h.Measure == analysis.TimeToDetect {
		return shade(1 - value/h.top)
	}
	return shade(value)
}

// Draw paints the cells.
func (h *Heat) Draw(l *draw.List, camera render.Camera) {
	to := geom.Around(camera.ToScreen(h.Area.Min), 0).Include(camera.ToScreen(h.Area.Max))
	l.Image(draw.Texture{Image: h.image}, h.image.Rect, draw.Over(to), color.NRGBA{255, 255, 255, 255})
}

// Title says what the colours measure.
func (h *Heat) Title() string {
	if h.Measure == analysis.TimeToDetect {
		return "Time to reach " + h.Tier.String()
	}
	return "Share of the patrol watched"
}

// Conditions says what a map was made for, and how finely.
func Conditions(m *analysis.Map) string {
	who := cmp.Or(m.Intruder, "a person")
	if m.Point {
		who = "a point"
	}
	when := "at " + figure.Number(m.From) + " s"
	if m.Measure == analysis.ShareWatched {
		when = fmt.Sprintf("from %s to %s s, sampled every %s s", figure.Number(m.From), figure.Number(m.From+m.For), figure.Number(m.Every))
	}
	return fmt.Sprintf("For %s in the %s stance, on a %v m grid, %s.", who, m.Stance, m.CellSize, when)
}

// Value writes a cell's value with its unit.
func (h *Heat) Value(x float64) string {
	if h.Measure == analysis.ShareWatched {
		return Percent(x)
	}
	return figure.Number(x) + " s"
}

// Reading says what one cell's colour means.
func (h *Heat) Reading(cell analysis.Cell) string {
	seen := "seen"
	if h.Moving {
		seen = "sensed" // footsteps count too
	}
	switch {
	case cell.State == analysis.Wall:
		return "in a wall"
	case cell.State == analysis.OutOfReach:
		return "nowhere that the intruder can stand"
	case cell.State == analysis.Blind:
		return "never " + seen
	case cell.State == analysis.Capped:
		return seen + ", but never " + h.Tier.String()
	case h.Measure == analysis.TimeToDetect:
		return fmt.Sprintf("%s after %s s", h.Tier, figure.Number(cell.Value))
	}
	return "watched " + Percent(cell.Value)
}

// Percent writes a share, and is 0% or 100% only if the share is.
func Percent(share float64) string {
	if share > 0 && share < 1 {
		share = min(max(share, 0.01), 0.99)
	}
	return fmt.Sprintf("%.0f%%", share*100)
}

// LegendHeight is the height that Legend needs, in points.
const LegendHeight = 32

// Legend draws the scale, after a swatch for each sort of cell that has no value.
func (h *Heat) Legend(c *imui.Context, r geom.Rect) {
	const swatch, gap, steps = 40, 6, 48
	labels := r
	bar := imui.Cut(&labels, imui.Top, 14)
	label := func(r geom.Rect, text string, align float64) {
		style := imui.Small
		style.Align = align
		c.Text(r, text, style)
	}
	key := func(text string, fill color.NRGBA) {
		box := imui.Cut(&bar, imui.Left, swatch)
		c.Draw().Rect(box, fill)
		c.Draw().RoundOutline(box, 0, 1, assets.WallEdge)
		label(imui.Cut(&labels, imui.Left, swatch), text, 0.5)
		imui.Cut(&bar, imui.Left, gap)
		imui.Cut(&labels, imui.Left, gap)
	}
	key("blind", cmp.Or(h.blind(), assets.Canvas))
	if key("wall", assets.Wall); h.capped {
		key("capped", cappedGrey)
	}
	for i, width := 0.0, bar.Size().X/steps; i < steps; i++ {
		c.Draw().Rect(draw.XYWH(bar.Min.X+i*width, bar.Min.Y, width, bar.Size().Y), h.colour(h.top*i/(steps-1)))
	}
	marks := h.marks()
	label(labels, marks[0], 0)
	label(labels, marks[2], 1)
	if imui.Small.Width(marks[1])/2+gap+imui.Small.Width(marks[2]) <= labels.Size().X/2 {
		label(labels, marks[1], 0.5)
	}
}

// marks returns the words at the start, the middle and the end of the scale.
func (h *Heat) marks() [3]string {
	marks := [...]string{h.Value(0), h.Value(h.top / 2), h.Value(h.top)}
	if h.beyond {
		marks[2] += " or more"
	}
	return marks
}
