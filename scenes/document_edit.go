package scenes

import (
	"cmp"
	"slices"

	"sightline/ai/setting"
	"sightline/scenes/internal/yamltext"
)

// Set puts v at path, which is map keys and list indexes as in
// [setting.Value.Get]. Missing parents are made, as maps. A scene that gains
// layers, archetypes or variants has them ahead of the objects that use them.
//
// Like every edit, it changes the meaning at that path only, or returns a
// [setting.Problems] and changes nothing. Other uses of an anchor keep their
// values, by gaining an override or being written out.
func (d *Document) Set(path []string, v setting.Value) error {
	return d.edit("Change", func() error {
		if len(path) > 0 && (slices.Contains(sharedKeys, path[0])) {
			return d.tree.SetAhead("objects", path, v)
		}
		return d.tree.Set(path, v)
	})
}

// Delete removes the key or item at each path that has one. Comment lines above it stay. Indexes are those from before
// the call, and many paths take about as long as one.
func (d *Document) Delete(paths ...[]string) error {
	return d.edit("Delete", func() error { return d.tree.Delete(paths...) })
}

// Insert adds v to a list, in the style of its neighbours, so that it has the
// given index; -1 appends. A missing list is made.
func (d *Document) Insert(listPath []string, index int, v setting.Value) error {
	return d.edit("Add", func() error { return d.tree.Insert(listPath, index, v) })
}

// Rename changes the last key of path. Values that mention the old name stay as they are.
func (d *Document) Rename(path []string, newKey string) error {
	return d.edit("Rename", func() error { return d.tree.Rename(path, newKey) })
}

// Move gives a list's item the index to. The comments on and directly above it go along.
func (d *Document) Move(listPath []string, from, to int) error {
	return d.edit("Move", func() error { return d.tree.Move(listPath, from, to) })
}

func (d *Document) edit(label string, change func() error) error {
	d.Begin(label)
	defer d.End()
	before := d.tree.Text()
	err := change()
	if d.tree.Text() != before {
		d.version++
	}
	return err
}

// history holds the steps that can be undone and redone, the next of each last.
type history struct {
	undo, redo []undoStep

	open   int // calls of Begin not yet ended
	label  string
	before map[*Document]string // the text at the outermost Begin, of the document and each included file that was edited
}

// note remembers a file's text, unless the open step has already.
func (h *history) note(file *Document) {
	if _, noted := h.before[file]; !noted {
		h.before[file] = file.tree.Text()
	}
}

// undoStep turns the text back to what it was before, or forward again.
type undoStep struct {
	label   string
	patches map[*Document]yamltext.Patch
}

// Begin starts one undo step, which holds every edit until [Document.End].
// Pairs may nest; the outermost gives the label.
func (d *Document) Begin(label string) {
	h := &d.history
	h.open++
	if h.open == 1 {
		h.label, h.before = cmp.Or(label, "Change"), map[*Document]string{d: d.tree.Text()}
	}
}

// End closes the step that Begin started. One that leaves the text as it was is dropped.
func (d *Document) End() {
	if d.history.open > 1 {
		d.history.open--
	} else {
		d.closeStep()
	}
}

func (d *Document) closeStep() {
	h := &d.history
	if d.stepChanged() {
		step := undoStep{h.label, map[*Document]yamltext.Patch{}}
		for file, before := range h.before {
			step.patches[file] = yamltext.Diff(file.tree.Text(), before)
		}
		h.undo, h.redo = append(h.undo, step), nil
	}
	h.open, h.before = 0, nil
}

// Cancel takes back every edit since the outermost Begin, and closes the step.
func (d *Document) Cancel() {
	if d.stepChanged() {
		for file, before := range d.history.before {
			file.restore(before)
		}
	}
	d.closeStep()
}

func (d *Document) stepChanged() bool {
	for file, before := range d.history.before {
		if file.tree.Text() != before {
			return true
		}
	}
	return false
}

// restore goes back to a text that the document has had.
func (d *Document) restore(text string) {
	if err := d.tree.SetText(text); err != nil {
		panic("scenes: an earlier text no longer parses: " + err.Error())
	}
	d.version++
}

// Undo takes back the last step, closing it first if it is open. It reports whether there was one.
func (d *Document) Undo() bool { return d.travel(&d.history.undo, &d.history.redo) }

// Redo repeats the step last undone. It reports whether there was one.
func (d *Document) Redo() bool { return d.travel(&d.history.redo, &d.history.undo) }

func (d *Document) travel(from, to *[]undoStep) bool {
	d.closeStep()
	if len(*from) == 0 {
		return false
	}
	step := (*from)[len(*from)-1]
	for file, patch := range step.patches {
		file.restore(patch.Apply(file.tree.Text()))
		step.patches[file] = patch.Reversed()
	}
	*from, *to = (*from)[:len(*from)-1], append(*to, step)
	return true
}

// UndoLabel names the step that Undo would take back, or is empty if there is none.
func (d *Document) UndoLabel() string {
	if d.stepChanged() {
		return d.history.label
	}
	return lastLabel(d.history.undo)
}

// RedoLabel names the step that Redo would repeat, or is empty if there is none.
func (d *Document) RedoLabel() string {
	if d.stepChanged() {
		return ""
	}
	return lastLabel(d.history.redo)
}

func lastLabel(steps []undoStep) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].label
}
