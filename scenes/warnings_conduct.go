package scenes

import (
	"maps"
	"slices"

	"sightline/ai/behavior"
	"sightline/ai/sensor"
	"sightline/ai/setting"
)

// teamsInUse returns the teams of the objects, and of the archetypes that more may be spawned from.
func (s *Scene) teamsInUse() map[string]bool {
	teams := map[string]bool{}
	for _, o := range s.Objects {
		teams[o.Team] = true
	}
	for _, a := range s.archetypes.byName {
		teams[a.object.Team] = true
	}
	return teams
}

func (v *review) teamHint(team string) string {
	return setting.Suggest(team, slices.Sorted(maps.Keys(v.teams)))
}

// attitudeNames reviews the teams that attitudes name. A shared cast may name some that one level lacks, so only a
// likely slip is told of.
func (v *review) attitudeNames() {
	for _, own := range v.Attitudes {
		for _, team := range append(own.Value.Names(), own.Name) {
			if hint := v.teamHint(team); !v.teams[team] && hint != "" {
				v.warn(nil, "attitudes."+own.Name, "nobody is on the team %s%s", team, hint)
			}
		}
	}
}

// conduct reviews what an object notices, hides and does about an enemy.
func (v *review) conduct(o *Object) {
	if o.Disguise != nil && !v.teams[o.Disguise.As] {
		v.warn(o, "disguise", "nobody is on the team %s%s", o.Disguise.As, v.teamHint(o.Disguise.As))
	}
	sees := func(c *sensor.Config) bool { return c.Type == sensor.Optical.Name && c.Alerts != nil }
	if len(o.Notices) > 0 && (o.Rig == nil || !slices.ContainsFunc(o.Rig.Sensors, sees)) {
		v.warn(o, "notices", "it notices nothing, as that takes an optical sensor that feeds the alert")
	}
	if o.Behavior.Reaction != behavior.Fight && o.IsAgent() && o.Speed == 0 {
		v.warn(o, "behavior.reaction", "it can't run anywhere, as it has no speed")
	}
	if o.Corpse && len(o.Parts) == 0 {
		v.warn(o, "corpse", "its body can't be seen, as it has no shape")
	}
}
