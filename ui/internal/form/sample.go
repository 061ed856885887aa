package form

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// Sample returns a sensible first value for a setting: the least that the scene will take.
func (f *Form) Sample(n Node) setting.Value {
	switch d := n.Decl; d.Kind {
	case setting.KindGroup:
		return f.sampleGroup(n)
	case setting.KindInt, setting.KindFloat:
		return sampleNumber(d)
	case setting.KindVec:
		if d.Handle == "point" {
			return setting.VecValue(f.nearby())
		}
		return setting.VecValue(geom.Vec{})
	case setting.KindShape:
		return setting.ShapeValue(geom.NewCircle(0.5))
	case setting.KindChoice:
		if slices.Contains(d.Options, "alert") {
			return setting.TextValue("alert") // as a tier or an event, it is the one that is asked about most
		}
		return setting.TextValue(d.Options[0])
	case setting.KindText:
		return setting.TextValue(f.sampleName(n))
	case setting.KindList:
		return setting.ListValue(f.Sample(n.Child("0")))
	case setting.KindMap:
		if n.Name == "set" {
			return setting.MapValue(setting.Entry{Key: "ambient_light", Value: setting.NumberValue(f.scene.AmbientLight)})
		}
	case setting.KindAny:
		return setting.NumberValue(0)
	}
	on := *n.Decl
	on.Optional = false
	return setting.Fill(&on, setting.Value{}, setting.Names{Layers: f.scene.Layers})
}

func (f *Form) sampleGroup(n Node) setting.Value {
	v := setting.MapValue()
	u, isUnion := unionOf(n.Decl)
	for _, field := range n.Decl.Fields {
		placed := field.Handle == "point" && (field.Name == "position" || !field.Optional)
		if field.Required || placed || isUnion && field.Name == u.fields[0] || field.Name == "points" {
			v.Map = append(v.Map, setting.Entry{Key: field.Name, Value: f.Sample(n.Child(field.Name))})
		}
	}
	if len(v.Map) == 0 && n.Decl.Optional {
		return setting.BoolValue(true)
	}
	return compact(n.Decl, v, setting.Names{Layers: f.scene.Layers})
}

func sampleNumber(d *setting.Decl) setting.Value {
	r := rangeOf(d)
	switch {
	case d.Default.Form == setting.IsNumber:
		return setting.NumberValue(d.Default.Number)
	case r.Min < r.Max && (d.Above != nil || d.Unit == "" || d.Required && d.Unit == "m" && r.Min >= 0):
		middle := (r.Min + r.Max) / 2
		if middle >= 1 || r.Whole {
			middle = math.Floor(middle)
		}
		return setting.NumberValue(middle)
	case d.Above != nil:
		return setting.NumberValue(*d.Above + 1)
	}
	return setting.NumberValue(min(max(0, r.Lowest), r.Highest))
}

// nearby returns a round place by the first root, or else in the middle of the view.
func (f *Form) nearby() geom.Vec {
	at := f.desk.View.Camera.Centre
	if o, ok := f.desk.Stage.Frame().Find(f.roots[0]); ok {
		at = o.At
	}
	return geom.V(math.Round(at.X)+0, math.Round(at.Y)+0)
}

// next returns an item to follow those of a list: a little on from the last, if they are places.
func (f *Form) next(list Node, items []setting.Value) setting.Value {
	item := list.Child(strconv.Itoa(len(items)))
	if len(items) == 0 && list.Name == "path" {
		at := f.nearby()
		return setting.ListValue(setting.NumberValue(0), setting.NumberValue(at.X), setting.NumberValue(at.Y))
	} else if len(items) == 0 {
		return f.Sample(item)
	}
	last := items[len(items)-1]
	on := func(by float64, path ...string) {
		was, _ := last.Get(path...)
		last = last.With(path, setting.NumberValue(was.Number+by))
	}
	switch {
	case list.Name == "polygon":
		// Half way along the closing edge, where it cannot make the outline cross itself.
		return setting.ListValue(setting.NumberValue((last.List[0].Number+items[0].List[0].Number)/2),
			setting.NumberValue((last.List[1].Number+items[0].List[1].Number)/2))
	case item.Decl.Kind == setting.KindVec:
		on(1, "0")
	case list.Name == "points":
		on(2, "at", "0")
	case list.Name == "path":
		on(2, "time")
		on(2, "x")
	default:
		return f.Sample(item)
	}
	return compact(item.Decl, last, setting.Names{})
}

// sampleName returns the likeliest thing for a name to refer to.
func (f *Form) sampleName(n Node) string {
	first := func(fits func(*scenes.Object) bool) string {
		if i := slices.IndexFunc(f.scene.Objects, fits); i >= 0 {
			return f.scene.Objects[i].ID
		}
		return ""
	}
	known, _ := f.known(n, n.Decl.Ref)
	agent := first((*scenes.Object).IsAgent)
	switch {
	case n.Name == "pulse" && agent != "":
		return agent + "." + f.subject(agent).Sensors[0].Name
	case n.Name == "open" || n.Name == "close" || n.Name == "toggle":
		return cmp.Or(first(func(o *scenes.Object) bool { return o.Door != nil }), agent)
	case n.Decl.Ref == "sensor" && len(known) == 0:
		return ""
	case n.in(setting.KindList) && n.parent.Name == "rows":
		return "#"
	case n.Name == "leader" && slices.Contains(known, f.roots[0]):
		return f.roots[0]
	case n.Decl.Ref == "part":
		return cmp.Or(first(func(o *scenes.Object) bool { return slices.Contains(o.Tags, "player") }), agent)
	case n.Decl.Ref == "object" && agent != "":
		return agent
	case len(known) > 0:
		return known[0]
	}
	return n.Label()
}

// Subject returns the first root, if that is an object or an archetype, and otherwise an object with nothing.
func (f *Form) Subject() *scenes.Object { return f.subject(f.roots[0]) }

// subject returns the object or archetype that a root names, or an object with nothing.
func (f *Form) subject(root string) *scenes.Object {
	if name, ok := strings.CutPrefix(root, "archetypes."); ok {
		if a, ok := f.scene.Archetype(name); ok {
			return a
		}
	} else if i, ok := f.scene.Index(root); ok {
		return f.scene.Objects[i]
	}
	return new(scenes.Object)
}

// known returns the names that a reference may hold. It is closed if no other will do.
func (f *Form) known(n Node, ref string) (names []string, closed bool) {
	switch ref {
	case "layer":
		return f.scene.Layers, true
	case "archetype":
		return f.scene.Archetypes(), true
	case "object", "part":
		if n.Name == "leader" {
			return f.leaders(), true
		}
		names = f.gather(ref)
		if ref == "object" && strings.HasPrefix(n.Path, "on.") && strings.Contains(n.Path, ".do.") {
			names = append([]string{scenes.EventObject, scenes.EventTarget}, names...)
		}
		return names, true
	case "sensor", "key":
		owner := f.roots[0]
		if n.parent != nil && owner == "" {
			about, _ := n.parent.Value().Get("object")
			owner = about.Text
		}
		if o := f.subject(owner); o.Rig != nil {
			return slices.DeleteFunc(namesIn(o, ref), func(name string) bool { return ref == "sensor" && strings.HasPrefix(n.Path, "sensors."+name+".") }), ref == "sensor" || f.roots[0] == ""
		}
	}
	return f.gather(ref), false
}

// leaders returns the objects that could lead a party: the first root, those in a party, and whatever else senses or moves.
func (f *Form) leaders() (ids []string) {
	for _, o := range f.scene.Objects {
		if o.IsAgent() || o.BodyKind() != scenes.Static || o.ID == f.roots[0] || o.Party != nil {
			ids = append(ids, o.ID)
		}
	}
	return ids
}

// gather returns the names of one sort that all the objects have between them.
func (f *Form) gather(ref string) []string {
	names, ok := f.names[ref]
	if !ok && ref != "" {
		for _, o := range f.scene.Objects {
			names = append(names, namesIn(o, ref)...)
		}
		slices.Sort(names)
		names = slices.Compact(names)
		f.names[ref] = names
	}
	return names
}

func namesIn(o *scenes.Object, ref string) (names []string) {
	switch ref {
	case "object":
		return []string{o.ID}
	case "part":
		for _, part := range o.PartIDs {
			if part != "" {
				names = append(names, o.ID+"/"+part)
			}
		}
		return append(names, o.ID)
	case "team":
		if o.Team != "" {
			return []string{o.Team}
		}
	case "tag":
		return o.Tags
	case "property":
		return o.Properties.Names()
	case "sensor":
		return o.Sensors.Names()
	case "key":
		if o.Rig != nil {
			for _, key := range o.Rig.Keys {
				names = append(names, key.Name)
			}
		}
	}
	return names
}
