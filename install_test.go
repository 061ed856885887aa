package main

import (
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"sightline/internal/testneed"
)

// run runs a program in a folder and returns what it printed.
func run(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

// release builds one target with the release script, and returns its archive.
func release(t *testing.T, folder, target string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds the whole program")
	}
	testneed.Program(t, "zip")
	lines := strings.Split(strings.TrimSpace(run(t, ".", []string{"VERSION=v9.8.7"}, testneed.Program(t, "bash"), "scripts/release", folder, target)), "\n")
	return lines[len(lines)-1]
}

// worksAnywhere uses a binary from an empty folder, with no display.
func worksAnywhere(t *testing.T, binary string) {
	t.Helper()
	dir, env := t.TempDir(), []string{"DISPLAY=", "WAYLAND_DISPLAY="}
	run(t, dir, env, binary, "check", "custom-sensor", "guard-post")
	run(t, dir, env, binary, "render", "guard-post", "--at", "7", "-o", "post.png")
	file, err := os.Open(filepath.Join(dir, "post.png"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if _, err := png.Decode(file); err != nil {
		t.Fatal(err)
	}
}

func TestTheUnpackedArchiveRunsAnywhere(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the release script is run on Linux and macOS")
	}
	dir := t.TempDir()
	run(t, dir, nil, "tar", "-xzf", release(t, dir, runtime.GOOS+"/"+runtime.GOARCH), "--strip-components=1")
	binary := filepath.Join(dir, "sightline")
	if out := run(t, dir, nil, binary, "version"); !strings.Contains(out, "v9.8.7") {
		t.Errorf("the version is not the release's: %s", out)
	}
	notices, err := os.ReadFile(filepath.Join(dir, "THIRD-PARTY.txt"))
	for _, name := range []string{"Inter", "hajimehoshi/ebiten", "jakecoffman/cp"} {
		if !strings.Contains(string(notices), name) {
			t.Errorf("the notices leave out %s (%v)", name, err)
		}
	}
	worksAnywhere(t, binary)
}

// The clone holds only what is committed, so this also finds a file that was never added.
func TestGoInstallFromAClone(t *testing.T) {
	if _, err := os.Stat(".git"); err != nil || testing.Short() {
		t.Skip("it needs a git checkout, and builds the whole program")
	}
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	clone, bin := t.TempDir(), t.TempDir()
	run(t, ".", nil, testneed.Program(t, "git"), "clone", "--quiet", "--depth=1", "file://"+filepath.ToSlash(here), clone)
	// With -trimpath the build cache is shared with the release builds.
	run(t, clone, []string{"GOBIN=" + bin, "CGO_ENABLED=0"}, "go", "install", "-trimpath", ".")
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	worksAnywhere(t, filepath.Join(bin, "sightline"))
}
