package scenes

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/sensor"
	"sightline/ai/setting"
)

var commandDecl = setting.Of[Command]()

// ParseCommand reads and checks a command, such as {respawn: gus}.
func (s *Scene) ParseCommand(v setting.Value) (Command, error) { return s.editor().parseCommand(v) }

func (r *resolver) parseCommand(v setting.Value) (Command, error) {
	var c Command
	r.onlyChecks = true
	if r.report(owner{}, setting.Decode(commandDecl, v, r.names(), &c)...); len(r.problems) == 0 {
		r.checkCommand(owner{}, &c, v, false)
	}
	if err := r.err(); err != nil {
		return Command{}, err
	}
	return c, nil
}

// CheckCommand says what is wrong with a command for this scene, if anything.
func (s *Scene) CheckCommand(c Command) error {
	_, err := s.ParseCommand(c.Value())
	return err
}

// given returns the names of the command's fields that are set.
func (c *Command) given() []string {
	var names []string
	fields := reflect.ValueOf(c).Elem()
	for i, f := range commandDecl.Fields {
		if !fields.Field(i).IsZero() {
			names = append(names, f.Name)
		}
	}
	return names
}

// checkCommands checks the script and the rules. It plays the script's set lines in order on a copy of the scene,
// since one may add what a later one names.
func (r *resolver) checkCommands(unread map[string]bool) {
	scene, shares := r.scene, r.sharesObjects
	r.scene, r.sharesObjects = new(*scene), true
	defer func() {
		// The scene gains the files that its lines name, but not the texts that they reload.
		scene.Files, scene.kinds, scene.Absent = filledFrom(scene.Files, r.scene.Files), filledFrom(scene.kinds, r.scene.kinds), r.scene.Absent
		r.scene, r.sharesObjects = scene, shares
	}()
	r.addAnnounced()
	for i := range scene.On {
		if path := "on." + strconv.Itoa(i); !unread[path] && !r.stopped {
			r.checkRule(path, &scene.On[i], field(scene.source, "on", strconv.Itoa(i)))
		}
	}
	order := make([]int, len(scene.Script))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scene.Script[a].At, scene.Script[b].At) })
	// Lines in a row that set one setting, as to blink a light, each start from the same scene in effect. So each
	// value is tried once, and the last line's stays for those that follow.
	passed := map[string]bool{}
	for n, i := range order {
		command, path := &scene.Script[i].Command, "script."+strconv.Itoa(i)
		value, goesOn := "", n+1 < len(order) && setSameSetting(command, &scene.Script[order[n+1]].Command)
		if goesOn {
			value = command.Set[0].Value.String()
		} else {
			clear(passed)
		}
		if unread[path] || r.stopped || passed[value] {
			continue
		}
		faults := r.faults
		r.checkCommand(owner{part: path}, command, field(scene.source, "script", strconv.Itoa(i)), false)
		passed[value] = goesOn && r.faults == faults
	}
}

// setSameSetting reports whether two commands do nothing but give the same setting a number or a bool.
func setSameSetting(a, b *Command) bool {
	simple := func(c *Command) bool {
		return len(c.Set) == 1 && (c.Set[0].Value.Form == setting.IsNumber || c.Set[0].Value.Form == setting.IsBool)
	}
	return simple(a) && simple(b) && a.Set[0].Name == b.Set[0].Name && len(a.given()) == 1 && len(b.given()) == 1
}

// filledFrom returns m with the entries of more that it lacks. It changes neither.
func filledFrom[T any](m, more map[string]T) map[string]T {
	if len(more) == len(m) {
		return m
	}
	more = maps.Clone(more)
	maps.Copy(more, m)
	return more
}

func (r *resolver) checkRule(path string, rule *Rule, source setting.Value) {
	w := owner{part: path}
	r.refuseStandIns(w, setting.Of[Rule](), source.Without([]string{"do"}))
	if rule.Sensor != "" && !r.edited {
		if rule.Object != "" {
			r.checkSensor(w, posOf(source, "sensor"), rule.Object, rule.Sensor)
		} else if known := r.sensorNames(); len(r.broken) == 0 && !slices.Contains(known, rule.Sensor) {
			r.fail(w, posOf(source, "sensor"), "sensor", "%v", unknown("sensor", rule.Sensor, known))
		}
	}
	if rule.Tier != nil && rule.Event != AlertChanged {
		r.fail(w, posOf(source, "tier"), "tier", "tier goes only with event: %v", AlertChanged)
	}
	if len(rule.Do) == 0 {
		r.fail(w, posOf(source, "do"), "do", "do must list at least one command")
	}
	for i := range rule.Do {
		r.checkCommand(owner{part: path + ".do." + strconv.Itoa(i)}, &rule.Do[i], field(source, "do", strconv.Itoa(i)), true)
	}
}

// sensorNames returns the names of all the scene's sensors.
func (r *resolver) sensorNames() []string {
	if r.sensors == nil {
		names := map[string]bool{}
		for _, o := range r.scene.Objects {
			for i := range o.Sensors {
				names[o.Sensors[i].Name] = true
			}
		}
		r.sensors = slices.AppendSeq([]string{}, maps.Keys(names))
		slices.Sort(r.sensors)
	}
	return r.sensors
}

// refuseStandIns reports $object and $target wherever v names an object.
func (r *resolver) refuseStandIns(w owner, d *setting.Decl, v setting.Value) {
	v = d.Expand(v)
	if d.Ref == "object" && isStandIn(v.Text) {
		r.fail(w, v.Pos, "", "%s stands for an object only in the commands of a rule", v.Text)
	}
	for _, e := range v.Map {
		if f := d.Field(e.Key); f != nil {
			r.refuseStandIns(w, f, e.Value)
		}
	}
}

// checkCommand applies the rules that a command's declaration can't state. A set command changes r.scene, unless it
// is in a rule, which may never fire.
func (r *resolver) checkCommand(w owner, c *Command, source setting.Value, inRule bool) {
	switch given := c.given(); {
	case len(given) == 0:
		r.fail(w, source.Pos, "", "there is no command here; give one of %s", setting.OneOf(commandDecl.FieldNames()))
		return
	case len(given) > 1:
		r.fail(w, source.Pos, "", "there are several commands here (%s); give each its own line", strings.Join(given, ", "))
		return
	}
	if !inRule {
		r.refuseStandIns(w, commandDecl, source)
	}
	if c.Noise != nil && c.Noise.Position == nil && c.Noise.Source == "" {
		r.fail(w, posOf(source, "noise"), "noise", "a noise needs a position or a source")
	}
	if r.edited {
		return // a command that fails in a run is an event
	}
	switch door := cmp.Or(c.Open, c.Close, c.Toggle); {
	case door != "":
		if o := r.sound(door); o != nil && o.Door == nil {
			r.fail(w, posOf(source, c.given()[0]), "", "%s is not a door; give it door: true", door)
		}
	case c.Pulse != "":
		r.checkPulse(w, posOf(source, "pulse"), c.Pulse, inRule)
	case c.Radio != nil && c.Radio.Team != "":
		if teams := r.teamNames(); len(r.broken) == 0 && !slices.Contains(teams, c.Radio.Team) {
			r.fail(w, posOf(source, "radio", "team"), "radio.team", "%v", unknown("team", c.Radio.Team, teams))
		}
	case c.Reload != nil:
		r.checkReload(w, *c.Reload, source, inRule)
	case c.Spawn != nil:
		r.checkSpawn(w, *c.Spawn, field(source, "spawn"))
	case c.Set != nil:
		r.checkSets(w, field(source, "set").Map, inRule)
	}
}

func (r *resolver) teamNames() []string {
	if r.teams == nil {
		teams := map[string]bool{}
		for _, o := range r.scene.Objects {
			teams[o.Team] = true
		}
		r.teams = slices.Sorted(maps.Keys(teams))
	}
	return r.teams
}

// sound returns an object that resolved with no problem, or nil.
func (r *resolver) sound(id string) *Object {
	if r.broken[id] {
		return nil
	}
	return r.scene.object(id)
}

func (r *resolver) checkPulse(w owner, at setting.Pos, pulse string, inRule bool) {
	switch id, name, ok := strings.Cut(pulse, "."); {
	case !ok:
		r.fail(w, at, "pulse", "pulse must be OBJECT.SENSOR, not %q", pulse)
	case inRule && isStandIn(id):
		if known := r.sensorNames(); len(r.broken) == 0 && !slices.Contains(known, name) {
			r.fail(w, at, "pulse", "%v", unknown("sensor", name, known))
		}
	case r.scene.object(id) == nil:
		r.fail(w, at, "pulse", "%v", unknown("object", id, r.ids()))
	default:
		r.checkSensor(w, at, id, name)
	}
}

func (r *resolver) checkSensor(w owner, at setting.Pos, id, name string) {
	if o := r.sound(id); o != nil && o.sensor(name) == nil {
		r.fail(w, at, "", "%s has no sensor %q%s", id, name, setting.Suggest(name, o.Sensors.Names()))
	}
}

// sensor returns the object's sensor of that name, or nil.
func (o *Object) sensor(name string) *sensor.Config {
	if o.Rig != nil {
		if i, ok := o.Rig.Index(name); ok {
			return o.Rig.Sensors[i]
		}
	}
	return nil
}

// checkSets tries the changes of a set command in order.
func (r *resolver) checkSets(w owner, changes []setting.Entry, inRule bool) {
	// Past this, a script that keeps changing the archetype of a crowd is checked only as it runs.
	const patience = 500_000
	var undo []func()
	for _, e := range changes {
		if r.rebuilt > patience && r.loading {
			break
		}
		paths := r.pathsFor(e.Key, inRule)
		var problems setting.Problems
		for i, path := range paths {
			if inRule && isStandIn(e.Value.Text) {
				_, err := r.locate(path)
				problems = nil
				if err != nil {
					problems = asProblems(err)
				}
				break
			}
			revert, found := r.try(path, e.Value)
			if i == 0 || found == nil {
				problems = found
			}
			if found == nil {
				undo = append(undo, revert)
				break
			}
		}
		for _, p := range problems {
			if p.Pos.File != e.KeyPos.File || p.Pos.Line < e.KeyPos.Line || p.Pos.Line > lastLine(e.Value) {
				p.Pos = e.KeyPos
			}
			r.report(w, setting.Problem{Pos: p.Pos, Path: "set", Message: fmt.Sprintf("set %s: %s", e.Key, strings.TrimPrefix(p.Message, p.Object+": "))})
		}
	}
	if inRule || r.onlyChecks {
		takeBack(undo)
	}
}

// pathsFor returns the paths to try for a change, of which one must work. For a path that starts with a stand-in,
// that is one for each different sort of object.
func (r *resolver) pathsFor(path string, inRule bool) []string {
	const enough = 64
	top, rest, _ := strings.Cut(path, ".")
	if r.broken[top] || r.brokenArchetype && r.scene.object(top) == nil && r.scene.archetypes.byName[top] != nil {
		return nil
	}
	if !inRule || !isStandIn(top) {
		return []string{path}
	}
	if len(r.broken) > 0 {
		return nil
	}
	steps := strings.Split(rest, ".")
	var paths []string
	fit := -1
	r.rebuilt += len(r.scene.Objects) / 8
	for _, o := range r.scene.Objects {
		// Those that already have the most of the path are the likeliest to be meant.
		n, inherited := 0, r.scene.archetypes.under(o.source, "archetype").merged
		for n < len(steps) && (field(o.source, steps[:n+1]...).Form != setting.IsNull || field(inherited, steps[:n+1]...).Form != setting.IsNull) {
			n++
		}
		if n > fit {
			fit, paths = n, nil
		}
		if n == fit && len(paths) < enough {
			paths = append(paths, o.ID+"."+rest)
		}
	}
	return paths
}

// lastLine returns the last line that v is written on.
func lastLine(v setting.Value) int {
	switch {
	case len(v.List) > 0:
		return lastLine(v.List[len(v.List)-1])
	case len(v.Map) > 0:
		return lastLine(v.Map[len(v.Map)-1].Value)
	}
	return v.Pos.Line
}
