package scenes

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/internal/textfile"
)

func documentOnDisk(t *testing.T, raw []byte) *Document {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scene.yaml")
	noDocumentError(t, os.WriteFile(path, raw, 0o600))
	d, err := OpenDocument(path)
	noDocumentError(t, err)
	return d
}

func noDocumentError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func savedBytes(t *testing.T, d *Document) []byte {
	t.Helper()
	noDocumentError(t, d.Save())
	raw, err := os.ReadFile(d.Name())
	noDocumentError(t, err)
	return raw
}

func TestDocumentKeepsEncodingAndLineEnds(t *testing.T) {
	want := parsedDocument(t, documentSample).Value()
	for encoding := textfile.UTF8; encoding <= textfile.Windows1252; encoding++ {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			text := strings.ReplaceAll(documentSample, "\n", newline)
			d := documentOnDisk(t, encoding.Encode(text))
			if !d.Value().Equal(want) || !bytes.Equal(savedBytes(t, d), encoding.Encode(text)) {
				t.Errorf("%v, %q: loading and saving changed it", encoding, newline)
			}
			setSpeed(t, d, 2)
			if !bytes.Equal(savedBytes(t, d), encoding.Encode(text+"speed: 2"+newline)) || d.Modified() {
				t.Errorf("%v, %q: saved %q", encoding, newline, d.Bytes())
			}
		}
	}
}

func TestDocumentOutgrowsItsEncoding(t *testing.T) {
	// The second name fits Windows-1252, but its bytes there would be read back as UTF-8.
	for _, name := range []string{"Café 门", "CafÃ©"} {
		d := documentOnDisk(t, textfile.Windows1252.Encode(documentSample))
		noDocumentError(t, d.Set([]string{"name"}, setting.TextValue(name)))
		raw := d.Bytes()
		if got, _ := parsedDocument(t, string(raw)).Value().Get("name"); got.Text != name || !bytes.Equal(raw, savedBytes(t, d)) {
			t.Errorf("%q came back as %q", name, got.Text)
		}
	}
}

func TestDocumentConverts(t *testing.T) {
	d := documentOnDisk(t, []byte(documentSample))
	want, dir := d.Value(), filepath.Dir(d.Name())
	noDocumentError(t, d.SaveAs(filepath.Join(dir, "copy.yml")))
	if string(savedBytes(t, d)) != documentSample || d.Value().Pos.File != d.Name() || d.UndoLabel() != "" {
		t.Errorf("a copy at %v is\n%s", d.Value().Pos, d.Bytes())
	}
	noDocumentError(t, d.SaveAs(filepath.Join(dir, "scene.JSON")))
	if d.Modified() || !json.Valid(savedBytes(t, d)) || !d.Value().Equal(want) {
		t.Errorf("as JSON:\n%s", d.Bytes())
	}
	if d.Undo(); string(d.Bytes()) != documentSample || !json.Valid(savedBytes(t, d)) {
		t.Errorf("after an undo:\n%s", d.Bytes())
	}
	noDocumentError(t, d.SaveAs(filepath.Join(dir, "back.yaml")))
	if !bytes.Equal(savedBytes(t, d), Format(want)) {
		t.Errorf("as YAML:\n%s", d.Bytes())
	}
}

func TestDocumentSurvivesAFailedSave(t *testing.T) {
	d := documentOnDisk(t, []byte(documentSample))
	setSpeed(t, d, 2)
	name, text := d.Name(), d.Bytes()
	if err := d.SaveAs(filepath.Join(name, "inside.json")); err == nil || d.Name() != name || !d.Modified() || !bytes.Equal(d.Bytes(), text) {
		t.Errorf("got %v, and the name %s", err, d.Name())
	}
}

func TestDocumentFollowsOutsideEdits(t *testing.T) {
	d := documentOnDisk(t, []byte("speed: 1\n"))
	expect := func(text string, modified, changed bool) {
		t.Helper()
		if got, err := d.ChangedOnDisk(); err != nil || got != changed || d.Modified() != modified || string(d.Bytes()) != text {
			t.Fatalf("got %q, modified %v, changed on disk %v, %v", d.Bytes(), d.Modified(), got, err)
		}
	}
	setSpeed(t, d, 2)
	expect("speed: 2\n", true, false)
	noDocumentError(t, d.Save())
	expect("speed: 2\n", false, false)

	noDocumentError(t, os.WriteFile(d.Name(), []byte("speed: [\n"), 0o600))
	if d.Reload() == nil {
		t.Error("a broken file was taken")
	}
	expect("speed: 2\n", false, true)
	noDocumentError(t, os.WriteFile(d.Name(), []byte("speed: 3\n"), 0o600))
	noDocumentError(t, d.Reload())
	expect("speed: 3\n", false, false)
	d.Undo()
	expect("speed: 2\n", true, false)

	noDocumentError(t, d.Replace([]byte("speed: 4 # recovered\n")))
	expect("speed: 4 # recovered\n", true, false)
}
