package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"sightline/internal/atexit"
	"sightline/internal/figure"
	"sightline/sandbox/link"
	"sightline/sandbox/link/listener"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/scenes"
)

// linkFlags say where to listen for a game.
type linkFlags struct {
	Port  int    `default:"7447" placeholder:"N" help:"The port to listen on. 0 picks a free one. The default is 7447."`
	Host  string `placeholder:"IP" help:"The address to listen on. The default is 127.0.0.1, and any but loopback needs --token."`
	Token string `env:"SIGHTLINE_TOKEN" placeholder:"TEXT" help:"A secret that a game must give in its greeting."`
}

// verdictFlags say how a game's own values are judged.
type verdictFlags struct {
	Tolerance *float64 `placeholder:"S" help:"How much earlier or later than the game Sightline may have a logged value. The default is 0.25."`
	Strict    bool     `help:"Exit 1 if the game and Sightline disagree."`
}

func (f verdictFlags) tolerance() (trace.Tolerance, error) {
	t := trace.DefaultTolerance()
	if f.Tolerance != nil {
		t.Seconds = *f.Tolerance
	}
	if !(t.Seconds >= 0) {
		return t, errors.New("--tolerance can't be negative")
	}
	return t, nil
}

// verdict returns how a command ends, given the series that it compared and those that disagreed.
func (f verdictFlags) verdict(e *env, series, disagreements int) error {
	if f.Strict && series == 0 {
		e.notef("warning: --strict has nothing to judge, as the game logged no tier and no output")
	}
	if f.Strict && disagreements > 0 {
		return errFailed
	}
	return nil
}

type listenCommand struct {
	Scene        string `arg:"" optional:"" help:"The scene that has the sensors. It may be left out if the game's greeting has them."`
	Variant      string `placeholder:"NAME" help:"The variant of that scene which the game is playing."`
	linkFlags    `embed:""`
	Record       string `placeholder:"OUT.slr" help:"Write a recording as the game plays. Later runs go to OUT-2.slr and so on."`
	Once         bool   `help:"End when the first game has gone."`
	verdictFlags `embed:""`
	Workers      workers `placeholder:"N" help:"How many threads share a tick. It never changes a result. The default is one for each CPU."`
	JSON         bool    `help:"After the address, print each run's report as one line of JSON."`
}

// listening is the state of the listen command.
type listening struct {
	*listenCommand
	*env
	journal string                 // for runs that are not kept
	file    string                 // of the present run
	part    string                 // where it is written until it ends
	writing atomic.Pointer[string] // the same, for saveBacklog

	runs, series, disagreements int
	told                        int // of the present run's disagreements
	lastProblem                 string
	left                        bool
	failure                     error
}

func (c *listenCommand) Run(e *env) error {
	tolerance, err := c.tolerance()
	if err = cmp.Or(err, checkRecordingName("--record", c.Record)); err != nil {
		return err
	}
	var scene *scenes.Scene
	if c.Scene != "" {
		if scene, err = loadOnto("listen", c.Scene); err != nil {
			return err
		}
	}
	if scene, err = inVariant(scene, c.Variant); err != nil {
		return err
	}
	s := &listening{listenCommand: c, env: e}
	var received func([]byte)
	if c.Record != "" {
		lines := &lastLines{ctx: e.ctx}
		received = lines.add
		defer atexit.Register(func() { s.saveBacklog(lines) })()
	} else if s.journal, err = os.MkdirTemp("", "sightline-"); err == nil { // without one, runs stay in memory
		remove := func() { _ = os.RemoveAll(s.journal) }
		defer atexit.Register(remove)()
		defer remove()
	}
	l, err := listener.Listen(listener.Options{Host: c.Host, Port: c.Port, Token: c.Token, Left: s.leave, Received: received, Stream: trace.Stream{
		Tolerance: tolerance,
		Onto:      func(link.Greeting) *scenes.Scene { return scene },
		Start:     s.start,
		Greeted:   func(g link.Greeting, _ *scenes.Scene) { e.notef("%s is linked", g.Title()) },
		Played:    s.played,
		Ended:     s.ended,
		Problem:   s.problem,
	}})
	if err != nil {
		return err
	}
	defer context.AfterFunc(e.ctx, l.Stop)()
	e.printf("%s\n", l.Address())
	e.notef("waiting for a game; Ctrl-C ends")
	for (!c.Once || !s.left) && l.Wait(e.ctx) == nil {
		l.Pump(5 * time.Millisecond)
	}
	l.Close()
	if s.runs == 0 && c.Record != "" {
		e.notef("no row was played, so %s is not written", c.Record)
	}
	if s.failure == nil && c.Strict && s.runs == 0 && s.lastProblem != "" {
		return errors.New("--strict can't judge a game whose every row was refused")
	}
	return cmp.Or(s.failure, c.verdict(e, s.series, s.disagreements))
}

func (s *listening) start(scene *scenes.Scene) (*replay.Session, error) {
	o := replay.Options{Workers: int(s.Workers), Journal: s.journal}
	s.runs++
	s.told = 0
	if s.Record == "" {
		return replay.StartLinked(scene, "", o)
	}
	s.file = runFile(s.Record, s.runs)
	// An earlier file stays until the new one is whole.
	s.part = s.file
	if len(startOf(s.file)) > 0 {
		s.part = runFile(s.Record, 2)
	}
	s.writing.Store(new(s.part))
	session, err := replay.StartLinked(scene, s.part, o)
	s.failure = cmp.Or(s.failure, err)
	return session, err
}

// finish closes a run's recording, and gives it its name.
func (s *listening) finish(r *trace.Run) error {
	if err := r.Session().Close(); err != nil || s.part == s.file {
		return err
	}
	recording := r.Session().Recording()
	if err := s.writeRecording(s.file, s.Scene, func() error { return recording.Save(s.file) }); err != nil {
		return fmt.Errorf("%w; the run is in %s", err, s.part)
	}
	return os.Remove(s.part)
}

// runFile returns where a game's nth run goes. The user has named only the first, so a later one replaces nothing.
func runFile(first string, n int) string {
	if n == 1 {
		return first
	}
	for stem := first[:len(first)-len(extension(first))]; ; n++ {
		name := fmt.Sprintf("%s-%d.slr", stem, n)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

func (s *listening) played(r *trace.Run) {
	for ; s.told < len(r.Disagreements); s.told++ {
		s.notef("disagreement %v", r.Disagreements[s.told])
	}
}

func (s *listening) ended(r *trace.Run) {
	s.series += r.Series()
	s.disagreements += len(r.Disagreements)
	for _, warning := range r.Warnings {
		s.notef("warning: %s", warning)
	}
	report := reportOf(r, s.file)
	if err := s.finish(r); err != nil {
		s.notef("%v", err)
		s.failure, report.Recording = errReported, ""
	}
	var err error
	if s.JSON {
		err = json.NewEncoder(s.stdout).Encode(report)
	} else {
		err = report.print(s.env)
	}
	s.failure = cmp.Or(s.failure, s.unlessUnread(err), s.unlessUnread(s.stdout.Flush()))
}

func (s *listening) problem(text string) {
	// A game that is refused tries again each second.
	if text != s.lastProblem {
		s.notef("%s", strings.Map(printable, text))
	}
	s.lastProblem = text
}

// printable keeps a game's text from steering the terminal.
func printable(c rune) rune {
	if c != '\n' && unicode.IsControl(c) {
		return '?'
	}
	return c
}

func (s *listening) leave(status listener.Status) {
	s.left = true
	s.notef("%s has gone, as %s: %s, %s", status.Greeting.Title(), status.Why, figure.Count(status.Lines, "line"), figure.Count(status.Problems, "problem"))
}
