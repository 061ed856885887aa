// Package caveat says when a value that is tried does less than it seems to.
package caveat

import (
	"fmt"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes"
)

// mostOverrides keeps the caveats from burying a result.
const mostOverrides = 5

// Trial is a setting that is tried with other values.
type Trial struct {
	Scene  *scenes.Scene
	Path   string
	At     int  // the tick that the values apply from
	Pinned bool // the moves are those of another run
}

// Caveats returns what follows the setting's name in a sentence for each, as in "changes nothing, as …".
// It is told which other settings change too.
func (t Trial) Caveats(others []string) []string {
	all := slices.Concat([]string{t.replaced(others)}, t.overridden(others), []string{t.repeated()})
	if what := t.Scene.SetAgain(t.Path, t.At); what != "" {
		all = append(all, "may not last, as "+what)
	}
	return slices.DeleteFunc(all, func(text string) bool { return text == "" })
}

// repeated tells of a setting that acts through what a pinned run repeats.
func (t Trial) repeated() string {
	owner, rest, _ := strings.Cut(strings.TrimPrefix(t.Path, "archetypes."), ".")
	name, _, _ := strings.Cut(rest, ".")
	o, found := t.Scene.Archetype(owner)
	if i, ok := t.Scene.Index(owner); ok {
		o, found = t.Scene.Objects[i], true
	}
	if t.Pinned && Moves(t.Scene, t.Path) {
		return "cannot change who falls or turns round, as a pinned run repeats the original's moves; re-simulate to see that"
	}
	if !t.Pinned || !found {
		return ""
	}
	steers := slices.Contains(steering, name)
	places := (name == "at" || name == "facing") && (o.IsAgent() || o.Speed > 0 || len(o.Path) > 0)
	if steers || places {
		return "may change nothing, as a pinned run repeats the original's moves, stances and damage"
	}
	return ""
}

var steering = []string{"path", "patrol", "pan", "speed", "turn", "turn_speed", "stance", "health", "leash", "behavior"}

// replaced tells of a setting whose place another takes, unless that one changes too.
func (t Trial) replaced(others []string) string {
	// Part way through a run, setting a position moves the object and ends its path.
	if t.At > 0 && !strings.Contains(t.Path, ".sensors.") {
		return ""
	}
	found, err := t.Scene.Lookup(t.Path)
	if err != nil || found.ReplacedBy == "" {
		return ""
	}
	owner := t.Path[:strings.LastIndex(t.Path, ".")]
	if found.ReplacedBy == "path" {
		owner = strings.TrimSuffix(owner, ".at")
	}
	if other := owner + "." + found.ReplacedBy; !slices.Contains(others, other) {
		return "changes nothing, as " + other + " takes its place"
	}
	return ""
}

// overridden tells of objects that a change to their archetype does not reach, because they have their own value.
func (t Trial) overridden(others []string) (caveats []string) {
	if found, err := t.Scene.Lookup(t.Path); err != nil || found.Decl.Kind == setting.KindGroup {
		return nil // a group is merged, so part of it may get through
	}
	root, rest := t.Scene.SplitPath(t.Path)
	archetype, isArchetype := strings.CutPrefix(root, "archetypes.")
	if !isArchetype {
		return nil
	}
	for _, o := range t.Scene.Objects {
		if o.Archetype != archetype || len(caveats) == mostOverrides {
			continue
		}
		own := o.ID + "." + rest
		if found, err := t.Scene.Lookup(own); err == nil && found.Overridden && !slices.Contains(others, own) {
			caveats = append(caveats, fmt.Sprintf("does not change %s, which has its own value; for that, set %s", o.ID, own))
		}
	}
	return caveats
}

// Cache keeps caveats for a panel, which asks on every frame. The zero value is ready.
type Cache struct {
	scene  *scenes.Scene
	others []string
	known  map[Trial]string
}

// Sentences returns a trial's caveats as sentences about "It", a line each.
func (c *Cache) Sentences(t Trial, others []string) string {
	if t.Scene != c.scene || !slices.Equal(others, c.others) {
		*c = Cache{t.Scene, others, map[Trial]string{}}
	}
	text, known := c.known[t]
	if !known {
		if all := t.Caveats(others); len(all) > 0 {
			text = "It " + strings.Join(all, ".\nIt ") + "."
		}
		c.known[t] = text
	}
	return text
}
