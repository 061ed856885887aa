package explain

import (
	"fmt"
	"strings"

	"sightline/ai/sensor"
	"sightline/internal/figure"
	"sightline/sandbox"
)

// String returns the whole explanation as text for a terminal.
func (x *Explanation) String() string {
	var b strings.Builder
	fmt.Fprintln(&b, x.Sentence)
	if x.Doubt != "" {
		fmt.Fprintln(&b, x.Doubt)
	}
	for _, step := range []*Step{x.Fall, x.Turn} {
		if step == nil {
			continue
		}
		if step.Sentence != x.Sentence {
			fmt.Fprintf(&b, "\n%s\n", step.Sentence)
		}
		for _, line := range step.Lines() {
			fmt.Fprintf(&b, "  %s\n", line)
		}
	}
	if e := x.Evidence; e != nil && e.Sight != nil {
		fmt.Fprintf(&b, "\nAs evidence, by %s: %s\n", e.Sight.Name, pick(e.Sight.Detected, "in view", "not in view"))
		e.Sight.writeGates(&b)
	}
	if e := x.Evidence; e != nil && !e.leads {
		fmt.Fprintf(&b, "  %s\n", e.Sentence)
	}
	for i := range x.Sensors {
		x.Sensors[i].write(&b)
	}
	if x.Sentence != x.Chain.Sentence {
		fmt.Fprintf(&b, "\n%s\n", x.Chain.Sentence)
	}
	for _, line := range x.Chain.Lines() {
		fmt.Fprintf(&b, "  %s\n", line)
	}
	if x.Choice != nil {
		fmt.Fprintf(&b, "\n%s\n", x.Choice.Sentence)
		for _, line := range x.Choice.Lines() {
			fmt.Fprintf(&b, "  %s\n", line)
		}
		if x.Choice.Flip != nil {
			fmt.Fprintf(&b, "  flips with %s\n", x.Choice.Flip)
		}
	}
	return b.String()
}

// Lines returns the timer and each link as a line of text.
func (c *Chain) Lines() []string {
	var lines []string
	if c.Timer != "" {
		lines = append(lines, c.Timer)
	}
	if c.Errand != "" {
		lines = append(lines, c.Errand)
	}
	for _, link := range c.Links {
		lines = append(lines, fmt.Sprintf("%7.2f s  %s", link.Time, link))
	}
	return lines
}

func (s *Sensor) write(b *strings.Builder) {
	fmt.Fprintf(b, "\n%s (%s): %s\n", s.Name, strings.TrimSuffix(s.Type+", "+s.Method, ", "),
		pick(s.Detected, "detected at strength "+figure.Amount(s.Strength), "not detected"))
	s.writeGates(b)
}

// writeGates writes all that follows a sensor's heading.
func (s *Sensor) writeGates(b *strings.Builder) {
	width := 0
	for _, g := range s.Gates {
		width = max(width, len(g.Name))
	}
	for _, g := range s.Gates {
		fmt.Fprintf(b, "  %s  %-*s  %s\n", pick(g.Passed, "pass", "FAIL"), width, g.Name, g.Summary())
		for _, flip := range g.Flips {
			fmt.Fprintf(b, "        %*s  %s %s\n", width, "", pick(flip.Enough, "flips with", "not enough alone:"), flip)
		}
	}
	if len(s.Together) > 0 {
		all := make([]string, len(s.Together))
		for i, flip := range s.Together {
			all[i] = flip.String()
		}
		fmt.Fprintf(b, "  No single change is enough. It flips with all of: %s\n", strings.Join(all, ", "))
	}
	if s.Gap != nil && s.Gates[0].Passed {
		ways := s.Gap.Flip.String()
		if s.Gap.Continuous != nil {
			ways += " or " + s.Gap.Continuous.String()
		}
		fmt.Fprintf(b, "  Earlier, %s; %s catches it.\n", s.Gap.Text, ways)
	}
	for _, n := range s.Noises {
		fmt.Fprintf(b, "  - %s\n", n.Text)
	}
	for _, note := range []string{s.Changed, s.Alert, s.Doubt} {
		if note != "" {
			fmt.Fprintf(b, "  %s\n", note)
		}
	}
}

// Summary returns the gate's text with how near it was.
func (g *Gate) Summary() string {
	if g.Measure == nil || g.Measure.Margin == "" {
		return g.Text
	}
	return g.Text + " (" + g.Measure.Margin + ")"
}

// Glance says what an agent's sensors would find of a target if they all pulsed
// on this frame. It needs no recording, so it also covers edits made while a
// run is paused. Sensors that listen are left out.
func Glance(f sandbox.Frame, agent, target string) (sentence string) {
	o, known := f.Find(agent)
	other, found := f.Find(target)
	if !known || !found || o.Spec.Rig == nil {
		return ""
	}
	q, top := &inquiry{agent: agent, target: target}, -1
	var controller sensor.Controller
	for _, config := range o.Spec.Rig.Sensors {
		if config.Listens() {
			continue
		}
		why := preview(&controller, f, o, config.Name, other.Body, nil)
		s := Sensor{Name: config.Name, Detected: why.Detected}
		if why.Detected {
			s.silent = silence(f, o, other, config, why.Signal)
		}
		for _, g := range why.Gates {
			s.Gates = append(s.Gates, Gate{Name: g.Name, Passed: g.Passed, Text: g.Text, Objects: g.Objects})
		}
		if rank := interest(o.Spec.Rig, &s); rank > top {
			sentence, top = q.headline(&s, config), rank
		}
	}
	return sentence
}
