package drive

import (
	"sightline/physics2d/geom"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/model"
)

// spawnMenu offers, during a run, to add an object of any archetype where the canvas was clicked.
func (dr *driver) spawnMenu(c *imui.Context) {
	archetypes := dr.Stage.Scene().Archetypes()
	if dr.Stage.Run() == nil || len(archetypes) == 0 {
		return
	}
	c.Menu("Spawn here", func() {
		for _, name := range archetypes {
			c.MenuItem(imui.Command{Name: name, Run: func() {
				at := geom.V(model.Round(dr.View.Mouse.X), model.Round(dr.View.Mouse.Y))
				dr.Report(dr.Stage.Do(scenes.Command{Spawn: &scenes.Spawn{Archetype: name, At: at}}))
			}})
		}
	})
}
