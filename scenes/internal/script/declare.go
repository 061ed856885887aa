package script

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"

	"sightline/ai/alert"
	"sightline/ai/blackboard"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

const maxDeclared = 64 // settings, and outputs

var (
	settingClass = &class[*setting.Decl]{name: "setting"}
	outputClass  = &class[sensor.Output]{name: "output"}
	namePattern  = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]{0,63}$`)
)

// settingModule returns setting.float and its like.
func settingModule() starlark.Value {
	members := starlark.StringDict{}
	for name, base := range map[string]setting.Decl{
		"bool": {Kind: setting.KindBool}, "int": {Kind: setting.KindInt}, "float": {Kind: setting.KindFloat},
		"string": {Kind: setting.KindText}, "choice": {Kind: setting.KindChoice}, "vector": {Kind: setting.KindVec},
		"shape": {Kind: setting.KindShape}, "layers": {Kind: setting.KindMask}, "curve": {Kind: setting.KindCurve},
		"tags":   {Kind: setting.KindList, Elem: &setting.Decl{Kind: setting.KindText, Ref: "tag"}},
		"sensor": {Kind: setting.KindText, Ref: "sensor"},
	} {
		members[name] = builtin("setting."+name, func(a arguments) (starlark.Value, error) { return declareSetting(base, a) })
	}
	return &starlarkstruct.Module{Name: "setting", Members: members}
}

func declareSetting(d setting.Decl, a arguments) (starlark.Value, error) {
	var given starlark.Value = starlark.None
	var least, most, above maybe
	var soft vector
	var options words
	err := a.unpack("default?", &given, "help?", &d.Help, "unit?", &d.Unit, "min?", &least, "max?", &most, "above?", &above,
		"soft?", &soft, "handle?", &d.Handle, "options?", &options)
	if err != nil {
		return nil, err
	}
	if d.Default, err = plainValue(given, 0); err != nil {
		return nil, a.errorf("%w", err)
	}
	d.Min, d.Max, d.Above, d.Options = least.x, most.x, above.x, options
	if soft != (vector{}) {
		d.Soft = &[2]float64{soft.X, soft.Y}
	}
	// A number's zero may be out of its range, and a sensor has no zero.
	d.Required = given == starlark.None && (d.Ref != "" || d.Min != nil || d.Max != nil || d.Above != nil)
	if err := d.Validate(); err != nil {
		return nil, a.errorf("%w", err)
	}
	return &record[*setting.Decl]{&d, settingClass}, nil
}

// plainValue returns a Starlark value as a scene file would hold it.
func plainValue(v starlark.Value, depth int) (plain setting.Value, err error) {
	if depth > 3 || starlark.Len(v) > setting.MaxVertices {
		return plain, errors.New("the value is too large")
	}
	switch v := v.(type) {
	case starlark.NoneType:
	case starlark.Bool:
		plain = setting.BoolValue(bool(v))
	case starlark.String:
		plain = setting.TextValue(string(v))
	case starlark.Int, starlark.Float:
		var x number
		err = x.Unpack(v)
		plain = setting.NumberValue(float64(x))
	case *record[geom.Shape]:
		plain = setting.ShapeValue(v.of)
	case *starlark.Dict:
		plain = setting.MapValue()
		for key, item := range v.Entries() {
			name, _ := starlark.AsString(key)
			value, err := plainValue(item, depth+1)
			if err != nil {
				return plain, err
			}
			plain.Map = append(plain.Map, setting.Entry{Key: name, Value: value})
		}
	case starlark.Indexable:
		if weight(v) > 3*setting.MaxVertices {
			return plain, errors.New("the value is too large")
		}
		plain = setting.ListValue(make([]setting.Value, v.Len())...)
		for i := 0; i < v.Len() && err == nil; i++ {
			plain.List[i], err = plainValue(v.Index(i), depth+1)
		}
	default:
		err = fmt.Errorf("a setting can't hold a %s", v.Type())
	}
	return plain, err
}

// outputModule returns output.float and its like.
func outputModule() starlark.Value {
	members := starlark.StringDict{}
	for t, name := range blackboard.Bool.Options() {
		members[name] = builtin("output."+name, func(a arguments) (starlark.Value, error) {
			out := sensor.Output{Type: blackboard.Type(t)}
			err := a.unpack("help?", &out.Help)
			return &record[sensor.Output]{out, outputClass}, err
		})
	}
	return &starlarkstruct.Module{Name: "output", Members: members}
}

// declarations reads what a script's globals declare, and keeps the first problem.
type declarations struct {
	file    string
	tree    *syntax.File
	globals starlark.StringDict
	err     error
}

// fail notes a problem at the line that binds a global.
func (d *declarations) fail(global, format string, args ...any) {
	at := setting.Pos{File: d.file, Line: 1}
	for _, statement := range d.tree.Stmts {
		var name *syntax.Ident
		switch s := statement.(type) {
		case *syntax.AssignStmt:
			name, _ = s.LHS.(*syntax.Ident)
		case *syntax.DefStmt:
			name = s.Name
		}
		if name != nil && name.Name == global {
			at = position(d.file, name.NamePos)
		}
	}
	if d.err == nil {
		d.err = setting.Problem{Pos: at, Message: fmt.Sprintf(format, args...)}
	}
}

// table reads a global that is a dict from names to records of a class.
func table[T any](d *declarations, global string, c *class[T]) (entries setting.Map[T]) {
	if d.globals[global] == nil {
		return nil
	}
	form := fmt.Sprintf(`%s must be a dict of up to %d entries, such as {"size": %s.float(help = "...")}`, global, maxDeclared, c.name)
	dict, ok := d.globals[global].(*starlark.Dict)
	if !ok || dict.Len() > maxDeclared {
		d.fail(global, "%s", form)
		return nil
	}
	for key, item := range dict.Entries() {
		name, _ := starlark.AsString(key)
		if r, ok := item.(*record[T]); !namePattern.MatchString(name) {
			d.fail(global, "a name in %s must be letters, digits and underscores, unlike %s", global, setting.TextValue(name).Brief())
		} else if !ok {
			d.fail(global, "%s, but %s is a %s", form, name, item.Type())
		} else {
			entries = append(entries, setting.Named[T]{Name: name, Value: r.of})
		}
	}
	return entries
}

func (d *declarations) settings() *setting.Decl {
	own := &setting.Decl{Kind: setting.KindGroup, Fields: []*setting.Decl{File}}
	for _, entry := range table(d, "settings", settingClass) {
		field := *entry.Value
		if field.Name = entry.Name; field.Name == File.Name {
			d.fail("settings", "every script already has a setting called %q", File.Name)
		}
		own.Fields = append(own.Fields, &field)
	}
	return own
}

func (d *declarations) outputs() (outputs []sensor.Output) {
	for _, entry := range table(d, "outputs", outputClass) {
		entry.Value.Name = entry.Name
		outputs = append(outputs, entry.Value)
	}
	return outputs
}

// alerts reads the default of the alerts setting, written as a scene would write it.
func (d *declarations) alerts() (feed *alert.Feed) {
	if d.globals["alerts"] == nil {
		return nil
	}
	v, err := plainValue(d.globals["alerts"], 0)
	if err == nil {
		err = setting.Decode(setting.Of[sensor.Common]().Field("alerts"), v, setting.Names{}, &feed).Err()
	}
	if err != nil {
		d.fail("alerts", "%v", err)
	}
	return feed
}

func (d *declarations) function(name, parameters string) *starlark.Function {
	f, ok := d.globals[name].(*starlark.Function)
	if d.globals[name] != nil && (!ok || f.NumParams() != strings.Count(parameters, ",")+1) {
		d.fail(name, "%s must be written def %s(%s)", name, name, parameters)
	}
	return f
}

// tuning is one sensor's settings.
type tuning struct {
	values *starlarkstruct.Struct // frozen
	layers []string
	inputs []string
}

func (t *tuning) decode(own *setting.Decl, v setting.Value, names setting.Names) setting.Problems {
	if problems := setting.Decode(own, v, names, new(setting.Value)); len(problems) > 0 {
		return problems
	}
	t.layers = names.Layers
	values := starlark.StringDict{}
	for _, d := range own.Fields {
		given, _ := v.Get(d.Name)
		values[d.Name] = t.read(d, given)
	}
	t.values = starlarkstruct.FromStringDict(starlark.String("settings"), values)
	t.values.Freeze()
	return nil
}

// checked decodes a value that is known to be sound.
func checked[T any](d *setting.Decl, v setting.Value, layers []string) (decoded T) {
	_ = setting.Decode(d, v, setting.Names{Layers: layers}, &decoded)
	return decoded
}

func (t *tuning) read(d *setting.Decl, v setting.Value) starlark.Value {
	switch d.Kind {
	case setting.KindBool:
		return starlark.Bool(checked[bool](d, v, nil))
	case setting.KindInt:
		return starlark.MakeInt64(checked[int64](d, v, nil))
	case setting.KindFloat:
		return starlark.Float(checked[float64](d, v, nil))
	case setting.KindChoice:
		return starlark.String(d.Options[checked[int](d, v, nil)])
	case setting.KindVec:
		return vector(checked[geom.Vec](d, v, nil))
	case setting.KindShape:
		return &record[geom.Shape]{checked[geom.Shape](d, v, nil), shapeClass}
	case setting.KindList:
		return listOf(checked[[]string](d, v, nil), textOf)
	case setting.KindMask:
		mask := checked[physics2d.Mask](d, v, t.layers)
		return listOf(slices.DeleteFunc(slices.Clone(t.layers), func(name string) bool {
			return !mask.Has(physics2d.Layer(slices.Index(t.layers, name)))
		}), textOf)
	case setting.KindCurve:
		curve := checked[setting.Curve](d, v, nil)
		return numeric(d.Name, 1, func(x [3]float64) float64 { return curve.At(x[0]) })
	}
	text := checked[string](d, v, nil)
	if d.Ref == "sensor" {
		t.inputs = append(t.inputs, text)
	}
	return starlark.String(text)
}
