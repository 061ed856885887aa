package replay

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/sandbox/replay/internal/slr"
)

// chunksOf returns a file's chunks, without its End.
func chunksOf(file []byte) (chunks []slr.Chunk) {
	for c, err := range must(slr.Open(bytes.NewReader(file))).Chunks() {
		chunks = append(chunks, must(c, err))
	}
	return chunks
}

func assemble(chunks ...slr.Chunk) []byte {
	file := slr.AppendPreamble(nil, "test")
	for _, c := range append(chunks, endChunk()) {
		file = append(file, must(c.Bytes())...)
	}
	return file
}

// reheaded returns a recording's file with some text of its header replaced throughout.
func reheaded(t *testing.T, r *Recording, oldAndNew ...string) []byte {
	chunks := chunksOf(fileOf(r))
	was := string(must(chunks[0].Contents()))
	now := strings.NewReplacer(oldAndNew...).Replace(was)
	if now == was {
		t.Fatalf("the header has none of %q", oldAndNew)
	}
	chunks[0] = slr.New(slr.Header, 0, 0, []byte(now))
	return assemble(chunks...)
}

func TestACutOffOrDamagedFilePlaysItsGoodPart(t *testing.T) {
	run := playYard(t, 1, 250, Options{})
	file := fileOf(run.Recording)
	longest := -1
	for at := 0; at < len(file); at += min(401, max(1, len(file)-at-8)) {
		flipped := slices.Clone(file)
		flipped[at] ^= 0x10
		r, err := Read("x.slr", file[:at], Options{})
		if err != nil {
			if wantError(t, err, "x.slr: "); longest >= 0 {
				t.Fatalf("%d bytes do not open, though fewer did: %v", at, err)
			}
			continue
		}
		for _, r := range []*Recording{r, must(Read("x.slr", flipped, Options{}))} {
			if !strings.Contains(r.Damage(), "plays only up to "+figure.Time(r.Last())) || r.Last() < longest {
				t.Fatalf("at byte %d: it ends at %d, and says %q", at, r.Last(), r.Damage())
			}
			wantHashes(t, r, run.hashes[:r.Last()+1])
		}
		if r.Last() > longest {
			wantExact(t, r)
		}
		longest = r.Last()
	}
	if longest != 250 || reopened(run.Recording).Damage() != "" {
		t.Errorf("all but the End gives %d ticks", longest)
	}
}

func TestWhatIsNoRecordingIsRefusedByName(t *testing.T) {
	r := playYard(t, 0, 130, Options{}).Recording
	newer := slr.AppendPreamble(nil, "v9.1.0")
	newer[len(slr.Magic)] = Version + 1
	chunks := chunksOf(fileOf(r))
	bomb := must(slr.New(slr.Header, 0, 0, make([]byte, 1<<20)).Bytes())
	bomb[12] = 0x7f
	for words, file := range map[string][]byte{
		"the file is empty":         nil,
		"not a Sightline recording": []byte("sightline: 1\n"),
		fmt.Sprintf(`format %d, written by Sightline "v9.1.0"`, Version+1): newer,
		"its first tick is missing":                                        assemble(chunks[0]),
		"over the limit of 64 MiB":                                         append(slr.AppendPreamble(nil, ""), bomb...),
		"over the limit of 2000000 values":                                 assemble(slr.New(slr.Header, 0, 0, []byte(`{"pins":[`+strings.Repeat("0,", maxValues)+`0]}`))),
		"scene can't be read":                                              reheaded(t, r, `"layer":"wall"`, `"layer":"wal"`),
		"layout is damaged":                                                reheaded(t, r, `"kind":"bool"`, `"kind":"boo"`),
	} {
		_, err := Read("x.slr", file, Options{})
		wantError(t, err, words)
	}
	second := slices.IndexFunc(chunks, func(c slr.Chunk) bool { return c.Kind == slr.Track })
	if gapped := must(Read("x.slr", assemble(slices.Delete(chunks, second, second+1)...), Options{})); gapped.Last() != 59 || gapped.Damage() == "" {
		t.Errorf("with a second missing, it ends at %d", gapped.Last())
	}
}

func TestChangedRulesStillViewAndAreNamed(t *testing.T) {
	run := playYard(t, 0, 400, Options{})
	// To a recording, another scene in its header is as good as other rules.
	r := must(Read("x.slr", reheaded(t, run.Recording, `"time_to_detect":0.8`, `"time_to_detect":0.7`), Options{}))
	p := r.NewPlayer()
	if check(t, p.Seek(400)); p.Frame().Hash() != run.hashes[400] {
		t.Error("the view is not what was recorded")
	}
	seen := run.events[slices.IndexFunc(run.events, func(e sandbox.Event) bool {
		return e.Sensor == "eyes" && e.Target == "thief" && e.Object != "camera"
	})]
	if d := must(Verify(t.Context(), r, Options{})); d == nil || d.Tick != seen.Tick || d.Object != seen.Object || d.Field != "alert.awareness" {
		t.Errorf("got %v, want a difference in awareness when %v on tick %d", d, seen, seen.Tick)
	}
	_, err := r.Resume(seen.Tick+1, Options{})
	wantError(t, err, "alert.awareness")
	wantExact(t, must(r.Fork(t.Context(), Change{Set: sets("seed", "1")}, Options{})))
}

func TestAMissingSensorStillViews(t *testing.T) {
	run := playYard(t, 0, 100, Options{})
	r := must(Read("x.slr", reheaded(t, run.Recording, `"optical"`, `"lidar"`), Options{Trust: true}))
	p := r.NewPlayer()
	if check(t, p.Seek(100)); p.Frame().Hash() != run.hashes[100] {
		t.Error("the view is not what was recorded")
	}
	_, err := Verify(t.Context(), r, Options{Trust: true})
	wantError(t, err, `this build has no sensor of type "lidar"`)
	wantError(t, must(Read("again.slr", fileOf(must(r.Cut(10, 20))), Options{})).Runnable(Options{}), "lidar")
}

func TestAnotherLayoutIsReadByName(t *testing.T) {
	run := playYard(t, 0, 400, Options{})
	r := must(Read("x.slr", reheaded(t, run.Recording, `"name":"drive"`, `"name":"since_removed"`), Options{}))
	if !r.foreign() {
		t.Fatal("the layout is this build's")
	}
	wantExact(t, r)
	s := must(r.Resume(350, Options{}))
	wantHashes(t, s.Recording(), run.hashes[:351])
	wantExact(t, s.Recording())
}

func TestACutStandsAlone(t *testing.T) {
	run := playYard(t, 2, 700, Options{})
	one := setting.NumberValue(1)
	run.SetBookmarks([]Bookmark{{5, "before", ""}, {400, "inside", "a note"}})
	run.SetLogged([]Series{{"gus", "tier", []int{0, 100, 380, 690}, []setting.Value{one, one, one, one}}})
	for _, span := range [][2]int{{0, 0}, {7, 61}, {300, 300}, {299, 601}, {333, 444}, {650, 700}} {
		from, to := span[0], span[1]
		cut := reopened(must(run.Cut(from, to)))
		wantHashes(t, cut, run.hashes[from:to+1])
		wantExact(t, cut)
		if p := cut.NewPlayer(); p.Frame().Hash() != run.hashes[from] || p.Seek(from-1) == nil || cut.First() != from {
			t.Errorf("%v: it does not start where it was cut", span)
		}
		if d := cmp.Diff(run.AppendEvents(nil, from, to), cut.AppendEvents(nil, 0, 9999)); d != "" || len(cut.Commands()) != len(run.AppendCommands(nil, from, to)) {
			t.Errorf("%v: other commands or events: %s", span, d)
		}
		for _, pinned := range []bool{false, true} {
			fork := must(cut.Fork(t.Context(), Change{Set: sets("guard.sensors.ears.range", "1"), Pinned: pinned}, Options{}))
			if wantExact(t, fork); fork.First() != from || fork.Last() != to {
				t.Errorf("%v: its fork runs from %d to %d", span, fork.First(), fork.Last())
			}
		}
		wantExact(t, must(cut.Resume(to, Options{})).Recording())
	}
	cut := reopened(must(run.Cut(333, 444)))
	if !slices.Equal(cut.Bookmarks(), []Bookmark{{400, "inside", "a note"}}) || !slices.Equal(cut.Logged()[0].Ticks, []int{100, 380}) {
		t.Errorf("notes: %v, %v", cut.Bookmarks(), cut.Logged())
	}
	_, err := run.Cut(20, 10)
	wantError(t, err, "before it starts")
	_, err = run.Cut(20, 701)
	wantError(t, err, "outside")
}

var writeFixture = flag.Bool("fixture", false, "write the fixture of this format version, if there is none")

// sighting is what a fixture shows of one object at one tick.
type sighting struct {
	Tick            int
	Object, Tier    string
	X, Y, Awareness float64
	Present         bool
	Signals, Events int
}

func sightings(t *testing.T, r *Recording) (all []sighting) {
	p := r.NewPlayer()
	for tick := r.First(); tick <= r.Last(); tick++ {
		if check(t, p.Seek(tick)); tick%130 != 0 {
			continue
		}
		for _, id := range []string{"gus", "thief"} {
			o, _ := p.Frame().Find(id)
			s := sighting{tick, id, o.Alert.Tier.String(), o.At.X, o.At.Y, o.Alert.Awareness, o.Present, 0, len(r.AppendEvents(nil, 0, tick))}
			for _, reading := range o.Senses.Sensors {
				s.Signals += len(reading.Signals)
			}
			all = append(all, s)
		}
	}
	return all
}

// The fixtures are never written again: they stand for the files that users have.
func TestEveryFormatVersionStillViews(t *testing.T) {
	for version := 1; version <= Version; version++ {
		name := filepath.Join("testdata", fmt.Sprint("format-", version))
		if _, missing := os.Stat(name + ".slr"); *writeFixture && version == Version && missing != nil {
			r := playYard(t, 2, 390, Options{}).Recording
			r.SetBookmarks([]Bookmark{{130, "mark", "note"}})
			check(t, r.Save(name+".slr"))
			check(t, os.WriteFile(name+".json", must(json.MarshalIndent(sightings(t, r), "", " ")), 0o644))
		}
		wantSightings(t, name)
	}
	// Earlier builds of format 1 made these.
	wantSightings(t, filepath.Join("testdata", "format-1a"))
	wantSightings(t, filepath.Join("testdata", "format-1b"))
}

func wantSightings(t *testing.T, name string) {
	r, err := Open(name+".slr", Options{})
	check(t, err)
	var want []sighting
	check(t, json.Unmarshal(must(os.ReadFile(name+".json")), &want))
	if d := cmp.Diff(want, sightings(t, r)); d != "" || len(r.Commands()) == 0 || len(r.Bookmarks()) != 1 || r.Damage() != "" {
		t.Errorf("%s: %s %s", name, r.Damage(), d)
	}
}
