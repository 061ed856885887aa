// Library is a game loop that uses physics2d and ai, and nothing else of
// Sightline. A thief walks out from behind a wall, past a guard and back into
// cover, and the loop prints what the guard makes of it.
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

const (
	wall physics2d.Layer = iota
	character
)

const (
	guard physics2d.BodyID = iota + 1
	thief
	southWall
	northWall
)

func main() {
	if err := play(os.Stdout, 25); err != nil {
		log.Fatal(err)
	}
}

func newWorld() *sensor.World {
	w := &sensor.World{Physics: physics2d.NewWorld(), Layers: []string{"wall", "character"}, Objects: make([]sensor.Identity, northWall+1)}
	put := func(body physics2d.BodyID, id, team string, kind physics2d.BodyKind, at geom.Vec, c physics2d.Collider) {
		w.Objects[body] = sensor.Identity{Entity: ai.NewEntity(body, 0), ID: id, Team: team}
		w.Physics.Put(body, physics2d.Body{Kind: kind, Solid: true, Motion: physics2d.Motion{Pose: geom.Pose{At: at}}, Colliders: []physics2d.Collider{c}})
	}
	person := physics2d.Collider{Shape: geom.NewCircle(0.4), Layer: character}
	stone := physics2d.Collider{Shape: geom.NewBox(0.5, 20), Layer: wall}
	put(guard, "guard", "guards", physics2d.Static, geom.V(0, 0), person)
	put(thief, "thief", "thieves", physics2d.Dynamic, geom.V(6, -5), person)
	put(southWall, "south wall", "", physics2d.Static, geom.V(4, -11), stone)
	put(northWall, "north wall", "", physics2d.Static, geom.V(4, 11), stone)
	return w
}

func play(out io.Writer, seconds float64) error {
	world := newWorld()
	sight := setting.Defaults[sensor.OpticalSettings]()
	sight.Detects, sight.ObstructedBy = character.Mask(), wall.Mask()
	eyes, err := sensor.Optical.Configure("eyes", sight, world.Layers)
	if err != nil {
		return err
	}
	eyes.Interval, eyes.Phase = 0.1, new(0.0)
	rig, problems := sensor.NewRig([]*sensor.Config{eyes}, nil)
	if err := problems.Err(); err != nil {
		return err
	}

	agent := sensor.Agent{Body: guard, Rig: rig, State: new(rig.NewState())}
	tuning := setting.Defaults[alert.Settings]()
	var controller sensor.Controller
	var mind alert.State
	var sights []alert.Sight
	for tick := range ai.Ticks(seconds) {
		world.Physics.Steer(thief, geom.V(0, 1.5))
		world.Physics.Step(ai.Seconds(1))

		world.Tick = tick
		for _, change := range controller.Update(world, agent).Changes {
			fmt.Fprintf(out, "%4.1f s  %v %s\n", ai.Seconds(tick), change.Event, world.Objects[change.Signal.Entity.Body()].ID)
		}

		sights = sights[:0]
		for _, s := range agent.State.Sensors[0].Signals {
			if s.Enemy {
				sights = append(sights, alert.Sight{Feed: eyes.Alerts, Stimulus: alert.Stimulus{About: s.Entity, Position: s.Point, Strength: s.Strength, Tick: tick}})
			}
		}
		was := mind.Tier
		mind.Perceive(&tuning, tick, sights)
		if mind.Decay(&tuning, tick); mind.Tier != was {
			fmt.Fprintf(out, "%4.1f s  %v\n", ai.Seconds(tick), mind.Tier)
		}
	}
	return nil
}
