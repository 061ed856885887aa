package scenes

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"sightline/ai/setting"
	"sightline/internal/textfile"
	"sightline/scenes/internal/yamltext"
	"sightline/scenes/level"
)

// openInclude returns a file that is named from the document's folder. One on disk is kept, with its unsaved edits.
func (d *Document) openInclude(name string) (*Document, error) {
	if d.read != nil || d.IsShipped() {
		return Options{ReadFile: d.options().ReadFile}.openInclude(name)
	}
	return d.sharedFile(besideScene(filepath.Dir(d.name), name))
}

func (d *Document) sharedFile(file string) (*Document, error) {
	key := absolute(file)
	if shared := d.shared[key]; shared != nil {
		return shared, nil
	}
	if d.shared == nil {
		d.shared = map[string]*Document{}
	}
	shared, err := OpenDocument(file)
	d.shared[key] = shared
	return shared, err
}

// Includes lists the included files that [Document.Resolve] has read or looked for, by their absolute paths.
func (d *Document) Includes() []string { return slices.Sorted(maps.Keys(d.shared)) }

// Included returns what each included file gives the scene, by the file's name, lowest first.
func (d *Document) Included() (files setting.Map[setting.Value]) {
	for _, file := range d.filesWith() {
		given := file.Value()
		given.Map = slices.DeleteFunc(slices.Clone(given.Map), func(e setting.Entry) bool { return !slices.Contains(sharedKeys, e.Key) })
		files = append(files, setting.Named[setting.Value]{Name: file.name, Value: given})
	}
	return files
}

// UnsavedIncludes returns each included file that has unsaved edits as it would be saved, by its absolute path.
func (d *Document) UnsavedIncludes() map[string][]byte {
	texts := map[string][]byte{}
	for file, shared := range d.shared {
		if shared != nil && shared.Modified() {
			texts[file] = shared.Bytes()
		}
	}
	return texts
}

// IncludeChangedOnDisk is [Document.ChangedOnDisk] for an included file. One that could not be read counts as changed.
func (d *Document) IncludeChangedOnDisk(file string) (bool, error) {
	if shared := d.shared[absolute(file)]; shared != nil {
		return shared.ChangedOnDisk()
	}
	return true, nil
}

// ReplaceInclude is [Document.Replace] for an included file. If that is gone or broken, raw stands in for it unsaved.
func (d *Document) ReplaceInclude(file string, raw []byte) error {
	shared, err := d.sharedFile(file)
	if err != nil {
		if shared, err = ParseDocument(file, raw); err != nil {
			return err
		}
		shared.saved = ""
		d.shared[absolute(file)] = shared
		d.version++
		return nil
	}
	return d.editShared(shared, "Reload "+filepath.Base(file), func() error { return shared.Replace(raw) })
}

// ReloadInclude is [Document.Reload] for an included file.
func (d *Document) ReloadInclude(file string) error {
	if d.shared[absolute(file)] == nil {
		d.version++ // resolving tries it again
		return nil
	}
	raw, err := textfile.Read(file, yamltext.MaxBytes)
	if err != nil {
		return err
	}
	return d.ReplaceInclude(file, raw)
}

// editShared makes a change to an included file, or to d itself, a part of d's undo step.
func (d *Document) editShared(shared *Document, label string, change func() error) error {
	d.Begin(label)
	defer d.End()
	if shared == d {
		return change()
	}
	before := shared.tree.Text()
	d.history.note(shared)
	err := change()
	shared.history = history{}
	if shared.tree.Text() != before {
		d.version++
	}
	return err
}

// saveIncludes writes the included files that have unsaved edits.
func (d *Document) saveIncludes() error {
	for _, file := range slices.Sorted(maps.Keys(d.UnsavedIncludes())) {
		if err := d.shared[file].Save(); err != nil {
			return err
		}
	}
	return nil
}

// followIncludes rewrites the relative paths in include so that they still lead there from another folder.
func (d *Document) followIncludes(to string) error {
	places := [][]string{{"include"}}
	for i := range field(d.Value(), "include").List {
		places = append(places, []string{"include", fmt.Sprint(i)})
	}
	for _, at := range places {
		name := field(d.Value(), at...)
		if name.Form != setting.IsText || filepath.IsAbs(name.Text) {
			continue
		}
		moved := level.Source{File: besideScene(filepath.Dir(d.name), name.Text)}.From(to)
		if err := d.Set(at, setting.TextValue(moved.File)); err != nil {
			return err
		}
	}
	return nil
}
