package sensor

import (
	"cmp"
	"math"
	"slices"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// sameSpot is how near two places on a line are, in metres, when they count as one.
const sameSpot = 1e-6

// entry is a place where a line goes into a collider. A concave one may have several.
type entry struct {
	physics2d.Hit
	again float64 // the distance of the same collider's next entry, or infinity
}

// obstacles returns each place where a line goes into an obstacle, in order. Colliders of one layer that adjoin are
// one obstacle, so it makes no difference whether walls are drawn as tiles, boxes or one outline. The slice is valid
// until the next call.
func (p *Pulse) obstacles(line physics2d.Cast, f physics2d.Filter) []entry {
	all := p.entries[:0]
	hits := p.Hits(line, f)
	for _, hit := range hits {
		all = append(all, entry{hit, math.Inf(1)})
		c := &p.Colliders(hit.Body)[hit.Index]
		if len(c.Shape.Points) == 0 {
			continue
		}
		reached := hit.Distance
		p.spans = appendSpans(p.spans[:0], c.Shape, p.Motion(hit.Body).Compose(c.Offset), line)
		for _, s := range p.spans {
			if s.from > reached+sameSpot && s.from <= line.Length {
				hit.Distance, hit.Point = s.from, line.From.AddScaled(line.Dir, s.from)
				all[len(all)-1].again = s.from
				all = append(all, entry{hit, math.Inf(1)})
			}
			reached = max(reached, s.to)
		}
	}
	if len(all) > len(hits) {
		slices.SortStableFunc(all, func(a, b entry) int { return cmp.Compare(a.Distance, b.Distance) })
	}
	count := len(all)
	for i, e := range all[:count] {
		if !p.adjoins(e, all[:i]) {
			all = append(all, e)
		}
	}
	p.entries = all
	return all[count:]
}

// adjoins reports whether a line enters a collider straight from an earlier one on the same layer.
func (p *Pulse) adjoins(e entry, earlier []entry) bool {
	return slices.ContainsFunc(earlier, func(before entry) bool {
		c := &p.Colliders(before.Body)[before.Index]
		return before.Layer == e.Layer && e.Distance < before.again-sameSpot && c.Shape.Contains(p.Motion(before.Body).Compose(c.Offset), e.Point)
	})
}

// span is a stretch of a line, by distance along it.
type span struct{ from, to float64 }

// appendSpans appends, by their starts, the stretches of an endless line that lie in a polygon or on a polyline. They
// may overlap. buf must be empty.
func appendSpans(buf []span, shape geom.Shape, pose geom.Pose, line physics2d.Cast) []span {
	const onLine = 1e-9 // metres
	// In the line's own frame, X is along it and Y is to its left.
	frame := geom.Dir(pose.Facing).Turn(geom.V(line.Dir.X, -line.Dir.Y))
	origin := pose.At.Sub(line.From).Turn(geom.V(line.Dir.X, -line.Dir.Y))
	edges := func(yield func(a, b geom.Vec) bool) {
		a := origin.Add(shape.Points[len(shape.Points)-1].Turn(frame))
		for i, point := range shape.Points {
			b := origin.Add(point.Turn(frame))
			if (i > 0 || shape.Kind == geom.Polygon) && !yield(a, b) {
				return
			}
			a = b
		}
	}
	byStart := func(a, b span) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) }
	for a, b := range edges {
		if (a.Y > onLine) != (b.Y > onLine) {
			at := geom.Lerp(a.X, b.X, min(max(a.Y/(a.Y-b.Y), 0), 1))
			buf = append(buf, span{at, at})
		}
	}
	if slices.SortFunc(buf, byStart); shape.Kind == geom.Polygon {
		for i := 1; i < len(buf); i += 2 {
			buf[i-1].to = buf[i].from // in at one crossing, and out at the next
		}
	}
	// Shapes are closed, so a corner or an edge that lies on the line counts.
	for a, b := range edges {
		if onA, onB := math.Abs(a.Y) <= onLine, math.Abs(b.Y) <= onLine; onA && onB {
			buf = append(buf, span{min(a.X, b.X), max(a.X, b.X)})
		} else if onA {
			buf = append(buf, span{a.X, a.X})
		} else if onB {
			buf = append(buf, span{b.X, b.X})
		}
	}
	slices.SortFunc(buf, byStart)
	return buf
}
