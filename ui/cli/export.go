package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/scenes/export"
	"sightline/ui/internal/exporter"
	"sightline/ui/internal/samples"
)

type exportCommand struct {
	File    string   `arg:"" help:"A scene, a recording, or the name of a shipped scene. A recording gives its settings as they are at its end."`
	Engine  string   `default:"plain" placeholder:"NAME" help:"Whose units and axes to use: godot, unity or plain. The default is plain, which is Sightline's own."`
	Output  string   `short:"o" placeholder:"OUT.json" help:"The file to write, in place of standard output."`
	Format  string   `placeholder:"NAME" help:"json or csv. The default is csv for a file that ends in .csv, and otherwise json."`
	Scale   float64  `placeholder:"N" help:"The engine's units in a metre. The default is 64 pixels for Godot, and otherwise 1."`
	Samples int      `default:"16" placeholder:"N" help:"The most sample positions for each sensor. The default is 16; 0 leaves out samples and colliders."`
	Set     []string `sep:"none" placeholder:"PATH=VALUE" help:"Change a setting, such as guard.sensors.eyes.range=12. Repeat it for more."`
	Variant string   `placeholder:"NAME" help:"Export one of the scene's variants. With all, each goes beside OUT.json as OUT.NAME.json."`
	Trust   bool     `help:"Run the scripts inside a recording."`
}

func (c *exportCommand) Run(e *env) error {
	const mostSamples = 1000
	format := strings.ToLower(c.Format)
	if format == "" && strings.EqualFold(filepath.Ext(c.Output), ".csv") {
		format = "csv"
	}
	if format != "" && format != "json" && format != "csv" {
		return fmt.Errorf("--format %s: it can be json or csv", c.Format)
	}
	if c.Samples < 0 || c.Samples > mostSamples {
		return fmt.Errorf("--samples %d: it must be from 0 to %d", c.Samples, mostSamples)
	}
	if err := checkReportName("--output", c.Output, c.File); err != nil {
		return err
	}
	scene, err := c.scene(e)
	if err != nil {
		return err
	}
	if c.Variant != scenes.AllVariants {
		return c.write(e, scene, c.Variant, c.Output, format)
	}
	if c.Output == "" {
		return errors.New("--variant all writes a file for each variant, so it needs -o")
	}
	if err := c.write(e, scene, "", c.Output, format); err != nil || scene.AppliedVariant != "" {
		return err
	}
	for _, variant := range scene.Variants.Names() {
		path := exporter.VariantFile(c.Output, variant)
		if err := checkReportName("--output", path, c.File); err != nil {
			return err
		}
		if err := c.write(e, scene, variant, path, format); err != nil {
			return err
		}
		e.notef("wrote %s", path)
	}
	return nil
}

// write exports one variant of a scene to a file, or with no path to standard output.
func (c *exportCommand) write(e *env, scene *scenes.Scene, variant, path, format string) error {
	flags := changes{Set: c.Set, Variant: variant}
	change, err := flags.change(scene)
	if err != nil {
		return err
	}
	noteIdle(e, replay.Source{Scene: scene}, change)
	if scene, err = flags.applied(scene, change); err != nil {
		return err
	}
	options := export.Options{Engine: strings.ToLower(c.Engine), Scale: c.Scale}
	if c.Samples > 0 {
		if options.Samples, options.Bodies, err = samples.Take(e.ctx, scene, c.Samples); err != nil {
			return err
		}
	}
	document, err := export.New(scene, options)
	if err != nil {
		return err
	}
	if note := document.Note(); note != "" {
		e.notef("%s", note)
	}
	write := document.WriteJSON
	if format == "csv" {
		write = document.WriteCSV
	}
	if path == "" {
		return write(e.stdout)
	}
	return e.writeReport(path, write, exporter.Marks...)
}

// scene returns what to export. A recording's includes what was tuned during it.
func (c *exportCommand) scene(e *env) (*scenes.Scene, error) {
	source, err := running{Trust: c.Trust}.open(e, c.File)
	if err != nil {
		return nil, err
	}
	scene := source.Scene
	if source.Recording != nil {
		player := source.Recording.NewPlayer()
		if err := player.Seek(source.Last()); err != nil {
			return nil, err
		}
		scene = player.Frame().Scene()
	}
	return scene, nil
}
