package rename

import (
	"slices"
	"strings"
	"testing"

	"sightline/sandbox"
	"sightline/scenes"
)

// Every name in it that starts with "old" is unique, so a rename must leave none of it and change nothing else.
const tangled = `sightline: 1
layers: [oldlayer, character]
lights: [{id: oldlight, blocked_by: oldlayer}]
archetypes:
  oldbase:
    team: oldteam
    shape: {circle: 0.4}
    sensors:
      oldeyes: {type: optical, obstructed_by: [oldlayer], ignore: [oldid/head], outputs: {position: oldkey}}
      ears: {type: auditory, muffled_by: {oldlayer: 0.5}}
      both: {type: boolean, of: [oldeyes, ears]}
    keys: {oldkey: {type: vector, temporal: true}}
  elite: {extend: oldbase, sensors: {oldeyes: {range: 20}}}
objects:
  - {id: oldid, archetype: elite, speed: 1, colliders: [{id: head, shape: {circle: 0.1}, layer: oldlayer}]}  # the boss
  - {id: pal, archetype: oldbase, at: [3, 0], speed: 1, party: oldid, sensors: {oldeyes: {fov: 10}}, keys: {oldkey: {duration: 2}}}
script:
  - {at: 1, set: {oldid.sensors.oldeyes.range: 3, oldbase.team: oldteam, lights.oldlight.on: false, pal.party.leader: oldid}}
  - {at: 2, set: {objects.oldid.keys.oldkey.duration: 3, pal.sensors.ears.muffled_by.oldlayer: 0.1}}
  - {at: 2, pulse: oldid.oldeyes}
  - {at: 3, radio: oldid}
  - {at: 3, radio: {from: pal, team: oldteam}}
on:
  - {event: detected, sensor: oldeyes, target: oldid, do: [{pulse: "$object.oldeyes"}, {damage: {object: oldid}}]}
expect:
  - {object: pal, detects: oldid, sensor: oldeyes}
  - {object: oldid, key: oldeyes.found, equals: true}
  - {object: pal, targets: oldid}
  - {object: oldid, health: {min: 1}}
  - {object: oldid, key: oldkey, equals: [0, 0]}
`

type change func(*scenes.Document, *scenes.Scene) error

func apply(t *testing.T, doc *scenes.Document, c change) *scenes.Scene {
	t.Helper()
	scene, err := doc.Resolve()
	if err == nil {
		err = c(doc, scene)
	}
	if err == nil {
		scene, err = doc.Resolve()
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, doc.Bytes())
	}
	return scene
}

func parse(t *testing.T, text string) *scenes.Document {
	doc, err := scenes.ParseDocument("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestEveryReferenceFollows(t *testing.T) {
	for from, c := range map[string]change{
		"oldid":    func(d *scenes.Document, s *scenes.Scene) error { return Object(d, s, "oldid", "fresh") },
		"oldbase":  func(d *scenes.Document, s *scenes.Scene) error { return Archetype(d, s, "oldbase", "fresh") },
		"oldlight": func(d *scenes.Document, s *scenes.Scene) error { return Light(d, s, 0, "fresh") },
		"oldteam":  func(d *scenes.Document, s *scenes.Scene) error { return Team(d, s, "oldteam", "fresh") },
		"oldlayer": func(d *scenes.Document, s *scenes.Scene) error { return Layer(d, s, "oldlayer", "fresh") },
		"oldeyes":  func(d *scenes.Document, s *scenes.Scene) error { return Sensor(d, s, "oldid", "oldeyes", "fresh") },
		"oldkey":   func(d *scenes.Document, s *scenes.Scene) error { return Key(d, s, "pal", "oldkey", "fresh") },
	} {
		t.Run(from, func(t *testing.T) {
			doc := parse(t, tangled)
			apply(t, doc, c)
			if got, want := string(doc.Bytes()), strings.ReplaceAll(tangled, from, "fresh"); !slices.Equal(strings.Fields(got), strings.Fields(want)) {
				t.Errorf("the text is\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestBadNamesAreRefused(t *testing.T) {
	doc := parse(t, tangled)
	scene, _ := doc.Resolve()
	for why, err := range map[string]error{
		"already an object": Object(doc, scene, "oldid", "pal"), "dot": Object(doc, scene, "oldid", "a.b"), "empty": Archetype(doc, scene, "elite", ""),
		"already one": Sensor(doc, scene, "pal", "oldeyes", "ears"), "already a layer": Layer(doc, scene, "oldlayer", "character"),
	} {
		if err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("the error is %v, want %q", err, why)
		}
	}
}

// Masks that hold a layer only by default are the trap here.
func TestRenamingLayersChangesNoOutcome(t *testing.T) {
	story := func(scene *scenes.Scene) (events []string) {
		for w := sandbox.New(scene, sandbox.Options{Workers: 1}); w.Tick() < 900; w.Step() {
			for _, e := range w.Events() {
				events = append(events, e.String())
			}
		}
		return events
	}
	for _, name := range []string{"guard-post", "museum", "shadows"} {
		doc, scene, err := scenes.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		want := story(scene)
		for _, layer := range scene.Layers {
			scene = apply(t, doc, func(d *scenes.Document, s *scenes.Scene) error { return Layer(d, s, layer, "new-"+layer) })
		}
		if got := story(scene); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s has %d events, and had %d", name, len(got), len(want))
		}
	}
}
