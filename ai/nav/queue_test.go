package nav

import (
	"math/rand/v2"
	"slices"
	"testing"

	"sightline/internal/plain"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// inRoom returns a free point in one of a square of rooms.
func inRoom(r *rand.Rand, count int) geom.Vec {
	return geom.V(float64(10*r.IntN(count))+between(r, 2, 9), float64(10*r.IntN(count))+between(r, 2, 9))
}

func (t *town) waiting() (count int) {
	for _, p := range t.people {
		if p.Waiting() {
			count++
		}
	}
	return count
}

// busyTown has more to search for than a tick allows: a crowd with one goal, others with their own, boxes that never
// turn, and one who is shut in.
func busyTown(seed uint64) (t *town, doors []physics2d.BodyID) {
	const count = 14
	r := rand.New(rand.NewPCG(seed, 3))
	t = newTown(rooms(count))
	for range 60 {
		x, y := float64(10*(1+r.IntN(count-1))), float64(10*r.IntN(count)+4)
		doors = append(doors, t.box(x, y, x+1, y+2))
	}
	t.line(geom.V(2, 2), geom.V(5, 2), geom.V(5, 5), geom.V(2, 5), geom.V(2, 2))
	t.add(geom.V(3, 3), inRoom(r, count))
	common := inRoom(r, count)
	for i := range 240 {
		p := t.add(inRoom(r, count), inRoom(r, count))
		if i%3 == 0 {
			p.walk.Goal = common
		} else if i%10 == 1 {
			p.walk.Box, p.walk.Radius = Box{Half: geom.V(0.3, 0.4)}, 0.5
		}
	}
	return t, doors
}

func TestAQueueWithNothingKeptAnswersAlike(t *testing.T) {
	codec := plain.For[Walker]()
	for seed := range max(*seeds/12, 1) {
		warm, doors := busyTown(seed)
		cold, _ := busyTown(seed)
		r := rand.New(rand.NewPCG(seed, 4))
		halfDone := 0
		for tick := range 20 {
			if r.IntN(2) == 0 {
				door := doors[r.IntN(len(doors))]
				warm.toggle(door)
				cold.toggle(door)
			}
			i, goal := r.IntN(len(warm.people)), inRoom(r, 14)
			warm.people[i].walk.Goal, cold.people[i].walk.Goal = goal, goal
			if cold.queue = new(Queue); tick%3 == 0 {
				cold.m = NewMap(cold.World)
			}
			slices.Reverse(cold.people) // nor does the order of steering matter
			warm.run(1.0/tickRate, nil)
			cold.run(1.0/tickRate, nil)
			slices.Reverse(cold.people)
			for i, p := range warm.people {
				if d, differ := codec.Diff(&p.Walker, &cold.people[i].Walker); differ || p.steering != cold.people[i].steering {
					t.Fatalf("seed %d, tick %d, walker %d: %+v", seed, tick, i, d)
				}
				if p.Waiting() && p.requests[0].work > 0 {
					halfDone++
				}
			}
		}
		if halfDone < 3 {
			t.Errorf("seed %d: only %d searches were left half done", seed, halfDone)
		}
	}
}

func TestThoseWhoWaitAreWalkingAndAllGetGoodPaths(t *testing.T) {
	town, _ := busyTown(1)
	served := map[*person]bool{}
	for town.tick == 0 || town.waiting() > 0 {
		town.steer()
		if town.tick == 0 && town.waiting() == 0 || town.tick > 60 || town.queue.spent > tickWork+2000 {
			t.Fatalf("tick %d: %d wait, after %d units of work", town.tick, town.waiting(), town.queue.spent)
		}
		for i, p := range town.people {
			switch {
			case served[p]:
			case p.Waiting():
				if p.Status != Walking || p.HeldUp() || !p.steering.IsZero() {
					t.Fatalf("walker %d waits, and is %v at %v", i, p.Status, p.steering)
				}
			case p.walk.Box == Box{} && i%4 == 0:
				from := town.at(p)
				alone, ok := town.m.AppendPath(nil, from, p.Goal, 0.4)
				if ok != (p.Status != Unreachable) || lengthOf(from, p.Path) > 1.02*lengthOf(from, alone)+0.5 {
					t.Errorf("walker %d is %v with %g m to go, and would have %g alone", i, p.Status, lengthOf(from, p.Path), lengthOf(from, alone))
				}
				fallthrough
			default:
				served[p] = true
			}
		}
		town.move()
	}
	if shutIn := town.people[0]; shutIn.Status != Unreachable {
		t.Errorf("one who is shut in is %v", shutIn.Status)
	}
}

func TestOneGoalTakesOneSearch(t *testing.T) {
	work := func(goal func(i int) geom.Vec) (total int) {
		r := rand.New(rand.NewPCG(1, 1))
		town := newTown(maze(r, 121))
		for i := range 40 {
			town.add(geom.V(float64(2*i)+1.5, 119.5), goal(i))
		}
		for town.tick == 0 || town.waiting() > 0 {
			town.run(1.0/tickRate, nil)
			total += len(town.queue.searches)
		}
		return total
	}
	same := work(func(int) geom.Vec { return geom.V(1.5, 1.5) })
	apart := work(func(i int) geom.Vec { return geom.V(1.5+float64(i)/1000, 1.5) })
	if same > 4 || apart < 40 {
		t.Errorf("%d searches were kept going for one goal, and %d for forty", same, apart)
	}
}

func TestAShortTripDoesNotWaitForLongOnes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	town := newTown(rooms(20))
	for range 400 {
		town.add(inRoom(r, 5), inRoom(r, 5).Add(geom.V(150, 150)))
	}
	town.run(1.0/tickRate, nil)
	late := town.add(geom.V(102, 102), geom.V(112, 108))
	if town.run(1.0/tickRate, nil); late.Waiting() || len(late.Path) < 2 || town.waiting() == 0 {
		t.Errorf("it has the path %v, while %d wait", late.Path, town.waiting())
	}
}

func TestALongWalkGoesRoundOneWhoCannotBePushed(t *testing.T) {
	town := newTown(rooms(12))
	town.put(physics2d.Kinematic, geom.NewBox(1, 2), geom.Pose{At: geom.V(10.5, 5)})
	p := town.add(geom.V(7, 5), geom.V(115, 5))
	p.walk.Speed = 5
	if town.finish(45, nil); p.Status != Arrived || town.at(p).Dist(p.Goal) > 0.2 {
		t.Errorf("%v at %v", p.Status, town.at(p))
	}
}
