package sandbox

import (
	"cmp"
	"fmt"

	"sightline/ai"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// Event is one thing that happened. Objects are named by id, and fields that
// do not apply are empty.
type Event struct {
	Tick   int              `json:"tick"`
	Time   float64          `json:"time"`   // seconds
	Object string           `json:"object"` // whom it happened to
	Kind   scenes.EventKind `json:"event"`

	Sensor   string `json:"sensor,omitempty"`
	Target   string `json:"target,omitempty"`   // whom it is about
	Tier     string `json:"tier,omitempty"`     // the new tier, or what a shout or report is worth
	Previous string `json:"previous,omitempty"` // the tier before
	// Cause is why a tier changed or how an agent was told: sensor, noise,
	// damage, shout, radio, party, decay, leash or respawn.
	Cause    string    `json:"cause,omitempty"`
	Source   string    `json:"source,omitempty"` // who passed the news on, or dealt the damage
	Since    *int      `json:"since,omitempty"`  // the tick of the stimulus behind it
	Position *geom.Vec `json:"position,omitempty"`
	Amount   float64   `json:"amount,omitempty"` // a strength, a loudness, a radius or damage
	Detail   string    `json:"detail,omitempty"` // a mode, a kind of sound, how a return ended, or an error
}

// event returns an event of this tick.
func (w *World) event(o *object, kind scenes.EventKind, e Event) Event {
	e.Tick, e.Time, e.Kind = w.now, ai.Seconds(w.now), kind
	if o != nil {
		e.Object = o.spec.ID
	}
	return e
}

// note adds an event. Parallel jobs add theirs to their outcome instead.
func (w *World) note(o *object, kind scenes.EventKind, e Event) {
	w.events = append(w.events, w.event(o, kind, e))
}

// String says what happened in a plain phrase, without the time.
func (e Event) String() string {
	who, whom := e.Object, cmp.Or(e.Target, "someone")
	amount := figure.Number(e.Amount)
	where := ""
	if e.Position != nil {
		where = " at " + geom.V(figure.Round(e.Position.X, 2), figure.Round(e.Position.Y, 2)).String()
	}
	switch e.Kind {
	case scenes.Detected:
		return fmt.Sprintf("%s detects %s with %s (strength %s)", who, whom, e.Sensor, amount)
	case scenes.Lost:
		return fmt.Sprintf("%s loses %s from %s", who, whom, e.Sensor)
	case scenes.Obstructed:
		return fmt.Sprintf("%s's %s is obstructed by %s", who, e.Sensor, whom)
	case scenes.Cleared:
		return fmt.Sprintf("%s's %s is clear", who, e.Sensor)
	case scenes.SensorFailed:
		return fmt.Sprintf("%s's %s is disabled: %s", who, e.Sensor, e.Detail)
	case scenes.NoiseMade:
		if who == "" {
			return fmt.Sprintf("a %s%s carries %s m", e.Detail, where, amount)
		}
		return fmt.Sprintf("%s makes a %s%s that carries %s m", who, e.Detail, where, amount)
	case scenes.Heard:
		return fmt.Sprintf("%s hears a %s%s%s (loudness %s)", who, e.Detail, phrase(" from ", e.Target), where, amount)
	case scenes.Shouted:
		return fmt.Sprintf("%s shouts about %s%s", who, whom, where)
	case scenes.Told:
		return fmt.Sprintf("%s tells %s about %s%s, by %s", e.Source, who, whom, where, e.Cause)
	case scenes.AlertChanged:
		return fmt.Sprintf("%s goes from %s to %s (%s)", who, e.Previous, e.Tier, e.reason())
	case scenes.TargetChanged:
		return fmt.Sprintf("%s targets %s", who, cmp.Or(e.Target, "nobody"))
	case scenes.ModeChanged:
		return fmt.Sprintf("%s starts to %s", who, e.Detail)
	case scenes.Unreachable:
		return fmt.Sprintf("%s finds no path to its goal%s", who, where)
	case scenes.Attacked:
		return fmt.Sprintf("%s attacks %s%s", who, whom, phrase(": ", e.Detail))
	case scenes.Damaged:
		return fmt.Sprintf("%s takes %s damage%s", who, amount, phrase(" from ", e.Source))
	case scenes.Died:
		return who + " dies"
	case scenes.Removed:
		return who + " is removed"
	case scenes.Respawned:
		return who + " respawns"
	case scenes.LeashBroken:
		return fmt.Sprintf("%s breaks off %s m from home%s", who, amount, phrase(", with ", e.Source))
	case scenes.Returned:
		return fmt.Sprintf("%s stops returning: %s", who, e.Detail)
	case scenes.LeaderChanged:
		return who + " takes the lead"
	case scenes.Buffed:
		return fmt.Sprintf("%s is buffed by %s", who, e.Source)
	case scenes.Unbuffed:
		return who + " loses its buff"
	case scenes.Opened:
		return who + " opens"
	case scenes.Closed:
		return who + " closes"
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
