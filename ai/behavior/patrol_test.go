package behavior

import (
	"math"
	"testing"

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
