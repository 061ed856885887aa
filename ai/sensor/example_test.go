package sensor_test

import (
	"fmt"

	"sightline/ai"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// A guard looks for a thief, and says why it sees nothing once a crate is in the way.
func Example() {
	const guard, thief, crate = 1, 2, 3
	const wall, character physics2d.Layer = 0, 1
	world := &sensor.World{Physics: physics2d.NewWorld(), Layers: []string{"wall", "character"}, Objects: make([]sensor.Identity, 4)}
	put := func(body physics2d.BodyID, id string, x float64, c ...physics2d.Collider) {
		world.Objects[body] = sensor.Identity{Entity: ai.NewEntity(body, 0), ID: id}
		world.Physics.Put(body, physics2d.Body{Motion: physics2d.Motion{Pose: geom.Pose{At: geom.V(x, 0)}}, Colliders: c})
	}
	put(guard, "gus", 0)
	put(thief, "thief", 6, physics2d.Collider{Shape: geom.NewCircle(0.4), Layer: character})

	settings := setting.Defaults[sensor.OpticalSettings]()
	settings.Detects, settings.ObstructedBy = character.Mask(), wall.Mask()
	eyes, err := sensor.Optical.Configure("eyes", settings, world.Layers)
	if err != nil {
		panic(err)
	}
	eyes.Interval = 0 // every tick
	rig, _ := sensor.NewRig([]*sensor.Config{eyes}, nil)
	gus := sensor.Agent{Body: guard, Rig: rig, State: new(rig.NewState())}

	var controller sensor.Controller
	for _, change := range controller.Update(world, gus).Changes {
		fmt.Println(change.Event, "at", change.Signal.Distance, "m")
	}

	put(crate, "crate", 3, physics2d.Collider{Shape: geom.NewBox(1, 1), Layer: wall})
	why := sensor.Why{Target: thief}
	controller.Preview(world, gus, 0, sensor.Question{Why: &why})
	for _, gate := range why.Gates {
		if !gate.Passed {
			fmt.Println(gate.Text)
		}
	}
	// Output:
	// detected at 6 m
	// crate blocks 5 of 5 lines
}
