package render

import (
	"math"
	"strconv"

	"sightline/assets"
	"sightline/internal/clamp"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// gridStep returns the metres between the grid's fine lines: a power of ten, or
// half of one. The bold lines are at the next power of ten.
func (r *Renderer) gridStep() (step float64, boldEvery int) {
	const closest = 14 // points
	step = math.Pow(10, math.Ceil(math.Log10(closest/r.camera.Zoom)))
	if step/2*r.camera.Zoom >= 2*closest {
		return step / 2, 2
	}
	return step, 5
}

func (r *Renderer) drawGrid() {
	if !r.shows(Grid) {
		return
	}
	const mostLines = 2000
	step, boldEvery := r.gridStep()
	view, pixel := r.camera.View, r.pixel()
	first := geom.V(math.Ceil(r.visible.Min.X/step), math.Ceil(r.visible.Min.Y/step))
	count := int(clamp.To(max(r.visible.Size().X, r.visible.Size().Y)/step+1, 0, mostLines))
	for _, bold := range [...]bool{false, true} {
		ink := assets.GridMinor
		if bold {
			ink = assets.GridMajor
		}
		for i := range count {
			line := first.Add(geom.V(float64(i), float64(i)))
			at := r.camera.ToScreen(line.Scale(step))
			if (int(line.X)%boldEvery == 0) == bold {
				r.list.Rect(draw.XYWH(at.X, view.Min.Y, pixel, view.Size().Y), ink)
			}
			if (int(line.Y)%boldEvery == 0) == bold {
				r.list.Rect(draw.XYWH(view.Min.X, at.Y, view.Size().X, pixel), ink)
			}
		}
	}
}

// drawScale draws a bar of a round length in the bottom left corner.
func (r *Renderer) drawScale() {
	const longest, margin = 110, 12 // points
	if size := r.camera.View.Size(); !r.shows(Grid) || size.X < 2*longest || size.Y < longest {
		return
	}
	metres := math.Pow(10, math.Floor(math.Log10(longest/r.camera.Zoom)))
	for _, times := range [...]float64{5, 2} {
		if metres*times*r.camera.Zoom <= longest {
			metres *= times
			break
		}
	}
	text, length := strconv.FormatFloat(metres, 'f', -1, 32)+" m", metres*r.camera.Zoom
	at := geom.V(r.camera.View.Min.X+margin, r.camera.View.Max.Y-margin)
	box := draw.XYWH(at.X, at.Y-10, length+6+smallFont.Width(text), 14).Grow(3)
	r.labels.Reserve(box)
	r.list.RoundRect(box, 4, draw.Fade(assets.Canvas, 0.7))
	for _, bar := range [...]geom.Rect{draw.XYWH(at.X, at.Y-1, length, 1), draw.XYWH(at.X, at.Y-6, 1, 6), draw.XYWH(at.X+length-1, at.Y-6, 1, 6)} {
		r.list.Rect(bar, assets.TextFaint)
	}
	r.list.Text(geom.V(at.X+length+6, at.Y-3-smallFont.Height()/2), text, smallFont, assets.TextDim)
}

// drawLight darkens the floor, and lights it again where a lamp reaches.
func (r *Renderer) drawLight() {
	scene := r.frame.Scene()
	dark := clamp.To(1-scene.AmbientLight, 0, 1)
	if !r.shows(Light) || dark == 0 {
		return
	}
	r.list.Rect(r.camera.View, draw.Fade(nightInk, 0.6*dark))
	views := 0.0 // that the wide lights cover, all told
	for _, light := range r.frame.Lights() {
		shadows := physics2d.Filter{Mask: light.BlockedBy}
		if carrier, ok := r.frame.Find(light.Follows); ok {
			shadows.Skip[0] = carrier.Body
		}
		ink, centre := draw.Fade(lampInk, 0.1*min(light.Intensity, 1)), r.camera.ToScreen(light.At)
		if !light.On || ink.A == 0 || !r.near(light.At, light.Radius) {
			continue
		}
		radius := light.Radius * r.camera.Zoom
		// One coat lights the standing and one the crouching, so low cover casts half a shadow.
		for _, height := range [...]float64{r.level.stances.Walk.Height, r.level.stances.Crouch.Height} {
			shadows.Height = height
			r.rim = r.frame.Physics().AppendFan(r.rim[:0], light.At, light.Facing, light.FOV, light.Radius, r.tolerance(), shadows)
			rim, list := r.refine(centre, r.project(r.rim)), r.list
			if share := r.shareOfView(centre, rim); r.wide != nil && share > wideShare {
				list, views = r.wide, views+share
			}
			list.Lamp(centre, rim, light.Core*radius, radius, ink)
		}
	}
	if views > 0 {
		r.drawWideLights(views)
	}
}

// drawLamps marks where each light hangs.
func (r *Renderer) drawLamps() {
	if !r.shows(Light) || r.camera.Zoom < 4 {
		return
	}
	for _, light := range r.frame.Lights() {
		at := r.camera.ToScreen(light.At)
		if !r.camera.View.Grow(16).Contains(at) {
			continue
		}
		if !light.On {
			r.list.Ring(at, 3, 1, assets.TextFaint)
			continue
		}
		r.list.Glow(at, 14, draw.Fade(lampInk, 0.3), draw.Fade(lampInk, 0))
		r.list.Circle(at, 2.5, lampInk)
		for ray := range 8 {
			way := heading(float64(ray) * 45)
			r.list.Line(at.AddScaled(way, 4.5), at.AddScaled(way, 6.5), 1, draw.Fade(lampInk, 0.7))
		}
	}
}
