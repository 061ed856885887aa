package party

import (
	"cmp"

	"sightline/ai/alert"
)

// Outranks reports whether one member's alert is better news for the party than another's, which may be nil.
// Nothing below the alert tier is shared. The higher tier wins, then the fresher stimulus, and then the member
// who perceived it over one who was told.
func Outranks(a, b *alert.State) bool {
	switch {
	case a.Tier < alert.Alert:
		return false
	case b == nil:
		return true
	}
	if order := cmp.Or(cmp.Compare(a.Tier, b.Tier), cmp.Compare(a.Last.Tick, b.Last.Tick)); order != 0 {
		return order > 0
	}
	return a.Last.Means != alert.Shared && b.Last.Means == alert.Shared
}
