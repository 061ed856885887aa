package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sightline/ai/setting"
	"sightline/ai/threat"
	"sightline/internal/figure"
	"sightline/sandbox"
)

// Choice is why an agent has the target that it has.
type Choice struct {
	Target   string `json:"target"`
	Sentence string `json:"sentence"`
	// ToOvertake is the threat that a rival must pass to become the target, once no taunt holds.
	ToOvertake float64 `json:"to_overtake"`
	Table      []Rival `json:"table"` // the most threat first
	// Flip is the largest switch_margin with which a rival who leads would be the target. It is nil if none leads.
	Flip *Flip `json:"flip,omitempty"`
}

// Rival is one enemy in a threat table.
type Rival struct {
	Object    string  `json:"object"`
	Threat    float64 `json:"threat"`
	Perceived float64 `json:"perceived"` // the part of Threat that it earned by being perceived
	CutOff    bool    `json:"cut_off"`   // the agent has found no way to it
	Cold      bool    `json:"cold"`      // the agent has given up looking for it
	Text      string  `json:"text"`      // how it stands
}

// Knows reports whether an object is in the table.
func (c *Choice) Knows(id string) bool {
	return slices.ContainsFunc(c.Table, func(r Rival) bool { return r.Object == id })
}

// Lines returns each row of the table as a line of text.
func (c *Choice) Lines() []string {
	width := 0
	for _, r := range c.Table {
		width = max(width, len(r.Object))
	}
	var lines []string
	for _, r := range c.Table {
		lines = append(lines, fmt.Sprintf("%-*s  %8.2f  %s", width, r.Object, r.Threat, r.Text))
	}
	return lines
}

// choice explains an agent's target. It is nil if the agent has none.
func choice(f sandbox.Frame, o sandbox.Object) *Choice {
	c, rules := &Choice{Target: f.Name(o.Target), Table: []Rival{}}, &o.Spec.Threat
	if c.Target == "" || !o.Present {
		return nil
	}
	held := *cmp.Or(o.Threat.Find(o.Target), &threat.Entry{})
	c.ToOvertake = rules.ToOvertake(held, f.Tick())
	for _, e := range o.Threat {
		r := Rival{Object: f.Name(e.Enemy), Threat: rules.Of(e, f.Tick()), CutOff: e.CutOff, Cold: e.Cold}
		r.Perceived = max(0, e.Perceived-(e.Amount-r.Threat)) // which is what decays first
		switch {
		case e.Enemy == o.Target:
			r.Text = "the target" + pick(e.CutOff, ", though there is no way to it", "")
		case e.Cold:
			r.Text = "its trail is cold, so this counts only with fresh word of it"
		case e.CutOff && !held.CutOff:
			r.Text = "there is no way to it"
		case r.Threat > c.ToOvertake:
			r.Text = "has enough to take over"
		default:
			r.Text = "needs more than " + figure.Amount(c.ToOvertake-r.Threat) + " on top"
		}
		if earned := r.Threat - r.Perceived; earned >= 0.005 {
			r.Text += "; " + figure.Amount(earned) + " is from damage, healing or taunts"
		}
		c.Table = append(c.Table, r)
	}
	slices.SortStableFunc(c.Table, func(a, b Rival) int { return cmp.Compare(b.Threat, a.Threat) })
	c.Sentence = o.Spec.ID + " targets " + c.Target + ": "
	if left := o.Taunt.Until - f.Tick(); left > 0 && o.Taunt.By == o.Target {
		c.Sentence += "a taunt holds for another " + figure.Time(left)
	} else {
		c.Sentence += c.reason(rules.Of(held, f.Tick()), held.CutOff, rules.SwitchMargin)
		c.Flip = c.flip(o.Spec.ID, rules.Of(held, f.Tick()), held.CutOff)
	}
	return c
}

// flip returns the margin that lets in the strongest rival whom only the margin keeps out.
func (c *Choice) flip(agent string, own float64, cutOff bool) *Flip {
	i := slices.IndexFunc(c.Table, func(r Rival) bool { return r.Object != c.Target && !r.Cold && r.CutOff == cutOff })
	if i < 0 || own <= 0 || c.Table[i].Threat <= own {
		return nil
	}
	hundredths := max(0, math.Ceil(100*(c.Table[i].Threat/own-1)-1e-9)-1)
	return &Flip{Path: agent + ".threat.switch_margin", Value: setting.NumberValue(hundredths / 100), Enough: true}
}

// reason compares the target, which has so much threat, with its strongest rival.
func (c *Choice) reason(own float64, cutOff bool, margin float64) string {
	i := slices.IndexFunc(c.Table, func(r Rival) bool { return r.Object != c.Target })
	if i < 0 {
		return "it knows of no other enemy"
	}
	rival := c.Table[i]
	amounts := fmt.Sprintf("%s has %s threat to %s's %s", rival.Object, figure.Beside(rival.Threat, own), c.Target, figure.Beside(own, rival.Threat))
	if rival.Cold {
		return amounts + ", and the trail of " + rival.Object + " is cold"
	}
	if rival.CutOff && !cutOff {
		return amounts + ", and there is no way to " + rival.Object
	}
	return fmt.Sprintf("%s, %s takes over only above %s, with a switch_margin of %v",
		amounts, pick(rival.Threat > own, "but", "and"), figure.Beside(c.ToOvertake, rival.Threat), margin)
}
