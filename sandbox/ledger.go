package sandbox

import (
	"slices"

	"sightline/ai/sensor"
	"sightline/internal/plain"
	"sightline/physics2d"
)

// The state of a run is in numbered parts, each flattened to words: part 0 is
// what no object owns, part 1 the live edits, and parts 2b and 2b+1 the State
// and the senses of body b. Scenery that nothing has touched has no parts.
const (
	sharedPart = iota
	editsPart
	firstObjectPart
)

type editList struct{ Edits []Edit }

var (
	sharedCodec = plain.For[shared]()
	editsCodec  = plain.For[editList]()
	stateCodec  = plain.For[State]()
	sensesCodec = plain.For[sensor.State]()
)

// marks say what has changed since the last AppendChanges.
type marks uint8

const (
	stateChanged marks = 1 << iota
	sensesChanged
)

// ledger keeps track of which parts exist and which have changed.
type ledger struct {
	tracked  []physics2d.BodyID // in the order they were first touched
	unsorted bool
	ticked   bool // every busy object may have changed
	edited   bool
	readers  *readers
	scratch  []uint64
}

func (l *ledger) stepped()      { l.ticked = true }
func (l *ledger) editsChanged() { l.edited = true }

// touch notes a change to an object from outside the systems that run each tick.
func (w *World) touch(o *object) {
	if o.marks = stateChanged | sensesChanged; !o.tracked {
		l := &w.ledger
		l.unsorted = l.unsorted || (len(l.tracked) > 0 && l.tracked[len(l.tracked)-1] > o.body)
		o.tracked, l.tracked = true, append(l.tracked, o.body)
	}
}

// sortTracked puts the tracked bodies in id order.
func (l *ledger) sortTracked() {
	if l.unsorted {
		slices.Sort(l.tracked)
		l.unsorted = false
	}
}

// appendPart frames a part as its number, its length and its words.
func appendPart[T any](buf []uint64, part int, codec plain.Typed[T], v *T) []uint64 {
	head := len(buf)
	buf = codec.Append(append(buf, uint64(part), 0), v)
	buf[head+1] = uint64(len(buf) - head - 2)
	return buf
}

func appendObject(buf []uint64, o *object, which marks) []uint64 {
	if which&stateChanged != 0 {
		buf = appendPart(buf, 2*int(o.body), stateCodec, &o.State)
	}
	if which&sensesChanged != 0 {
		buf = appendPart(buf, 2*int(o.body)+1, sensesCodec, &o.senses)
	}
	return buf
}

// AppendSnapshot appends the whole state: for each part, in order, its number,
// its length and its words. A run can go on exactly from a snapshot taken on a
// multiple of KeyframeTicks, before any command is applied; any can be viewed.
func (w *World) AppendSnapshot(buf []uint64) []uint64 {
	buf = appendPart(buf, sharedPart, sharedCodec, &w.shared)
	buf = appendPart(buf, editsPart, editsCodec, &editList{w.edits})
	w.ledger.sortTracked()
	for _, body := range w.ledger.tracked {
		buf = appendObject(buf, w.at(body), stateChanged|sensesChanged)
	}
	return buf
}

// AppendChanges is like AppendSnapshot, but leaves out most of the parts that
// have not changed since it was last called.
func (w *World) AppendChanges(buf []uint64) []uint64 {
	l := &w.ledger
	buf = appendPart(buf, sharedPart, sharedCodec, &w.shared)
	if l.edited {
		buf = appendPart(buf, editsPart, editsCodec, &editList{w.edits})
	}
	if l.sortTracked(); l.ticked {
		for _, o := range w.roster.busy {
			o.marks |= stateChanged
		}
	}
	for _, body := range l.tracked {
		o := w.at(body)
		buf, o.marks = appendObject(buf, o, o.marks), 0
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
