package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"sightline/sandbox/analysis"
	"sightline/ui/internal/chart"
)

type sweepCommand struct {
	Files   []string `arg:"" name:"file" help:"Scenes, recordings or names of shipped scenes. With --merge, the JSON of every shard."`
	changes `embed:""`
	Vary    []string `sep:"none" placeholder:"PATH=VALUES" help:"A setting and its values: 8,10,12, or 6..14, or 6..14:2 with a step. A path alone tries its whole slider. Give one or two."`
	Seeds   int      `placeholder:"N" help:"Vary the seed from 1 to N, as one of the two settings."`
	Phases  int      `default:"4" placeholder:"N" help:"Play each combination at this many pulse phases. The default is 4; 1 keeps the scene's own."`
	Agent   string   `placeholder:"ID" help:"Count only this agent's detections and tiers."`
	For     positive `placeholder:"S" help:"How many seconds to play. The default is the scene's duration, or the whole recording."`
	Shard   string   `placeholder:"I/N" help:"Play only part I of N, and print it as JSON for --merge."`
	Merge   bool     `help:"Join shards into the result of the whole sweep."`
	Output  string   `short:"o" placeholder:"OUT.png" help:"Draw the plot and the table as a picture."`
	Plot    string   `enum:"detection,tier,checks,fall" default:"detection" placeholder:"WHAT" help:"What to plot: detection, tier, checks or fall. The default is detection."`
	JSON    bool     `help:"Print JSON."`
}

func (c *sweepCommand) Run(e *env) error {
	if c.Output != "" {
		if err := checkOutputs([]string{c.Output}, ".png"); err != nil {
			return err
		}
	}
	get := c.play
	if c.Merge {
		get = c.merge
	}
	table, err := get(e)
	if err != nil {
		return err
	}
	measure := chart.Measure(slices.Index([]string{"detection", "tier", "checks", "fall"}, c.Plot))
	if c.JSON || table.Shards > 0 {
		err = e.printJSON(table)
	} else {
		err = printTable(e, table, measure)
	}
	if err != nil || c.Output == "" {
		return err
	}
	if err = e.writePicture(c.Output, chart.SweepPicture(table, measure)); err == nil {
		e.notef("wrote %s", c.Output)
	}
	return err
}

func (c *sweepCommand) play(e *env) (*analysis.Table, error) {
	c.varied = len(c.Vary) > 0 || c.Seeds > 0
	sweep := analysis.Sweep{Phases: c.Phases,
		Playing: analysis.Playing{Agent: c.Agent, For: float64(c.For), Trust: c.Trust, Workers: int(c.Workers), Progress: e.share("sweeping")}}
	if c.Phases < 1 || c.Seeds < 0 {
		return nil, errors.New("--phases and --seeds must be at least 1")
	}
	var err error
	if sweep.Shard, sweep.Shards, err = parseShard(c.Shard); err != nil {
		return nil, err
	}
	if c.Shard != "" && c.Output != "" {
		return nil, errors.New("a shard has no picture; give -o when you --merge")
	}
	for _, name := range c.Files {
		source, err := c.open(e, name)
		if err != nil {
			return nil, err
		}
		sweep.Files = append(sweep.Files, analysis.File{Name: name, Source: source})
	}
	vary := slices.Clone(c.Vary)
	if c.Seeds == 1 {
		vary = append(vary, "seed=1")
	} else if c.Seeds > 1 {
		vary = append(vary, fmt.Sprintf("seed=1..%d:1", c.Seeds))
	}
	change, err := c.forAll(sweep.Files)
	if err != nil {
		return nil, err
	}
	first := sweep.Files[0].Source
	sweep.Change = change
	noteIdle(e, first, change)
	if first.Scene, err = c.applied(first.Scene, change); err != nil {
		return nil, err
	}
	for _, text := range vary {
		axis, err := analysis.ParseAxis(first.Scene, text)
		if err != nil {
			return nil, fmt.Errorf("--vary %s: %w", text, err)
		}
		noteVaried(e, first, change, axis.Path)
		for _, file := range sweep.Files {
			noteSetAgain(e, file.Source, change, "--vary", axis.Path, axis.Values...)
		}
		sweep.Axes = append(sweep.Axes, axis)
	}
	return sweep.Run(e.ctx)
}

func (c *sweepCommand) merge(*env) (*analysis.Table, error) {
	if len(c.Vary) > 0 || c.changesSettings() || c.Seeds != 0 || c.Shard != "" || c.Agent != "" || c.For != 0 || c.Pinned || c.Hold || c.SetAt.given {
		return nil, errors.New("--merge plays nothing, so it takes only the shards' files, --json, -o and --plot")
	}
	parts, err := readShards(c.Files, analysis.ReadTable)
	if err != nil {
		return nil, err
	}
	return analysis.Merge(parts)
}

// printTable writes a line for each combination, with a bar of the measure, and
// then how many depend on pulse phase.
func printTable(e *env, t *analysis.Table, measure chart.Measure) error {
	const barWidth = 20
	e.endProgress()
	var text strings.Builder
	out, top := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0), 0.0
	for _, run := range t.Runs {
		if x := measure.Of(run.Outcome); x > top {
			top = x
		}
	}
	fmt.Fprint(out, "file\t")
	for _, axis := range t.Axes {
		fmt.Fprintf(out, "%s\t", axis.Path)
	}
	falls := measure == chart.FirstFall || slices.ContainsFunc(t.Runs, func(run analysis.Run) bool { return run.Fell != nil || run.Standing != "" })
	if falls {
		fmt.Fprint(out, "first fall\t")
	}
	fmt.Fprintf(out, "first detection\thighest tier\tchecks\t%s\t\n", chart.Measures[measure])
	for _, cell := range t.Cells() {
		fmt.Fprintf(out, "%s\t", cell[0].File)
		for _, v := range cell[0].Values {
			fmt.Fprintf(out, "%s\t", v)
		}
		if falls {
			fmt.Fprintf(out, "%s\t", spread(cell, chart.FirstFall))
		}
		bar, flag := "", ""
		if x := measure.Of(cell[0].Outcome) / top; x > 0 {
			bar = strings.Repeat("#", int(math.Ceil(x*barWidth)))
		}
		if differs := cell[0].PhaseDependent; len(differs) > 0 {
			flag = "! phase decides: " + strings.Join(differs, ", ")
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\n", spread(cell, chart.FirstDetection), spread(cell, chart.HighestTier), spread(cell, chart.ChecksPassed), bar, flag)
	}
	err := out.Flush()
	for line := range strings.Lines(text.String()) {
		e.printf("%s\n", strings.TrimRight(line, " \n"))
	}
	if t.Phases > 1 {
		e.printf("%d runs at %d pulse phases. In %d of %d rows the outcome depends on phase alone.\n",
			len(t.Runs), t.Phases, t.PhaseDependent(), len(t.Runs)/t.Phases)
	}
	return err
}

// spread writes the least and the greatest of a measure over some runs. Never is the greatest time.
func spread(runs []analysis.Run, measure chart.Measure) string {
	least, most := runs[0].Outcome, runs[0].Outcome
	for _, run := range runs {
		x := measure.Of(run.Outcome)
		if low := measure.Of(least); x < low || math.IsNaN(low) {
			least = run.Outcome
		}
		if x > measure.Of(most) || math.IsNaN(x) {
			most = run.Outcome
		}
	}
	if measure.Text(least) == measure.Text(most) {
		return measure.Text(least)
	}
	return measure.Text(least) + " to " + measure.Text(most)
}
