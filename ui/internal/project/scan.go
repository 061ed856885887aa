// Package project is a folder of levels, saved checks and recordings, each with its result, and what has changed
// since some earlier results.
//
//   - List the files: [Scan], [Checkable], [Lister], [Options.Needs].
//   - Play them: [Run].
//   - Ask what a change broke: [Accepted], [Compare], [Report.Accept].
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sightline/internal/textfile"
	"sightline/scenes"
)

// Kind is what a file is to its project.
type Kind string

// The kinds of file.
const (
	Level     Kind = "level"
	Check     Kind = "check" // a scene that is pinned, or is in a folder called checks
	Recording Kind = "recording"
	Shared    Kind = "shared" // it is included, and has nothing of its own to play
)

// File is one file of a project.
type File struct {
	Path string
	Name string // from the project's folder, with slashes
	Kind Kind
}

// Checkable returns the scenes and recordings in and under a folder, leaving out what is hidden.
func Checkable(folder string) ([]string, error) { return new(Lister).List(folder) }

// Lister is [Checkable] for a folder that is listed again and again. It reads only the files that have changed.
type Lister struct{ scenes map[string]bool } // by [Stamp]

// Stamp returns a text that changes when a file does.
func Stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return path
	}
	return fmt.Sprint(path, " ", info.Size(), info.ModTime().UnixNano())
}

// List returns the scenes and recordings that are in and under a folder now.
func (l *Lister) List(folder string) (files []string, err error) {
	known := l.scenes
	l.scenes = map[string]bool{}
	mayBeScene := func(path string) bool {
		stamp := Stamp(path)
		is, read := known[stamp]
		l.scenes[stamp] = is || !read && MayBeScene(path)
		return l.scenes[stamp]
	}
	err = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch extension := strings.ToLower(filepath.Ext(path)); {
		case err != nil:
			return err
		case strings.HasPrefix(entry.Name(), ".") && filepath.Clean(path) != filepath.Clean(folder):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir() || entry.Name() == AcceptedName:
		case extension == ".slr" || (slices.Contains([]string{".yaml", ".yml", ".json"}, extension) && mayBeScene(path)):
			files = append(files, path)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = errors.New("there are no scenes or recordings in this folder")
	}
	return files, err
}

// MayBeScene tells scenes, even broken ones, from the other YAML and JSON in a folder, such as levels.
func MayBeScene(path string) bool {
	const largest = 64 << 20 // as for a scene
	raw, err := textfile.Read(path, largest)
	text := strings.ReplaceAll(string(raw), "\x00", "") // enough to find a word in UTF-16
	return err != nil || slices.ContainsFunc([]string{"sightline:", `"sightline"`, "\nexpect:"}, func(key string) bool { return strings.Contains(text, key) })
}

// Scan lists a folder's files in order of name, with those that they include from anywhere.
func Scan(folder string) ([]File, error) {
	paths, err := Checkable(folder)
	if err != nil {
		return nil, err
	}
	files := Classify(paths)
	root, _ := filepath.Abs(folder) // without it, a name is the whole path
	for i, file := range files {
		whole, _ := filepath.Abs(file.Path)
		if name, err := filepath.Rel(root, whole); err == nil {
			files[i].Name = filepath.ToSlash(name)
		}
		if file.Kind == Level && strings.Contains("/"+files[i].Name, "/checks/") {
			files[i].Kind = Check
		}
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return files, nil
}

// Classify says what each of some files is, in the same order. After them come any others that they include.
func Classify(paths []string) (files []File) {
	var included []string
	playable := map[string]bool{}
	for _, path := range paths {
		file := File{Path: path, Name: filepath.ToSlash(path), Kind: Level}
		if strings.EqualFold(filepath.Ext(path), ".slr") {
			file.Kind = Recording
		} else if doc, err := scenes.OpenDocument(path); err == nil { // playing it says what is wrong
			has := func(key string) bool {
				_, given := doc.Value().Get(key)
				return given
			}
			if pinned, _ := doc.Value().Get("pinned"); pinned.Bool {
				file.Kind = Check
			}
			playable[path] = has("expect") || has("objects") || has("level")
			if has("include") {
				_, _ = doc.Resolve()
				included = append(included, doc.Includes()...)
			}
		}
		files = append(files, file)
	}
	slices.Sort(included)
	included = slices.Compact(included)
	for i, file := range files {
		whole, _ := filepath.Abs(file.Path)
		if at, found := slices.BinarySearch(included, whole); found {
			included = slices.Delete(included, at, at+1)
			if !playable[file.Path] {
				files[i].Kind = Shared
			}
		}
	}
	for _, path := range included {
		files = append(files, File{Path: path, Name: filepath.ToSlash(path), Kind: Shared})
	}
	return files
}
