// Package ui is Sightline's window: a level editor, a sandbox and a debugger.
package ui

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"sightline/internal/atexit"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/files"
	"sightline/ui/internal/gamelink"
	"sightline/ui/internal/model"
	"sightline/ui/internal/projecttab"
	"sightline/ui/internal/shell"
	"sightline/ui/internal/window"
)

// ErrNoDisplay is wrapped by the error of [Run] when no window can be opened.
var ErrNoDisplay = shell.ErrNoDisplay

// Options say what the window opens. The zero value opens the guard post.
type Options struct {
	// File is a scene, a recording, a level, a project's folder or the name of a shipped scene.
	File string
	// Variant is the variant of the scene to show at first.
	Variant string
	// Workers is how many goroutines share a tick; 0 is one for each CPU.
	Workers int
	// Trust lets the scripts inside the recording run without asking.
	Trust bool
	// Listen starts to listen for a game at once, and prints the address. With no File, it opens an empty scene.
	Listen bool
	// Host, Port and Token say where to listen, now or from the Run menu. The zero values are 127.0.0.1, any free
	// port, and no token.
	Host  string
	Port  int
	Token string
}

// Run opens the window, and returns when it is closed. Call it once, from the main goroutine.
//
// Cancelling ctx closes it with no questions. The next start then offers the unsaved work and the run.
func Run(ctx context.Context, o Options) error {
	// A file that takes longer than this is waited for in the window. A game that may connect needs it first.
	patience := time.After(time.Second)
	if o.Listen || desk.InBrowser {
		patience = nil
	}
	var unloaded error
	w, err := openWindow(o, files.UserHome(), patience, func(err error) { unloaded = err })
	if err != nil {
		return err
	}
	w.CatchPanics(os.Stderr)
	err = shell.Run(func(in shell.Input) shell.Output {
		out := w.Frame(in)
		out.Quit = out.Quit || ctx.Err() != nil
		return out
	}, shell.Options{Title: "Sightline"})
	closed := make(chan struct{})
	defer atexit.Register(func() { <-closed })() // the last autosave is worth a wait
	w.Close()
	close(closed)
	return cmp.Or(err, unloaded, ctx.Err())
}

// openWindow reads the first file as [files.ReadFirst] does, and makes the window.
func openWindow(o Options, home files.Home, patience <-chan time.Time, failed func(error)) (*window.Window, error) {
	options := replay.Options{Workers: o.Workers, Trust: o.Trust}
	name, folder := cmp.Or(o.File, "guard-post"), ""
	if info, err := os.Stat(name); err == nil && info.IsDir() && !isShipped(name) {
		folder = name
	}
	first, err := files.ReadFirst(name, func() (*files.Opened, error) { return readFirst(name, folder != "", o.Variant, options) }, patience, failed)
	if err != nil {
		return nil, err
	}
	game := gamelink.New(gamelink.Options{Host: o.Host, Port: o.Port, Token: o.Token, Named: o.File != ""})
	all := slices.Concat([]desk.Plugin{files.Plugin(home, first)}, plugins, []desk.Plugin{projecttab.Plugin(folder), game.Install})
	w := window.New(model.NewStage(first.Draft, options), all...)
	if !o.Listen || desk.InBrowser {
		return w, nil
	}
	if err := game.Listen(); err != nil {
		w.Close()
		return nil, err
	}
	if o.File == "" {
		w.Desk.Slots.Do("New scene")
	}
	fmt.Println(game.Address())
	return w, nil
}

func readFirst(file string, isFolder bool, variant string, o replay.Options) (*files.Opened, error) {
	if isFolder {
		level, err := projecttab.FirstLevel(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		file = cmp.Or(level, "guard-post")
	}
	first, err := files.Read(file, o)
	if err == nil {
		err = first.Problem()
	}
	if err == nil {
		err = first.ShowVariant(variant)
	}
	return first, err
}

// isShipped reports whether a word is the name of a shipped scene, which a folder of that name does not hide.
func isShipped(name string) bool {
	_, err := scenes.OpenShipped(name)
	return err == nil
}
