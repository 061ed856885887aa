package cli

import (
	"sightline/sandbox/explain"
)

type explainCommand struct {
	input  `embed:""`
	Agent  string `required:"" placeholder:"ID" help:"Whom to ask about."`
	Target string `placeholder:"ID" help:"What it may sense. Without one, only its tier is explained."`
	At     moment `placeholder:"S" help:"The time in seconds. The default is the end."`
	JSON   bool   `help:"Print JSON."`
}

func (c *explainCommand) Run(e *env) error {
	source, change, err := c.load(e)
	if err != nil {
		return err
	}
	tick, err := c.At.in(source, "--at")
	if err != nil {
		return err
	}
	noteEarly(e, change, tick)
	spawned := source.Scene.MaySpawn(c.Agent) || source.Scene.MaySpawn(c.Target)
	if source.Recording == nil && len(change.Set) == 0 && !spawned {
		// A mistyped name is refused before a long run is played.
		if err := explain.CheckNames(source.Scene, c.Agent, c.Target); err != nil {
			return err
		}
	}
	recording, err := source.Record(e.ctx, change, tick+explain.Lookahead, c.watched(e, "playing"))
	if err != nil {
		return err
	}
	x, err := explain.New(recording).Explain(e.ctx, c.Agent, c.Target, tick)
	if err != nil {
		return err
	}
	if c.JSON {
		return e.printJSON(x)
	}
	e.printf("%s", x)
	return nil
}
