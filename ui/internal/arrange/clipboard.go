package arrange

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes"
)

var errNothingToPaste = errors.New("the clipboard holds no objects, lights, notes or noises")

// Copy returns things as the text of a scene, with the layers and the archetypes that they use.
func Copy(scene *scenes.Scene, things []Thing) string {
	source := scene.Source()
	used, lists := map[string]bool{}, map[string][]setting.Value{}
	for _, t := range slices.SortedStableFunc(slices.Values(things), func(a, b Thing) int { return a.Index - b.Index }) {
		v := valueAt(source, entry(t.List, t.Index)...)
		lists[t.List] = append(lists[t.List], v)
		for name := wordAt(v, "archetype"); name != "" && !used[name]; name = wordAt(source, "archetypes", name, "extend") {
			used[name] = true
		}
	}
	clip := With(setting.Value{}, "sightline", setting.NumberValue(scenes.Version))
	clip = With(clip, "layers", setting.Encode(setting.Of[scenes.Settings]().Field("layers"), &scene.Layers, setting.Names{}))
	for _, e := range valueAt(source, "archetypes").Map {
		if used[e.Key] {
			clip = clip.With([]string{"archetypes", e.Key}, e.Value)
		}
	}
	for _, list := range []string{Objects, Lights, Notes, Noises} {
		if len(lists[list]) > 0 {
			clip = With(clip, list, setting.ListValue(lists[list]...))
		}
	}
	return string(scenes.Format(clip))
}

// Paste adds the things in the text of a scene, where it has them. An id that is
// taken gets a number. An archetype is added unless the scene has one of its
// name; differing lists those of them that are not the same.
func (b *Builder) Paste(text string) (differing []string, err error) {
	doc, err := scenes.ParseDocument("clipboard", []byte(text))
	if err != nil {
		return nil, errNothingToPaste
	}
	clip := doc.Value()
	items := map[string][]setting.Value{}
	for _, list := range []string{Objects, Lights, Notes, Noises} {
		items[list] = slices.DeleteFunc(slices.Clone(valueAt(clip, list).List), func(v setting.Value) bool {
			return v.Form != setting.IsMap || list == Noises && valueAt(v, "noise", "position").Form == setting.IsNull
		})
	}
	ids := map[string]string{}
	for i, v := range items[Objects] {
		was := wordAt(v, "id")
		ids[was] = b.claim(Objects, cmp.Or(was, wordAt(v, "archetype"), "object"), was != "")
		items[Objects][i] = withID(v, ids[was])
	}
	for i, v := range items[Objects] {
		// An inherited leader is written out where it has to be changed or dropped.
		if leader, party := inheritedLeader(clip, v), valueAt(v, "party"); leader != "" && wordAt(party) == "" && wordAt(party, "leader") == "" &&
			(party.Form == setting.IsMap || cmp.Or(ids[leader], leader) != leader) {
			items[Objects][i] = v.With([]string{"party", "leader"}, setting.TextValue(leader))
		}
	}
	for i, v := range items[Lights] {
		items[Lights][i] = withID(v, b.claim(Lights, cmp.Or(wordAt(v, "id"), "light"), wordAt(v, "id") != ""))
	}
	if err := b.Declare(layersUsed(clip)...); err != nil {
		return nil, err
	}
	own := valueAt(b.Scene.Source(), "archetypes")
	for _, e := range valueAt(clip, "archetypes").Map {
		if had, ok := own.Get(e.Key); !ok {
			err = errors.Join(err, b.Doc.Set([]string{"archetypes", e.Key}, b.relink(e.Value, ids)))
		} else if !had.Equal(e.Value) {
			differing = append(differing, e.Key)
		}
	}
	for _, list := range []string{Objects, Lights, Notes, Noises} {
		for i, v := range items[list] {
			items[list][i] = b.relink(v, ids)
		}
		if err == nil {
			err = b.insert(list, items[list]...)
		}
	}
	if err == nil && len(b.Added) == 0 {
		err = errNothingToPaste
	}
	return differing, err
}

func inheritedLeader(clip, object setting.Value) (leader string) {
	name := wordAt(object, "archetype")
	for depth := 0; leader == "" && name != "" && depth < scenes.MaxArchetypeDepth; depth++ {
		party := valueAt(clip, "archetypes", name, "party")
		if party.Form == setting.IsBool {
			break
		}
		leader, name = cmp.Or(wordAt(party), wordAt(party, "leader")), wordAt(clip, "archetypes", name, "extend")
	}
	return leader
}

// layersUsed returns the layers that a scene's things name, and the two that defaults do.
func layersUsed(clip setting.Value) (used []string) {
	layers := setting.Defaults[scenes.Settings]().Layers
	for _, v := range valueAt(clip, "layers").List {
		layers = append(slices.Clip(layers), wordAt(v))
	}
	rest := clip.Without([]string{"layers"})
	for _, layer := range layers {
		if mentions(rest, layer) || (layer == "wall" || layer == "character") && (mentions(rest, "sensors") || mentions(rest, Lights)) {
			used = append(used, layer)
		}
	}
	return used
}

func mentions(v setting.Value, word string) bool {
	return wordAt(v) == word || slices.ContainsFunc(v.List, func(item setting.Value) bool { return mentions(item, word) }) ||
		slices.ContainsFunc(v.Map, func(e setting.Entry) bool { return e.Key == word || mentions(e.Value, word) })
}

// relink points a thing's references at the pasted copies, and drops those to objects that this scene lacks.
func (b *Builder) relink(v setting.Value, ids map[string]string) setting.Value {
	link := func(path []string, holder int) {
		name := valueAt(v, path...)
		if name.Form == setting.IsBool || wordAt(name) == "" {
			return
		}
		id, _, _ := strings.Cut(wordAt(name), "/")
		if copied, ok := ids[id]; ok {
			v = v.With(path, setting.TextValue(copied+wordAt(name)[len(id):]))
		} else if _, ok := b.Scene.Index(id); !ok {
			v = v.Without(path[:holder])
		}
	}
	link([]string{"party"}, 1)
	link([]string{"party", "leader"}, 1)
	link([]string{"noise", "source"}, 2)
	for _, e := range valueAt(v, "sensors").Map {
		link([]string{"sensors", e.Key, "ignore"}, 3)
		for i := range slices.Backward(valueAt(e.Value, "ignore").List) {
			link(append([]string{"sensors", e.Key}, entry("ignore", i)...), 4)
		}
	}
	return v
}
