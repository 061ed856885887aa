package hunt

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/physics2d/geom"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/hunt/internal/detect"
)

// room has a thief in the west half, and a wall down the middle with a doorway at its north end.
const room = `sightline: 1
layers: [wall, glass, character, decor]
archetypes:
  guard: {shape: {circle: 0.4}, layer: character, team: guards, speed: 1.5, sensors: {eyes: {type: optical, range: 7, interval: 0.1}}}
objects:
  - {id: outer, layer: wall, shape: {polyline: [[-12, -6], [12, -6], [12, 6], [-12, 6], [-12, -6]]}}
  - {id: thief, at: [-10, -4], shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], speed: 2, attack: {range: 6}}
`

// parted returns the wall down the middle, with a gap of some width at the origin.
func parted(gap float64, more string) string {
	return fmt.Sprintf("  - {id: south, at: [0, %v], shape: {box: [0.3, 6]}, %s}\n  - {id: north, at: [0, %v], shape: {box: [0.3, 4]}, %[2]s}\n", -3-gap/2, more, 2+gap/2)
}

const gus = "  - {id: gus, archetype: guard, at: [3, 0], facing: 180}\n"

var quick = Hunt{Runs: 8}

func sentences(r *Report) (all []string) {
	for _, f := range r.Findings {
		all = append(all, f.Sentence)
	}
	return all
}

// checkRecording holds a finding to its promises, with a copy of its recording that has been through a file.
func checkRecording(t *testing.T, f *Finding, start geom.Vec) {
	t.Helper()
	var file bytes.Buffer
	if _, err := f.Run.WriteTo(&file); err != nil {
		t.Fatal(err)
	}
	rec, err := replay.Read("finding.slr", file.Bytes(), replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if marks := rec.Bookmarks(); len(marks) != 1 || marks[0].Tick != f.Tick || rec.Last() != f.Tick+tail {
		t.Errorf("the moment is %d, the recording ends at %d, and its bookmarks are %v", f.Tick, rec.Last(), marks)
	}
	if d, err := replay.Verify(t.Context(), rec, replay.Options{Workers: 1}); d != nil || err != nil {
		t.Errorf("it does not verify: %v, %v", d, err)
	}
	if thief, _ := rec.NewPlayer().Frame().Find("thief"); thief.At != start {
		t.Errorf("the player starts at %v", thief.At)
	}
	for _, entry := range rec.Commands() {
		if c := entry.Command; c.Teleport != nil || c.Set != nil || c.Damage != nil {
			t.Errorf("no player could give the command %v", c.Value())
		}
	}
	shows := func(rec *replay.Recording) bool {
		r, err := Hunt{Subjects: []Subject{{Source: replay.Source{Scene: rec.Scene(), Recording: rec}}}}.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return slices.ContainsFunc(r.Findings, func(g *Finding) bool { return g.Cause == f.Cause && slices.Contains(g.Objects, f.Object) })
	}
	if !shows(rec) {
		t.Error("its recording does not show it")
	}
	if f.Mend != nil {
		if fork, err := rec.Fork(t.Context(), f.Mend.Change, replay.Options{Workers: 1}); err != nil || shows(fork) {
			t.Errorf("%s does not mend it (%v)", f.Mend, err)
		}
	}
}

func TestEachPlantedFaultIsFoundAndItsRecordingShowsIt(t *testing.T) {
	unmended := []string{"wide", "sealed", "cart"} // no setting does
	for _, p := range plants {
		t.Run(p.kind+"/"+p.name, func(t *testing.T) {
			// The building has no other agents, so that a few runs are enough.
			b := newBuilding(quickLevel)
			b.objects = slices.DeleteFunc(b.objects, func(line string) bool { return strings.Contains(line, "guard") })
			p.put(b)
			r := through(t, b.text(), quick)
			f := p.foundIn(r)
			if f == nil {
				t.Fatalf("it found only %q", sentences(r))
			}
			if f.Mend == nil && !slices.Contains(unmended, p.name) {
				t.Errorf("no mend for: %s", f.Sentence)
			}
			checkRecording(t, f, geom.V(1.4, 1.4))
		})
	}
}

// quickLevel is the seed of a small building.
const quickLevel = 4

func TestWhatOnlyLooksLikeAFaultIsNone(t *testing.T) {
	for name, objects := range map[string]string{
		"a gap as wide as the limit": parted(0.1, "layer: wall") + gus,
		"glass":                      parted(0, "layer: glass") + gus,
		"low cover":                  parted(0, "layer: decor, height: 1") + gus,
		"an eye that pulls back":     parted(0, "layer: wall") + "  - {id: gus, archetype: guard, at: [0.6, 0], facing: 180, sensors: {eyes: {offset: [1, 0], pull_back: true}}}\n",
		"a slit out of reach":        parted(0.05, "layer: wall") + "  - {id: shut, at: [-3, 0], shape: {box: [0.3, 12]}, layer: wall, door: {locked: true}}\n" + gus,
		"a continuous laser":         "  - {id: laser, team: guards, at: [0, -6], facing: 90, sensors: {beam: {type: ray, length: 12, interval: 1, continuous: true}}}\n",
		"a guard who gives up": parted(0, "layer: wall, height: 0.2") + "  - {id: bar, at: [0, 5], shape: {box: [0.3, 2]}, layer: wall, height: 0.2}\n" +
			"  - {id: gus, archetype: guard, at: [3, 0], facing: 180, leash: {give_up_after: 8}}\n",
		"a door that the script opens": parted(0, "layer: wall") + "  - {id: gate, at: [0, 5], shape: {box: [0.3, 2]}, layer: wall, door: true}\n" +
			"  - {id: gus, archetype: guard, at: [3, 4], patrol: [[-3, 4], [3, 4]], attack: {damage: 0}}\nscript: [{at: 20, open: gate}]\n",
		"eyes that are meant to see through walls": parted(0, "layer: wall") + "  - {id: gus, archetype: guard, at: [3, 0], facing: 180, sensors: {eyes: {obstructed_by: []}}}\n",
		"a sentry who shuffles":                    "  - {id: gus, archetype: guard, at: [3, 4], speed: 0.6, patrol: [[3.6, 4], [3, 4]], attack: {damage: 0}}\n",
		"a snail":                                  "  - {id: gus, archetype: guard, at: [3, 4], speed: 0.05, patrol: [[9, 4], [3, 4]], attack: {damage: 0}}\n",
	} {
		if r := through(t, room+objects, quick); len(r.Findings) > 0 {
			t.Errorf("%s: %q", name, sentences(r))
		}
	}
}

func TestOneCauseIsOneFindingAndAcceptingHidesNoOther(t *testing.T) {
	text := room + parted(0.05, "layer: wall") + gus + "  - {id: hana, archetype: guard, at: [5, 0.01], facing: 180}\n"
	r := through(t, text, quick)
	if len(r.Findings) != 1 || len(r.Findings[0].Objects) != 2 || r.Findings[0].Position.Len() > 0.2 {
		t.Fatalf("%q", sentences(r))
	}
	doc, _ := scenes.ParseDocument("level.yaml", []byte(text))
	if err := r.Findings[0].Accept(doc, "An arrow slit: it is meant"); err != nil {
		t.Fatal(err)
	}
	if r = through(t, string(doc.Bytes()), quick); len(r.Findings) != 0 || len(r.Accepted) != 1 || r.Accepted[0].Reason != "An arrow slit: it is meant" || len(r.Files[0].Unused) > 0 {
		t.Errorf("new %q, accepted %v, unused %v", sentences(r), r.Accepted, r.Files[0].Unused)
	}
	other := "  - {id: left, at: [-6, 2.52], shape: {box: [0.3, 1]}, layer: wall}\n  - {id: right, at: [-6, 1.48], shape: {box: [0.3, 1]}, layer: wall}\n" +
		"  - {id: ida, archetype: guard, at: [-4, 2], facing: 180}\n"
	r = through(t, strings.Replace(string(doc.Bytes()), gus, gus+other, 1), Hunt{Runs: 12})
	if len(r.Findings) != 1 || !strings.Contains(r.Findings[0].Sentence, "4 cm between left and right") {
		t.Errorf("%q", sentences(r))
	}
}

func asJSON(t *testing.T, r *Report) []byte {
	data, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestWorkersAndShardsChangeNothing(t *testing.T) {
	text := room + parted(0.05, "layer: wall") + gus + "  - {id: hana, archetype: guard, at: [-3, 3], facing: 90, alert: {time_to_detect: 0.2}}\n"
	whole := through(t, text, Hunt{Runs: 10, Workers: 1})
	if len(whole.Findings) < 2 {
		t.Fatalf("%q", sentences(whole))
	}
	var parts []*Report
	for shard := 3; shard >= 1; shard-- {
		part, err := Read(asJSON(t, through(t, text, Hunt{Runs: 10, Workers: 5, Shard: shard, Shards: 3})))
		if err != nil {
			t.Fatal(err)
		}
		parts = append(parts, part)
	}
	if _, err := Merge(parts[:2]); err == nil || !strings.Contains(err.Error(), "1/3 is missing") {
		t.Errorf("without a shard: %v", err)
	}
	merged, err := Merge(parts)
	if err != nil {
		t.Fatal(err)
	}
	if want, got := asJSON(t, whole), asJSON(t, merged); !bytes.Equal(want, got) {
		t.Errorf("whole:  %s\nmerged: %s", want, got)
	}
}

func TestCancellingEndsAHunt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	told := 0
	h := Hunt{Subjects: []Subject{{Source: replay.Source{Scene: resolve(t, room+gus)}}}, Runs: MostRuns, Workers: 1, Progress: func(float64) {
		if told++; told == 3 {
			cancel()
		}
	}}
	if _, err := h.Run(ctx); !errors.Is(err, context.Canceled) || told > 4 {
		t.Errorf("%v, after %d reports", err, told)
	}
}

// roofs is a side view: a thief must jump a pit and climb a ladder to come to the far roof.
const roofs = `sightline: 1
view: side
archetypes:
  body: {shape: {box: [0.6, 1.8]}, layer: character, speed: 3}
objects:
  - {id: near, layer: wall, at: [0, -0.5], shape: {box: [10, 1]}}
  - {id: far, layer: wall, at: [11, -0.5], shape: {box: [9, 1]}}
  - {id: ladder, ladder: true, at: [14, 2.5], shape: {box: [0.6, 5]}}
  - {id: roof, layer: wall, at: [24.4, 4.5], shape: {box: [20, 1]}}
  - {id: thief, archetype: body, at: [0, 0.9], team: thieves, tags: [player], jump: {height: 1.5}}
`

func TestASideViewIsHuntedByJumpsAndLadders(t *testing.T) {
	const walker = "  - {id: odd, archetype: body, team: guards, at: [25, 5.9], patrol: [[40, 5.9], [16, 5.9]], footing: {ledge: toe}, " +
		"sensors: {toe: {type: ray, offset: [0.5, 0], direction: -90, length: 1.5, interval: %v, phase: 0, detects: [wall], alerts: false}}}\n"
	const laser = "  - {id: odd, team: guards, at: [22, 9], facing: -90, sensors: {beam: {type: ray, length: 5, obstructed_by: [wall], interval: %v}}}\n"
	const watcher = "  - {id: odd, archetype: body, team: guards, at: [30, 5.9], facing: 180, alert: {time_to_detect: %v}, sensors: {eyes: {type: optical, range: 8, interval: 0.1}}}\n"
	for _, c := range []struct {
		cause        detect.Cause
		object       string
		wrong, right float64
	}{{detect.Fall, walker, 2, 0.1}, {detect.Pulses, laser, 0.5, 0}, {detect.Sudden, watcher, 0.2, 1}} {
		r := through(t, roofs+fmt.Sprintf(c.object, c.wrong), quick)
		if len(r.Findings) != 1 || r.Findings[0].Cause != string(c.cause) || r.Findings[0].Mend == nil {
			t.Errorf("%s: %q", c.cause, sentences(r))
			continue
		}
		checkRecording(t, r.Findings[0], geom.V(0, 0.9))
		if r = through(t, roofs+fmt.Sprintf(c.object, c.right), quick); len(r.Findings) > 0 {
			t.Errorf("%s, mended: %q", c.cause, sentences(r))
		}
	}
}

func TestAPlaytestIsCutToItsFinding(t *testing.T) {
	text := strings.Replace(room, "speed: 2,", "path: [[0, -10, -4], [40, -10, -4], [45, -1, 0]],", 1) + parted(0, "layer: decor") + gus + "duration: 60\n"
	source := replay.Source{Scene: resolve(t, text)}
	var err error
	if source.Recording, err = source.Record(t.Context(), replay.Change{}, source.Last(), replay.Options{}); err != nil {
		t.Fatal(err)
	}
	r, err := Hunt{Subjects: []Subject{{Name: "a.slr", Source: source}, {Name: "b.slr", Source: source}}}.Run(t.Context())
	if err != nil || len(r.Findings) != 1 || len(r.Noticed) != 2 || r.Noticed[1].By != "gus" {
		t.Fatalf("%+v, %v", r, err)
	}
	f := r.Findings[0]
	if len(f.Subjects) != 2 || f.Mend == nil || f.Time < 40 || f.Run.Last()-f.Run.First() > 4*ai.TickRate || len(source.Recording.Bookmarks()) > 0 {
		t.Errorf("%+v, from %d to %d", f, f.Run.First(), f.Run.Last())
	}
}

// An ogre whom a nook keeps off used to rock to and fro at its mouth, as it tried one side and then another.
func TestAFighterAtTheMouthOfANookStandsStill(t *testing.T) {
	r := through(t, strings.Replace(room, "speed: 2,", "path: [[0, 0.17, -3], [1, 0.17, -5.06]],", 1)+
		"  - {id: left, layer: wall, at: [-0.72, -4.97], shape: {box: [0.4, 2.06]}}\n  - {id: right, layer: wall, at: [0.72, -4.97], shape: {box: [0.4, 2.06]}}\n"+
		"  - {id: ogre, archetype: guard, shape: {circle: 0.76}, at: [-2, 1], facing: -70, behavior: {chase_pace: 1.6}, alert: {time_to_detect: 0.6}}\n", Hunt{Runs: 1})
	if slices.ContainsFunc(r.Findings, func(f *Finding) bool { return f.Kind == "stuck" }) {
		t.Errorf("%q", sentences(r))
	}
}
