package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestTheFairLevelTutorial runs each command of the page, whose output must
// start as the page shows, and makes the page's edit.
func TestTheFairLevelTutorial(t *testing.T) {
	page, err := os.ReadFile("../../docs/tutorial-fair-level.md")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	ran := 0
	for _, block := range regexp.MustCompile("(?s)```(console|diff)(\n.*?)\n```").FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1) {
		if block[1] == "diff" {
			const file = "strongroom.yaml"
			before, after, _ := strings.Cut(strings.TrimPrefix(block[2], "\n-"), "\n+")
			text, err := os.ReadFile(file)
			if err != nil || !strings.Contains(string(text), before) {
				t.Fatalf("%s lacks the line %q (%v)", file, before, err)
			}
			if err := os.WriteFile(file, []byte(strings.Replace(string(text), before, after, 1)), 0o600); err != nil {
				t.Fatal(err)
			}
			continue
		}
		for _, step := range strings.Split(block[2], "\n$ sightline ")[1:] {
			line, shown, _ := strings.Cut(step, "\n")
			line, fails := strings.CutSuffix(line, "# exits 1")
			var stdout, stderr strings.Builder
			code := execute(t.Context(), strings.Fields(line), &stdout, &stderr)
			if ran++; code > exitFailed || (code == exitFailed) != fails || !strings.HasPrefix(stdout.String(), shown) {
				t.Errorf("sightline %s exits %d and prints:\n%s%s", line, code, &stdout, &stderr)
			}
		}
	}
	if ran < 10 {
		t.Errorf("only %d commands were found", ran)
	}
}
