package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/grid"
	"sightline/sandbox/analysis/internal/watch"
	"sightline/scenes"
)

const (
	maxCells   = 4_000_000
	maxSeconds = 3600 // of patrol, or of a route

	usualCell  = 0.25 // metres
	usualCells = 250_000
	usualSpan  = 60 // seconds
	usualEvery = 0.25
)

// Coverage asks where an intruder would be noticed. Only sensors that feed an
// enemy's alert count, and those that listen only if it moves. The zero value is the usual.
type Coverage struct {
	// Intruder is the id of the object that the target is like: see [Intruder].
	// A scene with none gets a person 0.8 m across.
	Intruder string
	Point    bool // the target has no size
	Stance   stealth.Stance
	Moving   bool // at the stance's full speed, with its footsteps, and not standing still

	Cell float64   // metres; 0 is 0.25, or more in a very large level
	Area geom.Rect // the zero Rect is the level and whatever is watched round it

	// Tier is what TimeToDetect times. Unaware stands for combat.
	Tier alert.Tier
	// From and For are the seconds of patrol that Watched and SafeWindows cover.
	// For is 60 when 0. Every is the time between Watched's samples: 0.25 when 0.
	From, For, Every float64

	Workers  int
	Progress Progress
	// Preview, if set, is given rougher maps while the real one is worked out.
	Preview func(*Map)
}

// target returns the object to imagine, and how it carries itself.
func (c Coverage) target(scene *scenes.Scene) (*scenes.Object, watch.Gait, error) {
	like, err := Intruder(scene, c.Intruder)
	if err = cmp.Or(err, sensing(scene)); err != nil {
		return nil, watch.Gait{}, err
	}
	if like == nil {
		like = standIn(scene)
	}
	if c.Point && len(like.Parts) > 0 {
		like = new(*like)
		like.Layer, like.Parts = like.Parts[0].Layer, nil
	}
	gait := watch.Gait{Stance: c.Stance}
	if c.Moving {
		gait.Speed = like.FullSpeed(c.Stance)
	}
	return like, gait, nil
}

// grids returns the grid that was asked for, after any rougher ones to preview.
func (c Coverage) grids(f sandbox.Frame, like *scenes.Object) ([]grid.Grid, error) {
	const firstCells = 1500
	area := c.Area
	if area == (geom.Rect{}) {
		area = watchedExtent(f, c.query(like), c.Stance)
	}
	full, err := grid.Over(area, cmp.Or(c.Cell, grid.CellFor(area, usualCell, usualCells)), maxCells)
	if err != nil || c.Preview == nil {
		return []grid.Grid{full}, err
	}
	var grids []grid.Grid
	for cell := grid.CellFor(area, full.Cell, firstCells); cell > full.Cell; cell /= 2 {
		if rough, err := grid.Over(area, cell, maxCells); err == nil {
			grids = append(grids, rough)
		}
	}
	return append(grids, full), nil
}

// refine makes a map on each grid in turn, previews all but the last, and returns that.
func (c Coverage) refine(grids []grid.Grid, survey func(g grid.Grid, last bool, p Progress) (*Map, error)) (*Map, error) {
	total, done := 0.0, 0.0
	for _, g := range grids {
		total += float64(g.Len())
	}
	for i := 0; ; i++ {
		next, last := done+float64(grids[i].Len())/total, i == len(grids)-1
		m, err := survey(grids[i], last, c.Progress.part(done, next))
		if err != nil {
			return nil, err
		}
		if c.Progress.tell(next); last {
			return m, nil
		}
		c.Preview(m)
		done = next
	}
}

func (c Coverage) query(like *scenes.Object) watch.Query {
	return watch.Query{Intruder: like, Hearing: c.Moving}
}

func (c Coverage) survey(g grid.Grid, like *scenes.Object, stand *standing) *watch.Survey {
	return &watch.Survey{
		Query:   c.query(like),
		Grid:    g,
		Slack:   stand.slack(g.Cell),
		Stances: []stealth.Stance{c.Stance},
		Workers: c.Workers,
		Memory:  new(watch.Memory),
		Slots:   1,
	}
}

// TimeToDetect maps how long a target would have to stand at each spot to take
// the quickest agent from unaware to the tier, if nobody moved or turned. It
// counts from the first pulse that finds the target. A moving one makes a
// footstep there at once, and with each stride. The real intruder is left out of the moment.
func (c Coverage) TimeToDetect(ctx context.Context, moment sandbox.Moment) (*Map, error) {
	w, err := moment.World(sandbox.Options{Workers: c.Workers})
	if err != nil {
		return nil, err
	}
	f, tier := w.Frame(), cmp.Or(c.Tier, alert.Combat)
	like, gait, err := c.target(f.Scene())
	if err != nil {
		return nil, err
	}
	var now []geom.Vec
	if o, found := f.Find(like.ID); found && o.Present {
		now = append(now, o.At)
	}
	stand, err := c.standingOf(ctx, f.Scene(), like, now...)
	if err != nil {
		return nil, err
	}
	if like.ID != "" {
		if err := w.Apply(scenes.Command{Remove: like.ID}); err != nil {
			return nil, err
		}
	}
	grids, err := c.grids(f, like)
	if err != nil {
		return nil, err
	}
	return c.refine(grids, func(g grid.Grid, _ bool, _ Progress) (*Map, error) {
		m, err := newMap(ctx, f, g, c, like, stand)
		if err != nil {
			return nil, err
		}
		m.Measure, m.Tier, m.From = TimeToDetect, tier, f.Time()
		survey := c.survey(g, like, stand)
		err = survey.Each(ctx, f, func(_ int, eye *watch.Eye, i int, near []*watch.Watcher) {
			cell := &m.Cells[i]
			if cell.State >= Wall {
				return
			}
			eye.Look(f, like, m.Target(i))
			found := make([]watch.Finding, 0, 8)
			for _, w := range near {
				if strength := eye.Senses(w, gait); strength > 0 {
					found, cell.State = append(found, watch.Finding{Watcher: w, Strength: strength}), Capped
				}
			}
			if ticks, ever := eye.TicksTo(tier, gait, found); ever {
				*cell = Cell{Seen, ai.Seconds(ticks)}
			}
		})
		m.Sensors = len(survey.Watchers)
		return m, err
	})
}

// span returns the patrol's first tick, its length in ticks, and the ticks between samples.
func (c Coverage) span() (first, length, every int, err error) {
	seconds, interval := cmp.Or(c.For, usualSpan), cmp.Or(c.Every, usualEvery)
	switch {
	case !(c.From >= 0 && seconds > 0 && interval > 0):
		return 0, 0, 0, errors.New("the patrol's start can't be negative, and its length and the time between samples must be above 0")
	case c.From+seconds > maxSeconds:
		return 0, 0, 0, fmt.Errorf("the patrol runs to %v s, and the limit is %d s", c.From+seconds, maxSeconds)
	}
	return ai.Ticks(c.From), max(1, ai.Ticks(seconds)), max(1, ai.Ticks(min(interval, seconds))), nil
}

// patrol is the undisturbed run that Watched and SafeWindows look at.
type patrol struct {
	scene                *scenes.Scene
	like                 *scenes.Object
	gait                 watch.Gait
	stand                *standing // nil unless it is a side view
	first, length, every int
}

func (c Coverage) patrol(ctx context.Context, scene *scenes.Scene) (p patrol, err error) {
	if p.first, p.length, p.every, err = c.span(); err != nil {
		return p, err
	}
	if p.like, p.gait, err = c.target(scene); err != nil {
		return p, err
	}
	if p.stand, err = c.standingOf(ctx, scene, p.like); err != nil {
		return p, err
	}
	p.scene, err = undisturbed(scene, p.like)
	return p, err
}

// Watched maps the share of the patrol for which each spot is in some watcher's
// view or earshot. The scene is played undisturbed: without the intruder, and
// without the lines of its script that direct the intruder.
func (c Coverage) Watched(ctx context.Context, scene *scenes.Scene) (*Map, error) {
	p, err := c.patrol(ctx, scene)
	if err != nil {
		return nil, err
	}
	w := sandbox.New(p.scene, sandbox.Options{Workers: c.Workers})
	grids, err := c.grids(w.Frame(), p.like)
	if err != nil {
		return nil, err
	}
	if len(grids) > 2 {
		grids = slices.Delete(grids, 1, len(grids)-1) // each pass plays the patrol again
	}
	return c.refine(grids, func(g grid.Grid, last bool, progress Progress) (*Map, error) {
		pass := p
		if !last {
			pass.every = max(p.every, p.length/60)
		}
		if w.Tick() > p.first {
			w = sandbox.New(p.scene, sandbox.Options{Workers: c.Workers})
		}
		return c.tally(ctx, w, pass, g, progress)
	})
}

// tally counts the samples at which each cell is seen.
func (c Coverage) tally(ctx context.Context, w *sandbox.World, p patrol, g grid.Grid, progress Progress) (*Map, error) {
	f := w.Frame()
	if err := playTo(ctx, w, p.first); err != nil {
		return nil, err
	}
	m, err := newMap(ctx, f, g, c, p.like, p.stand)
	if err != nil {
		return nil, err
	}
	m.Measure, m.From, m.For, m.Every = ShareWatched, ai.Seconds(p.first), ai.Seconds(p.length), ai.Seconds(p.every)
	survey, samples := c.survey(g, p.like, p.stand), 0.0
	visit := func(_ int, eye *watch.Eye, i int, near []*watch.Watcher) {
		if cell := &m.Cells[i]; cell.State < Wall {
			eye.Look(f, p.like, m.Target(i))
			senses := func(w *watch.Watcher) bool {
				return eye.Recall(w, 0, func() float64 { return eye.Senses(w, p.gait) }) > 0
			}
			// One is enough, so those who have already answered, as all who stand still have, go first.
			if slices.ContainsFunc(near, func(w *watch.Watcher) bool { return eye.Recalls(w, 0) }) || slices.ContainsFunc(near, senses) {
				*cell = Cell{Seen, cell.Value + 1}
			}
		}
	}
	for tick := 0; tick < p.length; tick += p.every {
		if err := playTo(ctx, w, p.first+tick); err != nil {
			return nil, err
		}
		if err := survey.Each(ctx, f, visit); err != nil {
			return nil, err
		}
		samples, m.Sensors = samples+1, max(m.Sensors, len(survey.Watchers))
		progress.tell(float64(tick) / float64(p.length))
	}
	for i := range m.Cells {
		m.Cells[i].Value /= samples
	}
	return m, nil
}
