package physics2d

import (
	"math"
	"testing"

	"sightline/physics2d/geom"
)

var bodyShapes = []geom.Shape{
	agent, geom.NewBox(0.8, 0.6), geom.NewCapsule(0.2, 0.8),
	geom.NewPolygon(points(-0.4, -0.3, 0.5, -0.3, 0.1, 0.1, 0.3, 0.5, -0.4, 0.3)),
}

// sunk returns how far a body pokes out of a convex room with anticlockwise corners.
func sunk(w *World, id BodyID, room []geom.Vec) float64 {
	depth := math.Inf(-1)
	for i := 1; i < len(room); i++ {
		out := room[i-1].Sub(room[i]).Perp().Unit()
		depth = max(depth, w.Colliders(id)[0].Shape.Support(w.Motion(id).Pose, out).Sub(room[i]).Dot(out))
	}
	return depth
}

func TestNothingTunnels(t *testing.T) {
	d := newDice(20)
	room := points(-6, -3, 25, 0, -6, 3, -6, -3) // with a sharp corner
	var planks []Body
	for i := 1; i < len(room); i++ {
		edge := room[i].Sub(room[i-1])
		plank := bodyAt(Static, geom.NewBox(edge.Len()+1, 0.001), 0, 0)
		plank.Pose = geom.Pose{At: room[i].Lerp(room[i-1], 0.5), Facing: edge.Angle()}
		planks = append(planks, plank)
	}
	for _, walls := range [][]Body{planks, {bodyAt(Static, geom.NewPolyline(room), 0, 0)}} {
		for _, speed := range []float64{2, 30, 1000, 1e7} {
			w := worldOf(walls...)
			for i, shape := range append(bodyShapes, geom.NewCircle(0.01)) {
				b := bodyAt(Dynamic, shape, float64(2*i-4), 0)
				b.Spins = i%2 == 1
				w.Put(BodyID(10+i), b)
			}
			var headings [5]geom.Vec
			run(w, 400, func(tick int) {
				for i := range headings {
					if tick%40 == 0 {
						headings[i] = geom.Dir(d.between(0, 360) * float64(d.IntN(3)))
					}
					w.Steer(BodyID(10+i), headings[i].Scale(speed))
					if depth := sunk(w, BodyID(10+i), room); !(depth <= 0.01) {
						t.Fatalf("at %v m/s, body %d is %v m into the wall on tick %d", speed, i, depth, tick)
					}
				}
			})
		}
	}
}

func TestCrowdAndPressCannotForceAWall(t *testing.T) {
	room := points(-5, -3, 5, -3, 5, 3, -5, 3, -5, -3)
	w := worldOf(bodyAt(Kinematic, geom.NewBox(2, 8), -7, 0), bodyAt(Static, geom.NewPolyline(room), 0, 0))
	for i := range 45 {
		b := bodyAt(Dynamic, bodyShapes[i%len(bodyShapes)], float64(i/5-4), float64(i%5-2))
		b.Spins = i%3 == 0
		w.Put(BodyID(3+i), b)
	}
	run(w, 420, func(tick int) {
		w.Move(1, geom.Pose{At: geom.V(float64(tick)/30-7, 0)})
		for id := BodyID(3); w.Has(id); id++ {
			w.Steer(id, geom.V(8, 1))
			if depth := sunk(w, id, room); !(depth <= 0.01) {
				t.Fatalf("body %d is %v m into the wall on tick %d", id, depth, tick)
			}
		}
	})
}

func TestBodiesSlideAlongTiles(t *testing.T) {
	for _, shape := range append(bodyShapes, geom.NewCircle(0.5)) { // the last just fits
		for _, speed := range []float64{0.37, 1.5, 4.1} {
			w := worldOf(bodyAt(Dynamic, shape, 0, 0.5))
			for x := -2; x < 50; x++ {
				w.Put(BodyID(10+2*x), slab(float64(x), float64(x+1), -1, 0))
				w.Put(BodyID(11+2*x), slab(float64(x), float64(x+1), 1, 2))
			}
			run(w, 600, func(int) { w.Steer(1, geom.V(speed, -1)) })
			if m := w.Motion(1); m.At.X < 0.98*10*speed || math.Abs(w.Bounds(1).Min.Y) > 0.01 {
				t.Errorf("%v at %v m/s for 10 s: %+v", shape.Kind, speed, m)
			}
		}
	}
}

func TestBuriedBodiesGetOut(t *testing.T) {
	var tiles []Body
	for i := range 49 {
		tiles = append(tiles, bodyAt(Static, geom.NewBox(1, 1), float64(i%7-3), float64(i/7-3)))
	}
	for name, walls := range map[string][]Body{
		"box": {slab(-9, 2, -9, 9)}, "seam": {slab(-1, 0, -1, 1), slab(0, 1, -1, 1)}, "tiles": tiles, "shallow": {slab(0.1, 1, -9, 9)},
		"circle":   {bodyAt(Static, geom.NewCircle(500), 0, 0)},
		"polygon":  {bodyAt(Static, geom.NewPolygon(newDice(21).star(12, 5)), 0, 0)},
		"polyline": {bodyAt(Static, geom.NewPolyline(points(0, -9, 0, 9)), 0, 0)},
	} {
		for _, shape := range bodyShapes {
			// The walls arrive like a closing door, when the body is asleep.
			w := worldOf(bodyAt(Dynamic, shape, 0, 0))
			w.Step(tick)
			for i, wall := range walls {
				w.Put(BodyID(2+i), wall)
			}
			for range 20 {
				w.Step(tick)
			}
			hit, _ := w.Nearest(w.Motion(1).At, 99, Filter{WallsOnly: true})
			if depth, _ := w.depth(&w.bodies[1], w.Motion(1).Pose); hit.Distance < 0.1 || hit.Distance > 1 || depth > 0.01 {
				t.Errorf("%v in %s: at %v, %v from a wall and %v deep", shape.Kind, name, w.Motion(1).At, hit.Distance, depth)
			}
		}
	}
}

func TestRemovedDoorLetsABodyThrough(t *testing.T) {
	w := worldOf(bodyAt(Dynamic, agent, 0, 0), slab(1, 1.1, -2, 2))
	run(w, 60, func(i int) {
		if i == 30 {
			if m := w.Motion(1); math.Abs(m.At.X-0.6) > 0.005 || m.Velocity.Len() > 1e-3 {
				t.Errorf("leaning on the door: %+v", m)
			}
			w.Remove(2)
		}
		w.Steer(1, geom.V(3, 0))
	})
	if m := w.Motion(1); m.At.X < 2 {
		t.Errorf("half a second after it opened: %+v", m)
	}
}
