package ui

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sightline/ui/internal/desktest"
	"sightline/ui/internal/uitest"
)

func TestHuntingInTheRealWindow(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "storeroom.yaml")
	text, err := os.ReadFile("../examples/through-the-wall/storeroom.yaml")
	if err == nil {
		err = os.WriteFile(file, text, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(desktest.Binary(t), file)
	cmd.Env = []string{"HOME=" + dir, "XDG_CACHE_HOME=" + filepath.Join(dir, "cache"), "XDG_CONFIG_HOME=" + filepath.Join(dir, "config")}
	d := uitest.Launch(t, cmd, uitest.Display{})
	d.Click("Canvas bar/Hunt")
	d.WaitText("gus sees thief through partition")
	d.Click("Pin 1")
	d.WaitText("gus sees thief: ")
	d.CheckLayout()
	d.Click("Finding/What if")
	d.WaitText("Keep 1 tuned value")
	d.Key("Ctrl+K", "Ctrl+S")
	d.Wait("the mend to be saved", func() bool {
		saved, _ := os.ReadFile(file)
		return strings.Contains(string(saved), "obstructed_by: [wall, decor]")
	})
	d.WaitText("Out of date")
}
