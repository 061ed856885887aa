package stealth

import (
	"math"
	"testing"

	"sightline/ai/setting"
)

func TestFactor(t *testing.T) {
	stances, usual := setting.Defaults[Stances](), setting.Defaults[Settings]()
	if got := usual.Expose(&stances, Walk, 1.5, 1).Factor(); got != 1 || InPlainSight().Factor() != 1 {
		t.Errorf("by default the factor is %v", got)
	}
	s := Settings{Dark: 0.2, Still: 0.5, Moving: 1.5, Fast: 4}
	for speed, bySpeed := range map[float64]float64{0: 0.5, 1: 0.75, 40: 1.5} {
		if e := s.Expose(&stances, Crouch, speed, 0.5); math.Abs(e.Factor()-0.6*bySpeed*0.6) > 1e-12 || e.Height != 0.9 {
			t.Errorf("crouching at %v m/s in half light: %+v", speed, e)
		}
	}
}

func TestHidingPlaceMayNeedACrouch(t *testing.T) {
	h := Hiding{Visibility: 0.1, Crouching: true}
	if h.Factor(Run) != 1 || h.Factor(Crouch) != 0.1 {
		t.Errorf("it leaves %v of a runner and %v of a croucher", h.Factor(Run), h.Factor(Crouch))
	}
}
