package replay

import (
	"sightline/ai/setting"
	"sightline/scenes"
)

// settings are values by path.
type settings = setting.Map[setting.Value]

// sameAt reports whether two scenes have the same value at a path, or both have none.
func sameAt(a, b *scenes.Scene, path string) bool {
	inA, errA := a.Lookup(path)
	inB, errB := b.Lookup(path)
	return (errA == nil) == (errB == nil) && inA.Value.Equal(inB.Value)
}

// disturbed returns those of the change's settings whose values differ between two scenes.
// It goes by values, since one setting can be reached by several paths.
func (c Change) disturbed(before, after *scenes.Scene) (held settings) {
	for _, entry := range c.Set {
		if !sameAt(before, after, entry.Name) {
			held = append(held, entry)
		}
	}
	return held
}

// applyHolding applies a recorded set, and keeps the change in force. A value that only replaces
// the change's is left out. After one that does more, as for a whole sensor, the change is made again.
func (run *rerun) applyHolding(recorded settings) {
	var kept, again settings
	scene := run.Frame().Scene()
	for _, entry := range recorded {
		after, err := scene.Set(entry.Name, entry.Value)
		if err != nil {
			return // as for any command that no longer fits
		}
		held := run.change.disturbed(scene, after)
		if restored, err := (Change{Set: held}).applyTo(after); len(held) > 0 && err == nil {
			if sameAt(scene, restored, entry.Name) {
				continue
			}
			after, again = restored, append(again, held...)
		}
		scene, kept = after, append(kept, entry)
	}
	if len(kept) == 0 || run.Apply(scenes.Command{Set: kept}) != nil {
		return
	}
	for _, entry := range again {
		_ = run.Apply(scenes.Command{Set: settings{entry}}) // the scene has been seen to take it
	}
}

// Overrides returns the tick of the first recorded command that would replace
// one of a change's values, if there is one. With [Change].Hold there is none.
func (r *Recording) Overrides(c Change) (tick int, found bool) {
	scene, err := c.applyTo(r.scene)
	if err != nil || c.Hold {
		return 0, false
	}
	for _, entry := range r.AppendCommands(nil, c.At+1, r.Last()) {
		after, err := Change{Set: entry.Command.Set}.applyTo(scene)
		if err != nil || after == scene {
			continue
		}
		if len(c.disturbed(scene, after)) > 0 {
			return entry.Tick, true
		}
		scene = after
	}
	return 0, false
}
