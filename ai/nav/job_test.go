package nav

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"sightline/ai/nav/internal/region"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// finelyDivided returns a map on which even a small level has many regions.
func finelyDivided(l *level) *Map {
	return &Map{world: l.World, regions: region.NewWalls(l.World, nil, 24)}
}

// byRegions finds a path as a long one is found, however near its ends are.
func byRegions(m *Map, from, to geom.Vec, radius float64) ([]geom.Vec, bool) {
	j := newJob(m, route{from, to, math.Inf(1)}, radius)
	if j.place(); j.stage == looking {
		j.stage = joining
	}
	j.run(&farSearch{toward: geom.Around(from, 0)}, math.MaxInt)
	return j.path, len(j.path) > 0
}

// exactly returns the length of the shortest path among the corners, which other tests hold to the oracle.
func exactly(m *Map, from, to geom.Vec, radius float64) float64 {
	if m.Clear(from, to, radius) {
		return from.Dist(to)
	}
	bends, ok := m.graphs.get(m.walls(radius)).race(nil, route{from, to, math.Inf(1)})
	if !ok {
		return math.Inf(1)
	}
	return lengthOf(from, append(bends, to))
}

func lengthOf(from geom.Vec, path []geom.Vec) (length float64) {
	for _, corner := range path {
		length, from = length+from.Dist(corner), corner
	}
	return length
}

func fits(m *Map, from geom.Vec, path []geom.Vec, radius float64) bool {
	for _, corner := range path {
		if !m.Clear(from, corner, radius) {
			return false
		}
		from = corner
	}
	return true
}

func TestPathsByRegionsAreWithinThreePercentOfBruteForce(t *testing.T) {
	againstOracle(t, 1.03, []float64{0, 0.1, 0.4, 0.4, 0.7}, func(l *level) func(from, to geom.Vec, radius float64) ([]geom.Vec, bool) {
		m := finelyDivided(l)
		return func(from, to geom.Vec, radius float64) ([]geom.Vec, bool) {
			// A door has been opened and shut since the last path.
			door := physics2d.BodyID(1 + int(1000*to.X)%len(l.shapes))
			l.toggle(door)
			byRegions(m, from, to, radius)
			l.toggle(door)
			return byRegions(m, from, to, radius)
		}
	})
}

func TestLongPathsAreWithinThreePercentOfTheShortest(t *testing.T) {
	worst, sum, count := 1.0, 0.0, 0
	for seed := range max(*seeds/5, 5) {
		r := rand.New(rand.NewPCG(seed, 2))
		var l *level
		switch seed % 5 {
		case 0:
			l = rooms(16)
			for range 150 { // some doors are shut
				x, y := float64(10*r.IntN(16)), float64(10*r.IntN(16)+4)
				l.box(x, y, x+1, y+2)
			}
		case 1:
			l = tiles(r, 90, between(r, 0.08, 0.25))
		case 2:
			l = wilds(r, 300, 140)
		case 3:
			l = scattered(r, 700, 150, 150)
		default:
			l = maze(r, 81)
			for range 200 {
				l.Remove(physics2d.BodyID(1 + r.IntN(int(l.last))))
			}
		}
		m, radius := NewMap(l.World), []float64{0.4, 0.4, 0.2}[r.IntN(3)]
		for _, ends := range trips(r, m, 30, 100) {
			from, to := ends[0], ends[1]
			path, ok := m.AppendPath(nil, from, to, radius)
			best := exactly(m, from, to, radius)
			if !ok {
				if !math.IsInf(best, 1) && !math.IsInf(exactly(m, from, to, 1.05*radius+0.01), 1) {
					t.Errorf("seed %d: no path from %v to %v, though one is %g m long", seed, from, to, best)
				}
				continue
			}
			ratio := lengthOf(from, path) / best
			// The corners' own path may be up to half a percent too long.
			if ratio > 1.025 || !fits(m, from, path, radius) || path[len(path)-1] != to {
				t.Errorf("seed %d: the path from %v to %v is %g times %g m, or does not fit", seed, from, to, ratio, best)
			}
			if ratio > 0 {
				worst, sum, count = max(worst, ratio), sum+ratio, count+1
			}
		}
	}
	t.Logf("%d paths, %.2f%% too long on average and %.2f%% at worst", count, 100*(sum/float64(count)-1), 100*(worst-1))
}

func TestAMendedMapAnswersAsANewOneDoes(t *testing.T) {
	eachSeed(func(seed uint64, r *rand.Rand) {
		l := wilds(r, 30, 40)
		mended := finelyDivided(l)
		for range 6 {
			for range 1 + r.IntN(8) {
				l.toggle(physics2d.BodyID(1 + r.IntN(int(l.last))))
			}
			l.Place(physics2d.BodyID(1+r.IntN(int(l.last))), physics2d.Motion{Pose: geom.Pose{At: somewhere(r, 40, 40)}})
			fresh := finelyDivided(l)
			for range 3 {
				from, to := somewhere(r, 40, 40), somewhere(r, 40, 40)
				got, _ := byRegions(mended, from, to, 0.4)
				if want, _ := byRegions(fresh, from, to, 0.4); !slices.Equal(got, want) {
					t.Fatalf("seed %d: a mended map gives %v and a new one %v", seed, got, want)
				}
			}
		}
	})
}

func TestAMapOutlivesMoreChangesThanTheWorldRemembers(t *testing.T) {
	l := doorway(2)
	m, door, other := NewMap(l.World), l.box(-0.1, -1, 0.1, 1), l.box(50, 50, 51, 51)
	for _, want := range []bool{false, true, false} {
		if _, ok := byRegions(m, geom.V(-5, 7), geom.V(3, 6), 0.4); ok != want {
			t.Errorf("found a path: %v", ok)
		}
		l.toggle(door)
		for range 5000 {
			l.toggle(other)
		}
	}
}

func TestAVastEmptyLevelIsCrossed(t *testing.T) {
	l := tiles(rand.New(rand.NewPCG(1, 1)), 60, 0.15)
	l.line(geom.V(-1e6, 5e5), geom.V(1e6, 5e5))
	m, from, to := NewMap(l.World), geom.V(30, -3), geom.V(0, 9e5)
	path, ok := m.AppendPath(nil, from, to, 0.4)
	want := from.Dist(geom.V(1e6, 5e5)) + to.Dist(geom.V(1e6, 5e5))
	if length := lengthOf(from, path); !ok || length > 1.01*want || !fits(m, from, path, 0.4) {
		t.Errorf("got %v, %g m long for %g", path, length, want)
	}
}

// A body passes over narrow notches, and the corners beside them are cut down. That must lose no path.
func TestPathsRoundRaggedWallsAreFound(t *testing.T) {
	eachSeed(func(seed uint64, r *rand.Rand) {
		l, points := newLevel(), make([]geom.Vec, 150+r.IntN(300))
		rough := []float64{0.01, 0.05, 0.3}[seed%3]
		for i := range points {
			points[i] = geom.Dir(360 * float64(i) / float64(len(points))).Scale(1 - rough*r.Float64())
			if i%2 == 1 && seed%2 == 1 {
				points[i] = points[i].Scale(0.5)
			}
		}
		l.wall(geom.NewPolygon(points), geom.Pose{})
		m := NewMap(l.World)
		for range 3 {
			// The ends are by the wall, on opposite sides. They touch it where it is too smooth for them to be wedged.
			room := 0.4
			if rough > 0.01 {
				room = 0.42
			}
			way := geom.Dir(between(r, 0, 360))
			from, _ := m.NearestFree(way.Scale(0.9), room)
			to, _ := m.NearestFree(way.Scale(-0.9), room)
			near, _ := m.AppendPath(nil, from, to, 0.4)
			far, _ := byRegions(finelyDivided(l), from, to, 0.4)
			for _, path := range [][]geom.Vec{near, far} {
				// No way round is longer than one by the circle that holds the wall.
				length, clearance := l.measure(from, path)
				if len(path) == 0 || clearance < 0.4 || length > 1.03*1.4*math.Pi || max(from.Len(), to.Len()) > 1.02+room {
					t.Errorf("seed %d: from %v to %v in %d legs, %g m long with clearance %g", seed, from, to, len(path), length, clearance)
				}
			}
		}
	})
}

func TestTheNarrowestPromisedGapIsFoundWhereverBordersFall(t *testing.T) {
	eachSeed(func(seed uint64, r *rand.Rand) {
		for try := range 6 {
			// A closed yard with one gap, between posts that are square or round, and rubble to make regions.
			radius := []float64{0.05, 0.4, 1}[try%3]
			width, want := 2.1*radius+0.02, try < 5
			if !want {
				width = 1.999 * radius
			}
			pose := geom.Pose{At: somewhere(r, 2, 2), Facing: between(r, 0, 360)}
			if seed%3 == 0 { // the gap lies on a border, or on a corner
				pose = geom.Pose{At: geom.V(float64(r.IntN(2))*width/2, 0), Facing: float64(45 * r.IntN(8))}
			}
			l, depth := newLevel(), between(r, 0.1, 3)
			l.wall(geom.NewPolyline([]geom.Vec{{Y: 9}, {X: -9, Y: 9}, {X: -9, Y: -9}, {Y: -9}}), pose)
			for _, hand := range []float64{1, -1} {
				post := []geom.Shape{geom.NewBox(10, depth), geom.NewCapsule(depth/2, 10-depth)}[r.IntN(2)]
				l.wall(post, pose.Compose(geom.Pose{At: geom.V(0, hand*(5+width/2)), Facing: 90}))
			}
			for range 60 {
				l.wall(geom.NewBox(0.1, 0.1), pose.Compose(geom.Pose{At: geom.V(between(r, -1, 1)*depth/4, between(r, 3, 9))}))
			}
			from, to := pose.ToWorld(geom.V(-5, between(r, -6, 6))), pose.ToWorld(geom.V(5, between(r, -6, 6)))
			if path, ok := byRegions(finelyDivided(l), from, to, radius); ok != want {
				t.Errorf("seed %d: a radius of %g and a gap of %g at %v give %v", seed, radius, width, pose, path)
			}
		}
	})
}

func TestLongPathsOfBoxesFitAndAreNoLongerThanTheirCircles(t *testing.T) {
	for seed := range *seeds / 3 {
		r := rand.New(rand.NewPCG(seed, 5))
		half := geom.V(between(r, 0.3, 1.2), between(r, 0.3, 1.2))
		l, grown := newLevel(), newLevel() // a box fits among walls just where a point does among these
		for range 7 {
			wall := geom.Around(somewhere(r, 50, 20), 0.2)
			wall.Max.Y += between(r, 4, 12)
			l.box(wall.Min.X, wall.Min.Y, wall.Max.X, wall.Max.Y)
			slim := half.Scale(cutsCorner - 1e-6)
			grown.box(wall.Min.X-slim.X, wall.Min.Y-slim.Y, wall.Max.X+slim.X, wall.Max.Y+slim.Y)
		}
		from, to := geom.V(-4, between(r, 5, 25)), geom.V(54, between(r, 5, 25))
		town := newTown(l)
		town.m = finelyDivided(l)
		p := town.add(from, to)
		p.walk.Box, p.walk.Radius = Box{Half: half}, half.Len()
		town.steer()
		length, clearance := grown.measure(from, p.Path)
		if best := l.shortest(from, []geom.Vec{to}, half.Len())[0]; len(p.Path) == 0 || clearance == 0 || length > 1.03*best {
			t.Errorf("seed %d: the path %v of a box %v is %g m long for %g, with clearance %g", seed, p.Path, half, length, best, clearance)
		}
	}
}
