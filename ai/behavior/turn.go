package behavior

import (
	"math"

	"sightline/ai"
	"sightline/physics2d/geom"
)

// Turn is how a body's facing changes.
type Turn uint8

// The ways to turn.
const (
	TurnFollow Turn = iota
	TurnFixed
	TurnMirror
)

// Options lists the words for each Turn in order.
func (Turn) Options() []string { return []string{"follow", "fixed", "mirror"} }

// Turning is how a body can turn.
type Turning struct {
	Turn  Turn
	Speed float64 // degrees a second
	Pan   *Pan    // nil for none
}

// Toward returns a facing after one tick of turning toward the way that the body moves, or is ordered to look.
func (t Turning) Toward(facing float64, velocity geom.Vec, order Order) float64 {
	const stirring = 0.05 // m/s; anything slower has no direction worth facing
	still := velocity.LenSq() < stirring*stirring
	looks := order.Face && (order.Stare || still)
	goal, rate := order.Facing, t.Speed
	switch {
	case looks && t.Pan != nil:
		rate = max(rate, t.Pan.Speed)
	case t.Turn == TurnFixed, !looks && still:
		return facing
	case !looks:
		goal = geom.Snap(velocity.Angle())
	}
	if t.Turn == TurnMirror {
		return flipToward(facing, goal)
	}
	if goal == facing {
		return goal
	}
	turned := geom.TurnToward(facing, goal, rate/ai.TickRate)
	if turned != geom.Wrap(goal) {
		turned = geom.Snap(turned)
	}
	return turned
}

// flipToward faces left or right. A goal that is straight up or down changes nothing.
func flipToward(facing, goal float64) float64 {
	switch side := math.Abs(geom.Wrap(goal)); {
	case side < 89:
		return 0
	case side > 91:
		return 180
	default:
		return facing
	}
}
