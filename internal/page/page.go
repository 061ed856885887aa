// Package page keeps the window alive in a browser, where there is one thread and no goroutine is ever interrupted.
// Long work calls [Yield] as it goes. Anywhere else, and in a program with no window of ours, that does nothing.
package page

import (
	"runtime"
	"time"
)

const browser = runtime.GOOS == "js"

// slice is how long work may hold the thread. It is longer than most frames, which do some of the same work.
const slice = 30 * time.Millisecond

var turn time.Time // when the thread was last taken up

// Frame notes that the window has its turn.
func Frame() {
	if browser {
		turn = time.Now()
	}
}

// Yield lets the page draw and take input, if it is due to.
func Yield() {
	if browser && !turn.IsZero() && time.Since(turn) > slice {
		time.Sleep(time.Millisecond)
		turn = time.Now()
	}
}
