package behavior

import (
	"math"
	"testing"

	"sightline/ai/alert"
	"sightline/ai/nav"
	"sightline/physics2d/geom"
)

func TestSweep(t *testing.T) {
	for _, c := range []struct {
		pan   Pan
		start float64
		want  [3]float64 // after 1, 2 and 3 s
	}{
		{Pan{From: -30, To: 30, Speed: 30}, 0, [3]float64{30, 0, -30}},
		{Pan{From: 30, To: -30, Speed: 30, Wait: 1}, 0, [3]float64{-30, -30, 0}},
		{Pan{From: 150, To: 240, Speed: 30}, -180, [3]float64{-150, -120, -150}},
		{Pan{From: 90, To: 180, Speed: 30}, 0, [3]float64{120, 150, 180}},
		{Pan{From: -30, To: 30, Speed: 30, Relative: true}, 90, [3]float64{120, 90, 60}},
	} {
		var sweep Sweep
		for tick := range 180 {
			if got := sweep.advance(&c.pan, c.start, tick); tick%60 == 59 && math.Abs(geom.Wrap(got-c.want[tick/60])) > 0.01 {
				t.Errorf("%+v from %v faces %v after %d s, want %v", c.pan, c.start, got, tick/60+1, c.want[tick/60])
			}
		}
	}
}

func TestPatrolSurvivesLosingItsPoints(t *testing.T) {
	var m Mind
	traits := walker()
	traits.Patrol = &Patrol{Points: []Stop{{At: geom.V(1, 0)}, {At: geom.V(2, 0)}, {At: geom.V(3, 0)}}}
	for tick := 0; m.Round.Index < 2; tick++ {
		m.Decide(traits, Situation{Tick: tick, Walk: nav.Arrived})
	}
	traits.Patrol.Points = traits.Patrol.Points[:1]
	if m.Decide(traits, Situation{Tick: 99}); m.Order.Goal != geom.V(1, 0) {
		t.Errorf("it heads for %v", m.Order.Goal)
	}
}

func TestAnAlertedPanFollowsWithinItsEnds(t *testing.T) {
	for _, c := range []struct {
		pan            Pan
		start, bearing float64
		want           [3]float64 // after 1 and 3 s of alert, and then 1 s of calm
	}{
		{Pan{From: -60, To: 60, Speed: 30, Follow: true}, 0, -45, [3]float64{-30, -45, -15}},
		{Pan{From: -60, To: 60, Speed: 30, Follow: true}, 0, -170, [3]float64{-30, -60, -30}},
		{Pan{From: 240, To: 150, Speed: 30, Follow: true}, 180, -140, [3]float64{-150, -140, -170}},
		{Pan{From: -30, To: 30, Speed: 30, Relative: true, Follow: true}, 90, 0, [3]float64{60, 60, 90}},
		{Pan{From: 0, To: 330, Speed: 30, Follow: true}, 10, -40, [3]float64{40, 100, 130}}, // the short way is past an end
		{Pan{From: -60, To: 60, Speed: 30}, 0, -45, [3]float64{30, 30, 0}},
	} {
		var m Mind
		var facings []float64
		traits := walker()
		traits.Walks, traits.Pan, traits.Post.Facing = false, &c.pan, c.start
		for tick := range 240 {
			s := Situation{Tick: tick}
			if tick < 180 {
				s.Tier, s.Lead = alert.Suspicious, geom.Dir(c.bearing).Scale(5)
			}
			m.Decide(traits, s)
			facings = append(facings, m.Order.Facing)
		}
		for i, tick := range []int{59, 179, 239} {
			if math.Abs(geom.Wrap(facings[tick]-c.want[i])) > 0.01 {
				t.Errorf("%+v, with an enemy at %v°, faces %v on tick %d, want %v", c.pan, c.bearing, facings[tick], tick, c.want[i])
			}
		}
	}
}
