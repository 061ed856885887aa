package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sightline/internal/textfile"
	"sightline/sandbox/check"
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
	var suites []check.Suite
	for _, name := range c.Files {
		files, err := checkable(name)
		if err != nil {
			suites = append(suites, check.Suite{File: name, Err: err})
			c.report(e, suites[len(suites)-1])
		}
		for _, file := range files {
			suite := c.check(e, file)
			if errors.Is(suite.Err, context.Canceled) {
				return suite.Err
			}
			suites = append(suites, suite)
			c.report(e, suite)
		}
	}
	outcome := summarise(e, suites)
	if c.JUnit != "" {
		return cmp.Or(e.writeReport(c.JUnit, func(w io.Writer) error { return check.WriteJUnit(w, suites) }, "<testsuite"), outcome)
	}
	return outcome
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
	err = filepath.WalkDir(name+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch extension := strings.ToLower(filepath.Ext(path)); {
		case err != nil:
			return err
		case strings.HasPrefix(entry.Name(), ".") && filepath.Clean(path) != filepath.Clean(name):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
		case extension == ".slr" || (slices.Contains([]string{".yaml", ".yml", ".json"}, extension) && mayBeScene(path)):
			files = append(files, path)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = errors.New("there are no scenes or recordings in this folder")
	}
	return files, err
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

// mayBeScene tells scenes, even broken ones, from the other YAML and JSON in a folder, such as levels.
func mayBeScene(path string) bool {
	const largest = 64 << 20 // as for a scene
	raw, err := textfile.Read(path, largest)
	text := strings.ReplaceAll(string(raw), "\x00", "") // enough to find a word in UTF-16
	return err != nil || slices.ContainsFunc([]string{"sightline:", `"sightline"`, "\nexpect:"}, func(key string) bool { return strings.Contains(text, key) })
}

func (c *checkCommand) check(e *env, file string) check.Suite {
	suite := check.Suite{File: file}
	source, change, err := input{file, c.changes}.load(e)
	if err == nil {
		err = checkReached(change, max(source.Last(), check.NewEvaluator(source.Scene.Expect, 0).Last()))
	}
	if suite.Err = err; err == nil {
		noteWarnings(e, source)
		suite.Results, suite.Err = check.Run(e.ctx, source, change, c.watched(e, file))
	}
	return suite
}

func (c *checkCommand) report(e *env, s check.Suite) {
	switch failed := s.Failures(); {
	case errors.Is(s.Err, check.ErrNoChecks):
		e.printf("FAIL  %s: %v\n", s.File, s.Err)
	case s.Err != nil && (strings.Contains(s.Err.Error(), s.File+":") || strings.Contains(s.Err.Error(), `"`+s.File+`"`)):
		e.notef("%v", s.Err)
	case s.Err != nil:
		e.notef("%s: %v", s.File, s.Err)
	case failed > 0:
		e.printf("FAIL  %s: %d of %d failed\n", s.File, failed, len(s.Results))
	default:
		e.printf("ok    %s: %d passed\n", s.File, len(s.Results))
	}
	for i, r := range s.Results {
		place := fmt.Sprintf("%s:%d", s.File, r.Pos.Line)
		if r.Pos.Line == 0 {
			place = fmt.Sprintf("%s: expect line %d", s.File, i+1) // a recording keeps no text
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
	var lines, failed, empty, unread int
	for _, s := range suites {
		lines, failed = lines+len(s.Results), failed+s.Failures()
		if errors.Is(s.Err, check.ErrNoChecks) {
			empty++
		} else if s.Err != nil {
			unread++
		}
	}
	if len(suites) > 1 {
		e.printf("%d passed, %d failed, in %d files", lines-failed, failed, len(suites))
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
