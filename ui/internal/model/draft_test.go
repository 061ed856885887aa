package model

import (
	"os"
	"path/filepath"
	"testing"

	"sightline/scenes"
)

// An edit is given the document, and may resolve it for itself.
func TestACarriedDocumentReadsNoDiskUntilItIsPlaced(t *testing.T) {
	const update = "\ndef update(p, s, state):\n    pass\n"
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "nose.star"), []byte("# on disk"+update), 0o600); err != nil {
		t.Fatal(err)
	}
	doc, err := scenes.ParseDocument(filepath.Join(dir, "theirs.yaml"), []byte("sightline: 1\nobjects: [{id: ada, sensors: {nose: {type: script, file: nose.star}}}]\n"))
	if err != nil {
		t.Fatal(err)
	}
	wantScript := func(want string) {
		t.Helper()
		if scene, err := doc.Resolve(); err != nil || scene.Files["nose.star"] != want+update {
			t.Fatalf("want the script %q; got %v, %v", want, scene, err)
		}
	}
	draft := NewDraftWith(doc, nil, func(string) ([]byte, error) { return []byte("# carried" + update), nil })
	wantScript("# carried")
	draft.Placed()
	wantScript("# on disk")
}
