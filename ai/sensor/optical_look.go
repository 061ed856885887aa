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
	e.survey(v.centre, points, query)
	sum := 0.0
	var line sightLine
	for _, point := range points {
		line.point, line.through = point, 1
		line.zone, line.strength = e.zoneOf(point, v)
		if line.zone < 0 {
			v.outside++
		}
		if line.zone < 0 && lines == nil {
			continue
		}
		blocked := e.blocks(e.at, point, &query, &line.blocker, lines != nil)
		if !blocked && point != v.centre && !v.nearSide {
			blocked = e.blocks(v.centre, point, &query, &line.blocker, lines != nil)
			line.pokes = blocked
		}
		if !blocked {
			if e.haze.layers != 0 {
				e.obscure(&line, query, lines != nil)
			}
			sum += float64(line.strength * line.through)
		}
		if lines != nil {
			*lines = append(*lines, line)
			line = sightLine{}
		}
	}
	v.strength = sum / float64(len(points)) * v.exposure.Factor() * v.fill
}

// obscure works out what smoke and the like leave of a clear line.
func (e *eye) obscure(line *sightLine, query physics2d.Filter, keep bool) {
	query.Mask = e.haze.layers
	inside := slices.DeleteFunc(e.p.stretchesOf(segment(e.at, line.point), query), func(s stretch) bool { return e.p.overlooks(&e.Filter, s.part) })
	line.through = e.haze.left(inside)
	if keep {
		line.haze = slices.Clone(inside)
	}
}

// survey finds, with one thick cast, all that may block the lines to the points, and from the centre to each. That is
// quicker than searching the world for each line.
func (e *eye) survey(centre geom.Vec, points []geom.Vec, query physics2d.Filter) {
	p := e.p
	// A game's own thick cast may miss what its rays would meet.
	e.surveyed = len(points) >= 3 && p.world.Space == nil && p.ghostWorld(query) == nil
	if !e.surveyed {
		return
	}
	spread := 0.0
	for _, point := range points {
		spread = max(spread, point.DistSq(centre))
	}
	e.surveyed = p.world.Physics.Survey(&p.corridor, e.at, centre, math.Sqrt(spread), p.own(query))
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

// blocks reports whether something lies on one of the lines that were last surveyed. If named is set, it fills in what.
func (e *eye) blocks(from, to geom.Vec, query *physics2d.Filter, blocker *physics2d.Hit, named bool) bool {
	var blocked bool
	if e.surveyed {
		blocked = e.p.corridor.Blocked(from, to)
	} else {
		blocked = e.p.Blocked(from, to, *query)
	}
	if !blocked || !named && len(e.Ignore) == 0 {
		return blocked
	}
	for _, hit := range e.p.Hits(segment(from, to), *query) {
		if !e.p.overlooks(&e.Filter, hit.Part) {
			*blocker = hit
			return true
		}
	}
	return false
}
