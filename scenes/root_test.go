package scenes_test

import (
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/scenes"
)

// Objects here are called what the scene's settings are, and lights, properties and archetypes what an object's are.
const clashing = `sightline: 1
lights: [{id: door, at: [1, 1]}]
properties: {speed: 7}
archetypes: {speed: {speed: 1}}
objects:
  - {id: lights, door: true}
  - {id: properties, speed: 2}
  - {id: archetypes, speed: 3}
  - {id: objects, speed: 4}
  - {id: speed, speed: 5}
  - {id: seed, speed: 6}
  - {id: "seed=x", speed: 8, sensors: {"a=b": {type: optical}}}
`

func clashingScene(t *testing.T) *scenes.Scene {
	t.Helper()
	doc, err := scenes.ParseDocument("clashing.yaml", []byte(clashing))
	if err != nil {
		t.Fatal(err)
	}
	scene, err := doc.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

func TestAPathLeadsToItsRootWhateverThingsAreCalled(t *testing.T) {
	scene := clashingScene(t)
	for _, c := range [][3]string{
		{"properties", "speed", "2"}, {"", "properties.speed", "7"}, {"archetypes", "speed", "3"}, {"archetypes.speed", "speed", "1"},
		{"objects", "speed", "4"}, {"speed", "speed", "5"}, {"seed", "speed", "6"}, {"", "seed", "0"}, {"lights.door", "at", "[1, 1]"},
	} {
		root, name, want := c[0], c[1], c[2]
		path := scene.Path(root, name)
		if found, err := scene.Lookup(path); err != nil || found.Value.String() != want {
			t.Errorf("%s is %v (%v), want %s", path, found.Value, err, want)
		}
		whole, err := scene.Lookup(scene.Path(root, ""))
		if v, _ := whole.Value.Get(strings.Split(name, ".")...); err != nil || v.String() != want {
			t.Errorf("the whole of %q has %s: %v (%v), want %s", root, name, v, err, want)
		}
		if gotRoot, rest := scene.SplitPath(path); root != "lights.door" && (gotRoot != root || rest != name) {
			t.Errorf("%s splits into %q and %q", path, gotRoot, rest)
		}
	}
	if after, err := scene.Set("lights.door.on", setting.BoolValue(false)); err != nil || after.Lights[0].On {
		t.Errorf("a path that only the light has does not reach it: %v", err)
	}
}

func TestCutPathKeepsAnEqualsSignWithItsName(t *testing.T) {
	scene := clashingScene(t)
	for text, want := range map[string]string{
		"seed=3": "seed", "seed=x.speed=2": "seed=x.speed", "seed=x.leash.radius=5": "seed=x.leash.radius", "seed=x.speed": "seed=x.speed",
		"caption=a.speed=2": "caption", "seed.label=x=y": "seed.label", "seed=x.sensors.a=b.range=3": "seed=x.sensors.a=b.range",
		"seed=x.sensors.a=b.outputs.target=k=v": "seed=x.sensors.a=b.outputs.target", "nobody.speed=1=2": "nobody.speed",
	} {
		path, value, found := scene.CutPath(text)
		if path != want || found != (text != want) || found && path+"="+value != text {
			t.Errorf("%s is cut into %q and %q, want the path %s", text, path, value, want)
		}
	}
}
