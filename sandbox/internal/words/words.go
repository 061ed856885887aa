// Package words writes numbers and places for the sentences of
// explanations and checks.
package words

import (
	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
)

// Awareness writes an agent's awareness, so that it never seems to have reached the next tier, or to be none.
func Awareness(a alert.State) string {
	return figure.Beside(a.Awareness, min(a.Tier+1, alert.Combat).Threshold())
}

// Value writes a blackboard value, with its numbers to at most three decimals.
func Value(v setting.Value) string {
	if v.Form == setting.IsNull {
		return "empty"
	}
	return Rounded(v).String()
}

// Rounded returns a blackboard value with its numbers to at most three decimals.
func Rounded(v setting.Value) setting.Value {
	switch {
	case v.Form == setting.IsNumber:
		return setting.NumberValue(figure.Round(v.Number, 3))
	case v.Form == setting.IsList && len(v.List) == 2:
		return setting.VecValue(geom.V(figure.Round(v.List[0].Number, 3), figure.Round(v.List[1].Number, 3)))
	}
	return v
}
