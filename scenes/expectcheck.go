package scenes

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/blackboard"
	"sightline/ai/sensor"
	"sightline/ai/setting"
)

var claimNames = []string{"reaches", "never_exceeds", "detects", "never_detects", "stays_within", "key", "event", "targets", "health", "never_event"}

// claims returns the names of the claims that e makes.
func (e *Expect) claims() []string {
	var names []string
	made := []bool{
		e.Reaches != nil, e.NeverExceeds != nil, e.Detects != "", e.NeverDetects != "", e.StaysWithin != nil,
		e.Key != "", e.Event != nil, e.Targets != "", e.Health != nil, e.NeverEvent != nil,
	}
	for i, given := range made {
		if given {
			names = append(names, claimNames[i])
		}
	}
	return names
}

// Value returns the claim as a scene writes it.
func (e Expect) Value() setting.Value {
	return setting.Encode(setting.Of[Expect](), &e, setting.Names{})
}

func (r *resolver) checkExpects(unread map[string]bool) {
	if scene, shares := r.scene, r.sharesObjects; len(scene.announced)+len(scene.lastNumber) > 0 {
		r.scene, r.sharesObjects = new(*scene), true
		defer func() { r.scene, r.sharesObjects = scene, shares }()
		r.addAnnounced()
	}
	for i := range r.scene.Expect {
		if path := "expect." + strconv.Itoa(i); !unread[path] && !r.stopped {
			r.checkExpect(owner{part: path}, &r.scene.Expect[i], field(r.scene.source, "expect", strconv.Itoa(i)))
		}
	}
}

func (r *resolver) checkExpect(w owner, e *Expect, source setting.Value) {
	fail := func(key, format string, args ...any) { r.fail(w, posOf(source, key), key, format, args...) }
	r.refuseStandIns(w, setting.Of[Expect](), source)
	claims := e.claims()
	switch {
	case len(claims) == 0:
		fail("", "there is no claim here; give one of %s", setting.OneOf(claimNames))
		return
	case len(claims) > 1:
		fail("", "there are several claims here (%s); give each its own line", strings.Join(claims, ", "))
		return
	case e.To != nil && *e.To < e.From:
		fail("to", "the span ends at %v s, before it starts at %v s", *e.To, e.From)
	case e.StaysWithin != nil && e.StaysWithin.Of != "" && e.StaysWithin.Point != nil:
		fail("stays_within", "stays_within measures from an object or from a point, not both")
	case e.Health != nil && e.Health.Min == nil && e.Health.Max == nil:
		fail("health", "health needs min or max")
	case e.Health != nil && e.Health.Min != nil && e.Health.Max != nil && *e.Health.Min > *e.Health.Max:
		fail("health", "min is above max")
	case e.Targets != "" && e.Targets == e.Object:
		fail("targets", "an agent never targets itself")
	}
	if e.Key == "" && e.Targets == "" && field(source, "always").Form != setting.IsNull {
		fail("always", "always goes only with key or targets")
	}
	for _, key := range []string{"equals", "min", "max", "tolerance"} {
		if e.Key == "" && field(source, key).Form != setting.IsNull {
			fail(key, "%s goes only with key", key)
		}
	}
	if e.Sensor != "" && e.Detects == "" && e.NeverDetects == "" {
		fail("sensor", "sensor goes only with detects or never_detects")
	}
	o := r.sound(e.Object)
	switch {
	case o == nil:
	case e.Key != "":
		r.checkKeyClaim(w, e, o, source)
	case e.Sensor != "":
		r.checkSensor(w, posOf(source, "sensor"), e.Object, e.Sensor)
	case !o.IsAgent() && e.StaysWithin == nil && e.Event == nil && e.NeverEvent == nil && e.Health == nil:
		fail("object", "%s has no sensors, so %s says nothing about it", o.ID, claims[0])
	}
	if id, _, isPart := strings.Cut(e.Detects+e.NeverDetects, "/"); isPart && o != nil && o.IsAgent() && !tellsParts(o, e.Sensor) {
		fail(claims[0], "%s senses only whole objects with %s; name %s, or use a ray or an arc", o.ID, cmp.Or(e.Sensor, "its sensors"), id)
	}
}

// tellsParts reports whether a sensor, or any of an agent's if none is named, may say which collider it met.
func tellsParts(o *Object, name string) bool {
	return slices.ContainsFunc(o.Rig.Sensors, func(c *sensor.Config) bool {
		return (name == "" || name == c.Name) && !slices.Contains([]string{"optical", "sphere", "auditory", "waypoint"}, c.Type)
	})
}

func (r *resolver) checkKeyClaim(w owner, e *Expect, o *Object, source setting.Value) {
	var known []string
	if o.Rig != nil {
		for _, key := range o.Rig.Keys {
			known = append(known, key.Name)
		}
	}
	i := slices.Index(known, e.Key)
	if i < 0 {
		r.fail(w, posOf(source, "key"), "key", "%s has no key %q%s", o.ID, e.Key, setting.Suggest(e.Key, known))
		return
	}
	t, bounded := o.Rig.Keys[i].Type, e.Min != nil || e.Max != nil
	switch {
	case !bounded && e.Equals.Form == setting.IsNull:
		r.fail(w, posOf(source, "key"), "key", "key needs equals, min or max")
	case bounded && t != blackboard.Int && t != blackboard.Float:
		r.fail(w, posOf(source, "key"), "key", "min and max need a number, but the key %q is of type %v", e.Key, t)
	case e.Min != nil && e.Max != nil && *e.Min > *e.Max:
		r.fail(w, posOf(source, "min"), "min", "min is above max")
	}
	equals := &setting.Decl{Name: "equals", Kind: map[blackboard.Type]setting.Kind{
		blackboard.Bool: setting.KindBool, blackboard.Int: setting.KindInt, blackboard.Float: setting.KindFloat,
		blackboard.Vector: setting.KindVec, blackboard.Object: setting.KindText, blackboard.String: setting.KindText}[t]}
	if t == blackboard.Object {
		equals.Ref = "object"
	}
	r.report(w, setting.Decode(equals, e.Equals, r.names(), new(setting.Value))...)
}
