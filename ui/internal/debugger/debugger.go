// Package debugger is the window's side of asking why: the Why and What if
// panels, the timeline with its event log, bookmarks and breakpoints, the list
// of checks, and sharing a moment.
package debugger

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/sandbox/explain"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/debugger/track"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
	"sightline/ui/internal/shell"
)

// The names of the tabs.
const (
	whyTab      = "Why"
	whatIfTab   = "What if"
	timelineTab = "Timeline"
	eventsTab   = "Events"
	checksTab   = "Checks"
)

// session is what the panels share: whom the questions are about, and the
// indexes of the recordings on the stage.
type session struct {
	*desk.Desk
	// quiet runs the work that follows the cursor, which shows no progress.
	quiet model.Jobs

	agent, target string // an empty target is whoever the agent most likely has in mind
	chosen        bool   // the user has picked the agent, which is otherwise just the first
	picked        []string
	cast          cast
	allies        bool // list allies who sense each other

	log, ghostLog *track.Log // of the run and of the one that it is compared with; either may be nil
	original      *model.Run // of the runs that the axis is for
	axis          imui.TimeAxis
}

// cast lists a scene's objects for pickers.
type cast struct {
	scene           *scenes.Scene
	agents, objects []string
}

// Install adds the debugger's tabs and the Debug menu.
func Install(d *desk.Desk) {
	s := &session{Desk: d, axis: imui.TimeAxis{Step: ai.Seconds(1)}}
	saver := &saver{session: s}
	whatIf := &whatIf{session: s, saver: saver, pinned: true}
	why := &why{session: s, whatIf: whatIf}
	line := &timeline{session: s, whatIf: whatIf, plots: newPlots(s), marks: &bookmarks{session: s}, stops: &breakpoints{session: s}, share: share{s}}
	game := &line.plots.logged
	line.game, line.stops.logged = &gameView{session: s, logged: game}, game
	events, checks := newEvents(s), &checks{session: s, saver: saver}

	slots := d.Slots
	slots.Tabs = append(slots.Tabs,
		desk.Tab{Name: whyTab, Dock: desk.Right, Show: why.show}, desk.Tab{Name: whatIfTab, Dock: desk.Right, Show: whatIf.show},
		desk.Tab{Name: timelineTab, Dock: desk.Bottom, Show: line.show}, desk.Tab{Name: eventsTab, Dock: desk.Bottom, Show: events.show},
		desk.Tab{Name: checksTab, Dock: desk.Bottom, Show: checks.show})
	slots.Commands = append(slots.Commands, why.commands, line.commands, whatIf.commands, checks.commands, line.share.commands)
	slots.Updates = append(slots.Updates, func(*imui.Context, shell.Input) {
		s.update()
		line.stops.follow()
		whatIf.follow()
		whatIf.compare()
	})
	slots.Played = append(slots.Played, game.compare, line.game.tag)
	slots.Layers = append(slots.Layers, desk.Layer{Under: line.game.draw}, desk.Layer{Over: whatIf.legend})
	slots.CanvasMenu = append(slots.CanvasMenu, func(c *imui.Context) { c.MenuItem(why.commands()[0]) })
	slots.Modals = append(slots.Modals, line.marks.dialog, saver.dialog)
	slots.Closers = append(slots.Closers, s.quiet.CancelAll)
	d.Stage.AfterTick(line.stops.hit)
}

func (s *session) update() {
	s.quiet.Deliver(func(err error) { s.Report(err) })
	s.followScene()
	s.followSelection()
	run := s.Stage.Run()
	if run == nil {
		s.log, s.ghostLog, s.original = nil, nil, nil
		return
	}
	known := []*track.Log{s.log, s.ghostLog}
	if s.original != run.Original() {
		s.original = run.Original()
		s.axis = imui.TimeAxis{Step: s.axis.Step} // another run altogether
		s.viewWholeRun()
	}
	s.log, s.ghostLog = index(run.Recording(), known), index(ghostOf(run), known)
	s.log.HideAllies(!s.allies)
}

// alliesButton switches whether the timeline and the event log show allies who sense each other.
func (s *session) alliesButton(c *imui.Context) {
	help := "Show when allies see or hear each other."
	if s.log != nil && !s.allies && s.log.Allied() > 0 {
		help += " This hides " + figure.Count(s.log.Allied(), "event") + " now."
	}
	button(c, imui.Command{Name: "Allies sensing each other", Icon: imui.IconParty, Checked: s.allies, Run: func() { s.allies = !s.allies }}, help)
}

// ghostOf returns the recording that a run is compared with, or nil.
func ghostOf(run *model.Run) *replay.Recording {
	if run.Compared() == nil {
		return nil
	}
	return run.Compared().Recording()
}

// viewWholeRun fits the timeline to the run. A cut does not start at 0.
func (s *session) viewWholeRun() {
	s.axis.From, s.axis.To = 0, 0
	if r := s.Stage.Run().Recording(); r.First() > 0 {
		const margin = 1.03
		s.axis.From = ai.Seconds(r.First())
		s.axis.To = s.axis.From + max(ai.Seconds(r.Last()-r.First()), 0.2)*margin
	}
}

// index returns the log of a recording, brought a little further up to date.
func index(r *replay.Recording, known []*track.Log) *track.Log {
	const budget = 3 * time.Millisecond // of a frame
	if r == nil {
		return nil
	}
	var l *track.Log
	if i := slices.IndexFunc(known, func(l *track.Log) bool { return l != nil && l.Recording == r }); i >= 0 {
		l = known[i]
	} else {
		l = track.NewLog(r)
	}
	l.CatchUp(budget)
	return l
}

func (s *session) followScene() {
	scene := s.Stage.Scene()
	if scene == s.cast.scene {
		return
	}
	s.cast = cast{scene, s.cast.agents[:0], s.cast.objects[:0]}
	for _, o := range scene.Objects {
		s.cast.objects = append(s.cast.objects, o.ID)
		if o.IsAgent() {
			s.cast.agents = append(s.cast.agents, o.ID)
		}
	}
	if _, known := scene.Index(s.target); !known {
		s.target = ""
	}
	if !slices.Contains(s.cast.agents, s.agent) {
		s.agent, s.chosen = "", false
		// One with no team is most likely a trigger.
		onTeam := func(id string) bool {
			i, ok := scene.Index(id)
			return ok && scene.Objects[i].Team != ""
		}
		if len(s.cast.agents) > 0 {
			s.agent = s.cast.agents[max(0, slices.IndexFunc(s.cast.agents, onTeam))]
		}
	}
}

// followSelection asks about the first agent that is picked, and about any other
// character that is. Picking scenery leaves the question as it was.
func (s *session) followSelection() {
	if slices.Equal(s.picked, s.Selection.All()) {
		return
	}
	s.picked = s.Selection.All()
	agent, target := "", ""
	for _, id := range s.picked {
		o, ok := s.Stage.Frame().Find(id)
		switch {
		case !ok:
		case agent == "" && o.Spec.IsAgent():
			agent = id
		case o.Spec.Team != "" || o.Spec.BodyKind() != scenes.Static || agent != "":
			target = id
		}
	}
	s.chosen = s.chosen || agent != ""
	if agent != "" && agent != s.agent {
		s.agent, s.target = agent, ""
	}
	if target != "" {
		s.target = target
	}
}

// subject returns the target of the questions on a frame.
func (s *session) subject(f sandbox.Frame) string {
	if agent, ok := f.Find(s.agent); ok && (s.target == "" || s.target == s.agent) {
		return explain.Suspect(f, agent)
	}
	return s.target
}

// focus selects an object and asks about it, if it is an agent, and a target, which may be empty.
func (s *session) focus(id, target string) {
	o, ok := s.Stage.Frame().Find(id)
	if !ok {
		return
	}
	s.Selection.Set(id)
	s.followSelection()
	s.askAbout(id, target)
	s.View.Reveal(o.At)
}

// askAbout makes the questions about an object, if it is an agent, and a target, which may be empty.
func (s *session) askAbout(id, target string) {
	if o, ok := s.Stage.Frame().Find(id); !ok || !o.Spec.IsAgent() {
		return
	}
	if id != s.agent {
		s.agent, s.target = id, ""
	}
	if target != "" {
		s.target, _, _ = strings.Cut(target, "/")
	}
}

// seek pauses the run at a tick.
func (s *session) seek(tick int) {
	if run := s.Stage.Run(); run != nil {
		run.Playing = false
		run.Seek(tick)
	}
}

// visit goes to an event.
func (s *session) visit(e sandbox.Event) {
	s.seek(e.Tick)
	s.focus(e.Object, sensedIn(e))
}

// sensedIn returns the target to ask about at an event. That of a step is only the ground, so there is none.
func sensedIn(e sandbox.Event) string {
	if e.Kind == event.Jumped || e.Kind == event.Fell || e.Kind == event.Landed {
		return ""
	}
	return e.Target
}

// span returns the ticks that are marked on the timeline, if any are.
func (s *session) span() (from, to int, marked bool) {
	from, to = ai.Ticks(s.axis.SelectFrom), ai.Ticks(s.axis.SelectTo)
	return from, to, from < to && s.Stage.Run() != nil
}

// options returns how to run work beside the window.
func (s *session) options() replay.Options {
	o := s.Stage.Options
	o.Journal = ""
	return o
}

// seconds writes a tick as a time.
func seconds(tick int) string { return fmt.Sprintf("%.2f s", ai.Seconds(tick)) }
