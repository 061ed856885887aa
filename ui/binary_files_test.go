package ui

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sightline/ui/internal/desktest"
	"sightline/ui/internal/uitest"
)

// folder is where the real program runs and has its home. It starts with post.yaml.
type folder struct {
	t       *testing.T
	dir     string
	command func(args ...string) *exec.Cmd
}

func (f folder) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f folder) write(name, text string) {
	f.t.Helper()
	f.must(os.MkdirAll(filepath.Dir(filepath.Join(f.dir, name)), 0o700))
	f.must(os.WriteFile(filepath.Join(f.dir, name), []byte(text), 0o600))
}

func (f folder) expect(name, piece string) {
	f.t.Helper()
	if raw, err := os.ReadFile(filepath.Join(f.dir, name)); !strings.Contains(string(raw), piece) {
		f.t.Fatalf("%s lacks %q (%v):\n%s", name, piece, err, raw)
	}
}

func (f folder) autosaves() []string {
	found, _ := filepath.Glob(filepath.Join(f.dir, "cache", "sightline", "autosave", "*.json"))
	return found
}

// kill ends a program as a crash would. Until it is gone it holds its files' locks, and they are not offered.
func (f folder) kill(cmd *exec.Cmd) {
	f.must(cmd.Process.Kill())
	for cmd.Process.Kill() == nil {
		time.Sleep(10 * time.Millisecond)
	}
}

func waitTitle(d *uitest.Driver, name string) {
	d.Wait("the title "+name, func() bool { return d.Snapshot().Title == name+" – Sightline" })
}

// small is quick to draw with no graphics card.
var small = uitest.Display{Width: 900, Height: 560}

func useFileDialogsAndReload(f folder) {
	f.write("niveaux/entrée.yaml", strings.Replace(desktest.Post, "name: Post", "name: Entrée  # déjà vu", 1))
	d := uitest.Launch(f.t, f.command("post.yaml"), small)
	d.Key("Ctrl+O")
	d.Enter("Open/Name", "niveaux")
	d.Click("Files/entrée.yaml")
	d.CheckLayout()
	d.Click("Open/Open")
	waitTitle(d, "entrée.yaml")
	d.WaitValue("Inspector/name", "Entrée")

	d.Click("Canvas/gus")
	d.Key("F2")
	d.Type("Zoë")
	d.Key("Enter")
	d.Find("Canvas/Zoë")
	d.Key("Ctrl+Shift+S", "Enter")
	d.Click("Replace the file?/Cancel")
	d.Enter("Save the scene/Name", "ñ")
	waitTitle(d, "ñ.yaml")
	f.expect("niveaux/ñ.yaml", "{id: Zoë, archetype: guard")
	f.expect("niveaux/ñ.yaml", "# déjà vu")
	f.expect("niveaux/entrée.yaml", "{id: gus,")

	saved, err := os.ReadFile(filepath.Join(f.dir, "niveaux", "ñ.yaml"))
	f.must(err)
	withRange := func(metres string) {
		f.write("niveaux/ñ.yaml", strings.Replace(string(saved), "range: 6", "range: "+metres, 1))
	}
	withRange("7.5")
	d.WaitValue("Inspector/eyes/range", "7.5")
	withRange("far")
	d.WaitText("Showing the last good scene")
	withRange("11")
	d.WaitValue("Inspector/eyes/range", "11")
	d.Enter("Inspector/eyes/range", "4")
	withRange("12.25")
	d.Click("The file has changed/Reload")
	d.WaitValue("Inspector/eyes/range", "12.25")
	d.Key("Ctrl+Z")
	d.WaitValue("Inspector/eyes/range", "4")
}

func autosaveAndRecover(f folder) {
	first := f.command("post.yaml")
	first.Env = append(first.Env, "PATH=") // so that it finds no xclip
	d := uitest.Launch(f.t, first, small)
	d.Click("Canvas/gus")
	d.Key("Ctrl+C")
	d.WaitText("install xclip")
	d.Key("F2")
	d.Type("Zoë")
	d.Key("Enter")
	d.Wait("an autosave", func() bool { return len(f.autosaves()) == 1 })
	f.kill(first)
	f.expect("post.yaml", "{id: gus,")

	d = uitest.Launch(f.t, f.command(), small)
	d.WaitText("post.yaml had unsaved changes")
	d.Click("Lost work/Recover")
	waitTitle(d, "post.yaml •")
	d.Key("Ctrl+S")
	waitTitle(d, "post.yaml")
	f.expect("post.yaml", "{id: Zoë,")
	d.Wait("the autosaves to go", func() bool { return len(f.autosaves()) == 0 })
}

func saveACheckWithItsScript(f folder) {
	f.write("lib/nose.star", desktest.Nose)
	f.write("sniff.yaml", strings.Replace(desktest.Sniffer, "nose.star", "lib/nose.star", 1))
	f.must(os.Mkdir(filepath.Join(f.dir, "checks"), 0o700))
	d := uitest.Launch(f.t, f.command("sniff.yaml"), small)
	d.Click("Canvas/gus")
	d.Key("Space")
	d.WaitValue("Canvas/gus", "combat")
	d.Key("F6")
	d.Click("Save as check/Save…")
	d.Enter("Save the check/Name", "checks/smelt")
	d.WaitText("Saved smelt.yaml")

	// The check stands without the scene that it came from.
	f.must(os.RemoveAll(filepath.Join(f.dir, "lib")))
	f.expect("checks/nose.star", desktest.Nose)
	if out, err := f.command("check", "checks").CombinedOutput(); err != nil {
		f.t.Errorf("the saved check fails: %v\n%s", err, out)
	}
}
