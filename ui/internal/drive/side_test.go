package drive_test

import (
	"math"
	"testing"

	"sightline/ui/internal/desktest"
	"sightline/ui/internal/drive"
)

const platformer = `sightline: 1
view: side
objects:
  - {id: floor, at: [20, -0.5], shape: {box: [60, 1]}, layer: wall}
  - {id: shelf, at: [0, 1.9], shape: {box: [2, 0.2]}, layer: wall, one_way: true}
  - {id: ladder, at: [4, 2.5], shape: {box: [1, 5]}, ladder: true}
  - {id: hero, at: [0, 0.9], shape: {box: [0.6, 1.8]}, layer: character, tags: [player], speed: 4, jump: 2.25}
  - {id: snail, at: [-5, 0.2], shape: {box: [0.4, 0.4]}, layer: character, speed: 1}
`

func TestPlatformerKeys(t *testing.T) {
	w := desktest.Open(t, platformer, drive.Install)
	w.WaitText("jump, climb")
	feet := func() float64 { return find(w, "hero").At.Y - 0.9 }
	tap := func(key string) { w.HoldKey(key, func() { w.Frames(1) }) }
	standsAt := func(what string, y float64) {
		t.Helper()
		if w.Frames(70); math.Abs(feet()-y) > 0.01 || find(w, "hero").Foothold.Airborne {
			t.Fatalf("%s, his feet are at %v, want %v: %v", what, feet(), y, w.Stage.Latest().Commands())
		}
	}
	w.HoldKey("W", func() { standsAt("after one jump, with the key still down", 2) })
	tap("S")
	w.Wait("the floor to be near", func() bool { return feet() < 0.9 })
	tap("W")
	standsAt("after a press just before landing", 2)
	tap("S")
	standsAt("after a drop", 0)
	tap("S")
	standsAt("on the solid floor", 0)

	w.HoldKey("D", func() { w.Wait("the ladder", func() bool { return find(w, "hero").At.X > 3.7 }) })
	w.HoldKey("W", func() { w.Wait("a climb", func() bool { return feet() > 1 }) })
	if w.Frames(10); !find(w, "hero").Foothold.Ladder || feet() > 1.5 {
		t.Fatalf("at the ladder he jumps, to %v", feet())
	}
	tap("J")
	standsAt("after a jump off the ladder", 0)
	w.HoldKey("W", func() { w.Frames(90) })
	standsAt("at the ladder's top", 5)
	w.HoldKey("S", func() { w.Frames(90) })
	standsAt("at its foot", 0)

	w.View.Camera.Centre, w.View.Camera.Zoom = find(w, "hero").At, 200
	w.HoldKey("D", func() { w.Frames(120) })
	if !w.View.Camera.Visible().Contains(find(w, "hero").At) {
		t.Error("he has run out of view")
	}
	w.Selection.Set("snail")
	w.Click("Run", "Run/Drive", "Drive the selection")
	tap("J")
	w.WaitText("snail cannot jump")
}
