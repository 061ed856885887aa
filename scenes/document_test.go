package scenes

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"sightline/ai/setting"
)

const documentSample = `# The east wing
sightline: 1
name: Café   # working title
archetypes:
  guard: &guard
    speed: 1.5
    sensors:
      eyes: {type: optical, range: 10,
             fov: 90}
  captain: {<<: *guard, team: guards}

objects:
  # walls
  - {id: north, at: [0, 6], shape: {box: [20, 0.5]}}
  - id: gus
    at: [-4, 0]  # by the door
`

func parsedDocument(t *testing.T, text string) *Document {
	t.Helper()
	d, err := ParseDocument("scene.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestDocumentPositions(t *testing.T) {
	v, _ := parsedDocument(t, documentSample).Value().Get("objects", "1", "at", "1")
	if got := v.Pos.String(); got != "scene.yaml:16:14" {
		t.Errorf("got %s", got)
	}
}

func TestDocumentRefusesWhatIsNotAScene(t *testing.T) {
	for raw, want := range map[string]string{
		"":                      "scene.yaml:1:1: the file is empty",
		"\xef\xbb\xbf# note\n":  "scene.yaml:1:1: the file is empty",
		"\x89PNG\r\n\x1a\n\x00": "scene.yaml:3: binary data",
		"a: 1\na: 2":            "scene.yaml:2:1: duplicate key",
	} {
		_, err := ParseDocument("scene.yaml", []byte(raw))
		if _, ok := errors.AsType[setting.Problems](err); !ok || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", raw, err, want)
		}
	}
	if _, err := OpenDocument(filepath.Join(t.TempDir(), "none.yaml")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestParseValueReadsWhatIsTyped(t *testing.T) {
	for text, want := range map[string]string{"12": "12", "": "null", "on": "on", "[1,2]": "[1, 2]", `{"a":true}`: "{a: true}", "-4": "-4"} {
		if v, err := ParseValue(text); err != nil || v.String() != want || v.Pos != (setting.Pos{}) {
			t.Errorf("%q: got %v at %v, %v", text, v, v.Pos, err)
		}
	}
	if _, err := ParseValue("[1, 2"); err == nil || !strings.HasPrefix(err.Error(), "this [ is never closed") {
		t.Errorf("got %v", err)
	}
}
