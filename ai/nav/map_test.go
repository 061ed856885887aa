package nav

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

var seeds = flag.Uint64("seeds", 24, "random levels for each property")

func eachSeed(check func(seed uint64, r *rand.Rand)) {
	for seed := range *seeds {
		check(seed, rand.New(rand.NewPCG(seed, 1)))
	}
}

// againstOracle checks paths among random points of a random level. A gap that
// only just fits may go either way, so a path is excused if it is as good as a
// body of radius roomy can do.
func againstOracle(t *testing.T, tolerance float64, radii []float64, finder func(*level) func(from, to geom.Vec, radius float64) ([]geom.Vec, bool)) {
	var bent, excused int
	worst := 1.0
	eachSeed(func(seed uint64, r *rand.Rand) {
		scale := []float64{1, 1, 8}[seed%3]
		l, side := jumble(r, 12, scale), 16*scale
		if seed%4 == 3 {
			l, side = tiles(r, 9, 0.35), 9
		}
		radius := radii[r.IntN(len(radii))]
		roomy := 1.05*radius + 0.01
		var points []geom.Vec
		for len(points) < 20 {
			if p := somewhere(r, side, side); l.clearance(p, p) > roomy {
				points = append(points, p)
			}
		}
		from, goals, find := points[0], points[1:], finder(l)
		best := l.shortest(from, goals, radius)
		cautious := sync.OnceValue(func() []float64 { return l.shortest(from, goals, roomy) })
		for i, to := range goals {
			length := math.Inf(1)
			if path, ok := find(from, to, radius); ok {
				var clearance float64
				if length, clearance = l.measure(from, path); clearance <= radius || path[len(path)-1] != to {
					t.Errorf("seed %d: path %v to %v has clearance %g for radius %g", seed, path, to, clearance, radius)
				}
				bent += min(len(path)-1, 1)
			}
			if length > tolerance*best[i] {
				if excused++; length > tolerance*cautious()[i] {
					t.Errorf("seed %d, radius %g: %v to %v is %g, want %g", seed, radius, from, to, length, best[i])
				}
			} else if length/best[i] > worst {
				worst = length / best[i]
			}
		}
	})
	t.Logf("%d bent paths, the worst %.2f%% too long; %d kept out of a tight gap", bent, 100*(worst-1), excused)
	if bent < 5*int(*seeds) || excused > bent/50 {
		t.Error("too few paths were compared")
	}
}

func TestPathsAreWithinThreePercentOfBruteForce(t *testing.T) {
	againstOracle(t, 1.03, []float64{0.1, 0.4, 0.4, 0.7}, func(l *level) func(from, to geom.Vec, radius float64) ([]geom.Vec, bool) {
		m := NewMap(l.World)
		return func(from, to geom.Vec, radius float64) ([]geom.Vec, bool) { return m.AppendPath(nil, from, to, radius) }
	})
}

func TestDoorsMustFitTheBody(t *testing.T) {
	for width, want := range map[float64]bool{1: true, 0.82: true, 0.79: false, 0.75: false} {
		m := NewMap(doorway(width).World)
		kept := []geom.Vec{{X: 99}}
		path, ok := m.AppendPath(kept, geom.V(-5, 7), geom.V(3, 6), 0.4)
		if ok != want || path[0] != kept[0] || !ok && len(path) != 1 || m.Clear(geom.V(-5, 0), geom.V(5, 0), 0.4) != want {
			t.Errorf("door %g: got %v, %v", width, path, ok)
		}
	}
}

func TestOnlyStaticSolidBodiesAreWalls(t *testing.T) {
	l := doorway(2)
	m := NewMap(l.World)
	plug := physics2d.Body{Colliders: []physics2d.Collider{{Shape: geom.NewBox(0.5, 2), Layer: physics2d.NoLayer}}}
	for _, c := range []struct {
		kind        physics2d.BodyKind
		solid, open bool
	}{{physics2d.Static, false, true}, {physics2d.Static, true, false}, {physics2d.Dynamic, true, true}, {physics2d.Static, true, false}} {
		plug.Kind, plug.Solid = c.kind, c.solid
		l.Put(9, plug)
		if _, ok := m.AppendPath(nil, geom.V(-5, 7), geom.V(3, 6), 0.4); ok != c.open {
			t.Errorf("%+v: got %v", c, ok)
		}
	}
}

func TestAnswersDoNotDependOnHistory(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	l := tiles(r, 40, 0.25)
	shared := NewMap(l.World)
	for round := range 4 {
		l.Remove(physics2d.BodyID(1 + r.IntN(int(l.last))))
		l.box(20, float64(10*round), 20.3, float64(10*round+9))
		var group sync.WaitGroup
		for worker := range uint64(4) {
			group.Go(func() {
				r := rand.New(rand.NewPCG(worker, uint64(round)))
				for range 15 {
					from, to := somewhere(r, 40, 40), somewhere(r, 40, 40)
					got, _ := shared.AppendPath(nil, from, to, 0.4)
					if want, _ := NewMap(l.World).AppendPath(nil, from, to, 0.4); !slices.Equal(got, want) {
						t.Errorf("a used map gives %v and a new one %v", got, want)
					}
				}
			})
		}
		group.Wait()
	}
}

func TestALongCurvedWallIsRounded(t *testing.T) {
	l := newLevel()
	var arc []geom.Vec
	for i := range 2001 {
		arc = append(arc, geom.Dir(float64(i)*0.15+30).Scale(20))
	}
	l.line(arc...)
	from := geom.V(-25, 0)
	path, ok := NewMap(l.World).AppendPath(nil, from, geom.Vec{}, 0.4)
	// A tangent, the outside of the arc, round its end, and straight in.
	want := math.Sqrt(25*25-20.4*20.4) + 20.4*(150*math.Pi/180-math.Acos(20.4/25)) + 0.4*math.Pi/2 + 20
	if length, clearance := l.measure(from, path); !ok || math.Abs(length/want-1) > 0.01 || clearance < 0.4 {
		t.Errorf("got %v, length %g for %g, clearance %g", ok, length, want, clearance)
	}
}

func TestWorkFollowsTheTripAndNotTheLevel(t *testing.T) {
	l := tiles(rand.New(rand.NewPCG(3, 4)), 400, 0.1)
	l.line(geom.V(300, 300), geom.V(306, 300), geom.V(306, 306), geom.V(300, 306), geom.V(300, 300))
	m := NewMap(l.World)
	if !m.Clear(geom.V(-5, 0), geom.V(-5, 9), 0.4) || m.graphs.byRadius != nil {
		t.Error("a clear line built a graph")
	}
	_, near := m.AppendPath(nil, geom.V(100, 100), geom.V(115, 110), 0.4)
	traced := len(m.graphs.get(m.walls(0.4)).obstacles)
	if !near || traced > len(l.shapes)/40 {
		t.Errorf("found %v, with %d of %d walls traced", near, traced, len(l.shapes))
	}
	outside, inside := geom.V(50, 50), geom.V(303, 303)
	for _, r := range []route{{outside, inside, math.Inf(1)}, {inside, outside, math.Inf(1)}} {
		if _, ok, work := m.appendPath(nil, r, 0.4); ok || work > probeAfter+2000 {
			t.Errorf("from %v: found %v, after %d units of work", r.from, ok, work)
		}
	}
}

func TestAbsurdArgumentsHaveNoPath(t *testing.T) {
	l := doorway(2)
	m, d := NewMap(l.World), NewDetours(l.World, physics2d.AllLayers)
	for _, x := range []float64{math.NaN(), math.Inf(1), -1e300} {
		p := geom.V(x, 0)
		_, path := m.AppendPath(nil, p, geom.Vec{}, 0.4)
		_, sound := d.AppendPath(nil, geom.Vec{}, p, math.Inf(1))
		_, free := m.NearestFree(p, 0.4)
		if path || sound || free || m.Clear(geom.Vec{}, p, 0.4) {
			t.Errorf("%v was accepted", p)
		}
		if way, _ := m.AppendPath(nil, geom.V(-5, 5), geom.V(5, 5), x); !usable(way...) {
			t.Errorf("radius %v gives %v", x, way)
		}
	}
}

func TestALargeMazeIsSolved(t *testing.T) {
	const side = 201
	l := maze(rand.New(rand.NewPCG(1, 1)), side)
	m := NewMap(l.World)
	// The goal is the farthest cell, so that the search covers nearly everything.
	from, to := geom.V(1.5, 1.5), geom.Vec{}
	steps := map[geom.Vec]float64{from: 0}
	for queue := []geom.Vec{from}; len(queue) > 0; queue = queue[1:] {
		to = queue[0]
		for _, step := range []geom.Vec{{X: 2}, {Y: 2}, {X: -2}, {Y: -2}} {
			if _, seen := steps[to.Add(step)]; !seen && m.Clear(to, to.Add(step), 0) {
				steps[to.Add(step)], queue = steps[to]+2, append(queue, to.Add(step))
			}
		}
	}
	path, ok := m.AppendPath(nil, from, to, 0.4)
	if !ok {
		t.Fatal("no path")
	}
	length := 0.0
	for _, corner := range path {
		if !m.Clear(from, corner, 0.4) {
			t.Fatalf("a wall stands between %v and %v", from, corner)
		}
		length, from = length+from.Dist(corner), corner
	}
	if from != to || length > steps[to] {
		t.Errorf("the path ends at %v after %g m; down the middle of the passages it is %g m to %v", from, length, steps[to], to)
	}
}

func TestAFullCacheGivesTheSamePath(t *testing.T) {
	l := tiles(rand.New(rand.NewPCG(1, 1)), 60, 0.2)
	from, to := geom.V(2.5, 2.5), geom.V(15.5, 12.5)
	full := NewMap(l.World)
	full.graphs.get(full.walls(0.4)).links.Store(maxLinks - 100)
	got, ok := full.AppendPath(nil, from, to, 0.4)
	if want, _ := NewMap(l.World).AppendPath(nil, from, to, 0.4); !ok || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAPathMayBeLimitedInLength(t *testing.T) {
	m := NewMap(doorway(2).World)
	for _, c := range []struct {
		to    geom.Vec
		limit float64
		want  bool
	}{{geom.V(1, 7), 15, true}, {geom.V(1, 7), 12, false}, {geom.V(-5, 7), 4, true}, {geom.V(-5, 7), 3, false}} {
		if _, ok := m.AppendPathWithin(nil, geom.V(-1, 7), c.to, 0.4, c.limit); ok != c.want {
			t.Errorf("%+v: got %v", c, ok)
		}
	}
}
