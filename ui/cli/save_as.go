package cli

import (
	"errors"
	"fmt"

	"sightline/internal/figure"
	"sightline/sandbox/check"
	"sightline/sandbox/replay"
	"sightline/scenes/level"
)

// distil is --save-as.
func (c *checkCommand) distil(e *env) error {
	if c.SaveAs == "" || c.Agent == "" || !c.At.given || len(c.Files) != 1 || c.JUnit != "" {
		return errors.New("to make a check, give one FILE with --save-as, --agent and --at, and perhaps --target")
	}
	if isSameFile(c.Files[0], c.SaveAs) {
		return fmt.Errorf("--save-as %s would replace the file that the check is made from", c.SaveAs)
	}
	if replay.IsRecording(c.SaveAs) || level.Detect(c.SaveAs, nil) {
		return fmt.Errorf("--save-as %s: a check is a scene, and that names a recording or a level; choose a name that ends in .yaml", c.SaveAs)
	}
	if err := checkWritable("--save-as", c.SaveAs); err != nil {
		return err
	}
	draft, err := c.draft(e)
	if errors.Is(err, check.ErrNoProof) {
		e.notef("%s is not written, since %v", c.SaveAs, err)
		return errFailed
	}
	if err != nil {
		return err
	}
	if err := e.backingUp(c.SaveAs, func() error { return draft.Save(c.SaveAs) }); err != nil {
		return err
	}
	e.notef("Wrote %s, which covers %s to %s of the run. It passes:", c.SaveAs, figure.Time(draft.Start), figure.Time(draft.End))
	for _, line := range draft.Lines {
		e.printf("%s\n", line.Name)
	}
	if len(draft.Old) > 0 {
		e.notef("With the old value put back (%s), it fails:", draft.OldValues())
	}
	for _, line := range draft.Lines {
		if line.WithOld != "" {
			e.notef("  %s: %s", line.Name, line.WithOld)
		}
	}
	return nil
}

// draft makes the check. With --set it plays the run both ways, for a check that tells them apart.
func (c *checkCommand) draft(e *env) (*check.Draft, error) {
	source, err := c.open(e, c.Files[0])
	if err != nil {
		return nil, err
	}
	if source.Recording == nil && !c.SetAt.given && !c.Pinned {
		// The variant is the scene to make the check from, and no change to tell apart from the scene.
		if source.Scene, err = (changes{Variant: c.Variant}).scene(source.Scene); err != nil {
			return nil, err
		}
	}
	change, err := c.change(source.Scene)
	if err != nil {
		return nil, err
	}
	noteIdle(e, source, change)
	changed, err := c.applied(source.Scene, change)
	if err != nil && change.At == 0 {
		return nil, err
	}
	tick, err := c.At.in(source, "--at")
	if err != nil {
		return nil, err
	}
	until := max(source.Last(), tick)
	if source.Recording == nil && change.At == 0 {
		until = max(replay.Source{Scene: changed}.Last(), tick) // the duration may be among the changes
	}
	if err := checkReached(change, until); err != nil {
		return nil, err
	}
	original, err := source.Record(e.ctx, replay.Change{}, until, c.watched(e, "playing"))
	if err != nil {
		return nil, err
	}
	run, err := replay.Source{Scene: original.Scene(), Recording: original}.Record(e.ctx, change, until, c.watched(e, "forking"))
	if err != nil {
		return nil, err
	}
	return check.DistilFork(e.ctx, check.Fork{Run: run, Original: original, Change: change}, check.Moment{Agent: c.Agent, Target: c.Target, Tick: tick})
}
