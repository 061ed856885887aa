//go:build unix

package cli

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestClosedPipeCostsNoFileAndNoVerdict(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		line, stderr string
		code         int
	}{
		{"run formations --json --record run.slr", "recorded", 0},
		{"verify run.slr", "", 0},
		{"run unfair --json", "", 0},
		{"schema", "", 0},
		{"check unfair missing.yaml --junit out.xml", "there is no file", exitBadInput},
		{"diff unfair --for 1 --set camera.sensors.eyes.interval=0.9", "", exitFailed},
		{"solve unfair --vary camera.alert.time_to_detect=1..2 --for 0.1 --stays-below combat --json -o out.yaml", "wrote out.yaml", 0},
	} {
		unread, pipe, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		_ = unread.Close()
		var stderr bytes.Buffer
		command := exec.CommandContext(t.Context(), "sightline", strings.Fields(c.line)...)
		command.Dir, command.Stdout, command.Stderr = dir, pipe, &stderr
		_ = command.Run()
		_ = pipe.Close()
		if code := command.ProcessState.ExitCode(); code != c.code || !strings.Contains(stderr.String(), c.stderr) || strings.Contains(stderr.String(), "pipe") {
			t.Errorf("%s: exit code %d, and %q", c.line, code, &stderr)
		}
	}
	if _, err := os.Stat(dir + "/out.xml"); err != nil {
		t.Error(err)
	}
}
