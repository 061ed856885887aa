package setting

import (
	"fmt"
	"slices"
	"strconv"
)

// Kind is the type of a setting.
type Kind string

// The kinds of setting.
const (
	KindBool   Kind = "bool"
	KindInt    Kind = "int"
	KindFloat  Kind = "float"
	KindText   Kind = "text"
	KindChoice Kind = "choice" // one of Decl.Options
	KindVec    Kind = "vector"
	KindShape  Kind = "shape"
	KindMask   Kind = "mask"
	KindLayer  Kind = "layer"
	KindCurve  Kind = "curve"
	KindGroup  Kind = "group" // Decl.Fields
	KindList   Kind = "list"  // of Decl.Elem
	KindMap    Kind = "map"   // from names of the designer's choosing to Decl.Elem
	KindAny    Kind = "any"   // a Value, taken as it is
)

// Decl declares a setting, or a tree of them. [Of] makes one from a struct, and a program may build its own. A
// declaration in use is shared and must not change.
type Decl struct {
	Name string `json:"name,omitempty"`
	Kind Kind   `json:"kind"`
	Unit string `json:"unit,omitempty"`
	Help string `json:"help,omitempty"`

	Min   *float64     `json:"min,omitempty"`
	Max   *float64     `json:"max,omitempty"`
	Above *float64     `json:"above,omitempty"` // an exclusive minimum
	Soft  *[2]float64  `json:"soft,omitempty"`  // the range of a slider
	Words Map[float64] `json:"words,omitempty"` // words that stand for numbers outside the range

	// Default is null when the default is the kind's zero. A group's overrides the defaults of its fields.
	Default  Value `json:"default,omitzero"`
	Required bool  `json:"required,omitempty"`
	Optional bool  `json:"optional,omitempty"` // off when unset with no default, or when false

	Options []string `json:"options,omitempty"`
	Ref     string   `json:"ref,omitempty"`  // what a text names
	Keys    string   `json:"keys,omitempty"` // what the keys of a map name
	Handle  string   `json:"handle,omitempty"`

	Fields    []*Decl  `json:"fields,omitempty"`
	Shorthand string   `json:"shorthand,omitempty"` // the field that a value other than a map stands for
	Tuple     []string `json:"tuple,omitempty"`     // the fields that a list stands for
	Elem      *Decl    `json:"elem,omitempty"`
}

// Field returns the group's field of that name, or nil.
func (d *Decl) Field(name string) *Decl {
	for _, f := range d.Fields {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// FieldNames returns the names of the group's fields.
func (d *Decl) FieldNames() []string {
	names := make([]string, len(d.Fields))
	for i, f := range d.Fields {
		names[i] = f.Name
	}
	return names
}

// At returns the declaration of what [Value.Get] finds at path, or nil if there can be nothing there. A path may lead
// into a vector, shape, mask or curve.
func (d *Decl) At(path ...string) *Decl {
	for _, step := range path {
		if d = d.child(step); d == nil {
			return nil
		}
	}
	return d
}

func (d *Decl) child(step string) *Decl {
	switch d.Kind {
	case KindGroup:
		return d.Field(step)
	case KindShape:
		return shapeForms.Field(step)
	case KindMap:
		return d.Elem
	case KindAny:
		return d
	}
	i, err := strconv.Atoi(step)
	switch {
	case err != nil || i < 0:
	case d.Kind == KindList:
		return d.Elem
	case d.Kind == KindVec && i < 2:
		return &Decl{Kind: KindFloat, Unit: d.Unit}
	case d.Kind == KindCurve:
		return &Decl{Kind: KindVec}
	case d.Kind == KindMask:
		return &Decl{Kind: KindLayer}
	}
	return nil
}

// WithField returns a copy of the group in which f replaces the field of its name, or else comes last.
func (d *Decl) WithField(f *Decl) *Decl {
	c := *d
	c.Fields = slices.Clone(d.Fields)
	if i := slices.Index(c.Fields, d.Field(f.Name)); i >= 0 {
		c.Fields[i] = f
	} else {
		c.Fields = append(c.Fields, f)
	}
	return &c
}

// WithDefault returns a copy of d whose default is v. The entries of a group's default become the defaults of its
// fields, so that a value that gives one field leaves the others at theirs.
func (d *Decl) WithDefault(v Value) *Decl {
	c := new(*d)
	c.Default = v
	if d.Kind == KindGroup {
		for _, e := range d.Expand(v).Map {
			if f := d.Field(e.Key); f != nil {
				f = f.WithDefault(e.Value)
				f.Required = false
				c = c.WithField(f)
			}
		}
	}
	return c
}

// settled returns the group with its default handed on to its fields, if WithDefault has not done that already.
func (d *Decl) settled() *Decl {
	for i := range d.Default.Map {
		e := &d.Default.Map[i]
		if f := d.Field(e.Key); f != nil && !f.Default.Equal(e.Value) {
			return d.WithDefault(d.Default)
		}
	}
	return d
}

var (
	handles = []string{"radius", "angle", "length", "direction", "point", "offset", "shape", "spacing"}
	kinds   = []Kind{KindBool, KindInt, KindFloat, KindText, KindChoice, KindVec, KindShape, KindMask, KindLayer,
		KindCurve, KindGroup, KindList, KindMap, KindAny}
)

// Validate says what is wrong with a declaration, if anything. Call it on any that [Of] did not make before using it.
func (d *Decl) Validate() error { return d.validate(0) }

const maxDeclDepth = 16

func (d *Decl) validate(depth int) error {
	switch {
	case d == nil:
		return fmt.Errorf("a declaration is missing")
	case depth > maxDeclDepth:
		return fmt.Errorf("settings nest more than %d deep", maxDeclDepth)
	}
	err := d.validateOwn(depth)
	if err == nil && d.Default.Form != IsNull {
		dec := decoder{lenient: true, root: "the default"}
		dec.value(d, d.Default, nowhere)
		err = dec.problems.Err()
	}
	if err != nil && d.Name != "" {
		return fmt.Errorf("%s: %w", d.Name, err)
	}
	return err
}

func (d *Decl) validateOwn(depth int) error {
	switch {
	case !slices.Contains(kinds, d.Kind):
		return fmt.Errorf("unknown kind of setting %q", d.Kind)
	case d.Handle != "" && !slices.Contains(handles, d.Handle):
		return fmt.Errorf("unknown handle %q%s", d.Handle, Suggest(d.Handle, handles))
	case d.Kind == KindChoice && len(d.Options) == 0:
		return fmt.Errorf("a choice needs options")
	case d.Min != nil && d.Max != nil && *d.Min > *d.Max:
		return fmt.Errorf("min is above max")
	}
	if d.Kind == KindList || d.Kind == KindMap || d.Elem != nil {
		if err := d.Elem.validate(depth + 1); err != nil {
			return err
		}
	}
	seen := map[string]bool{}
	for _, f := range d.Fields {
		if err := f.validate(depth + 1); err != nil {
			return err
		}
		if f.Name == "" || seen[f.Name] {
			return fmt.Errorf("each field needs a name of its own, unlike %q", f.Name)
		}
		seen[f.Name] = true
	}
	if d.Shorthand != "" && !seen[d.Shorthand] {
		return fmt.Errorf("the shorthand %q is not a field", d.Shorthand)
	}
	for _, name := range d.Tuple {
		if !seen[name] {
			return fmt.Errorf("%q in the tuple is not a field", name)
		}
	}
	return nil
}
