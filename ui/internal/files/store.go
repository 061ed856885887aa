//go:build !js

package files

import (
	"os"
	"path/filepath"

	"sightline/internal/atomicfile"
	"sightline/internal/filelock"
	"sightline/internal/textfile"
)

// The store holds what the window keeps for itself: its layout and its autosaves. Here it is files in the user's Home.

func storeRead(path string, limit int64) ([]byte, error) { return textfile.Read(path, limit) }

func storeWrite(path string, raw []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, raw)
}

func storeRemove(path string) error { return os.Remove(path) }

// storeList returns the paths in a folder, or none if it can't be read.
func storeList(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		paths = append(paths, filepath.Join(folder, entry.Name()))
	}
	return paths
}

// storeLock takes a new lock, which lasts until it is released or the program ends.
func storeLock(path string) (release func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	lock, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	filelock.Try(lock)                      // nobody else has a file that is new
	return func() { _ = lock.Close() }, nil // it is empty
}

func storeLocked(path string) bool {
	lock, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = lock.Close() }() // it was only read
	return !filelock.Try(lock)
}
