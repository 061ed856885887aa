package sensor

import (
	"fmt"

	"sightline/ai/gizmo"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// explain gives the gates that meeting the hits did not: whether the legs of
// the cast touch the target at all, and what lies before it.
func (b *Beam) explain(p *Pulse, target physics2d.BodyID, legs []physics2d.Cast) (touched bool) {
	id, travelled := p.Identity(target).ID, 0.0
	var passed physics2d.Hit // something that could have obstructed
	for i, leg := range legs {
		for _, hit := range p.Hits(leg, physics2d.Filter{Mask: physics2d.AllLayers}) {
			hit.Distance, hit.Inside = hit.Distance+travelled, hit.Inside && i == 0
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
		p.Gate(Gate{Name: "start", Passed: b.StartInside == HitInside, Setting: "start_inside",
			Flip: setting.TextValue(pick(b.StartInside == HitInside, "skip", "hit")),
			Text: fmt.Sprintf("the cast starts inside %s, and start_inside is %s", id, b.StartInside.Options()[b.StartInside])})
	}
	if height := p.Colliders(hit.Body)[hit.Index].Height; b.Height > 0 && height > 0 {
		p.Gate(Gate{Name: "height", Passed: height >= b.Height, Value: height,
			Limit: b.Height, Unit: "m", Setting: "height", Flip: turning(height, height >= b.Height),
			Text: fmt.Sprintf("%s is %s m tall, and the cast runs at %s m", id, figure.Beside(height, b.Height), figure.Beside(b.Height, height))})
	}
	gate := Gate{
		Name:   "blocker",
		Passed: true,
		Text:   "nothing obstructs the cast before " + id,
		Gizmos: []gizmo.Gizmo{{Kind: gizmo.Line, Tone: gizmo.Detected, From: from, To: hit.Point}},
	}
	_, detected := p.result.Of(p.Identity(hit.Body).Entity)
	if len(p.result.Obstruction) > 0 && !detected && p.result.Obstruction[0].Distance <= hit.Distance {
		stop := p.result.Obstruction[0]
		part := physics2d.Part{Body: stop.Entity.Body(), Index: int32(stop.Collider)}
		if part != hit.Part {
			gate = Gate{Name: "blocker", Value: stop.Distance, Limit: hit.Distance, Unit: "m", Objects: []string{p.partID(part)},
				Setting: "obstructed_by", Flip: p.world.maskValue(b.ObstructedBy &^ p.Colliders(part.Body)[part.Index].Layer.Mask()),
				Text: fmt.Sprintf("%s stops the cast at %s m, before %s at %s m",
					p.partID(part), figure.Beside(stop.Distance, hit.Distance), id, figure.Beside(hit.Distance, stop.Distance)),
				Gizmos: []gizmo.Gizmo{{Kind: gizmo.Line, Tone: gizmo.Blocked, From: from, To: stop.Point},
					{Kind: gizmo.Point, Tone: gizmo.Blocked, From: stop.Point}}}
		}
	} else if passed.Body != 0 {
		gate.Text = fmt.Sprintf("the cast passes through %s, whose layer %s is not in obstructed_by", p.partID(passed.Part), p.LayerName(passed.Layer))
		gate.Objects, gate.Setting, gate.Flip = []string{p.partID(passed.Part)}, "obstructed_by", p.world.maskValue(b.ObstructedBy|passed.Layer.Mask())
	}
	p.Gate(gate)
}
