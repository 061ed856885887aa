package trace

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// stage lays the log onto the scene.
func (l *log) stage() (*Trace, error) {
	if err := l.setClock(); err != nil {
		return nil, err
	}
	ids, err := l.cast()
	if err != nil {
		return nil, err
	}
	t := &Trace{name: l.Name, rows: l.reader, ids: ids}
	for _, a := range append(slices.Clip(l.actors), &l.nobody) {
		if a.light {
			a.changes, a.samples = l.appendLightMoves(a.changes, a.samples), nil
		}
		for _, c := range a.changes {
			c.id = a.ID
			t.changes = append(t.changes, c)
		}
		if len(a.samples) == 0 && a != &l.nobody {
			t.commands = appendNoises(t.commands, a)
		}
	}
	slices.SortStableFunc(t.changes, func(a, b change) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.line, b.line)) })
	all := l.actors
	l.actors = slices.DeleteFunc(slices.Clone(all), func(a *actor) bool { return len(a.samples) == 0 })
	for _, a := range l.actors {
		for i, flipping := 0, flips(l.onto, a.ID, a.archetype); flipping && i < len(a.samples); i++ {
			a.samples[i].facing = l.signed(a.samples[i].facing)
		}
	}
	l.doubtUnits()
	routes := make([]route, len(l.actors))
	for i, a := range l.actors {
		if routes[i], err = l.route(a); err != nil {
			return nil, err
		}
		t.commands = l.appendCommands(t.commands, a)
	}
	t.commands = appendNoises(t.commands, &l.nobody)
	slices.SortStableFunc(t.commands, func(a, b replay.Entry) int { return a.Tick - b.Tick })
	paths, err := l.paths(routes)
	if err != nil {
		return nil, err
	}
	// No command can come before tick 0, so the script makes its noises.
	script := l.keptScript(l.onto)
	for ; len(t.commands) > 0 && t.commands[0].Tick == 0; t.commands = t.commands[1:] {
		script = append(script, scenes.Line{Command: t.commands[0].Command}.Value())
	}
	if t.scene, err = resolve(l.source(paths, script), l.onto); err != nil {
		return nil, fmt.Errorf("%s does not fit the scene: %w", l.Name, err)
	}
	l.actors = all
	t.logged = l.comparable(t.scene)
	for _, a := range l.actors {
		l.Objects = append(l.Objects, a.Object)
	}
	t.Report = l.Report
	return t, nil
}

// resolve gives meaning to a changed copy of a scene's source. It reads no file.
func resolve(source setting.Value, of *scenes.Scene) (*scenes.Scene, error) {
	return scenes.Resolve(source, scenes.Options{ReadFile: func(name string) ([]byte, error) {
		if text, ok := of.Files[name]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}})
}

// appendLightMoves appends the changes that put a light where its rows say.
func (l *reader) appendLightMoves(changes []change, samples []sample) []change {
	for _, s := range samples {
		changes = append(changes, change{time: s.time, line: s.line, role: xRole, value: new(setting.VecValue(s.at))})
		if facing := float64(s.facing); !math.IsNaN(facing) {
			changes = append(changes, change{time: s.time, line: s.line, role: facingRole, number: figure.Round(geom.Wrap(facing*l.degrees()), 2)})
		}
	}
	return changes
}

// comparable returns what the game logged, less the values that Sightline does not have.
func (l *log) comparable(scene *scenes.Scene) (logged []series) {
	var senseless []string
	for _, a := range l.actors {
		index, ok := scene.Index(a.ID)
		a.Logged = []string{}
		for _, name := range slices.Sorted(maps.Keys(a.logged)) {
			if !ok || !canLog(scene.Objects[index], name) {
				senseless = append(senseless, name+" of "+a.ID)
				continue
			}
			kind, _ := l.columns.outputs.Get(name)
			a.Logged = append(a.Logged, name)
			logged = append(logged, series{Series: replay.Series{Object: a.ID, Name: name}, kind: kind, waiting: a.logged[name]})
		}
	}
	if len(senseless) > 0 {
		l.warn("these are logged, but the object has no such sensor in the scene: %s", list(senseless))
	}
	return logged
}

// idsOf returns the ids of a scene's lights and objects, by their folded forms.
func idsOf(scene *scenes.Scene) map[string]string {
	ids := map[string]string{}
	for _, light := range scene.Lights {
		ids[fold(light.ID)] = light.ID
	}
	for _, o := range scene.Objects {
		ids[fold(o.ID)] = o.ID
	}
	return ids
}

// asID returns a game's name for an object in a form that a scene takes.
func asID(name string) string {
	return norm.NFC.String(strings.Trim(strings.NewReplacer(".", "_", "/", "_").Replace(name), "_$"))
}

// cast gives each actor its id in the scene, and sorts them by it. It returns all the ids, by their folded forms.
func (l *log) cast() (map[string]string, error) {
	ids := idsOf(l.onto)
	taken := map[string]*actor{}
	for _, a := range l.actors {
		given := a.ID
		if _, exact := l.onto.Index(given); !exact {
			a.ID = cmp.Or(ids[fold(given)], ids[fold(asID(given))])
		}
		_, isObject := l.onto.Index(a.ID)
		a.Added, a.light = a.ID == "", a.ID != "" && !isObject
		if a.Added {
			var err error
			if a.ID, a.archetype, err = l.newcomer(l.onto, given, a.archetype); err != nil {
				return nil, l.Fail(a.line, "%v", err)
			}
		}
		if other := taken[a.ID]; other != nil {
			return nil, l.Fail(a.line, "%.60q and the id on line %d would both be called %s", given, other.line, a.ID)
		}
		taken[a.ID], ids[fold(given)] = a, a.ID
		if len(a.samples) == 0 && (a.Added || len(a.changes) == 0 || len(a.stances) > 0) {
			return nil, l.Fail(a.line, "no row gives a position for %s", a.ID)
		}
	}
	slices.SortFunc(l.actors, func(a, b *actor) int { return strings.Compare(a.ID, b.ID) })
	var still, walking []string
	for _, o := range l.onto.Objects {
		if taken[o.ID] == nil && len(o.Path) > 0 {
			walking = append(walking, o.ID)
		} else if taken[o.ID] == nil && o.Speed > 0 {
			still = append(still, o.ID)
		}
	}
	if len(still) > 0 {
		l.warn("these are not in the trace, and stand where the scene puts them: %s", list(still))
	}
	if len(walking) > 0 {
		l.warn("these are not in the trace, and follow their paths in the scene: %s", list(walking))
	}
	return ids, nil
}

// newcomer returns the id and the archetype of an object that a scene lacks, given its name and any archetype in its row.
func (l *reader) newcomer(onto *scenes.Scene, given, stated string) (id, archetype string, err error) {
	id = asID(given)
	if err := scenes.CheckID(id); err != nil {
		return "", "", fmt.Errorf("%.60q can't be an id: %w", given, err)
	}
	wanted := stated
	for _, rule := range slices.Backward(l.Archetypes) {
		matches, _ := path.Match(fold(strings.ReplaceAll(rule.Name, "/", "_")), fold(strings.ReplaceAll(given, "/", "_")))
		if matches || fold(rule.Name) == fold(given) || fold(rule.Name) == fold(stated) {
			wanted = rule.Value
		}
	}
	if wanted == "" {
		var known []string
		for _, o := range onto.Objects {
			known = append(known, o.ID)
		}
		how := fmt.Sprintf(", with a column of that name or --archetype %q", id+"=NAME")
		if l.columns.byRow {
			how = " in its row"
		}
		return "", "", fmt.Errorf("the scene has no object %.60q%s; add it there, or give it an archetype%s", given, setting.Suggest(given, known), how)
	}
	archetypes := onto.Archetypes()
	i := slices.IndexFunc(archetypes, func(name string) bool { return fold(name) == fold(wanted) })
	if i < 0 {
		return "", "", fmt.Errorf("the scene has no archetype %.60q for %s%s", wanted, id, setting.Suggest(wanted, archetypes))
	}
	return id, archetypes[i], nil
}

// doubtUnits warns of angles and positions that look as if an option is missing.
func (l *log) doubtUnits() {
	if len(l.actors) == 0 {
		return
	}
	widest, moves := 0.0, geom.Around(l.actors[0].samples[0].at, 0)
	for _, a := range l.actors {
		for _, s := range a.samples {
			moves = moves.Include(s.at)
			if math.Abs(float64(s.facing)) > widest {
				widest = math.Abs(float64(s.facing))
			}
		}
	}
	if turn := 2*math.Pi + 0.01; !l.inRadians() && widest > 0 && widest < turn {
		l.warn("no facing is beyond %.3g, which is read as degrees; if they are radians, give --radians", widest)
	} else if l.inRadians() && widest > 7*turn {
		l.warn("a facing of %.4g is read as radians; are they degrees?", widest)
	}
	var level geom.Rect
	for i, o := range l.onto.Objects {
		if around := geom.Around(o.At, o.Radius()); i == 0 {
			level = around
		} else {
			level = level.Union(around)
		}
	}
	if near := level.Grow(max(level.Size().Len(), 20)); len(l.onto.Objects) > 0 && near.Union(moves) != near {
		l.warn("the trace runs from %v to %v, far outside the scene; are --scale and --y-down right?", moves.Min, moves.Max)
	}
}

// appendCommands appends an actor's entrance, stances, noises and exit.
func (l *log) appendCommands(to []replay.Entry, a *actor) []replay.Entry {
	// Objects may be logged in turn, so one that is an interval late is there from the start.
	const slack = 0.25 // s
	first, last, usual := a.samples[0].time, a.samples[len(a.samples)-1].time, a.interval()
	if first > max(ai.Seconds(2), min(usual, slack)) && !a.fixture() {
		a.Enters = ai.Seconds(ai.Ticks(first))
		to = append(to, replay.Entry{Tick: ai.Ticks(first), Command: scenes.Command{Respawn: a.ID}})
	}
	for i := 1; i < len(a.stances); i++ {
		if now := a.stances[i]; now.text != a.stances[i-1].text {
			stance := stealth.Stance(slices.Index(stealth.Walk.Options(), now.text))
			to = append(to, replay.Entry{Tick: ai.Ticks(max(now.time, a.Enters)), Command: scenes.Command{Stance: &scenes.TakeStance{Object: a.ID, To: stance}}})
		}
	}
	to = appendNoises(to, a)
	if !a.fixture() && !a.has(presentRole) && usual > 0 && l.Duration-last > max(2*slack, 3*usual, l.MaxGap) {
		a.Leaves = new(ai.Seconds(ai.Ticks(last) + 1))
		to = append(to, replay.Entry{Tick: ai.Ticks(last) + 1, Command: scenes.Command{Remove: a.ID}})
	}
	return to
}

// has reports whether any of the actor's rows makes a kind of change.
func (a *actor) has(of role) bool {
	return slices.ContainsFunc(a.changes, func(c change) bool { return c.role == of })
}

// fixture reports whether the actor is a door of the scene, which is there however seldom it is logged.
func (a *actor) fixture() bool { return !a.Added && a.has(openRole) }

func appendNoises(to []replay.Entry, a *actor) []replay.Entry {
	a.Noises = len(a.noises)
	for _, n := range a.noises {
		to = append(to, replay.Entry{Tick: ai.Ticks(n.time), Command: scenes.Command{Noise: &scenes.Noise{Position: n.at, Radius: n.radius, Source: a.ID}}})
	}
	return to
}

// keptScript returns the scene's lines that change the level. The trace says who moves, comes, goes and makes noise.
func (r *Report) keptScript(onto *scenes.Scene) (lines []setting.Value) {
	for _, line := range onto.Script {
		if line.Set != nil || line.Reload != nil || cmp.Or(line.Open, line.Close, line.Toggle, line.Pulse) != "" {
			lines = append(lines, line.Value())
		}
	}
	if all := len(onto.Script); all > 0 {
		r.warn("of the scene's %d script lines, only the %d that change settings, doors or sensors are played", all, len(lines))
	}
	return lines
}

// source returns the scene, pinned, with each actor on its path.
func (l *log) source(paths []setting.Entry, script []setting.Value) setting.Value {
	source := l.onto.Source()
	objects := field(source, "objects")
	for i, a := range l.actors {
		o := entryOf(&objects, l.onto, a.ID, a.archetype)
		*o = with(withoutPath(*o), paths[i].Value, paths[i].Key)
		*o = with(with(*o, setting.VecValue(a.samples[0].at), "at"), setting.BoolValue(a.Enters == 0), "present")
		*o = with(with(*o, kinematic, "body"), immortal, "health")
		if len(a.stances) > 0 {
			*o = with(*o, setting.TextValue(a.stances[0].text), "stance")
		}
	}
	return with(pinned(source, objects, script), setting.NumberValue(max(l.Duration, ai.Seconds(1))), "duration")
}

// Only the game says who moves and who dies.
var kinematic, immortal = setting.TextValue("kinematic"), setting.TextValue("unlimited")

// entryOf returns an object's entry in a scene's list of objects. One that the scene lacks is added.
func entryOf(objects *setting.Value, onto *scenes.Scene, id, archetype string) *setting.Value {
	if i, ok := onto.Index(id); ok {
		return &objects.List[onto.Objects[i].Entry]
	}
	objects.List = append(objects.List, with(with(setting.Value{}, setting.TextValue(id), "id"), setting.TextValue(archetype), "archetype"))
	return &objects.List[len(objects.List)-1]
}

func withoutPath(o setting.Value) setting.Value {
	return o.Without([]string{"path"}).Without([]string{"packed_path"})
}

// pinned returns a scene's source as a game plays it, with other objects and script lines, and no checks.
func pinned(source, objects setting.Value, script []setting.Value) setting.Value {
	source = with(with(source.Without([]string{"expect"}), objects, "objects"), setting.ListValue(script...), "script")
	return with(source, setting.BoolValue(true), "pinned")
}
