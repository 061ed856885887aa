package trace

// This file is how a game that is seen from the side says so, and says which way its characters face.

import (
	"cmp"
	"math"
	"strings"

	"sightline/ai/setting"
	"sightline/sandbox/link"
	"sightline/sandbox/trace/internal/table"
	"sightline/scenes"
)

// viewOf returns the settings of a scene that a greeting's own fields give.
func viewOf(g link.Greeting) (settings setting.Map[setting.Value]) {
	if g.View != "" {
		settings = append(settings, one("view", setting.TextValue(g.View))...)
	}
	if g.Gravity != 0 { // its sign depends on which way Y grows
		settings = append(settings, one("gravity", setting.NumberValue(math.Abs(g.Gravity)/cmp.Or(g.UnitsPerMetre, 1)))...)
	}
	return settings
}

// withView gives a scene what a greeting says of the view, where the scene says nothing.
func withView(scene *scenes.Scene, g link.Greeting) (*scenes.Scene, error) {
	var unsaid setting.Map[setting.Value]
	for _, s := range viewOf(g) {
		if _, said := scene.Source().Get(s.Name); !said {
			unsaid = append(unsaid, one(scene.Path("", s.Name), s.Value)...)
		}
	}
	return scene.SetAll(unsaid)
}

// flips reports whether an object, or else one made from an archetype, changes sides at once and not by turning.
func flips(scene *scenes.Scene, id, archetype string) bool {
	o, ok := scene.Archetype(archetype)
	if i, inScene := scene.Index(id); inScene {
		o, ok = scene.Objects[i], true
	}
	return ok && scene.View == scenes.SideView && o.Turning() == scenes.TurnMirror
}

// changesSides reports whether one of two facings in degrees is to the left, and the other is not.
func changesSides(a, b float32) bool {
	return math.Abs(float64(a)) > 90 != (math.Abs(float64(b)) > 90)
}

// left returns the facing to the left, in the game's units.
func (l *reader) left() float64 { return 180 / l.degrees() }

// signed reads the facing of an object that flips, for which 1 is right and -1 is left.
func (l *reader) signed(facing float32) float32 {
	switch facing {
	case 1:
		return 0
	case -1:
		return float32(l.left())
	}
	return facing
}

// side reads a facing that is no number: left or right, or a flag that a sprite is flipped. It is not ok for any other.
func (l *reader) side(cell table.Cell) (facing float64, ok bool) {
	if l.columns.side && strings.HasPrefix(fold(cell.Header), "flip") {
		flipped, err := truth(cell.Text)
		return flipped * l.left(), err == nil
	}
	if word, ok := choose([]string{"left", "right"}, cell.Text); ok {
		return map[string]float64{"left": l.left()}[word], true
	}
	return 0, false
}
