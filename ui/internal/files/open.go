package files

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/scenes"
	"sightline/scenes/level"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/levelpick"
	"sightline/ui/internal/model"
)

var openable = []string{".yaml", ".yml", ".json", ".slr", ".tmx", ".tmj", ".world", ".ldtk"}

var traceExtensions = []string{".csv", ".tsv", ".jsonl", ".ndjson"}

const emptyScene = "sightline: 1\nname: Untitled\nlayers: [wall, glass, character]\n"

// emptySideView has a floor, since everything would fall without one.
const emptySideView = emptyScene + "view: side\nobjects:\n  - {id: ground, at: [0, -0.5], shape: {box: [24, 1]}, layer: wall}\n"

// Opened is a file that has been read, and is ready to show.
type Opened struct {
	// Draft is the scene, or a copy of a recording's. It may have a Problem.
	Draft *model.Draft

	path      string // on disk, if it is there
	placed    bool   // the draft's document is that file
	variant   string // to show
	recording *replay.Recording
	scripts   *carried          // of the draft, if it is a copy of a recording's scene
	pile      *pile             // what the draft reads, if it was dropped on a browser
	level     *levelpick.Source // whose walls are still to be chosen
	late      *late             // what is to replace this empty scene
}

// Problem says why a scene that was read does not load, if it doesn't.
func (o *Opened) Problem() error {
	if o.recording != nil {
		return nil
	}
	return o.Draft.Problem()
}

// ShowVariant chooses the variant that is shown at first.
func (o *Opened) ShowVariant(name string) error {
	if o.recording != nil && name != "" && name != cmp.Or(o.recording.Scene().AppliedVariant, scenes.NoVariant) {
		return errors.New("a recording opens as it was played, so it takes no other variant")
	}
	o.variant = name
	_, err := o.Draft.Written().WithVariant(name)
	return err
}

// Read reads a scene, a recording, a level or a shipped scene.
func Read(nameOrPath string, o replay.Options) (*Opened, error) {
	if desk.InBrowser {
		return readShipped(nameOrPath)
	}
	if replay.IsRecording(nameOrPath) {
		rec, err := replay.Open(nameOrPath, o)
		if err != nil {
			return nil, err
		}
		return recorded(rec, nameOrPath, o.Trust)
	}
	doc, _, err := scenes.Load(nameOrPath)
	if doc == nil {
		return nil, err
	}
	opened := &Opened{Draft: model.NewDraft(doc, nil)}
	if !doc.IsShipped() {
		opened.path, opened.placed = nameOrPath, doc.Name() == nameOrPath
	}
	if opened.path != "" && !opened.placed {
		opened.level = &levelpick.Source{Name: doc.Name(), Link: level.Link{Source: level.Source{File: filepath.Base(nameOrPath)}}}
	}
	return opened, nil
}

func readShipped(name string) (*Opened, error) {
	doc, err := scenes.OpenShipped(name)
	if err != nil {
		return nil, err
	}
	return &Opened{Draft: model.NewDraft(doc, nil)}, nil
}

// recorded gives a recording a document to stop into: an unsaved copy of its scene.
func recorded(rec *replay.Recording, file string, trusted bool) (*Opened, error) {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) + ".yaml"
	doc, err := scenes.ParseDocument(name, scenes.Format(rec.Scene().Source()))
	if err != nil {
		// A scene that is too large to write out can still be viewed.
		if doc, err = scenes.ParseDocument(name, []byte(emptyScene)); err != nil {
			return nil, err
		}
	}
	scripts := &carried{texts: rec.Scene().Files, trusted: trusted}
	draft := model.NewDraftWith(doc, rec.Scene(), scripts.read)
	draft.Untrusted = !trusted && len(scripts.texts) > 0
	return &Opened{Draft: draft, recording: rec, scripts: scripts, path: file}, nil
}

// outcome is what came of reading a file.
type outcome struct {
	opened *Opened
	err    error
}

func openingJob(name string) string { return "Opening " + filepath.Base(name) }

// load reads something beside the window, and then shows it.
func (f *files) load(name string, read func(replay.Options) (*Opened, error)) {
	o, open := replay.Options{Workers: f.Stage.Options.Workers}, f.Stage.Draft()
	f.opening.Cancel()
	f.opening = model.Start(f.Jobs, openingJob(name), func(ctx context.Context, _ *model.Job) (outcome, error) {
		opened, err := read(o)
		if err == nil && opened.Draft != open && opened.level == nil && ctx.Err() == nil {
			opened.Draft.Prepare(opened.variant)
		}
		return outcome{opened, err}, nil
	}, func(o outcome) { f.arrive(name, o) })
}

func (f *files) arrive(name string, o outcome) {
	w, waits := errors.AsType[*waiting](o.err)
	switch {
	case waits:
		f.waiting = w
	case o.err != nil:
		f.Dialogs.Ask("Can't open "+filepath.Base(name), desk.Brief(o.err), desk.Choice{Name: "OK"})
	case o.opened.Draft == f.Stage.Draft(): // it has been given more of its files
		f.Stage.Draft().Resolve()
		f.refresh("the scene's files")
	case o.opened.level != nil:
		f.chooseWalls(o.opened)
	default:
		f.offer(o.opened)
	}
}

func (f *files) open(path string) { f.openVariant(path, "") }

func (f *files) openVariant(path, variant string) {
	if trace.Detect(path) {
		f.traces.Open(os.DirFS(filepath.Dir(path)), filepath.Base(path))
		return
	}
	f.load(path, func(o replay.Options) (*Opened, error) {
		opened, err := readOnDisk(path, nil, o)
		if err == nil && opened.recording == nil {
			opened.variant = variant
		}
		return opened, err
	})
}

func (f *files) openShipped(name string) {
	f.load(name, func(replay.Options) (*Opened, error) { return readShipped(name) })
}

func (f *files) newScene(text string) {
	if doc, err := scenes.ParseDocument("untitled.yaml", []byte(text)); f.Report(err) {
		f.offer(&Opened{Draft: model.NewDraft(doc, nil)})
	}
}

// offer shows what was opened, once nothing would be lost. A recording of the
// scene that is open leaves its document in place, so that a fix can be kept in it.
func (f *files) offer(o *Opened) {
	open := f.Stage.Draft().Scene()
	if o.recording != nil && o.recording.Scene().Name == open.Name && slices.EqualFunc(o.recording.Scene().Objects, open.Objects, func(a, b *scenes.Object) bool { return a.ID == b.ID }) {
		f.showRecording(o)
		return
	}
	f.leave(func() { f.show(f.current(o)) })
}

// current reads a scene again if its files have changed since it was read, as they do when the scene that it replaces
// is saved with edits to a file that they share.
func (f *files) current(o *Opened) *Opened {
	if !o.placed {
		return o
	}
	doc := o.Draft.Document()
	changed, _ := doc.ChangedOnDisk() // what can't be read now stays as it was read
	includes := slices.DeleteFunc(doc.Includes(), func(path string) bool {
		changed, _ := doc.IncludeChangedOnDisk(path)
		return !changed
	})
	if !changed && len(includes) == 0 {
		return o
	}
	if doc.Modified() { // it has been pointed at its missing files
		for _, path := range includes {
			f.Report(doc.ReloadInclude(path))
		}
		return o
	}
	fresh, err := Read(o.path, replay.Options{})
	if !f.Report(err) {
		return o
	}
	fresh.variant = o.variant
	return fresh
}

func (f *files) show(o *Opened) {
	for _, job := range f.Jobs.Running() {
		if job != f.writing {
			job.Cancel()
		}
	}
	f.Stage.Open(o.Draft)
	f.Report(f.Stage.ShowVariant(o.variant))
	f.placed, f.carried, f.pile = o.placed, o.scripts, o.pile
	f.downloaded, f.waiting, f.watch = download{}, nil, watch{}
	f.Selection.Set()
	clear(f.Selection.Hidden)
	clear(f.Selection.Locked)
	f.Slots.ChooseTool("")
	f.View.Fit()
	f.remember(o.path)
	f.watch.stamps = stampsOf(f.watched())
	if o.recording != nil {
		f.showRecording(o)
	}
	if o.level != nil {
		f.chooseWalls(o)
	}
	if o.late != nil {
		f.await(o.late)
	}
}

func (f *files) showRecording(o *Opened) {
	run := f.Stage.Add(o.recording, model.Origin{Kind: model.Opened, Name: filepath.Base(o.path)})
	run.SetFile(o.path)
	f.Stage.Switch(run)
	if f.remember(o.path); f.home.Journal != "" && filepath.Dir(o.path) == f.home.Journal {
		f.rescue.opened = append(f.rescue.opened, replay.Leftover{Path: o.path})
		f.Dialogs.Toast(imui.Info, "To keep this run, save the recording (Ctrl+Alt+S).")
	}
}

// trustBanner says when a recording can only be viewed, and asks for consent if that is all that it needs.
func (f *files) trustBanner() []desk.Banner {
	run := f.Stage.Run()
	if (run == nil || run.Session() != nil) && f.Stage.Draft().Untrusted {
		return []desk.Banner{{Name: "Trust", Severity: imui.Warning, Choices: []desk.Choice{{Name: "Trust the scripts", Run: f.trustCopy}},
			Text: "This scene came out of a recording, with scripts that have not run. To change it you must trust whoever made it."}}
	}
	if run == nil || len(run.Recording().Scene().Absent) == 0 {
		return nil
	}
	err := run.Recording().Runnable(f.Stage.Options)
	if errors.Is(err, replay.ErrUntrusted) {
		return []desk.Banner{{Name: "Trust", Severity: imui.Warning, Choices: []desk.Choice{{Name: "Trust the scripts", Run: f.trust}},
			Text: "This recording holds scripts, which have not run. You can watch it, but to change it you must trust whoever made it."}}
	}
	if err != nil {
		return []desk.Banner{{Name: "Absent", Severity: imui.Warning, Text: desk.Brief(err)}}
	}
	return nil
}

// trust reads the recording again with its scripts.
func (f *files) trust() {
	run := f.Stage.Run()
	var whole bytes.Buffer
	_, err := run.Recording().WriteTo(&whole)
	var rec *replay.Recording
	if err == nil {
		rec, err = replay.Read(run.Name, whole.Bytes(), replay.Options{Workers: f.Stage.Options.Workers, Trust: true})
	}
	if f.Report(err) {
		run.Reopen(rec)
		if f.carried != nil && maps.Equal(f.carried.texts, rec.Scene().Files) {
			f.trustCopy()
		}
	}
}

// trustCopy lets the scene that came out of a recording run its scripts.
func (f *files) trustCopy() {
	f.carried.trusted, f.Stage.Draft().Untrusted = true, false
	f.Stage.Draft().Resolve()
}

// chooseWalls asks how to read a level, and only then offers the scene that is made from the answer.
func (f *files) chooseWalls(o *Opened) {
	f.levels.Open(*o.level, func(_ level.Link, draft *model.Draft) { f.offer(&Opened{Draft: draft, path: o.path, pile: o.pile}) })
}

// relink asks again how to read the level that the scene links.
func (f *files) relink() {
	written, _ := f.doc().Value().Get("level")
	if file, short := written.Word(); short {
		written = setting.MapValue(setting.Entry{Key: "file", Value: setting.TextValue(file)})
	}
	source, decl := levelpick.Source{Name: f.doc().Name(), Read: f.Stage.Draft().Reader(), Scene: f.doc().Value()}, setting.Of[level.Link]()
	if !f.Report(setting.Decode(decl, written, setting.Names{}, &source.Link).Err()) {
		return
	}
	view, _ := source.Scene.Get("view")
	source.Link.View = view.Text
	f.levels.Open(source, func(link level.Link, _ *model.Draft) {
		f.Restructure("Choose the level's walls", func(doc *scenes.Document, _ *scenes.Scene) error {
			f.View.Fit()
			if link.View != view.Text {
				if err := doc.Set([]string{"view"}, setting.TextValue(link.View)); err != nil {
					return err
				}
			}
			return doc.Set([]string{"level"}, setting.Encode(decl, &link, setting.Names{}))
		})
	})
}
