// Package live shows what the selected agent believes, and where the run's time goes.
package live

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/sensor"
	"sightline/ai/threat"
	"sightline/assets"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
)

type panel struct {
	*desk.Desk
	controller sensor.Controller
}

// Install adds the Live tab.
func Install(d *desk.Desk) {
	p := &panel{Desk: d}
	d.Slots.Tabs = append(d.Slots.Tabs, desk.Tab{Name: "Live", Dock: desk.Right, Show: p.show})
}

// TierBadge shows an agent's tier.
func TierBadge(c *imui.Context, o sandbox.Object) {
	c.Badge(o.Alert.Tier.String(), assets.Tiers[o.Alert.Tier])
	c.Mark("tier", c.Last(), o.Alert.Tier.String())
}

// SensorIcon returns the picture for a kind of sensor.
func SensorIcon(kind string) imui.Icon {
	icons := map[string]imui.Icon{"optical": imui.IconCone, "auditory": imui.IconNoise, "ray": imui.IconCast, "arc": imui.IconPath,
		"sphere": imui.IconCircle, "boolean": imui.IconFork, "waypoint": imui.IconPatrol}
	return cmp.Or(icons[kind], imui.IconProbe)
}

// SensorNote says in a word or two what a sensor has found, to follow its kind, and why it failed if it did.
func SensorNote(f sandbox.Frame, o sandbox.Object, name string) (note, fault string) {
	if o.Spec.Rig == nil {
		return "", ""
	}
	i, ok := o.Spec.Rig.Index(name)
	if !ok {
		return "", ""
	}
	switch r := o.Senses.Sensors[i]; {
	case r.Fault != "":
		return " · failed", r.Fault
	case len(r.Signals) == 1:
		return " · " + signalName(f, r.Signals[0]), ""
	case len(r.Signals) > 1:
		return " · " + figure.Count(len(r.Signals), "signal"), ""
	}
	return "", ""
}

const unknown = "something"

func signalName(f sandbox.Frame, s sensor.Signal) string { return cmp.Or(f.SignalName(s), unknown) }

func entityName(f sandbox.Frame, e ai.Entity) string { return cmp.Or(f.Name(e), unknown) }

func point(v geom.Vec) string { return fmt.Sprintf("%.1f, %.1f", v.X, v.Y) }

func ago(f sandbox.Frame, tick int) string {
	return fmt.Sprintf("%.2f s ago", ai.Seconds(f.Tick()-tick))
}

// fact shows a label and a readout.
func fact(c *imui.Context, name, text string) {
	r := c.Next(0, 18)
	c.Mark(name, r, text)
	c.Text(imui.Cut(&r, imui.Left, 96), name, imui.Dim)
	c.Text(r, text, imui.Code)
}

// meter shows a label and a bar. scope tells it from others of the same label.
func meter(c *imui.Context, scope, name string, share float64, text string, tier alert.Tier) {
	r := c.Next(0, 18)
	c.Text(imui.Cut(&r, imui.Left, 96), name, imui.Dim)
	c.Area(r, func() { c.Scope(scope, func() { c.Progress(name, share, text, assets.Tiers[tier]) }) })
}

func (p *panel) show(c *imui.Context) {
	f := p.Stage.Frame()
	o, ok := f.Find(p.Selection.Primary())
	c.Scroll("", func() {
		if !ok {
			c.Paragraph("Select an agent to see what it senses, remembers and intends.", imui.Dim)
		} else {
			p.object(c, f, o)
		}
	})
}

func (p *panel) object(c *imui.Context, f sandbox.Frame, o sandbox.Object) {
	c.Row(func() {
		c.Flex(1)
		if c.Label(o.Spec.ID, imui.Heading); o.Spec.IsAgent() && !o.Corpse {
			TierBadge(c, o)
		}
	})
	if o.Corpse {
		c.Label("It is dead, and its body stays.", imui.Dim)
	} else if !o.Present {
		c.Label("It is not in the world.", imui.Dim)
	}
	if o.Spec.IsAgent() && !o.Corpse {
		mind(c, f, o)
		for i, config := range o.Spec.Rig.Sensors {
			c.Scope("sensors", func() {
				c.Section(config.Name, imui.SectionOptions{Icon: SensorIcon(config.Kind.Name), Detail: config.Kind.Name}, func() { p.sensor(c, f, o, i) })
			})
		}
		enemies(c, f, o)
	}
	c.Section("Body", imui.SectionOptions{Icon: imui.IconAgent}, func() { body(c, f, o) })
}

func mind(c *imui.Context, f sandbox.Frame, o sandbox.Object) {
	a := o.Alert
	meter(c, "", "Awareness", a.Awareness, fmt.Sprintf("%.0f%%", 100*a.Awareness), a.Tier)
	if hold := ai.Seconds(o.Spec.Alert.Hold.Ticks(a.Tier)); a.Enabled {
		meter(c, "", "Timer", a.Timer(f.Tick())/hold, fmt.Sprintf("%.1f of %.1f s", a.Timer(f.Tick()), hold), a.Tier)
		means := a.Last.Means.String()
		if sensors := o.Spec.Rig.Sensors; a.Last.Means <= alert.Heard && a.Last.Sensor < len(sensors) {
			means = sensors[a.Last.Sensor].Name
		}
		fact(c, "Cause", fmt.Sprintf("%s: %s, %.1f s ago", means, entityName(f, cmp.Or(a.Last.About, a.Last.Evidence)), ai.Seconds(f.Tick()-a.Last.Tick)))
	} else {
		meter(c, "", "Timer", 0, "idle", a.Tier)
		fact(c, "Cause", "none")
	}
	fact(c, "Mode", o.Mind.Mode.String())
	knowledge(c, f, o)
	if leash := f.Leash(o); leash != nil {
		text := fmt.Sprintf("%.1f of %.1f m", o.At.Dist(o.Leash.Centre(leash, o.At)), leash.Radius)
		if o.Leash.Returning {
			text += ", returning"
		}
		fact(c, "Leash", text)
	}
	switch party := o.Party; {
	case party.Leader == ai.Unknown:
	case party.Rank == 0:
		fact(c, "Party", "leads")
	default:
		fact(c, "Party", fmt.Sprintf("no. %d after %s", party.Rank, entityName(f, party.Leader)))
		fact(c, "Slot", fmt.Sprintf("%.1f m off", o.At.Dist(party.Slot))+map[bool]string{true: ", buffed"}[party.Buffed])
	}
}

// knowledge shows the grudges, evidence and report that an agent has, and its pack.
func knowledge(c *imui.Context, f sandbox.Frame, o sandbox.Object) {
	var grudges, noticed []string
	for _, e := range o.Grudges {
		grudges = append(grudges, entityName(f, e))
	}
	for _, clue := range o.Noticed {
		noticed = append(noticed, entityName(f, clue.Thing))
	}
	factIfAny(c, "Grudges", strings.Join(grudges, ", "))
	factIfAny(c, "Noticed", strings.Join(noticed, ", "))
	for _, report := range o.Reports {
		if report.Told {
			fact(c, "Report", "has told "+entityName(f, report.To))
		} else {
			fact(c, "Report", "to tell "+cmp.Or(f.Name(report.To), "nobody"))
		}
	}
	factIfAny(c, "Pack", o.Spec.Pack)
}

func factIfAny(c *imui.Context, name, text string) {
	if text != "" {
		fact(c, name, text)
	}
}

func (p *panel) sensor(c *imui.Context, f sandbox.Frame, o sandbox.Object, index int) {
	config, r := o.Spec.Rig.Sensors[index], o.Senses.Sensors[index]
	if r.Fault != "" {
		c.Notice(imui.Error, r.Fault, nil)
		return
	}
	switch {
	case !config.Enabled:
		fact(c, "Pulse", "disabled")
	case r.Pulsed:
		fact(c, "Pulse", ago(f, r.Tick))
	default:
		fact(c, "Pulse", "none yet")
	}
	if kind := config.Kind.Name; kind == "ray" || kind == "arc" {
		why := sensor.Why{Target: o.Body}
		if f.Preview(&p.controller, o, index, sensor.Question{Why: &why}); why.Method != "" {
			fact(c, "Query", strings.TrimSuffix(why.Method, " query"))
		}
	}
	const most = 8
	for i, s := range r.Signals[:min(len(r.Signals), most)] {
		meter(c, strconv.Itoa(i), signalName(f, s), s.Strength, fmt.Sprintf("%s at %.1f m", figure.Share(s.Strength), s.Distance), o.Alert.Tier)
	}
	if len(r.Signals) == 0 {
		fact(c, "Signals", "none")
	} else if len(r.Signals) > most {
		fact(c, "Signals", fmt.Sprint(len(r.Signals)-most, " more"))
	}
	for _, s := range r.Obstruction {
		fact(c, "Obstructed", fmt.Sprintf("%s at %.1f m", signalName(f, s), s.Distance))
	}
}

func enemies(c *imui.Context, f sandbox.Frame, o sandbox.Object) {
	c.Section("Threat", imui.SectionOptions{Icon: imui.IconWarning, Detail: f.Name(o.Target)}, func() {
		table := slices.Clone(o.Threat)
		rules := &o.Spec.Threat
		slices.SortStableFunc(table, func(a, b threat.Entry) int { return cmp.Compare(rules.Of(b, f.Tick()), rules.Of(a, f.Tick())) })
		for i, e := range table {
			amount := rules.Of(e, f.Tick())
			text := fmt.Sprintf("%.1f", amount)
			if e.CutOff {
				text += ", no way there"
			} else if e.Cold {
				text += ", trail cold"
			}
			meter(c, strconv.Itoa(i), entityName(f, e.Enemy), amount/max(rules.Limit, rules.Of(table[0], f.Tick())), text, alert.Combat)
		}
		if left := o.Taunt.Until - f.Tick(); left > 0 && o.Taunt.By != ai.Unknown {
			fact(c, "Taunt", fmt.Sprintf("%s, %.1f s left", entityName(f, o.Taunt.By), ai.Seconds(left)))
		} else if held := o.Threat.Find(o.Target); held != nil && len(table) > 1 {
			fact(c, "Switches at", fmt.Sprintf("%.1f", rules.ToOvertake(*held, f.Tick())))
		}
		if len(table) == 0 {
			c.Label("No enemy is known.", imui.Dim)
		}
	})
	if len(o.Contacts) > 0 {
		c.Section("Memory", imui.SectionOptions{Icon: imui.IconDecay}, func() {
			for i, e := range o.Contacts {
				confidence := o.Spec.Memory.Confidence(e, f.Tick())
				meter(c, strconv.Itoa(i), entityName(f, e.About), confidence, fmt.Sprintf("%.2f at %s", confidence, point(e.Position)), alert.Suspicious)
			}
		})
	}
}

func body(c *imui.Context, f sandbox.Frame, o sandbox.Object) {
	fact(c, "Position", point(o.At))
	fact(c, "Facing", fmt.Sprintf("%.0f°", o.Facing))
	if o.Spec.Door != nil {
		fact(c, "Door", map[bool]string{true: "open", false: "closed"}[o.Open]+map[bool]string{true: ", locked"}[o.Spec.Door.Locked])
	}
	if full := o.FullHealth(); full > 0 {
		meter(c, "", "Health", o.Health/full, fmt.Sprintf("%.0f of %.0f", o.Health, full), alert.Unaware)
	}
	if disguise := o.Spec.Disguise; disguise != nil {
		fact(c, "Disguise", fmt.Sprintf("%s, beyond %.4g m", disguise.As, disguise.Within))
	}
	factIfAny(c, "Drags", f.Name(o.Drags))
	if o.Spec.BodyKind() != scenes.Static || o.Driven || o.Corpse {
		e := f.Exposure(o)
		fact(c, "Speed", fmt.Sprintf("%.1f m/s, %v", o.Velocity.Len(), o.Stance))
		fact(c, "Visibility", fmt.Sprintf("%.2f in light %.2f", e.Factor(), e.Light))
	}
}
