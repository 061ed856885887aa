package explain

// This file finds the values of a probe that change a step. Each is worked out on one frame, and is offered only once
// the run has been played again with it.

import (
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/replay"
)

// addRescues finds the values with which the agent stops at the edge that it walked off. They hold whenever the probe
// happens to pulse, with a tick to spare for where the steps fall, and so are safe by more than luck.
func (q *inquiry) addRescues(p *probing, window int) error {
	var tries []Flip
	if window > 0 {
		interval := math.Floor(ai.Seconds(window-1)*100) / 100
		tries = append(tries, Flip{Path: sensorPath(q.agent, p.Probe, "interval"), Value: setting.NumberValue(interval)})
	}
	// Whatever its phase, the probe pulses within one period before the edge.
	if _, period := p.config.Schedule(q.agent); period > 0 {
		names := []string{"length", "radius", "shape.circle"}
		if window > 0 || p.stoodOn {
			names = append(names, "offset") // for one that finds the bottom of a pit, looking beyond the pit is no answer
		}
		shapes, err := q.reshapings(p, max(p.Event.Tick-period-1, q.recording.First()), false, names...)
		tries = append(tries, shapes...)
		if err != nil {
			return err
		}
	}
	edge := *p.Event.Position
	near := p.config.Reach + p.walked + 2
	return q.keepProven(p, tries, func() judge {
		walked, stopped := false, false
		return func(o sandbox.Object, e *sandbox.Event) (proven, more bool) {
			switch {
			case e == nil:
				walked = walked || o.Foothold.Grounded() && o.Velocity.X != 0
			case e.Kind == event.Fell && e.Cause == event.WalkedOff && e.Position.Dist(edge) < 1:
				return false, false
			case e.Kind == event.Balked && e.Sensor == p.Probe:
				stopped = stopped || walked && e.Position.Dist(edge) < near // one that never sets off is not saved
			}
			return stopped, true
		}
	})
}

// addWayOn finds the length with which the agent walks on from where it took a slope or a step for an edge.
func (q *inquiry) addWayOn(p *probing) error {
	tries, err := q.reshapings(p, max(p.Pulse, q.recording.First()), true, "length")
	if err != nil || len(tries) == 0 {
		return err
	}
	_, o, err := q.seek(p.Event.Tick)
	if err != nil {
		return err
	}
	stop, ahead := *p.Event.Position, geom.Dir(o.Facing).X
	// A probe that only just reaches here may fall short on the next step down the slope.
	longer := tries[0]
	longer.Value.Number = figure.Round(longer.Value.Number+o.Spec.StepHeight, 2)
	beyond := math.Abs(offsetOf(o, p.Probe)) + o.Spec.Radius() + 0.5
	err = q.keepProven(p, append(tries, longer), func() judge {
		return func(o sandbox.Object, e *sandbox.Event) (proven, more bool) {
			past := e == nil && o.Foothold.Grounded() && (o.At.X-stop.X)*ahead > beyond && o.At.Dist(stop) < 3*beyond
			return past, !past && (e == nil || e.Kind != event.Fell || e.Position.Dist(stop) > 3*beyond)
		}
	})
	p.Flips = p.Flips[:min(len(p.Flips), 1)]
	return err
}

// offsetOf returns how far ahead of an agent one of its sensors starts.
func offsetOf(o sandbox.Object, name string) float64 {
	source, _ := o.Spec.Sensors.Get(name)
	if offset, _ := source.Get("offset"); len(offset.List) == 2 {
		return offset.List[0].Number
	}
	return 0
}

// reshapings returns, for each of some settings that a probe has, the nearest value with which it finds something, or
// finds nothing, on the frame of a tick. An offset is moved only ahead.
func (q *inquiry) reshapings(p *probing, tick int, finding bool, names ...string) (flips []Flip, err error) {
	f, _, err := q.seek(tick)
	if err != nil {
		return nil, err
	}
	b := &q.bench
	if err := b.load(q.ctx, f, trial{agent: q.agent, sensor: p.Probe}); err != nil {
		return nil, err
	}
	for _, name := range names {
		path := sensorPath(q.agent, p.Probe, name)
		found, err := b.loaded.Lookup(path)
		if err != nil {
			continue
		}
		now, write := found.Value.Number, setting.NumberValue
		ways := []float64{-1, 1}
		if pair := found.Value.List; len(pair) == 2 {
			now, ways = pair[0].Number, ways[1:]
			write = func(x float64) setting.Value { return setting.VecValue(geom.V(x, pair[1].Number)) }
		}
		x, ok := nearest(now, ways, func(x float64) bool {
			finds, ok := b.finds(Flip{Path: path, Value: write(x)})
			return ok && finds == finding
		})
		if ok {
			flips = append(flips, Flip{Path: path, Value: write(x)})
		}
	}
	return flips, nil
}

// nearest returns the number nearest to now, in steps of 0.01 and in one of some directions, for which a test holds.
func nearest(now float64, ways []float64, works func(float64) bool) (float64, bool) {
	const stride, farthest = 10, 1000 // steps
	at := func(steps float64) float64 { return figure.Round(now+steps/100, 2) }
	for far := float64(stride); far <= farthest; far += stride {
		for _, way := range ways {
			if !works(at(way * far)) {
				continue
			}
			for far > 1 && works(at(way*(far-1))) {
				far--
			}
			return at(way * far), true
		}
	}
	return 0, false
}

// finds reports whether the bench's sensor finds anything with a change.
func (b *bench) finds(change Flip) (finds, ok bool) {
	if _, ok := b.try([]Flip{change}); !ok {
		return false, false
	}
	f := b.world.Frame()
	o, _ := f.Find(b.agent)
	i, ok := slot(o, b.sensor)
	return ok && len(f.Preview(&b.controller, o, i, sensor.Question{}).Signals) > 0, ok
}

// judge follows one run. It is shown the agent on each tick, first with each of its events and then with none. It says
// whether the run so far proves a flip, and whether to play on.
type judge func(o sandbox.Object, e *sandbox.Event) (proven, more bool)

// keepProven plays the run again with each flip, and gives the step those that a new judge passes. It plays from the
// start, unless that would keep the answer waiting.
func (q *inquiry) keepProven(p *probing, tries []Flip, newJudge func() judge) error {
	const (
		budget = 200_000 // ticks, times actors
		lead   = 3 * ai.TickRate
	)
	f, _, err := q.seek(p.Event.Tick)
	if err != nil || len(tries) == 0 {
		return err
	}
	if err := q.recording.Runnable(replay.Options{}); err != nil {
		p.Doubt = "No other value can be tried, since " + err.Error() + "."
		return nil
	}
	run, until := q.recording, p.Event.Tick+10*ai.TickRate
	p.From = max(run.First(), run.Earliest(setting.Map[setting.Value]{{Name: tries[0].Path}}))
	if actors := len(slices.Collect(f.Actors())); (until-p.From)*actors > budget {
		p.From, until = max(p.From, min(p.Pulse, p.Event.Tick)-lead), p.Event.Tick+lead
		if run, err = run.Cut(max(p.From-1, run.First()), min(until, run.Last())); err != nil {
			return err
		}
	}
	for _, flip := range tries {
		change := replay.Change{At: p.From, Set: setting.Map[setting.Value]{{Name: flip.Path, Value: flip.Value}}, Hold: true}
		judge, more := newJudge(), true
		err := replay.Source{Scene: run.Scene(), Recording: run}.Play(q.ctx, change, until, replay.Options{Workers: 1}, func(f sandbox.Frame, events []sandbox.Event) bool {
			o, there := f.Find(q.agent)
			for i := 0; i < len(events) && more; i++ {
				if events[i].Object == q.agent && events[i].Position != nil {
					flip.Enough, more = judge(o, &events[i])
				}
			}
			if there && more && f.Tick() >= p.From {
				flip.Enough, more = judge(o, nil)
			}
			return more
		})
		if err != nil {
			p.Doubt = "No other value can be tried, since " + err.Error() + "."
			return q.ctx.Err()
		}
		if flip.Enough {
			p.Flips = append(p.Flips, flip)
		}
	}
	return nil
}
