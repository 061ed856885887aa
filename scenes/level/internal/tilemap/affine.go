package tilemap

import (
	"image"

	"sightline/physics2d/geom"
)

// Vec is a column and row, or a pixel, as a vector.
func Vec(p image.Point) geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }

// Pixels is the rectangle of an image with this top left corner and size.
func Pixels(at, size geom.Vec) image.Rectangle {
	return image.Rect(int(at.X), int(at.Y), int(at.X+size.X), int(at.Y+size.Y))
}

// Affine maps the point (x, y) to Origin + x*X + y*Y.
type Affine struct{ Origin, X, Y geom.Vec }

// Scale stretches along the axes.
func Scale(x, y float64) Affine { return Affine{X: geom.V(x, 0), Y: geom.V(0, y)} }

// Shift moves by d.
func Shift(d geom.Vec) Affine { return Affine{d, geom.V(1, 0), geom.V(0, 1)} }

// Apply maps a point.
func (a Affine) Apply(p geom.Vec) geom.Vec { return a.Origin.Add(a.linear(p)) }

func (a Affine) linear(p geom.Vec) geom.Vec { return a.X.Scale(p.X).AddScaled(a.Y, p.Y) }

// Then is a followed by b.
func (a Affine) Then(b Affine) Affine { return Affine{b.Apply(a.Origin), b.linear(a.X), b.linear(a.Y)} }

// Bounds encloses the image of the rectangle from (0, 0) to size.
func (a Affine) Bounds(size geom.Vec) geom.Rect {
	return geom.Around(a.Origin, 0).Include(a.Apply(geom.V(size.X, 0))).Include(a.Apply(size)).Include(a.Apply(geom.V(0, size.Y)))
}

// Frame maps an object's own coordinates to its layer's.
func (o *Object) Frame() Affine {
	x := geom.Dir(o.Rotation)
	return Affine{o.At, x, x.Perp()}
}

// Box maps the unit square onto an object's rectangle, in its layer.
func (m *Map) Box(o *Object) Affine {
	a := Scale(o.Size.X, o.Size.Y)
	if o.Kind == TileObject {
		t := m.Tiles[o.Cell.Index()]
		a.Origin = a.linear(t.Anchor).Neg().Add(t.scale(o.Size).linear(t.Offset))
	}
	return a.Then(o.Frame())
}

// OnObject maps a tile's pixels to the layer of an object that shows it.
func (t *Tile) OnObject(o *Object) Affine {
	corner := Scale(o.Size.X, o.Size.Y).linear(t.Anchor).Neg()
	return t.Fit(o.Cell&^FlipDiagonal, o.Size).Then(Shift(corner)).Then(o.Frame())
}

// InCell maps a tile's pixels to those of its cell, from the cell's top left corner. A tile of another size than the
// cell shares its bottom left corner.
func (t *Tile) InCell(c Cell, cell geom.Vec) Affine {
	size := t.Size
	if t.FillsCell || size.IsZero() {
		size = cell
	}
	height := size.Y
	if c&FlipDiagonal != 0 {
		height = size.X
	}
	return t.Fit(c, size).Then(Shift(geom.V(0, cell.Y-height)))
}

// Fit maps a tile's pixels, flipped, onto the rectangle from (0, 0) to size, whose sides a diagonal flip swaps.
func (t *Tile) Fit(c Cell, size geom.Vec) Affine {
	if t.Size.X == 0 || t.Size.Y == 0 {
		return Shift(t.Offset)
	}
	scale := t.scale(size)
	a := Shift(t.Size.Scale(-0.5)).Then(scale)
	if c&FlipDiagonal != 0 {
		a, size = a.Then(Affine{X: geom.V(0, 1), Y: geom.V(1, 0)}), geom.V(size.Y, size.X)
	}
	if c&FlipX != 0 {
		a = a.Then(Scale(-1, 1))
	}
	if c&FlipY != 0 {
		a = a.Then(Scale(1, -1))
	}
	return a.Then(Shift(scale.linear(t.Offset).AddScaled(size, 0.5)))
}

// scale is how a tile, and with it its offset, is stretched to a size.
func (t *Tile) scale(size geom.Vec) Affine {
	if t.Size.X == 0 || t.Size.Y == 0 {
		return Scale(1, 1)
	}
	x, y := size.X/t.Size.X, size.Y/t.Size.Y
	if t.KeepAspect {
		return Scale(min(x, y), min(x, y))
	}
	return Scale(x, y)
}
