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

	// Watchers are those of the latest frame.
	Watchers []Watcher

	hands   []*hand
	ignores map[*sensor.Config]bool
}

// hand is one worker's scratch memory.
type hand struct {
	Eye
	gizmos    gizmo.List
	rim       []geom.Vec
	row, near []*Watcher
}

// Visit is told of a cell and the watchers that might reach it. Visits run
// concurrently, with each row on one worker, in order.
type Visit func(worker int, eye *Eye, cell int, near []*Watcher)

// Each visits the cells for a frame.
func (s *Survey) Each(ctx context.Context, f sandbox.Frame, visit Visit) error {
	s.prepare(f)
	height, footsteps := 0.0, 0.0
	for _, stance := range s.Stances {
		height = max(height, s.hands[0].Imagine(f, s.Intruder, s.Grid.Min, Gait{Stance: stance}).Height)
		footsteps = max(footsteps, s.Intruder.Stances.Of(stance).Footsteps)
	}
	err := parallel.Each(ctx, s.Workers, len(s.Watchers), func(worker, i int) {
		w := &s.Watchers[i]
		if w.patch.Reset(s.Grid); w.Config.Listens() {
			w.patch.Disc(s.Grid, w.Agent.At, footsteps+s.Slack)
		} else {
			s.outline(s.hands[worker], f, w, w.Index, height)
		}
	})
	if err != nil {
		return err
	}
	return parallel.Each(ctx, s.Workers, s.Grid.Rows, func(worker, row int) { s.visitRow(worker, row, visit) })
}

func (s *Survey) prepare(f sandbox.Frame) {
	if s.hands == nil {
		s.ignores = map[*sensor.Config]bool{}
		for range parallel.Workers(s.Workers) {
			s.hands = append(s.hands, &hand{gizmos: gizmo.List{Show: gizmo.Cones | gizmo.Casts}})
		}
	}
	s.Watchers = s.AppendWatchers(s.Watchers[:0], f)
	for i := range s.Watchers {
		agent := s.Watchers[i].Agent.Spec
		for _, config := range agent.Rig.Sensors {
			if _, known := s.ignores[config]; !known && config.Type == sensor.Optical.Name {
				list, err := f.Scene().Lookup(agent.ID + ".sensors." + config.Name + ".ignore")
				s.ignores[config] = err != nil || len(list.Value.List) > 0
			}
		}
	}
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
				w.patch.Segment(s.Grid, g.From, g.To, margin+g.Shape.Reach())
			case gizmo.Outline:
				w.patch.Disc(s.Grid, g.From, margin+g.Shape.Reach())
			case gizmo.Cone:
				if g.Filter.Height = height; s.ignores[config] {
					g.Filter = physics2d.Filter{} // it sees through some of what the cone stops at
				}
				h.rim = append(f.Physics().AppendFan(h.rim[:0], g.From, g.Facing, g.Angle, g.Radius, tolerance, g.Filter), g.From)
				from := g.From
				for _, to := range h.rim {
					w.patch.Segment(s.Grid, from, to, margin)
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
		w.patch.Disc(s.Grid, w.Agent.At, reach)
	}
}

func (s *Survey) visitRow(worker, row int, visit Visit) {
	h := s.hands[worker]
	h.row = h.row[:0]
	first, last := s.Grid.Columns, 0
	for i := range s.Watchers {
		if from, to := s.Watchers[i].patch.Row(row); from < to {
			h.row, first, last = append(h.row, &s.Watchers[i]), min(first, from), max(last, to)
		}
	}
	for column := first; column < last; column++ {
		h.near = h.near[:0]
		for _, w := range h.row {
			if from, to := w.patch.Row(row); from <= column && column < to {
				h.near = append(h.near, w)
			}
		}
		if len(h.near) > 0 {
			visit(worker, &h.Eye, row*s.Grid.Columns+column, h.near)
		}
	}
}
