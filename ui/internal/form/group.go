package form

import (
	"slices"
	"strings"

	"sightline/ai/blackboard"
	"sightline/ai/setting"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/model"
)

// Fold shows a light heading that unfolds body. key remembers its state, and a search unfolds it.
func (f *Form) Fold(name, key string, openAtFirst bool, o imui.ItemOptions, menu, body func()) {
	c := f.c
	open := openAtFirst != f.unfolded[key] || f.Search != ""
	was := open
	if body != nil {
		o.Open = &open
	}
	if c.Item(name, o).Clicked {
		open = !open
	}
	if menu != nil {
		c.ContextMenu("menu", menu)
	}
	if open != was {
		f.unfolded[key] = !f.unfolded[key]
	}
	if c.Space(0); open && body != nil {
		c.Scope(name, body)
	}
}

// heading is Fold for a setting.
func (f *Form) heading(n Node, openAtFirst bool, o imui.ItemOptions, body func()) {
	c, trailing := f.c, o.Trailing
	o.Label = n.Label()
	o.Trailing = func() {
		if trailing != nil {
			trailing()
		}
		if f.removable(n) && c.IconButton("Remove", imui.IconClose) {
			f.remove(n)
		}
	}
	top := c.Remaining()
	var indented func()
	if body != nil {
		indented = func() { c.Indent(body) }
	}
	f.Fold(n.Name, n.Path, openAtFirst, o, func() { f.Menu(n) }, indented)
	f.ShowRefusal(n)
	row := imui.Cut(&top, imui.Top, imui.RowHeight)
	row.Max.Y = row.Min.Y + imui.RowHeight
	if f.revertible(n) {
		f.markOverride(row)
	}
	row.Max.X = row.Min.X + imui.Plain.Width(o.Label) + imui.RowHeight
	c.TipAt(row, o.Label+"\n"+f.help(n))
}

func (f *Form) group(n Node) {
	o := imui.ItemOptions{Dim: n.Off()}
	if n.in(setting.KindList) || n.in(setting.KindMap) {
		o.Detail = f.summary(n)
	}
	if n.Decl.Optional && (!n.in(setting.KindMap) || n.Off()) && !f.chosen(n) {
		o.Trailing = func() {
			on := !n.Off()
			f.c.Scope("on", func() {
				if f.c.Toggle("", &on).Changed {
					f.Switch(n, on)
					f.unfolded[n.Path] = false
				}
			})
		}
	}
	if n.Off() {
		o.Icon = imui.IconMinus
		f.heading(n, true, o, nil)
		return
	}
	f.heading(n, n.Decl.Optional && !n.in(setting.KindMap) || n.Name == "hold" || n.parent.Name == "zones", o, func() { f.fields(n) })
}

// summary is a short line for an item that may be folded.
func (f *Form) summary(n Node) string {
	if n.Mixed() {
		return "Mixed"
	} else if n.Off() {
		return "removed"
	}
	for _, key := range []string{"name", "id", "text"} {
		if v, _ := n.Value().Get(key); v.Text != "" {
			return v.Text
		}
	}
	return strings.NewReplacer("{", "", "}", "").Replace(compact(n.Decl, n.Value(), setting.Names{Layers: f.scene.Layers}).String())
}

func (f *Form) fields(n Node) {
	u, isUnion := unionOf(n.Decl)
	for _, child := range n.children(0) {
		switch {
		case !isUnion || !slices.Contains(u.fields, child.Name):
			if only := u.only[child.Name]; only == nil || slices.Contains(only, u.choice(n)) {
				f.Show(child)
			}
		case child.Name == u.fields[0]:
			f.union(n, u)
		}
	}
}

// union is a set of a group's fields of which exactly one is given.
type union struct {
	name   string
	fields []string
	only   map[string][]string // other fields, and the choices that they go with
}

var unions = []union{
	{name: "command", fields: setting.Of[scenes.Command]().FieldNames()},
	{name: "claim", fields: []string{"reaches", "never_exceeds", "detects", "never_detects", "stays_within", "event", "never_event", "key", "targets", "health"},
		only: map[string][]string{
			"sensor":    {"detects", "never_detects"},
			"equals":    {"key"},
			"min":       {"key"},
			"max":       {"key"},
			"tolerance": {"key"},
			"always":    {"key", "targets"},
		}},
}

func unionOf(d *setting.Decl) (union, bool) {
	for _, u := range unions {
		if !slices.ContainsFunc(u.fields, func(name string) bool { return d.Field(name) == nil }) {
			return u, true
		}
	}
	return union{}, false
}

// choice returns the field that is given.
func (u union) choice(n Node) string {
	for _, name := range u.fields {
		if v, _ := n.Value().Get(name); v.Text != "" || len(v.Map) > 0 {
			return name
		}
	}
	return u.fields[0]
}

// chosen reports whether a setting is the given field of a union, which cannot be turned off.
func (f *Form) chosen(n Node) bool {
	if !n.in(setting.KindGroup) {
		return false
	}
	u, _ := unionOf(n.parent.Decl)
	return slices.Contains(u.fields, n.Name)
}

func (f *Form) union(n Node, u union) {
	c, choice := f.c, u.choice(n)
	given := n.Child(choice)
	c.Property(u.name, imui.PropertyOptions{Label: strings.ToUpper(u.name[:1]) + u.name[1:], Help: given.Decl.Help}, func() {
		i := slices.Index(u.fields, choice)
		f.change(c.Dropdown("", &i, u.fields), n, func(root string, k int) model.Tunings {
			v := n.Values[k].Without([]string{choice})
			for other := range u.only {
				v = v.Without([]string{other})
			}
			v = compact(n.Decl, v, setting.Names{}).With([]string{u.fields[i]}, f.Sample(n.Child(u.fields[i])))
			return model.Tunings{{Name: f.scene.Path(root, n.Path), Value: f.fitClaim(v)}}
		})
	})
	needed := *given.Decl
	needed.Optional, needed.Required = false, true
	given.Decl = &needed
	c.Scope(choice+" settings", func() { f.Contents(given) })
	if needed.Kind == setting.KindGroup {
		f.ShowRefusal(given)
	}
}

// fitClaim gives a claim about a key a value of that key's type. It leaves anything else as it is.
func (f *Form) fitClaim(v setting.Value) setting.Value {
	object, _ := v.Get("object")
	key, _ := v.Get("key")
	rig := f.subject(object.Text).Rig
	if rig == nil {
		return v
	}
	slot, ok := rig.Keys.Index(key.Text)
	if !ok {
		return v
	}
	equals := map[blackboard.Type]setting.Value{
		blackboard.Bool: setting.BoolValue(true), blackboard.Int: setting.NumberValue(0), blackboard.Float: setting.NumberValue(0),
		blackboard.Vector: setting.VecValue(geom.Vec{}), blackboard.Object: object, blackboard.String: setting.TextValue(""),
	}[rig.Keys[slot].Type]
	return v.Without([]string{"min"}).Without([]string{"max"}).With([]string{"equals"}, equals)
}

// markOverride draws the mark of an override beside a row.
func (f *Form) markOverride(row geom.Rect) {
	f.c.Draw().RoundRect(draw.XYWH(row.Min.X-6, row.Min.Y+5, 2, imui.RowHeight-10), 1, assets.Accent)
}
