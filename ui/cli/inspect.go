package cli

import (
	"fmt"

	"sightline/ai/setting"
	"sightline/ui/cli/internal/report"
)

type inspectCommand struct {
	input  `embed:""`
	At     moment   `placeholder:"S" help:"The time in seconds. The default is the end."`
	Object []string `placeholder:"ID" help:"Show only these objects."`
	JSON   bool     `help:"Print JSON, which has scenery too."`
}

func (c *inspectCommand) Run(e *env) error {
	frame, hash, err := c.stateAt(e, "--at", c.At)
	if err != nil {
		return err
	}
	for _, id := range c.Object {
		if _, ok := frame.Find(id); !ok {
			var ids []string
			for o := range frame.Objects() {
				ids = append(ids, o.Spec.ID)
			}
			return fmt.Errorf("--object: there is no object %q%s", id, setting.Suggest(id, ids))
		}
	}
	state := report.Of(frame, hashText(hash), c.Object)
	if c.JSON {
		return e.printJSON(state)
	}
	state.WriteText(e.stdout)
	return nil
}
