package model_test

import (
	"math/rand/v2"
	"testing"

	"sightline/ai/setting"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/model"
)

const difficulties = `sightline: 1
archetypes:
  guard: {speed: 2, sensors: {eyes: {type: optical, range: 8}}}
  captain: {extend: guard, speed: 3}
objects:
  - {id: ann, archetype: guard}
  - {id: bob, archetype: captain, sensors: {eyes: {range: 12}}}
variants:
  easy: {set: {guard.speed: 2, "objects.*.turn_speed": 45}}
  hard: {multiply: {guard.sensors.eyes.range: 1.25}, set: {objects.ann.speed: 4}}
`

// Whatever a variant does, a value shows as it was typed, and one that is meant for the variant changes no other.
func TestAValueShowsAsItWasTypedInAnyVariant(t *testing.T) {
	doc, err := scenes.ParseDocument("test.yaml", []byte(difficulties))
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	stage := model.NewStage(model.NewDraft(doc, nil), replay.Options{})
	written := func(variant, path string) string {
		scene, err := doc.Resolve()
		if err == nil {
			scene, err = scene.WithVariant(variant)
		}
		if err != nil {
			t.Fatal(err)
		}
		found, _ := scene.Lookup(path)
		return found.Value.String()
	}
	for i := range 300 {
		if i%6 == 0 {
			for doc.Undo() {
			}
		}
		variant := pick("easy", "hard")
		path := pick("ann", "bob", "archetypes.guard", "archetypes.captain") + pick(".speed", ".turn_speed", ".sensors.eyes.range", ".sensors.eyes.fov")
		value, before := setting.NumberValue(float64(20+i)/4), written("", path)
		if err := stage.ShowVariant(variant); err != nil {
			t.Fatal(err)
		}
		stage.Draft().ToVariant = random.IntN(2) == 0
		if err := stage.Set(path, value); err != nil {
			t.Fatal(err)
		}
		if got := written(variant, path); got != value.String() || stage.Draft().ToVariant && written("", path) != before {
			t.Fatalf("%s was set to %v in %s, and is %s:\n%s", path, value, variant, got, doc.Bytes())
		}
	}
}
