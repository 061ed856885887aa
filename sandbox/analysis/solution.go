package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/internal/figure"
)

// Solution is the answer to a [Puzzle].
type Solution struct {
	Goal     string   `json:"goal"`
	Path     string   `json:"path"`
	Current  *float64 `json:"current"` // the setting as it is; nil if it is not a number now
	Searched Range    `json:"searched"`
	Step     float64  `json:"step"` // how exactly edges are found
	// Gap is the widest stretch with no trial in it. A range, or a hole in one, that is narrower may be missed.
	Gap float64 `json:"gap"`

	Ranges []Range `json:"ranges"` // of the values that meet the goal
	// Chosen is the value to use, as a run of its own confirmed. It is nil if there are no ranges.
	Chosen *Trial `json:"chosen"`
	// Closest is the trial that came nearest, if there are no ranges.
	Closest *Trial `json:"closest,omitempty"`
	// Monotonic is false if the outcome gets better and worse again as the value rises.
	Monotonic bool `json:"monotonic"`

	Trials []Trial `json:"trials"` // by rising value
	Runs   int     `json:"runs"`

	puzzle Puzzle
	every  bool // the setting is a whole number, and each was tried
}

// Range is the numbers from one to another, both included.
type Range struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

func (r Range) String() string {
	if r.From == r.To {
		return fmt.Sprint(r.From)
	}
	return fmt.Sprintf("%v to %v", r.From, r.To)
}

// Trial is one value and what came of it.
type Trial struct {
	Value float64 `json:"value"`
	Met   bool    `json:"met"`
	Outcome

	number int
	miss   string // how it misses the goal
}

func (s *solver) solution(current *float64) *Solution {
	out := &Solution{Goal: s.Goal(), Path: s.path, Current: current, Searched: Range{s.span.from, s.span.to}, Step: s.span.step,
		Ranges: []Range{}, Trials: s.trials, Runs: s.runs, puzzle: s.Puzzle, every: s.span.whole && float64(len(s.trials)) > s.span.to-s.span.from}
	for i, t := range s.trials {
		if i > 0 {
			out.Gap = max(out.Gap, tidy(t.Value-s.trials[i-1].Value))
		}
		if t.Met && i > 0 && s.trials[i-1].Met {
			out.Ranges[len(out.Ranges)-1].To = t.Value
		} else if t.Met {
			out.Ranges = append(out.Ranges, Range{t.Value, t.Value})
		}
	}
	out.Monotonic = len(out.Ranges) <= 1 && s.monotonic()
	if len(out.Ranges) == 0 {
		out.Closest = new(slices.MinFunc(s.trials, func(a, b Trial) int { return cmp.Compare(s.shortfall(a), s.shortfall(b)) }))
	}
	return out
}

// when returns the tick at which a trial reached the tier, or infinity.
func (s *solver) when(t Trial) float64 {
	if time := t.Reached(s.Tier); time != nil {
		return float64(ai.Ticks(*time))
	}
	return math.Inf(1)
}

func (s *solver) shortfall(t Trial) float64 {
	switch s.Aim {
	case ReachAt:
		return math.Abs(s.when(t) - s.At*ai.TickRate)
	case StayBelow:
		return -s.when(t)
	case NeverFall:
		return -*cmp.Or(t.Fell, new(0.0)) // one that never sets off is the worst
	}
	return float64(len(t.Failed))
}

// monotonic reports whether what the goal measures only rises or only falls.
// A check may fail on both sides of where it passes, as one about a span does.
func (s *solver) monotonic() bool {
	rises, falls := false, false
	refailed := map[string]int{} // how often each check has gone from passing to failing
	for i := 1; i < len(s.trials); i++ {
		a, b := s.trials[i-1], s.trials[i]
		switch s.Aim {
		case ReachAt:
			rises, falls = rises || s.when(b) > s.when(a), falls || s.when(b) < s.when(a)
		case StayBelow:
			rises, falls = rises || (b.Met && !a.Met), falls || (a.Met && !b.Met)
		case NeverFall:
			rises, falls = rises || (a.Fell == nil && b.Fell != nil), falls || (a.Fell != nil && b.Fell == nil)
		case PassChecks:
			for _, name := range b.Failed {
				if !slices.Contains(a.Failed, name) {
					refailed[name]++
				}
			}
			if slices.ContainsFunc(a.Failed, func(name string) bool { return refailed[name] > 0 && !slices.Contains(b.Failed, name) }) {
				return false
			}
		}
	}
	return !rises || !falls
}

// Verdict says what was found, in a few sentences.
func (s *Solution) Verdict() string {
	var b strings.Builder
	if s.Chosen == nil {
		fmt.Fprintf(&b, "There is no value of %s from %v with which %s (%d tried, at most %v apart). The closest is %v: %s.",
			s.Path, s.Searched, s.Goal, len(s.Trials), s.Gap, s.Closest.Value, s.result(s.Closest))
	} else {
		const most = 6
		var ranges []string
		for _, r := range s.Ranges[:min(len(s.Ranges), most)] {
			ranges = append(ranges, r.String())
		}
		if len(s.Ranges) > most {
			ranges = append(ranges, fmt.Sprintf("in %d more ranges", len(s.Ranges)-most))
		}
		fmt.Fprintf(&b, "With %s at %s, %s. Confirmed by simulation at %v: %s.", s.Path, strings.Join(ranges, ", or "), s.Goal, s.Chosen.Value, s.result(s.Chosen))
	}
	if !s.Monotonic && s.every {
		b.WriteString(" The outcome is not monotonic in this setting, but every value was tried.")
	} else if !s.Monotonic {
		fmt.Fprintf(&b, " The outcome is not monotonic in this setting, so a range or a hole narrower than %v may be missed.", s.Gap)
	}
	if s.puzzle.Aim == NeverFall {
		b.WriteString(s.fallCaveats())
	}
	return b.String()
}

// fallCaveats says which values with no fall were left out, and which may be safe only by luck.
func (s *Solution) fallCaveats() (text string) {
	if first := slices.IndexFunc(s.Trials, func(t Trial) bool { return t.Standing != "" }); first >= 0 {
		who, last := s.Trials[first].Standing, first
		for last+1 < len(s.Trials) && s.Trials[last+1].Standing == who {
			last++
		}
		text = fmt.Sprintf(" At %v, %s never sets off, which does not count.", Range{s.Trials[first].Value, s.Trials[last].Value}, who)
		if s.Chosen == nil && s.puzzle.Agent == "" {
			text += " If that is meant, ask about one agent."
		}
	}
	if len(s.Ranges) > 1 {
		text += " A range may be safe only because of when the probe happens to pulse: a sweep tries other phases."
	}
	return text
}

func (s *Solution) result(t *Trial) string {
	switch time := t.Reached(s.puzzle.Tier); {
	case s.puzzle.Aim == PassChecks && len(t.Failed) > 0:
		return fmt.Sprintf("%d of %d checks pass, but not %q", t.Passed, t.Passed+len(t.Failed), t.Failed[0])
	case s.puzzle.Aim == PassChecks:
		return fmt.Sprintf("%d of %[1]d checks pass", t.Passed)
	case s.puzzle.Aim == NeverFall && t.Fell != nil:
		return "a fall at " + figure.Number(*t.Fell) + " s"
	case s.puzzle.Aim == NeverFall && t.Standing != "":
		return t.Standing + " never sets off"
	case s.puzzle.Aim == NeverFall:
		return "no fall"
	case time != nil:
		return fmt.Sprintf("%s at %s s", s.puzzle.Tier, figure.Number(*time))
	}
	return "the highest tier is " + t.HighestTier
}
