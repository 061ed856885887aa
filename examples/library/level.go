package main

import (
	"math"

	"github.com/jakecoffman/cp/v2"
)

// The level is 30 by 20 metres, with Y up.
const width, height = 30, 20

var (
	entrance = cp.Vector{X: 2, Y: 2}
	pedestal = cp.Vector{X: 27, Y: 17}

	walls = []cp.BB{
		{L: 0, B: 0, R: 30, T: 0.4}, {L: 0, B: 19.6, R: 30, T: 20}, {L: 0, B: 0, R: 0.4, T: 20}, {L: 29.6, B: 0, R: 30, T: 20},
		{L: 5, B: 0, R: 5.5, T: 5}, {L: 0, B: 8, R: 3, T: 8.5},
		{L: 12, B: 8, R: 17, T: 11},
		{L: 22, B: 13, R: 22.5, T: 20}, {L: 25, B: 13, R: 30, T: 13.5},
		{L: 24, B: 4, R: 26, T: 6}, {L: 3, B: 12, R: 5, T: 14},
	}
)

// A thing is a wall or a character. Its number is its place in the level's list, and its cp shape holds that.
type thing struct {
	name  string
	body  *cp.Body
	shape *cp.Shape
	size  cp.Vector // of a wall; zero for a character
}

// radius is that of every character, in metres.
const radius = 0.4

// level is the game's own world. Nothing in this file knows of Sightline.
type level struct {
	space  *cp.Space
	things []*thing // number 0 is not used
}

func newLevel() *level {
	l := &level{space: cp.NewSpace(), things: []*thing{nil}}
	for _, box := range walls {
		body, size := cp.NewStaticBody(), cp.Vector{X: box.R - box.L, Y: box.T - box.B}
		body.SetPosition(box.Center())
		l.add(&thing{name: "wall", body: body, shape: cp.NewBox(body, size.X, size.Y, 0), size: size})
	}
	return l
}

func (l *level) addCharacter(name string, at cp.Vector, degrees float64) (number int) {
	body := cp.NewBody(1, math.Inf(1))
	body.SetPosition(at)
	body.SetAngle(degrees * math.Pi / 180)
	return l.add(&thing{name: name, body: body, shape: cp.NewCircle(body, radius, cp.Vector{})})
}

func (l *level) add(t *thing) (number int) {
	t.shape.UserData = len(l.things)
	l.things = append(l.things, t)
	l.space.AddBody(t.body)
	l.space.AddShape(t.shape)
	return len(l.things) - 1
}

func (t *thing) isWall() bool { return t.size != cp.Vector{} }
