package physics2d

import (
	"testing"

	"sightline/physics2d/geom"
)

func TestWorkersChangeNoResult(t *testing.T) {
	const bodies = 1200
	d, alone, shared := newDice(1), NewWorld(), NewWorld()
	shared.SetWorkers(3)
	put := func(id BodyID) {
		b := bodyAt([]BodyKind{Static, Kinematic, Dynamic, Dynamic, Dynamic, Dynamic}[d.IntN(6)], agent, 0, 0)
		if b.Pose = d.pose(35); d.IntN(4) == 0 {
			b.Colliders[0].Shape, b.Spins = bodyShapes[d.IntN(len(bodyShapes))], true
		}
		alone.Put(id, b)
		shared.Put(id, b)
	}
	ways := make([]geom.Vec, bodies+1)
	for id := BodyID(1); id <= bodies; id++ {
		put(id)
		ways[id] = d.point(4)
	}
	for now := range 70 {
		put(BodyID(1 + d.IntN(bodies)))
		for _, w := range []*World{alone, shared} {
			for id, way := range ways {
				if id%5 != 0 { // the rest sleep until they are touched
					w.Steer(BodyID(id), way)
					w.Move(BodyID(id), geom.Pose{At: w.Motion(BodyID(id)).At.AddScaled(way, tick)})
				}
			}
			w.Step(tick)
		}
		if len(shared.awake) < 600 || len(shared.touching) == 0 || len(shared.pushes) == 0 {
			t.Fatalf("tick %d tries too little: %d are awake, %d touch and %d are pushed", now, len(shared.awake), len(shared.touching), len(shared.pushes))
		}
		for id := range BodyID(bodies + 1) {
			if got, want := shared.Motion(id), alone.Motion(id); got != want {
				t.Fatalf("tick %d: body %d has %+v, want %+v", now, id, got, want)
			}
		}
	}
}
