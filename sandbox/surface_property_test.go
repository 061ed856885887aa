package sandbox_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/nav"
	"sightline/ai/stealth"
	"sightline/internal/surface"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/internal/scenetest"
	"sightline/scenes"
)

var platformLevels = flag.Uint64("platforms", 0, "how many random side-view levels each property is tried on, if not the usual few")

func levelsToTry(usual uint64) uint64 { return max(usual, *platformLevels) }

// platforms returns a random level with a guard called gus, and his map.
func platforms(t testing.TB, seed uint64) (*play, *surface.Map) {
	p := playScene(t, resolved(t, scenetest.RandomPlatforms(seed)+"  - {id: gus, archetype: body, at: [12, 12.9]}\n"))
	return p, p.Frame().Surfaces(p.get("gus"), stealth.Walk)
}

func (p *play) apply(c scenes.Command) {
	p.t.Helper()
	if err := p.Apply(c); err != nil {
		p.t.Fatal(err)
	}
}

// wantOutOfWalls asks the world's own overlap query, which the side view's motion does not use.
func (p *play) wantOutOfWalls(o sandbox.Object, box geom.Rect) {
	p.t.Helper()
	size := box.Grow(-0.003).Size()
	at := geom.Pose{At: o.At.Add(box.Center())}
	if in := p.Frame().Physics().AppendOverlaps(nil, geom.NewBox(size.X, size.Y), at, physics2d.Filter{WallsOnly: true}); len(in) > 0 {
		p.t.Fatalf("at tick %d %s is in a wall at %v", p.Tick(), o.Spec.ID, o.At)
	}
}

// stride has gus driven for a tick, by the commands that a player gives.
func (p *play) stride(b *surface.Body, in physics2d.Stride) {
	p.apply(scenes.Command{Drive: &scenes.Drive{Object: "gus", Direction: geom.V(in.Run/b.Speed, in.Climb/b.ClimbSpeed)}})
	if in.Jump {
		p.apply(scenes.Command{Jump: "gus"})
	}
	if in.Drop {
		p.apply(scenes.Command{DropThrough: "gus"})
	}
	p.Step()
	p.wantOutOfWalls(p.get("gus"), b.Box)
}

func TestEveryLinkWorksInARealRun(t *testing.T) {
	counts := map[string]int{}
	for seed := range levelsToTry(6) {
		p, m := platforms(t, seed)
		pose := func() surface.Pose { return surface.Pose{At: p.get("gus").At, Foothold: p.get("gus").Foothold} }
		goTo := func(to geom.Vec) bool {
			var w surface.Walker
			for range ai.TickRate {
				in, there := w.Approach(&m.Body, pose(), to, 1)
				if there {
					return !pose().Airborne && math.Abs(pose().At.Y-to.Y) < 0.03
				}
				p.stride(&m.Body, in)
			}
			return false
		}
		for i := range m.Links {
			l := &m.Links[i]
			from, to := m.Spots[l.From], m.Spots[l.To]
			p.apply(scenes.Command{Teleport: &scenes.Teleport{Object: "gus", To: from.At}})
			if from.Ladder {
				p.stride(&m.Body, physics2d.Stride{Climb: 1e-3})
			} else {
				p.stride(&m.Body, physics2d.Stride{})
			}
			if !l.Along {
				w := surface.Walker{Legs: []surface.Leg{m.Leg(l)}}
				for in, crossing := w.Begin(&m.Body, pose()); crossing; in, crossing = w.Cross(&m.Body, pose()) {
					p.stride(&m.Body, in)
				}
			}
			if landed := pose().At; landed.Dist(to.At) > 1.2 || !goTo(to.At) || pose().Ladder != to.Ladder {
				t.Errorf("seed %d: the %v from %v to %v (along: %v) ends at %v, and then %v", seed, l.Move, from.At, to.At, l.Along, landed, pose())
			}
			counts[fmt.Sprint(l.Move, " ", l.Along)]++
		}
	}
	t.Log(counts)
	for _, kind := range []string{"walk true", "climb true", "climb false", "jump false", "drop false"} {
		if counts[kind] < 50 {
			t.Errorf("only %d links are %s", counts[kind], kind)
		}
	}
}

// Guards are sent between random spots. Each arrives just when the graph has a way, by the legs that he planned at first.
func TestGuardsGoWhereTheGraphSaysTheyCan(t *testing.T) {
	const guards, seconds = 24, 45
	arrived, shutOut := 0, 0
	for seed := range levelsToTry(8) {
		_, m := platforms(t, seed)
		r := rand.New(rand.NewPCG(seed, 1))
		ground := func() int32 {
			for {
				if i := r.Int32N(int32(len(m.Spots))); !m.Spots[i].Ladder {
					return i
				}
			}
		}
		text, trips := scenetest.RandomPlatforms(seed), map[string][2]int32{}
		for i := range guards {
			id, trip := fmt.Sprint("g", i), [2]int32{ground(), ground()}
			from, to := m.Spots[trip[0]].At, m.Spots[trip[1]].At
			text += fmt.Sprintf("  - {id: %s, archetype: body, at: [%v, %v], patrol: [[%v, %v]]}\n", id, from.X, from.Y, to.X, to.Y)
			trips[id] = trip
		}
		p, legs := playScene(t, resolved(t, text)), map[string]int{}
		p.each = func() {
			for o := range p.Frame().Actors() {
				if p.Tick()%5 == 0 {
					p.wantOutOfWalls(o, m.Body.Box)
				}
				if before, known := legs[o.Spec.ID]; known && len(o.Trek.Legs) > before {
					t.Errorf("seed %d: %s has had to plan again at %v", seed, o.Spec.ID, o.At)
				}
				if p.Tick() > 1 {
					legs[o.Spec.ID] = len(o.Trek.Legs)
				}
			}
		}
		p.until(seconds)
		for id, trip := range trips {
			o, goal := p.get(id), m.Spots[trip[1]].At
			switch can := m.Reachable(trip[0])[trip[1]]; {
			case can && (o.At.Dist(goal) > 0.06 || o.Walker.Status != nav.Arrived):
				t.Errorf("seed %d: %s is %v at %v, on the way from %v to %v", seed, id, o.Walker.Status, o.At, m.Spots[trip[0]].At, goal)
			case can:
				arrived++
			case o.Walker.Status != nav.Unreachable:
				t.Errorf("seed %d: %s is %v at %v, with no way to %v", seed, id, o.Walker.Status, o.At, goal)
			default:
				shutOut++
			}
		}
	}
	if t.Logf("%d arrived and %d had no way", arrived, shutOut); arrived < 50 || shutOut < 20 {
		t.Error("that is too few to tell")
	}
}

// mash tries every key every three ticks, and returns where a body gets to walk, or to stand however briefly. It knows
// nothing of the graph.
func mash(w *physics2d.World, b surface.Body, start geom.Vec, briefly bool) (stood []geom.Vec) {
	f := physics2d.Figure{Box: b.Box, Gravity: b.Gravity, MaxSlope: b.MaxSlope, StepHeight: b.StepHeight, JumpHeight: b.JumpHeight, StaticOnly: true}
	type key struct {
		x, y, rise     int
		flying, ladder bool
	}
	seen := map[key]bool{}
	for queue := []physics2d.Walked{w.Walk(&f, start, physics2d.Foothold{}, physics2d.Stride{}, ai.Seconds(1))}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		keys := []physics2d.Stride{{}, {Climb: b.ClimbSpeed}}
		if !from.Airborne {
			keys = append(keys, physics2d.Stride{Jump: true}, physics2d.Stride{Drop: true}, physics2d.Stride{Climb: -b.ClimbSpeed})
		}
		for _, pressed := range keys {
			for _, run := range [...]float64{-b.Speed, 0, b.Speed} {
				now, in := from, pressed
				in.Run = run
				for tick := 0; tick < 3 && (tick == 0 || !now.Landed); tick++ {
					now, in.Jump, in.Drop = w.Walk(&f, now.At, now.Foothold, in, ai.Seconds(1)), false, false
				}
				k := key{int(now.At.X / b.Speed * 30), int(now.At.Y * 5), int(math.Floor(now.Rise / b.Gravity * 20)), now.Airborne, now.Ladder}
				if now.Ladder {
					k.y = int(now.At.Y / b.ClimbSpeed * 30)
				}
				if seen[k] {
					continue
				}
				if seen[k], queue = true, append(queue, now); now.Grounded() && (briefly || from.Grounded() && now.At.X != from.At.X) {
					stood = append(stood, now.At)
				}
			}
		}
	}
	return stood
}

// The graph must reach no floor that a slightly stronger body cannot get to by mashing keys. It tries fewer moves than
// there are, and one that it lacks can cut off many floors. So it may miss none of those that a slightly weaker body gets to
// in the usual few levels, and one in twelve in a long sweep.
func TestReachAgreesWithMashingKeys(t *testing.T) {
	reachable, not, missed := 0, 0, 0
	for seed := range levelsToTry(3) {
		p, m := platforms(t, seed)
		start := m.Spots[0].At
		for _, s := range m.Spots {
			if !s.Ladder && s.At.Y < start.Y {
				start = s.At
			}
		}
		floors := func(scale float64) map[int32]geom.Vec {
			b, found := m.Body, map[int32]geom.Vec{}
			b.Speed, b.JumpHeight = b.Speed*scale, b.JumpHeight*scale
			for _, at := range mash(p.Frame().Physics(), b, start, scale > 1) {
				if spot, ok := m.Locate(at, false); ok && m.Spots[spot].At.Dist(at) < 0.15 {
					found[m.Spots[spot].Surface] = at
				}
			}
			return found
		}
		weaker, stronger := floors(0.95), floors(1.12)
		first, _ := m.Locate(start, false)
		judged := map[int32]bool{}
		for spot, reached := range m.Reachable(first) {
			s := m.Spots[spot]
			if s.Ladder || judged[s.Surface] {
				continue
			}
			judged[s.Surface] = true
			if at, mashed := weaker[s.Surface]; mashed && !reached {
				t.Logf("seed %d: the graph has no way to %v", seed, at)
				missed++
			} else if _, mashed = stronger[s.Surface]; !mashed && reached {
				t.Errorf("seed %d: mashing finds no way to %v", seed, s.At)
			} else if reached {
				reachable++
			} else {
				not++
			}
		}
	}
	if missed > 0 && (*platformLevels == 0 || missed > reachable/12) {
		t.Errorf("%d floors were missed", missed)
	}
	if t.Logf("%d floors can be reached, %d cannot and %d were missed", reachable, not, missed); reachable < 15 || not < 5 {
		t.Error("that is too few to tell")
	}
}

// A graph that has been mended must be the one that is built from nothing, or a seek would change a run.
func TestMendedGraphIsTheFreshOne(t *testing.T) {
	for seed := range levelsToTry(4) {
		// The level is three times as wide, so that some of it is left alone.
		text := scenetest.RandomPlatforms(seed)
		for i := range 12 {
			text += fmt.Sprintf("  - {id: far%d, layer: wall, at: [%d, %d], shape: {box: [3, 0.5]}}\n", i, 27+4*i, 14-i%3)
		}
		p := playScene(t, resolved(t, text+"  - {id: gus, archetype: body, at: [12, 12.9]}\n"))
		r := rand.New(rand.NewPCG(seed, 2))
		for edit := range 4 {
			id := []string{fmt.Sprint("w", 5+r.IntN(17)), fmt.Sprint("far", r.IntN(12))}[edit%2]
			p.do([]string{"remove: " + id, fmt.Sprintf("set: {%s.at: [%d, %d]}", id, r.IntN(70), r.IntN(14))}[r.IntN(2)]).until(p.now() + 0.02)
			mended := p.Frame().Surfaces(p.get("gus"), stealth.Walk)
			// No graph is kept for a body whose gravity differs in its last bits.
			body := mended.Body
			for range edit + 1 {
				body.Gravity = math.Nextafter(body.Gravity, 0)
			}
			fresh := surface.NewAtlas(p.Frame().Physics(), nil).Map(&body, nil)
			if linksOf(mended) != linksOf(fresh) {
				t.Errorf("seed %d, edit %d: the mended graph has %d links and the fresh one %d", seed, edit, len(mended.Links), len(fresh.Links))
			}
		}
	}
}

func linksOf(m *surface.Map) string {
	var b strings.Builder
	for _, l := range m.Links {
		fmt.Fprintln(&b, l.Move, m.Spots[l.From].At, m.Spots[l.To].At)
	}
	return b.String()
}
