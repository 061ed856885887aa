package grid

import (
	"math"
	"math/bits"

	"sightline/internal/clamp"
	"sightline/physics2d/geom"
)

// Sweep is a rectangle moving along its own X axis.
type Sweep struct {
	From, Dir geom.Vec // Dir is a unit vector
	Half      geom.Vec // along and across Dir
	Length    float64  // a visitor may shorten it; below 0 ends the query
}

// Along visits the items that s meets, roughly nearest first within each level. It may visit one more than once.
func (x *Index) Along(s *Sweep, tags Tags, visit func(id int32)) {
	if x.tags&tags == 0 {
		return
	}
	unindexed := x.loose
	if x.depth > 0 && !x.walk(s, tags, visit) {
		unindexed = x.items
	}
	for i := 0; i < len(unindexed) && s.Length >= 0; i++ {
		if e := &unindexed[i]; e.tags&tags != 0 && !s.misses(e) {
			visit(e.id)
		}
	}
}

// misses reports whether e lies to one side of the sweep's path, behind its start or beyond its end.
func (s *Sweep) misses(e *entry) bool {
	offset := geom.V(float64(e.centre[0]), float64(e.centre[1])).Sub(s.From).Unturn(s.Dir)
	cos, sin, w, h := math.Abs(s.Dir.X), math.Abs(s.Dir.Y), float64(e.half[0]), float64(e.half[1])
	along, across := float64(cos*w)+float64(sin*h)+s.Half.X, float64(sin*w)+float64(cos*h)+s.Half.Y
	return math.Abs(offset.Y) > across || offset.X < -along || offset.X-along > s.Length
}

// walk visits what s meets in each level. It goes through the columns of cells that s crosses, where a column lies
// across the axis that s mostly follows. It does nothing and returns false if looking at every item would be quicker.
func (x *Index) walk(s *Sweep, tags Tags, visit func(id int32)) bool {
	if !x.levels[0].addressable(s.From) {
		return false
	}
	// From here on X is the major axis and Y the minor.
	major := signBit(float64(s.Dir.X*s.Dir.X) - float64(s.Dir.Y*s.Dir.Y))
	from, dir, low, high := turn(s.From, major), turn(s.Dir, major), turn(x.bounds.Min, major).X, turn(x.bounds.Max, major).X
	cos, sin := math.Abs(dir.X), math.Abs(dir.Y)
	path := band{tags: tags}
	path.aim(s.Dir)
	step := 1 - 2*signBit(dir.X)
	lead := float64(float64(step) * (float64(cos*s.Half.X) + float64(sin*s.Half.Y)))
	stretch := 1 / cos
	slope := float64(dir.Y * stretch) // rows for each step
	length := s.Length
	start, end := clamp.To(from.X-lead, low, high), clamp.To(from.X+lead+float64(dir.X*length), low, high)
	path.cover(s, clamp.To(length, 0, float64((math.Abs(end-from.X)+math.Abs(lead))*stretch)))
	visited := int32(-1)
	for i := range x.levels[:x.depth] {
		l := &x.levels[i]
		column := int(l.scale(start))
		left := (int(l.scale(end)) - column) * step // columns after this one
		// Within a column the path covers the rows from middle-spread to middle+spread.
		spread := float64(float64(sin*0.5)+float64(s.Half.Y*l.inverse))*stretch + 1e-4
		// The finest level is the dearest, so it decides.
		if i == 0 && !(float64(left+1)*(spread+spread+1) <= float64(len(x.items))) {
			return false
		}
		if l.tags&tags == 0 {
			continue
		}
		columnStride, rowStride := 1+major*(l.stride-1), l.stride-major*(l.stride-1)
		first, firstMiddle := column, l.scale(from.Y)+float64(slope*float64(step)*(float64(column)+0.5-l.scale(from.X)))
		for ; left >= 0; column, left = column+step, left-1 {
			middle := firstMiddle + float64(slope*float64((column-first)*step))
			for row, top := int(middle-spread), int(middle+spread); row <= top; row++ {
				c := &l.cells[(column*columnStride+row*rowStride)&(len(l.cells)-1)]
				if c.tags&tags == 0 {
					continue
				}
				for rest := l.contents(c); ; rest = rest[siftMost:] {
					some := rest[:min(siftMost, len(rest))]
					for met := sift(&path, some); met != 0; {
						next := uint(bits.TrailingZeros64(met))
						if met&(met-1) != 0 {
							next = path.nearest(some, met) // a hit on it may rule the others out
						}
						met &^= 1 << next
						id := some.id(next)
						if id == visited {
							continue
						}
						visited = id
						if visit(visited); s.Length == length {
							continue
						}
						length = s.Length
						if length < 0 {
							return true
						}
						end = clamp.To(from.X+lead+float64(dir.X*length), low, high)
						left = (int(l.scale(end)) - column) * step
						path.cover(s, length)
						if met != 0 {
							met &= sift(&path, some)
						}
					}
					if len(rest) <= siftMost {
						break
					}
				}
			}
		}
	}
	return true
}

// signBit returns 1 for a negative number, and otherwise 0. Unlike a comparison it needs no branch, which rays in
// all directions would have mispredicted half of the time.
func signBit(x float64) int { return int(math.Float64bits(x) >> 63) }

// turn returns v with the given axis, 0 or 1, as its X.
func turn(v geom.Vec, axis int) geom.Vec {
	both := [2]float64{v.X, v.Y}
	return geom.Vec{X: both[axis&1], Y: both[(axis^1)&1]}
}
