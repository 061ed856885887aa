package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
)

// project is the custom types of a Tiled project. A map holds only what differs from them.
type project struct {
	classes  map[string]*element // their members are their properties
	enums    map[string]enum
	defaults map[string]*tilemap.Label // of the classes that have been asked for
}

type enum struct {
	values []string
	flags  bool
}

// readProject reads the nearest project at or above a map's folder. One that cannot be read is only noted.
func (r *reader) readProject(beside *source.File) {
	r.project = project{map[string]*element{}, map[string]enum{}, map[string]*tilemap.Label{}}
	ref := r.files.Above(beside.Name, ".tiled-project")
	if ref == "" {
		return
	}
	var top source.JSON
	f, err := r.files.Follow(source.Place{File: beside}, "project", ref)
	if err == nil {
		top, err = source.ParseJSON(f)
	}
	if err != nil {
		r.m.Notes = append(r.m.Notes, fmt.Sprintf("the project's classes and enums are left out: %v", err))
		return
	}
	for t := range top.Get("propertyTypes").Items() {
		name := t.Get("name").Text()
		if t.Get("type").Text() == "class" {
			r.classes[name] = &element{at: t.Place}
			r.jsonField(r.classes[name], "properties", t.Get("members"))
			continue
		}
		e := enum{flags: t.Get("valuesAsFlags").Text() == "true"}
		for value := range t.Get("values").Items() {
			e.values = append(e.values, value.Text())
		}
		r.enums[name] = e
	}
}

// name returns the value that a number stands for, or for flags the values with commas between, as Tiled writes them.
func (e enum) name(number string) (string, bool) {
	n, err := strconv.Atoi(number)
	switch {
	case err != nil || n < 0:
		return "", false
	case e.flags:
		var names []string
		for i, value := range e.values {
			if n>>i&1 != 0 {
				names = append(names, value)
			}
		}
		return strings.Join(names, ","), true
	case n < len(e.values):
		return e.values[n], true
	}
	return "", false
}

// classDefaults returns the members of one of the project's classes, or nil.
func (r *reader) classDefaults(class string) *tilemap.Label {
	if r.classes[class] != nil && r.defaults[class] == nil {
		r.defaults[class] = &tilemap.Label{Properties: r.properties(r.classes[class])}
	}
	return r.defaults[class]
}

// properties lists an element's properties, and after them the members of those that are classes.
func (r *reader) properties(e *element) []tilemap.Property {
	if e.child("properties") == nil {
		return nil
	}
	room := tilemap.MaxProperties
	all := r.members("", []*element{e}, &room)
	if room < 0 {
		r.Failf(e.at, "this has more than the limit of %d properties", tilemap.MaxProperties)
		return nil
	}
	return all
}

// members merges the properties of some elements, of which the first wins. It takes one from room for each.
func (r *reader) members(within string, holders []*element, room *int) []tilemap.Property {
	var names []string
	stated := map[string][]*element{}
	for _, holder := range holders {
		for _, p := range cmp.Or(holder.child("properties"), &element{}).children {
			name := source.Short(p.get("name"))
			if stated[name] == nil {
				names = append(names, name)
				*room--
			}
			if *room < 0 {
				return nil
			}
			stated[name] = append(stated[name], p)
		}
	}
	var own, members []tilemap.Property
	for _, name := range names {
		all := stated[name]
		if firstOf(all, "type") != "class" && all[0].child("properties") == nil {
			p := r.property(all)
			p.Name, p.Within = name, within
			own = append(own, p)
			continue
		}
		if class := r.classes[firstOf(all, "propertytype")]; class != nil {
			all = append(slices.Clip(all), class)
		}
		members = append(members, r.members(within+name+".", all, room)...)
	}
	return append(own, members...)
}

func firstOf(elements []*element, attribute string) string {
	for _, e := range elements {
		if value := e.get(attribute); value != "" {
			return value
		}
	}
	return ""
}

var propertyTypes = map[string]tilemap.Type{
	"int": tilemap.Number, "float": tilemap.Number, "bool": tilemap.Bool,
	"color": tilemap.Colour, "object": tilemap.Ref, "list": tilemap.List,
}

// property reads the value of the first element. The others are its defaults, which may know its type.
func (r *reader) property(stated []*element) tilemap.Property {
	e := stated[0]
	value, ok := e.lookup("value")
	if !ok {
		value = string(e.text)
	}
	p := tilemap.Property{Value: source.Short(value), Type: propertyTypes[firstOf(stated, "type")]}
	if firstOf(stated, "type") == "" {
		p.Type = jsonTypes[e.get("json")]
	}
	enumName := firstOf(stated, "propertytype")
	switch {
	case p.Type == tilemap.List:
		p.Value = ""
		for _, item := range e.children {
			p.Items = append(p.Items, r.property([]*element{item}))
		}
	case p.Type == tilemap.Ref && (p.Value == "0" || p.Value == ""):
		p.Value = ""
	case p.Type == tilemap.Ref:
		p.Value = r.idPrefix + p.Value
	case p.Type == tilemap.Number && enumName != "":
		p.Type = tilemap.Ordinal
		if name, known := r.enums[enumName].name(p.Value); known {
			p.Type, p.Value = tilemap.String, source.Short(name)
		}
	}
	return p
}
