package grid

import (
	"math/bits"

	"sightline/internal/clamp"
	"sightline/internal/prefetch"
	"sightline/physics2d/geom"
)

// InRect visits the items that overlap r, once each.
func (x *Index) InRect(r geom.Rect, tags Tags, visit func(id int32)) {
	if x.tags&tags == 0 {
		return
	}
	unindexed := x.loose
	if x.depth > 0 && r.Overlaps(x.bounds) {
		clipped := geom.Rect{
			Min: geom.V(clamp.To(r.Min.X, x.bounds.Min.X, x.bounds.Max.X), clamp.To(r.Min.Y, x.bounds.Min.Y, x.bounds.Max.Y)),
			Max: geom.V(clamp.To(r.Max.X, x.bounds.Min.X, x.bounds.Max.X), clamp.To(r.Max.Y, x.bounds.Min.Y, x.bounds.Max.Y)),
		}
		area := band{tags: tags}
		area.aim(geom.V(1, 0))
		area.place(clipped.Min.Lerp(clipped.Max, 0.5), clipped.Max.Sub(clipped.Min).Scale(0.5))
		for i := range x.depth {
			l := &x.levels[i]
			b := l.cover(clipped)
			if i == 0 && b.area() > int64(len(x.items)) {
				unindexed = x.items
				break
			}
			if l.tags&tags != 0 {
				l.inBlock(b, &area, visit)
			}
		}
	}
	for i := range unindexed {
		if e := &unindexed[i]; e.tags&tags != 0 && e.overlaps(&r) {
			visit(e.id)
		}
	}
}

func (e *entry) overlaps(r *geom.Rect) bool {
	x, y, w, h := float64(e.centre[0]), float64(e.centre[1]), float64(e.half[0]), float64(e.half[1])
	return x-w <= r.Max.X && x+w >= r.Min.X && y-h <= r.Max.Y && y+h >= r.Min.Y
}

func (l *level) inBlock(b block, area *band, visit func(id int32)) {
	if l.count > 4*prefetch.Crowd && b.area() <= maxCover {
		for y := b.y0; y <= b.y1; y++ {
			for x := b.x0; x <= b.x1; x++ {
				prefetch.Slice(l.contents(l.at(x, y)))
			}
		}
	}
	for y := b.y0; y <= b.y1; y++ {
		for x := b.x0; x <= b.x1; x++ {
			c := l.at(x, y)
			if c.tags&area.tags == 0 {
				continue
			}
			for rest := l.contents(c); len(rest) > 0; rest = rest[min(siftMost, len(rest)):] {
				for met := sift(area, rest[:min(siftMost, len(rest))]); met != 0; met &= met - 1 {
					e := rest.get(uint(bits.TrailingZeros64(met)))
					// An item is reported from the first cell it shares with the block.
					left, _ := e.span(0)
					bottom, _ := e.span(1)
					if x == max(b.x0, int(l.scale(left))) && y == max(b.y0, int(l.scale(bottom))) {
						visit(e.id)
					}
				}
			}
		}
	}
}
