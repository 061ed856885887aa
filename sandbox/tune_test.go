package sandbox_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"sightline/ai/setting"
	"sightline/sandbox"
	"sightline/sandbox/internal/scenetest"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// A change to one object takes a short cut. One that also sets something of another, to what it is, can't.
func TestTuningOneObjectEqualsRebuildingAll(t *testing.T) {
	changes := []string{
		"sensors.eyes.range: 4", "sensors.ears: false", "sensors.ears: null", "speed: 0", "speed: 3", "team: thieves", "team: guards",
		"leash: 3", "leash: 6", "leash: null", "party: gus", "party: null", "pack: pair", "patrol: [[1, 1], [-2, 3]]", "patrol: [[4, 0], [0, 4]]",
		"patrol: null", "shout: 3", "shout: false", "health: 15", "alert.time_to_detect: 0.1", "behavior.reaction: report", "opens_doors: true",
		"door: true", "door: null", "hides: true", "notices: [body]", "sensors.eyes: false", "sensors.eyes: null", "pan: [0, 90]", "body: static",
		"body: null", "pack: null", "corpse: true", "turn: follow", "turn: mirror", "shape: {circle: 0.7}", "present: false", "present: true", "stance: crouch", "at: [1, 2]", "tags: [player]",
	}
	for seed := range uint64(24) {
		dice, scene := rand.New(rand.NewPCG(seed, 1)), resolved(t, scenetest.Random(seed))
		short, long := playScene(t, scene), playScene(t, scene)
		for short.now() < 6 {
			change := []string{"gus.", "hana.", "thief."}[dice.IntN(3)] + changes[dice.IntN(len(changes))]
			value, _ := scenes.ParseValue("{set: {" + change + "}}")
			if _, err := short.Frame().Scene().ParseCommand(value); err != nil {
				continue
			}
			short.do("set: {" + change + "}").do("set: {gate.threat_factor: 1}")
			long.do("set: {" + change + ", gate.threat_factor: 1}")
			short.until(short.now() + 0.2)
			if long.until(long.now() + 0.2); short.Hash() != long.Hash() {
				t.Fatalf("seed %d: the runs differ at %v s, after %s", seed, short.now(), change)
			}
		}
	}
}

// A run changes its own copy of the scene in place, so each scene that it has shown must be left as it was.
func TestAShownSceneNeverChanges(t *testing.T) {
	base := resolved(t, cast+"  - {id: gus, archetype: guard}\n  - {id: hana, archetype: guard, at: [9, 9]}\n")
	dice, w := rand.New(rand.NewPCG(1, 1)), sandbox.New(base, sandbox.Options{})
	speeds := func(s *scenes.Scene) [2]float64 { return [2]float64{s.Objects[0].Speed, s.Objects[1].Speed} }
	want := speeds(base)
	shown := map[*scenes.Scene][2]float64{base: want}
	for i := range 300 {
		who, refused := dice.IntN(2), dice.IntN(4) == 0
		set := setting.Map[setting.Value]{{Name: base.Objects[who].ID + ".speed", Value: setting.NumberValue(float64(i + 1))}}
		if refused {
			set = append(set, setting.Named[setting.Value]{Name: "hana.turn_speed", Value: setting.NumberValue(-1)})
		} else {
			want[who] = float64(i + 1)
		}
		if err := w.Apply(scenes.Command{Set: set}); (err != nil) != refused {
			t.Fatalf("change %d: %v", i, err)
		}
		if dice.IntN(5) == 0 {
			shown[w.Frame().Scene()] = want
		}
	}
	for scene, want := range shown {
		if got := speeds(scene); got != want {
			t.Errorf("a scene that was shown with the speeds %v has %v", want, got)
		}
	}
}

// BenchmarkEdits loads a scene and changes settings, and reports what four times as many changes cost, where 4 is linear.
func BenchmarkEdits(b *testing.B) {
	guards := func(n int) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, "  - {id: g%d, archetype: guard, at: [%d, %d]}\n", i, 20*(i%50), 20*(i/50))
		}
		return cast + text.String()
	}
	script := func(n, values int, line func(i int) (at float64, guard int)) string {
		var text strings.Builder
		for i := range n {
			at, guard := line(i)
			fmt.Fprintf(&text, "  - {at: %v, set: {g%d.sensors.eyes.range: %v}}\n", at, guard, 5+7*float64(i%values)/float64(values))
		}
		return "script:\n" + text.String()
	}
	for _, c := range []struct {
		name string
		size int
		work func(n int)
	}{
		{"one agent by script", 4000, func(n int) {
			playScene(b, resolved(b, guards(1)+script(n, 7, func(i int) (float64, int) { return 20 * float64(i) / float64(n), 0 }))).until(20)
		}},
		{"one agent by script, with no value twice", 4000, func(n int) {
			playScene(b, resolved(b, guards(1)+script(n, n, func(i int) (float64, int) { return 20 * float64(i) / float64(n), 0 }))).until(20)
		}},
		{"each agent by script", 2000, func(n int) {
			sandbox.New(resolved(b, guards(n)+script(n, 7, func(i int) (float64, int) { return 0, i })), sandbox.Options{})
		}},
		{"each agent live", 2000, func(n int) {
			run := replay.Start(resolved(b, guards(n)), replay.Options{})
			for i := range n {
				if err := run.Apply(scenes.Command{Set: setting.Map[setting.Value]{{Name: fmt.Sprintf("g%d.sensors.eyes.range", i), Value: setting.NumberValue(float64(5 + i%7))}}}); err != nil {
					b.Fatal(err)
				}
			}
			run.Step()
		}},
		{"each agent's leash or shape", 2000, func(n int) {
			w := sandbox.New(resolved(b, guards(n)), sandbox.Options{})
			for i := range n {
				set := setting.Map[setting.Value]{{Name: fmt.Sprintf("g%d.%s", i, [...]string{"leash", "shape.circle"}[i%2]), Value: setting.NumberValue(0.3)}}
				if err := w.Apply(scenes.Command{Set: set}); err != nil {
					b.Fatal(err)
				}
			}
			w.Step()
		}},
		{"each agent in a variant", 2000, func(n int) {
			doc, _ := scenes.ParseDocument("test.yaml", []byte(guards(n)+"variants: {hard: {set: {guard.speed: 3}}}\n"))
			scene, _ := doc.Resolve()
			var cells setting.Map[setting.Value]
			for i := range n {
				cells = append(cells, setting.Named[setting.Value]{Name: fmt.Sprintf("g%d.speed", i), Value: setting.NumberValue(4)})
			}
			if err := doc.SetInVariant(scene, "hard", cells); err != nil {
				b.Fatal(err)
			}
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			var took [2]time.Duration
			for b.Loop() {
				for i, n := range []int{c.size, 4 * c.size} {
					start := time.Now()
					c.work(n)
					took[i] += time.Since(start)
				}
			}
			b.ReportMetric(took[0].Seconds()/float64(b.N), "s")
			b.ReportMetric(float64(took[1])/float64(took[0]), "times-for-4x")
		})
	}
}
