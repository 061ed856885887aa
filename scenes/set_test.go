package scenes

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sightline/ai/setting"
)

func mustSet(t *testing.T, s *Scene, path, value string) *Scene {
	t.Helper()
	next, err := s.Set(path, yamlValue(t, value))
	if err != nil {
		t.Fatalf("set %s: %v", path, err)
	}
	return next
}

// meaning prints all that a scene means, for comparing two.
func meaning(s *Scene) string {
	names := setting.Names{Layers: s.Layers}
	lines := []string{setting.Encode(settingsDecl, &s.Settings, names).String()}
	for _, o := range s.Objects {
		plain := *o
		plain.Sensors = nil
		lines = append(lines, fmt.Sprint(setting.Encode(objectDecl, &plain, names), o.Parts, o.PartIDs))
		for i, named := range o.Sensors {
			c := o.Rig.Sensors[i]
			lines = append(lines, fmt.Sprint(" ", c.Name, " ", setting.Fill(c.Kind.Settings, named.Value, names), c.Reach, c.Interval, o.Rig.Keys, o.Rig.Temporal))
		}
	}
	return strings.Join(lines, "\n")
}

func TestSetChangesOnlyWhatItMust(t *testing.T) {
	s := mustResolve(t, barracks)
	before := meaning(s)
	for _, c := range [][5]string{ // path, value, where to look, what is there, the objects that change
		{"gus.sensors.watch.zones.0.range", "5", "gus.sensors.watch.zones.1.range", "9", "gus"},
		{"big bob.leash.heal", "true", "big bob.leash.radius", "12", "big bob"},
		{"ann.leash.heal", "true", "ann.leash.heal", "true", "ann"},
		{"gus.at.y", "3", "gus.at", "[-4, 3]", "gus"},
		{"ann.shape.circle", "2", "ann.shape", "{circle: 2}", "ann"},
		{"ann.shape.box", "[1, 2]", "ann.shape", "{box: [1, 2]}", "ann"},
		{"gus.patrol.points.2", "[0, 3]", "gus.patrol.points.2.at", "[0, 3]", "gus"},
		{"gus.patrol.points.0", "null", "gus.patrol.points.0.at", "[4, 0]", "gus"},
		{"thief.path.1.x", "2", "thief.path.1", "{time: 6, x: 2, y: 3, facing: null}", "thief"},
		{"gus.sensors.eyes.range", "null", "gus.sensors.eyes.range", "10", "gus"},
		{"ann.sensors.ears.muffled_by.glass", "0.1", "ann.sensors.ears.muffled_by.wall", "0.7", "ann"},
		{"ann.sensors.eyes.detects.1", "glass", "ann.sensors.eyes.detects", "[character, glass]", "ann"},
		{"ann.archetype", "veteran", "ann.speed", "2", "ann"},
		{"ann.properties.ammo", "2", "ann.properties", "{ammo: 2}", "ann"},
		{"guard.speed", "3", "ann.speed", "3", "ann"},
		{"guard.sensors.eyes.range", "3", "big bob.sensors.eyes.range", "3", "ann,big bob"},
		{"guard.team", "red", "gus.team", "red", "ann,big bob,gus"},
		{"lights.hall.on", "false", "lights.0.on", "false", ""},
		{"properties.exit.x", "7", "properties.exit", "[7, 2]", ""},
		{"seed", "4", "seed", "4", ""},
	} {
		next := mustSet(t, s, c[0], c[1])
		wantValues(t, next, map[string]string{c[2]: c[3]})
		var changed []string
		for i, o := range next.Objects {
			if o != s.Objects[i] {
				changed = append(changed, o.ID)
			}
			if o.Rig != s.Objects[i].Rig && !strings.Contains(c[0], "sensors") && !strings.Contains(c[0], "archetype") {
				t.Errorf("%s gave %s a new rig", c[0], o.ID)
			}
		}
		if strings.Join(changed, ",") != c[4] || meaning(s) != before {
			t.Errorf("%s changed %q, or the old scene", c[0], changed)
		}
	}
}

func TestSetRefuses(t *testing.T) {
	s := mustResolve(t, barracks+"expect: [{object: gus, key: ears.found, equals: true}]")
	s = mustSet(t, s, "ann.party", "gus")
	before := meaning(s)
	for _, path := range []string{"gus.speed", "gus.at.x", "gus.sensors.eyes.range", "ann.properties.ammo", "ambient_light"} {
		if _, err := s.Set(path, setting.NumberValue(math.NaN())); err == nil {
			t.Errorf("%s took NaN", path)
		}
	}
	for _, c := range [][3]string{
		{"gsu.speed", "1", `(did you mean "gus"?)`},
		{"gus.sped", "1", `gus has no setting "sped" (did you mean "speed"?)`},
		{"gus.ears.range", "1", "ears is a sensor, so the path is gus.sensors.ears.range"},
		{"guard.eyes.range", "1", "eyes is a sensor, so the path is guard.sensors.eyes.range"},
		{"gus.patrol.0.wait", "1", "so the path is gus.patrol.points.0.wait"},
		{"expect", "[{object: gus, never_detects: gate/bar}]", "gus senses only whole objects with its sensors; name gate"},
		{"gus.sensors.eyse.range", "1", `gus.sensors has no sensor "eyse" (did you mean "eyes"?)`},
		{"gus.sensors.eyes.rnage", "1", `gus.sensors.eyes has no setting "rnage" (did you mean "range"?)`},
		{"gus.sensors.watch.zones.2.range", "1", `has 2 items`},
		{"gus.speed.x", "1", `gus.speed is a single value`},
		{"gus.speed", "-1", `gus: speed must be at least 0`},
		{"guard.sensors.eyes.fov", "400", `at most 360`},
		{"gus", "1", `must go on to a setting`},
		{"gus.id", "hal", `id can't be changed`},
		{"lights.hall.id", "x", `id can't be changed`},
		{"lights.hal.on", "true", `(did you mean "hall"?)`},
		{"layers", "[a]", `only in the scene's file`},
		{"properties.alram", "true", `(did you mean "alarm"?)`},
		{"ann.properties.ammo", "lots", `so it can't be "lots"`},
		{"gus.party", "ann", `cycle`},
		{"veteran.extend", "null", `type is required`},
		{"guard.extend", "veteran", `cycle`},
		{"thief.path.1.time", "-1", `at least 0`},
		{"gus.sensors.ears", "false", `gus has no key "ears.found"`},
	} {
		if _, err := s.Set(c[0], yamlValue(t, c[1])); err == nil || !strings.Contains(err.Error(), c[2]) || meaning(s) != before {
			t.Errorf("%s = %s gives %v; want %s", c[0], c[1], err, c[2])
		}
	}
}

// The oracle keeps a flat table of paths for each layer, and takes the first along the chain that has the path.
func TestSetAgreesWithFlatTables(t *testing.T) {
	under := map[string]string{"gus": "veteran", "ann": "guard", "veteran": "guard", "guard": ""}
	defaults := map[string]float64{"turn_speed": 360, "alert.hold.unaware": 2, "sensors.eyes.alerts.weight": 1, "leash.timeout": 30, "keys.last_seen.duration": 5}
	start := mustResolve(t, barracks)
	rapid.Check(t, func(t *rapid.T) {
		s, tables := start, map[string]float64{}
		for range rapid.IntRange(1, 8).Draw(t, "edits") {
			path := rapid.SampledFrom(slices.Sorted(maps.Keys(under))).Draw(t, "layer") + "." + rapid.SampledFrom(slices.Sorted(maps.Keys(defaults))).Draw(t, "path")
			var v setting.Value
			if delete(tables, path); rapid.Bool().Draw(t, "set") {
				v = setting.NumberValue(float64(rapid.IntRange(1, 5).Draw(t, "value")))
				tables[path] = v.Number
			}
			var err error
			if s, err = s.Set(path, v); err != nil {
				t.Fatal(err)
			}
		}
		for _, id := range []string{"gus", "ann"} {
			o := s.object(id)
			for path, got := range map[string]float64{"turn_speed": o.TurnSpeed, "alert.hold.unaware": o.Alert.Hold.Unaware,
				"sensors.eyes.alerts.weight": o.sensor("eyes").Alerts.Weight, "leash.timeout": o.Leash.Timeout, "keys.last_seen.duration": o.Rig.Temporal[0].Duration} {
				layer := id
				for layer != "" && tables[layer+"."+path] == 0 {
					layer = under[layer]
				}
				want, origin, from := tables[layer+"."+path], FromArchetype, layer
				switch layer {
				case "":
					want, origin = defaults[path], FromDefault
				case id:
					origin, from = FromObject, ""
				}
				if found, _ := s.Lookup(id + "." + path); got != want || found.Value.Number != want || found.Origin != origin || found.Archetype != from {
					t.Fatalf("%s.%s is %v, found as %v from %v %s; want %v from %q", id, path, got, found.Value, found.Origin, found.Archetype, want, layer)
				}
			}
		}
	})
}

// everyPath lists the paths to and through a value.
func everyPath(path string, v setting.Value) []string {
	paths := []string{path}
	for i, item := range v.List {
		paths = append(paths, everyPath(joinPath(path, fmt.Sprint(i)), item)...)
	}
	for _, e := range v.Map {
		paths = append(paths, everyPath(joinPath(path, e.Key), e.Value)...)
	}
	return paths
}

// Any edit at all is refused, or gives the scene that loading the edited file gives.
func TestSetEqualsLoadingTheEditedFile(t *testing.T) {
	var values []setting.Value
	for _, text := range []string{"null", "null", "true", "false", "0", "1", "3", "3", "gus", "guard", "sphere", "wall", "all", "linear", "[1, 2]", "[]", "{}", "{circle: 2}", "[[0, 1], [1, 1]]"} {
		values = append(values, yamlValue(t, text))
	}
	accepted, cases := 0, 0
	rapid.Check(t, func(rt *rapid.T) {
		cases++
		d, _ := ParseDocument("s.yaml", []byte(barracks))
		s := mustResolve(t, barracks)
		for range 12 {
			owner := rapid.SampledFrom([]string{"", "gus", "ann", "big bob", "thief", "gate", "guard", "veteran"}).Draw(rt, "owner")
			whole, _ := s.Lookup(owner)
			paths := everyPath(owner, whole.Value)
			path := paths[rapid.Uint64().Draw(rt, "path")*2654435761%uint64(len(paths))]
			if found, err := s.Lookup(path); err != nil || found.Decl == nil {
				rt.Fatalf("%s is listed but not found: %v", path, err)
			}
			v := rapid.SampledFrom(values).Draw(rt, path)
			next, refused := s.Set(path, v)
			if err := d.SetPath(s, path, v); (err == nil) != (refused == nil) {
				rt.Fatalf("Set gives %v, and SetPath %v", refused, err)
			}
			if refused != nil {
				continue
			}
			accepted++
			s = next
			loaded, err := d.Resolve()
			if err != nil {
				rt.Fatalf("%v\n%s", err, d.Bytes())
			}
			if meaning(loaded) != meaning(s) {
				rt.Fatalf("Set gives\n%s\nand loading gives\n%s", meaning(s), meaning(loaded))
			}
		}
	})
	if accepted < cases {
		t.Errorf("only %d edits were accepted in %d cases", accepted, cases)
	}
}

func TestSetPathKeepsShorthands(t *testing.T) {
	for _, c := range [][4]string{
		{"guard.leash.radius", "9", "leash: 12", "leash: 9"},
		{"thief.path.1.y", "4", "[6, 9, 3]", "[6, 9, 4]"},
		{"gus.patrol.points.1.at.x", "5", "[4, 0]]", "[5, 0]]"},
		{"gus.sensors.eyes.range", "null", " sensors: {eyes: {range: 12}},", ""},
	} {
		d, _ := ParseDocument("s.yaml", []byte(barracks))
		if err := d.SetPath(mustResolve(t, barracks), c[0], yamlValue(t, c[1])); err != nil || string(d.Bytes()) != strings.Replace(barracks, c[2], c[3], 1) {
			t.Errorf("%s: %v\n%s", c[0], err, d.Bytes())
		}
	}
}

func TestLookupDescribesAWholeObject(t *testing.T) {
	s := mustResolve(t, barracks)
	gus, err := s.Lookup("gus")
	if err != nil || gus.Decl.At("sensors", "eyes", "range").Unit != "m" || gus.Decl.At("properties", "ammo").Kind != setting.KindFloat {
		t.Fatal("sensors and properties must be declared by their types", err)
	}
	if field(gus.Value, "sensors", "eyes", "range").Number != 12 || field(gus.Inherited, "sensors", "eyes", "range").Number != 10 {
		t.Errorf("got %v", gus.Value)
	}
	if fov, _ := s.Lookup("veteran.sensors.eyes.fov"); !fov.Overridden || fov.Inherited.Number != 90 || fov.Pos.Line != 6 {
		t.Errorf("got %+v", fov)
	}
	if radius, _ := s.Lookup("big bob.leash.radius"); !radius.Absent || radius.Origin != FromDefault {
		t.Errorf("a leash that is off hides the archetype's: %+v", radius)
	}
}
