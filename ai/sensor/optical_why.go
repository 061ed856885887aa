package sensor

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai/gizmo"
	"sightline/internal/figure"
	"sightline/physics2d"
)

// explain turns the sight lines that decided a view into gates.
func (e *eye) explain(target physics2d.BodyID, v view, lines []sightLine) {
	e.p.question.Why.Method = fmt.Sprintf("%d sight lines", len(lines))
	if v.nearSide {
		e.p.question.Why.Method += " across the side that is in view"
	}
	e.mount().explain(e.p)
	id := e.p.Identity(target).ID
	inZone := slices.DeleteFunc(slices.Clone(lines), func(l sightLine) bool { return l.zone < 0 })
	e.explainZone(id, v, lines, len(inZone))
	if len(inZone) == 0 {
		e.explainBlockers(target, v, lines, len(lines))
		return
	}
	if clear := e.explainBlockers(target, v, inZone, len(lines)); clear > 0 {
		e.explainStrength(id, v, lines)
	}
}

// explainZone gives the range and angle gates, for the point and zone that come
// nearest to passing both.
func (e *eye) explainZone(id string, v view, lines []sightLine, held int) {
	var line sightLine
	zone, least := 0, math.Inf(1)
	for _, l := range lines {
		for i := range e.zones {
			distance := l.point.Dist(e.at)
			// How far the point would have to move, in metres; negative inside.
			miss := max(distance-e.reach(&e.zones[i], &v), (e.offAxis(l.point)-float64(e.zones[i].FOV/2))*math.Pi/180*distance)
			if miss < least && (held == 0 || l.zone == i) {
				line, zone, least = l, i, miss
			}
		}
	}
	z, way := &e.zones[zone], line.point.Sub(e.at)
	distance, angle, reach := way.Len(), e.offAxis(line.point), e.reach(z, &v)
	near, ahead := distance <= reach+slack, z.spans(way.Dot(e.ahead), distance)
	prefix, whose, limit := "", "the", "range"
	if len(e.Zones) > 0 {
		prefix, whose = fmt.Sprintf("zones.%d.", zone), "the "+cmp.Or(z.Name, fmt.Sprint("number ", zone+1))+" zone's"
	}
	rangeSetting := prefix + "range"
	if v.held && z.Range == e.far {
		rangeSetting, whose, limit = "lose_range", "the", "lose range"
	}
	marks := []gizmo.Gizmo{{Kind: gizmo.Line, From: e.at, To: line.point},
		{Kind: gizmo.Cone, From: e.at, Facing: e.ahead.Angle(), Angle: z.FOV, Radius: reach, Weight: 1}}
	gate := Gate{Name: "range", Passed: near, Value: distance, Limit: reach, Unit: "m", Setting: rangeSetting, Gizmos: marks}
	gate.Text = fmt.Sprintf("%s is %s m away, %s %s %s of %s m", id, gate.value(), pick(near, "within", "beyond"), whose, limit, gate.limit())
	if v.scale < 1 {
		gate.Text += fmt.Sprintf(" (shortened to %s%% by stealth)", figure.Amount(v.scale*100))
	}
	if v.scale > 0 {
		gate.Flip = turning(distance/v.scale, !near)
	}
	e.p.Gate(gate)
	gate = Gate{Name: "angle", Passed: ahead, Value: angle, Limit: z.FOV / 2, Unit: "deg", Setting: prefix + "fov", Flip: turning(2*angle, !ahead), Gizmos: marks}
	gate.Text = fmt.Sprintf("%s is %s° off centre, %s the %s° to each side that a fov of %s° covers",
		id, gate.value(), pick(ahead, "within", "outside"), gate.limit(), figure.Number(z.FOV))
	e.p.Gate(gate)
}

// explainBlockers gives the blocker and height gates, and returns how many of
// the lines are clear. They lead to some or all of the target's points.
func (e *eye) explainBlockers(target physics2d.BodyID, v view, lines []sightLine, points int) (clear int) {
	p := e.p
	gate := Gate{Name: "blocker", Limit: float64(len(lines)), Unit: "lines", Setting: "obstructed_by"}
	var layers physics2d.Mask
	var cover physics2d.Part
	pokes := 0
	for _, l := range lines {
		gate.Gizmos = l.appendGizmos(gate.Gizmos, e.at)
		if l.blocker.Body == 0 {
			clear++
			continue
		}
		if id := p.partID(l.blocker.Part); !slices.Contains(gate.Objects, id) {
			gate.Objects = append(gate.Objects, id)
		}
		layers |= l.blocker.Layer.Mask()
		if l.pokes {
			pokes++
		}
		if p.Colliders(l.blocker.Body)[l.blocker.Index].Height > 0 {
			cover = l.blocker.Part
		}
	}
	gate.Passed, gate.Value = clear > 0, float64(clear)
	gate.Text = tally(points, len(lines), clear, gate.Objects)
	if pokes > 0 {
		gate.Text += fmt.Sprintf(" (%d of the points %s through it)", pokes, pick(pokes == 1, "pokes", "poke"))
	}
	if clear == 0 {
		gate.Flip = p.world.maskValue(e.ObstructedBy &^ layers)
	} else if passed, ok := e.seenPast(target, lines); ok && e.ObstructedBy.Has(passed.Layer) {
		cover = passed.Part
	} else if ok {
		gate.Text += fmt.Sprintf(", through %s, whose layer %s is not in obstructed_by", p.partID(passed.Part), p.LayerName(passed.Layer))
		gate.Objects, gate.Flip = append(gate.Objects, p.partID(passed.Part)), p.world.maskValue(e.ObstructedBy|passed.Layer.Mask())
	}
	p.Gate(gate)
	if cover.Body != 0 {
		e.explainCover(target, v, cover, gate)
	}
	return clear
}

// tally words the fate of a target's points: to how many there is a line, and
// how many of those lines are clear.
func tally(points, lines, clear int, blockers []string) string {
	blocks := strings.Join(blockers, " and ") + pick(len(blockers) == 1, " blocks ", " block ")
	switch {
	case points == 1:
		return pick(clear == 1, "the one line is clear", blocks+"the one line")
	case lines == points && clear == lines:
		return fmt.Sprintf("%d of %d lines are clear", clear, lines)
	case lines == points && clear > 0:
		return fmt.Sprintf("%s%d of %d lines, but %d %s clear", blocks, lines-clear, lines, clear, pick(clear == 1, "is", "are"))
	case lines == points:
		return fmt.Sprintf("%s%d of %d lines", blocks, lines-clear, lines)
	case lines == 1:
		return fmt.Sprintf("1 of %d points is in the zone, and %s", points, pick(clear == 1, "its line is clear", blocks+"its line"))
	}
	fate := pick(clear == lines, "their lines are clear", blocks+pick(clear == 0, "all", fmt.Sprint(lines-clear))+" of their lines")
	if clear > 0 && clear < lines {
		fate += fmt.Sprintf(", but %d %s clear", clear, pick(clear == 1, "is", "are"))
	}
	return fmt.Sprintf("%d of %d points are in the zone, and %s", lines, points, fate)
}

// seenPast returns the first thing that a clear line crosses without being
// blocked: something on another layer, or too low.
func (e *eye) seenPast(target physics2d.BodyID, lines []sightLine) (physics2d.Hit, bool) {
	query := physics2d.Filter{Mask: physics2d.AllLayers &^ (e.Detects &^ e.ObstructedBy), Skip: [2]physics2d.BodyID{target}, SkipInside: true}
	for _, l := range lines {
		if l.blocker.Body != 0 {
			continue
		}
		for _, hit := range e.p.Hits(segment(e.at, l.point), query) {
			if !e.p.overlooks(&e.Filter, hit.Part) && !e.haze.layers.Has(hit.Layer) && hit.Body != e.unseen {
				return hit, true
			}
		}
	}
	return physics2d.Hit{}, false
}

// explainCover gives the height gate, if height is what decides. A target that
// is seen round the end of its cover, however low it keeps, has none.
func (e *eye) explainCover(target physics2d.BodyID, v view, cover physics2d.Part, blocker Gate) {
	p := e.p
	height := p.Colliders(cover.Body)[cover.Index].Height
	over := v.exposure.Height > height
	if over != blocker.Passed {
		return
	}
	gate := Gate{Name: "height", Passed: over, Value: v.exposure.Height, Limit: height, Unit: "m", Objects: []string{p.partID(cover)}, Gizmos: blocker.Gizmos}
	gate.Text = fmt.Sprintf("%s is %s m tall, %s %s at %s m",
		p.Identity(target).ID, gate.value(), pick(over, "and shows over", "no taller than"), p.partID(cover), gate.limit())
	p.Gate(gate)
}

// explainStrength gives the light, stealth and threshold gates.
func (e *eye) explainStrength(id string, v view, lines []sightLine) {
	counted, sum, hazed := 0, 0.0, 0.0
	for _, l := range lines {
		if l.zone >= 0 && l.blocker.Body == 0 {
			counted, sum, hazed = counted+1, sum+l.strength, hazed+float64(l.strength*l.through)
		}
	}
	x, through := v.exposure, 1.0
	if sum > 0 {
		through = hazed / sum
	}
	terms := []string{fmt.Sprintf("%d of %d points", counted, len(lines))}
	for _, term := range []struct {
		name   string
		factor float64
	}{{"gain and falloff", sum / float64(counted)}, {"share in view", v.fill}, {"obscured", through},
		{x.Stance.String(), x.ByStance}, {"speed", x.BySpeed}, {"light", x.ByLight}, {"hiding place", x.ByHiding}} {
		if math.Abs(term.factor-1) > slack {
			terms = append(terms, term.name+" "+figure.Amount(term.factor))
		}
	}
	seen := e.sees(v)
	if through < 1 {
		unobscured := view{strength: sum / float64(len(lines)) * v.fill * x.Factor()}
		e.explainHaze(id, lines, through, seen || !e.sees(unobscured))
	}
	if x.ByLight < 1 {
		// Light is the cause when it alone keeps the target under the threshold.
		lit := view{strength: hazed / float64(len(lines)) * v.fill * x.ByStance * x.BySpeed * x.ByHiding}
		e.p.Gate(Gate{Name: "light", Passed: seen || !e.sees(lit), Value: x.Light, Limit: 1, Unit: Ratio,
			Text: fmt.Sprintf("the light on %s is %s, which leaves it %s%% as visible", id, figure.Amount(x.Light), figure.Amount(x.ByLight*100))})
	}
	if x.ByHiding < 1 {
		e.p.Gate(Gate{Name: "hiding", Passed: x.ByHiding > 0, Value: x.ByHiding, Limit: 1, Unit: Ratio,
			Text: fmt.Sprintf("%s is in a hiding place, which leaves it %s%% as visible", id, figure.Amount(x.ByHiding*100))})
	}
	gate := Gate{Name: "threshold", Passed: seen, Value: v.strength, Limit: e.MinVisibility, Unit: Ratio, Setting: "min_visibility"}
	gate.Text = fmt.Sprintf("its visibility is %s (%s)", gate.value(), strings.Join(terms, " × "))
	if v.strength > 0 || e.MinVisibility > 0 {
		gate.Text += fmt.Sprintf(", %s the minimum of %s", pick(seen, "which meets", "below"), gate.limit())
	}
	if v.strength > 0 {
		gate.Flip = turning(v.strength, seen)
	}
	e.p.Gate(gate)
}

// explainHaze gives the gate of smoke and the like. It fails when that alone keeps the target under the threshold.
func (e *eye) explainHaze(id string, lines []sightLine, through float64, passed bool) {
	gate, deepest := Gate{Name: "obscured", Passed: passed}, 0.0
	for _, l := range lines {
		if depth, ids := e.p.depthOf(l.haze); depth > deepest {
			deepest, gate.Objects = depth, ids
		}
		gate.Gizmos = l.appendGizmos(gate.Gizmos, e.at)
	}
	gate.Text = fmt.Sprintf("the lines run up to %s m through %s, which leaves %s %s%% as visible",
		figure.Number(deepest), strings.Join(gate.Objects, " and "), id, figure.Amount(through*100))
	e.p.Gate(gate)
}
