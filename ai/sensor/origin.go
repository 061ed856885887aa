package sensor

import (
	"fmt"

	"sightline/ai/gizmo"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// mount is how a sensor is fixed to its agent.
type mount struct {
	offset   geom.Vec
	pullBack bool
	filter   *Filter
	stopping physics2d.Filter // what obstructs the sensor
}

// origin returns where a sensor starts. One that pulls back stops short of whatever obstructs it.
func (m mount) origin(p *Pulse) geom.Vec {
	const gap = 0.01 // metres
	at := p.ToWorld(m.offset)
	if !m.pullBack {
		return at
	}
	hit, across := m.wallBefore(p, at)
	if !across {
		return at
	}
	return p.centre().AddScaled(at.Sub(p.centre()).Unit(), max(0, hit.Distance-gap))
}

// wallBefore returns the first obstruction between the agent and a point.
func (m mount) wallBefore(p *Pulse, at geom.Vec) (physics2d.Hit, bool) {
	if m.offset.IsZero() {
		return physics2d.Hit{}, false
	}
	walls := m.stopping
	walls.SkipInside = true
	for _, hit := range p.Hits(segment(p.centre(), at), walls) {
		if !p.overlooks(m.filter, hit.Part) && !p.imagines(hit.Body) {
			return hit, true
		}
	}
	return physics2d.Hit{}, false
}

// explain adds a gate if the offset reaches into a wall or across it.
func (m mount) explain(p *Pulse) {
	at := p.ToWorld(m.offset)
	hit, across := m.wallBefore(p, at)
	if !across {
		return
	}
	wall := p.partID(hit.Part)
	gate := Gate{Name: "origin", Passed: true, Setting: "pull_back", Flip: setting.BoolValue(!m.pullBack), Objects: []string{wall}}
	gate.Gizmos = []gizmo.Gizmo{{Kind: gizmo.Line, Tone: gizmo.Blocked, From: p.centre(), To: at}, {Kind: gizmo.Point, Tone: gizmo.Blocked, From: hit.Point}}
	gate.Text = fmt.Sprintf("its offset puts the sensor across %s from %s's body, and pull_back is off", wall, p.self.ID)
	if m.pullBack {
		gate.Text = "its offset stops short of " + wall
	}
	p.Gate(gate)
}
