package walls

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sightline/scenes/level/internal/tilemap"
)

// CoverHeight is the height in metres of low cover that states none.
const CoverHeight = 1

// OneWayDepth is the share of a cell, from its top, that a one-way platform with no shape of its own takes. Whole
// cells would merge with those below them, whose tops hold too.
const OneWayDepth = 0.25

// Material is how a wall differs from a plain one, whose Material is the zero value.
type Material struct {
	Layer  string
	Height float64
	// Archetype is set for cells that are no walls, but the shape of something else, such as a hiding place.
	Archetype string
}

// Choices is what the user has said about a level.
type Choices struct {
	Walls      []string        // layers that are all walls
	Layers     tilemap.Mapping // the scene's layer for walls of a class, name or layer
	Archetypes tilemap.Mapping // the archetype for cells of a class, name or layer, or None
}

// None is the archetype that leaves things out.
const None = "none"

// mappedLayer is the scene's layer that the user gives a tile or an object of a layer, or "".
func (f *finder) mappedLayer(label tilemap.Label, l *tilemap.Layer) string {
	return f.choices.Layers.Of(append(label.Names(), l.Name)...)
}

// material reads what a wall is made of: from the mapping, its properties or those of its layer and groups, or its names.
func (f *finder) material(label tilemap.Label, l *tilemap.Layer) Material {
	m := Material{Layer: f.mappedLayer(label, l)}
	all := append([]tilemap.Label{label}, l.Labels()...)
	for _, from := range all {
		if layer, _ := from.Property("layer"); IsLayerName(layer) {
			m.Layer = cmp.Or(m.Layer, LayerName(layer))
		}
		text, _ := from.Property("height")
		if height, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil && height > 0 && height <= 1000 {
			m.Height = cmp.Or(m.Height, height)
		}
	}
	switch tilemap.SceneryOf(append(label.Names(), l.Name)...) {
	case tilemap.Glass, tilemap.Window:
		m.Layer = cmp.Or(m.Layer, "glass")
	case tilemap.Cover:
		m.Height = cmp.Or(m.Height, CoverHeight)
	}
	return m
}

// IsLayerName reports whether the value of a property called layer can name a layer of a scene. A number there is an
// order of drawing.
func IsLayerName(text string) bool {
	return strings.ContainsFunc(text, unicode.IsLetter) && !slices.Contains([]string{"all", None, "true", "false"}, strings.ToLower(text))
}

// LayerName is the layer that a property names. The values of LDtk's enums start with a capital, and the usual layers don't.
func LayerName(text string) string {
	text = strings.TrimSpace(text)
	if lower := strings.ToLower(text); slices.Contains([]string{"wall", "glass", "character"}, lower) {
		return lower
	}
	return text
}

// cellRule decides a kind of cell, given the rule that its marks call for. What the user has mapped comes before
// the marks, as do ladders and one-way platforms, and what its name suggests after them.
func (f *finder) cellRule(t *tilemap.Tile, l *tilemap.Layer, marked string) (rule string, m Material) {
	archetype := f.choices.Archetypes.Of(append(t.Names(), l.Name)...)
	switch kind, side := t.Scenery(), f.m.SideKind(l, t.Labels()...); {
	case archetype != "" && archetype != None:
		return ruleMapped, Material{Archetype: archetype}
	case side != "" && archetype != None && f.mappedLayer(t.Label, l) == "":
		return ruleScenery, Material{Archetype: string(side)}
	case marked != "":
		return marked, f.material(t.Label, l)
	case f.mappedLayer(t.Label, l) != "":
		return ruleMapped, f.material(t.Label, l)
	case archetype == None:
	case kind == tilemap.Hiding:
		return ruleScenery, Material{Archetype: string(kind)}
	case (kind == tilemap.Glass || kind == tilemap.Cover) && !propertyMark(t.Label).or(layerMark(l)).refused:
		return ruleScenery, f.material(t.Label, l)
	}
	return "", Material{}
}

// IsMark reports whether a property says no more than that something is a wall, or of what material.
func IsMark(p tilemap.Property) bool {
	name := strings.ToLower(strings.TrimSpace(p.Name))
	return slices.Contains(solidProperties, name) || slices.Contains([]string{"bodytype", "height", "layer"}, name)
}
