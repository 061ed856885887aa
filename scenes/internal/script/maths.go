package script

import (
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
)

// number is an argument that is an int or a finite float.
type number float64

func (n *number) Unpack(v starlark.Value) error {
	x, ok := starlark.AsFloat(v)
	if !ok {
		return fmt.Errorf("got %s, want a number", v.Type())
	}
	if *n = number(x); math.IsNaN(x) || math.IsInf(x, 0) {
		return errors.New("the number is not finite")
	}
	return nil
}

// maybe is a number that may be left out.
type maybe struct{ x *float64 }

func (m *maybe) Unpack(v starlark.Value) error {
	m.x = new(float64)
	return (*number)(m.x).Unpack(v)
}

// words is an argument that is a string, or a list of them.
type words []string

func (w *words) Unpack(v starlark.Value) error {
	if word, ok := v.(starlark.String); ok {
		*w = words{string(word)}
		return nil
	}
	const most = 256
	list, ok := v.(starlark.Indexable)
	if !ok || list.Len() > most {
		return fmt.Errorf("got %s, want a list of up to %d names", v.Type(), most)
	}
	for i := range list.Len() {
		word, ok := starlark.AsString(list.Index(i))
		if !ok {
			return fmt.Errorf("got a %s in the list, want a name", list.Index(i).Type())
		}
		*w = append(*w, word)
	}
	return nil
}

// numeric returns a function of up to three numbers.
func numeric(name string, count int, f func([3]float64) float64) starlark.Value {
	return builtin(name, func(a arguments) (starlark.Value, error) {
		if len(a.args) != count || len(a.kwargs) > 0 {
			return nil, a.errorf("got %d arguments, want %d numbers", len(a.args)+len(a.kwargs), count)
		}
		var x [3]float64
		for i, arg := range a.args {
			if err := (*number)(&x[i]).Unpack(arg); err != nil {
				return nil, a.errorf("%w", err)
			}
		}
		y := f(x)
		if math.IsNaN(y) || math.IsInf(y, 0) {
			return nil, a.errorf("there is no finite result for %v", a.args)
		}
		return starlark.Float(y), nil
	})
}

// mathModule returns functions that give the same bits on every CPU. Angles are degrees.
func mathModule() starlark.Value {
	members := starlark.StringDict{
		"pi":    starlark.Float(math.Pi),
		"atan2": numeric("atan2", 2, func(x [3]float64) float64 { return geom.Atan2(x[0], x[1]) }),
		"pow":   numeric("pow", 2, func(x [3]float64) float64 { return geom.Pow(x[0], x[1]) }),
		"lerp":  numeric("lerp", 3, func(x [3]float64) float64 { return geom.Lerp(x[0], x[1], x[2]) }),
		"clamp": numeric("clamp", 3, func(x [3]float64) float64 { return min(max(x[0], x[1]), x[2]) }),
	}
	for name, f := range map[string]func(float64) float64{
		"sin": geom.Sin, "cos": geom.Cos, "exp": geom.Exp, "log": geom.Log, "wrap": geom.Wrap,
		"sqrt": math.Sqrt, "floor": math.Floor, "ceil": math.Ceil, "round": math.Round,
	} {
		members[name] = numeric(name, 1, func(x [3]float64) float64 { return f(x[0]) })
	}
	return &starlarkstruct.Module{Name: "math", Members: members}
}

// vector is a point or a direction. As an argument, it may also be written (x, y).
type vector geom.Vec

func (v *vector) Unpack(given starlark.Value) error {
	pair, ok := given.(starlark.Indexable)
	if !ok || pair.Len() != 2 {
		return fmt.Errorf("got %s, want a vec or (x, y)", given.Type())
	}
	if err := errors.Join((*number)(&v.X).Unpack(pair.Index(0)), (*number)(&v.Y).Unpack(pair.Index(1))); err != nil {
		return errors.New("a vector must be two finite numbers")
	}
	if max(math.Abs(v.X), math.Abs(v.Y)) > setting.MaxNumber {
		return fmt.Errorf("the vector is beyond the limit of %g", setting.MaxNumber)
	}
	return nil
}

func (v vector) vec() geom.Vec         { return geom.Vec(v) }
func (v vector) String() string        { return "vec" + v.vec().String() }
func (v vector) Type() string          { return "vec" }
func (v vector) Freeze()               {}
func (v vector) Truth() starlark.Bool  { return true }
func (v vector) Hash() (uint32, error) { return starlark.Tuple{v.Index(0), v.Index(1)}.Hash() }
func (v vector) Len() int              { return 2 }
func (v vector) Index(i int) starlark.Value {
	return starlark.Float([2]float64{v.X, v.Y}[i])
}
func (v vector) Iterate() starlark.Iterator { return starlark.Tuple{v.Index(0), v.Index(1)}.Iterate() }
func (v vector) AttrNames() []string        { return vectorClass.names() }
func (v vector) Attr(name string) (starlark.Value, error) {
	return vectorClass.attr(v.vec(), name)
}

func (v vector) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	return equality(op, v == other.(vector), v.Type())
}

func equality(op syntax.Token, equal bool, what string) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, fmt.Errorf("%s values have no order", what)
	}
	return equal == (op == syntax.EQL), nil
}

func (v vector) Unary(op syntax.Token) (starlark.Value, error) {
	if op == syntax.MINUS {
		return vector(v.vec().Neg()), nil
	}
	return nil, nil
}

func (v vector) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	var w vector
	x, scalar := starlark.AsFloat(other)
	switch paired := !scalar && w.Unpack(other) == nil; {
	case paired && op == syntax.PLUS:
		return vector(v.vec().Add(w.vec())), nil
	case paired && op == syntax.MINUS && side == starlark.Left:
		return vector(v.vec().Sub(w.vec())), nil
	case paired && op == syntax.MINUS:
		return vector(w.vec().Sub(v.vec())), nil
	case scalar && op == syntax.STAR:
		return vector(v.vec().Scale(x)), nil
	case scalar && op == syntax.SLASH && side == starlark.Left:
		if x == 0 {
			return nil, errors.New("division by zero")
		}
		return vector{v.X / x, v.Y / x}, nil
	}
	return nil, nil
}

func between(f func(a, b geom.Vec) float64) func(geom.Vec, arguments) (starlark.Value, error) {
	return func(v geom.Vec, a arguments) (starlark.Value, error) {
		var other vector
		err := a.unpack("other", &other)
		return starlark.Float(f(v, other.vec())), err
	}
}

var vectorClass = &class[geom.Vec]{
	name: "vec",
	fields: map[string]func(geom.Vec) starlark.Value{
		"x":      func(v geom.Vec) starlark.Value { return starlark.Float(v.X) },
		"y":      func(v geom.Vec) starlark.Value { return starlark.Float(v.Y) },
		"length": func(v geom.Vec) starlark.Value { return starlark.Float(v.Len()) },
		"angle":  func(v geom.Vec) starlark.Value { return starlark.Float(v.Angle()) },
		"unit":   func(v geom.Vec) starlark.Value { return vector(v.Unit()) },
	},
	methods: map[string]func(geom.Vec, arguments) (starlark.Value, error){
		"dot": between(geom.Vec.Dot), "cross": between(geom.Vec.Cross), "distance": between(geom.Vec.Dist),
		"rotate": func(v geom.Vec, a arguments) (starlark.Value, error) {
			var degrees number
			err := a.unpack("degrees", &degrees)
			return vector(v.Rotate(float64(degrees))), err
		},
	},
}

var shapeClass = &class[geom.Shape]{name: "shape"}

// shape is an argument that is a shape, a number for a circle, or None for a point.
type shape geom.Shape

func (s *shape) Unpack(v starlark.Value) error {
	switch v := v.(type) {
	case starlark.NoneType:
	case *record[geom.Shape]:
		*s = shape(v.of)
	default:
		var radius number
		if radius.Unpack(v) != nil || radius < 0 || radius > setting.MaxCoordinate {
			return fmt.Errorf("got %s, want a shape, or a radius from 0 to %d", v.Type(), int(setting.MaxCoordinate))
		}
		if radius > 0 {
			*s = shape(geom.NewCircle(float64(radius)))
		}
	}
	return nil
}

func shapeOf(a arguments, s geom.Shape, err error) (starlark.Value, error) {
	if err != nil {
		return nil, err
	}
	if err := s.Validate(); err != nil {
		return nil, a.errorf("%w", err)
	}
	if s.Reach() > setting.MaxCoordinate {
		return nil, a.errorf("the shape is larger than the limit of %d m", int(setting.MaxCoordinate))
	}
	return &record[geom.Shape]{s, shapeClass}, nil
}

// geometry makes vectors and shapes.
var geometry = starlark.StringDict{
	"vec": builtin("vec", func(a arguments) (starlark.Value, error) {
		var x, y number
		err := a.unpack("x", &x, "y", &y)
		return vector{float64(x), float64(y)}, err
	}),
	"direction": builtin("direction", func(a arguments) (starlark.Value, error) {
		var degrees number
		err := a.unpack("degrees", &degrees)
		return vector(geom.Dir(float64(degrees))), err
	}),
	"circle": builtin("circle", func(a arguments) (starlark.Value, error) {
		var radius number
		err := a.unpack("radius", &radius)
		return shapeOf(a, geom.NewCircle(float64(radius)), err)
	}),
	"box": builtin("box", func(a arguments) (starlark.Value, error) {
		var width, height number
		err := a.unpack("width", &width, "height", &height)
		return shapeOf(a, geom.NewBox(float64(width), float64(height)), err)
	}),
	"capsule": builtin("capsule", func(a arguments) (starlark.Value, error) {
		var radius, length number
		err := a.unpack("radius", &radius, "length", &length)
		return shapeOf(a, geom.NewCapsule(float64(radius), float64(length)), err)
	}),
}
