package replay

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sightline/internal/filelock"
)

// DefaultJournal returns the user's own folder for [Options].Journal, or "" if
// there is none. The environment variable SIGHTLINE_JOURNAL overrides it.
func DefaultJournal() string {
	if folder := os.Getenv("SIGHTLINE_JOURNAL"); folder != "" {
		return folder
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "sightline", "journal")
}

// Leftover is the recording of a run whose process crashed or was killed.
type Leftover struct {
	Path  string // for [Open]
	Scene string // its title, which may be empty
	Last  int    // its last tick
	Time  time.Time
}

// Leftovers lists the recordings in a journal folder that no running process
// is writing, the newest first. It leaves out those with no tick to play.
func Leftovers(folder string) ([]Leftover, error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var all []Leftover
	for _, entry := range entries {
		if name := entry.Name(); entry.Type().IsRegular() && strings.HasPrefix(name, journalPrefix) && Detect(name, nil) {
			if l, ok := leftover(filepath.Join(folder, name)); ok {
				all = append(all, l)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Leftover) int { return b.Time.Compare(a.Time) })
	return all, err
}

func leftover(path string) (Leftover, bool) {
	file, err := openShared(path, os.O_RDONLY)
	if err != nil {
		return Leftover{}, false
	}
	defer func() { _ = file.Close() }() // it was only read
	info, err := file.Stat()
	if err != nil || !filelock.Try(file) {
		return Leftover{}, false
	}
	var r Recording
	h, err := r.index(file)
	name, _ := h.Scene.Source.Get("name")
	title, _ := name.Word()
	return Leftover{path, title, r.Last(), info.ModTime()}, err == nil
}

// Discard deletes the file. A Recording that was opened from it stays usable.
func (l Leftover) Discard() error { return os.Remove(l.Path) }
