package sandbox

import (
	"sightline/ai/agent"
	"sightline/ai/event"
)

// State is everything about one object that can change, apart from what its
// sensors keep. Recordings store it by field name, so a field is never renamed.
type State = agent.State

// Event is one thing that happened. Objects are named by id, and fields that
// do not apply are empty.
type Event = event.Event

// shared is the state that belongs to no object.
type shared struct {
	agent.Shared
	rules
}

// rules is the state of the scene's rules.
type rules struct {
	pending []firing
	fired   []int // the rules marked once that have run
}

// firing is a rule whose commands are waiting to run.
type firing struct {
	rule, due      int
	object, target string
}

// shared gathers that state. The result is valid until the next call.
func (w *World) shared() *shared {
	w.ledger.shared = shared{w.squad.Shared, w.rules}
	return &w.ledger.shared
}
