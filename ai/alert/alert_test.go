package alert

import (
	"math"
	"testing"

	"sightline/ai"
	"sightline/ai/setting"
)

var (
	usual = setting.Defaults[Settings]()
	eyes  = &Feed{Weight: 1, Cap: Combat}
	ears  = &Feed{Weight: 1, Cap: Alert}
)

func sight(strength float64, feed *Feed) Sight { return Sight{Stimulus{Strength: strength}, feed} }

// drops runs the timer from a tick on, and returns the ticks at which the tier fell or the alert was disabled.
func drops(a *State, from int) (ticks []int) {
	for tick := from; a.Enabled; tick++ {
		was := a.Tier
		if a.Decay(&usual, tick); a.Tier != was || !a.Enabled {
			ticks = append(ticks, tick)
		}
	}
	return ticks
}

func TestAwarenessRisesByTheStrongestWeightedSight(t *testing.T) {
	var a State
	reached := map[Tier]int{}
	for tick := 1; tick <= 200; tick++ {
		if a.Perceive(&usual, tick, []Sight{sight(0.4, eyes), sight(0.25, &Feed{Weight: 2, Cap: Combat})}); reached[a.Tier] == 0 {
			reached[a.Tier] = tick
		}
	}
	if reached[Suspicious] != 30 || reached[Alert] != 72 || reached[Combat] != 120 || a.Awareness != 1 {
		t.Errorf("the tiers are reached at %v, and awareness ends at %v", reached, a.Awareness)
	}
}

func TestUnidentifiedEnemyIsStillFound(t *testing.T) {
	var a State
	if a.Perceive(&usual, 0, []Sight{{Stimulus{About: ai.Unknown, Strength: 1}, eyes}}); !a.Found || a.Awareness == 0 {
		t.Errorf("%+v", a)
	}
	if a.Perceive(&usual, 1, nil); a.Found {
		t.Error("it is found with nothing in sight")
	}
}

func TestTimerRefillsForEachLowerTier(t *testing.T) {
	var a State
	a.Provoke(&usual, Stimulus{})
	if a.Decay(&usual, 8*60); a.Tier != Alert || a.Awareness != 0.6 || a.Timer(9*60) != 4 {
		t.Errorf("after the hold of combat: %+v", a)
	}
	if got := drops(&a, 8*60); len(got) != 3 || got[0] != 13*60 || got[1] != 16*60 || got[2] != 18*60 || a != (State{}) {
		t.Errorf("it drops at %v, and ends as %+v", got, a)
	}
}

func TestCapNeitherLowersAwarenessNorRefillsAHigherTier(t *testing.T) {
	var a State
	a.Provoke(&usual, Stimulus{})
	a.Perceive(&usual, 100, []Sight{sight(1, ears)})
	a.Hear(&usual, 200, Stimulus{Strength: 1}, ears)
	if a.Awareness != 1 || a.Deadline != 8*60 || a.Last.Worth != Alert {
		t.Errorf("%+v", a)
	}
}

func TestCappedSightDoesNotMaskAWeakerOne(t *testing.T) {
	var a State
	for tick := range 200 {
		a.Perceive(&usual, tick, []Sight{sight(1, &Feed{Weight: 1, Cap: Suspicious}), sight(0.5, eyes)})
	}
	if a.Tier != Combat {
		t.Errorf("%+v", a)
	}
}

func TestNoisesAddUpToTheCap(t *testing.T) {
	var a State
	for _, c := range [][2]float64{{0.01, 0.25}, {0.2, 0.45}, {0.9, 0.6}} {
		if a.Hear(&usual, 0, Stimulus{Strength: c[0]}, ears); math.Abs(a.Awareness-c[1]) > 1e-12 {
			t.Errorf("after a noise of %v awareness is %v, want %v", c[0], a.Awareness, c[1])
		}
	}
}

func TestInstantJumps(t *testing.T) {
	var a State
	if a.Perceive(&usual, 0, []Sight{sight(0.01, &Feed{Instant: Alert})}); a.Tier != Alert {
		t.Errorf("%+v", a)
	}
}

func TestNewsAgesFromItsFirstStimulus(t *testing.T) {
	for age, want := range map[int]Tier{0: Combat, 7: Combat, 8: Alert, 13: Suspicious, 16: Unaware} {
		var a State
		if learned := a.Tell(&usual, age*60, Stimulus{}, Combat); a.Tier != want || learned != (want > Unaware) {
			t.Errorf("news %d s old gives %v", age, a.Tier)
		}
		if a.Tell(&usual, age*60, Stimulus{}, Combat) {
			t.Errorf("news %d s old is learned twice", age)
		}
		if got := drops(&a, age*60); want > Unaware && got[len(got)-2] != 16*60 {
			t.Errorf("news %d s old wears off at %v", age, got)
		}
	}
}
