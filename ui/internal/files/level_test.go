package files_test

import (
	"strings"
	"testing"

	"sightline/ui/internal/arrange"
	"sightline/ui/internal/desktest"
)

var furnishedRoom = strings.Replace(desktest.Room, "</objectgroup>", `<object id="2" class="goblin" x="48" y="32"/><object id="3" class="goblin" x="16" y="32"/>
<object id="4" class="fence" y="20" width="32" height="4"/><object id="5" name="lamp" x="8" y="40"/></objectgroup>`, 1)

func TestSkippedClassesAreListedAndMappedWithAClick(t *testing.T) {
	u := start(t)
	u.write("room.tmx", furnishedRoom)
	u.drop("room.tmx")
	u.WaitValue("preview", "1")
	u.WaitText("2 objects")
	u.CheckLayout()
	u.Click("class goblin/Becomes", "enemy")
	u.WaitJobs()
	u.Click("class fence/Becomes", "Layer: glass")
	u.WaitValue("preview", "2")
	u.Enter("Tile size", "0.5")
	u.WaitJobs()
	u.Click("Use these walls")
	u.ExpectSource("goblin: enemy", "fence: glass", "tile_size: 0.5")
	u.Expect("goblin-2.at", "[1.5, -1]")
	u.Expect("walls-actors.colliders.0.layer", "glass")
	u.Expect("lights.lamp.at", "[0.25, -1.25]")

	u.Click("File", "Choose the level's walls…")
	u.WaitValue("class goblin/Becomes", "enemy")
	u.Click("class goblin/Becomes", "light")
	u.WaitJobs()
	u.Click("Use these walls")
	u.Expect("lights.goblin-3.at", "[0.5, -1]")

	_, err := arrange.Delete(u.Stage.Draft().Document(), u.Stage.Draft().Scene(), arrange.Markers(u.Stage.Draft().Scene())[:1])
	if err == nil || !strings.Contains(err.Error(), "comes from the linked level") {
		t.Errorf("deleting a light of the level gives %v", err)
	}
}

func TestADumpIsReloadedBeneathTheScene(t *testing.T) {
	const dump = `{"sightline": 1, "objects": [{"id": "gate", "layer": "wall", "at": [7, 0], "shape": {"box": [1, 4]}}]}`
	u := start(t)
	u.write("yard.json", dump)
	u.write("yard.yaml", "sightline: 1\nlevel: yard.json\nobjects: [{id: gate, height: 1}]\n")
	u.drop("yard.yaml")
	u.waitTitle("yard.yaml")
	u.Frames(40)
	u.write("yard.json", strings.Replace(dump, "[7, 0]", "[10, 0]", 1))
	u.WaitText("Reloaded the level")
	u.Expect("gate.at", "[10, 0]")
	u.Expect("gate.height", "1")
}

func TestAnEnginesSceneIsToldHowToComeIn(t *testing.T) {
	u := start(t)
	u.write("yard.tscn", "[gd_scene format=2]\n")
	u.drop("yard.tscn")
	u.WaitText("dump script for Godot")
}

func TestALevelIsOpenedAsASideView(t *testing.T) {
	u := start(t)
	u.write("room.tmx", strings.Replace(furnishedRoom, `name="lamp"`, `name="ladder" width="8" height="16"`, 1))
	u.drop("room.tmx")
	u.WaitValue("preview", "1")
	u.Click("View/Side")
	u.WaitJobs()
	u.Click("class fence/Becomes", "one-way-platform")
	u.WaitJobs()
	u.CheckLayout()
	u.Click("Use these walls")
	u.ExpectSource("view: side", "fence: one-way-platform")
	u.Expect("fence-4.one_way", "true")
	u.Expect("fence-4.shape", "{box: [2, 0.25]}")
	u.Expect("ladder-5.shape", "{box: [0.5, 1]}")

	u.Click("File", "Choose the level's walls…")
	u.WaitJobs()
	u.Click("View/Top")
	u.WaitJobs()
	u.Click("Use these walls")
	u.Expect("view", "top")
	u.Key("Ctrl+Z")
	u.Expect("view", "side")
}

func TestANewSideViewHasAFloor(t *testing.T) {
	u := start(t)
	u.Click("File", "New side view")
	u.Expect("view", "side")
	u.Expect("ground.layer", "wall")
}
