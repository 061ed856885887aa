package physics2d_test

import (
	"slices"
	"testing"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

func TestChangedWallsAreListedUntilTheyAreForgotten(t *testing.T) {
	w := physics2d.NewWorld()
	wall := physics2d.Body{Kind: physics2d.Static, Solid: true, Colliders: []physics2d.Collider{{Shape: geom.NewBox(1, 1)}}}
	for id := range physics2d.BodyID(4095) {
		w.Put(id+1, wall)
	}
	since := w.WallsVersion()
	w.Remove(7)
	w.Put(5000, physics2d.Body{Kind: physics2d.Dynamic, Solid: true, Colliders: wall.Colliders})
	w.Put(7, wall)
	w.Remove(9)
	if got, ok := w.AppendChangedWalls(nil, since); !ok || !slices.Equal(got, []physics2d.BodyID{7, 7, 9}) {
		t.Errorf("got %v, %v", got, ok)
	}
	if got, ok := w.AppendChangedWalls(nil, 2); !ok || len(got) != 4096 || got[0] != 3 {
		t.Errorf("the oldest that can be asked for gives %d changes, %v", len(got), ok)
	}
	if _, ok := w.AppendChangedWalls(nil, 1); ok {
		t.Error("a change that is forgotten was listed")
	}
}
