package files

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"sightline/ui/internal/shell"
)

// mostDropped bounds the files and folders that are looked at in one drop.
const mostDropped = 20_000

// unpack returns the dropped files, and those in and under the dropped folders, leaving out hidden ones.
func unpack(dropped []shell.File) (all []shell.File, err error) {
	seen := 0
	for _, top := range dropped {
		err := fs.WalkDir(top.FS, top.Name, func(name string, entry fs.DirEntry, err error) error {
			seen++
			hidden := name != top.Name && strings.HasPrefix(path.Base(name), ".")
			switch {
			case seen > mostDropped:
				return fmt.Errorf("it holds more than %d files; drop a smaller folder", mostDropped)
			case err != nil:
				return err
			case hidden && entry.IsDir():
				return fs.SkipDir
			case !hidden && !entry.IsDir():
				file := shell.File{Name: name, FS: top.FS}
				if top.Path != "" {
					file.Path = filepath.Join(top.Path, strings.TrimPrefix(name, top.Name))
				}
				all = append(all, file)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// closest returns the file that a name most likely means: of those with its last part, the first whose path ends most like it.
func closest(files []shell.File, name string) (best shell.File, ok bool) {
	want, most := strings.Split(path.Clean(strings.ReplaceAll(name, `\`, "/")), "/"), 0
	for _, file := range files {
		have, n := strings.Split(file.Name, "/"), 0
		for n < min(len(have), len(want)) && have[len(have)-1-n] == want[len(want)-1-n] {
			n++
		}
		if n > most {
			best, most = file, n
		}
	}
	return best, most > 0
}

// pile stands in for the disk in a browser: it is the files that were dropped with a scene, or after it.
type pile struct {
	folder string       // the scene's, within its drop
	files  []shell.File // the latest drop first

	mu     sync.Mutex        // jobs read too
	texts  map[string][]byte // what has been read, by the name that was asked for
	missed bool              // a name was asked for in vain
}

func (p *pile) read(name string) ([]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if raw, ok := p.texts[name]; ok {
		return raw, nil
	}
	file, ok := closest(p.files, path.Join(p.folder, name))
	if !ok {
		p.missed = true
		return nil, notDropped(name)
	}
	raw, err := fs.ReadFile(file.FS, file.Name)
	if err == nil {
		p.texts[name] = raw
	}
	return raw, err
}

// add takes in a later drop, whose files replace those of the same names.
func (p *pile) add(files []shell.File) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.files = slices.Concat(files, p.files)
	maps.DeleteFunc(p.texts, func(name string, _ []byte) bool {
		_, replaced := closest(files, name)
		return replaced
	})
}

// uses reports whether a file of the same name has been read.
func (p *pile) uses(file shell.File) bool {
	for name := range p.needed() {
		if baseOf(name) == path.Base(file.Name) {
			return true
		}
	}
	return false
}

// needed returns the files that have been read, less the pictures: they are large, and a scene loads without them.
func (p *pile) needed() map[string][]byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	texts := maps.Clone(p.texts)
	maps.DeleteFunc(texts, func(name string, _ []byte) bool {
		return slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"}, strings.ToLower(path.Ext(name)))
	})
	return texts
}

// notDropped is an fs.ErrNotExist for the file of this name.
type notDropped string

func (name notDropped) Error() string { return string(name) + " has not been dropped" }
func (notDropped) Unwrap() error      { return fs.ErrNotExist }
