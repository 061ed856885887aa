package replay

import (
	"fmt"
	"hash"
	"hash/fnv"
	"reflect"
	"slices"
	"testing"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/sandbox"
	"sightline/scenes"
)

// digests sums up, for each field by name, every value that it takes in turn.
// A field that a later build adds changes no other's digest.
type digests map[string]hash.Hash64

func (d digests) note(path string, value any) {
	if d[path] == nil {
		d[path] = fnv.New64a()
	}
	fmt.Fprintln(d[path], value)
}

// unviewed names the fields that are worked out afresh, or that say where a setting was written.
var unviewed = []string{"Config.Kind", "Config.Reach", "Object.Pos"}

func (d digests) add(path string, v reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[setting.Value]():
		d.note(path, v.Interface())
	case v.Kind() == reflect.Pointer:
		if d.note(path+" set", !v.IsNil()); !v.IsNil() {
			d.add(path, v.Elem())
		}
	case v.Kind() == reflect.Struct:
		for f, field := range v.Fields() {
			switch {
			case slices.Contains(unviewed, v.Type().Name()+"."+f.Name):
			case f.Anonymous:
				d.add(path, field)
			case f.IsExported():
				d.add(path+"."+f.Name, field)
			}
		}
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		d.note(path+" length", v.Len())
		for i := range v.Len() {
			d.add(path+"[]", v.Index(i))
		}
	case v.CanInt():
		d.note(path, v.Int())
	case v.CanUint():
		d.note(path, v.Uint())
	default:
		d.note(path, v)
	}
}

// addSettings takes in settings as the inspector shows them, with their defaults.
func (d digests) addSettings(path string, v setting.Value) {
	for _, e := range v.Map {
		d.addSettings(path+"."+e.Key, e.Value)
	}
	for _, item := range v.List {
		d.addSettings(path+"[]", item)
	}
	if v.Form != setting.IsMap && v.Form != setting.IsList {
		d.note(path, v)
	}
}

func (d digests) addScene(f sandbox.Frame) {
	scene := f.Scene()
	d.add("scene", reflect.ValueOf(scene.Settings))
	for o := range f.Objects() {
		d.add("object", reflect.ValueOf(o.Spec))
		if sensors, err := scene.Lookup(o.Spec.ID + ".sensors"); err == nil {
			for _, sensor := range sensors.Value.Map {
				kind, _ := sensor.Value.Get("type")
				d.addSettings("sensor:"+kind.Text, sensor.Value)
			}
		}
	}
}

// viewed returns all that a recording shows, as lines of "FIELD DIGEST".
func viewed(t *testing.T, r *Recording) (lines []string) {
	t.Helper()
	d, p := digests{}, r.NewPlayer()
	for tick := r.First(); tick <= r.Last(); tick++ {
		check(t, p.Seek(tick))
		for o := range p.Frame().Objects() {
			// Of scenery, only the place shows.
			if o.Spec.BodyKind() != scenes.Static || o.Spec.IsAgent() || o.Spec.Door != nil {
				d.add("state", reflect.ValueOf(o.State))
				d.add("senses", reflect.ValueOf(o.Senses))
			}
			d.note("place", fmt.Sprint(o.At.X, o.At.Y, o.Facing, o.Present))
		}
		d.add("noises", reflect.ValueOf(p.Frame().AppendNoises(nil)))
		d.note("hash", r.Hash(tick))
		if tick%ai.TickRate == 0 {
			d.addScene(p.Frame())
		}
	}
	d.add("events", reflect.ValueOf(r.AppendEvents(nil, r.First(), r.Last())))
	d.add("commands", reflect.ValueOf(r.Commands()))
	d.add("bookmarks", reflect.ValueOf(r.Bookmarks()))
	d.note("damage", r.Damage())
	for path, digest := range d {
		lines = append(lines, fmt.Sprintf("%s %016x", path, digest.Sum64()))
	}
	slices.Sort(lines)
	return lines
}
