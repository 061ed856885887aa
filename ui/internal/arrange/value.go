package arrange

import (
	"strconv"

	"sightline/ai/behavior"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/scenes"
	"sightline/ui/internal/model"
)

// Tidy rounds a point to the millimetre.
func Tidy(v geom.Vec) geom.Vec { return geom.V(model.Round(v.X), model.Round(v.Y)) }

// Number returns x as a short value.
func Number(x float64) setting.Value { return setting.NumberValue(model.Round(x)) }

// Point returns v as a short value.
func Point(v geom.Vec) setting.Value { return setting.VecValue(Tidy(v)) }

// Shape returns s as a short value.
func Shape(s geom.Shape) setting.Value {
	points := s.Points
	s.Radius, s.Length, s.Size, s.Points = model.Round(s.Radius), model.Round(s.Length), Tidy(s.Size), nil
	for _, p := range points {
		s.Points = append(s.Points, Tidy(p))
	}
	return setting.ShapeValue(s)
}

// Path returns a timed path as a scene writes it.
func Path(path []scenes.PathPoint) setting.Value {
	if len(path) == 0 {
		return setting.ListValue()
	}
	return setting.Encode(setting.Of[scenes.Object]().Field("path"), &path, setting.Names{})
}

// Stops returns the points of a patrol as a scene writes them.
func Stops(stops []behavior.Stop) setting.Value {
	return setting.Encode(setting.Of[behavior.Patrol]().Field("points"), &stops, setting.Names{})
}

// Set returns the change of one setting.
func Set(path string, v setting.Value) model.Tunings { return model.Tunings{{Name: path, Value: v}} }

// With returns a map with a key set.
func With(v setting.Value, key string, x setting.Value) setting.Value {
	return v.With([]string{key}, x)
}

func valueAt(v setting.Value, path ...string) setting.Value {
	v, _ = v.Get(path...)
	return v
}

func wordAt(v setting.Value, path ...string) string {
	word, _ := valueAt(v, path...).Word()
	return word
}

func entry(list string, index int, more ...string) []string {
	return append([]string{list, strconv.Itoa(index)}, more...)
}
