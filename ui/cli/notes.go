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

// noteIdle tells of each --set that does less than it seems to.
func noteIdle(e *env, scene *scenes.Scene, change replay.Change) {
	var paths []string
	for _, entry := range change.Set {
		paths = append(paths, entry.Name)
	}
	for _, path := range paths {
		// Part way through a run, setting a position moves the object and ends its path.
		if change.At == 0 || strings.Contains(path, ".sensors.") {
			noteReplaced(e, scene, "--set", path, paths)
		}
		noteOverrides(e, scene, "--set", path, paths)
	}
}

// noteVaried is noteIdle for the setting that a --vary names.
func noteVaried(e *env, scene *scenes.Scene, vary string) {
	path, _, _ := strings.Cut(vary, "=")
	noteReplaced(e, scene, "--vary", strings.TrimSpace(path), nil)
	noteOverrides(e, scene, "--vary", strings.TrimSpace(path), nil)
}

// noteReplaced tells of a setting whose place another takes, unless that one is among those being changed.
func noteReplaced(e *env, scene *scenes.Scene, flag, path string, changed []string) {
	found, err := scene.Lookup(path)
	if err != nil || found.ReplacedBy == "" {
		return
	}
	owner := path[:strings.LastIndex(path, ".")]
	if found.ReplacedBy == "path" {
		owner = strings.TrimSuffix(owner, ".at")
	}
	if other := owner + "." + found.ReplacedBy; !slices.Contains(changed, other) {
		e.notef("%s %s changes nothing, as %s takes its place", flag, path, other)
	}
}

// noteOverrides tells of objects that a change to their archetype does not reach, because they have their own value.
func noteOverrides(e *env, scene *scenes.Scene, flag, path string, changed []string) {
	if found, err := scene.Lookup(path); err != nil || found.Decl.Kind == setting.KindGroup {
		return // a group is merged, so part of it may get through
	}
	within, explicit := strings.CutPrefix(path, "archetypes.")
	archetype, rest, _ := strings.Cut(within, ".")
	if _, isObject := scene.Index(archetype); !explicit && isObject {
		return
	}
	noted := 0
	for _, o := range scene.Objects {
		if o.Archetype != archetype || noted == mostNotes {
			continue
		}
		own := o.ID + "." + rest
		if found, err := scene.Lookup(own); err == nil && found.Overridden && !slices.Contains(changed, own) {
			e.notef("%s %s does not change %s, which has its own value; for that, set %s", flag, path, o.ID, own)
			noted++
		}
	}
}
