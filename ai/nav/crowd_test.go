package nav

import (
	"math"
	"math/rand/v2"
	"testing"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

func corridor(width float64) *level {
	l := doorway(width)
	l.box(-3, width/2, 3, 10)
	l.box(-3, -10, 3, -width/2)
	return l
}

// opposingGroups puts a group on each side of x = 0, bound for the other.
func opposingGroups(l *level, each int, seed uint64) *town {
	town, r := newTown(l), rand.New(rand.NewPCG(seed, 5))
	for i := range 2 * each {
		side, rank := float64(1-i%2*2), i/2
		y := 1.3 * float64(rank%3-1)
		from := geom.V(side*(4+1.2*float64(rank/3)), y).Add(somewhere(r, 0.3, 0.3))
		town.add(from, geom.V(-side*(9-1.5*float64(rank/3)), 2*y))
	}
	return town
}

func TestWalkersPassHeadOnWithoutTouching(t *testing.T) {
	for name, l := range map[string]func() *level{"open": newLevel, "corridor": func() *level { return corridor(2) }} {
		for _, offset := range []float64{0, 0.1, -0.1, -0.3} {
			town := newTown(l())
			a, b := town.add(geom.V(-5, offset), geom.V(5, offset)), town.add(geom.V(5, 0), geom.V(-5, 0))
			nearest := math.Inf(1)
			if took := town.finish(8, func() { nearest = min(nearest, town.at(a).Dist(town.at(b))) }); took > 8 || nearest < 0.8 {
				t.Errorf("%s, offset %g: took %g s and came within %g m", name, offset, took, nearest)
			}
		}
	}
}

func TestGoesRoundWhatStandsInTheWay(t *testing.T) {
	for _, shape := range []geom.Shape{geom.NewCircle(0.4), geom.NewBox(1, 1), geom.NewBox(0.6, 3), geom.NewCapsule(0.4, 2)} {
		for _, kind := range []physics2d.BodyKind{physics2d.Dynamic, physics2d.Kinematic} {
			town := newTown(newLevel())
			thing := town.put(kind, shape, geom.Pose{})
			town.add(geom.V(-5, 0), geom.V(5, 0))
			if took, moved := town.finish(9, nil), town.Motion(thing).At.Len(); took > 9 || moved > 0.01 {
				t.Errorf("%v: took %g s and moved it %g m", shape, took, moved)
			}
		}
	}
}

func TestAnUnknownBodyChangesNothingUntilTouched(t *testing.T) {
	alone, watched := newTown(newLevel()), newTown(newLevel())
	a, b := alone.add(geom.V(-5, 0), geom.V(5, 0)), watched.add(geom.V(-5, 0), geom.V(5, 0))
	b.walk.Avoids = nil
	watched.put(physics2d.Kinematic, geom.NewCircle(0.4), geom.Pose{})
	for watched.at(b).Len() > 0.8+touching {
		alone.run(1.0/tickRate, nil)
		if watched.run(1.0/tickRate, nil); a.steering != b.steering {
			t.Fatalf("at %v it steers %v, and alone %v", watched.at(b), b.steering, a.steering)
		}
	}
	if watched.finish(6, nil); b.Status != Arrived || watched.at(b).Dist(b.walk.Goal) > 0.1 {
		t.Errorf("%v at %v", b.Status, watched.at(b))
	}
}

func TestOpposingGroupsAllGetThrough(t *testing.T) {
	for _, c := range []struct {
		name         string
		level        func() *level
		each         int
		speed, limit float64
		blind        bool
	}{
		{"door 1.5", func() *level { return doorway(1.5) }, 6, 1.5, 45, false},
		{"door 1.5, running", func() *level { return doorway(1.5) }, 6, 4, 30, false},
		{"door 1.5, by touch", func() *level { return doorway(1.5) }, 6, 1.5, 45, true},
		{"door 1", func() *level { return doorway(1) }, 4, 1.5, 45, false},
		{"corridor 2", func() *level { return corridor(2) }, 6, 1.5, 45, false},
		{"corridor 1.2", func() *level { return corridor(1.2) }, 2, 1.5, 45, false},
	} {
		var total, worst float64
		for seed := range *seeds / 4 {
			town := opposingGroups(c.level(), c.each, seed)
			for _, p := range town.people {
				if p.walk.Speed = c.speed; c.blind {
					p.walk.Avoids = nil
				}
			}
			took := town.finish(c.limit, nil)
			total, worst = total+took, max(worst, took)
			town.run(5, nil)
			for _, p := range town.people {
				if p.Status != Arrived || town.at(p).Dist(p.walk.Goal) > 0.4 {
					t.Errorf("%s, seed %d: %v at %v, bound for %v", c.name, seed, p.Status, town.at(p), p.walk.Goal)
					break
				}
			}
		}
		t.Logf("%s: %.1f s on average, %.1f s at worst", c.name, total/float64(*seeds/4), worst)
	}
}

func TestPushesPastSomebodyStandingInADoor(t *testing.T) {
	for _, side := range []float64{1, -1} {
		town := newTown(doorway(1.2))
		town.add(geom.Vec{}, geom.Vec{})
		p := town.add(geom.V(-4*side, 1), geom.V(4*side, 1))
		if town.finish(20, nil); p.Status != Arrived || town.at(p).Dist(p.walk.Goal) > 0.1 {
			t.Errorf("%v at %v", p.Status, town.at(p))
		}
	}
}

func TestManyWithOneGoalSettle(t *testing.T) {
	for seed := range *seeds / 2 {
		r := rand.New(rand.NewPCG(seed, 6))
		town := newTown(doorway(2))
		count, goal := []int{2, 5, 16}[seed%3], []geom.Vec{{X: 5}, {X: 9.5, Y: 9.5}}[seed/3%2]
		for i := range count {
			p := town.add(geom.V(5, 0).AddScaled(geom.Dir(360*float64(i)/float64(count)), between(r, 3, 4)), goal)
			if seed%4 == 3 {
				p.walk.Avoids = nil
			}
		}
		town.run(20, nil)
		for _, p := range town.people {
			p.walked = 0
		}
		town.run(3, nil)
		for _, p := range town.people {
			if p.Status != Arrived || p.walked > 0.01 || town.at(p).Dist(goal) > 1+math.Sqrt(float64(count)) {
				t.Errorf("seed %d: %v at %v, %g m from the goal, and moved %g m more", seed, p.Status, town.at(p), town.at(p).Dist(goal), p.walked)
				break
			}
		}
	}
}

func TestMovesUpWhenTheGoalIsVacated(t *testing.T) {
	town := newTown(newLevel())
	first, second := town.add(geom.Vec{}, geom.Vec{}), town.add(geom.V(-4, 0), geom.Vec{})
	if town.finish(6, nil); second.Status != Arrived || !town.at(first).IsZero() {
		t.Fatalf("%v, and the first was pushed to %v", second.Status, town.at(first))
	}
	first.walk.Goal = geom.V(5, 0)
	if town.run(4, nil); town.at(second).Len() > 0.1 {
		t.Errorf("%v at %v", second.Status, town.at(second))
	}
}

func TestAFormationSqueezesThroughADoorAndReforms(t *testing.T) {
	town := newTown(doorway(1.5))
	slots := []geom.Vec{{}, {X: -1.4, Y: 1.4}, {X: -1.4, Y: -1.4}, {X: -2.8, Y: 2.8}, {X: -2.8, Y: -2.8}}
	for _, slot := range slots {
		town.add(slot.Add(geom.V(-5, 0)), geom.V(8, 0)).walk.Speed = 2
	}
	leader := town.people[0]
	leader.walk.Speed = 1.5
	follow := func() {
		for i, p := range town.people[1:] {
			p.walk.Goal = town.at(leader).Add(slots[i+1])
		}
	}
	follow()
	town.run(14, follow)
	for i, p := range town.people {
		if p.Status != Arrived || town.at(p).Dist(slots[i].Add(geom.V(8, 0))) > 0.25 {
			t.Errorf("member %d: %v at %v", i, p.Status, town.at(p))
		}
	}
}

func TestBodiesWithNoLayerDoNotJam(t *testing.T) {
	town := opposingGroups(doorway(1.5), 3, 0)
	for _, p := range town.people {
		colliders := []physics2d.Collider{{Shape: geom.NewCircle(0.4), Layer: physics2d.NoLayer}}
		town.Put(p.walk.Body, physics2d.Body{Kind: physics2d.Dynamic, Motion: town.Motion(p.walk.Body), Solid: true, Colliders: colliders})
	}
	if took := town.finish(40, nil); took > 40 {
		t.Error("they never all arrived")
	}
}
