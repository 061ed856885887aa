package analysis

// This file works out a trip in a side view. Its route is a script of the commands that a player would give.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/internal/figure"
	"sightline/internal/surface"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/grid"
	"sightline/sandbox/analysis/internal/spacetime"
	"sightline/sandbox/analysis/internal/terrain"
	"sightline/scenes"
)

// falls reports whether an intruder keeps to the floors of a side view.
func falls(scene *scenes.Scene, intruder *scenes.Object) bool {
	return scene.View == scenes.SideView && !intruder.Flies
}

// sideJourney is a [journey] in a side view.
type sideJourney struct {
	journey
	start geom.Vec
	last  int // the latest tick of arrival
}

// sideLeg is the search for one leg, and the route that it goes on from.
type sideLeg struct {
	spacetime.Problem
	floor  *spacetime.SideFloor
	before *Route
}

func (t Trip) sideRoute(ctx context.Context, scene *scenes.Scene, intruder *scenes.Object) (*Route, error) {
	const shortestStep = 5 // ticks
	start, goal, err := t.Ends(scene)
	if err = cmp.Or(sensing(scene), err); err != nil {
		return nil, err
	}
	if scene.Pinned {
		return nil, errors.New("in a side view a route drives the intruder, and nobody can be driven in a pinned scene; set pinned to false")
	}
	if len(t.Via) > maxStops {
		return nil, fmt.Errorf("there are %d stops on the way, and the limit is %d", len(t.Via), maxStops)
	}
	j := &sideJourney{journey: journey{Trip: t, scene: scene}, start: start}
	p := &j.search
	p.Intruder, p.Tier, p.Workers = intruder, cmp.Or(t.Below, alert.Suspicious), t.Workers
	p.Stances = slices.DeleteFunc(t.stances(intruder), func(s stealth.Stance) bool { return intruder.FullSpeed(s) <= 0 })
	if len(p.Stances) == 0 {
		return nil, fmt.Errorf("%s cannot move in any of those stances", intruder.ID)
	}
	if j.calm, err = undisturbed(scene, intruder); err != nil {
		return nil, err
	}
	speed, stops, within, from := intruder.FullSpeed(p.Stances[0]), append(slices.Clone(t.Via), goal), 0.0, start
	for _, stop := range stops {
		within, from = within+max(usualSpan, math.Ceil(4*from.Dist(stop)/speed)), stop
	}
	within = cmp.Or(t.Within, min(within, maxSeconds))
	if !(within > 0 && within <= maxSeconds) {
		return nil, fmt.Errorf("the time for a route must be above 0 and at most %d s, not %v", maxSeconds, within)
	}
	// A step is the time from one spot to the next, or to one a little farther.
	spotTicks := surface.Pitch / speed * ai.TickRate
	p.StepTicks = int(min(math.Ceil(float64(math.Ceil(shortestStep/spotTicks-1e-9)*spotTicks)-1e-9), maxSeconds*ai.TickRate))
	j.last = ai.Ticks(within)
	j.blank = Route{Intruder: intruder.ID, Below: p.Tier.String(), Start: start,
		Via: append([]geom.Vec{}, t.Via...), Goal: goal, Steps: []Step{}, Sensed: []Window{},
		Resolution: Resolution{surface.Pitch, seconds(p.StepTicks), figure.Round(within, 3)}, switches: switches(scene), side: true}
	route := &j.blank
	for i, stop := range stops {
		leg, err := j.leg(ctx, route, stop, i == len(t.Via))
		if err != nil {
			return nil, err
		}
		legs := float64(len(stops))
		if route, err = j.extend(ctx, leg, t.Progress.part(float64(i)/legs, float64(i+1)/legs)); err != nil {
			return nil, err
		}
		if len(route.Steps) == 0 {
			break
		}
	}
	return j.finish(route), nil
}

// leg surveys the level that a route leaves behind, with the intruder taken out as it arrives.
func (j *sideJourney) leg(ctx context.Context, before *Route, stop geom.Vec, isGoal bool) (leg *sideLeg, err error) {
	const usualCells, maxCells = 500_000, 4_000_000
	leg = &sideLeg{Problem: j.search, before: before}
	leg.Scene, leg.FirstTick = j.calm, max(len(before.track)-1, 0)
	from := j.start
	if len(before.track) > 0 {
		from = before.track[leg.FirstTick]
		lines := append(slices.Clone(before.commands), scenes.Line{At: seconds(leg.FirstTick + 1), Command: scenes.Command{Remove: before.Intruder}})
		if leg.Scene, err = before.scene.Set("script", scriptWithout(j.scene, before.Intruder, lines...)); err != nil {
			return nil, err
		}
	}
	ground, err := terrain.Survey(ctx, sandbox.New(leg.Scene, sandbox.Options{Workers: j.Workers}), leg.Intruder, j.last)
	if err != nil {
		return nil, err
	}
	floor := &spacetime.SideFloor{Terrain: ground}
	if floor.Start, err = footing(ground, "start", from, leg.Stances, deepestStart); err != nil {
		return nil, err
	}
	body := &ground.Bodies[stealth.Walk]
	if floor.Goal, err = footing(ground, "goal", stop, leg.Stances, body.JumpHeight+body.Box.Max.Y+1); err != nil {
		return nil, err
	}
	if isGoal {
		j.blank.Goal = rounded(ground.Places[floor.Goal].At, 3)
	}
	area := geom.Around(from, 0)
	for place := range ground.Places {
		for tick := 0; tick <= j.last && (tick == 0 || ground.Places[place].Lift != 0); tick += ai.TickRate / 4 {
			area = area.Include(ground.At(int32(place), tick))
		}
	}
	area = area.Grow(body.JumpHeight + 2)
	if floor.Grid, err = grid.Over(area, cmp.Or(j.Cell, grid.CellFor(area, surface.Pitch, usualCells)), maxCells); err != nil {
		return nil, err
	}
	j.blank.Resolution.Cell, leg.floor = max(floor.Grid.Cell, surface.Pitch), floor
	// The search starts once the intruder has landed, and come to its first spot.
	p, err := j.board(leg, j.firstStance(leg))
	if err != nil {
		return nil, err
	}
	if !p.settle(floor.Start) {
		return nil, fmt.Errorf("%s does not come to rest on a floor from the start %s", before.Intruder, figure.Place(from))
	}
	leg.FirstTick = p.run.Tick()
	leg.Steps = (j.last - leg.FirstTick) / leg.StepTicks
	return leg, p.failure
}

const deepestStart = 100 // metres above its floor

// footing returns the place for one end of a leg, which may be at most so far above it.
func footing(ground *terrain.Terrain, name string, at geom.Vec, stances []stealth.Stance, above float64) (int32, error) {
	const arm = 1 // metres: enough to stand by something solid that is the goal
	place, found := ground.Under(at, stances)
	if found {
		box, off := ground.Bodies[stances[0]].Box, at.Sub(ground.Places[place].At)
		found = math.Abs(off.X) <= box.Max.X+arm && off.Y <= above && off.Y >= box.Min.Y-arm
	}
	if !found {
		return 0, fmt.Errorf("the %s %s is not on a floor or a ladder that has room for the intruder and stays put", name, figure.Place(at))
	}
	return place, nil
}

// firstStance returns the stance in which a leg starts: the first that has room there.
func (j *sideJourney) firstStance(leg *sideLeg) stealth.Stance {
	if steps := leg.before.Steps; len(steps) > 0 {
		return steps[0].stance
	}
	return leg.Stances[max(0, slices.IndexFunc(leg.Stances, func(s stealth.Stance) bool { return leg.floor.Holds(leg.floor.Start, 0, s) }))]
}

// board returns a pilot whose intruder has come to the end of the route so far.
func (j *sideJourney) board(leg *sideLeg, stance stealth.Stance) (*pilot, error) {
	r, before := j.blank, leg.before
	r.Steps, r.commands, r.track = slices.Clone(before.Steps), slices.Clone(before.commands), slices.Clone(before.track)
	if len(r.Steps) == 0 {
		r.Steps, r.track = []Step{{At: j.start, Stance: stance.String(), stance: stance}}, []geom.Vec{j.start}
		r.commands = []scenes.Line{{Command: scenes.Command{Drive: &scenes.Drive{Object: r.Intruder}}}}
	}
	if len(before.Steps) > 0 {
		// The last command so far stops the intruder on the tick after it arrives. This leg decides that tick.
		r.commands = r.commands[:len(r.commands)-1]
	}
	scene, err := r.staged(j.scene)
	if err != nil {
		return nil, err
	}
	p := &pilot{Route: &r, run: sandbox.New(scene, sandbox.Options{Workers: j.Workers}), ground: leg.floor.Terrain, stance: r.Steps[len(r.Steps)-1].stance}
	for p.run.Tick() < len(r.track)-1 {
		p.run.Step()
	}
	p.drive = p.intruder().Drive
	return p, nil
}

// extend is [journey.extend].
func (j *sideJourney) extend(ctx context.Context, leg *sideLeg, progress Progress) (*Route, error) {
	const maxSearches = 6
	best, all := &j.blank, leg.Stances
	if len(all) > 1 && all[len(all)-1] == stealth.Run {
		leg.Stances = all[:len(all)-1]
	}
	leg.Floor = &spacetime.Floor{Grid: grid.Grid{Cell: routeCell}} // for the size of a lesson's hazards
	var beat spacetime.SidePlan
	for n, done := 1, 0.0; n <= maxSearches && !best.Fair; n, done = n+1, (1+done)/2 {
		leg.Progress, j.searches = progress.part(done, (1+done)/2), j.searches+1
		plan, err := spacetime.SearchSide(ctx, leg.Problem, leg.floor, beat)
		if err != nil {
			return nil, err
		}
		var latest *Route
		if plan.Found {
			if latest, err = j.try(ctx, leg, plan.Actions, best); err != nil {
				return nil, err
			}
			j.blank.stumbled = j.blank.stumbled || latest.blocked
			if latest.beats(best) {
				best = latest
			}
		}
		switch {
		case leg.before.Choke != nil && best != &j.blank:
			return best, nil
		case latest != nil && (plan.Fair || latest.blocked):
			beat = spacetime.SidePlan{}
			latest.teach(&leg.Problem, n)
		case len(leg.Stances) < len(all):
			leg.Stances, beat = all, plan
		default:
			return best, nil
		}
	}
	j.gaveUp = j.gaveUp || !best.Fair
	return best, nil
}

// try returns the route that carries out some actions, once its script has been played afresh.
func (j *sideJourney) try(ctx context.Context, leg *sideLeg, actions []spacetime.Action, best *Route) (*Route, error) {
	p, err := j.board(leg, j.firstStance(leg))
	if err != nil {
		return nil, err
	}
	arrives := p.settle(leg.floor.Start) && p.follow(ctx, actions)
	p.note("")
	p.command(scenes.Command{Drive: &scenes.Drive{Object: p.Intruder}})
	if err := cmp.Or(ctx.Err(), p.failure); err != nil {
		return nil, err
	}
	r, last := p.Route, p.run.Tick()
	for tick, at := range r.track[1:] {
		r.Metres += at.Dist(r.track[tick])
		if at == r.track[tick] {
			r.Waiting += ai.Seconds(1)
		}
	}
	r.Seconds, r.Metres, r.Waiting = seconds(last), figure.Round(r.Metres, 3), figure.Round(r.Waiting, 3)
	r.blocked = !arrives
	if r.blocked {
		from := r.Steps[max(len(r.Steps)-2, 0)]
		r.lessons.mishaps = []spacetime.Point{{Tick: last, At: r.track[last]}, {Tick: ai.Ticks(from.Time), At: from.At}}
	}
	return r, j.judge(ctx, r, best, last)
}

// sideEdits is [Route.edits] for a side view. The intruder is driven by script lines, and has no path.
func (r *Route) sideEdits(scene *scenes.Scene, intruder *scenes.Object) (set changes) {
	change := func(needed bool, path string, v setting.Value) {
		if needed {
			set = append(set, setting.Named[setting.Value]{Name: path, Value: v})
		}
	}
	change(intruder.Body == scenes.Static, r.Intruder+".body", setting.TextValue("auto"))
	change(len(intruder.Path) > 0, r.Intruder+".path", setting.ListValue())
	change(intruder.At != r.Start, r.Intruder+".at", setting.VecValue(r.Start))
	change(!intruder.Present, r.Intruder+".present", setting.BoolValue(true))
	change(intruder.Stance != r.Steps[0].stance, r.Intruder+".stance", setting.TextValue(r.Steps[0].Stance))
	change(scene.Duration < r.Seconds, "duration", setting.NumberValue(math.Ceil(r.Seconds)))
	return set
}
