package sandbox

import (
	"slices"

	"sightline/ai/sensor"
	"sightline/internal/plain"
	"sightline/sandbox/internal/stage"
)

// The state of a run is in numbered parts, each flattened to words: part 0 is
// what no object owns, part 1 the live edits, and parts 2b and 2b+1 the State
// and the senses of body b. Scenery that nothing has touched has no parts.
const (
	sharedPart = iota
	editsPart
)

type editList struct{ Edits []Edit }

var (
	sharedCodec = plain.For[shared]()
	editsCodec  = plain.For[editList]()
	stateCodec  = plain.For[State]()
	sensesCodec = plain.For[sensor.State]()
)

// ledger keeps track of what has changed since the last AppendChanges, beside each object's own marks.
type ledger struct {
	ticked  bool // every actor may have changed
	edited  bool
	readers *readers

	shared  shared
	scratch []uint64
}

// appendPart frames a part as its number, its length and its words.
func appendPart[T any](buf []uint64, part int, codec plain.Typed[T], v *T) []uint64 {
	const usual = 1024 // words, which most parts are within
	head := len(buf)
	if head > usual && cap(buf)-head < usual {
		buf = slices.Grow(buf, head) // append would copy a crowd many times over
	}
	buf = codec.Append(append(buf, uint64(part), 0), v)
	buf[head+1] = uint64(len(buf) - head - 2)
	return buf
}

func appendObject(buf []uint64, o *stage.Object, state, senses bool) []uint64 {
	if state {
		buf = appendPart(buf, 2*int(o.Body), stateCodec, &o.State)
	}
	if senses {
		buf = appendPart(buf, 2*int(o.Body)+1, sensesCodec, &o.Senses)
	}
	return buf
}

// AppendSnapshot appends the whole state: for each part, in order, its number,
// its length and its words. A run can go on exactly from a snapshot taken on a
// multiple of KeyframeTicks, before any command is applied; any can be viewed.
func (w *World) AppendSnapshot(buf []uint64) []uint64 {
	buf = appendPart(buf, sharedPart, sharedCodec, w.shared())
	buf = appendPart(buf, editsPart, editsCodec, &editList{w.edits})
	for _, o := range w.stage.Tracked() {
		buf = appendObject(buf, o, true, true)
	}
	return buf
}

// AppendChanges is like AppendSnapshot, but leaves out most of the parts that
// have not changed since it was last called.
func (w *World) AppendChanges(buf []uint64) []uint64 {
	l := &w.ledger
	buf = appendPart(buf, sharedPart, sharedCodec, w.shared())
	if l.edited {
		buf = appendPart(buf, editsPart, editsCodec, &editList{w.edits})
	}
	if l.ticked {
		for _, o := range w.stage.Actors {
			o.StateChanged = true
		}
	}
	for _, o := range w.stage.Tracked() {
		buf = appendObject(buf, o, o.StateChanged, o.SensesChanged)
		o.StateChanged, o.SensesChanged = false, false
	}
	l.ticked, l.edited = false, false
	return buf
}

// Hash is [World.Hash]. Like AppendSnapshot, it is for one goroutine at a time.
func (f Frame) Hash() uint64 { return f.w.Hash() }

// Hash returns a digest of the whole state: the sum, over the parts of a
// snapshot, of each part's words hashed with its number as the seed.
func (w *World) Hash() uint64 {
	words := w.AppendSnapshot(w.ledger.scratch[:0])
	w.ledger.scratch = words
	var sum uint64
	for len(words) > 0 {
		end := 2 + words[1]
		sum, words = sum+plain.Hash(words[0], words[2:end]), words[end:]
	}
	return sum
}
