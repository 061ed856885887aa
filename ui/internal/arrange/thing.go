// Package arrange works out the edits that lay out a level: adding, moving,
// copying and deleting things, and cutting doors. It knows nothing of the mouse.
//
// Functions that change a document take the scene that it resolves to. After an
// error the document may be half changed, so call them inside [model.Stage.Edit].
package arrange

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// The scene's lists that hold things.
const (
	Objects = "objects"
	Lights  = "lights"
	Notes   = "notes"
	Noises  = "script"
)

// Thing is anything with a place on the canvas: an object, a light, a note, or a script line that makes a noise.
type Thing struct {
	Root  string // its name in a [model.Selection]
	Path  string // what the paths of its settings start with
	List  string // the list that holds it
	Index int    // in that list
	geom.Pose
	Object *scenes.Object // nil unless List is Objects
	// Carrier is the pose of the object that a light follows, which its settings are relative to.
	Carrier geom.Pose

	follows string // that object's id
	beam    bool   // a spotlight, whose facing matters
}

// Markers returns the things that are not objects.
func Markers(scene *scenes.Scene) (things []Thing) {
	add := func(list string, i int, id string, pose geom.Pose, beam bool) {
		root := list + "." + cmp.Or(id, strconv.Itoa(i))
		things = append(things, Thing{Root: root, Path: scene.Path(root, ""), List: list, Index: i, Pose: pose, beam: beam})
	}
	for i, light := range scene.Lights {
		add(Lights, i, light.ID, geom.Pose{At: light.At, Facing: light.Facing}, light.FOV < 360)
	}
	for i, note := range scene.Notes {
		add(Notes, i, "", geom.Pose{At: note.At}, false)
	}
	for i, line := range scene.Script {
		if line.Noise != nil && line.Noise.Position != nil {
			add(Noises, i, "", geom.Pose{At: *line.Noise.Position}, false)
		}
	}
	return things
}

// MarkersOn is Markers with each carried light where a frame has it.
func MarkersOn(f sandbox.Frame) []Thing {
	things := Markers(f.Scene())
	for i, light := range f.Scene().Lights {
		if carrier, ok := f.Find(light.Follows); ok {
			t := &things[i]
			t.Pose, t.Carrier, t.follows = carrier.Compose(t.Pose), carrier.Pose, light.Follows
		}
	}
	return things
}

// Of returns an object as a thing, where the frame has it.
func Of(o sandbox.Object) Thing {
	return Thing{Root: o.Spec.ID, Path: o.Spec.ID, List: Objects, Index: o.Spec.Entry, Pose: o.Pose, Object: o.Spec}
}

// Find returns the things that some roots name. It passes over others, such as archetypes.
func Find(f sandbox.Frame, roots ...string) (things []Thing) {
	var markers []Thing
	for _, root := range roots {
		if o, ok := f.Find(root); ok {
			things = append(things, Of(o))
			continue
		}
		if markers == nil {
			markers = MarkersOn(f)
		}
		if i := slices.IndexFunc(markers, func(t Thing) bool { return t.Root == root }); i >= 0 {
			things = append(things, markers[i])
		}
	}
	return things
}

// Name returns what to call the thing in a message.
func (t Thing) Name() string {
	_, id, _ := strings.Cut(t.Root, ".")
	switch {
	case t.List == Notes:
		return "a note"
	case t.List == Noises:
		return "a noise"
	case t.List == Lights && id == strconv.Itoa(t.Index):
		return "a light"
	}
	return cmp.Or(id, t.Root)
}

// Describe names one thing, or counts several.
func Describe(things []Thing) string {
	if len(things) == 1 {
		return things[0].Name()
	}
	return strconv.Itoa(len(things)) + " things"
}

// Bounds returns the rectangle round the thing's shape.
func (t Thing) Bounds() geom.Rect {
	if t.Object == nil || len(t.Object.Parts) == 0 {
		return geom.Around(t.At, 0)
	}
	bounds := func(part physics2d.Collider) geom.Rect { return part.Shape.Bounds(t.Compose(part.Offset)) }
	r := bounds(t.Object.Parts[0])
	for _, part := range t.Object.Parts[1:] {
		r = r.Union(bounds(part))
	}
	return r
}

// Bounds returns the rectangle round one or more things.
func Bounds(things []Thing) geom.Rect {
	r := things[0].Bounds()
	for _, t := range things[1:] {
		r = r.Union(t.Bounds())
	}
	return r
}

// AppendVertices appends the points of a shape that are worth snapping to. A
// slender box has the two joints where other walls meet it, and has corners
// only if it is thicker than least.
func AppendVertices(buf []geom.Vec, s geom.Shape, pose geom.Pose, least float64) []geom.Vec {
	if w, ok := slabOf(s, pose); ok && w.Length >= 4*w.Thickness {
		joint := (w.Length - w.Thickness) / 2
		buf = append(buf, w.along(-joint), w.along(joint))
		if w.Thickness < least {
			return buf
		}
	}
	var scratch [4]geom.Vec
	core, _ := s.Core(&scratch)
	for _, v := range core {
		buf = append(buf, pose.ToWorld(v))
	}
	return buf
}

// fromLevel reports whether a linked level gives an object.
func fromLevel(scene *scenes.Scene, id string) bool {
	if scene.Level == nil {
		return false
	}
	for _, o := range scene.Level.Objects() {
		if wordAt(o, "id") == id {
			return true
		}
	}
	return false
}
