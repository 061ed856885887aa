package imui

import (
	"cmp"
	"image/color"
	"math"
	"sort"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// Series is one line of a plot.
type Series struct {
	Name   string
	Points []geom.Vec // by rising X; a Y that is not finite leaves a gap
	Color  color.NRGBA
	Fill   bool // tint the area beneath
	Dots   bool // mark each point
}

// chart maps between data, with Y up, and a rectangle on the screen.
type chart struct{ screen, data geom.Rect }

func (ch chart) toScreen(p geom.Vec) geom.Vec {
	s, d := ch.screen.Size(), ch.data.Size()
	return geom.V(ch.screen.Min.X+(p.X-ch.data.Min.X)/d.X*s.X, ch.screen.Max.Y-(p.Y-ch.data.Min.Y)/d.Y*s.Y)
}

func (ch chart) toData(p geom.Vec) geom.Vec {
	s, d := ch.screen.Size(), ch.data.Size()
	return geom.V(ch.data.Min.X+(p.X-ch.screen.Min.X)/s.X*d.X, ch.data.Min.Y+(ch.screen.Max.Y-p.Y)/s.Y*d.Y)
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// roundStep returns the least of 1, 2 or 5 times a power of ten that reaches x.
func roundStep(x float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(x)))
	for _, k := range []float64{1, 2, 5} {
		if k*unit >= x {
			return k * unit
		}
	}
	return 10 * unit
}

// ticks visits the multiples of step from lo to hi.
func ticks(lo, hi, step float64, visit func(float64)) {
	first := math.Ceil(lo/step - 1e-9)
	for i := 0.0; i < 1000 && (first+i)*step <= hi+step*1e-9; i++ {
		visit((first + i) * step)
	}
}

var axisStyle = Style{Color: draw.Mix(assets.TextFaint, assets.TextDim, 0.4), Size: 11}

// axes draws a sunken box with a labelled grid.
func (c *Context) axes(r, data geom.Rect) chart {
	c.Draw().RoundRect(r, radius, assets.Field)
	c.Draw().RoundOutline(r, radius, 1, assets.Border)
	ch := chart{geom.Rect{Min: r.Min.Add(geom.V(0, 12)), Max: r.Max.Sub(geom.V(14, 22))}, data}
	stepY, gutter := roundStep(data.Size().Y*26/max(ch.screen.Size().Y, 26)), 0.0
	ticks(data.Min.Y, data.Max.Y, stepY, func(y float64) { gutter = max(gutter, axisStyle.Width(short(y))) })
	ch.screen.Min.X += gutter + 14
	right, middle := axisStyle, axisStyle
	right.Align, middle.Align = 1, 0.5
	ticks(data.Min.Y, data.Max.Y, stepY, func(y float64) {
		at := ch.toScreen(geom.V(data.Min.X, y))
		c.Draw().Rect(draw.XYWH(at.X, c.snap(at.Y), ch.screen.Size().X, c.hairline()), assets.Raised)
		c.Text(draw.XYWH(r.Min.X, at.Y-7, gutter+8, 14), short(y), right)
	})
	ticks(data.Min.X, data.Max.X, roundStep(data.Size().X*48/max(ch.screen.Size().X, 48)), func(x float64) {
		at := ch.toScreen(geom.V(x, data.Min.Y))
		c.Draw().Rect(draw.XYWH(c.snap(at.X), ch.screen.Min.Y, c.hairline(), ch.screen.Size().Y), assets.Raised)
		width := axisStyle.Width(short(x))
		c.Text(draw.XYWH(min(at.X-width/2, r.Max.X-width-3), at.Y+5, width, 14), short(x), middle)
	})
	return ch
}

// Trace draws a series with no axes, so that the part of the data inside window
// fills r, as in a lane of a Timeline. A long series is thinned to the lowest
// and highest point in each pixel, so no spike is lost.
func (c *Context) Trace(r, window geom.Rect, s Series) {
	if empty(window) || !c.shows(r) {
		return
	}
	ch, tint := chart{r, window}, cmp.Or(s.Color, assets.Accent)
	from := sort.Search(len(s.Points), func(i int) bool { return s.Points[i].X >= window.Min.X })
	to := sort.Search(len(s.Points), func(i int) bool { return s.Points[i].X > window.Max.X })
	points := s.Points[max(min(from, to)-1, 0):min(to+1, len(s.Points))]
	c.Clip(inset(r, choose(s.Dots, -4.0, 0), -4), func() {
		for len(points) > 0 {
			c.line, points = thin(c.line[:0], points, ch, window.Size().X/r.Size().X/c.scale)
			if s.Fill {
				c.Draw().Area(c.line, r.Max.Y, draw.Fade(tint, 0.14))
			}
			c.Draw().Polyline(c.line, 1.5, tint)
			for _, p := range c.line {
				if s.Dots || len(c.line) == 1 {
					c.Draw().Circle(p, 2.5, tint)
				}
			}
		}
	})
}

// thin appends points, on the screen, up to the first gap, keeping the extremes
// of each column. It returns the points after the gap.
func thin(line, points []geom.Vec, ch chart, column float64) (_, rest []geom.Vec) {
	for len(points) > 0 {
		if !finite(points[0].Y) {
			return line, points[1:]
		}
		low, high, n := 0, 0, 1
		for end := points[0].X + column; n < len(points) && points[n].X < end && finite(points[n].Y); n++ {
			if y := points[n].Y; y < points[low].Y {
				low = n
			} else if y > points[high].Y {
				high = n
			}
		}
		if line = append(line, ch.toScreen(points[min(low, high)])); low != high {
			line = append(line, ch.toScreen(points[max(low, high)]))
		}
		points = points[n:]
	}
	return line, nil
}

// extent returns a window, never empty, round the series and Y = 0.
func extent(series []Series) geom.Rect {
	r := geom.Rect{Min: geom.V(math.Inf(1), 0), Max: geom.V(math.Inf(-1), 0)}
	for _, s := range series {
		for _, p := range s.Points {
			r = r.Include(geom.V(p.X, choose(finite(p.Y), p.Y, 0)))
		}
	}
	if !finite(r.Size().X) {
		r.Min.X, r.Max.X = 0, 0
	}
	r.Max = r.Max.Add(geom.V(choose(r.Size().X > 0, 0.0, 1), choose(r.Size().Y > 0, 0.0, 1)))
	return r
}

// Plot shows series on labelled axes, with a legend that reads out the values
// under the mouse. An empty window fits the data. It is 140 points tall unless
// Height comes first. It returns the data's X under the mouse, and the Pointer.
func (c *Context) Plot(name string, window geom.Rect, series ...Series) (x float64, p Pointer) {
	r := c.place(2*fieldWidth, 140, fills)
	_, p = c.control("plot", name, r, 0)
	if !c.shows(r) {
		return 0, p
	}
	if empty(window) {
		window = extent(series)
	}
	var legend geom.Rect
	if len(series) > 0 && series[0].Name != "" {
		legend = Cut(&r, Top, 20)
	}
	ch := c.axes(r, window)
	x = clamp(ch.toData(p.At).X, window.Min.X, window.Max.X)
	if p.Hovered {
		c.Draw().Rect(draw.XYWH(ch.toScreen(geom.V(x, 0)).X, ch.screen.Min.Y, c.hairline(), ch.screen.Size().Y), assets.WallEdge)
	}
	for i, s := range series {
		s.Color = cmp.Or(s.Color, assets.Series[i%len(assets.Series)])
		c.Trace(ch.screen, window, s)
		text := s.Name
		if near, ok := nearest(s.Points, x); ok && p.Hovered && window.Contains(near) {
			c.Draw().Circle(ch.toScreen(near), 3.5, s.Color)
			text += " " + short(near.Y)
		}
		if legend.Size().X > RowHeight {
			c.Draw().Circle(Cut(&legend, Left, 12).Center().Sub(geom.V(2, 0)), 3, s.Color)
			c.Text(Cut(&legend, Left, Small.Width(text)+12), text, Small)
		}
	}
	return x, p
}

func nearest(points []geom.Vec, x float64) (geom.Vec, bool) {
	if len(points) == 0 {
		return geom.Vec{}, false
	}
	i := sort.Search(len(points)-1, func(i int) bool { return (points[i].X+points[i+1].X)/2 >= x })
	return points[i], finite(points[i].Y)
}
