package watch

import (
	"context"

	"sightline/ai/sensor"
	"sightline/ai/stealth"
	"sightline/internal/parallel"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/grid"
)

// Survey visits the cells of a grid that a frame's watchers might reach. It
// only spares questions whose answer is sure to be no: sensors decide the rest.
type Survey struct {
	Query
	Grid grid.Grid
	// Stances are those that will be asked about.
	Stances []stealth.Stance
	// Slack is how far from a cell's centre the intruder may be put, in metres.
	Slack   float64
	Workers int
	// Memory keeps so many Slots of answers for each watcher and cell: see [Eye.Recall].
	Memory *Memory
	Slots  int

	// Watchers are those of the latest frame.
	Watchers []Watcher

	hands []*hand
	kept  []bool // by watcher
}

// hand is one worker's scratch memory.
type hand struct {
	Eye
	regions []sensor.Region
	rim     []geom.Vec
	inRow   []reach
	near    []*Watcher
}

// reach is the half-open run of columns that a watcher might reach in a row.
type reach struct {
	watcher  *Watcher
	from, to int
}

// Visit is told of a cell and the watchers that might reach it, and starts with
// [Eye.Look]. Visits run concurrently, with each row on one worker, in order.
type Visit func(worker int, eye *Eye, cell int, near []*Watcher)

// Each visits the cells for a frame.
func (s *Survey) Each(ctx context.Context, f sandbox.Frame, visit Visit) error {
	for len(s.hands) < parallel.Workers(s.Workers) {
		s.hands = append(s.hands, &hand{})
	}
	height, footsteps := 0.0, 0.0
	for _, stance := range s.Stances {
		height = max(height, f.Imagine(s.Intruder, geom.Pose{}, stance, 0).Exposure.Height)
		footsteps = max(footsteps, s.Intruder.Stances.Of(stance).Footsteps)
	}
	s.Memory.note(f)
	s.Watchers, s.kept = s.AppendWatchers(s.Watchers[:0], f), s.kept[:0]
	for i := range s.Watchers {
		w, size := &s.Watchers[i], height
		if w.Config.Listens() {
			size = footsteps
		}
		s.kept = append(s.kept, s.Memory.recall(f, w, size))
	}
	err := parallel.Each(ctx, s.Workers, len(s.Watchers), func(worker, i int) {
		w := &s.Watchers[i]
		if !w.view.fresh {
			return
		}
		if w.view.patch.Reset(s.Grid); w.Config.Listens() {
			w.view.patch.Disc(s.Grid, w.Agent.At, footsteps+s.Slack)
		} else {
			s.outline(s.hands[worker], f, w, height)
		}
		if s.kept[i] {
			w.view.furnish(s.Grid, s.Slots)
		}
	})
	if err != nil {
		return err
	}
	for _, w := range s.Watchers {
		if w.view.fresh {
			w.view.fresh, s.Memory.bytes = false, s.Memory.bytes+4*len(w.view.answers)+12*s.Grid.Rows
		}
	}
	return parallel.Each(ctx, s.Workers, s.Grid.Rows, func(worker, row int) { s.visitRow(worker, row, visit) })
}

// outline adds to a watcher's patch wherever its sensor might find an intruder of a height.
func (s *Survey) outline(h *hand, f sandbox.Frame, w *Watcher, height float64) {
	const tolerance = 0.05 // metres, of a fan's curves
	margin, patch := s.Intruder.Radius()+s.Slack+tolerance+1e-3, &w.view.patch
	h.regions = f.AppendRegions(h.regions[:0], &h.controller, w.Agent, w.Index)
	for _, r := range h.regions {
		switch {
		case r.Cone:
			r.StoppedBy.Height = height
			h.rim = append(f.Physics().AppendFan(h.rim[:0], r.From, r.Facing, r.Angle, r.Radius, tolerance, r.StoppedBy), r.From)
			from := r.From
			for _, to := range h.rim {
				patch.Segment(s.Grid, from, to, margin)
				from = to
			}
		case r.From == r.To:
			patch.Disc(s.Grid, r.From, margin+r.Radius)
		default:
			patch.Segment(s.Grid, r.From, r.To, margin+r.Radius)
		}
	}
}

func (s *Survey) visitRow(worker, row int, visit Visit) {
	h := s.hands[worker]
	h.inRow = h.inRow[:0]
	first, last := s.Grid.Columns, 0
	for i := range s.Watchers {
		if from, to := s.Watchers[i].view.patch.Row(row); from < to {
			h.inRow, first, last = append(h.inRow, reach{&s.Watchers[i], from, to}), min(first, from), max(last, to)
		}
	}
	for column := first; column < last; {
		// The same watchers are near until one's run begins or ends.
		until := last
		h.near = h.near[:0]
		for _, r := range h.inRow {
			if column < r.from {
				until = min(until, r.from)
			} else if column < r.to {
				h.near, until = append(h.near, r.watcher), min(until, r.to)
			}
		}
		for ; column < until && len(h.near) > 0; column++ {
			h.row, h.column, h.slots = row, column, s.Slots
			visit(worker, &h.Eye, row*s.Grid.Columns+column, h.near)
		}
		column = until
	}
}
