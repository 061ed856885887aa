package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/scenes"
	"sightline/ui/internal/chart"
	"sightline/ui/internal/hunt"
)

// subjects opens every file, in each variant that is asked for.
func (c *huntCommand) subjects(e *env) (subjects []hunt.Subject, err error) {
	if err := (changes{Set: c.Set}).checkForm(); err != nil {
		return nil, err
	}
	var paths []string
	for _, name := range c.Files {
		files, err := c.huntable(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		paths = append(paths, files...)
	}
	var onto *scenes.Scene
	if c.Onto != "" {
		if onto, err = loadOnto("--onto", c.Onto); err == nil {
			onto, err = changes{Set: c.Set, Variant: c.Variant}.scene(onto)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, path := range playable(paths) {
		open := c.openSource
		if trace.Detect(path) {
			open = c.openTrace
		}
		more, err := open(e, path, onto)
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, more...)
	}
	if len(subjects) == 0 {
		return nil, errors.New("no file is left to hunt through")
	}
	return subjects, nil
}

// huntable is checkable, with a folder's traces too. A table counts as one only if there is a scene to play it onto.
// What an earlier hunt wrote in the folder is left out.
func (c *huntCommand) huntable(name string) ([]string, error) {
	files, err := checkable(name)
	if info, unread := os.Stat(name); unread != nil || !info.IsDir() {
		return files, err
	}
	unread := filepath.WalkDir(name+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch hidden := err == nil && strings.HasPrefix(entry.Name(), ".") && filepath.Clean(path) != filepath.Clean(name); {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && trace.Detect(path) && (c.Onto != "" || !strings.HasSuffix(extension(path), "sv")):
			files = append(files, path)
		}
		return nil
	})
	files = slices.DeleteFunc(files, func(path string) bool {
		return isSameFile(path, c.Onto) || c.Output != "" && isSameFile(filepath.Dir(path), c.Output) && isFinding(path)
	})
	if slices.Sort(files); len(files) == 0 {
		return nil, cmp.Or(unread, err)
	}
	return files, unread
}

// isFinding reports whether a file is a recording that a hunt wrote, and to which nobody has added a bookmark.
func isFinding(path string) bool {
	r, err := replay.Open(path, replay.Options{})
	if err != nil {
		return false
	}
	defer r.Close()
	marks := r.Bookmarks()
	return len(marks) == 1 && strings.HasPrefix(marks[0].Name, hunt.BookmarkPrefix)
}

func (c *huntCommand) openSource(e *env, path string, onto *scenes.Scene) (subjects []hunt.Subject, err error) {
	source, err := c.open(e, path)
	if err != nil {
		return nil, err
	}
	if source.Recording != nil {
		s, err := c.playtest(path, source.Recording, onto)
		return []hunt.Subject{s}, err
	}
	variants := []string{c.Variant}
	if c.Variant == scenes.AllVariants {
		variants = append([]string{""}, source.Scene.Variants.Names()...)
	}
	for _, variant := range variants {
		if _, err := source.Scene.WithVariant(variant); err != nil && (len(c.Files) > 1 || c.Files[0] != path) {
			e.notef("%s is left out: %v", path, err)
			continue
		}
		scene, err := changes{Set: c.Set, Variant: variant}.scene(source.Scene)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		subjects = append(subjects, hunt.Subject{Name: path, Variant: scene.AppliedVariant, Source: replay.Source{Scene: scene}})
	}
	return subjects, nil
}

// playtest returns a recording as a subject. It is watched as it was played, so only the hunt's own settings can change.
func (c *huntCommand) playtest(name string, r *replay.Recording, onto *scenes.Scene) (hunt.Subject, error) {
	s := hunt.Subject{Name: name, Variant: r.Scene().AppliedVariant, Source: replay.Source{Scene: r.Scene(), Recording: r}}
	if onto != nil {
		s.Rules = &onto.Hunt
		return s, nil
	}
	if slices.ContainsFunc(c.Set, func(arg string) bool { return !strings.HasPrefix(arg, "hunt.") }) {
		return s, fmt.Errorf("%s is watched as it was played, so --set can change only the settings under hunt", name)
	}
	scene, err := changes{Set: c.Set}.scene(s.Scene)
	if err == nil {
		s.Rules = &scene.Hunt
	}
	return s, err
}

func (c *huntCommand) openTrace(e *env, path string, onto *scenes.Scene) (subjects []hunt.Subject, err error) {
	o, err := c.Units.options()
	if err != nil {
		return nil, err
	}
	t, err := trace.Open(path, onto, o)
	if errors.Is(err, trace.ErrNoScene) {
		return nil, fmt.Errorf("%s is a trace, and needs --onto SCENE for its walls and sensors", path)
	} else if err != nil {
		return nil, err
	}
	tolerance, _ := verdictFlags{}.tolerance() // the usual one, which is never refused
	err = t.Play(e.ctx, c.watched(e, path), tolerance, func(r *trace.Run) error {
		s, err := c.playtest(runFile(path, len(subjects)+1), r.Session().Recording(), onto)
		subjects = append(subjects, s)
		return err
	})
	return subjects, err
}

// makeFolder makes the folder that -o names, so that a bad one is refused before any work is done.
func (c *huntCommand) makeFolder() error {
	if c.Output == "" {
		return nil
	}
	if err := os.MkdirAll(c.Output, 0o777); err != nil {
		return fmt.Errorf("-o takes a folder: %w", err)
	}
	return nil
}

// cacheFolder returns a folder for one hunt's files in the user's cache, and deletes those of hunts a month old.
func cacheFolder(id string) (string, error) {
	const month = 30 * 24 * time.Hour
	cache, err := os.UserCacheDir()
	hunts := filepath.Join(cache, "sightline", "hunts")
	if err != nil || os.MkdirAll(filepath.Join(hunts, id), 0o777) != nil {
		return os.MkdirTemp("", "sightline-hunt-")
	}
	earlier, _ := os.ReadDir(hunts) // what can't be cleared does no harm
	for _, entry := range earlier {
		if info, err := entry.Info(); err == nil && entry.Name() != id && time.Since(info.ModTime()) > month {
			_ = os.RemoveAll(filepath.Join(hunts, entry.Name()))
		}
	}
	return filepath.Join(hunts, id), nil
}

// write saves each finding's recording, and has the finding name it by its path.
func (c *huntCommand) write(e *env, r *hunt.Report, subjects []hunt.Subject) (err error) {
	folder, findings := c.Output, slices.Concat(r.Findings, r.Accepted)
	if folder == "" && len(findings)+len(r.Noticed) > 0 {
		folder, err = cacheFolder(r.ID)
	}
	for i := 0; i < len(findings) && err == nil; i++ {
		f := findings[i]
		f.Recording = filepath.Join(folder, f.Recording)
		if save := func() error { return f.Run.Save(f.Recording) }; isFinding(f.Recording) {
			err = cmp.Or(e.ctx.Err(), save())
		} else {
			err = cmp.Or(e.ctx.Err(), e.backingUp(f.Recording, save))
		}
	}
	if err != nil || len(r.Noticed) == 0 || r.Shards > 0 {
		return err
	}
	return writeNoticed(e, folder, r.Noticed, subjects)
}

// writeNoticed writes where players were first noticed: as JSON, and as a picture of each level.
func writeNoticed(e *env, folder string, noticed []hunt.Noticed, subjects []hunt.Subject) error {
	var levels []string
	for _, n := range noticed {
		if !slices.Contains(levels, n.Level) {
			levels = append(levels, n.Level)
		}
	}
	for _, level := range levels {
		here := slices.DeleteFunc(slices.Clone(noticed), func(n hunt.Noticed) bool { return n.Level != level })
		path := filepath.Join(folder, "noticed.png")
		if len(levels) > 1 {
			path = filepath.Join(folder, hunt.FileName("noticed", level)+".png")
		}
		if err := e.writePicture(path, chart.NoticedPicture(here, subjects[here[0].Subject].Recording.NewPlayer().Frame())); err != nil {
			return err
		}
		e.notef("wrote %s", path)
	}
	return e.writeReport(filepath.Join(folder, "noticed.json"), func(w io.Writer) error {
		out := json.NewEncoder(w)
		out.SetIndent("", "  ")
		return out.Encode(map[string][]hunt.Noticed{"noticed": noticed})
	}, `"noticed"`)
}
