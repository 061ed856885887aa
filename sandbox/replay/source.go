package replay

import (
	"context"
	"fmt"
	"io"
	"os"

	"sightline/ai"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/sandbox/replay/internal/slr"
	"sightline/scenes"
)

// Source is a scene or a recording, whichever a file was.
type Source struct {
	Scene     *scenes.Scene
	Recording *Recording // nil for a scene
}

// Visit is shown each tick and its events, which are valid only during the
// call. It returns false to stop.
type Visit = func(sandbox.Frame, []sandbox.Event) bool

// IsRecording reports whether the file at a path is a recording, as [Detect] does.
func IsRecording(path string) bool {
	start := make([]byte, len(slr.Magic))
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if file, err := os.Open(path); err == nil {
			_, _ = io.ReadFull(file, start) // whoever opens it next reports any fault
			_ = file.Close()
		}
	}
	return Detect(path, start)
}

// Load opens a recording, a scene file, a level or a shipped scene.
func Load(nameOrPath string, o Options) (Source, error) {
	if !IsRecording(nameOrPath) {
		_, scene, err := scenes.Load(nameOrPath)
		return Source{Scene: scene}, err
	}
	r, err := Open(nameOrPath, o)
	if err != nil {
		return Source{}, err
	}
	return Source{r.scene, r}, nil
}

// First returns the first tick, which is 0 except in a cut.
func (s Source) First() int {
	if s.Recording != nil {
		return s.Recording.first
	}
	return 0
}

// Last returns the tick of the scene's duration, or the recording's last.
func (s Source) Last() int {
	if s.Recording != nil {
		return s.Recording.Last()
	}
	return ai.Ticks(s.Scene.Duration)
}

// Play visits every tick from the first up to until, without recording. A
// recording with no change is viewed, not simulated. What is viewed or pinned
// stops at the recording's end, and what is re-simulated may go past it.
func (s Source) Play(ctx context.Context, c Change, until int, o Options, visit Visit) error {
	if s.Recording != nil && c.none() {
		_, err := s.Recording.view(ctx, min(until, s.Last()), o, visit)
		return err
	}
	_, err := s.simulate(ctx, c, until, output{}, o, visit)
	return err
}

// Record is Play, but gives a recording. One with no change is returned as it is.
func (s Source) Record(ctx context.Context, c Change, until int, o Options) (*Recording, error) {
	if s.Recording != nil && c.none() {
		return s.Recording, nil
	}
	return s.simulate(ctx, c, until, output{recorded: true, journal: newJournal(o)}, o, nil)
}

// Stream is Play, but also writes the run to a file as it goes, so that a crash
// costs the last second at most. If it is cancelled or stopped, the file is
// whole up to there. If the disk fills, the run goes on to its end, and then
// that is the error.
func (s Source) Stream(ctx context.Context, c Change, until int, path string, o Options, visit Visit) error {
	if s.Recording == nil || !c.none() {
		_, err := s.simulate(ctx, c, until, output{recorded: true, journal: &journal{path: path, keep: true}}, o, visit)
		return err
	}
	r := s.Recording
	if until < r.Last() {
		var err error
		if r, err = r.Cut(r.first, until); err != nil {
			return err
		}
	}
	if err := r.Save(path); err != nil {
		return err
	}
	return s.Play(ctx, c, until, o, visit)
}

// view visits the track from its first tick, and reports whether it got to until.
func (r *Recording) view(ctx context.Context, until int, o Options, visit Visit) (finished bool, err error) {
	p := r.newPlayer()
	var events []sandbox.Event
	for tick := r.first; tick <= until; tick++ {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		if err := p.Seek(tick); err != nil {
			return false, err
		}
		if events, err = r.appendEvents(events[:0], tick, tick); err != nil || !visit(p.Frame(), events) {
			return false, err
		}
		o.report(tick-r.first, until-r.first)
	}
	return true, nil
}

// simulate plays the changed run, and returns its recording if it has one.
func (s Source) simulate(ctx context.Context, c Change, until int, out output, o Options, visit Visit) (*Recording, error) {
	if until < s.First() || c.At < 0 {
		return nil, fmt.Errorf("%s is before the run starts, at %s", figure.Time(min(until, c.At)), figure.Time(s.First()))
	}
	if s.Recording == nil && !c.Pinned {
		return s.simulateScene(ctx, c, until, out, o, visit)
	}
	r := s.Recording
	if r == nil {
		var err error
		if r, err = s.Record(ctx, Change{}, until, o); err != nil {
			return nil, err
		}
	}
	if c.Pinned || r.pins.at(r.Last()+1) {
		until = min(until, r.Last())
	}
	if c.At <= r.Last()+1 {
		c.At = min(c.At, until+1)
	}
	run, err := r.fork(ctx, c, out, o)
	if err != nil {
		return nil, err
	}
	if err := run.playOn(ctx, until, o, visit); err != nil {
		return nil, run.abandon(err)
	}
	return run.recording, run.Close()
}

// playOn visits what a fork has in common with its original, and then plays the rest.
func (run *rerun) playOn(ctx context.Context, until int, o Options, visit Visit) error {
	first, goOn := run.of.first, true
	var err error
	if visit == nil {
		visit = func(sandbox.Frame, []sandbox.Event) bool { return true }
	} else if run.change.At > 0 {
		goOn, err = run.of.view(ctx, run.world.Tick(), Options{}, visit)
	} else if first == 0 {
		goOn = visit(run.Frame(), run.opening)
	}
	for start := run.world.Tick(); err == nil && goOn && run.world.Tick() < until; {
		if err = run.advance(ctx); err == nil && run.world.Tick() >= first {
			goOn = visit(run.Frame(), run.world.Events())
		}
		o.report(run.world.Tick()-start, until-start)
	}
	if err == nil && goOn && run.recorder != nil && until == run.of.Last() {
		err = run.guard(run.applyCommands) // those that wait for the next tick
	}
	return err
}

func (s Source) simulateScene(ctx context.Context, c Change, until int, out output, o Options, visit Visit) (*Recording, error) {
	var err error
	scene := s.Scene
	if c.At == 0 {
		scene, err = c.applyTo(scene)
	} else {
		_, err = c.withoutSpawned(scene).applyTo(scene) // to refuse it before anything is played
	}
	if err != nil {
		return nil, err
	}
	run := &Session{world: sandbox.New(scene, sandbox.Options{Workers: o.Workers})}
	if out.recorded {
		run.record(newRecording(scene), run.world.Events())
		err = run.streamTo(out.journal)
	}
	for tick := 1; err == nil && (visit == nil || visit(run.Frame(), run.world.Events())) && tick <= until; tick++ {
		if err = ctx.Err(); err == nil && tick == c.At && len(c.Set) > 0 {
			err = run.Apply(scenes.Command{Set: c.Set})
		}
		if err == nil {
			run.Step()
			o.report(tick, until)
		}
	}
	if err != nil {
		return nil, run.abandon(err)
	}
	return run.recording, run.Close()
}
