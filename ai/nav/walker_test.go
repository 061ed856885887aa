package nav

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"sightline/internal/plain"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// A town is a level with walkers in it, simulated by the real physics.
type town struct {
	*level
	m      *Map
	people []*person
	byBody map[physics2d.BodyID]*person
	tick   int
	queue  *Queue // nil has each walker search at once
}

type person struct {
	Walker
	walk     Walk
	walked   float64
	steering geom.Vec
}

func everybody(physics2d.BodyID) bool { return true }

func newTown(l *level) *town {
	return &town{level: l, m: NewMap(l.World), byBody: map[physics2d.BodyID]*person{}, queue: new(Queue)}
}

func (t *town) add(from, to geom.Vec) *person {
	id := t.put(physics2d.Dynamic, geom.NewCircle(0.4), geom.Pose{At: from})
	p := &person{walk: Walk{Body: id, Radius: 0.4, Goal: to, Within: 0.1, Speed: 1.5, Avoids: everybody}}
	t.people, t.byBody[id] = append(t.people, p), p
	return p
}

func (t *town) at(p *person) geom.Vec { return t.Motion(p.walk.Body).At }

func (t *town) steer() {
	for _, p := range t.people {
		p.walk.Tick, p.walk.Queue = t.tick, t.queue
		p.steering = p.Steer(t.m, p.walk)
	}
	if t.queue != nil {
		t.queue.Serve(t.tick, func(body physics2d.BodyID, velocity geom.Vec, _ Status) { t.byBody[body].steering = velocity })
	}
}

func (t *town) move() {
	for _, p := range t.people {
		t.Steer(p.walk.Body, p.steering)
		p.walked += t.Motion(p.walk.Body).Velocity.Len() / tickRate
	}
	t.Step(1.0 / tickRate)
	if t.tick++; t.tick%tickRate == 0 {
		t.Rebuild()
	}
}

func (t *town) run(seconds float64, each func()) {
	for range int(math.Round(seconds * tickRate)) {
		t.steer()
		t.move()
		if each != nil {
			each()
		}
	}
}

// finish runs until everybody has arrived, and returns the seconds that took, or infinity after limit.
func (t *town) finish(limit float64, each func()) float64 {
	for ticks := 1; float64(ticks) <= limit*tickRate; ticks++ {
		t.run(1.0/tickRate, each)
		if !slices.ContainsFunc(t.people, func(p *person) bool { return p.Status != Arrived }) {
			return float64(ticks) / tickRate
		}
	}
	return math.Inf(1)
}

func TestWalksThroughADoorAndStopsDead(t *testing.T) {
	for _, speed := range []float64{0.3, 1.5, 6} {
		town := newTown(doorway(1))
		from, to := geom.V(-4, 5), geom.V(3, 4)
		p := town.add(from, to)
		p.walk.Within, p.walk.Speed = 0, speed
		path, _ := town.m.AppendPath(nil, from, to, 0.4)
		length, _ := town.measure(from, path)
		took := town.finish(length/speed*1.05+1, nil)
		town.run(0.5, nil)
		rest := town.at(p)
		town.run(2, nil)
		if math.IsInf(took, 1) || rest.Dist(to) > exact || town.at(p) != rest || p.walked > 1.03*length {
			t.Errorf("speed %g: %v after %g s and %g m of %g, at %v and then %v", speed, p.Status, took, p.walked, length, rest, town.at(p))
		}
		if p.Stop(); p.Status.String() != "idle" || len(p.Path) > 0 {
			t.Errorf("stopped, it is %v with path %v", p.Status, p.Path)
		}
	}
}

func TestAGoalBehindAWallIsNotNear(t *testing.T) {
	town := newTown(doorway(2))
	p := town.add(geom.V(-0.7, 6), geom.V(0.7, 6))
	p.walk.Within = 2
	if town.finish(10, nil); p.Status != Arrived || town.at(p).X < 0 {
		t.Errorf("%v at %v", p.Status, town.at(p))
	}
}

func TestAClosedDoorIsReportedAndRetried(t *testing.T) {
	town := newTown(doorway(2))
	p := town.add(geom.V(-8, 5), geom.V(5, 5))
	town.run(1, nil)
	door := town.box(-0.1, -1, 0.1, 1)
	if town.run(1.5, nil); p.Status != Unreachable || !p.steering.IsZero() {
		t.Fatalf("%v, steering %v", p.Status, p.steering)
	}
	town.Remove(door)
	if town.run(0.5, nil); p.Status != Walking {
		t.Fatalf("%v half a second after the door opened", p.Status)
	}
	town.Place(p.walk.Body, physics2d.Motion{Pose: geom.Pose{At: geom.V(-1, -8)}})
	if town.finish(12, nil); p.Status != Arrived {
		t.Errorf("%v at %v after being moved off its path", p.Status, town.at(p))
	}
}

func TestKeepsUpWithAMovingGoal(t *testing.T) {
	for _, within := range []float64{0, 0.2, 1.2} {
		town := newTown(newLevel())
		p := town.add(geom.V(0, 0), geom.V(5, 0))
		p.walk.Within, p.walk.Speed = within, 2.5
		circle := func() { p.walk.Goal = p.walk.Goal.Rotate(1.5 / 5 * 180 / math.Pi / tickRate) }
		town.run(6, circle)
		town.run(4, func() {
			speed := town.Motion(p.walk.Body).Velocity.Len()
			if lag := town.at(p).Dist(p.walk.Goal); lag > within+0.05 || math.Abs(speed-1.5) > 0.15 {
				t.Fatalf("within %g: %g m behind at %g m/s", within, lag, speed)
			}
			circle()
		})
	}
}

func TestChasesAGoalThatPassesThroughAWall(t *testing.T) {
	town := newTown(doorway(1.2))
	p := town.add(geom.V(-4, 6), geom.V(-3, 6))
	p.walk.Speed = 3
	town.run(6, func() { p.walk.Goal.X += 1.0 / tickRate })
	if town.finish(3, nil); p.Status != Arrived || town.at(p).Dist(p.walk.Goal) > 0.1 {
		t.Errorf("%v at %v, goal %v", p.Status, town.at(p), p.walk.Goal)
	}
}

func TestARestoredWalkerCarriesOnAlike(t *testing.T) {
	build := func() *town { return opposingGroups(doorway(1.5), 3, 0) }
	codec := plain.For[Walker]()
	straight := build()
	for range 8 {
		straight.run(1, nil)
		restored := build()
		restored.Remove(restored.box(50, 50, 51, 51))
		restored.tick = straight.tick
		for i, p := range straight.people {
			restored.Place(p.walk.Body, straight.Motion(p.walk.Body))
			if _, err := codec.Read(codec.Append(nil, &p.Walker), &restored.people[i].Walker); err != nil {
				t.Fatal(err)
			}
		}
		restored.Rebuild()
		restored.run(1, nil)
		straight.run(1, nil)
		for i, p := range straight.people {
			if d, differ := codec.Diff(&p.Walker, &restored.people[i].Walker); differ || straight.at(p) != restored.at(p) {
				t.Fatalf("tick %d, walker %d: %+v, at %v and %v", straight.tick, i, d, straight.at(p), restored.at(p))
			}
		}
	}
}

func TestWalkersCrossRandomLevels(t *testing.T) {
	eachSeed(func(seed uint64, r *rand.Rand) {
		l := jumble(r, 14, 1)
		if seed%2 == 1 {
			l = tiles(r, 16, 0.25)
		}
		town := newTown(l)
		if seed%3 == 0 {
			town.queue = nil
		}
		var spots []geom.Vec
		for len(spots) < 8 {
			p := somewhere(r, 16, 16)
			if l.clearance(p, p) > 0.45 && !slices.ContainsFunc(spots, func(q geom.Vec) bool { return q.Dist(p) < 1 }) {
				spots = append(spots, p)
			}
		}
		// One at a time, so that nobody who has arrived corks a passage.
		for i := 0; i < len(spots); i += 2 {
			town.people = nil
			p := town.add(spots[i], spots[i+1])
			p.walk.Speed = between(r, 1, 6)
			path, ok := town.m.AppendPath(nil, spots[i], spots[i+1], 0.4)
			length, _ := l.measure(spots[i], path)
			if town.finish(1.15*length/p.walk.Speed+1, nil); ok && p.Status != Arrived || !ok && p.Status != Unreachable {
				t.Errorf("seed %d: %v at %v with %v to go, at %g m/s", seed, p.Status, town.at(p), p.Path, p.walk.Speed)
			}
			town.Remove(p.walk.Body)
		}
	})
}
