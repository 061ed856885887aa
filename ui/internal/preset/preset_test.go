package preset

import (
	"errors"
	"testing"

	"sightline/ai/alert"
	"sightline/sandbox"
	"sightline/scenes"
)

func TestEachPresetNoticesThePlayerInASceneWithOtherLayers(t *testing.T) {
	for _, name := range []string{"guard", "camera", "dog", "sniper"} {
		doc, _ := scenes.ParseDocument("test.yaml", []byte("sightline: 1\nlayers: [rock]\n"))
		var scene *scenes.Scene
		var err error
		for _, entry := range []string{"{id: me, archetype: player, at: [3, 0]}", "{id: it, archetype: " + name + "}"} {
			object, _ := scenes.ParseValue(entry)
			archetype, _ := object.Get("archetype")
			if scene, err = doc.Resolve(); err == nil {
				err = errors.Join(Ensure(doc, scene, archetype.Text), doc.Insert([]string{"objects"}, -1, object))
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if scene, err = doc.Resolve(); err != nil || len(scene.Warnings) > 0 {
			t.Fatalf("%s: %v %v", name, err, scene)
		}
		w := sandbox.New(scene, sandbox.Options{})
		for range 120 {
			w.Step()
		}
		if it, _ := w.Frame().Find("it"); it.Alert.Tier == alert.Unaware {
			t.Errorf("the %s notices nothing", name)
		}
	}
}

func TestAPresetJoinsTheTeamThatTheSceneHas(t *testing.T) {
	const text = `sightline: 1
objects:
  - {id: a, team: thieves, sensors: {eyes: {type: optical}}, tags: [player]}
  - {id: b, team: security, sensors: {eyes: {type: optical}}}
`
	for name, want := range map[string]string{"camera": "security", "dog": "security", "player": "thieves"} {
		doc, _ := scenes.ParseDocument("test.yaml", []byte(text))
		scene, err := doc.Resolve()
		if err == nil {
			err = Ensure(doc, scene, name)
		}
		if team, _ := doc.Value().Get("archetypes", name, "team"); err != nil || team.Text != want {
			t.Errorf("the %s joins %q, want %q: %v", name, team.Text, want, err)
		}
	}
}
