package sandbox

import (
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/scenes"
)

// maxFirings bounds the rules that wait to run, so that rules which fire each
// other cannot grow without end.
const maxFirings = 1024

// fireRules queues the commands of each rule that an event of this tick matches.
func (w *World) fireRules() {
	if len(w.stage.Scene.On) == 0 {
		return
	}
	for _, e := range w.stage.Events {
		for i := range w.stage.Scene.On {
			rule := &w.stage.Scene.On[i]
			if !matches(rule, e) || slices.Contains(w.rules.fired, i) {
				continue
			}
			if len(w.rules.pending) >= maxFirings {
				w.fail("too many rules are waiting to run; do some fire each other?")
				return
			}
			target, _, _ := strings.Cut(e.Target, "/")
			w.rules.pending = append(w.rules.pending, firing{rule: i, due: w.squad.Now + max(1, ai.Ticks(rule.After)), object: e.Object, target: target})
			if rule.Once {
				w.rules.fired = append(w.rules.fired, i)
			}
		}
	}
}

func matches(r *scenes.Rule, e Event) bool {
	if r.Event != e.Kind || (r.Object != "" && r.Object != e.Object) || (r.Sensor != "" && r.Sensor != e.Sensor) {
		return false
	}
	if r.Target != "" && r.Target != e.Target && !strings.HasPrefix(e.Target, r.Target+"/") {
		return false
	}
	if r.Tier == nil {
		return true
	}
	words, wanted := r.Tier.Options(), int(*r.Tier)
	now, before := slices.Index(words, e.Tier), slices.Index(words, e.Previous)
	if *r.Tier == alert.Unaware {
		return now == wanted
	}
	return before < wanted && now >= wanted
}

// runFirings runs the commands of the rules that are due.
func (w *World) runFirings() {
	for _, f := range w.rules.pending {
		if f.due > w.squad.Now || f.rule < 0 || f.rule >= len(w.stage.Scene.On) {
			continue
		}
		for _, c := range w.stage.Scene.On[f.rule].Do {
			if filled, err := w.stage.Scene.ParseCommand(f.fill(c.Value())); err != nil {
				w.fail(err.Error())
			} else {
				w.attempt(filled)
			}
		}
	}
	w.rules.pending = slices.DeleteFunc(w.rules.pending, func(f firing) bool { return f.due <= w.squad.Now })
}

// fill puts the event's object and target in place of their stand-ins.
func (f firing) fill(v setting.Value) setting.Value {
	swap := func(text string) string {
		switch name, _, _ := strings.Cut(text, "."); name {
		case scenes.EventObject:
			return f.object + text[len(name):]
		case scenes.EventTarget:
			return f.target + text[len(name):]
		default:
			return text
		}
	}
	if v.Form == setting.IsText {
		if v.Text = swap(v.Text); v.Text == "" {
			return setting.Value{}
		}
	}
	v.Map = slices.Clone(v.Map)
	for i, entry := range v.Map {
		v.Map[i].Key, v.Map[i].Value = swap(entry.Key), f.fill(entry.Value)
	}
	return v
}
