package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
)

// WriteText writes the state for people, rounded, and without scenery.
func (s State) WriteText(w io.Writer) {
	fmt.Fprintf(w, "%s s, tick %d, hash %s\n", figure.Number(s.Time), s.Tick, s.Hash)
	scenery := 0
	for _, id := range slices.Sorted(maps.Keys(s.Objects)) {
		if o := s.Objects[id]; o.scenery {
			scenery++
		} else {
			fmt.Fprintf(w, "\n%s\n", id)
			o.write(rows{w})
		}
	}
	fmt.Fprintln(w)
	var edits []string
	for _, path := range slices.Sorted(maps.Keys(s.Edits)) {
		edits = append(edits, fmt.Sprintf("%s=%.60s", path, s.Edits[path]))
	}
	for _, line := range [][2]string{
		{"absent", strings.Join(s.Absent, ", ")},
		{"properties", strings.Join(values(s.Properties), ", ")},
		{"edits", strings.Join(edits, ", ")},
	} {
		if line[1] != "" {
			fmt.Fprintf(w, "%s: %s\n", line[0], line[1])
		}
	}
	for _, id := range slices.Sorted(maps.Keys(s.Corpses)) {
		fmt.Fprintf(w, "corpse: %s at %s\n", id, point(s.Corpses[id]))
	}
	if scenery > 0 {
		fmt.Fprintf(w, "scenery: %d more, shown by --json or --object\n", scenery)
	}
}

// rows writes labelled lines.
type rows struct{ w io.Writer }

// add writes the phrases that are not empty, and nothing if all are.
func (r rows) add(label string, phrases ...string) {
	phrases = slices.DeleteFunc(phrases, func(p string) bool { return p == "" })
	if len(phrases) > 0 {
		fmt.Fprintf(r.w, "  %-10s %s\n", label, strings.Join(phrases, ", "))
	}
}

func (o object) write(r rows) {
	speed := 0.0
	if o.Velocity != nil {
		speed = o.Velocity.Len()
	}
	r.add("at", point(o.Position), "facing "+figure.Number(o.Facing), when(speed > 0, figure.Number(speed)+" m/s"), when(o.Driven, "driven"))
	r.add("team", o.Team, when(o.Disguise != "", "disguised as "+o.Disguise), when(o.Pack != "", "pack "+o.Pack))
	r.add("drags", o.Drags)
	if o.Open != nil {
		r.add("door", when(*o.Open, "open"), when(!*o.Open, "closed"), when(o.Locked, "locked"))
	}
	r.add("body", o.Stance, labelled("health", o.Health), labelled("light", o.Light), labelled("stealth", o.Stealth))
	r.add("mode", o.Mode, when(o.Target != "", "target "+o.Target))
	if a := o.Alert; a != nil {
		r.add("alert", a.Tier, "awareness "+figure.Number(a.Awareness), when(a.Enabled, figure.Number(a.Timer)+" s on the timer"),
			when(a.Found, "perceives "+name(a.Detected)), when(a.Enabled && !a.Found, "last perceived "+name(a.Detected)))
	}
	for _, t := range o.Threat {
		r.add("threat", name(t.Object)+" "+figure.Number(t.Amount), when(t.CutOff, "no way there"), when(t.Cold, "trail cold"))
	}
	if t := o.Taunt; t != nil {
		r.add("taunt", "by "+t.By, figure.Number(t.Left)+" s left")
	}
	r.add("grudges", o.Grudges...)
	r.add("noticed", o.Noticed...)
	if e := o.Report; e != nil && e.To == nil {
		r.add("report", "nobody to tell")
	} else if e != nil {
		r.add("report", when(e.Told, "has told "+*e.To), when(!e.Told, "to tell "+*e.To))
	}
	for _, m := range o.Contacts {
		r.add("contact", m.String())
	}
	if l := o.Leash; l != nil {
		r.add("leash", fmt.Sprintf("%s of %s m from %s", figure.Number(l.Distance), figure.Number(l.Radius), point(l.Centre)), when(l.Returning, "returning"))
	}
	if p := o.Party; p != nil && p.Slot != nil {
		r.add("party", fmt.Sprintf("follows %s in slot %d at %s", p.Leader, p.Rank, point(*p.Slot)), when(p.Buffed, "buffed"))
	} else if p != nil {
		r.add("party", "leads")
	}
	r.add("properties", values(o.Properties)...)
	for _, sensor := range slices.Sorted(maps.Keys(o.Sensors)) {
		o.Sensors[sensor].write(r, sensor)
	}
	for _, key := range values(o.Blackboard) {
		r.add("key", key)
	}
	for _, key := range slices.Sorted(maps.Keys(o.Memories)) {
		for _, m := range o.Memories[key] {
			r.add("memory", key+": "+m.String())
		}
	}
}

func (s reading) write(r rows, sensor string) {
	age := "no pulse yet"
	if s.Age != nil {
		age = "pulsed " + figure.Number(*s.Age) + " s ago"
	}
	r.add("sensor", sensor+" ("+s.Type+")", s.Query, age, when(s.Disabled, "disabled"), when(s.Fault != "", "failed: "+s.Fault))
	for _, signal := range s.Signals {
		r.add("", "  detects "+signal.String(), "strength "+figure.Number(signal.Strength))
	}
	if s.Obstruction != nil {
		r.add("", "  obstructed by "+s.Obstruction.String())
	}
}

func (s signal) String() string {
	return fmt.Sprintf("%s at %s, %s m away", name(s.Object), point(s.Point), figure.Number(s.Distance))
}

func (m memory) String() string {
	return fmt.Sprintf("%s at %s, %s s ago, confidence %s", name(m.Object), point(m.Position), figure.Number(m.Age), figure.Number(m.Confidence))
}

// values returns "name = value" for each that has a value, by name.
func values(named map[string]setting.Value) (phrases []string) {
	for _, key := range slices.Sorted(maps.Keys(named)) {
		switch v := named[key]; {
		case v.Form == setting.IsNumber:
			phrases = append(phrases, key+" = "+figure.Number(v.Number))
		case len(v.List) == 2:
			phrases = append(phrases, key+" = "+point(geom.V(v.List[0].Number, v.List[1].Number)))
		case v.Form != setting.IsNull:
			phrases = append(phrases, key+" = "+v.String())
		}
	}
	return phrases
}

func point(v geom.Vec) string { return "[" + figure.Number(v.X) + ", " + figure.Number(v.Y) + "]" }

func name(id *string) string {
	if id == nil {
		return "someone unknown"
	}
	return *id
}

func when(so bool, phrase string) string {
	if so {
		return phrase
	}
	return ""
}

func labelled(label string, x *float64) string {
	if x == nil {
		return ""
	}
	return label + " " + figure.Number(*x)
}
