package ldtk

import (
	"slices"
	"strings"

	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
)

func (r *reader) readEntity(o object, l *tilemap.Layer) {
	e := tilemap.Object{Place: o.Place, ID: o.text("iid"), Size: r.size(o, "width", "height")}
	e.Class = o.text("__identifier")
	pivot := r.pair("__pivot", o.get("__pivot"))
	e.At = r.pair("px", o.get("px")).Sub(times(e.Size, pivot))
	for tag := range o.get("__tags").Items() {
		if r.Err == nil {
			r.tag(&e.Label, e.Place, tag.Text())
		}
	}
	r.readFields(o, &e, l.CellSize)
	e.Name, _ = e.Property("name")
	r.Keep(r.m.CountObject(&e))
	l.Objects = append(l.Objects, e)
	r.drawEntity(o, geom.Rect{Min: e.At, Max: e.At.Add(e.Size)}, pivot, l)
}

func times(a, b geom.Vec) geom.Vec { return tilemap.Scale(a.X, a.Y).Apply(b) }

// tag adds a tag, which is also a property that is true.
func (r *reader) tag(l *tilemap.Label, at source.Place, name string) {
	l.Tags = append(l.Tags, source.Short(name))
	r.addProperty(l, at, tilemap.Property{Name: name, Value: "true", Type: tilemap.Bool})
}

func (r *reader) addProperty(l *tilemap.Label, at source.Place, p tilemap.Property) {
	if len(l.Properties) == tilemap.MaxProperties {
		r.Failf(at, "this has more than the limit of %d fields and tags", tilemap.MaxProperties)
		return
	}
	p.Name = source.Short(p.Name)
	l.Properties = append(l.Properties, p)
}

// readFields reads the custom fields of an entity or a level. The first list of points is the entity's route.
func (r *reader) readFields(o object, e *tilemap.Object, cell geom.Vec) {
	for j := range o.get("fieldInstances").Items() {
		field := split(j)
		kind, value := field.text("__type"), field.get("__value")
		if r.Err != nil || value.IsNull() {
			continue
		}
		p := r.readValue(kind, value, cell)
		p.Name = field.text("__identifier")
		if kind != "Array<Point>" || e.Route != nil {
			r.addProperty(&e.Label, e.Place, p)
			continue
		}
		for _, item := range p.Items {
			e.Route = append(e.Route, item.At)
		}
	}
}

// readValue reads a field's value. A point is the centre of its cell.
func (r *reader) readValue(kind string, value source.JSON, cell geom.Vec) tilemap.Property {
	switch {
	case value.IsArray():
		list := tilemap.Property{Type: tilemap.List}
		kind = strings.TrimSuffix(strings.TrimPrefix(kind, "Array<"), ">")
		for j := range value.Items() {
			if len(list.Items) == tilemap.MaxPoints {
				r.Failf(j.Place, "the field has more than the limit of %d points or values", tilemap.MaxPoints)
				break
			}
			if !j.IsNull() {
				list.Items = append(list.Items, r.readValue(kind, j, cell))
			}
		}
		return list
	case kind == "Point":
		return tilemap.Property{Type: tilemap.Spot, At: times(cell, r.vec(split(value), "cx", "cy").Add(geom.V(0.5, 0.5)))}
	case kind == "EntityRef":
		return tilemap.Property{Type: tilemap.Ref, Value: value.Get("entityIid").Text()}
	case value.IsObject(): // a tile, which is only art
		return tilemap.Property{}
	}
	return tilemap.Property{Type: fieldTypes[kind], Value: source.Short(value.Text())}
}

var fieldTypes = map[string]tilemap.Type{"Int": tilemap.Number, "Float": tilemap.Number, "Bool": tilemap.Bool, "Color": tilemap.Colour}

// strip is a stretch of a tile along one axis, and where it lands on the entity. Both are in pixels.
type strip struct{ from, length, to, size float64 }

// drawEntity adds the sprites that show an entity's tile in its box, as its definition's tileRenderMode says.
func (r *reader) drawEntity(o object, box geom.Rect, pivot geom.Vec, l *tilemap.Layer) {
	tile, def := split(o.get("__tile")), r.entities[o.text("defUid")]
	set, own, size := r.tilesets[tile.text("tilesetUid")], r.size(tile, "w", "h"), box.Size()
	if set == nil || own.X < 1 || own.Y < 1 {
		return
	}
	along := func(own, size, pivot, before, after float64) []strip { return []strip{{0, own, 0, size}} }
	scaled := func(scale float64, cropped bool) {
		along = func(own, size, pivot, _, _ float64) []strip {
			shown := own
			if cropped {
				shown = min(own, size/scale)
			}
			return []strip{{(own - shown) * pivot, shown, (size - shown*scale) * pivot, shown * scale}}
		}
	}
	var borders [4]float64 // up, right, down, left
	switch def.text("tileRenderMode") {
	case "FitInside":
		scaled(min(size.X/own.X, size.Y/own.Y), false)
	case "Cover":
		scaled(max(size.X/own.X, size.Y/own.Y, 1e-9), true)
	case "FullSizeCropped", "Crop":
		scaled(1, true)
	case "FullSizeUncropped":
		scaled(1, false)
	case "NineSlice":
		borders, along = r.numbers("nineSliceBorders", def.get("nineSliceBorders")), repeated
	case "Repeat":
		along = repeated
	}
	corner, opacity := r.vec(tile, "x", "y"), r.opacity(def.get("tileOpacity"))
	columns := along(own.X, size.X, pivot.X, borders[3], borders[1])
	for _, y := range along(own.Y, size.Y, pivot.Y, borders[0], borders[2]) {
		for _, x := range columns {
			if !r.countSprite(tile.Place) {
				return
			}
			l.Sprites = append(l.Sprites, tilemap.Sprite{
				Cell:    r.cell(set, tile.Place, corner.Add(geom.V(x.from, y.from)), geom.V(x.length, y.length)),
				Opacity: opacity,
				At:      box.Min.Add(geom.V(x.to, y.to)),
				Size:    geom.V(x.size, y.size),
			})
		}
	}
}

// repeated keeps the borders at both ends, and repeats what lies between them.
func repeated(own, size, _, before, after float64) []strip {
	const most = 256
	middle := own - before - after
	if middle < 1 || size > most*middle {
		return []strip{{0, own, 0, size}}
	}
	strips := []strip{{0, before, 0, before}, {own - after, after, size - after, after}}
	for to := max(0, before); to < size-max(0, after); to += middle {
		length := min(middle, size-after-to)
		strips = append(strips, strip{before, length, to, length})
	}
	return slices.DeleteFunc(strips, func(s strip) bool { return s.length <= 0 })
}
