// Package shell runs an App in a window. It is the only window code that knows
// Ebitengine. Linking it needs no display; only Run does.
package shell

import (
	"io/fs"

	"sightline/ui/imui"
)

// App makes one frame. It is called from one goroutine, at the display's rate,
// and again at once, with no time elapsed, while it returns Again.
type App func(Input) Output

// Input is what an App is told. Pass its imui.Input to Context.Begin.
type Input struct {
	imui.Input
	// CloseRequested is true for one call when the user closes the window. The
	// window stays until the App returns Quit.
	CloseRequested bool
	Dropped        []File
	// Notice is something that the user should be told about the system, once.
	Notice string
}

// File is a file or folder that was dropped on the window.
type File struct {
	Name string // within FS
	Path string // on disk; empty in a browser
	FS   fs.FS
}

// Output is what an App wants. Its imui.Output comes from Context.End.
type Output struct {
	imui.Output
	Title string // empty keeps the title
	Quit  bool
	Fault string // the latest panic that the App has caught, if any
}

// maxPasses bounds the calls for one frame. Events that are left wait their turn.
const maxPasses = 8

// Frame calls the app with in, and then again until its output is fit to show.
func (app App) Frame(in Input) Output {
	out := app(in)
	in.Elapsed, in.Events, in.CloseRequested, in.Dropped, in.Notice = 0, nil, false, nil, ""
	for pass := 1; out.Again && !out.Quit && pass < maxPasses; pass++ {
		out = app(in)
	}
	return out
}
