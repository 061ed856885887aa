package sensor_test

import (
	"fmt"
	"slices"
	"testing"

	"sightline/ai/sensor"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

const eyes = "'type': 'optical', "

func (s *stage) strength() float64 {
	if r := s.sense(); len(r.Signals) > 0 {
		s.near("visibility", s.key("s.visibility").Value.Number(), r.Signals[0].Strength)
		return r.Signals[0].Strength
	}
	return 0
}

func TestSightWrapsRoundZeroDegrees(t *testing.T) {
	s := newStage(t).equip(eyes + "'fov': 60")
	s.move(s.gus.Body, v(0, 0), 350)
	s.thief("in", 0.001, geom.Dir(10).Scale(5))
	out := s.thief("out", 0.001, geom.Dir(25).Scale(5))
	s.expect("in", "")
	is(t, "gate", stoppedBy(s.why(out)).Name, "angle")
}

func TestRangeBelongsToTheLooker(t *testing.T) {
	s := newStage(t).equip(eyes + "'range': 7, 'fov': 360")
	s.Physics.Put(s.gus.Body, physics2d.Body{Colliders: []physics2d.Collider{{Shape: geom.NewCircle(0.4), Layer: character}}})
	b := s.thief("b", 0.4, v(6, 0))
	s.expect("b", "")
	s.gus.Body = b
	s.equip(eyes+"'range': 5, 'fov': 360").expect("", "")
}

func TestStrength(t *testing.T) {
	const zones = "'zones': [{'range': 2, 'fov': 360, 'gain': 3}, {'range': 10, 'fov': 30, 'gain': 2}, {'range': 6, 'fov': 160, 'gain': 0.5}]"
	for _, c := range []struct {
		settings      string
		at            geom.Vec
		stealth, want float64
	}{
		{"'range': 10", v(9.9, 0), 1, 1},
		{"'range': 10", v(10.1, 0), 1, 0},
		{"'samples': 1", v(10, 0), 1, 1},
		{"'distance_falloff': 'linear'", v(6, 0), 1, 0.4},
		{"'distance_falloff': 'linear'", v(8.5, 0), 1, 0},
		{"'angle_falloff': 'linear', 'samples': 1", geom.Dir(-9).Scale(5), 0.5, 0.4},
		{"'range': 10", v(5, 0), 0.2, 0.2},
		{"'range': 10", v(5, 0), 0.19, 0},
		{"'min_visibility': 0", v(5, 0), 0, 0},
		{"'stealth_range': 1", v(4.9, 0), 0.5, 0.5},
		{"'stealth_range': 1", v(5.1, 0), 0.5, 0},
		{"'direction': 90, 'offset': [20, 0]", v(20, 5), 1, 1},
		{zones, v(-1, 0), 1, 3},
		{zones, v(5, 0), 1, 2},
		{zones, v(2, 4), 1, 0.5},
		{zones, v(4, 8), 1, 0},
	} {
		s := newStage(t).equip(eyes + c.settings)
		s.thief("thief", 0.001, c.at)
		s.Exposure = func(physics2d.BodyID) stealth.Exposure {
			e := stealth.InPlainSight()
			e.ByLight = c.stealth
			return e
		}
		s.near(fmt.Sprint(c), s.strength(), c.want)
	}
}

func TestPartialCoverGivesASteadyShare(t *testing.T) {
	s := newStage(t).equip(eyes + "'samples': 5")
	thief := s.thief("thief", 0.5, v(6, 0))
	s.box("wall", wall, 3, 3.1, 0.05, 5)
	s.box("window", glass, 4, 4.1, -5, 5)
	for range 20 {
		s.near("strength", s.strength(), 0.6)
	}
	s.equip(eyes+"'min_visibility': 0.7").expect("", "")
	is(t, "gate", stoppedBy(s.why(thief)).Name, "threshold")
	s.near("strength with the wall ignored", s.equip(eyes+"'ignore': ['wall']").strength(), 1)
	s.near("strength when characters obstruct", s.equip(eyes+"'obstructed_by': ['character']").strength(), 1)
}

func TestLoseRangeHoldsOnlyWhatIsSeen(t *testing.T) {
	s := newStage(t).equip(eyes + "'range': 5, 'lose_range': 8")
	thief := s.thief("thief", 0.1, v(7, 0))
	for i, want := range []string{"", "thief", "thief", "", ""} {
		s.move(thief, v([]float64{7, 4, 7, 9, 7}[i], 0), 0)
		s.expect(want, "")
	}
}

func TestLowCoverHidesOnlyWhatIsNoTaller(t *testing.T) {
	s := newStage(t).equip(eyes + "'range': 10")
	s.thief("thief", 0.4, v(6, 0))
	s.put(sensor.Identity{ID: "plinth"}, physics2d.Static, geom.Pose{At: v(4, 0)}, physics2d.Collider{Shape: geom.NewBox(1, 4), Height: 1})
	for height, want := range map[float64]string{0.9: "", 1: "", 1.1: "thief"} {
		s.Exposure = func(physics2d.BodyID) stealth.Exposure {
			e := stealth.InPlainSight()
			e.Height = height
			return e
		}
		s.expect(want, "")
	}
}

func TestNothingIsSeenThroughAThinWall(t *testing.T) {
	s := newStage(t).equip(eyes + "'fov': 360, 'range': 50, 'samples': 15, 'min_visibility': 0")
	s.thing("wall", wall, geom.NewPolyline([]geom.Vec{v(0, -100), v(0, 100)}), v(1, 0))
	for _, shape := range []geom.Shape{geom.NewCircle(0.4), geom.NewBox(0.8, 0.8), geom.NewCapsule(0.2, 0.4)} {
		thief := s.thing("thief", character, shape, v(9, 0))
		for _, x := range []float64{1.4, 1.39, 1.2, 1.01} {
			for y := -20.0; y <= 20; y += 0.5 {
				s.move(thief, v(x, y), y*9)
				s.expect("", "")
			}
		}
	}
}

func TestSphereIgnoresWallsAndMirrorsItsShape(t *testing.T) {
	s := newStage(t)
	s.box("wall", wall, 1, 2, -9, 9)
	s.thief("edge", 0.5, v(3.5, 0), "player")
	s.thief("above", 0.1, v(-1, 1))
	s.thief("below", 0.1, v(-1, -1.1))
	far := s.thief("far", 0.5, v(0, 3.6))
	s.equip("'type': 'sphere'").expect("above below edge", "")
	is(t, "reason", stoppedBy(s.why(far)).Text, "the edge of far is 3.1 m away, beyond the radius of 3 m")
	s.equip("'type': 'sphere', 'tags': ['player']").expect("edge", "")
	s.move(s.gus.Body, v(0, 0), 180)
	s.equip("'type': 'sphere', 'shape': {'polygon': [[0, 0], [3, 0], [0, 3]]}").expect("below", "")
	s.Objects[s.gus.Body].Mirrors = true
	s.expect("above", "")
}

func TestBlockerGateCountsThePointsInTheZone(t *testing.T) {
	for _, c := range []struct {
		settings string
		blocked  bool
		want     string
	}{
		{"'fov': 90", false, "5 of 5 lines are clear"},
		{"'fov': 90", true, "screen blocks 5 of 5 lines"},
		{"'fov': 1", false, "1 of 5 points is in the zone, and its line is clear"},
		{"'fov': 1", true, "1 of 5 points is in the zone, and screen blocks its line"},
		{"'fov': 6", false, "3 of 5 points are in the zone, and their lines are clear"},
		{"'fov': 6", true, "3 of 5 points are in the zone, and screen blocks all of their lines"},
		{"'samples': 1", false, "the one line is clear"},
	} {
		s := newStage(t).equip(eyes + c.settings)
		thief := s.thief("thief", 0.4, v(5, 0))
		if c.blocked {
			s.box("screen", wall, 2, 3, -2, 2)
		}
		gates := s.why(thief).Gates
		is(t, c.settings, gates[slices.IndexFunc(gates, func(g sensor.Gate) bool { return g.Name == "blocker" })].Text, c.want)
	}
}

func TestASprawlingBodyIsReportedWhereItIsSensed(t *testing.T) {
	for settings, want := range map[string]geom.Vec{"'type': 'sphere', 'radius': 5": v(3, 0), "'type': 'optical'": v(4, 0)} {
		s := newStage(t).equip(settings + ", 'detects': ['glass']")
		part := func(x, y float64) physics2d.Collider {
			return physics2d.Collider{Shape: geom.NewBox(2, 2), Offset: geom.Pose{At: v(x, y)}, Layer: glass}
		}
		body := s.put(sensor.Identity{ID: "hall"}, physics2d.Static, geom.Pose{At: v(-20, 7)}, part(24, -7))
		signal := s.expect("hall", "").Signals[0]
		s.at(settings, signal.Point, want)
		s.near(settings, signal.Distance, want.X)

		s.Physics.Remove(body)
		s.put(sensor.Identity{ID: "statue"}, physics2d.Static, geom.Pose{At: v(4, 0.5)}, part(0, 0.2), part(0, -0.2))
		s.at("a small compound body", s.expect("statue", "").Signals[0].Point, v(4, 0.5))
	}
}
