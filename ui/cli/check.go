package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"sightline/internal/figure"
	"sightline/sandbox/check"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/project"
)

type checkCommand struct {
	Files   []string `arg:"" name:"file" help:"Scenes, recordings, folders of them, or names of shipped scenes."`
	JUnit   string   `name:"junit" placeholder:"OUT.xml" help:"Write a JUnit report."`
	Verbose bool     `short:"v" help:"List the lines that pass too."`
	changes `embed:""`

	SaveAs string `placeholder:"OUT.yaml" group:"Making a check" help:"Do not check FILE, but turn one moment of it into a small scene with expect lines."`
	Agent  string `placeholder:"ID" group:"Making a check" help:"Whom the new check is about."`
	Target string `placeholder:"ID" group:"Making a check" help:"What it senses, or must not."`
	At     moment `placeholder:"S" group:"Making a check" help:"The moment, in seconds."`
}

func (c *checkCommand) Run(e *env) error {
	if c.SaveAs != "" || c.Agent != "" || c.Target != "" || c.At.given {
		return c.distil(e)
	}
	if err := c.checkForm(); err != nil {
		return err
	}
	if err := checkReportName("--junit", c.JUnit, c.Files...); err != nil {
		return err
	}
	suites, err := c.checkAll(e)
	if err != nil {
		return err
	}
	outcome := summarise(e, suites)
	if c.JUnit != "" {
		return cmp.Or(e.writeReport(c.JUnit, func(w io.Writer) error { return check.WriteJUnit(w, suites) }, "<testsuite"), outcome)
	}
	return outcome
}

// checkAll checks each file, and reports as it goes. Among several files it leaves out one that the others only
// include, and one that lacks the variant.
func (c *checkCommand) checkAll(e *env) (suites []check.Suite, err error) {
	var paths []string
	for _, name := range c.Files {
		files, err := checkable(name)
		if err != nil {
			suites = append(suites, check.Suite{File: name, Err: err})
			c.report(e, suites[len(suites)-1])
		}
		paths = append(paths, files...)
	}
	for _, file := range playable(paths) {
		source, err := c.open(e, file)
		if err != nil {
			suites = append(suites, check.Suite{File: file, Err: err})
			c.report(e, suites[len(suites)-1])
			continue
		}
		for i, variant := range variantsToCheck(source, c.Variant) {
			if _, err := source.Scene.WithVariant(variant); err != nil && len(paths) > 1 {
				e.notef("%s is left out: %v", file, err)
				continue
			}
			suite := c.check(e, file, source, variant, i == 0)
			if errors.Is(suite.Err, context.Canceled) {
				return nil, suite.Err
			}
			suites = append(suites, suite)
			c.report(e, suite)
		}
	}
	if len(suites) == 0 {
		return nil, errors.New("no file is left to check")
	}
	return suites, nil
}

// playable leaves out the files that the others include, and that have nothing of their own to play.
func playable(paths []string) (kept []string) {
	if len(paths) < 2 {
		return paths
	}
	for _, file := range project.Classify(paths) {
		if file.Kind != project.Shared {
			kept = append(kept, file.Path)
		}
	}
	return kept
}

// checkable returns a name as it is or, for a folder, the scenes and recordings in and under it.
// A pattern that the shell has left alone, as Windows' do, stands for what it matches.
func checkable(name string) (files []string, err error) {
	info, err := os.Stat(name)
	if err != nil && strings.ContainsAny(name, "*?[") {
		return matching(name)
	}
	if err != nil || !info.IsDir() {
		return []string{name}, nil
	}
	return project.Checkable(name)
}

// matching returns what is checkable among the names that match a pattern. As in a shell, * matches no hidden file.
func matching(pattern string) (files []string, err error) {
	hidden := func(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }
	names, _ := filepath.Glob(pattern) // a bad pattern matches nothing
	for _, name := range names {
		if _, err := os.Stat(name); err != nil || (hidden(name) && !hidden(pattern)) {
			continue
		}
		found, err := checkable(name)
		if err != nil {
			return files, fmt.Errorf("%s: %w", name, err)
		}
		files = append(files, found...)
	}
	if len(files) == 0 {
		return nil, errors.New("no file has this name or matches it")
	}
	return files, nil
}

func (c *checkCommand) check(e *env, file string, source replay.Source, variant string, warn bool) check.Suite {
	suite, flags := check.Suite{File: file}, c.changes
	flags.Variant = variant
	if variant != scenes.NoVariant {
		suite.Variant = cmp.Or(variant, source.Scene.AppliedVariant)
	}
	source, change, err := flags.prepare(e, source)
	if err == nil {
		err = checkReached(change, max(source.Last(), check.NewEvaluator(source.Scene.Checks(), 0).Last()))
	}
	if err != nil {
		suite.Err = err
		return suite
	}
	if warn {
		noteWarnings(e, source)
	}
	suite.Results, suite.Err = check.Run(e.ctx, source, change, c.watched(e, file))
	return suite
}

func (c *checkCommand) report(e *env, s check.Suite) {
	switch failed := s.Failures(); {
	case errors.Is(s.Err, check.ErrNoChecks):
		e.printf("FAIL  %s: %v\n", s.Title(), s.Err)
	case s.Err != nil && (strings.Contains(s.Err.Error(), s.File+":") || strings.Contains(s.Err.Error(), `"`+s.File+`"`)):
		e.notef("%v", s.Err)
	case s.Err != nil:
		e.notef("%s: %v", s.Title(), s.Err)
	case failed > 0:
		e.printf("FAIL  %s: %d of %d failed\n", s.Title(), failed, len(s.Results))
	default:
		e.printf("ok    %s: %d passed\n", s.Title(), len(s.Results))
	}
	for _, r := range s.Results {
		place := fmt.Sprintf("%s:%d", s.File, r.Pos.Line)
		if r.Pos.Line == 0 {
			place = fmt.Sprintf("%s: expect line %d", s.File, r.Number) // a recording keeps no text
		}
		if !r.Passed {
			e.printf("%s: failed: %s\n    %s\n", place, r.Name, strings.Join(append([]string{r.Message}, r.Why...), "\n    "))
		} else if c.Verbose {
			e.printf("%s: passed: %s\n    %s\n", place, r.Name, r.Message)
		}
	}
}

// summarise prints the totals, and returns the command's outcome.
func summarise(e *env, suites []check.Suite) error {
	var lines, failed, empty, unread, files int
	for i, s := range suites {
		if i == 0 || s.File != suites[i-1].File || s.Variant == suites[i-1].Variant {
			files++
		}
		lines, failed = lines+len(s.Results), failed+s.Failures()
		if errors.Is(s.Err, check.ErrNoChecks) {
			empty++
		} else if s.Err != nil {
			unread++
		}
	}
	if len(suites) > 1 {
		e.printf("%d passed, %d failed, in %s", lines-failed, failed, figure.Count(files, "file"))
		if empty > 0 {
			e.printf("; %d with no checks", empty)
		}
		if unread > 0 {
			e.printf("; %d could not be run", unread)
		}
		e.printf("\n")
	}
	switch {
	case unread > 0:
		return errReported
	case failed+empty > 0:
		return errFailed
	}
	return nil
}
