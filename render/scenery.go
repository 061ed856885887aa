package render

import (
	"image/color"

	"sightline/assets"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/sandbox"
)

// manyPieces is the most colliders that are drawn one by one. Beyond it the
// overview stands in for them.
const manyPieces = 8000

func (r *Renderer) drawScenery() {
	r.pieces = r.pieces[:0]
	view := r.visible.Grow(4 / r.camera.Zoom)
	for i := range r.level.pieces {
		if p := &r.level.pieces[i]; p.bounds.Overlaps(view) && !r.hidden(p.spec.ID) {
			r.pieces = append(r.pieces, *p)
			if len(r.pieces) > manyPieces {
				r.pieces = r.pieces[:0]
				r.drawOverview()
				break
			}
		}
	}
	for i := range r.shown {
		switch s := &r.shown[i]; {
		case !s.inView || s.character:
		case !s.Present:
			r.dashBody(s.Object, 0, 1, draw.Fade(assets.TextFaint, 0.5))
		case s.Open:
			r.drawOpenDoor(s)
		default:
			r.pieces = r.level.appendPieces(r.pieces, s.Spec, s.Pose, r.partsOf(s.Object))
		}
	}
	r.drawPieces(r.pieces)
	for i := range r.shown {
		if s := &r.shown[i]; s.inView && s.InWorld() && s.Spec.Door != nil && s.Spec.Door.Locked && r.camera.Zoom >= 6 {
			r.drawPadlock(s.at)
		}
	}
}

func (r *Renderer) drawPadlock(at geom.Vec) {
	r.list.Circle(at, 8.5, draw.Fade(assets.Canvas, 0.85))
	r.list.Ring(at.Sub(geom.V(0, 2)), 2.75, 1.5, assets.Warning)
	r.list.RoundRect(draw.XYWH(at.X-4.5, at.Y-1.5, 9, 6.5), 1, assets.Warning)
}

// partsOf returns an object's colliders as they are now, mirrored if it is.
func (r *Renderer) partsOf(o sandbox.Object) []physics2d.Collider { return partsIn(r.frame, o) }

func partsIn(f sandbox.Frame, o sandbox.Object) []physics2d.Collider {
	if parts := f.Physics().Colliders(o.Body); len(parts) > 0 {
		return parts
	}
	return o.Spec.Parts
}

func (r *Renderer) drawOpenDoor(s *subject) {
	ink := ownInk(s.Spec, doorInk)
	for _, part := range s.Spec.Parts {
		r.list.Polygon(r.trace(&part.Shape, s.Compose(part.Offset)), draw.Fade(ink, 0.07))
	}
	r.dashBody(s.Object, 0, 1, draw.Fade(ink, 0.75))
}

// drawPieces draws the edges of all pieces of a material before their insides,
// so that those which touch make one mass with one outline.
func (r *Renderer) drawPieces(pieces []piece) {
	const tooManyEdges, edgesShowFrom = 500, 8 // pieces; points a metre
	if len(pieces) > tooManyEdges && r.camera.Zoom < edgesShowFrom {
		for i := range pieces {
			r.blot(&pieces[i])
		}
		return
	}
	var present [materials]bool
	for i := range pieces {
		present[pieces[i].material] = true
	}
	for m := range materials {
		for pass := 0; pass < 3 && present[m]; pass++ {
			for i := range pieces {
				if p := &pieces[i]; p.material == m {
					r.drawPiece(p, pass)
				}
			}
		}
	}
}

// blot draws a piece that is seen from afar: in one colour, and never smaller than a pixel.
func (r *Renderer) blot(p *piece) {
	ink := draw.Mix(insideInk(p), p.ink, 0.5)
	if p.material < door {
		ink = shade(p.ink, 0.3)
	}
	switch box := r.camera.rect(p.bounds); {
	case p.upright || box.Size().Len() < 3*r.pixel():
		r.list.Rect(box.Union(geom.Around(box.Center(), r.pixel()/2)), ink)
	case p.shape.Kind == geom.Polyline:
		r.list.Polyline(r.trace(p.shape, p.pose), 1, ink)
	default:
		r.list.Polygon(r.trace(p.shape, p.pose), ink)
	}
}

func (r *Renderer) drawPiece(p *piece, pass int) {
	switch {
	case p.material == ladder || p.material == oneWay:
		if pass == 0 && p.material == ladder {
			r.drawLadder(p)
		} else if pass == 0 {
			r.drawOneWay(p)
		}
	case p.material <= trigger || p.material == glass:
		if pass == 0 {
			r.drawSheer(p)
		}
	case p.shape.Kind == geom.Polyline:
		if pass == 0 {
			r.list.Polyline(r.trace(p.shape, p.pose), 2.5, draw.Mix(p.ink, assets.Text, 0.15))
		}
	case pass == 0:
		r.fillPiece(p, max(1, float64(int(r.list.Scale())))*r.pixel(), p.ink)
	case pass == 1:
		r.fillPiece(p, 0, insideInk(p))
	case p.material == cover && r.camera.Zoom > 6:
		r.hatch(r.trace(p.shape, p.pose), nil, 5, draw.Fade(p.ink, 0.55))
	}
}

func insideInk(p *piece) color.NRGBA {
	switch {
	case p.ink == assets.WallEdge:
		return assets.Wall
	case p.material == cover:
		return shade(p.ink, 0.2)
	default:
		return shade(p.ink, 0.5)
	}
}

// fillPiece fills a piece that is grown by some points. It leaves no feathered
// edge inside the piece's own outline, which would show as a seam.
func (r *Renderer) fillPiece(p *piece, grow float64, ink color.NRGBA) {
	if p.upright {
		r.list.Rect(r.camera.rect(p.bounds).Grow(grow+1e-3), ink)
		return
	}
	if p.shape.Kind == geom.Circle {
		r.list.Circle(r.camera.ToScreen(p.pose.At), p.shape.Radius*r.camera.Zoom+grow, ink)
		return
	}
	outline := r.trace(p.shape, p.pose)
	if grow == 0 {
		r.list.Polygon(outline, ink)
	}
	r.list.Outline(outline, 2*grow+r.pixel(), ink)
}

// drawSheer draws what the floor shows through: glass, hiding places and
// whatever can be walked through.
func (r *Renderer) drawSheer(p *piece) {
	outline := r.trace(p.shape, p.pose)
	if p.shape.Kind == geom.Polyline {
		if p.material == glass {
			r.list.Polyline(outline, 5, draw.Fade(p.ink, 0.2))
			r.list.Polyline(outline, 1.25, draw.Fade(p.ink, 0.9))
		} else {
			r.list.Dashed(outline, 1.5, 5, 4, p.ink)
		}
		return
	}
	switch p.material {
	case glass:
		r.list.Polygon(outline, draw.Fade(p.ink, 0.2))
		r.list.Outline(outline, 1, draw.Fade(p.ink, 0.85))
	case haze:
		r.list.Polygon(outline, draw.Fade(p.ink, 0.2))
		r.hatch(outline, nil, 9, draw.Fade(p.ink, 0.16))
		r.list.Outline(outline, 5, draw.Fade(p.ink, 0.08))
	case hiding:
		r.list.Polygon(outline, draw.Fade(p.ink, 0.16))
		r.stipple(outline, 7, draw.Fade(p.ink, 0.6))
		r.dashLoop(outline, 1, draw.Fade(p.ink, 0.8))
	default:
		r.list.Polygon(outline, draw.Fade(p.ink, 0.1))
		r.dashLoop(outline, 1, draw.Fade(p.ink, 0.7))
	}
}
