package files

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/scenes"
	"sightline/scenes/level"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/levelpick"
	"sightline/ui/internal/model"
	"sightline/ui/internal/shell"
)

// waiting is a file that does not load, and so has not replaced the open scene. A later drop may bring what it lacks.
type waiting struct {
	name    string
	problem error
	// retry reads it again, with the help of some more files.
	retry func(more []shell.File, o replay.Options) (*Opened, error)
}

// Error implements error, so that a reader can give a waiting file as its outcome.
func (w *waiting) Error() string { return w.problem.Error() }

func (f *files) waitingBanner() []desk.Banner {
	w := f.waiting
	if w == nil {
		return nil
	}
	text := fmt.Sprintf("%s does not load, so %s stays open: %s. If it lacks a file, drop that here, or its folder.", w.name, f.name(), desk.Brief(w.problem))
	choices := []desk.Choice{{Name: "Dismiss", Run: func() { f.waiting = nil }}}
	if !desk.InBrowser {
		again := func() { f.load(w.name, func(o replay.Options) (*Opened, error) { return w.retry(nil, o) }) }
		choices = slices.Insert(choices, 0, desk.Choice{Name: "Try again", Run: again})
	}
	return []desk.Banner{{Name: "Not opened", Severity: imui.Error, Text: text, Choices: choices}}
}

// drop gives some files and folders to the file that waits for them, or else opens the likeliest of them.
func (f *files) drop(dropped []shell.File) {
	if len(dropped) == 1 && trace.Detect(dropped[0].Name) {
		f.traces.Open(dropped[0].FS, dropped[0].Name)
		return
	}
	w, open, draft := f.waiting, f.pile, f.Stage.Draft()
	broken := draft.Problem() != nil
	f.load(dropped[0].Name, func(o replay.Options) (*Opened, error) {
		all, err := unpack(dropped)
		if err != nil {
			return nil, err
		}
		first, rank := likeliest(all)
		if w != nil && (rank >= rankOfDumps || inFolder(first)) {
			opened, err := w.retry(all, o)
			if err == nil || err.Error() != w.Error() || rank == notOpenable {
				return opened, err
			}
		}
		switch {
		case open != nil && (rank == notOpenable || rank == rankOfLevels && broken || rank >= rankOfDumps && open.uses(first)):
			open.add(all)
			return &Opened{Draft: draft}, nil
		case rank == notOpenable && (len(all) != 1 || inFolder(first)):
			return nil, errors.New("there is no scene, recording or level in it")
		case first.Path != "":
			return readOnDisk(first.Path, nil, o)
		}
		return readDropped(first.Name, all, o)
	})
}

// The ranks of files, by how likely each is to be the one to open.
const (
	rankOfRecordings = iota
	rankOfScenes
	rankOfDumps // scenes in JSON, which another scene may link
	rankOfLevels
	notOpenable
)

// likeliest returns the file to open: the first of the best rank, and in a folder the nearest to its top.
func likeliest(files []shell.File) (best shell.File, rank int) {
	rank = notOpenable
	depth := func(file shell.File) int { return strings.Count(file.Name, "/") }
	for i, file := range files {
		if r := rankOf(file); i == 0 || cmp.Or(r-rank, depth(file)-depth(best)) < 0 {
			best, rank = file, r
		}
	}
	return best, rank
}

func inFolder(file shell.File) bool { return strings.Contains(file.Name, "/") }

func rankOf(file shell.File) int {
	extension := strings.ToLower(path.Ext(file.Name))
	switch {
	case !slices.Contains(openable, extension):
		return notOpenable
	case extension == ".slr":
		return rankOfRecordings
	case !slices.Contains([]string{".yaml", ".yml", ".json"}, extension):
		return rankOfLevels
	case extension != ".json" && !inFolder(file):
		return rankOfScenes
	}
	raw, _ := fs.ReadFile(file.FS, file.Name) // what can't be read is no scene
	isScene := bytes.Contains(raw, []byte("sightline"))
	switch {
	case isScene && (extension != ".json" || bytes.Contains(raw, []byte(`"level":`))):
		return rankOfScenes
	case isScene:
		return rankOfDumps
	case level.Detect(file.Name, func(string) ([]byte, error) { return raw, nil }):
		return rankOfLevels
	}
	return notOpenable
}

// readOnDisk is Read, except that a scene that does not load waits. Where it names a file that is missing, and that is
// among the helpers, it is pointed at that one, as an unsaved change.
func readOnDisk(file string, helpers []shell.File, o replay.Options) (*Opened, error) {
	opened, err := Read(file, o)
	if err != nil || opened.level != nil || opened.Problem() == nil {
		return opened, err
	}
	if err := repoint(opened.Draft.Document(), helpers); err != nil {
		return nil, err
	}
	if opened.Problem() == nil {
		return opened, nil
	}
	return nil, &waiting{name: filepath.Base(file), problem: opened.Problem(), retry: func(more []shell.File, o replay.Options) (*Opened, error) {
		return readOnDisk(file, slices.Concat(more, helpers), o)
	}}
}

func repoint(doc *scenes.Document, helpers []shell.File) error {
	dir := filepath.Dir(doc.Name())
	doc.Begin("Find the missing files")
	defer doc.End()
	for _, m := range fileMentions(doc.Value()) {
		found, ok := closest(helpers, m.name)
		if !ok || exists(level.Source{File: m.name}.In(dir).File) {
			continue
		}
		if err := doc.Set(m.path, setting.TextValue(level.Source{File: found.Path}.From(dir).File)); err != nil {
			return err
		}
	}
	return nil
}

// readDropped reads one of some files that have no place on disk. The others are what it may name.
func readDropped(name string, all []shell.File, o replay.Options) (*Opened, error) {
	file, _ := closest(all, name) // it is among them
	p := &pile{folder: path.Dir(file.Name), files: all, texts: map[string][]byte{}}
	opened, err := p.open(file, o)
	if err == nil && opened.level == nil {
		err = opened.Problem()
	}
	if err == nil || opened == nil && !p.missed {
		return opened, err
	}
	return nil, &waiting{name: path.Base(name), problem: err, retry: func(more []shell.File, o replay.Options) (*Opened, error) {
		return readDropped(name, slices.Concat(more, all), o)
	}}
}

// open reads a recording, a level or a scene.
func (p *pile) open(file shell.File, o replay.Options) (*Opened, error) {
	name := path.Base(file.Name)
	raw, err := fs.ReadFile(file.FS, file.Name)
	if err != nil {
		return nil, err
	}
	if replay.Detect(name, raw) {
		rec, err := replay.Read(name, raw, o)
		if err != nil {
			return nil, err
		}
		return recorded(rec, name, false)
	}
	if err := level.Foreign(name); err != nil {
		return nil, err
	}
	opened := &Opened{pile: p}
	if level.Detect(name, p.read) {
		link := level.Link{Source: level.Source{File: name}}
		name = strings.TrimSuffix(name, path.Ext(name)) + ".yaml"
		opened.level = &levelpick.Source{Name: name, Link: link, Read: p.read}
		l, err := level.Open(link, nil, p.read)
		if err != nil {
			return nil, err
		}
		raw = scenes.Format(l.Scene(".", true))
	}
	doc, err := scenes.ParseDocument(name, raw)
	if err != nil {
		return nil, err
	}
	opened.Draft = model.NewDraftWith(doc, nil, p.read)
	return opened, nil
}
