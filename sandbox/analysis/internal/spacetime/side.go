package spacetime

// This file is the search in a side view. Its places are those of a terrain, and a move between two may take many steps,
// so it follows each move that is under way. Sensors are asked about the cell that a move is in.

import (
	"context"
	"fmt"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/stealth"
	"sightline/internal/surface"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/grid"
	"sightline/sandbox/analysis/internal/terrain"
	"sightline/sandbox/analysis/internal/watch"
)

// SideFloor is the floor of a side view.
type SideFloor struct {
	*terrain.Terrain
	Grid        grid.Grid // that sensors are asked about
	Start, Goal int32     // places

	asked  []geom.Vec // by cell: the first position that was in it
	used   []bool
	memory watch.Memory
}

// Action is a move, or a wait at its place.
type Action struct {
	terrain.Move
	Wait      bool
	Stance    stealth.Stance
	From      int32
	Tick, End int // it starts after the one tick, and is over by the other
}

// SidePlan is the least exposed route in a side view.
type SidePlan struct {
	Actions []Action
	Found   bool
	Fair    bool // as far as the search can tell
	cost    float64
}

// trail is the actions that led somewhere, the last first.
type trail struct {
	before      *trail
	by          *terrain.Move // nil for a wait
	from        int32
	first, last int32 // steps
	stance      int8  // of the search's
	way         int8  // -1, 0 or 1 along X; 2 for up or down
}

// traveller is an action that is under way, or has just ended.
type traveller struct {
	label
	trail
	cell int32 // -1 outside the grid
	at   geom.Vec
}

func (t *traveller) place() int32 {
	if t.by == nil {
		return t.from
	}
	return t.by.To
}

type sideSearch struct {
	search
	floor   *SideFloor
	now     *instant
	wanted  []int32 // by cell: the last step, plus one, at which somebody was in it
	going   []traveller
	arrived []traveller
	best    []int32 // by place: its index in arrived, plus one
}

// Surcharges on effort in a side view, in metres.
const (
	leaping  = 1.5 // for a jump
	dangling = 0.1 // for each step of a wait on a ladder or a lift
)

// SearchSide is [Search] for a side view. The problem has no Floor or Beat. Beat is as that, if it was found.
func SearchSide(ctx context.Context, p Problem, floor *SideFloor, beat SidePlan) (SidePlan, error) {
	reachable := floor.Reachable([]int32{floor.Start}, p.Stances)
	if !reachable[floor.Goal] {
		return SidePlan{}, nil
	}
	if places := len(slices.DeleteFunc(reachable, func(r bool) bool { return !r })); places*p.Steps > maxStates {
		return SidePlan{}, fmt.Errorf("%d places over %d steps of time are more than the limit of %d states; allow less time", places, p.Steps, maxStates)
	}
	s := newSideSearch(p, floor)
	best := beat
	s.bound = math.Inf(1)
	if best.Found {
		s.bound = best.cost
	}
	w := sandbox.New(p.Scene, sandbox.Options{Workers: p.Workers})
	s.going = []traveller{{trail: trail{from: floor.Start}}}
	for step := 0; step <= s.Steps && len(s.going) > 0; step++ {
		for w.Tick() < s.tick(step) && ctx.Err() == nil {
			w.Step()
		}
		if err := s.look(ctx, w.Frame(), step); err != nil {
			return SidePlan{}, err
		}
		s.advance(step)
		if i := s.best[floor.Goal]; i > 0 {
			end := s.arrived[i-1]
			end.effort += float64(lateness * ai.Seconds(step*p.StepTicks))
			if end.cost() < s.bound {
				best, s.bound = SidePlan{s.actions(&end.trail), true, !end.breached, end.cost()}, end.cost()
				if end.exposure == 0 {
					s.Steps = min(s.Steps, step+step/5+ai.Ticks(2)/p.StepTicks)
				}
			}
		}
		s.setOut(step)
		p.Progress(float64(step) / float64(max(s.Steps, 1)))
	}
	return best, ctx.Err()
}

func newSideSearch(p Problem, floor *SideFloor) *sideSearch {
	g := floor.Grid
	if floor.asked == nil {
		floor.asked, floor.used, floor.memory.Blur = make([]geom.Vec, g.Len()), make([]bool, g.Len()), g.Cell/2
		for _, place := range floor.Places {
			if place.Lift == 0 {
				floor.cellOf(place.At)
			}
		}
	}
	p.Floor = &Floor{Grid: g}
	s := &sideSearch{floor: floor, wanted: make([]int32, g.Len()), best: make([]int32, len(floor.Places))}
	s.Problem, s.hands = p, make([]hand, 1)
	s.now = &instant{marks: make([]marks, g.Len()), runs: make([][2]int32, g.Len()), rows: make([][]sensing, g.Rows)}
	s.survey = watch.Survey{Query: watch.Query{Intruder: p.Intruder, Hearing: true, Tripwires: p.Tripwires},
		Grid: g, Stances: p.Stances, Slack: p.Floor.Slack(), Workers: p.Workers, Memory: &floor.memory}
	s.gaits, s.survey.Slots = gaitsOf(p.Intruder)
	for _, stance := range p.Stances {
		s.strides = append(s.strides, p.Intruder.FullSpeed(stance)*ai.Seconds(p.StepTicks)/p.Intruder.Stealth.Stride)
	}
	return s
}

func (f *SideFloor) cellOf(at geom.Vec) int32 {
	cell, inside := f.Grid.Index(at)
	if !inside {
		return -1
	}
	if !f.used[cell] {
		f.used[cell], f.asked[cell] = true, at
	}
	return int32(cell)
}

func (s *sideSearch) tick(step int) int { return s.FirstTick + step*s.StepTicks }

// look puts each traveller where it is at a step, and asks the sensors about those cells.
func (s *sideSearch) look(ctx context.Context, f sandbox.Frame, step int) error {
	tick := s.tick(step)
	for i := range s.going {
		t := &s.going[i]
		switch gone := (step - int(t.first)) * s.StepTicks; {
		case t.by == nil || step == int(t.last):
			t.at = s.floor.At(t.place(), tick)
		case len(t.by.Track) > 0:
			t.at = t.by.Track[min(gone, len(t.by.Track))-1]
		default:
			t.at = s.floor.At(t.from, tick).Lerp(s.floor.At(t.by.To, tick), float64(step-int(t.first))/float64(t.last-t.first))
		}
		t.cell = s.floor.cellOf(t.at)
		if t.cell >= 0 {
			s.wanted[t.cell] = int32(step) + 1
		}
	}
	clear(s.now.marks)
	for row := range s.now.rows {
		s.now.rows[row] = s.now.rows[row][:0]
	}
	return s.survey.Each(ctx, f, func(_ int, eye *watch.Eye, cell int, near []*watch.Watcher) {
		if s.wanted[cell] == int32(step)+1 {
			eye.Look(f, s.Intruder, s.floor.asked[cell])
			s.sense(s.now, eye, cell, near)
		}
	})
}

// advance applies a step to each traveller, and keeps the best of those that arrive at each place.
func (s *sideSearch) advance(step int) {
	for i := range s.arrived {
		s.best[s.arrived[i].place()] = 0
	}
	going := s.going[:0]
	s.arrived = s.arrived[:0]
	for i := range s.going {
		t := &s.going[i]
		if !s.endure(t, step) {
			continue
		}
		if step < int(t.last) {
			going = append(going, *t)
			continue
		}
		t.forget(step * s.StepTicks)
		if best := &s.best[t.place()]; *best == 0 {
			s.arrived = append(s.arrived, *t)
			*best = int32(len(s.arrived))
		} else if t.rank() < s.arrived[*best-1].rank() {
			s.arrived[*best-1] = *t
		}
	}
	s.going = going
}

// endure applies to a traveller whatever senses it at a step. It is false if its way is barred, or costs too much.
func (s *sideSearch) endure(t *traveller, step int) bool {
	tick, g := s.tick(step), s.floor.Grid
	if t.cell < 0 || (t.by == nil || !t.by.Hop) && s.floor.Swept(t.at, tick, s.Stances[t.stance]) {
		return false
	}
	for _, h := range s.Hazards {
		if h.From <= tick && tick <= h.To && t.at.Dist(h.At) <= h.Radius {
			t.exposure += hazardExposure
			break
		}
	}
	gait := gaitMark(int(t.stance), t.by == nil && s.floor.Places[t.from].Lift == 0)
	for _, aside := range [...]int{-2, -1, 1, 2} {
		if cell, inside := g.Beside(int(t.cell), aside, 0); inside && s.now.marks[cell]&gait != 0 {
			t.effort += skirting
			if s.Wary {
				t.exposure += waryExposure
			}
			break
		}
	}
	if s.now.marks[t.cell]&gait != 0 {
		h, run := &s.hands[0], s.now.runs[t.cell]
		t.forget(step * s.StepTicks)
		for _, heard := range [...]bool{false, true} {
			found := h.found[:0]
			for _, f := range s.now.rows[int(t.cell)/g.Columns][run[0]:run[1]] {
				if f.gaits&gait != 0 && f.Config.Listens() == heard && (!heard || t.by != nil) {
					found = append(found, f.Finding)
				}
			}
			for h.found = found[:0]; len(found) > 0; found = found[watch.SameAgent(found):] {
				s.suffer(&t.label, &h.eye, found[:watch.SameAgent(found)], step, s.strides[t.stance])
			}
		}
	}
	return t.cost() < s.bound
}

// setOut starts every action from each place at which somebody has arrived.
func (s *sideSearch) setOut(step int) {
	tick := s.tick(step)
	trails := make([]*trail, len(s.arrived))
	for i := range s.arrived {
		t := &s.arrived[i]
		trails[i] = new(t.trail)
		if t.by == nil && t.before != nil && t.before.by == nil && t.before.stance == t.stance {
			trails[i].before, trails[i].first = t.before.before, t.before.first // one long wait
		}
		for stance, kind := range s.Stances {
			if (kind != stealth.Run || stance == 0) && s.floor.Holds(t.place(), tick, kind) {
				s.start(t, trails[i], nil, stance, step)
			}
			moves := s.floor.Moves(t.place(), tick, kind, s.StepTicks)
			for j := range moves {
				s.start(t, trails[i], &moves[j], stance, step)
			}
		}
	}
	for stance, kind := range s.Stances {
		if step%max(1, ai.TickRate/4/s.StepTicks) == 0 { // hops are dear to try
			s.floor.Hops(tick, kind, func(from, _ int32) bool { return s.best[from] > 0 }, func(from int32, m *terrain.Move) {
				s.start(&s.arrived[s.best[from]-1], trails[s.best[from]-1], m, stance, step)
			})
		}
	}
}

func (s *sideSearch) start(from *traveller, before *trail, m *terrain.Move, stance, step int) {
	t := traveller{label: from.label, trail: trail{before: before, by: m, from: from.place(), first: int32(step), stance: int8(stance)}}
	steps := 1
	if here := &s.floor.Places[t.from]; m != nil {
		way := s.floor.At(m.To, s.tick(step)).Sub(from.at)
		steps, t.way, t.effort = max(1, (m.Ticks+s.StepTicks-1)/s.StepTicks), 2, t.effort+way.Len()
		if math.Abs(way.X) > surface.Pitch/10 {
			t.way = int8(math.Copysign(1, way.X))
		}
		if m.Kind == surface.Jump {
			t.effort += leaping
		}
	} else if here.Ladder || here.Lift != 0 {
		t.effort += dangling * ai.Seconds(s.StepTicks)
	}
	if t.way != from.way {
		t.effort += turning
	}
	if t.stance != from.stance && step > 0 {
		t.effort += changing
	}
	if stance != 0 {
		t.effort += float64(unusual * float64(steps))
	}
	t.last = int32(step + steps)
	if step+steps <= s.Steps {
		s.going = append(s.going, t)
	}
}

func (s *sideSearch) actions(last *trail) (actions []Action) {
	for t := last; t != nil; t = t.before {
		a := Action{Move: terrain.Move{To: t.from}, Wait: true, Stance: s.Stances[t.stance], From: t.from, Tick: s.tick(int(t.first)), End: s.tick(int(t.last))}
		if t.by != nil {
			a.Move, a.Wait = *t.by, false
		}
		if a.End > a.Tick {
			actions = append(actions, a)
		}
	}
	slices.Reverse(actions)
	return actions
}
