package atomicfile

import (
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

const tempPrefix, tempSuffix = ".sightline-", ".tmp"

// temp holds the new contents until they are whole. Where the system allows, it
// has no name until then, so that a kill leaves nothing behind.
type temp struct {
	*os.File
	name    string
	unnamed bool
}

func createTemp(folder string, mode fs.FileMode) (t temp, err error) {
	t.name = folder + tempPrefix + rand.Text() + tempSuffix
	if t.File, err = openUnnamed(folder+".", mode); err == nil {
		t.unnamed = true
		return t, nil
	}
	removeStale(folder)
	t.File, err = os.OpenFile(t.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	return t, err
}

// finish gives the file its name, and closes it.
func (t temp) finish() error {
	if t.unnamed {
		if err := link(t.File, t.name); err != nil {
			return err
		}
	}
	return t.Close()
}

// removeStale deletes the temporary files that killed processes left in a folder.
func removeStale(folder string) {
	const stale = time.Hour // since the last write
	entries, _ := os.ReadDir(folder + ".")
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), tempPrefix) || !strings.HasSuffix(entry.Name(), tempSuffix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > stale {
			_ = os.Remove(folder + entry.Name()) // it is tried again next time
		}
	}
}

// rename moves a file over another in the same folder.
func rename(from, to string) error {
	err := os.Rename(from, to)
	if err == nil || runtime.GOOS != "windows" {
		return cause(err)
	}
	// Only a Root's rename replaces a file that is open, such as the recording in the window.
	folder, unopened := os.OpenRoot(filepath.Dir(to))
	if unopened != nil {
		return cause(err)
	}
	defer func() { _ = folder.Close() }()
	return cause(folder.Rename(filepath.Base(from), filepath.Base(to)))
}
