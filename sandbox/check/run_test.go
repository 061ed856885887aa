package check

import (
	"bytes"
	"encoding/xml"
	"errors"
	"strings"
	"testing"

	"sightline/sandbox/internal/scenetest"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

func TestEveryShippedSceneHasChecksAndPassesThem(t *testing.T) {
	for _, listing := range scenes.Shipped() {
		t.Run(listing.Name, func(t *testing.T) {
			source, err := replay.Load(listing.Name, replay.Options{})
			if err != nil {
				t.Fatal(err)
			}
			results, err := Run(t.Context(), source, replay.Change{}, replay.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for _, r := range results {
				if !r.Passed {
					t.Errorf("%s: %s: %s\n%s", r.Pos, r.Name, r.Message, strings.Join(r.Why, "\n"))
				}
			}
		})
	}
}

func TestFailuresAreExplained(t *testing.T) {
	for line, want := range map[string]string{
		"object: gus, detects: thief, to: 2":                  "it flips with gus.sensors.eyes.range=6",
		"object: gus, never_detects: thief":                   "gus sees thief",
		"object: gus, never_exceeds: suspicious":              "It began at 3 s, when gus detected thief with eyes",
		"object: gus, reaches: combat, to: 3.5":               "still filling",
		"object: gus, key: eyes.distance, max: 1":             "gus sees thief",
		"object: gus, reaches: alert, from: 1, to: 2":         "beyond the range",
		"object: gus, stays_within: {distance: 1, of: thief}": "behaviour",
	} {
		source := replay.Source{Scene: scenetest.Resolve(t, approach+"  - {"+line+"}\n")}
		results, err := Run(t.Context(), source, replay.Change{}, replay.Options{Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		if r := results[0]; r.Passed || r.Pos.Line != 8 || !strings.Contains(strings.Join(r.Why, "\n"), want) {
			t.Errorf("%s: want %q at line 8, got %+v", line, want, r)
		}
	}
}

func TestJUnitKeepsTextAsText(t *testing.T) {
	const nasty = `<b>"A" & ]]> 'é'`
	var out bytes.Buffer
	err := WriteJUnit(&out, []Suite{
		{File: nasty, Results: []Result{{Name: nasty + "\x01", Message: nasty, Why: []string{nasty}}, {Name: "fine", Passed: true}}},
		{File: "broken.yaml", Err: errors.New(nasty)},
	})
	var back junitRoot
	if err = errors.Join(err, xml.Unmarshal(out.Bytes(), &back)); err != nil {
		t.Fatal(err)
	}
	first := back.Suites[0].Cases[0]
	if back.Tests != 3 || back.Failures != 1 || back.Errors != 1 || first.Class != nasty || first.Name != nasty+"\uFFFD" ||
		first.Failure.Text != nasty+"\n"+nasty || back.Suites[1].Cases[0].Error.Message != nasty {
		t.Errorf("it reads back otherwise:\n%s", &out)
	}
}

func TestWhatARecordingHasLostDoesNotPass(t *testing.T) {
	scene := scenetest.Resolve(t, approach+"  - {object: gus, never_detects: thief}\n  - {object: gus, never_detects: thief, to: 0.5}\n")
	early, err := replay.Source{Scene: scene}.Record(t.Context(), replay.Change{}, 90, replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if _, err := early.WriteTo(&file); err != nil {
		t.Fatal(err)
	}
	for _, lost := range []int{0, 3} {
		r, err := replay.Read("run.slr", file.Bytes()[:file.Len()-lost], replay.Options{})
		if err != nil {
			t.Fatal(err)
		}
		results, err := Run(t.Context(), replay.Source{Scene: scene, Recording: r}, replay.Change{}, replay.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if open, closed := results[0], results[1]; open.Passed != (lost == 0) || len(open.Why) > 0 || !closed.Passed {
			t.Errorf("with %d bytes lost: %+v", lost, results)
		}
	}
}
