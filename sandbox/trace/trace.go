// Package trace turns the log of a real game into a pinned recording, and
// compares what the game logged with what Sightline computes.
//
//   - Read a CSV or JSON Lines log onto a scene: [Open], [Read].
//   - Play it: [Trace.Record].
//   - Find where the game and Sightline part: [Compare].
package trace

import (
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
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// Limits on a trace, besides that on its lines.
const (
	maxBytes   = 1 << 30
	maxObjects = 10_000
	maxSeconds = 86_400 // from the first row to the last
)

// Options say how a game writes its log. The zero value is seconds, metres and degrees, with Y up.
type Options struct {
	Scale   float64 // the game's units in a metre; with 0, the header says, or else it is 1
	YDown   bool    // Y grows downward, and so angles run clockwise
	Radians bool
	// TimeUnit is the seconds in one unit of the time column. With 0, the header says, or else it is seconds.
	TimeUnit float64
	// Columns gives the header of a column, by its name here: time, id, x, y, position, facing, stance, noise,
	// archetype, tier or SENSOR.OUTPUT.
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
	Report

	scene    *scenes.Scene
	commands []replay.Entry // by tick
	logged   []replay.Series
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

// Read reads a trace onto a scene, which gives the walls, the archetypes and the sensors. An error names the file,
// and the line if there is one.
func Read(name string, raw []byte, onto *scenes.Scene, o Options) (*Trace, error) {
	for _, x := range []float64{o.Scale, o.TimeUnit, o.MaxSpeed, o.MaxGap} {
		if !(x >= 0) || math.IsInf(x, 0) {
			return nil, errors.New("a trace's scale, time unit, greatest speed and longest gap must be finite, and not negative")
		}
	}
	if len(onto.Absent) > 0 {
		return nil, fmt.Errorf("the scene's sensors of type %s can't run here", strings.Join(onto.Absent, " and "))
	}
	text, _, err := textfile.Decode(name, raw)
	if err != nil {
		return nil, err
	}
	l, err := readLog(name, text, onto, o)
	if err != nil {
		return nil, err
	}
	return l.stage()
}

// Record plays the trace, and returns a recording that holds what the game logged.
func (t *Trace) Record(ctx context.Context, o replay.Options) (*replay.Recording, error) {
	run := replay.Start(t.scene, o)
	commands, last := t.commands, ai.Ticks(t.Duration)
	var err error
	for tick := 1; tick <= last && err == nil; tick++ {
		for err = ctx.Err(); err == nil && len(commands) > 0 && commands[0].Tick <= tick; commands = commands[1:] {
			err = run.Apply(commands[0].Command)
		}
		if run.Step(); o.Progress != nil {
			o.Progress(tick, last)
		}
	}
	run.Recording().SetLogged(t.logged)
	if err = errors.Join(err, run.Close()); err != nil {
		return nil, err
	}
	return run.Recording(), nil
}
