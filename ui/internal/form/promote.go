package form

import (
	"fmt"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/scenes"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// promote moves an override to the archetype, so that all of its objects have it.
func (f *Form) promote(n Node, archetype string) {
	var values model.Tunings
	lifted := f.overridesIn(n, "archetypes."+archetype)
	for _, part := range lifted {
		if path := f.scene.Path("archetypes."+archetype, part.Path); !f.lookup(path).Value.Equal(part.Value()) {
			v := compact(part.Decl, part.Value(), setting.Names{Layers: f.scene.Layers})
			values = append(values, setting.Named[setting.Value]{Name: path, Value: v})
		}
	}
	applied := f.change(click, n, func(root string, i int) model.Tunings {
		revert := model.Tunings{{Name: f.scene.Path(root, n.Path)}}
		if i > 0 {
			return revert
		}
		return append(values, revert...)
	})
	if applied {
		f.offerToReplace(archetype, lifted)
	}
}

// overridesIn returns the settings in n that the roots override, as far down as the archetype can take them one by one.
func (f *Form) overridesIn(n Node, archetype string) (found []Node) {
	theirs := f.lookup(f.scene.Path(archetype, n.Path))
	layered := n.Decl.Kind == setting.KindGroup || n.Decl.Kind == setting.KindMap
	if layered && !n.Off() && !theirs.Absent && !isOff(theirs.Value) {
		for _, child := range n.children(scenes.MaxKeys) {
			found = append(found, f.overridesIn(child, archetype)...)
		}
	} else if f.Overridden(n) {
		found = []Node{n}
	}
	return found
}

// offerToReplace asks about those under an archetype that keep other values of their own, if any do.
func (f *Form) offerToReplace(archetype string, lifted []Node) {
	const mostListed = 6
	var reverts model.Tunings
	var lines []string
	for _, root := range f.heirs(archetype) {
		for _, n := range lifted {
			path := f.scene.Path(root, n.Path)
			if found := f.lookup(path); found.Overridden && !found.Value.Equal(n.Value()) && !slices.Contains(f.roots, root) {
				reverts = append(reverts, setting.Named[setting.Value]{Name: path})
				lines = append(lines, path+" is "+found.Value.Brief())
			}
		}
	}
	if len(reverts) == 0 {
		return
	}
	if len(lines) > mostListed {
		lines = append(lines[:mostListed], fmt.Sprintf("and %d more", len(lines)-mostListed))
	}
	message := fmt.Sprintf("It is applied to %s, but is hidden by %s:\n%s", archetype, figure.Count(len(reverts), "other override"), strings.Join(lines, "\n"))
	f.desk.Dialogs.Ask("Replace the other overrides?", message,
		desk.Choice{Name: "Keep them"}, desk.Choice{Name: "Replace them", Run: func() { f.desk.Report(f.desk.Stage.SetAll(reverts)) }})
}

// heirs returns the archetypes and objects that get settings from an archetype, as roots.
func (f *Form) heirs(archetype string) (roots []string) {
	family := map[string]bool{archetype: true}
	for _, name := range f.scene.Archetypes() {
		for above := f.archetypeOf("archetypes." + name); above != "" && !family[name]; above = f.archetypeOf("archetypes." + above) {
			if above == archetype {
				family[name] = true
				roots = append(roots, "archetypes."+name)
			}
		}
	}
	for _, o := range f.scene.Objects {
		if family[o.Archetype] {
			roots = append(roots, o.ID)
		}
	}
	return roots
}
