package sensor

import (
	"errors"
	"slices"

	"sightline/ai/alert"
	"sightline/ai/gizmo"
	"sightline/ai/setting"
)

// Operator is how a [Boolean] joins its inputs.
type Operator uint8

// The operators.
const (
	And Operator = iota
	Or
)

// Options lists the operators' words in order.
func (Operator) Options() []string { return []string{"and", "or"} }

// BooleanSettings tune a [Boolean].
type BooleanSettings struct {
	Op Operator `default:"and" help:"and detects what every input does, at the weakest strength. or detects what any does, at the strongest."`
	Of []string `ref:"sensor" required:"true" help:"The agent's other sensors to join."`
}

// Boolean joins the standing signals of other sensors of the same agent.
var Boolean = Definition[BooleanSettings, struct{}]{
	Name:    "boolean",
	Help:    "Joins the signals of the agent's other sensors with and or or.",
	Outputs: nearestOutputs(),
	Alerts:  &alert.Feed{Weight: 1, Cap: alert.Combat},
	Prepare: func(s *BooleanSettings, _ setting.Names) error {
		if len(s.Of) == 0 {
			return errors.New("of must name at least one sensor")
		}
		return nil
	},
	Update: updateBoolean,
	Draw: func(g *gizmo.List, p *Pulse, _ *BooleanSettings, _ *struct{}) {
		for _, signal := range p.Signals() {
			g.Point(gizmo.Detected, signal.Point)
		}
	},
	Inputs:  func(s *BooleanSettings) []string { return s.Of },
	regions: inputRegions,
}

func init() { Register(Boolean) }

func updateBoolean(p *Pulse, s *BooleanSettings, _ *struct{}) {
	target, explaining := p.Explained()
	for n, name := range s.Of {
		input := p.Input(name)
		if explaining {
			who := p.Identity(target)
			_, has := input.Of(who.Entity)
			p.Gate(Gate{Name: name, Passed: has, Text: name + pick(has, " detects ", " does not detect ") + who.ID})
		}
		if s.Op == Or || n == 0 {
			for _, signal := range input.Signals {
				signal.AsPart = false
				p.Detect(signal)
			}
			continue
		}
		for i := range p.result.Signals {
			other, _ := input.Of(p.result.Signals[i].Entity)
			p.result.Signals[i].Strength = min(p.result.Signals[i].Strength, other.Strength)
		}
		p.result.Signals = slices.DeleteFunc(p.result.Signals, func(s Signal) bool { return s.Strength == 0 })
	}
	writeNearest(p, nil)
}
