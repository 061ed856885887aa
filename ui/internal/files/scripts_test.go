package files_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/desktest"
)

func script(name string) string { return "# " + name + "\ndef update(p, s, state):\n    pass\n" }

// openScripted opens a recording whose guard has a script of each name, and whose walls came from a linked level.
func (u *user) openScripted(names ...string) *scenes.Scene {
	text := "sightline: 1\nlevel: room.tmx\nobjects:\n  - id: ada\n    sensors:\n"
	for i, name := range names {
		text += "      s" + string(rune('a'+i)) + ": {type: script, file: '" + name + "'}\n"
	}
	doc, err := scenes.ParseDocument("theirs.yaml", []byte(text))
	u.must(err)
	scene, err := scenes.Resolve(doc.Value(), scenes.Options{ReadFile: func(name string) ([]byte, error) {
		if name == "room.tmx" {
			return []byte(desktest.Room), nil
		}
		return []byte(script(name)), nil
	}})
	u.must(err)
	u.must(replay.Start(scene, replay.Options{}).Recording().Save(filepath.Join(u.dir, "theirs.slr")))
	u.drop("theirs.slr")
	return scene
}

func (u *user) expectFolder(dir string, want ...string) {
	u.t.Helper()
	entries, err := os.ReadDir(filepath.Join(u.dir, dir))
	u.must(err)
	var got []string
	for _, e := range entries {
		got = append(got, e.Name())
	}
	if !slices.Equal(got, want) {
		u.t.Fatalf("the folder %q holds %v, want %v\n%s", dir, got, want, u.Text())
	}
}

func TestACopyOfARecordingsSceneTakesItsScriptsAndWalls(t *testing.T) {
	u := start(t)
	u.must(os.Mkdir(filepath.Join(u.dir, "out"), 0o700))
	u.write("out/nose.star", "mine")
	u.write("out/same.star", script("same.star"))
	theirs := u.openScripted("../nose.star", `lib\nose.star`, filepath.Join(u.dir, "far.star"), "same.star", "..", "copy.yaml")
	u.Key("Ctrl+S")
	if u.Click("Trust the scripts?/Cancel"); u.Stage.Draft().Problem() == nil {
		t.Fatal("the scripts run without consent")
	}
	u.Key("Ctrl+S")
	u.Click("Trust and save")
	u.name(filepath.Join(u.dir, "out", "copy.yaml"))
	u.expectFolder(".", "out", "post.yaml", "theirs.slr")
	u.expectFolder("out", "copy.star", "copy.yaml", "far.star", "nose-2.star", "nose-3.star", "nose.star", "same.star", "script.star")
	u.expectFile("out/nose.star", "mine")
	u.expectFile("out/copy.yaml", "file: nose-2.star")
	u.must(u.Stage.Draft().Problem())

	_, copied, err := scenes.Load(filepath.Join(u.dir, "out", "copy.yaml"))
	u.must(err)
	if got, want := slices.Sorted(maps.Values(copied.Files)), slices.Sorted(maps.Values(theirs.Files)); !slices.Equal(got, want) {
		t.Errorf("the copy's scripts are %q, want %q", got, want)
	}
	if !slices.EqualFunc(copied.Objects, theirs.Objects, func(a, b *scenes.Object) bool { return a.ID == b.ID && a.At == b.At && len(a.Parts) == len(b.Parts) }) {
		t.Errorf("the copy's objects differ:\n%s", u.Source())
	}
}

func TestAFailedCopyLeavesNoScripts(t *testing.T) {
	u := start(t)
	u.openScripted("nose.star")
	if u.Key("Ctrl+E"); u.HasText("last good scene") {
		t.Error("a want of consent is shown as a broken file")
	}
	u.Click("Trust the scripts")
	before := u.Source()
	u.must(os.Chmod(u.write("locked.yaml", ""), 0o400))
	u.Key("Ctrl+S")
	u.name(filepath.Join(u.dir, "locked.yaml"))
	u.Click("Replace")
	u.WaitText("read-only")
	if u.expectFolder(".", "locked.yaml", "post.yaml", "theirs.slr"); u.Source() != before {
		t.Errorf("the document has changed:\n%s", u.Source())
	}
}

func TestRecoveredWorkKeepsARecordingsScripts(t *testing.T) {
	u := start(t)
	u.openScripted("nose.star")
	u.Click("Trust the scripts")
	u.Key("Ctrl+E")
	u.must(u.Stage.Set("ada.speed", setting.NumberValue(3)))
	u.Frames(30)
	u.Close()
	u.launch("guard-post")
	u.Click("Recover")
	u.Key("Ctrl+S")
	u.name(filepath.Join(u.dir, "mine.yaml"))
	if u.expectFile("nose.star", script("nose.star")); !strings.Contains(u.Source(), "speed: 3") {
		t.Errorf("the work is lost:\n%s", u.Source())
	}
}
