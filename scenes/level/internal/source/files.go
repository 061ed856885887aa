// Package source opens a level and the files it refers to, as people save them: in any text encoding, with Windows
// paths, and with references whose letter case differs from the disk's. It also turns offsets into lines for messages.
package source

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"sightline/internal/textfile"
)

// Limits on the files of one level.
const (
	MaxFileBytes  = 64 << 20
	MaxTotalBytes = 128 << 20
	MaxFiles      = 5000
	MaxNesting    = 64 // of XML elements, or JSON objects and arrays
)

// Files opens the files of one level and remembers which they were. Paths use forward slashes.
type Files struct {
	Read  func(path string) ([]byte, error) // nil reads the disk
	Paths []string                          // every text file opened or looked for, in order
	Notes []string                          // files that were found somewhere other than their reference says
	total int
	sums  map[string][sha256.Size]byte
}

// Open reads and decodes the level's main file.
func (f *Files) Open(name string) (*File, error) {
	name = f.spelling(filepath.ToSlash(name))
	f.Paths = append(f.Paths, name)
	raw, err := f.bytes(name)
	if err != nil {
		return nil, err
	}
	return f.decode(name, raw)
}

// Follow opens the file that ref names at from. What says what the file is for, as in "tileset".
func (f *Files) Follow(from Place, what, ref string) (*File, error) {
	if len(f.Paths) >= MaxFiles {
		return nil, from.Errorf("the level refers to more than the limit of %d files", MaxFiles)
	}
	name, raw, moved, err := f.find(from.File.Name, ref)
	if !slices.Contains(f.Paths, name) {
		f.Paths = append(f.Paths, name)
	}
	if err != nil {
		return nil, from.Errorf("cannot read the %s %q: %w", what, ref, err)
	}
	if moved {
		f.Notes = append(f.Notes, fmt.Sprintf("the %s %q is not there; using %s", what, ref, name))
	}
	return f.decode(name, raw)
}

// Binary reads the file that ref names in the file called from. It changes nothing in f.
func (f *Files) Binary(from, ref string) ([]byte, error) {
	_, raw, _, err := f.find(from, ref)
	return raw, err
}

// Beside lists the files in the folder of the file called name. Only the disk can be listed.
func (f *Files) Beside(name string) []string {
	if f.Read != nil {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Dir(name)) // a folder that cannot be listed offers nothing
	var names []string
	for _, e := range entries {
		if !e.IsDir() {
			names = append(names, e.Name())
		}
	}
	return names
}

// Above returns a reference, from the file called name, to the nearest file with an extension in its folder or a few
// above it, or "".
func (f *Files) Above(name, extension string) string {
	const highest = 4
	for n := range highest + 1 {
		up := strings.Repeat("../", n)
		for _, file := range f.Beside(Join(name, up+"file")) {
			if strings.EqualFold(path.Ext(file), extension) && !strings.HasPrefix(file, "._") {
				return up + file
			}
		}
	}
	return ""
}

// Join is the path that ref means in the file called from.
func Join(from, ref string) string {
	ref = strings.ReplaceAll(ref, `\`, "/")
	if absolute(ref) {
		return ref
	}
	return filepath.ToSlash(filepath.Join(filepath.Dir(from), ref))
}

func absolute(ref string) bool {
	return strings.HasPrefix(ref, "/") || len(ref) > 2 && ref[1] == ':' && ref[2] == '/'
}

// find tries the reference as written. An absolute path usually belongs to the machine that saved the level, so its
// ever shorter tails are then tried beside the referring file. Network shares are never contacted.
func (f *Files) find(from, ref string) (name string, raw []byte, moved bool, err error) {
	ref = strings.ReplaceAll(ref, `\`, "/")
	name = Join(from, ref)
	err = fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	if !strings.HasPrefix(ref, "//") {
		name = f.spelling(name)
		raw, err = f.bytes(name)
	}
	if !errors.Is(err, fs.ErrNotExist) || !absolute(ref) {
		return name, raw, false, err
	}
	parts := strings.Split(ref, "/")
	for i := max(1, len(parts)-4); i < len(parts); i++ {
		near := f.spelling(Join(from, path.Join(parts[i:]...)))
		if raw, err := f.bytes(near); err == nil {
			return near, raw, true, nil
		}
	}
	return name, nil, false, err
}

// spelling returns name as the disk spells it, ignoring letter case and how accents are composed, or name itself
// when there is no such file.
func (f *Files) spelling(name string) string {
	if f.Read != nil || len(name) > 4096 {
		return name
	}
	if _, err := os.Stat(name); !errors.Is(err, fs.ErrNotExist) {
		return name
	}
	dir, base := path.Dir(name), norm.NFC.String(path.Base(name))
	if dir == name {
		return name
	}
	dir = f.spelling(dir)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return name
	}
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if strings.EqualFold(norm.NFC.String(e.Name()), base) {
			return path.Join(dir, e.Name())
		}
	}
	return name
}

func (f *Files) bytes(name string) ([]byte, error) {
	if f.Read == nil {
		return textfile.Read(name, MaxFileBytes)
	}
	raw, err := f.Read(name)
	if err == nil && len(raw) > MaxFileBytes {
		return nil, fmt.Errorf("%s: is larger than the limit of %d MiB", name, MaxFileBytes>>20)
	}
	return raw, err
}

func (f *Files) decode(name string, raw []byte) (*File, error) {
	f.total += len(raw)
	if f.total > MaxTotalBytes {
		return nil, fmt.Errorf("%s: the level's files together are larger than the limit of %d MiB", name, MaxTotalBytes>>20)
	}
	if f.sums == nil {
		f.sums = map[string][sha256.Size]byte{}
	}
	f.sums[name] = sha256.Sum256(raw)
	return Decode(name, raw)
}

// Unchanged reports whether every text file still holds what was read from it.
func (f *Files) Unchanged() bool {
	for name, sum := range f.sums {
		if raw, err := f.bytes(name); err != nil || sha256.Sum256(raw) != sum {
			return false
		}
	}
	return true
}
