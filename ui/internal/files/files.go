// Package files opens, saves, watches and recovers scenes and recordings, and
// remembers the user's layout.
package files

import (
	"bytes"
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/gallery"
	"sightline/ui/internal/levelpick"
	"sightline/ui/internal/model"
	"sightline/ui/internal/shell"
	"sightline/ui/internal/tracepick"
)

// Home is where the user's own files go. An empty folder keeps nothing.
type Home struct {
	Settings string // the layout and the recent files
	Autosave string
	Journal  string // runs as they are recorded
}

// UserHome returns the folders that the system sets aside for this user. In a browser they are parts of its storage,
// which is too small for runs.
func UserHome() (home Home) {
	if desk.InBrowser {
		return Home{Settings: "sightline", Autosave: "sightline/autosave"}
	}
	if dir, err := os.UserConfigDir(); err == nil {
		home.Settings = filepath.Join(dir, "sightline")
	}
	if dir, err := os.UserCacheDir(); err == nil {
		home.Autosave = filepath.Join(dir, "sightline", "autosave")
	}
	home.Journal = replay.DefaultJournal()
	return home
}

type files struct {
	*desk.Desk
	home    Home
	gallery *gallery.Gallery
	levels  *levelpick.Dialog
	traces  *tracepick.Dialog

	placed     bool     // the document is a file on disk, which Save can replace
	carried    *carried // the scripts of a document that came out of a recording, until it is saved
	pile       *pile    // in a browser, the files that the document may name
	downloaded download // in a browser, the last save
	waiting    *waiting
	opening    *model.Job
	writing    *model.Job // a recording
	prefs      prefs
	watch      watch
	rescue     rescue
}

// Plugin returns the plugin for files. It shows first, unless that is nil and the stage's own draft is to stay.
func Plugin(home Home, first *Opened) desk.Plugin {
	return func(d *desk.Desk) {
		f := &files{Desk: d, home: home, levels: levelpick.New(d), traces: tracepick.New(d)}
		f.gallery = gallery.New(d, f.openShipped)
		// Consent to run scripts belongs to one recording, which has it from being read, and never to the other runs.
		d.Stage.Options.Journal, d.Stage.Options.Trust = home.Journal, false
		d.Slots.SaveRun, d.Slots.Open = f.saveRecording, f.openVariant
		f.loadPrefs()
		f.findLost()
		f.show(cmp.Or(first, &Opened{Draft: d.Stage.Draft(), path: f.doc().Name(), placed: exists(f.doc().Name())}))
		d.Slots.Commands = append(d.Slots.Commands, f.openCommands, f.saveCommands, f.quitCommands)
		d.Slots.Updates = append(d.Slots.Updates, f.update)
		d.Slots.Banners = append(d.Slots.Banners, f.waitingBanner, f.trustBanner, f.staleBanner, f.lostBanners)
		d.Slots.Modals = append(d.Slots.Modals, f.gallery.Show, f.levels.Show, f.traces.Show)
		if desk.InBrowser {
			d.Slots.Toolbar = append(d.Slots.Toolbar, f.openButton)
		}
		d.Slots.Closers = append(d.Slots.Closers, f.savePrefs, f.closeRescue)
	}
}

func exists(path string) bool {
	if desk.InBrowser {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (f *files) doc() *scenes.Document { return f.Stage.Draft().Document() }

// name returns the document's file name, with no folder.
func (f *files) name() string {
	if name, shipped := strings.CutPrefix(f.doc().Name(), "shipped:"); shipped && f.downloaded.name == "" {
		return name + ".yaml"
	}
	return cmp.Or(f.downloaded.name, filepath.Base(f.doc().Name()))
}

func (f *files) modified() bool {
	if f.downloaded.text != nil {
		return !bytes.Equal(f.downloaded.text, f.doc().Bytes())
	}
	return f.doc().Modified()
}

func (f *files) update(_ *imui.Context, in shell.Input) {
	if in.CloseRequested && !f.Dialogs.Asking() {
		f.quit()
	}
	if len(in.Dropped) > 0 {
		f.drop(in.Dropped)
	}
	if f.watch.due(in.Elapsed) && !f.Stage.Busy() {
		f.followDisk()
		f.autosave()
		f.savePrefs()
	}
	title := f.name()
	if run := f.Stage.Run(); run != nil && run.File() != "" && run.Session() == nil {
		title = filepath.Base(run.File())
	} else if f.modified() {
		title += " •"
	}
	guardPage(f.modified() || len(f.Stage.Tuned()) > 0 || len(f.Stage.Unsaved()) > 0)
	f.Slots.Title = title + " – Sightline"
}

func (f *files) openCommands() []imui.Command {
	commands := []imui.Command{
		{Name: "New scene", Group: "File", Chord: "Ctrl+N", Icon: imui.IconNew, Run: func() { f.newScene(emptyScene) }},
		{Name: "New side view", Group: "File", Icon: imui.IconPlatform, Run: func() { f.newScene(emptySideView) }},
		{Name: "Open…", Group: "File", Chord: "Ctrl+O", Icon: imui.IconOpen, Run: f.choose},
	}
	for _, path := range f.prefs.Recent {
		commands = append(commands, imui.Command{Name: f.recentName(path), Group: "File/Open recent", Icon: imui.IconFile, Run: func() { f.open(path) }})
	}
	_, linked := f.doc().Value().Get("level")
	return append(commands,
		imui.Command{Name: "Open a trace…", Group: "File", Icon: imui.IconImport, Run: func() {
			f.Dialogs.ChooseFile("Open a trace", traceExtensions, f.open)
		}},
		imui.Command{Name: "Example scenes…", Group: "File", Chord: "Ctrl+G", Icon: imui.IconCoverage, Run: f.gallery.Open},
		imui.Command{Name: "Choose the level's walls…", Group: "File", Icon: imui.IconWall, Disabled: !linked, Run: f.relink})
}

// openButton is for a browser, which has no command line to name a file on. It gives way to a tool's options.
func (f *files) openButton(c *imui.Context) {
	if f.Slots.Tool().Options != nil {
		return
	}
	if c.ButtonWith("Open", imui.ButtonStyle{Icon: imui.IconOpen}) {
		f.choose()
	}
	c.Tip("Open (Ctrl+O)\nChoose a scene, a recording or a level, with the files that it names.")
}

func (f *files) choose() {
	if desk.InBrowser {
		shell.PickFiles()
	} else {
		f.Dialogs.ChooseFile("Open", slices.Concat(openable, traceExtensions), f.open)
	}
}

func (f *files) saveCommands() []imui.Command {
	return []imui.Command{
		{Name: "Save", Group: "File", Chord: "Ctrl+S", Icon: imui.IconSave, Run: func() { f.save(nil) }},
		{Name: "Save as…", Group: "File", Chord: "Ctrl+Shift+S", Run: func() { f.saveAs(nil) }},
		{Name: "Save the recording…", Group: "File", Chord: "Ctrl+Alt+S", Icon: imui.IconRecord, Disabled: f.Stage.Latest() == nil, Run: func() { f.saveRecording(f.Stage.LastRun(), nil) }},
	}
}

func (f *files) quitCommands() []imui.Command {
	if desk.InBrowser {
		return nil
	}
	return []imui.Command{{Name: "Quit", Group: "File", Chord: "Ctrl+Q", Run: f.quit}}
}

func (f *files) quit() {
	f.leave(func() {
		if f.writing.Running() {
			f.Dialogs.Toast(imui.Warning, "A recording is still being saved.")
		} else {
			f.Slots.Quit = true
		}
	})
}

// leave calls drop, which is about to replace the document, once the user has said what becomes of unsaved work.
func (f *files) leave(drop func()) {
	then := func() { f.LeaveRuns("", f.Stage.Runs(), drop) }
	f.Leave(func() {
		if !f.Report(f.Stage.End()) {
			return
		}
		if !f.modified() {
			then()
			return
		}
		message := f.name() + " has changes that are not saved."
		for _, path := range slices.Sorted(maps.Keys(f.doc().UnsavedIncludes())) {
			message += "\nSome are in the shared file " + filepath.Base(path) + "."
		}
		f.Dialogs.Ask("Save the changes?", message,
			desk.Choice{Name: "Save", Run: func() { f.save(then) }}, desk.Choice{Name: "Don't save", Run: then}, desk.Choice{Name: "Cancel"})
	})
}
