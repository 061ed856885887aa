package drive

import (
	"math"
	"slices"
	"strings"

	"sightline/internal/figure"
	"sightline/scenes"
	"sightline/ui/imui"
)

const (
	damage = "Damage"
	heal   = "Heal"
)

// healthDialog asks how much to damage or heal some objects, and who does it.
type healthDialog struct {
	open    bool
	verb    string
	objects []string
	amount  float64
	sources []string // after the first, which is nobody
	source  int
}

func (dr *driver) healthCommands() []imui.Command {
	run := dr.Stage.Run()
	off := len(dr.Selection.Objects()) == 0 || run != nil && run.Game() != nil
	return []imui.Command{
		{Name: damage + "…", Group: "Run", Icon: imui.IconMinus, Disabled: off, Run: func() { dr.askAmount(damage) }},
		{Name: heal + "…", Group: "Run", Icon: imui.IconPlus, Disabled: off, Run: func() { dr.askAmount(heal) }},
		{Name: "Respawn", Group: "Run", Icon: imui.IconRestart, Disabled: off, Run: func() {
			dr.doToEach(dr.Selection.Objects(), func(id string) scenes.Command { return scenes.Command{Respawn: id} })
		}},
	}
}

func (dr *driver) healthMenu(c *imui.Context) {
	if len(dr.Selection.Objects()) == 0 {
		return
	}
	for _, k := range dr.healthCommands() {
		c.MenuItem(k)
	}
}

func (dr *driver) askAmount(verb string) {
	const usual = 10
	h := &dr.health
	h.open, h.verb, h.objects, h.sources, h.source = true, verb, dr.Selection.Objects(), []string{"Nobody known"}, 0
	if h.amount == 0 {
		h.amount = usual
	}
	for _, o := range dr.Stage.Scene().Objects {
		if o.Team != "" || o.IsAgent() || o.BodyKind() != scenes.Static {
			h.sources = append(h.sources, o.ID)
		}
	}
	if driven, ok := dr.object(); ok && !slices.Contains(h.objects, driven.Spec.ID) {
		h.source = slices.Index(h.sources[1:], driven.Spec.ID) + 1
	}
}

func (dr *driver) showHealthDialog(c *imui.Context) {
	h := &dr.health
	c.Modal(h.verb, &h.open, 340, func() {
		c.Paragraph(dr.describeHealth(), imui.Dim)
		c.Property("Amount", imui.PropertyOptions{}, func() {
			c.Number("", &h.amount, imui.Range{Max: 100, Highest: math.Inf(1), Step: 1})
		})
		c.Property("By", imui.PropertyOptions{}, func() { c.Dropdown("", &h.source, h.sources) })
		c.Row(func() {
			c.Spacer()
			if c.Button("Cancel") {
				h.open = false
			}
			if c.ButtonWith("OK", imui.ButtonStyle{Text: h.verb, Primary: true}) || c.Shortcut("Enter") {
				h.open = false
				dr.doToEach(h.objects, h.command)
			}
		})
	})
}

func (dr *driver) describeHealth() string {
	const listed = 4
	var lines []string
	for _, id := range dr.health.objects[:min(len(dr.health.objects), listed)] {
		switch o, ok := dr.Stage.Frame().Find(id); {
		case !ok || !o.Present:
			lines = append(lines, id+" is out of the world.")
		case o.Spec.Health == scenes.Unlimited:
			lines = append(lines, id+" has unlimited health.")
		default:
			lines = append(lines, id+" has "+figure.Number(o.Health)+" of "+figure.Number(o.Spec.Health)+" health.")
		}
	}
	if more := len(dr.health.objects) - listed; more > 0 {
		lines = append(lines, "And "+figure.Count(more, "other")+".")
	}
	return strings.Join(lines, "\n")
}

func (h *healthDialog) command(id string) scenes.Command {
	source := ""
	if h.source > 0 {
		source = h.sources[h.source]
	}
	if h.verb == heal {
		return scenes.Command{Heal: &scenes.Heal{Object: id, Amount: h.amount, Source: source}}
	}
	return scenes.Command{Damage: &scenes.Damage{Object: id, Amount: h.amount, Source: source}}
}

// doToEach runs a command for each object. A paused run goes on by one tick, which records the outcome.
func (dr *driver) doToEach(ids []string, command func(id string) scenes.Command) {
	for _, id := range ids {
		if !dr.Report(dr.Stage.Do(command(id))) {
			return
		}
	}
	if run := dr.Stage.Run(); run != nil && !run.Playing {
		run.Step(1)
	}
}
