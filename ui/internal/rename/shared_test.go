package rename

import (
	"strings"
	"testing"

	"sightline/scenes"
)

func TestANameInAnIncludedFileIsNotRenamed(t *testing.T) {
	const cast = `layers: [wall, character, smoke]
archetypes:
  guard: {team: guards, sensors: {eyes: optical}}
  captain: {extend: guard}
variants: {hard: {set: {odo.speed: 2}}}
`
	doc := parse(t, `sightline: 1
include: cast.yaml
objects: [{id: odo, archetype: captain, sensors: {eyes: {range: 3}}}, {id: gus, archetype: guard}]
variants: {hard: {multiply: {gus.speed: 2}}}
`)
	doc.ReadFrom(func(string) ([]byte, error) { return []byte(cast), nil })
	scene := apply(t, doc, func(*scenes.Document, *scenes.Scene) error { return nil })
	for what, err := range map[string]error{
		"an archetype": Archetype(doc, scene, "captain", "x"),
		"a layer":      Layer(doc, scene, "smoke", "x"),
		"a team":       Team(doc, scene, "guards", "x"),
		"a sensor":     Sensor(doc, scene, "odo", "eyes", "x"),
		"an object":    Object(doc, scene, "odo", "x"),
	} {
		if err == nil || !strings.Contains(err.Error(), "is in cast.yaml") || doc.Modified() {
			t.Errorf("renaming %s gives %v", what, err)
		}
	}
	apply(t, doc, func(doc *scenes.Document, scene *scenes.Scene) error { return Object(doc, scene, "gus", "hal") })
	if !strings.Contains(string(doc.Bytes()), "multiply: {hal.speed: 2}") {
		t.Errorf("the scene's own variant does not follow:\n%s", doc.Bytes())
	}
}
