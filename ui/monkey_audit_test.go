package ui

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sightline/sandbox/replay"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// auditor watches every frame for work that goes with no question. It reads what the work is
// from the recordings and files themselves, and not from what the window believes is unsaved.
type auditor struct {
	t    *testing.T
	desk *desk.Desk

	runs    []*model.Run
	marks   map[*model.Run][]string
	draft   *model.Draft
	excused map[string]bool // work that the user has let go of, or that has been in a file or the scene
	asked   map[string]bool // what the questions have said, since the window was last idle

	// What was met, so that a test can tell that the audit had something to do.
	kinds                       map[model.Kind]int
	lost, saved, edits          int
	longest, verified, commands int
}

func (a *auditor) watch(d *desk.Desk) {
	a.desk, a.runs, a.draft, a.asked = d, nil, d.Stage.Draft(), map[string]bool{}
	a.marks, a.excused = map[*model.Run][]string{}, map[string]bool{}
	if a.kinds == nil {
		a.kinds = map[model.Kind]int{}
	}
}

func bookmarksOf(rec *replay.Recording) (work []string) {
	for _, b := range rec.Bookmarks() {
		work = append(work, fmt.Sprint("bookmark ", b))
	}
	return work
}

// workIn lists a recording's bookmarks, moves and values that were set.
func workIn(rec *replay.Recording) []string {
	work := bookmarksOf(rec)
	for _, entry := range rec.Commands() {
		if text, _ := entry.Command.MarshalJSON(); len(entry.Command.Set) == 0 {
			work = append(work, fmt.Sprintf("move %d %s", entry.Tick, text))
		}
		work = append(work, values(model.Tunings(entry.Command.Set))...)
	}
	return work
}

func values(set model.Tunings) (work []string) {
	for _, t := range set {
		work = append(work, "value "+t.Name+" = "+t.Value.Brief())
	}
	return work
}

// workOf is workIn, but with only those values that were set by hand in the run, and still stand.
func workOf(r *model.Run) []string {
	var own []string
	if r.Kind == model.Played || r.Kind == model.TakenOver {
		for _, entry := range r.Recording().AppendCommands(nil, r.Change.At, r.Recording().Last()+1) {
			own = append(own, values(model.Tunings(entry.Command.Set))...)
		}
	}
	standing := values(r.Tuned())
	return slices.DeleteFunc(workIn(r.Recording()), func(item string) bool {
		return strings.HasPrefix(item, "value ") && (!slices.Contains(own, item) || !slices.Contains(standing, item))
	})
}

func (a *auditor) excuse(work []string) {
	for _, item := range work {
		a.excused[item] = true
	}
}

// read notes what the window says while it asks something.
func (a *auditor) read(report *imui.Report) {
	if !a.desk.Dialogs.Asking() {
		return
	}
	for _, text := range report.Texts {
		a.asked[text.Text] = true
	}
}

func (a *auditor) afterFrame() {
	stage := a.desk.Stage
	for _, r := range stage.Runs() {
		a.follow(r)
	}
	if a.asked["Keep the tuned values?"] && stage.LastRun() != nil {
		a.excuse(values(stage.LastRun().Tuned()))
	}
	for _, r := range a.runs {
		if !stage.Has(r) {
			a.gone(r)
		}
	}
	a.runs, a.longest = stage.Runs(), max(a.longest, len(stage.Runs()))
	if doc := a.draft.Document(); stage.Draft() != a.draft && doc.Modified() {
		a.edits++
		if onDisk, _ := os.ReadFile(doc.Name()); !bytes.Equal(onDisk, doc.Bytes()) && !a.asked["Save the changes?"] {
			a.t.Fatalf("the edits to %s are gone with no question", doc.Name())
		}
	}
	a.draft = stage.Draft()
	if !a.desk.Dialogs.Asking() && len(a.desk.Jobs.Running()) == 0 {
		clear(a.asked)
	}
}

// follow checks a run that is in the list.
func (a *auditor) follow(r *model.Run) {
	if !slices.Contains(a.runs, r) {
		a.kinds[r.Kind]++
		switch r.Kind {
		case model.Opened:
			a.excuse(workIn(r.Recording()))
		case model.Played:
			a.excuse(values(r.Tuned())) // a restart has taken them over
		}
	}
	if r.Parent != nil && !a.desk.Stage.Has(r.Parent) || r.Compared() != nil && !a.desk.Stage.Has(r.Compared()) {
		a.t.Fatalf("%s holds on to a run that is not in the list", r.Name)
	}
	now := bookmarksOf(r.Recording())
	for _, mark := range a.marks[r] {
		if slices.Contains(now, mark) {
			continue
		}
		if r != a.desk.Stage.Run() {
			a.t.Fatalf("%s has lost its %s while out of view", r.Name, mark)
		}
		a.excused[mark] = true // edited or deleted
	}
	a.marks[r] = now
	for _, t := range r.Tuned() {
		if kept, err := a.desk.Stage.Draft().Scene().Lookup(t.Name); err == nil && kept.Value.Equal(t.Value) {
			a.excuse(values(model.Tunings{t}))
		}
	}
}

// gone checks a run that has left the list.
func (a *auditor) gone(r *model.Run) {
	a.verify(r.Recording())
	delete(a.marks, r)
	work := slices.DeleteFunc(workOf(r), func(item string) bool { return a.excused[item] })
	if len(work) == 0 {
		return
	}
	if a.askedAbout(r) {
		a.lost++
		a.excuse(work)
		return
	}
	var elsewhere []string
	for _, other := range a.desk.Stage.Runs() {
		elsewhere = append(elsewhere, workIn(other.Recording())...)
	}
	files, _ := filepath.Glob("*.slr")
	for _, file := range files {
		if rec, err := replay.Open(file, replay.Options{}); err == nil {
			a.saved++
			a.excuse(workIn(rec))
		}
	}
	for _, item := range work {
		if !a.excused[item] && !slices.Contains(elsewhere, item) {
			a.t.Fatalf("%s is gone with no question, and with it the %s", r.Name, item)
		}
	}
}

// askedAbout reports whether a question has named a run, or counted it among more than it could list.
func (a *auditor) askedAbout(r *model.Run) bool {
	for line := range a.asked {
		if strings.HasPrefix(line, r.Name+" (") || strings.HasPrefix(line, "and ") && strings.HasSuffix(line, " more") {
			return a.asked["Save the runs?"]
		}
	}
	return false
}

// verify re-simulates a recording.
func (a *auditor) verify(r *replay.Recording) {
	divergence, err := replay.Verify(context.Background(), r, replay.Options{Trust: true})
	if err != nil || divergence != nil {
		a.t.Fatalf("a recording does not verify: %v, %v", divergence, err)
	}
	a.verified, a.commands = a.verified+r.Last()-r.First(), a.commands+len(r.Commands())
}

// finish verifies the runs that are left.
func (a *auditor) finish() {
	for _, r := range a.desk.Stage.Runs() {
		a.verify(r.Recording())
	}
}
