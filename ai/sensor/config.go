package sensor

import (
	"fmt"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/gizmo"
	"sightline/ai/setting"
	"sightline/physics2d"
)

// Manual is the Interval of a sensor that pulses only when asked.
const Manual = -1

// Common holds the settings that every kind of sensor has.
type Common struct {
	Type     string              `required:"true" help:"The kind of sensor."`
	Enabled  bool                `default:"true" help:"A disabled sensor senses nothing."`
	Interval float64             `unit:"s" min:"0" max:"86400" soft:"0,2" default:"0.5" words:"manual=-1" help:"Time between pulses. 0 is every tick; manual pulses only on command."`
	Phase    *float64            `unit:"s" min:"0" max:"86400" soft:"0,2" help:"Time of the first pulse. Unset, agents are staggered by their ids."`
	Alerts   *alert.Feed         `help:"What this sensor does to the alert. false feeds neither alert nor threat."`
	Outputs  setting.Map[string] `ref:"key" help:"The blackboard key for each output. Unwired, the key is SENSOR.OUTPUT."`
}

// Config is one sensor with its settings. It does not change once it is in a
// rig, so agents can share it.
type Config struct {
	Name string
	Kind *Kind
	Common
	Reach float64 // beyond this distance from the agent nothing is detected; 0 if not known

	inputs []string
	update func(*Pulse)
	listen func(*Pulse, []Noise)
	draw   func(*gizmo.List, *Pulse)

	regions    func([]Region, *Pulse) []Region
	obstacles  *physics2d.Mask
	glimpse    func(*Pulse, physics2d.BodyID) float64
	continuous bool // it keeps watch between pulses
}

// Listens reports whether the sensor takes in noises. Its signals are then of
// things that happened, and count once instead of on every tick they stand.
func (c *Config) Listens() bool { return c.listen != nil }

// Schedule returns the tick of the first pulse for an agent, and the ticks
// between pulses. The period is 0 for a manual sensor.
func (c *Config) Schedule(agentID string) (first, period int) {
	return c.schedule(stagger(agentID))
}

func (c *Config) schedule(stagger uint32) (first, period int) {
	if c.Interval == Manual {
		return math.MaxInt32, 0
	}
	period = max(1, ai.Ticks(c.Interval))
	if c.Phase != nil {
		return ai.Ticks(*c.Phase), period
	}
	return int(stagger % uint32(period)), period
}

// stagger is FNV-1a with a final mix, so that ids in a series spread evenly.
func stagger(id string) uint32 {
	h := uint32(2166136261)
	for i := range len(id) {
		h = (h ^ uint32(id[i])) * 16777619
	}
	h = (h ^ h>>16) * 0x45d9f3b
	return h ^ h>>16
}

// withCommon returns the declaration of the common settings and a kind's own.
func withCommon(own *setting.Decl, alerts *alert.Feed) (*setting.Decl, error) {
	all := *setting.Of[Common]()
	all.Fields = slices.Clone(all.Fields)
	for i, field := range all.Fields {
		if own.Field(field.Name) != nil {
			return nil, fmt.Errorf("every sensor already has a setting called %q", field.Name)
		}
		if field.Name == "alerts" && alerts != nil {
			all.Fields[i] = field.WithDefault(setting.MapValue(
				setting.Entry{Key: "weight", Value: setting.NumberValue(alerts.Weight)},
				setting.Entry{Key: "cap", Value: setting.TextValue(alerts.Cap.String())},
				setting.Entry{Key: "instant", Value: setting.TextValue(alerts.Instant.String())}))
		}
	}
	all.Fields = append(all.Fields, own.Fields...)
	return &all, nil
}

// Configure returns a sensor of this kind from a value in a scene. The paths of
// the problems are relative to the sensor.
func (k *Kind) Configure(name string, v setting.Value, names setting.Names) (*Config, setting.Problems) {
	common := *setting.Of[Common]()
	split := min(len(common.Fields), len(k.Settings.Fields))
	common.Fields = k.Settings.Fields[:split]

	var problems setting.Problems
	shared, own := setting.MapValue(), setting.MapValue()
	shared.Pos, own.Pos = v.Pos, v.Pos
	for _, entry := range v.Map {
		switch i := slices.IndexFunc(k.Settings.Fields, func(f *setting.Decl) bool { return f.Name == entry.Key }); {
		case i < 0:
			problems = append(problems, setting.Problem{Pos: entry.KeyPos, Path: entry.Key,
				Message: fmt.Sprintf("a sensor of type %s has no setting %q%s", k.Name, entry.Key, setting.Hint(entry.Key, k.Settings.FieldNames()))})
		case i < split:
			shared.Map = append(shared.Map, entry)
		default:
			own.Map = append(own.Map, entry)
		}
	}
	c := &Config{Name: name, Kind: k}
	problems = append(problems, setting.Decode(&common, shared, names, &c.Common)...)
	return c, append(problems, k.configure(c, own, names)...)
}
