package walls

import (
	"slices"
	"strings"

	"sightline/scenes/level/internal/tilemap"
)

// The rules, as reports name them. The properties are reported as "property NAME".
const (
	ruleLayerName  = "layer named collision"
	ruleCollision  = "class collision"
	ruleWall       = "named wall"
	ruleBodyType   = "bodyType=static"
	ruleTileShapes = "tile shapes"
	ruleIntGrid    = "IntGrid value wall"
	ruleFallback   = "layer name (fallback)"
	ruleChosen     = "chosen layer"
	ruleMapped     = "mapped"
	ruleScenery    = "named glass or cover"
)

// mark is what a label says about being a wall: the rule that makes it one, a refusal, or nothing.
type mark struct {
	rule    string
	refused bool
}

// or is the first mark that says anything.
func (m mark) or(other mark) mark {
	if m == (mark{}) {
		return other
	}
	return m
}

var solidProperties = []string{"collides", "solid", "collidable", "collision"}

// propertyMark reads the properties. The nearest label that has any decides, and there one true is enough.
func propertyMark(l tilemap.Label) mark {
	own := tilemap.Label{Properties: l.Properties}
	var m mark
	for _, name := range solidProperties {
		value, _ := own.Property(name)
		if yes, ok := tilemap.Truth(value); yes {
			return mark{rule: "property " + name}
		} else if ok {
			m.refused = true
		}
	}
	switch value, _ := own.Property("bodyType"); strings.ToLower(strings.TrimSpace(value)) {
	case "static":
		m = m.or(mark{rule: ruleBodyType})
	case "dynamic", "kinematic":
		m.refused = true
	}
	if l.Inherits != nil {
		return m.or(propertyMark(*l.Inherits))
	}
	return m
}

// nameMark reads the name, class and tags of an object or tile.
func nameMark(l tilemap.Label) mark {
	switch {
	case saysCollision(l.Class) || isWord(l.Name, "collision") || slices.ContainsFunc(l.Tags, saysCollision):
		return mark{rule: ruleCollision}
	case isWall(l.Name) || isWall(l.Class) || slices.ContainsFunc(l.Tags, isWall):
		return mark{rule: ruleWall}
	}
	return mark{}
}

func isWall(name string) bool { return isWord(name, "wall") }

// isWallValue reports whether an IntGrid's value is named wall, or is in a group that is named for walls.
func isWallValue(value tilemap.Label) bool {
	return isWall(value.Name) || mentions(value.Class, "wall", "solid", "collision")
}

// tileMark reads a tile's properties, class and tags.
func tileMark(t *tilemap.Tile) mark {
	return propertyMark(t.Label).or(nameMark(tilemap.Label{Class: t.Class, Tags: t.Tags}))
}

// defaultsMark reads the properties that an object has from its tile or its class.
func defaultsMark(o *tilemap.Object) mark {
	if o.Defaults == nil {
		return mark{}
	}
	return propertyMark(*o.Defaults)
}

// layerMark reads a layer, then its groups from the inside out.
func layerMark(l *tilemap.Layer) mark {
	var m mark
	for _, label := range l.Labels() {
		m = m.or(propertyMark(label))
		if saysCollision(label.Name) || saysCollision(label.Class) {
			m = m.or(mark{rule: ruleLayerName})
		}
	}
	return m
}

// isWord reports whether a name is the word or its plural, apart from case, digits and punctuation.
func isWord(name, word string) bool { return strings.TrimSuffix(tilemap.Letters(name), "s") == word }

// mentions reports whether a name has one of the words, and does not negate it as "No collision" does.
func mentions(name string, words ...string) bool {
	found := false
	for _, w := range tilemap.Words(name) {
		if w == "no" || w == "non" || w == "not" || w == "without" {
			return false
		}
		found = found || slices.Contains(words, strings.TrimSuffix(w, "s"))
	}
	return found
}

func saysCollision(name string) bool { return mentions(name, "collision", "collisionlayer") }

// suggestsWalls is the fallback: it is about layers that often hold walls, but as often hold art or spawns.
func suggestsWalls(l *tilemap.Layer, side bool) bool {
	return slices.ContainsFunc(l.Labels(), func(label tilemap.Label) bool {
		return mentions(label.Name, "wall", "obstacle", "solid", "collider", "blocked", "blocking", "blocker") ||
			side && mentions(label.Name, "ground", "terrain", "floor", "platform") && !mentions(label.Name, "back", "fore", "bg")
	})
}

// Marked reports whether an object's own properties, name or class make it a wall.
func Marked(o *tilemap.Object) bool { return propertyMark(o.Label).or(nameMark(o.Label)).rule != "" }
