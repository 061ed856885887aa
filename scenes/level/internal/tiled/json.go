package tiled

import (
	"strings"

	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
)

// This file restates Tiled's JSON format as the elements of its XML format, so that one reader serves both.

var listElements = map[string]string{"tilesets": "tileset", "objects": "object", "chunks": "chunk", "animation": "frame", "layers": "layer"}

// jsonRoot names a file's top object. Old files do not say what they are.
func jsonRoot(j source.JSON) string {
	switch kind := j.Get("type"); {
	case !kind.IsNull():
		return strings.ToLower(kind.Text())
	case !j.Get("layers").IsNull():
		return "map"
	case !j.Get("object").IsNull():
		return "template"
	case !j.Get("tilewidth").IsNull():
		return "tileset"
	}
	return "JSON value"
}

func (r *reader) fromJSON(parent *element, name string, j source.JSON) *element {
	e := r.add(parent, name, j.Place)
	if !j.IsObject() {
		r.Failf(j.Place, "a %s must be a JSON object, not %.40s", name, j.Raw)
	}
	for key, v := range j.Fields() {
		if r.Err != nil {
			break
		}
		if !v.IsNull() {
			r.jsonField(e, strings.ToLower(key), v)
		}
	}
	return e
}

func (r *reader) jsonField(e *element, key string, v source.JSON) {
	switch key {
	case "layers", "tilesets", "objects", "chunks", "animation":
		if !v.IsArray() && v.Raw != "{}" { // exporters written in Lua cannot tell an empty list from an empty object
			r.Failf(v.Place, "%s must be a list, not %.40s", key, v.Raw)
		}
		for item := range v.Items() {
			if r.Err != nil {
				return
			}
			if c := r.fromJSON(e, listElements[key], item); key == "layers" {
				r.nameLayer(c)
			}
		}
	case "tiles", "tileproperties":
		r.jsonTiles(e, key, v)
	case "properties":
		r.jsonProperties(r.add(e, "properties", v.Place), v)
	case "data":
		e.textAt = v.Place
		if v.IsArray() {
			e.text = []byte(v.Inside())
		} else {
			e.text = []byte(v.Text())
			r.set(e, "packed", "true")
		}
	case "polygon", "polyline":
		var points strings.Builder
		for p := range v.Items() {
			points.WriteString(p.Get("x").Text() + "," + p.Get("y").Text() + " ")
		}
		r.set(r.add(e, key, v.Place), "points", points.String())
	case "ellipse", "capsule", "point", "text":
		if v.Raw != "false" {
			r.add(e, key, v.Place)
		}
	case "object", "objectgroup", "tileoffset", "tileset":
		r.fromJSON(e, key, v)
	default:
		r.set(e, key, v.Text())
	}
}

// nameLayer turns a layer's "type" into its element's name.
func (r *reader) nameLayer(e *element) {
	switch e.name = strings.ToLower(e.get("type")); e.name {
	case "tilelayer":
		e.name = "layer"
	case "objectgroup", "imagelayer", "group":
	default:
		r.Failf(e.at, "a layer's type must be tilelayer, objectgroup, imagelayer or group, not %.40q", e.name)
	}
}

// jsonTiles reads a list of tiles, or the maps by tile id that Tiled wrote before version 1.2.
func (r *reader) jsonTiles(e *element, key string, v source.JSON) {
	for item := range v.Items() {
		if r.Err == nil {
			r.fromJSON(e, "tile", item)
		}
	}
	for id, item := range v.Fields() {
		if r.Err != nil {
			return
		}
		if key == "tiles" {
			r.set(r.fromJSON(e, "tile", item), "id", id)
			continue
		}
		tile := r.add(e, "tile", item.Place)
		r.set(tile, "id", id)
		r.jsonField(tile, "properties", item)
	}
}

// jsonProperties reads a list of properties, or a map by name as in old files and in the members of a class.
func (r *reader) jsonProperties(list *element, v source.JSON) {
	for p := range v.Items() {
		r.jsonProperty(list, p.Get("name").Text(), p, p.Get("value"))
	}
	for name, value := range v.Fields() {
		r.jsonProperty(list, name, source.JSON{}, value)
	}
}

// jsonTypes is the type that a value with no stated one has, by the attribute json.
var jsonTypes = map[string]tilemap.Type{"bool": tilemap.Bool, "number": tilemap.Untyped, "list": tilemap.List}

// jsonProperty adds a property, or an item of a list. typed is the object that states its type, if one does.
func (r *reader) jsonProperty(parent *element, name string, typed, value source.JSON) {
	if r.Err != nil {
		return
	}
	p, form := r.add(parent, "property", value.Place), ""
	switch {
	case value.IsObject():
		r.jsonField(p, "properties", value)
	case value.IsArray():
		form = "list"
		for item := range value.Items() {
			r.jsonProperty(p, "", item, item.Get("value"))
		}
	case value.Raw == "true" || value.Raw == "false":
		form = "bool"
	case !value.IsNull() && value.Raw[0] != '"':
		form = "number"
	}
	p.attrs = []attr{
		{"name", name}, {"value", value.Text()}, {"json", form},
		{"type", typed.Get("type").Text()}, {"propertytype", typed.Get("propertytype").Text()},
	}
}
