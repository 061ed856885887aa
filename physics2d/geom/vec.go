package geom

import (
	"encoding/json"
	"fmt"
	"math"
)

// Vec is a point or a direction. In JSON it is [x, y].
type Vec struct{ X, Y float64 }

// V returns the vector (x, y).
func V(x, y float64) Vec { return Vec{x, y} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Neg returns -v.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y} }

// Scale returns v * s.
func (v Vec) Scale(s float64) Vec { return Vec{float64(v.X * s), float64(v.Y * s)} }

// AddScaled returns v + w*s.
func (v Vec) AddScaled(w Vec, s float64) Vec {
	return Vec{v.X + float64(w.X*s), v.Y + float64(w.Y*s)}
}

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross returns the cross product, which is positive when w points to the left of v.
func (v Vec) Cross(w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.LenSq()) }

// LenSq returns the squared length.
func (v Vec) LenSq() float64 { return v.Dot(v) }

// Dist returns the distance to w.
func (v Vec) Dist(w Vec) float64 { return v.Sub(w).Len() }

// DistSq returns the squared distance to w.
func (v Vec) DistSq(w Vec) float64 { return v.Sub(w).LenSq() }

// Unit returns v scaled to length 1. A vector with no direction (zero, infinite or NaN) gives zero.
func (v Vec) Unit() Vec {
	length := v.Len()
	if !(length > 1e-150 && length < 1e150) {
		// The square has underflowed or overflowed.
		largest := max(math.Abs(v.X), math.Abs(v.Y))
		if !(largest > 0 && largest <= math.MaxFloat64) {
			return Vec{}
		}
		v = Vec{v.X / largest, v.Y / largest}
		length = v.Len()
	}
	return Vec{v.X / length, v.Y / length}
}

// Perp returns v turned a quarter turn anticlockwise.
func (v Vec) Perp() Vec { return Vec{-v.Y, v.X} }

// Lerp returns the point the fraction t of the way from v to w.
func (v Vec) Lerp(w Vec, t float64) Vec { return Vec{Lerp(v.X, w.X, t), Lerp(v.Y, w.Y, t)} }

// Rotate returns v turned anticlockwise about the origin.
func (v Vec) Rotate(degrees float64) Vec { return v.Turn(Dir(degrees)) }

// Turn returns v turned by the angle of unit: their product as complex numbers.
func (v Vec) Turn(unit Vec) Vec {
	return Vec{float64(v.X*unit.X) - float64(v.Y*unit.Y), float64(v.X*unit.Y) + float64(v.Y*unit.X)}
}

// Unturn undoes [Vec.Turn]. It gives v in the frame whose X axis is unit.
func (v Vec) Unturn(unit Vec) Vec { return Vec{unit.Dot(v), unit.Cross(v)} }

// Angle returns the bearing of v in degrees, in (-180, 180]. The zero vector gives 0.
func (v Vec) Angle() float64 { return Atan2(v.Y, v.X) }

// Limit returns v, shortened to maxLen if it is longer.
func (v Vec) Limit(maxLen float64) Vec {
	if v.Len() <= maxLen {
		return v
	}
	return v.Unit().Scale(max(maxLen, 0))
}

// IsZero reports whether both coordinates are zero.
func (v Vec) IsZero() bool { return v.X == 0 && v.Y == 0 }

// IsFinite reports whether neither coordinate is infinite or NaN.
func (v Vec) IsFinite() bool {
	return math.Abs(v.X) <= math.MaxFloat64 && math.Abs(v.Y) <= math.MaxFloat64
}

// Snap applies [Snap] to both coordinates.
func (v Vec) Snap() Vec { return Vec{Snap(v.X), Snap(v.Y)} }

// String formats v as "(1.5, 2)", with at most six decimals.
func (v Vec) String() string {
	short := func(x float64) float64 {
		if math.Abs(x) < 1e9 {
			x = math.Round(x*1e6) / 1e6
		}
		return plainZero(x)
	}
	return fmt.Sprintf("(%.15g, %.15g)", short(v.X), short(v.Y))
}

// MarshalJSON writes [x, y] at full precision, and never -0.
func (v Vec) MarshalJSON() ([]byte, error) {
	return json.Marshal([2]float64{plainZero(v.X), plainZero(v.Y)})
}

// UnmarshalJSON reads [x, y]. Null leaves v as it is.
func (v *Vec) UnmarshalJSON(data []byte) error {
	var pair []float64
	if err := json.Unmarshal(data, &pair); err != nil {
		return fmt.Errorf("a vector is [x, y]: %w", err)
	}
	if pair == nil {
		return nil
	}
	if len(pair) != 2 {
		return fmt.Errorf("a vector is [x, y], but this has %d numbers", len(pair))
	}
	*v = Vec{pair[0], pair[1]}
	return nil
}

// plainZero turns -0 into 0.
func plainZero(x float64) float64 {
	if x == 0 {
		return 0
	}
	return x
}
