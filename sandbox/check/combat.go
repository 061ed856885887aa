package check

// This file is the claims about a fight: targets and health.

import (
	"fmt"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// readTarget measures how near the named object is to becoming the target or, for always, to being it no longer.
func (c claim) readTarget(f sandbox.Frame, r reading) reading {
	o := r.object
	r.targeted = f.Name(o.Target)
	r.holds = o.Present && r.targeted == c.Targets
	own, rival := 0.0, 0.0
	for _, e := range o.Threat {
		if amount := o.Spec.Threat.Of(e, f.Tick()); f.Name(e.Enemy) == c.Targets {
			own = max(own, amount)
		} else {
			rival = max(rival, amount)
		}
	}
	switch {
	case own+rival == 0:
		r.nearness = -1
	case c.Always:
		r.nearness = rival / (own + rival)
	default:
		r.nearness = own / (own + rival)
	}
	return r
}

// readHealth reports false for one that has unlimited health, or has left the world alive.
func (c claim) readHealth(r reading) (reading, bool) {
	health, miss := r.object.Health, -math.MaxFloat64
	if least := c.Health.Min; least != nil {
		miss = *least - health
	}
	if most := c.Health.Max; most != nil {
		miss = max(miss, health-*most)
	}
	r.holds, r.nearness = miss <= 1e-9, miss
	return r, health != scenes.Unlimited && (r.object.Present || health == 0)
}

func (c claim) describeHealth(o sandbox.Object) string {
	if o.Health == 0 {
		return c.Object + " is dead"
	}
	bound := c.Health.Min
	if most := c.Health.Max; bound == nil || (most != nil && o.Health > *most) {
		bound = most
	}
	return fmt.Sprintf("%s's health is %s", c.Object, figure.Beside(o.Health, *bound))
}

// healthReasons lists the latest events up to a tick that changed an object's health.
func healthReasons(recording *replay.Recording, id string, last int) []string {
	const window, shown = 60 * ai.TickRate, 5
	kinds := []scenes.EventKind{scenes.Damaged, event.Healed, scenes.Died, scenes.Respawned, scenes.LeashBroken}
	first := max(recording.First(), last-window)
	lines := []string{"The latest that bears on its health:"}
	for _, e := range slices.Backward(recording.AppendEvents(nil, first, last)) {
		if e.Object == id && slices.Contains(kinds, e.Kind) && len(lines) <= shown {
			lines = append(lines, fmt.Sprintf("  %7.2f s  %s", e.Time, e))
		}
	}
	if len(lines) == 1 {
		return []string{fmt.Sprintf("Nothing has hurt or healed %s since %s.", id, figure.Time(first))}
	}
	return lines
}
