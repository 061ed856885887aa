package replay

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/internal/build"
	"sightline/internal/plain"
	"sightline/internal/promise"
	"sightline/sandbox"
	"sightline/sandbox/replay/internal/delta"
	"sightline/sandbox/replay/internal/slr"
	"sightline/scenes"
)

// eachReleased opens each recording that a release made. Beside it is what that release showed of it.
func eachReleased(t *testing.T, visit func(t *testing.T, r *Recording, shown string)) {
	files := must(filepath.Glob(filepath.Join("testdata", "released", "*.slr")))
	if len(files) < 4 {
		t.Fatalf("only %q are there", files)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			r, err := Open(file, Options{})
			check(t, err)
			visit(t, r, strings.TrimSuffix(file, ".slr")+".txt")
		})
	}
}

func TestReleasedRecordingsViewUnchanged(t *testing.T) {
	eachReleased(t, func(t *testing.T, r *Recording, shown string) {
		// What a recording showed when it was made is never added to.
		if _, err := os.Stat(shown); err == nil {
			t.Setenv("SIGHTLINE_RELEASING", "")
		}
		promise.Keep(t, shown, viewed(t, r))
	})
}

// This fails when the rules change, until build.Rules is raised.
func TestReleasedRecordingsRepeatOrNameOtherRules(t *testing.T) {
	eachReleased(t, func(t *testing.T, r *Recording, _ string) {
		if (r.OtherRules() == "") != (r.Rules() == build.Rules) {
			t.Errorf("rules %d: it says %q", r.Rules(), r.OtherRules())
		}
		if r.Rules() != build.Rules {
			return
		}
		if d, err := Verify(t.Context(), r, Options{Trust: true}); d != nil || err != nil {
			t.Errorf("this build plays it otherwise; if that is meant, raise build.Rules: %v, %v", d, err)
		}
	})
}

// An ear's state is stored with no names, so only its use can show that it is still read.
func TestAReleasedRecordingKeepsWhatEarsHeard(t *testing.T) {
	r := must(Open(filepath.Join("testdata", "released", "hearing.slr"), Options{}))
	if _, err := r.Resume(r.Last(), Options{}); err != nil {
		t.Errorf("it cannot be taken over after its noises: %v", err)
	}
}

// asALaterBuild changes the default of every number and bool, and narrows every range to that default.
func asALaterBuild(t *testing.T) (undo func()) {
	saved := map[*setting.Decl]setting.Decl{}
	var change func(d *setting.Decl)
	change = func(d *setting.Decl) {
		if _, done := saved[d]; done {
			return
		}
		saved[d] = *d
		switch d.Kind {
		case setting.KindFloat:
			other := d.Default.Number/2 + 0.125
			d.Default, d.Min, d.Max, d.Above = setting.NumberValue(other), &other, &other, nil
		case setting.KindBool:
			d.Default = setting.BoolValue(!d.Default.Bool)
		case setting.KindGroup:
			for _, f := range d.Fields {
				change(f)
				if _, handedOn := d.Default.Get(f.Name); handedOn {
					d.Default = d.Default.With([]string{f.Name}, f.Default)
				}
			}
		case setting.KindList, setting.KindMap:
			change(d.Elem)
		}
	}
	change(setting.Of[scenes.Settings]())
	change(setting.Of[scenes.Object]())
	change(setting.Of[scenes.Command]())
	for _, kind := range sensor.Kinds() {
		change(kind.Settings)
	}
	undo = func() {
		for d, was := range saved {
			*d = was
		}
	}
	t.Cleanup(undo)
	return undo
}

func TestReleasedRecordingsOutliveDefaultsAndLimits(t *testing.T) {
	asALaterBuild(t)
	if _, _, err := scenes.Load("hearing"); err == nil {
		t.Fatal("the new limits refuse no scene file")
	}
	t.Setenv("SIGHTLINE_RELEASING", "")
	eachReleased(t, func(t *testing.T, r *Recording, shown string) {
		promise.Keep(t, shown, viewed(t, r))
		// A copy that the later build writes must show the same, and so must one whose scripts run.
		copied := fileOf(must(r.Cut(r.First(), r.Last())))
		promise.Keep(t, shown, viewed(t, must(Read("copy.slr", copied, Options{Trust: true}))))
	})
}

func TestANewRecordingKeepsItsOwnDefaults(t *testing.T) {
	undo := asALaterBuild(t)
	scene := must(scenes.Resolve(must(scenes.ParseValue("{sightline: 1, objects: [{id: gus, sensors: {eyes: optical}}]}")), scenes.Options{}))
	s := Start(scene, Options{})
	noise := scenes.Noise{Source: "gus", Radius: setting.Of[scenes.Command]().At("noise", "radius").Default.Number}
	check(t, s.Apply(scenes.Command{Noise: &noise}))
	s.Step()
	file, want := fileOf(s.Recording()), viewed(t, s.Recording())
	undo()
	r := must(Read("x.slr", file, Options{}))
	if got := viewed(t, r); !slices.Equal(got, want) {
		t.Errorf("these differ: %q", slices.DeleteFunc(got, func(line string) bool { return slices.Contains(want, line) }))
	}
	if turn := r.Scene().Objects[0].TurnSpeed; turn == setting.Defaults[scenes.Object]().TurnSpeed {
		t.Errorf("it turns at today's %v degrees a second", turn)
	}
	wantExact(t, r)
}

func TestLimitsOfTheFileNeverFall(t *testing.T) {
	for what, limit := range map[string][2]int{
		"values":       {maxValues, 2_000_000},
		"events":       {maxEvents, 200_000},
		"keyframe gap": {maxKeyframeGap, 600},
		"work":         {maxWork, 8<<20 + 61*6_291_456},
		"words":        {delta.MaxWords, 6_291_456},
		"chunk size":   {slr.MaxSize, 64 << 20},
		"chunks":       {slr.MaxChunks, 1 << 20},
	} {
		if limit[0] < limit[1] {
			t.Errorf("%s: the limit is %d, and a release took %d", what, limit[0], limit[1])
		}
	}
}

func stateFields(path string, l plain.Layout) []string {
	if l.Elem != nil {
		return stateFields(path+"[]", *l.Elem)
	}
	lines := []string{path + " " + strings.TrimPrefix(l.Kind, "u")} // an integer may change its sign
	for _, f := range l.Fields {
		lines = append(lines, stateFields(path+"."+f.Name, f)...)
	}
	return lines
}

func TestRecordedFieldsKeepTheirNames(t *testing.T) {
	var parts map[string]plain.Layout
	check(t, json.Unmarshal(sandbox.StateLayout(), &parts))
	now := slices.Concat(
		promise.Fields[header]("json header"),
		promise.Fields[plain.Layout]("json layout"),
		promise.Fields[[]Bookmark]("json bookmarks"),
		promise.Fields[[]Series]("json logged"),
		promise.Fields[sandbox.Event]("json event"),
	)
	for part, layout := range parts {
		now = append(now, stateFields(part, layout)...)
	}
	promise.Keep(t, filepath.Join("testdata", "released-fields.txt"), now)
}

// underOtherRules returns a recording as a build with the next rules would name it, with any other changes to its header.
func underOtherRules(t *testing.T, r *Recording, oldAndNew ...string) *Recording {
	oldAndNew = append(oldAndNew, fmt.Sprintf(`"rules":%d`, build.Rules), fmt.Sprintf(`"rules":%d`, build.Rules+1))
	return must(Read("x.slr", reheaded(t, r, oldAndNew...), Options{}))
}

func TestOtherRulesAreNamed(t *testing.T) {
	run := playYard(t, 0, 400, Options{})
	if own := reopened(run.Recording); own.Rules() != build.Rules || own.OtherRules() != "" {
		t.Errorf("a new recording has rules %d, and says %q", own.Rules(), own.OtherRules())
	}
	r := underOtherRules(t, run.Recording)
	want := fmt.Sprintf("other rules (version %d; this build has version %d)", build.Rules+1, build.Rules)
	for _, r := range []*Recording{r, reopened(r), reopened(must(r.Cut(310, 320)))} {
		if !strings.Contains(r.OtherRules(), want) {
			t.Errorf("it says %q", r.OtherRules())
		}
		wantExact(t, r)
	}
	if fork := must(r.Fork(t.Context(), Change{At: 350, Set: sets("seed", "1")}, Options{})); fork.OtherRules() != "" {
		t.Errorf("a fork, which this build played, says %q", fork.OtherRules())
	}
}

// A fork names this build's rules, so it may not share a past that they do not give.
func TestAForkSharesNoPastFromOtherRules(t *testing.T) {
	r := underOtherRules(t, playYard(t, 0, 310, Options{}).Recording, `"time_to_detect":0.8`, `"time_to_detect":0.7`)
	_, err := r.Resume(300, Options{})
	wantError(t, err, "made under other rules")
}

func TestAFieldThatWasNotRecordedIsNoDifference(t *testing.T) {
	run := playYard(t, 0, 200, Options{})
	r := underOtherRules(t, run.Recording, `"name":"awareness"`, `"name":"since_removed"`, `"name":"strength"`, `"name":"gone"`)
	wantExact(t, r)
	for _, pair := range [][2]*Recording{{r, run.Recording}, {run.Recording, r}} {
		if d := must(compareTick(pair[0].NewPlayer(), pair[1].NewPlayer(), 130)); d != nil {
			t.Errorf("they differ %v", d)
		}
	}
}
