package arrange

import (
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// Upright reports whether an object of a scene faces only left or right.
func Upright(scene *scenes.Scene, o *scenes.Object) bool {
	return scene.View == scenes.SideView && o != nil && o.Turning() == scenes.TurnMirror
}

// Stands reports whether an object of a scene belongs on the ground.
func Stands(scene *scenes.Scene, o *scenes.Object) bool {
	return scene.View == scenes.SideView && o != nil && len(o.Parts) > 0 && len(o.Path) == 0 && !o.Flies &&
		(o.IsCharacter() || o.BodyKind() == scenes.Dynamic)
}

// Stand returns where an object or an archetype would stand if it were let go at a place. It is the place itself for
// one that does not belong on the ground, and where there is no ground.
func Stand(f sandbox.Frame, o *scenes.Object, at geom.Vec) geom.Vec {
	if !Stands(f.Scene(), o) {
		return at
	}
	stance, body := o.Stance, physics2d.BodyID(0)
	if now, ok := f.Find(o.ID); ok {
		stance, body = now.Stance, now.Body
	}
	figure := Figure(f.Scene(), o, stance)
	figure.Body = body
	return StandFigure(f, figure, at)
}

// Figure returns how an object moves in a side view.
func Figure(scene *scenes.Scene, o *scenes.Object, stance stealth.Stance) physics2d.Figure {
	settings := o.Tuning()
	return settings.Figure(stance, scene.Gravity)
}

// StandFigure is [Stand] for any figure. Its feet start a step above the place if there is room, so that pointing at
// a thin platform puts it on top.
func StandFigure(f sandbox.Frame, figure physics2d.Figure, at geom.Vec) geom.Vec {
	const deepest, slack = 500, 0.3 // metres
	from := at
	if raised := at.Add(geom.V(0, slack-figure.Box.Min.Y)); f.Physics().Fits(&figure, raised) {
		from = raised
	}
	if stood, ground := f.Physics().Ground(&figure, from, deepest); ground != 0 {
		return Tidy(stood)
	}
	return at
}
