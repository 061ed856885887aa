package physics2d

import (
	"testing"

	"sightline/physics2d/geom"
)

// The oracle is the same world made to forget its berths, so that every body looks round itself on every step.
func TestBerthsChangeNoResult(t *testing.T) {
	const bodies = 60
	for seed := range uint64(6) {
		d, w, oracle := newDice(seed), NewWorld(), NewWorld()
		someBody := func() Body {
			b := bodyAt([]BodyKind{Static, Kinematic, Dynamic, Dynamic, Dynamic}[d.IntN(5)], agent, 0, 0)
			if b.Pose = d.pose(9); d.IntN(4) == 0 {
				b.Colliders[0].Shape, b.Spins = bodyShapes[d.IntN(len(bodyShapes))], true
			}
			if d.IntN(6) == 0 {
				b.Colliders = append(b.Colliders, Collider{Shape: agent, Offset: geom.Pose{At: geom.V(1, 0)}})
			}
			return b
		}
		var ways [bodies + 1]geom.Vec
		alone, touching := 0, 0
		for now := range 400 {
			if id := BodyID(1 + now%bodies); now < bodies || now%9 == 0 {
				b := someBody()
				w.Put(id, b)
				oracle.Put(id, b)
			}
			moved, to := BodyID(1+d.IntN(8*bodies)), Motion{Pose: d.pose(9)}
			ways[1+d.IntN(bodies)] = d.pose([]float64{0, 2, 2, 30}[d.IntN(4)]).At
			for _, each := range []*World{w, oracle} {
				each.Place(moved, to)
				for id, way := range ways {
					if at := each.Motion(BodyID(id)).At; id%3 != 0 { // the rest sleep where they are put
						each.Steer(BodyID(id), way.Sub(at.Scale(0.3)))
						each.Move(BodyID(id), geom.Pose{At: at.AddScaled(way.Sub(at), tick)})
					}
				}
			}
			for _, m := range oracle.movers {
				m.berth = berth{}
			}
			w.Step(tick)
			oracle.Step(tick)
			for _, m := range w.movers {
				if got, want := w.Motion(m.id), oracle.Motion(m.id); got != want {
					t.Fatalf("seed %d, tick %d: body %d has %+v, want %+v", seed, now, m.id, got, want)
				}
				if m.berth.noMovers && m.berth.noWalls {
					alone++
				}
			}
			touching += len(w.touching)
		}
		if alone < 500 || touching < 500 {
			t.Errorf("seed %d tries too little: bodies were alone %d times and touching %d", seed, alone, touching)
		}
	}
}
