package physics2d_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

var levels = flag.Int("levels", 120, "how many random side-view levels to play")

const tick = 1.0 / 60

// runner is a figure in a world of its own.
type runner struct {
	*physics2d.World
	physics2d.Walked
	figure physics2d.Figure
	last   physics2d.BodyID
	falls  int
}

// newRunner returns one of 0.6 by 1.8 m, whose position is at its feet.
func newRunner(x, y float64) *runner {
	box := geom.Rect{Min: geom.V(-0.3, 0), Max: geom.V(0.3, 1.8)}
	r := &runner{World: physics2d.NewWorld(), figure: physics2d.Figure{Box: box, Gravity: 30, MaxSlope: 50, StepHeight: 0.3, JumpHeight: 2}}
	r.At = geom.V(x, y)
	return r
}

func (r *runner) add(kind physics2d.BodyKind, at geom.Vec, c physics2d.Collider) physics2d.BodyID {
	r.last++
	r.Put(r.last, physics2d.Body{Kind: kind, Solid: true, Motion: physics2d.Motion{Pose: geom.Pose{At: at}}, Colliders: []physics2d.Collider{c}})
	return r.last
}

func (r *runner) block(x0, y0, x1, y1 float64, c physics2d.Collider) physics2d.BodyID {
	c.Shape = geom.NewBox(x1-x0, y1-y0)
	return r.add(physics2d.Static, geom.V(x0+x1, y0+y1).Scale(0.5), c)
}

func (r *runner) polygon(points ...geom.Vec) {
	r.add(physics2d.Static, geom.Vec{}, physics2d.Collider{Shape: geom.NewPolygon(points)})
}

func (r *runner) play(ticks int, in physics2d.Stride) *runner {
	for range ticks {
		if r.Walked = r.Walk(&r.figure, r.At, r.Foothold, in, tick); r.Fell {
			r.falls++
		}
	}
	return r
}

func (r *runner) wantAt(t *testing.T, x, y float64) {
	t.Helper()
	if r.At.Dist(geom.V(x, y)) > 0.005 {
		t.Errorf("it is at %v, not (%v, %v)", r.At, x, y)
	}
}

var (
	solid  = physics2d.Collider{}
	oneWay = physics2d.Collider{OneWay: true}
	rungs  = physics2d.Collider{Ladder: true}
)

func TestFallsAndJumpsAgreeWithTheClosedForm(t *testing.T) {
	for _, gravity := range []float64{1.6, 9.81, 30, 80} {
		for _, height := range []float64{0.3, 1, 2, 5.5} {
			r := newRunner(0, 1000)
			r.figure.Gravity, r.figure.JumpHeight = gravity, height
			for n := 1; n <= 60; n++ {
				time := float64(n) * tick
				if fallen, want := 1000-r.play(1, physics2d.Stride{}).At.Y, gravity*time*time/2; math.Abs(fallen-want) > 1e-9 {
					t.Fatalf("at %v m/s² it has fallen %v m in %v s, not %v", gravity, fallen, time, want)
				}
			}
			r.block(-5, -1, 5, 0, solid)
			r.Walked = physics2d.Walked{}
			top, speed, n := 0.0, math.Sqrt(2*gravity*height), 1
			for r.play(1, physics2d.Stride{Jump: true}); r.Airborne; r.play(1, physics2d.Stride{}) {
				time := float64(n) * tick
				if want := speed*time - gravity*time*time/2; math.Abs(r.At.Y-want) > height/100 {
					t.Fatalf("a jump of %v m at %v m/s² is %v m up at %v s, not %v", height, gravity, r.At.Y, time, want)
				}
				top, n = max(top, r.At.Y), n+1
			}
			if flight := 2 * speed / gravity; math.Abs(top-height) > 1e-9 || math.Abs(float64(n)*tick-flight) > tick || r.At.Y != 0 {
				t.Errorf("a jump of %v m at %v m/s² rises %v m, and lands at %v after %d ticks, not %v s", height, gravity, top, r.At.Y, n, flight)
			}
		}
	}
}

func TestAJumpGetsOntoALedgeOfItsHeightAndNoHigher(t *testing.T) {
	for ledge, want := range map[float64]float64{2: 2, 2.01: 0} {
		r := newRunner(0, 0)
		r.block(-5, -1, 5, 0, solid)
		r.block(0.3, 0, 50, ledge, solid)
		if r.play(1, physics2d.Stride{Jump: true}).play(90, physics2d.Stride{Run: 3}); math.Abs(r.At.Y-want) > 1e-9 {
			t.Errorf("at a ledge of %v m it ends at %v", ledge, r.At)
		}
	}
}

func TestSeamsSnagNothing(t *testing.T) {
	for _, speed := range []float64{0.3, 2, 7, -7, 40} {
		r := newRunner(0, 0.1)
		for i := -200; i < 200; i++ {
			r.block(float64(i)*0.3, -0.2, float64(i+1)*0.3, 0.1, solid)
			r.block(float64(i)*0.3, 1.9, float64(i+1)*0.3, 2.2, solid) // it only just fits
		}
		if r.play(60, physics2d.Stride{Run: speed}).wantAt(t, speed, 0.1); r.falls > 0 {
			t.Errorf("at %v m/s it fell %d times", speed, r.falls)
		}
	}
	r := newRunner(0, 20)
	for i := range 100 {
		r.block(0.3, float64(i)*0.3, 0.6, float64(i+1)*0.3, solid)
	}
	r.play(60, physics2d.Stride{Run: 5}).wantAt(t, 0, 5)
}

func TestSlopesAndSteps(t *testing.T) {
	for degrees, climbs := range map[float64]bool{10: true, 45: true, 50: true, 51: false, 80: false} {
		for _, speed := range []float64{1, 12} {
			r, foot := newRunner(-1, 0), 3/math.Tan(degrees*math.Pi/180)
			r.block(-2, -1, 0, 0, solid)
			r.block(-3, -1, -2, 9, solid)
			r.polygon(geom.V(0, -1), geom.V(0, 0), geom.V(foot, 3), geom.V(300, 3), geom.V(300, -1))
			if r.play(1200, physics2d.Stride{Run: speed}); (r.At.Y == 3) != climbs || !climbs && r.At.Y > 0.01 {
				t.Errorf("at %v m/s up %v° it ends at %v", speed, degrees, r.At)
			}
			if r.play(1300, physics2d.Stride{Run: -speed}).wantAt(t, -1.7, 0); r.falls > 0 {
				t.Errorf("at %v m/s on %v° it fell %d times", speed, degrees, r.falls)
			}
			r.Walked = physics2d.Walked{At: geom.V(foot/2-0.3, 2)}
			if r.play(120, physics2d.Stride{}); (math.Abs(r.At.Y-1.5) < 0.01) != climbs || !r.Grounded() {
				t.Errorf("put on %v° it ends at %v", degrees, r.At)
			}
		}
	}
	for height, want := range map[float64]float64{0.05: 4, 0.3: 4, 0.31: 0.7} {
		r := newRunner(0, 0)
		r.block(-5, -1, 5, 0, solid)
		r.block(1, 0, 2, height, solid)
		r.block(0.8, height+1.8, 3, 5, solid)
		if r.play(120, physics2d.Stride{Run: 2}).wantAt(t, want, 0); r.falls > 0 {
			t.Errorf("it fell at a step of %v m", height)
		}
	}
	r := newRunner(0, 0)
	r.block(-5, -1, 9, 0, solid)
	r.polygon(geom.V(1, 0), geom.V(1.05, 0.2), geom.V(2, 0.2), geom.V(2.05, 0))
	r.add(physics2d.Static, geom.V(3, 0), physics2d.Collider{Shape: geom.NewCircle(0.2)})
	if r.play(300, physics2d.Stride{Run: 1}).wantAt(t, 5, 0); r.falls > 0 {
		t.Error("it fell at a bevelled kerb or a pebble")
	}
}

func TestOneWayPlatformsAndLadders(t *testing.T) {
	r := newRunner(0, 0)
	r.block(-9, -1, 9, 0, solid)
	r.block(-1, 1.3, 1, 1.5, oneWay)
	r.play(60, physics2d.Stride{Run: 2}).play(60, physics2d.Stride{Run: -2}).wantAt(t, 0, 0)
	r.play(1, physics2d.Stride{Jump: true}).play(60, physics2d.Stride{}).wantAt(t, 0, 1.5)
	r.play(1, physics2d.Stride{Drop: true}).play(60, physics2d.Stride{}).wantAt(t, 0, 0)
	r.play(30, physics2d.Stride{Drop: true}).wantAt(t, 0, 0)

	// A ladder of tiles, through a one-way floor and a hole that is only just wide enough.
	for y := range 6 {
		r.block(3.65, float64(y), 4.35, float64(y+1), rungs)
	}
	r.block(2, 2.8, 6, 3, oneWay)
	r.block(0, 5, 3.65, 6, solid)
	r.block(4.35, 5, 9, 6, solid)
	r.falls = 0
	r.play(60, physics2d.Stride{Run: 3.7}).play(60, physics2d.Stride{Climb: 2}).play(60, physics2d.Stride{})
	if !r.Ladder || math.Abs(r.At.Y-2) > 1e-6 {
		t.Errorf("it does not hang on the ladder: %+v", r.Walked)
	}
	if r.play(200, physics2d.Stride{Climb: 2}).wantAt(t, 3.95, 6); !r.Grounded() {
		t.Error("it does not stand on top of the ladder")
	}
	r.play(60, physics2d.Stride{Run: 2}).play(60, physics2d.Stride{Run: -1.7}).wantAt(t, 4.25, 6)
	if r.play(300, physics2d.Stride{Climb: -2}).wantAt(t, 4.05, 0); !r.Grounded() || r.falls > 0 {
		t.Errorf("it came down with %d falls: %+v", r.falls, r.Walked)
	}
}

func TestPlatformsCarryAndPush(t *testing.T) {
	for _, c := range []physics2d.Collider{solid, oneWay} {
		for _, velocity := range []geom.Vec{{X: 3}, {Y: 20}, {Y: -20}, {X: -2, Y: -1}} {
			r := newRunner(0, 0)
			c.Shape = geom.NewBox(2, 0.02)
			lift := r.add(physics2d.Kinematic, geom.V(0, -0.01), c)
			r.play(1, physics2d.Stride{})
			for range 60 {
				r.Move(lift, geom.Pose{At: r.Motion(lift).At.AddScaled(velocity, tick)})
				r.Step(tick)
				r.play(1, physics2d.Stride{Run: 0.5})
			}
			if r.wantAt(t, velocity.X+0.5, velocity.Y); r.falls > 0 || r.Foothold.Ground != lift {
				t.Errorf("it fell off a platform that moves at %v", velocity)
			}
		}
	}
	r := newRunner(0, 0)
	r.block(-9, -1, 9, 0, solid)
	r.block(3, 0, 3.01, 5, solid)
	ram := r.add(physics2d.Kinematic, geom.V(-1, 1), physics2d.Collider{Shape: geom.NewBox(0.1, 1)})
	for i := 1; i <= 60; i++ {
		r.Move(ram, geom.Pose{At: geom.V(float64(i)/10-1, 1)})
		r.Step(tick)
		if r.play(1, physics2d.Stride{}); i == 20 {
			r.wantAt(t, 1.35, 0)
		}
	}
	r.wantAt(t, 2.7, 0)
}

// randomLevel closes a room with walls of no thickness, and fills it. It returns the platforms that move.
func randomLevel(r *runner, random *rand.Rand) (movers []physics2d.BodyID) {
	between := func(lo, hi float64) float64 { return lo + random.Float64()*(hi-lo) }
	line := func(c physics2d.Collider, points ...geom.Vec) {
		c.Shape = geom.NewPolyline(points)
		r.add(physics2d.Static, geom.Vec{}, c)
	}
	line(solid, geom.V(-8, 0), geom.V(8, 0), geom.V(8, 12), geom.V(-8, 12), geom.V(-8, 0))
	for range 22 {
		x, y := float64(random.IntN(32)-16)/2, float64(random.IntN(18))/2
		switch at := geom.V(x, y); random.IntN(10) {
		case 0, 1:
			for i := range 1 + random.IntN(5) {
				r.block(x+float64(i)/2, y, x+float64(i+1)/2, y+0.5, solid)
			}
		case 2:
			r.polygon(at, at.Add(geom.V(between(1, 3), 0)), at.Add(geom.V(between(0, 3), between(0.1, 2.5))))
		case 3:
			line(solid, at, at.Add(geom.V(between(1, 3), float64(random.IntN(3)-1)*between(0, 3))))
		case 4:
			line(oneWay, at, at.Add(geom.V(between(1, 4), float64(random.IntN(3)-1)*between(0, 1))))
		case 5:
			r.add(physics2d.Static, at, physics2d.Collider{Shape: geom.NewCapsule(between(0.1, 1), float64(random.IntN(2))), Offset: geom.Pose{Facing: between(0, 180)}})
		case 6:
			r.add(physics2d.Static, at, physics2d.Collider{Shape: geom.NewBox(between(0.01, 3), between(0.01, 1)), Offset: geom.Pose{Facing: between(0, 180)}})
		case 7:
			r.block(x, y, x+0.5, y+between(1, 5), rungs)
		default:
			movers = append(movers, r.add(physics2d.Kinematic, at, physics2d.Collider{Shape: geom.NewBox(2, between(0.02, 1)), OneWay: random.IntN(2) == 0}))
		}
	}
	return movers
}

// The oracle is the world's own overlaps and rays, which share nothing with a walk's sweeps.
func TestNobodyEntersAWallOrPassesAFloorAndRestIsStill(t *testing.T) {
	walls := physics2d.Filter{WallsOnly: true}
	for seed := range uint64(*levels) {
		random := rand.New(rand.NewPCG(seed, 16))
		r := newRunner(0, 10)
		r.figure.Box.Max.Y, r.figure.MaxSlope = 0.7+random.Float64(), float64(20+random.IntN(60))
		r.figure.StepHeight, r.figure.Gravity = float64(random.IntN(3))*0.2, float64(10+random.IntN(200))
		movers := randomLevel(r, random)
		for !r.Fits(&r.figure, r.At) {
			r.At = geom.V(random.Float64()*14-7, random.Float64()*10)
		}
		middle, core := r.figure.Box.Center(), geom.NewBox(0.6-0.0021, r.figure.Box.Max.Y-0.0021)
		var in physics2d.Stride
		for n := range 900 {
			if in.Jump, in.Drop = random.IntN(40) == 0, random.IntN(60) == 0; random.IntN(25) == 0 {
				in.Run, in.Climb = []float64{0, 1, -1, 4, -4, 9, -9, 30, -30}[random.IntN(9)], float64(random.IntN(3)-1)*3
			}
			for i, id := range movers {
				r.Move(id, geom.Pose{At: r.Motion(id).At.AddScaled(geom.Dir(float64(i*45+n/90*180)), float64(1+i)*tick)})
			}
			r.Step(tick)
			before := r.Walked
			r.play(1, in)
			if in := r.AppendOverlaps(nil, core, geom.Pose{At: r.At.Add(middle)}, walls); len(in) > 0 {
				t.Fatalf("level %d, tick %d: from %+v it is in %v at %v", seed, n, before, in, r.At)
			}
			if math.Abs(r.At.X) > 8 || r.At.Y < -0.002 || r.At.Y > 12 || r.Blocked(before.At.Add(middle), r.At.Add(middle), walls) && r.At.Dist(before.At) < 0.5 {
				t.Fatalf("level %d, tick %d: from %+v it passed through a wall to %v", seed, n, before, r.At)
			}
			if !in.Drop && !before.Ladder && in.Climb == 0 && r.Carried.IsZero() {
				feet := geom.V(0, 0.002)
				for _, hit := range r.AppendHits(nil, physics2d.Cast{From: before.At.Add(feet), Dir: r.At.Sub(before.At).Unit(), Length: r.At.Dist(before.At)}, physics2d.Filter{Mask: 1}) {
					if r.Colliders(hit.Body)[0].OneWay && r.Kind(hit.Body) == physics2d.Static && hit.Normal.Y == 1 && before.Airborne && r.At.X == before.At.X {
						t.Fatalf("level %d, tick %d: from %+v it fell through a one-way platform", seed, n, before)
					}
				}
			}
			if n%100 == 99 {
				still := *r
				still.figure.StaticOnly = true
				rest := still.play(150, physics2d.Stride{}).Walked
				if still.play(1, physics2d.Stride{}); still.At != rest.At || still.Foothold != rest.Foothold || rest.Ground == 0 {
					t.Fatalf("level %d, tick %d: at rest it goes from %+v to %+v", seed, n, rest, still.Walked)
				}
			}
		}
	}
}

func BenchmarkWalk(b *testing.B) {
	r := newRunner(0, 0)
	for i := -20; i < 20; i++ {
		r.block(float64(i), -1, float64(i+1), 0, solid)
	}
	b.ReportAllocs()
	for n := 0; b.Loop(); n++ {
		r.play(1, physics2d.Stride{Run: float64(n/100%2*4 - 2)})
	}
}
