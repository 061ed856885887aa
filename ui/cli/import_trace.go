package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/scenes"
)

type traceFlags struct {
	Onto         string `placeholder:"SCENE" help:"The scene that has the walls and the sensors. It may be left out if the trace's greeting has them."`
	Variant      string `placeholder:"NAME" help:"The variant of that scene which the game was playing."`
	unitFlags    `embed:""`
	verdictFlags `embed:""`
}

// unitFlags say how to read a trace.
type unitFlags struct {
	Scale    ratio    `placeholder:"N" help:"The game's units in a metre: 100 for centimetres, or 64 for 64 pixels a metre."`
	YDown    bool     `help:"Y grows downward, and angles run clockwise."`
	Radians  bool     `help:"Facings are in radians."`
	TimeUnit timeUnit `placeholder:"UNIT" help:"What the time counts: s, ms, us, or a number for that many frames a second."`
	Column   []string `sep:"none" placeholder:"NAME=HEADER" help:"Read a column from another header, such as y=z, or by its number, such as time=1. Repeatable."`
	MaxSpeed ratio    `placeholder:"M/S" help:"A faster move is a teleport. By default, a sudden leap is."`
	MaxGap   ratio    `placeholder:"S" help:"A longer wait between an object's rows is a gap, and is not interpolated."`
}

func (f unitFlags) options() (o trace.Options, err error) {
	o = trace.Options{
		Scale:    float64(f.Scale),
		YDown:    f.YDown,
		Radians:  f.Radians,
		TimeUnit: float64(f.TimeUnit),
		MaxSpeed: float64(f.MaxSpeed),
		MaxGap:   float64(f.MaxGap),
	}
	o.Columns, err = pairs("--column", "y=z", f.Column)
	return o, err
}

// firstGiven returns the name of a flag that is given, if any is.
func (f traceFlags) firstGiven() string {
	names := []string{"--scale", "--y-down", "--radians", "--time-unit", "--column", "--max-speed", "--max-gap", "--tolerance", "--strict"}
	given := []bool{f.Scale != 0, f.YDown, f.Radians, f.TimeUnit != 0, len(f.Column) > 0, f.MaxSpeed != 0, f.MaxGap != 0, f.Tolerance != nil, f.Strict}
	if i := slices.Index(given, true); i >= 0 {
		return names[i]
	}
	return ""
}

// ratio is a flag that is a positive number or fraction.
type ratio float64

// UnmarshalText is called by kong.
func (r *ratio) UnmarshalText(text []byte) error {
	top, bottom, divided := strings.Cut(string(text), "/")
	x, err := strconv.ParseFloat(top, 64)
	if divided && err == nil {
		var y float64
		y, err = strconv.ParseFloat(bottom, 64)
		x /= y
	}
	*r = ratio(x)
	if err != nil || !(x > 0) || math.IsInf(x, 0) {
		return fmt.Errorf("%q is not a number above 0, such as 0.5 or 1/32", text)
	}
	return nil
}

// timeUnit is a flag that gives a length of time in seconds.
type timeUnit float64

// UnmarshalText is called by kong.
func (u *timeUnit) UnmarshalText(text []byte) error {
	rate, named := map[string]ratio{"s": 1, "ms": 1e3, "us": 1e6}[string(text)]
	if !named && rate.UnmarshalText(text) != nil {
		return fmt.Errorf("%q is not s, ms, us or a number of frames a second", text)
	}
	*u = timeUnit(1 / rate)
	return nil
}

// pairs reads a repeated flag whose values are A=B.
func pairs(flag, example string, args []string) (setting.Map[string], error) {
	var m setting.Map[string]
	for _, arg := range args {
		name, value, _ := strings.Cut(arg, "=")
		if _, twice := m.Get(name); twice {
			return nil, fmt.Errorf("%s names %q twice", flag, name)
		} else if name == "" || value == "" {
			return nil, fmt.Errorf("%s takes a pair, such as %s, not %q", flag, example, arg)
		}
		m = append(m, setting.Named[string]{Name: name, Value: value})
	}
	return m, nil
}

// traceReport is what import prints for a trace.
type traceReport struct {
	Recording string `json:"recording"`
	trace.Report
	Disagreements []trace.Disagreement `json:"disagreements"` // the first of each series, the earliest first
	// LaterRuns are those after a restart or a change of level, in a trace that has greetings.
	LaterRuns []traceReport `json:"later_runs,omitempty"`

	series int
}

func reportOf(r *trace.Run, file string) traceReport {
	return traceReport{Recording: file, Report: r.Report, Disagreements: r.Disagreements, series: r.Series()}
}

// loadOnto loads the scene that a game's rows are played onto.
func loadOnto(what, file string) (*scenes.Scene, error) {
	if replay.IsRecording(file) {
		return nil, fmt.Errorf("%s takes a scene, and %s is a recording", what, file)
	}
	_, scene, err := scenes.Load(file)
	return scene, err
}

// inVariant applies --variant to the scene that a game is played onto, which is nil if the game is to send its own.
func inVariant(scene *scenes.Scene, variant string) (*scenes.Scene, error) {
	switch {
	case variant == "":
		return scene, nil
	case scene == nil:
		return nil, errors.New("--variant picks from a scene's variants, so name that scene too")
	}
	varied, err := scene.WithVariant(variant)
	if err != nil {
		return nil, fmt.Errorf("--variant %s: %w", variant, err)
	}
	return varied, nil
}

func (c *importCommand) readTrace() (*trace.Trace, error) {
	f := c.Traces
	if !replay.Detect(c.Out, nil) {
		return nil, fmt.Errorf("a trace becomes a recording, so -o takes a name that ends in .slr, not %s", c.Out)
	}
	o, err := f.options()
	if err != nil {
		return nil, err
	}
	if o.Archetypes, err = pairs("--archetype", "goblin*=guard", c.Levels.Archetype); err != nil {
		return nil, err
	}
	var scene *scenes.Scene
	if f.Onto != "" {
		if scene, err = loadOnto("--onto", f.Onto); err != nil {
			return nil, err
		}
	}
	if scene, err = inVariant(scene, f.Variant); err != nil {
		return nil, err
	}
	t, err := trace.Open(c.File, scene, o)
	if errors.Is(err, trace.ErrNoScene) {
		return nil, errors.New("a trace needs --onto SCENE, for its walls and sensors")
	}
	return t, err
}

func (c *importCommand) importTrace(e *env) error {
	tolerance, err := c.Traces.tolerance()
	if err != nil {
		return err
	}
	t, err := c.readTrace()
	if err != nil {
		return err
	}
	var reports []traceReport
	series, disagreements := 0, 0
	err = t.Play(e.ctx, replay.Options{Progress: e.progress("playing")}, tolerance, func(r *trace.Run) error {
		for _, warning := range r.Warnings {
			e.notef("%s: warning: %s", c.File, warning)
		}
		report := reportOf(r, runFile(c.Out, len(reports)+1))
		reports, series, disagreements = append(reports, report), series+report.series, disagreements+len(r.Disagreements)
		err := e.writeRecording(report.Recording, c.File, func() error { return r.Session().Recording().Save(report.Recording) })
		if err != nil || c.JSON {
			return err
		}
		return e.unlessUnread(report.print(e))
	})
	if err == nil && c.JSON {
		reports[0].LaterRuns = reports[1:]
		err = e.printJSON(reports[0])
	}
	if err != nil {
		return err
	}
	return c.Traces.verdict(e, series, disagreements)
}

func (r traceReport) print(e *env) error {
	lead := "Played"
	if r.Recording != "" {
		lead = "Wrote " + r.Recording + ":"
	}
	e.printf("%s %s s from %s\n", lead, figure.Number(r.Duration), figure.Count(r.Rows, "row"))
	if r.Start != 0 {
		e.printf("Time 0 is %s s on the game's clock\n", figure.Number(r.Start))
	}
	table := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	for _, o := range r.Objects {
		var facts []string
		for i, n := range []int{o.Positions, o.Teleports, o.Gaps, o.Noises} {
			if n > 0 {
				facts = append(facts, figure.Count(n, [...]string{"position", "teleport", "gap", "noise"}[i]))
			}
		}
		if o.Added {
			facts = append(facts, "added to the scene")
		}
		if o.Enters > 0 {
			facts = append(facts, "enters at "+figure.Number(o.Enters)+" s")
		}
		if o.Leaves != nil {
			facts = append(facts, "leaves at "+figure.Number(*o.Leaves)+" s")
		}
		if len(facts) > 0 {
			fmt.Fprintf(table, "  %s\t%s\n", o.ID, strings.Join(facts, ", "))
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if len(r.Disagreements) > 0 {
		e.printf("%d of %d logged series disagree. The first: %v\n", len(r.Disagreements), r.series, r.Disagreements[0])
	} else if r.series > 0 {
		e.printf("Sightline agrees with all that the game logged (%d series)\n", r.series)
	}
	return nil
}
