package atomicfile

import (
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

const openFiles = "/proc/self/fd"

// openUnnamed creates a file that is in no folder until it is linked. Not every file system can.
func openUnnamed(folder string, mode fs.FileMode) (*os.File, error) {
	if _, err := os.Stat(openFiles); err != nil {
		return nil, err
	}
	return os.OpenFile(folder, os.O_WRONLY|unix.O_TMPFILE, mode)
}

func link(file *os.File, name string) error {
	return unix.Linkat(unix.AT_FDCWD, fmt.Sprint(openFiles, "/", file.Fd()), unix.AT_FDCWD, name, unix.AT_SYMLINK_FOLLOW)
}
