package arrange

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

func anyWall(string) bool { return true }

func doorway(scene *scenes.Scene, at geom.Vec) (Doorway, error) {
	return FindDoorway(sandbox.New(scene, sandbox.Options{Workers: 1}).Frame(), at, at, 0.3, 1.5, anyWall)
}

func solidAt(scene *scenes.Scene, p geom.Vec) bool {
	return slices.ContainsFunc(scene.Objects, func(o *scenes.Object) bool {
		return o.Shape.Nearest(geom.Pose{At: o.At, Facing: o.Facing}, p).Dist(p) < 0.002
	})
}

// Each wall runs along its own X axis, through its origin.
func TestADoorwayIsCutInEveryKindOfWall(t *testing.T) {
	for _, shape := range []string{
		"box: [8, 0.4]", "capsule: {radius: 0.2, length: 8}", "polyline: [[-4, 3], [-4, 0], [4, 0], [4, 3]]",
		"polygon: [[-4, -0.2], [4, -0.2], [4, 0.2], [-4, 0.2]]",
		"polygon: [[-4, 3], [-3.6, 3], [-3.6, 0.2], [3.6, 0.3], [3.6, 3], [4, 3], [4, -0.2], [-4, -0.2]]",
		"polygon: [[-4, -0.2], [4, -0.2], [4, 0.2], [0.75, 0.2], [0, 0.25], [-4, 0.2]]",
	} {
		for _, facing := range []float64{0, 90, 200} {
			pose := geom.Pose{At: geom.V(3, 1), Facing: facing}
			doc, before, _ := load(t, fmt.Sprintf("sightline: 1\nobjects: [{id: w, at: [3, 1], facing: %v, layer: wall, shape: {%s}}]\n", facing, shape))
			gap, err := doorway(before, pose.ToWorld(geom.V(0, -0.1)))
			b := &Builder{Doc: doc, Scene: before}
			if cut, failed := b.Cut(gap.Slab, anyWall); err != nil || failed != nil || !cut {
				t.Fatalf("%s is not cut: %v, %v", shape, err, failed)
			}
			_, open, _ := load(t, string(doc.Bytes()))
			if err := b.Door(gap, false); err != nil {
				t.Fatal(err)
			}
			_, shut, _ := load(t, string(doc.Bytes()))
			for x := -4.93; x < 5; x += 0.1 {
				for _, y := range []float64{0, 1, 2.9} {
					p := pose.ToWorld(geom.V(x, y))
					if was := solidAt(before, p); solidAt(open, p) != (was && (x < -0.75 || x > 0.75)) || solidAt(shut, p) != was {
						t.Fatalf("%s is wrong at %.2f, %v:\n%s", shape, x, y, doc.Bytes())
					}
				}
			}
		}
	}
}

func TestWhatCannotBeCutSaysWhy(t *testing.T) {
	for settings, why := range map[string]string{
		"shape: {circle: 1}":                            "w is round",
		"shape: {box: [2, 2]}":                          "w is too thick",
		"shape: {box: [2, 0.2]}, door: true":            "w is a door already",
		"shape: {polygon: [[-1, -1], [1, -1], [0, 1]]}": "w has no straight stretch",
		"colliders: [{shape: {box: [8, 0.4]}}]":         "w is made of parts",
		"tiles: {rows: ['####']}":                       "w is made of tiles",
		"shape: {box: [8, 0.4]}, at: [0, 5]":            "no wall here",
		"shape: {polygon: [[-4, -0.2], [4, -0.2], [4, 0.2], [0.8, 0.2], [0.8, 4], [0.4, 4], [0.4, 0.2], [-4, 0.2]]}": "w bends or branches",
	} {
		_, scene, _ := load(t, "sightline: 1\nobjects: [{id: w, layer: wall, "+settings+"}]\n")
		if _, err := doorway(scene, geom.V(0, -0.1)); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%s gives %v, want %q", settings, err, why)
		}
	}
}
