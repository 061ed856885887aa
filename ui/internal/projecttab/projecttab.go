// Package projecttab opens a folder as a project, and lists each of its files with its result.
package projecttab

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
	"sightline/ui/internal/project"
	"sightline/ui/internal/shell"
)

const (
	tabName     = "Project"
	pollSeconds = 0.5
)

type tab struct {
	*desk.Desk
	folder string

	// The project's job is apart from the scene's, so that it goes on when another level is opened.
	jobs model.Jobs
	job  *model.Job

	played  played
	problem error
	stale   bool
	waited  float64

	// The folder is listed beside the window, as it may be large.
	listing *model.Job
	lister  project.Lister // the listing's own
	listed  []string       // the scenes and recordings that it last found

	rows        []row
	changedOnly bool
	selected    int
	width       float64 // of the details
}

// played is the results of a project, and those that they are compared with.
type played struct {
	listed      []string // the folder's scenes and recordings
	needs       []string // every file that the results rest on
	inputs      string   // as [inputsOf] gave before they were played
	unsaved     bool     // they include edits that are in no file
	now, before *project.Report
	accepted    bool // before is from the folder's file, and not from when it was opened
	differences []project.Difference
}

// Plugin returns the plugin for projects, which opens a folder at once unless that is "".
func Plugin(folder string) desk.Plugin {
	return func(d *desk.Desk) {
		if desk.InBrowser {
			return
		}
		t := &tab{Desk: d, width: 400}
		d.Slots.Tabs = append(d.Slots.Tabs, desk.Tab{Name: tabName, Dock: desk.Bottom, Show: t.show})
		d.Slots.Commands = append(d.Slots.Commands, t.commands)
		d.Slots.Updates = append(d.Slots.Updates, t.update)
		d.Slots.Closers = append(d.Slots.Closers, t.jobs.CancelAll)
		if folder != "" {
			t.open(folder)
		}
	}
}

// FirstLevel returns the file to show when a folder is opened: its first level that loads, or "" if none does.
func FirstLevel(folder string) (string, error) {
	files, err := project.Scan(folder)
	for _, file := range files {
		if file.Kind != project.Level {
			continue
		}
		if _, _, err := scenes.Load(file.Path); err == nil {
			return file.Path, nil
		}
	}
	return "", err
}

func (t *tab) commands() []imui.Command {
	return []imui.Command{
		{Name: "Open a project…", Group: "File", Chord: "Ctrl+Shift+O", Icon: imui.IconOpen, Run: t.choose},
		{Name: "What changed in the project?", Group: "Debug", Chord: "Shift+F5", Disabled: t.folder == "", Run: func() { t.play(true) }},
	}
}

func (t *tab) choose() {
	t.Dialogs.ChooseFolder("Open a project", []string{".yaml", ".yml", ".slr"}, t.open)
}

func (t *tab) open(folder string) {
	if whole, err := filepath.Abs(folder); err == nil {
		folder = whole
	}
	t.folder, t.played, t.rows = folder, played{}, nil
	t.Dialogs.Folder = folder
	t.play(false)
}

// unsaved returns the texts of the open files that have unsaved edits, by path.
func (t *tab) unsaved() map[string][]byte {
	doc := t.Stage.Draft().Document()
	texts := doc.UnsavedIncludes()
	path, err := filepath.Abs(doc.Name())
	if err == nil && doc.ModifiedItself() && doc.Reader() == nil && strings.HasPrefix(path, t.folder+string(filepath.Separator)) {
		if saved, err := os.ReadFile(path); err == nil && string(saved) != string(doc.Bytes()) {
			texts[path] = doc.Bytes()
		}
	}
	return texts
}

// inputsOf returns a text that changes when any of some files does.
func inputsOf(paths []string, unsaved map[string][]byte) string {
	var all strings.Builder
	for _, path := range paths {
		fmt.Fprintln(&all, project.Stamp(path))
	}
	for _, path := range slices.Sorted(maps.Keys(unsaved)) {
		all.Write(unsaved[path])
	}
	return all.String()
}

// play plays every file beside the window, and then lists either all of them or those that changed.
func (t *tab) play(changedOnly bool) {
	t.Slots.ShowTab(tabName)
	t.Report(t.Stage.End())
	folder, first := t.folder, t.played.before
	options := project.Options{Unsaved: t.unsaved(), Workers: t.Stage.Options.Workers}
	t.problem = nil
	t.job = model.Start(&t.jobs, "Playing "+filepath.Base(folder), func(ctx context.Context, job *model.Job) (played, error) {
		options.Progress = func(done, total int) { job.Progress(float64(done) / float64(total)) }
		return play(ctx, folder, options, first)
	}, func(p played) {
		t.played, t.listed, t.changedOnly = p, p.listed, changedOnly
		t.checkInputs()
		t.list()
	})
}

// play compares a folder's results with the accepted ones. With none, it takes first, or else those of the saved files.
func play(ctx context.Context, folder string, o project.Options, first *project.Report) (p played, err error) {
	if p.listed, err = project.Checkable(folder); err != nil {
		return p, err
	}
	p.needs = o.Needs(project.Classify(p.listed))
	p.inputs, p.unsaved = inputsOf(p.needs, o.Unsaved), len(o.Unsaved) > 0
	p.before, err = project.Accepted(folder)
	p.accepted = err == nil
	if errors.Is(err, fs.ErrNotExist) {
		p.before = first
	} else if err != nil {
		return p, err
	}
	if p.now, err = project.Run(ctx, folder, o); err != nil {
		return p, err
	}
	if p.before == nil && p.unsaved {
		o.Unsaved = nil
		if p.before, err = project.Run(ctx, folder, o); err != nil {
			return p, err
		}
	} else if p.before == nil {
		p.before = p.now
	}
	p.differences = project.Compare(p.before, p.now)
	return p, nil
}

func (t *tab) update(_ *imui.Context, in shell.Input) {
	t.jobs.Deliver(func(err error) { t.problem = err })
	t.waited += in.Elapsed
	if t.waited >= pollSeconds && t.played.now != nil && t.Slots.Showing(tabName) {
		t.checkInputs()
		t.listAgain()
	}
}

// listAgain looks for files that have come or gone.
func (t *tab) listAgain() {
	if t.listing.Running() {
		return
	}
	folder, results := t.folder, t.played.now
	t.listing = model.Start(&t.jobs, "Listing", func(context.Context, *model.Job) ([]string, error) {
		listed, _ := t.lister.List(folder) // playing the folder says what is wrong with it
		return listed, nil
	}, func(listed []string) {
		if t.played.now == results {
			t.listed = listed
		}
	})
}

func (t *tab) checkInputs() {
	t.waited = 0
	t.stale = !slices.Equal(t.listed, t.played.listed) || inputsOf(t.played.needs, t.unsaved()) != t.played.inputs
}

// accept makes the results those that later ones are compared with.
func (t *tab) accept() {
	t.listed, _ = project.Checkable(t.folder) // an error leaves it out of date
	t.checkInputs()
	switch {
	case len(t.unsaved()) > 0:
		t.Dialogs.Toast(imui.Warning, "Save first: the accepted results are those of the files.")
	case t.stale:
		t.Dialogs.Toast(imui.Warning, "The files have changed since these results. Ask what changed, and then accept.")
	case t.Report(t.played.now.Accept(t.folder)):
		t.played.before, t.played.accepted, t.played.differences, t.changedOnly = t.played.now, true, nil, false
		t.list()
		t.Dialogs.Toast(imui.Success, "Saved "+project.AcceptedName)
	}
}

// visit opens a row's file in its variant. The scene that is open keeps its unsaved edits.
func (t *tab) visit(r row) {
	path := filepath.Join(t.folder, filepath.FromSlash(r.File))
	doc := t.Stage.Draft().Document()
	if open, err := filepath.Abs(doc.Name()); err == nil && open == path && doc.Reader() == nil {
		t.Stop(func() { t.Report(t.Stage.ShowVariant(r.Variant)) })
	} else if t.Slots.Open != nil {
		t.Slots.Open(path, r.Variant)
	}
}
