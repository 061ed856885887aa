package draw

import (
	"image"
	"image/color"

	"sightline/physics2d/geom"
)

// Texture is a picture to draw from.
type Texture struct {
	// Image must be a pointer, as the standard library's images are: back ends
	// keep a copy under that identity.
	Image image.Image
	// Version must change whenever the pixels do.
	Version uint64
	// Smooth blends neighbouring pixels. Otherwise the nearest is taken.
	Smooth bool
}

// Placement is an affine transform: where a source rectangle's top left corner
// lands, and the vectors from there along its top and left edges. Any flip or
// rotation is a choice of these three.
type Placement struct{ Origin, Across, Down geom.Vec }

// Over returns the upright placement that covers r.
func Over(r geom.Rect) Placement {
	size := r.Size()
	return Placement{r.Min, geom.V(size.X, 0), geom.V(0, size.Y)}
}

// Tile is one rectangle of a Command's texture. Pixels outside Source never
// bleed in.
type Tile struct {
	Source image.Rectangle
	Placement
	Tint color.RGBA
}

// Stamp is a coverage mask, such as a glyph, painted in one colour. The mask's
// own origin lands on At.
type Stamp struct {
	Mask  *image.Alpha
	At    image.Point
	Color color.RGBA
}

// Image draws the source rectangle of a texture, multiplied by tint (opaque
// white changes nothing). Edges are not feathered, so tiles meet with no seam.
// Consecutive calls with one texture make one command.
func (l *List) Image(t Texture, source image.Rectangle, to Placement, tint color.NRGBA) {
	s := l.Scale()
	to = Placement{to.Origin.Scale(s), to.Across.Scale(s), to.Down.Scale(s)}
	a, d := to.Across, to.Down
	lo := to.Origin.Add(geom.V(min(a.X, 0)+min(d.X, 0), min(a.Y, 0)+min(d.Y, 0)))
	hi := to.Origin.Add(geom.V(max(a.X, 0)+max(d.X, 0), max(a.Y, 0)+max(d.Y, 0)))
	source = source.Intersect(t.Image.Bounds())
	if source.Empty() || a.Cross(d) == 0 || !l.shows(lo, hi, 0) {
		return
	}
	l.Tiles = append(l.Tiles, Tile{source, to, premultiply(tint)})
	l.cover(Tiles, len(l.Tiles)-1, len(l.Tiles), t)
}

// Mask paints through a coverage mask of at most 1,024 pixels a side, unscaled,
// with the mask's origin on the pixel nearest to at. The mask must never change
// afterwards.
func (l *List) Mask(mask *image.Alpha, at geom.Vec, c color.NRGBA) {
	if at = at.Scale(l.Scale()); l.shows(at, at, maxMask) {
		l.stamp(mask, image.Pt(pixel(at.X), pixel(at.Y)), premultiply(c))
	}
}

const maxMask = 1024

func (l *List) stamp(mask *image.Alpha, at image.Point, ink color.RGBA) {
	if mask.Rect.Add(at).Overlaps(l.clip()) && max(mask.Rect.Dx(), mask.Rect.Dy()) <= maxMask {
		l.Stamps = append(l.Stamps, Stamp{mask, at, ink})
		l.cover(Stamps, len(l.Stamps)-1, len(l.Stamps), Texture{})
	}
}
