package behavior

import (
	"testing"

	"sightline/ai/alert"
	"sightline/ai/nav"
	"sightline/physics2d/geom"
)

// searching returns a mind that has just reached a lead at (9, 0) and found nobody.
func searching(traits Traits) (*Mind, Situation) {
	m, s := &Mind{}, Situation{Tier: alert.Alert, Lead: geom.V(9, 0)}
	m.Decide(traits, s)
	s.Tick, s.Walk, s.Pose.At = 1, nav.Arrived, s.Lead
	m.Decide(traits, s)
	return m, s
}

func TestSearchLooksBothWaysAndThenMovesOn(t *testing.T) {
	traits := walker()
	m, s := searching(traits)
	looks := map[float64]int{}
	for ; !m.Order.Walk && s.Tick < 1000; m.Decide(traits, s) {
		looks[m.Order.Facing]++
		s.Tick++
	}
	if len(looks) != 2 || looks[70] != 45 || looks[-70] != 45 {
		t.Errorf("it spends these ticks on each facing: %v", looks)
	}
	if ahead := m.Order.Goal.Sub(s.Lead); ahead.X < 1 || ahead.Len() > traits.SearchRadius {
		t.Errorf("it came from the west, and goes on by %v", ahead)
	}
}

func TestSeedChoosesThePlaces(t *testing.T) {
	place := func(seed uint64) geom.Vec {
		traits := walker()
		traits.Seed = seed
		m, s := searching(traits)
		s.Tick = 1000
		m.Decide(traits, s)
		return m.Order.Goal
	}
	if first, again, other := place(1), place(1), place(2); first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 give %v, %v and %v", first, again, other)
	}
}

func TestOnlyANewLeadInterruptsASearch(t *testing.T) {
	for shift, want := range map[float64]Mode{0.1: Searching, 2: Investigating} {
		traits := walker()
		m, s := searching(traits)
		s.Lead.Y, s.Tier = shift, alert.Suspicious
		if m.Decide(traits, s); m.Mode != want {
			t.Errorf("a lead %v m away gives %v", shift, m.Mode)
		}
	}
}
