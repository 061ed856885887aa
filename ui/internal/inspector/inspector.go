// Package inspector shows and edits the settings of whatever is selected, or else of the scene.
package inspector

import (
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/assets"
	"sightline/internal/figure"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/form"
	"sightline/ui/internal/live"
	"sightline/ui/internal/outliner"
	"sightline/ui/internal/rename"
)

const tabName = "Inspector"

type inspector struct {
	*desk.Desk
	form   *form.Form
	c      *imui.Context
	roots  []string
	adding string // the name of a sensor that is being added, until it has been scrolled to
	shared sharing
	search bool // give the search field the keyboard
}

// Install adds the Inspector tab, and the commands that rename and search.
func Install(d *desk.Desk) {
	in := &inspector{Desk: d, form: form.New(d)}
	in.form.EntryMenu = in.keyMenu
	d.Slots.Tabs = append(d.Slots.Tabs, desk.Tab{Name: tabName, Dock: desk.Right, Show: in.show})
	d.Slots.Commands = append(d.Slots.Commands, func() []imui.Command {
		return []imui.Command{
			{
				Name:     "Rename…",
				Group:    "Edit",
				Chord:    "F2",
				Icon:     imui.IconEdit,
				Disabled: len(d.Selection.All()) != 1 || !named(d.Selection.Primary()),
				Run:      in.renameSelection,
			},
			{Name: "Find a setting", Group: "Edit", Chord: "Ctrl+F", Icon: imui.IconSearch, Run: func() { d.Slots.ShowTab(tabName); in.search = true }},
			{Name: "Scene settings", Group: "Edit", Icon: imui.IconSettings, Run: func() { d.Selection.Set(); d.Slots.ShowTab(tabName) }},
		}
	})
	d.Slots.CanvasMenu = append(d.Slots.CanvasMenu, func(c *imui.Context) { d.Slots.MenuItem(c, "Rename…") })
}

// sortOf returns "lights", "notes", "script" or "archetypes", or "" for an object.
func sortOf(root string) string { return root[:max(strings.IndexByte(root, '.'), 0)] }

// named reports whether a root has a name of its own, as the scene, a note and a line of the script do not.
func named(root string) bool {
	return root != "" && sortOf(root) != "notes" && sortOf(root) != "script"
}

func nameOf(root string) string { return root[strings.IndexByte(root, '.')+1:] }

func (in *inspector) show(c *imui.Context) {
	in.c = c
	in.Selection.Prune(in.Stage.Scene())
	primary := in.Selection.Primary()
	in.roots = slices.DeleteFunc(slices.Clone(in.Selection.All()), func(root string) bool { return sortOf(root) != sortOf(primary) })
	if slices.Reverse(in.roots); primary == "" {
		in.roots = []string{""}
	}
	whole := in.form.Begin(c, in.roots)
	in.header()
	in.source()
	if in.search {
		c.FocusNext()
		in.search = false
	}
	c.Search("search", &in.form.Search, "Find a setting")
	c.Scroll("", func() {
		switch {
		case primary == "":
			in.scene(whole)
		case sortOf(primary) == "lights":
			in.fields(whole, slices.DeleteFunc(whole.Decl.FieldNames(), func(name string) bool { return name == "id" })...)
		case sortOf(primary) == "" || sortOf(primary) == "archetypes":
			in.object(whole)
		default:
			in.form.Contents(whole)
		}
		if !in.form.Matches(whole) {
			c.Label("No setting matches.", imui.Dim)
		}
	})
}

func (in *inspector) header() {
	c, root := in.c, in.roots[0]
	o, isObject := in.Stage.Frame().Find(root)
	icon, title, detail := imui.IconSettings, nameOf(root), ""
	switch {
	case root == "":
		title, detail = "Scene", "select something to tune it"
	case isObject:
		icon, detail = outliner.Icon(o.Spec), o.Spec.Archetype
	case sortOf(root) == "lights":
		icon, detail = imui.IconLight, "light"
	case sortOf(root) == "notes":
		icon, title = imui.IconLabel, "Note"
	case sortOf(root) == "script":
		icon, title, detail = imui.IconClock, "Command", "a line of the script"
	default:
		icon, detail = imui.IconCopy, "archetype of "+figure.Count(len(in.members(title)), "object")
	}
	if len(in.roots) > 1 {
		title, detail = strconv.Itoa(len(in.roots))+" selected", ""
	}
	c.Row(func() {
		c.Icon(icon, assets.TextDim)
		if room := c.Remaining().Size().X - 150; imui.Heading.Width(title) > room {
			c.Width(room)
		}
		c.Label(title, imui.Heading)
		c.Flex(1)
		c.Label(detail, imui.Style{Color: assets.TextDim, Size: 12})
		if len(in.roots) > 1 || !named(root) {
			return
		}
		if isObject && o.Spec.IsAgent() {
			live.TierBadge(c, o)
		}
		c.MenuButton("More", imui.IconMore, in.menu)
	})
}

// members returns the objects that name an archetype.
func (in *inspector) members(archetype string) (ids []string) {
	for _, o := range in.Stage.Scene().Objects {
		if o.Archetype == archetype {
			ids = append(ids, o.ID)
		}
	}
	return ids
}

func (in *inspector) menu() {
	c, root := in.c, in.roots[0]
	c.MenuItem(imui.Command{Name: "Rename…", Chord: "F2", Icon: imui.IconEdit, Run: in.renameSelection})
	switch name := nameOf(root); sortOf(root) {
	case "archetypes":
		members := in.members(name)
		c.MenuItem(imui.Command{Name: "Select its objects", Icon: imui.IconSelect, Disabled: len(members) == 0, Run: func() { in.Selection.Set(members...) }})
		c.MenuItem(imui.Command{Name: "Delete", Icon: imui.IconTrash, Disabled: len(members) > 0, Run: func() {
			if file := in.sharedIn(name); file != "" {
				in.Dialogs.Toast(imui.Warning, name+" is defined in "+file+", and other levels may use it. Delete it in that file.")
				return
			}
			in.Restructure("Delete "+name, func(doc *scenes.Document, _ *scenes.Scene) error { return doc.Delete([]string{"archetypes", name}) })
		}})
	case "lights":
		c.MenuItem(imui.Command{Name: "Delete", Icon: imui.IconTrash, Run: func() { in.Report(in.Stage.Set(in.Stage.Scene().Path(root, ""), setting.Value{})) }})
	default:
		o, _ := in.Stage.Frame().Find(root)
		c.MenuItem(imui.Command{Name: "Edit its archetype", Icon: imui.IconChevronRight, Disabled: o.Spec.Archetype == "", Run: func() { in.Selection.Set("archetypes." + o.Spec.Archetype) }})
		c.MenuItem(imui.Command{Name: "Make an archetype of it…", Icon: imui.IconCopy, Run: func() {
			in.AskName("New archetype", "", func(doc *scenes.Document, scene *scenes.Scene, name string) error {
				return extract(doc, scene, root, name)
			})
		}})
	}
}

func (in *inspector) renameSelection() {
	root := in.Selection.Primary()
	from := nameOf(root)
	in.AskName("Rename "+from, from, func(doc *scenes.Document, scene *scenes.Scene, to string) (err error) {
		switch sortOf(root) {
		case "archetypes":
			err = rename.Archetype(doc, scene, from, to)
		case "lights":
			index := slices.IndexFunc(scene.Lights, func(l stealth.Light) bool { return l.ID == from })
			if index < 0 {
				index, _ = strconv.Atoi(from)
			}
			err = rename.Light(doc, scene, index, to)
		default:
			err = rename.Object(doc, scene, from, to)
		}
		if err == nil {
			in.Selection.Rename(root, strings.TrimSuffix(root, from)+to)
		}
		return err
	})
}

func (in *inspector) fields(whole form.Node, names ...string) {
	for _, name := range names {
		in.form.Show(whole.Child(name))
	}
}

// section is a Section that a search opens, or hides if none of its settings match.
func (in *inspector) section(name string, o imui.SectionOptions, settings []form.Node, body func()) {
	switch {
	case in.form.Search == "":
		in.c.Section(name, o, body)
	case slices.ContainsFunc(settings, func(n form.Node) bool { return n.Decl != nil && in.form.Matches(n) }):
		in.c.Label(name, imui.Strong)
		in.c.Scope(name, body)
	}
}

// group is a section of some of the whole's fields. A lone collection needs no heading of its own.
func (in *inspector) group(whole form.Node, name string, o imui.SectionOptions, names ...string) {
	var settings []form.Node
	for _, name := range names {
		settings = append(settings, whole.Child(name))
	}
	in.section(name, o, settings, func() {
		for i, n := range settings {
			if i == 0 && n.Decl != nil && !n.Decl.Optional && (len(names) == 1 || strings.EqualFold(n.Name, name)) {
				in.form.Contents(n)
			} else {
				in.form.Show(n)
			}
		}
	})
}
