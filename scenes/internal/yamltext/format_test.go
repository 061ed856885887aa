package yamltext

import (
	"encoding/json"
	"testing"
)

func TestFormatLayout(t *testing.T) {
	for _, want := range []string{`sightline: 1
name: Guard post, at night
layers: [wall, "true"]
archetypes:
  guard:
    shape: {circle: 0.4}
    sensors: {eyes: {type: optical}}
objects:
  - {id: 007, at: [0, 6]}
  - {id: gus, patrol: [[-4, 0], [4, 0]]}
on: []
`, `{
  "sightline": 1,
  "objects": [
    {"id": "gus", "at": [0, 6]}
  ]
}
`} {
		tree := mustParse(t, want)
		if got := Format(tree.Value(), tree.JSON()); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestWrittenValuesReadBack(t *testing.T) {
	for seed := range uint64(500) {
		v := newAuthor(seed).value(4)
		for _, text := range []string{Format(v, false), Format(v, true), v.String()} {
			tree := mustParse(t, text)
			if !tree.Value().Equal(v) {
				t.Fatalf("%v was written as\n%s", v, text)
			}
			checkAgainstLibrary(t, tree)
		}
		if text := Format(v, true); !json.Valid([]byte(text)) {
			t.Fatalf("not JSON:\n%s", text)
		}
	}
}
