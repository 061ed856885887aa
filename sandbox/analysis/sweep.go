package analysis

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"sightline/ai/setting"
	"sightline/internal/parallel"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

const (
	maxRuns     = 100_000
	maxAxes     = 2
	usualPhases = 4
)

func tooManyRuns(runs float64) error {
	return fmt.Errorf("the sweep has %.0f runs, and the limit is %d; use fewer values or phases", runs, maxRuns)
}

// File is a scene or a recording, and what to call it.
type File struct {
	Name string
	replay.Source
}

// Sweep plays some files with every combination of some values.
type Sweep struct {
	Files []File
	Axes  []Axis // at most two; the seed is the setting seed
	// Phases is how many times each combination is played: first as it is, then
	// with every sensor's pulses later by a further 1/Phases of its interval. 0 is 4.
	Phases int
	// Shard, from 1 to Shards, is the part of the runs to play. 0 of 0 is all.
	Shard, Shards int
	Playing
}

// table returns the sweep's table with no runs, once it has checked every value.
func (s Sweep) table(ctx context.Context) (*Table, error) {
	t := &Table{Format: tableFormat, Files: []string{}, Axes: append([]Axis{}, s.Axes...), Phases: cmp.Or(s.Phases, usualPhases),
		Agent: s.Agent, Pinned: s.Change.Pinned, Shard: s.Shard, Shards: s.Shards}
	for _, file := range s.Files {
		t.Files = append(t.Files, file.Name)
	}
	if err := t.checkShape(); err != nil {
		return nil, err
	}
	for _, file := range s.Files {
		scene, err := s.scene(file.Source, nil)
		for _, axis := range s.Axes {
			for i := 0; i < len(axis.Values) && err == nil; i++ {
				if _, err = scene.Set(axis.Path, axis.Values[i]); err != nil {
					err = fmt.Errorf("%s=%s: %w", axis.Path, axis.Values[i], err)
				}
				err = cmp.Or(ctx.Err(), err)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	var err error
	t.ID, err = s.fingerprint(*t)
	return t, err
}

// fingerprint digests everything that the runs depend on.
func (s Sweep) fingerprint(t Table) (string, error) {
	digest := sha256.New()
	out := json.NewEncoder(digest)
	t.Shard, t.Shards = 0, 0
	err := errors.Join(out.Encode(t), out.Encode(s.Change), out.Encode(s.For))
	for _, file := range s.Files {
		if err = errors.Join(err, out.Encode(file.Scene.Bundle())); file.Recording != nil {
			r := file.Recording
			err = errors.Join(err, out.Encode(r.Commands()), out.Encode([]uint64{uint64(r.First()), uint64(r.Last()), r.Hash(r.Last())}))
		}
	}
	return hex.EncodeToString(digest.Sum(nil)[:12]), err
}

// Run plays the sweep, or its shard. It refuses more than 100,000 runs.
func (s Sweep) Run(ctx context.Context) (*Table, error) {
	t, err := s.table(ctx)
	if err != nil {
		return nil, err
	}
	indexes := t.indexes()
	t.Runs, err = parallel.Map(ctx, s.Workers, len(indexes), func(i int) (Run, error) {
		run := t.blank(indexes[i])
		source, more, err := s.settings(t, run.Index)
		if err == nil {
			run.Outcome, err = s.play(ctx, source, more, 0)
		}
		if err != nil {
			return run, fmt.Errorf("%s: %w", t.Describe(run), err)
		}
		return run, nil
	}, func(runs int) { s.Progress.tell(float64(runs) / float64(len(indexes))) })
	if err != nil {
		return nil, err
	}
	t.summarise()
	return t, nil
}

// Replay returns what to play to see one of the runs of the sweep's table.
func (s Sweep) Replay(t *Table, run Run) (replay.Source, replay.Change, error) {
	source, more, err := s.settings(t, run.Index)
	return source, s.change(more), err
}

func (s Sweep) settings(t *Table, index int) (replay.Source, changes, error) {
	run, source := t.blank(index), s.Files[index/(t.size()/len(t.Files))].Source
	var more changes
	for i, axis := range t.Axes {
		more = append(more, setting.Named[setting.Value]{Name: axis.Path, Value: run.Values[i]})
	}
	if run.Phase == 0 {
		return source, more, nil
	}
	scene, err := s.scene(source, more)
	if err != nil {
		return source, nil, err
	}
	return source, slices.Concat(more, delayed(scene, run.Phase, t.Phases)), nil
}

// delayed returns the settings that put every sensor's pulses later by a share of its interval.
func delayed(scene *scenes.Scene, part, parts int) (set changes) {
	for _, o := range scene.Objects {
		if o.Rig == nil {
			continue
		}
		for _, config := range o.Rig.Sensors {
			first, period := config.Schedule(o.ID)
			if period <= 1 {
				continue
			}
			// A first pulse that is held back on purpose stays in its own interval.
			phase := first - first%period + (first+(part*period+parts/2)/parts)%period
			set = append(set, setting.Named[setting.Value]{Name: o.ID + ".sensors." + config.Name + ".phase", Value: setting.NumberValue(seconds(phase))})
		}
	}
	return set
}
