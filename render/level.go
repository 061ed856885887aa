package render

import (
	"image/color"
	"slices"
	"strings"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/assets"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/sandbox"
	"sightline/scenes"
)

// material is how a collider that is not a character's is drawn. They are drawn in this order.
type material uint8

const (
	hiding material = iota
	haze
	trigger
	ladder
	oneWay
	cover
	glass
	door
	wall
	materials
)

// piece is one collider of the scenery, in place.
type piece struct {
	bounds   geom.Rect
	spec     *scenes.Object
	shape    *geom.Shape
	pose     geom.Pose
	ink      color.NRGBA // of its edge
	material material
	upright  bool // it fills its bounds
}

// fixture is what is constant about an object that is looked at on every frame.
type fixture struct {
	body      physics2d.BodyID
	radius    float64 // metres
	reach     float64 // of its sensors, metres
	ink       color.NRGBA
	character bool
	sees      bool // it has an optical sensor
	aims      bool // it has a sensor for which its facing matters
}

// placed is a fixed object as it was when its pieces were made.
type placed struct {
	spec *scenes.Object
	pose geom.Pose
}

// level is what a Renderer knows of a scene between frames. It splits the
// objects into the fixed scenery, which may be huge and is looked at again only
// when a wall or a setting changes, and the fixtures, which are all the rest.
type level struct {
	scene   *scenes.Scene
	physics *physics2d.World
	version uint64

	fixtures []fixture
	fixed    []placed
	pieces   []piece
	labelled []placed
	layers   []string
	bounds   geom.Rect      // of the pieces
	lowFixed physics2d.Mask // the layers on which a piece has a height
	low      physics2d.Mask // and on which anything has
	edition  int            // counts the times that pieces was made
	stances  stealth.Stances
	teams    []string // in the order of their colours; empty if they are not tinted
	hazy     []string // the layers that obscure somebody's sight
}

// unknownReach stands in for a custom sensor that does not say how far it reaches, in metres.
const unknownReach = 100

var usualStances = setting.Defaults[stealth.Stances]()

func (v *level) survey(f sandbox.Frame) {
	if v.scene == f.Scene() && v.physics == f.Physics() && v.version == f.Physics().WallsVersion() {
		return
	}
	v.scene, v.physics, v.version = f.Scene(), f.Physics(), f.Physics().WallsVersion()
	same, n := slices.Equal(v.layers, v.scene.Layers), 0
	v.layers, v.fixtures, v.stances, v.low = v.scene.Layers, v.fixtures[:0], usualStances, 0
	v.hazy = v.hazy[:0]
	for o := range f.Objects() {
		if !v.isFixed(o) {
			v.addFixture(o)
			continue
		}
		if now := (placed{o.Spec, o.Pose}); n == len(v.fixed) {
			v.fixed, same = append(v.fixed, now), false
		} else if v.fixed[n] != now {
			v.fixed[n], same = now, false
		}
		n++
	}
	if !same || n != len(v.fixed) {
		v.fixed = v.fixed[:n]
		v.cut()
	}
	v.low |= v.lowFixed
	v.tintTeams(f)
}

func (v *level) isFixed(o sandbox.Object) bool {
	spec := o.Spec
	return spec.Solid && spec.Door == nil && spec.Hides == nil && len(spec.Parts) > 0 && !v.isCharacter(spec) &&
		v.physics.Has(o.Body) && v.physics.Kind(o.Body) == physics2d.Static
}

// isCharacter reports whether an object is somebody and not something.
func (v *level) isCharacter(spec *scenes.Object) bool {
	if v.scene.View == scenes.SideView && spec.Rig == nil && len(spec.Parts) > 0 && !spec.IsCharacter() && v.layerName(spec.Parts[0].Layer) != "character" {
		return false // a platform has a speed too
	}
	return spec.Rig != nil || len(spec.Parts) == 0 || spec.Door == nil && spec.Hides == nil && (spec.Team != "" || spec.Speed > 0 ||
		spec.Party != nil || slices.Contains(spec.Tags, "player") || v.layerName(spec.Parts[0].Layer) == "character")
}

func (v *level) addFixture(o sandbox.Object) {
	spec := o.Spec
	fix := fixture{body: o.Body, radius: spec.Radius(), character: v.isCharacter(spec), ink: ownInk(spec, assets.TextDim)}
	if slices.Contains(spec.Tags, "player") {
		fix.ink, v.stances = ownInk(spec, assets.Text), spec.Stances
	}
	for i := range sensorCount(o) {
		config := spec.Rig.Sensors[i]
		fix.sees = fix.sees || config.Type == sensor.Optical.Name
		fix.aims = fix.aims || !config.Listens() && config.Type != sensor.Sphere.Name && config.Type != sensor.Boolean.Name
		switch {
		case config.Listens():
		case config.Reach > 0:
			fix.reach = max(fix.reach, config.Reach)
		case overlaysOf(config) == anyOverlay:
			fix.reach = max(fix.reach, unknownReach)
		}
	}
	for _, s := range spec.Sensors {
		obscuring, _ := s.Value.Get("obscured_by")
		for _, layer := range obscuring.Map {
			if name := strings.ToLower(layer.Key); !slices.Contains(v.hazy, name) {
				v.hazy = append(v.hazy, name)
			}
		}
	}
	v.low |= lowLayers(spec)
	v.fixtures = append(v.fixtures, fix)
}

func lowLayers(spec *scenes.Object) (low physics2d.Mask) {
	for i := range spec.Parts {
		if part := &spec.Parts[i]; part.Height > 0 {
			low |= part.Layer.Mask()
		}
	}
	return low
}

// cut makes the pieces of the fixed scenery.
func (v *level) cut() {
	v.pieces, v.labelled, v.lowFixed = v.pieces[:0], v.labelled[:0], 0
	v.edition++
	for _, p := range v.fixed {
		v.pieces = v.appendPieces(v.pieces, p.spec, p.pose, p.spec.Parts)
		v.lowFixed |= lowLayers(p.spec)
		if p.spec.Label != "" {
			v.labelled = append(v.labelled, p)
		}
	}
	for i := range v.pieces {
		if i == 0 {
			v.bounds = v.pieces[0].bounds
		}
		v.bounds = v.bounds.Union(v.pieces[i].bounds)
	}
}

func (v *level) appendPieces(to []piece, spec *scenes.Object, pose geom.Pose, parts []physics2d.Collider) []piece {
	for i := range parts {
		part := &parts[i]
		p := piece{spec: spec, shape: &part.Shape, pose: pose.Compose(part.Offset)}
		p.bounds = part.Shape.Bounds(p.pose)
		p.upright = part.Shape.Kind == geom.Box && p.pose.Facing == float64(int(p.pose.Facing/90))*90
		p.material, p.ink = v.materialOf(spec, part)
		p.ink = ownInk(spec, p.ink)
		to = append(to, p)
	}
	return to
}

func (v *level) materialOf(spec *scenes.Object, part *physics2d.Collider) (material, color.NRGBA) {
	layer := v.layerName(part.Layer)
	switch side := v.scene.View == scenes.SideView; {
	case side && part.Ladder:
		return ladder, rungInk
	case side && part.OneWay && spec.Solid:
		return oneWay, ledgeInk
	case spec.Hides != nil:
		return hiding, hideInk
	case spec.Door != nil:
		return door, doorInk
	case !spec.Solid && slices.Contains(v.hazy, layer):
		return haze, smokeInk
	case strings.Contains(layer, "glass") || strings.Contains(layer, "window"):
		return glass, glassInk
	case part.Height > 0 && part.Height < usualStances.Walk.Height:
		return cover, coverInk
	case !spec.Solid:
		return trigger, layerInk(layer)
	case layer == "" || strings.HasPrefix(layer, "wall") || layer == "ground":
		return wall, assets.WallEdge
	default:
		return wall, draw.Mix(assets.WallEdge, layerInk(layer), 0.4)
	}
}

func (v *level) layerName(l physics2d.Layer) string {
	if int(l) < len(v.layers) {
		return strings.ToLower(v.layers[l])
	}
	return ""
}
