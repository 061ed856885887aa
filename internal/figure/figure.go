// Package figure writes numbers, times and places for people to read.
package figure

import (
	"math"
	"strconv"
)

// Round returns x to a number of decimals, and never negative zero.
func Round(x float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	x = math.Round(x*scale) / scale
	if x == 0 {
		return 0
	}
	return x
}

// Number writes x to at most two decimals.
func Number(x float64) string { return strconv.FormatFloat(Round(x, 2), 'f', -1, 64) }

// Time writes a number of ticks in seconds. Two decimals tell all ticks apart.
func Time(ticks int) string {
	const tickRate = 60 // ai.TickRate, which this package may not import
	return Number(float64(ticks)/tickRate) + " s"
}

// Place writes a position, such as a geom.Vec, as (x, y).
func Place(at struct{ X, Y float64 }) string { return "(" + Number(at.X) + ", " + Number(at.Y) + ")" }

// Count writes a number with its noun, such as "1 row" or "2 rows".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
