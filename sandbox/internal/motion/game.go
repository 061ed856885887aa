package motion

import (
	"sightline/ai"
	"sightline/ai/agent"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox/internal/stage"
)

// Placement is where a game has one body on a tick.
type Placement struct {
	Body physics2d.BodyID
	geom.Pose
	Faced bool // without it, the body turns as one on a path does
}

// Game is the source of a pinned scene that a game plays. It is [Paths], but for the bodies that the game places.
// Everything else that the game does is an ordinary command.
//
// A recording holds each pose once, in its track. So when the run is played again, they come from there.
type Game struct {
	Paths
	placed   []Placement  // by body; Body is 0 for one that is not placed on this tick
	recorded *stage.Stage // the same tick as it was recorded, or nil
}

// NewGame returns a source that places nothing yet.
func NewGame(on *stage.Stage) *Game { return &Game{Paths: Paths{on}} }

// Give says where bodies are on the next tick.
func (g *Game) Give(placements []Placement) {
	for len(g.placed) <= len(g.Objects) {
		g.placed = append(g.placed, Placement{})
	}
	for _, p := range placements {
		if g.At(p.Body) != nil {
			g.placed[p.Body] = p
		}
	}
}

// Repeat has every body on the next tick move as it did in a recorded stage, which must by then be at that tick.
func (g *Game) Repeat(recorded *stage.Stage) { g.recorded = recorded }

// Move is for [Source]. Nothing moves on tick 0.
func (g *Game) Move() {
	for _, o := range g.Movers {
		if o.InWorld() && g.Squad.Now > 0 {
			g.Place(o, g.motion(o))
		}
	}
	followFeet(g.Stage, true)
	g.Squad.DragBodies(g.PlaceAgent)
	clear(g.placed)
	g.recorded = nil
}

func (g *Game) motion(o *stage.Object) physics2d.Motion {
	if g.recorded != nil {
		if model := g.recorded.At(o.Body); model != nil && model.ID == o.ID && model.InWorld() {
			return model.Motion
		}
	}
	if int(o.Body) >= len(g.placed) || g.placed[o.Body].Body == 0 {
		g.plan(o)
		return physics2d.Motion{Pose: o.Wish.Pose, Velocity: o.Wish.Velocity}
	}
	p := g.placed[o.Body]
	o.Wish = agent.Wish{Pose: p.Pose, Velocity: p.At.Sub(o.At).Scale(ai.TickRate)}
	if !p.Faced {
		turnOnPath(o)
	}
	return physics2d.Motion{Pose: o.Wish.Pose, Velocity: o.Wish.Velocity}
}
