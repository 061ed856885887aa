package cli

import (
	"fmt"
	"runtime"
	"text/tabwriter"

	"sightline/internal/build"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

type scenesCommand struct{}

func (scenesCommand) Run(e *env) error {
	table := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	for _, scene := range scenes.Shipped() {
		fmt.Fprintf(table, "%s\t%s\n", scene.Name, scene.Caption)
	}
	return table.Flush()
}

type schemaCommand struct{}

func (schemaCommand) Run(e *env) error {
	_, err := e.stdout.Write(scenes.Schema())
	return err
}

type versionCommand struct{}

func (versionCommand) Run(e *env) error {
	e.printf("sightline %s (%s, %s/%s)\nscene format %d\nrecording format %d\nrules %d\n",
		build.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, scenes.Version, replay.Version, build.Rules)
	return nil
}
