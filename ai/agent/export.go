package agent

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"sightline/ai/faction"
	"sightline/ai/sensor"
	"sightline/ai/setting"
)

// Export is the tuned settings of a scene, as `sightline export` writes them.
type Export struct {
	Layers     []string            // their names, by number
	Archetypes map[string]Settings // by name
	Agents     map[string]Settings // by id
	Attitudes  faction.Attitudes
}

// ReadExport reads the JSON of `sightline export`, which must be in the plain conventions: metres, degrees, Y up.
// It refuses a side view. A custom kind of sensor must have been registered.
// Settings that this build does not know are passed over.
func ReadExport(text []byte) (*Export, error) {
	const version = 1
	var file struct {
		Version     int `json:"sightline_export"`
		Engine      string
		View        string
		Conventions struct {
			PerMetre float64 `json:"units_per_metre"`
		}
		Layers                        []string
		Archetypes, Agents, Attitudes setting.Value
	}
	if err := json.Unmarshal(text, &file); err != nil {
		return nil, fmt.Errorf("this is not the JSON that sightline export writes: %w", err)
	}
	switch {
	case file.Version == 0:
		return nil, errors.New(`this is not an export, since it has no "sightline_export"; write one with: sightline export SCENE -o FILE.json`)
	case file.Version > version:
		return nil, fmt.Errorf("the export is in format %d, and this build reads up to format %d", file.Version, version)
	case file.Engine != "plain" || file.Conventions.PerMetre != 1:
		return nil, fmt.Errorf("the export is for the engine %q at %v units a metre; write it again with no --engine and no --scale",
			file.Engine, file.Conventions.PerMetre)
	case file.View == "side":
		return nil, errors.New("the export is of a side view, and a game's own squad runs only from above: its agents would not fall, jump or go by their footing")
	}
	names := setting.Names{Layers: file.Layers}
	archetypes, archetypesErr := readAll("archetypes", file.Archetypes, names)
	agents, agentsErr := readAll("agents", file.Agents, names)
	var teams sides
	sidesErr := decodeExported(setting.MapValue(setting.Entry{Key: "attitudes", Value: file.Attitudes}), names, &teams).Err()
	if err := errors.Join(archetypesErr, agentsErr, sidesErr); err != nil {
		return nil, err
	}
	return &Export{Layers: file.Layers, Archetypes: archetypes, Agents: agents, Attitudes: teams.Attitudes}, nil
}

func readAll(section string, v setting.Value, names setting.Names) (map[string]Settings, error) {
	all := map[string]Settings{}
	for _, e := range v.Map {
		settings, err := readSettings(e.Value, names)
		if err != nil {
			return nil, fmt.Errorf("%s.%s: %w", section, e.Key, err)
		}
		all[e.Key] = settings
	}
	return all, nil
}

// sides is the part of an export that says how teams regard each other.
type sides struct{ Attitudes faction.Attitudes }

// wiring is the part of an export's entry that makes a rig, beside the sensors.
type wiring struct{ Keys setting.Map[sensor.Key] }

func readSettings(v setting.Value, names setting.Names) (Settings, error) {
	var settings Settings
	var wires wiring
	problems := slices.Concat(decodeExported(v, names, &settings), decodeExported(v, names, &wires))
	// An archetype may leave a required setting, such as a party's leader, to its objects.
	problems = slices.DeleteFunc(problems, func(p setting.Problem) bool { return p.Missing })
	if err := problems.Err(); err != nil {
		return settings, err
	}
	sensors, _ := v.Get("sensors")
	var configs []*sensor.Config
	for _, e := range sensors.Map {
		typed, _ := e.Value.Get("type")
		kind, known := sensor.Lookup(typed.Text)
		if !known {
			return settings, fmt.Errorf("sensors.%s is of type %q, which this program has not registered; only Go sensors run in a game", e.Key, typed.Text)
		}
		config, problems := kind.Configure(e.Key, asWritten(kind.Settings, e.Value), names)
		if err := problems.Err(); err != nil {
			return settings, fmt.Errorf("sensors.%s: %w", e.Key, err)
		}
		configs = append(configs, config)
	}
	if len(configs)+len(wires.Keys) == 0 {
		return settings, nil
	}
	settings.Rig, problems = sensor.NewRig(configs, wires.Keys)
	return settings, problems.Err()
}

func decodeExported[T Settings | wiring | sides](v setting.Value, names setting.Names, into *T) setting.Problems {
	d := setting.Of[T]()
	return setting.Decode(d, asWritten(d, v), names, into)
}

// asWritten turns an exported value back into what a scene file would say.
func asWritten(d *setting.Decl, v setting.Value) setting.Value {
	switch {
	case v.Form == setting.IsNull && d.Optional && d.Kind == setting.KindGroup:
		return setting.BoolValue(false)
	case d.Kind == setting.KindShape && v.Form == setting.IsMap:
		return shapeAsWritten(v)
	case d.Kind == setting.KindList && v.Form == setting.IsList:
		items := make([]setting.Value, len(v.List))
		for i, item := range v.List {
			items[i] = asWritten(d.Elem, item)
		}
		return setting.ListValue(items...)
	case (d.Kind == setting.KindGroup || d.Kind == setting.KindMap) && v.Form == setting.IsMap:
		known := setting.MapValue()
		for _, e := range v.Map {
			if field := d.At(e.Key); field != nil {
				known.Map = append(known.Map, setting.Entry{Key: e.Key, Value: asWritten(field, e.Value)})
			}
		}
		return known
	}
	return v
}

func shapeAsWritten(v setting.Value) setting.Value {
	kind, _ := v.Get("type")
	size := v.Without([]string{"type"})
	if len(size.Map) == 1 {
		size = size.Map[0].Value
	}
	return setting.MapValue(setting.Entry{Key: kind.Text, Value: size})
}
