package render

import (
	"image/color"

	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// artBrightness dims a level's art, so that colour still belongs to the overlays.
// Darkening it, where fading would let each layer show through the next, keeps it looking as it does in the editor.
const artBrightness = 0.38

// drawArt draws the part of the level's art that is in view.
func (r *Renderer) drawArt() {
	if !r.shows(Art) {
		return
	}
	onScreen := func(v geom.Vec) geom.Vec { return geom.V(v.X, -v.Y).Scale(r.camera.Zoom) }
	dim := func(v uint8) uint8 { return uint8(float64(v) * artBrightness) }
	for p := range r.frame.Scene().Art.Pictures(r.visible) {
		to := draw.Placement{Origin: r.camera.ToScreen(p.Origin), Across: onScreen(p.Across), Down: onScreen(p.Down)}
		// Pixel art stays crisp when it is enlarged, and is smoothed when it is reduced.
		reduced := to.Across.Len()*r.list.Scale() < 0.99*float64(p.Source.Dx())
		r.list.Image(draw.Texture{Image: p.Image, Smooth: reduced}, p.Source, to, color.NRGBA{R: dim(p.Tint.R), G: dim(p.Tint.G), B: dim(p.Tint.B), A: p.Tint.A})
	}
}
