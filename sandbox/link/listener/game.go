package listener

import (
	"errors"
	"fmt"
	"time"

	"sightline/sandbox/link"
	"sightline/sandbox/trace"
	"sightline/scenes"
)

// Problems are told at once up to a number, and then at a rate. The rest are only counted.
const (
	firstProblems   = 100
	problemInterval = 100 * time.Millisecond
)

// game is the one that is connected.
type game struct {
	connection *connection
	stream     trace.Stream
	report     func(problem string)

	greeting link.Greeting
	greeted  bool
	refused  bool
	paused   bool
	tuner    *tuner

	problems    int
	lastProblem time.Time
}

func newGame(c *connection, stream trace.Stream, report func(problem string)) *game {
	g := &game{connection: c, stream: stream, report: report}
	g.stream.Problem = g.problem
	g.stream.Greeted = func(greeting link.Greeting, scene *scenes.Scene) {
		g.answer(greeting, scene)
		if stream.Greeted != nil {
			stream.Greeted(greeting, scene)
		}
	}
	g.stream.Ended = func(r *trace.Run) {
		// Whoever paused the game was looking at this run.
		if g.paused {
			g.pause(false)
		}
		if stream.Ended != nil {
			stream.Ended(r)
		}
	}
	return g
}

func (g *game) pause(paused bool) {
	g.paused = paused
	g.connection.send(fmt.Appendf(nil, `{"pause":%t}`, paused))
}

func (g *game) status() Status {
	return Status{Greeting: g.greeting, From: g.connection.socket.RemoteAddr().String(), Lines: g.stream.Lines(), Problems: g.problems}
}

// take plays a line, which is nil if it was too long to keep. If it returns false, it needs the same line again.
func (g *game) take(line []byte) (done bool) {
	if g.refused {
		return true
	}
	if line == nil {
		g.stream.Skip()
		return true
	}
	switch err := g.stream.Line(line); {
	case errors.Is(err, trace.ErrUnfinished):
		return false
	case err != nil:
		text := fmt.Sprintf("line %d: %v", g.stream.Lines(), err)
		g.refuse(text)
		g.report("a game is refused: " + text)
	}
	return true
}

// refuse tells the game why no more of its lines are played.
func (g *game) refuse(why string) {
	g.refused = true
	g.connection.send(errorLine(why))
	g.connection.finish()
	g.connection.interrupt()
}

func (g *game) problem(text string) {
	const longest = 2000 // bytes
	g.problems++
	if g.problems > firstProblems && time.Since(g.lastProblem) < problemInterval {
		return
	}
	g.lastProblem, text = time.Now(), text[:min(len(text), longest)]
	if !g.connection.congested() {
		g.connection.send(errorLine(text))
	}
	g.report(text)
}

func (g *game) answer(greeting link.Greeting, scene *scenes.Scene) {
	greeting.Scene, greeting.Token = nil, ""
	g.greeting, g.greeted, g.tuner = greeting, true, newTuner(greeting)
	line, err := g.tuner.answer(scene)
	if err != nil {
		g.problem("the tuning can't be sent: " + err.Error())
		return
	}
	g.connection.send(line)
}

// sendChanges tells the game of the settings that differ from those it was last told.
func (g *game) sendChanges() {
	run := g.stream.Run()
	if run == nil || g.connection.congested() {
		return
	}
	line, err := g.tuner.changes(run.Session().Frame().Scene())
	if err != nil {
		g.problem("a change can't be sent: " + err.Error())
	} else if line != nil {
		g.connection.send(line)
	}
}
