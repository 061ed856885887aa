package rename

import (
	"slices"
	"strconv"
	"strings"

	"sightline/scenes"
)

// Sensor renames a sensor of an object or archetype ("archetypes.NAME"). One that is
// inherited is renamed where it is first given, and so for all who inherit it.
func Sensor(doc *scenes.Document, scene *scenes.Scene, root, from, to string) error {
	return member(doc, scene, root, "sensors", from, to)
}

// Key renames a blackboard key, as Sensor does a sensor.
func Key(doc *scenes.Document, scene *scenes.Scene, root, from, to string) error {
	return member(doc, scene, root, "keys", from, to)
}

func member(doc *scenes.Document, scene *scenes.Scene, root, group, from, to string) error {
	has := func(root, name string) bool {
		found, err := scene.Lookup(scene.Path(root, group))
		_, ok := found.Value.Get(name)
		return err == nil && ok
	}
	for _, above := range lineage(scene, root) {
		if has(above, from) {
			root = above
		}
	}
	if name, isArchetype := strings.CutPrefix(root, "archetypes."); isArchetype {
		if err := refuseShared(doc, from, defines("archetypes", name, group, from)); err != nil {
			return err
		}
	}
	family := map[string][]string{} // the place in the document of each that has it from root
	for _, name := range scene.Archetypes() {
		if slices.Contains(lineage(scene, "archetypes."+name), root) {
			family["archetypes."+name] = []string{"archetypes", name}
		}
	}
	for _, o := range scene.Objects {
		if o.ID == root || family["archetypes."+o.Archetype] != nil {
			family[o.ID] = []string{"objects", strconv.Itoa(o.Entry)}
		}
	}
	for name := range family {
		if err := check("one", to, has(name, to)); err != nil {
			return err
		}
	}
	// A rule about anybody follows the new name only if nobody else keeps the old one.
	only := !slices.ContainsFunc(scene.Objects, func(o *scenes.Object) bool { return family[o.ID] == nil && o.Rig != nil && has(o.ID, from) })
	ours := func(about string) bool { return family[about] != nil || only && (about == "" || about[0] == '$') }
	err := rewrite(doc, scene, func(m mention) string {
		about, rest, _ := strings.Cut(m.name, ".")
		if m.ref == "path" {
			about, rest = splitPath(scene, m.name)
		}
		head := strings.TrimSuffix(m.name, rest)
		switch {
		case m.ref == "path" && ours(about):
			return head + swap(rest, group+"."+from, group+"."+to, ".")
		case m.ref == "pulse" && group == "sensors" && ours(about):
			return head + swap(rest, from, to, "")
		case m.ref+"s" == group && ours(m.about):
			return swap(m.name, from, to, "")
		case m.ref == "key" && group == "sensors" && m.name != from && ours(m.about):
			return swap(m.name, from, to, ".") // an unwired output's key is SENSOR.OUTPUT
		}
		return m.name
	})
	for _, place := range family {
		if _, written := doc.Value().Get(append(place, group, from)...); written && err == nil {
			err = doc.Rename(append(place, group, from), to)
		}
	}
	return err
}

// lineage returns a root and the archetypes under it, nearest first.
func lineage(scene *scenes.Scene, root string) []string {
	line := []string{root}
	name, isArchetype := strings.CutPrefix(root, "archetypes.")
	if i, ok := scene.Index(root); ok && !isArchetype && scene.Objects[i].Archetype != "" {
		name = scene.Objects[i].Archetype
		line = append(line, "archetypes."+name)
	} else if !isArchetype {
		return line
	}
	for range scenes.MaxArchetypeDepth {
		extend, _ := scene.Lookup(".archetypes." + name + ".extend") // the archetype is the scene's
		name = extend.Value.Text
		if name == "" {
			break
		}
		line = append(line, "archetypes."+name)
	}
	return line
}
