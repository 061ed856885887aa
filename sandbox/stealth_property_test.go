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
	"sightline/ai/event"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// stealthScene returns rooms with doors and smoke, guards, servants and guests, and intruders who use every command.
// All that the script does, it does in the first so many seconds.
func stealthScene(seed uint64, guards int, seconds float64) string {
	r := rand.New(rand.NewPCG(seed, 9))
	half := 6 + float64(guards)/5
	spot := func() string { return fmt.Sprintf("%.2f, %.2f", (2*r.Float64()-1)*half, (2*r.Float64()-1)*half) }
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, "  - {"+format+"}\n", args...) }

	b.WriteString(cast)
	for i := range 4 {
		x := (float64(i) - 1.5) * half / 2
		line("archetype: wall, at: [%v, 5.7], shape: {box: [0.3, 10]}", x)
		line("archetype: wall, at: [%v, -5.7], shape: {box: [0.3, 10]}", x)
		line("id: d%d, archetype: wall, at: [%v, 0], shape: {box: [0.2, 1.4]}, door: {open: %s, locked: %s}", i, x, pick("true", "false"), pick("true", "false", "false"))
		line("layer: glass, solid: false, at: [%s], shape: {circle: 1.5}", spot())
	}
	for i := range guards {
		role := pick("team: servants, behavior: {reaction: report}", "team: servants, behavior: {reaction: flee}", "pack: watch", "team: guests", "shout: {tier: suspicious}",
			"leash: {radius: 5, anchor: engagement, give_up_after: 1}", "turn: fixed, shape: {box: [0.7, 0.7]}")
		if i == 1 || i == 2 {
			role = "party: g0"
		}
		line(`id: g%d, archetype: guard, at: [%s], patrol: [[%s], [%s]], %s, health: 20, corpse: true, notices: [bodies, doors], opens_doors: true, closes_doors: %s,
      buff: {grace: 0.5}, sensors: {eyes: {range: 6, interval: %s, only: anyone, obscured_by: {glass: 0.3}, offset: [0.5, 0], pull_back: true},
      ears: {type: auditory, muffled_per_metre: {wall: 0.9}}, whisker: {type: ray, length: 2, continuous: true, obstructed_by: [wall]}}`,
			i, spot(), spot(), spot(), role, pick("true", "false"), pick("0", "0.1", "0.5"))
	}
	line("id: t0, archetype: thief, speed: 2, at: [%s], disguise: guards, threat_factor: 2, attack: {range: 3}", spot())
	line("id: t1, archetype: thief, health: 60, corpse: true, path: [[0, %s], [%v, %s]]", spot(), seconds, spot())
	line("id: zed, archetype: thief, speed: 2, at: [1000, 0]")
	b.WriteString("attitudes: {guards: {servants: friendly, guests: neutral}, servants: {guests: neutral}}\n")
	b.WriteString("ambient_light: 0.6\nlights: [{follows: g0}, {follows: t1, fov: 90}]\nscript:\n")
	for range 3 * guards {
		at, guard, where := r.Float64()*seconds*0.9, fmt.Sprint("g", r.IntN(guards)), spot()
		command := pick("heal: {object: t1, source: t0}", "taunt: {object: "+guard+", source: t0}", "push: {object: "+guard+", by: ["+spot()+"]}",
			"damage: {object: "+guard+", source: "+fmt.Sprint("g", r.IntN(guards))+"}", "attack: {object: t0, target: "+guard+"}", fmt.Sprint("toggle: d", r.IntN(4)),
			"drive: {object: t0, direction: ["+spot()+"]}", "drop: t0", "take_down")
		if command != "take_down" {
			line("at: %.1f, %s", at, command)
			continue
		}
		line("at: %.1f, teleport: {object: %s, to: [%s]}", at, guard, where)
		line("at: %.1f, teleport: {object: t0, to: [%s]}", at, where)
		line("at: %.1f, take_down: {object: t0, target: %s}", at, guard)
		line("at: %.1f, drag: {object: t0, target: %s}", at, guard)
	}
	return b.String()
}

func TestPinnedStealthHasNoDifference(t *testing.T) {
	counts := map[scenes.EventKind]int{}
	for seed := range uint64(12) {
		repeatPinned(t, seed, resolved(t, stealthScene(seed, 8, 10)), 12, counts)
	}
	wantLively(t, counts, "noticed", "healed", "taunted", "pushed", "grabbed", "dropped", "offended", "opened", "closed", "told", "died")
}

func TestEvidenceNeverKeepsALevelAlertForEver(t *testing.T) {
	noticed := 0
	for seed := range uint64(8) {
		// With no guests, nobody is left who has an enemy.
		p := playScene(t, resolved(t, strings.ReplaceAll(stealthScene(seed, 7, 10), "team: guests", "team: guards"))).until(10)
		p.do("remove: t0").do("remove: t1")
		last := p.Tick()
		p.each = func() {
			if slices.ContainsFunc(p.Events(), func(e sandbox.Event) bool { return e.Kind == event.Noticed }) {
				last = p.Tick()
			}
		}
		// The longest that one clue can last is a witness's run, then the walk to look, and then the holds.
		calm := func() bool {
			for o := range p.Frame().Actors() {
				if o.Alert.Tier > alert.Unaware {
					return false
				}
			}
			return true
		}
		for p.until(40); !calm(); p.until(p.now() + 1) {
			if p.Tick() > last+ai.Ticks(110) {
				t.Fatalf("seed %d is still alert at %v s", seed, p.now())
			}
		}
		seen, moves := map[[2]string]int{}, map[string]int{}
		for _, e := range p.log {
			if e.Kind == event.Opened || e.Kind == event.Closed {
				moves[e.Object]++
			} else if key := [2]string{e.Object, e.Target}; e.Kind == event.Noticed {
				if seen[key] == moves[e.Target]+1 {
					t.Errorf("seed %d: %v again", seed, e)
				}
				seen[key] = moves[e.Target] + 1
				noticed++
			}
		}
	}
	if noticed < 15 {
		t.Errorf("only %d things were noticed", noticed)
	}
}

// In one of two runs a friend's body hops about among the guards, wherever nobody can see it.
func TestUnperceivedEvidenceChangesNoDecision(t *testing.T) {
	hops := 0
	for seed := range uint64(6) {
		text := strings.Replace(stealthScene(seed, 6, 8), "id: zed, archetype: thief,", "id: zed, archetype: walker, health: 1, corpse: true,", 1)
		scene, r := resolved(t, text), rand.New(rand.NewPCG(seed, 3))
		quiet, haunted := playScene(t, scene).do("damage: {object: zed}"), playScene(t, scene).do("damage: {object: zed}")
		for quiet.Tick() < ai.Ticks(8) {
			quiet.Step()
			to := geom.V(r.Float64()*24-12, r.Float64()*24-12)
			if hidden(quiet.Frame(), to) && hidden(haunted.Frame(), to) && farFromAll(quiet.Frame(), to, 3.5) {
				hops++
			} else {
				to = geom.V(1000, 0)
			}
			haunted.do(fmt.Sprintf("teleport: {object: zed, to: [%v, %v]}", to.X, to.Y)).Step()
			for o := range quiet.Frame().Actors() {
				if other := haunted.get(o.Spec.ID); o.Spec.IsAgent() && !reflect.DeepEqual(o.State, other.State) {
					t.Fatalf("seed %d at tick %d, with the body at %v:\n%+v\n%+v", seed, quiet.Tick(), to, o.State, other.State)
				}
			}
		}
	}
	if hops < 300 {
		t.Errorf("the body came among them only %d times", hops)
	}
}

func farFromAll(f sandbox.Frame, at geom.Vec, gap float64) bool {
	for o := range f.Actors() {
		if o.Spec.IsAgent() && o.At.Dist(at) < gap {
			return false
		}
	}
	return true
}
