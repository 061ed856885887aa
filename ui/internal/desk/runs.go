package desk

import (
	"fmt"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ui/internal/model"
)

// LeaveRuns calls then, which is about to drop some runs, once the user has said what becomes
// of the unsaved work in them. They may also cancel. why starts the question, and may be empty.
func (d *Desk) LeaveRuns(why string, runs []*model.Run, then func()) {
	runs = slices.DeleteFunc(slices.Clone(runs), func(r *model.Run) bool { return r.Unsaved() == "" })
	if len(runs) == 0 {
		then()
		return
	}
	const listed = 8
	lines := []string{strings.TrimSpace(why + " This work is in no file:")}
	for _, r := range runs[:min(len(runs), listed)] {
		rec := r.Recording()
		lines = append(lines, fmt.Sprintf("%s (%.1f s): %s", r.Name, ai.Seconds(rec.Last()-rec.First()), r.Unsaved()))
	}
	if len(runs) > listed {
		lines = append(lines, fmt.Sprintf("and %d more", len(runs)-listed))
	}
	if shown := d.Stage.Run(); shown != nil {
		shown.Playing = false
	}
	choices := []Choice{{"Don't save", then}, {Name: "Cancel"}}
	if d.Slots.SaveRun != nil {
		save := func() { d.Slots.SaveRun(runs[0], func() { d.LeaveRuns(why, runs, then) }) }
		choices = slices.Insert(choices, 0, Choice{"Save…", save})
	}
	d.Dialogs.Ask("Save the runs?", strings.Join(lines, "\n"), choices...)
}
