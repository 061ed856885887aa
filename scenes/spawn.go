package scenes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
)

// Spawn returns a scene that has the object that a spawn command asks for, and the object's id. A new object comes
// last in Objects, so no other's body id changes, and is not present until the run brings it in. One that the
// scene already has takes the command's archetype and place. An error is a [setting.Problems].
func (s *Scene) Spawn(c Spawn) (*Scene, string, error) {
	r := s.editor()
	id := r.spawn(c, setting.Pos{})
	if err := r.err(); err != nil {
		return nil, "", err
	}
	return r.scene, id, nil
}

// spawn changes r.scene as [Scene.Spawn] says.
func (r *resolver) spawn(c Spawn, at setting.Pos) (id string) {
	s := r.scene
	id = cmp.Or(c.ID, s.freeID(c.Archetype))
	if err := cmp.Or(r.checkName("archetype", c.Archetype), checkSpawnID(id)); err != nil {
		r.fail(owner{}, at, "spawn", "%v", err)
		return id
	}
	o := &Object{ID: id, Entry: len(s.Objects)}
	o.source = setting.MapValue(setting.Entry{Key: "id", Value: setting.TextValue(id)}, setting.Entry{Key: "present", Value: setting.BoolValue(false)})
	i, exists := s.Index(id)
	if exists {
		*o = *s.Objects[i]
	} else if !r.within(at, len(s.Objects)+1, maxObjects, "objects") {
		return id
	}
	o.source = o.source.With([]string{"archetype"}, setting.TextValue(c.Archetype)).With([]string{"at"}, setting.VecValue(c.At))
	if c.Facing != nil {
		o.source = o.source.With([]string{"facing"}, setting.NumberValue(*c.Facing))
	}
	o.source.Pos = cmp.Or(o.source.Pos, at)
	before := o.size
	r.buildObject(o)
	r.resize(at, before, o.size)

	if r.sharesObjects {
		s.Objects, r.sharesObjects = slices.Clone(s.Objects), false
	}
	if exists {
		s.Objects[i] = o
	} else {
		place, _ := s.findSpawned(id)
		s.spawned = slices.Insert(slices.Clone(s.spawned), place, len(s.Objects))
		s.Objects = append(s.Objects, o)
	}
	r.sensors, r.teams = nil, nil
	r.checkLeaders([]*Object{o})
	if !exists && len(r.problems) == 0 {
		r.varySpawned(o)
	}
	return id
}

func checkSpawnID(id string) error {
	if err := CheckID(id); err != nil {
		return fmt.Errorf("%s can't be used as an object id: %w", setting.TextValue(id).Brief(), err)
	}
	return nil
}

// findSpawned returns the place in s.spawned that an id has, or would have.
func (s *Scene) findSpawned(id string) (int, bool) {
	return slices.BinarySearchFunc(s.spawned, id, func(i int, id string) int { return strings.Compare(s.Objects[i].ID, id) })
}

// freeID returns the first of NAME-1, NAME-2 and so on that no object has, and no line of the scene will spawn.
func (s *Scene) freeID(name string) string {
	return name + "-" + strconv.Itoa(s.freeNumber(name, 1))
}

// freeNumber returns the number of the first such id, from n on.
func (s *Scene) freeNumber(name string, n int) int {
	for ; ; n++ {
		if id := name + "-" + strconv.Itoa(n); s.object(id) == nil && !s.announced[id] {
			return n
		}
	}
}

// writtenSpawns returns what each spawn command of the script, and of the rules, says.
func (s *Scene) writtenSpawns() (scripted, ruled []setting.Value) {
	for _, rule := range field(s.source, "on").List {
		ruled = append(ruled, spawnsIn(field(rule, "do"))...)
	}
	return spawnsIn(field(s.source, "script")), ruled
}

func spawnsIn(commands setting.Value) (spawns []setting.Value) {
	for _, command := range commands.List {
		if spawn := field(command, "spawn"); spawn.Form == setting.IsMap {
			spawns = append(spawns, spawn)
		}
	}
	return spawns
}

// MaySpawn reports whether a script line or a rule could spawn an object with an id that the scene does not have.
func (s *Scene) MaySpawn(id string) bool {
	return s.object(id) == nil && (s.announced[id] || s.numberedArchetype(id) != "")
}

// numberedArchetype returns the archetype whose spawns with no id could be given this one, or "".
func (s *Scene) numberedArchetype(id string) string {
	dash := strings.LastIndexByte(id, '-')
	if dash < 0 {
		return ""
	}
	archetype, digits := id[:dash], id[dash+1:]
	n, err := strconv.Atoi(digits)
	if err != nil || n < 1 || n > s.lastNumber[archetype] || digits != strconv.Itoa(n) {
		return ""
	}
	return archetype
}

// announceSpawns lets lines, rules and checks name the objects that the scene will spawn.
func (r *resolver) announceSpawns() {
	s := r.scene
	s.announced, s.lastNumber = map[string]bool{}, map[string]int{}
	scripted, ruled := s.writtenSpawns()
	for _, spawn := range slices.Concat(scripted, ruled) {
		if id, ok := field(spawn, "id").Word(); ok {
			s.announced[id] = true
		}
	}
	for _, spawn := range scripted {
		if archetype, ok := unnamed(spawn); ok {
			s.lastNumber[archetype] = s.freeNumber(archetype, s.lastNumber[archetype]+1)
		}
	}
	for _, spawn := range ruled {
		if archetype, ok := unnamed(spawn); ok {
			s.lastNumber[archetype] = maxObjects // a rule may fire any number of times
		}
	}
}

// unnamed returns the archetype of a spawn command that gives no id.
func unnamed(spawn setting.Value) (archetype string, ok bool) {
	archetype, ok = field(spawn, "archetype").Word()
	return archetype, ok && field(spawn, "id").Form == setting.IsNull
}

// addAnnounced adds those objects to r.scene, which must be a copy, so that what names them can be checked. What
// is wrong with a spawn is left for its own line to report.
func (r *resolver) addAnnounced() {
	scripted, ruled := r.scene.writtenSpawns()
	for _, written := range slices.Concat(scripted, ruled) {
		var c Spawn
		if len(setting.Decode(setting.Of[Spawn](), written, r.names(), &c)) == 0 && c.ID != "" {
			r.addTrial(c, written.Pos)
		}
	}
	if len(r.scene.lastNumber) > 0 {
		for _, list := range []string{"script", "on", "expect"} {
			r.addNumbered(field(r.scene.source, list))
		}
	}
}

// addNumbered adds the objects that a value names, of those that are spawned with no id.
func (r *resolver) addNumbered(v setting.Value) {
	add := func(text string) {
		id, _, _ := strings.Cut(strings.TrimPrefix(text, "objects."), ".")
		id, _, _ = strings.Cut(id, "/")
		if archetype := r.scene.numberedArchetype(id); archetype != "" {
			r.addTrial(Spawn{ID: id, Archetype: archetype}, v.Pos)
		}
	}
	if word, ok := v.Word(); ok {
		add(word)
	}
	for _, item := range v.List {
		r.addNumbered(item)
	}
	for _, entry := range v.Map {
		add(entry.Key)
		r.addNumbered(entry.Value)
	}
}

// addTrial adds an object that r.scene lacks, and reports nothing.
func (r *resolver) addTrial(c Spawn, at setting.Pos) {
	if r.scene.object(c.ID) != nil {
		return
	}
	trial := &resolver{scene: r.scene, options: r.options, sharesObjects: r.sharesObjects}
	trial.spawn(c, at)
	r.sharesObjects, r.sensors, r.teams = trial.sharesObjects, nil, nil
}

// checkSpawn reports what is wrong with the object that a spawn command would make.
func (r *resolver) checkSpawn(w owner, c Spawn, written setting.Value) {
	if isStandIn(c.ID) || r.brokenArchetype {
		return
	}
	trial := r.scene.editor()
	trial.spawn(c, written.Pos)
	for _, p := range trial.problems {
		r.fail(w, written.Pos, "spawn", "%s", p.Message)
	}
}
