// Package handle derives the handles of a thing on the canvas from the
// declarations of its settings, says what dragging each one changes, and finds
// each a place of its own. It draws nothing.
package handle

import (
	"math"
	"strconv"

	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/ui/internal/model"
)

// Look is the kind of quantity that a handle sets, which its shape shows.
type Look uint8

// The looks.
const (
	Distance Look = iota
	Spread        // a full angle
	Aim           // a direction
	Size          // of a shape, or one of its vertices
	Place         // a point or an offset
	Insert        // adds a point between two others
	Turn          // rotates the whole thing
)

// Handle is something to drag. Positions are in metres.
type Handle struct {
	Name  string // its setting's path within the thing; unique
	Text  string // what it is, and its value
	Look  Look
	Group int // handles of one sensor share a number above 0
	// Places are where it may sit, best first.
	Places []geom.Vec
	From   geom.Vec   // what it is measured from
	Guide  []geom.Vec // a line that shows what it sets
	// Follows is set if it moves with its object, so that Drag must be taken afresh each frame.
	Follows bool
	// Minor handles are left out where there is no room, not moved aside.
	Minor bool
	// Off is set while its setting has no effect.
	Off bool

	Drag func(to geom.Vec, s Snap) Change
	// Remove, if set, takes the handle's point out of its list.
	Remove func() Change
}

// Change is what a handle does.
type Change struct {
	Values model.Tunings
	Text   string // the new value, or why there is none if Values is empty
}

// Snap is how a dragged value is rounded.
type Snap struct {
	Step  float64 // of the grid; 0 when it is off
	Fine  float64 // about a point of the screen, as a round number of metres
	Point func(geom.Vec) geom.Vec
	Free  bool // snapping is suspended, to the ground too
}

// RoundTo rounds x to a multiple of step.
func RoundTo(x, step float64) float64 { return model.Round(math.Round(x/step) * step) }

// Length rounds a distance: to the grid, unless it is so short that the grid would be too coarse.
func (s Snap) Length(x float64) float64 {
	switch {
	case s.Step == 0:
		return RoundTo(x, s.Fine)
	case math.Abs(x) < 2*s.Step:
		return RoundTo(x, min(s.Step, 0.1))
	}
	return RoundTo(x, s.Step)
}

// Angle rounds degrees.
func (s Snap) Angle(degrees float64) float64 {
	if s.Step == 0 {
		return RoundTo(degrees, 1)
	}
	return RoundTo(degrees, 5)
}

// Figure writes a number with at most two decimals.
func Figure(x float64) string { return strconv.FormatFloat(RoundTo(x, 0.01), 'f', -1, 64) }

// Metres writes a distance.
func Metres(x float64) string { return Figure(x) + " m" }

// Degrees writes an angle.
func Degrees(x float64) string { return Figure(x) + "°" }

// Pair writes a point.
func Pair(v geom.Vec) string { return Figure(v.X) + ", " + Figure(v.Y) }

// Dimensions writes the size of a shape.
func Dimensions(s geom.Shape) string {
	switch s.Kind {
	case geom.Box:
		return Figure(s.Size.X) + " × " + Metres(s.Size.Y)
	case geom.Capsule:
		return "length " + Metres(s.Length) + ", radius " + Metres(s.Radius)
	}
	return "radius " + Metres(s.Radius)
}

// Gap is the least distance between two handles on the screen, in points.
const Gap = 15

// Knob is a handle with its place on the screen.
type Knob struct {
	*Handle
	Anchor geom.Vec // the place that it stands for, in metres
	At     geom.Vec // in points; aside from Anchor when that was taken
}

// Lay gives each handle that is in view a place that is clear of the others,
// and of some points of the screen. Earlier handles choose first.
func Lay(handles []Handle, camera render.Camera, clear ...geom.Vec) (knobs []Knob) {
	const most = 400
	view := camera.View.Grow(-Gap / 2)
	free := func(at geom.Vec) bool {
		for _, taken := range clear {
			if taken.DistSq(at) < Gap*Gap {
				return false
			}
		}
		return view.Contains(at)
	}
	try := func(h *Handle, aside geom.Vec) bool {
		for _, place := range h.Places {
			if at := camera.ToScreen(place); view.Contains(at) && len(knobs) < most && free(at.Add(aside)) {
				knobs, clear = append(knobs, Knob{h, place, at.Add(aside)}), append(clear[:len(clear):len(clear)], at.Add(aside))
				return true
			}
		}
		return false
	}
	var crowded []*Handle
	for i := range handles {
		if h := &handles[i]; !try(h, geom.Vec{}) && !h.Minor {
			crowded = append(crowded, h)
		}
	}
	for _, h := range crowded {
		outward := camera.ToScreen(h.Places[0]).Sub(camera.ToScreen(h.From))
		if outward.Len() < 1 {
			outward = geom.V(-1, 1)
		}
		for n := 0; n < 48; n++ {
			if try(h, outward.Unit().Rotate(alternate(n%8)*45).Scale(float64(Gap+1)*(1+float64(n/8)*0.6))) {
				break
			}
		}
	}
	return knobs
}

// alternate counts 0, 1, -1, 2, -2 and so on.
func alternate(n int) float64 { return float64((n + 1) / 2 * (n%2*2 - 1)) }

// Arc returns points along part of a circle.
func Arc(centre geom.Vec, radius, from, sweep float64) (points []geom.Vec) {
	steps := max(2, int(math.Abs(sweep)/3))
	for i := range steps + 1 {
		points = append(points, centre.AddScaled(geom.Dir(from+sweep*float64(i)/float64(steps)), radius))
	}
	return points
}
