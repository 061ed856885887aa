package check

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/sandbox/internal/scenetest"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// seeds is how many random runs each property is tried on.
const seeds = 24

func oneOf(r *rand.Rand, options ...string) string { return options[r.IntN(len(options))] }

// randomRun records a random scene with rules and leashes, which is edited and driven as it plays.
func randomRun(t *testing.T, r *rand.Rand, seed uint64) *replay.Recording {
	t.Helper()
	text := strings.Replace(scenetest.Random(seed), "    speed: 1.5\n", "    speed: 1.5\n    leash: {radius: "+oneOf(r, "1", "2", "4")+"}\n", 1) + "on:\n"
	for range 2 {
		text += fmt.Sprintf("  - {%s, after: %s, once: %s, do: [{%s}]}\n",
			oneOf(r, "event: detected, object: hana, sensor: eyes", "event: alert, tier: combat", "event: alert, object: hana, tier: suspicious",
				"event: leash_broken", "event: attack", "event: mode, object: gus", "event: lost, object: gus, sensor: eyes"),
			oneOf(r, "0", "0.5"), oneOf(r, "true", "false"),
			oneOf(r, "radio: hana", "toggle: gate", "set: {ambient_light: 0.05}", "set: {gus.sensors.eyes.fov: 360}", "pulse: gus.eyes",
				"noise: {source: thief, radius: 9}", "stance: {object: thief, to: crouch}", "damage: {object: gus, source: thief}"))
	}
	s := replay.Start(scenetest.Resolve(t, text), replay.Options{Workers: 1})
	for range 360 {
		if r.IntN(100) == 0 {
			v, _ := scenes.ParseValue("{" + oneOf(r, liveCommands...) + "}")
			// One that the run refuses, such as a second spawn of one id, is left out.
			if c, err := s.Frame().Scene().ParseCommand(v); err == nil {
				_ = s.Apply(c)
			}
		}
		s.Step()
	}
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	return s.Recording()
}

var liveCommands = []string{
	"set: {gus.sensors.eyes.range: 12}", "set: {guard.alert.time_to_detect: 0.4}", "set: {wall-0.at: [1, 1]}", "set: {hana.leash.radius: 0.5}",
	"set: {wall-1.layer: glass}", "drive: {object: thief, direction: [1, 0.3]}", "teleport: {object: thief, to: [0, 0]}", "respawn: hana",
	"spawn: {id: ivo, archetype: guard, at: [1, -1]}", "spawn: {archetype: guard, at: [-2, 2]}",
}

func TestEveryMomentCanBeSaved(t *testing.T) {
	alerted, leashed, spawned, small := 0, 0, 0, 0
	for seed := range uint64(seeds) {
		r := rand.New(rand.NewPCG(seed, 1))
		run := randomRun(t, r, seed)
		// A pinned run can't fall back on playing the whole scene.
		for _, run := range []*replay.Recording{run, forkOf(t, run, replay.Change{Pinned: true}).Run} {
			m := Moment{Agent: oneOf(r, "gus", "hana"), Target: "thief", Tick: r.IntN(run.Last() + 1)}
			player := run.NewPlayer()
			if err := player.Seek(m.Tick); err != nil {
				t.Fatal(err)
			}
			if _, ok := player.Frame().Find("ivo"); ok {
				m.Agent = "ivo"
				spawned++
			}
			d, err := Distil(t.Context(), run, m)
			if err != nil {
				t.Errorf("seed %d, %+v: %v", seed, m, err)
				continue
			}
			saved(t, d)
			if strings.Contains(string(d.Text()), "reaches") {
				alerted++
			}
			if !d.Live {
				small++
			}
			for _, e := range run.AppendEvents(nil, 0, m.Tick) {
				if e.Kind == scenes.LeashBroken && e.Object == m.Agent {
					leashed++
					break
				}
			}
		}
	}
	t.Logf("of %d moments, %d had an alert, %d followed a leash break, %d were of a spawned agent, and %d made a small scene",
		2*seeds, alerted, leashed, spawned, small)
	if alerted < seeds || leashed < seeds/4 || spawned < seeds/6 || small < seeds {
		t.Error("that is too few")
	}
}

func TestACheckFromAForkFailsWithTheOldValue(t *testing.T) {
	proved := 0
	for seed := range uint64(seeds) {
		r := rand.New(rand.NewPCG(seed, 2))
		original := randomRun(t, r, seed)
		change := replay.Change{Pinned: r.IntN(2) == 0, At: r.IntN(2) * r.IntN(200), Set: values(t, "{"+oneOf(r,
			"hana.sensors.eyes.enabled: false", "hana.alert.time_to_detect: 0.1", "guard.sensors.ears.min_loudness: 0.9", "gus.leash.radius: 30",
			"guard.sensors.nose.radius: 0.1", "gus.speed: 0.3", "guard.sensors.eyes.obstructed_by: [wall, glass, character]", "gus.alert.time_to_detect: 20")+"}")}
		fork := forkOf(t, original, change)
		c, err := replay.Diff(t.Context(), original, fork.Run)
		if err != nil {
			t.Fatal(err)
		}
		for _, agent := range []string{"gus", "hana"} {
			m := Moment{Agent: agent, Target: "thief", Tick: r.IntN(original.Last() + 1)}
			d, err := DistilFork(t.Context(), fork, m)
			// The one good reason to refuse is that the comparison of runs finds nothing for this agent either.
			if errors.Is(err, ErrNoProof) && !slices.ContainsFunc(c.Outcomes, func(o replay.Outcome) bool { return o.Object == agent }) {
				continue
			}
			if err != nil {
				t.Errorf("seed %d, %v at %d, pinned %v, %+v: %v\n%v", seed, change.Set.Names(), change.At, change.Pinned, m, err, c.Outcomes)
				continue
			}
			old := d.Old
			if path := change.Set[0].Name; change.At == 0 {
				found, _ := original.Scene().Lookup(path)
				old = setting.Map[setting.Value]{{Name: path, Value: found.Value}}
			}
			if failures(t, saved(t, d), replay.Change{Set: old}) == 0 {
				t.Errorf("seed %d: it passes with %v:\n%s", seed, old, d.Text())
			}
			proved++
		}
	}
	t.Logf("%d checks came from %d forks", proved, seeds)
	if proved < seeds/2 {
		t.Error("that is too few")
	}
}
