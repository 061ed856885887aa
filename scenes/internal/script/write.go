package script

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"sightline/ai/blackboard"
	"sightline/ai/sensor"
	"sightline/ai/setting"
)

const maxText = 1024 // bytes in a string output or a label

// write sets an output to a value of its type. None resets it.
func (r *run) write(a arguments) (starlark.Value, error) {
	var name string
	var v starlark.Value
	var about subject
	if err := a.unpack("output", &name, "value", &v, "about??", &about); err != nil {
		return nil, err
	}
	var names []string
	for _, out := range r.program.outputs {
		names = append(names, out.Name)
	}
	i := slices.Index(names, name)
	if i < 0 {
		return nil, a.errorf("there is no output %q%s", name, setting.Suggest(name, names))
	}
	out := r.program.outputs[i]
	if v == starlark.None {
		sensor.Writer[bool]{Output: out}.Reset(r.Pulse) // the zero of every type is the same
		return starlark.None, nil
	}
	var err error
	switch out.Type {
	case blackboard.Bool:
		err = put(r, out, about, v, func(b bool) bool { return b })
	case blackboard.Int:
		err = put(r, out, about, v, func(n int32) int { return int(n) })
	case blackboard.Float:
		err = put(r, out, about, v, func(x number) float64 { return float64(x) })
	case blackboard.Vector:
		err = put(r, out, about, v, vector.vec)
	case blackboard.Object:
		err = put(r, out, about, v, object.id)
	case blackboard.String:
		err = put(r, out, about, v, clip)
	}
	if err != nil {
		return nil, a.errorf("the output %q is of type %s: %w", name, out.Type, err)
	}
	return starlark.None, nil
}

// put unpacks a value as an A, and writes it as a T.
func put[A any, T blackboard.Held](r *run, out sensor.Output, about subject, v starlark.Value, convert func(A) T) error {
	var given A
	if err := starlark.UnpackArg(v, &given); err != nil {
		return err
	}
	if w := (sensor.Writer[T]{Output: out}); about.given {
		w.WriteAbout(r.Pulse, about.Signal, convert(given))
	} else {
		w.Write(r.Pulse, convert(given))
	}
	return nil
}

func clip(text string) string { return strings.ToValidUTF8(text[:min(len(text), maxText)], "") }
