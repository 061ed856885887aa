package scenes

import (
	"maps"
	"path/filepath"

	"sightline/internal/textfile"
	"sightline/scenes/internal/yamltext"
)

// Twin lets another goroutine do the slow work of reloading and resolving a document that reads from the disk.
//
// Any goroutine may call open, once. It returns a separate document with the text and included files that this one
// has now. Once that goroutine has done with it, take gives this document what the twin has come to hold, with an undo
// step for each file whose text differs. If this one has been edited or saved since, take does nothing and returns false.
func (d *Document) Twin() (open func() (*Document, error), take func() bool) {
	var twin *Document
	version, own, included := d.version, d.state(), d.includedStates()
	open = func() (_ *Document, err error) {
		if twin, err = own.open(); err != nil {
			return nil, err
		}
		twin.shared = map[string]*Document{}
		for key, file := range included {
			if twin.shared[key], err = file.open(); err != nil {
				return nil, err
			}
		}
		return twin, nil
	}
	take = func() bool {
		if twin == nil || version != d.version || own != d.state() || !maps.Equal(included, d.includedStates()) {
			return false
		}
		d.takeFrom(twin)
		return true
	}
	return open, take
}

// fileState is a document's text, and what it knows of its file. It has no tree, history or other files.
type fileState struct {
	name, text, saved string
	encoding          textfile.Encoding
	disk              digest
}

func (d *Document) state() fileState {
	return fileState{d.name, d.tree.Text(), d.saved, d.encoding, d.disk}
}

func (d *Document) includedStates() map[string]fileState {
	states := map[string]fileState{}
	for key, file := range d.shared {
		if file != nil {
			states[key] = file.state()
		}
	}
	return states
}

func (s fileState) open() (*Document, error) {
	tree, err := yamltext.Parse(s.name, s.text)
	return &Document{name: s.name, tree: tree, saved: s.saved, encoding: s.encoding, disk: s.disk}, err
}

func (d *Document) takeFrom(twin *Document) {
	take := func(file, from *Document, label string) {
		_ = d.editShared(file, label, func() error { // which has no errors of its own
			if file.tree.Text() != from.tree.Text() {
				file.swap(label, from.tree)
			}
			file.saved, file.encoding, file.disk = from.saved, from.encoding, from.disk
			return nil
		})
	}
	if d.shared == nil {
		d.shared = map[string]*Document{}
	}
	for _, key := range twin.Includes() {
		if file, from := d.shared[key], twin.shared[key]; file == nil {
			d.shared[key] = from
		} else if from != nil {
			take(file, from, "Reload "+filepath.Base(key))
		}
	}
	take(d, twin, "Reload")
	d.levels = twin.levels
}
