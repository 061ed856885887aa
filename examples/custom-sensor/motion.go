package main

import (
	"fmt"

	"sightline/ai/alert"
	"sightline/ai/gizmo"
	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

type motionSettings struct {
	Radius   float64 `unit:"m" above:"0" max:"100" soft:"1,15" default:"5" handle:"radius" help:"How far it senses."`
	MinSpeed float64 `unit:"m/s" min:"0" max:"100" soft:"0,5" default:"1" help:"Anything slower goes unnoticed."`
	sensor.Filter
}

// motionState is kept between pulses, and saved in recordings.
type motionState struct{ Trips int }

var trips = sensor.NewWriter[int]("trips", "How many times it has gone off.")

func init() {
	sensor.Register(sensor.Definition[motionSettings, motionState]{
		Name:    "motion",
		Help:    "Detects whatever moves fast nearby, through walls.",
		Outputs: []sensor.Output{trips.Output},
		Alerts:  &alert.Feed{Weight: 1, Cap: alert.Alert},
		Update:  update,
		Draw:    draw,
	})
}

func update(p *sensor.Pulse, s *motionSettings, state *motionState) {
	for _, part := range p.Overlaps(geom.NewCircle(s.Radius), p.Pose(), physics2d.Filter{Mask: s.Detects}) {
		if !p.Admits(&s.Filter, part.Body) {
			continue
		}
		speed := p.Motion(part.Body).Velocity.Len()
		if p.Explains(part.Body) {
			p.Gate(sensor.Gate{Name: "speed", Passed: speed >= s.MinSpeed, Value: speed, Limit: s.MinSpeed, Unit: "m/s", Setting: "min_speed",
				Text: fmt.Sprintf("it moves at %.2g m/s, and the least is %g m/s", speed, s.MinSpeed)})
		}
		if speed >= s.MinSpeed {
			p.Detect(p.SignalOf(part.Body))
		}
	}
	if len(p.Signals()) > 0 && len(p.Previous().Signals) == 0 {
		state.Trips++
	}
	trips.Write(p, state.Trips)
}

func draw(g *gizmo.List, p *sensor.Pulse, s *motionSettings, _ *motionState) {
	g.Circle(gizmo.Plain, p.Pose().At, s.Radius)
	for _, signal := range p.Signals() {
		g.Arrow(gizmo.Detected, signal.Point, signal.Point.Add(p.Motion(signal.Entity.Body()).Velocity))
	}
}
