// Package gamelink is the window's side of the link: it listens for a game, lists each of its runs, and shows who is
// connected.
package gamelink

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"sightline/sandbox/link"
	"sightline/sandbox/link/listener"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
	"sightline/ui/internal/shell"
)

// Options say where the window listens when it is asked to.
type Options struct {
	Host, Token string // as for [listener.Options]
	Port        int
	// Named is set if the user chose the scene that is open at the start. An example that merely opened by default
	// gives way to a game that brings its own level.
	Named bool
}

// Link is the window's listener, which may be off.
type Link struct {
	*desk.Desk
	options  Options
	first    *model.Draft // that was open at the start
	listener *listener.Listener

	level   *scenes.Scene // of the next run or the present one, before any tuning
	carried model.Tunings // from one run of a game to its next
	run     *model.Run    // that the game is playing
	last    *model.Run    // that a game played
	from    string        // the game that played it
	title   string        // of that game and its level

	problems []string // the latest of them
	unread   int
	log      gameLog
}

// New returns a link that is off. Install it as a plugin.
func New(o Options) *Link { return &Link{options: o} }

// Install adds the Game tab, the link's status and its commands. A browser can't listen, and gets none.
func (l *Link) Install(d *desk.Desk) {
	l.Desk, l.first = d, d.Stage.Draft()
	if desk.InBrowser {
		return
	}
	s := d.Slots
	s.Tabs = append(s.Tabs, desk.Tab{Name: tabName, Dock: desk.Bottom, Show: l.show, Label: l.tabLabel})
	s.Commands = append(s.Commands, l.commands)
	s.Toolbar = append(s.Toolbar, l.status)
	s.Banners = append(s.Banners, l.banners)
	s.Updates = append(s.Updates, l.update)
	s.Closers = append(s.Closers, l.stop)
}

// Listen starts to listen.
func (l *Link) Listen() (err error) {
	o := l.options
	l.listener, err = listener.Listen(listener.Options{Host: o.Host, Port: o.Port, Token: o.Token, Left: l.left, Stream: trace.Stream{
		Tolerance: trace.DefaultTolerance(),
		Onto:      l.onto,
		Tune:      l.tune,
		Start: func(scene *scenes.Scene) (*replay.Session, error) {
			return replay.StartLinked(scene, "", l.Stage.Options)
		},
		Played:  l.played,
		Ended:   l.ended,
		Problem: l.problem,
	}})
	return err
}

// Address returns where it listens, or "" if it does not.
func (l *Link) Address() string {
	if l.listener == nil {
		return ""
	}
	return l.listener.Address()
}

func (l *Link) stop() {
	if l.listener != nil {
		l.listener.Close()
		l.listener = nil
	}
}

func (l *Link) update(_ *imui.Context, in shell.Input) {
	if l.listener == nil {
		return
	}
	// The run was removed, or another file was opened. The game connects again, and plays onto what is open now.
	if l.run != nil && !l.Stage.Has(l.run) {
		l.listener.Drop("its run was closed in Sightline")
	}
	// A window that draws slowly plays for longer, so that it keeps up with the game.
	const least, most = 12 * time.Millisecond, 100 * time.Millisecond
	l.listener.Pump(min(max(time.Duration(in.Elapsed*float64(time.Second)), least), most))
}

// onto returns the scene that a game's next run is played onto.
func (l *Link) onto(g link.Greeting) *scenes.Scene {
	if g.Game != l.from || !l.Stage.Has(l.last) {
		l.carried = nil
	} else {
		l.carried = l.last.Tuned()
	}
	l.from = g.Game
	draft := l.Stage.Draft()
	if doc := draft.Document(); g.Scene != nil && draft == l.first && !l.options.Named && doc.IsShipped() && !doc.Modified() {
		l.Slots.Do("New scene")
		return nil
	}
	return draft.Scene()
}

// tune gives a game that starts again the values that were tuned in its last run, where they still fit.
func (l *Link) tune(scene *scenes.Scene) *scenes.Scene {
	l.level = scene
	var fitting model.Tunings
	for _, t := range l.carried {
		if next, err := scene.Set(t.Name, t.Value); err == nil {
			scene, fitting = next, append(fitting, t)
		}
	}
	l.carried = fitting
	return scene
}

func (l *Link) played(r *trace.Run) {
	if r.Session().Frame().Tick() > 0 {
		if l.run != nil {
			l.run.Grown()
		}
		return
	}
	shown := l.Stage.Run()
	// A first run takes the stage. A later one does only from the run before it, and never from other work.
	takes := !l.Stage.Busy() && (!l.Stage.Has(l.last) || shown == l.last && shown.Tick() == shown.Recording().Last())
	l.run = l.Stage.AddGame(r, l.listener, l.level, l.carried)
	if len(l.carried) > 0 && len(l.carried) == len(l.last.Tuned()) {
		l.run.Inherit(l.last)
	}
	if takes {
		if shown != l.last || shown == nil || r.Greeting.Title() != l.title {
			l.View.Fit()
		}
		l.Stage.GoLive(l.run)
	}
	l.last, l.title = l.run, r.Greeting.Title()
}

func (l *Link) ended(r *trace.Run) {
	for _, warning := range r.Warnings {
		l.problem(warning)
	}
	if l.run != nil {
		l.run.Unlink()
		l.run = nil
	}
}

func (l *Link) left(s listener.Status) {
	l.Dialogs.Toast(imui.Info, fmt.Sprintf("%s has gone: %s. What it played is in Runs.", s.Greeting.Title(), s.Why))
}

func (l *Link) problem(text string) {
	const kept = 200
	if slices.Contains(l.problems, text) { // a game that is refused tries again each second
		return
	}
	if _, linked := l.listener.Status(); !linked {
		first, _, _ := strings.Cut(text, "\n")
		l.Dialogs.Toast(imui.Warning, first)
	}
	l.problems = append(l.problems[max(len(l.problems)-kept+1, 0):], text)
	l.unread++
}
