package setting

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

var (
	valueType = reflect.TypeFor[Value]()
	leafKinds = map[reflect.Type]Kind{
		valueType:                          KindAny,
		reflect.TypeFor[geom.Vec]():        KindVec,
		reflect.TypeFor[geom.Shape]():      KindShape,
		reflect.TypeFor[physics2d.Mask]():  KindMask,
		reflect.TypeFor[physics2d.Layer](): KindLayer,
		reflect.TypeFor[Curve]():           KindCurve,
	}

	declarations sync.Map // reflect.Type to *Decl
	layouts      sync.Map // reflect.Type to map[string][]int: where a struct keeps each setting
)

// Of returns the declaration that T's struct tags give. It panics if they are wrong, as that is a fault in the
// program. The result is shared: don't change it.
func Of[T any]() *Decl {
	t := reflect.TypeFor[T]()
	d, ok := declarations.Load(t)
	if !ok {
		fresh, err := declare(t, "", 0)
		if err == nil {
			err = fresh.Validate()
		}
		if err != nil {
			panic(fmt.Sprintf("setting: %v: %v", t, err))
		}
		d, _ = declarations.LoadOrStore(t, fresh)
	}
	return d.(*Decl)
}

// Defaults returns a T with every default in place. It knows no layers, so a default mask is empty unless it is "all".
func Defaults[T any]() T {
	var t T
	_ = Decode(Of[T](), Value{}, Names{}, &t) // the only problems can be required settings, which stay zero
	return t
}

func layoutOf(t reflect.Type) map[string][]int {
	layout, ok := layouts.Load(t)
	if !ok {
		fresh := map[string][]int{}
		addLayout(fresh, t, nil)
		layout, _ = layouts.LoadOrStore(t, fresh)
	}
	return layout.(map[string][]int)
}

func addLayout(layout map[string][]int, t reflect.Type, prefix []int) {
	for f := range t.Fields() {
		index := slices.Concat(prefix, f.Index)
		if name, inline := fieldName(f); inline {
			addLayout(layout, f.Type, index)
		} else if name != "" {
			layout[name] = index
		}
	}
}

// fieldName gives a field's name in files, or "" if it is no setting or its own fields are inlined.
func fieldName(f reflect.StructField) (name string, inline bool) {
	switch name = f.Tag.Get("name"); {
	case name == "" && f.Anonymous && f.Type.Kind() == reflect.Struct && leafKinds[f.Type] == "":
		return "", true
	case name == "-" || !f.IsExported():
		return "", false
	case name == "":
		return snakeCase(f.Name), false
	}
	return name, false
}

// snakeCase turns TimeToDetect into time_to_detect, and FOV into fov.
func snakeCase(name string) string {
	var out []rune
	runes := []rune(name)
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			out = append(out, '_')
		}
		out = append(out, unicode.ToLower(r))
	}
	return string(out)
}

// declare describes a type, with those of a field's tags that pass on to the elements of lists and maps.
func declare(t reflect.Type, tag reflect.StructTag, depth int) (d *Decl, err error) {
	if depth > maxDeclDepth {
		return nil, fmt.Errorf("%v holds itself", t)
	}
	if t.Kind() == reflect.Pointer {
		if d, err = declare(t.Elem(), tag, depth+1); err == nil {
			d.Optional = true
		}
		return d, err
	}
	d = &Decl{Kind: leafKinds[t], Unit: tag.Get("unit"), Ref: tag.Get("ref"), Handle: tag.Get("handle")}
	zero := reflect.Zero(t)
	switch {
	case d.Kind != "":
	case t.Kind() == reflect.Bool:
		d.Kind = KindBool
	case t.Kind() == reflect.Float64:
		d.Kind = KindFloat
	case t.Kind() == reflect.String:
		d.Kind = KindText
	case zero.CanInt() || zero.CanUint():
		d.Kind = KindInt
		if choice, ok := reflect.New(t).Interface().(interface{ Options() []string }); ok {
			d.Kind, d.Options = KindChoice, choice.Options()
		}
	case t.Kind() == reflect.Struct:
		d.Kind, d.Shorthand = KindGroup, tag.Get("shorthand")
		if tuple := tag.Get("tuple"); tuple != "" {
			d.Tuple = splitCommas(tuple)
		}
		return d, d.declareFields(t, depth)
	case t.Kind() == reflect.Slice:
		d.Kind = KindList
		elem := t.Elem()
		if _, ok := zero.Interface().(interface{ isMap() }); ok {
			d.Kind, d.Keys, elem = KindMap, tag.Get("keys"), elem.Field(1).Type
		}
		d.Elem, err = declare(elem, tag, depth+1)
		return d, err
	default:
		return nil, fmt.Errorf("a setting can't be a %v", t)
	}
	return d, d.readRange(tag)
}

func (d *Decl) declareFields(t reflect.Type, depth int) error {
	for f := range t.Fields() {
		name, inline := fieldName(f)
		if name == "" && !inline {
			continue
		}
		field, err := declare(f.Type, f.Tag, depth+1)
		if text := f.Tag.Get("default"); err == nil && text != "" {
			var v Value
			v, err = parseFlow(text)
			field = field.WithDefault(v)
		}
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", f.Name, err)
		case inline:
			d.Fields = append(d.Fields, field.Fields...)
		default:
			field.Name, field.Help, field.Required = name, f.Tag.Get("help"), f.Tag.Get("required") == "true"
			d.Fields = append(d.Fields, field)
		}
	}
	return nil
}

func (d *Decl) readRange(tag reflect.StructTag) (err error) {
	number := func(text string) *float64 {
		if text == "" {
			return nil
		}
		x, bad := strconv.ParseFloat(text, 64)
		if bad != nil {
			err = fmt.Errorf("%q in a tag is not a number", text)
		}
		return &x
	}
	d.Min, d.Max, d.Above = number(tag.Get("min")), number(tag.Get("max")), number(tag.Get("above"))
	if soft := splitCommas(tag.Get("soft")); len(soft) == 2 {
		d.Soft = &[2]float64{*number(soft[0]), *number(soft[1])}
	} else if len(soft) > 0 {
		return fmt.Errorf(`soft must be "lo,hi"`)
	}
	for _, pair := range splitCommas(tag.Get("words")) {
		word, text, _ := strings.Cut(pair, "=")
		if text == "" {
			return fmt.Errorf(`words must be "word=number"`)
		}
		d.Words = append(d.Words, Named[float64]{word, *number(text)})
	}
	return err
}

func splitCommas(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
}
