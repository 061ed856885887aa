package window

import (
	"errors"
	"fmt"
	"io"

	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// faults are the panics that the window has caught. A part that failed is tried again in every frame, so it comes back
// by itself once the cause is gone, as when something else is selected.
type faults struct {
	log io.Writer // nil while panics are not caught

	summary, details string // of the latest
	dismissed        bool
	now, before      map[string]bool // the summaries of this frame and of the last
}

// CatchPanics has the window show a panic in any of its parts, write it to log, and go on, so that the work can still
// be saved. Without it a panic ends the program, which is what a test wants.
func (w *Window) CatchPanics(log io.Writer) {
	w.faults = faults{log: log, now: map[string]bool{}, before: map[string]bool{}}
	w.Desk.Slots.Banners = append(w.Desk.Slots.Banners, w.faultBanner)
}

func (f *faults) nextFrame() {
	f.now, f.before = f.before, f.now
	clear(f.now)
}

// guard runs a part of the window, and reports whether it came to its end.
func (w *Window) guard(part string, body func()) (ok bool) {
	if w.faults.log == nil {
		body()
		return true
	}
	ok = true
	w.c.Guard(body, func(cause any) {
		ok = false
		w.caught(part, model.NewFault(cause))
	})
	return ok
}

func (w *Window) jobFailed(err error) {
	fault, panicked := errors.AsType[*model.Fault](err)
	switch {
	case !panicked:
		w.Desk.Report(err)
	case w.faults.log == nil:
		panic(fmt.Sprintf("%v\n%s", err, fault.Stack))
	default:
		w.caught("a background job", fault)
	}
}

func (w *Window) caught(part string, fault *model.Fault) {
	f := &w.faults
	summary := fmt.Sprintf("There was an internal error in %s: %s.", part, desk.Brief(errors.New(fault.Cause)))
	known := f.now[summary] || f.before[summary]
	f.now[summary] = true
	if known {
		return
	}
	f.summary, f.details, f.dismissed = summary, summary+"\n"+fault.Stack, false
	_, _ = fmt.Fprintln(f.log, "sightline:", f.details) // the banner tells of it too
	// A change that was under way may be half made.
	w.guard("taking back the last change", w.Desk.Stage.Cancel)
}

func (w *Window) faultBanner() []desk.Banner {
	f := &w.faults
	if f.summary == "" || f.dismissed {
		return nil
	}
	report := func(out io.Writer) error {
		_, err := io.WriteString(out, f.details)
		return err
	}
	return []desk.Banner{{
		Name: "Fault", Severity: imui.Error, Text: f.summary + " Your work is still here, and can be saved.",
		Choices: []desk.Choice{
			{Name: "Save a report", Run: func() { w.Desk.Dialogs.Save("Save a report", "sightline-error.txt", report) }},
			{Name: "Dismiss", Run: func() { f.dismissed = true }},
		},
	}}
}
