package scenes

import (
	"cmp"
	"slices"
	"strconv"

	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/ai/setting"
)

// timeline reviews the script, the rules and the checks.
func (v *review) timeline() {
	for i := 0; i < len(v.Script) && len(v.warnings) < setting.MaxProblems; i++ {
		if at := v.Script[i].At; at > v.Duration {
			v.warn(nil, "script."+strconv.Itoa(i), "the script line at %v s comes after the scene's duration of %v s", at, v.Duration)
		}
		if id := v.Script[i].Jump; id != "" && v.object(id) != nil && v.object(id).Jump == nil {
			v.warn(nil, "script."+strconv.Itoa(i), "%s cannot jump; give it jump: {height: 2}", id)
		}
	}
	for i, rule := range v.On {
		if v.neverHas(rule.Object, rule.Event) {
			v.warn(nil, "on."+strconv.Itoa(i)+".object",
				"the rule never runs: %v happens to the agent that senses, and %s has no sensors; did you mean target: %[2]s?", rule.Event, rule.Object)
		}
	}
	for i, e := range v.Expect {
		path := "expect." + strconv.Itoa(i)
		if end := max(e.From, *cmp.Or(e.To, &e.From)); end > v.Duration {
			v.warn(nil, path, "the check runs to %v s, past the scene's duration of %v s", end, v.Duration)
		}
		switch {
		case e.Reaches != nil && *e.Reaches == alert.Unaware:
			v.warn(nil, path+".reaches", "the check can't fail, as every tier is unaware or higher; to check that %s has calmed down, write never_exceeds: unaware with a from", e.Object)
		case e.NeverExceeds != nil && *e.NeverExceeds == alert.Combat:
			v.warn(nil, path+".never_exceeds", "the check can't fail, as no tier is above combat; to check that %s stays out of combat, write never_exceeds: alert", e.Object)
		case e.Health != nil && e.Health.Max == nil && e.Health.Min != nil && *e.Health.Min == 0:
			v.warn(nil, path+".health", "the check can't fail, as health is never below 0; to check that %s lives, write min: 1", e.Object)
		case e.NeverEvent != nil && *e.NeverEvent == event.Fell && v.View != SideView:
			v.warn(nil, path+".never_event", "the check can't fail, as nobody falls unless the scene says view: side")
		case e.NeverDetects != "" && e.NeverDetects == e.Object:
			v.warn(nil, path+".never_detects", "the check can't fail, as an agent never senses itself")
		}
	}
}

// neverHas reports whether an event is one of sensing, and an object is there that has no sensors.
func (v *review) neverHas(id string, kind EventKind) bool {
	o := v.object(id)
	return o != nil && !o.IsAgent() && slices.Contains([]EventKind{Detected, Lost, Obstructed, Cleared, Heard, AlertChanged}, kind)
}
