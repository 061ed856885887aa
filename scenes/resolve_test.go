package scenes

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

const barracks = `sightline: 1
ambient_light: 0.5
lights: [{id: hall, at: [0, 1]}, {at: [5, 5]}]
properties: {alarm: false, exit: [1, 2]}
archetypes:
  veteran: {extend: guard, speed: 2, alert: {hold: {combat: 20}}, sensors: {eyes: {fov: 120}}}
  guard:
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.5
    sensors:
      eyes: {type: optical, range: 10, fov: 90, outputs: {position: last_seen}}
      ears: {type: auditory, muffled_by: {wall: 0.7}}
      watch: {type: optical, zones: [{range: 4, fov: 30}, {range: 9, fov: 100}]}
    keys:
      last_seen: {type: vector, temporal: true, validity: has_target}
    alert: {time_to_detect: 2, hold: {alert: 6}}
    leash: 12
    properties: {ammo: 6}
objects:
  - {id: wall, at: [0, 6], shape: {box: [20, 0.5]}, layer: wall}
  - {id: gus, archetype: veteran, at: [-4, 0], sensors: {eyes: {range: 12}}, patrol: [[-4, 0], [4, 0]]}
  - {id: ann, archetype: guard, at: [1, 0]}
  - {id: big bob, archetype: guard, at: [2, 0], speed: 0, leash: false, team: null}
  - {id: thief, shape: {circle: 0.4}, layer: character, team: thieves, path: [[0, 9, -5], [6, 9, 3]]}
  - {id: gate, at: [9, 9], shape: {box: [1, 1]}, layer: wall, height: 1, door: true,
     colliders: [{id: bar, at: [1, 0], shape: {circle: 1}, layer: glass}, {shape: {circle: 2}, height: 3}]}
`

func resolveText(text string) (*Scene, error) {
	d, err := ParseDocument("s.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	return d.Resolve()
}

func mustResolve(t testing.TB, text string) *Scene {
	t.Helper()
	s, err := resolveText(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func yamlValue(t testing.TB, text string) setting.Value {
	t.Helper()
	v, err := ParseValue(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func wantValues(t *testing.T, s *Scene, values map[string]string) {
	t.Helper()
	for path, want := range values {
		if found, err := s.Lookup(path); err != nil || found.Value.String() != want {
			t.Errorf("%s is %v, %v; want %s", path, found.Value, err, want)
		}
	}
}

func TestOverridesMergeFieldByField(t *testing.T) {
	s := mustResolve(t, barracks)
	gus, ann, bob := s.object("gus"), s.object("ann"), s.object("big bob")
	if want := (alert.Settings{TimeToDetect: 2, Hold: alert.Hold{Unaware: 2, Suspicious: 3, Alert: 6, Combat: 20}}); gus.Alert != want {
		t.Errorf("gus's alert is %+v", gus.Alert)
	}
	if gus.Speed != 2 || ann.Speed != 1.5 || bob.Speed != 0 || bob.Team != "guards" || bob.Leash != nil || ann.Leash.Radius != 12 {
		t.Error("zero and false must override, and null must not")
	}
	if gus.sensor("eyes").Reach != 12 || ann.sensor("eyes").Reach != 10 {
		t.Error("the range did not reach the sensors")
	}
	if ann.Rig != bob.Rig || gus.Rig == ann.Rig || gus.sensor("ears") != ann.sensor("ears") {
		t.Error("what is not overridden must be shared")
	}
	wantValues(t, s, map[string]string{"gus.sensors.eyes.fov": "120", "gus.sensors.eyes.range": "12", "gus.sensors.eyes.outputs.position": "last_seen"})
	if i, ok := s.Index("gate"); !ok || i != 2 || s.Objects[i].Entry != 5 || s.Objects[i].Pos.Line != 27 {
		t.Errorf("gate is at %d: %v", i, s.Objects[i].Pos)
	}
}

func TestPartsTakeTheirObjectsLayerAndHeight(t *testing.T) {
	gate := mustResolve(t, barracks).object("gate")
	want := []physics2d.Collider{
		{Shape: geom.NewBox(1, 1), Layer: 0, Height: 1},
		{Shape: geom.NewCircle(1), Offset: geom.Pose{At: geom.V(1, 0)}, Layer: 1, Height: 1},
		{Shape: geom.NewCircle(2), Layer: 0, Height: 3},
	}
	if fmt.Sprint(gate.Parts) != fmt.Sprint(want) || !slices.Equal(gate.PartIDs, []string{"", "bar", ""}) {
		t.Errorf("got %v, %q", gate.Parts, gate.PartIDs)
	}
}

func TestSensorOverrides(t *testing.T) {
	s := mustResolve(t, barracks+`  - {id: deaf, archetype: guard, sensors: {ears: false, nose: sphere}, keys: {last_seen: false}}
  - {id: odd, archetype: guard, sensors: {eyes: {type: sphere}, ears: {alerts: {weight: 2}}}}
  - {id: twin, archetype: veteran, sensors: {eyes: {range: 12}}}
`)
	if deaf := s.object("deaf"); !slices.Equal(deaf.Sensors.Names(), []string{"eyes", "watch", "nose"}) || len(deaf.Rig.Temporal) > 0 {
		t.Errorf("deaf has %v and %v", deaf.Sensors.Names(), deaf.Rig.Temporal)
	}
	odd := s.object("odd")
	if eyes, _ := odd.Sensors.Get("eyes"); eyes.String() != "{type: sphere, outputs: {position: last_seen}}" {
		t.Errorf("a change of type keeps %v", eyes)
	}
	if got := *odd.sensor("ears").Alerts; got.Weight != 2 || got.Cap != alert.Alert {
		t.Errorf("overriding the weight must keep hearing's cap: %+v", got)
	}
	if s.object("twin").Rig != s.object("gus").Rig {
		t.Error("equal overrides must share a rig")
	}
}

func TestUnnamedObjectsAndOddNames(t *testing.T) {
	s := mustResolve(t, "{sightline: 1, archetypes: {guard: {speed: 1}}, objects: [{}, {archetype: guard}, {id: object-1}, {id: 007}, {id: guard, speed: 3}, {id: seed, speed: 4}]}")
	var ids []string
	for _, o := range s.Objects {
		ids = append(ids, o.ID)
	}
	if want := []string{"007", "guard", "guard-2", "object-1", "object-1_", "seed"}; !slices.Equal(ids, want) {
		t.Errorf("got %q", ids)
	}
	wantValues(t, s, map[string]string{"guard.speed": "3", "archetypes.guard.speed": "1", "seed": "0", "seed.speed": "4", "guard-2.id": "guard-2"})
}

func TestAnArchetypeMayLeaveARequiredSettingToItsObjects(t *testing.T) {
	const wolves = "sightline: 1\narchetypes: {wolf: {party: {spacing: 3}}, cub: {extend: wolf}}\nobjects:\n- {id: a, archetype: cub, party: a}\n"
	if p := mustResolve(t, wolves).object("a").Party; p.Leader != "a" || p.Spacing != 3 {
		t.Errorf("got %+v", p)
	}
	if _, err := resolveText(wolves + "- {id: b, archetype: cub}\n- {id: c, archetype: wolf}"); fmt.Sprint(err) != "s.yaml:2:28: b: party.leader is required" {
		t.Errorf("got %v", err)
	}
}

// Each case adds lines to the barracks. It must give one problem, at the place marked with ‸.
func TestProblems(t *testing.T) {
	for lines, want := range map[string]string{
		"‸sede: 3": `unknown setting "sede" (did you mean "seed"?)`,
		"layers: [wall, glass, character, ‸wall]": `the layer "wall" is used twice; the first is on line 29`,
		"  - ‸gus":                                                 `an object must be a map`,
		"  - {id: ‸gus}":                                           `the object id "gus" is used twice; the first is on line 23`,
		"  - {id: ‸a.b}":                                           `"a.b" can't be used as an object id: it holds a dot`,
		"  - {id: x, ‸sped: 1}":                                    `x: unknown setting "sped" (did you mean "speed"?)`,
		"  - {id: x, speed: ‸.nan}":                                `not a finite number`,
		"  - {id: x, at: ‸[1e7, 0]}":                               `x: at must be within 1000000 of zero`,
		"  - {id: x, layer: ‸wal}":                                 `unknown layer "wal" (did you mean "wall"?)`,
		"  - {id: x, archetype: ‸gurad}":                           `unknown archetype "gurad" (did you mean "guard"?)`,
		"  - {id: x, color: ‸red}":                                 `color must be like`,
		"  - {id: x, properties: {a: ‸{b: 1}}}":                    `properties.a must be true, false, a number, text or [x, y]`,
		"  - {id: x, properties: {a: ‸[1]}}":                       `properties.a must be two numbers`,
		"  - {id: x, path: [[2, 0, 0], ‸[1, 0, 0]]}":               `must be in order, but 1 s follows 2 s`,
		"  - {id: x, party: ‸y}\n  - {id: y, party: x}":            `cycle: x -> y -> x`,
		"  - {id: x, party: ‸$target}":                             `only in the commands of a rule`,
		"  - {id: x, sensors: {e: {type: ‸optcal}}}":               `x.sensors.e: unknown sensor type "optcal" (did you mean "optical"?)`,
		"  - {id: x, sensors: {e: {type: ray, ‸legnth: 1}}}":       `(did you mean "length"?)`,
		"  - {id: x, sensors: {e: {type: ray, ignore: ‸gate/br}}}": `gate has no part "br" (did you mean "bar"?)`,
		"  - {id: x, sensors: ‸[ray]}":                             `sensors must be a map`,

		"  - {id: x, shape: {polygon: ‸[[0, 0], [1, 1], [1, 0], [0, 1]]}}":                        `crosses itself`,
		"  - {id: x, colliders: [{id: a, shape: {circle: 1}}, {id: ‸a, shape: {circle: 1}}]}":     `the part id "a" is used twice`,
		"  - {id: x, colliders: [{shape: {circle: 1}}, {id: ‸0, shape: {circle: 1}}]}":            `already the number of a part`,
		"  - {id: x, archetype: guard, sensors: {eyse: ‸{range: 1}}}":                             `(did you mean "eyes"?)`,
		"  - {id: x, archetype: guard, sensors: {eyes: {outputs: {found: ‸last_seen}}}}":          `"found" is of type bool, but the key "last_seen" is of type vector`,
		"  - {id: x, archetype: guard, sensors: {eyes: {outputs: {fuond: ‸a}}}}":                  `no output "fuond" (did you mean "found"?)`,
		"  - {id: x, archetype: guard, sensors: {eyes: {alerts: {cap: ‸comabt}}}}":                `(did you mean "combat"?)`,
		"  - {id: x, archetype: guard, keys: {last_seen: {type: ‸vectr}}}":                        `(did you mean "vector"?)`,
		"  - {id: x, sensors: {a: {type: boolean, of: [b]}, b: {type: boolean, of: ‸[a]}}}":       `cycle: a -> b -> a`,
		"script: [{at: 1, set: {gus.sensors.nose: sphere}}, {at: 0, pulse: ‸gus.nose}]":           `gus has no sensor "nose"`,
		"on: [{event: alert, do: [{set: {‸$object.sensors.eyes.fvo: 1}}]}]":                       `(did you mean "fov"?)`,
		"on: [{event: detected, object: gus, sensor: ‸eye, do: [{remove: $target}]}]":             `(did you mean "eyes"?)`,
		"expect: [{object: gus, key: has_target, equals: ‸3}]":                                    `equals must be true or false`,
		"expect: [‸{object: gus, reaches: combat, detects: thief}]":                               `several claims here (reaches, detects)`,
		"expect: [{object: gus, reaches: combat, from: 3, to: ‸2}]":                               `before it starts`,
		"script: [‸{at: 1, remove: gus, respawn: ann}]":                                           `several commands here (respawn, remove)`,
		"script: [{at: 1, set: {gus.sensors.eyes.fov: ‸-5}}]":                                     `fov must be`,
		"script: [{at: 1, set: {‸properties.alarm: 3}}]":                                          `the property "alarm" is a bool, so it can't be 3`,
		"script: [{at: 1, radio: {from: gus, team: ‸gurads}}]":                                    `(did you mean "guards"?)`,
		"  - {id: x, sensors: {e: {type: ‸sonar}}}\nscript: [{at: 1, set: {x.sensors.e.fov: 1}}]": `unknown sensor type "sonar"`,

		"script: [‸{at: 1}]":                                 `there is no command here`,
		"script: [{at: 1, ‸remvoe: gus}]":                    `(did you mean "remove"?)`,
		"script: [{at: 1, remove: ‸thif}]":                   `unknown object "thif" (did you mean "thief"?)`,
		"script: [{at: 1, remove: ‸$target}]":                `only in the commands of a rule`,
		"script: [{at: 1, open: ‸wall}]":                     `wall is not a door`,
		"script: [{at: 1, noise: ‸{radius: 1}}]":             `needs a position or a source`,
		"script: [{at: 1, set: {‸gsu.speed: 1}}]":            `(did you mean "gus"?)`,
		"on: [{event: ‸detceted, do: [{remove: gus}]}]":      `(did you mean "detected"?)`,
		"on: [{event: died, do: ‸[]}]":                       `at least one command`,
		"expect: [‸{object: gus}]":                           `there is no claim here`,
		"expect: [{object: gus, key: ‸has_taget, min: 1}]":   `(did you mean "has_target"?)`,
		"expect: [{object: ‸thief, never_exceeds: unaware}]": `thief has no sensors`,
	} {
		wantProblem(t, barracks+lines, want)
	}
	for text, want := range map[string]string{
		"‸name: x":                 `a scene must start with "sightline: 1"`,
		"‸[1, 2]":                  `a scene is a map of settings`,
		"sightline: ‸2\nwhat: new": `format version 2, and this build of Sightline reads up to version 1`,

		"sightline: 1\nlights: [{id: a}, {id: ‸a}]":                     `the light id "a" is used twice`,
		"sightline: 1\narchetypes: {a: {extend: b}, b: {extend: ‸a}}":   `cycle: a -> b -> a`,
		"sightline: 1\narchetypes: {unused: {speed: ‸-1}}":              `archetype unused: speed must be at least 0 m/s, not -1`,
		"sightline: 1\narchetypes: {unused: {path: [‸[1]], height: 1}}": `path.0 must be [time, x, y, facing], not [1]`,

		strings.Replace(barracks, "range: 10, fov: 90", "range: 10, fov: 90, interval: ‸-1", 1): `archetype guard.sensors.eyes: interval must be at least 0 s`,
		strings.Replace(barracks, "time_to_detect: 2", "time_to_detect: ‸slow", 1):              `archetype guard: alert.time_to_detect must be a number`,
		strings.Replace(barracks, "position: last_seen", "found: ‸last_seen", 1):                `is of type bool`,
	} {
		wantProblem(t, text, want)
	}
}

// marked returns the text without its ‸, and where that was.
func marked(text string) (string, setting.Pos) {
	before, after, _ := strings.Cut(text, "‸")
	return before + after, setting.Pos{File: "s.yaml", Line: 1 + strings.Count(before, "\n"), Column: len(before) - strings.LastIndex(before, "\n")}
}

func wantProblem(t *testing.T, text, want string) {
	t.Helper()
	text, at := marked(text)
	_, err := resolveText(text)
	if err == nil {
		t.Errorf("no problem; want %s", want)
		return
	}
	problems := asProblems(err)
	if slices.ContainsFunc(problems, func(p setting.Problem) bool { return p.Pos != at }) || !strings.Contains(problems[0].Message, want) || len(problems) > 1 && !problems[0].Missing {
		t.Errorf("got  %v\nwant %v: %s", err, at, want)
	}
}

func TestAllProblemsComeAtOnceInFileOrder(t *testing.T) {
	_, err := resolveText("sightline: 1\nscript: [{at: 1, open: q}]\nobjects:\n- {id: z, speed: -1}\n- {id: a, height: x}\nseed: 0.5\narchetypes: {g: {lyer: wall}}")
	var lines []int
	for _, p := range asProblems(err) {
		lines = append(lines, p.Pos.Line)
	}
	if !slices.Equal(lines, []int{2, 4, 5, 6, 7}) {
		t.Errorf("got\n%v", err)
	}
}

func TestCommandsThatBuildOnEachOtherLoad(t *testing.T) {
	s := mustResolve(t, barracks+`script:
  - {at: 2, pulse: gus.nose}
  - {at: 1, set: {gus.sensors.nose: sphere, gus.sensors.nose.radius: 3, guard.speed: 5, gus.sensors.eyes.range: null}}
on:
  - {event: alert, tier: combat, do: [{set: {$object.sensors.watch.zones.1.range: 20, lights.hall.on: false}}, {pulse: $object.eyes}, {radio: $object}]}
`)
	wantValues(t, s, map[string]string{"ann.speed": "1.5", "lights.hall.on": "true", "gus.sensors.eyes.range": "12"})
	if s.object("gus").sensor("nose") != nil || len(s.Script[1].Set) != 4 {
		t.Error("checking the script must change nothing")
	}
}
