package actors

import (
	"slices"

	"sightline/scenes/level/internal/tilemap"
)

// largestCamera is how many tiles wide or high a camera can be. A larger one is the bounds of the game's view.
const largestCamera = 2

// FindScenery adds the lights, cameras, glass, cover and hiding places among the objects that are nothing else. It
// returns those that are still nothing.
func (c *Cast) FindScenery(m *tilemap.Map, isWall func(*tilemap.Object) bool) (skipped []*Actor) {
	for _, l := range m.Layers {
		for i := range l.Objects {
			o := &l.Objects[i]
			if c.taken[o] || c.waypoints[o] || isWall(o) || o.Kind == tilemap.Text {
				continue
			}
			a := &Actor{Object: o, Layer: l}
			a.Archetype = c.sceneryOf(o, l)
			if a.Archetype == "" {
				skipped = append(skipped, a)
				continue
			}
			c.place(a, m)
			c.Scenery = append(c.Scenery, a)
		}
	}
	c.doubtSkipped(skipped)
	return skipped
}

func (c *Cast) sceneryOf(o *tilemap.Object, l *tilemap.Layer) string {
	stated, _ := o.Property("archetype")
	kind := tilemap.SceneryOf(stated)
	if kind == "" {
		kind = o.Scenery()
	}
	if kind == "" && o.Class == "" && !slices.Contains([]tilemap.Scenery{tilemap.Cover, tilemap.Glass}, tilemap.SceneryOf(l.Name)) {
		kind = tilemap.SceneryOf(l.Name) // but a layer called Cover or Glass is as often art that is drawn on top
	}
	switch {
	case kind == tilemap.Window || c.mapped.Of(o.Name, o.Class, l.Name) == None:
		return ""
	case kind == tilemap.Camera && (isLine(o) || max(o.Size.X, o.Size.Y) > largestCamera*l.CellSize.X):
		return ""
	}
	return string(kind)
}
