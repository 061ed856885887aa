package replay

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/scenes"
)

// Comparison is how two runs differ.
type Comparison struct {
	// First is nil if they are the same. Settings that differ to no effect do
	// not count, and nor does steering where a run is pinned.
	First *Divergence `json:"first"`
	// FirstTierChange is the first tick on which an agent's tier differs, or -1.
	FirstTierChange int       `json:"first_tier_change"`
	Outcomes        []Outcome `json:"outcomes"` // those that differ, by object
}

// Outcome is when something first happened to an object, in each of two runs.
type Outcome struct {
	Object string `json:"object"`
	// What is a tier that it reached, "leash broken", "dies", "walks off an edge", or "detects ID".
	// A detection is listed only when one of the runs lacks it.
	What string `json:"what"`
	A    int    `json:"a"` // a tick, or -1 for never
	B    int    `json:"b"`
}

// String returns, for example, "gus: combat at 4.2 s -> never".
func (o Outcome) String() string {
	was, now := "never", "never"
	if o.A >= 0 {
		was = "at " + figure.Time(o.A)
	}
	if o.B >= 0 {
		now = figure.Time(o.B)
	}
	return fmt.Sprintf("%s: %s %s -> %s", o.Object, o.What, was, now)
}

const detects = "detects "

// Diff compares two recordings over the ticks that both have. If those are the
// same, but one has more, that is the difference.
func Diff(ctx context.Context, a, b *Recording) (Comparison, error) {
	aLast, bLast := a.Last(), b.Last()
	from, to := max(a.first, b.first), min(aLast, bLast)
	spans := sandbox.Difference{Field: "the span", A: figure.Time(a.first) + " to " + figure.Time(aLast), B: figure.Time(b.first) + " to " + figure.Time(bLast)}
	if from > to {
		return Comparison{}, fmt.Errorf("the runs have no moment in common: %s", spans)
	}
	pa, pb := a.newPlayer(), b.newPlayer()
	c, err := compareStories(ctx, pa, pb, from, to)
	for tick := from; tick <= to && c.First == nil && err == nil; tick++ {
		if err = ctx.Err(); err == nil && (tick == from || a.Hash(tick) != b.Hash(tick)) {
			c.First, err = compareTick(pa, pb, tick)
		}
	}
	text := fmt.Sprintf("one runs from %s, and the other from %s", spans.A, spans.B)
	if c.First == nil && a.first != b.first {
		c.First = &Divergence{min(a.first, b.first), spans, text}
	} else if c.First == nil && aLast != bLast {
		c.First = &Divergence{to + 1, spans, text}
	}
	return c, err
}

func compareTick(a, b *Player, tick int) (*Divergence, error) {
	if err := cmp.Or(a.Seek(tick), b.Seek(tick)); err != nil {
		return nil, err
	}
	compare, steered := sandbox.Compare, len(a.cursor.r.pins.before(tick+1))+len(b.cursor.r.pins.before(tick+1)) == 0
	if !steered {
		compare = sandbox.ComparePinned
	}
	if d, differ := compare(a.Frame(), b.Frame()); differ {
		return &Divergence{tick, d, inWords(a.Frame(), b.Frame(), d, steered)}, nil
	}
	return nil, nil
}

// story follows the events of a run.
type story struct {
	tiers  map[string]alert.Tier // apart from unaware
	firsts map[Outcome]int       // by Object and What
}

func (s *story) note(object, what string, tick int) {
	key := Outcome{Object: object, What: what}
	if _, seen := s.firsts[key]; !seen {
		s.firsts[key] = tick
	}
}

func (s *story) setTier(object string, tier alert.Tier, tick int) {
	s.tiers[object] = tier
	if tier == alert.Unaware {
		delete(s.tiers, object)
	}
	for ; tier > alert.Unaware; tier-- {
		s.note(object, tier.String(), tick)
	}
}

func (s *story) follow(e sandbox.Event) {
	switch e.Kind {
	case scenes.AlertChanged:
		s.setTier(e.Object, alert.TierNamed(e.Tier), e.Tick)
	case scenes.Died:
		s.note(e.Object, "dies", e.Tick)
		delete(s.tiers, e.Object)
	case scenes.Removed:
		delete(s.tiers, e.Object)
	case event.Fell:
		if e.Cause == event.WalkedOff {
			s.note(e.Object, "walks off an edge", e.Tick)
		}
	case scenes.LeashBroken:
		s.note(e.Object, "leash broken", e.Tick)
	case scenes.Detected:
		if e.Target != "" {
			s.note(e.Object, detects+e.Target, e.Tick)
		}
	}
}

func (s *story) first(key Outcome) int {
	if tick, ok := s.firsts[key]; ok {
		return tick
	}
	return -1
}

// compareStories finds the first changed tier and the changed outcomes.
func compareStories(ctx context.Context, a, b *Player, from, to int) (Comparison, error) {
	c := Comparison{FirstTierChange: -1, Outcomes: []Outcome{}}
	var stories [2]story
	players := [2]*Player{a, b}
	for i, p := range players {
		if err := p.Seek(from); err != nil {
			return c, err
		}
		stories[i] = story{map[string]alert.Tier{}, map[Outcome]int{}}
		for o := range p.Frame().Actors() {
			stories[i].setTier(o.Spec.ID, o.Alert.Tier, from)
		}
	}
	var events []sandbox.Event
	for tick := from; tick <= to; tick++ {
		retiered := tick == from
		for i, p := range players {
			var err error
			if events, err = p.cursor.r.appendEvents(events[:0], tick, tick); err != nil {
				return c, err
			}
			for _, e := range events {
				stories[i].follow(e)
			}
			retiered = retiered || len(events) > 0
		}
		if c.FirstTierChange < 0 && retiered && !maps.Equal(stories[0].tiers, stories[1].tiers) {
			c.FirstTierChange = tick
		}
		if tick%ai.TickRate == 0 && ctx.Err() != nil {
			return c, ctx.Err()
		}
	}
	c.Outcomes = changedOutcomes(&stories[0], &stories[1])
	return c, nil
}

func changedOutcomes(a, b *story) []Outcome {
	keys := maps.Clone(a.firsts)
	maps.Copy(keys, b.firsts)
	changed := []Outcome{}
	for key := range keys {
		o := Outcome{key.Object, key.What, a.first(key), b.first(key)}
		if o.A != o.B && (!strings.HasPrefix(o.What, detects) || min(o.A, o.B) < 0) {
			changed = append(changed, o)
		}
	}
	// Within an object the highest tier comes first, as it matters most.
	rank := func(o Outcome) int { return -slices.Index(alert.Unaware.Options(), o.What) }
	slices.SortFunc(changed, func(x, y Outcome) int {
		return cmp.Or(cmp.Compare(x.Object, y.Object), cmp.Compare(rank(x), rank(y)), cmp.Compare(x.What, y.What))
	})
	return changed
}
