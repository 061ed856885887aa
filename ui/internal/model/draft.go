package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/sandbox"
	"sightline/scenes"
)

// Draft is a document and the last scene that it resolved to.
type Draft struct {
	// Unreadable says why the file on disk could not replace the document, if it could not.
	Unreadable error
	// Untrusted is set while it names a recording's scripts that have no consent to run, which is then its Problem.
	Untrusted bool
	// ToVariant sends every change of a value to the variant that is shown.
	ToVariant bool

	doc      *scenes.Document
	resolved int           // the version of doc that written and problem are of
	written  *scenes.Scene // the last good meaning of doc
	problem  error
	local    bool // edits of shared archetypes stay in doc

	variant       string
	varied        *scenes.Scene // written, with the variant
	restructuring bool          // so Scene leaves out the variant, whose values must not reach the text

	// A drag changes only the scene, and the text is written once, at its end.
	pending Tunings
	scene   *scenes.Scene
	world   *sandbox.World
}

// NewDraft resolves a document. If that fails, the draft shows fallback, or
// else an empty scene, and has a Problem.
func NewDraft(doc *scenes.Document, fallback *scenes.Scene) *Draft {
	return NewDraftWith(doc, fallback, nil)
}

// NewDraftWith is NewDraft for a document whose scripts and levels are not on
// disk, but come from read until it is saved.
func NewDraftWith(doc *scenes.Document, fallback *scenes.Scene, read func(name string) ([]byte, error)) *Draft {
	doc.ReadFrom(read)
	d := &Draft{doc: doc, written: fallback}
	if d.Resolve(); d.written == nil {
		d.written, _ = scenes.Resolve(setting.MapValue(setting.Entry{Key: "sightline", Value: setting.NumberValue(scenes.Version)}), scenes.Options{})
	}
	d.varied, d.scene = d.written, d.written
	return d
}

// Document returns the text. Change it through [Stage.Edit].
func (d *Draft) Document() *scenes.Document { return d.doc }

// Local reports whether edits of shared archetypes go to the scene's own text.
func (d *Draft) Local() bool { return d.local }

// EditLocally is [scenes.Document.EditLocally].
func (d *Draft) EditLocally(on bool) {
	d.local = on
	d.doc.EditLocally(on)
}

// Scene returns the last good scene, with the variant that is shown.
func (d *Draft) Scene() *scenes.Scene {
	d.follow()
	if d.restructuring {
		return d.written
	}
	return d.scene
}

// Problem says why the document does not resolve, if it doesn't.
func (d *Draft) Problem() error {
	d.follow()
	return d.problem
}

// Resolve reads the document again, as when a file that it names has changed.
func (d *Draft) Resolve() {
	var scene *scenes.Scene
	scene, d.problem = d.doc.Resolve()
	if d.problem == nil {
		d.written = scene
		d.vary()
	}
	d.resolved, d.pending = d.doc.Version(), nil
	if d.scene != d.varied {
		d.scene, d.world = d.varied, nil
	}
}

// Prepare does the slow part of showing a new draft with a variant, so that a job can do it. A variant that the scene
// lacks is left for [Stage.ShowVariant] to refuse.
func (d *Draft) Prepare(variant string) sandbox.Frame {
	d.showVariant(variant)
	return d.frame()
}

// Take is Resolve, given a prepared draft of the document's twin, whose text the document has just taken.
func (d *Draft) Take(twin *Draft) {
	d.problem, d.resolved, d.pending = twin.problem, d.doc.Version(), nil
	if d.problem != nil {
		return
	}
	d.written = twin.written
	if d.variant == twin.variant {
		d.varied, d.world = twin.varied, twin.world
	} else {
		d.vary()
		d.world = nil
	}
	d.scene = d.varied
}

// Reader returns what reads the files that the document names, or nil for the disk.
func (d *Draft) Reader() func(name string) ([]byte, error) { return d.doc.Reader() }

// Placed tells the draft that its document is now on disk, beside the files that it names.
func (d *Draft) Placed() {
	d.doc.ReadFrom(nil)
	d.Resolve()
}

func (d *Draft) follow() {
	if d.resolved != d.doc.Version() {
		d.Resolve()
	}
}

func (d *Draft) frame() sandbox.Frame {
	if d.follow(); d.world == nil {
		d.world = sandbox.New(d.scene, sandbox.Options{Workers: 1, Brief: true})
	}
	return d.world.Frame()
}

func (d *Draft) editable() error {
	if err := d.Problem(); err != nil {
		return fmt.Errorf("mend the scene's file first: %w", err)
	}
	return nil
}

// set changes the scene, and leaves the text for flush.
func (d *Draft) set(values Tunings) error {
	if err := d.editable(); err != nil {
		return err
	}
	values, scene, err := values.ordered(d.scene)
	if err != nil {
		return err
	}
	// Each step of a drag starts a new world, but a large one is changed in place until the drag ends.
	if !large(scene) || d.world == nil || d.world.Apply(values.command()) != nil {
		d.world = nil
	}
	d.scene, d.pending = scene, d.pending.with(values)
	return nil
}

// restructure makes a change to the text, during which Scene is what that says.
func (d *Draft) restructure(change func(*scenes.Document) error) error {
	d.restructuring = true
	defer func() { d.restructuring = false }()
	return change(d.doc)
}

// flush writes what set has changed into the text.
func (d *Draft) flush() error {
	if len(d.pending) == 0 {
		return nil
	}
	defer d.Resolve()
	if d.variant != "" {
		return d.write(d.pending)
	}
	if objects, ok := d.pendingObjects(); ok {
		return d.doc.Set([]string{"objects"}, objects)
	}
	scene := d.written
	for _, t := range d.pending {
		var err error
		if scene, err = d.doc.Adopt(scene, t.Name); err != nil {
			return err
		}
		if err = d.doc.SetPath(scene, t.Name, t.Value); err != nil {
			return err
		}
		if scene, err = scene.Set(t.Name, t.Value); err != nil {
			return err
		}
	}
	return nil
}

// pendingObjects returns the document's objects with the pending changes, if those
// are to several objects and nothing else. An edit takes time in proportion to
// the text, so they are better written as one.
func (d *Draft) pendingObjects() (objects setting.Value, ok bool) {
	touched := map[int][]string{} // by entry, the names of the settings
	for _, t := range d.pending {
		steps := strings.SplitN(t.Name, ".", 3)
		i, isObject := d.scene.Index(steps[0])
		// An object may be called what a setting of the scene is.
		if !isObject || len(steps) < 2 || steps[0] == "objects" || steps[0] == "archetypes" || setting.Of[scenes.Settings]().Field(steps[0]) != nil {
			return objects, false
		}
		entry := d.scene.Objects[i].Entry
		touched[entry] = append(touched[entry], steps[1])
	}
	if len(touched) < 2 {
		return objects, false
	}
	was, _ := d.written.Source().Get("objects")
	now, _ := d.scene.Source().Get("objects")
	own, _ := d.doc.Value().Get("objects")
	list := slices.Clone(own.List)
	for _, entry := range slices.Sorted(maps.Keys(touched)) {
		at := entry
		if entry >= len(own.List) { // only a linked level has it so far
			id, _ := now.List[entry].Get("id")
			at, list = len(list), append(list, setting.MapValue(setting.Entry{Key: "id", Value: id}))
		}
		for _, name := range touched[entry] {
			if entry < len(own.List) && partOf(own.List[entry], was.List[entry], name) {
				return objects, false
			}
			if v, given := now.List[entry].Get(name); given {
				list[at] = list[at].With([]string{name}, v)
			} else {
				list[at] = list[at].Without([]string{name})
			}
		}
	}
	return setting.ListValue(list...), true
}

// partOf reports whether an object's own entry has only part of a setting, and a linked level the rest.
func partOf(own, merged setting.Value, name string) bool {
	part, written := own.Get(name)
	whole, _ := merged.Get(name)
	return written && !part.Equal(whole)
}
