package sensor_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/blackboard"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/internal/plain"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

const (
	wall physics2d.Layer = iota
	glass
	character
)

var (
	layers = []string{"wall", "glass", "character"}
	v      = geom.V
	states = plain.For[sensor.State]()
)

// stage is a world with one agent, gus, who starts as a bare point at the origin and faces +X.
type stage struct {
	testing.TB
	sensor.World
	sensor.Controller
	gus sensor.Agent
}

func newStage(t testing.TB) *stage {
	s := &stage{TB: t, World: sensor.World{Physics: physics2d.NewWorld(), Objects: make([]sensor.Identity, 1), Layers: layers}}
	s.gus.Body = s.put(sensor.Identity{ID: "gus", Team: "guards"}, physics2d.Kinematic, geom.Pose{})
	return s
}

func (s *stage) put(who sensor.Identity, kind physics2d.BodyKind, at geom.Pose, colliders ...physics2d.Collider) physics2d.BodyID {
	body := physics2d.BodyID(len(s.Objects))
	who.Entity = ai.NewEntity(body, 0)
	s.Objects = append(s.Objects, who)
	s.Physics.Put(body, physics2d.Body{Kind: kind, Solid: true, Motion: physics2d.Motion{Pose: at}, Colliders: colliders})
	return body
}

func (s *stage) thing(id string, layer physics2d.Layer, shape geom.Shape, at geom.Vec) physics2d.BodyID {
	return s.put(sensor.Identity{ID: id}, physics2d.Static, geom.Pose{At: at}, physics2d.Collider{Shape: shape, Layer: layer})
}

func (s *stage) box(id string, layer physics2d.Layer, left, right, bottom, top float64) physics2d.BodyID {
	return s.thing(id, layer, geom.NewBox(right-left, top-bottom), v(left+right, bottom+top).Scale(0.5))
}

func (s *stage) thief(id string, radius float64, at geom.Vec, tags ...string) physics2d.BodyID {
	return s.put(sensor.Identity{ID: id, Team: "thieves", Tags: tags}, physics2d.Kinematic, geom.Pose{At: at},
		physics2d.Collider{Shape: geom.NewCircle(radius), Layer: character})
}

func (s *stage) move(body physics2d.BodyID, to geom.Vec, facing float64) {
	s.Physics.Place(body, physics2d.Motion{Pose: geom.Pose{At: to, Facing: facing}})
}

// value reads JSON that has single quotes for double ones.
func value(t testing.TB, text string) (parsed setting.Value) {
	t.Helper()
	if err := parsed.UnmarshalJSON([]byte(strings.ReplaceAll(text, "'", `"`))); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return parsed
}

// rigOf builds sensors, which pulse on every tick unless they say otherwise.
func rigOf(t testing.TB, sensors, keys setting.Value) (*sensor.Rig, setting.Problems) {
	t.Helper()
	names := setting.Names{Layers: layers}
	var configs []*sensor.Config
	for _, e := range sensors.Map {
		name, _ := e.Value.Get("type")
		kind, ok := sensor.Lookup(name.Text)
		if !ok {
			t.Fatalf("no kind %v", name)
		}
		if _, given := e.Value.Get("interval"); !given {
			e.Value = e.Value.With([]string{"interval"}, setting.NumberValue(0))
		}
		config, problems := kind.Configure(e.Key, e.Value, names)
		if len(problems) > 0 {
			return nil, problems
		}
		configs = append(configs, config)
	}
	var declared setting.Map[sensor.Key]
	if problems := setting.Decode(&setting.Decl{Kind: setting.KindMap, Elem: setting.Of[sensor.Key]()}, keys, names, &declared); len(problems) > 0 {
		t.Fatal(problems)
	}
	return sensor.NewRig(configs, declared)
}

func (s *stage) wear(sensors, keys setting.Value) {
	s.Helper()
	rig, problems := rigOf(s, sensors, keys)
	if len(problems) > 0 {
		s.Fatal(sensors, problems)
	}
	s.gus.Rig, s.gus.State = rig, new(rig.NewState())
}

// equip gives gus one sensor, called s.
func (s *stage) equip(settings string) *stage {
	s.Helper()
	s.wear(value(s, "{'s': {"+settings+"}}"), setting.Value{})
	return s
}

// step plays one tick.
func (s *stage) step(noises ...sensor.Noise) *sensor.Report {
	s.Noises.Set(noises)
	report := s.Update(&s.World, s.gus)
	s.Tick++
	return report
}

// sense plays one tick and returns the first sensor's result.
func (s *stage) sense() sensor.Result {
	s.step()
	return s.gus.State.Sensors[0].Result
}

func (s *stage) names(signals []sensor.Signal) string {
	var names []string
	for _, signal := range signals {
		who := s.Objects[signal.Entity.Body()]
		if signal.AsPart {
			who.ID = who.PartID(signal.Collider)
		}
		names = append(names, who.ID)
	}
	return strings.Join(names, " ")
}

// expect plays one tick and checks what the first sensor detects, and what obstructs it.
func (s *stage) expect(detected, obstruction string) sensor.Result {
	s.Helper()
	r := s.sense()
	if got, stop := s.names(r.Signals), s.names(r.Obstruction); got != detected || stop != obstruction {
		s.Fatalf("detects %q, obstructed by %q; want %q, %q", got, stop, detected, obstruction)
	}
	return r
}

func (s *stage) key(name string) blackboard.Slot {
	s.Helper()
	slot, ok := s.gus.Rig.Keys.Index(name)
	if !ok {
		s.Fatalf("no key %s", name)
	}
	return s.gus.State.Board[slot]
}

func (s *stage) why(target physics2d.BodyID) *sensor.Why {
	why := &sensor.Why{Target: target}
	s.Preview(&s.World, s.gus, 0, sensor.Question{Why: why})
	return why
}

// stoppedBy returns the first gate that a target fails.
func stoppedBy(why *sensor.Why) sensor.Gate {
	if i := slices.IndexFunc(why.Gates, func(g sensor.Gate) bool { return !g.Passed }); i >= 0 {
		return why.Gates[i]
	}
	return sensor.Gate{}
}

func (s *stage) near(what string, got, want float64) {
	s.Helper()
	if !(math.Abs(got-want) <= 1e-6) {
		s.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (s *stage) at(what string, got, want geom.Vec) {
	s.Helper()
	if !(got.Dist(want) <= 1e-6) {
		s.Errorf("%s is %v, want %v", what, got, want)
	}
}

func is[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
