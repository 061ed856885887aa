package physics2d

import (
	"cmp"

	"sightline/physics2d/geom"
)

// BodyID names a body. The caller chooses ids, densely from 1; memory grows with the largest. 0 is no body.
type BodyID uint32

// Layer is what queries select colliders by, from 0 to 63. Layers play no part in contacts.
type Layer uint8

// NoLayer is for a collider that is solid to bodies, but that no [Mask] finds.
const NoLayer Layer = 255

// Mask is a set of layers.
type Mask uint64

// AllLayers holds every layer.
const AllLayers = ^Mask(0)

// Mask returns the set of just this layer. It is empty for [NoLayer].
func (l Layer) Mask() Mask { return 1 << l }

// Has reports whether l is in the set.
func (m Mask) Has(l Layer) bool { return m&l.Mask() != 0 }

// BodyKind says what moves a body.
type BodyKind uint8

// The kinds of body.
const (
	Static    BodyKind = iota // stays where it is put; a solid one is a wall
	Kinematic                 // goes exactly where [World.Move] says, whatever is in the way
	Dynamic                   // follows [World.Steer]; walls stop it and other bodies push it
)

// Collider is one shape of a body.
type Collider struct {
	Shape  geom.Shape
	Offset geom.Pose // in the body's frame
	Layer  Layer
	Height float64 // metres, for [Filter.Height]; 0 blocks everything
	OneWay bool    // it holds a [Figure] from above, and is otherwise no wall
	Ladder bool    // a [Figure] can climb it; it is never solid
}

// Motion is the part of a body that a step changes.
type Motion struct {
	geom.Pose
	Velocity geom.Vec // metres a second
	Spin     float64  // degrees a second, anticlockwise
}

func (m Motion) isFinite() bool {
	return m.At.IsFinite() && m.Velocity.IsFinite() && geom.V(m.Facing, m.Spin).IsFinite()
}

// Body is everything there is to know about a body, as plain data.
type Body struct {
	Kind BodyKind
	Motion
	Solid     bool // it has contacts; queries find it either way
	Spins     bool // contacts may rotate it, as they do a crate but not an agent
	Colliders []Collider
	Passable  bool // it is a character in a side view: it stops no [Figure], and as a kinematic body it pushes nothing
}

// Part names one collider of one body. A concave polygon or a polyline is one part.
type Part struct {
	Body  BodyID
	Index int32 // into the body's Colliders
}

func (p Part) order() uint64 { return uint64(p.Body)<<32 | uint64(uint32(p.Index)) }

func compareParts(a, b Part) int { return cmp.Compare(a.order(), b.order()) }
