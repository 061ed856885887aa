package form

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes"
	"sightline/ui/imui"
)

// row shows a labelled control, with its override mark, its tooltip and its menu.
func (f *Form) row(n Node, control func()) {
	c := f.c
	o := imui.PropertyOptions{Label: n.Label(), Help: f.help(n), Overridden: f.revertible(n), Mixed: n.Mixed()}
	reset := c.Property(n.Name, o, func() {
		if control(); f.removable(n) && c.IconButton("Remove", imui.IconClose) {
			f.remove(n)
		}
	})
	c.ContextMenu("menu", func() { f.Menu(n) })
	if reset {
		f.Set(n, setting.Value{})
	}
	f.ShowRefusal(n)
}

// revertible reports whether a setting is set by a root itself, and has something to go back to.
func (f *Form) revertible(n Node) bool {
	placed := f.roots[0] == "" || n.Path == "at" || n.Path == "facing" || n.Path == "archetype" || n.Path == "extend"
	return !placed && !n.Decl.Required && n.whole().Path == n.Path && !f.removable(n) && f.Overridden(n)
}

var unitNames = map[string]string{"m": "metres", "s": "seconds", "deg": "degrees", "m/s": "metres a second", "deg/s": "degrees a second"}

func (f *Form) help(n Node) string {
	d := n.Decl
	var lines, facts []string
	if d.Help != "" {
		lines = append(lines, d.Help)
	}
	if name, ok := unitNames[d.Unit]; ok {
		facts = append(facts, "In "+name)
	} else if d.Unit != "" {
		facts = append(facts, "In "+d.Unit)
	}
	if d.Min != nil && d.Max != nil {
		facts = append(facts, fmt.Sprintf("%v to %v", setting.NumberValue(*d.Min), setting.NumberValue(*d.Max)))
	}
	if len(facts) > 0 {
		lines = append(lines, strings.Join(facts, ", ")+".")
	}
	lines = append(lines, f.origin(n))
	tuned := f.desk.Stage.Tuned().Touches(f.scene.Path(f.roots[0], n.Path))
	if at := f.Found(n).Pos; at.File != "" && at.Line > 0 && !n.Mixed() && !tuned {
		lines = append(lines, fmt.Sprintf("Written in %s, line %d.", filepath.Base(strings.TrimPrefix(at.File, "shipped:")), at.Line))
	}
	return strings.Join(lines, "\n")
}

// origin says where a value comes from.
func (f *Form) origin(n Node) string {
	found := f.Found(n)
	switch {
	case n.Mixed():
		return "The selected things differ."
	case f.desk.Stage.Tuned().Touches(f.scene.Path(f.roots[0], n.Path)):
		return "Tuned in this run, and not in the scene until you keep it."
	case found.Origin == scenes.FromDefault:
		return "This is the default."
	case found.Variant != "":
		return "From the variant " + found.Variant + "."
	case !found.Overridden:
		return "From the archetype " + found.Archetype + "."
	case f.archetypeOf(f.roots[0]) != "":
		return fmt.Sprintf("Set here, over %s from %s. Right-click to revert it or apply it to the archetype.", found.Inherited.Brief(), f.archetypeOf(f.roots[0]))
	}
	return "Set here."
}

// archetypeOf returns the archetype that lies under a root, if one does.
func (f *Form) archetypeOf(root string) string {
	whole := f.whole(root).Value
	name, ok := whole.Get("archetype")
	if !ok {
		name, _ = whole.Get("extend")
	}
	return name.Text
}

// Menu shows the menu items for a setting.
func (f *Form) Menu(n Node) {
	c, found := f.c, f.Found(n)
	if n.in(setting.KindList) {
		f.orderItems(n)
	} else if n.in(setting.KindMap) && f.EntryMenu != nil {
		f.EntryMenu(n)
	}
	whole := n.whole()
	c.MenuItem(imui.Command{Name: "Revert", Icon: imui.IconReset, Disabled: !f.Overridden(whole), Run: func() { f.Set(whole, setting.Value{}) }})
	if archetype := f.archetypeOf(f.roots[0]); archetype != "" {
		shared := !slices.ContainsFunc(f.roots, func(root string) bool { return f.archetypeOf(root) != archetype })
		own := whole.Path == "archetype" || whole.Path == "extend"
		varied := f.desk.Stage.Draft().Variant() != "" // the value that shows is not the one that is written
		c.MenuItem(imui.Command{Name: "Apply to " + archetype, Icon: imui.IconExport, Disabled: own || varied || !shared || whole.Mixed() || !f.Overridden(whole),
			Run: func() { f.promote(whole, archetype) }})
	}
	if found.Origin == scenes.FromArchetype && !found.Overridden {
		c.MenuItem(imui.Command{Name: "Go to " + found.Archetype, Icon: imui.IconChevronRight, Run: func() { f.desk.Selection.Set("archetypes." + found.Archetype) }})
	}
	c.MenuItem(imui.Command{Name: "Copy the path", Icon: imui.IconCopy, Run: func() { c.SetClipboard(f.scene.Path(f.roots[0], n.Path)) }})
}
