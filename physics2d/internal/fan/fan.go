// Package fan finds the boundary of what an eye can see among line segments, which may cross one another.
//
// Each segment hides a range of bearings. The boundary is the nearest segment at each bearing, found by merging halves
// as in a merge sort. Bearings are measured round a diamond, 0 to 4 for a full turn, which keeps their order and needs
// no trigonometry.
package fan

import (
	"math"

	"sightline/physics2d/geom"
)

// sliver is the width of bearing below which a span is taken for rounding, such as the crack between two tiles.
const sliver = 1e-9

// span says what is nearest from the end of the span before it up to the bearing end.
type span struct {
	end  float64
	line geom.Vec // the points p with line·p = 1, so a larger product is nearer; zero is open space
}

type occluder struct {
	start float64
	span
}

// Fan collects segments round an eye at the origin. It keeps its memory from one use to the next.
type Fan struct {
	first     geom.Vec // the direction of bearing 0
	last      float64  // the bearing at which the fan ends
	radius    float64
	occluders []occluder
	spans     []span // a stack of partial boundaries
}

// Reset starts an empty fan over fov degrees, from 0 to 360, about facing.
func (f *Fan) Reset(facing, fov, radius float64) {
	f.first, f.last, f.radius = geom.Dir(facing-float64(fov/2)), 4, radius
	if fov < 360 {
		f.last = max(bearing(geom.Dir(fov)), 4*sliver)
	}
	f.occluders = f.occluders[:0]
}

// Add puts in a segment, given relative to the eye.
func (f *Fan) Add(a, b geom.Vec) {
	a, b = a.Unturn(f.first), b.Unturn(f.first)
	if a.Cross(b) < 0 {
		a, b = b, a
	}
	length := a.Dist(b)
	along := b.Sub(a).Scale(1 / length)
	distance := a.Cross(along) // from the eye to the line
	if !(distance > 1e-9 && distance < f.radius) {
		return
	}
	outward := along.Perp().Neg()
	foot, chord := outward.Scale(distance), math.Sqrt((f.radius-distance)*(f.radius+distance))
	if a.Dot(along) >= chord || b.Dot(along) <= -chord {
		return
	}
	if a.Dot(along) < -chord {
		a = foot.AddScaled(along, -chord)
	}
	if b.Dot(along) > chord {
		b = foot.AddScaled(along, chord)
	}
	start, end, line := bearing(a), bearing(b), outward.Scale(1/distance)
	if end < start-1 { // it lies across bearing 0
		f.hide(0, end, line)
		end = 4
	}
	f.hide(start, end, line)
}

func (f *Fan) hide(start, end float64, line geom.Vec) {
	if end = min(end, f.last); start < end {
		f.occluders = append(f.occluders, occluder{start, span{end, line}})
	}
}

// Append appends the boundary round eye, anticlockwise. Open space is an arc within tolerance metres.
func (f *Fan) Append(buf []geom.Vec, eye geom.Vec, tolerance float64) []geom.Vec {
	f.spans = f.spans[:0]
	f.push(f.occluders)
	begin := len(buf)
	add := func(p geom.Vec) {
		if p = eye.Add(p.Turn(f.first)); len(buf) <= begin+1 || p.DistSq(buf[len(buf)-1]) > 1e-14 {
			buf = append(buf, p)
		}
	}
	start := 0.0
	for i := 0; i < len(f.spans); i++ {
		s := f.spans[i]
		if s.end-start < sliver {
			start = s.end
			continue
		}
		// A row of tiles is one wall.
		for i+1 < len(f.spans) && (f.spans[i+1].end-s.end < sliver || f.spans[i+1].line.DistSq(s.line) <= 1e-22*s.line.LenSq()) {
			i++
			s.end = f.spans[i].end
		}
		from, to := direction(start), direction(s.end)
		if s.line.IsZero() {
			f.arc(from, to, s.end-start, tolerance, add)
		} else {
			add(f.meet(s.line, from))
			add(f.meet(s.line, to))
		}
		start = s.end
	}
	return buf
}

// meet returns the point of a line in a direction. Rounding can't take it beyond the radius.
func (f *Fan) meet(line, dir geom.Vec) geom.Vec {
	return dir.Scale(1 / max(line.Dot(dir), dir.Len()/f.radius))
}

func (f *Fan) arc(from, to geom.Vec, width, tolerance float64, add func(geom.Vec)) {
	degrees := to.Unturn(from).Angle()
	if width > 1 && degrees < 45 {
		degrees += 360
	}
	steps := geom.ArcSteps(f.radius, degrees, tolerance)
	spoke, turn := from.Unit().Scale(f.radius), geom.Dir(degrees/float64(steps))
	for range steps {
		add(spoke)
		spoke = spoke.Turn(turn)
	}
	add(to.Unit().Scale(f.radius))
}

// push puts the boundary of some occluders on the stack.
func (f *Fan) push(occluders []occluder) {
	if len(occluders) <= 1 {
		for _, o := range occluders {
			f.spans = append(f.spans, span{end: o.start}, o.span)
		}
		f.spans = append(f.spans, span{end: f.last})
		return
	}
	base := len(f.spans)
	f.push(occluders[:len(occluders)/2])
	middle := len(f.spans)
	f.push(occluders[len(occluders)/2:])
	top := len(f.spans)

	for i, j, start := base, middle, 0.0; i < middle && j < top; {
		p, q := f.spans[i], f.spans[j]
		end := min(p.end, q.end)
		if p.end == end {
			i++
		}
		if q.end == end {
			j++
		}
		if end > start {
			f.pushNearer(top, start, end, p.line, q.line)
			start = end
		}
	}
	f.spans = append(f.spans[:base], f.spans[top:]...)
}

// pushNearer extends the boundary that begins at base with the nearer of two lines, or each in turn if they cross.
func (f *Fan) pushNearer(base int, start, end float64, p, q geom.Vec) {
	extend := func(end float64, line geom.Vec) {
		if last := len(f.spans) - 1; last >= base && f.spans[last].line == line {
			f.spans[last].end = end
		} else {
			f.spans = append(f.spans, span{end, line})
		}
	}
	if p.IsZero() || q.IsZero() {
		extend(end, p.Add(q))
		return
	}
	from, to, lead := direction(start), direction(end), p.Sub(q)
	before, after := lead.Dot(from), lead.Dot(to)
	if before < 0 || before == 0 && after < 0 {
		p, q, before, after = q, p, -before, -after
	}
	if after >= 0 {
		extend(end, p)
		return
	}
	crossing := bearing(from.Lerp(to, before/(before-after)))
	if crossing < start-2 { // a full turn has wrapped to 0
		crossing = end
	}
	extend(min(max(crossing, start), end), p)
	extend(end, q)
}

func bearing(v geom.Vec) float64 {
	rise := v.Y / (math.Abs(v.X) + math.Abs(v.Y))
	switch {
	case v.X < 0:
		return 2 - rise
	case v.Y < 0:
		return 4 + rise
	}
	return rise
}

// direction undoes bearing. The result is on the diamond, not the unit circle.
func direction(bearing float64) geom.Vec {
	x := math.Abs(bearing-2) - 1
	return geom.V(x, math.Copysign(1-math.Abs(x), 2-bearing))
}
