package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/sensor"
	"sightline/internal/plain"
	"sightline/physics2d"
	"sightline/sandbox/internal/stage"
)

// KeyframeTicks is the number of ticks between the snapshots that a run can go
// on from. cp's contact cache cannot be saved, so every run drops it then.
const KeyframeTicks = ai.TickRate

type layouts struct {
	Shared plain.Layout `json:"shared"`
	Edits  plain.Layout `json:"edits"`
	State  plain.Layout `json:"state"`
	Senses plain.Layout `json:"senses"`
}

type reader[T any] func([]uint64, *T) ([]uint64, error)

type readers struct {
	shared reader[shared]
	edits  reader[editList]
	state  reader[State]
	senses reader[sensor.State]
	stored *layouts // nil for this build's own
}

var currentReaders = readers{sharedCodec.Read, editsCodec.Read, stateCodec.Read, sensesCodec.Read, nil}

// StateLayout describes, as JSON, the fields in this build's snapshots. Stored
// with them, it lets any later build read them.
func StateLayout() json.RawMessage {
	text, _ := json.Marshal(layouts{sharedCodec.Layout(), editsCodec.Layout(), stateCodec.Layout(), sensesCodec.Layout()})
	return text
}

// ReadLayout makes Restore and Load read the snapshots of the build that gave
// this layout. Fields are matched by name.
func (w *World) ReadLayout(layout json.RawMessage) error {
	const longest = 1 << 20 // bytes
	if len(layout) > longest {
		return fmt.Errorf("the state layout is over the limit of %d bytes", longest)
	}
	var old layouts
	if err := json.Unmarshal(layout, &old); err != nil {
		return fmt.Errorf("the state layout is damaged: %w", err)
	}
	r := readers{stored: &old}
	var errs [4]error
	r.shared, errs[0] = sharedCodec.Reader(old.Shared)
	r.edits, errs[1] = editsCodec.Reader(old.Edits)
	r.state, errs[2] = stateCodec.Reader(old.State)
	r.senses, errs[3] = sensesCodec.Reader(old.Senses)
	if err := errors.Join(errs[:]...); err != nil {
		return fmt.Errorf("the state layout is damaged: %w", err)
	}
	w.ledger.readers = &r
	return nil
}

var errDamagedState = errors.New("the saved state is damaged")

// Restore replaces the whole state with a snapshot of a run of the same scene.
// After an error the World is fit only for another Restore.
func (w *World) Restore(snapshot []uint64) error {
	touched := w.stage.Untrack()
	err := w.load(snapshot, true)
	for _, o := range touched {
		if !o.IsTracked() && w.stage.At(o.Body) == o {
			w.stage.Reset(o)
		}
	}
	w.stage.Regroup()
	w.stage.Physics.Rebuild()
	return err
}

// Load replaces the parts that it is given, as from AppendChanges. It is for
// viewing: the run cannot go on exactly from there.
func (w *World) Load(changes []uint64) error { return w.load(changes, false) }

// LoadEvents says what happened on the tick that was last loaded or restored,
// for [World.Events] and for a run that is pinned to this one.
func (w *World) LoadEvents(events []Event) { w.stage.Events = append(w.stage.Events[:0], events...) }

func (w *World) load(words []uint64, whole bool) error {
	r := w.ledger.readers
	if r == nil {
		r = &currentReaders
	}
	w.opened = false
	w.LoadEvents(nil)
	for len(words) > 0 {
		if len(words) < 2 || words[1] > uint64(len(words)-2) || words[0]/2 > uint64(len(w.stage.Objects)) {
			return errDamagedState
		}
		part, body := int(words[0]), words[2:2+words[1]]
		words = words[2+words[1]:]
		var err error
		switch o := w.stage.At(physics2d.BodyID(part / 2)); {
		case part == sharedPart:
			err = w.loadShared(r, body)
		case part == editsPart:
			err = w.loadEdits(r, body, whole)
		case part%2 == 0:
			err = w.loadState(r, body, o, whole)
		default:
			err = w.loadSenses(r, body, o)
		}
		if err != nil {
			return fmt.Errorf("%w: %w", errDamagedState, err)
		}
	}
	return nil
}

func (w *World) loadShared(r *readers, words []uint64) error {
	loaded := w.shared()
	_, err := r.shared(words, loaded)
	w.squad.Shared, w.rules = loaded.Shared, loaded.rules
	w.squad.Rewind()
	return err
}

func (w *World) loadEdits(r *readers, words []uint64, whole bool) error {
	var list editList
	if _, err := r.edits(words, &list); err != nil || slices.Equal(list.Edits, w.edits) {
		return err
	}
	from, rest := w.base, list.Edits
	if n := len(w.edits); n <= len(rest) && slices.Equal(rest[:n], w.edits) {
		from, rest = w.stage.Scene, rest[n:]
	}
	scene, err := edited(from, rest)
	if err != nil {
		return err
	}
	w.edits, w.ledger.edited = list.Edits, true
	for _, edit := range rest {
		w.editedPaths[edit.Path] = true
	}
	// Senses that the edits changed are in parts of their own. The rest stay as they are.
	actors := w.stage.Actors
	kept := make([]sensor.State, len(actors))
	for i, o := range actors {
		sensesCodec.Copy(&kept[i], &o.Senses)
	}
	w.stage.Become(scene, nil)
	for i, o := range actors {
		if rig := o.Spec.Rig; rig != nil && rig.Fits(&kept[i]) {
			o.Senses = kept[i]
		}
	}
	if whole {
		// Only the snapshot's own parts say what is tracked.
		for _, o := range w.stage.Untrack() {
			w.stage.Put(o)
		}
	}
	return nil
}

func (w *World) loadState(r *readers, words []uint64, o *stage.Object, whole bool) error {
	motion, inWorld, life, driven := o.Motion, o.HasBody(), o.Life, o.Driven
	corpse := o.Corpse
	_, err := r.state(words, &o.State)
	if m := o.Motion; err != nil || !(math.Abs(m.At.X)+math.Abs(m.At.Y)+math.Abs(m.Facing)+m.Velocity.Len()+math.Abs(m.Spin) < 1e12) {
		o.State = State{Motion: motion, Present: inWorld}
		return errors.Join(err, fmt.Errorf("%s has no sound position", o.ID))
	}
	w.squad.Restored(&o.Agent)
	w.stage.Touch(o)
	switch changed := inWorld != o.HasBody() || corpse != o.Corpse || life != o.Life || driven != o.Driven || o.Outdated(); {
	case changed && whole:
		w.stage.Put(o) // Restore regroups once, at its end
	case changed:
		w.stage.Rebody(o)
	case motion != o.Motion:
		w.stage.Place(o, o.Motion)
	}
	return nil
}

func (w *World) loadSenses(r *readers, words []uint64, o *stage.Object) error {
	_, err := r.senses(words, &o.Senses)
	rig := o.Spec.Rig
	if rig == nil {
		o.Senses = sensor.State{}
		return err
	}
	if !rig.Fits(&o.Senses) {
		// The kinds had other outputs when it was saved. Keep what lines up.
		fresh := rig.NewState()
		copy(fresh.Sensors, o.Senses.Sensors)
		copy(fresh.Memories, o.Senses.Memories)
		o.Senses = fresh
	}
	for i := range o.Senses.Board {
		slot := &o.Senses.Board[i]
		slot.Writer = min(slot.Writer, len(rig.Sensors))
	}
	return err
}
