package form

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/ui/imui"
	"sightline/ui/internal/model"
)

// pageSize is how many more items of a long list show at a time.
const pageSize = 40

func sizeOf(v setting.Value) int { return len(v.List) + len(v.Map) }

// collection shows a list or a map under a heading.
func (f *Form) collection(n Node) {
	const few = 4
	size := sizeOf(n.Value())
	o := imui.ItemOptions{Detail: strconv.Itoa(size), Dim: size == 0, Trailing: func() { f.adder(n, true) }}
	if slices.ContainsFunc(n.Values, func(v setting.Value) bool { return sizeOf(v) != size }) {
		o.Detail = "Mixed"
	}
	f.heading(n, size <= few || f.listed[n.Path] > 0, o, func() { f.items(n) })
}

func (f *Form) items(n Node) {
	most := max(f.listed[n.Path], pageSize)
	for _, child := range n.children(most) {
		f.Show(child)
	}
	if left := sizeOf(n.Value()) - most; left > 0 && f.c.ButtonWith("Show more", imui.ButtonStyle{Text: fmt.Sprintf("Show more (%d left)", left), Flat: true}) {
		f.listed[n.Path] = most + pageSize
	}
}

// adder shows the button that adds an item, or asks for the name of a new entry.
func (f *Form) adder(n Node, small bool) {
	c := f.c
	clicked := c.ButtonWith("Add", imui.ButtonStyle{Icon: imui.IconPlus, IconOnly: small, Flat: small})
	if n.Decl.Kind == setting.KindList {
		if clicked {
			f.appendItem(n)
		}
		return
	}
	if clicked {
		f.newKey = ""
		c.OpenPopup("New")
	}
	c.Popup("New", 220, func() {
		known, closed := f.known(n, n.Decl.Keys)
		if !closed {
			hint := map[bool]string{false: "Name", true: "A path, such as gus.speed"}[n.Name == "set"]
			if c.TextField("name", &f.newKey, imui.TextOptions{Placeholder: hint, AutoFocus: true}).Submitted {
				c.ClosePopup()
				f.addEntry(n, strings.TrimSpace(f.newKey))
			}
		}
		for _, name := range known[:min(len(known), 64)] {
			if _, taken := n.Value().Get(name); !taken {
				c.MenuItem(imui.Command{Name: name, Run: func() { f.addEntry(n, name) }})
			}
		}
	})
}

func (f *Form) addEntry(n Node, name string) {
	if _, taken := n.Value().Get(name); taken || name == "" {
		return
	}
	entry := n.Child(name)
	v := f.Sample(entry)
	if n.Name == "set" {
		v = f.lookup(name).Value
	}
	if f.change(click, n, func(root string, _ int) model.Tunings {
		return model.Tunings{{Name: f.scene.Path(root, entry.Path), Value: v}}
	}) {
		f.reveal(n, entry)
	}
}

func (f *Form) appendItem(n Node) {
	added := f.change(click, n, func(root string, i int) model.Tunings {
		return model.Tunings{{Name: f.scene.Path(root, join(n.Path, strconv.Itoa(len(n.Values[i].List)))), Value: f.next(n, n.Values[i].List)}}
	})
	if added {
		f.reveal(n, n.Child(strconv.Itoa(len(n.Value().List))))
	}
}

// reveal unfolds a collection and its new item.
func (f *Form) reveal(n, item Node) {
	f.unfolded[n.Path], f.unfolded[item.Path] = false, n.Name != "zones"
	f.listed[n.Path] = max(f.listed[n.Path], min(sizeOf(n.Value())+1, 10*pageSize))
}

// removable reports whether a setting is an item or an entry that can be taken out.
func (f *Form) removable(n Node) bool {
	switch {
	case n.in(setting.KindList):
		return true
	case n.in(setting.KindMap) && n.Decl.Optional:
		return !n.Off()
	case n.in(setting.KindMap) || n.parent != nil && n.parent.Name == "properties":
		_, inherited := f.Found(*n.parent).Inherited.Get(n.Name)
		return !inherited || n.whole().Path != n.Path
	}
	return false
}

func (f *Form) remove(n Node) {
	holder := *n.parent
	f.change(click, holder, func(root string, i int) model.Tunings {
		path := f.scene.Path(root, n.Path)
		found := f.lookup(f.scene.Path(root, holder.Path))
		_, inherited := found.Inherited.Get(n.Name)
		switch {
		case n.in(setting.KindList) && !found.Overridden:
			rest := compact(holder.Decl, holder.Values[i].Without([]string{n.Name}), setting.Names{Layers: f.scene.Layers})
			return model.Tunings{{Name: f.scene.Path(root, holder.Path), Value: rest}}
		case inherited && n.in(setting.KindMap) && n.Decl.Optional:
			return model.Tunings{{Name: path, Value: setting.BoolValue(false)}}
		}
		return model.Tunings{{Name: path}}
	})
}

// orderItems shows the menu items that move an item of a list.
func (f *Form) orderItems(n Node) {
	list := *n.parent
	from, _ := strconv.Atoi(n.Name)
	move := func(name string, icon imui.Icon, to int) {
		f.c.MenuItem(imui.Command{Name: name, Icon: icon, Disabled: to < 0 || to >= len(list.children(to+1)), Run: func() {
			f.change(click, list, func(root string, i int) model.Tunings {
				v := compact(list.Decl, list.Values[i], setting.Names{Layers: f.scene.Layers})
				v.List[from], v.List[to] = v.List[to], v.List[from]
				return model.Tunings{{Name: f.scene.Path(root, list.Path), Value: v}}
			})
		}})
	}
	move("Move up", imui.IconChevronUp, from-1)
	move("Move down", imui.IconChevronDown, from+1)
	f.c.Separator()
}
