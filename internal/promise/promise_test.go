package promise

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// listener takes the failures that would be a test's.
type listener struct {
	testing.TB
	heard string
}

func (l *listener) Errorf(format string, args ...any) { l.heard += fmt.Sprintf(format, args...) }
func (l *listener) Failed() bool                      { return l.heard != "" }

// complaints returns what Keep says of one list of promises after another was released.
func complaints(t *testing.T, released, now []string) string {
	baseline := filepath.Join(t.TempDir(), "released.txt")
	t.Setenv("SIGHTLINE_RELEASING", "1")
	Keep(t, baseline, released)
	l := &listener{TB: t}
	Keep(l, baseline, now)
	if text, _ := os.ReadFile(baseline); !strings.Contains(string(text), released[0]) {
		t.Errorf("a release took back %q", released[0])
	}
	return l.heard
}

func TestOnlyAdditionsToATypePass(t *testing.T) {
	type released struct {
		Tick int `json:"tick"`
	}
	type grown struct {
		released
		Note string `json:"note"`
	}
	type renamed struct {
		Tick int `json:"frame"`
	}
	type retyped struct {
		Tick string `json:"tick"`
	}
	type optional struct {
		Tick int `json:"tick,omitempty"`
	}
	was := Fields[[]released]("run")
	if said := complaints(t, was, Fields[[]*grown]("run")); said != "" {
		t.Errorf("an addition fails: %s", said)
	}
	for change, now := range map[string][]string{
		"renamed":  Fields[[]renamed]("run"),
		"retyped":  Fields[[]retyped]("run"),
		"optional": Fields[[]optional]("run"),
		"no list":  Fields[released]("run"),
	} {
		if said := complaints(t, was, now); !strings.Contains(said, "run[].tick") {
			t.Errorf("%s: got %q", change, said)
		}
	}
}

func TestOnlyAdditionsToAnOutputPass(t *testing.T) {
	printed := func(text string) []string {
		lines, err := Printed("run", text)
		if err != nil {
			t.Fatal(err)
		}
		return lines
	}
	was := printed(`{"a": 1}` + "\n" + `{"b": [{"c": true}]}`)
	for text, want := range map[string]string{
		`{"a": 2, "b": [{"c": false, "d": 1}]}`: "",
		`{"a": "2", "b": [{"c": false}]}`:       "run.a float64",
		`{"a": 2, "b": [{"see": false}]}`:       "run.b[].c bool",
	} {
		if said := complaints(t, was, printed(text)); !strings.HasSuffix(said, want) || (said == "") != (want == "") {
			t.Errorf("%s: got %q, want %q", text, said, want)
		}
	}
}
