package filelock

import (
	"errors"

	"golang.org/x/sys/windows"
)

// A lock here keeps readers out, so it is on a byte far past the end of the file.
func heldElsewhere(fd uintptr) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	return errors.Is(windows.LockFileEx(windows.Handle(fd), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: 1 << 30}), windows.ERROR_LOCK_VIOLATION)
}
