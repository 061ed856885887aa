package sandbox_test

import (
	"testing"

	"sightline/ai/alert"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// burgle plays rooftops by the keys, as the thief's path has it.
func (p player) burgle() {
	stance := func(to string) { p.do("stance: {object: thief, to: " + to + "}") }
	p.goTo(3.5, 0)
	p.hold(0, 1)
	p.await("up", func() bool { return p.feet() > 5.999 })
	p.goTo(5.8, 6)
	p.jumpTo(7.2, 7.2)
	p.jumpTo(9.3, 9)
	stance("crouch")
	p.goTo(15.6, 9)
	p.until(9.2)
	stance("walk")
	p.jumpTo(18.6, 6)
	stance("crouch")
	p.await("across", func() bool { return p.get("hoist").At.X > 24.6 })
	p.goTo(30, 6)
	p.until(18.3)
	p.goTo(31.7, 6)
	p.do("drop_through: thief")
	p.goTo(31.75, 3)
	stance("walk")
	p.goTo(28.2, 3)
	p.goTo(33, 3)
	stance("crouch")
	p.goTo(38.6, 3)
	p.until(32.5)
	stance("walk")
	p.goTo(49.6, 0)
}

// A path goes through walls and flies, and a player cannot.
func TestRooftopsIsWonByTheKeysAlongTheThiefsPath(t *testing.T) {
	scene := shipped(t, "rooftops")
	model, p := playScene(t, scene), player{playScene(t, scene), t, "thief"}
	p.each = func() {
		if off := model.until(p.now()).get("thief").At.Dist(p.get("thief").At); off > 0.2 {
			t.Fatalf("at %.2f s he is %.2f m from his path", p.now(), off)
		}
		for o := range p.Frame().Actors() {
			if o.Alert.Tier > alert.Unaware && o.Spec.Team == "guards" {
				t.Fatalf("at %.2f s %s is %v", p.now(), o.Spec.ID, o.Alert.Tier)
			}
		}
	}
	p.burgle()
	if escaped, _ := p.until(p.now() + 0.2).Frame().Scene().Properties.Get("escaped"); escaped.String() != "true" {
		t.Error("he has not won")
	}
}

func TestRooftopsCanBeLost(t *testing.T) {
	p := player{playScene(t, shipped(t, "rooftops")), t, "thief"}
	p.do("teleport: {object: thief, to: [50, 0.85]}").until(1).happened(0, "van", scenes.Detected) // there is no leaving without the plans
	p.do("teleport: {object: thief, to: [32, 6.85]}")
	p.hold(-1, 0)
	if x := p.until(2).get("thief").At.X; x < 31.29 {
		t.Errorf("upright, he gets into the vent as far as %v", x)
	}
	p.hold(0, 0)
	p.do("teleport: {object: thief, to: [21, 0.85]}")
	p.await("killed", func() bool { return !p.get("thief").Present })
	if thief := p.until(p.now() + 2.5).get("thief"); !thief.Present || thief.At.Dist(geom.V(0.5, 0.85)) > 0.01 {
		t.Errorf("he starts again as %+v", thief.State)
	}
}
