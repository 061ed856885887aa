package cli

import (
	"encoding/json"

	"sightline/internal/figure"
	"sightline/sandbox"
)

type runCommand struct {
	input  `embed:""`
	For    moment `placeholder:"S" help:"How many seconds to play. The default is the scene's duration, or the whole recording."`
	Record string `placeholder:"OUT.slr" help:"Write a recording as the run goes."`
	JSON   bool   `help:"Print one JSON event a line."`
}

func (c *runCommand) Run(e *env) error {
	source, change, err := c.load(e)
	if err != nil {
		return err
	}
	until := source.Last()
	if c.For.given {
		until = source.First() + c.For.tick
	}
	if err := checkReached(change, until); err != nil {
		return err
	}
	if err := checkRecordingName("--record", c.Record); err != nil {
		return err
	}
	noteWarnings(e, source)
	lines := json.NewEncoder(e.stdout)
	lines.SetEscapeHTML(false)
	var unencoded error
	played := 0
	visit := func(f sandbox.Frame, events []sandbox.Event) bool {
		for _, event := range events {
			if !c.JSON {
				e.printf("%7.2f s  %s\n", event.Time, event)
			} else if err := lines.Encode(event); err != nil && e.unwritten() == nil {
				unencoded = err
			}
		}
		played = f.Tick()
		// With nobody to read the events, only a recording is worth going on for.
		return unencoded == nil && (c.Record != "" || e.unwritten() == nil)
	}
	if o := c.watched(e, "playing"); c.Record == "" {
		err = source.Play(e.ctx, change, until, o, visit)
	} else {
		err = e.streamRecording(c.Record, c.File, func(name string) error {
			defer source.Recording.Close() // it may be the file to replace
			return source.Stream(e.ctx, change, until, name, o, visit)
		})
	}
	if err != nil {
		return err
	}
	if unencoded == nil && e.unwritten() == nil && played < until {
		e.notef("the recording ends at %s", figure.Time(played))
	}
	if c.Record != "" {
		e.notef("recorded %s in %s", figure.Time(played-source.First()), c.Record)
	}
	return unencoded
}
