package tilemap

import (
	"iter"
	"strings"

	"sightline/physics2d/geom"
)

// Label is what a designer writes on a layer, tile or object.
type Label struct {
	Name, Class string
	Tags        []string // LDtk's, on a tile or an entity
	Properties  []Property
	Inherits    *Label // the template, class or tileset whose properties count where this has none; may be nil
	Defaults    *Label // an object's tile and then its class, which count last; may be nil
}

// Type says how a property's value is to be read.
type Type uint8

// The types of property.
const (
	String  Type = iota
	Number       // whole or not
	Bool         // true or false
	Colour       // #RRGGBB or #AARRGGBB
	Ref          // the ID of an object
	Ordinal      // the number of an enum's value, whose name is not known
	Untyped      // a number in a class that JSON gives no type: it may be an Ordinal or a Ref
	Spot         // Property.At
	List         // Property.Items
)

// Property is a custom property or field.
type Property struct {
	Name, Value string
	Type        Type
	Within      string // for a member of a class, the properties that hold it, each with a dot after it
	Items       []Property
	At          geom.Vec // in the layer
}

// Path is the property's name after those of the properties that hold it.
func (p Property) Path() string { return p.Within + strings.TrimSpace(p.Name) }

// All yields the label's own properties and then those that it inherits, so the first of a path is the one in force.
func (l Label) All() iter.Seq[Property] {
	return func(yield func(Property) bool) {
		for _, from := range [...]*Label{&l, l.Defaults} {
			for ; from != nil; from = from.Inherits {
				for _, p := range from.Properties {
					if !yield(p) {
						return
					}
				}
			}
		}
	}
}

// InForce returns the properties, less the inherited ones that are overridden.
func (l Label) InForce() []Property {
	var all []Property
	seen := map[string]bool{}
	for p := range l.All() {
		if !seen[p.Path()] {
			seen[p.Path()] = true
			all = append(all, p)
		}
	}
	return all
}

// Find finds a property by name, in any letter case.
func (l Label) Find(name string) (Property, bool) {
	for p := range l.All() {
		if strings.EqualFold(strings.TrimSpace(p.Name), name) {
			return p, true
		}
	}
	return Property{}, false
}

// Property is the value of what Find finds.
func (l Label) Property(name string) (string, bool) {
	p, ok := l.Find(name)
	return p.Value, ok
}
