// Package outliner lists what a scene holds, to find, select, hide and lock.
package outliner

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/sensor"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/roster"
)

// group is a heading and what is under it.
type group struct {
	name    string
	open    bool
	members []entry
}

// entry is one thing. root is its name in a selection.
type entry struct {
	root, label string
	icon        imui.Icon
}

// row is an entry, or a heading if it has none.
type row struct {
	group *group
	entry *entry
}

const (
	agents = iota
	characters
	triggers
	lights
	archetypes
	doors
	scenery
	groupCount
)

type outliner struct {
	*desk.Desk
	search string
	anchor string // where a Shift-click's range starts
	groups [groupCount]group

	// These are as of the last listing.
	scene    *scenes.Scene
	searched string
	primary  string
	current  int // its row
	rows     []row
}

// Install adds the Outliner tab.
func Install(d *desk.Desk) {
	o := &outliner{Desk: d}
	for i, name := range []string{"Agents", "Characters", "Triggers", "Lights", "Archetypes", "Doors", "Scenery"} {
		o.groups[i] = group{name: name, open: true}
	}
	d.Slots.Tabs = append(d.Slots.Tabs, desk.Tab{Name: "Outliner", Dock: desk.Left, Show: o.show})
	d.Slots.Commands = append(d.Slots.Commands, o.commands)
}

// Icon returns the picture for an object.
func Icon(o *scenes.Object) imui.Icon {
	switch {
	case roster.IsTrigger(o):
		return imui.IconProbe
	case o.IsAgent() && len(o.Parts) == 0 && slices.ContainsFunc(o.Rig.Sensors, sees):
		return imui.IconCamera
	case o.IsAgent() && len(o.Parts) == 0:
		return imui.IconCast
	case o.Door != nil:
		return imui.IconDoor
	case o.Ladder:
		return imui.IconLadder
	case o.OneWay:
		return imui.IconPlatform
	case o.IsAgent() || groupOf(o) == characters:
		return imui.IconAgent
	case len(o.Parts) == 0:
		return imui.IconFlag
	}
	return cmp.Or(map[geom.Kind]imui.Icon{
		geom.Circle:  imui.IconCircle,
		geom.Box:     imui.IconBox,
		geom.Capsule: imui.IconCapsule,
		geom.Polygon: imui.IconPolygon,
	}[o.Shape.Kind], imui.IconWall)
}

func sees(s *sensor.Config) bool { return s.Kind.Name == "optical" }

func groupOf(o *scenes.Object) int {
	switch {
	case roster.IsTrigger(o):
		return triggers
	case o.IsAgent():
		return agents
	case o.Door != nil:
		return doors
	case o.OneWay || o.Ladder:
		return scenery
	case o.Team != "" || o.BodyKind() != scenes.Static || slices.Contains(o.Tags, "player"):
		return characters
	}
	return scenery
}

// gather sorts what matches the search into the groups.
func (o *outliner) gather() {
	words := strings.Fields(strings.ToLower(o.search))
	for i := range o.groups {
		o.groups[i].members = o.groups[i].members[:0]
	}
	add := func(to int, e entry, also ...string) {
		if len(words) > 0 {
			text := strings.ToLower(e.label + " " + strings.Join(also, " "))
			if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
				return
			}
		}
		o.groups[to].members = append(o.groups[to].members, e)
	}
	for _, object := range o.scene.Objects {
		add(groupOf(object), entry{root: object.ID, label: object.ID, icon: Icon(object)},
			append([]string{object.Archetype, object.Team, object.Label}, object.Tags...)...)
	}
	for i, light := range o.scene.Lights {
		add(lights, entry{root: "lights." + cmp.Or(light.ID, strconv.Itoa(i)), label: cmp.Or(light.ID, "light "+strconv.Itoa(i+1)), icon: imui.IconLight})
	}
	for _, name := range o.scene.Archetypes() {
		add(archetypes, entry{root: "archetypes." + name, label: name, icon: imui.IconCopy})
	}
	for _, g := range []int{agents, characters, triggers, doors, scenery} {
		slices.SortFunc(o.groups[g].members, func(a, b entry) int { return compareIDs(a.label, b.label) })
	}
}

// compareIDs orders ids by their stems and then by the numbers that end them, so that wall-2 comes before wall-10.
func compareIDs(a, b string) int {
	isDigit := func(r rune) bool { return '0' <= r && r <= '9' }
	return cmp.Or(strings.Compare(strings.TrimRightFunc(a, isDigit), strings.TrimRightFunc(b, isDigit)), len(a)-len(b), strings.Compare(a, b))
}

func (o *outliner) list() {
	o.rows = o.rows[:0]
	for i := range o.groups {
		g := &o.groups[i]
		if len(g.members) > 0 {
			o.rows = append(o.rows, row{group: g})
		}
		for k := 0; k < len(g.members) && (g.open || o.search != ""); k++ {
			o.rows = append(o.rows, row{g, &g.members[k]})
		}
	}
}

func (o *outliner) indexOf(root string) int {
	return slices.IndexFunc(o.rows, func(r row) bool { return r.entry != nil && r.entry.root == root })
}

func (o *outliner) show(c *imui.Context) {
	c.Row(func() {
		c.Search("search", &o.search, "Find")
		c.MenuButton("Add", imui.IconPlus, func() {
			for _, k := range o.commands() {
				if k.Group == addGroup {
					c.MenuItem(k)
				}
			}
		})
	})
	if scene := o.Stage.Scene(); scene != o.scene || o.search != o.searched {
		o.scene, o.searched = scene, o.search
		o.gather()
		o.list()
		o.primary, o.current = "", -1
	}
	if primary := o.Selection.Primary(); primary != o.primary {
		o.primary, o.current = primary, o.indexOf(primary)
	}
	if o.search == "" && c.Item("Scene", imui.ItemOptions{
		Label:    cmp.Or(o.scene.Name, "Scene"),
		Icon:     imui.IconSettings,
		Selected: o.Selection.Primary() == "",
	}).Clicked {
		o.Selection.Set()
	}
	if c.Space(0); len(o.rows) == 0 && o.search != "" {
		c.Label("Nothing matches.", imui.Dim)
	}
	folded := false
	c.List("", len(o.rows), o.current, func(i int) {
		if r := o.rows[i]; r.entry == nil {
			folded = o.heading(c, r.group) || folded
		} else {
			c.Scope("things", func() { o.item(c, i) }) // an object may be called what a heading is
		}
	})
	if folded {
		o.list()
	}
}

// heading reports whether the group was folded or unfolded.
func (o *outliner) heading(c *imui.Context, g *group) bool {
	was := g.open
	if c.Item(g.name, imui.ItemOptions{Open: &g.open, Detail: strconv.Itoa(len(g.members))}).Clicked {
		g.open = !g.open
	}
	c.ContextMenu("menu", func() {
		var roots []string
		for _, e := range g.members {
			roots = append(roots, e.root)
		}
		c.MenuItem(imui.Command{Name: "Select all", Icon: imui.IconSelect, Run: func() { o.Selection.Set(roots...) }})
		o.markItems(c, roots)
	})
	return g.open != was
}

func (o *outliner) item(c *imui.Context, i int) {
	e, s := o.rows[i].entry, o.Selection
	object, isObject := o.Stage.Frame().Find(e.root)
	place := c.Remaining()
	hovered := c.Over(place)
	options := imui.ItemOptions{Label: e.label, Icon: e.icon, Selected: s.Has(e.root), Dim: s.Hidden[e.root] || isObject && !object.Present, Depth: 1}
	agent := isObject && object.Spec.IsAgent()
	if agent {
		options.Tint = assets.Tiers[object.Alert.Tier]
	}
	options.Trailing = func() {
		if o.rows[i].group == &o.groups[archetypes] {
			return
		}
		if locked := s.Locked[e.root]; (hovered || locked) && c.IconButton("Lock", map[bool]imui.Icon{false: imui.IconUnlock, true: imui.IconLock}[locked]) {
			s.Locked[e.root] = !locked
		}
		if hidden := s.Hidden[e.root]; isObject && (hovered || hidden) && c.IconButton("Hide",
			map[bool]imui.Icon{false: imui.IconEye, true: imui.IconEyeOff}[hidden]) {
			s.Hidden[e.root] = !hidden
		}
		if agent {
			r := c.Next(14, imui.RowHeight)
			render.TierMark(c.Draw(), r.Center(), 4.5, object.Alert.Tier)
			c.Mark("tier", r, object.Alert.Tier.String())
			c.TipAt(r, object.Alert.Tier.String())
		}
	}
	p := c.Item(e.root, options)
	if p.Hovered && isObject {
		s.Hovered = e.root
	}
	if p.RightClicked && !s.Has(e.root) {
		s.Set(e.root)
	}
	c.ContextMenu("menu", func() {
		o.Slots.MenuItem(c, "Rename…")
		o.Slots.MenuItem(c, "Frame the selection")
		if isObject {
			o.Slots.MenuItem(c, "Damage…")
			o.Slots.MenuItem(c, "Heal…")
			o.Slots.MenuItem(c, "Respawn")
		}
		o.markItems(c, s.All())
	})
	if p.Clicked {
		o.pick(i, p.Mods)
	}
	if p.DoubleClicked && isObject {
		o.View.Camera.Centre = object.At
	} else if p.Clicked && isObject && p.Mods == 0 {
		o.View.Reveal(object.At)
	}
}

func (o *outliner) pick(i int, mods imui.Mods) {
	root, from := o.rows[i].entry.root, o.indexOf(o.anchor)
	switch {
	case mods&imui.Shift != 0 && from >= 0:
		var roots []string
		for _, r := range o.rows[min(from, i) : max(from, i)+1] {
			if r.entry != nil {
				roots = append(roots, r.entry.root)
			}
		}
		o.Selection.Set(roots...)
		return
	case mods != 0:
		o.Selection.Toggle(root)
	default:
		o.Selection.Set(root)
	}
	o.anchor = root
}

// markItems shows the menu items that hide and lock some things.
func (o *outliner) markItems(c *imui.Context, roots []string) {
	c.MenuItem(mark("Hidden", o.Selection.Hidden, roots))
	c.MenuItem(mark("Locked", o.Selection.Locked, roots))
}

func mark(name string, marks map[string]bool, roots []string) imui.Command {
	all := len(roots) > 0 && !slices.ContainsFunc(roots, func(root string) bool { return !marks[root] })
	return imui.Command{Name: name, Checked: all, Disabled: len(roots) == 0, Run: func() {
		for _, root := range roots {
			marks[root] = !all
		}
	}}
}
