// Package blackboard is an agent's table of named, typed values. Sensors write
// to it; the agent's logic and the designer read it.
//
//   - Declare and find keys: [Key], [Layout.Index].
//   - Write: [Of], [Slot.Write], [Slot.Clear].
//   - Read: [Slot], [Value].
package blackboard

import "slices"

// Key names one slot of a board.
type Key struct {
	Name string
	Type Type
}

// Layout lists a board's keys. Agents with the same sensors share one.
type Layout []Key

// Index returns the slot of a key.
func (l Layout) Index(name string) (int, bool) {
	i := slices.IndexFunc(l, func(k Key) bool { return k.Name == name })
	return i, i >= 0
}

// Slot is a key's value and its history.
type Slot struct {
	Value   Value
	Writer  int // who wrote last: Nobody, Recollection, or a sensor's index plus 1
	Written int // tick of the last write
	Changed int // tick of the last write that changed the value
}

// Writers other than sensors.
const (
	Nobody       = 0  // the key has no value
	Recollection = -1 // the key shows a memory
)

// Write stores a value and reports whether it differs from the last.
func (s *Slot) Write(v Value, writer, tick int) bool {
	changed := s.Writer == Nobody || s.Value != v
	if changed {
		s.Changed = tick
	}
	s.Value, s.Writer, s.Written = v, writer, tick
	return changed
}

// Clear leaves the key with no value, and reports whether it had one.
func (s *Slot) Clear(tick int) bool {
	if s.Writer == Nobody {
		return false
	}
	*s = Slot{Written: tick, Changed: tick}
	return true
}
