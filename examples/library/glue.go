package main

// This file is all that joins the game's own physics to Sightline's agents.

import (
	"math"

	"github.com/jakecoffman/cp/v2"

	"sightline/ai/agent"
	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// The layers, in the order that guards.yaml lists them.
const (
	wallLayer physics2d.Layer = iota
	characterLayer
)

// Space is for agent.Host. The three methods after it answer the sensors.
func (l *level) Space() sensor.Space { return sensor.NewSpace(l) }

func (l *level) Body(id physics2d.BodyID) (physics2d.Body, bool) {
	t := l.things[id]
	kind, collider := physics2d.Dynamic, physics2d.Collider{Shape: geom.NewCircle(radius), Layer: characterLayer}
	if t.isWall() {
		kind, collider = physics2d.Static, physics2d.Collider{Shape: geom.NewBox(t.size.X, t.size.Y), Layer: wallLayer}
	}
	pose := geom.Pose{At: geom.Vec(t.body.Position()), Facing: t.body.Angle() * 180 / math.Pi}
	motion := physics2d.Motion{Pose: pose, Velocity: geom.Vec(t.body.Velocity())}
	return physics2d.Body{Kind: kind, Motion: motion, Solid: true, Colliders: []physics2d.Collider{collider}}, true
}

func (l *level) Cast(c physics2d.Cast, met func(physics2d.Hit)) {
	from, to := cp.Vector(c.From), cp.Vector(c.From.AddScaled(c.Dir, c.Length))
	l.space.SegmentQuery(from, to, c.Shape.Radius, cp.SHAPE_FILTER_ALL, func(s *cp.Shape, point, normal cp.Vector, share float64, _ any) {
		part := physics2d.Part{Body: physics2d.BodyID(s.UserData.(int))}
		met(physics2d.Hit{Part: part, Distance: share * c.Length, Point: geom.Vec(point), Normal: geom.Vec(normal)})
	}, nil)
}

func (l *level) Near(r geom.Rect, found func(physics2d.BodyID)) {
	box := cp.BB{L: r.Min.X, B: r.Min.Y, R: r.Max.X, T: r.Max.Y}
	l.space.BBQuery(box, cp.SHAPE_FILTER_ALL, func(s *cp.Shape, _ any) { found(physics2d.BodyID(s.UserData.(int))) }, nil)
}

// enlist tells the squad of one of the level's things.
func (l *level) enlist(squad *agent.Squad, number int, settings agent.Settings) *agent.Agent {
	a := &agent.Agent{Body: physics2d.BodyID(number), ID: l.things[number].name, Settings: settings}
	squad.Add(a)
	return a
}

// think runs the squad for a frame, and has each guard's body do as it wishes.
func (l *level) think(squad *agent.Squad, guards []*agent.Agent, seconds float64) {
	squad.Update(seconds)
	for _, guard := range guards {
		body := l.things[guard.Body].body
		body.SetVelocityVector(cp.Vector(guard.Wish.Velocity))
		body.SetAngle(guard.Wish.Facing * math.Pi / 180)
	}
}
