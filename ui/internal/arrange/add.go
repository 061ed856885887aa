package arrange

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// Builder adds things to a document, with ids that nothing else has.
type Builder struct {
	Doc   *scenes.Document
	Scene *scenes.Scene // what Doc resolved to before the first change
	// Added holds the roots of the new things.
	Added []string

	claimed map[string]bool
	numbers map[string]int // the last that claim gave, by list and stem
	layers  []string       // those declared since Scene
}

func (b *Builder) taken(list, id string) bool {
	_, isObject := b.Scene.Index(id)
	if list == Lights {
		return b.claimed[list+"."+id] || slices.ContainsFunc(b.Scene.Lights, func(l stealth.Light) bool { return l.ID == id })
	}
	return b.claimed[list+"."+id] || isObject
}

// claim returns id if it is free and keep is set, and otherwise its stem with the first free number: wall-3 may give wall-4.
func (b *Builder) claim(list, id string, keep bool) string {
	stem := id
	if cut := strings.TrimRight(id, "0123456789"); cut != id && len(cut) > 1 && strings.HasSuffix(cut, "-") {
		stem = cut[:len(cut)-1]
	}
	if b.claimed == nil {
		b.claimed, b.numbers = map[string]bool{}, map[string]int{}
	}
	for !keep || b.taken(list, id) {
		b.numbers[list+"."+stem]++
		id, keep = stem+"-"+strconv.Itoa(b.numbers[list+"."+stem]), true
	}
	b.claimed[list+"."+id] = true
	return id
}

// Declare adds the layers that the scene lacks.
func (b *Builder) Declare(layers ...string) error {
	had := len(b.layers)
	for _, layer := range layers {
		if !slices.Contains(b.Scene.Layers, layer) && !slices.Contains(b.layers, layer) {
			b.layers = append(b.layers, layer)
		}
	}
	if len(b.layers) == had {
		return nil
	}
	list := setting.ListValue()
	for _, layer := range slices.Concat(b.Scene.Layers, b.layers) {
		list.List = append(list.List, setting.TextValue(layer))
	}
	return b.Doc.Set([]string{"layers"}, list)
}

// Add appends a thing to a list. An object or a light gets an id made from the stem.
func (b *Builder) Add(list, stem string, v setting.Value) error {
	if list == Objects || list == Lights {
		v = withID(v, b.claim(list, stem, false))
	}
	return b.insert(list, v)
}

// insert appends things to a list. An edit reads the whole text again, so there are two at most.
func (b *Builder) insert(list string, things ...setting.Value) error {
	if len(things) == 0 {
		return nil
	}
	had := valueAt(b.Doc.Value(), list).List
	for i, v := range things {
		root := cmp.Or(wordAt(v, "id"), strconv.Itoa(len(had)+i))
		if list != Objects {
			root = list + "." + root
		}
		b.Added = append(b.Added, root)
	}
	if err := b.Doc.Insert([]string{list}, -1, things[0]); err != nil || len(things) == 1 {
		return err
	}
	return b.Doc.Set([]string{list}, setting.ListValue(slices.Concat(had, things)...))
}

func withID(v setting.Value, id string) setting.Value {
	return setting.MapValue(slices.Insert(slices.Clone(v.Without([]string{"id"}).Map), 0, setting.Entry{Key: "id", Value: setting.TextValue(id)})...)
}

// Placed returns the settings that put a thing at a pose.
func Placed(v setting.Value, pose geom.Pose) setting.Value {
	v = With(v, "at", Point(pose.At))
	if facing := Number(pose.Facing); facing.Number != 0 {
		return With(v, "facing", facing)
	}
	return v
}

// Material is what an obstacle is made of.
type Material struct {
	Layer  string
	Height float64 // metres; 0 hides everything
}

// Solid adds an obstacle, with any further settings.
func (b *Builder) Solid(stem string, s geom.Shape, pose geom.Pose, m Material, more ...setting.Entry) error {
	if err := b.Declare(m.Layer); err != nil {
		return err
	}
	v := With(With(Placed(setting.Value{}, pose), "shape", Shape(s)), "layer", setting.TextValue(m.Layer))
	if m.Height > 0 {
		v = With(v, "height", Number(m.Height))
	}
	return b.Add(Objects, stem, setting.MapValue(slices.Concat(v.Map, more)...))
}
