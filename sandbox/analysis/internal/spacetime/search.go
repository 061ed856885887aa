// Package spacetime searches a level's space and time for the route that its
// agents notice least.
//
// It plays the level without the intruder, and at each step of time asks the
// sensors about every place. Each place keeps the best way to be there at that
// step, with what the two most aware agents would by then think. So a route may
// wait, double back, or be glimpsed and forgotten. Agents do not react here:
// only a real run can confirm a route.
package spacetime

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/stealth"
	"sightline/internal/parallel"
	"sightline/internal/prefetch"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/grid"
	"sightline/sandbox/analysis/internal/watch"
	"sightline/scenes"
)

// maxStates is the most places times steps of one search.
const maxStates = 200_000_000

// Problem is one search.
type Problem struct {
	Scene    *scenes.Scene // without the intruder, from the first tick on
	Intruder *scenes.Object
	Floor    *Floor
	Tier     alert.Tier       // to stay below
	Stances  []stealth.Stance // at most one of each, the favourite first

	FirstTick, StepTicks, Steps int

	// Wary counts being beside a watched place as being glimpsed.
	Wary      bool
	Hazards   []Hazard
	Tripwires []string // as for [watch.Query]

	// Beat, if it has points, is a plan from a search with fewer stances. It is the answer unless there is a better.
	Beat Plan

	Workers  int
	Progress func(share float64)
}

// Hazard is somewhere that a real run showed to be worse than it looks.
type Hazard struct {
	At       geom.Vec
	Radius   float64
	From, To int // ticks
}

// Point is a place at a tick, and the stance to leave it in.
type Point struct {
	Tick   int
	At     geom.Vec
	Stance stealth.Stance
}

// Plan is the least exposed route. It has no points if the goal can't be reached in time.
type Plan struct {
	Points []Point
	Fair   bool // as far as the search can tell
	cost   float64
}

type search struct {
	Problem
	survey       watch.Survey
	between      watch.Survey // of sight alone, between steps
	hands        []hand
	patch        grid.Patch
	passages     []uint16
	wallsVersion uint64
	doors        []physics2d.BodyID // that the passages go through

	bound             float64 // the cost of the best route so far
	gaits             [2 * stances]gait
	fromStart, toGoal []int32              // by place: the fewest steps, with every door open
	strides           []float64            // by stance: footsteps in a step
	durations         [][][len(ways)]uint8 // by stance, place and way: steps, or 0 if it is too slow
	lengths           [][stay + 1]float32  // by place and way, with any surcharge for bends
	recent            []*instant           // a ring, by step, with room for the next
	lowest            []float64            // by place: the least rank that it has had
	moves             [][]move             // by step and place
}

// hand is one worker's scratch memory.
type hand struct {
	eye   watch.Eye
	found []watch.Finding
	_     [64]byte // keeps workers off each other's cache lines
}

// Search returns the best route.
func Search(ctx context.Context, p Problem) (Plan, error) {
	g := p.Floor.Grid
	if g.Len()*p.Steps > maxStates {
		return Plan{}, fmt.Errorf("%d places over %d steps of time are more than the limit of %d states; use larger cells or less time", g.Len(), p.Steps, maxStates)
	}
	s := newSearch(p)
	open, err := p.Floor.passages(ctx, p.Floor.open, p.Workers)
	if err != nil {
		return Plan{}, err
	}
	s.fromStart, s.toGoal = s.stepsFrom(p.Floor.start, open), s.stepsFrom(p.Floor.goal, open)
	if int(s.fromStart[p.Floor.goal]) > p.Steps {
		return Plan{}, nil
	}
	w := sandbox.New(p.Scene, sandbox.Options{Workers: p.Workers})
	best := p.Beat
	s.bound = math.Inf(1)
	if len(best.Points) > 0 {
		s.bound = best.cost
	}
	if err := s.play(ctx, w, 0); err != nil {
		return Plan{}, err
	}
	for step := 0; step <= s.Steps; step++ {
		if err := s.advance(ctx, w, step); err != nil {
			return Plan{}, err
		}
		now := s.at(step)
		end := now.labels[p.Floor.goal]
		end.effort += float64(lateness * ai.Seconds(step*p.StepTicks))
		if !math.IsInf(now.ranks[p.Floor.goal], 1) && end.cost() < s.bound {
			best, s.bound = Plan{s.trace(step), !end.breached, end.cost()}, end.cost()
			if end.exposure == 0 {
				// Nothing is less exposed, but something a little later may be plainer.
				s.Steps = min(s.Steps, step+step/5+ai.Ticks(2)/p.StepTicks)
			}
		}
		p.Progress(float64(step) / float64(s.Steps))
	}
	return best, nil
}

// advance finds the best way to be at each place at a step. Meanwhile one worker plays the level on to the next.
func (s *search) advance(ctx context.Context, w *sandbox.World, step int) error {
	const rows = 8 // in a job. A row reads those on either side, so several together miss the cache less.
	g := s.Floor.Grid
	s.moves = append(s.moves, make([]move, g.Len()))
	var played error
	err := parallel.Each(ctx, s.Workers, 1+(g.Rows+rows-1)/rows, func(worker, job int) {
		if job == 0 {
			played = s.play(ctx, w, step+1)
			return
		}
		for place := (job - 1) * rows * g.Columns; place < min(job*rows, g.Rows)*g.Columns; place++ {
			if place%fetched == 0 {
				s.fetchAhead(step, place)
			}
			s.relax(&s.hands[worker], step, place)
		}
	})
	for place, rank := range s.at(step).ranks {
		if rank < s.lowest[place] {
			s.lowest[place] = rank
		}
	}
	return cmp.Or(err, played)
}

// fetched is how many places are fetched together.
const fetched = 8

// fetchAhead has the CPU fetch the earlier labels that the places after one will read. Together they outgrow its caches.
func (s *search) fetchAhead(step, place int) {
	const lags = 4 // steps, within which most moves end
	from := place + s.Floor.Grid.Columns + fetched
	if from+fetched > len(s.lowest) || !s.matters(from, step, len(s.recent)) {
		return
	}
	for lag := range min(lags, step) + 1 {
		before := s.at(step - lag)
		prefetch.Slice(before.labels[from : from+fetched])
		prefetch.Slice(before.ranks[from : from+fetched])
	}
}

// play brings the level to a step, and observes it there. It also looks on the way, if the step is long.
func (s *search) play(ctx context.Context, w *sandbox.World, step int) error {
	const longestGap = 10 // ticks
	looks, end := (s.StepTicks+longestGap-1)/longestGap, s.FirstTick+step*s.StepTicks
	clear(s.at(step).swept)
	for left := looks - 1; left >= 0; left-- {
		for w.Tick() < end-left*s.StepTicks/looks && ctx.Err() == nil {
			w.Step()
		}
		if left > 0 && step > 0 {
			if err := s.sweep(ctx, w.Frame(), step); err != nil {
				return err
			}
		}
	}
	return s.observe(ctx, w.Frame(), step)
}

// Surcharges on effort, in metres.
const (
	lateness = 1    // for each second until the goal
	turning  = 0.15 // also for stopping and starting
	bending  = 1    // for each bend round a corner
	changing = 2    // stance
	skirting = 0.3  // for each step beside a watched place
	unusual  = 0.02 // for each step that is not in the favourite stance
)

// Exposure for each step in a hazard, in a place that is seen only between steps, or beside a watched place when wary.
const (
	hazardExposure = 0.05
	sweptExposure  = 0.05
	waryExposure   = 0.005
)

func newSearch(p Problem) *search {
	const slowest = 32 // steps for one move
	floor := p.Floor
	s := &search{Problem: p, hands: make([]hand, parallel.Workers(p.Workers)), lengths: make([][stay + 1]float32, len(floor.places))}
	s.survey = watch.Survey{Query: watch.Query{Intruder: p.Intruder, Hearing: true, Tripwires: p.Tripwires},
		Grid: floor.Grid, Stances: p.Stances, Slack: floor.Slack(), Workers: p.Workers, Memory: &floor.memory}
	s.gaits, s.survey.Slots = gaitsOf(p.Intruder)
	s.lowest = slices.Repeat([]float64{math.Inf(1)}, len(floor.places))
	s.between = s.survey
	s.between.Hearing = false
	longest := 1
	for _, stance := range p.Stances {
		speed := p.Intruder.FullSpeed(stance)
		durations := make([][len(ways)]uint8, len(floor.places))
		for place, at := range floor.places {
			for way, next := range floor.next[place] {
				if next < 0 {
					continue
				}
				length, ticks, from := 0.0, 0, at
				for to := range floor.along(place, way) {
					length, ticks, from = length+from.Dist(to), ticks+ticksFor(from, to, speed), to
				}
				if steps := max(1, (ticks+p.StepTicks-1)/p.StepTicks); steps <= slowest {
					durations[place][way], longest = uint8(steps), max(longest, steps)
				}
				s.lengths[place][way] = float32(length + float64(bending*float64(len(floor.bends[edge{place, way}]))))
			}
		}
		s.durations, s.strides = append(s.durations, durations), append(s.strides, speed*ai.Seconds(p.StepTicks)/p.Intruder.Stealth.Stride)
	}
	for len(s.recent) <= longest+1 || len(s.recent)&(len(s.recent)-1) != 0 {
		s.recent = append(s.recent, newInstant(floor.Grid))
	}
	return s
}

// ticksFor returns how many whole ticks a straight line takes at a speed, which may be 0.
func ticksFor(from, to geom.Vec, speed float64) int {
	return int(min(math.Ceil(max(from.Dist(to), 1e-6)/speed*ai.TickRate-1e-9), 1e8))
}

// stepsFrom returns the fewest steps from one place to each.
func (s *search) stepsFrom(origin int, passages []uint16) []int32 {
	steps := slices.Repeat([]int32{math.MaxInt32 / 2}, len(passages))
	steps[origin] = 0
	for queue := []int32{int32(origin)}; len(queue) > 0; queue = queue[1:] {
		place := queue[0]
		for way, next := range s.Floor.next[place] {
			quickest := int32(math.MaxInt32 / 2)
			for _, durations := range s.durations {
				if d := durations[place][way]; d > 0 && passages[place]&(1<<way) != 0 {
					quickest = min(quickest, steps[place]+int32(d))
				}
			}
			if next >= 0 && quickest < steps[next] {
				queue, steps[next] = append(queue, next), quickest
			}
		}
	}
	return steps
}

// matters reports whether a route could be at a place within so many steps of one.
func (s *search) matters(place, step, within int) bool {
	return int(s.fromStart[place]) <= step+within && int(s.toGoal[place]) <= s.Steps-step+within
}

// at returns one of the recent instants. Their number is a power of two.
func (s *search) at(step int) *instant { return s.recent[step&(len(s.recent)-1)] }

// relax finds the best way to be at a place at a step. It writes only to that
// place of that instant.
func (s *search) relax(h *hand, step, place int) {
	now, best := s.at(step), &s.at(step).labels[place]
	now.ranks[place], now.near[place], now.troubled[place] = math.Inf(1), 0, -1
	if now.passages[place] == 0 || !s.matters(place, step, len(s.recent)) {
		return
	}
	neighbours, near := &s.Floor.next[place], marks(0)
	for _, next := range neighbours {
		if next >= 0 {
			near |= now.marks[next] | now.swept[next]
		}
	}
	now.near[place] = near
	if now.marks[place]|now.swept[place]|now.near[place] != 0 {
		now.troubled[place] = int32(step)
	} else if step > 0 {
		now.troubled[place] = s.at(step - 1).troubled[place]
	}
	if step == 0 {
		if place == s.Floor.start {
			*best, now.ranks[place] = label{move: newMove(stay, 0)}, 0
			s.moves[step][place] = best.move
		}
		return
	}
	rank, troubled := s.bound+mostUnrest, s.at(step-1).troubled
	found, open := false, now.passages[place]
	for way := stay; way >= 0; way-- { // staying is most often best, which rules the rest out cheaply
		if open&(1<<way) == 0 {
			continue
		}
		least := float64(s.distance(place, way) * effortWorth)
		if way != stay && s.lowest[neighbours[way]]+least >= rank {
			continue
		}
		for stance := range s.Stances {
			m := newMove(way, stance)
			from, steps := s.origin(place, m)
			if steps == 0 || steps > step {
				continue
			}
			before := s.at(step - steps)
			if before.ranks[from]+least >= rank || before.passages[place]&(1<<way) == 0 {
				continue
			}
			effort := s.effort(s.moves[step-steps][from], m, place, steps, step)
			troubles := int(max(now.troubled[place], troubled[from])) > step-steps
			if !troubles && before.ranks[from]+float64(effort*effortWorth) >= rank {
				continue
			}
			trial := before.labels[from]
			trial.move, trial.effort = m, trial.effort+effort
			if troubles && !s.cross(h, &trial, from, place, step, steps, min(rank, s.bound)) {
				continue
			}
			if trial.rank() < rank && trial.cost() < s.bound {
				*best, rank, found = trial, trial.rank(), true
			}
		}
	}
	if found {
		best.forget(step * s.StepTicks)
		s.moves[step][place], now.ranks[place] = best.move, best.rank()
	}
}

// origin returns where a move to a place starts, and how many steps it takes.
func (s *search) origin(place int, m move) (from, steps int) {
	if m.way() == stay {
		return place, 1
	}
	return int(s.Floor.next[place][m.way()]), int(s.durations[m.stance()][place][m.way()])
}

func (s *search) distance(place, way int) float64 { return float64(s.lengths[place][way]) }

func (s *search) effort(previous, m move, place, steps, step int) float64 {
	effort := s.distance(place, m.way())
	if m.way() != previous.way() {
		effort += turning
	}
	if m.stance() != previous.stance() && step > steps {
		effort += changing
	}
	if m.stance() != 0 {
		effort += float64(unusual * float64(steps))
	}
	return effort
}

// cross applies to a label whatever senses its latest move, which ends at a
// step. The body counts as being at the nearer end. It is false if the way is
// barred, or costs more than a limit.
func (s *search) cross(h *hand, l *label, from, to, end, steps int, limit float64) bool {
	stance := l.move.stance()
	gait := gaitMark(stance, l.move.way() == stay)
	for i := 1; i <= steps; i++ {
		step, place := end-steps+i, to
		now := s.at(step)
		if 2*i < steps || (2*i == steps && now.marks[to]&(gait|occupied) == 0) {
			place = from
		}
		switch here := now.marks[place]; {
		case here&occupied != 0 || l.cost() >= limit:
			return false
		case here&hazardous != 0:
			l.exposure += hazardExposure
		}
		if now.near[place]&gait != 0 {
			l.effort += skirting
			if s.Wary {
				l.exposure += waryExposure
			}
		}
		if now.marks[place]&gait == 0 {
			if now.swept[place]&gait != 0 {
				l.exposure += sweptExposure
			}
			continue
		}
		l.forget(step * s.StepTicks)
		sensings := now.rows[place/s.Floor.Grid.Columns][now.runs[place][0]:now.runs[place][1]]
		for _, heard := range [...]bool{false, true} {
			found := h.found[:0]
			for _, f := range sensings {
				if f.gaits&gait != 0 && f.heard == heard {
					found = append(found, f.Finding)
				}
			}
			for h.found = found[:0]; len(found) > 0; found = found[watch.SameAgent(found):] {
				s.suffer(l, &h.eye, found[:watch.SameAgent(found)], step, s.strides[stance])
			}
		}
	}
	return true
}

// trace returns the route that reaches the goal at a step.
func (s *search) trace(step int) []Point {
	place := s.Floor.goal
	points := []Point{{s.FirstTick + step*s.StepTicks, s.Floor.places[place], s.Stances[s.moves[step][place].stance()]}}
	for step > 0 {
		m := s.moves[step][place]
		from, steps := s.origin(place, m)
		stance := s.Stances[m.stance()]
		for _, bend := range s.Floor.bends[edge{place, m.way()}] {
			later := points[len(points)-1]
			points = append(points, Point{later.Tick - ticksFor(bend, later.At, s.Intruder.FullSpeed(stance)), bend, stance})
		}
		place, step = from, step-steps
		points = append(points, Point{s.FirstTick + step*s.StepTicks, s.Floor.places[place], stance})
	}
	slices.Reverse(points)
	return points
}
