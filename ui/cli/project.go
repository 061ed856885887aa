package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sightline/internal/figure"
	"sightline/scenes"
	"sightline/ui/internal/project"
)

type projectCommand struct {
	Folder  string   `arg:"" optional:"" default:"." help:"A folder of levels, saved checks and recordings. The default is this one."`
	Accept  bool     `help:"Keep these results in the folder, as those that later ones are compared with."`
	Set     []string `sep:"none" placeholder:"PATH=VALUE" help:"Try a change in every level that it is about, and compare with the files as they are."`
	Variant string   `placeholder:"NAME" help:"Play and compare only this variant, or with none the files as they are written."`
	JSON    bool     `help:"Print the results and the changes as JSON."`
	running `embed:""`
}

func (c *projectCommand) Run(e *env) error {
	if info, err := os.Stat(c.Folder); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a folder", c.Folder)
	}
	if c.Accept && len(c.Set) > 0 {
		return errors.New("--accept keeps the results of the files as they are, so it takes no --set")
	}
	if c.Variant == scenes.AllVariants {
		c.Variant = ""
	}
	if c.Accept && c.Variant != "" {
		return errors.New("--accept keeps the results of every variant, so it takes no --variant")
	}
	if err := (changes{Set: c.Set}).checkForm(); err != nil {
		return err
	}
	before, now, err := c.reports(e)
	if err != nil {
		return err
	}
	differences := []project.Difference{}
	if before != nil {
		differences = project.Compare(before.Only(c.Variant), now)
	}
	if c.JSON {
		err = e.printJSON(struct {
			Results  []project.Result     `json:"results"`
			Compared bool                 `json:"compared"`
			Changed  []project.Difference `json:"changed"`
		}{now.Results, before != nil, differences})
	} else {
		printProject(e, now, differences, before != nil)
	}
	switch {
	case err != nil:
		return err
	case c.Accept:
		if err := now.Accept(c.Folder); err != nil {
			return err
		}
		e.notef("wrote %s", filepath.Join(c.Folder, project.AcceptedName))
	case before == nil:
		e.notef("there are no accepted results to compare with; keep these with --accept")
	}
	failed := slices.ContainsFunc(now.Results, func(r project.Result) bool { return !r.Passed() })
	if failed || len(differences) > 0 && !c.Accept {
		return errFailed
	}
	return nil
}

// reports plays the project. before is nil if there is nothing to compare with.
func (c *projectCommand) reports(e *env) (before, now *project.Report, err error) {
	o := project.Options{Workers: int(c.Workers), Trust: c.Trust, Variant: c.Variant, Progress: e.progress("playing")}
	if len(c.Set) == 0 {
		before, err = project.Accepted(c.Folder)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !c.Accept {
			return nil, nil, fmt.Errorf("%w; to start afresh, give --accept", err)
		}
		now, err = project.Run(e.ctx, c.Folder, o)
		return before, now, err
	}
	if before, err = project.Run(e.ctx, c.Folder, o); err != nil {
		return nil, nil, err
	}
	taken, refusals := map[string]bool{}, map[string]error{}
	o.Change = func(scene *scenes.Scene) (*scenes.Scene, error) {
		for _, arg := range c.Set {
			changed, err := changes{Set: []string{arg}}.scene(scene)
			refusals[arg] = err
			if path, _, _ := scene.CutPath(arg); err == nil {
				scene, taken[arg] = changed, true
			} else if scene.Concerns(path) {
				return nil, err
			}
		}
		return scene, nil
	}
	now, err = project.Run(e.ctx, c.Folder, o)
	for _, arg := range c.Set {
		if err == nil && !taken[arg] {
			err = refusals[arg]
		}
	}
	return before, now, err
}

func printProject(e *env, report *project.Report, differences []project.Difference, compared bool) {
	indented := func(text string) string { return strings.ReplaceAll(text, "\n", "\n      ") }
	for _, r := range report.Results {
		verdict := "ok  "
		if !r.Passed() {
			verdict = "FAIL"
		}
		e.printf("%s  %s: %s\n", verdict, r.Title(), indented(r.Summary()))
		for _, line := range r.Checks {
			if !line.Passed {
				e.printf("      %s: %s\n", line.Name, line.Message)
			}
		}
	}
	if compared && len(differences) == 0 {
		e.printf("no check or outcome has changed\n")
	} else if compared {
		e.printf("%s changed\n", figure.Count(len(differences), "result"))
	}
	for _, d := range differences {
		e.printf("  %s\n      %s\n", d.Title(), indented(strings.Join(d.Lines(), "\n")))
	}
}
