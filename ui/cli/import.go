package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/scenes"
	"sightline/scenes/level"
)

type importCommand struct {
	File string `arg:"" help:"A Tiled map (.tmx, .tmj, .json) or world (.world), an LDtk project (.ldtk), or a game's trace (.csv, .jsonl)."`
	Out  string `name:"output" short:"o" required:"" placeholder:"OUT" help:"The scene file to write, or for a trace the recording."`
	JSON bool   `help:"Print the report as JSON."`

	Levels levelFlags `embed:"" group:"For a level:"`
	Traces traceFlags `embed:"" group:"For a trace:"`
}

func (c *importCommand) Run(e *env) error {
	if err := checkWritable("-o", c.Out); err != nil {
		return err
	}
	if c.Traces.Onto != "" || trace.Detect(c.File) {
		if f := c.Levels; len(f.Walls) > 0 || f.Level != "" || f.Link || len(f.Layer) > 0 || f.TileSize != nil || f.View != "" {
			return fmt.Errorf("--view, --tile-size, --layer, --walls, --level and --link are for a level, and %s is read as a trace", c.File)
		}
		return c.importTrace(e)
	}
	if level.Detect(c.File, nil) {
		return c.importLevel(e)
	}
	if _, err := os.Stat(c.File); err != nil {
		return fmt.Errorf("%s: %w", c.File, errors.Unwrap(err))
	}
	if err := level.Foreign(c.File); err != nil {
		return err
	}
	return fmt.Errorf("%s is neither a Tiled map (.tmx, .tmj, .json) nor an LDtk project (.ldtk); for a game's trace, give --onto SCENE", c.File)
}

type levelFlags struct {
	Walls     []string `sep:"none" placeholder:"LAYER" help:"Make everything in this layer a wall, in place of the level's own marks. Repeatable."`
	Level     string   `placeholder:"NAME" help:"The level or world of an LDtk project, or one map of a Tiled world."`
	Archetype []string `sep:"none" placeholder:"CLASS=NAME" help:"Give objects of this class, name or layer an archetype, or none. For a trace, it takes an id or a pattern such as guard*. Repeatable."`
	Layer     []string `sep:"none" placeholder:"CLASS=NAME" help:"Make objects and cells of this class, name or layer walls on a layer of the scene, such as glass. Repeatable."`
	TileSize  *float64 `placeholder:"METRES" help:"The width of a tile. The default is 1."`
	View      string   `placeholder:"top|side" help:"Read it as seen from the top, or from the side: with gravity, one-way platforms and ladders. The default is the map's property view, or else top."`
	Link      bool     `help:"Write a small scene that reads the level each time it loads."`
}

func (f levelFlags) link(file string) (link level.Link, err error) {
	link = level.Link{Source: level.Source{File: file, Level: f.Level}, Walls: f.Walls, View: f.View}
	if f.TileSize != nil {
		link.TileSize = *f.TileSize
		if link.TileSize == 0 {
			return link, errors.New("--tile-size must be more than 0")
		}
	}
	if link.Archetypes, err = classMapping("--archetype", "goblin=guard", f.Archetype); err != nil {
		return link, err
	}
	link.Layers, err = classMapping("--layer", "fence=glass", f.Layer)
	return link, err
}

func classMapping(flag, example string, pairs []string) (mapping setting.Map[string], err error) {
	for _, pair := range pairs {
		class, name, _ := strings.Cut(pair, "=")
		if _, twice := mapping.Get(class); twice {
			return nil, fmt.Errorf("%s names %q twice", flag, class)
		} else if class == "" || scenes.CheckID(name) != nil {
			return nil, fmt.Errorf("%s takes CLASS=NAME, such as %s, not %q", flag, example, pair)
		}
		mapping = append(mapping, setting.Named[string]{Name: class, Value: name})
	}
	return mapping, nil
}

// levelReport is what import prints for a level.
type levelReport struct {
	Scene     string  `json:"scene"`
	SolidArea float64 `json:"solid_area"` // m²
	level.Report
}

func (c *importCommand) importLevel(e *env) error {
	if flag := c.Traces.firstGiven(); flag != "" {
		return fmt.Errorf("%s is for a trace, and %s is a level, which always has Y up; --tile-size sets its scale", flag, c.File)
	}
	if replay.Detect(c.Out, nil) || trace.Detect(c.Out) {
		return fmt.Errorf("a level becomes a scene, so -o takes a name that ends in .yaml or .json, not %s", c.Out)
	}
	link, err := c.Levels.link(c.File)
	if err != nil {
		return err
	}
	l, err := scenes.OpenLevel(link, nil)
	if err != nil {
		return err
	}
	if level.Detect(c.Out, nil) || slices.ContainsFunc(l.Files(), func(file string) bool { return isSameFile(file, c.Out) }) {
		return fmt.Errorf("%s is a level's file; write the scene to another, such as scene.yaml", c.Out)
	}
	// Saving through a document writes JSON for a name that ends in .json.
	dir := filepath.Dir(c.Out)
	d, err := scenes.ParseDocument(filepath.Join(dir, "scene.yaml"), scenes.Format(l.Scene(dir, c.Levels.Link)))
	if err != nil {
		return fmt.Errorf("%s is too large to write out, so use --link: %w", c.File, err)
	}
	if err := e.backingUp(c.Out, func() error { return d.SaveAs(c.Out) }); err != nil {
		return err
	}
	report, exact := levelReport{Scene: c.Out, Report: l.Report}, false
	report.SolidArea, exact = l.SolidArea()
	if !exact {
		report.Warnings = append(report.Warnings, "so many edges of walls cross that their area is an estimate")
	}
	if len(report.Matches) == 0 {
		report.Warnings = append(report.Warnings, "no walls were found; choose their layers with --walls LAYER. The layers are:\n"+report.LayerList())
	}
	for _, warning := range report.Warnings {
		e.notef("%s: warning: %s", c.File, warning)
	}
	if c.JSON {
		return e.printJSON(report)
	}
	return report.print(e)
}

func (r levelReport) print(e *env) error {
	table := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Wrote %s\n", r.Scene)
	if r.View != "" {
		fmt.Fprintf(table, "View: %s\n", r.View)
	}
	fmt.Fprintf(table, "Walls: %.10g m², colliders: %d\n", r.SolidArea, r.Colliders)
	for _, m := range r.Matches {
		fmt.Fprintf(table, "  %s\t%d in %q\n", m.Rule, m.Count, m.Layer)
	}
	var archetypes []string
	counts, patrols := map[string]int{}, map[string]int{}
	for _, a := range r.Actors {
		counts[a.Archetype]++
		if counts[a.Archetype] == 1 {
			archetypes = append(archetypes, a.Archetype)
		}
		if a.Patrol > 1 {
			patrols[a.Archetype]++
		}
	}
	fmt.Fprintf(table, "Objects: %d\n", len(r.Actors))
	for _, name := range archetypes {
		if fmt.Fprintf(table, "  %s\t%d", name, counts[name]); patrols[name] > 0 {
			fmt.Fprintf(table, ", %d on patrol", patrols[name])
		}
		fmt.Fprintln(table)
	}
	if len(r.Lights) > 0 {
		fmt.Fprintf(table, "Lights: %d\n", len(r.Lights))
	}
	if len(r.Settings) > 0 {
		fmt.Fprintln(table, "Settings from properties:")
	}
	for _, s := range r.Settings {
		fmt.Fprintf(table, "  %s\t%d\n", s.Path, s.Count)
	}
	if len(r.Skipped) > 0 {
		fmt.Fprintln(table, "Left out, unless given --archetype CLASS=NAME or --layer CLASS=NAME:")
	}
	for _, s := range r.Skipped {
		fmt.Fprintf(table, "  %q\t%s\n", s.Class, figure.Count(s.Count, strings.TrimSuffix(s.Kind, "s")))
	}
	if len(r.Levels) > 1 {
		fmt.Fprintf(table, "Levels for --level: %s\n", strings.Join(r.Levels, ", "))
	}
	return table.Flush()
}
