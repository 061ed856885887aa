package sensor_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/gizmo"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

type dice struct{ *rand.Rand }

func (d dice) in(lo, hi float64) float64 { return lo + d.Float64()*(hi-lo) }
func (d dice) of(words ...string) string { return words[d.IntN(len(words))] }
func (d dice) pose(far float64) geom.Pose {
	return geom.Pose{At: v(d.in(-far, far), d.in(-far, far)), Facing: d.in(-180, 180)}
}

func (d dice) collider() physics2d.Collider {
	bent := []geom.Vec{v(-1, -1), v(d.in(0.5, 2), -1), v(0, 0), v(-1, d.in(0.5, 2))}
	shapes := []geom.Shape{geom.NewCircle(d.in(0.05, 1)), geom.NewBox(d.in(0.1, 3), d.in(0.1, 1)), geom.NewCapsule(d.in(0.1, 0.5), d.in(0, 2)), geom.NewPolygon(bent), geom.NewPolyline(bent)}
	return physics2d.Collider{Shape: shapes[d.IntN(len(shapes))], Layer: physics2d.Layer(min(d.IntN(4), 2)), Height: float64(d.IntN(3))}
}

func (d dice) sensor(kind string) string {
	settings := fmt.Sprintf("'type': '%s', 'offset': [%v, %v], ", kind, d.in(-1, 1), d.in(-1, 1)) +
		d.of("", "", "'tags': ['odd'], ", "'ignore': ['o1', 'o2/a', 'o3'], ", "'only': 'enemies', ") + d.of("'detects': ['character']", "'detects': ['character', 'wall']")
	stops := ", 'obstructed_by': " + d.of("['wall']", "['wall', 'glass']", "'all'")
	switch kind {
	case "optical":
		return settings + stops + fmt.Sprintf(", 'range': %v, 'fov': %v, 'direction': %v, 'samples': %d", d.in(1, 9), min(d.in(1, 400), 360), d.in(-180, 180), 1+d.IntN(7)) +
			d.of("", ", 'lose_range': 10", ", 'stealth_range': 0.8", ", 'distance_falloff': 'linear'", ", 'zones': [{'range': 2, 'fov': 300}, {'range': 8, 'fov': 40, 'gain': 0.5}]")
	case "sphere":
		return settings + d.of(", 'radius': 4", ", 'shape': {'box': [6, 2]}")
	case "ray":
		settings += fmt.Sprintf(", 'length': %v, 'direction': %v", d.in(1, 9), d.in(-180, 180))
	}
	return settings + stops + d.of("", ", 'shape': {'circle': 0.5}", ", 'shape': {'box': [1, 0.5]}", ", 'shape': {'capsule': {'radius': 0.3, 'length': 1}}") +
		d.of("", ", 'detection_mode': 'collider'") + d.of("", "", ", 'start_inside': 'skip'", ", 'min_slope': 70", ", 'max_slope': 100", ", 'height': 1.5")
}

func exposureOf(body physics2d.BodyID) stealth.Exposure {
	e := stealth.InPlainSight()
	e.Height, e.ByLight = 0.5+float64(body%3), 1-0.3*float64(body%4)
	return e
}

// eachScene gives gus a random sensor of each kind among random bodies, and checks it.
func eachScene(t *testing.T, kinds string, check func(s *stage, d dice, settings string)) {
	for _, kind := range strings.Fields(kinds) {
		for seed := range uint64(250) {
			d, s := dice{rand.New(rand.NewPCG(seed, 7))}, newStage(t)
			s.Exposure = exposureOf
			s.move(s.gus.Body, v(0, 0), d.in(-180, 180))
			s.Objects[s.gus.Body].Mirrors = d.IntN(4) == 0
			for i := range 18 {
				who, parts := sensor.Identity{ID: fmt.Sprint("o", i), Team: d.of("", "guards", "thieves"), Tags: []string{d.of("odd", "even")}}, []physics2d.Collider{d.collider()}
				if i%2 == 0 {
					who.Parts, parts = []string{"a", "b"}, append(parts, d.collider())
					parts[1].Offset = d.pose(1.5)
				}
				s.put(who, physics2d.BodyKind(d.IntN(2)), d.pose(7), parts...)
			}
			settings := d.sensor(kind)
			if check(s.equip(settings), d, settings); t.Failed() {
				t.Fatalf("seed %d: %s", seed, settings)
			}
		}
	}
}

func (s *stage) bodies() (bodies []physics2d.BodyID) {
	for i := 2; i < len(s.Objects); i++ {
		bodies = append(bodies, physics2d.BodyID(i))
	}
	return bodies
}

func TestPreviewChangesNothingAndEqualsThePulse(t *testing.T) {
	eachScene(t, "ray arc optical sphere", func(s *stage, d dice, _ string) {
		for range 2 {
			before := states.Append(nil, s.gus.State)
			s.Draw(&gizmo.List{Show: 255}, &s.World, s.gus, 0)
			s.why(2)
			preview := fmt.Sprint(*s.Preview(&s.World, s.gus, 0, sensor.Question{}))
			is(t, "the state is kept", slices.Equal(before, states.Append(nil, s.gus.State)), true)
			is(t, "the pulse", fmt.Sprint(s.sense()), preview)
			s.move(s.gus.Body, d.pose(1).At, s.Physics.Motion(s.gus.Body).Facing)
		}
	})
}

// An explanation looks at its target whatever the culling says, so this also shows that culling drops nothing.
func TestExplanationsAgreeWithThePulse(t *testing.T) {
	detected := 0
	eachScene(t, "ray arc optical sphere", func(s *stage, _ dice, _ string) {
		result := *new(sensor.Controller).Preview(&s.World, s.gus, 0, sensor.Question{})
		for _, body := range s.bodies() {
			why := s.why(body)
			signal, found := result.Of(ai.NewEntity(body, 0))
			gate := stoppedBy(why)
			if why.Detected != found || why.Signal != signal || (gate.Name == "") != found || gate.Name == "result" || len(why.Gates) == 0 {
				t.Errorf("%s: the pulse has %v, and the explanation %+v", s.Objects[body].ID, signal, why)
			}
			if found {
				detected++
				edge := s.Physics.Bounds(body)
				is(t, "within reach", edge.Center().Len()-edge.Size().Len()/2 <= s.gus.Rig.Sensors[0].Reach, true)
			}
		}
	})
	is(t, "enough detections", detected > 500, true)
}

func TestASuggestedValueTurnsItsGate(t *testing.T) {
	eachScene(t, "ray optical sphere", func(s *stage, _ dice, settings string) {
		for _, body := range s.bodies() {
			gate := stoppedBy(s.equip(settings).why(body))
			// Of several parts or points, another may take the place of the one that was let through.
			if gate.Flip.Form == setting.IsNull || len(s.Physics.Colliders(body)) > 1 || gate.Name == "blocker" || (gate.Name == "angle" && gate.Setting == "direction") {
				continue
			}
			s.wear(value(t, "{'s': {"+settings+"}}").With(strings.Split("s."+gate.Setting, "."), gate.Flip), setting.Value{})
			if now := stoppedBy(s.why(body)); now.Name == gate.Name && now.Setting == gate.Setting && now.Value == gate.Value {
				t.Errorf("%s = %v leaves %q as %q", gate.Setting, gate.Flip, gate.Text, now.Text)
			}
		}
	})
}

func TestAnImaginedTargetEqualsARealOne(t *testing.T) {
	eachScene(t, "ray arc optical sphere", func(s *stage, d dice, _ string) {
		for range 4 {
			ghost := sensor.Imagined{Identity: sensor.Identity{ID: "thief", Team: "thieves", Tags: []string{"odd"}}, Pose: d.pose(4), Collider: d.collider(),
				Exposure: exposureOf(physics2d.BodyID(len(s.Objects)))}
			imagined, seen := s.Preview(&s.World, s.gus, 0, sensor.Question{Imagined: &ghost}).Of(ai.NewEntity(sensor.Ghost, 0))
			why := sensor.Why{Target: sensor.Ghost}
			s.Preview(&s.World, s.gus, 0, sensor.Question{Imagined: &ghost, Why: &why})
			body := s.put(ghost.Identity, physics2d.Kinematic, ghost.Pose, ghost.Collider)
			actual := s.why(body)
			imagined.Entity = actual.Signal.Entity
			is(t, "seen", seen, actual.Detected)
			is(t, "the signal", fmt.Sprint(imagined), fmt.Sprint(actual.Signal)) // the bounds may differ in the last bit
			is(t, "the reason", stoppedBy(&why).Text, stoppedBy(actual).Text)
		}
	})
}

func TestFirstHitAndAllHitsAgree(t *testing.T) {
	eachScene(t, "ray", func(s *stage, d dice, _ string) {
		settings := "'type': 'ray', 'length': 9, 'obstructed_by': ['wall', 'character']" + d.of("", ", 'shape': {'circle': 0.5}", ", 'shape': {'box': [1, 2]}") + d.of("", ", 'start_inside': 'skip'")
		first := fmt.Sprint(s.equip(settings).sense())
		is(t, "the method", s.why(2).Method, "first-hit query")
		is(t, "the result", fmt.Sprint(s.equip(settings+", 'ignore': ['nobody']").sense()), first)
		is(t, "the method", s.why(2).Method, "all-hits query")
	})
}

// The oracle walks a disc along the cast in small steps, with no index and no cast kernel.
func TestACircleCastAgreesWithWalkingIt(t *testing.T) {
	eachScene(t, "ray", func(s *stage, _ dice, _ string) {
		const radius, length = 0.3, 8
		type touch struct {
			id       string
			layer    physics2d.Layer
			distance float64
		}
		var touches []touch
		way := geom.Dir(s.Physics.Motion(s.gus.Body).Facing)
		for _, body := range s.bodies() {
			for i, c := range s.Physics.Colliders(body) {
				pose := s.Physics.Motion(body).Compose(c.Offset)
				for x, gap := 0.0, 0.0; x <= length && c.Layer != glass; x += gap {
					if gap = c.Shape.Nearest(pose, way.Scale(x)).Dist(way.Scale(x)) - radius; gap < 1e-9 {
						touches = append(touches, touch{s.Objects[body].PartID(i), c.Layer, x})
						break
					}
				}
			}
		}
		slices.SortStableFunc(touches, func(a, b touch) int { return cmp.Compare(a.distance, b.distance) })
		got := s.equip("'type': 'ray', 'shape': {'circle': 0.3}, 'length': 8, 'obstructed_by': ['wall'], 'detection_mode': 'collider'").sense()
		if i := slices.IndexFunc(touches, func(t touch) bool { return t.layer == wall }); i >= 0 {
			touches = touches[:i+1]
		}
		all := slices.Concat(got.Signals, got.Obstruction)
		is(t, "the number of hits", len(all), len(touches))
		for i := range min(len(all), len(touches)) {
			is(t, "the part", s.names(all[i:i+1]), touches[i].id)
			s.near("the distance", all[i].Distance, touches[i].distance)
		}
	})
}

// The oracle tests one sample, the centre of each round target, against every round wall by plain trigonometry.
func TestSightAgreesWithTrigonometry(t *testing.T) {
	for seed := range uint64(200) {
		d, s := dice{rand.New(rand.NewPCG(seed, 9))}, newStage(t)
		eye, reach, fov := d.pose(3), d.in(1, 12), d.in(1, 360)
		s.move(s.gus.Body, eye.At, eye.Facing)
		var pillars []geom.Vec
		for range 8 {
			pillars = append(pillars, d.pose(9).At)
			s.thing("pillar", wall, geom.NewCircle(0.7), pillars[len(pillars)-1])
		}
		want := map[physics2d.BodyID]bool{}
		for range 40 {
			at := d.pose(9).At
			off := math.Remainder(math.Atan2(at.Y-eye.At.Y, at.X-eye.At.X)*180/math.Pi-eye.Facing, 360)
			want[s.thief("thief", 0.3, at)] = at.Dist(eye.At) <= reach && math.Abs(off) <= fov/2 &&
				!slices.ContainsFunc(pillars, func(p geom.Vec) bool { return geom.NearestOnSegment(eye.At, at, p).Dist(p) <= 0.7 })
		}
		got := s.equip(eyes + fmt.Sprintf("'samples': 1, 'range': %v, 'fov': %v", reach, fov)).sense()
		for body, seen := range want {
			_, found := got.Of(ai.NewEntity(body, 0))
			is(t, fmt.Sprint("seed ", seed, ": body ", body, " seen"), found, seen)
		}
	}
}
