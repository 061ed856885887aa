package check

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/internal/atomicfile"
	"sightline/sandbox/check/internal/excerpt"
	"sightline/sandbox/explain"
	"sightline/sandbox/internal/words"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// Moment is the part of a recording that a check is to keep.
type Moment struct {
	Agent  string
	Target string // may be empty
	Tick   int
	// From and To are the ticks that the check is about. If they are equal, it
	// is the six whole seconds round the moment.
	From, To int
}

// Draft is a small scene that reproduces a moment, not yet saved.
type Draft struct {
	Name string
	// Lines are the proposed checks, each of which passes. Delete those that are not wanted.
	Lines     []Result
	Start     int     // the recording's tick that is the scene's time 0
	Objects   int     // how many the scene has
	Tolerance float64 // metres: the farthest that a path strays from the recording

	source setting.Value
	files  map[string]string
}

// Distil turns a moment of a recording into a pinned scene with expect lines.
// It starts with the fewest objects and the simplest paths, runs the scene, and
// adds detail until the scene does what the recording did.
func Distil(ctx context.Context, r *replay.Recording, m Moment) (*Draft, error) {
	x, err := explain.New(r).Explain(ctx, m.Agent, m.Target, m.Tick)
	if err != nil {
		return nil, err
	}
	if m.From >= m.To {
		m.From, m.To = m.Tick-m.Tick%ai.TickRate-3*ai.TickRate, m.Tick-m.Tick%ai.TickRate+3*ai.TickRate
	}
	m.From, m.To = max(min(m.From, m.Tick), r.First()), min(max(m.To, m.Tick), r.Last())
	cast := involved(x)
	var failed Result
	for _, detail := range excerpt.Details {
		e, err := excerpt.Take(ctx, r, cast, m.From, m.To, detail)
		if err != nil {
			return nil, err
		}
		lines, err := propose(ctx, r, m, e.Start)
		if err != nil {
			return nil, err
		}
		d := &Draft{Name: title(lines), Start: e.Start, Tolerance: detail.Tolerance, source: e.Source, files: e.Files}
		d.source = d.source.With([]string{"caption"}, setting.TextValue(fmt.Sprintf("From %s, %s to %s.", cmp.Or(r.Scene().Name, "a recording"), words.Time(e.Start), words.Time(m.To))))
		for _, line := range lines {
			d.Lines = append(d.Lines, Result{Expect: line})
		}
		if err := d.confirm(ctx); err != nil {
			return nil, err
		}
		i := slices.IndexFunc(d.Lines, func(r Result) bool { return !r.Passed })
		if i < 0 {
			return d, nil
		}
		failed = d.Lines[i]
	}
	return nil, fmt.Errorf("no scene reproduces this moment: even with every object and exact paths, %q fails (%s). Was the recording made with other rules, or cut after the agent was alerted?", failed.Name, failed.Message)
}

// title names a scene by what happens in it, or else by what does not.
func title(lines []scenes.Expect) string {
	line := lines[max(0, slices.IndexFunc(lines, func(line scenes.Expect) bool { return !claim{line}.always() }))]
	line.From, line.To, line.Sensor = 0, nil, ""
	return claim{line}.String()
}

// involved returns the ids that an explanation names, the agent first.
func involved(x *explain.Explanation) []string {
	ids := []string{x.Agent, x.Target}
	for _, s := range x.Sensors {
		for _, g := range s.Gates {
			ids = append(ids, g.Objects...)
		}
	}
	for _, link := range x.Chain.Links {
		ids = append(ids, link.Object, link.Target, link.Source)
	}
	return ids
}

// confirm runs the draft's own text, and keeps the result of each line.
func (d *Draft) confirm(ctx context.Context) error {
	doc, err := scenes.ParseDocument("the new check", d.Text())
	if err != nil {
		return err
	}
	scene, err := scenes.Resolve(doc.Value(), scenes.Options{ReadFile: func(name string) ([]byte, error) {
		if text, ok := d.files[name]; ok {
			return []byte(text), nil
		}
		return nil, errors.New("a script in a recording runs only if you trust it")
	}})
	if err != nil {
		return err
	}
	source := replay.Source{Scene: scene}
	e := NewEvaluator(scene.Expect, source.Last())
	if err := source.Play(ctx, replay.Change{}, e.Last(), replay.Options{Workers: 1}, e.Observe); err != nil {
		return err
	}
	d.Lines, d.Objects = e.Results(), len(scene.Objects)
	return nil
}

// Text returns the scene as YAML.
func (d *Draft) Text() []byte {
	lines := make([]setting.Value, len(d.Lines))
	for i, line := range d.Lines {
		lines[i] = line.Expect.Value()
	}
	return scenes.Format(d.source.With([]string{"name"}, setting.TextValue(d.Name)).With([]string{"expect"}, setting.ListValue(lines...)))
}

// Save writes the scene, and beside it any script that its sensors need. It
// never replaces a script that differs.
func (d *Draft) Save(path string) error {
	if len(d.Lines) == 0 {
		return errors.New("a check needs at least one expect line")
	}
	for _, name := range slices.Sorted(maps.Keys(d.files)) {
		file := filepath.Join(filepath.Dir(path), name)
		switch there, err := os.ReadFile(file); {
		case errors.Is(err, fs.ErrNotExist):
			if err := atomicfile.Write(file, []byte(d.files[name])); err != nil {
				return err
			}
		case err != nil:
			return err
		case !bytes.Equal(there, []byte(d.files[name])):
			return fmt.Errorf("the check needs the recording's %s, but %s is another script; save it in another folder", name, file)
		}
	}
	doc, err := scenes.ParseDocument(filepath.Join(filepath.Dir(path), "check.yaml"), d.Text())
	if err != nil {
		return err
	}
	return doc.SaveAs(path)
}
