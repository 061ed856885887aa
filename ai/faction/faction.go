// Package faction is the one answer to "what is this to me?". Sensors, agents,
// explanations and analysis all ask here, and never compare teams themselves.
//
//   - Between two teams: [NewTable], [Table.Between].
//   - Between two individuals: [Table.Toward], [Grudges].
//   - As it seems: [Disguise.GivenAway].
package faction

import (
	"slices"

	"sightline/ai"
	"sightline/ai/setting"
)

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

// Attitudes is the setting: for a team, how it regards each of some others.
type Attitudes = setting.Map[setting.Map[Attitude]]

// Table holds the attitudes between teams. A nil Table is ready to use, and has only the defaults.
type Table struct{ given map[[2]string]Attitude }

// NewTable returns the table of a setting. An attitude holds both ways, unless the reverse is given too.
func NewTable(attitudes Attitudes) *Table {
	if len(attitudes) == 0 {
		return nil
	}
	t := &Table{given: map[[2]string]Attitude{}}
	for _, own := range attitudes {
		for _, other := range own.Value {
			t.given[[2]string{own.Name, other.Name}] = other.Value
			reverse := [2]string{other.Name, own.Name}
			if _, given := t.given[reverse]; !given {
				t.given[reverse] = other.Value
			}
		}
	}
	return t
}

// Between returns how one team regards another. By default a team is friendly to itself and hostile to the rest.
// An object with no team, which is "", is always neutral to all, and all to it.
func (t *Table) Between(own, other string) Attitude {
	if own == "" || other == "" {
		return Neutral
	}
	if t != nil {
		if attitude, given := t.given[[2]string{own, other}]; given {
			return attitude
		}
	}
	if own == other {
		return Friendly
	}
	return Hostile
}

// Toward is Between for one who may have a grudge against the other.
func (t *Table) Toward(own string, grudges Grudges, other string, who ai.Entity) Attitude {
	attitude := t.Between(own, other)
	if attitude == Neutral && slices.Contains(grudges, who) {
		return Hostile
	}
	return attitude
}

// Grudges lists the neutrals who have made themselves one agent's enemies, oldest first. It holds at most 32.
type Grudges []ai.Entity

// Offend notes that one of another team has done an agent harm. It reports whether that makes a new enemy, as it
// does of a neutral. Those with no team stay nobody's enemies.
func (g *Grudges) Offend(t *Table, own, other string, who ai.Entity) bool {
	const most = 32
	if own == "" || other == "" || t.Toward(own, *g, other, who) != Neutral {
		return false
	}
	if len(*g) >= most {
		*g = slices.Delete(*g, 0, 1)
	}
	*g = append(*g, who)
	return true
}

// Disguise makes a body pass for one of another team.
type Disguise struct {
	As     string  `ref:"team" required:"true" help:"The team that it seems to be on."`
	Within float64 `unit:"m" min:"0" max:"100000" soft:"0,10" default:"2" handle:"radius" help:"From this near, anybody sees through it."`
}

// Giveaway is why a disguise fails.
type Giveaway string

// The giveaways. With none, the disguise holds.
const (
	TooNear   Giveaway = "too near"
	Running   Giveaway = "running"
	Attacking Giveaway = "attacking"
	Known     Giveaway = "already known"
)

// GivenAway returns what gives a disguise away to an observer at a distance, or "" if it holds. conduct is a giveaway
// that does not depend on the distance, if there is one.
func (d *Disguise) GivenAway(distance float64, conduct Giveaway) Giveaway {
	if distance <= d.Within {
		return TooNear
	}
	return conduct
}
