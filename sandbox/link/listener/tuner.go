package listener

import (
	"bytes"
	"cmp"
	"encoding/json"
	"go/token"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"sightline/ai/setting"
	"sightline/sandbox/link"
	"sightline/scenes"
	"sightline/scenes/export"
)

// tunable is a setting of an object that a game is sent, and its place in a [scenes.Object].
type tunable struct {
	name         string
	index        []int
	offset, size uintptr
}

// gameOwned lists the settings that the game's rows decide, and the tiles, which are in no export.
var gameOwned = []string{"id", "archetype", "at", "facing", "body", "path", "packed_path", "present", "stance", "health", "door", "properties", "tiles"}

// tunables are all the others.
var tunables = sync.OnceValue(func() (all []tunable) {
	for _, name := range setting.Of[scenes.Object]().FieldNames() {
		field, found := reflect.TypeFor[scenes.Object]().FieldByNameFunc(func(field string) bool {
			return strings.EqualFold(field, strings.ReplaceAll(name, "_", "")) && token.IsExported(field)
		})
		if found && !slices.Contains(gameOwned, name) {
			all = append(all, tunable{name, field.Index, field.Offset, field.Type.Size()})
		}
	}
	return all
})

// same reports whether two objects have the same value of the setting.
func (f tunable) same(a, b *scenes.Object) bool {
	return a != nil && b != nil && (bytes.Equal(f.memory(a), f.memory(b)) || reflect.DeepEqual(f.in(a), f.in(b)))
}

// memory returns the bytes of the setting's field. An edited object is a copy of the old one, so nearly all its fields
// have the same bytes, and comparing those is many times faster than comparing what they hold.
func (f tunable) memory(o *scenes.Object) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(unsafe.Pointer(o), f.offset)), f.size)
}

func (f tunable) in(o *scenes.Object) any {
	return reflect.ValueOf(o).Elem().FieldByIndex(f.index).Addr().Interface()
}

// tuner knows which values a game has been told, in its units.
type tuner struct {
	conventions export.Conventions
	scene       *scenes.Scene // that was last told
	told        map[string]conversion
	archetypes  setting.Value // as the answer had them
	greeted     *scenes.Scene // that the answer was of
}

// conversion is settings of an object, in the game's units.
type conversion struct {
	object *scenes.Object
	values []setting.Value // in the order of tunables
}

func newConversion(o *scenes.Object, settings setting.Value) conversion {
	c := conversion{o, make([]setting.Value, len(tunables()))}
	for i, f := range tunables() {
		c.values[i], _ = settings.Get(f.name)
	}
	return c
}

// edit is how one setting of an object has changed, in the game's units.
type edit struct {
	object   *scenes.Object
	was, now setting.Value
	changes  []setting.Entry // by their paths in the object
}

func newTuner(g link.Greeting) *tuner {
	c := export.Conventions{
		Length:     "m",
		PerMetre:   cmp.Or(g.UnitsPerMetre, 1),
		YAxis:      "up",
		Angle:      cmp.Or(g.Angles, "deg"),
		Rotation:   "anticlockwise",
		ConeAngles: cmp.Or(g.ConeAngles, "full"),
	}
	if c.PerMetre != 1 {
		c.Length = "unit"
	}
	if g.YDown {
		c.YAxis, c.Rotation = "down", "clockwise"
	}
	return &tuner{conventions: c, told: map[string]conversion{}}
}

// tuned reports whether a game is sent an object's values: it senses, or it is somebody to be sensed.
func tuned(o *scenes.Object) bool { return o.IsAgent() || o.Team != "" }

// answer returns the answer to a greeting.
func (t *tuner) answer(scene *scenes.Scene) ([]byte, error) {
	engine := "link"
	if c := t.conventions; c.PerMetre == 1 && c.YAxis == "up" && c.Angle == "deg" && c.ConeAngles == "full" {
		engine = "plain" // which agent.ReadExport takes
	}
	document, err := export.New(scene, export.Options{Engine: engine, Conventions: &t.conventions})
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	if err := document.WriteJSON(&text); err != nil {
		return nil, err
	}
	var tuning setting.Value
	if err := tuning.UnmarshalJSON(text.Bytes()); err != nil {
		return nil, err
	}
	t.greeted = scene
	t.archetypes, _ = tuning.Get("archetypes")
	agents, _ := tuning.Get("agents")
	characters, _ := tuning.Get("characters")
	for _, o := range scene.Objects {
		if settings, ok := agents.Get(o.ID); ok {
			t.told[o.ID] = newConversion(o, settings)
		} else if settings, ok := characters.Get(o.ID); ok {
			t.told[o.ID] = newConversion(o, settings)
		}
	}
	return json.Marshal(struct {
		Version int           `json:"sightline_link"`
		Tuning  setting.Value `json:"tuning"`
	}{link.Version, tuning})
}

// changes returns a set line with all that differs from what the game was told, or nil if nothing does.
func (t *tuner) changes(scene *scenes.Scene) ([]byte, error) {
	if scene == t.scene {
		return nil, nil
	}
	t.scene = scene
	set := setting.MapValue()
	// Converting and comparing are slow, and a change to an archetype is the same edit to a crowd, so the last is kept.
	edits := make([]edit, len(tunables()))
	for _, o := range scene.Objects {
		told, known := t.told[o.ID]
		if told.object == o || !known && !tuned(o) {
			continue
		}
		if !known {
			archetype, _ := t.greeted.Archetype(o.Archetype)
			settings, _ := t.archetypes.Get(o.Archetype)
			told = newConversion(archetype, settings)
		}
		for i, f := range tunables() {
			if f.same(told.object, o) {
				continue
			}
			e := &edits[i]
			if !f.same(e.object, o) {
				now, err := t.conventions.Object(scene, o.ID, f.name)
				if err != nil {
					return nil, err
				}
				*e = edit{object: o, was: now, now: now}
			}
			if !e.was.Equal(told.values[i]) {
				e.was, e.changes = told.values[i], appendChanges(nil, f.name, told.values[i], e.now)
			}
			for _, change := range e.changes {
				set.Map = append(set.Map, setting.Entry{Key: o.ID + "." + change.Key, Value: change.Value})
			}
			told.values[i] = e.now
		}
		t.told[o.ID] = conversion{o, told.values}
	}
	if len(set.Map) == 0 {
		return nil, nil
	}
	return setting.MapValue(setting.Entry{Key: "set", Value: set}).MarshalJSON()
}

// appendChanges appends the narrowest changes that turn one value into another. It looks inside groups, but not lists.
func appendChanges(changes []setting.Entry, path string, was, now setting.Value) []setting.Entry {
	if was.Equal(now) {
		return changes
	}
	if was.Form != setting.IsMap || now.Form != setting.IsMap {
		return append(changes, setting.Entry{Key: path, Value: now})
	}
	for _, e := range now.Map {
		before, _ := was.Get(e.Key)
		changes = appendChanges(changes, path+"."+e.Key, before, e.Value)
	}
	for _, e := range was.Map {
		if _, kept := now.Get(e.Key); !kept {
			changes = append(changes, setting.Entry{Key: path + "." + e.Key})
		}
	}
	return changes
}
