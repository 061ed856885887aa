package blackboard

import (
	"math"

	"sightline/ai"
	"sightline/physics2d/geom"
)

// Type is the type of a key or of a sensor's output.
type Type uint8

// The types.
const (
	Bool Type = iota
	Int
	Float
	Vector
	Object
	String
)

var typeWords = []string{"bool", "int", "float", "vector", "object", "string"}

// Options lists the types' words in order.
func (Type) Options() []string { return typeWords }

func (t Type) String() string { return typeWords[int(t)%len(typeWords)] }

// Held is the set of Go types that a key can hold.
type Held interface {
	bool | int | float64 | geom.Vec | ai.Entity | string
}

// Value is what a key holds; the key's Type says which method reads it. The
// zero Value is false, 0, the origin, nobody or the empty string.
type Value struct {
	x, y float64
	text string
}

// Of returns the type and value of v. NaN becomes 0, and an infinity the
// largest number of its sign, so that every value can be compared and saved.
func Of[T Held](v T) (Type, Value) {
	switch v := any(v).(type) {
	case bool:
		if v {
			return Bool, Value{x: 1}
		}
		return Bool, Value{}
	case int:
		return Int, Value{x: float64(v)}
	case float64:
		return Float, Value{x: finite(v)}
	case geom.Vec:
		return Vector, Value{x: finite(v.X), y: finite(v.Y)}
	case ai.Entity:
		return Object, Value{x: float64(v)}
	default:
		return String, Value{text: v.(string)}
	}
}

func finite(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return min(max(x, -math.MaxFloat64), math.MaxFloat64)
}

// Bool reads a Bool.
func (v Value) Bool() bool { return v.x != 0 }

// Number reads an Int or a Float, and a Bool as 0 or 1.
func (v Value) Number() float64 { return v.x }

// Vector reads a Vector.
func (v Value) Vector() geom.Vec { return geom.V(v.x, v.y) }

// Object reads an Object.
func (v Value) Object() ai.Entity { return ai.Entity(v.x) }

// Text reads a String.
func (v Value) Text() string { return v.text }
