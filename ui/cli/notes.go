package cli

import (
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// mostNotes keeps notes from burying a command's result.
const mostNotes = 5

// noteWarnings tells of what is probably not meant in a scene, such as a blind sensor that lets a check pass.
func noteWarnings(e *env, source replay.Source) {
	if source.Recording != nil {
		return
	}
	for i, warning := range source.Scene.Warnings {
		if i == mostNotes {
			e.notef("sightline validate lists all %d warnings", len(source.Scene.Warnings))
			return
		}
		e.notef("%s", warning)
	}
}

// noteOverrides tells of objects that a --set on their archetype does not reach, because they have their own value.
func noteOverrides(e *env, scene *scenes.Scene, change replay.Change) {
	for _, entry := range change.Set {
		if found, err := scene.Lookup(entry.Name); err != nil || found.Decl.Kind == setting.KindGroup {
			continue // a group is merged, so part of it may get through
		}
		path, explicit := strings.CutPrefix(entry.Name, "archetypes.")
		archetype, rest, _ := strings.Cut(path, ".")
		if !explicit && slices.ContainsFunc(scene.Objects, func(o *scenes.Object) bool { return o.ID == archetype }) {
			continue
		}
		noted := 0
		for _, o := range scene.Objects {
			if o.Archetype != archetype || noted == mostNotes {
				continue
			}
			own := o.ID + "." + rest
			alsoSet := slices.ContainsFunc(change.Set, func(other setting.Named[setting.Value]) bool { return other.Name == own })
			if found, err := scene.Lookup(own); err == nil && found.Overridden && !alsoSet {
				e.notef("--set %s does not change %s, which has its own value; for that, set %s", entry.Name, o.ID, own)
				noted++
			}
		}
	}
}
