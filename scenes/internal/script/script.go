// Package script makes a kind of sensor from a Starlark file.
//
// A script declares settings and outputs, and defines update and perhaps draw.
// Its globals are frozen once it has loaded, so all that it keeps between
// pulses is its state, which is saved as plain data. It reaches nothing but the
// pulse that it is given, and every run has a budget of steps.
package script

import (
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"sightline/ai/gizmo"
	"sightline/ai/sensor"
	"sightline/ai/setting"
)

// Type is what a scene calls a sensor that is made from a script.
const Type = "script"

// File declares the setting that names the script.
var File = &setting.Decl{Name: "file", Kind: setting.KindText, Ref: "file", Required: true, Help: "The Starlark file, relative to the scene."}

// program is a loaded script. It does not change, so any number of goroutines can run it.
type program struct {
	file         string
	version      uint64 // of the text
	update, draw *starlark.Function
	outputs      []sensor.Output
}

// Compile loads a script. Its error is a [setting.Problem] with the line at fault.
func Compile(file, text string) (*sensor.Kind, error) {
	tree, globals, err := execute(file, text)
	if err != nil {
		return nil, locate(file, err)
	}
	hash := fnv.New64a()
	hash.Write([]byte(text))
	p := &program{file: file, version: hash.Sum64()}
	d := declarations{file: file, tree: tree, globals: globals}
	own := d.settings()
	p.outputs = d.outputs()
	p.update = d.function("update", "p, s, state")
	p.draw = d.function("draw", "g, p, s, state")
	if p.update == nil {
		d.fail("update", "a script needs def update(p, s, state)")
	}
	definition := sensor.Definition[tuning, memory]{
		Name: Type, Help: docstring(tree), Outputs: p.outputs, Alerts: d.alerts(), Update: p.pulse,
		Inputs: func(t *tuning) []string { return t.inputs },
	}
	if p.draw != nil {
		definition.Draw = p.paint
	}
	if d.err != nil {
		return nil, d.err
	}
	kind, err := definition.Declared(own, func(v setting.Value, names setting.Names, t *tuning) setting.Problems {
		return t.decode(own, v, names)
	})
	if err != nil {
		d.fail("settings", "%v", err)
	}
	return kind, d.err
}

// execute runs the top level of a script, and returns its frozen globals.
func execute(file, text string) (*syntax.File, starlark.StringDict, error) {
	options := syntax.FileOptions{While: true, TopLevelControl: true, Set: true}
	tree, err := options.Parse(file, text, 0)
	if err == nil {
		err = meter(tree)
	}
	if err != nil {
		return nil, nil, err
	}
	compiled, err := starlark.FileProgram(tree, predeclared.Has)
	if err != nil {
		return nil, nil, err
	}
	globals, err := compiled.Init(newThread(), predeclared)
	globals.Freeze()
	return tree, globals, err
}

// predeclared is all that a script can name, apart from Starlark's constants.
var predeclared = func() starlark.StringDict {
	names := meters()
	maps.Copy(names, geometry)
	names["math"], names["setting"], names["output"] = mathModule(), settingModule(), outputModule()
	names.Freeze()
	return names
}()

// locate gives a Starlark error the innermost place in the script that it passed through.
func locate(file string, err error) setting.Problem {
	at, message := syntax.Position{}, err.Error()
	if e, ok := errors.AsType[syntax.Error](err); ok {
		at, message = e.Pos, e.Msg
	} else if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		at, message = list[0].Pos, list[0].Msg
	} else if e, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range e.CallStack {
			if frame.Pos.Line > 0 {
				at = frame.Pos
			}
		}
	}
	const longest = 300 // a fault is part of the run's state
	if message = strings.TrimPrefix(message, "Starlark computation cancelled: "); len(message) > longest {
		message = message[:longest] + "..."
	}
	if strings.Contains(message, "frozen") {
		message += "; globals and settings can't change, so keep it in state"
	}
	return setting.Problem{Pos: position(file, at), Message: strings.ToValidUTF8(message, "")}
}

func position(file string, at syntax.Position) setting.Pos {
	return setting.Pos{File: file, Line: int(at.Line), Column: int(at.Col)}
}

func docstring(tree *syntax.File) string {
	if len(tree.Stmts) > 0 {
		if statement, ok := tree.Stmts[0].(*syntax.ExprStmt); ok {
			if literal, ok := statement.X.(*syntax.Literal); ok && literal.Token == syntax.STRING {
				return strings.Join(strings.Fields(literal.Value.(string)), " ")
			}
		}
	}
	return "A sensor written in Starlark."
}

// pulse is the kind's Update.
func (p *program) pulse(on *sensor.Pulse, t *tuning, m *memory) {
	r := &run{Pulse: on, program: p, tuning: t}
	state := m.recall(r)
	if r.call(p.update, r.value(), t.values, state) {
		if err := m.keep(r, state); err != nil {
			on.Fail(setting.Problem{Pos: position(p.file, p.update.Position()), Message: err.Error()}.Error())
		}
	}
}

// paint is the kind's Draw. Drawing changes no state, so its error is shown on the canvas.
func (p *program) paint(g *gizmo.List, on *sensor.Pulse, t *tuning, m *memory) {
	r := &run{Pulse: on, program: p, tuning: t, gizmos: g}
	r.call(p.draw, &record[*run]{r, canvasClass}, r.value(), t.values, m.recall(r))
}

// call runs one of the script's functions, and reports whether it ended well.
func (r *run) call(f *starlark.Function, args ...starlark.Value) bool {
	_, err := starlark.Call(newThread(), f, args, nil)
	if err == nil {
		return true
	}
	if message := locate(r.program.file, err).Error(); r.gizmos != nil {
		r.gizmos.Label(gizmo.Blocked, r.Pose().At, message)
	} else {
		r.Fail(message)
	}
	return false
}

// class describes a type of value whose fields and methods read a T.
type class[T any] struct {
	name    string
	fields  map[string]func(T) starlark.Value
	methods map[string]func(T, arguments) (starlark.Value, error)
}

// attr returns a field, a bound method, or nil.
func (c *class[T]) attr(of T, name string) (starlark.Value, error) {
	if field := c.fields[name]; field != nil {
		return field(of), nil
	}
	if method := c.methods[name]; method != nil {
		return builtin(name, func(a arguments) (starlark.Value, error) { return method(of, a) }), nil
	}
	return nil, nil
}

func (c *class[T]) names() []string {
	return slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(c.fields)), maps.Keys(c.methods))))
}

// record is a value of a class, which can't be compared.
type record[T any] struct {
	of    T
	class *class[T]
}

func (r *record[T]) Freeze()                                  {}
func (r *record[T]) Truth() starlark.Bool                     { return true }
func (r *record[T]) Hash() (uint32, error)                    { return 0, fmt.Errorf("a %s can't be a key", r.class.name) }
func (r *record[T]) Type() string                             { return r.class.name }
func (r *record[T]) String() string                           { return "<" + r.class.name + ">" }
func (r *record[T]) AttrNames() []string                      { return r.class.names() }
func (r *record[T]) Attr(name string) (starlark.Value, error) { return r.class.attr(r.of, name) }

// arguments is one call of a built-in function.
type arguments struct {
	thread *starlark.Thread
	name   string
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

// unpack is [starlark.UnpackArgs]: a name, which ends in ? if it is optional, and then a pointer, for each parameter.
func (a arguments) unpack(pairs ...any) error {
	return starlark.UnpackArgs(a.name, a.args, a.kwargs, pairs...)
}

func (a arguments) errorf(format string, args ...any) error {
	return fmt.Errorf(a.name+": "+format, args...)
}

func builtin(name string, f func(arguments) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		return f(arguments{thread, name, args, kwargs})
	})
}

// listOf returns a new list of converted items.
func listOf[T any](items []T, convert func(T) starlark.Value) *starlark.List {
	values := make([]starlark.Value, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return starlark.NewList(values)
}

func textOf(s string) starlark.Value { return starlark.String(s) }
