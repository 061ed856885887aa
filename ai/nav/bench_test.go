package nav

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// BenchmarkPath times paths with everything cached, and as the first after a door on the way has moved.
func BenchmarkPath(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	huge := tiles(r, 1000, 0.1)
	for _, c := range []struct {
		name  string
		level *level
		trips int
		reach float64
	}{
		{"150 walls", scattered(r, 150, 60, 40), 200, 60},
		{"5000 walls, short", scattered(r, 5000, 400, 400), 200, 15},
		{"100000 tiles, short", huge, 200, 15},
		{"100000 tiles, across", huge, 4, 1000},
	} {
		m := NewMap(c.level.World)
		pairs := trips(r, m, c.trips, c.reach)
		var buf []geom.Vec
		cycle := func(b *testing.B, find func(from, to geom.Vec) bool) {
			found := 0
			for _, p := range pairs {
				if find(p[0], p[1]) {
					found++
				}
			}
			for i := 0; b.Loop(); i++ {
				find(pairs[i%len(pairs)][0], pairs[i%len(pairs)][1])
			}
			b.ReportMetric(float64(found)/float64(len(pairs)), "found")
		}
		walk := func(from, to geom.Vec) (ok bool) {
			buf, ok = m.AppendPath(buf[:0], from, to, 0.4)
			return ok
		}
		b.Run(c.name+"/warm", func(b *testing.B) { cycle(b, walk) })
		door := c.level.box(0, 0, 0.2, 2)
		b.Run(c.name+"/after a door", func(b *testing.B) {
			cycle(b, func(from, to geom.Vec) bool {
				c.level.Place(door, physics2d.Motion{Pose: geom.Pose{At: from.Lerp(to, 0.5)}})
				return walk(from, to)
			})
		})
		b.Run(c.name+"/sound within 20 m", func(b *testing.B) {
			d := NewDetours(c.level.World, physics2d.AllLayers)
			cycle(b, func(from, to geom.Vec) (ok bool) {
				buf, ok = d.AppendPath(buf[:0], from, to, 20)
				return ok
			})
		})
	}
}

// BenchmarkPrepare times the building of every region, on one goroutine.
func BenchmarkPrepare(b *testing.B) {
	l := scattered(rand.New(rand.NewPCG(1, 1)), 5000, 400, 400)
	for b.Loop() {
		NewMap(l.World).Prepare(0.4, 1)
	}
}

// BenchmarkUnreachable times a goal in a shut room, and the worst case: a huge level cut in two.
func BenchmarkUnreachable(b *testing.B) {
	l := tiles(rand.New(rand.NewPCG(1, 1)), 1000, 0.1)
	for _, r := range []geom.Rect{geom.Around(geom.V(100, 100), 5), {Min: geom.V(500, -1), Max: geom.V(1001, 1001)}} {
		l.line(r.Min, geom.V(r.Max.X, r.Min.Y), r.Max, geom.V(r.Min.X, r.Max.Y), r.Min)
	}
	m := NewMap(l.World)
	m.Prepare(0.4, 2)
	for name, to := range map[string]geom.Vec{"room": {X: 100, Y: 100}, "half": {X: 600, Y: 500}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, ok := m.AppendPath(nil, geom.V(400, 500), to, 0.4); ok {
					b.Fatal("found a path")
				}
			}
		})
	}
}

// BenchmarkSpiky times the first paths round one polygon of many vertices: a long one, a short one by its tips, one to
// a goal among its spikes, and a sound's.
func BenchmarkSpiky(b *testing.B) {
	at := func(degrees, out float64) geom.Vec { return geom.V(30, 30).AddScaled(geom.Dir(degrees), out) }
	walk := func(l *level, to geom.Vec) ([]geom.Vec, bool) {
		return NewMap(l.World).AppendPath(nil, at(0, 20.5), to, 0.4)
	}
	for _, c := range []struct {
		name string
		find func(*level) ([]geom.Vec, bool)
	}{
		{"long", func(l *level) ([]geom.Vec, bool) { return walk(l, at(175, 23)) }},
		{"short", func(l *level) ([]geom.Vec, bool) { return walk(l, at(60, 20.5)) }},
		{"buried", func(l *level) ([]geom.Vec, bool) { return walk(l, at(175, 15)) }},
		{"sound", func(l *level) ([]geom.Vec, bool) {
			return NewDetours(l.World, physics2d.AllLayers).AppendPath(nil, at(0, 20.5), at(40, 20.5), 20)
		}},
	} {
		for _, vertices := range []int{1000, 10_000} {
			l := spiky(vertices)
			b.Run(fmt.Sprint(c.name, "/", vertices), func(b *testing.B) {
				for b.Loop() {
					if _, ok := c.find(l); !ok {
						b.Fatal("no path")
					}
				}
			})
		}
	}
}

// BenchmarkSteer times one tick of 5,000 walkers going to and fro among 5,000 walls, without the physics.
func BenchmarkSteer(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	town := newTown(scattered(r, 5000, 400, 400))
	pairs := trips(r, town.m, 5000, 15)
	for _, pair := range pairs {
		town.add(pair[0], pair[1])
	}
	turnRound := func() {
		for i, p := range town.people {
			if p.Status == Arrived {
				pairs[i][0], pairs[i][1] = pairs[i][1], pairs[i][0]
				p.walk.Goal = pairs[i][1]
			}
		}
	}
	town.run(2, turnRound)
	for b.Loop() {
		town.steer()
		b.StopTimer()
		town.move()
		turnRound()
		b.StartTimer()
	}
}
