package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sightline/scenes"
)

var update = flag.Bool("update", false, "rewrite docs/settings.md from the declarations")

func TestTheSettingsReferenceIsCurrent(t *testing.T) {
	const path = "docs/settings.md"
	want := scenes.Reference()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Fatalf("%s is out of date (%v); run: go test . -run SettingsReference -update", path, err)
	}
}

var (
	codeSpans = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	links     = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headings  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notAnchor = regexp.MustCompile(`[^\p{L}\p{N}_ -]`)
)

func TestEveryLinkLeadsSomewhereAndEveryPageIsLinked(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	pictures, _ := filepath.Glob("docs/images/*")
	linked := map[string]bool{}
	for _, page := range append([]string{"README.md"}, pages...) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range links.FindAllStringSubmatch(codeSpans.ReplaceAllString(string(text), ""), -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			linked[target] = linked[target] || page == "README.md" || !strings.HasSuffix(target, ".md")
			if _, err := os.Stat(target); err != nil || (anchor != "" && !slices.Contains(anchors(t, target), anchor)) {
				t.Errorf("%s links to %s, which is not there", page, link[1])
			}
		}
	}
	for _, file := range append(pages, pictures...) {
		if !linked[file] {
			t.Errorf("%s is not in the README's table, or is a picture that no page shows", file)
		}
	}
}

func anchors(t *testing.T, page string) (all []string) {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	for _, heading := range headings.FindAllStringSubmatch(string(text), -1) {
		all = append(all, strings.ReplaceAll(notAnchor.ReplaceAllString(strings.ToLower(strings.TrimSpace(heading[1])), ""), " ", "-"))
	}
	return all
}

// The README's commands are run as they stand, and its scene is checked.
func TestTheReadmeWorks(t *testing.T) {
	text, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	readme, dir := strings.ReplaceAll(string(text), "\r\n", "\n"), t.TempDir()
	binary := filepath.Join(dir, "sightline.exe")
	run(t, ".", nil, "go", "build", "-o", binary, ".")

	_, scene, _ := strings.Cut(readme, "```yaml\n")
	scene, _, _ = strings.Cut(scene, "```")
	if err := os.WriteFile(filepath.Join(dir, "my-scene.yaml"), []byte(scene), 0o600); err != nil {
		t.Fatal(err)
	}
	run(t, dir, nil, binary, "check", "my-scene.yaml")

	lines := regexp.MustCompile(`(?m)^sightline ([^#\n]*)(?:# (.*))?$`).FindAllStringSubmatch(readme, -1)
	if len(lines) < 5 {
		t.Fatalf("the README has only %d commands", len(lines))
	}
	for _, line := range lines {
		cmd := exec.Command(binary, strings.Fields(line[1])...)
		cmd.Dir = dir
		out, _ := cmd.CombinedOutput()
		wantCode, wantText := 0, ""
		if strings.Contains(line[2], "exits 1") {
			wantCode = 1
		} else if strings.HasPrefix(line[1], "explain") {
			wantText = line[2]
		}
		if cmd.ProcessState.ExitCode() != wantCode || !strings.Contains(string(out), wantText) {
			t.Errorf("%s exits %d and prints:\n%s", line[0], cmd.ProcessState.ExitCode(), out)
		}
	}
}
