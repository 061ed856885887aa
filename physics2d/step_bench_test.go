package physics2d

import (
	"math"
	"testing"

	"github.com/jakecoffman/cp/v2"

	"sightline/physics2d/geom"
)

const crowdSize = 5000

// crowd is 5,000 agents (the first bodies, on layer 1) among 5,000 walls in 400 by 400 m.
func crowd() []Body {
	d := newDice(104)
	bodies := make([]Body, crowdSize)
	for range crowdSize {
		wall := bodyAt(Static, geom.NewBox(d.between(1, 6), 0.4), 0, 0)
		wall.Pose = geom.Pose{At: d.point(200), Facing: float64(45 * d.IntN(4))}
		bodies = append(bodies, wall)
	}
	walls := worldOf(bodies...)
	for i := 0; i < crowdSize; {
		at := d.point(200)
		if _, near := walls.Nearest(at, 0.4, everything); !near {
			bodies[i] = bodyAt(Dynamic, agent, at.X, at.Y)
			bodies[i].Colliders[0].Layer = 1
			i++
		}
	}
	return bodies
}

var headings = func() (list [16]geom.Vec) {
	for i := range list {
		list[i] = geom.Dir(float64(i)*157.5 + 10).Scale(1.5)
	}
	return list
}()

// heading is a blind walk that turns every four seconds, so that many agents lean on walls.
func heading(agent, tick int) geom.Vec { return headings[(agent+(tick+agent)/240)%len(headings)] }

// BenchmarkCrowd is one tick of motion. Ours includes steering, the index, and a Rebuild every 60th tick.
func BenchmarkCrowd(b *testing.B) {
	for _, variant := range []struct {
		name    string
		walking int
	}{{"sightline", crowdSize}, {"resting", 0}} {
		b.Run(variant.name, func(b *testing.B) {
			w := worldOf(crowd()...)
			b.ReportAllocs()
			for now := 0; b.Loop(); now++ {
				if now%60 == 0 {
					w.Rebuild()
				}
				for i := range variant.walking {
					w.Steer(BodyID(i+1), heading(i, now))
				}
				w.Step(tick)
			}
		})
	}
	for _, index := range []string{"cp-tree", "cp-hash"} {
		b.Run(index, func(b *testing.B) {
			space := cp.NewSpace()
			if space.SetCollisionSlop(0.005); index == "cp-hash" {
				space.UseSpatialHash(2, 20011)
			}
			var agents []*cp.Body
			for _, def := range crowd() {
				if def.Kind == Static {
					space.AddShape(addToSpace(space, def))
					continue
				}
				body := space.AddBody(cp.NewBody(1, math.Inf(1)))
				body.SetPosition(cp.Vector(def.At))
				space.AddShape(cp.NewCircle(body, agent.Radius, cp.Vector{}))
				agents = append(agents, body)
			}
			b.ReportAllocs()
			for now := 0; b.Loop(); now++ {
				for i, body := range agents {
					body.SetForce(cp.Vector(heading(i, now)).Sub(body.Velocity()).Mult(1 / tick))
				}
				space.Step(tick)
			}
		})
	}
}

// BenchmarkSight is the queries behind a look in the crowd: who is within 10 m, a 7 m sight line, and a cone to draw.
func BenchmarkSight(b *testing.B) {
	bodies := crowd()
	w := worldOf(bodies...)
	b.Run("AppendInRect", func(b *testing.B) {
		var parts []Part
		for i := 0; b.Loop(); i++ {
			parts = w.AppendInRect(parts[:0], geom.Around(bodies[i%crowdSize].At, 10), Filter{Mask: Layer(1).Mask()})
		}
	})
	b.Run("Blocked", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			from := bodies[i%crowdSize].At
			w.Blocked(from, from.AddScaled(heading(i, 0), 7/1.5), Filter{Mask: Layer(0).Mask()})
		}
	})
	b.Run("AppendFan", func(b *testing.B) {
		var boundary []geom.Vec
		for i := 0; b.Loop(); i++ {
			boundary = w.AppendFan(boundary[:0], bodies[i%crowdSize].At, float64(i%360), 90, 10, 0.02, Filter{Mask: Layer(0).Mask()})
		}
	})
}

// BenchmarkLargeMap builds 200,000 boxes, and then opens and shuts a door that an agent leans on, with a step after each.
func BenchmarkLargeMap(b *testing.B) {
	const boxes = 200000
	build := func() *World {
		w := NewWorld()
		for i := range boxes {
			w.Put(BodyID(i+1), bodyAt(Static, geom.NewBox(1, 1), float64(i%500), float64(i/500*3)))
		}
		return w
	}
	b.Run("build", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			build()
		}
	})
	b.Run("door", func(b *testing.B) {
		w := build()
		w.Put(boxes+1, bodyAt(Dynamic, agent, 0, 0))
		for b.Loop() {
			w.Put(boxes+2, slab(10, 10.2, 0.5, 2.5))
			w.Place(boxes+1, Motion{Pose: geom.Pose{At: geom.V(9.602, 1.5)}})
			w.Step(tick)
			w.Remove(boxes + 2)
			w.Step(tick)
			w.Extent()
		}
	})
}
