//go:build unix

package cli

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sightline/sandbox/replay"
)

// inShell returns a command that runs a line of sh in a folder.
func inShell(t *testing.T, dir, line string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), "sh", "-c", line)
	command.Dir = dir
	return command
}

func runIn(t *testing.T, dir, line string) {
	t.Helper()
	if out, err := inShell(t, dir, "sightline "+line).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
}

// contents returns each file of a folder by name.
func contents(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	for _, entry := range entries {
		if files[entry.Name()], err = os.ReadFile(filepath.Join(dir, entry.Name())); err != nil {
			t.Fatal(err)
		}
	}
	return files
}

// A limit on the size of files stands in for a full disk.
func TestAFullDiskLeavesEveryOutputAsItWas(t *testing.T) {
	dir := t.TempDir()
	runIn(t, dir, "run museum --for 8 --record in.slr")
	for _, c := range []struct{ blocks, line string }{
		{"0", "run museum --for 8 --record o.slr"},
		{"30", "run museum --record o.slr"}, // it fills part way
		{"30", "run in.slr --set guard.speed=2 --for 26 --record o.slr"},
		{"1", "run in.slr --record o.slr"},
		{"1", "cut in.slr --to 3 -o o.slr"},
		{"1", "cut o.slr --to 2 -o o.slr"},
		{"0", "check museum --junit o.xml"},
		{"0", "check in.slr --agent camera --at 5 --save-as o.yaml"},
		{"0", "render in.slr --at 1 -o o.png"},
		{"0", "export museum --engine godot -o o.json"},
		{"0", "sweep museum --for 1 --vary guard.speed=1,2 --phases 1 -o o.png"},
	} {
		runIn(t, dir, c.line)
		before := contents(t, dir)
		out, _ := inShell(t, dir, "ulimit -f "+c.blocks+"; sightline "+c.line+"; echo exit $?").CombinedOutput()
		if !strings.Contains(string(out), "file too large") || !strings.HasSuffix(string(out), "exit 2\n") {
			t.Errorf("%s: %s", c.line, out[max(0, len(out)-300):])
		}
		for name, now := range contents(t, dir) {
			if was, ok := before[name]; !ok || !bytes.Equal(now, was) {
				t.Errorf("%s: %s has %d bytes, and had %d", c.line, name, len(now), len(was))
			}
		}
	}
}

func TestRecordingOverAFileKeepsItUntilTheNewOneIsWhole(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "o.slr")
	runIn(t, dir, "run museum --for 1 --record o.slr")
	last := func(path string) int {
		r, err := replay.Open(path, replay.Options{})
		if err != nil {
			return -1
		}
		return r.Last()
	}
	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		run := inShell(t, dir, "exec sightline run museum --for 86400 --record o.slr")
		_ = os.Remove(path + ".part")
		if err := run.Start(); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); last(path+".part") < 120; time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("nothing is recorded")
			}
		}
		if err := run.Process.Signal(signal); err != nil || run.Wait() == nil {
			t.Fatalf("the run was not stopped: %v", err)
		}
		if killed := signal == os.Kill; killed != (last(path) == 60) || killed != (last(path+".part") >= 120) {
			t.Errorf("after %v, the file ends at tick %d and the part at %d", signal, last(path), last(path+".part"))
		}
	}
	runIn(t, dir, "verify o.slr")
}
