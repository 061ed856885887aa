package sandbox_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/recollection"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// randomScene returns walls, doors, guards and thieves scattered over a square
// that grows with their number, and a script of provocations.
func randomScene(seed uint64, guards int, seconds float64) string {
	r := rand.New(rand.NewPCG(seed, 1))
	half, walls, thieves := 8+float64(guards)/6, guards+2, 1+guards/4
	spot := func() string { return fmt.Sprintf("%.2f, %.2f", (2*r.Float64()-1)*half, (2*r.Float64()-1)*half) }
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, "  - {"+format+"}\n", args...) }

	b.WriteString(cast)
	for i := range walls {
		line("id: w%d, archetype: wall, at: [%s], facing: %d, door: {}, height: %s, shape: %s", i, spot(), r.IntN(180), pick("0", "0", "1"),
			pick("{box: [4, 0.5]}", "{circle: 1}", "{polyline: [[-2, 0], [2, 0], [2, 2]]}", "{polygon: [[0, 0], [3, 0], [3, 3], [2, 1]]}"))
	}
	for i := range guards {
		role := pick("facing: 90", "pan: {speed: 90}", fmt.Sprintf("patrol: [[%s], [%s]]", spot(), spot()))
		if i%4 > 1 {
			role = fmt.Sprintf("party: {leader: g%d, formation: %s}", i/4*4, pick(formations...))
		}
		line(`id: g%d, archetype: guard, at: [%s], %s, health: 30, leash: %s, shout: {tier: %s}, behavior: {investigate_at: %s},
      alert: {hold: {suspicious: %s, alert: %s, combat: %s}}, keys: {seen: {type: vector, temporal: true, duration: 3, decay: %s}},
      sensors: {eyes: {range: 6, interval: %s, outputs: {position: seen}}, ears: {type: auditory, muffled_by: {wall: 0.5}}}`,
			i, spot(), role, pick("4", "9", "99"), pick("alert", "combat"), pick("suspicious", "alert"),
			pick("0", "1", "2"), pick("0", "1", "2"), pick("0", "1", "3"), pick("linear", "exponential"), pick("0", "0.1", "0.5"))
	}
	for i := range thieves {
		line("id: t%d, archetype: thief, health: 50, path: [[0, %s], [%v, %s], [%v, %s]]", i, spot(), seconds/2, spot(), seconds, spot())
	}
	line("id: zed, archetype: thief, speed: 2, at: [1000, 0]")
	b.WriteString("script:\n")
	for range 2 * guards {
		guard, thief := fmt.Sprint("g", r.IntN(guards)), fmt.Sprint("t", r.IntN(thieves))
		line("at: %.1f, %s", r.Float64()*seconds*0.8, pick(
			"noise: {position: ["+spot()+"]}", "throw: {object: "+thief+", to: ["+spot()+"]}", "damage: {object: "+guard+", source: "+thief+"}",
			"respawn: "+guard, "radio: "+guard, fmt.Sprint("toggle: w", r.IntN(walls)), "teleport: {object: "+guard+", to: ["+spot()+"]}",
			"stance: {object: "+thief+", to: "+pick("crouch", "run")+"}"))
	}
	return b.String()
}

// glimpse is what the invariants remember of a guard from one tick to the next.
type glimpse struct {
	tier     alert.Tier
	home     geom.Vec
	news     alert.Stimulus
	memories [2]recollection.Memory // its contacts, and its temporal key
}

func TestInvariantsOverRandomScenes(t *testing.T) {
	const seconds = 20
	counts := map[scenes.EventKind]int{}
	for seed := range uint64(30) {
		p := playScene(t, resolved(t, randomScene(seed, 8, seconds)))
		before := map[string]glimpse{}
		p.each = func() {
			for o := range p.Frame().Actors() {
				if !o.Spec.IsAgent() {
					continue
				}
				now := glimpse{o.Alert.Tier, o.Leash.Home, o.Alert.Last, [2]recollection.Memory{slices.Clone(o.Contacts), slices.Clone(o.Senses.Memories[0])}}
				if was, ok := before[o.Spec.ID]; ok {
					if broken := brokenInvariant(p, o, was, now); broken != "" {
						t.Fatalf("seed %d at %.2f s: %s %s", seed, p.now(), o.Spec.ID, broken)
					}
				}
				before[o.Spec.ID] = now
			}
		}
		for _, e := range p.until(seconds).log {
			counts[e.Kind]++
		}
	}
	for _, kind := range []scenes.EventKind{scenes.AlertChanged, scenes.Told, scenes.LeashBroken, scenes.Returned, scenes.Died, scenes.Closed} {
		if counts[kind] < 3 {
			t.Errorf("the scenes are too tame: %d %v events", counts[kind], kind)
		}
	}
}

func brokenInvariant(p *play, o sandbox.Object, was, now glimpse) string {
	happened := func(kinds ...scenes.EventKind) bool {
		return slices.ContainsFunc(p.Events(), func(e sandbox.Event) bool { return e.Object == o.Spec.ID && slices.Contains(kinds, e.Kind) })
	}
	stoodDown := slices.ContainsFunc(p.Events(), func(e sandbox.Event) bool { return e.Object == o.Spec.ID && e.Cause == "kill" })
	reset := stoodDown || happened(scenes.LeashBroken, scenes.Respawned, scenes.Died)
	if now.tier+1 < was.tier && !reset {
		return fmt.Sprintf("drops from %v to %v", was.tier, now.tier)
	}
	if now.home != was.home {
		return fmt.Sprintf("moves home from %v to %v", was.home, now.home)
	}
	if o.Leash.Returning && o.Alert.Enabled {
		return "is provoked on its way home"
	}
	if hit, ok := p.Frame().Physics().Nearest(o.At, 0.35, physics2d.Filter{WallsOnly: true}); ok && o.Present {
		return fmt.Sprintf("is %.3f m from a wall, with a radius of 0.4 m", hit.Distance)
	}
	eyes := o.Senses.Sensors[0]
	stimulated := (eyes.Tick == p.Tick() && len(eyes.Signals) > 0) || happened(scenes.Heard, scenes.Told, scenes.Damaged) ||
		(o.Alert.Last.Means == alert.Shared && o.Alert.Last != was.news) // a party shares without an event
	for i, settings := range []*recollection.Settings{&o.Spec.Memory, &o.Spec.Rig.Temporal[0].Settings} {
		for _, e := range now.memories[i] {
			if !stimulated && (!slices.Contains(was.memories[i], e) || settings.Confidence(e, p.Tick()) > settings.Confidence(e, p.Tick()-1)) {
				return fmt.Sprintf("comes to believe %+v with no stimulus", e)
			}
		}
	}
	return ""
}

// In one of two runs an extra enemy hops about among the guards, wherever he is neither perceived nor touched.
func TestUnperceivedTargetChangesNoDecision(t *testing.T) {
	const seconds = 12
	hops := 0
	for seed := range uint64(12) {
		scene, r := resolved(t, randomScene(seed, 8, seconds)), rand.New(rand.NewPCG(seed, 2))
		quiet, haunted := playScene(t, scene), playScene(t, scene)
		for tick := 1; tick < ai.Ticks(seconds); tick++ {
			// The quiet run plays first, to tell where the guards will be looking.
			quiet.Step()
			to := geom.V(r.Float64()*20-10, r.Float64()*20-10)
			if hidden(quiet.Frame(), to) && hidden(haunted.Frame(), to) {
				hops++
			} else {
				to = geom.V(1000, 0)
			}
			if err := haunted.Apply(scenes.Command{Teleport: &scenes.Teleport{Object: "zed", To: to}}); err != nil {
				t.Fatal(err)
			}
			haunted.Step()
			for o := range quiet.Frame().Actors() {
				if other := haunted.get(o.Spec.ID); o.Spec.IsAgent() && !reflect.DeepEqual(o.State, other.State) {
					t.Fatalf("seed %d at tick %d, with zed at %v:\n%+v\n%+v", seed, tick, to, o.State, other.State)
				}
			}
		}
	}
	if hops < 1000 {
		t.Errorf("he came among the guards only %d times", hops)
	}
}

// hidden reports whether a body at a point would be clear of everything, and out of every guard's cone.
func hidden(f sandbox.Frame, at geom.Vec) bool {
	if _, near := f.Physics().Nearest(at, 0.7, physics2d.Filter{Mask: physics2d.AllLayers}); near {
		return false
	}
	for o := range f.Actors() {
		if way := at.Sub(o.At); o.Spec.IsAgent() && way.Len() < 7 && way.Unit().Dot(geom.Dir(o.Facing)) > 0 {
			return false
		}
	}
	return true
}

func TestWorkersNeverChangeAResult(t *testing.T) {
	const seconds = 2
	workersAgree(t, resolved(t, randomScene(1, 330, seconds)), seconds) // enough batches for three workers
	workersAgree(t, resolved(t, stealthScene(1, 200, seconds)), seconds/2)
}

func workersAgree(t *testing.T, scene *scenes.Scene, seconds float64) {
	one := sandbox.New(scene, sandbox.Options{Workers: 1})
	others := []*sandbox.World{sandbox.New(scene, sandbox.Options{Workers: 2}), sandbox.New(scene, sandbox.Options{Workers: 7})}
	for one.Tick() < ai.Ticks(seconds) {
		one.Step()
		for _, other := range others {
			if other.Step(); other.Hash() != one.Hash() || !reflect.DeepEqual(other.Events(), one.Events()) {
				t.Fatalf("the runs differ at tick %d", one.Tick())
			}
		}
	}
}

func TestRunGoesOnExactlyFromAnySnapshot(t *testing.T) {
	const seconds = 8
	for seed := range uint64(8) {
		text := randomScene(seed, 12, seconds)
		if seed >= 4 {
			text = stealthScene(seed, 10, seconds)
		}
		scene := resolved(t, text)
		straight, seeker := playScene(t, scene), playScene(t, scene)
		hashes, snapshots := map[int]uint64{}, [][]uint64{}
		straight.each = func() {
			if hashes[straight.Tick()] = straight.Hash(); straight.Tick()%sandbox.KeyframeTicks == 0 {
				snapshots = append(snapshots, straight.AppendSnapshot(nil))
			}
		}
		straight.until(seconds)
		seeker.each = func() {
			if seeker.Hash() != hashes[seeker.Tick()] {
				t.Fatalf("seed %d differs at tick %d", seed, seeker.Tick())
			}
		}
		for _, snapshot := range slices.Backward(snapshots) {
			if err := seeker.Restore(snapshot); err != nil {
				t.Fatal(err)
			}
			seeker.until(min(seeker.now()+2, seconds))
		}
	}
}
