package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/sensor"
	"sightline/internal/plain"
	"sightline/physics2d"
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

// Restore replaces the whole state with a snapshot of a run of the same scene.
// After an error the World is fit only for another Restore.
func (w *World) Restore(snapshot []uint64) error {
	was := slices.Clone(w.ledger.tracked)
	for _, body := range was {
		w.at(body).tracked = false
	}
	w.ledger.tracked = w.ledger.tracked[:0]
	err := w.load(snapshot, true)
	for _, body := range was {
		if o := w.at(body); !o.tracked {
			now := w.now
			o.Life, w.now = 0, 0
			w.start(o)
			w.now = now
		}
	}
	w.enrol()
	w.physics.Rebuild()
	return err
}

// Load replaces the parts that it is given, as from AppendChanges. It is for
// viewing: the run cannot go on exactly from there.
func (w *World) Load(changes []uint64) error { return w.load(changes, false) }

func (w *World) load(words []uint64, whole bool) error {
	r := w.ledger.readers
	if r == nil {
		r = &currentReaders
	}
	w.opened, w.events = false, w.events[:0]
	for len(words) > 0 {
		if len(words) < 2 || words[1] > uint64(len(words)-2) || words[0]/2 > uint64(len(w.objects)) {
			return errors.New("the saved state is damaged")
		}
		part, body := int(words[0]), words[2:2+words[1]]
		words = words[2+words[1]:]
		var err error
		switch o := w.at(physics2d.BodyID(part / 2)); {
		case part == sharedPart:
			_, err = r.shared(body, &w.shared)
			w.now, w.senses.Tick = w.shared.tick+1, w.shared.tick
		case part == editsPart:
			err = w.loadEdits(r, body, whole)
		case part%2 == 0:
			err = w.loadState(r, body, o, whole)
		default:
			err = w.loadSenses(r, body, o)
		}
		if err != nil {
			return fmt.Errorf("the saved state is damaged: %w", err)
		}
	}
	return nil
}

func (w *World) loadEdits(r *readers, words []uint64, whole bool) error {
	var list editList
	if _, err := r.edits(words, &list); err != nil || slices.Equal(list.Edits, w.edits) {
		return err
	}
	from, rest := w.base, list.Edits
	if n := len(w.edits); n <= len(rest) && slices.Equal(rest[:n], w.edits) {
		from, rest = w.scene, rest[n:]
	}
	scene, err := edited(from, rest)
	if err != nil {
		return err
	}
	w.edits = list.Edits
	w.ledger.editsChanged()
	// Senses that the edits changed are in parts of their own. The rest stay as they are.
	kept := make([]sensor.State, len(w.roster.agents))
	agents := w.roster.agents
	for i, o := range agents {
		sensesCodec.Copy(&kept[i], &o.senses)
	}
	w.become(scene, nil)
	for i, o := range agents {
		if rig := o.spec.Rig; rig != nil && rig.Fits(&kept[i]) {
			o.senses = kept[i]
		}
	}
	if whole {
		// Only the snapshot's own parts say what is tracked.
		for _, body := range w.ledger.tracked {
			o := w.at(body)
			o.tracked = false
			w.put(o)
		}
		w.ledger.tracked = w.ledger.tracked[:0]
	}
	return nil
}

func (w *World) loadState(r *readers, words []uint64, o *object, whole bool) error {
	motion, inWorld, life, driven := o.Motion, o.inWorld(), o.Life, o.Driven
	_, err := r.state(words, &o.State)
	if m := o.Motion; err != nil || !(math.Abs(m.At.X)+math.Abs(m.At.Y)+math.Abs(m.Facing)+m.Velocity.Len()+math.Abs(m.Spin) < 1e12) {
		o.State = State{Motion: motion, Present: inWorld}
		return errors.Join(err, fmt.Errorf("%s has no sound position", o.spec.ID))
	}
	o.Alert.Tier, o.Party.Rank, o.Mind.Round.Index, o.due = min(o.Alert.Tier, alert.Combat), max(o.Party.Rank, 0), max(o.Mind.Round.Index, 0), 0
	if o.sensed = false; o.party == nil {
		o.Party.Rank = 0
	}
	w.touch(o)
	switch {
	case inWorld != o.inWorld() || life != o.Life || driven != o.Driven || o.kind != o.bodyKind():
		if w.put(o); !whole && o.mover != (o.kind != physics2d.Static) {
			w.enrol()
		}
	case motion != o.Motion:
		w.place(o, o.Motion)
	}
	return nil
}

func (w *World) loadSenses(r *readers, words []uint64, o *object) error {
	_, err := r.senses(words, &o.senses)
	rig := o.spec.Rig
	if rig == nil {
		o.senses = sensor.State{}
		return err
	}
	if !rig.Fits(&o.senses) {
		// The kinds had other outputs when it was saved. Keep what lines up.
		fresh := rig.NewState()
		copy(fresh.Sensors, o.senses.Sensors)
		copy(fresh.Memories, o.senses.Memories)
		o.senses = fresh
	}
	for i := range o.senses.Board {
		slot := &o.senses.Board[i]
		slot.Writer = min(slot.Writer, len(rig.Sensors))
	}
	return err
}
