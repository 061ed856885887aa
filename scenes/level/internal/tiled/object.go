package tiled

import (
	"cmp"
	"strings"

	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
)

// maxTemplateDepth bounds a chain of templates. Tiled itself never makes one that is based on another.
const maxTemplateDepth = 8

// readObjects reads a layer's objects, or with no palette a tile's collision shapes.
func (r *reader) readObjects(group *element, sets *palette) []tilemap.Object {
	var objects []tilemap.Object
	for _, e := range group.children {
		if e.name == "object" && r.Err == nil {
			o := r.readObject(e, sets)
			r.inherit(&o)
			r.Keep(r.m.CountObject(&o))
			objects = append(objects, o)
		}
	}
	return objects
}

var objectKinds = map[string]tilemap.ObjectKind{
	"ellipse": tilemap.Ellipse, "capsule": tilemap.Capsule, "point": tilemap.Point,
	"polygon": tilemap.Polygon, "polyline": tilemap.Polyline, "text": tilemap.Text,
}

// readObject starts from the object's template, if any, and overrides what the object states.
func (r *reader) readObject(e *element, sets *palette) tilemap.Object {
	var o tilemap.Object
	if ref := e.get("template"); ref != "" {
		if t := r.template(e.at, ref); t != nil {
			o = *t
			o.Inherits = &t.Label
		}
	}
	o.Place, o.ID = e.at, r.idPrefix+source.Short(e.get("id"))
	o.Name, o.Class, o.Properties = cmp.Or(source.Short(e.get("name")), o.Name), cmp.Or(class(e), o.Class), r.properties(e)
	o.At, o.Size = r.vec(e, "x", "y", geom.Vec{}), r.size(e, "width", "height", o.Size)
	o.Rotation, o.Hidden = r.number(e, "rotation", o.Rotation), hidden(e, o.Hidden)
	for _, c := range e.children {
		if kind, ok := objectKinds[c.name]; ok {
			o.Kind, o.Points = kind, r.readPoints(c)
		}
	}
	if gid := e.get("gid"); gid != "" && sets != nil {
		if gids := r.Cells(e.at, gid, 1); gids != nil {
			if cell := r.cell(sets, e.at, gids[0]); cell != 0 {
				o.Kind, o.Cell = tilemap.TileObject, cell
			}
		}
	}
	return o
}

// inherit gives a tile object the class, size and properties of its tile, and any object the members of its class,
// where it has none.
func (r *reader) inherit(o *tilemap.Object) {
	if o.Kind != tilemap.TileObject || r.Err != nil {
		o.Defaults = r.classDefaults(o.Class)
		return
	}
	t := r.m.Tiles[o.Cell.Index()]
	o.Class = cmp.Or(o.Class, t.Class)
	o.Size = geom.V(cmp.Or(o.Size.X, t.Size.X, r.m.Unit), cmp.Or(o.Size.Y, t.Size.Y, r.m.Unit))
	o.Defaults = &tilemap.Label{Properties: t.Properties, Inherits: r.classDefaults(o.Class)}
}

func (r *reader) readPoints(e *element) []geom.Vec {
	var points []geom.Vec
	for pair := range strings.FieldsSeq(e.get("points")) {
		if len(points) == tilemap.MaxPoints {
			r.Failf(e.at, "the %s has more than the limit of %d points", e.name, tilemap.MaxPoints)
			break
		}
		x, y, _ := strings.Cut(pair, ",")
		points = append(points, geom.V(r.Number(e.at, "a point's x", x), r.Number(e.at, "a point's y", y)))
	}
	return points
}

func (r *reader) template(at source.Place, ref string) *tilemap.Object {
	key := source.Join(at.File.Name, ref)
	if t, seen := r.templates[key]; seen {
		if t == nil {
			r.Failf(at, "the template %q is based on itself", ref)
		}
		return t
	}
	r.templateDepth++
	if r.templateDepth > maxTemplateDepth {
		r.Failf(at, "templates are based on each other more than the limit of %d deep", maxTemplateDepth)
	}
	defer func() { r.templateDepth-- }()
	r.templates[key] = nil
	f, err := r.files.Follow(at, "template", ref)
	if !r.Keep(err) {
		return nil
	}
	root := r.parse(f, "template")
	if root == nil {
		return nil
	}
	e := root.child("object")
	if e == nil {
		r.Failf(root.at, "the template has no object")
		return nil
	}
	t := r.readObject(e, r.readTilesets(root))
	r.templates[key] = &t
	return &t
}
