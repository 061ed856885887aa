package trace

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/blackboard"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// Tolerance is how far a logged value may be from the computed one, and still agree.
type Tolerance struct {
	// Seconds is how much earlier or later Sightline may have the value. For an output, the sensor's interval is
	// added, since the game's sensor pulses at other moments.
	Seconds float64
	// Amount is for numbers and vectors, in their own units.
	Amount float64
}

// DefaultTolerance allows for a game that runs and logs at other rates than Sightline.
func DefaultTolerance() Tolerance { return Tolerance{Seconds: 0.25, Amount: 0.05} }

// Disagreement is a logged value that Sightline does not have at that time, or near it.
type Disagreement struct {
	Tick     int           `json:"tick"`
	Time     float64       `json:"time"` // seconds
	Object   string        `json:"object"`
	Name     string        `json:"name"` // tier, or SENSOR.OUTPUT
	Logged   setting.Value `json:"logged"`
	Computed setting.Value `json:"computed"`
}

// String returns, for example, "at 4.2 s, gus tier: the game logged combat, and Sightline has alert".
func (d Disagreement) String() string {
	round := func(x float64) float64 { return math.Round(x*1000)/1000 + 0 }
	word := func(v setting.Value) string {
		if p, ok := asPoint(v); ok && v.Form == setting.IsList {
			return geom.V(round(p.X), round(p.Y)).String()
		} else if ok {
			return fmt.Sprint(round(p.X))
		}
		text, _ := v.Word()
		return cmp.Or(text, "nothing")
	}
	return fmt.Sprintf("at %v s, %s %s: the game logged %s, and Sightline has %s", round(d.Time), d.Object, d.Name, word(d.Logged), word(d.Computed))
}

// locate finds SENSOR.OUTPUT in an object's rig.
func locate(o *scenes.Object, name string) (sensor, slot int, ok bool) {
	sensorName, output, _ := strings.Cut(name, ".")
	if o.Rig == nil {
		return 0, 0, false
	}
	sensor, ok = o.Rig.Index(sensorName)
	if ok {
		slot, ok = o.Rig.Slot(sensor, output)
	}
	return sensor, slot, ok
}

// computed returns Sightline's value of a logged series in a frame: a tier's word, or the key that an output is wired
// to. It reports false if there is nothing to compare: the object is absent, or the output is a measure of a target
// and its sensor has found none.
func computed(f sandbox.Frame, object, name string) (setting.Value, bool) {
	o, ok := f.Find(object)
	if !ok || !o.Present {
		return setting.Value{}, false
	}
	if name == tierName {
		return setting.TextValue(o.Alert.Tier.String()), true
	}
	sensor, slot, ok := locate(o.Spec, name)
	if !ok {
		return setting.Value{}, false
	}
	v := f.Key(o, slot)
	switch o.Spec.Rig.Keys[slot].Type {
	case blackboard.Bool:
		return setting.BoolValue(v.Bool), true
	case blackboard.Object:
		return v, true
	}
	found, says := o.Spec.Rig.Slot(sensor, "found")
	return v, v.Form != setting.IsNull && (!says || o.Spec.Rig.Keys[found].Type != blackboard.Bool || o.Senses.Board[found].Value.Bool())
}

func asPoint(v setting.Value) (geom.Vec, bool) {
	if len(v.List) == 2 {
		return geom.V(v.List[0].Number, v.List[1].Number), true
	}
	return geom.V(v.Number, 0), v.Form == setting.IsNumber
}

// canLog reports whether Sightline has a value to compare with a tier or a SENSOR.OUTPUT of an object.
func canLog(o *scenes.Object, name string) bool {
	_, _, ok := locate(o, name)
	return o.IsAgent() && (ok || name == tierName)
}

// watch compares one series, tick by tick. A logged value agrees if Sightline has it within the slack, before or after.
type watch struct {
	object, name string
	tolerance    Tolerance

	slack       int             // ticks
	since, tick int             // the first and the last that it has observed
	ring        []computedValue // the last slack+2 ticks; nil until the object exists
	doubts      []Disagreement  // the values that have not agreed yet
}

type computedValue struct {
	value setting.Value
	known bool
}

// observe takes in Sightline's value on the next tick.
func (w *watch) observe(f sandbox.Frame) {
	const longest = 60 // seconds of slack
	w.tick = f.Tick()
	if w.ring == nil {
		o, ok := f.Find(w.object)
		if !ok {
			return
		}
		slack := w.tolerance.Seconds
		if sensor, _, ok := locate(o.Spec, w.name); ok {
			slack += max(o.Spec.Rig.Sensors[sensor].Interval, 0)
		}
		if slack > 0 {
			w.slack = ai.Ticks(min(slack, longest))
		}
		w.since, w.ring = w.tick, make([]computedValue, w.slack+2)
	}
	now := w.at(w.tick)
	now.value, now.known = computed(f, w.object, w.name)
	w.doubts = slices.DeleteFunc(w.doubts, func(d Disagreement) bool { return w.agrees(w.tick, d.Logged) })
}

func (w *watch) at(tick int) *computedValue { return &w.ring[(tick+len(w.ring))%len(w.ring)] }

// agrees reports whether Sightline had a logged value on a recent tick.
func (w *watch) agrees(tick int, logged setting.Value) bool {
	if w.ring == nil || !w.at(tick).known {
		return false
	}
	was, now := w.at(tick-1), w.at(tick)
	if now.value.Equal(logged) {
		return true
	}
	// A measure that steps from pulse to pulse is taken to pass through what lies between.
	to, measured := asPoint(now.value)
	from, moved := asPoint(was.value)
	if !was.known || !moved {
		from = to
	}
	point, numeric := asPoint(logged)
	return measured && numeric && geom.NearestOnSegment(from, to, point).Dist(point) <= w.tolerance.Amount
}

// check takes in a value that was logged on the tick last observed. A nil watch ignores it.
func (w *watch) check(v loggedValue) {
	if w == nil || w.ring == nil || !w.at(v.tick).known {
		return
	}
	for tick := v.tick; tick >= max(v.tick-w.slack, w.since); tick-- {
		if w.agrees(tick, v.value) {
			return
		}
	}
	w.doubts = append(w.doubts, Disagreement{v.tick, ai.Seconds(v.tick), w.object, w.name, v.value, w.at(v.tick).value})
}

// overdue removes and returns the first value that has run out of time to agree. On the last tick, all have.
func (w *watch) overdue(last bool) (d Disagreement, ok bool) {
	if len(w.doubts) == 0 || !last && w.tick < w.doubts[0].Tick+w.slack {
		return d, false
	}
	d, w.doubts = w.doubts[0], w.doubts[1:]
	return d, true
}

// Compare returns the first disagreement of each series that a recording has logged, the earliest first. It views the
// recording, so for other settings, compare a fork.
func Compare(ctx context.Context, r *replay.Recording, t Tolerance) ([]Disagreement, error) {
	type reading struct {
		watch
		ticks  []int // those still to come
		values []setting.Value
	}
	var open []*reading
	for _, s := range r.Logged() {
		ticks := s.Ticks[:min(len(s.Ticks), len(s.Values))]
		if first, _ := slices.BinarySearch(ticks, r.First()); slices.IsSorted(ticks) && s.Name != LogSeries && s.Name != DrawSeries {
			open = append(open, &reading{watch{object: s.Object, name: s.Name, tolerance: t}, ticks[first:], s.Values[first:]})
		}
	}
	found, last := []Disagreement{}, r.Last()
	err := replay.Source{Scene: r.Scene(), Recording: r}.Play(ctx, replay.Change{}, last, replay.Options{}, func(f sandbox.Frame, _ []sandbox.Event) bool {
		open = slices.DeleteFunc(open, func(s *reading) bool {
			s.observe(f)
			for ; len(s.ticks) > 0 && s.ticks[0] == f.Tick(); s.ticks, s.values = s.ticks[1:], s.values[1:] {
				s.check(loggedValue{f.Tick(), s.values[0]})
			}
			d, differs := s.overdue(f.Tick() == last)
			if differs {
				found = append(found, d)
			}
			return differs || len(s.ticks)+len(s.doubts) == 0
		})
		return len(open) > 0
	})
	slices.SortStableFunc(found, func(a, b Disagreement) int { return a.Tick - b.Tick })
	return found, err
}
