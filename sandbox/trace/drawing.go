package trace

import (
	"errors"
	"fmt"
	"math"
	"regexp"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// The names of the logged series that hold what a game wrote and drew. They are shown, and never compared.
const (
	LogSeries  = "log"  // a text each
	DrawSeries = "draw" // see [Shapes]
)

// DrawSeconds is how long a drawing is shown, unless the next takes its place.
const DrawSeconds = 0.5

// Shape is a line, a circle or a text that a game drew.
type Shape struct {
	Points []geom.Vec // of a line; otherwise the one place of the circle or the text
	Radius float64
	Text   string
	Color  string // #rrggbb, or "" for the usual
}

var hexColor = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)

// Shapes returns the shapes in a value of a [DrawSeries], up to the first that makes no sense.
func Shapes(v setting.Value) []Shape {
	shapes, _ := readShapes(v)
	return shapes
}

func readShapes(v setting.Value) (shapes []Shape, err error) {
	if v.Form != setting.IsList {
		v = setting.ListValue(v)
	}
	count := 0
	for _, item := range v.List {
		s := Shape{Color: field(item, "color").Text}
		points := field(item, "line").List
		if radius := field(item, "circle", "radius"); radius.Number > 0 {
			s.Radius, points = radius.Number, []setting.Value{field(item, "circle", "at")}
		} else if text, _ := field(item, "text", "text").Word(); text != "" {
			s.Text, points = clip(text), []setting.Value{field(item, "text", "at")}
		} else if len(points) < 2 {
			return shapes, errors.New("a shape is a line of two or more points, a circle with at and a radius above 0, or a text with at and text")
		}
		count += len(points)
		if count > maxPoints {
			return shapes, fmt.Errorf("there are more than the limit of %d points", maxPoints)
		}
		for _, point := range points {
			at, ok := vectorOf(point)
			if !ok {
				return shapes, fmt.Errorf("a point is [x, y], not %s", point.Brief())
			}
			s.Points = append(s.Points, at)
		}
		if s.Color != "" && !hexColor.MatchString(s.Color) {
			return shapes, fmt.Errorf("a color is #rrggbb, not %.40q", s.Color)
		}
		shapes = append(shapes, s)
	}
	return shapes, nil
}

// drawing returns what a game draws, in metres with Y up, to the millimetre.
func (l *reader) drawing(v setting.Value) (setting.Value, error) {
	shapes, err := readShapes(v)
	drawn := setting.ListValue()
	for _, s := range shapes {
		points, radius := setting.ListValue(), s.Radius/l.Scale
		for _, p := range s.Points {
			at := l.point(p.X, p.Y)
			if max(math.Abs(at.X), math.Abs(at.Y), radius) > scenes.MaxCoordinate {
				return drawn, fmt.Errorf("a shape is beyond the limit of %d m", int(scenes.MaxCoordinate))
			}
			points.List = append(points.List, setting.VecValue(geom.V(figure.Round(at.X, 3), figure.Round(at.Y, 3))))
		}
		var shape setting.Value
		switch {
		case s.Radius > 0:
			shape = with(with(shape, points.List[0], "circle", "at"), setting.NumberValue(max(figure.Round(radius, 3), 0.001)), "circle", "radius")
		case s.Text != "":
			shape = with(with(shape, points.List[0], "text", "at"), setting.TextValue(s.Text), "text", "text")
		default:
			shape = with(shape, points, "line")
		}
		if s.Color != "" {
			shape = with(shape, setting.TextValue(s.Color), "color")
		}
		drawn.List = append(drawn.List, shape)
	}
	return drawn, err
}

// with returns v with x at a path.
func with(v, x setting.Value, path ...string) setting.Value { return v.With(path, x) }
