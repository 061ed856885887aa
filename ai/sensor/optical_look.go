package sensor

import (
	"cmp"
	"math"
	"slices"

	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// view is the outcome of looking at one target.
type view struct {
	strength float64
	centre   geom.Vec // the point of the target that the samples lie across
	exposure stealth.Exposure
	scale    float64 // of the ranges, by stealth
	held     bool    // the lose range applies
	outside  int     // how many of the points no zone holds
	nearSide bool    // the points lie across the part of a large body that is in view
	fill     float64 // how much of a full target that part is; 1 for any other view
}

// sightLine is the fate of one sample point.
type sightLine struct {
	point    geom.Vec
	zone     int           // -1 if none holds it
	blocker  physics2d.Hit // Body is 0 for a clear line
	pokes    bool          // the blocker lies between the point and the target's own centre
	strength float64       // by gain and falloff, were it clear
	through  float64       // the share of that which smoke leaves
	haze     []stretch     // the smoke that it goes through
}

// look tests the points across a body. If lines is not nil, it gets each
// point's fate, and a line is traced even for a point that no zone holds.
func (e *eye) look(body physics2d.BodyID, lines *[]sightLine) view {
	p := e.p
	v := view{exposure: p.Exposure(body), scale: 1}
	factor := v.exposure.Factor()
	if e.StealthRange > 0 {
		v.scale = geom.Lerp(1, min(factor, 1), e.StealthRange)
	}
	if e.LoseRange > e.far {
		_, v.held = p.reading.Of(p.Identity(body).Entity)
	}
	second := v
	centre, points := e.samples(body)
	v.centre, v.fill = centre, 1
	e.trace(body, &v, points, lines)
	if !e.looksAgain(body, &v) {
		return v
	}
	points, second.fill = e.nearSide(body, &second)
	if len(points) == 0 {
		return v
	}
	var secondLines *[]sightLine
	if lines != nil {
		secondLines = new([]sightLine)
	}
	second.centre, second.nearSide = points[len(points)/2], true
	e.trace(body, &second, points, secondLines)
	if second.strength <= v.strength && v.outside < e.Samples {
		return v
	}
	if lines != nil {
		*lines = append((*lines)[:len(*lines)-e.Samples], *secondLines...)
	}
	return second
}

// trace follows the line to each of a body's points, and works out the view's strength.
func (e *eye) trace(body physics2d.BodyID, v *view, points []geom.Vec, lines *[]sightLine) {
	query := physics2d.Filter{Mask: e.ObstructedBy, Skip: [2]physics2d.BodyID{e.p.agent.Body, cmp.Or(e.unseen, body)}, Height: v.exposure.Height}
	sum, open := 0.0, lines == nil && e.inTheOpen(v.centre, points, query)
	for _, point := range points {
		line := sightLine{point: point, through: 1}
		line.zone, line.strength = e.zoneOf(point, v)
		if line.zone < 0 {
			v.outside++
		}
		if line.zone < 0 && lines == nil {
			continue
		}
		if !open {
			line.blocker = e.blocker(e.at, point, query, lines != nil)
		}
		if !open && line.blocker.Body == 0 && point != v.centre && !v.nearSide {
			line.blocker = e.blocker(v.centre, point, query, lines != nil)
			line.pokes = line.blocker.Body != 0
		}
		if line.blocker.Body == 0 {
			e.obscure(&line, query, lines != nil)
			sum += float64(line.strength * line.through)
		}
		if lines != nil {
			*lines = append(*lines, line)
		}
	}
	v.strength = sum / float64(len(points)) * v.exposure.Factor() * v.fill
}

// obscure works out what smoke and the like leave of a clear line.
func (e *eye) obscure(line *sightLine, query physics2d.Filter, keep bool) {
	if e.haze.layers == 0 {
		return
	}
	query.Mask = e.haze.layers
	inside := slices.DeleteFunc(e.p.stretchesOf(segment(e.at, line.point), query), func(s stretch) bool { return e.p.overlooks(&e.Filter, s.part) })
	line.through = e.haze.left(inside)
	if keep {
		line.haze = slices.Clone(inside)
	}
}

// inTheOpen reports whether one thick cast shows that every line to the points,
// and from the centre to each, is clear. It is quicker than tracing them.
func (e *eye) inTheOpen(centre geom.Vec, points []geom.Vec, query physics2d.Filter) bool {
	const margin = 1e-3 // metres, so that nothing which merely touches the cast is near a line
	// A game's own thick cast may miss what its rays would meet.
	if len(points) < 3 || e.p.world.Space != nil {
		return false
	}
	spread := 0.0
	for _, point := range points {
		spread = max(spread, point.DistSq(centre))
	}
	cast := segment(e.at, centre)
	cast.Shape = geom.NewCircle(math.Sqrt(spread) + margin)
	_, met := e.p.First(cast, query)
	return !met
}

// reach returns how far a zone reaches for one target.
func (e *eye) reach(z *Zone, v *view) float64 {
	if v.held && z.Range == e.far {
		return float64(e.LoseRange * v.scale)
	}
	return float64(z.Range * v.scale)
}

const slack = 1e-9 // so that a point exactly on a zone's edge is in it

func (z *Zone) spans(along, distance float64) bool { return along >= float64(distance*z.cosHalf)-slack }

// zoneOf returns the first zone that holds a point, and the point's strength.
func (e *eye) zoneOf(point geom.Vec, v *view) (int, float64) {
	way := point.Sub(e.at)
	distance, along := way.Len(), way.Dot(e.ahead)
	for i := range e.zones {
		z := &e.zones[i]
		if distance > e.reach(z, v)+slack || !z.spans(along, distance) {
			continue
		}
		strength := z.Gain
		if len(e.DistanceFalloff) > 0 && e.far > 0 {
			strength = float64(strength * e.DistanceFalloff.At(min(distance/e.far, 1)))
		}
		if len(e.AngleFalloff) > 0 && e.wide > 0 {
			strength = float64(strength * e.AngleFalloff.At(min(e.offAxis(point)/(e.wide/2), 1)))
		}
		return i, strength
	}
	return -1, 0
}

// offAxis returns a point's angle from straight ahead, 0 to 180 degrees.
func (e *eye) offAxis(point geom.Vec) float64 {
	way := point.Sub(e.at)
	return math.Abs(geom.Atan2(e.ahead.Cross(way), way.Dot(e.ahead)))
}

// blocker returns what lies on a line. Unless named is set, only whether its
// Body is 0 means anything.
func (e *eye) blocker(from, to geom.Vec, query physics2d.Filter, named bool) physics2d.Hit {
	if !e.p.Blocked(from, to, query) {
		return physics2d.Hit{}
	}
	if !named && len(e.Ignore) == 0 {
		return physics2d.Hit{Part: physics2d.Part{Body: Ghost}}
	}
	for _, hit := range e.p.Hits(segment(from, to), query) {
		if !e.p.overlooks(&e.Filter, hit.Part) {
			return hit
		}
	}
	return physics2d.Hit{}
}
