// Package clamp keeps a number within a range.
package clamp

// To returns x, or the nearer of low and high if it is outside them. NaN gives
// low. It is quicker than min and max, which must look for NaN and -0.
func To(x, low, high float64) float64 {
	if x > high {
		return high
	}
	if x > low {
		return x
	}
	return low
}
