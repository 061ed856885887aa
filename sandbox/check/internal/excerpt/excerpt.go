// Package excerpt writes a part of a recording as a small pinned scene: the
// objects that matter, on simplified paths, with a script of what happened to them.
// Where that is not enough, it writes the whole scene with the run's commands.
package excerpt

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/evidence"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// Scope is how many objects an excerpt takes besides its cast.
type Scope uint8

// The scopes, smallest first.
const (
	Between Scope = iota // scenery on or near the lines between the cast
	Around               // whatever the cast's sensors can reach
	All
)

// Detail is how faithful an excerpt is.
type Detail struct {
	Scope     Scope
	Tolerance float64 // metres that a path may stray
	// Steps writes each footstep as a noise, so that its timing does not depend
	// on where the scene starts.
	Steps bool
	Early bool // start where the recording does
	// Live is the whole scene, not pinned, with the run's commands as script lines.
	Live bool
	// Timed keeps a fork's change at its time, as the last script line.
	// Otherwise the scene has the new values from its start.
	Timed bool
}

// details lists the ways to try, simplest first.
var details = []Detail{
	{Scope: Between, Tolerance: 0.05},
	{Scope: Between, Tolerance: 0.01},
	{Scope: Between, Tolerance: 0.01, Steps: true},
	{Scope: Around, Tolerance: 0.01},
	{Scope: Around, Tolerance: 0.001, Steps: true},
	{Scope: Around, Tolerance: 0.001, Steps: true, Early: true},
	{Scope: All, Tolerance: 0.00001, Steps: true, Early: true},
	{Live: true},
}

// Subject is what an excerpt is to show.
type Subject struct {
	Run *replay.Recording
	// Original is the run that Change turned into Run, or nil. What either
	// of the two needs is kept, so that the old values can be put back.
	Original *replay.Recording
	Change   replay.Change
	Cast     []string // the objects and parts that must be in it; empty names are skipped
	From, To int      // the ticks that it must cover

	firings []firing // of the rules that the change acts through
}

// Prepare finds the rules that a change acts through, and returns the ways in
// which the subject can be written, simplest first.
func (s *Subject) Prepare(ctx context.Context) ([]Detail, error) {
	var ways []Detail
	for _, detail := range details {
		// A pinned scene has a script and rules of its own, and a cut lacks the commands before it.
		if (!detail.Live && s.changesAny("script", "on")) || (detail.Live && s.Run.First() > 0) {
			continue
		}
		ways = append(ways, detail)
		if s.Change.At > s.Run.First() {
			detail.Timed = true
			ways = append(ways, detail)
		}
	}
	return ways, s.findRules(ctx)
}

// changesAny reports whether the change is to one of these settings of the scene.
func (s *Subject) changesAny(names ...string) bool {
	return slices.ContainsFunc(s.Change.Set.Names(), func(path string) bool {
		root, field := Split(s.Run.Scene(), path)
		return root == "" && slices.Contains(names, field)
	})
}

// runs returns the run and, for a fork, its original.
func (s *Subject) runs() []*replay.Recording {
	if s.Original == nil {
		return []*replay.Recording{s.Run}
	}
	return []*replay.Recording{s.Run, s.Original}
}

// Excerpt is a scene with no expect lines yet.
type Excerpt struct {
	Source setting.Value
	Files  map[string]string // the scripts that it names and that may run, by bare file name
	Start  int               // the recording's tick that is its time 0
	Timed  bool              // its last script line makes the change
}

// taking is an excerpt while it is made.
type taking struct {
	*Subject
	Detail
	ctx        context.Context
	players    []*replay.Player // of each of the runs
	start      int
	scene      *scenes.Scene // at the start
	final      *scenes.Scene // at the end, with what has been spawned
	roles      map[string]*role
	archetypes map[string]bool // those that are kept
	script     []scenes.Line
}

// Take writes the subject in one of the ways that [Subject.Prepare] gave.
func (s *Subject) Take(ctx context.Context, detail Detail) (*Excerpt, error) {
	t := &taking{Subject: s, Detail: detail, ctx: ctx, scene: s.Run.Scene(), roles: map[string]*role{}, archetypes: map[string]bool{}}
	for _, r := range s.runs() {
		t.players = append(t.players, r.NewPlayer())
	}
	write := t.pinned
	if detail.Live {
		write = t.live
	}
	source, err := write()
	if err != nil {
		return nil, err
	}
	e := &Excerpt{Files: map[string]string{}, Start: t.start, Timed: t.Timed && t.changeIsAhead()}
	if e.Timed {
		change := scenes.Line{At: t.seconds(s.Change.At), Command: scenes.Command{Set: s.Change.Set}}
		t.script = append(t.script, change)
	}
	e.Source = rename(t.withScript(source), func(text string) string {
		script, named := t.scene.Files[text]
		if !named {
			return text
		}
		base := path.Base(strings.ReplaceAll(text, `\`, "/"))
		if !slices.ContainsFunc(t.scene.Absent, func(kind string) bool { return strings.HasSuffix(kind, ":"+text) }) {
			e.Files[base] = script
		}
		return base
	})
	return e, nil
}

// pinned returns the small scene, less its script.
func (t *taking) pinned() (setting.Value, error) {
	f, err := t.seek(t.To)
	if err != nil {
		return setting.Value{}, err
	}
	t.final = f.Scene()
	for _, name := range t.Cast {
		t.cast(name)
	}
	for _, path := range t.Change.Set.Names() {
		t.castOwner(path)
	}
	for _, light := range t.final.Lights {
		t.cast(light.Follows)
	}
	from := t.castRules()
	// Those who join the cast may have been alerted earlier, which brings in more.
	for size := -1; size != len(t.roles); {
		size = len(t.roles)
		if err := t.findStart(from); err != nil {
			return setting.Value{}, err
		}
		t.castInformers()
	}
	t.scene = t.changedEarly(t.scene)
	if err := cmp.Or(t.survey(), t.follow()); err != nil {
		return setting.Value{}, err
	}
	return t.source(), nil
}

// seek returns a frame of the run.
func (t *taking) seek(tick int) (sandbox.Frame, error) {
	err := cmp.Or(t.ctx.Err(), t.players[0].Seek(tick))
	return t.players[0].Frame(), err
}

// seekAll returns a frame of each of the runs.
func (t *taking) seekAll(tick int) ([]sandbox.Frame, error) {
	var frames []sandbox.Frame
	for _, player := range t.players {
		if err := cmp.Or(t.ctx.Err(), player.Seek(tick)); err != nil {
			return nil, err
		}
		frames = append(frames, player.Frame())
	}
	return frames, nil
}

// findStart goes back by whole seconds until nobody in the cast has anything in mind.
func (t *taking) findStart(from int) error {
	first := t.Run.First()
	if t.Early {
		from = first
	}
	for t.start = max(from-from%ai.TickRate, first); ; t.start = max(t.start-ai.TickRate, first) {
		frames, err := t.seekAll(t.start)
		if err != nil {
			return err
		}
		if t.start == first || !slices.ContainsFunc(frames, t.stirred) {
			t.scene = frames[0].Scene()
			return nil
		}
	}
}

// stirred reports whether the cast is in a state that no scene can start in: one is alerted, on its way home, a corpse
// or bears a grudge, or a door has been moved and one of them notices such things.
func (t *taking) stirred(f sandbox.Frame) bool {
	moved, notices := false, false
	for id := range t.roles {
		o, ok := f.Find(id)
		if !ok {
			continue
		}
		if o.Alert.Enabled || o.Leash.Returning || o.Corpse || len(o.Grudges) > 0 {
			return true
		}
		moved = moved || (o.Spec.Door != nil && o.Open != o.Spec.Door.Open)
		notices = notices || slices.Contains(o.Spec.Notices, evidence.Doors)
	}
	return moved && notices
}

// changeIsAhead reports whether the fork's change comes after the start.
func (t *taking) changeIsAhead() bool { return t.Change.At > t.start }

// isChange reports whether setting a path on a tick is part of the fork's change.
func (t *taking) isChange(tick int, path string) bool {
	return tick == t.Change.At && slices.Contains(t.Change.Set.Names(), path)
}

// changedEarly returns a scene with the fork's values, unless they are to keep their time.
func (t *taking) changedEarly(scene *scenes.Scene) *scenes.Scene {
	if t.Timed || !t.changeIsAhead() {
		return scene
	}
	for _, entry := range t.Change.Set {
		// What is not there yet can't be changed early. The proof then fails, and the timed way is tried.
		if changed, err := scene.Set(entry.Name, entry.Value); err == nil {
			scene = changed
		}
	}
	return scene
}

func entry(key string, v setting.Value) setting.Entry { return setting.Entry{Key: key, Value: v} }

// heading returns the first settings of a scene.
func (t *taking) heading() []setting.Entry {
	return []setting.Entry{
		entry("sightline", setting.NumberValue(scenes.Version)),
		entry("name", setting.TextValue("")),
		entry("caption", setting.TextValue("")),
		entry("duration", setting.NumberValue(max(t.seconds(t.To), 0.01))),
	}
}

// source writes the small scene.
func (t *taking) source() setting.Value {
	whole := t.scene.Source()
	out := append(t.heading(), entry("pinned", setting.BoolValue(true)))
	for _, key := range []string{"applied_variant", "view", "gravity", "layers", "attitudes", "ambient_light", "lights", "properties"} {
		if v, ok := whole.Get(key); ok {
			out = append(out, entry(key, v))
		}
	}
	roles := slices.SortedFunc(maps.Values(t.roles), func(a, b *role) int { return cmp.Compare(a.spec.Entry, b.spec.Entry) })
	all, _ := whole.Get("objects")
	objects := make([]setting.Value, len(roles))
	for i, r := range roles {
		from := all
		if r.spawnedIn != nil {
			from, _ = t.changedEarly(r.spawnedIn).Source().Get("objects")
		}
		objects[i] = t.object(r, from.List[r.spec.Entry])
		t.archetypes[r.spec.Archetype] = true
	}
	if kept := t.keptArchetypes(whole); len(kept) > 0 {
		out = append(out, entry("archetypes", setting.MapValue(kept...)))
	}
	out = append(out, entry("objects", setting.ListValue(objects...)))
	if rules := t.rules(); len(rules) > 0 {
		out = append(out, entry("on", setting.ListValue(rules...)))
	}
	// An edit that is about something left out goes with it.
	t.script = slices.DeleteFunc(t.script, func(line scenes.Line) bool { return len(line.Set) > 0 && !t.keeps(line.Set[0].Name) })
	return setting.MapValue(out...)
}

// keptArchetypes returns the archetypes in use, with those that they extend.
func (t *taking) keptArchetypes(whole setting.Value) []setting.Entry {
	archetypes, _ := whole.Get("archetypes")
	for _, name := range slices.Collect(maps.Keys(t.archetypes)) {
		for name != "" {
			t.archetypes[name] = true
			parent, _ := archetypes.Get(name, "extend")
			name, _ = parent.Word()
		}
	}
	return slices.DeleteFunc(slices.Clone(archetypes.Map), func(e setting.Entry) bool { return !t.archetypes[e.Key] })
}

// Split returns whose setting a path names, as [scenes.Scene.SplitPath] does, and the first name of the setting.
func Split(scene *scenes.Scene, path string) (root, field string) {
	root, rest := scene.SplitPath(path)
	field, _, _ = strings.Cut(strings.TrimPrefix(rest, "."), ".")
	return root, field
}

// keeps reports whether the excerpt has what a path is about.
func (t *taking) keeps(path string) bool {
	root, field := Split(t.final, path)
	if name, ok := strings.CutPrefix(root, "archetypes."); ok {
		return t.archetypes[name]
	}
	return t.roles[root] != nil || (root == "" && slices.Contains(sceneEdits, field))
}

// sceneEdits are the scene's own settings whose edits bear on sensing.
var sceneEdits = []string{"attitudes", "ambient_light", "lights", "properties"}

// withScript adds the excerpt's script lines after any that a scene has.
func (t *taking) withScript(source setting.Value) setting.Value {
	script, _ := source.Get("script")
	lines := slices.Clone(script.List)
	for _, line := range t.script {
		lines = append(lines, line.Value())
	}
	if len(lines) == 0 {
		return source.Without([]string{"script"})
	}
	return source.With([]string{"script"}, setting.ListValue(lines...))
}

// seconds returns a tick as the excerpt's time. Two decimals round back to the tick.
func (t *taking) seconds(tick int) float64 { return figure.Round(ai.Seconds(tick-t.start), 2) }

// rename returns a value with each text in it replaced.
func rename(v setting.Value, to func(string) string) setting.Value {
	if v.Form == setting.IsText {
		v.Text = to(v.Text)
	}
	v.List, v.Map = slices.Clone(v.List), slices.Clone(v.Map)
	for i := range v.List {
		v.List[i] = rename(v.List[i], to)
	}
	for i := range v.Map {
		v.Map[i].Value = rename(v.Map[i].Value, to)
	}
	return v
}
