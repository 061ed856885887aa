// Package figure writes numbers for people to read.
package figure

import (
	"math"
	"strconv"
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

// Count writes a number with its noun, such as "1 row" or "2 rows".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
