package chart

import (
	"image/color"
	"slices"
	"strconv"

	"sightline/assets"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/sandbox/analysis"
)

var (
	tagFont = draw.Font{Size: 11}
	casing  = draw.Fade(assets.Canvas, 0.85)
)

// DrawRoute draws a route: solid where it walks, dashed where it crouches and
// thick where it runs, with its waits, where it is sensed, and its choke point.
func DrawRoute(l *draw.List, camera render.Camera, r *analysis.Route) {
	tint := assets.Success
	if !r.Fair {
		tint = assets.Text
	}
	for from := 0; from < len(r.Steps)-1; {
		line, to := []geom.Vec{camera.ToScreen(r.Steps[from].At)}, from
		for ; to < len(r.Steps)-1 && r.Steps[to].Stance == r.Steps[from].Stance; to++ {
			line = appendWay(line, camera, r, r.Steps[to].Time, r.Steps[to+1].Time)
		}
		line = slices.Compact(line)
		l.Polyline(line, 6, casing)
		switch r.Steps[from].Stance {
		case "crouch":
			l.Dashed(line, 2, 5, 4, tint)
		case "run":
			l.Polyline(line, 4, tint)
		default:
			l.Polyline(line, 2, tint)
		}
		from = to
	}
	for _, w := range r.Sensed {
		line := []geom.Vec{camera.ToScreen(r.At(w.From))}
		from := w.From
		for _, s := range r.Steps {
			if s.Time > w.From && s.Time < w.To {
				line, from = appendWay(line, camera, r, from, s.Time), s.Time
			}
		}
		l.Circle(line[0], 2.5, assets.Error)
		l.Polyline(slices.Compact(appendWay(line, camera, r, from, w.To)), 5, assets.Error)
	}
	var tags []geom.Rect
	if r.Choke != nil {
		at := camera.ToScreen(r.Choke.At)
		l.Ring(at, 15, 5, casing)
		l.Ring(at, 15, 2, assets.Error)
		tags = tag(l, tags, at.Add(geom.V(14, -22)), "choke point: "+r.Choke.Agent+" at "+figure.Number(r.Choke.Time)+" s", assets.Error)
	}
	for i := 0; i < len(r.Steps)-1; i++ {
		// Waits that are only a shuffle apart count as one.
		place, wait := r.Steps[i].At, 0.0
		for ; i < len(r.Steps)-1 && r.Steps[i+1].At.Dist(place) < 0.4; i++ {
			if r.Steps[i+1].At == r.Steps[i].At {
				wait += r.Steps[i+1].Time - r.Steps[i].Time
			}
		}
		if at := camera.ToScreen(place); wait >= 0.5 {
			l.Circle(at, 5.5, casing)
			l.Ring(at, 4, 2, tint)
			tags = tag(l, tags, at.Add(geom.V(8, -16)), "wait "+figure.Number(wait)+" s", tint)
		}
	}
}

// appendWay appends a route after one time and up to another, between which it has no step. It follows a jump's curve.
func appendWay(line []geom.Vec, camera render.Camera, r *analysis.Route, from, to float64) []geom.Vec {
	const shortest, tolerance = 0.03, 0.01 // seconds; metres
	a, b := r.At(from), r.At(to)
	for _, share := range [...]float64{0.25, 0.5, 0.75} {
		if at := r.At(geom.Lerp(from, to, share)); to-from > shortest && geom.NearestOnSegment(a, b, at).Dist(at) > tolerance {
			return appendWay(appendWay(line, camera, r, from, (from+to)/2), camera, r, (from+to)/2, to)
		}
	}
	return append(line, camera.ToScreen(b))
}

// tag draws text on a plate to the right of a point, unless that would cover another.
func tag(l *draw.List, others []geom.Rect, at geom.Vec, text string, tint color.NRGBA) []geom.Rect {
	plate := draw.XYWH(at.X, at.Y-9, tagFont.Width(text)+10, 18)
	if slices.ContainsFunc(others, plate.Overlaps) {
		return others
	}
	l.RoundRect(plate, 4, casing)
	l.Text(geom.V(plate.Min.X+5, at.Y-tagFont.Height()/2), text, tagFont, tint)
	return append(others, plate)
}

// DrawStops marks a trip's start with S, its stops with numbers, and its goal with G.
func DrawStops(l *draw.List, camera render.Camera, start geom.Vec, via []geom.Vec, goal geom.Vec) {
	font := draw.Font{Size: 11, Face: draw.Bold}
	mark := func(place geom.Vec, text string) {
		at := camera.ToScreen(place)
		l.Circle(at, 10, casing)
		l.Circle(at, 8.5, assets.Accent)
		l.Text(at.Sub(geom.V(font.Width(text), font.Height()).Scale(0.5)), text, font, assets.Canvas)
	}
	for i, stop := range via {
		mark(stop, strconv.Itoa(i+1))
	}
	mark(goal, "G")
	mark(start, "S")
}
