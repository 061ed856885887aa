package model

import (
	"cmp"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes"
)

// Tunings are new values by path, as for [scenes.Scene.Set], in the order that they were set.
type Tunings setting.Map[setting.Value]

func (ts Tunings) command() scenes.Command {
	return scenes.Command{Set: setting.Map[setting.Value](ts)}
}

func (ts Tunings) apply(scene *scenes.Scene) (*scenes.Scene, error) {
	_, scene, err := ts.ordered(scene)
	return scene, err
}

// ordered returns the changes in an order in which the scene takes each, and the scene with them all. So an edit of
// many is judged as a whole: one that is refused half way, as when a party changes its leader, waits for the others.
func (ts Tunings) ordered(scene *scenes.Scene) (taken Tunings, after *scenes.Scene, err error) {
	editor := scene.Edit()
	for len(ts) > 0 {
		var waiting Tunings
		var refusal error
		for _, t := range ts {
			if waiting.Touches(t.Name) { // changes to one setting keep their order
				waiting = append(waiting, t)
			} else if err := editor.SetAll(setting.Map[setting.Value]{t}); err != nil {
				waiting, refusal = append(waiting, t), cmp.Or(refusal, err)
			} else {
				taken = append(taken, t)
			}
		}
		if len(waiting) == len(ts) {
			return nil, nil, refusal
		}
		ts = waiting
	}
	return taken, editor.Scene(), nil
}

// with returns a copy that ends in more. A value replaces an earlier one at its
// path, unless something that was set in between may depend on that one.
func (ts Tunings) with(more Tunings) Tunings {
	ts = slices.Clone(ts)
next:
	for _, t := range more {
		for i, old := range slices.Backward(ts) {
			// A null may take an item out of a list, which moves the others.
			if old.Value.Form == setting.IsNull || t.Value.Form == setting.IsNull || within(old.Name, t.Name) || within(t.Name, old.Name) {
				break
			}
			if old.Name == t.Name {
				ts[i] = t
				continue next
			}
		}
		ts = append(ts, t)
	}
	return ts
}

// Paths returns each path once.
func (ts Tunings) Paths() (paths []string) {
	listed := make(map[string]bool, len(ts))
	for _, t := range ts {
		if !listed[t.Name] {
			paths, listed[t.Name] = append(paths, t.Name), true
		}
	}
	return paths
}

// Touches reports whether the setting at path, or one round it or in it, was set.
func (ts Tunings) Touches(path string) bool {
	return slices.ContainsFunc(ts, func(t setting.Named[setting.Value]) bool {
		return t.Name == path || within(path, t.Name) || within(t.Name, path)
	})
}

func within(path, outer string) bool {
	return len(path) > len(outer) && path[len(outer)] == '.' && strings.HasPrefix(path, outer)
}

func parent(path string) string { return path[:max(strings.LastIndexByte(path, '.'), 0)] }

// inverse returns the narrowest changes that take back ts, once they are applied to before.
func (ts Tunings) inverse(before *scenes.Scene) (back Tunings) {
	for _, t := range ts {
		after, err := before.Set(t.Name, t.Value)
		if err != nil {
			break
		}
		if undo, ok := restoring(before, after, t.Name); ok {
			back = slices.Insert(back, 0, undo)
		}
		before = after
	}
	return back
}

// restoring looks for a change to after that gives back before. It tries the
// path and then what holds it, since an item that has left a list or a group
// that was turned on cannot be put back on its own.
func restoring(before, after *scenes.Scene, path string) (setting.Named[setting.Value], bool) {
	for ; path != ""; path = parent(path) {
		own := ownValue(before, path)
		if scene, err := after.Set(path, own); err == nil && sameRound(before, scene, path) {
			return setting.Named[setting.Value]{Name: path, Value: own}, true
		}
	}
	return setting.Named[setting.Value]{}, false
}

// ownValue returns what the layer that a path starts with says there, leaving out what it inherits.
func ownValue(scene *scenes.Scene, path string) setting.Value {
	found, err := scene.Lookup(path)
	if err != nil || !found.Overridden {
		return setting.Value{}
	}
	if kind := found.Decl.Kind; found.Value.Form != setting.IsMap || kind != setting.KindGroup && kind != setting.KindMap {
		return found.Value
	}
	own := setting.MapValue()
	for _, e := range found.Value.Map {
		if v := ownValue(scene, path+"."+e.Key); v.Form != setting.IsNull {
			own.Map = append(own.Map, setting.Entry{Key: e.Key, Value: v})
		}
	}
	return own
}

// sameRound reports whether two scenes agree on what holds a path: on its value, and on whether it is overridden.
func sameRound(a, b *scenes.Scene, path string) bool {
	round := parent(path)
	if found, err := a.Lookup(path); err == nil && found.Value.Form == setting.IsNumber && !strings.Contains(round, ".") {
		round = path // a number is all that can differ, and a whole object is slow to compare
	}
	was, errA := a.Lookup(round)
	now, errB := b.Lookup(round)
	return errA == nil && errB == nil && was.Value.Equal(now.Value) && was.Overridden == now.Overridden
}
