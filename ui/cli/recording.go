package cli

import (
	"fmt"
	"io"
	"os"
	"slices"

	"sightline/internal/atomicfile"
	"sightline/internal/figure"
	"sightline/sandbox/replay"
)

// checkRecordingName refuses to write a recording over a file of another kind,
// such as the scene that it is of.
func checkRecordingName(flag, path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !replay.IsRecording(path) {
		return fmt.Errorf("%s: %s exists and is not a recording; choose a name that ends in .slr", flag, path)
	}
	if slices.Contains([]string{".yaml", ".yml", ".json", ".jsonl", ".csv"}, extension(path)) {
		return fmt.Errorf("%s: a recording is not a %s file; choose a name that ends in .slr", flag, extension(path))
	}
	return checkWritable(flag, path)
}

// openRecording is open for a file that must be a recording.
func (r running) openRecording(e *env, file string) (replay.Source, error) {
	source, err := r.open(e, file)
	if err == nil && source.Recording == nil {
		err = fmt.Errorf("%s is a scene, not a recording; make one with: sightline run %s --record OUT.slr", file, file)
	}
	return source, err
}

type verifyCommand struct {
	File    string `arg:"" name:"recording" help:"A .slr file."`
	JSON    bool   `help:"Print the result as JSON."`
	running `embed:""`
}

// verdict is what verify prints as JSON.
type verdict struct {
	Exact      bool               `json:"exact"`
	FirstTick  int                `json:"first_tick"`
	LastTick   int                `json:"last_tick"`
	Hash       string             `json:"hash"`
	Build      string             `json:"build"`
	Rules      int                `json:"rules"`
	OtherRules bool               `json:"other_rules"`
	Damage     string             `json:"damage,omitempty"`
	Difference *replay.Divergence `json:"difference"`
}

func (c *verifyCommand) Run(e *env) error {
	source, err := c.openRecording(e, c.File)
	if err != nil {
		return err
	}
	r := source.Recording
	d, err := replay.Verify(e.ctx, r, c.watched(e, "verifying"))
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	hash := hashText(r.Hash(r.Last()))
	switch {
	case c.JSON:
		err = e.printJSON(verdict{
			Exact: d == nil, FirstTick: r.First(), LastTick: r.Last(), Hash: hash,
			Build: r.Build(), Rules: r.Rules(), OtherRules: r.OtherRules() != "",
			Damage: r.Damage(), Difference: d,
		})
	case d == nil:
		e.printf("%s: exact from %s to %s (%s), last hash %s\n",
			c.File, figure.Time(r.First()), figure.Time(r.Last()), figure.Count(r.Last()-r.First()+1, "tick"), hash)
	default:
		e.printf("%s: differs at tick %d (%s)\n", c.File, d.Tick, figure.Time(d.Tick))
		e.printf("  %s\n  recorded:   %s\n  this build: %s\nIt was recorded by Sightline %s, and can still be viewed.\n", fieldOf(d), d.A, d.B, r.Build())
		if r.OtherRules() != "" {
			e.printf("Its rules were other than this build's, so a difference is no sign of a fault. To verify it, use that build.\n")
		}
	}
	// A file that has lost its end is not the run that was recorded.
	if err == nil && (d != nil || r.Damage() != "") {
		return errFailed
	}
	return err
}

func hashText(hash uint64) string { return fmt.Sprintf("%016x", hash) }

func fieldOf(d *replay.Divergence) string {
	if d.Object == "" {
		return d.Field
	}
	return d.Object + "." + d.Field
}

type cutCommand struct {
	File string `arg:"" name:"recording" help:"A .slr file."`
	From moment `placeholder:"S" help:"Where the cut starts. The default is the start."`
	To   moment `placeholder:"S" help:"Where it ends. The default is the end."`
	Out  string `name:"output" short:"o" required:"" placeholder:"OUT.slr" help:"The recording to write."`
}

func (c *cutCommand) Run(e *env) error {
	source, err := running{}.openRecording(e, c.File)
	if err != nil {
		return err
	}
	from := source.First()
	if c.From.given {
		if from, err = c.From.in(source, "--from"); err != nil {
			return err
		}
	}
	to, err := c.To.in(source, "--to")
	if err != nil {
		return err
	}
	if err := checkRecordingName("--output", c.Out); err != nil {
		return err
	}
	cut, err := source.Recording.Cut(from, to)
	if err != nil {
		return err
	}
	fill := func(w io.Writer) error {
		defer source.Recording.Close() // it may be the file to replace
		_, err := cut.WriteTo(w)
		return err
	}
	if err := e.writeRecording(c.Out, c.File, func() error { return atomicfile.WriteWith(c.Out, fill) }); err != nil {
		return err
	}
	e.notef("wrote %s to %s in %s", figure.Time(from), figure.Time(to), c.Out)
	return nil
}
