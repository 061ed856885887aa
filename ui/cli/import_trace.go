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
	Onto      string   `placeholder:"SCENE" help:"The scene that has the walls and the sensors."`
	Scale     ratio    `placeholder:"N" help:"The game's units in a metre: 100 for centimetres, or 64 for 64 pixels a metre."`
	YDown     bool     `help:"Y grows downward, and angles run clockwise."`
	Radians   bool     `help:"Facings are in radians."`
	TimeUnit  timeUnit `placeholder:"UNIT" help:"What the time counts: s, ms, us, or a number for that many frames a second."`
	Column    []string `sep:"none" placeholder:"NAME=HEADER" help:"Read a column from another header, such as y=z. Repeatable."`
	MaxSpeed  ratio    `placeholder:"M/S" help:"A faster move is a teleport. By default, a sudden leap is."`
	MaxGap    ratio    `placeholder:"S" help:"A longer wait between an object's rows is a gap, and is not interpolated."`
	Tolerance *float64 `placeholder:"S" help:"How much earlier or later than the game Sightline may have a logged value. The default is 0.25."`
}

// firstGiven returns the name of a flag that is given, if any is.
func (f traceFlags) firstGiven() string {
	names := []string{"--scale", "--y-down", "--radians", "--time-unit", "--column", "--max-speed", "--max-gap", "--tolerance"}
	given := []bool{f.Scale != 0, f.YDown, f.Radians, f.TimeUnit != 0, len(f.Column) > 0, f.MaxSpeed != 0, f.MaxGap != 0, f.Tolerance != nil}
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
	if *r = ratio(x); err != nil || !(x > 0) || math.IsInf(x, 0) {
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
}

func (c *importCommand) readTrace() (*trace.Trace, error) {
	f := c.Traces
	switch {
	case f.Onto == "":
		return nil, errors.New("a trace needs --onto SCENE, for its walls and sensors")
	case replay.IsRecording(f.Onto):
		return nil, fmt.Errorf("--onto takes a scene, and %s is a recording", f.Onto)
	case !replay.Detect(c.Out, nil):
		return nil, fmt.Errorf("a trace becomes a recording, so -o takes a name that ends in .slr, not %s", c.Out)
	case f.Tolerance != nil && !(*f.Tolerance >= 0):
		return nil, errors.New("--tolerance can't be negative")
	}
	o := trace.Options{Scale: float64(f.Scale), YDown: f.YDown, Radians: f.Radians, TimeUnit: float64(f.TimeUnit), MaxSpeed: float64(f.MaxSpeed), MaxGap: float64(f.MaxGap)}
	var err error
	if o.Columns, err = pairs("--column", "y=z", f.Column); err != nil {
		return nil, err
	}
	if o.Archetypes, err = pairs("--archetype", "goblin*=guard", c.Levels.Archetype); err != nil {
		return nil, err
	}
	_, scene, err := scenes.Load(f.Onto)
	if err != nil {
		return nil, err
	}
	return trace.Open(c.File, scene, o)
}

func (c *importCommand) importTrace(e *env) error {
	t, err := c.readTrace()
	if err != nil {
		return err
	}
	for _, warning := range t.Warnings {
		e.notef("%s: warning: %s", c.File, warning)
	}
	recording, err := t.Record(e.ctx, replay.Options{Progress: e.progress("playing")})
	if err == nil {
		err = e.writeRecording(c.Out, c.File, func() error { return recording.Save(c.Out) })
	}
	if err != nil {
		return err
	}
	result, tolerance := traceReport{Recording: c.Out, Report: t.Report}, trace.DefaultTolerance()
	if c.Traces.Tolerance != nil {
		tolerance.Seconds = *c.Traces.Tolerance
	}
	if result.Disagreements, err = trace.Compare(e.ctx, recording, tolerance); err != nil {
		return err
	}
	if c.JSON {
		return e.printJSON(result)
	}
	return result.print(e, len(recording.Logged()))
}

func (r traceReport) print(e *env, series int) error {
	e.printf("Wrote %s: %s s from %s\n", r.Recording, figure.Number(r.Duration), figure.Count(r.Rows, "row"))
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
		fmt.Fprintf(table, "  %s\t%s\n", o.ID, strings.Join(facts, ", "))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if len(r.Disagreements) > 0 {
		e.printf("%d of %d logged series disagree. The first: %v\n", len(r.Disagreements), series, r.Disagreements[0])
	} else if series > 0 {
		e.printf("Sightline agrees with all that the game logged (%d series)\n", series)
	}
	return nil
}
