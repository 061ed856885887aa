package scenes

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/internal/promise"
)

// productRoots leaves out the kind of sensor that these tests register.
func productRoots() map[string]*setting.Decl {
	roots := declarationRoots()
	delete(roots, kindRoot("reader"))
	return roots
}

// Settings are the fields of scenes, of commands and of the export.
func TestReleasedSettingsRemain(t *testing.T) {
	var now []string
	for path, d := range settingsUnder(productRoots()) {
		now = append(now, strings.TrimSpace(fmt.Sprintf("%s %s %s", path, d.Kind, d.Unit)))
		for _, word := range slices.Concat(d.Options, d.Words.Names()) {
			now = append(now, path+" takes "+word)
		}
		if d.Shorthand != "" {
			now = append(now, path+" is short for "+d.Shorthand)
		}
		for i, name := range d.Tuple {
			now = append(now, fmt.Sprintf("%s has %s at %d", path, name, i))
		}
	}
	if promise.Keep(t, "testdata/released-settings.txt", now); promise.Releasing() {
		releaseSettings(t)
	}
}

// releaseSettings adds new settings to released.json and widens its ranges. It never changes a default.
func releaseSettings(t *testing.T) {
	all := maps.Clone(releasedSettings())
	for path, d := range settingsUnder(productRoots()) {
		if all[path] == nil {
			all[path] = &setting.Decl{Kind: d.Kind, Unit: d.Unit, Default: d.Default, Min: d.Min, Max: d.Max, Above: d.Above, Required: d.Required}
		}
		widen(all[path], d)
	}
	var lines []string
	for _, path := range slices.Sorted(maps.Keys(all)) {
		text, err := json.Marshal(all[path])
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, fmt.Sprintf("%q: %s", path, text))
	}
	if err := os.WriteFile("released.json", []byte("{\n"+strings.Join(lines, ",\n")+"\n}\n"), 0o644); err != nil {
		t.Fatal(err)
	}
}

func sourceOf(t *testing.T, text string) setting.Value {
	t.Helper()
	v, err := ParseValue(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// A check that the scene fails today is, to a recording, a check that came later.
func TestNoCheckRefusesARecordedScene(t *testing.T) {
	for want, text := range map[string]string{
		"holds a dot":    `objects: [{id: gus}, {id: a.b}]`,
		"color must":     `objects: [{id: gus, color: red}]`,
		"tier goes only": `objects: [{id: gus}], on: [{event: died, tier: alert, do: [{remove: gus}]}]`,
	} {
		source := sourceOf(t, "{sightline: 1, "+text+"}")
		if _, err := Resolve(source, Options{}); err == nil {
			t.Errorf("%s: a scene file passes", text)
		}
		s, err := Bundle{Source: source}.Open(false)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if _, found := s.Index("gus"); !found || s.Overlooked == nil || !strings.Contains(s.Overlooked.Error(), want) {
			t.Errorf("%s: overlooked %v, want %q", text, s.Overlooked, want)
		}
	}
}

func TestOnlyARecordedEditIsSparedTheChecks(t *testing.T) {
	s, err := Bundle{Source: sourceOf(t, "{sightline: 1, objects: [{id: gus}]}")}.Open(false)
	if err != nil || s.Overlooked != nil {
		t.Fatal(err, s.Overlooked)
	}
	red := setting.TextValue("red")
	if _, err := s.Set("gus.color", red); err == nil {
		t.Error("a new edit is not checked")
	}
	editor := s.Edit()
	err = editor.SetAsRecorded("gus.color", red)
	edited := editor.Scene()
	if err != nil || edited.Objects[0].Color != "red" || edited.Overlooked == nil || s.Overlooked != nil {
		t.Errorf("a recorded edit: %v", err)
	}
}

func TestWhatCannotBeViewedIsStillRefused(t *testing.T) {
	for want, text := range map[string]string{
		"in a cycle":    `objects: [{id: a, party: b}, {id: b, party: a}]`,
		"must be a map": `objects: [7]`,
		"at most 1000":  `objects: [{speed: 1001}]`,
	} {
		_, err := Bundle{Source: sourceOf(t, "{sightline: 1, "+text+"}")}.Open(false)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestARecordingIsHeldToTheReleasedCounts(t *testing.T) {
	const lowered = 10
	for _, c := range []struct {
		what      string
		count     int
		replaying bool
		want      bool
	}{
		{"lights", 10_000, true, true},
		{"lights", 10_001, true, false},
		{"lights", 11, false, false},
		{"things first counted later", 11, true, true},
	} {
		r := &resolver{scene: &Scene{}, replaying: c.replaying}
		if got := r.within(setting.Pos{}, c.count, lowered, c.what); got != c.want || (r.err() == nil) != c.want {
			t.Errorf("%+v: got %v, %v", c, got, r.err())
		}
	}
}

func TestADamagedDefaultIsNotGoneBy(t *testing.T) {
	b := Bundle{Source: sourceOf(t, "{sightline: 1, objects: [{id: gus}]}"), Defaults: map[string]setting.Value{
		"object.party":      sourceOf(t, "{leader: nobody}"),
		"object.sensors":    sourceOf(t, "{eyes: optical}"),
		"object.path":       sourceOf(t, "["+strings.Repeat("[0, 0, 0], ", 99)+"]"),
		"object.turn_speed": setting.NumberValue(90),
	}}
	s, err := b.Open(false)
	if err != nil {
		t.Fatal(err)
	}
	if gus := s.Objects[0]; gus.Party != nil || gus.IsAgent() || gus.Path != nil || gus.TurnSpeed != 90 {
		t.Errorf("got %+v", gus)
	}
}
