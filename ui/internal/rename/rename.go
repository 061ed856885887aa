// Package rename gives things in a document new names, and mends every reference to them.
//
// Each function takes the scene that the document resolves to. After an error the
// document may be half changed, so call them inside an undo step that can be cancelled.
package rename

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/scenes"
)

// rewrite replaces each mention with what change returns for it.
func rewrite(doc *scenes.Document, scene *scenes.Scene, change func(mention) string) error {
	for _, file := range doc.Included() {
		for _, m := range mentionsIn(file.Value, scene) {
			if change(m) != m.name {
				return errShared(m.name, file.Name)
			}
		}
	}
	for _, m := range mentionsIn(doc.Value(), scene) {
		var err error
		if name := change(m); name != m.name && m.isKey {
			err = doc.Rename(m.path, name)
		} else if name != m.name {
			err = doc.Set(m.path, setting.TextValue(name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// swap replaces from with to where it is all of name, or its start up to a separator.
func swap(name, from, to, separator string) string {
	if rest, ok := strings.CutPrefix(name, from); ok && (rest == "" || separator != "" && strings.HasPrefix(rest, separator)) {
		return to + rest
	}
	return name
}

func check(what, name string, taken bool) error {
	if err := scenes.CheckID(name); err != nil {
		return fmt.Errorf("%q can't be a name: %w", name, err)
	} else if taken {
		return fmt.Errorf("there is already %s called %q", what, name)
	}
	return nil
}

// rerooted returns a setting's path with the name that it starts with changed, if it starts with root.
func rerooted(scene *scenes.Scene, path, root, to string) string {
	if starts, rest := splitPath(scene, path); starts == root {
		head := strings.TrimSuffix(path, "."+rest)
		return head[:strings.LastIndexByte(head, '.')+1] + to + "." + rest
	}
	return path
}

// Object changes an object's id.
func Object(doc *scenes.Document, scene *scenes.Scene, from, to string) error {
	_, taken := scene.Index(to)
	if err := check("an object", to, taken); err != nil {
		return err
	}
	i, ok := scene.Index(from)
	if !ok {
		return fmt.Errorf("there is no object called %q", from)
	}
	if scene.Level != nil && slices.ContainsFunc(scene.Level.Objects(), func(o setting.Value) bool { id, _ := o.Get("id"); return id.Text == from }) {
		return fmt.Errorf("%s comes from the linked level, so rename it there", from)
	}
	err := rewrite(doc, scene, func(m mention) string {
		switch m.ref {
		case "object", "part":
			return swap(m.name, from, to, "/")
		case "pulse":
			return swap(m.name, from, to, ".")
		case "path":
			if root, rest := splitPath(scene, m.name); root == "archetypes."+to {
				return root + "." + rest // the bare name is about to mean the object
			}
			return rerooted(scene, m.name, from, to)
		}
		return m.name
	})
	if err != nil {
		return err
	}
	return doc.Set([]string{"objects", strconv.Itoa(scene.Objects[i].Entry), "id"}, setting.TextValue(to))
}

// Archetype changes an archetype's name.
func Archetype(doc *scenes.Document, scene *scenes.Scene, from, to string) error {
	if err := check("an archetype", to, slices.Contains(scene.Archetypes(), to)); err != nil {
		return err
	}
	if file := doc.SharedIn(from); file != "" {
		return errShared(from, file)
	}
	err := rewrite(doc, scene, func(m mention) string {
		switch m.ref {
		case "archetype":
			return swap(m.name, from, to, "")
		case "path":
			_, clashes := scene.Index(to)
			if root, rest := splitPath(scene, m.name); clashes && root == "archetypes."+from {
				return "archetypes." + to + "." + rest // the bare name would mean the object
			}
			return rerooted(scene, m.name, "archetypes."+from, to)
		}
		return m.name
	})
	if err != nil {
		return err
	}
	return doc.Rename([]string{"archetypes", from}, to)
}

// Light changes the id of the light at an index.
func Light(doc *scenes.Document, scene *scenes.Scene, index int, to string) error {
	if err := check("a light", to, slices.ContainsFunc(scene.Lights, func(l stealth.Light) bool { return l.ID == to })); err != nil {
		return err
	}
	if from := scene.Lights[index].ID; scene.Level != nil && slices.Contains(scene.Level.Report.Lights, from) {
		return fmt.Errorf("%s comes from the linked level, so rename it there", from)
	}
	err := rewrite(doc, scene, func(m mention) string {
		if m.ref != "path" {
			return m.name
		}
		if root, rest := splitPath(scene, m.name); root == "" {
			return scene.Path("", swap(rest, "lights."+scene.Lights[index].ID, "lights."+to, "."))
		}
		return m.name
	})
	if err != nil {
		return err
	}
	return doc.Set([]string{"lights", strconv.Itoa(index), "id"}, setting.TextValue(to))
}

// Team changes a team's name. Giving it another team's joins the two.
func Team(doc *scenes.Document, scene *scenes.Scene, from, to string) error {
	if err := check("", to, false); err != nil {
		return err
	}
	return rewrite(doc, scene, func(m mention) string {
		if m.ref == "team" {
			return swap(m.name, from, to, "")
		}
		return m.name
	})
}

// Layer changes a layer's name. Masks that held it by default get it written out.
func Layer(doc *scenes.Document, scene *scenes.Scene, from, to string) error {
	if err := check("a layer", to, slices.Contains(scene.Layers, to)); err != nil {
		return err
	}
	if _, named := doc.Value().Get("level", "layer"); scene.Level != nil && (from == "character" || from == "wall" && !named) {
		return fmt.Errorf("the linked level uses the layer %s", from)
	}
	if err := refuseShared(doc, from, usesLayer(from)); err != nil {
		return err
	}
	if err := spellOutMasks(doc, scene, from); err != nil {
		return err
	}
	layers := setting.ListValue()
	for _, name := range scene.Layers {
		layers.List = append(layers.List, setting.TextValue(swap(name, from, to, "")))
	}
	err := rewrite(doc, scene, func(m mention) string {
		head := m.name[:strings.LastIndexByte(m.name, '.')+1]
		if m.ref == "layer" {
			return swap(m.name, from, to, "")
		} else if holder, _ := scene.Lookup(strings.TrimSuffix(head, ".")); m.ref == "path" && holder.Decl != nil && holder.Decl.Keys == "layer" {
			return swap(m.name, head+from, head+to, "")
		}
		return m.name
	})
	if err != nil {
		return err
	}
	return doc.Set([]string{"layers"}, layers)
}

// spellOutMasks writes into the document each mask that has a layer only by default.
func spellOutMasks(doc *scenes.Document, scene *scenes.Scene, layer string) error {
	var roots []string
	for _, name := range scene.Archetypes() {
		roots = append(roots, scene.Path("archetypes."+name, "sensors"))
	}
	for _, o := range scene.Objects {
		if o.IsAgent() {
			roots = append(roots, o.ID+".sensors")
		}
	}
	var masks []string
	for _, root := range append(roots, "lights") {
		found, err := scene.Lookup(root)
		if err != nil {
			return err
		}
		w := &walker{scene: scene}
		w.walk(found.Decl, found.Value, nil, "")
		for _, m := range w.mentions {
			if m.ref == "layer" && m.name == layer && !m.isKey {
				masks = append(masks, root+"."+strings.Join(m.path[:len(m.path)-1], "."))
			}
		}
	}
	for _, path := range masks {
		found, err := scene.Lookup(path)
		if err != nil || found.Origin != scenes.FromDefault {
			continue
		}
		if err := doc.SetPath(scene, path, found.Value); err != nil {
			return err
		}
		if scene, err = scene.Set(path, found.Value); err != nil {
			return err
		}
	}
	return nil
}
