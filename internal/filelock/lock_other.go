//go:build (!unix || aix) && !windows

package filelock

func heldElsewhere(uintptr) bool { return false }
