//go:build unix && !aix

package filelock

import (
	"errors"

	"golang.org/x/sys/unix"
)

func heldElsewhere(fd uintptr) bool {
	return errors.Is(unix.Flock(int(fd), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}
