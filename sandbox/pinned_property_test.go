package sandbox_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// eventfulScene adds to a random scene spawns, live edits, and a rule on every kind of event that changes what is sensed.
func eventfulScene(seed uint64, seconds float64) string {
	r := rand.New(rand.NewPCG(seed, 7))
	guard := func() string { return fmt.Sprint("g", r.IntN(8)) }
	spot := func() string { return fmt.Sprintf("[%.1f, %.1f]", r.Float64()*12-6, r.Float64()*12-6) }
	var b strings.Builder
	const caged = `  - {id: cage, archetype: wall, at: [30, 0], shape: {polyline: [[-2, -2], [2, -2], [2, 2], [-2, 2], [-2, -2]]}}
  - {id: inmate, archetype: guard, at: [30, 0], patrol: [[31, 1], [40, 0], [30, 9]]}
script:
`
	b.WriteString(strings.NewReplacer("duration: 600", fmt.Sprint("duration: ", seconds), "script:\n", caged).Replace(randomScene(seed, 8, seconds)))
	for range 12 {
		commands := []string{
			"spawn: {archetype: guard, at: " + spot() + "}",
			"spawn: {id: late, archetype: thief, at: " + spot() + "}",
			"set: {" + guard() + ".leash: false}",
			"set: {" + guard() + ".leash.radius: 2, guard.attack.range: 2}",
			"set: {g3.party.snap: true, g0.buff: {damage: 2}}",
			"set: {" + guard() + ".present: false}",
			"set: {" + guard() + ".at: " + spot() + "}",
			"set: {t0.sensors.eyes: {type: optical, fov: 360}, t0.attack: {range: 4, damage: 15}}",
			"drive: {object: " + guard() + ", direction: [1, 0]}",
			"release: " + guard(),
			"remove: " + guard(),
			"break_off: " + guard(),
		}
		fmt.Fprintf(&b, "  - {at: %.1f, %s}\n", r.Float64()*seconds*0.8, commands[r.IntN(len(commands))])
	}
	b.WriteString("  - {at: 1, spawn: {id: t1, archetype: thief, at: [0, 0]}}\n") // which fails
	b.WriteString("on:\n  - {event: died, after: 1, do: [{respawn: $object}]}\n")
	b.WriteString("  - {event: leash_broken, do: [{open: w0}, {close: w0}, {spawn: {archetype: thief, at: [0, 0]}}]}\n")
	for _, kind := range scenes.Detected.Options() {
		fmt.Fprintf(&b, "  - {event: %s, once: true, do: [{set: {%s.sensors.eyes.fov: %d}}, {radio: %s}]}\n", kind, guard(), 60+r.IntN(300), guard())
	}
	return b.String()
}

func describe(events []sandbox.Event) []string {
	var lines []string
	for _, e := range events {
		lines = append(lines, e.String())
	}
	return lines
}

// repeatPinned plays a scene beside a run that is pinned to it, and counts the events. With no change, the pinned
// run must have its source's sensing, tiers, events and rule firings on every tick.
func repeatPinned(t *testing.T, seed uint64, scene *scenes.Scene, seconds float64, counts map[scenes.EventKind]int) {
	source := sandbox.New(scene, sandbox.Options{Workers: 1})
	pinned := sandbox.New(scene, sandbox.Options{Workers: 1, Pin: source})
	for source.Tick() < ai.Ticks(seconds) {
		source.Step()
		pinned.Step()
		if want, got := describe(source.Events()), describe(pinned.Events()); !slices.Equal(want, got) {
			t.Fatalf("seed %d, tick %d: the source has\n%s\nand the pinned run\n%s", seed, source.Tick(), strings.Join(want, "\n"), strings.Join(got, "\n"))
		}
		if d, differ := sandbox.ComparePinned(source.Frame(), pinned.Frame()); differ {
			t.Fatalf("seed %d, tick %d: %v", seed, source.Tick(), d)
		}
		if !slices.Equal(source.Frame().Firings(), pinned.Frame().Firings()) {
			t.Fatalf("seed %d, tick %d: other rules fire", seed, source.Tick())
		}
		for _, e := range source.Events() {
			counts[e.Kind]++
		}
	}
}

func wantLively(t *testing.T, counts map[scenes.EventKind]int, events ...string) {
	for _, word := range events {
		var kind scenes.EventKind
		if err := kind.UnmarshalText([]byte(word)); err != nil || counts[kind] < 3 {
			t.Errorf("the scenes are too tame: %d %s events (%v)", counts[kind], word, err)
		}
	}
}

func TestPinnedWithNoChangeHasNoDifference(t *testing.T) {
	const seconds = 12
	counts := map[scenes.EventKind]int{}
	for seed := range uint64(20) {
		repeatPinned(t, seed, resolved(t, eventfulScene(seed, seconds)), seconds, counts)
	}
	wantLively(t, counts, "attack", "mode", "leash_broken", "returned", "died", "spawned", "buffed", "unreachable", "command_failed")
}

// The same holds when the source is a recording, from its start and from part way through.
func TestPinnedForkOfARecordingHasNoDifference(t *testing.T) {
	const seconds = 8
	for seed := range uint64(6) {
		source := replay.Source{Scene: resolved(t, eventfulScene(seed, seconds))}
		recording, err := source.Record(t.Context(), replay.Change{}, source.Last(), replay.Options{Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		log := func(c replay.Change) (lines []string) {
			err := replay.Source{Scene: source.Scene, Recording: recording}.Play(t.Context(), c, source.Last(), replay.Options{Workers: 1},
				func(f sandbox.Frame, events []sandbox.Event) bool {
					lines = append(lines, fmt.Sprint(f.Tick(), describe(events), f.Firings()))
					return true
				})
			if err != nil {
				t.Fatal(err)
			}
			return lines
		}
		want := log(replay.Change{})
		for _, at := range []int{0, 200} {
			for i, got := range log(replay.Change{At: at, Pinned: true}) {
				if got != want[i] {
					t.Fatalf("seed %d, pinned from %d:\n%s\nwant\n%s", seed, at, got, want[i])
				}
			}
		}
	}
}
