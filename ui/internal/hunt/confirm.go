package hunt

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"sightline/ai"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/ui/internal/hunt/internal/detect"
	"sightline/ui/internal/hunt/internal/play"
)

// tail is for how many ticks a finding's recording goes on after its moment.
const tail = ai.TickRate / 2

// candidate is a sighting that no recording has confirmed yet.
type candidate struct {
	job
	detect.Sighting
	accepted int // its place in the scene's list, or -1
	// keys are the sighting's, within its level. What is accepted is kept apart, so that it hides nothing new.
	keys []string
}

func newCandidate(j job, level string, s detect.Sighting) candidate {
	c := candidate{job: j, Sighting: s, accepted: slices.IndexFunc(j.subject.rules().Accept, s.Fits)}
	for _, key := range s.Keys {
		c.keys = append(c.keys, fmt.Sprintf("%s|%t|%s", level, c.accepted >= 0, key))
	}
	return c
}

// order is by how soon a run shows the fault. It is the same in every shard.
func (c *candidate) order() []int { return []int{c.Tick, c.index, c.run} }

// group joins the items that share a key, directly or through others. Groups and their items keep their order.
func group[T any](items []T, keysOf func(T) []string) (groups [][]T) {
	parent, holder := make([]int, len(items)), map[string]int{}
	root := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	for i, item := range items {
		parent[i] = i
		for _, key := range keysOf(item) {
			if other, held := holder[key]; held {
				a, b := root(i), root(other)
				parent[max(a, b)] = min(a, b)
			}
			holder[key] = i
		}
	}
	place := make([]int, len(items))
	for i, item := range items {
		if root(i) == i {
			place[i], groups = len(groups), append(groups, nil)
		}
		groups[place[root(i)]] = append(groups[place[root(i)]], item)
	}
	return groups
}

// confirm makes a finding of the sightings of one cause. It is nil if no recording of them shows the fault.
func (h Hunt) confirm(ctx context.Context, all []candidate) (*Finding, error) {
	const tries = 5
	slices.SortStableFunc(all, func(a, b candidate) int {
		return cmp.Or(slices.Compare(a.order(), b.order()), cmp.Compare(a.Object, b.Object))
	})
	for _, c := range all[:min(len(all), tries)] {
		t := trial{Hunt: h, ctx: ctx, candidate: c}
		record := t.record
		if c.level == nil {
			record = t.cut
		}
		recording, shown, err := record()
		if err != nil {
			return nil, err
		}
		if shown != nil {
			f := newFinding(c, *shown, recording, all)
			if c.accepted < 0 {
				f.Mend = t.mend(recording, shown)
			}
			return f, ctx.Err()
		}
	}
	return nil, nil
}

// trial is the work on one candidate.
type trial struct {
	Hunt
	candidate
	ctx  context.Context
	plan play.Plan
}

// isSame reports whether a sighting is of the candidate's fault, and is accepted as that is.
func (t *trial) isSame(s *detect.Sighting) bool {
	return s.SharesKey(t.Keys) && slices.IndexFunc(t.subject.rules().Accept, s.Fits) == t.accepted
}

// find runs the detectors over whatever playing visits, up to a tick, and returns the first sighting that is wanted.
func (t *trial) find(until int, wanted func(*detect.Sighting) bool, playing func(replay.Visit) error) (found *detect.Sighting, err error) {
	w, read := t.subject.watcher(), 0
	err = playing(func(f sandbox.Frame, events []sandbox.Event) bool {
		for w.Observe(f, events); read < len(w.Sightings) && found == nil; read++ {
			if wanted(&w.Sightings[read]) {
				found = &w.Sightings[read]
			}
		}
		return found == nil && f.Tick() < until
	})
	return found, err
}

// shownBy returns the sighting that the detectors make of a recording, or nil.
func (t *trial) shownBy(r *replay.Recording) (*detect.Sighting, error) {
	return t.find(r.Last(), t.isSame, func(visit replay.Visit) error {
		return replay.Source{Scene: r.Scene(), Recording: r}.Play(t.ctx, replay.Change{}, r.Last(), t.options(), visit)
	})
}

// record finds the part of a run's plan that shows the fault soonest, and records that from the start.
func (t *trial) record() (*replay.Recording, *detect.Sighting, error) {
	t.plan = t.level.Plan(t.run)
	tick := t.Tick
	for _, plan := range t.plan.Shorter() {
		s, err := t.find(tick-1, t.isSame, func(visit replay.Visit) error { return t.level.Play(t.ctx, plan, replay.Change{}, visit) })
		if err != nil {
			return nil, nil, err
		}
		if s != nil && s.Tick < tick {
			t.plan, tick = plan, s.Tick
		}
	}
	r, err := t.level.Record(t.ctx, t.plan, tick+tail)
	if err != nil {
		return nil, nil, err
	}
	shown, err := t.shownBy(r)
	return r, shown, err
}

// cut returns the least of a playtest that still shows the fault.
func (t *trial) cut() (*replay.Recording, *detect.Sighting, error) {
	whole := t.subject.Recording
	for lead := 3 * ai.TickRate; ; lead *= 4 {
		from := max(whole.First(), t.Since-lead)
		r, err := whole.Cut(from, min(whole.Last(), t.Tick+tail))
		if err != nil {
			return nil, nil, err
		}
		if shown, err := t.shownBy(r); shown != nil || err != nil || from == whole.First() {
			return r, shown, err
		}
	}
}

// mend returns the first of a sighting's mends with which the fault is gone. The recording's commands are played
// again, and some way past its end, in case the fault only comes later. The player then tries its whole plan again,
// in case it would now go another way.
func (t *trial) mend(r *replay.Recording, shown *detect.Sighting) *Mend {
	const longer = 15 * ai.TickRate
	remains := func(s *detect.Sighting) bool {
		return s.SharesKey(shown.Keys) || s.Cause == shown.Cause && s.Object == shown.Object && s.At.Dist(shown.At) < 1
	}
	for _, set := range shown.Mends {
		change := replay.Change{At: r.First(), Set: set, Hold: true}
		if change.At > 0 {
			change.At++
		}
		left, err := t.find(r.Last()+longer, remains, func(visit replay.Visit) error {
			return replay.Source{Scene: r.Scene(), Recording: r}.Play(t.ctx, change, r.Last()+longer, t.options(), visit)
		})
		if left == nil && err == nil && t.level != nil {
			left, err = t.find(2*r.Last()+longer, remains, func(visit replay.Visit) error { return t.level.Play(t.ctx, t.plan, change, visit) })
		}
		if left == nil && err == nil { // a change that the scene refuses mends nothing
			return newMend(change)
		}
	}
	return nil
}
