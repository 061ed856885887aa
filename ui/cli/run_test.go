package cli

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sightline/sandbox/replay"
)

func TestAKilledRunLeavesARecording(t *testing.T) {
	path := filepath.Join(t.TempDir(), "killed.slr")
	run := exec.CommandContext(t.Context(), "sightline", "run", "guard-post", "--for", "86400", "--record", path)
	if err := run.Start(); err != nil {
		t.Fatal(err)
	}
	written := 0
	for deadline := time.Now().Add(time.Minute); written < 400; time.Sleep(10 * time.Millisecond) {
		if r, err := replay.Open(path, replay.Options{}); err == nil {
			written = r.Last()
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
	if err := run.Process.Kill(); err != nil || run.Wait() == nil {
		t.Fatalf("the run was not killed: %v", err)
	}
	for _, c := range []struct {
		args           []string
		code           int
		stdout, stderr string
	}{
		{[]string{"inspect", path, "--at", "5"}, 0, "tick 300", "warning: the recording plays only up to"},
		{[]string{"verify", path}, exitFailed, "exact from 0 s", "cut off"},
		{[]string{"validate", path}, exitBadInput, "", "cut off"},
		{[]string{"cut", path, "-o", path}, 0, "", "wrote 0 s"},
		{[]string{"verify", path}, 0, "exact from 0 s", ""},
	} {
		var stdout, stderr bytes.Buffer
		if code := execute(t.Context(), c.args, &stdout, &stderr); code != c.code || !strings.Contains(stdout.String(), c.stdout) || !strings.Contains(stderr.String(), c.stderr) {
			t.Errorf("%s: exit %d\n%.200s\n%s", c.args[0], code, &stdout, &stderr)
		}
	}
}
