package cli

import (
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/internal/figure"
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
func noteIdle(e *env, source replay.Source, change replay.Change) {
	const mostLookedAt = 50 // a pattern may stand for thousands
	scene := source.Scene
	change.Set = afterVariant(change.Set)
	var paths []string
	for _, entry := range change.Set {
		paths = append(paths, entry.Name)
	}
	change.Set = change.Set[:min(len(change.Set), mostLookedAt)]
	for i, path := range paths[:len(change.Set)] {
		id, _, _ := strings.Cut(path, ".")
		early := change.At == 0 && scene.MaySpawn(id)
		if early || (source.Recording != nil && change.At < source.Recording.Earliest(change.Set[i:i+1])) {
			e.notef("--set %s: %s is spawned during the run, so give a --set-at after that, or set its archetype", path, id)
		}
		// Part way through a run, setting a position moves the object and ends its path.
		if change.At == 0 || strings.Contains(path, ".sensors.") {
			noteReplaced(e, scene, "--set", path, paths)
		}
		noteOverrides(e, scene, "--set", path, paths)
		notePinned(e, source, change, "--set", path)
	}
	for _, entry := range change.Set {
		noteSetAgain(e, source, change, "--set", entry.Name, entry.Value)
	}
}

// noteVaried is noteIdle for the setting that a --vary names.
func noteVaried(e *env, source replay.Source, change replay.Change, path string) {
	noteReplaced(e, source.Scene, "--vary", path, nil)
	noteOverrides(e, source.Scene, "--vary", path, nil)
	notePinned(e, source, change, "--vary", path)
}

// noteSetAgain tells of a setting that the scene or a recording's own command sets later, in place of one of some values.
func noteSetAgain(e *env, source replay.Source, change replay.Change, flag, path string, values ...setting.Value) {
	if what := source.Scene.SetAgain(path, max(change.At, source.First())); what != "" {
		e.notef("%s %s may not last, as %s", flag, path, what)
	}
	if source.Recording == nil {
		return
	}
	// The command can agree with one value at most, so two are enough to try.
	for _, v := range values[:min(len(values), 2)] {
		change.Set = setting.Map[setting.Value]{{Name: path, Value: v}}
		if tick, found := source.Recording.Overrides(change); found {
			e.notef("%s %s lasts only until %s, where the recording sets it; to keep it in force, add --hold", flag, path, figure.Time(tick))
			return
		}
	}
}

// noteEarly tells that the moment which is shown comes before the change.
func noteEarly(e *env, change replay.Change, shown int) {
	if change.At > shown {
		e.notef("--set-at %s comes after %s, so nothing has changed yet", figure.Time(change.At), figure.Time(shown))
	}
}

// notePinned tells of a setting that acts through what a pinned run repeats.
func notePinned(e *env, source replay.Source, change replay.Change, flag, path string) {
	if !change.Pinned && (source.Recording == nil || !source.Recording.Pinned() && !source.Recording.Linked()) {
		return
	}
	owner, rest, _ := strings.Cut(strings.TrimPrefix(path, "archetypes."), ".")
	name, _, _ := strings.Cut(rest, ".")
	o, found := source.Scene.Archetype(owner)
	if i, ok := source.Scene.Index(owner); ok {
		o, found = source.Scene.Objects[i], true
	}
	steers := slices.Contains([]string{"path", "patrol", "pan", "speed", "turn", "turn_speed", "stance", "health", "leash", "behavior"}, name)
	if found && (steers || ((name == "at" || name == "facing") && (o.IsAgent() || o.Speed > 0 || len(o.Path) > 0))) {
		e.notef("%s %s may change nothing, as a pinned run repeats the original's moves, stances and damage", flag, path)
	}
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
	root, rest := scene.SplitPath(path)
	archetype, isArchetype := strings.CutPrefix(root, "archetypes.")
	if !isArchetype {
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
