package render

import (
	"slices"
	"testing"

	"sightline/ai/gizmo"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

func TestARimIsKeptOnlyWhileItsConeBarelyMovesAndTheRunPlays(t *testing.T) {
	const point = 0.1 // metres
	for name, c := range map[string]struct {
		change func(*gizmo.Gizmo)
		ticks  int
		open   bool
		kept   bool
	}{
		"a creep":      {change: func(g *gizmo.Gizmo) { g.From.X += point / 2 }, ticks: 1, kept: true},
		"a step":       {change: func(g *gizmo.Gizmo) { g.From.X += 2 * point }, ticks: 1},
		"a turn":       {change: func(g *gizmo.Gizmo) { g.Facing += 2 }, ticks: 1},
		"a new range":  {change: func(g *gizmo.Gizmo) { g.Radius += point / 2 }, ticks: 1},
		"a pause":      {change: func(g *gizmo.Gizmo) { g.From.X += point / 2 }},
		"old age":      {change: func(g *gizmo.Gizmo) { g.From.X += point / 2 }, ticks: rimTicks},
		"an open door": {change: func(*gizmo.Gizmo) {}, ticks: 1, open: true},
	} {
		w := play(t, "objects: [{id: door, at: [4, 0], shape: {box: [1, 2]}, layer: wall, door: true}]", 0)
		filter, cone := physics2d.Filter{Mask: physics2d.AllLayers}, gizmo.Gizmo{Angle: 90, Radius: 10}
		var cache rims
		exact := func() []geom.Vec {
			return w.Frame().Physics().AppendFan(nil, cone.From, cone.Facing, cone.Angle, cone.Radius, 0.01, filter)
		}
		draw := func() []geom.Vec {
			cache.begin(w.Frame(), true)
			return cache.appendFan(nil, w.Frame().Physics(), &cone, filter, 0.01, point)
		}
		before := draw()
		if c.change(&cone); c.open {
			if err := w.Apply(scenes.Command{Open: "door"}); err != nil {
				t.Fatal(err)
			}
		}
		for range c.ticks {
			w.Step()
		}
		want := exact()
		if slices.Equal(want, before) {
			t.Fatalf("%s does not change the rim", name)
		}
		if c.kept {
			want = before
		}
		if !slices.Equal(draw(), want) {
			t.Errorf("after %s, kept should be %v", name, c.kept)
		}
	}
}
