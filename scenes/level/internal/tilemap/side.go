package tilemap

import (
	"slices"
	"strings"
)

// The kinds of scenery that only a side view has.
const (
	OneWay Scenery = "one-way-platform"
	Ladder Scenery = "ladder"
)

// sideMarks is how each is marked: by names, which also serve as properties that are true, and by properties alone.
var sideMarks = []struct {
	kind              Scenery
	names, properties []string
}{
	{Ladder, []string{"ladder", "climbable", "rope", "vine"}, []string{"climb"}},
	{OneWay, []string{"oneway", "jumpthrough", "jumpthru", "dropthrough", "passthrough", "fallthrough", "semisolid"}, []string{"floating", "platform"}},
}

// stem is a name's letters, without a plural and the words that say no more: "isOneWayPlatform" gives "oneway".
func stem(name string) string {
	letters := strings.TrimSuffix(strings.TrimPrefix(Letters(name), "is"), "s")
	for _, filler := range []string{"platform", "collision", "collider", "tile", "top"} {
		if rest := strings.TrimSuffix(letters, filler); rest != "" {
			letters = rest
		}
	}
	return letters
}

// SideKindOf returns the kind that a name or a property's name stands for, or "".
func SideKindOf(name string, isProperty bool) Scenery {
	word := stem(name)
	for _, marks := range sideMarks {
		if slices.Contains(marks.names, word) || isProperty && slices.Contains(marks.properties, word) {
			return marks.kind
		}
	}
	return ""
}

// SideKind says whether something of a layer is a ladder or a one-way platform. labels are its own, nearest first.
// Properties come before names, and a false one rules its kind out.
func (m *Map) SideKind(l *Layer, labels ...Label) Scenery {
	if !m.Side {
		return ""
	}
	own, refused := len(labels), []Scenery{""}
	for _, label := range slices.Concat(labels, l.Labels()) {
		var found Scenery
		for p := range label.All() {
			kind := SideKindOf(p.Name, true)
			if yes, isFlag := Truth(p.Value); isFlag && !yes {
				refused = append(refused, kind)
			} else if yes && found == "" && !slices.Contains(refused, kind) {
				found = kind
			}
		}
		kindOfTile, _ := label.Property("type")
		for _, name := range append(label.Names(), kindOfTile) {
			kind := SideKindOf(name, false)
			if own > 0 && stem(name) == "platform" { // a layer of that name is as often the solid ground
				kind = OneWay
			}
			if found == "" && !slices.Contains(refused, kind) {
				found = kind
			}
		}
		if found != "" {
			return found
		}
		own--
	}
	return ""
}

// Labels returns a tile's label, and that of its collision shape if it has just one.
func (t *Tile) Labels() []Label {
	if len(t.Shapes) == 1 {
		return []Label{t.Label, t.Shapes[0].Label}
	}
	return []Label{t.Label}
}

// Labels returns a layer's label, and then those of its groups from the inside out.
func (l *Layer) Labels() []Label {
	all := append(slices.Clone(l.Groups), l.Label)
	if l.InLevel {
		all = all[1:]
	}
	slices.Reverse(all)
	return all
}
