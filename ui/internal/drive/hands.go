package drive

// This file is what the driven object does to what is near it: doors, blows and bodies.

import (
	"math"

	"sightline/ai"
	"sightline/ai/agent"
	"sightline/ai/faction"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/imui"
)

// doorReach is the widest gap, in metres, across which a door can be worked.
const doorReach = 2.5

// nearest returns, of the objects that fit, the one with the least gap to the driven one, if that is within a reach.
func (dr *driver) nearest(o sandbox.Object, reach float64, fits func(sandbox.Object) bool) (found sandbox.Object, ok bool) {
	least := math.Inf(1)
	for other := range dr.Stage.Frame().Objects() {
		if other.Body == o.Body || !fits(other) {
			continue
		}
		for _, part := range other.Spec.Parts {
			if gap := part.Shape.Nearest(other.Compose(part.Offset), o.At).Dist(o.At) - o.Spec.Radius(); gap < least {
				found, least = other, gap
			}
		}
	}
	return found, least <= reach
}

func (dr *driver) workDoor(o sandbox.Object) {
	door, ok := dr.nearest(o, doorReach, func(door sandbox.Object) bool { return door.Spec.Door != nil && door.Present })
	switch {
	case !ok:
		dr.Dialogs.Toast(imui.Info, "No door is within reach of "+o.Spec.ID+".")
	case door.Spec.Door.Locked && !door.Open:
		dr.Dialogs.Toast(imui.Info, door.Spec.ID+" is locked.")
	default:
		dr.do(scenes.Command{Toggle: door.Spec.ID})
	}
}

// victim returns the nearest enemy within a reach, or else the nearest neutral. It says so if there is neither.
func (dr *driver) victim(o sandbox.Object, reach float64) (*scenes.Action, bool) {
	scene := dr.Stage.Frame().Scene()
	for _, regard := range []faction.Attitude{faction.Hostile, faction.Neutral} {
		target, ok := dr.nearest(o, reach, func(other sandbox.Object) bool {
			somebody := other.Spec.Team != "" || other.Spec.Health != scenes.Unlimited
			return somebody && other.InWorld() && scene.Attitude(o.Spec, other.Spec) == regard
		})
		if ok {
			return &scenes.Action{Object: o.Spec.ID, Target: target.Spec.ID}, true
		}
	}
	dr.Dialogs.Toast(imui.Info, "No enemy is within reach of "+o.Spec.ID+".")
	return nil, false
}

func (dr *driver) attack(o sandbox.Object) {
	if action, ok := dr.victim(o, o.Spec.Attack.Range); ok {
		dr.do(scenes.Command{Attack: action})
	}
}

func (dr *driver) takeDown(o sandbox.Object) {
	if action, ok := dr.victim(o, agent.ArmsLength); ok {
		dr.do(scenes.Command{TakeDown: action})
	}
}

func (dr *driver) dragOrDrop(o sandbox.Object) {
	body, ok := dr.nearest(o, agent.ArmsLength, func(body sandbox.Object) bool { return body.Corpse })
	switch {
	case o.Drags != ai.Unknown:
		dr.do(scenes.Command{Drop: o.Spec.ID})
	case ok:
		dr.do(scenes.Command{Drag: &scenes.Action{Object: o.Spec.ID, Target: body.Spec.ID}})
	default:
		dr.Dialogs.Toast(imui.Info, "No body is within reach of "+o.Spec.ID+".")
	}
}
