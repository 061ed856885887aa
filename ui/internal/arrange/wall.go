package arrange

import (
	"cmp"
	"math"
	"slices"

	"sightline/physics2d/geom"
	"sightline/scenes"
)

// sliver is the length, in metres, below which a piece of wall is not worth keeping.
const sliver = 0.02

// Slab is a straight stretch of wall, or a door in one.
type Slab struct {
	Centre, Axis      geom.Vec // Axis is a unit vector
	Length, Thickness float64
}

// Between returns the slab from a to b.
func Between(a, b geom.Vec, thickness float64) Slab {
	return Slab{Centre: a.Lerp(b, 0.5), Axis: b.Sub(a).Unit(), Length: a.Dist(b), Thickness: thickness}
}

// Wall returns the slab between two joints. It runs on by half its thickness, so that corners close.
func Wall(a, b geom.Vec, thickness float64) Slab {
	s := Between(a, b, thickness)
	s.Length += thickness
	return s
}

func slabOf(s geom.Shape, pose geom.Pose) (Slab, bool) {
	axis := geom.Dir(pose.Facing)
	if s.Size.Y > s.Size.X {
		axis = axis.Perp()
	}
	return Slab{pose.At, axis, max(s.Size.X, s.Size.Y), min(s.Size.X, s.Size.Y)}, s.Kind == geom.Box
}

func (s Slab) along(distance float64) geom.Vec { return s.Centre.AddScaled(s.Axis, distance) }

// Box returns the slab as a shape. One that is level or upright needs no facing.
func (s Slab) Box() (geom.Shape, geom.Pose) {
	if math.Abs(s.Axis.X) < 1e-9 {
		return geom.NewBox(s.Thickness, s.Length), geom.Pose{At: s.Centre}
	}
	return geom.NewBox(s.Length, s.Thickness), geom.Pose{At: s.Centre, Facing: s.Axis.Scale(math.Copysign(1, s.Axis.X)).Angle()}
}

// span returns where other starts and ends along s, if they lie on one line.
func (s Slab) span(other Slab) (from, to float64, inLine bool) {
	offset := other.Centre.Sub(s.Centre).Unturn(s.Axis)
	return offset.X - other.Length/2, offset.X + other.Length/2,
		math.Abs(s.Axis.Cross(other.Axis)) < 0.01 && math.Abs(offset.Y) < (s.Thickness+other.Thickness)/2
}

// wall is an object that is one still box, at least twice as long as it is thick.
type wall struct {
	Slab
	*scenes.Object
}

func wallOf(o *scenes.Object) (wall, bool) {
	s, isBox := slabOf(o.Shape, geom.Pose{At: o.At, Facing: o.Facing})
	return wall{s, o}, isBox && len(o.Parts) == 1 && s.Length >= 2*s.Thickness && o.BodyKind() == scenes.Static && o.Solid && o.Present
}

// Room adds walls round a rectangle, but not where walls and doors already stand on its sides, nor across their gaps.
func (b *Builder) Room(r geom.Rect, thickness float64, m Material) error {
	var standing []wall
	for _, o := range b.Scene.Objects {
		if w, ok := wallOf(o); ok && w.Height == 0 {
			standing = append(standing, w)
		}
	}
	corners := []geom.Vec{r.Min, geom.V(r.Max.X, r.Min.Y), r.Max, geom.V(r.Min.X, r.Max.Y)}
	for i, corner := range corners {
		side := Wall(corner, corners[(i+1)%4], thickness)
		pieces := []Slab{side}
		for _, w := range standing {
			if w.Door == nil && w.Length > 2*thickness {
				w.Length -= 2 * thickness // a wall that goes on from this one shares its joint
			}
			pieces = subtract(pieces, w.Slab)
		}
		for _, gap := range side.gaps(standing) {
			gap.Length += 2 * thickness // and what was just left of the walls at its ends
			pieces = subtract(pieces, gap)
		}
		for _, piece := range pieces {
			if shape, pose := piece.Box(); piece.Length > thickness+sliver {
				if err := b.Solid("wall", shape, pose, m); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// widestGap is the longest break in a wall, in metres, that is taken for an opening, and not for the space between two walls.
const widestGap = 6

// gaps returns the openings between walls that are in line with s, where one of the two runs along s.
func (s Slab) gaps(walls []wall) (gaps []Slab) {
	type stretch struct{ from, to float64 }
	var line []stretch
	for _, w := range walls {
		if from, to, inLine := s.span(w.Slab); inLine {
			line = append(line, stretch{from, to})
		}
	}
	slices.SortFunc(line, func(a, b stretch) int { return cmp.Compare(a.from, b.from) })
	inner := s.Length/2 - s.Thickness - sliver // short of the joints
	along := func(w stretch) bool { return w.to > -inner && w.from < inner }
	for i := 1; i < len(line); i++ {
		before, after := line[i-1], line[i]
		if width := after.from - before.to; width > sliver && width <= widestGap && (along(before) || along(after)) {
			gaps = append(gaps, Slab{s.along(before.to + width/2), s.Axis, width, s.Thickness})
		}
		line[i].to = max(before.to, after.to)
	}
	return gaps
}

// subtract returns what is left of some slabs beside a gap.
func subtract(slabs []Slab, gap Slab) (left []Slab) {
	for _, s := range slabs {
		from, to, inLine := s.span(gap)
		if end := s.Length / 2; !inLine || from >= end-sliver || to <= sliver-end {
			left = append(left, s)
			continue
		}
		for _, piece := range [][2]float64{{-s.Length / 2, from}, {to, s.Length / 2}} {
			if length := piece[1] - piece[0]; length > sliver {
				left = append(left, Slab{s.along(piece[0] + length/2), s.Axis, length, s.Thickness})
			}
		}
	}
	return left
}
