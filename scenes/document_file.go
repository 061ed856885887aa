package scenes

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"sightline/internal/atomicfile"
	"sightline/internal/textfile"
	"sightline/scenes/internal/yamltext"
)

type digest = [sha256.Size]byte

// Save writes the document to the file that [Document.Name] names, in the manner
// of [Document.SaveAs]. It overwrites outside edits: ask [Document.ChangedOnDisk] first.
func (d *Document) Save() error {
	if d.madeJSON && !d.tree.JSON() {
		return d.SaveAs(d.name) // the conversion was undone, but the file is still .json
	}
	return d.write(d.name, d.tree.Text(), d.encoding)
}

// SaveAs writes the document to path, which becomes its name. The file is
// replaced in one step, and keeps the document's encoding and line ends; text
// that Windows-1252 can't hold makes it UTF-8. Included files that have unsaved
// edits are written first, each in the same way, and stay written if path can't be.
//
// Saving YAML as .json, or JSON as .yaml or .yml, converts it to that language
// in UTF-8. JSON has no comments or anchors, so the conversion is an undo step.
// So is saving in another folder, if the paths to levels or scripts must change.
//
// A script that is built in is copied beside path, so that it can be edited. The
// copy takes another name if a different file has its own. On an error nothing changes.
func (d *Document) SaveAs(path string) error {
	if !d.IsShipped() && filepath.Dir(path) == filepath.Dir(d.name) {
		return d.saveAs(path)
	}
	d.Begin("Save as")
	renamed := map[string]string{}
	copies, err := d.followScripts(filepath.Dir(path), renamed)
	if err == nil && !d.IsShipped() {
		err = errors.Join(d.followLevels(filepath.Dir(path)), d.followIncludes(filepath.Dir(path)))
	}
	if err == nil {
		err = d.saveAs(path)
	}
	if err != nil {
		for _, file := range copies {
			_ = os.Remove(file)
		}
		d.Cancel()
		return err
	}
	d.End()
	d.noteRenamed(renamed)
	return nil
}

func (d *Document) saveAs(path string) error {
	text, encoding := d.tree.Text(), d.encoding
	ext := strings.ToLower(filepath.Ext(path))
	toJSON := ext == ".json" && !json.Valid([]byte(text))
	if toJSON || (ext == ".yaml" || ext == ".yml") && d.tree.JSON() && !strings.EqualFold(ext, filepath.Ext(d.name)) {
		text = strings.ReplaceAll(yamltext.Format(d.Value(), toJSON), "\n", d.tree.Newline())
		encoding = textfile.UTF8
	}
	tree, err := yamltext.Parse(path, text)
	if err != nil {
		return err
	}
	if err := d.write(path, text, encoding); err != nil {
		return err
	}
	d.name, d.madeJSON = path, toJSON
	d.swap("Convert", tree)
	return nil
}

// encode keeps to the given encoding unless the text wouldn't read back from it.
func encode(text string, encoding textfile.Encoding) ([]byte, textfile.Encoding) {
	raw := encoding.Encode(text)
	if encoding == textfile.Windows1252 && utf8.Valid(raw) && len(text) > utf8.RuneCountInString(text) {
		return []byte(text), textfile.UTF8
	}
	return raw, encoding
}

func (d *Document) write(path, text string, encoding textfile.Encoding) error {
	raw, encoding := encode(text, encoding)
	if len(raw) > yamltext.MaxBytes {
		return tooLarge(path)
	}
	if err := d.saveIncludes(); err != nil {
		return err
	}
	if err := atomicfile.Write(path, raw); err != nil {
		return err
	}
	d.saved, d.disk, d.encoding = text, sha256.Sum256(raw), encoding
	return nil
}

// swap takes another tree as one undo step.
func (d *Document) swap(label string, tree *yamltext.Tree) {
	d.Begin(label)
	d.tree = tree
	d.version++
	d.End()
}

// Replace takes raw as the whole new text, as one undo step. If raw doesn't
// parse, the document stays as it was. If raw is what the file now holds, the
// document counts as saved; other text, such as a recovered autosave, leaves it modified.
func (d *Document) Replace(raw []byte) error {
	tree, encoding, err := parseSource(d.name, raw)
	if err != nil {
		return err
	}
	if tree.Text() != d.tree.Text() {
		d.swap("Reload", tree)
	}
	if onDisk, err := textfile.Read(d.name, yamltext.MaxBytes); err == nil && bytes.Equal(onDisk, raw) {
		d.saved, d.disk, d.encoding = tree.Text(), sha256.Sum256(raw), encoding
	}
	return nil
}

// Reload is [Document.Replace] with what the file now holds.
func (d *Document) Reload() error {
	raw, err := textfile.Read(d.name, yamltext.MaxBytes)
	if err != nil {
		return err
	}
	return d.Replace(raw)
}

// ChangedOnDisk reports whether the file's bytes differ from those last read or
// saved. It reads the file, so call it on a watcher's event or before saving,
// not every frame. A file that is missing has nothing to lose and is not changed.
func (d *Document) ChangedOnDisk() (bool, error) {
	raw, err := textfile.Read(d.name, yamltext.MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil && sha256.Sum256(raw) != d.disk, err
}
