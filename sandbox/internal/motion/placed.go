package motion

// This file tells, in a side view, what a character stands on when a path or a game moves it. Its jumps and falls are
// then events as anyone's are, and it makes no footsteps in the air.

import (
	"math"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox/internal/stage"
	"sightline/scenes"
)

// followFeet updates the foothold of each character that is put in its place. With all, so are those that would fall.
func followFeet(s *stage.Stage, all bool) {
	if s.Scene.View != scenes.SideView || s.Squad.Now == 0 {
		return
	}
	for _, o := range s.Movers {
		if !o.InWorld() || !all && o.Falls() || o.Spec.Flies || len(o.Spec.Parts) == 0 || !o.Spec.IsCharacter() {
			continue
		}
		was, now := o.Foothold, footholdOf(s, o)
		switch o.Foothold = now; {
		case was.Ground != 0 && now.Airborne && now.Rise > 0:
			noteStep(s, o, event.Jumped, was.Ground, "")
		case was.Ground != 0 && now.Airborne:
			noteStep(s, o, event.Fell, was.Ground, "")
		case was.Airborne && now.Ground != 0:
			noteStep(s, o, event.Landed, now.Ground, "")
		}
	}
}

// footholdOf returns the foothold of a body that has just moved. It is the zero one for a body that keeps its height
// with nothing under it, since the scene may lack the floor that the game has.
func footholdOf(s *stage.Stage, o *stage.Object) physics2d.Foothold {
	const near, inset, steady = 0.1, 0.02, 0.01 // metres; and m/s
	was, rise := o.Foothold, o.Velocity.Y
	body := s.Squad.Figure(&o.Agent, o.Stance)
	feet := body
	feet.Box.Max = geom.V(max(body.Box.Max.X-inset, 0), body.Box.Min.Y+near)
	feet.Box.Min.X, feet.MaxSlope = -feet.Box.Max.X, 85
	above := o.At.Add(geom.V(0, near))
	if !s.Physics.Fits(&feet, above) {
		return was // the game's body is not quite this box
	}
	// One that is still rising has only come up through a platform, or past a ledge.
	if _, ground := s.Physics.Ground(&feet, above, 2*near); ground != 0 && !(was.Airborne && min(was.Rise, rise) > s.Physics.Motion(ground).Velocity.Y+steady) {
		return physics2d.Foothold{Ground: ground}
	}
	// A climb is steady, and a jump past a ladder is not.
	if climbs := was.Ladder || math.Abs(o.Velocity.X) < steady && (!was.Airborne || math.Abs(rise-was.Rise) < steady); climbs {
		if held := s.Physics.Walk(&body, o.At, physics2d.Foothold{Airborne: true}, physics2d.Stride{Climb: steady}, ai.Seconds(1)); held.Ladder {
			return held.Foothold
		}
	}
	if was.Ground != 0 || max(math.Abs(rise), math.Abs(was.Rise)) > steady {
		return physics2d.Foothold{Airborne: true, Rise: rise}
	}
	return physics2d.Foothold{}
}
