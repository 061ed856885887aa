package event

import (
	"fmt"
	"slices"
)

// Kind is a kind of event.
type Kind uint8

// The kinds of event. Recordings store the words, not the numbers.
const (
	Detected Kind = iota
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
	Spawned
	Noticed
	Healed
	Taunted
	Pushed
	Grabbed
	Dropped
	Offended
	Jumped
	Fell
	Landed
	Balked
)

var words = []string{
	"detected", "lost", "obstructed", "clear", "sensor_failed", "noise", "heard", "shout", "told", "alert", "target", "mode",
	"unreachable", "attack", "damaged", "died", "removed", "respawned", "leash_broken", "returned", "leader", "buffed",
	"unbuffed", "opened", "closed", "command_failed", "spawned", "noticed", "healed", "taunted", "pushed", "grabbed", "dropped", "offended",
	"jumped", "fell", "landed", "balked",
}

// Options lists the events' words in order.
func (Kind) Options() []string { return words }

func (k Kind) String() string { return words[min(int(k), len(words)-1)] }

// MarshalText writes the event's word.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads an event's word.
func (k *Kind) UnmarshalText(word []byte) error {
	i := slices.Index(words, string(word))
	if i < 0 {
		return fmt.Errorf("there is no event %q", word)
	}
	*k = Kind(i)
	return nil
}
