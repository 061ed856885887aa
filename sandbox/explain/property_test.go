package explain

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/sandbox"
	"sightline/sandbox/internal/scenetest"
	"sightline/sandbox/replay"
)

// senses reports whether thief is in the signals that a sensor of gus has.
func senses(f sandbox.Frame, name string) bool {
	gus, _ := f.Find("gus")
	i, _ := gus.Spec.Rig.Index(name)
	return slices.ContainsFunc(gus.Senses.Sensors[i].Signals, func(s sensor.Signal) bool { return f.Name(s.Entity) == "thief" })
}

// sensesWith replays the same moves with some values from one tick on, and reads a sensor at another.
func sensesWith(t *testing.T, r *replay.Recording, name string, from, until int, ever bool, flips ...Flip) (found bool) {
	t.Helper()
	change := replay.Change{At: from, Pinned: true}
	if strings.HasSuffix(flips[0].Path, ".enabled") {
		flips = append(flips, Flip{Path: sensorPath("gus", name, "interval"), Value: setting.NumberValue(0)}) // so that it pulses at once
	}
	for _, flip := range flips {
		change.Set = append(change.Set, setting.Named[setting.Value]{Name: flip.Path, Value: flip.Value})
	}
	err := replay.Source{Scene: r.Scene(), Recording: r}.Play(t.Context(), change, until, replay.Options{Workers: 1}, func(f sandbox.Frame, _ []sandbox.Event) bool {
		found = f.Tick() >= from && (senses(f, name) || (ever && found))
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestExplanationsAgreeWithRandomRuns(t *testing.T) {
	counts := map[string]int{}
	for seed := range uint64(60) {
		text := pick(seed < 40, scenetest.Random, scenetest.RandomStealth)(seed)
		recording, random := scenetest.Record(t, text), rand.New(rand.NewPCG(seed, 0))
		explainer, straight := New(recording), sandbox.New(recording.Scene(), sandbox.Options{Workers: 1})
		for tick := random.IntN(40); tick <= recording.Last(); tick += 30 + random.IntN(60) {
			for straight.Tick() < tick {
				straight.Step()
			}
			x, err := explainer.Explain(t.Context(), "gus", "thief", tick)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := json.Marshal(x); err != nil {
				t.Fatal(err)
			}
			fail := func(format string, args ...any) {
				t.Fatalf("seed %d, tick %d: "+format+"\n%s\n%s", append(append([]any{seed, tick}, args...), x, text)...)
			}
			if wrong := disagreement(x); wrong != "" {
				fail("%q goes against the verdict", wrong)
			}
			for _, s := range x.Sensors {
				failed := slices.ContainsFunc(s.Gates, func(g Gate) bool { return !g.Passed })
				if want := senses(straight.Frame(), s.Name); s.Detected != want || failed == want || s.Doubt != "" || strings.Contains(s.Sentence, "gus does not") == want {
					fail("%s: the sensor says %v", s.Name, want)
				}
				counts[pick(s.Detected, "detections", "misses")]++
				// Replaying is slow, so flips are tried for one result in six, and for each gap.
				if random.IntN(6) == 0 || s.Gap != nil {
					tryFlips(t, recording, tick, s, counts, fail)
				}
			}
			if n := len(x.Chain.Links); x.Chain.Tier != "unaware" && (n == 0 || x.Chain.Links[0].Tier != x.Chain.Tier || x.Chain.Links[n-1].Cause == "decay") {
				fail("the chain does not lead from the tier to a stimulus")
			}
		}
	}
	t.Log(counts)
	for _, what := range []string{"detections", "misses", "enough", "not enough", "together", "gaps"} {
		if counts[what] < 3 {
			t.Errorf("only %d %s were tested", counts[what], what)
		}
	}
}

func tryFlips(t *testing.T, r *replay.Recording, tick int, s Sensor, counts map[string]int, fail func(string, ...any)) {
	// A noise is measured when it is made, up to an interval before the pulse that reports it.
	const interval = 42
	from, until, ever := s.Pulse, s.Pulse, s.Type == "auditory" && !s.Detected
	if ever {
		from, until = tick-leastLookback, tick+interval
	} else if s.Type == "auditory" {
		from -= interval
	}
	if until > r.Last() {
		return
	}
	if s.Gap != nil {
		if counts["gaps"]++; !sensesWith(t, r, s.Name, s.Gap.From, s.Gap.To, true, s.Gap.Flip) && s.Type != "boolean" {
			fail("%s: %s does not catch the exposure", s.Name, s.Gap.Flip)
		}
		if flip := s.Gap.Continuous; flip != nil && s.Gap.From > 0 && s.Gap.To+interval <= r.Last() {
			if !sensesWith(t, r, s.Name, s.Gap.From, s.Gap.To+interval, true, *flip) {
				fail("%s: %s does not catch the exposure", s.Name, flip)
			}
		}
	}
	for _, g := range s.Gates {
		for _, flip := range g.Flips {
			if g.Name == pulseGate || from <= 0 || (ever && !flip.Enough) {
				continue
			}
			if counts[pick(flip.Enough, "enough", "not enough")]++; (sensesWith(t, r, s.Name, from, until, ever, flip) != s.Detected) != flip.Enough {
				fail("%s: %s is said to be enough: %v", s.Name, flip, flip.Enough)
			}
		}
	}
	if len(s.Together) > 0 && from > 0 {
		if counts["together"]++; !sensesWith(t, r, s.Name, from, until, ever, s.Together...) {
			fail("%s: %v do not flip it together", s.Name, s.Together)
		}
	}
}
