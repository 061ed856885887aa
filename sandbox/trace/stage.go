package trace

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/ai/stealth"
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
	l.doubtUnits()
	t, routes := &Trace{}, make([]route, len(l.actors))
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
	script := l.keptScript()
	for ; len(t.commands) > 0 && t.commands[0].Tick == 0; t.commands = t.commands[1:] {
		script = append(script, scenes.Line{Command: t.commands[0].Command}.Value())
	}
	t.scene, err = scenes.Resolve(l.source(paths, script), scenes.Options{ReadFile: func(name string) ([]byte, error) {
		if text, ok := l.onto.Files[name]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}})
	if err != nil {
		return nil, fmt.Errorf("%s does not fit the scene: %w", l.Name, err)
	}
	t.logged = l.series(t.scene, ids)
	for _, a := range l.actors {
		l.Objects = append(l.Objects, a.Object)
	}
	t.Report = l.Report
	return t, nil
}

// asID returns a game's name for an object in a form that a scene takes.
func asID(name string) string {
	return norm.NFC.String(strings.Trim(strings.NewReplacer(".", "_", "/", "_").Replace(name), "_$"))
}

// cast gives each actor its id in the scene, and sorts them by it. It returns all the ids, by their folded forms.
func (l *log) cast() (map[string]string, error) {
	ids, known := map[string]string{}, []string(nil)
	for _, o := range l.onto.Objects {
		ids[fold(o.ID)], known = o.ID, append(known, o.ID)
	}
	taken := map[string]*actor{}
	for _, a := range l.actors {
		given := a.ID
		if _, exact := l.onto.Index(given); !exact {
			a.ID = cmp.Or(ids[fold(given)], ids[fold(asID(given))])
		}
		if a.Added = a.ID == ""; a.Added {
			if err := l.add(a, given, known); err != nil {
				return nil, l.Fail(a.line, "%v", err)
			}
		}
		if other := taken[a.ID]; other != nil {
			return nil, l.Fail(a.line, "%.60q and the id on line %d would both be called %s", given, other.line, a.ID)
		}
		if taken[a.ID], ids[fold(given)] = a, a.ID; len(a.samples) == 0 {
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

// add finds the id and the archetype of an actor that the scene lacks.
func (l *log) add(a *actor, given string, known []string) error {
	if a.ID = asID(given); scenes.CheckID(a.ID) != nil {
		return fmt.Errorf("%.60q can't be an id: %w", given, scenes.CheckID(a.ID))
	}
	wanted := a.archetype
	for _, rule := range slices.Backward(l.Archetypes) {
		if matches, _ := path.Match(fold(strings.ReplaceAll(rule.Name, "/", "_")), fold(strings.ReplaceAll(given, "/", "_"))); matches || fold(rule.Name) == fold(given) || fold(rule.Name) == fold(a.archetype) {
			wanted = rule.Value
		}
	}
	archetypes := l.onto.Archetypes()
	if wanted == "" {
		return fmt.Errorf("the scene has no object %.60q%s; add it there, or give it an archetype, with a column of that name or --archetype %q", given, setting.Suggest(given, known), a.ID+"=NAME")
	}
	i := slices.IndexFunc(archetypes, func(name string) bool { return fold(name) == fold(wanted) })
	if i < 0 {
		return fmt.Errorf("the scene has no archetype %.60q for %s%s", wanted, a.ID, setting.Suggest(wanted, archetypes))
	}
	a.archetype = archetypes[i]
	return nil
}

// doubtUnits warns of angles and positions that look as if an option is missing.
func (l *log) doubtUnits() {
	widest, moves := 0.0, geom.Around(l.actors[0].samples[0].at, 0)
	for _, a := range l.actors {
		for _, s := range a.samples {
			if moves = moves.Include(s.at); math.Abs(float64(s.facing)) > widest {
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
	if first > max(ai.Seconds(2), min(usual, slack)) {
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
	if usual > 0 && l.Duration-last > max(2*slack, 3*usual, l.MaxGap) {
		a.Leaves = new(ai.Seconds(ai.Ticks(last) + 1))
		to = append(to, replay.Entry{Tick: ai.Ticks(last) + 1, Command: scenes.Command{Remove: a.ID}})
	}
	return to
}

func appendNoises(to []replay.Entry, a *actor) []replay.Entry {
	a.Noises = len(a.noises)
	for _, n := range a.noises {
		to = append(to, replay.Entry{Tick: ai.Ticks(n.time), Command: scenes.Command{Noise: &scenes.Noise{Position: n.at, Radius: n.radius, Source: a.ID}}})
	}
	return to
}

// keptScript returns the scene's lines that change the level. The trace says who moves, comes, goes and makes noise.
func (l *log) keptScript() (lines []setting.Value) {
	for _, line := range l.onto.Script {
		if line.Set != nil || line.Reload != nil || cmp.Or(line.Open, line.Close, line.Toggle, line.Pulse) != "" {
			lines = append(lines, line.Value())
		}
	}
	if all := len(l.onto.Script); all > 0 {
		l.warn("of the scene's %d script lines, only the %d that change settings, doors or sensors are played", all, len(lines))
	}
	return lines
}

// source returns the scene, pinned, with each actor on its path.
func (l *log) source(paths []setting.Entry, script []setting.Value) setting.Value {
	text := setting.TextValue
	with := func(v setting.Value, key string, x setting.Value) setting.Value { return v.With([]string{key}, x) }
	source := l.onto.Source()
	objects, _ := source.Get("objects")
	for i, a := range l.actors {
		entry := len(objects.List)
		if index, ok := l.onto.Index(a.ID); ok {
			entry = l.onto.Objects[index].Entry
		} else {
			objects.List = append(objects.List, with(with(setting.Value{}, "id", text(a.ID)), "archetype", text(a.archetype)))
		}
		o := with(objects.List[entry].Without([]string{"path"}).Without([]string{"packed_path"}), paths[i].Key, paths[i].Value)
		o = with(with(o, "at", setting.VecValue(a.samples[0].at)), "present", setting.BoolValue(a.Enters == 0))
		// Only the game says who dies.
		o = with(with(o, "body", text("kinematic")), "health", text("unlimited"))
		if len(a.stances) > 0 {
			o = with(o, "stance", text(a.stances[0].text))
		}
		objects.List[entry] = o
	}
	source = with(with(source.Without([]string{"expect"}), "objects", objects), "script", setting.ListValue(script...))
	return with(with(source, "pinned", setting.BoolValue(true)), "duration", setting.NumberValue(max(l.Duration, ai.Seconds(1))))
}
