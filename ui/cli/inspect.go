package cli

import "sightline/ui/cli/internal/report"

type inspectCommand struct {
	input  `embed:""`
	At     moment `placeholder:"S" help:"The time in seconds. The default is the end."`
	Object idList `sep:"none" placeholder:"ID" help:"Show only these objects."`
	JSON   bool   `help:"Print JSON, which has scenery too."`
}

func (c *inspectCommand) Run(e *env) error {
	frame, hash, err := c.stateAt(e, "--at", c.At)
	if err != nil {
		return err
	}
	ids, err := c.Object.in(frame.Scene(), "--object")
	if err != nil {
		return err
	}
	state := report.Of(frame, hashText(hash), ids)
	if c.JSON {
		return e.printJSON(state)
	}
	state.WriteText(e.stdout)
	return nil
}
