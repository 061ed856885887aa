package debugger

import (
	"image/color"
	"slices"
	"strconv"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/ui/imui"
)

// gameView shows what a real game said of each agent: its tier, its log and its drawings.
type gameView struct {
	*session
	logged *logged
	shapes []trace.Shape // that show at the cursor
	points []geom.Vec
}

// standing returns a series' last value up to a tick, and how many ticks old it is.
func standing(s replay.Series, tick int) (v setting.Value, age int, ok bool) {
	i, _ := slices.BinarySearch(s.Ticks, tick+1)
	if i == 0 || i > len(s.Values) {
		return v, 0, false
	}
	return s.Values[i-1], tick - s.Ticks[i-1], true
}

// tag labels agents with the game's tier and its latest line of log. So that the canvas stays readable, that is only
// for the agent in question, and for those whose tier differs from ours.
func (g *gameView) tag() {
	const mostTags, logSeconds = 40, 2
	run := g.Stage.Run()
	g.shapes = g.shapes[:0]
	if run == nil || len(g.logged.series) == 0 {
		return
	}
	f, tags := g.Stage.Frame(), 0
	add := func(at geom.Vec, radius float64, text string, tint color.NRGBA) {
		if tags < mostTags && g.View.Camera.Visible().Contains(at) {
			g.View.Tag(render.Tag{At: at, Radius: radius, Text: strings.Join(strings.Fields(text), " "), Color: tint})
			tags++
		}
	}
	for _, s := range g.logged.series {
		v, age, ok := standing(s, run.Tick())
		if !ok || g.Selection.Hidden[s.Object] {
			continue
		}
		if s.Name == trace.DrawSeries && age <= ai.Ticks(trace.DrawSeconds) {
			g.shapes = append(g.shapes, trace.Shapes(v)...)
		}
		o, found := f.Find(s.Object)
		asked := s.Object == g.agent || g.Selection.Has(s.Object)
		switch {
		case !found || !o.Present:
		case s.Name == "tier" && v.Text != o.Alert.Tier.String():
			add(o.At, o.Spec.Radius(), "game: "+v.Text, assets.Error)
		case s.Name == "tier" && asked:
			add(o.At, o.Spec.Radius(), "game: "+v.Text, assets.TextDim)
		case s.Name == trace.LogSeries && asked && age <= ai.Ticks(logSeconds):
			add(o.At, o.Spec.Radius(), v.Text, assets.Warning)
		}
	}
	for _, s := range g.shapes {
		if s.Text != "" {
			add(s.Points[0], 0, s.Text, colorOf(s))
		}
	}
}

func colorOf(s trace.Shape) color.NRGBA {
	rgb, err := strconv.ParseUint(strings.TrimPrefix(s.Color, "#"), 16, 32)
	if err != nil {
		return assets.Warning
	}
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
}

// draw adds the game's lines and circles to the canvas.
func (g *gameView) draw(l *draw.List, camera render.Camera) {
	for _, s := range g.shapes {
		g.points = g.points[:0]
		for _, p := range s.Points {
			g.points = append(g.points, camera.ToScreen(p))
		}
		if s.Radius > 0 {
			l.Ring(g.points[0], s.Radius*camera.Zoom, 1.5, colorOf(s))
		} else if s.Text == "" {
			l.Polyline(g.points, 1.5, colorOf(s))
		}
	}
}

// paintTiers draws the game's tiers of an agent as a strip, if it logged any, and reports whether it did.
func (g *gameView) paintTiers(c *imui.Context, id string, r geom.Rect) bool {
	s, ok := g.logged.find(id, "tier")
	if !ok {
		return false
	}
	// It goes a point at a time, so a long series costs no more than a short one.
	from, was := r.Min.X, ""
	for x, end := r.Min.X, min(r.Max.X, g.x(s.Ticks[len(s.Ticks)-1]))+1; x < end; x++ {
		now, _, _ := standing(s, g.tickAt(x))
		if now.Text == was && x+1 < end {
			continue
		}
		if tier := alert.TierNamed(was); was != "" {
			c.Draw().Rect(geom.Rect{Min: geom.V(from, r.Min.Y), Max: geom.V(x, r.Max.Y)}, draw.Fade(assets.Tiers[tier], bandOpacity[tier]))
		}
		from, was = x, now.Text
	}
	c.TipAt(r, "The game's own tier")
	return true
}

// paintDisagreement marks an agent's first on its lane.
func (g *gameView) paintDisagreement(c *imui.Context, id string, lane geom.Rect) {
	if i := slices.IndexFunc(g.logged.differences, func(d trace.Disagreement) bool { return d.Object == id }); i >= 0 {
		g.logged.mark(c, g.logged.differences[i], lane)
	}
}

// logLane shows what the game wrote about an object, or with "" about none.
func (g *gameView) logLane(c *imui.Context, id string, label imui.ItemOptions) {
	s, ok := g.logged.find(id, trace.LogSeries)
	if !ok {
		return
	}
	c.Lane("Game log", &g.axis, imui.RowHeight, label, func(r geom.Rect, p imui.Pointer) {
		const room, listed = 6, 6
		first := func(x float64) int {
			i, _ := slices.BinarySearch(s.Ticks, g.tickAt(x))
			return i
		}
		for i := first(r.Min.X); i < len(s.Ticks) && g.x(s.Ticks[i]) <= r.Max.X; {
			x, end := g.x(s.Ticks[i]), r.Max.X
			next := max(first(x+room), i+1)
			if next < len(s.Ticks) {
				end = min(end, g.x(s.Ticks[next])-room)
			}
			spot := draw.XYWH(x-room/2, r.Min.Y, room, r.Size().Y)
			c.Draw().Rect(draw.XYWH(x-1, r.Min.Y+5, 2, r.Size().Y-10), assets.Warning)
			if text := s.Values[i].Text; end-spot.Max.X > 40 {
				spot.Max.X += min(end-spot.Max.X, hint.Width(text)+3)
				c.Text(geom.Rect{Min: geom.V(x+room/2+2, r.Min.Y), Max: spot.Max}, text, hint)
			}
			if p.Hovered && spot.Contains(p.At) {
				var lines []string
				for j := i; j < min(next, i+listed); j++ {
					lines = append(lines, seconds(s.Ticks[j])+"  "+s.Values[j].Text)
				}
				c.TipAt(spot, strings.Join(lines, "\n"))
			}
			i = next
		}
	})
}
