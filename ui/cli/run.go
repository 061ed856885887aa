package cli

import (
	"encoding/json"
	"fmt"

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
	if change.At > until {
		return fmt.Errorf("--set-at: the run ends at %s, before %s", clock(until), clock(change.At))
	}
	if err := checkRecordingName("--record", c.Record); err != nil {
		return err
	}
	noteWarnings(e, source)
	lines := json.NewEncoder(e.stdout)
	lines.SetEscapeHTML(false)
	var unwritten error
	played := 0
	visit := func(f sandbox.Frame, events []sandbox.Event) bool {
		for _, event := range events {
			if !c.JSON {
				e.printf("%7.2f s  %s\n", event.Time, event)
			} else if err := lines.Encode(event); err != nil {
				unwritten = err
			}
		}
		played = f.Tick()
		return unwritten == nil
	}
	if o := c.watched(e, "playing"); c.Record == "" {
		err = source.Play(e.ctx, change, until, o, visit)
	} else {
		err = source.Stream(e.ctx, change, until, c.Record, o, visit)
	}
	if err != nil {
		return err
	}
	if unwritten == nil && played < until {
		e.notef("the recording ends at %s", clock(played))
	}
	if c.Record != "" {
		e.notef("recorded %s in %s", clock(played-source.First()), c.Record)
	}
	return unwritten
}
