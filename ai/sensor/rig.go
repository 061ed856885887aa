package sensor

import (
	"fmt"
	"slices"
	"strings"

	"sightline/ai/blackboard"
	"sightline/ai/recollection"
	"sightline/ai/setting"
)

// Key declares a blackboard key.
type Key struct {
	Type     blackboard.Type `required:"true" help:"What the key holds."`
	Temporal bool            `help:"Remember one fading entry for each entity, and show the best."`
	Validity string          `ref:"key" help:"A bool key that says whether a temporal key has an entry."`
	recollection.Settings
}

// Temporal is a key that remembers.
type Temporal struct {
	Slot     int
	Validity int // slot, or -1
	recollection.Settings
}

// Rig is a set of sensors wired to a blackboard. It does not change, so agents
// can share one.
type Rig struct {
	Sensors  []*Config
	Keys     blackboard.Layout
	Temporal []Temporal

	order   []int    // inputs before the sensors that read them
	wires   [][]wire // by sensor and output
	listens bool
}

type wire struct{ slot, temporal int }

// NewRig wires sensors to keys. A key that is wired but not declared is plain,
// and of its output's type. The problems' paths start with sensors or keys.
func NewRig(sensors []*Config, keys setting.Map[Key]) (*Rig, setting.Problems) {
	b := rigBuilder{Rig: &Rig{Sensors: sensors}}
	b.declare(keys)
	for _, c := range sensors {
		b.wire(c)
		b.listens = b.listens || c.Listens()
	}
	for i := range sensors {
		b.place(i, nil)
	}
	return b.Rig, b.problems
}

type rigBuilder struct {
	*Rig
	problems setting.Problems
}

func (b *rigBuilder) fail(path, message string) {
	b.problems = append(b.problems, setting.Problem{Path: path, Message: message})
}

// slot returns the slot of a key, adding the key if it is new.
func (b *rigBuilder) slot(name string, t blackboard.Type) int {
	i, ok := b.Keys.Index(name)
	if !ok {
		i, b.Keys = len(b.Keys), append(b.Keys, blackboard.Key{Name: name, Type: t})
	}
	return i
}

func (r *Rig) temporalAt(slot int) int {
	return slices.IndexFunc(r.Temporal, func(t Temporal) bool { return t.Slot == slot })
}

func (r *Rig) validates(slot int) bool {
	return slices.ContainsFunc(r.Temporal, func(t Temporal) bool { return t.Validity == slot })
}

func (b *rigBuilder) declare(keys setting.Map[Key]) {
	for _, key := range keys {
		b.slot(key.Name, key.Value.Type)
	}
	for slot, key := range keys {
		validity, path := -1, "keys."+key.Name+".validity"
		if name := key.Value.Validity; name != "" {
			validity = b.slot(name, blackboard.Bool)
			switch other, _ := keys.Get(name); {
			case !key.Value.Temporal:
				b.fail(path, fmt.Sprintf("the key %q has a validity key, so it needs temporal: true", key.Name))
			case b.Keys[validity].Type != blackboard.Bool || other.Temporal:
				b.fail(path, fmt.Sprintf("the validity key %q must be a plain bool", name))
			case b.validates(validity):
				b.fail(path, fmt.Sprintf("%q is already the validity of another key", name))
			}
		}
		if key.Value.Temporal {
			b.Temporal = append(b.Temporal, Temporal{slot, validity, key.Value.Settings})
		}
	}
}

func (b *rigBuilder) wire(c *Config) {
	wires := make([]wire, 0, len(c.Kind.Outputs))
	b.Keys = slices.Grow(b.Keys, len(c.Kind.Outputs))
	path := func(output string) string { return "sensors." + c.Name + ".outputs." + output }
	for _, out := range c.Kind.Outputs {
		name, _ := c.Outputs.Get(out.Name)
		if name == "" {
			name = c.Name + "." + out.Name
		}
		slot := b.slot(name, out.Type)
		if t := b.Keys[slot].Type; t != out.Type {
			b.fail(path(out.Name), fmt.Sprintf("the output %q is of type %s, but the key %q is of type %s", out.Name, out.Type, name, t))
		} else if b.validates(slot) {
			b.fail(path(out.Name), fmt.Sprintf("%q is a validity key, which no sensor may write", name))
		}
		wires = append(wires, wire{slot, b.temporalAt(slot)})
	}
	b.wires = append(b.wires, wires)
	for _, out := range c.Outputs {
		if slices.ContainsFunc(c.Kind.Outputs, func(declared Output) bool { return declared.Name == out.Name }) {
			continue
		}
		var known []string
		for _, declared := range c.Kind.Outputs {
			known = append(known, declared.Name)
		}
		b.fail(path(out.Name), fmt.Sprintf("a sensor of type %s has no output %q%s", c.Kind.Name, out.Name, setting.Suggest(out.Name, known)))
	}
}

// place adds a sensor to the order after its inputs. chain led to it.
func (b *rigBuilder) place(i int, chain []string) {
	if slices.Contains(b.order, i) {
		return
	}
	c := b.Sensors[i]
	chain, path := append(chain, c.Name), "sensors."+c.Name+".of"
	for _, name := range c.inputs {
		if input, ok := b.Index(name); !ok {
			var known []string
			for _, other := range b.Sensors {
				known = append(known, other.Name)
			}
			b.fail(path, fmt.Sprintf("there is no sensor %q%s", name, setting.Suggest(name, known)))
		} else if at := slices.Index(chain, name); at >= 0 {
			b.fail(path, "sensors read each other in a cycle: "+strings.Join(chain[at:], " -> ")+" -> "+name)
		} else {
			b.place(input, chain)
		}
	}
	b.order = append(b.order, i)
}

// Index returns the place of a sensor in Sensors.
func (r *Rig) Index(name string) (int, bool) {
	i := slices.IndexFunc(r.Sensors, func(c *Config) bool { return c.Name == name })
	return i, i >= 0
}

// Slot returns the blackboard slot that an output of a sensor is wired to.
func (r *Rig) Slot(sensor int, output string) (int, bool) {
	i := slices.IndexFunc(r.Sensors[sensor].Kind.Outputs, func(o Output) bool { return o.Name == output })
	if i < 0 {
		return 0, false
	}
	return r.wires[sensor][i].slot, true
}

// NewState returns the state of an agent that has sensed nothing yet.
func (r *Rig) NewState() State {
	s := State{
		Sensors:  make([]Reading, len(r.Sensors)),
		Board:    make([]blackboard.Slot, len(r.Keys)),
		Memories: make([]recollection.Memory, len(r.Temporal)),
	}
	for _, t := range r.Temporal {
		if t.Validity >= 0 {
			s.Board[t.Validity].Writer = blackboard.Recollection
		}
	}
	return s
}

// Fits reports whether a state has this rig's shape.
func (r *Rig) Fits(s *State) bool {
	return len(s.Sensors) == len(r.Sensors) && len(s.Board) == len(r.Keys) && len(s.Memories) == len(r.Temporal)
}

// Adopt carries a state over from another rig, as when a setting is edited.
// Sensors and keys that keep their name and type keep their state. A sensor
// that had failed gets another try.
func (r *Rig) Adopt(old *Rig, from *State) State {
	s := r.NewState()
	for i, c := range r.Sensors {
		if was, ok := old.Index(c.Name); ok && old.Sensors[was].Type == c.Type {
			s.Sensors[i] = from.Sensors[was]
			s.Sensors[i].Fault = ""
		}
	}
	for slot, key := range r.Keys {
		was := slices.Index(old.Keys, key)
		if was < 0 {
			continue
		}
		kept := from.Board[was]
		if kept.Writer > 0 {
			writer, _ := r.Index(old.Sensors[kept.Writer-1].Name)
			kept.Writer = writer + 1
		}
		// A value goes when whatever wrote it no longer writes that key.
		if (kept.Writer > 0 && slices.ContainsFunc(r.wires[kept.Writer-1], func(w wire) bool { return w.slot == slot })) ||
			(kept.Writer == blackboard.Recollection && (r.temporalAt(slot) >= 0 || r.validates(slot))) {
			s.Board[slot] = kept
		}
	}
	for i, t := range r.Temporal {
		if was := slices.IndexFunc(old.Temporal, func(o Temporal) bool { return old.Keys[o.Slot] == r.Keys[t.Slot] }); was >= 0 {
			s.Memories[i] = from.Memories[was]
		}
	}
	return s
}
