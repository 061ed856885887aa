// Package atexit ends the process while its work is still going on, as after Ctrl-C, and leaves the files whole.
package atexit

import (
	"fmt"
	"os"
	"slices"
	"sync"
)

var (
	mu      sync.Mutex
	pending []*func()
	exiting sync.Mutex
)

// Register has [Exit] call f, unless unregister is called first. f runs beside the work that registered it.
func Register(f func()) (unregister func()) {
	mu.Lock()
	defer mu.Unlock()
	pending = append(pending, &f)
	return func() {
		mu.Lock()
		defer mu.Unlock()
		pending = slices.DeleteFunc(pending, func(other *func()) bool { return other == &f })
	}
}

// Exit calls what is registered, the latest first, prints any last words, and ends the process. A second caller
// waits for the end.
func Exit(code int, words string) {
	exiting.Lock()
	for f := pop(); f != nil; f = pop() {
		f()
	}
	if words != "" {
		fmt.Fprintln(os.Stderr, words)
	}
	os.Exit(code)
}

// pop takes the latest function. If there is none it keeps the lock, so that no more work can begin.
func pop() func() {
	mu.Lock()
	if len(pending) == 0 {
		return nil
	}
	defer mu.Unlock()
	f := *pending[len(pending)-1]
	pending = pending[:len(pending)-1]
	return f
}
