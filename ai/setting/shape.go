package setting

import (
	"reflect"

	"sightline/physics2d/geom"
)

// shapeForms declares the ways to write a shape, of which a value holds exactly one.
var shapeForms = &Decl{Kind: KindGroup, Fields: []*Decl{
	{Name: "circle", Kind: KindFloat, Unit: "m", Above: new(0.0), Help: "A circle of this radius."},
	{Name: "box", Kind: KindVec, Unit: "m", Help: "A box of this width and height."},
	{Name: "capsule", Kind: KindGroup, Help: "A box with round ends, lying along local X.", Fields: []*Decl{
		{Name: "radius", Kind: KindFloat, Unit: "m", Above: new(0.0), Required: true, Help: "The radius of the caps."},
		{Name: "length", Kind: KindFloat, Unit: "m", Min: new(0.0), Required: true, Help: "The distance between the cap centres."},
	}},
	{Name: "polygon", Kind: KindList, Elem: &Decl{Kind: KindVec, Unit: "m"}, Help: "The corners of a polygon, which may be concave."},
	{Name: "polyline", Kind: KindList, Elem: &Decl{Kind: KindVec, Unit: "m"}, Help: "The points of a wall with no width."},
}}

func (dec *decoder) shape(v Value) (s geom.Shape) {
	if v.Form == IsText && v.Text == noneWord {
		return s
	}
	if len(v.Map) != 1 {
		dec.mustBe(v, "one of "+OneOf(shapeForms.FieldNames())+", as in {circle: 0.5}")
		return s
	}
	e, before := v.Map[0], len(dec.problems)
	form := shapeForms.Field(e.Key)
	if form == nil {
		dec.fail(e.KeyPos, "%s must be %s, not %s%s", dec.label(), OneOf(shapeForms.FieldNames()),
			TextValue(e.Key).Brief(), Suggest(e.Key, shapeForms.FieldNames()))
		return s
	}
	dec.enter(e.Key)
	switch e.Key {
	case "circle":
		s.Kind = geom.Circle
		s.Radius, _ = dec.number(form, e.Value)
	case "box":
		s = geom.Shape{Kind: geom.Box, Size: dec.vec(e.Value)}
	case "capsule":
		var capsule struct{ Radius, Length float64 }
		dec.group(form, e.Value, reflect.ValueOf(&capsule).Elem())
		s = geom.NewCapsule(capsule.Radius, capsule.Length)
	case "polygon":
		s = geom.Shape{Kind: geom.Polygon, Points: dec.points(e.Value)}
	case "polyline":
		s = geom.Shape{Kind: geom.Polyline, Points: dec.points(e.Value)}
	}
	dec.leave()
	if len(dec.problems) > before {
		return geom.Shape{}
	}
	if err := s.Validate(); err != nil {
		dec.fail(e.Value.Pos, "%s: %v", dec.label(), err)
		return geom.Shape{}
	}
	return s
}
