package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/sandbox/check"
	"sightline/ui/internal/hunt"
)

type huntCommand struct {
	Files   []string `arg:"" name:"file" help:"Scenes to play, or recordings and traces to watch, or folders of them. With --merge, the JSON of every shard."`
	Runs    *int     `placeholder:"N" help:"How many times to play each scene. The default follows from how much in it looks suspect."`
	Seed    uint64   `placeholder:"N" help:"Chooses what the players try."`
	Variant string   `placeholder:"NAME" help:"Hunt in one of the scene's variants, or with all in the scene and each of them."`
	Set     []string `sep:"none" placeholder:"PATH=VALUE" help:"Change a setting, such as a mend or hunt.slit=0.2. Repeat it for more."`
	Shard   string   `placeholder:"I/N" help:"Play only part I of N, and print it as JSON for --merge."`
	Merge   bool     `help:"Join shards into the result of the whole hunt."`
	Output  string   `short:"o" placeholder:"FOLDER" help:"Where to write each finding's recording, and the map of a set of playtests. The default is a folder in your cache."`
	JSON    bool     `help:"Print JSON."`
	JUnit   string   `name:"junit" placeholder:"OUT.xml" help:"Write a JUnit report."`
	running `embed:""`

	Onto  string    `placeholder:"SCENE" group:"For playtests:" help:"The scene that traces are played onto. Its hunt settings hold for recordings too."`
	Units unitFlags `embed:"" group:"For playtests:"`
}

func (c *huntCommand) Run(e *env) error {
	if err := checkReportName("--junit", c.JUnit, c.Files...); err != nil {
		return err
	}
	get := c.play
	if c.Merge {
		get = c.merge
	}
	report, err := get(e)
	if err != nil {
		return err
	}
	if c.JSON || report.Shards > 0 {
		err = e.printJSON(report)
	} else {
		printHunt(e, report)
	}
	noteHunt(e, report)
	if err == nil && c.JUnit != "" {
		err = e.writeReport(c.JUnit, func(w io.Writer) error { return check.WriteJUnit(w, huntSuites(report)) }, "<testsuite")
	}
	if err == nil && len(report.Findings) > 0 {
		return errFailed
	}
	return err
}

func (c *huntCommand) play(e *env) (*hunt.Report, error) {
	h := hunt.Hunt{Seed: c.Seed, Workers: int(c.Workers), Trust: c.Trust, Progress: e.share("hunting")}
	if c.Runs != nil {
		h.Runs = *c.Runs
		if h.Runs < 1 || h.Runs > hunt.MostRuns {
			return nil, fmt.Errorf("--runs must be from 1 to %d", hunt.MostRuns)
		}
	}
	var err error
	if h.Shard, h.Shards, err = parseShard(c.Shard); err != nil {
		return nil, err
	}
	if h.Subjects, err = c.subjects(e); err != nil {
		return nil, err
	}
	if err := c.makeFolder(); err != nil {
		return nil, err
	}
	report, err := h.Run(e.ctx)
	if err != nil {
		return nil, err
	}
	return report, c.write(e, report, h.Subjects)
}

func (c *huntCommand) merge(*env) (*hunt.Report, error) {
	if c.Runs != nil || c.Seed != 0 || c.Variant != "" || len(c.Set) > 0 || c.Shard != "" || c.Output != "" || c.Onto != "" {
		return nil, errors.New("--merge plays nothing, so it takes only the shards' files, --json and --junit")
	}
	parts, err := readShards(c.Files, hunt.Read)
	if err != nil {
		return nil, err
	}
	return hunt.Merge(parts)
}

func titleOf(file hunt.File) string {
	return (&check.Suite{File: file.Name, Variant: file.Variant}).Title()
}

// detailsOf returns the lines that go under a finding's sentence.
func detailsOf(r *hunt.Report, f *hunt.Finding) []string {
	lines := []string{fmt.Sprintf("see:    %s, at %s, near %s", f.Recording, figure.Time(f.Tick), figure.Place(f.Position))}
	if len(r.Files) > 1 {
		var titles []string
		for _, i := range f.Subjects {
			titles = append(titles, titleOf(r.Files[i]))
		}
		lines = append(lines, "in:     "+hunt.Brief(titles))
	}
	if others := f.Others(); others != "" {
		lines = append(lines, "also:   "+others)
	}
	if f.Mend != nil {
		lines = append(lines, "mend:   "+f.Mend.String())
	}
	for _, entry := range f.Entries {
		lines = append(lines, "accept: "+entry.With([]string{"reason"}, setting.TextValue("WHY")).String())
	}
	return lines
}

func printHunt(e *env, r *hunt.Report) {
	for _, f := range r.Findings {
		e.printf("%d. %s: %s\n    %s\n", f.Rank, f.Kind, f.Sentence, strings.Join(detailsOf(r, f), "\n    "))
	}
	for _, f := range r.Accepted {
		e.printf("accepted %s: %s\n    reason: %s\n", f.Kind, f.Sentence, f.Reason)
	}
	printNoticed(e, r.Noticed)
	found := "No findings"
	if len(r.Findings) > 0 {
		found = figure.Count(len(r.Findings), "finding")
	}
	if e.printf("%s in %s", found, figure.Count(r.Runs(), "run")); len(r.Accepted) > 0 {
		e.printf("; %d accepted", len(r.Accepted))
	}
	e.printf(".\n")
}

// printNoticed says who noticed players first, and how often.
func printNoticed(e *env, noticed []hunt.Noticed) {
	for i, tally := range hunt.Tally(noticed) {
		if i == 0 {
			e.printf("Players were first noticed by:\n")
		}
		e.printf("  %s, %s\n", tally.Name, figure.Count(tally.Value, "time"))
	}
}

// noteHunt tells of the scenes that nobody could play, and of accepted findings that no variant of their scene gave.
func noteHunt(e *env, r *hunt.Report) {
	for i, file := range r.Files {
		if slices.IndexFunc(r.Files, func(f hunt.File) bool { return f.Name == file.Name }) < i {
			continue
		}
		if file.Note != "" {
			e.notef("%s: %s", file.Name, file.Note)
		}
		for _, entry := range file.Unused {
			used := slices.ContainsFunc(r.Files, func(f hunt.File) bool { return f.Name == file.Name && !slices.Contains(f.Unused, entry) })
			if !used && r.Shards == 0 {
				e.notef("%s: hunt.accept.%d fits nothing that this hunt found", file.Name, entry)
			}
		}
	}
}

// huntSuites gives each file a case for each of its findings, or else one that passes.
func huntSuites(r *hunt.Report) []check.Suite {
	suites := make([]check.Suite, len(r.Files))
	for _, f := range slices.Concat(r.Findings, r.Accepted) {
		result := check.Result{Name: f.Kind + ": " + f.Sentence, Passed: len(f.Entries) == 0, Message: cmp.Or(f.Reason, f.Sentence), Why: detailsOf(r, f)}
		for _, i := range f.Subjects {
			suites[i].Results = append(suites[i].Results, result)
		}
	}
	for i, file := range r.Files {
		suites[i].File, suites[i].Variant = file.Name, file.Variant
		if len(suites[i].Results) == 0 {
			suites[i].Results = []check.Result{{Name: "the hunt finds nothing", Passed: true}}
		}
	}
	return suites
}
