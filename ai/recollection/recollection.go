// Package recollection is fading memory: one entry for each entity, or for each
// place when the source is unknown. An entry changes only through a new
// stimulus, so nobody tracks a target through a wall. Confidence is computed
// from the entry's age, so a memory at rest costs nothing to keep.
//
//   - Remember: [Memory.Report].
//   - Recall: [Memory.Best], [Memory.About], [Settings.Confidence].
//   - Forget: [Memory.Fade], [Memory.Forget].
package recollection

import (
	"slices"

	"sightline/ai"
	"sightline/ai/blackboard"
	"sightline/physics2d/geom"
)

// Decay is the way confidence falls to zero.
type Decay uint8

// The ways to decay.
const (
	Linear Decay = iota
	Exponential
)

// Options lists the words for each Decay in order.
func (Decay) Options() []string { return []string{"linear", "exponential"} }

// Settings tune a memory.
type Settings struct {
	Duration         float64 `unit:"s" above:"0" max:"86400" soft:"0.5,30" default:"5" help:"How long an entry takes to fade to nothing."`
	Decay            Decay   `default:"linear" help:"Whether confidence falls steadily, or fast at first and then slowly."`
	ConfidenceWeight float64 `min:"0" max:"100" soft:"0,2" default:"1" help:"How much confidence counts in choosing the best entry."`
	NearnessWeight   float64 `min:"0" max:"100" soft:"0,2" default:"0.25" help:"How much nearness counts in choosing the best entry. Nearness is 1 underfoot and 0.5 at 5 m."`
	SamePlace        float64 `unit:"m" min:"0" max:"1000" soft:"0,5" default:"1" help:"Stimuli with no known source that are this close share an entry."`
}

// maxEntries is the most that one memory holds. Beyond it the faintest entry
// makes way for a stronger one.
const maxEntries = 64

// Entry is one thing remembered.
type Entry struct {
	About    ai.Entity // Unknown for a place
	Position geom.Vec
	Value    blackboard.Value
	Strength float64 // of the stimulus
	Tick     int     // of the stimulus
}

// Memory is a list of entries, in the order they were first made. It holds at
// most 64; beyond that the faintest makes way.
type Memory []Entry

// Confidence returns how sure an entry is at a tick, from 0 to 1.
func (s *Settings) Confidence(e Entry, tick int) float64 {
	spent := max(0, ai.Seconds(tick-e.Tick)/s.Duration)
	if spent >= 1 {
		return 0
	}
	left := 1 - spent
	if s.Decay == Exponential {
		// Four time constants, lowered so that it ends at exactly zero.
		const floor = 0.01831563888873418
		left = max(0, (geom.Exp(-4*spent)-floor)/(1-floor))
	}
	return min(e.Strength, 1) * left
}

// Report takes in a stimulus. One older than what is known is dropped.
func (m *Memory) Report(s *Settings, stimulus Entry) {
	if stimulus.Strength <= 0 {
		return
	}
	faintest := 0
	for i, e := range *m {
		if e.About == stimulus.About && (e.About != ai.Unknown || e.Position.Dist(stimulus.Position) <= s.SamePlace) {
			if stimulus.Tick >= e.Tick {
				(*m)[i] = stimulus
			}
			return
		}
		if len(*m) == maxEntries && s.Confidence(e, stimulus.Tick) < s.Confidence((*m)[faintest], stimulus.Tick) {
			faintest = i
		}
	}
	if len(*m) < maxEntries {
		*m = append(*m, stimulus)
	} else if s.Confidence((*m)[faintest], stimulus.Tick) < stimulus.Strength {
		(*m)[faintest] = stimulus
	}
}

// Fade drops the entries whose time is up, and reports whether there were any.
func (m *Memory) Fade(s *Settings, tick int) bool {
	before := len(*m)
	*m = slices.DeleteFunc(*m, func(e Entry) bool { return ai.Seconds(tick-e.Tick) >= s.Duration })
	return len(*m) != before
}

// Forget drops the entry about an entity.
func (m *Memory) Forget(about ai.Entity) {
	*m = slices.DeleteFunc(*m, func(e Entry) bool { return e.About == about })
}

// About returns the entry about a known entity.
func (m Memory) About(entity ai.Entity) (Entry, bool) {
	for _, e := range m {
		if e.About == entity && entity != ai.Unknown {
			return e, true
		}
	}
	return Entry{}, false
}

// Best returns the entry with the highest weighted confidence and nearness, as
// judged from a position. The earliest made wins a tie.
func (m Memory) Best(s *Settings, from geom.Vec, tick int) (Entry, bool) {
	const halfNear = 5 // metres
	best, top := Entry{}, -1.0
	for _, e := range m {
		nearness := halfNear / (halfNear + from.Dist(e.Position))
		if score := float64(s.ConfidenceWeight*s.Confidence(e, tick)) + float64(s.NearnessWeight*nearness); score > top {
			best, top = e, score
		}
	}
	return best, len(m) > 0
}
