// Package event names what happens to agents and objects, and says it in words.
package event

import (
	"cmp"
	"fmt"

	"sightline/internal/figure"
	"sightline/physics2d/geom"
)

// Event is one thing that happened. Objects are named by id, and fields that
// do not apply are empty.
type Event struct {
	Tick   int     `json:"tick"`
	Time   float64 `json:"time"`   // seconds
	Object string  `json:"object"` // whom it happened to
	Kind   Kind    `json:"event"`

	Sensor   string `json:"sensor,omitempty"`
	Target   string `json:"target,omitempty"`   // whom it is about
	Tier     string `json:"tier,omitempty"`     // the new tier, or what a shout or report is worth
	Previous string `json:"previous,omitempty"` // the tier before
	// Cause is why a tier changed or how an agent was told: sensor, noise,
	// damage, shout, radio, party, report, evidence, taunt, healing, decay, kill, leash or respawn.
	Cause    string    `json:"cause,omitempty"`
	Source   string    `json:"source,omitempty"` // who passed the news on, or dealt the damage
	Since    *int      `json:"since,omitempty"`  // the tick of the stimulus behind it
	Position *geom.Vec `json:"position,omitempty"`
	Amount   float64   `json:"amount,omitempty"` // a strength, a loudness, a radius or damage
	Detail   string    `json:"detail,omitempty"` // a mode, a kind of sound, how a return ended, or an error
}

// The causes of an attack that behaviour did not choose.
const (
	Ordered  = "command"
	TakeDown = "takedown"
)

// The causes of a fall.
const (
	WalkedOff      = "edge"
	DroppedThrough = "drop"
	LostGround     = "ground" // the ground went, or something moved the body off it
)

var fallWords = map[string]string{WalkedOff: ": it walked off the edge", DroppedThrough: ": it dropped through", LostGround: ": nothing is under it"}

// String says what happened in a plain phrase, without the time.
func (e Event) String() string {
	who, whom := e.Object, cmp.Or(e.Target, "someone")
	amount := figure.Amount(e.Amount)
	where := ""
	if e.Position != nil {
		where = " at " + geom.V(figure.Round(e.Position.X, 2), figure.Round(e.Position.Y, 2)).String()
	}
	switch e.Kind {
	case Detected:
		return fmt.Sprintf("%s detects %s with %s (strength %s)", who, whom, e.Sensor, amount)
	case Lost:
		return fmt.Sprintf("%s loses %s from %s", who, whom, e.Sensor)
	case Obstructed:
		return fmt.Sprintf("%s's %s is obstructed by %s", who, e.Sensor, whom)
	case Cleared:
		return fmt.Sprintf("%s's %s is clear", who, e.Sensor)
	case SensorFailed:
		return fmt.Sprintf("%s's %s is disabled: %s", who, e.Sensor, e.Detail)
	case NoiseMade:
		if who == "" {
			return fmt.Sprintf("a %s%s carries %s m", e.Detail, where, amount)
		}
		return fmt.Sprintf("%s makes a %s%s that carries %s m", who, e.Detail, where, amount)
	case Heard:
		return fmt.Sprintf("%s hears a %s%s%s (loudness %s)", who, e.Detail, phrase(" from ", e.Target), where, amount)
	case Shouted:
		return fmt.Sprintf("%s shouts about %s%s", who, whom, where)
	case Told:
		return fmt.Sprintf("%s tells %s about %s%s, by %s", e.Source, who, whom, where, e.Cause)
	case AlertChanged:
		return fmt.Sprintf("%s goes from %s to %s (%s)", who, e.Previous, e.Tier, e.reason())
	case TargetChanged:
		return fmt.Sprintf("%s targets %s", who, cmp.Or(e.Target, "nobody"))
	case ModeChanged:
		return fmt.Sprintf("%s starts to %s", who, e.Detail)
	case Unreachable:
		return fmt.Sprintf("%s finds no path to its goal%s", who, where)
	case Attacked:
		if e.Cause == TakeDown {
			return fmt.Sprintf("%s takes down %s%s", who, whom, phrase(", or tries to: ", e.Detail))
		}
		return fmt.Sprintf("%s attacks %s%s", who, whom, phrase(": ", e.Detail))
	case Damaged:
		return fmt.Sprintf("%s takes %s damage%s", who, amount, phrase(" from ", e.Source))
	case Died:
		return who + " dies"
	case Removed:
		return who + " is removed"
	case Respawned:
		return who + " respawns"
	case Spawned:
		return who + " spawns" + where
	case Noticed:
		return fmt.Sprintf("%s notices %s%s: %s", who, whom, where, e.Detail)
	case Healed:
		return fmt.Sprintf("%s is healed by %s%s", who, amount, phrase(" from ", e.Source))
	case Taunted:
		return fmt.Sprintf("%s is taunted by %s for %s s", who, e.Source, amount)
	case Pushed:
		return fmt.Sprintf("%s is pushed %s m", who, amount)
	case Grabbed:
		return fmt.Sprintf("%s drags %s", who, whom)
	case Dropped:
		return fmt.Sprintf("%s drops %s", who, whom)
	case Offended:
		return fmt.Sprintf("%s turns hostile to %s", who, whom)
	case Jumped:
		return who + " jumps" + where
	case Fell:
		return who + " falls" + phrase(" from ", e.Target) + where + fallWords[e.Cause]
	case Landed:
		return who + " lands" + phrase(" on ", e.Target) + where
	case Balked:
		return fmt.Sprintf("%s stops%s: its %s probe finds %s", who, where, e.Sensor, cmp.Or(e.Target, "nothing"))
	case LeashBroken:
		return fmt.Sprintf("%s breaks off %s m from home%s%s", who, amount, phrase(", with ", e.Source), phrase(": ", e.Detail))
	case Returned:
		return fmt.Sprintf("%s stops returning: %s", who, e.Detail)
	case LeaderChanged:
		return who + " takes the lead"
	case Buffed:
		return fmt.Sprintf("%s is buffed by %s", who, e.Source)
	case Unbuffed:
		return who + " loses its buff"
	case Opened:
		return who + " opens" + phrase(" for ", e.Source)
	case Closed:
		return who + " closes" + phrase(" behind ", e.Source)
	default:
		return "a command failed: " + e.Detail
	}
}

// reason says why a tier changed.
func (e Event) reason() string {
	switch e.Cause {
	case "sensor":
		return fmt.Sprintf("%s senses %s", e.Sensor, cmp.Or(e.Target, "someone"))
	case "noise":
		return "a noise" + phrase(" from ", e.Target)
	case "damage":
		return "damage" + phrase(" from ", e.Target)
	case "evidence":
		return "evidence"
	case "kill":
		return "its enemy died"
	case "decay":
		return "the timer ran out"
	default:
		return e.Cause + phrase(" from ", e.Source)
	}
}

// phrase returns a word with its lead-in, or nothing if there is no word.
func phrase(lead, word string) string {
	if word == "" {
		return ""
	}
	return lead + word
}
