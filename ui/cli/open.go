package cli

import (
	"errors"
	"fmt"

	"sightline/ui"
)

type openCommand struct {
	File      string `arg:"" optional:"" help:"A scene, a recording, a Tiled or LDtk level, a project's folder, or the name of a shipped scene. The default is guard-post."`
	Variant   string `placeholder:"NAME" help:"Show one of the scene's variants."`
	running   `embed:""`
	Listen    bool `help:"Listen for a game, as the Run menu does. With no file, the game's greeting gives the scene."`
	linkFlags `embed:""`
}

func (c *openCommand) Run(e *env) error {
	err := ui.Run(e.ctx, ui.Options{
		File: c.File, Variant: c.Variant, Workers: int(c.Workers), Trust: c.Trust,
		Listen: c.Listen, Host: c.Host, Port: c.Port, Token: c.Token,
	})
	if errors.Is(err, ui.ErrNoDisplay) {
		return fmt.Errorf("%w\nEvery other command works with none, as in:\n"+
			"  sightline run guard-post\n  sightline render guard-post --at 5 -o picture.png\n  sightline --help", err)
	}
	return err
}
