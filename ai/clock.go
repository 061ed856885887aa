package ai

import "math"

// TickRate is the number of ticks in a second.
const TickRate = 60

// Ticks returns the whole number of ticks nearest to a time in seconds.
func Ticks(seconds float64) int {
	return int(math.Floor(float64(seconds*TickRate) + 0.5))
}

// Seconds returns the length of a number of ticks.
func Seconds(ticks int) float64 { return float64(ticks) / TickRate }
