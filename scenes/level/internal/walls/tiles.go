package walls

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sightline/scenes/level/internal/solid"
	"sightline/scenes/level/internal/tilemap"
)

// readTiles decides each different cell of a layer, and returns a plan for each material.
func (f *finder) readTiles(l *tilemap.Layer, p policy) (plans []plan) {
	onlyWallValues := p.rule != ruleChosen && slices.ContainsFunc(l.Values, isWallValue)
	decide := func(t *tilemap.Tile) (string, Material) { return f.cellRule(t, l, p.tileRule(t, onlyWallValues)) }
	grids := []*tilemap.Layer{l}
	// LDtk's tiles are sprites. Those of an IntGrid are its art, unless their tags are all that marks its walls.
	isArt := l.Kind == tilemap.IntGridLayer && (p.rule != "" || onlyWallValues || f.isMapped(l))
	if len(l.Sprites) > 0 && !isArt {
		counts := map[*tilemap.Tile]bool{}
		grid, err := f.m.OnGrid(l, func(t *tilemap.Tile) bool {
			if _, known := counts[t]; !known {
				rule, _ := decide(t)
				counts[t] = rule != ""
			}
			return counts[t]
		})
		if f.Keep(err) {
			grids = append(grids, grid)
		}
	}
	var others []string
	for _, grid := range grids {
		counts, places := census(grid), map[Material]int{}
		for _, c := range slices.Sorted(maps.Keys(counts)) {
			t := f.m.Tiles[c.Index()]
			rule, material := decide(t)
			if name := cmp.Or(t.Name, t.Class); rule == "" && name != "" {
				f.Skipped, others = append(f.Skipped, Skipped{name, counts[c]}), append(others, name)
			}
			if rule == "" || f.Err != nil {
				continue
			}
			s := f.stamp(t, c, l, material)
			if s.Len() == 0 {
				continue
			}
			if _, ok := places[material]; !ok {
				places[material] = len(plans)
				plans = append(plans, plan{grid, material, map[tilemap.Cell]solid.Set{}})
			}
			if len(places) > maxMaterials {
				f.Failf(l.Place, "the tiles have more than the limit of %d different layers and heights", maxMaterials)
			}
			plans[places[material]].walls[c] = s
			if material.Archetype == "" {
				f.match(l, rule, counts[c])
			}
		}
	}
	if onlyWallValues && others != nil && p.rule != "" {
		f.Notes = append(f.Notes, fmt.Sprintf("%q has a value or a group named wall, so its other values are not walls: %s", l.Path(), strings.Join(others, ", ")))
	}
	return plans
}

// maxMaterials bounds those of one layer, since each has a grid of its own.
const maxMaterials = 256

func (f *finder) isMapped(l *tilemap.Layer) bool {
	return f.choices.Layers.Of(l.Name) != "" || f.choices.Archetypes.Of(l.Name) != ""
}

// tileRule is the rule by which its marks make a tile a wall, or "".
func (p policy) tileRule(t *tilemap.Tile, onlyWallValues bool) string {
	isChosen := func(name string) bool { return slices.Contains(p.values, strings.ToLower(name)) }
	switch {
	case p.ignored || p.refused:
	case p.rule == ruleChosen:
		if p.values == nil || isChosen(t.Name) || isChosen(t.Class) {
			return ruleChosen
		}
	case !onlyWallValues:
		return tileMark(t).or(p.mark).or(shapesMark(t)).rule
	case isWallValue(t.Label):
		return ruleIntGrid
	}
	return ""
}

func shapesMark(t *tilemap.Tile) mark {
	if slices.ContainsFunc(t.Shapes, hasOutline) {
		return mark{rule: ruleTileShapes}
	}
	return mark{}
}

func hasOutline(o tilemap.Object) bool { return o.Kind != tilemap.Point && o.Kind != tilemap.Text }

// stamp is the walls of one cell, in metres from its centre: the tile's shapes, or else the whole cell. A tile
// as large as its cell takes the cell along with its offset; on any other, the offset only lines the picture up.
func (f *finder) stamp(t *tilemap.Tile, c tilemap.Cell, l *tilemap.Layer, m Material) (s solid.Set) {
	toMetres := tilemap.Shift(l.CellSize.Scale(-0.5)).Then(f.m.ToMetres())
	if shapesMark(t).rule == "" {
		cell := tilemap.Scale(l.CellSize.X, l.CellSize.Y)
		if f.m.Side && m.Archetype == string(tilemap.OneWay) {
			cell = tilemap.Scale(l.CellSize.X, l.CellSize.Y*OneWayDepth)
		}
		if t.Size == l.CellSize {
			cell.Origin = t.Offset
		}
		addBox(&s, cell.Then(toMetres))
		return s
	}
	f.addTileShapes(&s, t, t.InCell(c, l.CellSize).Then(toMetres))
	if len(s.Boxes) > 1 {
		s.Boxes = solid.Join(s.Boxes)
	}
	return s
}
