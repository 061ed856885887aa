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
	"sightline/internal/figure"
	"sightline/sandbox/check/internal/excerpt"
	"sightline/sandbox/explain"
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

// within returns the moment with its span filled in, and cut to what a recording has.
func (m Moment) within(r *replay.Recording) Moment {
	if m.From >= m.To {
		second := m.Tick - m.Tick%ai.TickRate
		m.From, m.To = second-3*ai.TickRate, second+3*ai.TickRate
	}
	m.From, m.To = max(min(m.From, m.Tick), r.First()), min(max(m.To, m.Tick), r.Last())
	return m
}

// Draft is a small scene that reproduces a moment, not yet saved.
type Draft struct {
	Name string
	// Lines are the proposed checks, each of which passes. Delete those that are not wanted.
	Lines     []Result
	Start     int     // the recording's tick that is the scene's time 0
	End       int     // the recording's tick at which the scene ends
	Objects   int     // how many the scene has
	Tolerance float64 // metres: the farthest that a path strays from the recording
	// Live is set if no pinned scene would do. It is then the whole scene, with the run's commands as its script.
	Live bool
	// Old is set for a fork. These settings put the old values back into the scene, and then it fails.
	Old setting.Map[setting.Value]

	source setting.Value
	files  map[string]string
}

// Distil turns a moment of a recording into a scene with expect lines.
// It starts with the fewest objects and the simplest paths, runs the scene, and
// adds detail until the scene does what the recording did.
func Distil(ctx context.Context, r *replay.Recording, m Moment) (*Draft, error) {
	return (&distiller{Subject: excerpt.Subject{Run: r}, moment: m.within(r)}).distil(ctx)
}

// distiller looks for the simplest scene that proves a moment.
type distiller struct {
	excerpt.Subject
	moment Moment

	// For a fork:
	old       setting.Map[setting.Value]
	contrasts []contrast
}

func (s *distiller) distil(ctx context.Context) (*Draft, error) {
	m := s.moment
	s.From, s.To = m.From, m.To
	x, err := explain.New(s.Run).Explain(ctx, m.Agent, m.Target, m.Tick)
	if err != nil {
		return nil, err
	}
	s.Cast = append(s.Cast, involved(x)...)
	details, err := s.Prepare(ctx)
	if err != nil {
		return nil, err
	}
	if line, met := fallLine(s.Run, x, m); met && len(s.old) == 0 && s.Run.First() == 0 {
		s.contrasts = append(s.contrasts, line)
	}
	if slices.ContainsFunc(s.contrasts, contrast.aboutFalling) {
		details = slices.DeleteFunc(details, func(d excerpt.Detail) bool { return !d.Live })
	}
	flaw := errors.New("a cut lacks the commands from before it")
	for _, detail := range details {
		d, err := s.draft(ctx, detail)
		if err != nil {
			return nil, err
		}
		flaw = d.prove(ctx)
		if flaw == nil {
			s.finish(d)
			return d, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if errors.Is(flaw, ErrNoProof) {
		return nil, flaw
	}
	return nil, fmt.Errorf("no scene reproduces this moment: even with every object, %w. Was the recording made with other rules, or cut after the agent was alerted?", flaw)
}

// draft writes the moment in one way, and does not run it.
func (s *distiller) draft(ctx context.Context, detail excerpt.Detail) (*Draft, error) {
	e, err := s.Take(ctx, detail)
	if err != nil {
		return nil, err
	}
	lines, err := propose(ctx, s.Run, s.moment, e.Start, detail.Live)
	if err != nil {
		return nil, err
	}
	for _, c := range s.contrasts {
		lines = append(lines, c.line(e.Start))
	}
	d := &Draft{
		Name:      title(lines),
		Start:     e.Start,
		End:       s.To,
		Tolerance: detail.Tolerance,
		Live:      detail.Live,
		Old:       s.old,
		source:    e.Source,
		files:     e.Files,
	}
	if e.Timed {
		d.Old = s.inLastLine(e.Source)
	}
	for _, line := range lines {
		d.Lines = append(d.Lines, Result{Expect: line})
	}
	return d, nil
}

// finish gives a proved draft its caption and, for a fork, a name that says what it guards.
func (s *distiller) finish(d *Draft) {
	caption := fmt.Sprintf("From %s, %s to %s.", cmp.Or(s.Run.Scene().Name, "a recording"), figure.Time(d.Start), figure.Time(d.End))
	if len(d.Old) > 0 {
		d.Lines = withoutRepeats(d.Lines, len(s.contrasts))
		first := slices.IndexFunc(d.Lines, failsWithOld)
		if last := len(d.Lines) - 1; d.Lines[last].Expect.NeverEvent != nil {
			first = last
		}
		d.Name = title([]scenes.Expect{d.Lines[first].Expect})
		caption += " It fails with " + d.OldValues() + "."
	}
	d.source = d.source.With([]string{"caption"}, setting.TextValue(caption))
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

// prove runs the draft's own text, and for a fork runs it again with the old
// values. It keeps the result of each line, and says why the draft will not do.
func (d *Draft) prove(ctx context.Context) error {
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
	d.Objects = len(scene.Objects)
	if d.Lines, err = judge(ctx, scene, nil); err != nil {
		return err
	}
	for _, line := range d.Lines {
		if !line.Passed {
			return fmt.Errorf("%q fails (%s)", line.Name, line.Message)
		}
	}
	if len(d.Old) == 0 {
		return nil
	}
	old, err := judge(ctx, scene, d.Old)
	if err != nil {
		return fmt.Errorf("%w: the old values can't be put back: %w", ErrNoProof, err)
	}
	for i, line := range old {
		if !line.Passed {
			d.Lines[i].WithOld = line.Message
		}
	}
	if !d.Proved() {
		return fmt.Errorf("%w: even the whole scene passes with %s. Does a script line, a rule or an edit set it again?", ErrNoProof, d.OldValues())
	}
	return nil
}

// judge plays a scene with some settings changed, and returns the results of its lines.
func judge(ctx context.Context, scene *scenes.Scene, set setting.Map[setting.Value]) ([]Result, error) {
	source := replay.Source{Scene: scene}
	e := NewEvaluator(scene.Expect, source.Last())
	err := source.Play(ctx, replay.Change{Set: set}, e.Last(), replay.Options{Workers: 1}, e.Observe)
	return e.Results(), err
}

// Scripts returns the text of each script that the scene's sensors need beside it, by file name.
func (d *Draft) Scripts() map[string]string { return maps.Collect(maps.All(d.files)) }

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
	if !d.Proved() {
		return errors.New("a check from a fork needs a line that fails with the old values")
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
