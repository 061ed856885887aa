package threat

import (
	"sightline/ai"
	"sightline/physics2d/geom"
)

// Trail is what an agent knows of a target that it no longer perceives, once it has word of another enemy.
type Trail struct {
	From     geom.Pose // where the agent is
	Reach    float64   // metres from which it can check a place by facing it
	Position geom.Vec  // where the target was last known to be
	Tick     int       // and when
	News     int       // the tick of the word of the other enemy

	Screened bool // a wall hides the place, and the agent is still on its way round
}

// Cold reports whether the agent should drop the target: it has checked the place, waited, and has fresher
// news. The old threat would otherwise keep it searching under the other enemy's nose.
func (t Trail) Cold(tick int) bool {
	const (
		patience  = ai.TickRate // longer than the wait for a pulse or a footstep
		underfoot = 1           // metres
	)
	way := t.Position.Sub(t.From.At)
	faced := !t.Screened && way.Len() <= t.Reach && way.Dot(geom.Dir(t.From.Facing)) > 0
	checked := way.Len() <= underfoot || faced
	return checked && tick-t.Tick >= patience && t.News > t.Tick
}
