package tilemap

import (
	"slices"
	"strings"
)

// Scenery is a kind of thing that is neither a plain wall nor a character. Its text is the name of its archetype.
type Scenery string

// The kinds of scenery.
const (
	Light  Scenery = "light"
	Camera Scenery = "camera"
	Glass  Scenery = "glass-pane"
	Cover  Scenery = "low-cover"
	Hiding Scenery = "hiding-place"
	// Window is glass only where it is a wall already, since most are pictures on a wall.
	Window Scenery = "window"
)

var sceneryNames = map[Scenery][]string{
	Light:  {"light", "lamp", "torch", "torche", "lantern", "spotlight", "pointlight", "lightsource"},
	Camera: {"camera", "cam", "securitycamera", "cctv"},
	Glass:  {"glass", "glasspane", "glasswall"},
	Window: {"window"},
	Cover:  {"cover", "lowcover", "lowwall", "halfwall", "sandbag"},
	Hiding: {"bush", "bushe", "tallgrass", "hiding", "hidingplace", "hidingspot", "hideout"},
}

// SceneryOf reads the first of some names that is wholly the name of a kind of scenery, or its plural, with any digits.
func SceneryOf(names ...string) Scenery {
	for _, name := range names {
		letters := Letters(name)
		for kind, known := range sceneryNames {
			if letters != "" && (slices.Contains(known, letters) || slices.Contains(known, strings.TrimSuffix(letters, "s"))) {
				return kind
			}
		}
	}
	return ""
}

// Scenery reads a label's class, name and tags, and then the properties that only scenery has.
func (l Label) Scenery() Scenery {
	if kind := SceneryOf(l.Names()...); kind != "" {
		return kind
	}
	for p := range l.All() {
		words := Words(p.Path())
		if yes, isFlag := Truth(p.Value); len(words) > 0 && words[0] == "hides" && (yes || !isFlag || len(words) > 1) {
			return Hiding
		}
	}
	if layer, _ := l.Property("layer"); strings.EqualFold(layer, "glass") {
		return Glass
	}
	return ""
}

// Names is what a mapping may call the thing: its name, class and tags.
func (l Label) Names() []string { return append([]string{l.Name, l.Class}, l.Tags...) }

// Mapping gives a value for a name, in any letter case.
type Mapping map[string]string

// Set maps a name.
func (m Mapping) Set(name, value string) { m[strings.ToLower(name)] = value }

// Of returns the value for the first of some names that has one, or "".
func (m Mapping) Of(names ...string) string {
	for _, name := range names {
		if value := m[strings.ToLower(name)]; value != "" {
			return value
		}
	}
	return ""
}
