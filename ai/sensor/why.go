package sensor

import (
	"math"
	"slices"

	"sightline/ai/gizmo"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d"
)

// Gate is one test that a target must pass to be detected.
type Gate struct {
	Name   string // such as range, angle or blocker
	Passed bool
	Text   string // a phrase that can follow "gus does not see thief: "

	Value float64 // what was measured, when Unit is set
	Limit float64 // what it was held against
	Unit  string  // "m", "deg" and so on; Ratio for a plain number; empty if the gate has no numbers

	Setting string        // the sensor's setting that decides the gate, such as range
	Flip    setting.Value // a value of Setting that would turn the gate; null if none is known

	Objects []string      // ids of what is involved, such as the blocker
	Gizmos  []gizmo.Gizmo // what to highlight for the gate
}

// value and limit write a gate's numbers, with as many decimals as tell them apart.
func (g *Gate) value() string { return figure.Beside(g.Value, g.Limit) }
func (g *Gate) limit() string { return figure.Beside(g.Limit, g.Value) }

// Ratio is the Unit of a gate whose numbers have none.
const Ratio = "ratio"

// Why is a sensor's reasoning about one target. The code that decides fills it in.
type Why struct {
	Target   physics2d.BodyID // set by the caller
	Detected bool
	Signal   Signal // when detected
	Method   string // how the sensor worked, such as "first-hit query"
	Gates    []Gate // in the order tested
}

// Explained returns the body whose reasons are wanted, if any are.
func (p *Pulse) Explained() (physics2d.BodyID, bool) {
	if p.question.Why == nil {
		return 0, false
	}
	return p.question.Why.Target, true
}

// Explains reports whether reasons are wanted for a body. Check it before doing
// the work of describing a gate.
func (p *Pulse) Explains(body physics2d.BodyID) bool {
	return p.question.Why != nil && p.question.Why.Target == body
}

// Gate records a reason for or against the body being explained. A later gate of
// the same name replaces an earlier one that failed.
func (p *Pulse) Gate(g Gate) {
	why := p.question.Why
	if why == nil {
		return
	}
	if i := slices.IndexFunc(why.Gates, func(old Gate) bool { return old.Name == g.Name }); i < 0 {
		why.Gates = append(why.Gates, g)
	} else if g.Passed && !why.Gates[i].Passed {
		why.Gates[i] = g
	}
}

func (p *Pulse) refuse(name, text string) { p.Gate(Gate{Name: name, Text: text}) }

// conclude sets the verdict from the result, and makes the gates agree with it.
// A miss has a reason even if the sensor gave none. A target that got through
// by another way, such as another of its parts, keeps only the gates it passed.
func (p *Pulse) conclude() {
	why := p.question.Why
	i := slices.IndexFunc(p.result.Signals, func(s Signal) bool { return s.Entity.Body() == why.Target })
	why.Detected = i >= 0
	if why.Detected {
		why.Signal = p.result.Signals[i]
		why.Gates = slices.DeleteFunc(why.Gates, func(g Gate) bool { return !g.Passed })
	} else if !slices.ContainsFunc(why.Gates, func(g Gate) bool { return !g.Passed }) {
		p.refuse("result", p.config.Name+" does not report "+p.Identity(why.Target).ID)
	}
}

// pick returns the phrase for a gate that passed or failed.
func pick(passed bool, yes, no string) string {
	if passed {
		return yes
	}
	return no
}

// turning returns a round value just across a limit that x is held against:
// above x if the limit must grow, and below if it must shrink.
func turning(x float64, grow bool) setting.Value {
	if grow {
		return setting.NumberValue(math.Ceil(float64(x*100)+1e-6) / 100)
	}
	return setting.NumberValue(max(0, math.Floor(float64(x*100)-1e-6)/100))
}
