package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/recollection"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox"
)

// inWords tells a difference between two frames as a designer would: by the
// plainest fact that differs about its object, to as few decimals as show it.
// What steers an agent counts only if steered is set.
func inWords(a, b sandbox.Frame, d sandbox.Difference, steered bool) string {
	x, inA := a.Find(d.Object)
	y, inB := b.Find(d.Object)
	if !inA && !inB {
		return sharedInWords(d)
	} else if !inA || !inB {
		return fmt.Sprintf("%s: %s -> %s", d.Object, d.A, d.B)
	}
	for _, decimals := range [...]int{2, 4, 8} {
		before, after := factsOf(a, x, decimals, steered), factsOf(b, y, decimals, steered)
		for _, f := range slices.Concat(before, after) {
			if was, now := before.about(f.what), after.about(f.what); was != now {
				return fmt.Sprintf("%s's %s: %s -> %s", d.Object, f.what, was, now)
			}
		}
	}
	return unseenInWords(x, d)
}

// sharedInWords tells a difference in the state that no object owns.
func sharedInWords(d sandbox.Difference) string {
	switch firstWord(d.Field) {
	case "noises":
		return "the noises that are made differ"
	case "blows":
		return "the damage that is dealt differs"
	case "pending", "fired":
		return "the on rules that have fired differ"
	}
	return d.String()
}

// unseenInWords tells a difference that no fact shows yet, by where it is kept.
func unseenInWords(o sandbox.Object, d sandbox.Difference) string {
	what := "inner state"
	switch part := firstWord(d.Field); {
	case part == "sensors" && o.Spec.Rig != nil:
		if i, ok := o.Spec.Rig.Index(firstWord(strings.TrimPrefix(d.Field, "sensors."))); ok {
			config := o.Spec.Rig.Sensors[i]
			if config.Type == "auditory" && strings.Contains(d.Field, ".saved") {
				return fmt.Sprintf("the noises that reach %s's %s differ", d.Object, config.Name)
			}
			what = "sensor " + config.Name
		}
	case part == "blackboard" || part == "board":
		what = "blackboard"
	case part == "memories" || part == "contacts":
		what = "memory"
	case part == "mind" || part == "walker" || part == "post":
		what = "plan of where to go or look"
	case part == "footstep":
		what = "last footstep"
	case part == "alert" || part == "threat" || part == "leash" || part == "party":
		what = part
	case strings.Contains(part, "attack"):
		what = "time of next attack"
	case strings.Contains(part, "shout"):
		what = "time of next shout"
	}
	return fmt.Sprintf("%s's %s differs", d.Object, what)
}

func firstWord(field string) string {
	if end := strings.IndexAny(field, ".["); end >= 0 {
		return field[:end]
	}
	return field
}

type fact struct{ what, value string }

type facts []fact

func (fs facts) about(what string) string {
	for _, f := range fs {
		if f.what == what {
			return f.value
		}
	}
	return "none"
}

// teller lists the facts about an object, causes before their effects.
type teller struct {
	sandbox.Frame
	decimals int
	facts    facts
}

func factsOf(f sandbox.Frame, o sandbox.Object, decimals int, steered bool) facts {
	t := teller{Frame: f, decimals: decimals}
	t.body(o)
	if t.flag("leash", o.Leash.Returning, "broken", "holding"); o.Spec.Rig != nil {
		t.sensors(o)
		t.mind(o)
		t.memory(o)
	}
	if steered {
		t.add("behaviour", o.Mind.Mode.String())
		t.add("home", t.place(o.Leash.Home))
		t.add("place in the formation", t.place(o.Party.Slot))
		t.add("destination", t.place(o.Walker.Goal))
	}
	return t.facts
}

func (t *teller) add(what, value string) { t.facts = append(t.facts, fact{what, value}) }

func (t *teller) flag(what string, set bool, yes, no string) {
	if set {
		no = yes
	}
	t.add(what, no)
}

func (t *teller) number(x float64) string {
	return setting.NumberValue(figure.Round(x, t.decimals)).String()
}

func (t *teller) place(at geom.Vec) string { return "(" + t.number(at.X) + ", " + t.number(at.Y) + ")" }

func (t *teller) body(o sandbox.Object) {
	t.flag("state", o.Present, "in the world", "out of the world")
	t.flag("state as a door", o.Open, "open", "closed")
	t.flag("health", o.Health < 0, "unlimited", t.number(o.Health))
	t.add("stance", o.Stance.String())
	t.add("position", t.place(o.At))
	t.add("facing", t.number(o.Facing)+"°")
	t.add("speed", t.number(o.Velocity.Len())+" m/s")
	t.add("velocity", t.place(o.Velocity))
	t.add("rate of turn", t.number(o.Spin)+"°/s")
}

func (t *teller) sensors(o sandbox.Object) {
	for i, config := range o.Spec.Rig.Sensors {
		r := &o.Senses.Sensors[i]
		t.add("sensor "+config.Name, config.Type)
		t.flag("last pulse of "+config.Name, r.Pulsed, "at "+figure.Time(r.Tick), "none yet")
		t.add("detections with "+config.Name, t.names(r.Signals))
		t.add("obstruction of "+config.Name, t.names(r.Obstruction))
		t.add("fault in "+config.Name, cmp.Or(r.Fault, "none"))
		for _, s := range slices.Concat(r.Signals, r.Obstruction) {
			of := " of " + t.names([]sensor.Signal{s}) + " with " + config.Name
			t.add("signal"+of, fmt.Sprintf("strength %s at %s, %s m away", t.number(s.Strength), t.place(s.Point), t.number(s.Distance)))
		}
	}
}

const unknown = "an unknown enemy"

func (t *teller) names(signals []sensor.Signal) string {
	names := make([]string, len(signals))
	for i, s := range signals {
		names[i] = cmp.Or(t.SignalName(s), unknown)
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

func (t *teller) mind(o sandbox.Object) {
	t.add("tier", o.Alert.Tier.String())
	t.add("awareness", t.number(o.Alert.Awareness))
	t.add("time left at its tier", figure.Time(ai.Ticks(o.Alert.Timer(t.Tick()))))
	t.add("target", cmp.Or(t.Name(o.Target), "none"))
	for _, entry := range o.Threat {
		t.add("threat from "+cmp.Or(t.Name(entry.Enemy), unknown), t.number(entry.Amount))
	}
}

func (t *teller) memory(o sandbox.Object) {
	rig := o.Spec.Rig
	for slot, key := range rig.Keys {
		switch v := t.Key(o, slot); {
		case v.Form == setting.IsNumber:
			t.add("key "+key.Name, t.number(v.Number))
		case v.Form == setting.IsList && len(v.List) == 2:
			t.add("key "+key.Name, t.place(geom.V(v.List[0].Number, v.List[1].Number)))
		case v.Form != setting.IsNull:
			t.add("key "+key.Name, v.String())
		}
	}
	t.remembered("", o.Contacts)
	for i, temporal := range rig.Temporal {
		t.remembered(" in "+rig.Keys[temporal.Slot].Name, o.Senses.Memories[i])
	}
}

func (t *teller) remembered(where string, entries recollection.Memory) {
	for _, e := range entries {
		t.add("memory of "+cmp.Or(t.Name(e.About), unknown)+where, fmt.Sprintf("at %s, from %s", t.place(e.Position), figure.Time(e.Tick)))
	}
}
