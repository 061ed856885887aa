package check

// This file keeps a fall, or the want of one, as a check. Such a check is always live, since nobody falls by his probes
// in a pinned scene.

import (
	"slices"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/sandbox"
	"sightline/sandbox/explain"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// falls returns the ticks on which an object falls in a run, and of those the ones on which it walks off an edge.
func falls(r *replay.Recording, id string) (all, offEdge []int) {
	const page = 10 * ai.TickRate
	var events []sandbox.Event
	for from := r.First(); from <= r.Last(); from += page {
		events = r.AppendEvents(events[:0], from, min(from+page-1, r.Last()))
		for _, e := range events {
			if e.Kind != event.Fell || e.Object != id {
				continue
			}
			all = append(all, e.Tick)
			if e.Cause == event.WalkedOff {
				offEdge = append(offEdge, e.Tick)
			}
		}
	}
	return all, offEdge
}

// avertedFall returns the claim that the agent does not fall, over a stretch of the fork in which the original has it
// walk off an edge, and the tick of that fall. Of several, it is the one nearest to the moment. With none, the tick is 0.
func (f Fork) avertedFall(m Moment) (best contrast, fall int) {
	const clear, after = ai.TickRate, 10 * ai.TickRate // ticks
	if f.Run.Scene().View != scenes.SideView {
		return best, 0
	}
	distance := func(tick int) int { return max(tick-m.Tick, m.Tick-tick) }
	now, _ := falls(f.Run, m.Agent)
	_, was := falls(f.Original, m.Agent)
	for _, tick := range was {
		c := contrast{claim: claim{scenes.Expect{Object: m.Agent, NeverEvent: new(event.Fell)}}, from: f.Run.First(), to: min(tick+after, f.Run.Last())}
		next, _ := slices.BinarySearch(now, tick)
		if next > 0 {
			c.from = now[next-1] + clear
		}
		if next < len(now) {
			c.to = min(c.to, now[next]-clear)
		}
		if c.from < tick && tick < c.to && (fall == 0 || distance(tick) < distance(fall)) {
			best, fall = c, tick
		}
	}
	return best, fall
}

// fallLine returns the line that says whether an agent, which has met an edge by its probes in a moment's span, falls in it.
func fallLine(r *replay.Recording, x *explain.Explanation, m Moment) (c contrast, found bool) {
	met := func(s *explain.Step) bool { return s != nil && s.Probe != "" && s.Event.Tick >= m.From && !r.Pinned() }
	c = contrast{claim: claim{scenes.Expect{Object: m.Agent}}, from: m.From, to: m.To}
	if !met(x.Fall) && !met(x.Turn) {
		return c, false
	}
	all, _ := falls(r, m.Agent)
	if slices.ContainsFunc(all, func(tick int) bool { return tick >= m.From && tick <= m.To }) {
		c.Event = new(event.Fell)
	} else {
		c.NeverEvent = new(event.Fell)
	}
	return c, true
}

func (c contrast) aboutFalling() bool {
	return c.NeverEvent != nil || c.Event != nil && *c.Event == event.Fell
}

// stepReasons says why an agent fell or stopped, for a claim that it does not or that fails as it does.
func stepReasons(x *explain.Explanation, c claim) (why []string) {
	step := x.Fall
	switch {
	case c.NeverEvent != nil && *c.NeverEvent == event.Balked:
		step = x.Turn
	case c.NeverEvent != nil && *c.NeverEvent != event.Fell, step != nil && c.NeverEvent == nil && step.Probe == "":
		return nil
	}
	if step != nil {
		why = append(why, step.Sentence)
		for _, line := range step.Lines() {
			why = append(why, "  "+line)
		}
	}
	return why
}
