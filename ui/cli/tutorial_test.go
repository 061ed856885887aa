package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheFairLevelTutorial(t *testing.T) {
	followTutorial(t, "tutorial-fair-level.md", t.TempDir(), "strongroom.yaml")
}

func TestTheProjectTutorial(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../examples/castle")); err != nil {
		t.Fatal(err)
	}
	followTutorial(t, "tutorial-project.md", folder, "cast.yaml", "gate.csv")
}

// followTutorial runs each command of a page in a folder, and makes the page's edits to some files in turn. Output
// must start as the page shows, where a line of three dots stands for any lines.
func followTutorial(t *testing.T, name, folder string, edited ...string) {
	page, err := os.ReadFile("../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	ran := 0
	for _, block := range regexp.MustCompile("(?s)```(console|diff)(\n.*?)\n```").FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1) {
		if block[1] == "diff" {
			editFile(t, edited[0], block[2])
			edited = edited[1:]
			continue
		}
		for _, step := range strings.Split(block[2], "\n$ sightline ")[1:] {
			line, shown, _ := strings.Cut(step, "\n")
			line, fails := strings.CutSuffix(line, "# exits 1")
			want := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(shown), regexp.QuoteMeta("...\n"), "(?:.*\n)*"))
			var stdout, stderr strings.Builder
			code := execute(t.Context(), strings.Fields(line), &stdout, &stderr)
			ran++
			if code > exitFailed || (code == exitFailed) != fails || !want.MatchString(stdout.String()) {
				t.Errorf("sightline %s exits %d and prints:\n%s%s", line, code, &stdout, &stderr)
			}
		}
	}
	if ran < 10 {
		t.Errorf("only %d commands were found", ran)
	}
}

func editFile(t *testing.T, file, diff string) {
	before, after, _ := strings.Cut(strings.TrimPrefix(diff, "\n-"), "\n+")
	text, err := os.ReadFile(file)
	if err != nil || !strings.Contains(string(text), before) {
		t.Fatalf("%s lacks the line %q (%v)", file, before, err)
	}
	if err := os.WriteFile(file, []byte(strings.Replace(string(text), before, after, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
}
