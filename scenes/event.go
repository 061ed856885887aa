package scenes

import (
	"fmt"
	"slices"
)

// EventKind is a kind of thing that happens in a run.
type EventKind uint8

// The kinds of event. Recordings store the words, not the numbers.
const (
	Detected EventKind = iota
	Lost
	Obstructed
	Cleared
	SensorFailed
	NoiseMade
	Heard
	Shouted
	Told
	AlertChanged
	TargetChanged
	ModeChanged
	Unreachable
	Attacked
	Damaged
	Died
	Removed
	Respawned
	LeashBroken
	Returned
	LeaderChanged
	Buffed
	Unbuffed
	Opened
	Closed
	CommandFailed
)

var eventWords = []string{
	"detected", "lost", "obstructed", "clear", "sensor_failed", "noise", "heard", "shout", "told", "alert", "target", "mode",
	"unreachable", "attack", "damaged", "died", "removed", "respawned", "leash_broken", "returned", "leader", "buffed",
	"unbuffed", "opened", "closed", "command_failed",
}

// Options lists the events' words in order.
func (EventKind) Options() []string { return eventWords }

func (k EventKind) String() string { return eventWords[min(k, CommandFailed)] }

// MarshalText writes the event's word.
func (k EventKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads an event's word.
func (k *EventKind) UnmarshalText(word []byte) error {
	i := slices.Index(eventWords, string(word))
	if i < 0 {
		return fmt.Errorf("there is no event %q", word)
	}
	*k = EventKind(i)
	return nil
}
