package imui

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestEveryIconPartParsesAndStaysOnTheGrid(t *testing.T) {
	source, err := os.ReadFile("icons.go")
	icons := regexp.MustCompile(`(\w+) +Icon = "(.*)"`).FindAllStringSubmatch(string(source), -1)
	if err != nil || len(icons) == 0 {
		t.Fatalf("found no icons: %v", err)
	}
	for _, icon := range icons {
		for part := range strings.SplitSeq(icon[2], ";") {
			path, _ := parseIconPart(part)
			if len(path) < 2 {
				t.Errorf("%s: %q does not parse", icon[1], part)
			}
			for _, p := range path {
				if min(p.X, p.Y) < 0.65 || max(p.X, p.Y) > 15.35 {
					t.Errorf("%s: the stroke at %v leaves the grid", icon[1], p)
				}
			}
		}
	}
}
