package agent

// This file walks an agent in a side view by its probes alone.

import (
	"math"

	"sightline/ai"
	"sightline/ai/nav"
)

// Footing names the sensors that an agent walks by in a side view.
type Footing struct {
	Ledge string `ref:"sensor" help:"It stops, and a patrol turns round, when this sensor finds nothing."`
	Wall  string `ref:"sensor" help:"It stops, and a patrol turns round, when this sensor finds something."`
}

// walkByFooting walks straight toward the goal.
func (s *Squad) walkByFooting(a *Agent) {
	order := &a.Mind.Order
	if !order.Walk {
		a.Walker.Stop()
		return
	}
	way := order.Goal.X - a.At.X
	a.Walker.Goal, a.Walker.Status = order.Goal, nav.Arrived
	if math.Abs(way) > order.Within {
		a.Walker.Status = nav.Walking
		a.Wish.Stride.Run = math.Copysign(min(a.FullSpeed()*s.bonus(a).Speed*a.pace(), math.Abs(way)*ai.TickRate), way)
	}
}
