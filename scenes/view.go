package scenes

import (
	"math"
	"slices"

	"sightline/ai/setting"
)

// View is where a scene is seen from.
type View uint8

// The views.
const (
	TopView View = iota
	SideView
)

// Options lists the words for each View in order.
func (View) Options() []string { return []string{"top", "side"} }

// readView comes before the objects, whose meaning depends on it.
func (r *resolver) readView() {
	// Decoding the settings as a whole reports any problem here.
	_ = setting.Decode(settingsDecl.Field("view"), field(r.scene.source, "view"), r.names(), &r.scene.View)
}

// followView tells each object of a change of view.
func (r *resolver) followView() {
	if r.sharesObjects {
		r.scene.Objects, r.sharesObjects = slices.Clone(r.scene.Objects), false
	}
	for i, old := range r.scene.Objects {
		if side := r.scene.View == SideView; old.side != side {
			o := new(*old)
			o.side = side
			r.scene.Objects[i], r.replaced = o, append(r.replaced, old)
		}
	}
	r.rebuilt += len(r.scene.Objects)
}

// IsCharacter reports whether the object is somebody, and not a platform or a crate. In a side view, characters pass
// each other.
func (o *Object) IsCharacter() bool {
	if o.Door != nil || o.OneWay || o.Ladder {
		return false
	}
	return o.Team != "" || slices.Contains(o.Tags, "player") || o.BodyKind() == Dynamic && (o.Speed > 0 || o.IsAgent())
}

// Turning returns how the object's facing changes. In a side view a character mirrors, and a platform or a crate keeps
// its facing. Only one that flies turns freely, and a camera: one that stays put, and pans, is aslant or has no shape.
func (o *Object) Turning() Turn {
	sentry := o.IsCharacter() && len(o.Parts) > 0 && o.Pan == nil && math.Mod(o.Facing, 180) == 0
	switch {
	case !o.side || o.Turn != TurnFollow || o.Flies || o.BodyKind() == Static && !sentry:
		return o.Turn
	case o.IsCharacter() || o.IsAgent():
		return TurnMirror
	default:
		return TurnFixed
	}
}
