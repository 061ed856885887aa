package export

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
)

// Conventions say how the numbers of an export are to be read. Times are always seconds.
type Conventions struct {
	Length     string  `json:"length"`          // the unit: m, px or unit
	PerMetre   float64 `json:"units_per_metre"` // how many of it make a metre
	YAxis      string  `json:"y_axis"`          // up or down
	Angle      string  `json:"angle"`           // the unit: deg or rad
	Rotation   string  `json:"rotation"`        // from +X, as seen on the screen: anticlockwise or clockwise
	ConeAngles string  `json:"cone_angles"`     // full, or half under the name half_NAME
}

var engines = setting.Map[Conventions]{
	{Name: "godot", Value: Conventions{Length: "px", PerMetre: 64, YAxis: "down", Angle: "rad", Rotation: "clockwise", ConeAngles: "half"}},
	{Name: "unity", Value: Conventions{Length: "unit", PerMetre: 1, YAxis: "up", Angle: "deg", Rotation: "anticlockwise", ConeAngles: "half"}},
	{Name: "plain", Value: Conventions{Length: "m", PerMetre: 1, YAxis: "up", Angle: "deg", Rotation: "anticlockwise", ConeAngles: "full"}},
}

// conventionsOf returns an engine's conventions, at its usual scale if scale is 0.
func conventionsOf(engine string, scale float64) (Conventions, error) {
	const leastScale, mostScale = 0.001, 100_000
	c, ok := engines.Get(engine)
	switch {
	case !ok:
		return c, fmt.Errorf("unknown engine %q%s; it can be %s", engine, setting.Suggest(engine, engines.Names()), setting.OneOf(engines.Names()))
	case scale == 0 || scale == c.PerMetre:
	case !(scale >= leastScale && scale <= mostScale):
		return c, fmt.Errorf("the scale is %v, and must be from %v to %v units a metre", scale, leastScale, mostScale)
	case c.Length == "m":
		c.Length, c.PerMetre = "unit", scale
	default:
		c.PerMetre = scale
	}
	return c, nil
}

// tidy drops the last digits of a conversion's rounding, and the sign of zero.
func tidy(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 12, 64), 64) // it reads whatever it writes
	return x + 0
}

// turned returns a Y or a bearing as the engine has it.
func (c *Conventions) turned(x float64) float64 {
	if c.YAxis == "down" {
		return 0 - x
	}
	return x
}

// factor returns what converts a number in one of Sightline's units, and the unit that it then has.
func (c *Conventions) factor(unit string) (float64, string) {
	above, below, _ := strings.Cut(unit, "/")
	factor := 1.0
	switch {
	case above == "m":
		factor, above = c.PerMetre, c.Length
	case above == "deg" && c.Angle == "rad":
		factor, above = math.Pi/180, c.Angle
	}
	switch below {
	case "":
		return factor, above
	case "m":
		return factor / c.PerMetre, above + "/" + c.Length
	default:
		return factor, above + "/" + below
	}
}

func (c *Conventions) length(metres float64) float64 { return tidy(metres * c.PerMetre) }

func (c *Conventions) bearing(degrees float64) float64 {
	factor, _ := c.factor("deg")
	return tidy(c.turned(degrees) * factor)
}

func (c *Conventions) vector(v geom.Vec, factor float64) geom.Vec {
	return geom.V(tidy(v.X*factor), tidy(c.turned(v.Y)*factor))
}

func (c *Conventions) point(v geom.Vec) geom.Vec { return c.vector(v, c.PerMetre) }

// shape returns a shape as a map with its type, or null for none.
func (c *Conventions) shape(s geom.Shape) setting.Value {
	entries := []setting.Entry{{Key: "type", Value: setting.TextValue(s.Kind.String())}}
	add := func(key string, v setting.Value) { entries = append(entries, setting.Entry{Key: key, Value: v}) }
	switch s.Kind {
	case geom.None:
		return setting.Value{}
	case geom.Circle:
		add("radius", setting.NumberValue(c.length(s.Radius)))
	case geom.Box:
		add("size", setting.VecValue(geom.V(c.length(s.Size.X), c.length(s.Size.Y))))
	case geom.Capsule:
		add("radius", setting.NumberValue(c.length(s.Radius)))
		add("length", setting.NumberValue(c.length(s.Length)))
	default:
		var points []setting.Value
		for _, p := range s.Points {
			points = append(points, setting.VecValue(c.point(p)))
		}
		add("points", setting.ListValue(points...))
	}
	return setting.MapValue(entries...)
}
