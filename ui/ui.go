// Package ui is Sightline's window: a level editor, a sandbox and a debugger.
package ui

import (
	"cmp"
	"context"
	"os"

	"sightline/sandbox/replay"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/files"
	"sightline/ui/internal/model"
	"sightline/ui/internal/shell"
	"sightline/ui/internal/window"
)

// ErrNoDisplay is wrapped by the error of [Run] when no window can be opened.
var ErrNoDisplay = shell.ErrNoDisplay

// Options say what the window opens. The zero value opens the guard post.
type Options struct {
	// File is a scene, a recording, a level or the name of a shipped scene.
	File string
	// Workers is how many goroutines share a tick; 0 is one for each CPU.
	Workers int
	// Trust lets the scripts inside the recording run without asking.
	Trust bool
}

// Run opens the window, and returns when it is closed. Call it once, from the main goroutine.
//
// Cancelling ctx closes it with no questions. The next start then offers the unsaved work and the run.
func Run(ctx context.Context, o Options) error {
	w, err := newWindow(o, files.UserHome())
	if err != nil {
		return err
	}
	w.CatchPanics(os.Stderr)
	err = shell.Run(func(in shell.Input) shell.Output {
		out := w.Frame(in)
		out.Quit = out.Quit || ctx.Err() != nil
		return out
	}, shell.Options{Title: "Sightline"})
	w.Close()
	return cmp.Or(err, ctx.Err())
}

func newWindow(o Options, home files.Home) (*window.Window, error) {
	options := replay.Options{Workers: o.Workers, Trust: o.Trust}
	first, err := files.Read(cmp.Or(o.File, "guard-post"), options)
	if err == nil {
		err = first.Problem()
	}
	if err != nil {
		return nil, err
	}
	return window.New(model.NewStage(first.Draft, options), append([]desk.Plugin{files.Plugin(home, first)}, plugins...)...), nil
}
