package scenes

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/internal/atomicfile"
	"sightline/internal/textfile"
	"sightline/scenes/level"
)

// followLevels rewrites relative paths to levels so that they still lead there from another folder.
func (d *Document) followLevels(to string) error {
	from := filepath.Dir(d.Name())
	for _, at := range [][]string{{"level"}, {"level", "file"}, {"art"}, {"art", "file"}} {
		v := field(d.Value(), at...)
		if v.Form != setting.IsText || filepath.IsAbs(v.Text) {
			continue
		}
		moved := level.Source{File: v.Text}.In(from).From(to)
		if err := d.Set(at, setting.TextValue(moved.File)); err != nil {
			return err
		}
	}
	return nil
}

// followScripts keeps the document's scripts reachable from another folder. It enters the new names in renamed,
// and returns the files that it made, even with an error.
func (d *Document) followScripts(to string, renamed map[string]string) (copies []string, err error) {
	from := filepath.Dir(d.Name())
	for _, at := range appendScriptMentions(nil, d.Value(), nil) {
		name := field(d.Value(), at...).Text
		file, moved := besideScene(from, name), name
		if text, missing := readShipped(name); missing == nil && (d.IsShipped() || !exists(file)) {
			if moved = placeFor(to, name, text); !exists(filepath.Join(to, moved)) {
				if err := atomicfile.Write(filepath.Join(to, moved), text); err != nil {
					return copies, err
				}
				copies = append(copies, filepath.Join(to, moved))
			}
		} else if !d.IsShipped() && !filepath.IsAbs(name) {
			moved = level.Source{File: file}.From(to).File
		}
		if moved != name {
			renamed[name] = moved
			if err := d.Set(at, setting.TextValue(moved)); err != nil {
				return copies, err
			}
		}
	}
	return copies, nil
}

// noteRenamed remembers new names of scripts, also for those that were renamed before.
func (d *Document) noteRenamed(renamed map[string]string) {
	now := maps.Clone(renamed)
	for first, last := range d.renamed {
		now[first] = cmp.Or(renamed[first], renamed[last], last)
	}
	d.renamed = now
}

// scriptName returns the document's name for a script of a scene that may have been resolved before SaveAs.
func (d *Document) scriptName(name string) string {
	inUse := func(at []string) bool { return field(d.Value(), at...).Text == name }
	if now, ok := d.renamed[name]; ok && !slices.ContainsFunc(appendScriptMentions(nil, d.Value(), nil), inUse) {
		return now
	}
	return name
}

// appendScriptMentions appends the path of each name of a script in v, which is itself at the path at.
func appendScriptMentions(found [][]string, v setting.Value, at []string) [][]string {
	if v.Form == setting.IsText && v.Text != "" && len(at) > 0 && strings.HasSuffix(at[len(at)-1], "file") {
		steps := strings.Split(strings.Join(at, "."), ".") // a set command has several in one key
		if n := len(steps); n > 2 && steps[n-1] == "file" && (steps[n-3] == "sensors" || steps[n-2] == "reload") {
			return append(found, slices.Clone(at))
		}
	}
	for i, item := range v.List {
		found = appendScriptMentions(found, item, append(at, strconv.Itoa(i)))
	}
	for _, e := range v.Map {
		found = appendScriptMentions(found, e.Value, append(at, e.Key))
	}
	return found
}

// placeFor returns a name like the given one that, in a folder, is free or already holds text.
func placeFor(dir, name string, text []byte) string {
	name = path.Base(strings.ReplaceAll(name, `\`, "/"))
	ext := path.Ext(name)
	stem := strings.TrimSuffix(name, ext)
	for n := 2; exists(filepath.Join(dir, name)); n++ {
		if there, err := textfile.Read(filepath.Join(dir, name), maxFileBytes); err == nil && bytes.Equal(there, text) {
			break
		}
		name = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
	return name
}
