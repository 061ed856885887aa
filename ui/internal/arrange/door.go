package arrange

import (
	"errors"
	"fmt"
	"slices"

	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// Doorway is a gap to cut.
type Doorway struct {
	Slab
	Material // of the wall
	Wall     string

	tuck float64 // how far a door reaches into the wall at each end, so that no crack is left
}

// FindDoorway returns the gap of a width in the nearest wall within reach of a
// point, as near to centre as the wall allows. may says which objects can be cut.
// If there is none, the error tells the user why.
func FindDoorway(f sandbox.Frame, at, centre geom.Vec, reach, width float64, may func(id string) bool) (best Doorway, err error) {
	err = errors.New("there is no wall here")
	refused := reach
	for _, part := range f.Physics().AppendInRect(nil, geom.Around(at, reach), physics2d.Filter{WallsOnly: true}) {
		o, _ := f.Object(part.Body)
		distance := 0.0
		if len(o.Spec.Parts) == 1 {
			distance = o.Spec.Parts[0].Shape.Nearest(o.Compose(o.Spec.Parts[0].Offset), at).Dist(at)
		}
		if o.Spec.Door != nil && distance < sliver {
			// Otherwise a second click would cut the wall beside it.
			return Doorway{}, fmt.Errorf("%s is a door already", o.Spec.ID)
		}
		if distance > reach {
			continue
		}
		gap, why := Doorway{}, uncuttable(f.Scene(), o.Spec, may)
		if why == "" {
			gap, why = doorwayIn(o.Spec, at, centre, width)
		}
		if why == "" {
			best, err, reach = gap, nil, distance
			best.Material, best.Wall = Material{"wall", o.Spec.Height}, o.Spec.ID
			if layers := f.Scene().Layers; int(o.Spec.Layer) < len(layers) {
				best.Layer = layers[o.Spec.Layer]
			}
		} else if err != nil && distance <= refused {
			err, refused = errors.New(o.Spec.ID+" "+why), distance
		}
	}
	return best, err
}

// uncuttable says why an object cannot be cut anywhere, or returns "".
func uncuttable(scene *scenes.Scene, o *scenes.Object, may func(id string) bool) (why string) {
	switch {
	case o.Door != nil:
		return "is a door already"
	case o.BodyKind() != scenes.Static || !o.Solid || !o.Present:
		return "is not a wall"
	case !may(o.ID):
		return "is locked or hidden"
	case fromLevel(scene, o.ID):
		return "comes from the linked level: make the opening in the level's editor"
	case o.Tiles != nil:
		return "is made of tiles: clear some in its rows, under Body"
	case len(o.Parts) != 1 || len(o.Colliders) > 0:
		return "is made of parts: change its colliders, under Body"
	}
	return ""
}

// doorwayIn finds a gap in an object that is one shape, or says why there is none.
func doorwayIn(o *scenes.Object, at, centre geom.Vec, width float64) (gap Doorway, why string) {
	const stocky = "is too thick for its length to be a wall"
	pose := geom.Pose{At: o.At, Facing: o.Facing}
	w, straight := stretchOf(o.Shape, pose)
	switch o.Shape.Kind {
	case geom.Circle:
		return gap, "is round, and a doorway needs a straight stretch"
	case geom.Capsule:
		gap.tuck = o.Shape.Radius / 2
	case geom.Polygon, geom.Polyline:
		gap.tuck = sliver
		if w, straight = sideNear(o.Shape, pose, at, width); !straight {
			return gap, "has no straight stretch here that is long and thin enough for the doorway"
		}
	}
	if !straight {
		return gap, stocky
	}
	gap.Slab = w
	gap.Length = min(width, w.Length)
	// A stub is left at each end where there is room, so that a corner stays closed.
	room := max(0, (w.Length-gap.Length)/2-w.Thickness-2*gap.tuck)
	gap.Centre = w.along(min(max(centre.Sub(w.Centre).Dot(w.Axis), -room), room))
	if _, ok := remains(o, gap.Slab); !ok {
		return gap, "bends or branches here: try farther along it"
	}
	return gap, ""
}

// stretchOf returns a box or a capsule as a slab, if it is at least twice as long as it is thick.
func stretchOf(s geom.Shape, pose geom.Pose) (Slab, bool) {
	w, ok := slabOf(s, pose)
	if s.Kind == geom.Capsule {
		w, ok = Slab{pose.At, geom.Dir(pose.Facing), s.Length + 2*s.Radius, 2 * s.Radius}, true
	}
	return w, ok && w.Length >= 2*w.Thickness
}

// piece is what is left of a wall on one side of a gap. It has the wall's facing.
type piece struct {
	at    geom.Vec
	shape geom.Shape
}

// remains returns what a gap leaves of an object, and whether it cuts it at all.
func remains(o *scenes.Object, gap Slab) (pieces []piece, ok bool) {
	pose := geom.Pose{At: o.At, Facing: o.Facing}
	if o.Shape.Kind == geom.Polygon || o.Shape.Kind == geom.Polyline {
		gap.Centre, gap.Axis = pose.ToLocal(gap.Centre), gap.Axis.Rotate(-o.Facing)
		for _, shape := range splitOutline(o.Shape, gap) {
			pieces = append(pieces, piece{o.At, shape})
		}
		return pieces, len(pieces) > 0
	}
	w, ok := stretchOf(o.Shape, pose)
	slabs := subtract([]Slab{w}, gap)
	if !ok || slices.Equal(slabs, []Slab{w}) {
		return nil, false
	}
	for _, s := range slabs {
		shape := geom.NewBox(s.Length, s.Thickness)
		if o.Shape.Kind == geom.Capsule && s.Length > s.Thickness+sliver {
			shape = geom.NewCapsule(o.Shape.Radius, s.Length-s.Thickness)
		} else if o.Shape.Size.Y > o.Shape.Size.X {
			shape = geom.NewBox(s.Thickness, s.Length)
		}
		pieces = append(pieces, piece{s.Centre, shape})
	}
	return pieces, true
}

// Cut takes a gap out of every wall that lies along it, and reports whether there
// was any. The first piece of each keeps its id.
func (b *Builder) Cut(gap Slab, may func(id string) bool) (cut bool, err error) {
	var eaten []Thing
	for _, o := range b.Scene.Objects {
		pieces, ok := remains(o, gap)
		if !ok || uncuttable(b.Scene, o, may) != "" {
			continue
		}
		if cut = true; len(pieces) == 0 {
			eaten = append(eaten, Thing{Root: o.ID, List: Objects, Index: o.Entry, Object: o})
		}
		for i, p := range pieces {
			if err := b.piece(o, p, i == 0); err != nil {
				return cut, err
			}
		}
	}
	if len(eaten) > 0 {
		// The new pieces are at the end of the list, so the others are where the scene has them.
		_, err = Delete(b.Doc, b.Scene, eaten)
	}
	return cut, err
}

func (b *Builder) piece(wall *scenes.Object, p piece, first bool) error {
	v := With(With(valueAt(b.Doc.Value(), entry(Objects, wall.Entry)...), "at", Point(p.at)), "shape", Shape(p.shape))
	if first {
		return b.Doc.Set(entry(Objects, wall.Entry), v)
	}
	return b.Add(Objects, wall.ID, v)
}

// Door adds a door that fills a gap.
func (b *Builder) Door(gap Doorway, open bool) error {
	const thickest = 0.5
	gap.Thickness = min(gap.Thickness*0.625, thickest) // thinner than its wall, so that it reads as a door
	gap.Length += 2 * gap.tuck
	shape, pose := gap.Box()
	return b.Solid("door", shape, pose, gap.Material,
		setting.Entry{Key: "door", Value: With(setting.Value{}, "open", setting.BoolValue(open))}, setting.Entry{Key: "color", Value: setting.TextValue("#b08d57")})
}
