// Package faction is the one answer to "what is this to me?". Sensors, agents,
// explanations and analysis all ask here, and never compare teams themselves.
package faction

// Attitude is how one side regards another.
type Attitude uint8

// The attitudes.
const (
	Hostile  Attitude = iota // raises the alert, and is attacked
	Neutral                  // is sensed, and left alone
	Friendly                 // shares news, and is made way for
)

var attitudeWords = []string{"hostile", "neutral", "friendly"}

// Options lists the attitudes' words in order.
func (Attitude) Options() []string { return attitudeWords }

func (a Attitude) String() string { return attitudeWords[min(a, Friendly)] }

// Table holds the attitudes between teams. A nil Table is ready to use.
type Table struct{}

// Between returns how one team regards another. Different teams are hostile.
// An object with no team, which is "", is neutral to all and all to it.
func (t *Table) Between(own, other string) Attitude {
	switch {
	case own == "" || other == "":
		return Neutral
	case own == other:
		return Friendly
	default:
		return Hostile
	}
}
