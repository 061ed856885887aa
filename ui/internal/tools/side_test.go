package tools

import (
	"math"
	"testing"

	"sightline/physics2d/geom"
	"sightline/ui/imui"
)

const sideView = `sightline: 1
view: side
objects:
  - {id: floor, at: [0, -4.5], shape: {box: [30, 1]}, layer: wall}
`

func TestAPlatformerIsBuiltWithTheTools(t *testing.T) {
	l := open(t, sideView)
	l.CheckLayout()
	l.Click("Tools/Platform")
	l.drag(2, 0, 8, 0.5)
	l.ExpectSource("{id: platform-1, at: [5, -0.125], shape: {box: [6, 0.25]}, layer: wall, one_way: true}")
	l.Click("Platform/moving")
	l.click(-8, -2, -8, 3)
	l.Expect("platform-2.patrol.points.1.at", "[-8, 2.875]")
	l.Key("U")
	l.drag(1.5, -4, 1.5, 0)
	l.ExpectSource("{id: ladder-1, at: [1.5, -2], shape: {box: [0.8, 4]}, ladder: true}")

	l.Key("8")
	l.Click("Agent/archetype", "archetype/walker")
	l.drag(5, 3, 3, 5) // in the air, and turned up to the left
	l.ExpectSource("{id: walker-1, archetype: walker, at: [5, 0.9], facing: 180}")
	l.Key("9")
	l.click(12, 2)
	l.Key("Enter")
	l.Expect("walker-1.patrol.points.1.at", "[12, -3.1]")
	l.pull("patrol.1", 7.5, 0) // at the platform itself
	l.Expect("walker-1.patrol.points.1.at", "[7.5, 0.9]")
	l.Key("R")
	l.Expect("walker-1.facing", "0")
	l.drag(5, 0.9, 11, 2)
	l.Expect("walker-1.at", "[11, -3.1]")
	l.With(imui.Ctrl, func() { l.drag(11, -3.1, 11, 2) })
	if o, _ := l.Stage.Frame().Find("walker-1"); math.Abs(o.At.Y-2) > 0.1 {
		t.Errorf("with Ctrl he is put at %v", o.At)
	}
	l.Key("Ctrl+Z", "Ctrl+Z")

	l.Key("8")
	l.Click("Agent/archetype", "archetype/player")
	l.click(-8, 0)
	if warnings := l.Stage.Scene().Warnings; len(warnings) > 0 {
		t.Errorf("%v\n%s", warnings, l.Source())
	}
	l.RunFor(230)
	if o, _ := l.Stage.Frame().Find("player-1"); math.Abs(o.At.Y-3.9) > 0.1 {
		t.Errorf("the lift has taken him to %v", o.At)
	}
	if o, _ := l.Stage.Frame().Find("walker-1"); math.Abs(o.At.Y-0.9) > 0.01 || o.At.X == 5 {
		t.Errorf("the walker is at %v", o.At)
	}
}

func TestTheSideViewsToolsAreNotOfferedFromTheTop(t *testing.T) {
	l := open(t, empty)
	if l.Key("K"); l.Has("Tools/Platform") || l.Slots.Tool().Name != "Select" || !l.Has("Tools/Capsule") {
		t.Errorf("the tool is %s", l.Slots.Tool().Name)
	}
}

func TestAJumpGoesWhereItsHandlesAre(t *testing.T) {
	l := open(t, sideView+"  - {id: hero, at: [0, -3.1], facing: 180, shape: {box: [0.6, 1.8]}, tags: [player], speed: 4, jump: 2}\n"+
		"script: [{at: 0.1, drive: {object: hero, direction: [-1, 0]}}, {at: 0.1, jump: hero}]\n")
	l.click(0, -3.1)
	l.pull("jump.height", -2, -1)
	l.Expect("hero.jump.height", "3")
	l.pull("jump.reach", -6, -4)
	var top, last geom.Vec
	for left := false; ; l.RunFor(1) {
		o, _ := l.Stage.Frame().Find("hero")
		if last, top.Y = o.At, max(top.Y, o.At.Y+3.1); left && !o.Foothold.Airborne {
			break
		}
		left = o.Foothold.Airborne
	}
	if math.Abs(top.Y-3) > 0.01 || math.Abs(last.X+6) > 0.12 {
		t.Errorf("he rises %v m and lands at %v", top.Y, last)
	}
}

func TestTheProbeStandsOnTheGround(t *testing.T) {
	l := open(t, sideView+`  - {id: hero, at: [-9, -3.1], shape: {box: [0.6, 1.8]}, layer: character, team: thieves, tags: [player], speed: 4}
  - {id: gus, at: [0, -3.1], shape: {box: [0.6, 1.8]}, layer: character, team: guards, sensors: {eyes: {type: optical, fov: 20}}}
`)
	l.Key("P")
	l.MoveTo(l.Pixel(5, 5))
	l.WaitValue("Probe/Verdict", "Seen by 1 agent")
	l.With(imui.Ctrl, func() { l.WaitValue("Probe/Verdict", "Unseen here") })
}

func TestASensorsHandlesGoDownWithACrouch(t *testing.T) {
	l := open(t, sideView+`  - {id: gus, at: [0, 0], facing: 180, stance: crouch, shape: {box: [1, 8]}, team: guards, speed: 1,
     sensors: {eyes: {type: ray, offset: [4, 4], length: 5}}}
`)
	l.click(0, -2)
	if at, want := l.At("Handles/sensors.eyes.length", 0.5, 0.5), l.Pixel(-9, 0); at.Dist(want) > 1 {
		t.Errorf("the ray's tip has its handle at %v, want %v", at, want)
	}
	l.pull("sensors.eyes.offset", -6, -1)
	l.Expect("gus.sensors.eyes.offset", "[6, 2]")
}
