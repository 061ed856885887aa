package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// maxFirings bounds the rules that wait to run, so that rules which fire each
// other cannot grow without end.
const maxFirings = 1024

// maxEchoes is how many times one rule may match the very same event on one tick. Rules that fire each other more
// than once each soon pass it. The rule then sits out that tick, which ends the loop.
const maxEchoes = 32

// echo is what tells one event of a tick from another.
type echo struct {
	object, target, source, sensor, detail string
	at                                     geom.Vec
}

func echoOf(e *Event) echo {
	return echo{e.Object, e.Target, e.Source, e.Sensor, e.Detail, *cmp.Or(e.Position, &geom.Vec{})}
}

// fireRules queues the commands of each rule that an event of this tick matches.
func (w *World) fireRules() {
	if len(w.stage.Scene.On) == 0 {
		return
	}
	events, looping := w.stage.Events, w.loopingRules()
	for _, i := range looping {
		w.fail(fmt.Sprintf("the rule on.%d is skipped, as it matches the same %v event more than %d times at once; "+
			"if it fires itself, give it once: true, or an object or target", i, w.stage.Scene.On[i].Event, maxEchoes))
	}
	for _, e := range events {
		for i := range w.stage.Scene.On {
			rule := &w.stage.Scene.On[i]
			if !matches(rule, e) || slices.Contains(w.rules.fired, i) || slices.Contains(looping, i) {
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

// loopingRules returns the rules that are past maxEchoes on this tick.
func (w *World) loopingRules() (looping []int) {
	events := w.stage.Events
	if len(events) <= maxEchoes {
		return nil
	}
	for i := range w.stage.Scene.On {
		rule, counts := &w.stage.Scene.On[i], map[echo]int{}
		for j := 0; j < len(events) && !rule.Once; j++ {
			if !matches(rule, events[j]) {
				continue
			}
			same := echoOf(&events[j])
			counts[same]++
			if counts[same] > maxEchoes {
				looping = append(looping, i)
				break
			}
		}
	}
	return looping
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
			filled, err := w.stage.Scene.ParseCommand(f.fill(c.Value()))
			if err == nil && filled.Spawn != nil {
				err = w.checkRoom(filled.Spawn.At)
			}
			if err != nil {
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
		v.Text = swap(v.Text)
		if v.Text == "" {
			return setting.Value{}
		}
	}
	v.Map = slices.Clone(v.Map)
	for i, entry := range v.Map {
		v.Map[i].Key, v.Map[i].Value = swap(entry.Key), f.fill(entry.Value)
	}
	return v
}
