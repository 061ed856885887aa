package cli

import (
	"errors"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/sandbox/analysis"
	"sightline/scenes"
)

type solveCommand struct {
	input      `embed:""`
	Vary       string   `required:"" placeholder:"PATH[=FROM..TO]" help:"The number to solve for, and the range to search: gus.sensors.eyes.range=5..20. The default range is its slider's."`
	Reaches    tierFlag `placeholder:"TIER" help:"Aim for this tier at the time --at. The default is combat."`
	At         moment   `placeholder:"S" help:"When the tier should first be reached."`
	Tolerance  moment   `default:"0.05" placeholder:"S" help:"How far from that time will do. The default is 0.05."`
	StaysBelow tierFlag `placeholder:"TIER" help:"Aim for this tier never to be reached."`
	Checks     bool     `help:"Aim for every expect line to pass. This is the default aim."`
	NeverFalls bool     `help:"Aim for nobody who goes by footing to walk off an edge."`
	Agent      string   `placeholder:"ID" help:"Whose tier or fall counts. The default is any agent's."`
	For        positive `placeholder:"S" help:"How many seconds to play. The default is the scene's duration, or the whole recording."`
	Apply      bool     `help:"Write the value to the scene's file, changing only its line."`
	Output     string   `short:"o" placeholder:"OUT.yaml" help:"Write a copy of the scene with the value."`
	JSON       bool     `help:"Print JSON, with every value that was tried."`
}

func (c *solveCommand) puzzle() (analysis.Puzzle, error) {
	p := analysis.Puzzle{Vary: c.Vary, Playing: analysis.Playing{Agent: c.Agent, For: float64(c.For), Trust: c.Trust, Workers: int(c.Workers)}}
	timed, below := c.At.given || c.Reaches.Tier > 0, c.StaysBelow.Tier > 0
	switch {
	case (timed && below) || (c.Checks && (timed || below)) || (c.NeverFalls && (timed || below || c.Checks)):
		return p, errors.New("give one aim: --reaches with --at, --stays-below, --never-falls, or --checks")
	case c.NeverFalls:
		p.Aim = analysis.NeverFall
	case timed && !c.At.given:
		return p, errors.New("--reaches needs a time: give --at")
	case timed:
		p.Aim, p.Tier, p.At, p.Tolerance = analysis.ReachAt, c.Reaches.Tier, ai.Seconds(c.At.tick), ai.Seconds(c.Tolerance.tick)
	case below:
		p.Aim, p.Tier = analysis.StayBelow, c.StaysBelow.Tier
	case c.Agent != "":
		return p, errors.New("--agent goes with --reaches and --at, with --stays-below, or with --never-falls")
	}
	return p, nil
}

// destinations returns the files to write the answer to.
func (c *solveCommand) destinations() (paths []string, err error) {
	if c.Output != "" {
		paths, err = []string{c.Output}, checkOutputs([]string{c.Output}, ".yaml", ".yml")
	}
	if c.Apply {
		paths = append(paths, c.File)
	}
	switch {
	case err != nil || len(paths) == 0:
		return nil, err
	case c.SetAt.given:
		return nil, errors.New("a value that is set part way through a run can't be written to the file; leave out --set-at")
	}
	return paths, c.checkEditable(c.Apply)
}

func (c *solveCommand) Run(e *env) error {
	c.varied = true
	puzzle, err := c.puzzle()
	if err != nil {
		return err
	}
	paths, err := c.destinations()
	if err != nil {
		return err
	}
	if puzzle.Source, puzzle.Change, err = c.load(e); err != nil {
		return err
	}
	path, _, _ := puzzle.Source.Scene.CutPath(c.Vary)
	noteVaried(e, puzzle.Source, puzzle.Change, path)
	if axis, err := analysis.ParseAxis(puzzle.Source.Scene, path); err == nil { // Solve says what is wrong with it
		noteSetAgain(e, puzzle.Source, puzzle.Change, "--vary", path, axis.Values...)
	}
	puzzle.Progress = e.share("solving")
	solution, err := puzzle.Solve(e.ctx)
	if err != nil {
		return err
	}
	if c.JSON {
		err = e.printJSON(solution)
	} else if e.printf("%s\n", solution.Verdict()); solution.Chosen != nil {
		e.printf("--set %s=%s\n", solution.Path, setting.NumberValue(solution.Chosen.Value))
	}
	if err == nil && solution.Chosen == nil {
		return errFailed
	}
	for i := 0; i < len(paths) && err == nil; i++ {
		inPlace := c.Apply && paths[i] == c.File
		err = c.saveEdited(e, paths[i], inPlace, func(d *scenes.Document) error {
			return c.setIn(d, inPlace, setting.Named[setting.Value]{Name: solution.Path, Value: setting.NumberValue(solution.Chosen.Value)})
		})
	}
	return err
}
