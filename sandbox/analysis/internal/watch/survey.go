package watch

import (
	"context"
	"math"

	"sightline/ai/gizmo"
	"sightline/ai/sensor"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/grid"
	"sightline/sandbox/analysis/internal/parallel"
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
	gizmos      gizmo.List
	rim         []geom.Vec
	inRow, near []*Watcher
}

// Visit is told of a cell and the watchers that might reach it, and starts with
// [Eye.Look]. Visits run concurrently, with each row on one worker, in order.
type Visit func(worker int, eye *Eye, cell int, near []*Watcher)

// Each visits the cells for a frame.
func (s *Survey) Each(ctx context.Context, f sandbox.Frame, visit Visit) error {
	for len(s.hands) < parallel.Workers(s.Workers) {
		s.hands = append(s.hands, &hand{gizmos: gizmo.List{Show: gizmo.Cones | gizmo.Casts}})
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
			s.outline(s.hands[worker], f, w, w.Index, height)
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

// outline adds to a watcher's patch wherever one of its agent's sensors might
// find the intruder. The built-in kinds draw all that they cover.
func (s *Survey) outline(h *hand, f sandbox.Frame, w *Watcher, index int, height float64) {
	const tolerance = 0.05 // metres, of a fan's curves
	sensors := w.Agent.Spec.Rig.Sensors
	config, margin := sensors[index], s.Intruder.Radius()+s.Slack+tolerance+1e-3
	switch config.Type {
	case sensor.Optical.Name, sensor.Ray.Name:
		h.gizmos.Gizmos = h.gizmos.Gizmos[:0]
		f.Draw(&h.controller, &h.gizmos, w.Agent, index)
		for _, g := range h.gizmos.Gizmos {
			switch g.Kind {
			case gizmo.Line, gizmo.Arrow, gizmo.Sweep:
				w.view.patch.Segment(s.Grid, g.From, g.To, margin+g.Shape.Reach())
			case gizmo.Outline:
				w.view.patch.Disc(s.Grid, g.From, margin+g.Shape.Reach())
			case gizmo.Cone:
				if g.Filter.Height = height; s.Memory.traits[config].ignores {
					g.Filter = physics2d.Filter{} // it sees through some of what the cone stops at
				}
				h.rim = append(f.Physics().AppendFan(h.rim[:0], g.From, g.Facing, g.Angle, g.Radius, tolerance, g.Filter), g.From)
				from := g.From
				for _, to := range h.rim {
					w.view.patch.Segment(s.Grid, from, to, margin)
					from = to
				}
			}
		}
	case sensor.Boolean.Name:
		for i, input := range sensors {
			if input.Type != sensor.Boolean.Name && input.Type != sensor.Route.Name && !input.Listens() {
				s.outline(h, f, w, i, height)
			}
		}
	default:
		reach := math.Inf(1)
		if config.Reach > 0 {
			reach = config.Reach + margin
		}
		w.view.patch.Disc(s.Grid, w.Agent.At, reach)
	}
}

func (s *Survey) visitRow(worker, row int, visit Visit) {
	h := s.hands[worker]
	h.inRow = h.inRow[:0]
	first, last := s.Grid.Columns, 0
	for i := range s.Watchers {
		if from, to := s.Watchers[i].view.patch.Row(row); from < to {
			h.inRow, first, last = append(h.inRow, &s.Watchers[i]), min(first, from), max(last, to)
		}
	}
	for column := first; column < last; column++ {
		h.near = h.near[:0]
		for _, w := range h.inRow {
			if from, to := w.view.patch.Row(row); from <= column && column < to {
				h.near = append(h.near, w)
			}
		}
		if len(h.near) > 0 {
			h.row, h.column, h.slots = row, column, s.Slots
			visit(worker, &h.Eye, row*s.Grid.Columns+column, h.near)
		}
	}
}
