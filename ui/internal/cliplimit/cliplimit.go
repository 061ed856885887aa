// Package cliplimit refuses a GIF that would take hours to draw, or more memory than its viewers have.
package cliplimit

import (
	"fmt"
	"math"

	"sightline/internal/figure"
)

// The longest clip is ten minutes at the usual size and rate.
const (
	mostSide   = 4096 // of a square frame, in pixels
	mostFrames = 12_000
	mostPixels = mostFrames * 1280 * 800 // in all its frames
)

// Check says why a clip of a size in pixels, a length in seconds and a rate is too large, if it is.
func Check(width, height, seconds, fps float64) error {
	if width*height > mostSide*mostSide {
		return fmt.Errorf("a clip of %.0f by %.0f pixels is over the limit of %d by %[3]d, or as many in another shape", width, height, mostSide)
	}
	if longest := math.Floor(min(mostFrames, mostPixels/(width*height)) / fps); seconds > longest {
		return fmt.Errorf("a clip of %s s is over the limit, which is %.0f s at this size and rate", figure.Number(seconds), longest)
	}
	return nil
}
