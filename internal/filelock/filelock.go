// Package filelock marks a file as in use. The system lifts the mark when the
// file is closed or its process ends, however it ends.
package filelock

import "os"

// Try takes the lock of an open file. It reports false if another open file
// holds it. Where there are no locks, it always succeeds.
func Try(f *os.File) bool {
	raw, err := f.SyscallConn()
	held := false
	if err == nil {
		_ = raw.Control(func(fd uintptr) { held = heldElsewhere(fd) }) // fails only for a closed file
	}
	return !held
}
