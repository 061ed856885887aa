package source

import (
	"math"
	"strconv"
	"strings"
)

// MaxNumber bounds every coordinate and size in a file, in pixels.
const MaxNumber = 1e9

// Number reads the finite number called name.
func (f *Faults) Number(at Place, name, text string) float64 {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	switch {
	case err == nil && math.Abs(x) <= MaxNumber:
		return x
	case err == nil && math.Abs(x) <= math.MaxFloat64:
		f.Failf(at, "%s is %.40s, beyond the limit of %g", name, text, MaxNumber)
	case strings.Contains(text, ","):
		f.Failf(at, "%s must be a number with a decimal point, not %.40q", name, text)
	default:
		f.Failf(at, "%s must be a finite number, not %.40q", name, text)
	}
	return 0
}

// Cells reads exactly count comma-separated whole numbers of 32 bits. The text starts at the place given.
func (f *Faults) Cells(at Place, text string, count int) []uint32 {
	cells := make([]uint32, 0, min(count, len(text)/2+1))
	for i := 0; i < len(text); {
		if separates(text[i]) {
			i++
			continue
		}
		start, n := i, uint64(0)
		for ; i < len(text) && text[i]-'0' <= 9 && n <= math.MaxUint32; i++ {
			n = n*10 + uint64(text[i]-'0')
		}
		if n > math.MaxUint32 || i < len(text) && !separates(text[i]) {
			for i < len(text) && !separates(text[i]) {
				i++
			}
			// Some exporters write flipped tiles as negative numbers, or every number with a fraction.
			x, err := strconv.ParseFloat(text[start:i], 64)
			if err != nil || x != math.Floor(x) || x < math.MinInt32 || x > math.MaxUint32 || x < 0 && x > -1<<27 {
				f.Failf(Place{at.File, at.Offset + start}, "a cell must be a whole number from 0 to %d, not %.40q",
					uint32(math.MaxUint32), text[start:i])
				return nil
			}
			n = uint64(int64(x))
		}
		if len(cells) == count {
			f.Failf(at, "the data has more than the %d cells that its width and height call for", count)
			return nil
		}
		cells = append(cells, uint32(n))
	}
	if len(cells) < count {
		f.Failf(at, "the data has %d cells, but its width and height call for %d", len(cells), count)
		return nil
	}
	return cells
}

func separates(c byte) bool { return c == ',' || c <= ' ' }
