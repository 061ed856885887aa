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
	for n := 1; ; n++ {
		if id := name + "-" + strconv.Itoa(n); s.object(id) == nil && !s.announced[id] {
			return id
		}
	}
}

// writtenSpawns returns what each spawn command of the script and the rules says.
func (s *Scene) writtenSpawns() []setting.Value {
	commands := slices.Clip(field(s.source, "script").List)
	for _, rule := range field(s.source, "on").List {
		commands = append(commands, field(rule, "do").List...)
	}
	var spawns []setting.Value
	for _, command := range commands {
		if spawn := field(command, "spawn"); spawn.Form == setting.IsMap {
			spawns = append(spawns, spawn)
		}
	}
	return spawns
}

// MaySpawn reports whether a script line or a rule could spawn an object with an id that the scene does not have.
func (s *Scene) MaySpawn(id string) bool {
	if s.object(id) != nil {
		return false
	}
	return s.announced[id] || slices.ContainsFunc(s.writtenSpawns(), func(spawn setting.Value) bool {
		archetype, _ := field(spawn, "archetype").Word()
		number, named := strings.CutPrefix(id, archetype+"-")
		_, err := strconv.Atoi(number)
		return field(spawn, "id").Form == setting.IsNull && named && err == nil
	})
}

// announceSpawns lets lines, rules and checks name the objects that the scene will spawn.
func (r *resolver) announceSpawns() {
	r.scene.announced = map[string]bool{}
	for _, spawn := range r.scene.writtenSpawns() {
		if id, ok := field(spawn, "id").Word(); ok {
			r.scene.announced[id] = true
		}
	}
}

// addAnnounced adds those objects to r.scene, which must be a copy, so that what names them can be checked. What
// is wrong with a spawn is left for its own line to report.
func (r *resolver) addAnnounced() {
	for _, written := range r.scene.writtenSpawns() {
		var c Spawn
		if len(setting.Decode(setting.Of[Spawn](), written, r.names(), &c)) > 0 || c.ID == "" || r.scene.object(c.ID) != nil {
			continue
		}
		trial := &resolver{scene: r.scene, options: r.options, sharesObjects: r.sharesObjects}
		trial.spawn(c, written.Pos)
		r.sharesObjects, r.sensors, r.teams = trial.sharesObjects, nil, nil
	}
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
