package sensor

import (
	"fmt"

	"sightline/ai/blackboard"
	"sightline/ai/recollection"
)

// Output is a named, typed value that a kind of sensor writes.
type Output struct {
	Name string          `json:"name"`
	Type blackboard.Type `json:"type"`
	Help string          `json:"help"`
}

// Writer writes one output. List its Output in the kind's definition.
type Writer[T blackboard.Held] struct{ Output }

// NewWriter declares an output of type T.
func NewWriter[T blackboard.Held](name, help string) Writer[T] {
	var zero T
	t, _ := blackboard.Of(zero)
	return Writer[T]{Output{name, t, help}}
}

// Write sets the output. A temporal key takes it as a stimulus about the
// nearest signal so far, or about the agent's own place if there is none.
func (w Writer[T]) Write(p *Pulse, v T) {
	about := Signal{Strength: 1, Point: p.pose.At}
	if signals := p.Signals(); len(signals) > 0 {
		about = signals[0]
	}
	w.WriteAbout(p, about, v)
}

// WriteAbout sets the output. A temporal key takes it as a stimulus about a
// signal's object, so several writes in one pulse are all remembered, while a
// plain key keeps the last.
func (w Writer[T]) WriteAbout(p *Pulse, about Signal, v T) {
	_, value := blackboard.Of(v)
	p.write(w.Name, w.Type, value, &about)
}

// Reset sets a plain key to false, zero or nobody. It is no stimulus, so a
// temporal key keeps what it remembers.
func (w Writer[T]) Reset(p *Pulse) { p.write(w.Name, w.Type, blackboard.Value{}, nil) }

func (p *Pulse) write(name string, t blackboard.Type, v blackboard.Value, about *Signal) {
	if p.preview {
		return
	}
	outputs := p.config.Kind.Outputs
	for i := range outputs {
		if outputs[i].Type != t || outputs[i].Name != name {
			continue
		}
		wire, state := p.agent.Rig.wires[p.index][i], p.agent.State
		if wire.temporal < 0 {
			state.Board[wire.slot].Write(v, p.index+1, p.world.Tick)
		} else if about != nil && !p.agent.Deaf {
			state.Memories[wire.temporal].Report(&p.agent.Rig.Temporal[wire.temporal].Settings, recollection.Entry{
				About: about.Entity, Position: about.Point, Value: v, Strength: about.Strength, Tick: p.world.Tick})
		}
		return
	}
	p.Fail(fmt.Sprintf("it writes the %s output %q, which its kind does not declare", t, name))
}
