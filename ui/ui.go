// Package ui is Sightline's window: a level editor, a sandbox and a debugger.
package ui

import (
	"cmp"
	"context"

	"sightline/sandbox/replay"
	"sightline/scenes"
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
func Run(ctx context.Context, o Options) error {
	doc, _, err := scenes.Load(cmp.Or(o.File, "guard-post"))
	if err != nil {
		return err
	}
	w := window.New(model.NewStage(model.NewDraft(doc, nil), replay.Options{Workers: o.Workers, Trust: o.Trust}), plugins...)
	defer w.Close()
	return shell.Run(w.Frame, shell.Options{Title: "Sightline"})
}
