// Package gizmo describes debug drawing as plain data, in metres. A sensor
// says what there is and what it means; whoever draws chooses the colours.
//
//   - Draw: [List.Line], [List.Arrow], [List.Circle], [List.Label], or [List.Add] for any [Gizmo].
//   - Say what it means: [Tone].
//   - Skip what is hidden: [Overlays], [List.Shows].
package gizmo

import (
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Kind is what a gizmo looks like, and which of its fields count.
type Kind uint8

// The kinds of gizmo.
const (
	Line    Kind = iota // From, To
	Arrow               // From, To
	Point               // From
	Label               // From, Text
	Outline             // Shape at From, turned to Facing
	Sweep               // the area that Shape, turned to Facing, covers from From to To
	Cone                // apex From, Facing, full Angle, Radius, clipped by Filter
)

// Tone is what a gizmo means.
type Tone uint8

// The tones.
const (
	Plain    Tone = iota // part of the sensor, in its agent's colour
	Faint                // out of play, such as a cast beyond its obstruction
	Detected             // something that is sensed
	Blocked              // something in the way
)

// Overlays is a set of the switches that show and hide gizmos.
type Overlays uint8

// The overlays that sensors draw on.
const (
	Cones Overlays = 1 << iota
	Casts
	SightLines
	Sound
)

// Gizmo is one shape to draw.
type Gizmo struct {
	Kind     Kind
	Tone     Tone
	Overlay  Overlays
	From, To geom.Vec
	Facing   float64 // degrees
	Angle    float64 // degrees
	Radius   float64
	Weight   float64 // how strongly a cone senses; 1 is ordinary
	Shape    geom.Shape
	Filter   physics2d.Filter
	Text     string
}

// List collects gizmos. Its short methods draw on the Casts overlay.
type List struct {
	Show   Overlays // gizmos for other overlays are dropped
	Gizmos []Gizmo
}

// Shows reports whether an overlay is wanted, so that costly work for one that
// is not can be skipped.
func (l *List) Shows(o Overlays) bool { return l.Show&o != 0 }

// Add appends a gizmo if its overlay is shown.
func (l *List) Add(g Gizmo) {
	if l.Shows(g.Overlay) {
		l.Gizmos = append(l.Gizmos, g)
	}
}

// Line adds a line.
func (l *List) Line(tone Tone, from, to geom.Vec) {
	l.Add(Gizmo{Kind: Line, Tone: tone, Overlay: Casts, From: from, To: to})
}

// Arrow adds a line with a head at its end.
func (l *List) Arrow(tone Tone, from, to geom.Vec) {
	l.Add(Gizmo{Kind: Arrow, Tone: tone, Overlay: Casts, From: from, To: to})
}

// Point adds a small mark.
func (l *List) Point(tone Tone, at geom.Vec) {
	l.Add(Gizmo{Kind: Point, Tone: tone, Overlay: Casts, From: at})
}

// Label adds a short text.
func (l *List) Label(tone Tone, at geom.Vec, text string) {
	l.Add(Gizmo{Kind: Label, Tone: tone, Overlay: Casts, From: at, Text: text})
}

// Circle adds the outline of a circle.
func (l *List) Circle(tone Tone, centre geom.Vec, radius float64) {
	l.Outline(tone, geom.NewCircle(radius), geom.Pose{At: centre})
}

// Outline adds the outline of a shape.
func (l *List) Outline(tone Tone, shape geom.Shape, at geom.Pose) {
	l.Add(Gizmo{Kind: Outline, Tone: tone, Overlay: Casts, From: at.At, Facing: at.Facing, Shape: shape})
}
