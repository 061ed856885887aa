package spacetime

import (
	"context"
	"slices"

	"sightline/ai"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/grid"
	"sightline/sandbox/analysis/internal/watch"
)

// marks say what is wrong with a place at an instant: a bit for each gait that
// is sensed there, and two more.
type marks uint8

const (
	hazardous marks = 1 << 6
	occupied  marks = 1 << 7
)

// gaitMark returns the bit for one of the search's stances, moving or still.
func gaitMark(stance int, still bool) marks {
	if still {
		return 2 << (2 * stance)
	}
	return 1 << (2 * stance)
}

// sensing is what one sensor makes of some gaits at one place.
type sensing struct {
	watch.Finding
	gaits marks
}

// instant is the whole floor at one step of time.
type instant struct {
	watchers []watch.Watcher // as they were then
	passages []uint16
	marks    []marks
	near     []marks     // of the neighbours
	troubled []int32     // the latest step at which the place or a neighbour had marks
	runs     [][2]int32  // each place's part of its row's sensings
	rows     [][]sensing // by gait, and then by agent
	labels   []label
}

func newInstant(g grid.Grid) *instant {
	n := g.Len()
	return &instant{marks: make([]marks, n), near: make([]marks, n), troubled: make([]int32, n), runs: make([][2]int32, n),
		rows: make([][]sensing, g.Rows), labels: make([]label, n)}
}

// observe fills in what a frame would make of the intruder at each place.
func (s *search) observe(ctx context.Context, f sandbox.Frame, now *instant) error {
	clear(now.marks)
	clear(now.runs)
	for row := range now.rows {
		now.rows[row] = now.rows[row][:0]
	}
	if version := f.Physics().WallsVersion(); s.passages == nil || version != s.wallsVersion {
		var err error
		if s.passages, err = s.Floor.passages(ctx, f.Physics(), s.Workers); err != nil {
			return err
		}
		s.wallsVersion = version
	}
	now.passages, s.survey.Watchers = s.passages, now.watchers
	self, _ := f.Find(s.Intruder.ID)
	err := s.survey.Each(ctx, f, func(worker int, eye *watch.Eye, place int, near []*watch.Watcher) {
		if now.passages[place] != 0 {
			s.sense(f, now, &s.hands[worker], eye, place, near, self.Entity())
		}
	})
	now.watchers = s.survey.Watchers
	s.markBodies(f, now)
	for _, h := range s.Hazards {
		if h.From <= f.Tick() && f.Tick() <= h.To {
			s.eachWithin(h.At, h.Radius, func(place int) { now.marks[place] |= hazardous })
		}
	}
	return err
}

func (s *search) sense(f sandbox.Frame, now *instant, h *hand, eye *watch.Eye, place int, near []*watch.Watcher, self ai.Entity) {
	at, row := s.Floor.places[place], &now.rows[place/s.Floor.Grid.Columns]
	first := len(*row)
	keep := func(gaits marks, found []watch.Finding) {
		for _, finding := range found {
			*row, now.marks[place] = append(*row, sensing{finding, gaits}), now.marks[place]|gaits
		}
		h.found = found[:0]
	}
	looks := slices.ContainsFunc(near, func(w *watch.Watcher) bool { return !w.Config.Listens() })
	for i, stance := range s.Stances {
		moving, still := gaitMark(i, false), gaitMark(i, true)
		if looks {
			seen := moving | still
			if s.Intruder.Stealth.Still != s.Intruder.Stealth.Moving {
				eye.Imagine(f, s.Intruder, at, watch.Gait{Stance: stance})
				keep(still, eye.AppendSeen(h.found, f, near))
				seen = moving
			}
			eye.Imagine(f, s.Intruder, at, watch.Gait{Stance: stance, Speed: s.Intruder.FullSpeed(stance)})
			keep(seen, eye.AppendSeen(h.found, f, near))
		}
		keep(moving, eye.AppendHeard(h.found, f, near, self, at, s.Intruder.Stances.Of(stance).Footsteps))
	}
	now.runs[place] = [2]int32{int32(first), int32(len(*row))}
}

// markBodies marks where the intruder would push something that moves.
func (s *search) markBodies(f sandbox.Frame, now *instant) {
	room := s.Floor.radius + s.Floor.Grid.Cell/2
	for o := range f.Actors() {
		if world := f.Physics(); !world.Solid(o.Body) || world.Kind(o.Body) == physics2d.Static || !s.Intruder.Solid {
			continue
		}
		for _, c := range f.Physics().Colliders(o.Body) {
			pose := o.Compose(c.Offset)
			s.eachWithin(pose.At, c.Shape.Reach()+room, func(place int) {
				if at := s.Floor.places[place]; c.Shape.Nearest(pose, at).Dist(at) < room {
					now.marks[place] |= occupied
				}
			})
		}
	}
}

func (s *search) eachWithin(centre geom.Vec, radius float64, visit func(place int)) {
	g := s.Floor.Grid
	s.patch.Reset(g)
	s.patch.Disc(g, centre, radius+s.Floor.Slack())
	for row := range g.Rows {
		from, to := s.patch.Row(row)
		for place := row*g.Columns + from; place < row*g.Columns+to; place++ {
			if s.Floor.places[place].Dist(centre) <= radius {
				visit(place)
			}
		}
	}
}
