// Package words writes numbers, times and places for the sentences of
// explanations and checks.
package words

import (
	"math"
	"strconv"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
)

// Round returns x to a number of decimals, and never negative zero.
func Round(x float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	if x = math.Round(x*scale) / scale; x == 0 {
		return 0
	}
	return x
}

// Number writes x to at most two decimals.
func Number(x float64) string { return strconv.FormatFloat(Round(x, 2), 'f', -1, 64) }

// Time writes a number of ticks in seconds. Two decimals tell all ticks apart.
func Time(ticks int) string { return Number(ai.Seconds(ticks)) + " s" }

// Place writes a position as (x, y).
func Place(at geom.Vec) string { return "(" + Number(at.X) + ", " + Number(at.Y) + ")" }

// Value writes a blackboard value, with its numbers to at most three decimals.
func Value(v setting.Value) string {
	switch {
	case v.Form == setting.IsNull:
		return "empty"
	case v.Form == setting.IsNumber:
		return setting.NumberValue(Round(v.Number, 3)).String()
	case v.Form == setting.IsList && len(v.List) == 2:
		return setting.VecValue(geom.V(Round(v.List[0].Number, 3), Round(v.List[1].Number, 3))).String()
	}
	return v.String()
}
