package drive_test

import (
	"testing"

	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/ui/imui"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/drive"
)

func find(w *desktest.Window, id string) sandbox.Object {
	o, _ := w.Stage.Frame().Find(id)
	return o
}

func TestKeysStartARunAndDriveThePlayer(t *testing.T) {
	w := desktest.Open(t, desktest.Post, drive.Install)
	w.WaitValue("Driven", "thief")
	speed := func(key string) (v geom.Vec) {
		w.HoldKey(key, func() {
			w.Frames(30)
			v = find(w, "thief").Velocity
		})
		return v
	}
	expect := func(what string, got, want geom.Vec) {
		if t.Helper(); got.Dist(want) > 0.05 {
			t.Errorf("the velocity %s is %v, want %v", what, got, want)
		}
	}
	expect("walking", speed("W"), geom.V(0, 2))
	w.WaitValue("Mode", "Live run")
	w.Key("C")
	expect("crouching", speed("A"), geom.V(-1, 0))
	w.With(imui.Shift, func() { expect("running", speed("S"), geom.V(0, -4)) })
	w.Frames(30)
	expect("with no key", find(w, "thief").Velocity, geom.Vec{})
	if stance := find(w, "thief").Stance.String(); stance != "crouch" || len(w.Stage.Latest().Commands()) > 10 {
		t.Errorf("the stance after running is %s, by the commands %v", stance, w.Stage.Latest().Commands())
	}
}

func TestCoinsDoorsAndAnotherDriver(t *testing.T) {
	w := desktest.Open(t, desktest.Post, drive.Install)
	w.MoveTo(w.Pixel(1, 3))
	w.Key("Q", "E")
	if throw := w.Stage.Latest().Commands()[0].Command.Throw; throw == nil || throw.To.Dist(geom.V(1, 3)) > 0.1 || !find(w, "gate").Open {
		t.Fatalf("the commands are %v", w.Stage.Latest().Commands())
	}
	w.Selection.Set("bob")
	w.Click("Run", "Run/Drive", "Drive the selection")
	w.WaitText("drives bob")
	w.Key("E")
	w.WaitText("No door is within reach of bob.")
	w.HoldKey("W", func() { w.Wait("bob to walk", func() bool { return find(w, "bob").At.Y > -4.5 }) })
}

func TestDrivingInThePastTakesOver(t *testing.T) {
	w := desktest.Open(t, desktest.Post, drive.Install)
	w.RunFor(120)
	w.Stage.Run().Seek(20)
	w.HoldKey("W", func() { w.Frames(10) })
	if run := w.Stage.Run(); run.Parent == nil || run.Tick() > 60 || find(w, "thief").At.Y <= 0 {
		t.Errorf("at tick %d the thief is at %v", run.Tick(), find(w, "thief").At)
	}
}

func TestAToastLeavesTheKeysInView(t *testing.T) {
	w := desktest.Open(t, desktest.Post, drive.Install)
	w.Dialogs.Toast(imui.Info, "Saved")
	w.Frames(3)
	const padding = 6 // of the toast, below its button
	if toast, keys := w.At("Saved/Dismiss", 0, 1).Y+padding, w.At("Driven", 0, 0).Y; toast > keys {
		t.Errorf("the toast ends at %g, below the top of the keys at %g", toast, keys)
	}
}

func TestHands(t *testing.T) {
	w := desktest.Open(t, `sightline: 1
objects:
  - {id: spy, shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], speed: 2, attack: {range: 3, damage: 4}}
  - {id: gus, at: [1, 0], shape: {circle: 0.4}, layer: character, team: guards, health: 9, corpse: true}
  - {id: bob, at: [0, -3], shape: {circle: 0.4}, layer: character, team: guards, health: 9}
  - {id: pal, at: [-0.9, 0], shape: {circle: 0.4}, layer: character, team: thieves, health: 9}
  - {id: vault, at: [-2, 0], shape: {box: [0.2, 1]}, layer: wall, door: {locked: true}}
`, drive.Install)
	w.Key("E")
	w.WaitText("vault is locked.")
	w.Key("B")
	w.WaitText("No body is within reach of spy.")
	w.Key("T")
	w.Wait("gus to fall", func() bool { return find(w, "gus").Corpse })
	w.Key("T")
	w.WaitText("No enemy is within reach of spy.")
	w.Frames(70)
	w.Key("X", "B")
	w.HoldKey("W", func() { w.Wait("the body to follow", func() bool { return find(w, "gus").At.Y > 0.5 }) })
	w.Key("B")
	if find(w, "spy").Drags != 0 || find(w, "bob").Health != 5 || find(w, "pal").Health != 9 || find(w, "vault").Open {
		t.Errorf("the commands are %v", w.Stage.Latest().Commands())
	}
}
