package sensor_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"testing"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

const probe = "'type': 'ray', 'detects': ['wall'], 'obstructed_by': ['wall'], "

func TestThickCastMeetsACorner(t *testing.T) {
	s := newStage(t).equip(probe + "'shape': {'circle': 1}, 'length': 10")
	s.box("box", wall, 4, 6, 0.5, 2)
	for range 2 {
		hit := s.expect("box", "box").Signals[0]
		s.near("distance", hit.Distance, 3.133975)
		s.at("contact", hit.Point, v(4, 0.5))
		is(t, "bounds", hit.Bounds, geom.Around(hit.Point, 0))
		is(t, "strength", hit.Strength, 1)
		s.box("far", wall, 100, 102, 50, 52)
	}
}

func TestStartInside(t *testing.T) {
	square := []geom.Vec{v(-2, -2), v(2, -2), v(2, 2), v(-2, 2)}
	for _, shape := range []geom.Shape{geom.NewCircle(1), geom.NewBox(4, 4), geom.NewPolygon(square)} {
		s := newStage(t).equip(probe + "'length': 0.5")
		body := s.thing("it", wall, shape, v(0.2, 0))
		hit := s.expect("it", "it").Signals[0]
		is(t, "hit", [3]geom.Vec{v(hit.Distance, 0), hit.Point, hit.Normal}, [3]geom.Vec{{}, {}, v(-1, 0)})
		is(t, "started_inside", s.key("s.started_inside").Value.Bool(), true)
		s.equip(probe+"'length': 9, 'start_inside': 'skip'").expect("", "")
		is(t, "gate", stoppedBy(s.why(body)).Name, "start")
	}
}

func TestShapesAreClosed(t *testing.T) {
	for name, c := range map[string]struct {
		boxes    [][4]float64
		from, to geom.Vec
		distance float64 // negative for a miss
	}{
		"diagonal crack":      {[][4]float64{{1, 2, 0, 1}, {0, 1, 1, 2}}, v(0.5, 0.5), v(1.5, 1.5), 0.707107},
		"crack, the way back": {[][4]float64{{1, 2, 0, 1}, {0, 1, 1, 2}}, v(1.5, 1.5), v(0.5, 0.5), 0.707107},
		"seam":                {[][4]float64{{4, 6, 0, 1}, {4, 6, 1, 2}}, v(3.8, 0.9), v(4.2, 1.1), math.Hypot(0.2, 0.1)},
		"graze":               {[][4]float64{{4, 6, 0, 1}}, v(0, 1), v(9, 1), 4},
		"ends on a surface":   {[][4]float64{{4, 6, -1, 1}}, v(0, 0), v(4, 0), 4},
		"touches and enters":  {[][4]float64{{4, 6, -1, 1}}, v(4, 0), v(5, 0), 0},
		"touches and leaves":  {[][4]float64{{4, 6, -1, 1}}, v(4, 0), v(0, 0), -1},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t).equip(probe + fmt.Sprint("'length': ", c.from.Dist(c.to)))
			for _, b := range c.boxes {
				s.box("box", wall, b[0], b[1], b[2], b[3])
			}
			s.move(s.gus.Body, c.from, c.to.Sub(c.from).Angle())
			if c.distance < 0 {
				s.expect("", "")
				return
			}
			hit := s.expect("box", "box").Obstruction[0]
			if s.near("distance", hit.Distance, c.distance); name == "seam" {
				s.at("point", hit.Point, v(4, 1))
				s.at("normal", hit.Normal, v(-1, 0))
			}
		})
	}
}

func TestRayMeetsTheRoundEndOfACapsule(t *testing.T) {
	s := newStage(t).equip(probe + "'length': 3.015")
	s.thing("capsule", wall, geom.NewCapsule(1, 4), v(2, 0))
	s.move(s.gus.Body, v(-3, 0.5), v(3, 0.3).Angle())
	hit := s.expect("capsule", "capsule").Signals[0]
	s.near("distance from the cap's centre", hit.Point.Len(), 1)
	s.at("normal", hit.Normal, hit.Point)
}

func TestCastDetectsUpToTheObstruction(t *testing.T) {
	s := newStage(t).equip("'type': 'ray', 'shape': {'circle': 0.5}, 'length': 12, 'obstructed_by': ['wall']")
	c := s.thief("c", 0.5, v(10, 0))
	s.thief("b", 0.5, v(6, 0))
	s.thief("a", 0.5, v(3, 0))
	s.box("wall", wall, 8, 9, -5, 5)
	r := s.expect("a b", "wall")
	s.near("a", r.Signals[0].Distance, 2)
	s.near("b", r.Signals[1].Distance, 5)
	s.near("wall", r.Obstruction[0].Distance, 7.5)
	s.near("distance", s.key("s.distance").Value.Number(), 2)
	s.near("slope", s.key("s.slope").Value.Number(), 90)
	s.at("position", s.key("s.position").Value.Vector(), v(2.5, 0))
	s.at("normal", s.key("s.normal").Value.Vector(), v(-1, 0))
	is(t, "target", s.key("s.target").Value.Object(), r.Signals[0].Entity)
	is(t, "found and obstructed", s.key("s.found").Value.Bool() && s.key("s.obstructed").Value.Bool(), true)
	why := s.why(c)
	is(t, "reason", stoppedBy(why).Text, "wall stops the cast at 7.5 m, before c at 9 m")
	is(t, "method", why.Method, "all-hits query")
	is(t, "method", s.equip(probe+"'length': 1").why(c).Method, "first-hit query")
}

func TestHitsAreInOrderWhateverTheOrderOfBodies(t *testing.T) {
	for first := range 2 {
		s := newStage(t).equip("'type': 'ray', 'length': 30")
		for i := range 2 {
			if i == first {
				s.box("large", character, 7, 27, -10, 10)
			} else {
				s.thief("small", 0.1, v(5.1, 0))
			}
		}
		r := s.expect("small large", "")
		s.at("distances", v(r.Signals[0].Distance, r.Signals[1].Distance), v(5, 7))
	}
}

func TestPreviewFollowsAMoveAtOnce(t *testing.T) {
	s := newStage(t).equip("'type': 'ray'")
	thief := s.thief("thief", 0.4, v(3, 0))
	s.expect("thief", "")
	s.move(thief, v(3, 2), 0)
	is(t, "gate", stoppedBy(s.why(thief)).Name, "angle")
	is(t, "standing result", s.names(s.gus.State.Sensors[0].Signals), "thief")
}

func TestRayFilters(t *testing.T) {
	for _, c := range []struct{ settings, detected, obstruction string }{
		{"'detects': ['character']", "cart", "cart"},
		{"'detection_mode': 'collider'", "cart/front cart/back", "cart/plate"},
		{"'detection_mode': 'collider', 'detects': 'all'", "cart/front cart/back cart/plate", "cart/plate"},
		{"'ignore': ['cart']", "thief", "wall"},
		{"'ignore': ['cart/plate']", "cart thief", "wall"},
		{"'ignore': ['cart/front', 'cart/plate'], 'detection_mode': 'collider'", "cart/back thief", "wall"},
		{"'ignore': ['cart'], 'detection_mode': 'collider'", "cart/front cart/back thief", "wall"},
		{"'tags': ['player']", "", "cart"},
		{"'tags': ['player'], 'ignore': ['cart/plate']", "thief", "wall"},
		{"'only': 'enemies', 'ignore': ['cart/plate', 'wall']", "thief", ""},
	} {
		t.Run(c.settings, func(t *testing.T) {
			s := newStage(t).equip("'type': 'ray', 'length': 20, 'obstructed_by': ['wall'], " + c.settings)
			part := func(x float64, layer physics2d.Layer) physics2d.Collider {
				return physics2d.Collider{Shape: geom.NewCircle(0.2), Offset: geom.Pose{At: v(x, 0)}, Layer: layer}
			}
			s.Physics.Put(s.gus.Body, physics2d.Body{Colliders: []physics2d.Collider{part(0, character), part(1, wall)}})
			s.put(sensor.Identity{ID: "cart", Parts: []string{"back", "front", "plate"}}, physics2d.Static, geom.Pose{At: v(3, 0)}, part(1, character), part(0, character), part(2, wall))
			s.thief("thief", 0.4, v(8, 0), "player")
			s.box("wall", wall, 10, 11, -1, 1)
			s.expect(c.detected, c.obstruction)
		})
	}
}

func TestAimAndSlopes(t *testing.T) {
	for _, c := range []struct {
		settings string
		mirrors  bool
		want     string
	}{
		{"'direction': 0", false, "west"},
		{"'direction': 90", false, "floor"},
		{"'direction': 90", true, "ceiling"},
		{"'direction': 90, 'world_space': true", false, "ceiling"},
		{"'direction': 0, 'world_space': true, 'offset': [0, 2.5]", false, "floor"},
		{"'direction': 0, 'world_space': true, 'offset': [0, 2.5]", true, "ceiling"},
		{"'direction': 90, 'min_slope': 1", false, ""},
		{"'direction': 0, 'min_slope': 90", false, "west"},
		{"'direction': 0, 'min_slope': 91", false, ""},
		{"'direction': -90, 'max_slope': 179", false, ""},
		{"'direction': -90, 'max_slope': 1, 'up': [0, -3]", false, "ceiling"},
		{"'direction': 0, 'length': 1.5, 'shape': {'box': [1.2, 0.1]}", false, "west"},
		{"'direction': 0, 'length': 1.5, 'shape': {'box': [0.1, 1.2]}", false, ""},
		{"'direction': 90, 'length': 1.5, 'shape': {'capsule': {'radius': 0.1, 'length': 1}}", false, "floor"},
	} {
		t.Run(fmt.Sprint(c.settings, c.mirrors), func(t *testing.T) {
			s := newStage(t).equip(probe + c.settings)
			s.Objects[s.gus.Body].Mirrors = c.mirrors
			s.move(s.gus.Body, v(0, 0), 180)
			s.box("west", wall, -3, -2, -1, 1)
			s.box("floor", wall, -1, 1, -3, -2)
			s.box("ceiling", wall, -1, 1, 2, 3)
			s.expect(c.want, c.want)
		})
	}
}

func TestArcRisesThroughAPlatformAndLandsOnIt(t *testing.T) {
	const jump = "'type': 'arc', 'curve': 'ballistic', 'velocity': [2, 10], 'gravity': [0, -10], 'time': 2, 'segments': 200, 'detects': ['wall'], 'obstructed_by': ['wall']"
	s := newStage(t)
	s.box("platform", wall, -9, 9, 1.8, 3.2)
	s.at("the bump", s.equip(jump).expect("platform", "platform").Signals[0].Point, v(0.4, 1.8))
	s.at("the landing", s.equip(jump+", 'max_slope': 45").expect("platform", "platform").Signals[0].Point, v(3.2, 3.2))
}

func TestBezierArcClearsAWall(t *testing.T) {
	s := newStage(t)
	s.box("wall", wall, 2, 3, -1, 1)
	s.thief("thief", 0.3, v(5, 0))
	if d := s.equip("'type': 'arc', 'obstructed_by': ['wall']").expect("thief", "").Signals[0].Distance; d < 5.6 || d > 5.8 {
		t.Errorf("the distance along a curve 6.02 m long is %v", d)
	}
	s.equip("'type': 'arc', 'obstructed_by': ['wall'], 'control': [2.5, 1]").expect("", "wall")
}

func TestCastsAgreeWithAnotherSolver(t *testing.T) {
	raw, err := os.ReadFile("../../../shared/casts.json")
	if err != nil {
		t.Skip("the reference casts are not here")
	}
	type placed struct {
		At             geom.Vec
		Facing, Length float64
		Shape          setting.Value
	}
	var cases []struct {
		Cast, Collider placed
		Distance       *float64
	}
	if err := json.Unmarshal(raw, &cases); err != nil || len(cases) == 0 {
		t.Fatal(len(cases), err)
	}
	for i, c := range cases {
		s := newStage(t)
		var shape geom.Shape
		if err := setting.Decode(&setting.Decl{Kind: setting.KindShape}, c.Collider.Shape, setting.Names{}, &shape).Err(); err != nil {
			t.Fatal(err)
		}
		s.move(s.thing("it", character, shape, geom.Vec{}), c.Collider.At, c.Collider.Facing)
		s.move(s.gus.Body, c.Cast.At, c.Cast.Facing)
		swept, _ := c.Cast.Shape.MarshalJSON()
		for _, stops := range []string{"[]", "'all'"} {
			got := s.equip(fmt.Sprintf("'type': 'ray', 'length': %v, 'shape': %s, 'obstructed_by': %s", c.Cast.Length, swept, stops)).sense().Signals
			if (len(got) == 0) != (c.Distance == nil) {
				t.Errorf("case %d gives %v", i, got)
			} else if c.Distance != nil {
				s.near(fmt.Sprint("case ", i), got[0].Distance, *c.Distance)
			}
		}
	}
}
