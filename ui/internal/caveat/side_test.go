package caveat

import (
	"strings"
	"testing"

	"sightline/scenes"
)

func TestAPinnedRunCannotShowAChangedFall(t *testing.T) {
	_, scene, err := scenes.Load("ledge-probes")
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{
		"walker.sensors.ledge.length": true, "walker.sensors.wall": true, "gravity": true, "walker.step_height": true, "pit.at": true,
		"walker.sensors.floor.length": false, "walker.color": false, "ambient_light": false,
	} {
		said := strings.Join(Trial{Scene: scene, Path: path, Pinned: true}.Caveats(nil), "")
		if strings.Contains(said, "who falls") != want || len(Trial{Scene: scene, Path: path}.Caveats(nil)) > 0 {
			t.Errorf("of %s it says %q", path, said)
		}
	}
}
