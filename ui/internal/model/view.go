package model

import (
	"sightline/ai/gizmo"
	"sightline/physics2d/geom"
	"sightline/render"
)

// View is where the canvas looks and what it shows.
type View struct {
	// Camera's View is the canvas, in points.
	Camera   render.Camera
	Overlays render.Overlays
	// Mouse is where the mouse last was on the canvas, in metres.
	Mouse geom.Vec

	highlight []gizmo.Gizmo
	tags      []render.Tag
	covered   []geom.Rect
	fitted    render.Camera // as the last fit left it; zero asks for a fit
}

// Fit brings the whole level into view, and keeps it so until the camera is moved.
func (v *View) Fit() { v.fitted = render.Camera{} }

// Place gives the camera its canvas. extent is asked for the level's size if that must be fitted.
func (v *View) Place(canvas geom.Rect, extent func() geom.Rect) {
	refit := v.fitted == render.Camera{} || v.Camera == v.fitted && v.Camera.View != canvas
	v.Camera.View = canvas
	if refit {
		// The scale and the driving keys lie along the bottom.
		const footer = 16
		v.Camera.View.Max.Y -= footer
		v.Camera.Fit(extent())
		v.Camera.Centre, v.Camera.View = v.Camera.ToWorld(canvas.Center()), canvas
		v.fitted = v.Camera
	}
}

// Highlight draws gizmos over the scene. Call it every frame that they should show.
func (v *View) Highlight(gizmos ...gizmo.Gizmo) { v.highlight = append(v.highlight, gizmos...) }

// TakeHighlight returns what was highlighted since it was last called.
func (v *View) TakeHighlight() []gizmo.Gizmo {
	gizmos := v.highlight
	v.highlight = nil
	return gizmos
}

// Cover keeps the scene's labels off a place on the screen. Call it every frame that something is drawn there.
func (v *View) Cover(r geom.Rect) { v.covered = append(v.covered, r) }

// Tag labels a place on the canvas when it is next drawn.
func (v *View) Tag(t render.Tag) { v.tags = append(v.tags, t) }

// TakeTags returns what was tagged since it was last called.
func (v *View) TakeTags() (tags []render.Tag) {
	tags, v.tags = v.tags, nil
	return tags
}

// TakeCovered returns what was covered since it was last called.
func (v *View) TakeCovered() []geom.Rect {
	covered := v.covered
	v.covered = nil
	return covered
}

// Reveal moves the camera to a point, unless that is in view.
func (v *View) Reveal(at geom.Vec) {
	if !v.Camera.View.Grow(-20).Contains(v.Camera.ToScreen(at)) {
		v.Camera.Centre = at
	}
}
