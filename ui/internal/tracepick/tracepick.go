// Package tracepick asks how to read a game's trace, with a preview, and plays it onto the open scene.
package tracepick

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

const (
	readingJob = "Reading the trace"
	maxBytes   = 1 << 30
)

// Dialog is the question, and the answers so far.
type Dialog struct {
	*desk.Desk

	open bool
	name string
	raw  []byte

	// These stay from one trace to the next, since a game writes them all alike.
	options   trace.Options
	timeUnit  int // of timeUnits
	frameRate float64
	archetype string // of ids that the scene lacks

	asked   question
	reading reading
	job     *model.Job
	level   *level
}

// question is all that a reading depends on.
type question struct {
	onto    *scenes.Scene
	options string
}

// reading is what the trace comes to.
type reading struct {
	question
	preview trace.Preview
	trace   *trace.Trace
	problem error
}

// New returns a closed dialog.
func New(d *desk.Desk) *Dialog { return &Dialog{Desk: d, frameRate: 60} }

// Open reads a file, and then asks about it.
func (p *Dialog) Open(files fs.FS, name string) {
	model.Start(p.Jobs, readingJob, func(context.Context, *model.Job) ([]byte, error) {
		if info, err := fs.Stat(files, name); err == nil && (info.Size() > maxBytes || !info.Mode().IsRegular()) {
			return nil, fmt.Errorf("%s is not a file of up to 1 GiB", name)
		}
		return fs.ReadFile(files, name)
	}, func(raw []byte) {
		p.open, p.name, p.raw = true, path.Base(name), raw
		p.asked, p.reading = question{}, reading{}
		p.options.Columns = nil
	})
}

// chosen returns the options that the controls stand for.
func (p *Dialog) chosen() trace.Options {
	o := p.options
	o.TimeUnit = timeUnits[p.timeUnit].Value
	if p.timeUnit == len(timeUnits)-1 {
		o.TimeUnit = 1 / p.frameRate
	}
	if slices.Contains(p.Stage.Draft().Scene().Archetypes(), p.archetype) {
		o.Archetypes = setting.Map[string]{{Name: "*", Value: p.archetype}}
	}
	return o
}

// refresh reads the trace again if an answer or the scene has changed.
func (p *Dialog) refresh(c *imui.Context) {
	name, raw, o := p.name, p.raw, p.chosen()
	q := question{p.Stage.Draft().Scene(), fmt.Sprint(o)}
	if q == p.asked || c.Holding() || p.job.Running() {
		return
	}
	p.asked = q
	p.job = model.Start(p.Jobs, readingJob, func(context.Context, *model.Job) (reading, error) {
		r := reading{question: q}
		r.preview, _ = trace.Peek(name, raw, q.onto, o) // reading says what is wrong
		r.trace, r.problem = trace.Read(name, raw, q.onto, o)
		return r, nil
	}, func(r reading) { p.reading = r })
}

// ready reports whether the trace has been read with the answers as they stand.
func (p *Dialog) ready() bool {
	return p.reading.trace != nil && p.reading.problem == nil && p.reading.question == question{p.Stage.Draft().Scene(), fmt.Sprint(p.chosen())}
}

// readAs makes a column the one for a name, or with "" leaves it to its header.
func (p *Dialog) readAs(header, name string) {
	p.options.Columns = slices.DeleteFunc(slices.Clone(p.options.Columns), func(e setting.Named[string]) bool {
		return e.Name == name || e.Value == header
	})
	if name != "" {
		p.options.Columns = append(p.options.Columns, setting.Named[string]{Name: name, Value: header})
	}
}

// play adds each of the trace's runs to the list, and shows the first.
func (p *Dialog) play() {
	name, read, workers := p.name, p.reading.trace, p.Stage.Options.Workers
	model.Start(p.Jobs, "Playing "+name, func(ctx context.Context, job *model.Job) (runs []*trace.Run, err error) {
		o := replay.Options{Workers: workers, Progress: func(done, total int) { job.Progress(float64(done) / float64(total)) }}
		err = read.Play(ctx, o, trace.DefaultTolerance(), func(r *trace.Run) error {
			runs = append(runs, r)
			return nil
		})
		return runs, err
	}, func(runs []*trace.Run) {
		if len(runs) > model.MaxRuns {
			p.Dialogs.Toast(imui.Warning, fmt.Sprintf("%s has %d runs. Only the first %d are listed.", name, len(runs), model.MaxRuns))
			runs = runs[:model.MaxRuns]
		}
		for i, r := range runs {
			run := p.Stage.Add(r.Session().Recording(), model.Origin{Kind: model.Opened, Name: name})
			if i == 0 {
				p.Stage.Switch(run)
			}
		}
		p.tell(name, runs[0], len(read.Warnings))
	})
}

// tell says how a run went. The dialog has shown the first few of its warnings already.
func (p *Dialog) tell(name string, r *trace.Run, shown int) {
	if later := r.Warnings[min(shown, len(r.Warnings)):]; len(later) > 0 {
		p.Dialogs.Toast(imui.Warning, fmt.Sprintf("%s has %s: %s", name, figure.Count(len(later), "warning"), later[0]))
	}
	if len(r.Disagreements) > 0 {
		p.Dialogs.Toast(imui.Warning, "The game and Sightline part "+r.Disagreements[0].String())
	} else {
		p.Dialogs.Toast(imui.Success, fmt.Sprintf("Opened %s (%s s)", name, figure.Number(r.Duration)))
	}
}
