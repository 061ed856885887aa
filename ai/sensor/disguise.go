package sensor

import (
	"fmt"

	"sightline/ai/faction"
	"sightline/ai/gizmo"
	"sightline/ai/stealth"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// seems returns what a body seems to be to the agent, when it is seen or its footsteps are heard. Casts and overlaps
// are not fooled by a disguise, and go by [Identity.Attitude].
func (p *Pulse) seems(body physics2d.BodyID) faction.Attitude {
	who := p.Identity(body)
	if who.Disguise == nil {
		return p.self.attitude(who)
	}
	distance := p.pose.At.Dist(p.Motion(body).At)
	giveaway := who.Disguise.GivenAway(distance, p.conduct(body))
	if p.Explains(body) {
		p.explainDisguise(body, distance, giveaway)
	}
	if giveaway != "" {
		return p.self.attitude(who)
	}
	return p.self.Attitudes.Between(p.self.Team, who.Disguise.As)
}

// conduct returns what gives a disguised body away from any distance.
func (p *Pulse) conduct(body physics2d.BodyID) faction.Giveaway {
	switch {
	case p.Exposure(body).Stance == stealth.Run:
		return faction.Running
	case p.imagines(body) || p.world.Giveaway == nil:
		return ""
	}
	return p.world.Giveaway(p.agent.Body, body)
}

// explainDisguise adds a gate that always passes: a disguise changes what is made of a target, not whether it is sensed.
func (p *Pulse) explainDisguise(body physics2d.BodyID, distance float64, giveaway faction.Giveaway) {
	who := p.Identity(body)
	ring := gizmo.Gizmo{Kind: gizmo.Outline, From: p.Motion(body).At, Shape: geom.NewCircle(who.Disguise.Within)}
	gate := Gate{Name: "disguise", Passed: true, Gizmos: []gizmo.Gizmo{ring}}
	away, within := figure.Beside(distance, who.Disguise.Within), figure.Beside(who.Disguise.Within, distance)
	switch giveaway {
	case "":
		gate.Text = fmt.Sprintf("%s passes for one of %s, being %s m away and not within %s m", who.ID, who.Disguise.As, away, within)
	case faction.TooNear:
		gate.Text = fmt.Sprintf("%s's disguise fails, being %s m away and within %s m", who.ID, away, within)
	default:
		gate.Text = fmt.Sprintf("%s's disguise fails, as %s is %s", who.ID, who.ID, giveaway)
	}
	p.Gate(gate)
}
