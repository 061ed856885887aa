package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/sandbox/check/internal/excerpt"
	"sightline/sandbox/explain"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// ErrNoProof is the cause when [DistilFork] finds no check that guards a change.
var ErrNoProof = errors.New("no check can tell the new value from the old")

// Fork is a run that a change made from another.
type Fork struct {
	Run, Original *replay.Recording
	Change        replay.Change
}

// DistilFork is [Distil] for a fork. The check passes with the change, and fails
// with the values that it replaced; it is run both ways. If the change makes no
// difference to the agent in the moment's span, the check is about the nearest
// moment at which it does. With no changed value, it is the same as Distil.
func DistilFork(ctx context.Context, f Fork, m Moment) (*Draft, error) {
	if f.Original == nil {
		return Distil(ctx, f.Run, m)
	}
	if _, err := explain.New(f.Run).Explain(ctx, m.Agent, m.Target, m.Tick); err != nil {
		return nil, err
	}
	averted, fall := f.avertedFall(m)
	old, err := f.oldValues(cmp.Or(fall, m.Tick))
	if err != nil {
		return nil, err
	}
	if len(old) == 0 {
		return Distil(ctx, f.Run, m)
	}
	s := &distiller{Subject: excerpt.Subject{Run: f.Run, Original: f.Original, Change: f.Change}, old: old}
	if fall > 0 {
		m.From, m.To, m.Tick = averted.from, averted.to, min(max(m.Tick, averted.from), averted.to)
		s.moment, s.contrasts = m, []contrast{averted}
	} else if s.moment, s.contrasts, err = f.findContrasts(ctx, m); err != nil {
		return nil, err
	}
	for _, c := range s.contrasts {
		s.Cast = append(s.Cast, c.target())
	}
	// The original may lack the agent or the target, if they are spawned.
	if x, err := explain.New(f.Original).Explain(ctx, m.Agent, m.Target, s.moment.Tick); err == nil {
		s.Cast = append(s.Cast, involved(x)...)
	}
	return s.distil(ctx)
}

// inert are the settings of a scene that have no bearing on what happens in it.
var inert = []string{"name", "caption", "notes", "duration", "expect", "hunt"}

// oldValues returns what the change replaced: the values in force in the
// original at a tick or, where both runs have since set the same, at the change.
func (f Fork) oldValues(tick int) (old setting.Map[setting.Value], err error) {
	now, was := f.Run.NewPlayer(), f.Original.NewPlayer()
	for _, entry := range f.Change.Set {
		if root, field := excerpt.Split(f.Run.Scene(), entry.Name); root == "" && slices.Contains(inert, field) {
			continue
		}
		for _, at := range []int{tick, f.Change.At} {
			at = min(max(at, f.Run.First()), f.Run.Last(), f.Original.Last())
			if err := cmp.Or(now.Seek(at), was.Seek(at)); err != nil {
				return nil, err
			}
			before, after := valueAt(was.Frame().Scene(), entry.Name), valueAt(now.Frame().Scene(), entry.Name)
			if before.Name != after.Name || !before.Value.Equal(after.Value) {
				old = append(old, before)
				break
			}
		}
	}
	return old, nil
}

// valueAt returns a setting as a scene has it. For one in a group that is off,
// or in an entry that is not there, that is the group or the entry.
func valueAt(scene *scenes.Scene, path string) setting.Named[setting.Value] {
	missing := ""
	for {
		found, err := scene.Lookup(path)
		dot := strings.LastIndex(path, ".")
		switch {
		case (err != nil || found.Absent) && dot > 0:
			missing, path = path, path[:dot]
		case missing != "" && found.Value.Form != setting.IsBool:
			return setting.Named[setting.Value]{Name: missing}
		default:
			return setting.Named[setting.Value]{Name: path, Value: found.Value}
		}
	}
}

// inLastLine returns the setting that puts the old values in the last script line of a scene.
func (s *distiller) inLastLine(source setting.Value) setting.Map[setting.Value] {
	script, _ := source.Get("script")
	set, _ := scenes.Command{Set: s.old}.Value().Get("set")
	path := s.Run.Scene().Path("", fmt.Sprintf("script.%d.set", len(script.List)-1))
	return setting.Map[setting.Value]{{Name: path, Value: set}}
}

// findContrasts returns the claims that tell the runs apart, and the moment that they are about.
func (f Fork) findContrasts(ctx context.Context, m Moment) (Moment, []contrast, error) {
	first, last := max(f.Run.First(), f.Original.First()), min(f.Run.Last(), f.Original.Last())
	m.Tick = min(m.Tick, last)
	m = m.within(f.Run).within(f.Original)
	found, err := f.contrasts(ctx, m)
	if err != nil || len(found) > 0 {
		return m, found, err
	}
	m.From, m.To = first, last
	if found, err = f.contrasts(ctx, m); err != nil {
		return m, nil, err
	}
	if len(found) == 0 {
		return m, nil, f.whyAlike(ctx, m)
	}
	m = Moment{Agent: m.Agent, Target: m.Target, Tick: found[0].from}.within(f.Run).within(f.Original)
	found, err = f.contrasts(ctx, m)
	return m, found, err
}

// whyAlike says that a change makes no difference to an agent, and what to try.
func (f Fork) whyAlike(ctx context.Context, m Moment) error {
	c, err := replay.Diff(ctx, f.Original, f.Run)
	if err != nil {
		return err
	}
	advice := "No outcome changes for anyone."
	if i := slices.IndexFunc(c.Outcomes, func(o replay.Outcome) bool { return o.Object != m.Agent }); i >= 0 {
		advice = fmt.Sprintf("It does change another (%s), so make the check about that one.", c.Outcomes[i])
	} else if f.Change.Pinned {
		advice = "The moves are the original's; for a change that acts through moves, re-simulate."
	}
	const text = "%w: from %s to %s, %s has the same tier, senses the same and goes the same way with either. %s"
	return fmt.Errorf(text, ErrNoProof, figure.Time(m.From), figure.Time(m.To), m.Agent, advice)
}

func failsWithOld(r Result) bool { return r.WithOld != "" }

// Proved reports whether the lines that are left still do their job: for a fork, one must fail with the old values.
func (d *Draft) Proved() bool { return len(d.Old) == 0 || slices.ContainsFunc(d.Lines, failsWithOld) }

// OldValues returns [Draft.Old] as text, such as "gus.speed=2 and gus.leash.radius=17".
func (d *Draft) OldValues() string {
	var terms []string
	for _, entry := range d.Old {
		terms = append(terms, entry.Name+"="+entry.Value.String())
	}
	return strings.Join(terms, " and ")
}

// withoutRepeats drops those of the last n lines, the contrasts, that add nothing to the lines before them.
func withoutRepeats(lines []Result, n int) []Result {
	usual := lines[:len(lines)-n]
	kept := slices.Clone(usual)
	for _, line := range lines[len(usual):] {
		repeats := slices.ContainsFunc(usual, func(r Result) bool { return failsWithOld(r) && sameSort(r.Expect, line.Expect) })
		if failsWithOld(line) && !repeats {
			kept = append(kept, line)
		}
	}
	return kept
}

// sameSort reports whether two lines make the same claim, if perhaps of other tiers, sensors or spans.
func sameSort(a, b scenes.Expect) bool {
	return a.Detects == b.Detects && a.NeverDetects == b.NeverDetects && a.Targets == b.Targets && (a.NeverEvent == nil) == (b.NeverEvent == nil) &&
		(a.Reaches == nil) == (b.Reaches == nil) && (a.NeverExceeds == nil) == (b.NeverExceeds == nil)
}
