package physics2d_test

import (
	"fmt"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// A thief walks out from behind a wall and into a guard's line of sight.
func Example() {
	const (
		wall, thief               physics2d.BodyID = 1, 2
		wallLayer, characterLayer physics2d.Layer  = 0, 1
	)
	world := physics2d.NewWorld()
	world.Put(wall, physics2d.Body{
		Kind: physics2d.Static, Solid: true,
		Motion:    physics2d.Motion{Pose: geom.Pose{At: geom.V(4, 0)}},
		Colliders: []physics2d.Collider{{Shape: geom.NewBox(1, 2), Layer: wallLayer}},
	})
	world.Put(thief, physics2d.Body{
		Kind: physics2d.Dynamic, Solid: true,
		Motion:    physics2d.Motion{Pose: geom.Pose{At: geom.V(8, 0)}},
		Colliders: []physics2d.Collider{{Shape: geom.NewCircle(0.4), Layer: characterLayer}},
	})

	guard, walls := geom.V(0, 0), physics2d.Filter{Mask: wallLayer.Mask()}
	ticks := 0
	for ; world.Blocked(guard, world.Motion(thief).At, walls); ticks++ {
		world.Steer(thief, geom.V(0, 1.5))
		world.Step(1.0 / 60)
	}
	fmt.Println("seen at", world.Motion(thief).At, "after", ticks, "ticks")

	ball := physics2d.Cast{From: guard, Dir: geom.Dir(0), Length: 10, Shape: geom.NewCircle(0.5)}
	if hit, found := world.First(ball, walls); found {
		fmt.Println("a ball travels", hit.Distance, "m and hits", hit.Point, "with normal", hit.Normal)
	}
	// Output:
	// seen at (8, 2.3) after 92 ticks
	// a ball travels 3 m and hits (3.5, 0) with normal (-1, 0)
}
