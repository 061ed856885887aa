// Package excerpt writes a part of a recording as a small pinned scene: the
// objects that matter, on simplified paths, with a script of what happened to them.
package excerpt

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"sightline/ai"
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
}

// Details lists the ways to try, simplest first.
var Details = []Detail{
	{Scope: Between, Tolerance: 0.05},
	{Scope: Between, Tolerance: 0.01},
	{Scope: Between, Tolerance: 0.01, Steps: true},
	{Scope: Around, Tolerance: 0.01},
	{Scope: Around, Tolerance: 0.001, Steps: true},
	{Scope: All, Tolerance: 0.00001, Steps: true, Early: true},
}

// Excerpt is a scene with no expect lines yet.
type Excerpt struct {
	Source setting.Value
	Files  map[string]string // the scripts that it names and that may run, by bare file name
	Start  int               // the recording's tick that is its time 0
}

// taking is an excerpt while it is made.
type taking struct {
	Detail
	ctx        context.Context
	recording  *replay.Recording
	player     *replay.Player
	start, end int
	scene      *scenes.Scene // at the start
	roles      map[string]*role
	script     []scenes.Line
}

// Take returns an excerpt that covers the ticks from and to. cast names the
// objects and parts that must be in it; empty names are skipped.
func Take(ctx context.Context, r *replay.Recording, cast []string, from, to int, detail Detail) (*Excerpt, error) {
	t := &taking{Detail: detail, ctx: ctx, recording: r, player: r.NewPlayer(), end: to, scene: r.Scene(), roles: map[string]*role{}}
	for _, name := range cast {
		t.cast(name)
	}
	// Those who join the cast may have been alerted earlier, which brings in more.
	for size := -1; size != len(t.roles); {
		size = len(t.roles)
		if err := t.findStart(from); err != nil {
			return nil, err
		}
		t.castInformers()
	}
	if err := cmp.Or(t.survey(), t.follow()); err != nil {
		return nil, err
	}
	e := &Excerpt{Source: t.source(), Files: map[string]string{}, Start: t.start}
	e.Source = rename(e.Source, func(text string) string {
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

func (t *taking) seek(tick int) (sandbox.Frame, error) {
	err := cmp.Or(t.ctx.Err(), t.player.Seek(tick))
	return t.player.Frame(), err
}

// findStart goes back by whole seconds until nobody in the cast has anything in mind.
func (t *taking) findStart(from int) error {
	first := t.recording.First()
	for t.start = max(from-from%ai.TickRate, first); ; t.start = max(t.start-ai.TickRate, first) {
		if t.Early {
			t.start = first
		}
		f, err := t.seek(t.start)
		if err != nil {
			return err
		}
		calm := true
		for id := range t.roles {
			o, _ := f.Find(id)
			calm = calm && !o.Alert.Enabled && !o.Leash.Returning
		}
		if calm || t.start == first {
			t.scene = f.Scene()
			return nil
		}
	}
}

// source writes the scene.
func (t *taking) source() setting.Value {
	whole := t.scene.Source()
	entry := func(key string, v setting.Value) setting.Entry { return setting.Entry{Key: key, Value: v} }
	out := []setting.Entry{
		entry("sightline", setting.NumberValue(scenes.Version)), entry("name", setting.TextValue("")), entry("caption", setting.TextValue("")),
		entry("duration", setting.NumberValue(max(t.seconds(t.end), 0.01))), entry("pinned", setting.BoolValue(true)),
	}
	for _, key := range []string{"layers", "ambient_light", "lights", "properties"} {
		if v, ok := whole.Get(key); ok {
			out = append(out, entry(key, v))
		}
	}
	roles := slices.SortedFunc(maps.Values(t.roles), func(a, b *role) int { return cmp.Compare(a.spec.Entry, b.spec.Entry) })
	all, _ := whole.Get("objects")
	archetypes, _ := whole.Get("archetypes")
	used, objects := map[string]bool{}, make([]setting.Value, len(roles))
	for i, r := range roles {
		objects[i] = t.object(r, all.List[r.spec.Entry])
		for name := r.spec.Archetype; name != "" && !used[name]; {
			parent, _ := archetypes.Get(name, "extend")
			used[name] = true
			name, _ = parent.Word()
		}
	}
	if kept := slices.DeleteFunc(slices.Clone(archetypes.Map), func(e setting.Entry) bool { return !used[e.Key] }); len(kept) > 0 {
		out = append(out, entry("archetypes", setting.MapValue(kept...)))
	}
	out = append(out, entry("objects", setting.ListValue(objects...)))
	var lines []setting.Value
	for _, line := range t.script {
		// An edit that is about something left out goes with it.
		if len(line.Set) > 0 {
			owner, _, _ := strings.Cut(strings.TrimPrefix(line.Set[0].Name, "archetypes."), ".")
			if _, shared := whole.Get("archetypes", owner); t.roles[owner] == nil && !used[owner] && (shared || !slices.Contains(sceneEdits, owner)) {
				continue
			}
		}
		lines = append(lines, line.Value())
	}
	if len(lines) > 0 {
		out = append(out, entry("script", setting.ListValue(lines...)))
	}
	return setting.MapValue(out...)
}

// sceneEdits are the scene's own settings whose edits bear on sensing.
var sceneEdits = []string{"ambient_light", "lights", "properties"}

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
