package spacetime

import (
	"context"
	"slices"

	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/grid"
	"sightline/sandbox/analysis/internal/watch"
	"sightline/scenes"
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
	heard bool
}

// instant is the whole floor at one step of time.
type instant struct {
	watchers []watch.Watcher // as they were then
	passages []uint16
	marks    []marks
	swept    []marks     // the gaits that were seen there at some time since the last step
	near     []marks     // of the neighbours
	troubled []int32     // the latest step at which the place or a neighbour had marks
	runs     [][2]int32  // each place's part of its row's sensings
	rows     [][]sensing // by place, and then by agent
	labels   []label
	ranks    []float64 // of the labels, or infinity where there is none
}

func newInstant(g grid.Grid) *instant {
	n := g.Len()
	return &instant{marks: make([]marks, n), swept: make([]marks, n), near: make([]marks, n), troubled: make([]int32, n), runs: make([][2]int32, n),
		rows: make([][]sensing, g.Rows), labels: make([]label, n), ranks: make([]float64, n)}
}

// observe fills in what a frame would make of the intruder at each place.
func (s *search) observe(ctx context.Context, f sandbox.Frame, step int) error {
	now := s.at(step)
	clear(now.marks)
	clear(now.runs)
	for row := range now.rows {
		now.rows[row] = now.rows[row][:0]
	}
	doors := openable(f, s.Intruder)
	if version := f.Physics().WallsVersion(); s.passages == nil || version != s.wallsVersion || !slices.Equal(doors, s.doors) {
		var err error
		if s.passages, err = s.Floor.passages(ctx, f.Physics(), s.Workers); err != nil {
			return err
		}
		s.Floor.throughDoors(f.Physics(), doors, s.passages)
		s.wallsVersion, s.doors = version, doors
	}
	now.passages, s.survey.Watchers = s.passages, now.watchers
	err := s.survey.Each(ctx, f, func(_ int, eye *watch.Eye, place int, near []*watch.Watcher) {
		if now.passages[place] != 0 && s.matters(place, step, len(s.recent)) {
			eye.Look(f, s.Intruder, s.Floor.places[place])
			s.sense(now, eye, place, near)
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

// sweep notes what a frame between two steps would see. A cone can turn right across a place in one long step.
func (s *search) sweep(ctx context.Context, f sandbox.Frame, step int) error {
	now := s.at(step)
	return s.between.Each(ctx, f, func(_ int, eye *watch.Eye, place int, near []*watch.Watcher) {
		if !s.matters(place, step, len(s.recent)) {
			return
		}
		eye.Look(f, s.Intruder, s.Floor.places[place])
		for _, w := range near {
			for i, stance := range s.Stances {
				for _, still := range [...]bool{false, true} {
					if mark := gaitMark(i, still); now.swept[place]&mark == 0 && s.strength(eye, w, stance, still) > 0 {
						now.swept[place] |= mark
					}
				}
			}
		}
	})
}

// strength returns what a watcher makes of one gait at the place that the eye looks at.
func (s *search) strength(eye *watch.Eye, w *watch.Watcher, stance stealth.Stance, still bool) float64 {
	switch gait := &s.gaits[slot(stance, still)]; {
	case w.Config.Listens() && still:
		return 0
	case w.Config.Listens():
		return eye.Recall(w, int(stance), func() float64 { return eye.Hears(w, stance) })
	case w.Steady():
		return eye.Recall(w, gait.like, func() float64 { return eye.Sees(w, gait.Gait) })
	default:
		return eye.Sees(w, gait.Gait)
	}
}

// sense asks about every gait at the place that the eye looks at. A watcher's
// slots are, for each stance, what it makes of moving and of standing still.
func (s *search) sense(now *instant, eye *watch.Eye, place int, near []*watch.Watcher) {
	row := &now.rows[place/s.Floor.Grid.Columns]
	first := len(*row)
	for _, w := range near {
		for i, stance := range s.Stances {
			for _, still := range [...]bool{false, true} {
				strength := s.strength(eye, w, stance, still)
				if !(strength > 0) {
					continue
				}
				mark, finding := gaitMark(i, still), watch.Finding{Watcher: w, Strength: strength}
				now.marks[place] |= mark
				if len(*row) > first && (*row)[len(*row)-1].Finding == finding {
					(*row)[len(*row)-1].gaits |= mark
				} else {
					*row = append(*row, sensing{finding, mark, w.Config.Listens()})
				}
			}
		}
	}
	now.runs[place] = [2]int32{int32(first), int32(len(*row))}
}

const stances = 3

// gait is a way for the intruder to carry itself, and the slot of the first that looks the same.
type gait struct {
	watch.Gait
	like int
}

func slot(stance stealth.Stance, still bool) int {
	if still {
		return stances + int(stance)
	}
	return int(stance)
}

// gaitsOf returns an intruder's gaits by slot, and how many slots it takes to tell them apart.
func gaitsOf(o *scenes.Object) (gaits [2 * stances]gait, slots int) {
	type look struct {
		height, byStance, bySpeed float64
		crouched                  bool
		unmasked                  bool // running gives a disguise away
	}
	var looks []look
	for i := range gaits {
		g := watch.Gait{Stance: stealth.Stance(i % stances)}
		if i < stances {
			g.Speed = o.FullSpeed(g.Stance)
		}
		e := o.Stealth.Expose(&o.Stances, g.Stance, g.Speed, 1)
		looks = append(looks, look{e.Height, e.ByStance, e.BySpeed, g.Stance == stealth.Crouch, g.Stance == stealth.Run && o.Disguise != nil})
		gaits[i] = gait{g, slices.Index(looks, looks[i])}
		slots = max(slots, stances, gaits[i].like+1)
	}
	return gaits, slots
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
