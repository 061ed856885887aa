package sensor

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"sightline/ai/alert"
	"sightline/ai/gizmo"
	"sightline/ai/setting"
	"sightline/internal/plain"
	"sightline/physics2d"
)

// Definition describes a kind of sensor. S is its settings: a struct whose tags
// package setting reads. M is the state that each sensor keeps between pulses:
// plain data, with no maps or pointers, or struct{} for none.
//
// The functions run on many goroutines at once. They must not change the
// settings, and must depend on nothing but their arguments.
type Definition[S, M any] struct {
	Name    string // the type, in scene files
	Help    string
	Outputs []Output
	// Alerts is the default of the alerts setting. Nil feeds no alert.
	Alerts *alert.Feed

	// Update is one pulse. It is required.
	Update func(p *Pulse, s *S, state *M)
	// Draw adds gizmos. The pulse holds what Update would find now.
	Draw func(g *gizmo.List, p *Pulse, s *S, state *M)
	// Listen is called, on the tick it is made, for each noise whose radius
	// reaches the agent.
	Listen func(p *Pulse, s *S, state *M, n Noise)
	// Prepare checks the settings as a whole, and may work out unexported
	// fields of them. It runs once, on loading.
	Prepare func(s *S, names setting.Names) error
	// Reach is the distance from the agent beyond which nothing is detected.
	// It lets coverage maps skip far places.
	Reach func(s *S) float64
	// Inputs names the agent's other sensors that Update reads with
	// [Pulse.Input]. They pulse first.
	Inputs func(s *S) []string

	drawsAlone bool // Draw needs no fresh Update
	// regions and obstacles are for [Controller.AppendRegions] and [Config.Obstacles].
	regions    func(buf []Region, p *Pulse, s *S) []Region
	obstacles  func(s *S) physics2d.Mask
	glimpse    func(p *Pulse, s *S, own physics2d.BodyID) float64 // for [Controller.Glimpse]
	continuous func(s *S) bool
}

// Declaration is what can be known of a kind without running it.
type Declaration struct {
	Name     string        `json:"name"`
	Help     string        `json:"help"`
	Settings *setting.Decl `json:"settings"` // the common settings, then the kind's own
	Outputs  []Output      `json:"outputs"`
}

// Kind is a kind of sensor, ready to be configured from a scene.
type Kind struct {
	Declaration
	configure func(c *Config, own setting.Value, names setting.Names) setting.Problems
}

var registry struct {
	sync.RWMutex
	kinds map[string]*Kind
}

// Register makes a kind available to scenes, the inspector and the schema. Call
// it from an init function. It panics if the definition is faulty or its name
// is taken.
func Register[S, M any](d Definition[S, M]) {
	kind := d.Kind()
	registry.Lock()
	defer registry.Unlock()
	if registry.kinds[d.Name] != nil {
		panic(fmt.Sprintf("sensor: the kind %q is registered twice", d.Name))
	}
	if registry.kinds == nil {
		registry.kinds = map[string]*Kind{}
	}
	registry.kinds[d.Name] = kind
}

// Lookup returns a registered kind.
func Lookup(name string) (*Kind, bool) {
	registry.RLock()
	defer registry.RUnlock()
	kind, ok := registry.kinds[name]
	return kind, ok
}

// Kinds returns the registered kinds by name.
func Kinds() []*Kind {
	registry.RLock()
	defer registry.RUnlock()
	var kinds []*Kind
	for _, name := range slices.Sorted(maps.Keys(registry.kinds)) {
		kinds = append(kinds, registry.kinds[name])
	}
	return kinds
}

// Kind returns the kind that a definition describes, without registering it.
func (d Definition[S, M]) Kind() *Kind {
	own := setting.Of[S]()
	kind, err := d.Declared(own, func(v setting.Value, names setting.Names, s *S) setting.Problems {
		return setting.Decode(own, v, names, s)
	})
	if err != nil {
		panic("sensor: " + err.Error())
	}
	return kind
}

// Declared is like Kind, for settings that are declared while the program runs,
// as a script's are. decode reads a value that own describes.
func (d Definition[S, M]) Declared(own *setting.Decl, decode func(setting.Value, setting.Names, *S) setting.Problems) (*Kind, error) {
	if d.Name == "" || d.Update == nil {
		return nil, fmt.Errorf("the kind %q needs a Name and an Update", d.Name)
	}
	for i, out := range d.Outputs {
		if slices.ContainsFunc(d.Outputs[:i], func(o Output) bool { return o.Name == out.Name }) {
			return nil, fmt.Errorf("the kind %q declares the output %q twice", d.Name, out.Name)
		}
	}
	decl, err := withCommon(own, d.Alerts)
	if err != nil {
		return nil, fmt.Errorf("the kind %q: %w", d.Name, err)
	}
	decl.Name, decl.Help = d.Name, d.Help
	state := newKeeper[M]()
	return &Kind{
		Declaration: Declaration{Name: d.Name, Help: d.Help, Settings: decl, Outputs: d.Outputs},
		configure: func(c *Config, v setting.Value, names setting.Names) setting.Problems {
			s := new(S)
			if problems := decode(v, names, s); len(problems) > 0 {
				return problems
			}
			if err := d.bind(c, s, state, names); err != nil {
				return setting.Problems{{Pos: v.Pos, Message: err.Error()}}
			}
			return nil
		},
	}, nil
}

// Configure returns a sensor of this kind from Go values, for a game that has
// no scene file. Start the settings from [setting.Defaults]. layers names the
// layers in order. The common settings start at their defaults. Settings that a
// scene could not hold are an error.
func (d Definition[S, M]) Configure(name string, s S, layers []string) (*Config, error) {
	c := &Config{Name: name, Kind: d.Kind(), Common: setting.Defaults[Common]()}
	c.Type, c.Alerts = d.Name, d.Alerts
	own, names := setting.Of[S](), setting.Names{Layers: layers}
	if problems := setting.Decode(own, setting.Encode(own, &s, names), names, new(S)); len(problems) > 0 {
		return nil, problems
	}
	if err := d.bind(c, &s, newKeeper[M](), names); err != nil {
		return nil, err
	}
	return c, nil
}

// bind closes the definition's functions over one sensor's settings.
func (d Definition[S, M]) bind(c *Config, s *S, state *keeper[M], names setting.Names) error {
	if d.Prepare != nil {
		if err := d.Prepare(s, names); err != nil {
			return err
		}
	}
	if d.Reach != nil {
		c.Reach = d.Reach(s)
	}
	if d.Inputs != nil {
		c.inputs = d.Inputs(s)
	}
	if d.regions != nil {
		c.regions = func(buf []Region, p *Pulse) []Region { return d.regions(buf, p, s) }
	}
	if d.glimpse != nil {
		c.glimpse = func(p *Pulse, own physics2d.BodyID) float64 { return d.glimpse(p, s, own) }
	}
	c.continuous = d.continuous != nil && d.continuous(s)
	if d.obstacles != nil {
		c.obstacles = new(d.obstacles(s))
	}
	c.update = func(p *Pulse) {
		m := state.load(p)
		if p.question.Noise != nil && d.Listen != nil {
			d.Listen(p, s, m, *p.question.Noise)
		}
		d.Update(p, s, m)
		state.store(p, m)
	}
	if d.Listen != nil {
		c.listen = func(p *Pulse, noises []Noise) {
			m := state.load(p)
			for i := 0; i < len(noises) && p.fault == ""; i++ {
				p.result.clear()
				p.fooled, p.casts, p.inside = false, 0, p.inside[:0]
				d.Listen(p, s, m, noises[i])
			}
			state.store(p, m)
		}
	}
	if d.Draw != nil {
		c.draw = func(g *gizmo.List, p *Pulse) {
			m := state.load(p)
			if !d.drawsAlone {
				d.Update(p, s, m)
			}
			if p.fault == "" {
				p.sort()
				d.Draw(g, p, s, m)
			}
			state.store(p, m)
		}
	}
	return nil
}

// keeper moves a kind's state between its flattened form and a Go value.
type keeper[M any] struct {
	codec plain.Typed[M]
	zero  []uint64
	none  *M // shared by every pulse when M holds nothing
	pool  sync.Pool
}

func newKeeper[M any]() *keeper[M] {
	k := &keeper[M]{codec: plain.For[M]()}
	k.zero = k.codec.Append(nil, new(M))
	if len(k.zero) == 0 {
		k.none = new(M)
	}
	k.pool.New = func() any { return new(M) }
	return k
}

func (k *keeper[M]) load(p *Pulse) *M {
	if k.none != nil {
		return k.none
	}
	m := k.pool.Get().(*M)
	// State that an older version of the kind saved may not fit; it starts afresh.
	if rest, err := k.codec.Read(p.reading.Saved, m); err != nil || len(rest) > 0 {
		_, _ = k.codec.Read(k.zero, m)
	}
	return m
}

func (k *keeper[M]) store(p *Pulse, m *M) {
	if k.none != nil {
		return
	}
	if !p.preview {
		p.reading.Saved = k.codec.Append(p.reading.Saved[:0], m)
	}
	k.pool.Put(m)
}

// Absent returns a stand-in for a kind that cannot run here, so that what it
// recorded can still be viewed. It accepts any settings and senses nothing.
func Absent(d Declaration) *Kind {
	return &Kind{Declaration: d, configure: func(c *Config, _ setting.Value, _ setting.Names) setting.Problems {
		c.update = func(p *Pulse) { p.Fail(fmt.Sprintf("the sensor type %q cannot run here", d.Name)) }
		return nil
	}}
}
