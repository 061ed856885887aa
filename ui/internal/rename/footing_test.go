package rename_test

import (
	"testing"

	"sightline/scenes"
	"sightline/ui/internal/rename"
)

func TestFootingFollowsARenamedProbe(t *testing.T) {
	doc, scene, err := scenes.Load("ledge-probes")
	if err != nil {
		t.Fatal(err)
	}
	if err := rename.Sensor(doc, scene, "walker", "ledge", "toe"); err != nil {
		t.Fatal(err)
	}
	if scene, err = doc.Resolve(); err != nil {
		t.Fatal(err)
	}
	if i, _ := scene.Index("walker"); scene.Objects[i].Footing.Ledge != "toe" {
		t.Errorf("the footing is %+v", scene.Objects[i].Footing)
	}
}
