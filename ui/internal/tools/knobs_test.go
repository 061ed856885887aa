package tools

import (
	"strings"
	"testing"

	"sightline/physics2d/geom"
	"sightline/ui/imui"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/handle"
)

// Each case is an object at the origin that faces +Y, so that its own frame is not the world's.
func TestEveryHandle(t *testing.T) {
	const eyes, ray = "sensors: {s: {type: optical, range: 6}}", "sensors: {s: {type: ray, length: 6, shape: {box: [2, 2]}}}"
	for _, c := range []struct {
		object, handle string
		x, y           float64
		path, want     string
	}{
		{eyes, "sensors.s.range", 0, 8.1, "", "8"},
		{eyes, "sensors.s.fov", -6, 0, "", "180"},
		{eyes, "sensors.s.direction", 4, 0, "", "-90"},
		{eyes, "sensors.s.lose_range", -9, 0, "", "9"},
		{"sensors: {s: {type: optical, offset: [0, -3]}}", "sensors.s.offset", -1, 3, "", "[3, 1]"},
		{"sensors: {s: {type: optical, zones: [{range: 9, fov: 30}, {range: 4, fov: 160}]}}", "sensors.s.zones.1.range", 0, 5, "", "5"},
		{"sensors: {s: {type: optical, zones: [{range: 9, fov: 30}, {range: 4, fov: 160}]}}", "sensors.s.zones.0.fov", 5, 5, "", "90"},
		{ray, "sensors.s.length", 1, 9, "", "9"},
		{ray, "sensors.s.direction", -3, 3, "", "45"},
		{ray, "sensors.s.shape.top", -2, 6, "sensors.s.shape", "{box: [2, 4]}"},
		{"sensors: {s: {type: ray, world_space: true}}", "sensors.s.direction", -3, 3, "", "135"},
		{"sensors: {s: {type: arc}}", "sensors.s.end", 2, 7, "", "[7, -2]"},
		{"sensors: {s: {type: arc}}", "sensors.s.control", -5, 1, "", "[1, 5]"},
		{"sensors: {s: {type: arc, curve: ballistic, time: 2, world_space: true}}", "sensors.s.velocity", 3, 6, "", "[3, 6]"},
		{"sensors: {s: {type: sphere}}", "sensors.s.radius", 5, 0, "", "5"},
		{"sensors: {s: {type: auditory, range: 8}}", "sensors.s.range", 0, -4, "", "4"},
		{eyes + ", shout: 8", "shout.radius", 10, 0, "", "10"},
		{eyes + ", leash: {radius: 8, home: [3, 0]}", "leash.radius", -2, 0, "", "5"},
		{eyes + ", leash: {radius: 8, home: [3, 0]}", "leash.home", 5, -2, "", "[5, -2]"},
		{eyes + ", pan: {from: 45, to: 170}", "pan.to", -3, -3, "", "225"},
		{eyes + ", pan: {from: -45, to: 45, relative: true}", "pan.from", 4, 0, "", "-90"},
		{"speed: 1", "stances.walk.footsteps", 5, 0, "", "5"},
		{"speed: 1, patrol: [[4, 0], [4, 6]]", "patrol.1", 6, 6, "patrol.points.1.at", "[6, 6]"},
		{"speed: 1, patrol: [[4, 0], [4, 6]]", "patrol.after-0", 8, 3, "patrol.points.1.at", "[8, 3]"},
		{"path: [[0, 0, 0], [4, 8, 0]]", "path.1", 8, 2, "path.1.y", "2"},
		{"path: [[0, 0, 0], [4, 8, 0]]", "path.after-0", 4, -4, "path.1.time", "2"},
		{"shape: {circle: 2}", "shape.radius", 3, 0, "shape", "{circle: 3}"},
		{"shape: {box: [4, 2]}", "shape.right", 0, 4, "at", "[0, 1]"},
		{"shape: {box: [4, 2]}", "shape.top-left", -3, -5, "shape", "{box: [7, 4]}"},
		{"shape: {box: [8.4, 0.4]}", "shape.right", 0, 6.1, "shape", "{box: [10.4, 0.4]}"},
		{"shape: {box: [8.4, 0.4]}", "shape.top", -0.5, 2, "shape", "{box: [8.4, 1]}"},
		{"shape: {capsule: {radius: 1, length: 4}}", "shape.left", 0, -5, "shape", "{capsule: {radius: 1, length: 6}}"},
		{"shape: {polyline: [[2, 0], [6, 0]]}", "shape.1", 1, 7, "shape", "{polyline: [[2, 0], [7, -1]]}"},
		{"colliders: [{at: [4, 0], shape: {circle: 1}}]", "colliders.0.at", 2, 2, "", "[2, -2]"},
	} {
		for _, mode := range []string{"editing", "paused"} {
			t.Run(c.handle+" "+mode, func(t *testing.T) {
				l := open(t, "sightline: 1\nobjects:\n  - {id: o, facing: 90, "+c.object+"}\n")
				l.Selection.Set("o")
				if l.Frames(1); mode == "editing" {
					l.oneStep(func() { l.pull(c.handle, c.x, c.y) })
				} else {
					l.RunFor(0)
					l.unchanged(func() { l.pull(c.handle, c.x, c.y) })
				}
				if c.path == "" {
					c.path = c.handle
				}
				l.Expect("o."+c.path, c.want)
			})
		}
	}
}

func TestLightsNoisesPartiesAndScriptSensorsHaveHandles(t *testing.T) {
	l := open(t, yard)
	l.click(0, -6)
	l.pull("radius", 5, -6)
	l.pull("fov", 3, -3)
	l.pull("facing", 0, -2)
	l.ExpectSource("{id: lamp, at: [0, -6], radius: 5, fov: 90, facing: 90}")
	l.click(4, 5)
	l.pull("noise.radius", 8, 5)
	l.Expect("script.0.noise.radius", "4")

	l = open(t, `sightline: 1
objects:
  - {id: boss, speed: 1}
  - {id: a, at: [-4, 0], speed: 1, party: {leader: boss, formation: column, spacing: 4}}
  - {id: b, at: [-8, 0], speed: 1, party: {leader: boss, formation: column, spacing: 4}}
`)
	l.click(0, 0)
	l.oneStep(func() { l.pull("party.spacing", -3, 0) })
	l.Expect("a.party.spacing", "6")
	l.Expect("b.party.spacing", "6")

	l = open(t, "custom-sensor")
	for o := range l.Stage.Frame().Actors() {
		for _, s := range o.Spec.Sensors {
			if file, _ := s.Value.Get("file"); file.Text == "nearest.star" {
				l.Selection.Set(o.Spec.ID)
				l.View.Camera.Centre = o.At
				l.Frames(1)
				l.pull("sensors."+s.Name+".radius", o.At.X+3, o.At.Y)
				l.Expect(o.Spec.ID+".sensors."+s.Name+".radius", "3")
				return
			}
		}
	}
	t.Error("nobody has the script sensor")
}

func TestAMirroredAgentsHandlesFollowItsCone(t *testing.T) {
	l := open(t, "sightline: 1\nobjects:\n  - {id: o, facing: 180, turn: mirror, sensors: {s: {type: optical, range: 6}}}\n")
	l.click(0, 0)
	l.pull("sensors.s.direction", -3, 3)
	l.Expect("o.sensors.s.direction", "45")
}

func TestAHandleWorksWhileTheRunPlaysAndShowsItsValue(t *testing.T) {
	l := open(t, desktest.Post)
	l.click(-4, 0)
	l.Key("Space")
	l.Hover("Handles/sensors.eyes.range")
	l.says("Readout", "eyes range  6 m")
	l.Press(imui.LeftButton)
	l.MoveTo(l.Pixel(5, 0))
	l.says("Readout", "eyes range  9 m")
	l.WaitValue("Canvas/gus", "suspicious")
	l.Key("Escape")
	l.Release(imui.LeftButton)
	l.Expect("gus.sensors.eyes.range", "6")
	if len(l.Stage.Tuned()) > 0 {
		t.Errorf("a cancelled drag leaves %v", l.Stage.Tuned())
	}
}

func TestVertices(t *testing.T) {
	l := open(t, yard)
	l.click(-12, -6)
	l.unchanged(func() {
		l.Hover("Handles/shape.0")
		l.Press(imui.LeftButton)
		l.MoveTo(l.Pixel(-6, -6))
		l.says("Readout", "can't cross itself")
		l.Release(imui.LeftButton)
	})
	l.oneStep(func() { l.pull("shape.after-0", -12, -10) })
	l.Expect("rock.shape", "{polygon: [[-2, -2], [0, -4], [2, -2], [2, 2], [-2, 2]]}")
	l.oneStep(func() { l.DoubleClickAt(l.At("Handles/shape.4", 0.5, 0.5)) })
	l.oneStep(func() {
		l.RightClickAt(l.At("Handles/shape.1", 0.5, 0.5))
		l.Click("Remove this point")
	})
	l.unchanged(func() { l.DoubleClickAt(l.At("Handles/shape.0", 0.5, 0.5)) })
	l.Expect("rock.shape", "{polygon: [[-2, -2], [2, -2], [2, 2]]}")
}

func TestHandlesNeverPileUp(t *testing.T) {
	counted := 0
	for _, scene := range []string{"guard-post", "cast-lab", "formations"} {
		l := open(t, scene)
		for o := range l.Stage.Frame().Actors() {
			for _, zoom := range []float64{4, 30} {
				l.Selection.Set(o.Spec.ID)
				l.View.Camera.Centre, l.View.Camera.Zoom = o.At, zoom
				l.Frames(1)
				var places []geom.Vec
				for _, c := range l.Snapshot().Controls {
					for i := 0; strings.Contains(c.Path, "Handles/") && i <= len(places); i++ {
						if i == len(places) {
							places, counted = append(places, c.Rect.Center()), counted+1
							break
						} else if places[i].Dist(c.Rect.Center()) < handle.Gap-0.01 {
							t.Fatalf("%s: %s of %s is on another handle", scene, c.Path, o.Spec.ID)
						}
					}
				}
			}
		}
	}
	if counted < 200 {
		t.Errorf("only %d handles showed", counted)
	}
}

func TestHandlesKeepOffTheAwarenessMeter(t *testing.T) {
	w := desktest.Open(t, "sightline: 1\nobjects: [{id: a, facing: 90, shape: {circle: 0.4}, sensors: {s: {type: optical, offset: [1, 0]}}}]\n", Install)
	w.Selection.Set("a")
	w.View.Camera.Zoom = 20
	w.RunFor(1)
	meter := w.Pixel(0, 0.4).Sub(geom.V(0, 14))
	for _, name := range []string{"rotate", "sensors.s.offset"} {
		if at := w.At("Handles/"+name, 0.5, 0.5); (geom.Rect{Min: meter.Sub(geom.V(26, 12)), Max: meter.Add(geom.V(26, 12))}).Contains(at) {
			t.Errorf("%s is at %v, on the meter at %v", name, at, meter)
		}
	}
}

func TestATargetUnderAHandleCanStillBeClicked(t *testing.T) {
	w := desktest.Open(t, "sightline: 1\nobjects:\n  - {id: a, sensors: {s: {type: optical, range: 6, interval: 0}}}\n  - {id: b, at: [6, 0], shape: {circle: 0.4}, layer: character}\n", Install)
	w.Selection.Set("a")
	w.RunFor(1)
	if w.ClickAt(w.Pixel(6, 0)); w.Selection.Primary() != "b" {
		t.Errorf("%q is selected", w.Selection.Primary())
	}
}
