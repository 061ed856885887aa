package handle

import (
	"math"

	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/model"
)

// jump adds a handle at the top of a jump's arc, and one where it comes down to the same height. That one sets the
// speed, since a body keeps its speed in the air.
func (m *maker) jump(f sandbox.Frame, o sandbox.Object, whole node) {
	if o.Spec.Jump == nil || !arrange.Stands(f.Scene(), o.Spec) || o.Foothold.Airborne {
		return
	}
	figure, speed, way := arrange.Figure(f.Scene(), o.Spec, o.Stance), o.Spec.FullSpeed(o.Stance), 1.0
	if math.Abs(geom.Wrap(o.Facing)) > 90 {
		way = -1
	}
	feet, seconds := o.At.Add(geom.V(0, figure.Box.Min.Y)), math.Sqrt(8*figure.JumpHeight/figure.Gravity)
	top, end := feet.Add(geom.V(way*speed*seconds/2, figure.JumpHeight)), feet.Add(geom.V(way*speed*seconds, 0))
	m.number(whole.field("jump").field("height"), Handle{Look: Distance, From: feet, Places: []geom.Vec{top}, Guide: []geom.Vec{geom.V(top.X, feet.Y), top}},
		Metres, func(to geom.Vec, s Snap) float64 { return s.Length(to.Y - feet.Y) })

	pace := o.Spec.Stances.Of(o.Stance).Pace
	if pace == 0 {
		return
	}
	text := func(walking float64) string {
		return "jump reach  " + Metres(walking*pace*seconds) + ", at speed " + Figure(walking) + " m/s"
	}
	m.add(Handle{Name: "jump.reach", Text: text(speed / pace), Look: Distance, Follows: true, From: feet, Places: []geom.Vec{end}, Guide: []geom.Vec{feet, end},
		Drag: func(to geom.Vec, s Snap) Change {
			reach := s.Length((to.X - feet.X) * way)
			walking := model.Round(whole.field("speed").clamp(max(0.1, math.Ceil(reach/seconds/pace*100)/100)))
			return Change{arrange.Set(m.Path+".speed", arrange.Number(walking)), text(walking)}
		}})
}
