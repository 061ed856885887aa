package main

import (
	"go/build"
	"strings"
	"testing"
)

func TestTheGuardSeesTheThiefAndCalmsDown(t *testing.T) {
	var out strings.Builder
	if err := play(&out, 25); err != nil {
		t.Fatal(err)
	}
	// The default holds of 8, 5 and 3 s follow the loss.
	const want = ` 2.2 s  detected thief
 2.6 s  suspicious
 3.0 s  alert
 3.4 s  combat
 4.6 s  lost thief
12.6 s  alert
17.6 s  suspicious
20.6 s  unaware
`
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}

func TestItNeedsOnlyPhysicsAndAI(t *testing.T) {
	p, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range p.Imports {
		if rest, ours := strings.CutPrefix(path, "sightline/"); ours && !strings.HasPrefix(rest, "ai") && !strings.HasPrefix(rest, "physics2d") {
			t.Errorf("it imports %s", path)
		}
	}
}
