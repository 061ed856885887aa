package behavior

import (
	"testing"

	"sightline/ai/alert"
	"sightline/ai/nav"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// walker returns the traits of an agent with the default settings on open ground.
func walker() Traits {
	return Traits{Settings: new(setting.Defaults[Settings]()), Walks: true, Radius: 0.4, Paths: nav.NewMap(physics2d.NewWorld())}
}

func TestPriorities(t *testing.T) {
	near, far := geom.V(1, 0), geom.V(9, 0)
	for _, c := range []struct {
		s           Situation
		want, fixed Mode // for an agent that walks, and one that does not
	}{
		{Situation{}, Patrolling, Holding},
		{Situation{Follows: true}, Following, Following},
		{Situation{Follows: true, Tier: alert.Suspicious, Lead: far}, Looking, Looking},
		{Situation{Tier: alert.Alert, Lead: near, Sensed: true}, Investigating, Looking},
		{Situation{Tier: alert.Combat, Lead: far, Sensed: true}, Chasing, Looking},
		{Situation{Tier: alert.Combat, Lead: near}, Chasing, Looking},
		{Situation{Tier: alert.Combat, Lead: near, Sensed: true, Screened: true}, Chasing, Looking},
		{Situation{Tier: alert.Combat, Lead: near, Sensed: true, Follows: true}, Attacking, Attacking},
		{Situation{Tier: alert.Combat, Lead: near, Sensed: true, Returning: true}, Returning, Returning},
	} {
		for walks, want := range map[bool]Mode{true: c.want, false: c.fixed} {
			var m Mind
			traits := walker()
			traits.Walks, traits.Patrol, c.s.Reach = walks, &Patrol{Points: []Stop{{}}}, 1.3
			if m.Decide(traits, c.s); m.Mode != want {
				t.Errorf("walks %v, %+v: %v, want %v", walks, c.s, m.Mode, want)
			}
		}
	}
}
