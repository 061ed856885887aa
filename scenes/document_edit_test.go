package scenes

import (
	"bytes"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/scenes/internal/yamltext"
)

// editAtRandom makes one edit, which may be refused or change nothing.
func editAtRandom(r *rand.Rand, d *Document) {
	var path []string
	for v := d.Value(); len(v.Map)+len(v.List) > 0 && (path == nil || r.IntN(4) > 0); {
		if len(v.Map) > 0 {
			path = append(path, v.Map[r.IntN(len(v.Map))].Key)
		} else {
			path = append(path, strconv.Itoa(r.IntN(len(v.List))))
		}
		v, _ = d.Value().Get(path...)
	}
	v := []setting.Value{setting.NumberValue(r.Float64()), setting.TextValue("门: a"), setting.Value{}.With([]string{"id"}, setting.ListValue())}[r.IntN(3)]
	switch r.IntN(6) {
	case 0:
		_ = d.Delete(path)
	case 1:
		_ = d.Insert(path, r.IntN(3)-1, v)
	case 2:
		_ = d.Move(path, r.IntN(2), r.IntN(2))
	case 3:
		_ = d.Rename(path, "key"+strconv.Itoa(r.IntN(9)))
	case 4:
		_ = d.Set(append(path, "new"), v)
	default:
		_ = d.Set(path, v)
	}
}

func TestDocumentUndoAndRedoRestoreEveryState(t *testing.T) {
	sources := []string{
		documentSample,
		"\xef\xbb\xbf" + strings.ReplaceAll(documentSample, "\n", "\r\n"),
		strings.TrimSpace(strings.ReplaceAll(documentSample, "\n", "\r")),
		yamltext.Format(parsedDocument(t, documentSample).Value(), true),
	}
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		d := parsedDocument(t, sources[seed%4])
		states, values := [][]byte{[]byte(sources[seed%4])}, []setting.Value{d.Value()}
		for range 12 {
			d.Begin("gesture")
			for range 1 + r.IntN(3) {
				editAtRandom(r, d)
			}
			if r.IntN(5) == 0 {
				d.Cancel()
				continue
			}
			if d.End(); !bytes.Equal(d.Bytes(), states[len(states)-1]) {
				states, values = append(states, d.Bytes()), append(values, d.Value())
			}
		}
		check := func(moved bool, i int) {
			if !moved || !bytes.Equal(d.Bytes(), states[i]) || !d.Value().Equal(values[i]) || d.Modified() == bytes.Equal(states[i], states[0]) {
				t.Fatalf("seed %d: state %d is\n%s\nwant\n%s", seed, i, d.Bytes(), states[i])
			}
		}
		for i := len(states) - 2; i >= 0; i-- {
			check(d.Undo(), i)
		}
		check(!d.Undo(), 0)
		for i := 1; i < len(states); i++ {
			check(d.Redo(), i)
		}
		check(!d.Redo(), len(states)-1)
	}
}

func setSpeed(t *testing.T, d *Document, speed float64) {
	t.Helper()
	if err := d.Set([]string{"speed"}, setting.NumberValue(speed)); err != nil {
		t.Fatal(err)
	}
}

func TestDocumentSteps(t *testing.T) {
	d := parsedDocument(t, "speed: 1\n")
	expect := func(text, undo, redo string) {
		t.Helper()
		if string(d.Bytes()) != text || d.UndoLabel() != undo || d.RedoLabel() != redo {
			t.Fatalf("got %q, undo %q, redo %q", d.Bytes(), d.UndoLabel(), d.RedoLabel())
		}
	}
	if setSpeed(t, d, 1); d.Version() != 0 {
		t.Error("an edit that changes nothing raised the version")
	}
	d.Begin("Drag")
	setSpeed(t, d, 2)
	d.Begin("inner")
	setSpeed(t, d, 3)
	d.End()
	setSpeed(t, d, 4)
	d.End()
	expect("speed: 4\n", "Drag", "")
	if d.Undo(); d.Version() != 4 {
		t.Errorf("version %d after three edits and an undo", d.Version())
	}
	expect("speed: 1\n", "", "Drag")

	d.Begin("There and back")
	setSpeed(t, d, 5)
	expect("speed: 5\n", "There and back", "")
	setSpeed(t, d, 1)
	d.End()
	expect("speed: 1\n", "", "Drag")

	setSpeed(t, d, 6)
	expect("speed: 6\n", "Change", "")
	d.Begin("Interrupted")
	setSpeed(t, d, 7)
	d.Undo()
	d.End()
	expect("speed: 6\n", "Change", "Interrupted")
}

func TestNewLayersAndArchetypesGoAheadOfTheObjects(t *testing.T) {
	const head, tail = "sightline: 1\n", "# the yard\nobjects:\n  - {id: crate}  # heavy\nseed: 3\n"
	doc, err := ParseDocument("yard.yaml", []byte(head+tail))
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range []struct{ path, value string }{{"layers", "[wall]"}, {"archetypes.guard.speed", "2"}, {"archetypes.guard.speed", "3"}, {"duration", "5"}} {
		v, _ := ParseValue(e.value)
		if err := doc.Set(strings.Split(e.path, "."), v); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := string(doc.Bytes()), head+"layers: [wall]\narchetypes:\n  guard: {speed: 3}\n"+tail+"duration: 5\n"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
