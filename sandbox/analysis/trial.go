package analysis

import (
	"cmp"
	"context"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/faction"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/internal/parallel"
	"sightline/physics2d"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/spacetime"
	"sightline/sandbox/analysis/internal/watch"
	"sightline/scenes"
)

// lessons are what a failed run has to teach the next search.
type lessons struct {
	mishaps   []spacetime.Point // where it was noticed, or met a wall, up to being caught
	tripwires []string
}

// tryPlan tries a plan for a leg as a plainer route that cuts its corners, and then just as it is, unless the first
// leaves nothing to gain. With workers to spare, it does both at once.
func (j *journey) tryPlan(ctx context.Context, before, best *Route, floor *spacetime.Floor, plan spacetime.Plan) ([]*Route, error) {
	if len(plan.Points) == 0 {
		return nil, nil
	}
	earlier, tolerances := before.points[:max(0, len(before.points)-1)], []float64{0.6 * floor.Grid.Cell, 0}
	routes, errs := make([]*Route, len(tolerances)), make([]error, len(tolerances))
	wanted, enough := context.WithCancel(ctx)
	defer enough()
	_ = parallel.Each(wanted, j.Workers, len(tolerances), func(_, i int) { // its error is only the context's
		routes[i], errs[i] = j.try(wanted, slices.Concat(earlier, floor.Straighten(plan.Points, tolerances[i])), best)
		if i == 0 && errs[i] == nil && routes[i].flawless(before) {
			enough()
		}
	})
	if err := cmp.Or(ctx.Err(), errs[0]); err != nil || routes[0].flawless(before) {
		return routes[:1], err
	}
	return routes, errs[1]
}

// flawless reports whether a route adds no exposure to that of its earlier legs.
func (r *Route) flawless(before *Route) bool { return r.Fair && r.exposure == before.exposure }

// try returns the route that follows some points, once a real run has shown what comes of it. The run
// stops early once it has all its lessons and cannot beat the best route so far.
func (j *journey) try(ctx context.Context, points []spacetime.Point, best *Route) (*Route, error) {
	r := j.blank
	r.points = points
	for i, point := range points {
		step := Step{Time: seconds(point.Tick), At: rounded(point.At, 3), Stance: point.Stance.String(), stance: point.Stance}
		r.Steps = append(r.Steps, step)
		if i == 0 {
			continue
		}
		before := r.Steps[i-1]
		r.Metres += before.At.Dist(step.At)
		if before.At == step.At {
			r.Waiting += step.Time - before.Time
		}
	}
	last := points[len(points)-1].Tick
	r.Seconds, r.Metres, r.Waiting = seconds(last), figure.Round(r.Metres, 3), figure.Round(r.Waiting, 3)
	return &r, j.judge(ctx, &r, best, last)
}

// staged returns the scene in which the intruder follows the route.
func (r *Route) staged(scene *scenes.Scene) (*scenes.Scene, error) {
	set, lines, err := r.edits(scene)
	if err != nil {
		return nil, err
	}
	return changed(scene, append(set, setting.Named[setting.Value]{Name: "script", Value: scriptWithout(scene, r.Intruder, lines...)}))
}

// judge plays a route up to its last tick, and fills in what comes of it.
func (j *journey) judge(ctx context.Context, r, best *Route, last int) (err error) {
	if r.scene, err = r.staged(j.scene); err != nil {
		return err
	}
	options := sandbox.Options{Workers: j.Workers}
	run := sandbox.New(r.scene, options)
	var calm *sandbox.World // played only as far as it is needed, which is often not at all
	usual := func(body physics2d.BodyID) alert.State {
		if calm == nil {
			calm = sandbox.New(j.calm, options)
		}
		_ = playTo(ctx, calm, run.Tick()) // the run's next tick reports the error
		if o, found := calm.Frame().Object(body); found {
			return o.Alert
		}
		return alert.State{}
	}
	for tick := 0; tick <= last && (r.Choke == nil || r.beats(best)); tick++ {
		if err := playTo(ctx, run, tick); err != nil {
			return err
		}
		r.observe(run, usual, j.search.Tier)
	}
	if err := r.listenOn(ctx, run, j.search.Tier); err != nil {
		return err
	}
	r.Fair, r.Awareness = r.Choke == nil && !r.blocked, figure.Round(r.Awareness, 3)
	return ctx.Err()
}

// observe judges one tick of the run. An agent's alarm counts if it is about
// the intruder, or is more than in the calm run that has no intruder.
func (r *Route) observe(run *sandbox.World, usual func(physics2d.BodyID) alert.State, limit alert.Tier) {
	f := run.Frame()
	intruder, _ := f.Find(r.Intruder)
	sensed, mishap := false, false
	for _, e := range run.Events() {
		if e.Target == r.Intruder && e.Kind == scenes.Detected && r.Choke == nil && trips(f, e) {
			r.lessons.tripwires = append(r.lessons.tripwires, e.Object+"."+e.Sensor)
		}
	}
	for o := range f.Actors() {
		if o.Body == intruder.Body || !o.Alert.Enabled || f.Scene().Attitude(o.Spec, intruder.Spec) == faction.Friendly {
			continue
		}
		last, about := o.Alert.Last, o.Alert.Last.About == intruder.Entity()
		if !about && (o.Alert.Awareness <= 0 || o.Alert.Awareness <= usual(o.Body).Awareness) {
			continue
		}
		sensed = sensed || (about && ((o.Alert.Found && last.Means == alert.Sensed) || heard(run.Events(), o.Spec.ID, r.Intruder)))
		r.Awareness, r.exposure = max(r.Awareness, o.Alert.Awareness), r.exposure+o.Alert.Awareness
		if r.Choke == nil && o.Alert.Tier >= limit && (about || o.Alert.Tier > usual(o.Body).Tier) {
			r.Choke, mishap = choke(f, o, intruder), true
		}
	}
	if sensed {
		r.Sensed = extend(r.Sensed, f.Tick())
	}
	if _, walled := f.Physics().Nearest(intruder.At, intruder.Spec.Radius()-0.001, physics2d.Filter{WallsOnly: true}); walled && intruder.Present && !r.side {
		r.blocked, mishap = true, true
	}
	if r.side && (intruder.At.Dist(r.track[f.Tick()]) > 0.01 || !intruder.Present && r.Choke == nil) {
		r.blocked, mishap = true, true // its script has not taken it where its pilot did
	}
	if known := r.lessons.mishaps; (mishap || (sensed && r.Choke == nil)) && (len(known) == 0 || f.Tick()-known[len(known)-1].Tick >= ai.TickRate/4) {
		r.lessons.mishaps = append(known, spacetime.Point{Tick: f.Tick(), At: intruder.At})
	}
}

// choke describes an agent's alarm. A footstep gives the intruder away where it
// fell, however long it waited for the ear's pulse.
func choke(f sandbox.Frame, agent, intruder sandbox.Object) *Choke {
	last := agent.Alert.Last
	c := &Choke{Time: seconds(f.Tick()), At: rounded(intruder.At, 3), Agent: agent.Spec.ID, Cause: last.Means.String()}
	if last.Means == alert.Sensed || last.Means == alert.Heard {
		c.Sensor = agent.Spec.Rig.Sensors[last.Sensor].Name
	}
	if last.Means == alert.Heard && last.About == intruder.Entity() {
		c.At = rounded(last.Position, 3)
	}
	return c
}

// listenOn judges the footsteps that were still waiting for a pulse on arrival.
// It takes the intruder out, and plays until every ear has had one.
func (r *Route) listenOn(ctx context.Context, run *sandbox.World, limit alert.Tier) error {
	f, arrival, wait := run.Frame(), run.Tick(), 0.0
	intruder, _ := f.Find(r.Intruder)
	for _, w := range (&watch.Query{Intruder: intruder.Spec, Hearing: true}).AppendWatchers(nil, f) {
		if w.Config.Listens() {
			wait = max(wait, min(w.Config.Interval, usualSpan))
		}
	}
	if r.Choke != nil || wait == 0 || !intruder.Present {
		return nil
	}
	if err := run.Apply(scenes.Command{Remove: r.Intruder}); err != nil {
		return err
	}
	for r.Choke == nil && run.Tick() < arrival+ai.Ticks(wait) {
		if err := playTo(ctx, run, run.Tick()+1); err != nil {
			return err
		}
		for o := range f.Actors() {
			last := o.Alert.Last
			if !o.Alert.Enabled || last.Means != alert.Heard || last.About != intruder.Entity() || !heard(run.Events(), o.Spec.ID, r.Intruder) {
				continue
			}
			if n := len(r.Sensed); n == 0 || r.Sensed[n-1].To <= seconds(last.Tick) {
				r.Sensed = extend(r.Sensed, last.Tick)
			}
			r.Awareness, r.exposure = max(r.Awareness, o.Alert.Awareness), r.exposure+o.Alert.Awareness
			if r.Choke == nil && o.Alert.Tier >= limit {
				r.Choke = choke(f, o, intruder)
				r.lessons.mishaps = append(r.lessons.mishaps, spacetime.Point{Tick: last.Tick, At: last.Position})
			}
		}
	}
	return nil
}

func heard(events []sandbox.Event, agent, source string) bool {
	return slices.ContainsFunc(events, func(e sandbox.Event) bool { return e.Kind == scenes.Heard && e.Object == agent && e.Target == source })
}

// trips reports whether a detection sets off a rule that raises an alarm.
func trips(f sandbox.Frame, e sandbox.Event) bool {
	matches := func(wanted, is string) bool { return wanted == "" || wanted == is }
	return slices.ContainsFunc(f.Scene().On, func(rule scenes.Rule) bool {
		return rule.Event == e.Kind && matches(rule.Object, e.Object) && matches(rule.Sensor, e.Sensor) && matches(rule.Target, e.Target) &&
			slices.ContainsFunc(rule.Do, func(c scenes.Command) bool { return c.Radio != nil || c.Noise != nil || c.Damage != nil })
	})
}

// beats reports whether a route that was tried is better than another, which may be blank.
func (r *Route) beats(other *Route) bool {
	if r.Fair != other.Fair {
		return r.Fair
	}
	return !r.blocked && (len(other.Steps) == 0 || r.exposure < other.exposure)
}

// teach makes a search avoid what went wrong on a route, by wider margins the
// more searches there have been.
func (r *Route) teach(p *spacetime.Problem, searches int) {
	p.Wary, p.Tripwires = true, append(p.Tripwires, r.lessons.tripwires...)
	if len(r.lessons.tripwires) > 0 {
		return
	}
	for _, m := range r.lessons.mishaps {
		ticks := ai.TickRate * searches * searches
		p.Hazards = append(p.Hazards, spacetime.Hazard{At: m.At, Radius: p.Floor.Grid.Cell * float64(1+searches) / 2, From: m.Tick - ticks, To: m.Tick + ticks})
	}
}
