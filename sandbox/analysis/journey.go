package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/stealth"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/grid"
	"sightline/sandbox/analysis/internal/spacetime"
	"sightline/sandbox/analysis/internal/watch"
	"sightline/scenes"
)

// journey is a trip that is being worked out, leg by leg.
type journey struct {
	Trip
	scene, calm *scenes.Scene // with and without the intruder
	search      spacetime.Problem
	floors      []*spacetime.Floor // by leg
	blank       Route
	searches    int
	gaveUp      bool // a leg ran out of searches
}

const (
	routeCell = 0.5 // metres, unless the level is very large
	maxStops  = 16
)

func (t Trip) plan(scene *scenes.Scene) (*journey, error) {
	const usualPlaces, maxPlaces, margin = 20_000, 100_000, 2
	start, goal, err := t.Ends(scene)
	if err = cmp.Or(sensing(scene), err); err != nil {
		return nil, err
	}
	if len(t.Via) > maxStops {
		return nil, fmt.Errorf("there are %d stops on the way, and the limit is %d", len(t.Via), maxStops)
	}
	j := &journey{Trip: t, scene: scene}
	p := &j.search
	p.Intruder, _ = t.intruder(scene)
	p.Tier, p.Stances, p.Workers = cmp.Or(t.Below, alert.Suspicious), t.stances(p.Intruder), t.Workers
	speed, fastest := 0.0, 0.0
	for _, stance := range p.Stances {
		speed, fastest = cmp.Or(speed, p.Intruder.FullSpeed(stance)), max(fastest, p.Intruder.FullSpeed(stance))
	}
	if speed == 0 {
		return nil, fmt.Errorf("%s cannot move in any of those stances", p.Intruder.ID)
	}
	if j.calm, err = undisturbed(scene, p.Intruder); err != nil {
		return nil, err
	}
	stops, within := append(slices.Clone(t.Via), goal), 0.0
	ends, from := geom.Around(start, 0), start
	for _, stop := range stops {
		ends, within, from = ends.Include(stop), within+max(usualSpan, math.Ceil(3*from.Dist(stop)/speed)), stop
	}
	within = cmp.Or(t.Within, min(within, maxSeconds))
	if !(within > 0 && within <= maxSeconds) {
		return nil, fmt.Errorf("the time for a route must be above 0 and at most %d s, not %v", maxSeconds, within)
	}
	area := watchedExtent(sandbox.New(j.calm, sandbox.Options{Workers: 1, Brief: true}).Frame(), watch.Query{Intruder: p.Intruder}, stealth.Walk)
	// Ground that there is no time to visit would only make a large level's cells coarser.
	middle, reach := start.Lerp(goal, 0.5), float64(fastest*within/2)
	near := func(p geom.Vec) geom.Vec {
		return geom.V(min(max(p.X, middle.X-reach), middle.X+reach), min(max(p.Y, middle.Y-reach), middle.Y+reach))
	}
	area = ends.Include(near(area.Min)).Include(near(area.Max)).Grow(margin + 2*p.Intruder.Radius())
	g, err := grid.Over(area, cmp.Or(t.Cell, grid.CellFor(area, routeCell, usualPlaces)), maxPlaces)
	if err != nil {
		return nil, err
	}
	// Two steps to the next cell make three to the one across a corner, which is nearly right.
	p.StepTicks = int(min(max(1, math.Ceil(g.Cell/speed/2*ai.TickRate-1e-9)), maxSeconds*ai.TickRate))
	p.Steps = ai.Ticks(within) / p.StepTicks
	j.blank = Route{Intruder: p.Intruder.ID, Below: p.Tier.String(), Via: []geom.Vec{}, Steps: []Step{}, Sensed: []Window{},
		Resolution: Resolution{g.Cell, seconds(p.StepTicks), figure.Round(within, 3)}, switches: switches(scene)}
	for i, stop := range stops {
		floor, err := spacetime.NewFloor(j.calm, p.Intruder, g, start, stop)
		if err != nil {
			return nil, err
		}
		j.floors, start = append(j.floors, floor), floor.Goal
		if i < len(t.Via) {
			j.blank.Via = append(j.blank.Via, floor.Goal)
		}
	}
	j.blank.Start, j.blank.Goal = j.floors[0].Start, start
	return j, nil
}

// leg returns the search that goes on from a route. Its level is the one that
// the route leaves behind, with the intruder taken out as it arrives.
func (j *journey) leg(before *Route, floor *spacetime.Floor) (p spacetime.Problem, err error) {
	p = j.search
	p.Floor, p.Scene = floor, j.calm
	if len(before.points) == 0 {
		return p, nil
	}
	p.FirstTick = before.points[len(before.points)-1].Tick
	p.Steps -= p.FirstTick / p.StepTicks
	_, lines, err := before.edits(j.scene)
	if err != nil {
		return p, err
	}
	lines = append(lines, scenes.Line{At: seconds(p.FirstTick + 1), Command: scenes.Command{Remove: before.Intruder}})
	p.Scene, err = before.scene.Set("script", scriptWithout(j.scene, before.Intruder, lines...))
	return p, err
}

// extend returns a route with one more leg, or the blank route if there is no way.
func (j *journey) extend(ctx context.Context, before *Route, floor *spacetime.Floor, progress Progress) (*Route, error) {
	const maxSearches = 6
	best := &j.blank
	p, err := j.leg(before, floor)
	if err != nil {
		return nil, err
	}
	all := p.Stances
	if len(all) > 1 && all[len(all)-1] == stealth.Run {
		p.Stances = all[:len(all)-1]
	}
	for n, done := 1, 0.0; n <= maxSearches && !best.Fair; n, done = n+1, (1+done)/2 {
		p.Progress, j.searches = progress.part(done, (1+done)/2), j.searches+1
		plan, err := spacetime.Search(ctx, p)
		if err != nil {
			return nil, err
		}
		var latest *Route
		tried, err := j.tryPlan(ctx, before, best, floor, plan)
		if err != nil {
			return nil, err
		}
		for _, latest = range tried {
			if latest.beats(best) {
				best = latest
			}
		}
		switch lost := before.Choke != nil; {
		case lost && best != &j.blank:
			return best, nil
		case latest != nil && (plan.Fair || latest.blocked):
			p.Beat = spacetime.Plan{}
			latest.teach(&p, n)
		case len(p.Stances) < len(all):
			p.Stances, p.Beat = all, plan
		default:
			return best, nil
		}
	}
	j.gaveUp = j.gaveUp || !best.Fair
	return best, nil
}
