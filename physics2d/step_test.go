package physics2d

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"testing"

	"sightline/physics2d/geom"
)

const tick = 1.0 / 60

var agent = geom.NewCircle(0.4)

// run steps a world, with orders before each step and a Rebuild every 60th tick.
func run(w *World, ticks int, orders func(tick int)) {
	for i := range ticks {
		if i%60 == 0 {
			w.Rebuild()
		}
		orders(i)
		w.Step(tick)
	}
}

func TestSteeringIsCrisp(t *testing.T) {
	ghost := bodyAt(Dynamic, agent, 0, 0.1)
	ghost.Solid = false
	for name, w := range map[string]*World{
		"solid":        worldOf(bodyAt(Dynamic, agent, 0, 0.1)),
		"not solid":    worldOf(ghost, slab(2, 3, -5, 5), bodyAt(Dynamic, agent, 1, 0)),
		"no colliders": worldOf(Body{Kind: Dynamic, Motion: ghost.Motion, Solid: true}, slab(2, 3, -5, 5)),
	} {
		run(w, 120, func(int) { w.Steer(1, geom.V(3, 0)) })
		if m := w.Motion(1); m.Velocity != geom.V(3, 0) || math.Abs(m.At.X-6) > 0.03 || m.At.Y != 0.1 {
			t.Errorf("%s: after 2 s at 3 m/s, %+v", name, m)
		}
		run(w, 2, func(int) {})
		if m := w.Motion(1); !m.Velocity.IsZero() || math.Abs(m.At.X-6) > 1e-9 {
			t.Errorf("%s: two ticks after letting go, %+v", name, m)
		}
	}
}

func TestRestingBodiesStayExactlyAndSleep(t *testing.T) {
	w := jostlingScene(2)
	jostle(w, 0, 120)
	run(w, 600, func(int) {})
	var before []Motion
	for _, m := range w.movers {
		before = append(before, w.Motion(m.id))
	}
	run(w, 130, func(int) {})
	for i, m := range w.movers {
		if got := w.Motion(m.id); got != before[i] {
			t.Errorf("body %d crept from %+v to %+v", m.id, before[i], got)
		}
	}
	if len(w.awake) > 0 {
		t.Errorf("%d bodies are awake", len(w.awake))
	}
}

func TestKinematicArrivesExactlyAndPushes(t *testing.T) {
	for _, speed := range []float64{1, 10, 200} {
		w := worldOf(bodyAt(Kinematic, geom.NewBox(0.1, 6), -1, 0), bodyAt(Dynamic, agent, 0, 0))
		run(w, 120, func(i int) {
			if i > 0 && w.Motion(2).At.X < w.Motion(1).At.X {
				t.Fatalf("at %v m/s the paddle passed the body on tick %d", speed, i)
			}
			w.Move(1, geom.Pose{At: geom.V(-1+speed*float64(i+1)*tick, 0)})
		})
		if m := w.Motion(1); m.At != geom.V(-1+speed*120*tick, 0) || math.Abs(m.Velocity.X-speed) > 1e-9 {
			t.Errorf("at %v m/s the paddle has %+v", speed, m)
		}
		if w.Step(tick); !w.Motion(1).Velocity.IsZero() {
			t.Errorf("with no Move the paddle has %+v", w.Motion(1))
		}
	}
}

func TestBodiesPushEachOtherApart(t *testing.T) {
	for _, shape := range bodyShapes {
		b := bodyAt(Dynamic, shape, 0, 0)
		w := worldOf(b, b, b)
		run(w, 240, func(int) {})
		for id := BodyID(1); id <= 3; id++ {
			if gap := w.Motion(id).At.Dist(w.Motion(id%3 + 1).At); !(gap > 0.15 && gap < 3) {
				t.Errorf("%v: bodies put at one place are %v apart", shape.Kind, gap)
			}
		}
	}
}

func TestOnlyBodiesThatSpinAreTurned(t *testing.T) {
	for _, spins := range []bool{false, true} {
		crate := bodyAt(Dynamic, geom.NewBox(1, 1), 1, 0.4)
		crate.Spins = spins
		w := worldOf(bodyAt(Dynamic, agent, 0, 0), crate)
		run(w, 60, func(int) { w.Steer(1, geom.V(2, 0)) })
		if m := w.Motion(2); (m.Facing > 5) != spins || !spins && m.Facing != 0 || m.At.X < 1.1 || w.Motion(1).Facing != 0 {
			t.Errorf("spins %v: crate %+v", spins, m)
		}
	}
}

// jostlingScene is a kinematic paddle (body 1), and a crowd of agents and crates in a small room with obstacles.
func jostlingScene(seed uint64) *World {
	d := newDice(seed)
	bodies := []Body{
		bodyAt(Kinematic, geom.NewCapsule(0.2, 3), 0, 3),
		bodyAt(Static, geom.NewPolyline(points(-8, -8, 8, -8, 8, 8, -8, 8, -8, -8)), 0, 0),
		bodyAt(Static, geom.NewPolygon(d.star(9, 1.5)), -3, -3), bodyAt(Static, geom.NewCircle(1), 3, -3), slab(-1, 0, -1, 0), slab(0, 1, -1, 0),
	}
	for i := range 90 {
		b := bodyAt(Dynamic, agent, 0, 0)
		if b.Pose = d.pose(7); i%5 == 0 {
			b.Colliders[0].Shape, b.Spins = bodyShapes[i/5%len(bodyShapes)], true
		}
		bodies = append(bodies, b)
	}
	return worldOf(bodies...)
}

// jostle runs a jostlingScene between two ticks, the first a multiple of 60, and hashes every motion on the way.
func jostle(w *World, from, to int) uint64 {
	hash := fnv.New64a()
	run(w, to-from, func(i int) {
		now := from + i
		w.Move(1, geom.Pose{At: geom.V(float64(3*geom.Sin(float64(now))), 3), Facing: float64(now)})
		for _, m := range w.movers {
			motion := w.Motion(m.id)
			_ = binary.Write(hash, binary.LittleEndian, []float64{motion.At.X, motion.At.Y, motion.Facing, motion.Velocity.X, motion.Velocity.Y, motion.Spin})
			if m.id%3 != 0 {
				goal := geom.Dir(float64(now/100*137 + int(m.id%2)*180)).Scale(9)
				w.Steer(m.id, goal.Sub(motion.At).Limit(3))
			}
		}
	})
	return hash.Sum64()
}

func TestSnapshotContinuesExactly(t *testing.T) {
	w := jostlingScene(3)
	for start := 0; start < 480; start += 120 {
		jostle(w, start, start+60)
		if len(w.touching) < 20 {
			t.Fatalf("only %d bodies touch", len(w.touching))
		}
		fresh := NewWorld()
		for _, i := range newDice(uint64(start)).Perm(len(w.bodies) - 1) {
			fresh.Put(BodyID(i+1), snapshot(w, BodyID(i+1)))
		}
		if jostle(fresh, start+60, start+120) != jostle(w, start+60, start+120) {
			t.Fatalf("the snapshot at tick %d goes another way", start+60)
		}
	}
}

// The hash is the same with GOAMD64=v3 and GOARCH=arm64, which fuse products. A change to it breaks old recordings.
func TestGoldenJostle(t *testing.T) {
	if got, want := jostle(jostlingScene(4), 0, 1200), uint64(0xa83f7444b524feff); got != want {
		t.Errorf("hash %#x, want %#x", got, want)
	}
}
