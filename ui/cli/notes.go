package cli

import (
	"strings"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/sandbox/replay"
	"sightline/ui/internal/caveat"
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

// noteIdle tells of each --set that does less than it seems to, and of a variant's value that the scene sets again.
func noteIdle(e *env, source replay.Source, change replay.Change) {
	const mostLookedAt = 50 // a pattern may stand for thousands
	scene := source.Scene
	all := change.Set
	change.Set = afterVariant(all)
	for _, entry := range all[:min(len(all)-len(change.Set), mostLookedAt)] {
		if what := scene.SetAgain(entry.Name, max(change.At, source.First())); what != "" {
			e.notef("the variant's %s may not last, as %s", entry.Name, what)
		}
	}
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
		noteCaveats(e, source, change, "--set", path, paths)
	}
	for _, entry := range change.Set {
		noteSetAgain(e, source, change, "--set", entry.Name, entry.Value)
	}
}

// noteVaried is noteIdle for the setting that a --vary names.
func noteVaried(e *env, source replay.Source, change replay.Change, path string) {
	noteCaveats(e, source, change, "--vary", path, nil)
}

func noteCaveats(e *env, source replay.Source, change replay.Change, flag, path string, others []string) {
	pinned := change.Pinned || source.Recording != nil && (source.Recording.Pinned() || source.Recording.Linked())
	trial := caveat.Trial{Scene: source.Scene, Path: path, At: max(change.At, source.First()), Pinned: pinned}
	for _, text := range trial.Caveats(others) {
		e.notef("%s %s %s", flag, path, text)
	}
}

// noteSetAgain tells of a setting that a recording's own command sets later, in place of one of some values.
func noteSetAgain(e *env, source replay.Source, change replay.Change, flag, path string, values ...setting.Value) {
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
