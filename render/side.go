package render

// This file draws what only a side view has: one-way platforms, ladders, and the arc of a jump.

import (
	"image/color"
	"math"

	"sightline/ai"
	"sightline/assets"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/scenes"
)

// drawOneWay draws a platform as a bright top over a sheer body, which is dashed where things pass through.
func (r *Renderer) drawOneWay(p *piece) {
	outline := r.trace(p.shape, p.pose)
	if p.shape.Kind == geom.Polyline {
		r.list.Polyline(outline, 2.5, p.ink)
		for i := range outline {
			outline[i].Y += 4
		}
		r.list.Dashed(outline, 1, 4, 3, draw.Fade(p.ink, 0.6))
		return
	}
	r.list.Polygon(outline, draw.Fade(p.ink, 0.16))
	r.dashLoop(outline, 1, draw.Fade(p.ink, 0.6))
	area := 0.0
	for i, a := range outline {
		area += a.Cross(outline[(i+1)%len(outline)])
	}
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		if along := b.Sub(a); along.X*area > 0 && math.Abs(along.Y) < 2*math.Abs(along.X) {
			r.list.Line(a, b, 2.5, p.ink)
		}
	}
}

// drawLadder draws rails and rungs across a ladder's bounds, which are what a body holds.
func (r *Renderer) drawLadder(p *piece) {
	const spacing, least = 0.4, 5 // metres; points
	box := r.camera.rect(p.bounds)
	box = box.Union(geom.Rect{Min: geom.V(box.Center().X-2, box.Min.Y), Max: geom.V(box.Center().X+2, box.Max.Y)})
	r.list.Rect(box, draw.Fade(p.ink, 0.08))
	for _, x := range [...]float64{box.Min.X, box.Max.X} {
		r.list.Line(geom.V(x, box.Min.Y), geom.V(x, box.Max.Y), 1.5, draw.Fade(p.ink, 0.85))
	}
	step, view := max(spacing*r.camera.Zoom, least), r.camera.View
	for y := box.Min.Y + step*max(0, math.Floor((view.Min.Y-box.Min.Y)/step)); y < min(box.Max.Y, view.Max.Y); y += step {
		r.list.Line(geom.V(box.Min.X, y), geom.V(box.Max.X, y), 1.25, draw.Fade(p.ink, 0.7))
	}
}

// upright reports whether a character is seen from the side, standing up.
func (r *Renderer) upright(s *subject) bool {
	return r.frame.Scene().View == scenes.SideView && s.Spec.Turning() == scenes.TurnMirror
}

// drawFace marks which way an upright body faces, at the height of its head.
func (r *Renderer) drawFace(s *subject, ink color.NRGBA) {
	box := r.camera.rect(r.frame.Physics().Bounds(s.Body))
	half := min(box.Size().X, box.Size().Y) / 2
	r.dart(geom.V(box.Center().X, box.Min.Y+half), heading(s.Facing), min(half*0.7, 14), ink)
}

// drawJumps draws the jump that each selected body would make now, at its stance's full speed. The dashes are the arc
// of its feet in the open. The line is where the level lets them go, and the box where it would land.
func (r *Renderer) drawJumps() {
	for i := range r.shown {
		s := &r.shown[i]
		if s.detailed && s.Present && s.Spec.Jump != nil && r.upright(s) && !s.Spec.Flies && !s.Foothold.Airborne && r.shows(Paths) {
			r.drawJump(s)
		}
	}
}

func (r *Renderer) drawJump(s *subject) {
	const steps, longest = 32, 10 * ai.TickRate
	settings := s.Spec.Tuning()
	figure, run := settings.Figure(s.Stance, r.frame.Scene().Gravity), math.Copysign(s.Spec.FullSpeed(s.Stance), heading(s.Facing).X)
	figure.Body, figure.StaticOnly = s.Body, true
	sole, seconds := geom.V(0, figure.Box.Min.Y), math.Sqrt(8*figure.JumpHeight/figure.Gravity)
	r.points = r.points[:0]
	for i := range steps + 1 {
		t := float64(i) / steps
		r.points = append(r.points, s.At.Add(sole).Add(geom.V(run*seconds*t, 4*figure.JumpHeight*t*(1-t))))
	}
	r.list.Dashed(r.project(r.points), 1, 4, 3, draw.Fade(assets.Accent, 0.6))

	w := r.frame.Physics()
	now := physics2d.Walked{At: s.At, Foothold: physics2d.Foothold{Ground: s.Body}} // so that it jumps from a platform that moves too
	r.points = append(r.points[:0], s.At.Add(sole))
	for tick := 0; tick < longest && !now.Landed && now.At.Y > min(w.Extent().Min.Y, s.At.Y-1); tick++ {
		now = w.Walk(&figure, now.At, now.Foothold, physics2d.Stride{Run: run, Jump: tick == 0}, ai.Seconds(1))
		r.points = append(r.points, now.At.Add(sole))
	}
	r.list.Polyline(r.project(r.points), 1.5, draw.Fade(assets.Accent, 0.85))
	if now.Landed {
		box := geom.Rect{Min: now.At.Add(figure.Box.Min), Max: now.At.Add(figure.Box.Max)}
		r.list.RoundOutline(r.camera.rect(box), 2, 1, draw.Fade(assets.Accent, 0.45))
	}
}
