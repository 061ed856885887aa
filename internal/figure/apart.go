package figure

import (
	"math"
	"strconv"
)

// finest is the most decimals that are written. What differs by less is rounding error.
const finest = 8

func decimal(x float64, decimals int) string {
	return strconv.FormatFloat(Round(x, decimals), 'f', -1, 64)
}

// Amount is [Number] for a strength or a share, where a little is not the same as none: 0.003 is not written as 0.
func Amount(x float64) string { return Beside(x, 0) }

// Share is [Amount] with at least two decimals, so that a label keeps its width as it changes.
func Share(x float64) string {
	if Round(x, 2) == 0 && Amount(x) != "0" {
		return Amount(x)
	}
	return strconv.FormatFloat(x, 'f', 2, 64)
}

// Beside is [Number] for a value that is held against another. It has as many more
// decimals as tell the two apart, so that 8.001 is not "8, beyond 8".
func Beside(x, other float64) string {
	for decimals := 2; decimals <= finest; decimals++ {
		vanishes := math.Abs(x) >= math.Pow10(-finest) && Round(x, decimals) == 0
		if !vanishes && (x == other || Round(x, decimals) != Round(other, decimals)) {
			return decimal(x, decimals)
		}
	}
	return Number(x)
}
