package cli

import (
	"cmp"
	"errors"
	"fmt"

	"sightline/internal/figure"
	"sightline/sandbox/replay"
)

type diffCommand struct {
	A       string `arg:"" help:"A scene, a recording, or the name of a shipped scene."`
	B       string `arg:"" optional:"" help:"Another. Without it, A is compared with itself as changed by --set, --variant and --pinned."`
	For     moment `placeholder:"S" help:"How many seconds of a scene to play. The default is its duration, or the length of the recording that it is compared with."`
	JSON    bool   `help:"Print the result as JSON."`
	changes `embed:""`
}

func (c *diffCommand) Run(e *env) error {
	a, b, err := c.runs(e)
	if err != nil {
		return err
	}
	result, err := replay.Diff(e.ctx, a, b)
	if err != nil {
		return err
	}
	if result.First != nil && a.Rules() != b.Rules() {
		e.notef("warning: the two runs were played under different rules (versions %d and %d), which may be why they differ", a.Rules(), b.Rules())
	}
	if c.JSON {
		err = e.printJSON(result)
	} else {
		printComparison(e, result, a.Pinned() || b.Pinned() || b.Linked() && c.B == "")
	}
	if err == nil && result.First != nil {
		return errFailed
	}
	return err
}

// runs returns the two recordings to compare. The changes apply to the second.
func (c *diffCommand) runs(e *env) (a, b *replay.Recording, err error) {
	if c.B == "" && !c.changesSettings() && !c.Pinned {
		return nil, nil, errors.New("give a second file to compare with, or --set or --pinned")
	}
	first, err := c.open(e, c.A)
	if err != nil {
		return nil, nil, err
	}
	second := first
	if c.B != "" {
		if second, err = c.open(e, c.B); err != nil {
			return nil, nil, err
		}
	}
	change, err := c.change(second.Scene)
	if err != nil {
		return nil, nil, err
	}
	noteIdle(e, second, change)
	if a, err = c.record(e, first, second, replay.Change{}); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", c.A, err)
	}
	if c.B == "" && (change.Pinned || first.Recording != nil) {
		second.Recording = a
	}
	if b, err = c.record(e, second, first, change); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", cmp.Or(c.B, c.A), err)
	}
	return a, b, nil
}

func (c *diffCommand) record(e *env, source, other replay.Source, change replay.Change) (*replay.Recording, error) {
	until := source.Last()
	if source.Recording == nil && change.At == 0 {
		scene, err := c.applied(source.Scene, change) // which may have another duration
		if err != nil {
			return nil, err
		}
		until = replay.Source{Scene: scene}.Last()
	}
	switch end := max(source.First(), other.First()) + c.For.tick; {
	case c.For.given && source.Recording != nil:
		until = min(until, end)
	case c.For.given:
		until = end
	case source.Recording == nil && other.Recording != nil:
		until = other.Last()
	}
	if err := checkReached(change, until); err != nil {
		return nil, err
	}
	r, err := source.Record(e.ctx, change, until, c.watched(e, "playing"))
	if err != nil {
		return nil, err
	}
	if source.Recording == nil {
		return r.Cut(min(other.First(), until), until)
	}
	return r.Cut(r.First(), until)
}

func printComparison(e *env, c replay.Comparison, pinned bool) {
	d := c.First
	if d == nil {
		e.printf("no difference\n")
		return
	}
	e.printf("first difference at tick %d (%s)\n  %s\n", d.Tick, figure.Time(d.Tick), d.Text)
	if c.FirstTierChange >= 0 {
		e.printf("first changed tier at tick %d (%s)\n", c.FirstTierChange, figure.Time(c.FirstTierChange))
		if pinned {
			e.printf("  from there on, agents still move as they first reacted\n")
		}
	}
	if len(c.Outcomes) == 0 {
		e.printf("no outcome changes\n")
		return
	}
	e.printf("changed outcomes\n")
	for _, outcome := range c.Outcomes {
		e.printf("  %s\n", outcome)
	}
}
