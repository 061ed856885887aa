package sensor

import (
	"sightline/ai/gizmo"
	"sightline/physics2d/geom"
)

var (
	outWaypoint = NewWriter[geom.Vec]("position", "The point that the agent is walking to, or waiting at.")
	outIndex    = NewWriter[int]("index", "The point's place in the patrol, from 0.")
	outToGo     = NewWriter[float64]("distance", "How far the point is, in metres.")
	outArrived  = NewWriter[bool]("arrived", "Whether the agent is at the point.")
	outPatrols  = NewWriter[bool]("found", "Whether the agent has a patrol.")
)

// Route reports the current point of the agent's patrol. Scene files call it waypoint.
var Route = Definition[struct{}, struct{}]{
	Name:    "waypoint",
	Help:    "Reports the current point of the agent's patrol, and whether it has arrived.",
	Outputs: []Output{outPatrols.Output, outWaypoint.Output, outIndex.Output, outToGo.Output, outArrived.Output},
	regions: func(buf []Region, _ *Pulse, _ *struct{}) []Region { return buf },
	Update: func(p *Pulse, _, _ *struct{}) {
		p.refuse("kind", "a waypoint sensor detects no objects")
		point, ok := p.waypoint()
		if !ok {
			outPatrols.Reset(p)
			outArrived.Reset(p)
			return
		}
		about := Signal{Strength: 1, Point: point.Position}
		outPatrols.WriteAbout(p, about, true)
		outWaypoint.WriteAbout(p, about, point.Position)
		outIndex.WriteAbout(p, about, point.Index)
		outToGo.WriteAbout(p, about, point.Position.Dist(p.pose.At))
		outArrived.WriteAbout(p, about, point.Arrived)
	},
	Draw: func(g *gizmo.List, p *Pulse, _, _ *struct{}) {
		if point, ok := p.waypoint(); ok {
			g.Point(gizmo.Plain, point.Position)
		}
	},
}

func init() { Register(Route) }

func (p *Pulse) waypoint() (Waypoint, bool) {
	if p.world.Waypoint == nil {
		return Waypoint{}, false
	}
	return p.world.Waypoint(p.agent.Body)
}
