package sensor

import (
	"errors"
	"fmt"
	"slices"

	"sightline/ai/gizmo"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// DetectionMode is what a cast reports for a compound body.
type DetectionMode uint8

// The detection modes.
const (
	WholeBody DetectionMode = iota
	EachCollider
)

// Options lists the modes' words in order.
func (DetectionMode) Options() []string { return []string{"body", "collider"} }

// StartInside is what a cast does about a collider that it starts in.
type StartInside uint8

// The ways to treat a start inside.
const (
	HitInside StartInside = iota
	SkipInside
)

// Options lists the words for each StartInside in order.
func (StartInside) Options() []string { return []string{"hit", "skip"} }

// Beam holds the settings that ray and arc sensors share.
type Beam struct {
	Shape      geom.Shape `handle:"shape" help:"A circle, box or capsule to sweep, with its local X along the cast. Unset, it is a ray."`
	Offset     geom.Vec   `unit:"m" handle:"offset" help:"Where the cast starts, in the agent's own frame."`
	WorldSpace bool       `help:"Aim in the world, not relative to the agent's facing."`
	Filter
	ObstructedBy  physics2d.Mask `help:"The layers that stop the cast."`
	DetectionMode DetectionMode  `default:"body" help:"Report the owning object, or each part as OBJECT/PART."`
	StartInside   StartInside    `default:"hit" help:"Whether a collider that the cast starts in is hit at distance 0, or skipped."`
	MinSlope      float64        `unit:"deg" min:"0" max:"180" help:"Pass through surfaces less steep than this. A floor is 0, a wall 90, a ceiling 180. 0 is off."`
	MaxSlope      float64        `unit:"deg" min:"0" max:"180" default:"180" help:"Pass through surfaces steeper than this. 180 is off."`
	Up            geom.Vec       `default:"[0, 1]" help:"The direction that slopes are measured from."`
	Height        float64        `unit:"m" min:"0" max:"1000" soft:"0,3" help:"Pass over cover that is lower than this. 0 is off."`
}

var (
	outNormal     = NewWriter[geom.Vec]("normal", "The surface normal at the nearest detection.")
	outSlope      = NewWriter[float64]("slope", "The angle of that normal from up, in degrees.")
	outInside     = NewWriter[bool]("started_inside", "Whether the cast began inside the nearest detection.")
	outObstructed = NewWriter[bool]("obstructed", "Whether something stopped the cast.")

	beamOutputs = nearestOutputs(outNormal.Output, outSlope.Output, outInside.Output, outObstructed.Output)
)

func (b *Beam) prepare() error {
	if b.Shape.Kind == geom.Polygon || b.Shape.Kind == geom.Polyline {
		return fmt.Errorf("a cast can sweep a circle, a box or a capsule, but not a %s", b.Shape.Kind)
	}
	if b.Up.IsZero() {
		return errors.New("up must be a direction, such as [0, 1]")
	}
	return nil
}

func (b *Beam) sloped() bool { return b.MinSlope > 0 || b.MaxSlope < 180 }

// stopsAtFirst reports whether the first hit is the whole answer.
func (b *Beam) stopsAtFirst() bool { return b.Detects&^b.ObstructedBy == 0 && b.open() && !b.sloped() }

func (b *Beam) query() physics2d.Filter {
	return physics2d.Filter{Mask: b.Detects | b.ObstructedBy, SkipInside: b.StartInside == SkipInside, Height: b.Height}
}

func (b *Beam) slope(normal geom.Vec) float64 {
	return max(geom.Atan2(b.Up.Cross(normal), b.Up.Dot(normal)), geom.Atan2(normal.Cross(b.Up), b.Up.Dot(normal)))
}

// heeds applies the slope filter to a hit.
func (b *Beam) heeds(p *Pulse, hit physics2d.Hit) bool {
	if !b.sloped() {
		return true
	}
	const roundoff = 1e-9
	slope := b.slope(hit.Normal)
	steep, gentle := slope >= b.MinSlope-roundoff, slope <= b.MaxSlope+roundoff
	if p.Explains(hit.Body) {
		gate := Gate{Name: "slope", Passed: steep && gentle, Value: slope, Limit: b.MinSlope, Unit: "deg", Setting: "min_slope", Flip: turning(slope, steep),
			Text:   fmt.Sprintf("the surface slopes at %s°, %s %s° to %s°", figure(slope), pick(steep && gentle, "within", "outside"), figure(b.MinSlope), figure(b.MaxSlope)),
			Gizmos: []gizmo.Gizmo{{Kind: gizmo.Arrow, From: hit.Point, To: hit.Point.Add(hit.Normal)}}}
		if !gentle || b.MinSlope == 0 {
			gate.Limit, gate.Setting, gate.Flip = b.MaxSlope, "max_slope", turning(slope, !gentle)
		}
		p.Gate(gate)
	}
	return steep && gentle
}

// meet takes the hits of a cast in order, and reports whether this one stops it.
func (b *Beam) meet(p *Pulse, hit physics2d.Hit) bool {
	if !b.heeds(p, hit) {
		return false
	}
	who := p.Identity(hit.Body)
	s := Signal{Entity: who.Entity, Collider: int(hit.Index), AsPart: b.DetectionMode == EachCollider, Enemy: p.self.Hostile(who),
		Strength: 1, Distance: hit.Distance, Point: hit.Point, Normal: hit.Normal, Bounds: geom.Around(hit.Point, 0)}
	if b.Detects.Has(hit.Layer) {
		id := who.ID
		if s.AsPart && len(b.Ignore) > 0 {
			id = who.PartID(s.Collider)
		}
		if p.admitsAs(&b.Filter, hit.Body, id) {
			if hit.Inside {
				p.inside = append(p.inside, hit.Part)
			}
			p.Detect(s)
		}
	}
	if b.ObstructedBy.Has(hit.Layer) && !p.overlooks(&b.Filter, hit.Part) {
		p.Obstruct(s)
		return true
	}
	return false
}

func (b *Beam) write(p *Pulse) {
	if len(p.result.Signals) == 0 {
		outInside.Reset(p)
	}
	writeNearest(p, func(p *Pulse, s Signal) {
		outNormal.WriteAbout(p, s, s.Normal)
		outSlope.WriteAbout(p, s, b.slope(s.Normal))
		outInside.WriteAbout(p, s, slices.Contains(p.inside, physics2d.Part{Body: s.Entity.Body(), Index: int32(s.Collider)}))
	})
	if len(p.result.Obstruction) == 0 {
		outObstructed.Reset(p)
	} else {
		outObstructed.WriteAbout(p, p.result.Obstruction[0], true)
	}
}

// explain gives the gates that meeting the hits did not: whether the legs of
// the cast touch the target at all, and what lies before it.
func (b *Beam) explain(p *Pulse, target physics2d.BodyID, legs []physics2d.Cast) (touched bool) {
	id, travelled := p.Identity(target).ID, 0.0
	var passed physics2d.Hit // something that could have obstructed
	for _, leg := range legs {
		for _, hit := range p.Hits(leg, physics2d.Filter{Mask: physics2d.AllLayers}) {
			hit.Distance += travelled
			if hit.Body == target && b.Detects.Has(hit.Layer) {
				b.explainHit(p, id, hit, passed, legs[0].From)
				return true
			}
			if hit.Body != target && passed.Body == 0 && !b.ObstructedBy.Has(hit.Layer) && !hit.Inside {
				passed = hit
			}
		}
		travelled += leg.Length
	}
	return false
}

func (b *Beam) explainHit(p *Pulse, id string, hit, passed physics2d.Hit, from geom.Vec) {
	if hit.Inside {
		p.Gate(Gate{Name: "start", Passed: b.StartInside == HitInside, Setting: "start_inside", Flip: setting.TextValue(pick(b.StartInside == HitInside, "skip", "hit")),
			Text: fmt.Sprintf("the cast starts inside %s, and start_inside is %s", id, b.StartInside.Options()[b.StartInside])})
	}
	if height := p.Colliders(hit.Body)[hit.Index].Height; b.Height > 0 && height > 0 {
		p.Gate(Gate{Name: "height", Passed: height >= b.Height, Value: height, Limit: b.Height, Unit: "m", Setting: "height", Flip: turning(height, height >= b.Height),
			Text: fmt.Sprintf("%s is %s m tall, and the cast runs at %s m", id, figure(height), figure(b.Height))})
	}
	gate := Gate{Name: "blocker", Passed: true, Text: "nothing obstructs the cast before " + id, Gizmos: []gizmo.Gizmo{{Kind: gizmo.Line, Tone: gizmo.Detected, From: from, To: hit.Point}}}
	_, detected := p.result.Of(p.Identity(hit.Body).Entity)
	if len(p.result.Obstruction) > 0 && !detected && p.result.Obstruction[0].Distance <= hit.Distance {
		stop := p.result.Obstruction[0]
		part := physics2d.Part{Body: stop.Entity.Body(), Index: int32(stop.Collider)}
		if part != hit.Part {
			gate = Gate{Name: "blocker", Value: stop.Distance, Limit: hit.Distance, Unit: "m", Objects: []string{p.partID(part)},
				Setting: "obstructed_by", Flip: p.world.maskValue(b.ObstructedBy &^ p.Colliders(part.Body)[part.Index].Layer.Mask()),
				Text:   fmt.Sprintf("%s stops the cast at %s m, before %s at %s m", p.partID(part), figure(stop.Distance), id, figure(hit.Distance)),
				Gizmos: []gizmo.Gizmo{{Kind: gizmo.Line, Tone: gizmo.Blocked, From: from, To: stop.Point}, {Kind: gizmo.Point, Tone: gizmo.Blocked, From: stop.Point}}}
		}
	} else if passed.Body != 0 {
		gate.Text = fmt.Sprintf("the cast passes through %s, whose layer %s is not in obstructed_by", p.partID(passed.Part), p.LayerName(passed.Layer))
		gate.Objects, gate.Setting, gate.Flip = []string{p.partID(passed.Part)}, "obstructed_by", p.world.maskValue(b.ObstructedBy|passed.Layer.Mask())
	}
	p.Gate(gate)
}

// draw shows the legs of a cast: solid up to the obstruction and faint beyond.
func (b *Beam) draw(g *gizmo.List, p *Pulse, legs []physics2d.Cast) {
	sweep := func(tone gizmo.Tone, leg physics2d.Cast, from, to float64) {
		if to > from {
			g.Add(gizmo.Gizmo{Kind: gizmo.Sweep, Tone: tone, Overlay: gizmo.Casts, Shape: b.Shape, Facing: leg.Dir.Angle(),
				From: leg.From.AddScaled(leg.Dir, from), To: leg.From.AddScaled(leg.Dir, to)})
		}
	}
	left, obstructed := 0.0, len(p.result.Obstruction) > 0
	if obstructed {
		left = p.result.Obstruction[0].Distance
	}
	for _, leg := range legs {
		solid := leg.Length
		if obstructed {
			solid = min(max(left, 0), leg.Length)
			if left >= 0 && left <= leg.Length && b.Shape.Kind != geom.None {
				g.Outline(gizmo.Blocked, b.Shape, geom.Pose{At: leg.From.AddScaled(leg.Dir, left), Facing: leg.Dir.Angle()})
			}
		}
		sweep(gizmo.Plain, leg, 0, solid)
		sweep(gizmo.Faint, leg, solid, leg.Length)
		left -= leg.Length
	}
	const normalLength = 0.5
	for tone, signals := range [...][]Signal{p.result.Obstruction, p.result.Signals} {
		for _, s := range signals {
			tone := [...]gizmo.Tone{gizmo.Blocked, gizmo.Detected}[tone]
			g.Point(tone, s.Point)
			g.Arrow(tone, s.Point, s.Point.AddScaled(s.Normal, normalLength))
		}
	}
}

// reach returns how far from the agent a cast of a length can touch anything.
func (b *Beam) reach(length float64) float64 { return b.Offset.Len() + length + b.Shape.Reach() }

// nearestPoint returns the point of a body, on some layers, that is nearest to another.
func (p *Pulse) nearestPoint(body physics2d.BodyID, layers physics2d.Mask, to geom.Vec) geom.Vec {
	pose := p.Motion(body).Pose
	best, found := pose.At, false
	for _, c := range p.Colliders(body) {
		if !layers.Has(c.Layer) {
			continue
		}
		if at := c.Shape.Nearest(pose.Compose(c.Offset), to); !found || at.DistSq(to) < best.DistSq(to) {
			best, found = at, true
		}
	}
	return best
}
