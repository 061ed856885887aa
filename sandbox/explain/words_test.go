package explain

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/sandbox/internal/scenetest"
	"sightline/sandbox/replay"
)

// comparison finds a number, the word that relates it to the next, and that next.
var comparison = regexp.MustCompile(`([\d.]+)(?: m|°)?(?: \([^)]*\))?[a-z ]*, (within|beyond|outside|below|which meets|no taller than|and shows over) (?:the |.*? (?:of|at) )([\d.]+)`)

// none finds a detection that is said to have no strength.
var none = regexp.MustCompile(`(strength|loudness|added up to) 0([^.]|$)`)

// disagreement returns a part of an explanation whose words or numbers go against its verdict, if any does.
func disagreement(x *Explanation) string {
	for _, s := range x.Sensors {
		for _, g := range s.Gates {
			m := comparison.FindStringSubmatch(g.Text)
			if m == nil || g.Name == "slope" {
				continue
			}
			a, _ := strconv.ParseFloat(m[1], 64)
			b, _ := strconv.ParseFloat(m[3], 64)
			holds := map[string]bool{
				"within": a <= b && g.Passed, "which meets": a >= b && g.Passed, "and shows over": a > b && g.Passed,
				"beyond": a > b && !g.Passed, "outside": a > b && !g.Passed, "below": a < b && !g.Passed, "no taller than": a <= b && !g.Passed,
			}
			if !holds[m[2]] {
				return g.Text
			}
		}
	}
	return none.FindString(x.String())
}

func explained(t *testing.T, r *replay.Recording, at float64) *Explanation {
	t.Helper()
	x, err := New(r).Explain(t.Context(), "gus", "thief", ai.Ticks(at))
	if err != nil {
		t.Fatal(err)
	}
	if wrong := disagreement(x); wrong != "" {
		t.Errorf("%q goes against the verdict in\n%s", wrong, x)
	}
	return x
}

func TestWordsAndNumbersAgreeWithTheVerdict(t *testing.T) {
	for _, c := range []struct{ sensor, thief, more, want string }{
		{"type: optical, range: 5, samples: 1", "at: [5.001, 0]", "", "5.001 m away, beyond the range of 5 m"},
		{"type: optical, fov: 90, samples: 1", "at: [3, 3.0002]", "", "45.002° off centre, outside the 45°"},
		{"type: optical, min_visibility: 0.601", "at: [3, 0], stance: crouch", "", "is 0.6 (5 of 5 points × crouch 0.6), below the minimum of 0.601"},
		{"type: optical", "at: [5, 0], stance: crouch", "  - {id: low, at: [3, 1], shape: {box: [0.2, 2.1]}, layer: wall, height: 1.1}", " clear"},
		{"type: optical, alerts: false", "at: [3, 0]", "", "gus sees thief, but this raises no alert (it has alerts: false): "},
		{"type: optical, alerts: {weight: 0}", "at: [3, 0]", "", "gus sees thief, but this raises no alert (the weight of it is 0): "},
		{"type: auditory", "at: [7.99, 0]", "script: [{at: 0.5, noise: {source: thief, radius: 8}}]", "detected at strength 0.001"},
		{"type: auditory, range: 4", "at: [4.001, 0]", "script: [{at: 0.5, noise: {source: thief}}]", "4.001 m away, beyond the range of 4 m"},
		{"type: sphere, radius: 2", "at: [2.401, 0]", "", "2.001 m away, beyond the radius of 2 m"},
		{"type: ray, length: 2", "at: [2.401, 0]", "", "2.001 m along the cast, beyond its length of 2 m"},
	} {
		r := scenetest.Record(t, "sightline: 1\nduration: 1\nobjects:\n  - {id: gus, team: guards, sensors: {it: {interval: 0, "+c.sensor+"}}}\n"+
			"  - {id: thief, team: thieves, layer: character, shape: {circle: 0.4}, "+c.thief+"}\n"+c.more+"\n")
		if x := explained(t, r, 0.5); !strings.Contains(x.String(), c.want) {
			t.Errorf("want %q in\n%s", c.want, x)
		}
	}
}

func TestADetectionLeadsWithTheGateThatHasJustTurned(t *testing.T) {
	source, err := replay.Load("guard-post", replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := source.Record(t.Context(), replay.Change{}, ai.Ticks(7), replay.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	// He comes out from behind the sandbags, and has been in range all along.
	for at, want := range map[float64]string{6.1: "gus sees thief: its visibility is 0.24 (2 of 5 points", 6.7: "gus sees thief: thief is 5.97 m away"} {
		if x := explained(t, r, at); !strings.HasPrefix(x.Sentence, want) {
			t.Errorf("at %v s: %s", at, x.Sentence)
		}
	}
}
