package caveat

import (
	"slices"
	"strings"

	"sightline/scenes"
)

// bodily are the settings of an object that bear on where bodies stand and fall.
var bodily = []string{
	"footing",
	"jump",
	"max_slope",
	"step_height",
	"climb_pace",
	"flies",
	"one_way",
	"ladder",
	"shape",
	"colliders",
	"tiles",
	"solid",
	"at",
	"speed",
}

// Moves reports whether a setting bears on who falls or turns round in a side view, which a pinned run cannot show.
func Moves(scene *scenes.Scene, path string) bool {
	root, rest := scene.SplitPath(path)
	name, rest, _ := strings.Cut(strings.TrimPrefix(rest, "."), ".")
	switch {
	case root == "" && name == "view":
		return true
	case scene.View != scenes.SideView || scene.Pinned:
		return false
	case root == "":
		return name == "gravity"
	case name != "sensors":
		return slices.Contains(bodily, name)
	}
	sensor, _, _ := strings.Cut(rest, ".")
	archetype, shared := strings.CutPrefix(root, "archetypes.")
	if base, ok := scene.Archetype(archetype); shared && ok && walksBy(base, sensor) {
		return true
	}
	return slices.ContainsFunc(scene.Objects, func(o *scenes.Object) bool { return (shared || o.ID == root) && walksBy(o, sensor) })
}

// walksBy reports whether an object's footing may go by a sensor, or by any if none is named. A probe that is not a
// plain cast may read the others.
func walksBy(o *scenes.Object, sensor string) bool {
	if o.Footing == nil || o.Rig == nil {
		return false
	}
	return slices.ContainsFunc([]string{o.Footing.Ledge, o.Footing.Wall}, func(probe string) bool {
		i, ok := o.Rig.Index(probe)
		return ok && (probe == sensor || sensor == "" || !slices.Contains([]string{"ray", "arc", "sphere"}, o.Rig.Sensors[i].Type))
	})
}
