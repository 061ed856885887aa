package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/ai/event"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/scenes"
)

// Chain is how an agent came to be at its tier.
type Chain struct {
	Tier      string  `json:"tier"`
	Awareness float64 `json:"awareness"`
	Sentence  string  `json:"sentence"`
	Timer     string  `json:"timer,omitempty"` // what holds the tier, and for how long
	// Errand is what a witness, or one who knows of evidence, does about it.
	Errand string `json:"errand,omitempty"`
	// Links are the events that led there, from the latest back to the first stimulus.
	Links []sandbox.Event `json:"chain,omitempty"`
}

// mark is a place in the event log: before the event of this index among its tick's.
type mark struct{ tick, index int }

// history walks back through a recording's events.
type history struct {
	*inquiry
	pages map[int][]sandbox.Event // decoded, by their first tick, since each link of a chain looks through the same ones
	held  int                     // events in them
	err   error
}

const pageTicks = ai.TickRate

// page returns the events of the second that starts at a tick.
func (h *history) page(from int) []sandbox.Event {
	const mostHeld = 500_000
	events, known := h.pages[from]
	if known {
		return events
	}
	if h.pages == nil || h.held > mostHeld {
		h.pages, h.held = map[int][]sandbox.Event{}, 0
	}
	events, h.err = h.recording.AppendEvents(nil, from, from+pageTicks-1), h.ctx.Err()
	h.pages[from], h.held = events, h.held+len(events)
	return events
}

// latest returns the last event before a mark that a test accepts, as far back as a tick.
func (h *history) latest(before mark, earliest int, test func(*sandbox.Event) bool) (sandbox.Event, mark, bool) {
	earliest = max(earliest, h.recording.First())
	for from := before.tick - before.tick%pageTicks; from+pageTicks > earliest && h.err == nil; from -= pageTicks {
		events := h.page(from)
		for i := len(events) - 1; i >= 0; i-- {
			e := &events[i]
			if e.Tick > before.tick || e.Tick < earliest || !test(e) {
				continue
			}
			opens, _ := slices.BinarySearchFunc(events, e.Tick, func(e sandbox.Event, tick int) int { return cmp.Compare(e.Tick, tick) })
			if at := (mark{e.Tick, i - opens}); e.Tick < before.tick || at.index < before.index {
				return *e, at, true
			}
		}
	}
	return sandbox.Event{}, mark{}, false
}

// chain follows the agent's tier back to the first stimulus.
func (q *inquiry) chain(f sandbox.Frame, o sandbox.Object) (Chain, error) {
	c := Chain{Tier: o.Alert.Tier.String(), Awareness: o.Alert.Awareness, Timer: timer(f, o), Errand: errand(f, o)}
	h := &history{inquiry: q}
	now := mark{q.tick, 1 << 30}
	c.Sentence = q.agent + " is " + state(c.Tier)
	if o.Alert.Tier == alert.Unaware {
		const recent = 60 * ai.TickRate
		if o.Corpse {
			c.Sentence = q.agent + " is dead"
		} else if !o.Present {
			c.Sentence = q.agent + " is not in the world"
		} else if calmed, _, ok := h.latest(now, q.tick-recent, tierChangeOf(q.agent)); ok {
			c.Links = append(c.Links, calmed)
			c.Sentence += fmt.Sprintf(": at %s %s", figure.Time(calmed.Tick), q.cause(calmed))
		}
		return c, h.err
	}
	c.Links = h.follow(q.agent, now)
	if len(c.Links) == 0 {
		c.Sentence += ", and already was when the recording starts"
		return c, h.err
	}
	latest, first := c.Links[0], c.Links[len(c.Links)-1]
	c.Sentence += fmt.Sprintf(": at %s %s", figure.Time(latest.Tick), q.cause(latest))
	if len(c.Links) > 1 && (first.Tick != latest.Tick || first.Object != latest.Object) {
		c.Sentence += fmt.Sprintf(". It began at %s, when %s", figure.Time(first.Tick), q.stimulus(first))
	}
	return c, h.err
}

func tierChangeOf(id string) func(*sandbox.Event) bool {
	return func(e *sandbox.Event) bool { return e.Kind == scenes.AlertChanged && e.Object == id }
}

// follow returns the events behind an agent's tier at a mark, latest first.
// Each step moves back in the log, so it ends.
func (h *history) follow(id string, at mark) []sandbox.Event {
	var links []sandbox.Event
	find := func(before mark, kind scenes.EventKind, object string, test func(*sandbox.Event) bool) (mark, bool) {
		e, at, ok := h.latest(before, 0, func(e *sandbox.Event) bool { return e.Kind == kind && e.Object == object && test(e) })
		if ok && !slices.ContainsFunc(links, func(l sandbox.Event) bool { return l.Tick == e.Tick && l.String() == e.String() }) {
			links = append(links, e)
		}
		return at, ok
	}
	for relayed := false; ; {
		change, changed, ok := h.latest(at, 0, tierChangeOf(id))
		if !ok || change.Tier == alert.Unaware.String() {
			if relayed { // a calm sender, such as a camera, reports what it detects
				find(at, scenes.Detected, id, func(*sandbox.Event) bool { return true })
			}
			break
		}
		links, at, relayed = append(links, change), changed, false
		about := func(e *sandbox.Event) bool {
			whole, _, _ := strings.Cut(e.Target, "/")
			return whole == change.Target
		}
		bySensor := func(e *sandbox.Event) bool { return about(e) && e.Sensor == change.Sensor }
		switch change.Cause {
		case alert.Sensed.String():
			find(at, scenes.Detected, id, bySensor)
		case alert.Heard.String():
			find(at, scenes.Heard, id, bySensor)
			h.addNoise(&links, change)
		case alert.Hurt.String():
			find(at, scenes.Damaged, id, func(*sandbox.Event) bool { return true })
		case alert.Noticed.String():
			find(at, event.Noticed, id, about)
		case alert.Taunted.String():
			find(at, event.Taunted, id, about)
		case alert.Healed.String():
			if healed, _, ok := h.latest(at, change.Tick, func(e *sandbox.Event) bool { return e.Kind == event.Healed && about(e) }); ok {
				links = append(links, healed)
			}
		case alert.Shouted.String():
			if shouted, ok := find(at, scenes.Shouted, change.Source, about); ok {
				at = shouted
			}
			fallthrough
		case alert.Radioed.String(), alert.Shared.String(), alert.Reported.String():
			id, relayed = change.Source, true
		}
		if !relayed && change.Previous == alert.Unaware.String() {
			break
		}
	}
	slices.SortStableFunc(links, func(a, b sandbox.Event) int { return cmp.Compare(b.Tick, a.Tick) })
	return links
}

// addNoise adds the making of the noise behind a change of tier. A footstep has no such event.
func (h *history) addNoise(links *[]sandbox.Event, change sandbox.Event) {
	if change.Since == nil || change.Position == nil {
		return
	}
	made, _, ok := h.latest(mark{*change.Since, 1 << 30}, *change.Since, func(e *sandbox.Event) bool {
		return e.Kind == scenes.NoiseMade && e.Position != nil && *e.Position == *change.Position
	})
	if ok {
		*links = append(*links, made)
	}
}

// state words a tier so that it can follow "is".
func state(tier string) string { return pick(tier == alert.Combat.String(), "in combat", tier) }

// cause says what changed a tier.
func (q *inquiry) cause(e sandbox.Event) string {
	whom := cmp.Or(e.Target, "someone")
	switch e.Cause {
	case alert.Sensed.String():
		return fmt.Sprintf("it was sensing %s with %s", whom, e.Sensor)
	case alert.Heard.String():
		return "it heard " + cmp.Or(e.Target, "a noise")
	case alert.Hurt.String():
		return "it was hurt by " + whom
	case alert.Shouted.String():
		return fmt.Sprintf("it heard %s shout about %s", e.Source, whom)
	case alert.Radioed.String():
		return fmt.Sprintf("%s told it about %s by radio", e.Source, whom)
	case alert.Shared.String():
		o, ok := q.player.Frame().Find(e.Object)
		return fmt.Sprintf("its %s shared what %s knew about %s", pick(ok && o.Spec.Pack != "", "pack", "party"), e.Source, whom)
	case alert.Reported.String():
		return fmt.Sprintf("%s came and told it about %s", e.Source, whom)
	case alert.Noticed.String():
		return fmt.Sprintf("it noticed %s as evidence", whom)
	case alert.Taunted.String():
		return "it was taunted by " + whom
	case alert.Healed.String():
		return whom + " healed one whom it was fighting"
	case "kill":
		return "its enemy died, and it knew of no other"
	case "decay":
		return "its timer at " + e.Previous + " ran out"
	case "leash":
		return "its leash broke"
	}
	return "it respawned"
}

// stimulus words the event that a chain starts from.
func (q *inquiry) stimulus(e sandbox.Event) string {
	switch whom := cmp.Or(e.Target, "someone"); {
	case e.Kind == scenes.Detected:
		return fmt.Sprintf("%s detected %s with %s", e.Object, whom, e.Sensor)
	case e.Kind == scenes.Heard:
		return fmt.Sprintf("%s heard a %s from %s", e.Object, e.Detail, whom)
	case e.Kind == scenes.NoiseMade && e.Position != nil:
		return fmt.Sprintf("%s a %s at %s", pick(e.Object == "", "there was", e.Object+" made"), e.Detail, figure.Place(*e.Position))
	case e.Kind == scenes.Damaged:
		return fmt.Sprintf("%s was hurt by %s", e.Object, whom)
	case e.Kind == event.Noticed:
		return fmt.Sprintf("%s noticed %s, %s", e.Object, whom, e.Detail)
	case e.Kind == event.Taunted:
		return fmt.Sprintf("%s taunted %s", whom, e.Object)
	case e.Kind == event.Healed:
		return fmt.Sprintf("%s healed %s", whom, e.Object)
	case e.Kind == scenes.Shouted:
		return fmt.Sprintf("%s shouted about %s", e.Object, whom)
	}
	return fmt.Sprintf("%s became %s because %s", e.Object, state(e.Tier), q.cause(e))
}

// timer says what holds an agent's tier.
func timer(f sandbox.Frame, o sandbox.Object) string {
	a := &o.Alert
	onErrand := o.Mind.Intent().Errand && (len(o.Reports) > 0 || a.Last.Evidence != ai.Unknown)
	switch whom := cmp.Or(f.Name(a.Last.About), f.Name(a.Last.Evidence), "an unknown enemy"); {
	case o.Leash.Returning:
		return "It is returning home, and ignores everything until it arrives."
	case !a.Enabled:
		return ""
	case a.Found && a.Tier == alert.Unaware:
		return "It perceives " + whom + " now, but has too little awareness to be suspicious."
	case a.Found && a.Deadline >= f.Tick()+o.Spec.Alert.Hold.Ticks(a.Tier):
		return "It perceives " + whom + " now, which keeps the timer full."
	case onErrand && a.Deadline >= f.Tick()+o.Spec.Alert.Hold.Ticks(a.Tier):
		return "Its errand keeps the timer full."
	default:
		return fmt.Sprintf("Its latest news of %s is from %s, by %s. With no more, %s in %s.", whom, figure.Time(a.Last.Tick), a.Last.Means,
			pick(a.Tier == alert.Unaware, "its awareness clears", "it drops a tier"), figure.Time(max(a.Deadline-f.Tick(), 0)))
	}
}

// errand says what an agent does about being a witness, or about evidence.
func errand(f sandbox.Frame, o sandbox.Object) string {
	intent, clue := o.Mind.Intent(), f.Name(o.Alert.Last.Evidence)
	switch reporting := len(o.Reports) > 0; {
	case !o.Present || o.Alert.Tier == alert.Unaware:
	case reporting && o.Reports[0].Told:
		return "It is a witness, and has told " + f.Name(o.Reports[0].To) + "."
	case reporting && o.Reports[0].To != ai.Unknown:
		return "It is a witness, and is on its way to tell " + f.Name(o.Reports[0].To) + "."
	case reporting:
		return "It is a witness with nobody to tell: it can reach no friend who fights and walks."
	case intent.Escaping && o.Spec.Behavior.Reaction == behavior.Flee:
		return "It runs away, as its reaction is flee."
	case intent.Escaping:
		return "It runs away, as it reports only what it has perceived itself."
	case clue != "" && intent.Hunting:
		return "It is the one who goes to look at " + clue + "."
	case clue != "":
		return "It knows of " + clue + ", but only the nearest friend who walks and fights goes to look."
	}
	return ""
}
