package nav_test

import (
	"fmt"

	"sightline/ai/nav"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

func ExampleWalker() {
	const wall, guard = 1, 2
	world := physics2d.NewWorld()
	world.Put(wall, physics2d.Body{Kind: physics2d.Static, Solid: true, Colliders: []physics2d.Collider{{Shape: geom.NewBox(1, 6)}}})
	world.Put(guard, physics2d.Body{Kind: physics2d.Dynamic, Solid: true, Colliders: []physics2d.Collider{{Shape: geom.NewCircle(0.4)}}})
	world.Place(guard, physics2d.Motion{Pose: geom.Pose{At: geom.V(-4, 1)}})

	m := nav.NewMap(world)
	var walker nav.Walker
	for tick := range 600 {
		walk := nav.Walk{Body: guard, Radius: 0.4, Goal: geom.V(4, 1), Speed: 1.5, Tick: tick}
		world.Steer(guard, walker.Steer(m, walk))
		world.Step(1.0 / 60)
	}
	at := world.Motion(guard).At
	fmt.Printf("%v at %.1f, %.1f\n", walker.Status, at.X, at.Y)
	// Output: arrived at 4.0, 1.0
}
