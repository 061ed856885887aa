package cli

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"sightline/sandbox/replay"
)

// otherRules names rules 1000, under which gus saw farther than his range.
const otherRules = "../../sandbox/replay/testdata/other-rules.slr"

func TestEveryCommandTellsOfOtherRules(t *testing.T) {
	picture := filepath.Join(t.TempDir(), "a.png")
	for _, c := range []struct {
		args           string
		code           int
		stdout, stderr string
	}{
		{"inspect --at 1", 0, "tick 60", ""},
		{"run", 0, "gus detects thief", ""},
		{"validate", 0, "ok, with a warning", ""},
		{"verify", 1, "a difference is no sign of a fault", ""},
		{"verify --json", 1, `"other_rules": true`, ""},
		{"diff --set seed=0", 1, "first difference", "played under different rules (versions 1000 and"},
		{"explain --agent gus --target thief --at 3", 0, "the reasons are worked out by this build's rules", ""},
		{"explain --agent gus --json", 0, `"doubt": "This was recorded under other rules`, ""},
		{"render --size 320x200 -o", 0, "", ""},
	} {
		args := strings.Fields(c.args)
		if args[0] == "render" {
			args = append(args, picture)
		}
		var stdout, stderr bytes.Buffer
		code := execute(t.Context(), append(args, otherRules), &stdout, &stderr)
		told := strings.Contains(stderr.String(), "recorded under other rules (version 1000;")
		if code != c.code || !told || !strings.Contains(stdout.String(), c.stdout) || !strings.Contains(stderr.String(), c.stderr) {
			t.Errorf("%s: exit code %d\n%s\n%s", c.args, code, &stdout, &stderr)
		}
	}
	if source, err := replay.Load(otherRules, replay.Options{}); err != nil || !hasOtherRules(source) {
		t.Errorf("its pictures do not say so: %v", err)
	}
}
