package script

import (
	"cmp"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"sightline/ai"
	"sightline/ai/gizmo"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// run is one call of a script's update or draw.
type run struct {
	*sensor.Pulse
	program *program
	tuning  *tuning
	gizmos  *gizmo.List // set while drawing
}

// value returns what a script calls p.
func (r *run) value() starlark.Value { return &record[*run]{r, pulseClass} }

var pulseClass = &class[*run]{
	name: "pulse",
	fields: map[string]func(*run) starlark.Value{
		"tick":     func(r *run) starlark.Value { return starlark.MakeInt(r.Tick()) },
		"time":     func(r *run) starlark.Value { return starlark.Float(ai.Seconds(r.Tick())) },
		"me":       func(r *run) starlark.Value { return r.object(r.Self()) },
		"position": func(r *run) starlark.Value { return vector(r.Pose().At) },
		"facing":   func(r *run) starlark.Value { return starlark.Float(r.Pose().Facing) },
	},
	methods: map[string]func(*run, arguments) (starlark.Value, error){
		"overlap": (*run).overlap, "blocked": (*run).blocked, "signals": (*run).signals,
		"detect": (*run).detect, "obstruct": (*run).obstruct, "write": (*run).write, "gate": (*run).gate,
		"cast":     func(r *run, a arguments) (starlark.Value, error) { return r.cast(a, false) },
		"cast_all": func(r *run, a arguments) (starlark.Value, error) { return r.cast(a, true) },
		"property": func(r *run, a arguments) (starlark.Value, error) { return r.property(0, a) },
		"to_world": func(r *run, a arguments) (starlark.Value, error) {
			var local vector
			err := a.unpack("point", &local)
			return vector(r.ToWorld(local.vec())), err
		},
		"bearing": func(r *run, a arguments) (starlark.Value, error) {
			var degrees number
			err := a.unpack("degrees", &degrees)
			return starlark.Float(r.Bearing(float64(degrees))), err
		},
	},
}

// mask is an argument that names layers of a scene.
type mask struct {
	physics2d.Mask
	known []string
}

func (m *mask) Unpack(v starlark.Value) error {
	var names words
	if err := names.Unpack(v); err != nil {
		return err
	}
	for _, name := range names {
		if i := slices.Index(m.known, name); i >= 0 {
			m.Mask |= physics2d.Layer(i).Mask()
		} else if name == "all" {
			m.Mask = physics2d.AllLayers
		} else {
			return fmt.Errorf("the scene has no layer %q%s", name, setting.Suggest(name, m.known))
		}
	}
	return nil
}

// overlap returns the objects that touch a shape, nearest first. It explains why any other is left out.
func (r *run) overlap(a arguments) (starlark.Value, error) {
	var area shape
	layers, at, facing := mask{known: r.tuning.layers}, vector(r.Pose().At), number(r.Pose().Facing)
	if err := a.unpack("shape", &area, "layers", &layers, "at?", &at, "facing?", &facing); err != nil {
		return nil, err
	}
	var bodies []physics2d.BodyID
	for _, part := range r.Overlaps(geom.Shape(area), geom.Pose{At: at.vec(), Facing: float64(facing)}, physics2d.Filter{Mask: layers.Mask}) {
		bodies = append(bodies, part.Body)
	}
	bodies = slices.Compact(bodies)
	slices.SortStableFunc(bodies, func(a, b physics2d.BodyID) int {
		return cmp.Compare(r.Motion(a).At.DistSq(at.vec()), r.Motion(b).At.DistSq(at.vec()))
	})
	if target, ok := r.Explained(); ok && r.Admits(&sensor.Filter{Detects: layers.Mask}, target) {
		there, inside := r.Motion(target).At, slices.Contains(bodies, target)
		where := map[bool]string{true: "inside", false: "outside"}[inside]
		r.Gate(sensor.Gate{Name: "range", Passed: inside,
			Text:   fmt.Sprintf("%s is %.3g m away, %s the area that the script searches", r.Identity(target).ID, there.Dist(at.vec()), where),
			Gizmos: []gizmo.Gizmo{{Kind: gizmo.Line, From: at.vec(), To: there}, {Kind: gizmo.Outline, From: at.vec(), Facing: float64(facing), Shape: geom.Shape(area)}}})
	}
	return listOf(bodies, func(body physics2d.BodyID) starlark.Value { return r.object(body) }), charge(a.thread, float64(querySteps+len(bodies)))
}

// line reads the arguments of a cast.
func (r *run) line(a arguments) (physics2d.Cast, physics2d.Filter, error) {
	var from, to vector
	var swept shape
	var skip object
	var height number
	layers := mask{known: r.tuning.layers}
	err := a.unpack("start", &from, "end", &to, "layers", &layers, "shape?", &swept, "skip??", &skip, "height?", &height)
	if err == nil && (swept.Kind == geom.Polygon || swept.Kind == geom.Polyline) {
		err = a.errorf("a cast can sweep a circle, a box or a capsule, but not a %s", swept.Kind)
	}
	way := to.vec().Sub(from.vec())
	return physics2d.Cast{From: from.vec(), Dir: way.Unit(), Length: way.Len(), Shape: geom.Shape(swept)},
		physics2d.Filter{Mask: layers.Mask, Skip: [2]physics2d.BodyID{skip.body()}, Height: float64(height)}, cmp.Or(err, charge(a.thread, querySteps))
}

func (r *run) cast(a arguments, all bool) (starlark.Value, error) {
	cast, filter, err := r.line(a)
	if err != nil {
		return nil, err
	}
	value := func(hit physics2d.Hit) starlark.Value {
		s := r.SignalOf(hit.Body)
		s.Collider, s.Distance, s.Point, s.Normal, s.Bounds = int(hit.Index), hit.Distance, hit.Point, hit.Normal, geom.Around(hit.Point, 0)
		return r.contact(s)
	}
	if all {
		hits := r.Hits(cast, filter)
		return listOf(hits, value), charge(a.thread, float64(len(hits)))
	}
	if hit, ok := r.First(cast, filter); ok {
		return value(hit), nil
	}
	return starlark.None, nil
}

func (r *run) blocked(a arguments) (starlark.Value, error) {
	hit, err := r.cast(a, false)
	return starlark.Bool(hit != starlark.None), err
}

// signals returns what this pulse has detected, or what stands in another sensor.
func (r *run) signals(a arguments) (starlark.Value, error) {
	var name string
	if err := a.unpack("sensor?", &name); err != nil {
		return nil, err
	}
	signals := r.Signals()
	if name != "" {
		if !slices.Contains(r.tuning.inputs, name) {
			return nil, a.errorf("to read the sensor %q, name it in a setting.sensor", name)
		}
		result := r.Input(name)
		if target, ok := r.Explained(); ok {
			who := r.Identity(target)
			_, has := result.Of(who.Entity)
			r.Gate(sensor.Gate{Name: name, Passed: has, Text: name + map[bool]string{true: " detects ", false: " does not detect "}[has] + who.ID})
		}
		signals = result.Signals
	}
	return listOf(signals, r.contact), charge(a.thread, float64(len(signals)))
}

// subject is an argument that is an object or a hit.
type subject struct {
	sensor.Signal
	given bool
}

func (s *subject) Unpack(v starlark.Value) error {
	switch v := v.(type) {
	case *record[contact]:
		s.Signal = v.of.Signal
	case object:
		if !v.present() {
			return fmt.Errorf("%s is no longer in the world", v)
		}
		s.Signal = v.run.SignalOf(v.body())
	default:
		return fmt.Errorf("got %s, want an object or a hit", v.Type())
	}
	s.given = true
	return nil
}

func (r *run) detect(a arguments) (starlark.Value, error) {
	var s subject
	var strength maybe
	if err := a.unpack("target", &s, "strength?", &strength); err != nil {
		return nil, err
	}
	if s.Strength = *cmp.Or(strength.x, &s.Strength); s.Strength > setting.MaxCoordinate {
		return nil, a.errorf("the strength is beyond the limit of %d", int(setting.MaxCoordinate))
	}
	if s.Entity.Body() != r.Self() {
		r.Detect(s.Signal)
	}
	return starlark.None, charge(a.thread, float64(len(r.Signals()))/wordsPerStep)
}

func (r *run) obstruct(a arguments) (starlark.Value, error) {
	var s subject
	if err := a.unpack("hit", &s); err != nil {
		return nil, err
	}
	r.Obstruct(s.Signal)
	return starlark.None, nil
}

// gate records a reason for or against a target, and returns whether it passed.
func (r *run) gate(a arguments) (starlark.Value, error) {
	var s subject
	var g sensor.Gate
	var passed starlark.Value
	var measured, limit maybe
	err := a.unpack("target", &s, "name", &g.Name, "passed", &passed, "text?", &g.Text, "value?", &measured, "limit?", &limit, "unit?", &g.Unit, "setting?", &g.Setting)
	if err != nil {
		return nil, err
	}
	if _, err := r.tuning.values.Attr(g.Setting); g.Setting != "" && err != nil {
		return nil, a.errorf("there is no setting %q%s", g.Setting, setting.Suggest(g.Setting, r.tuning.values.AttrNames()))
	}
	if g.Passed = bool(passed.Truth()); !r.Explains(s.Entity.Body()) {
		return passed.Truth(), nil
	}
	g.Text = cmp.Or(g.Text, fmt.Sprintf("%s %s the test of %s", r.Identity(s.Entity.Body()).ID, map[bool]string{true: "passes", false: "fails"}[g.Passed], g.Name))
	if measured.x != nil && limit.x != nil {
		g.Value, g.Limit, g.Unit = *measured.x, *limit.x, cmp.Or(g.Unit, sensor.Ratio)
		g.Text += fmt.Sprintf(" (%v against %v)", figure.Round(g.Value, 2), figure.Round(g.Limit, 2))
	} else {
		g.Unit = ""
	}
	g.Gizmos = []gizmo.Gizmo{{Kind: gizmo.Line, From: r.Pose().At, To: s.Point}}
	r.Gate(g)
	return passed.Truth(), nil
}
