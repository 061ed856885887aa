package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sightline/ai/setting"
	"sightline/internal/textfile"
	"sightline/scenes"
	"sightline/scenes/level"
	"sightline/ui/internal/desk"
)

// carried is the scripts of a scene that came out of a recording. They are on no disk until the scene is saved.
type carried struct {
	texts   map[string]string // by the names that the recording gives them, which may be any path
	trusted bool
}

// read stands in for the disk, so that the scene reads no file, and runs no script without consent.
func (c *carried) read(name string) ([]byte, error) {
	text, ok := c.texts[name]
	switch {
	case !ok:
		return nil, fmt.Errorf("%s is not part of the recording", name)
	case !c.trusted:
		return nil, fmt.Errorf("%s is a script of the recording, which runs only when trusted", name)
	}
	return []byte(text), nil
}

// mention is a place where a scene names a file.
type mention struct {
	path []string
	name string
}

// fileMentions returns where v, which is at the path at, names a script, a level, art or a file to include.
func fileMentions(v setting.Value, at ...string) (found []mention) {
	key := "." + strings.Join(at, ".")
	if v.Text != "" && (strings.HasSuffix(key, ".file") || key == ".level" || key == ".art" || len(at) > 0 && at[0] == "include") {
		return []mention{{slices.Clone(at), v.Text}}
	}
	for i, item := range v.List {
		found = append(found, fileMentions(item, append(at, strconv.Itoa(i))...)...)
	}
	for _, e := range v.Map {
		found = append(found, fileMentions(e.Value, append(at, e.Key)...)...)
	}
	return found
}

// mentions returns where a scene names the scripts. c may be nil.
func (c *carried) mentions(scene setting.Value) []mention {
	if c == nil {
		return nil
	}
	return slices.DeleteFunc(fileMentions(scene), func(m mention) bool {
		_, ok := c.texts[m.name]
		return !ok
	})
}

// named returns the scripts that a document names, in order.
func (c *carried) named(doc *scenes.Document) []string {
	names := map[string]bool{}
	for _, m := range c.mentions(doc.Value()) {
		names[m.name] = true
	}
	return slices.Sorted(maps.Keys(names))
}

// saveAs saves a document with its scripts beside it, and returns their file names. On an error nothing changes.
func (c *carried) saveAs(doc *scenes.Document, file string) (saved []string, err error) {
	var made []string
	doc.Begin("Save as")
	defer func() {
		if err == nil {
			doc.End()
			return
		}
		for _, script := range made {
			_ = os.Remove(script)
		}
		doc.Cancel()
	}()
	places := map[string]string{}
	for _, name := range c.named(doc) {
		script, isNew, err := place(filepath.Dir(file), name, c.texts[name])
		if isNew {
			made = append(made, script)
		}
		if err != nil {
			return nil, err
		}
		places[name], saved = script, append(saved, filepath.Base(script))
	}
	for _, m := range c.mentions(doc.Value()) {
		// The way there is from the document's present folder. SaveAs then makes it a bare name.
		way := level.Source{File: places[m.name]}.From(filepath.Dir(doc.Name()))
		if err := doc.Set(m.path, setting.TextValue(way.File)); err != nil {
			return nil, err
		}
	}
	return saved, doc.SaveAs(file)
}

// place puts a script in a folder, under a name that is free or already holds the same text.
func place(dir, name, text string) (file string, isNew bool, err error) {
	stem := stemOf(name)
	for n := 1; ; n++ {
		file = filepath.Join(dir, stem+".star")
		if n > 1 {
			file = filepath.Join(dir, fmt.Sprintf("%s-%d.star", stem, n))
		}
		w, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			_, err = io.WriteString(w, text)
			return file, true, errors.Join(err, w.Sync(), w.Close())
		} else if !errors.Is(err, fs.ErrExist) {
			return "", false, err
		}
		if info, err := os.Lstat(file); err == nil && info.Mode().IsRegular() {
			if there, err := textfile.Read(file, int64(len(text))); err == nil && string(there) == text {
				return file, false, nil
			}
		}
	}
}

// stemOf makes a plain file name, with no folder or extension, of whatever a recording calls a script.
func stemOf(name string) string {
	const longest = 50 // characters
	base := baseOf(name)
	letters := []rune(strings.TrimSuffix(base, path.Ext(base)))
	letters = letters[:min(len(letters), longest)]
	for i, r := range letters {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' {
			letters[i] = '-'
		}
	}
	// IsLocal refuses an empty name, and on Windows a device's.
	if stem := strings.Trim(string(letters), "-"); filepath.IsLocal(stem) {
		return stem
	}
	return "script"
}

func baseOf(name string) string { return path.Base(strings.ReplaceAll(name, `\`, "/")) }

// download hands a browser the scripts, under the names by which a dropped scene finds them.
func (c *carried) download(doc *scenes.Document) (saved []string, err error) {
	for _, name := range c.named(doc) {
		saved = append(saved, baseOf(name))
		err = errors.Join(err, desk.WriteFile(baseOf(name), func(w io.Writer) error {
			_, err := io.WriteString(w, c.texts[name])
			return err
		}))
	}
	return saved, err
}
