package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/internal/parallel"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// Aim is the kind of outcome that a puzzle wants.
type Aim uint8

// The aims.
const (
	PassChecks Aim = iota // every expect line passes
	ReachAt               // the tier is first reached at a time
	StayBelow             // the tier is never reached
	NeverFall             // no agent that goes by its footing walks off an edge, or fails to set off
)

// Puzzle asks which values of a setting give an outcome.
type Puzzle struct {
	Source replay.Source
	// Vary is the path of a number, then optionally the range to search, and how
	// exactly to find the edges: gus.sensors.eyes.range=5..20:0.01. The usual
	// range is the slider's, and the usual step about a thousandth of it.
	Vary string

	Aim  Aim
	Tier alert.Tier // Unaware stands for combat
	// At and Tolerance are seconds, for ReachAt. Both are rounded to ticks.
	At, Tolerance float64
	Playing
}

// Goal says what the puzzle wants, in a phrase.
func (p Puzzle) Goal() string {
	switch tier := cmp.Or(p.Tier, alert.Combat); p.Aim {
	case ReachAt:
		return fmt.Sprintf("%s reaches %s at %s s (within %s s)", cmp.Or(p.Agent, "the first agent"), tier, figure.Number(p.At), figure.Number(p.Tolerance))
	case StayBelow:
		return fmt.Sprintf("%s stays below %s", cmp.Or(p.Agent, "everyone"), tier)
	case NeverFall:
		if p.Agent != "" {
			return p.Agent + " never walks off an edge"
		}
		return "nobody walks off an edge"
	}
	return "every check passes"
}

// solver holds the values that have been tried. They are numbered along the
// range, a step apart, so that halving ends and gives round numbers.
type solver struct {
	Puzzle
	path   string
	span   span
	last   int     // the number of the range's end
	trials []Trial // by rising value
	runs   int
}

const (
	firstTrials = 40  // evenly spaced, before any edge is looked for
	maxTrials   = 600 // after which edges stay as rough as they are
)

// Solve tries evenly spaced values, and halves each gap across which the
// outcome changes. Then it picks a value and confirms it with a run of its own.
func (p Puzzle) Solve(ctx context.Context) (*Solution, error) {
	s, current, err := p.solver()
	if err != nil {
		return nil, err
	}
	var next []int
	for i := range firstTrials + 1 {
		next = append(next, int(int64(s.last)*int64(i)/firstTrials))
	}
	if current != nil && *current > s.span.from && *current < s.span.to {
		next = append(next, s.number(*current))
	}
	slices.Sort(next)
	next = slices.Compact(next)
	for {
		for ; len(next) > 0; next = s.gaps() {
			if err := s.try(ctx, next); err != nil {
				return nil, err
			}
		}
		solution := s.solution(current)
		if len(solution.Ranges) == 0 {
			p.Progress.tell(1)
			return solution, nil
		}
		n := s.choose(solution.Ranges, current)
		confirmation, err := s.trial(ctx, n)
		s.runs++
		if err != nil {
			return nil, err
		}
		if confirmation.Met {
			solution.Chosen, solution.Runs = &confirmation, s.runs
			p.Progress.tell(1)
			return solution, nil
		}
		// The range has a hole in it.
		s.keep(confirmation)
		next = s.gaps()
	}
}

func (p Puzzle) solver() (s *solver, current *float64, err error) {
	p.Tier = cmp.Or(p.Tier, alert.Combat)
	path, text, _ := strings.Cut(p.Vary, "=")
	s = &solver{Puzzle: p, path: strings.TrimSpace(path)}
	scene, err := p.scene(p.Source, nil)
	switch {
	case err != nil:
		return nil, nil, err
	case p.Aim == PassChecks && len(scene.Checks()) == 0:
		return nil, nil, errors.New("the scene has no expect lines to pass")
	case p.Aim == NeverFall && (p.Change.Pinned || scene.Pinned || p.Source.Recording != nil && p.Source.Recording.Pinned()):
		return nil, nil, errors.New("a pinned run repeats the original's falls, so no value changes them; re-simulate")
	case p.Aim == NeverFall && !hasFooting(scene, p.Agent):
		return nil, nil, fmt.Errorf("there is no fall to avoid: that takes a side view, and footing, which %s lacks", cmp.Or(p.Agent, "everyone"))
	case p.Aim == ReachAt && !(p.At >= 0 && p.Tolerance >= 0 && p.At+p.Tolerance <= 86400):
		return nil, nil, errors.New("the time and its tolerance must be from 0 to 86400 s")
	}
	found, err := scene.Lookup(s.path)
	if err != nil {
		return nil, nil, err
	}
	if s.span, err = parseSpan(s.path, found, strings.TrimSpace(text)); err != nil {
		return nil, nil, err
	}
	width := s.span.to - s.span.from
	if s.span.step == 0 {
		s.span.step = powerOfTen(width / 900)
		if s.span.whole {
			s.span.step = max(1, s.span.step)
		}
	}
	if width/s.span.step > 1e9 {
		return nil, nil, fmt.Errorf("a step of %v is too fine for a range that is %v wide", s.span.step, width)
	}
	s.last = max(1, int(math.Ceil(width/s.span.step-1e-6)))
	for _, end := range [...]float64{s.span.from, s.span.to} {
		if _, err := scene.Set(s.path, setting.NumberValue(end)); err != nil {
			return nil, nil, err
		}
	}
	if found.Value.Form == setting.IsNumber {
		current = &found.Value.Number
	}
	return s, current, nil
}

// hasFooting reports whether an agent, or any if none is named, may walk by its footing.
func hasFooting(scene *scenes.Scene, agent string) bool {
	_, placed := scene.Index(agent)
	spawned := func(name string) bool {
		base, _ := scene.Archetype(name)
		return base.Footing != nil && !placed
	}
	own := func(o *scenes.Object) bool { return o.Footing != nil && (agent == "" || o.ID == agent) }
	return scene.View == scenes.SideView && (slices.ContainsFunc(scene.Objects, own) || slices.ContainsFunc(scene.Archetypes(), spawned))
}

func (s *solver) value(n int) float64 {
	return min(tidy(s.span.from+float64(float64(n)*s.span.step)), s.span.to)
}

func (s *solver) number(value float64) int {
	if value >= s.span.to {
		return s.last
	}
	return int(math.Round((value - s.span.from) / s.span.step))
}

func (s *solver) trial(ctx context.Context, n int) (t Trial, err error) {
	t.Value, t.number = s.value(n), n
	earliest, latest := ai.Ticks(s.At)-ai.Ticks(s.Tolerance), 0
	if s.Aim == ReachAt {
		latest = ai.Ticks(s.At) + ai.Ticks(s.Tolerance)
	}
	if t.Outcome, err = s.play(ctx, s.Source, changes{{Name: s.path, Value: setting.NumberValue(t.Value)}}, latest); err != nil {
		return t, fmt.Errorf("%s=%v: %w", s.path, t.Value, err)
	}
	switch time := t.Reached(s.Tier); {
	case s.Aim == PassChecks:
		t.miss = strings.Join(t.Failed, "\n")
	case s.Aim == NeverFall && t.Fell != nil:
		t.miss = "fell"
	case s.Aim == NeverFall && t.Standing != "":
		t.miss = "stood"
	case s.Aim == StayBelow && time != nil:
		t.miss = "reached"
	case s.Aim == ReachAt && (time == nil || ai.Ticks(*time) > latest):
		t.miss = "late"
	case s.Aim == ReachAt && ai.Ticks(*time) < earliest:
		t.miss = "early"
	}
	t.Met = t.miss == ""
	return t, nil
}

func (s *solver) try(ctx context.Context, numbers []int) error {
	trials, err := parallel.Map(ctx, s.Workers, len(numbers), func(i int) (Trial, error) { return s.trial(ctx, numbers[i]) }, func(done int) {
		runs := float64(s.runs + done)
		s.Progress.tell(runs / (runs + firstTrials/2)) // how many it takes is not known
	})
	s.runs += len(numbers)
	if err == nil {
		s.keep(trials...)
	}
	return err
}

func (s *solver) keep(trials ...Trial) {
	s.trials = append(s.trials, trials...)
	slices.SortFunc(s.trials, func(a, b Trial) int { return cmp.Compare(a.number, b.number) })
}

// gaps returns the middle of each gap across which the outcome changes. Two
// different ways to miss may have a way to succeed between them.
func (s *solver) gaps() (middles []int) {
	for i := 1; i < len(s.trials) && len(s.trials)+len(middles) < maxTrials; i++ {
		if a, b := &s.trials[i-1], &s.trials[i]; a.miss != b.miss && b.number-a.number > 1 {
			middles = append(middles, (a.number+b.number)/2)
		}
	}
	return middles
}

// choose returns a value in the range nearest to the present one. That is the
// present value itself if it will do, or else a round number a little way in.
func (s *solver) choose(ranges []Range, current *float64) int {
	now := *cmp.Or(current, new((ranges[0].From+ranges[0].To)/2))
	r := slices.MinFunc(ranges, func(a, b Range) int { return cmp.Compare(max(a.From-now, now-a.To), max(b.From-now, now-b.To)) })
	if current != nil && r.From <= now && now <= r.To {
		return s.number(now)
	}
	inset := min((r.To-r.From)/2, (s.span.to-s.span.from)/25)
	aim := min(max(now, r.From+inset), r.To-inset)
	for power := 1e12; power > s.span.step; power /= 10 {
		for _, unit := range [...]float64{power, power / 2} {
			if round := math.Round(aim/unit) * unit; math.Abs(round-aim) <= inset/2 {
				return s.number(round)
			}
		}
	}
	return s.number(aim)
}
