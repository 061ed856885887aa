package setting

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// leaf decodes every kind that holds no further declarations.
func (dec *decoder) leaf(d *Decl, v Value, dst reflect.Value) {
	switch d.Kind {
	case KindBool:
		if v.Form != IsBool {
			dec.mustBe(v, "true or false")
		} else if dst.IsValid() {
			dst.SetBool(v.Bool)
		}
	case KindInt, KindFloat:
		if x, ok := dec.number(d, v); ok {
			dec.storeNumber(dst, x, v)
		}
	case KindChoice:
		word, _ := v.Word()
		if i := slices.Index(d.Options, word); i >= 0 {
			dec.storeNumber(dst, float64(i), v)
		} else {
			dec.fail(v.Pos, "%s must be %s, not %s%s", dec.label(), OneOf(d.Options), v.Brief(), Suggest(word, d.Options))
		}
	case KindText:
		word, ok := v.Word()
		if !ok {
			dec.mustBe(v, "text")
		} else if word != "" {
			dec.refer(d.Ref, word, v.Pos)
		}
		if dst.IsValid() {
			dst.SetString(word)
		}
	case KindVec:
		store(dst, dec.vec(v))
	case KindShape:
		store(dst, dec.shape(v))
	case KindMask:
		store(dst, dec.mask(v))
	case KindLayer:
		store(dst, dec.layer(v))
	case KindCurve:
		store(dst, dec.curve(d, v))
	case KindAny:
		store(dst, v)
	}
}

// OneOf lists words for a message: "a, b or c".
func OneOf(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

// Limit returns the largest size of number that the setting takes when its range sets no bound.
func (d *Decl) Limit() float64 {
	switch {
	case d.Kind == KindInt:
		return 1<<53 - 1 // a Value holds a float64
	case d.Unit == "m" || d.Unit == "m/s":
		return MaxCoordinate
	}
	return MaxNumber
}

func (dec *decoder) number(d *Decl, v Value) (float64, bool) {
	if v.Form != IsNumber {
		x, ok := d.Words.Get(v.Text)
		if !ok {
			words := d.Words.Names()
			dec.fail(v.Pos, "%s must be %s, not %s%s", dec.label(), OneOf(append([]string{"a number"}, words...)),
				v.Brief(), Suggest(v.Text, words))
		}
		return x, ok
	}
	x, limit := v.Number, d.Limit()
	bound := func(words string, edge float64) {
		dec.mustBe(v, strings.TrimSpace(words+" "+formatNumber(edge)+" "+d.Unit))
	}
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		dec.mustBe(v, "a finite number")
	case d.Kind == KindInt && x != math.Trunc(x):
		dec.mustBe(v, "a whole number")
	case d.Min != nil && x < *d.Min:
		bound("at least", *d.Min)
	case d.Above != nil && x <= *d.Above:
		bound("above", *d.Above)
	case d.Max != nil && x > *d.Max:
		bound("at most", *d.Max)
	case x > limit:
		bound("at most", limit)
	case x < -limit:
		bound("at least", -limit)
	default:
		return x + 0, true // adding zero turns -0, which a recording would not keep, into 0
	}
	return 0, false
}

func (dec *decoder) storeNumber(dst reflect.Value, x float64, v Value) {
	switch {
	case !dst.IsValid():
	case dst.CanFloat():
		dst.SetFloat(x)
	case dst.CanInt() && !dst.OverflowInt(int64(x)):
		dst.SetInt(int64(x))
	case dst.CanUint() && x >= 0 && !dst.OverflowUint(uint64(x)):
		dst.SetUint(uint64(x))
	case dst.CanUint() && x < 0:
		dec.mustBe(v, "at least 0")
	default:
		dec.mustBe(v, "nearer to 0")
	}
}

func (dec *decoder) refer(ref, name string, at Pos) {
	switch {
	case ref == "" || dec.lenient:
	case ref == layerRef:
		if !slices.Contains(dec.names.Layers, name) {
			dec.unknownLayer(name, at)
		}
	case dec.names.Check != nil:
		if err := dec.names.Check(ref, name); err != nil {
			dec.fail(at, "%s: %v", dec.label(), err)
		}
	}
}

func (dec *decoder) unknownLayer(name string, at Pos) {
	if first, _, listed := strings.Cut(name, ","); listed && slices.Contains(dec.names.Layers, first) {
		dec.fail(at, "%s: unknown layer %s; a list of layers goes in square brackets", dec.label(), TextValue(name).Brief())
		return
	}
	dec.fail(at, "%s: unknown layer %s%s", dec.label(), TextValue(name).Brief(),
		cmp.Or(Suggest(name, dec.names.Layers), "; declare it under layers"))
}

func (dec *decoder) layer(v Value) physics2d.Layer {
	name, ok := v.Word()
	switch i := slices.Index(dec.names.Layers, name); {
	case !ok:
		dec.mustBe(v, "the name of a layer")
	case i >= 0 && i < 64:
		return physics2d.Layer(i)
	case i < 0 && name != noneWord && !dec.lenient:
		dec.unknownLayer(name, v.Pos)
	}
	return physics2d.NoLayer
}

func (dec *decoder) mask(v Value) (mask physics2d.Mask) {
	switch v.Form {
	case IsMap:
		dec.mustBe(v, "a list of layers")
	case IsText: // any other word has been expanded to a list
		v.List = []Value{v}
	}
	for _, item := range v.List {
		if item.Text == allWord && !slices.Contains(dec.names.Layers, allWord) {
			mask = physics2d.AllLayers
		} else if layer := dec.layer(item); layer != physics2d.NoLayer {
			mask |= layer.Mask()
		}
	}
	return mask
}

func (dec *decoder) vec(v Value) geom.Vec {
	if len(v.List) != 2 || v.List[0].Form != IsNumber || v.List[1].Form != IsNumber {
		dec.mustBe(v, "two numbers, [x, y]")
		return geom.Vec{}
	}
	switch p := geom.V(v.List[0].Number+0, v.List[1].Number+0); {
	case !p.IsFinite():
		dec.mustBe(v, "two finite numbers")
	case max(math.Abs(p.X), math.Abs(p.Y)) > MaxCoordinate:
		dec.mustBe(v, "within "+formatNumber(MaxCoordinate)+" of zero on both axes")
	default:
		return p
	}
	return geom.Vec{}
}

func (dec *decoder) points(v Value) []geom.Vec {
	if v.Form != IsList {
		dec.mustBe(v, "a list of points, [[x, y], ...]")
		return nil
	}
	if len(v.List) > MaxVertices {
		dec.fail(v.Pos, "%s has %d points; the limit is %d", dec.label(), len(v.List), MaxVertices)
		return nil
	}
	points := make([]geom.Vec, len(v.List))
	dec.enter("point")
	for i := range points {
		points[i] = dec.vec(v.List[i])
	}
	dec.leave()
	return points
}

func (dec *decoder) curve(d *Decl, v Value) Curve {
	if v.Form != IsList {
		preset, ok := curvePresets.Get(v.Text)
		if words := curvePresets.Names(); !ok {
			dec.fail(v.Pos, "%s must be %s, not %s%s", dec.label(), OneOf(append(words, "a list of [x, y]")), v.Brief(),
				Suggest(v.Text, words))
		}
		return preset
	}
	before := len(dec.problems)
	c := dec.points(v)
	height := Decl{Kind: KindFloat, Min: cmp.Or(d.Min, new(0.0)), Max: d.Max}
	for i := 0; i < len(c) && len(dec.problems) == before; i++ {
		switch {
		case c[i].X < 0 || c[i].X > 1:
			dec.fail(v.List[i].Pos, "%s: x runs from 0 to 1, so it can't be %v", dec.label(), c[i].X)
		case i > 0 && c[i].X < c[i-1].X:
			dec.fail(v.List[i].Pos, "%s: points must be in order of x, but %v follows %v", dec.label(), c[i].X, c[i-1].X)
		default:
			dec.enter("y")
			dec.number(&height, v.List[i].List[1])
			dec.leave()
		}
	}
	if len(dec.problems) > before || len(c) == 0 {
		return nil
	}
	return c
}

// CurvePresets returns the curves that have a word of their own. The caller must not change them.
func CurvePresets() Map[Curve] { return curvePresets }
