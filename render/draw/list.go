package draw

import (
	"image"
	"image/color"
	"math"
	"slices"

	"sightline/physics2d/geom"
)

// List is a sequence of draw commands. The zero value is empty and ready.
// Reuse one with Reset: it then allocates nothing. It must not be changed
// concurrently, but separate lists are independent.
//
// The exported fields are for back ends, and are always in device pixels.
type List struct {
	Commands []Command
	Vertices []Vertex
	Indices  []uint32 // into Vertices, three a triangle
	Stamps   []Stamp
	Tiles    []Tile

	zoom    float64 // the scale; 0 means 1
	clips   []image.Rectangle
	path    []geom.Vec // scratch, in device pixels
	normals []geom.Vec // scratch, one for each edge of path
}

// Kind says which slice of a List a Command covers.
type Kind uint8

// The kinds of Command.
const (
	Triangles Kind = iota // List.Indices
	Stamps                // List.Stamps
	Tiles                 // List.Tiles
)

// Command draws elements From up to To of one of a List's slices.
type Command struct {
	Kind     Kind
	From, To int
	Clip     image.Rectangle
	Texture  Texture // for Tiles
}

// Vertex is a corner of a triangle.
type Vertex struct {
	X, Y  float32
	Color color.RGBA
}

// unclipped is larger than any screen, yet safe to convert to float32.
var unclipped = image.Rect(-1<<16, -1<<16, 1<<16, 1<<16)

// Reset empties the list and its clips. It keeps the scale and the memory.
func (l *List) Reset() {
	l.Commands, l.Vertices, l.Indices = l.Commands[:0], l.Vertices[:0], l.Indices[:0]
	l.Stamps, l.Tiles, l.clips = l.Stamps[:0], l.Tiles[:0], l.clips[:0]
}

// SetScale sets the device pixels in one unit of later calls. It starts at 1.
func (l *List) SetScale(scale float64) { l.zoom = scale }

// Scale returns the device pixels in one unit.
func (l *List) Scale() float64 {
	if l.zoom > 0 {
		return l.zoom
	}
	return 1
}

// PushClip limits later drawing to the part of r inside the current clip.
func (l *List) PushClip(r geom.Rect) { l.clips = append(l.clips, l.pixels(r).Intersect(l.clip())) }

// PopClip undoes the latest PushClip.
func (l *List) PopClip() { l.clips = l.clips[:len(l.clips)-1] }

// Append draws another list, unscaled, inside the current clip.
func (l *List) Append(other *List) {
	starts := [...]int{Triangles: len(l.Indices), Stamps: len(l.Stamps), Tiles: len(l.Tiles)}
	for _, c := range other.Commands {
		c.From, c.To = c.From+starts[c.Kind], c.To+starts[c.Kind]
		c.Clip = c.Clip.Intersect(l.clip())
		l.Commands = append(l.Commands, c)
	}
	l.Indices = append(l.Indices, other.Indices...)
	added, base := l.Indices[starts[Triangles]:], l.next()
	for i := range added {
		added[i] += base
	}
	l.Vertices = append(l.Vertices, other.Vertices...)
	l.Stamps = append(l.Stamps, other.Stamps...)
	l.Tiles = append(l.Tiles, other.Tiles...)
}

// Equal reports whether two lists hold the same commands.
func (l *List) Equal(other *List) bool {
	return slices.Equal(l.Commands, other.Commands) && slices.Equal(l.Vertices, other.Vertices) &&
		slices.Equal(l.Indices, other.Indices) && slices.Equal(l.Stamps, other.Stamps) &&
		slices.Equal(l.Tiles, other.Tiles)
}

func (l *List) clip() image.Rectangle {
	if n := len(l.clips); n > 0 {
		return l.clips[n-1]
	}
	return unclipped
}

// pixels rounds r to whole device pixels.
func (l *List) pixels(r geom.Rect) image.Rectangle {
	s := l.Scale()
	if !(r.Min.X < r.Max.X && r.Min.Y < r.Max.Y) {
		return image.Rectangle{}
	}
	return image.Rect(pixel(r.Min.X*s), pixel(r.Min.Y*s), pixel(r.Max.X*s), pixel(r.Max.Y*s))
}

func pixel(x float64) int { return int(math.Floor(min(max(x, -1<<20), 1<<20) + 0.5)) }

// shows reports whether a finite box in device pixels, grown by margin, meets
// the clip.
func (l *List) shows(lo, hi geom.Vec, margin float64) bool {
	c := l.clip()
	return hi.X+margin > float64(c.Min.X) && lo.X-margin < float64(c.Max.X) &&
		hi.Y+margin > float64(c.Min.Y) && lo.Y-margin < float64(c.Max.Y) &&
		hi.X-lo.X+hi.Y-lo.Y+margin < 1e12 && !c.Empty()
}

// cover makes a command for new elements, or extends the last one.
func (l *List) cover(kind Kind, from, to int, texture Texture) {
	if from == to {
		return
	}
	clip := l.clip()
	if n := len(l.Commands); n > 0 {
		if c := &l.Commands[n-1]; c.Kind == kind && c.To == from && c.Clip == clip && c.Texture == texture {
			c.To = to
			return
		}
	}
	l.Commands = append(l.Commands, Command{kind, from, to, clip, texture})
}

// coverTriangles covers the indices added since there were from of them.
func (l *List) coverTriangles(from int) { l.cover(Triangles, from, len(l.Indices), Texture{}) }

func (l *List) next() uint32 { return uint32(len(l.Vertices)) }

func vertex(p geom.Vec, c color.RGBA) Vertex { return Vertex{float32(p.X), float32(p.Y), c} }

func (l *List) quad(a, b, c, d uint32) { l.Indices = append(l.Indices, a, b, c, a, c, d) }

// XYWH returns the rectangle with a top left corner and a size.
func XYWH(x, y, width, height float64) geom.Rect {
	return geom.Rect{Min: geom.V(x, y), Max: geom.V(x+width, y+height)}
}
