package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sightline/internal/figure"
	"sightline/internal/textfile"
	"sightline/scenes"
	"sightline/ui/internal/roster"
)

type tableCommand struct {
	File    string   `arg:"" help:"A scene, a recording, or the name of a shipped scene."`
	Columns []string `placeholder:"PATH" help:"The settings to list, such as speed,sensors.eyes.range. The default is those that are tuned most."`
	Output  string   `short:"o" placeholder:"OUT.csv" help:"The file to write, in place of standard output."`
	Apply   string   `placeholder:"IN.csv" help:"Write the cells that differ back to the scene as overrides, and list them."`
	Preview bool     `help:"With --apply, list what would change, and change nothing."`
	Variant string   `placeholder:"NAME" help:"List the values of this variant, or apply the changes to it."`
}

func (c *tableCommand) Run(e *env) error {
	switch {
	case c.Apply != "" && (c.Output != "" || len(c.Columns) > 0):
		return errors.New("--apply changes the scene by the table's own columns, so it takes neither -o nor --columns")
	case c.Apply != "":
		return c.apply(e)
	case c.Preview:
		return errors.New("--preview shows what a table would change; give it with --apply IN.csv")
	}
	if err := checkReportName("--output", c.Output, c.File); err != nil {
		return err
	}
	source, err := running{}.open(e, c.File)
	if err != nil {
		return err
	}
	scene, err := changes{Variant: c.Variant}.scene(source.Scene)
	if err != nil {
		return err
	}
	var columns []string
	for _, column := range c.Columns {
		column = strings.TrimSpace(column)
		if column != "id" && !slices.Contains(columns, column) {
			columns = append(columns, column)
		}
	}
	table, err := roster.New(scene, columns)
	if err != nil {
		return fmt.Errorf("--columns: %w", err)
	}
	if c.Output == "" {
		return e.unlessUnread(table.WriteCSV(e.stdout))
	}
	return e.writeReport(c.Output, table.WriteCSV) // the file that is there may hold a designer's edits
}

func (c *tableCommand) apply(e *env) error {
	const largest = 64 << 20
	if err := (input{File: c.File}).checkEditable(false); err != nil {
		return err
	}
	doc, written, err := scenes.Load(c.File)
	if err != nil {
		return err
	}
	if !c.Preview && doc.Name() != c.File {
		return fmt.Errorf("--apply: %s is not a scene file on disk; save it as one first", c.File)
	}
	scene, err := changes{Variant: c.Variant}.scene(written)
	if err != nil {
		return err
	}
	raw, err := textfile.Read(c.Apply, largest)
	if err != nil {
		return err
	}
	found, err := roster.Read(scene, c.Apply, raw)
	if err != nil {
		return err
	}
	if err := found.Apply(doc, written, c.Variant); err != nil {
		return fmt.Errorf("nothing is changed, as the scene would not take the table: %w", err)
	}
	for _, change := range found {
		e.printf("%s: %s -> %s\n", change.Path, orUnset(change.Was), orUnset(change.Now))
	}
	switch {
	case !doc.Modified():
		e.notef("no cell differs, so %s is as it was", c.File)
	case c.Preview:
		e.notef("%s would change; nothing is written", figure.Count(len(found), "cell"))
	default:
		files := savedWith(doc, c.File)
		if err := doc.Save(); err != nil {
			return err
		}
		e.notef("changed %s in %s", figure.Count(len(found), "cell"), files)
	}
	return nil
}

func orUnset(text string) string {
	if text == "" {
		return "(unset)"
	}
	return text
}

// savedWith names the files that saving a document at a path would change.
func savedWith(doc *scenes.Document, path string) string {
	files := slices.Sorted(maps.Keys(doc.UnsavedIncludes()))
	if len(files) == 0 || doc.ModifiedItself() || path != doc.Name() {
		files = slices.Insert(files, 0, path)
	}
	return strings.Join(files, " and ")
}
