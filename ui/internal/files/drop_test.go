package files_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"sightline/ai/setting"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/shell"
)

const linked = "sightline: 1\nlevel: maps/room.tmx\nobjects: [{id: ada, sensors: {nose: {type: script, file: nose.star}}}]\n"

// dropInBrowser drops files that have no place on disk. Those with a slash in their names come as folders.
func (u *user) dropInBrowser(texts map[string]string) {
	drop := fstest.MapFS{}
	for name, text := range texts {
		drop[name] = &fstest.MapFile{Data: []byte(text)}
	}
	entries, err := fs.ReadDir(drop, ".")
	u.must(err)
	var dropped []shell.File
	for _, entry := range entries {
		dropped = append(dropped, shell.File{Name: entry.Name(), FS: drop})
	}
	u.DropFiles(dropped...)
	u.WaitJobs()
	u.WaitJobs() // a level's preview
}

func (u *user) expectPostStays(lacking string) {
	u.t.Helper()
	u.WaitText("linked.yaml does not load, so post.yaml stays open")
	u.WaitText(lacking)
	u.CheckLayout()
	u.Expect(gusRange, "9")
}

func TestADroppedSceneWaitsForItsFiles(t *testing.T) {
	u := start(t)
	u.tune(9)
	u.dropInBrowser(map[string]string{"linked.yaml": linked})
	u.expectPostStays("room.tmx")
	u.dropInBrowser(map[string]string{"room.tmx": desktest.Room})
	u.expectPostStays("nose.star")
	u.dropInBrowser(map[string]string{"lib/deep/nose.star": script("nose"), "lib/other.yaml": desktest.Post})
	u.Click("Save the changes?/Don't save")
	u.waitTitle("linked.yaml")
	u.Expect("gus.at", "[2, -2]")

	// A newer map replaces the one that is in use, and goes with the work when that is recovered.
	u.dropInBrowser(map[string]string{"room.tmx": strings.Replace(desktest.Room, `x="32"`, `x="48"`, 1)})
	u.Expect("gus.at", "[3, -2]")
	u.must(u.Stage.Set("ada.speed", setting.NumberValue(3)))
	u.Frames(30)
	u.Close()
	u.launch("hearing")
	u.Click("Recover")
	u.Expect("ada.speed", "3")
	u.Expect("gus.at", "[3, -2]")
}

func TestADroppedFolderOpensItsScene(t *testing.T) {
	u := start(t)
	u.dropInBrowser(map[string]string{
		"game/.git/a.yaml": desktest.Post, "game/ci.yaml": "jobs: []", "game/data.json": "{}", "game/old/a.yaml": desktest.Post,
		"game/a/room.tmx": "another map of that name", "game/maps/room.tmx": desktest.Room, "game/nose.star": script("nose"), "game/linked.yaml": linked,
	})
	u.waitTitle("linked.yaml")
	u.Expect("gus.at", "[2, -2]")
}

func TestASceneOnDiskIsPointedAtTheFilesThatFollow(t *testing.T) {
	u := start(t)
	u.tune(9)
	u.write("linked.yaml", linked)
	u.drop("linked.yaml")
	u.expectPostStays("room.tmx")
	u.must(os.Mkdir(filepath.Join(u.dir, "moved"), 0o700))
	u.write("moved/room.tmx", desktest.Room)
	u.drop("moved")
	u.expectPostStays("nose.star")
	u.write("nose.star", script("nose"))
	u.Click("Not opened/Try again", "Save the changes?/Don't save")
	u.waitTitle("linked.yaml •")
	u.ExpectSource("level: moved/room.tmx", "file: nose.star")
	u.expectFile("linked.yaml", "maps/room.tmx")
}

func TestAnotherSceneOpensWhileOneWaits(t *testing.T) {
	u := start(t)
	u.dropInBrowser(map[string]string{"linked.yaml": linked})
	u.dropInBrowser(map[string]string{"other.yaml": desktest.Post})
	u.waitTitle("other.yaml")
	if u.HasText("does not load") {
		t.Error("the first scene still waits")
	}
}

func TestCancellingTheWallsKeepsTheEarlierScene(t *testing.T) {
	u := start(t)
	u.tune(9)
	u.RunFor(30)
	u.write("room.tmx", desktest.Room)
	u.drop("room.tmx")
	u.Click("Choose the walls/Cancel")
	u.waitTitle("post.yaml •")
	u.Expect(gusRange, "9")
	if u.Stage.Run() == nil {
		t.Error("the run has gone")
	}
}
