package rename

import (
	"slices"
	"strconv"
	"strings"

	"sightline/ai/blackboard"
	"sightline/ai/setting"
	"sightline/scenes"
)

// mention is a name that the document holds, as a value or as the key of a map.
type mention struct {
	path  []string
	isKey bool
	// ref is what it names, as in [setting.Decl.Ref], or else "layer" or "path" (of a setting, as a set command has).
	ref, name string
	// about is the object or archetype ("archetypes.NAME") whose sensors and keys are meant, if that is known.
	about string
}

// walker finds every mention, innermost first.
type walker struct {
	scene    *scenes.Scene
	mentions []mention
}

func mentionsIn(doc setting.Value, scene *scenes.Scene) []mention {
	w := &walker{scene: scene}
	w.walk(setting.Of[scenes.Settings](), doc, nil, "")
	w.walk(setting.Of[struct {
		Level struct {
			Layer      string              `ref:"layer"`
			Archetypes setting.Map[string] `ref:"archetype"`
		}
	}](), doc, nil, "")
	archetypes, _ := doc.Get("archetypes")
	for _, e := range archetypes.Map {
		w.layer("archetypes."+e.Key, e.Value, "archetypes", e.Key)
	}
	objects, _ := doc.Get("objects")
	for _, o := range scene.Objects {
		if o.Entry < len(objects.List) {
			w.layer(o.ID, objects.List[o.Entry], "objects", strconv.Itoa(o.Entry))
		}
	}
	return w.mentions
}

func (w *walker) layer(root string, v setting.Value, path ...string) {
	d := setting.Of[scenes.Object]()
	if _, senses := v.Get("sensors"); senses || path[0] == "archetypes" {
		found, _ := w.scene.Lookup(w.scene.Path(root, "")) // the root is from this scene
		d = found.Decl
	}
	w.walk(d, v, path, root)
}

func (w *walker) walk(d *setting.Decl, v setting.Value, path []string, about string) {
	into := func(step string) []string { return append(slices.Clip(path), step) }
	word, isWord := v.Word()
	switch {
	case d == nil || v.Form == setting.IsNull || v.Form == setting.IsBool && d.Optional:
	case d.Kind == setting.KindGroup && v.Form == setting.IsMap:
		if object, ok := v.Get("object"); ok {
			about, _ = object.Word()
		}
		for _, e := range v.Map {
			field := d.Field(e.Key)
			if e.Key == "equals" && w.holdsObject(about, v) {
				field = &setting.Decl{Kind: setting.KindText, Ref: "object"}
			}
			w.walk(field, e.Value, into(e.Key), about)
		}
	case d.Kind == setting.KindGroup:
		w.walk(d.Field(d.Shorthand), v, path, about)
	case d.Kind == setting.KindMap:
		for _, e := range v.Map {
			w.entry(d, e, into(e.Key), about)
		}
	case v.Form == setting.IsList && (d.Kind == setting.KindList || d.Kind == setting.KindMask):
		for i, item := range v.List {
			w.walk(d.At("0"), item, into(strconv.Itoa(i)), about)
		}
	case d.Kind == setting.KindList || d.Kind == setting.KindMask:
		w.walk(d.At("0"), v, path, about)
	case isWord && d.Kind == setting.KindLayer:
		w.mentions = append(w.mentions, mention{path: path, ref: "layer", name: word})
	case isWord && d.Name == "pulse":
		w.mentions = append(w.mentions, mention{path: path, ref: "pulse", name: word})
	case isWord && d.Ref != "":
		w.mentions = append(w.mentions, mention{path: path, ref: d.Ref, name: word, about: about})
	}
}

// holdsObject reports whether the key that a claim is about holds an object.
func (w *walker) holdsObject(id string, claim setting.Value) bool {
	i, ok := w.scene.Index(id)
	if !ok || w.scene.Objects[i].Rig == nil {
		return false
	}
	key, _ := claim.Get("key")
	name, _ := key.Word()
	keys := w.scene.Objects[i].Rig.Keys
	slot, ok := keys.Index(name)
	return ok && keys[slot].Type == blackboard.Object
}

func (w *walker) entry(d *setting.Decl, e setting.Entry, path []string, about string) {
	if d.Name != "set" && d.Name != "multiply" {
		if w.walk(d.Elem, e.Value, path, about); d.Keys != "" {
			w.mentions = append(w.mentions, mention{path: path, isKey: true, ref: d.Keys, name: e.Key, about: about})
		}
		return
	}
	if found, err := w.scene.Lookup(e.Key); err == nil {
		root, _ := splitPath(w.scene, e.Key)
		w.walk(found.Decl, e.Value, path, root)
	}
	w.mentions = append(w.mentions, mention{path: path, isKey: true, ref: "path", name: e.Key})
}

// splitPath is [scenes.Scene.SplitPath] for a path that may start with $object or $target.
func splitPath(scene *scenes.Scene, path string) (root, rest string) {
	if first, rest, _ := strings.Cut(path, "."); strings.HasPrefix(first, "$") {
		return first, rest
	}
	return scene.SplitPath(path)
}
