package setting

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sightline/physics2d"
)

// Limits on what [Decode] accepts.
const (
	MaxCoordinate = 1e6    // metres: any coordinate, size, distance or speed
	MaxNumber     = 1e12   // any other number with a fraction, so that products of settings stay finite
	MaxVertices   = 10_000 // in one shape or curve
	MaxProblems   = 1000   // decoding stops reporting here
)

const (
	allWord  = "all"
	noneWord = "none"
	layerRef = "layer"
)

// Names says what the names in a value may refer to.
type Names struct {
	Layers []string // by number
	// Check, if set, is asked about each name whose declaration has a Ref or Keys. Its error becomes a problem.
	Check func(ref, name string) error
	// Instead gives declarations to go by in place of others, such as those that a value was written under.
	Instead map[*Decl]*Decl
}

// Decode checks v against d and stores it in *into, with defaults for whatever is unset. T is the type that d was made
// from, or else Value, which receives what [Fill] gives. Settings that have problems are left at their zero or default.
func Decode[T any](d *Decl, v Value, names Names, into *T) Problems {
	dec := decoder{names: names, root: d.Name}
	dec.setting(d, v, v.Pos, reflect.ValueOf(into).Elem())
	return dec.problems
}

// DecodeFields is like [Decode] for a group, but stores only the given fields and leaves the rest of the struct
// alone. It is the quick way to apply a few overrides to a copy of something already decoded.
func DecodeFields[T any](d *Decl, fields []Entry, names Names, into *T) Problems {
	dec := decoder{names: names}
	dst := reflect.ValueOf(into).Elem()
	layout := layoutOf(dst.Type())
	dec.checkKeys(d, fields)
	for i := range fields {
		if f := d.Field(fields[i].Key); f != nil {
			dec.field(f, fields[i].Value, fields[i].KeyPos, dst, layout)
		}
	}
	return dec.problems
}

// nowhere is the destination of a value that is only being checked.
var nowhere reflect.Value

type decoder struct {
	names    Names
	lenient  bool // within a default, which may name layers that the scene lacks
	root     string
	path     []string
	problems Problems
}

// label names the setting being decoded.
func (dec *decoder) label() string {
	if dec.root != "" && len(dec.path) > 0 {
		return dec.root + "." + strings.Join(dec.path, ".")
	}
	return cmp.Or(dec.root, strings.Join(dec.path, "."), "the value")
}

func (dec *decoder) fail(at Pos, format string, args ...any) {
	if len(dec.problems) < MaxProblems {
		dec.problems = append(dec.problems, Problem{Pos: at, Path: dec.label(), Message: fmt.Sprintf(format, args...)})
	}
}

func (dec *decoder) mustBe(v Value, what string) {
	dec.fail(v.Pos, "%s must be %s, not %s", dec.label(), what, v.Brief())
}

// Brief is [Value.String] cut short for a message, with text always in quotes.
func (v Value) Brief() string {
	const longest = 48
	text := ""
	switch v.Form {
	case IsNull:
		return "nothing"
	case IsText:
		text = strconv.Quote(v.Text)
	default:
		text = v.String()
	}
	if utf8.RuneCountInString(text) > longest {
		return string([]rune(text)[:longest]) + "..."
	}
	return text
}

func (dec *decoder) enter(step string) { dec.path = append(dec.path, step) }
func (dec *decoder) leave()            { dec.path = dec.path[:len(dec.path)-1] }

// setting decodes v, or the default if v is unset. A missing required setting is reported at parent.
func (dec *decoder) setting(d *Decl, v Value, parent Pos, dst reflect.Value) {
	d = cmp.Or(dec.names.Instead[d], d)
	if d.Kind != KindAny && dst.IsValid() && dst.Type() == valueType {
		dec.setting(d, v, parent, nowhere)
		store(dst, Fill(d, v, dec.names))
		return
	}
	if dst.IsValid() {
		dst.SetZero()
	}
	switch {
	case v.Form != IsNull:
		if d.Kind == KindMap {
			v = Merge(d, d.defaultIn(dec.names), v)
		}
		dec.value(d, v, dst)
	case d.Required:
		dec.fail(parent, "%s is required", dec.label())
		dec.problems[len(dec.problems)-1].Missing = true
	case d.Default.Form != IsNull:
		was := dec.lenient
		dec.lenient = true
		v = d.Default
		if d.Kind == KindMap {
			v = d.defaultIn(dec.names)
		}
		dec.value(d, v, dst)
		dec.lenient = was
	case d.Optional:
	case d.Kind == KindGroup:
		dec.group(d, Value{Form: IsMap, Pos: parent}, dst)
	case d.Kind == KindLayer:
		store(dst, physics2d.NoLayer)
	}
}

// value decodes a value that is present, into a destination that is zero.
func (dec *decoder) value(d *Decl, v Value, dst reflect.Value) {
	if d.isOff(v) || len(dec.problems) >= MaxProblems {
		return
	}
	if dst.Kind() == reflect.Pointer {
		dst.Set(reflect.New(dst.Type().Elem()))
		dst = dst.Elem()
	}
	if d.Kind == KindGroup && v.Form == IsList && len(v.List) < len(d.Tuple) && d.Field(d.Tuple[len(v.List)]).Required {
		dec.group(d, v, dst) // too short, which it says with the whole form
		return
	}
	switch v = d.Expand(v); d.Kind {
	case KindGroup:
		dec.group(d, v, dst)
	case KindList:
		dec.list(d, v, dst)
	case KindMap:
		dec.entries(d, v, dst)
	default:
		dec.leaf(d, v, dst)
	}
}

func (dec *decoder) group(d *Decl, v Value, dst reflect.Value) {
	if v.Form != IsMap {
		forms := "a map of settings"
		if d.Tuple != nil {
			forms = "[" + strings.Join(d.Tuple, ", ") + "]"
		} else if len(d.Fields) > 0 {
			forms += " such as {" + d.Fields[0].Name + ": ...}"
		}
		dec.mustBe(v, forms)
		dec.defaults(d, dst)
		return
	}
	var layout map[string][]int
	if dst.IsValid() {
		layout = layoutOf(dst.Type())
	}
	dec.checkKeys(d, v.Map)
	for _, f := range d.settled().Fields {
		var given Value
		if i := v.find(f.Name); i >= 0 {
			given = v.Map[i].Value
		} else if f.Required && mistyped(d, v.Map, f.Name) {
			continue // the suggestion says it all
		}
		dec.field(f, given, v.Pos, dst, layout)
	}
}

// defaults fills in a group whose value was refused, with no further complaints.
func (dec *decoder) defaults(d *Decl, dst reflect.Value) {
	quiet := decoder{names: Names{Layers: dec.names.Layers}}
	quiet.group(d, MapValue(), dst)
}

func mistyped(d *Decl, entries []Entry, name string) bool {
	for i := range entries {
		if key := entries[i].Key; d.Field(key) == nil && (Suggest(key, []string{name}) != "" || slices.Contains(synonyms[key], name)) {
			return true
		}
	}
	return false
}

func (dec *decoder) field(f *Decl, v Value, parent Pos, group reflect.Value, layout map[string][]int) {
	dst := nowhere
	if index, ok := layout[f.Name]; ok {
		dst = group.FieldByIndex(index)
	}
	dec.enter(f.Name)
	dec.setting(f, v, parent, dst)
	dec.leave()
}

// checkKeys reports the keys that a group lacks and the keys given twice.
func (dec *decoder) checkKeys(d *Decl, entries []Entry) {
	all := MapValue(entries...)
	for i := 0; i < len(entries) && len(dec.problems) < MaxProblems; i++ {
		switch e := &entries[i]; {
		case d.Field(e.Key) == nil:
			where := ""
			if dec.root != "" || len(dec.path) > 0 {
				where = " in " + dec.label()
			}
			dec.enter(e.Key)
			dec.fail(e.KeyPos, "unknown setting %s%s%s", TextValue(e.Key).Brief(), where, Hint(e.Key, d.FieldNames()))
			dec.leave()
		case all.find(e.Key) != i:
			dec.twice(e)
		}
	}
}

func (dec *decoder) twice(e *Entry) {
	dec.enter(e.Key)
	dec.fail(e.KeyPos, "%s is given twice", dec.label())
	dec.leave()
}

func (dec *decoder) list(d *Decl, v Value, dst reflect.Value) {
	if v.Form != IsList {
		dec.mustBe(v, "a list")
		return
	}
	if dst.IsValid() && len(v.List) > 0 {
		dst.Set(reflect.MakeSlice(dst.Type(), len(v.List), len(v.List)))
	}
	for i := range v.List {
		item := nowhere
		if dst.IsValid() {
			item = dst.Index(i)
		}
		dec.enter(strconv.Itoa(i))
		if v.List[i].Form == IsNull {
			dec.fail(cmp.Or(v.List[i].Pos, v.Pos), "%s is empty", dec.label())
		} else {
			dec.setting(d.Elem, v.List[i], v.Pos, item)
		}
		dec.leave()
	}
}

func (dec *decoder) entries(d *Decl, v Value, dst reflect.Value) {
	if v.Form != IsMap {
		dec.mustBe(v, "a map of names to values")
		return
	}
	seen := make(map[string]bool, len(v.Map))
	for i := range v.Map {
		e := &v.Map[i]
		if seen[e.Key] {
			dec.twice(e)
			continue
		}
		seen[e.Key] = true
		if e.Value.Form == IsNull && d.Elem.Kind != KindAny {
			continue
		}
		dec.refer(d.Keys, e.Key, e.KeyPos)
		item := nowhere
		if dst.IsValid() {
			n := dst.Len()
			dst.Grow(1)
			dst.SetLen(n + 1)
			dst.Index(n).Field(0).SetString(e.Key)
			item = dst.Index(n).Field(1)
		}
		dec.enter(e.Key)
		dec.setting(d.Elem, e.Value, e.KeyPos, item)
		dec.leave()
	}
}

func store[T any](dst reflect.Value, x T) {
	if dst.IsValid() {
		*dst.Addr().Interface().(*T) = x
	}
}
