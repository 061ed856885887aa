// Package hunt looks for faults in a level's AI. Seeded players try what looks suspect (package play), detectors
// watch every frame (package detect), and each fault that they see becomes a [Finding] once its own recording shows it.
//
//   - Hunt through scenes and recordings: [Hunt.Run].
//   - Join the shards of one hunt: [Read], [Merge].
//   - Say that a finding is intended: [Finding.Accept].
//
// A hunt gives the same report with any number of workers.
package hunt

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"sightline/internal/parallel"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/hunt/internal/detect"
	"sightline/ui/internal/hunt/internal/play"
)

// MostRuns is the most runs that one scene is given.
const MostRuns = 100_000

// Subject is a scene to play, or a recording to watch.
type Subject struct {
	Name, Variant string
	replay.Source
	// Rules, if set, take the place of the scene's own.
	Rules *scenes.Hunt
}

func (s *Subject) rules() *scenes.Hunt { return cmp.Or(s.Rules, &s.Scene.Hunt) }

func (s *Subject) watcher() *detect.Watcher {
	w := detect.NewWatcher(s.rules())
	w.Pinned = s.Recording != nil && s.Recording.Pinned()
	return w
}

// Level names what the subject plays. The variants of a scene share it, and so do the playtests of a level.
func (s *Subject) Level() string {
	if s.Recording == nil {
		return s.Name
	}
	walls := sha256.New()
	for _, o := range s.Scene.Objects {
		if o.IsScenery() && len(o.Parts) > 0 {
			fmt.Fprintln(walls, o.ID, o.At, len(o.Parts))
		}
	}
	return fmt.Sprintf("%s-%x", cmp.Or(s.Scene.Name, "level"), walls.Sum(nil)[:3])
}

// Hunt says what to hunt through, and how hard.
type Hunt struct {
	Subjects []Subject
	// Runs is how many times each scene is played. With 0 that follows from how much in it looks suspect.
	Runs int
	Seed uint64
	// Shard, from 1 to Shards, is the part of the runs to play. 0 of 0 is all.
	Shard, Shards int

	Workers int
	Trust   bool // as for [replay.Options]
	// Progress, if set, is told the share that is done, by one goroutine at a time.
	Progress func(share float64)
}

// job is one run of one subject. A recording has only one.
type job struct {
	subject *Subject
	index   int         // of the subject
	level   *play.Level // nil for a recording
	run     int
}

// Run plays the hunt, or its shard. It stops soon after the context is cancelled.
func (h Hunt) Run(ctx context.Context) (*Report, error) {
	if h.Runs < 0 || h.Runs > MostRuns {
		return nil, fmt.Errorf("a hunt takes from 1 to %d runs, not %d", MostRuns, h.Runs)
	}
	r := &Report{Format: format, Seed: h.Seed, Shard: h.Shard, Shards: h.Shards, Noticed: []Noticed{}}
	jobs, err := h.survey(ctx, r)
	if err != nil {
		return nil, err
	}
	type seen struct {
		sightings []detect.Sighting
		notices   []detect.Notice
	}
	runs, err := parallel.Map(ctx, h.Workers, len(jobs), func(i int) (seen, error) {
		w := jobs[i].subject.watcher()
		err := h.watch(ctx, jobs[i], w)
		return seen{w.Sightings, w.Notices}, err
	}, h.phase(0.05, 0.85, len(jobs)))
	if err != nil {
		return nil, err
	}
	var candidates []candidate
	for i, j := range jobs {
		level := j.subject.Level()
		for _, s := range runs[i].sightings {
			candidates = append(candidates, newCandidate(j, level, s))
			r.Files[j.index].use(candidates[len(candidates)-1].accepted)
		}
		for _, n := range runs[i].notices {
			if j.level == nil {
				r.Noticed = append(r.Noticed, Noticed{j.index, j.subject.Name, level, n})
			}
		}
	}
	groups := group(candidates, func(c candidate) []string { return c.keys })
	findings, err := parallel.Map(ctx, h.Workers, len(groups), func(i int) (*Finding, error) { return h.confirm(ctx, groups[i]) }, h.phase(0.85, 1, len(groups)))
	if err != nil {
		return nil, err
	}
	r.list(findings)
	return r, nil
}

// phase returns a function that is told how many of some jobs are done, and reports that as part of the whole.
func (h Hunt) phase(from, to float64, jobs int) func(done int) {
	return func(done int) {
		if h.Progress != nil {
			h.Progress(from + (to-from)*float64(done)/float64(jobs))
		}
	}
}

// survey looks each scene over, and returns the shard's jobs.
func (h Hunt) survey(ctx context.Context, r *Report) (jobs []job, err error) {
	levels, err := parallel.Map(ctx, h.Workers, len(h.Subjects), func(i int) (*play.Level, error) {
		s := &h.Subjects[i]
		if s.Recording != nil {
			return nil, nil
		}
		if len(s.Scene.Absent) > 0 {
			return nil, fmt.Errorf("%s: these sensors cannot run here: %s", s.Name, strings.Join(s.Scene.Absent, ", "))
		}
		return play.Survey(ctx, s.Scene, h.Seed)
	}, h.phase(0, 0.05, len(h.Subjects)))
	if err != nil {
		return nil, err
	}
	all := 0
	for i, level := range levels {
		s := &h.Subjects[i]
		file := File{Name: s.Name, Variant: s.Variant, Runs: 1}
		if level != nil {
			file.Runs, file.Note = level.Runs(h.Runs), level.Note
			for n := range s.rules().Accept {
				file.Unused = append(file.Unused, n)
			}
		}
		for run := range file.Runs {
			if h.Shards == 0 || all%h.Shards == h.Shard-1 {
				jobs = append(jobs, job{s, i, level, run})
			}
			all++
		}
		r.Files = append(r.Files, file)
	}
	r.ID, err = h.fingerprint(r.Files)
	return jobs, err
}

// fingerprint digests everything that the runs depend on.
func (h Hunt) fingerprint(files []File) (string, error) {
	digest := sha256.New()
	out := json.NewEncoder(digest)
	err := errors.Join(out.Encode(files), out.Encode(h.Seed))
	for _, s := range h.Subjects {
		if err = errors.Join(err, out.Encode(s.Scene.Bundle()), out.Encode(s.rules())); s.Recording != nil {
			err = errors.Join(err, out.Encode([]uint64{uint64(s.First()), uint64(s.Last()), s.Recording.Hash(s.Last())}))
		}
	}
	return hex.EncodeToString(digest.Sum(nil)[:12]), err
}

func (h Hunt) watch(ctx context.Context, j job, w *detect.Watcher) error {
	if j.level != nil {
		return j.level.Play(ctx, j.level.Plan(j.run), replay.Change{}, w.Observe)
	}
	if err := j.subject.Play(ctx, replay.Change{}, j.subject.Last(), h.options(), w.Observe); err != nil {
		return fmt.Errorf("%s: %w", j.subject.Name, err)
	}
	return nil
}

func (h Hunt) options() replay.Options { return replay.Options{Workers: 1, Trust: h.Trust} }
