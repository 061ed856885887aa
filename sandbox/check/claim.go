package check

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai/event"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/internal/words"
	"sightline/scenes"
)

// claim is an expect line that can be held against one tick.
type claim struct{ scenes.Expect }

// reading is how a claim stands on one tick.
type reading struct {
	holds    bool
	nearness float64 // higher is nearer to settling the claim

	object   sandbox.Object
	distance float64
	sensor   string // that detects the target
	fault    string // a sensor's failure, which leaves the claim untested
	value    setting.Value
	event    sandbox.Event

	targeted  string // the object's own target
	unspawned string // the object or the target, if the run does not have it yet
}

// always reports whether the claim must hold on every tick, and not just on one.
func (c claim) always() bool {
	return c.NeverExceeds != nil || c.NeverDetects != "" || c.StaysWithin != nil || c.Health != nil || c.NeverEvent != nil || c.Always
}

// target returns what a detects or never_detects line is about.
func (c claim) target() string { return c.Detects + c.NeverDetects }

// read holds the claim against a tick. It reports false if there is nothing to measure.
func (c claim) read(f sandbox.Frame, events []sandbox.Event) (reading, bool) {
	o, ok := f.Find(c.Object)
	if !ok {
		// One that is yet to be spawned is out of the world: it is unaware, and detects nothing.
		calm := c.NeverExceeds != nil || c.NeverDetects != "" || c.NeverEvent != nil
		return unspawned(c.Object, calm), f.Scene().MaySpawn(c.Object) && (calm || !c.always())
	}
	r := reading{object: o, fault: c.fault(o)}
	switch {
	case r.fault != "":
	case c.Reaches != nil:
		// Of equals the latest counts, so that a whole span of calm is there to be explained.
		r.holds, r.nearness = o.Alert.Tier >= *c.Reaches, o.Alert.Awareness+float64(float64(f.Tick())*1e-12)
	case c.NeverExceeds != nil:
		r.holds, r.nearness = o.Alert.Tier <= *c.NeverExceeds, o.Alert.Awareness
	case c.target() != "":
		return c.readSignals(f, r)
	case c.StaysWithin != nil:
		centre, ok := c.centre(f, o)
		r.distance = o.At.Dist(centre)
		r.holds, r.nearness = r.distance <= c.StaysWithin.Distance+1e-9, r.distance
		return r, ok && (o.Present || o.Corpse)
	case c.Targets != "":
		return c.readTarget(f, r), true
	case c.Health != nil:
		return c.readHealth(r)
	case c.Event != nil, c.NeverEvent != nil:
		i := slices.IndexFunc(events, func(e sandbox.Event) bool { return e.Kind == *cmp.Or(c.Event, c.NeverEvent) && e.Object == c.Object })
		r.holds = (i >= 0) == (c.Event != nil)
		if i >= 0 {
			r.event = events[i]
		}
	default:
		return c.readKey(f, r)
	}
	return r, true
}

// unspawned returns a reading that is as far as can be from settling its claim.
func unspawned(id string, holds bool) reading {
	return reading{holds: holds, nearness: -math.MaxFloat64, unspawned: id}
}

// fault returns why a sensor is disabled, if the claim could hold just because of that.
func (c claim) fault(o sandbox.Object) string {
	if (c.NeverDetects == "" && c.NeverExceeds == nil) || o.Spec.Rig == nil || !o.Present {
		return ""
	}
	for i, config := range o.Spec.Rig.Sensors {
		counts := (c.Sensor == "" || c.Sensor == config.Name) && (c.NeverExceeds == nil || config.Alerts != nil)
		if fault := o.Senses.Sensors[i].Fault; fault != "" && counts {
			return fmt.Sprintf("%s's %s has failed, so nothing is tested: %s", c.Object, config.Name, fault)
		}
	}
	return ""
}

func (c claim) readSignals(f sandbox.Frame, r reading) (reading, bool) {
	id, part, _ := strings.Cut(c.target(), "/")
	target, ok := f.Find(id)
	if r.object.Spec.Rig == nil {
		return r, false
	}
	if !ok {
		return unspawned(id, c.NeverDetects != ""), f.Scene().MaySpawn(id)
	}
	who := sensor.Identity{ID: id, Parts: target.Spec.PartIDs}
	r.distance = r.object.At.Dist(target.At)
	r.nearness = -r.distance
	if !target.Present || !r.object.Present {
		r.nearness = -math.MaxFloat64
	} else if !pulsing(f, r.object) {
		r.nearness = -math.MaxFloat64 / 2
	}
	for i, config := range r.object.Spec.Rig.Sensors {
		if c.Sensor != "" && c.Sensor != config.Name {
			continue
		}
		for _, s := range r.object.Senses.Sensors[i].Signals {
			if r.sensor == "" && s.Entity.Body() == target.Body && (part == "" || who.PartID(s.Collider) == c.target()) {
				r.sensor = config.Name
			}
		}
	}
	r.holds = (r.sensor != "") == (c.Detects != "")
	return r, true
}

// centre returns the point that stays_within measures from.
func (c claim) centre(f sandbox.Frame, o sandbox.Object) (geom.Vec, bool) {
	switch within := c.StaysWithin; {
	case within.Point != nil:
		return *within.Point, true
	case within.Of != "":
		other, ok := f.Find(within.Of)
		if !ok {
			return geom.Vec{}, false
		}
		return other.At, other.Present || other.Corpse
	case o.Spec.BodyKind() == scenes.Static && !o.Spec.IsAgent():
		return o.Spec.At, true // scenery is given no home
	}
	return o.Leash.Home, true
}

func (c claim) readKey(f sandbox.Frame, r reading) (reading, bool) {
	if r.object.Spec.Rig == nil {
		return r, false
	}
	slot, ok := r.object.Spec.Rig.Keys.Index(c.Key)
	if !ok {
		return r, false
	}
	r.value = f.Key(r.object, slot)
	miss := c.miss(r.value)
	r.holds, r.nearness = miss <= 0, -miss
	if c.Always {
		r.nearness = miss
	}
	return r, true
}

// miss returns how far a key's value is from meeting the claim: above 0 if it does not.
func (c claim) miss(v setting.Value) float64 {
	const far = math.MaxFloat64
	if v.Form == setting.IsNull {
		// A flag that nothing has written yet reads as false, as it does to an agent.
		if c.Equals.Form == setting.IsBool && !c.Equals.Bool {
			return 0
		}
		return far
	}
	miss := -far
	if c.Min != nil {
		miss = max(miss, *c.Min-v.Number)
	}
	if c.Max != nil {
		miss = max(miss, v.Number-*c.Max)
	}
	switch want := c.Equals; {
	case want.Form == setting.IsNull:
	case v.Form == setting.IsNumber:
		miss = max(miss, math.Abs(v.Number-want.Number)-c.Within)
	case len(v.List) == 2 && len(want.List) == 2:
		miss = max(miss, geom.V(v.List[0].Number-want.List[0].Number, v.List[1].Number-want.List[1].Number).Len()-c.Within)
	default:
		if word, _ := want.Word(); !v.Equal(want) && (v.Form != setting.IsText || v.Text != word) {
			return far / 2
		}
	}
	return miss
}

// describe says what a reading shows.
func (c claim) describe(r reading) string {
	switch o := r.object; {
	case r.fault != "":
		return r.fault
	case r.unspawned != "":
		return r.unspawned + " has not been spawned"
	case r.event.Object != "":
		return r.event.String()
	case c.NeverEvent != nil:
		return "it does not happen"
	case c.Health != nil:
		return c.describeHealth(o)
	case o.Corpse && c.StaysWithin == nil:
		return c.Object + " is dead"
	case !o.Present && !o.Corpse:
		return c.Object + " is not in the world"
	case c.Targets != "":
		return c.Object + " targets " + cmp.Or(r.targeted, "nobody")
	case c.Reaches != nil, c.NeverExceeds != nil:
		return fmt.Sprintf("%s's tier is %s (awareness %s)", c.Object, o.Alert.Tier, words.Awareness(o.Alert))
	case r.sensor != "":
		return fmt.Sprintf("%s detects %s with %s", c.Object, c.target(), r.sensor)
	case c.target() != "":
		return fmt.Sprintf("%s is %s m from %s", c.target(), figure.Number(r.distance), c.Object)
	case c.StaysWithin != nil:
		distance := fmt.Sprint(figure.Round(r.distance, 3))
		if limit := c.StaysWithin.Distance; math.Abs(r.distance-limit) < 0.001 {
			distance = figure.Beside(r.distance, limit)
		}
		return fmt.Sprintf("%s is %s m from %s", c.Object, distance, c.from())
	}
	return fmt.Sprintf("%s's %s is %s", c.Object, c.Key, words.Value(r.value))
}

// missing says why no tick gave a reading.
func (c claim) missing() string {
	if c.Health != nil {
		return c.Object + " has no health to measure in the span: it is unlimited, or " + c.Object + " is out of the world"
	}
	if c.StaysWithin != nil && c.StaysWithin.Of != "" {
		return fmt.Sprintf("%s and %s are never both in the world in the span", c.Object, c.StaysWithin.Of)
	} else if c.StaysWithin != nil {
		return c.Object + " is never in the world in the span"
	}
	return "the run has nothing by the names in this line"
}

func (c claim) from() string {
	switch within := c.StaysWithin; {
	case within.Point != nil:
		return figure.Place(*within.Point)
	case within.Of != "":
		return within.Of
	}
	return "home"
}

// String says what is claimed, such as "gus never exceeds suspicious from 2 s to 5 s".
func (c claim) String() string {
	var text string
	switch {
	case c.Reaches != nil:
		text = " reaches " + c.Reaches.String()
	case c.NeverExceeds != nil:
		text = " never exceeds " + c.NeverExceeds.String()
	case c.Detects != "":
		text = " detects " + c.Detects
	case c.NeverDetects != "":
		text = " never detects " + c.NeverDetects
	case c.StaysWithin != nil:
		text = fmt.Sprintf(" stays within %v m of %s", c.StaysWithin.Distance, c.from())
	case c.Event != nil:
		text = " has the event " + c.Event.String()
	case c.NeverEvent != nil && *c.NeverEvent == event.Fell:
		text = " never falls"
	case c.NeverEvent != nil:
		text = " never has the event " + c.NeverEvent.String()
	case c.Targets != "" && c.Always:
		text = " always targets " + c.Targets
	case c.Targets != "":
		text = " targets " + c.Targets
	case c.Health != nil:
		text = "'s health stays " + claim{scenes.Expect{Min: c.Health.Min, Max: c.Health.Max}}.bounds()
	default:
		text = "'s " + c.Key + " is " + c.bounds()
	}
	if c.Sensor != "" {
		text += " with " + c.Sensor
	}
	switch {
	case c.To != nil && *c.To == c.From:
		text += fmt.Sprintf(" at %v s", c.From)
	case c.To != nil:
		text += fmt.Sprintf(" from %v s to %v s", c.From, *c.To)
	case c.From > 0:
		text += fmt.Sprintf(" from %v s on", c.From)
	}
	return c.Object + text
}

func (c claim) bounds() string {
	var terms []string
	if c.Equals.Form != setting.IsNull {
		terms = append(terms, c.Equals.String())
	}
	if c.Min != nil {
		terms = append(terms, fmt.Sprint("at least ", *c.Min))
	}
	if c.Max != nil {
		terms = append(terms, fmt.Sprint("at most ", *c.Max))
	}
	if c.Always {
		return "always " + strings.Join(terms, " and ")
	}
	return strings.Join(terms, " and ")
}
