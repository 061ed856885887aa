package excerpt

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// A rule that fires alike in a fork and its original is frozen: what it did
// becomes script lines. One that fires otherwise is how the change acts, so it
// stays a rule, and what it did is left out of the script.

// firing is one time that a rule fired.
type firing struct {
	sandbox.Firing
	tick  int  // of the event
	inRun bool // not only in the original
}

// findRules keeps every firing of the rules that fire otherwise in the fork than in its original.
func (s *Subject) findRules(ctx context.Context) error {
	if s.Original == nil || len(s.Run.Scene().On) == 0 {
		return nil
	}
	now, err := firingsUpTo(ctx, s.Run, s.To)
	if err != nil {
		return err
	}
	was, err := firingsUpTo(ctx, s.Original, s.To)
	if err != nil {
		return err
	}
	all := maps.Clone(was)
	maps.Copy(all, now)
	differs := map[int]bool{}
	for f := range all {
		_, inRun := now[f]
		_, inOriginal := was[f]
		differs[f.Rule] = differs[f.Rule] || inRun != inOriginal
	}
	for f, tick := range all {
		if _, inRun := now[f]; differs[f.Rule] {
			s.firings = append(s.firings, firing{f, tick, inRun})
		}
	}
	return nil
}

// firingsUpTo returns a run's firings, each with the tick of its event.
func firingsUpTo(ctx context.Context, r *replay.Recording, last int) (map[sandbox.Firing]int, error) {
	ticks := map[sandbox.Firing]int{}
	err := replay.Source{Recording: r}.Play(ctx, replay.Change{}, last, replay.Options{}, func(f sandbox.Frame, _ []sandbox.Event) bool {
		for _, waiting := range f.Firings() {
			if _, seen := ticks[waiting]; !seen {
				ticks[waiting] = f.Tick()
			}
		}
		return true
	})
	return ticks, err
}

// commands returns what a rule does in the excerpt. The paths and the script
// stand in for the rest, as they do for all that a pinned run repeats.
func (t *taking) commands(rule int) (kept []scenes.Command) {
	if rule >= len(t.final.On) {
		return nil
	}
	for _, c := range t.final.On[rule].Do {
		c.Set = slices.DeleteFunc(slices.Clone(c.Set), func(e setting.Named[setting.Value]) bool { return t.isStaged(e.Name) })
		afresh := len(c.Set) > 0 || c.Radio != nil || c.Pulse != ""
		if afresh || (!t.Run.Pinned() && effect(c) != "") {
			kept = append(kept, c)
		}
	}
	return kept
}

// filled returns the commands of a firing, with its objects in place of their stand-ins.
func (t *taking) filled(f firing) (commands []scenes.Command) {
	for _, c := range t.commands(f.Rule) {
		if c, err := f.Filled(t.final, c); err == nil {
			commands = append(commands, c)
		}
	}
	return commands
}

// castRules adds whatever sets off the rules that stay, and whatever they act
// on. It returns the tick by which the excerpt must start.
func (t *taking) castRules() (from int) {
	from = t.From
	for _, f := range t.firings {
		for _, c := range t.filled(f) {
			from = min(from, f.tick)
			t.cast(f.Object)
			t.cast(f.Target)
			t.castNamed(c.Value())
			pulsed, _, _ := strings.Cut(c.Pulse, ".")
			t.cast(pulsed)
			for _, path := range c.Set.Names() {
				t.castOwner(path)
			}
		}
	}
	return from
}

// rules writes the rules that stay.
func (t *taking) rules() (list []setting.Value) {
	for i := range t.final.On {
		rule := t.final.On[i]
		rule.Do = t.commands(i)
		if len(rule.Do) > 0 && slices.ContainsFunc(t.firings, func(f firing) bool { return f.Rule == i }) {
			list = append(list, setting.Encode(setting.Of[scenes.Rule](), &rule, setting.Names{}))
		}
	}
	return list
}

// ruled returns the effects that the rules which stay have on a tick of the run.
func (t *taking) ruled(tick int) (effects []string) {
	for _, f := range t.firings {
		if f.Due != tick || !f.inRun {
			continue
		}
		for _, c := range t.filled(f) {
			for i := range c.Set {
				effects = append(effects, effect(scenes.Command{Set: c.Set[i : i+1]}))
			}
			effects = append(effects, effect(c))
		}
	}
	return slices.DeleteFunc(effects, func(e string) bool { return e == "" })
}

// effect names what a command does and to whom, so that a script line can be
// matched with the rule behind it. It is empty for one that moves something.
func effect(c scenes.Command) string {
	switch {
	case len(c.Set) > 0:
		return "set " + strings.Join(c.Set.Names(), " ")
	case c.Radio != nil:
		return "radio " + c.Radio.From
	case c.Pulse != "":
		return "pulse " + c.Pulse
	case c.Noise != nil:
		return "noise " + c.Noise.Source
	case c.Damage != nil:
		return "damage " + c.Damage.Object
	case c.Stance != nil:
		return "stance " + c.Stance.Object
	case c.Respawn != "":
		return "respawn " + c.Respawn
	case c.Remove != "":
		return "remove " + c.Remove
	case c.Open != "" || c.Close != "" || c.Toggle != "":
		return "door " + cmp.Or(c.Open, c.Close, c.Toggle)
	}
	return ""
}
