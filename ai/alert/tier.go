package alert

import "slices"

// Tier is how alarmed an agent is.
type Tier uint8

// The tiers, calmest first.
const (
	Unaware Tier = iota
	Suspicious
	Alert
	Combat
)

var tierWords = []string{"unaware", "suspicious", "alert", "combat"}

// Options lists the tiers' words in order.
func (Tier) Options() []string { return tierWords }

// TierNamed returns the tier that a word names, such as an event's. Any other word gives Unaware.
func TierNamed(word string) Tier { return Tier(max(0, slices.Index(tierWords, word))) }

func (t Tier) String() string { return tierWords[min(t, Combat)] }

// Threshold returns the awareness at which the tier starts.
func (t Tier) Threshold() float64 { return [...]float64{0, 0.25, 0.6, 1}[min(t, Combat)] }

// Means is the way an agent came to know of an enemy.
type Means uint8

// The means.
const (
	Sensed   Means = iota // a sensor holds the enemy in its signals
	Heard                 // a noise
	Hurt                  // damage
	Shouted               // an ally's shout
	Radioed               // a radio call
	Shared                // a party member's aggro
	Reported              // a witness's word
	Noticed               // evidence, such as a body
	Taunted               // a taunt
	Healed                // an enemy's healing
)

// FirstHand reports whether the agent came to know for itself, and was not told.
func (m Means) FirstHand() bool { return m != Shouted && m != Radioed && m != Shared && m != Reported }

func (m Means) String() string {
	return [...]string{"sensor", "noise", "damage", "shout", "radio", "party", "report", "evidence", "taunt", "healing"}[min(m, Healed)]
}
