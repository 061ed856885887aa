package sensor

import (
	"errors"
	"fmt"
	"slices"

	"sightline/ai/gizmo"
	"sightline/internal/figure"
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

	PullBack   bool `help:"Stop the offset short of whatever obstructs the cast, so that it never starts across a wall."`
	Continuous bool `help:"Report whatever has crossed the cast since the last pulse, whichever of the two moved."`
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

func (b *Beam) mount() mount {
	return mount{b.Offset, b.PullBack, &b.Filter, physics2d.Filter{Mask: b.ObstructedBy, Height: b.Height}}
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
	if p.Explains(hit.Body) && b.Detects.Has(hit.Layer) {
		gate := Gate{Name: "slope", Passed: steep && gentle, Value: slope, Limit: b.MinSlope, Unit: "deg", Setting: "min_slope", Flip: turning(slope, steep),
			Text: fmt.Sprintf("the surface slopes at %s°, %s %s° to %s°",
				figure.Beside(slope, min(max(slope, b.MinSlope), b.MaxSlope)), pick(steep && gentle,
					"within", "outside"), figure.Number(b.MinSlope), figure.Number(b.MaxSlope)),
			Gizmos: []gizmo.Gizmo{{Kind: gizmo.Arrow, From: hit.Point, To: hit.Point.Add(hit.Normal)}}}
		if !gentle || b.MinSlope == 0 {
			gate.Limit, gate.Setting, gate.Flip = b.MaxSlope, "max_slope", turning(slope, !gentle)
		}
		p.Gate(gate)
	}
	return steep && gentle
}

// meet takes the heeded hits of a cast in order, and reports whether this one stops it.
func (b *Beam) meet(p *Pulse, hit physics2d.Hit) bool {
	s := b.detect(p, hit)
	if b.ObstructedBy.Has(hit.Layer) && !p.overlooks(&b.Filter, hit.Part) {
		p.Obstruct(s)
		return true
	}
	return false
}

// detect returns the signal of a hit, and reports it if the filter passes it.
func (b *Beam) detect(p *Pulse, hit physics2d.Hit) Signal {
	who := p.Identity(hit.Body)
	s := Signal{
		Entity:   who.Entity,
		Collider: int(hit.Index),
		AsPart:   b.DetectionMode == EachCollider,
		Enemy:    p.self.Hostile(who),
		Strength: 1,
		Distance: hit.Distance,
		Point:    hit.Point,
		Normal:   hit.Normal,
		Bounds:   geom.Around(hit.Point, 0),
	}
	id := who.ID
	if s.AsPart && len(b.Ignore) > 0 {
		id = who.PartID(s.Collider)
	}
	if b.Detects.Has(hit.Layer) && p.admitsAs(&b.Filter, hit.Body, id) {
		if hit.Inside {
			p.inside = append(p.inside, hit.Part)
		}
		p.Detect(s)
	}
	return s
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

// reach returns how far from the agent a cast of a length can touch anything.
func (b *Beam) reach(length float64) float64 { return b.Offset.Len() + length + b.Shape.Reach() }
