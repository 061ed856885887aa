// Package evidence is what an agent makes of things that an intruder leaves behind: a friend's body, and a door
// that is not as it was. Each agent notices a thing once, and one of a group goes to look.
//
//   - Tune: [Kind], [Settings].
//   - Keep track: [Clue], [Claim], [Prune].
package evidence

import (
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
)

// Kind is a kind of evidence.
type Kind uint8

// The kinds.
const (
	Bodies Kind = iota
	Doors
)

// Options lists the kinds' words in order.
func (Kind) Options() []string { return []string{"bodies", "doors"} }

// Settings say how alarming each kind of evidence is.
type Settings struct {
	Bodies alert.Tier `default:"alert" help:"The tier to which a friend's body raises the agent."`
	Doors  alert.Tier `default:"suspicious" help:"The tier to which a door that is not as it started raises the agent."`
}

// Tier returns the tier that a kind of evidence raises. It is at least suspicious.
func (s *Settings) Tier(k Kind) alert.Tier {
	if k == Bodies {
		return max(s.Bodies, alert.Suspicious)
	}
	return max(s.Doors, alert.Suspicious)
}

// Patience is for how many ticks one who goes to look at evidence stays alarmed on the way, whatever his hold.
const Patience = 30 * ai.TickRate

// Clue is one piece of evidence. A door that is put back and moved again is a new clue.
type Clue struct {
	Thing ai.Entity
	Since int // the tick on which a door was moved; 0 for a body
}

// Claim says who has gone to look at a clue, so that no friend of his need go.
type Claim struct {
	Clue
	By ai.Entity
}

// Prune drops the clues that are evidence no longer, which keeps a list as short as the level's own.
func Prune(noticed []Clue, current []Clue) []Clue {
	return slices.DeleteFunc(noticed, func(c Clue) bool { return !slices.Contains(current, c) })
}
