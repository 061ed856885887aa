// Package trace plays the rows of a real game onto a scene, as a pinned
// recording, and compares what the game logged with what Sightline computes.
//
//   - Read a CSV or JSON Lines log onto a scene: [Open], [Read].
//   - See its columns first: [Peek].
//   - Play it: [Trace.Record], [Trace.Play].
//   - Play a game's lines as they come: [Stream].
//   - Find where the game and Sightline part: [Run], [Compare].
package trace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/internal/textfile"
	"sightline/physics2d/geom"
	"sightline/sandbox/link"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace/internal/table"
	"sightline/scenes"
)

// Limits on a trace, besides that on its lines.
const (
	maxBytes   = 1 << 30
	maxObjects = 10_000
	maxSeconds = 86_400 // from the first row to the last
)

// ErrNoScene is the cause when there is no scene to play a trace onto.
var ErrNoScene = errors.New("a trace needs a scene, for its walls and sensors")

// Options say how a game writes its log. The zero value is seconds, metres and degrees, with Y up.
type Options struct {
	Scale   float64 // the game's units in a metre; with 0, the header says, or else it is 1
	YDown   bool    // Y grows downward, and so angles run clockwise
	Radians bool
	// TimeUnit is the seconds in one unit of the time column. With 0, the header says, or else it is seconds.
	TimeUnit float64
	// Columns gives the header of a column, by its name here: time, id, x, y, position, facing, stance, noise,
	// archetype, tier, SENSOR.OUTPUT and so on. In a CSV file it may be the column's number, from 1.
	Columns setting.Map[string]
	// Archetypes gives the archetype of ids that the scene lacks, by an id or a pattern such as guard*.
	Archetypes setting.Map[string]
	// MaxSpeed, in m/s, is the speed above which a move is a teleport. With 0, a sudden leap is one.
	MaxSpeed float64
	// MaxGap is the longest time between two rows of an object, in seconds, that is bridged by a straight line. With
	// 0 it is five of the object's usual intervals, and at least a second.
	MaxGap float64
}

// Report says how a trace was understood.
type Report struct {
	Rows     int      `json:"rows"`
	Start    float64  `json:"start"`    // the game's clock, in seconds, at the recording's time 0
	Duration float64  `json:"duration"` // seconds
	Objects  []Object `json:"objects"`  // by id
	Warnings []string `json:"warnings"`
}

// Object is what a trace says of one object. Times are the recording's, in seconds.
type Object struct {
	ID        string   `json:"id"`
	Added     bool     `json:"added"` // the scene lacks it
	Positions int      `json:"positions"`
	Enters    float64  `json:"enters"`
	Leaves    *float64 `json:"leaves"` // nil if it stays to the end
	Teleports int      `json:"teleports"`
	Gaps      int      `json:"gaps"`
	Noises    int      `json:"noises"`
	Logged    []string `json:"logged"` // tier, and SENSOR.OUTPUT
}

// Trace is a game's log, laid onto a scene.
type Trace struct {
	// Report is empty for a trace that starts with a greeting. That may hold several runs, and each has its own.
	Report

	name   string
	scene  *scenes.Scene
	rows   *reader
	places []geom.Vec

	linked   string // the text of a trace with a greeting, which has none of the rest
	ids      map[string]string
	commands []replay.Entry // by tick
	changes  []change       // by time
	logged   []series
}

// Detect reports whether a file's name is that of a trace.
func Detect(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".jsonl", ".ndjson"}, strings.ToLower(filepath.Ext(name)))
}

// Open is [Read] for a file.
func Open(path string, onto *scenes.Scene, o Options) (*Trace, error) {
	raw, err := textfile.Read(path, maxBytes)
	if err != nil {
		return nil, err
	}
	return Read(path, raw, onto, o)
}

// Read reads a trace onto a scene, which gives the walls, the archetypes and the sensors. The scene may be nil if the
// trace's greeting has one. An error names the file, and the line if there is one.
func Read(name string, raw []byte, onto *scenes.Scene, o Options) (*Trace, error) {
	for _, x := range []float64{o.Scale, o.TimeUnit, o.MaxSpeed, o.MaxGap} {
		if !(x >= 0) || math.IsInf(x, 0) {
			return nil, errors.New("a trace's scale, time unit, greatest speed and longest gap must be finite, and not negative")
		}
	}
	if onto != nil && len(onto.Absent) > 0 {
		return nil, fmt.Errorf("the scene's sensors of type %s can't run here", strings.Join(onto.Absent, " and "))
	}
	text, _, err := textfile.Decode(name, raw)
	if err != nil {
		return nil, err
	}
	text = table.WithLineFeeds(text)
	if greets(text) {
		return &Trace{name: name, scene: onto, rows: &reader{Options: o}, linked: text}, nil
	}
	if onto == nil {
		return nil, ErrNoScene
	}
	l, err := readLog(name, text, onto, o)
	if err != nil {
		return nil, err
	}
	places := l.somePlaces()
	t, err := l.stage()
	if err != nil {
		return nil, err
	}
	t.places = places
	return t, nil
}

// Record plays the trace, and returns a recording that holds what the game logged. Of several runs, it is the first.
func (t *Trace) Record(ctx context.Context, o replay.Options) (recording *replay.Recording, err error) {
	enough := errors.New("the first run is played")
	err = t.Play(ctx, o, DefaultTolerance(), func(r *Run) error {
		recording = r.session.Recording()
		return enough
	})
	if errors.Is(err, enough) {
		return recording, nil
	}
	return nil, err
}

// Play plays each run of the trace, and hands it over as it ends. It stops at the first error.
func (t *Trace) Play(ctx context.Context, o replay.Options, tolerance Tolerance, ended func(*Run) error) error {
	if t.linked != "" {
		return t.playLinked(ctx, o, tolerance, ended)
	}
	var refused error
	r := newRun(t.rows, tolerance, func(line int, why error) { refused = cmp.Or(refused, problem(t.name, line, why)) })
	r.Report, r.scene, r.ids, r.commands, r.changes = t.Report, t.scene, t.ids, t.commands, t.changes
	r.Warnings = slices.Clone(r.Warnings)
	for _, logged := range t.logged {
		s, err := r.logbook.find(logged.Object, logged.Name, logged.kind)
		if err != nil {
			return problem(t.name, 0, err)
		}
		s.waiting = logged.waiting
	}
	if err := r.begin(func(scene *scenes.Scene) (*replay.Session, error) { return replay.Start(scene, o), nil }); err != nil {
		return problem(t.name, 0, err)
	}
	var err error
	for tick, last := 1, ai.Ticks(t.Duration); tick <= last && err == nil && refused == nil; tick++ {
		err = cmp.Or(ctx.Err(), r.step())
		if o.Progress != nil {
			o.Progress(tick, last)
		}
	}
	r.end()
	if err := cmp.Or(refused, err, r.session.Close()); err != nil {
		return err
	}
	r.Duration = t.Duration
	return ended(r)
}

// problem returns an error about a line of a file, or about all of it for line 0.
func problem(name string, line int, why error) error {
	return setting.Problems{{Pos: setting.Pos{File: name, Line: line}, Message: why.Error()}}
}

// playLinked feeds a trace with a greeting to a Stream, just as a link would. So a bad line is only a warning.
func (t *Trace) playLinked(ctx context.Context, o replay.Options, tolerance Tolerance, ended func(*Run) error) (err error) {
	const most = 20
	var warnings []string
	runs, unlisted := 0, 0
	s := &Stream{
		Options:   t.rows.Options,
		Tolerance: tolerance,
		Onto:      func(link.Greeting) *scenes.Scene { return t.scene },
		Start:     func(scene *scenes.Scene) (*replay.Session, error) { return replay.StartLinked(scene, "", o) },
		Problem: func(text string) {
			if len(warnings) < most {
				warnings = append(warnings, text)
			} else {
				unlisted++
			}
		},
		Ended: func(r *Run) {
			r.Warnings = append(r.Warnings, warnings...)
			if unlisted > 0 {
				r.warn("%d more lines have problems", unlisted)
			}
			runs, warnings, unlisted = runs+1, nil, 0
			if err = cmp.Or(err, r.session.Close(), ctx.Err()); err == nil {
				err = ended(r)
			}
		},
	}
	read := 0
	for line := range strings.Lines(t.linked) {
		if refused := s.Line([]byte(line)); refused != nil && err == nil {
			s.Close()
			return cmp.Or(err, problem(t.name, s.line, refused))
		}
		read += len(line)
		if o.Progress != nil {
			o.Progress(read, len(t.linked))
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			break
		}
	}
	s.Close()
	if runs == 0 && err == nil {
		return problem(t.name, 0, errors.New(strings.Join(append([]string{"there is a greeting, but no row that can be played"}, warnings...), "\n")))
	}
	return err
}
