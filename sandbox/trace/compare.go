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
	if sensor, ok = o.Rig.Index(sensorName); ok {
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

// watch follows one series through a recording.
type watch struct {
	replay.Series
	slack    int             // ticks
	next     int             // the first sample that is not settled
	agreed   []bool          // by sample
	computed []setting.Value // a ring of the last slack+1 ticks
	known    []bool          // the same
}

// observe takes in a tick, and returns the sample that has run out of time to agree, if one has.
func (w *watch) observe(f sandbox.Frame, amount float64, last bool) (Disagreement, bool) {
	tick, ring := f.Tick(), len(w.known)
	was, knew := w.computed[(tick+ring-1)%ring], w.known[(tick+ring-1)%ring]
	now, known := computed(f, w.Object, w.Name)
	w.computed[tick%ring], w.known[tick%ring] = now, known
	to, measured := asPoint(now)
	from, moved := asPoint(was)
	if !knew || !moved {
		from = to
	}
	for i := w.next; i < len(w.Ticks) && w.Ticks[i] <= tick+w.slack; i++ {
		// A measure that steps from pulse to pulse is taken to pass through what lies between.
		logged, numeric := asPoint(w.Values[i])
		w.agreed[i] = w.agreed[i] || !known && w.Ticks[i] == tick ||
			known && (now.Equal(w.Values[i]) || measured && numeric && geom.NearestOnSegment(from, to, logged).Dist(logged) <= amount)
	}
	for ; w.next < len(w.Ticks) && w.Ticks[w.next] <= tick; w.next++ {
		if at := w.Ticks[w.next]; !w.agreed[w.next] && (last || tick >= at+w.slack) {
			return Disagreement{at, ai.Seconds(at), w.Object, w.Name, w.Values[w.next], w.computed[at%ring]}, true
		} else if !w.agreed[w.next] {
			break
		}
	}
	return Disagreement{}, false
}

// Compare returns the first disagreement of each series that a recording has logged, the earliest first. It views the
// recording, so for other settings, compare a fork.
func Compare(ctx context.Context, r *replay.Recording, t Tolerance) ([]Disagreement, error) {
	const longest = 60 // seconds of slack
	var watches []*watch
	for _, s := range r.Logged() {
		slack := t.Seconds
		if i, ok := r.Scene().Index(s.Object); ok {
			if sensor, _, ok := locate(r.Scene().Objects[i], s.Name); ok {
				slack += max(r.Scene().Objects[i].Rig.Sensors[sensor].Interval, 0)
			}
		}
		w := &watch{Series: s}
		if slack > 0 {
			w.slack = ai.Ticks(min(slack, longest))
		}
		w.Ticks = s.Ticks[:min(len(s.Ticks), len(s.Values))]
		w.agreed, w.computed, w.known = make([]bool, len(w.Ticks)), make([]setting.Value, w.slack+1), make([]bool, w.slack+1)
		if w.next, _ = slices.BinarySearch(w.Ticks, r.First()); slices.IsSorted(w.Ticks) {
			watches = append(watches, w)
		}
	}
	found, last := []Disagreement{}, r.Last()
	err := replay.Source{Scene: r.Scene(), Recording: r}.Play(ctx, replay.Change{}, last, replay.Options{}, func(f sandbox.Frame, _ []sandbox.Event) bool {
		watches = slices.DeleteFunc(watches, func(w *watch) bool {
			d, differs := w.observe(f, t.Amount, f.Tick() == last)
			if differs {
				found = append(found, d)
			}
			return differs || w.next == len(w.Ticks)
		})
		return len(watches) > 0
	})
	slices.SortStableFunc(found, func(a, b Disagreement) int { return a.Tick - b.Tick })
	return found, err
}
