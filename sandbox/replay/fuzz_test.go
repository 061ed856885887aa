package replay

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sightline/ai/sensor"
	"sightline/sandbox"
	"sightline/sandbox/replay/internal/slr"
)

// exercise does all that can be done with a file. Errors are fine; panics are not.
func exercise(t *testing.T, file []byte) {
	r, err := Read("fuzz.slr", file, Options{})
	if err != nil {
		return
	}
	r.Commands()
	r.AppendEvents(nil, r.First(), r.Last())
	p := r.NewPlayer()
	for _, tick := range []int{r.Last(), r.First(), r.First() + 1} {
		if p.Seek(tick) == nil {
			readAll(p.Frame())
		}
	}
	_, err = Verify(t.Context(), r, Options{})
	wantNoPanic(t, err)
	if cut, err := r.Cut(r.Last(), r.Last()); err == nil {
		_, _ = Diff(t.Context(), r, cut)
	}
	_, err = r.Fork(t.Context(), Change{Pinned: true}, Options{})
	wantNoPanic(t, err)
}

// wantNoPanic fails for the error that a recovered panic becomes.
func wantNoPanic(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, errTripped) {
		t.Fatal(err)
	}
}

func readAll(f sandbox.Frame) {
	var c sensor.Controller
	f.AppendNoises(nil)
	for o := range f.Actors() {
		f.Exposure(o)
		if rig := o.Spec.Rig; rig != nil {
			for slot := range rig.Keys {
				f.Key(o, slot)
			}
			for i := range rig.Sensors {
				f.Preview(&c, o, i, sensor.Question{})
				for _, s := range o.Senses.Sensors[i].Signals {
					f.SignalName(s)
				}
			}
		}
	}
}

// busyCut is a few ticks with alerts, edits, commands and events.
func busyCut(t testing.TB) *Recording {
	r := playYard(t, 2, 310, Options{})
	r.SetBookmarks([]Bookmark{{302, "mark", ""}})
	return must(r.Cut(300, 310))
}

// FuzzChunk replaces what one chunk holds, and gives it a true checksum.
func FuzzChunk(f *testing.F) {
	chunks := chunksOf(fileOf(busyCut(f)))
	for i, c := range chunks {
		f.Add(uint8(i), must(c.Contents()))
	}
	f.Fuzz(func(t *testing.T, index uint8, contents []byte) {
		changed := slices.Clone(chunks)
		c := &changed[int(index)%len(chunks)]
		*c = slr.New(c.Kind, c.First, c.Last, contents)
		exercise(t, assemble(changed...))
	})
}

// forged returns a file of one tick, with one word of its state replaced and a hash to match.
func forged(r *Recording, index int, word uint64) []byte {
	words := r.NewPlayer().Frame().AppendSnapshot(nil)
	for rest := words; len(rest) > 0; rest = rest[2+rest[1]:] {
		if body := rest[2 : 2+rest[1]]; index >= len(body) {
			index -= len(body)
		} else {
			body[index] = word
			break
		}
	}
	forgery := newRecording(r.scene)
	forgery.first, forgery.origin = r.first, r.first
	c := forgery.recorder
	c.inbox = batch{words: words, ticks: []flatTick{{r.first, true, len(words)}}}
	return fileOf(forgery)
}

// FuzzState gives a recording a state that no run could reach.
func FuzzState(f *testing.F) {
	r := busyCut(f)
	for i, word := range []uint64{0, 3, 200, 1 << 40, math.MaxUint64, math.Float64bits(1e300), math.Float64bits(math.NaN())} {
		f.Add(uint16(i*211), word)
	}
	f.Fuzz(func(t *testing.T, index uint16, word uint64) {
		file := forged(r, int(index), word)
		exercise(t, file)
		wantNoPanic(t, playOnFrom(t, file))
	})
}

// playOnFrom simulates some ticks past the start of a file.
func playOnFrom(t *testing.T, file []byte) error {
	r, err := Read("fuzz.slr", file, Options{})
	if err != nil {
		return err
	}
	var fault error
	err = Source{r.scene, r}.Play(t.Context(), Change{Set: sets("seed", "1")}, r.first+20, Options{Workers: 1}, func(f sandbox.Frame, _ []sandbox.Event) bool {
		fault = sensorPanic(f)
		return fault == nil
	})
	return errors.Join(err, fault)
}

// sensorPanic finds a panic that was recovered as the fault of one sensor.
func sensorPanic(f sandbox.Frame) error {
	for o := range f.Actors() {
		for _, reading := range o.Senses.Sensors {
			if strings.Contains(reading.Fault, "panicked") {
				return fmt.Errorf("%w: a sensor of %s: %s", errTripped, o.Spec.ID, reading.Fault)
			}
		}
	}
	return nil
}

func TestAForgedStateIsSimulatedAndAPanicIsSeen(t *testing.T) {
	r := busyCut(t)
	check(t, playOnFrom(t, forged(r, math.MaxInt, 0)))
	if err := new(rerun).guard(func() error { panic("planted") }); !errors.Is(err, errTripped) {
		t.Errorf("a panic gives %v", err)
	}
}

func TestDamageBehindTrueChecksumsCausesNoPanic(t *testing.T) {
	chunks, dice := chunksOf(fileOf(busyCut(t))), rand.New(rand.NewPCG(*seeds, 5))
	for i := range 20 * int(*seeds) {
		changed := slices.Clone(chunks)
		c := &changed[i%len(chunks)]
		contents := must(c.Contents())
		contents[dice.IntN(len(contents))] ^= 1 << dice.IntN(7)
		*c = slr.New(c.Kind, c.First, c.Last, contents)
		exercise(t, assemble(changed...))
	}
}
