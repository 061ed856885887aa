package model

import (
	"fmt"
	"runtime/debug"
)

// Fault is a panic that was caught: a mistake in Sightline, and not in the user's files.
type Fault struct{ Cause, Stack string }

// NewFault describes a panic. Call it from the deferred function that recovered, while the stack is still there.
func NewFault(cause any) *Fault {
	return &Fault{Cause: fmt.Sprint(cause), Stack: string(debug.Stack())}
}

func (f *Fault) Error() string { return "internal error: " + f.Cause }
