package level

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes/level/internal/custom"
	"sightline/scenes/level/internal/tilemap"
	"sightline/scenes/level/internal/walls"
)

// A grid is written as rows of tiles when its list of colliders would be long, and longer than the rows.
const (
	longList     = 1000 // colliders, where four vertices count as one
	cellsPerLine = 200  // cells that take as long to load as one collider
)

// nameWalls gives the grids and then the groups their ids, but for grids of another material than the first.
func (b *builder) nameWalls() (grids, groups []string) {
	for _, g := range b.walls.Grids {
		id := ""
		if g.Material.Archetype == "" && g.Material == b.walls.Grids[0].Material {
			id = b.taken.take("walls", "")
		}
		grids = append(grids, id)
	}
	for _, g := range b.walls.Groups {
		groups = append(groups, b.taken.take(strings.TrimSuffix("walls-"+slug(g.Layer.Name), "-"), ""))
	}
	return grids, groups
}

func (b *builder) addGrid(id string, g *walls.Grid) {
	if g.Merged.Len() == 0 {
		return
	}
	m := g.Material
	if id == "" {
		id = b.taken.take(cmp.Or(slug(m.Archetype), "walls-"+cmp.Or(slug(m.Layer), "low")), "")
	}
	var f fields
	f.text("id", id)
	if m.Archetype != "" {
		f.text("archetype", m.Archetype)
		f.text("shape", "none")
		if m.Archetype == string(tilemap.Glass) {
			b.useLayer("glass")
		}
		b.Report.Actors = append(b.Report.Actors, Actor{ID: id, Archetype: m.Archetype})
	} else {
		m.Layer = cmp.Or(m.Layer, b.wallLayer())
		b.addMaterial(&f, m)
	}
	if g.Merged.Weight() > max(longList, len(g.Cells)/cellsPerLine) {
		f.add("tiles", tilesValue(&g.Grid))
	} else {
		f.add("colliders", piecesValue(g.Merged.All()))
	}
	b.objects = append(b.objects, f.value())
}

func (b *builder) addMaterial(f *fields, m walls.Material) {
	if m.Layer != "" {
		f.text("layer", b.useLayer(m.Layer))
	}
	if m.Height > 0 {
		f.add("height", setting.NumberValue(m.Height))
	}
}

func (b *builder) addGroup(id string, g walls.Group) {
	parts := piecesValue(g.All())
	for i, m := range g.Materials() {
		part := fields(parts.List[i].Map)
		b.addMaterial(&part, m)
		parts.List[i] = part.value()
	}
	var f fields
	f.text("id", id)
	f.text("layer", b.wallLayer())
	f.add("colliders", parts)
	b.objects = append(b.objects, custom.Keep(f.value(), b.sharedProperties(id, g)))
}

// sharedProperties returns the properties of a group's layer and those that all its walls have, and warns of the others.
func (b *builder) sharedProperties(id string, g walls.Group) []custom.Property {
	type stated struct{ name, value string }
	var all []custom.Property
	counts := map[stated]int{}
	for _, o := range g.Objects {
		isUsed := func(p tilemap.Property) bool { return walls.IsMark(p) || slices.Contains(o.Tags, p.Name) }
		for _, p := range b.properties(o.Label, g.Layer, isUsed) {
			key := stated{p.Name, p.Value.String()}
			counts[key]++
			if counts[key] == 1 {
				all = append(all, p)
			}
		}
	}
	shared := b.properties(g.Layer.Label, g.Layer, walls.IsMark)
	var lost []string
	for _, p := range all {
		if counts[stated{p.Name, p.Value.String()}] == len(g.Objects) {
			shared = append(shared, p)
		} else if len(lost) < 10 && !slices.Contains(lost, p.Name) {
			lost = append(lost, p.Name)
		}
	}
	if lost != nil {
		b.notes.add(id, fmt.Sprintf("the walls of %q are one object, so properties that only some have are left out: %s; "+
			"give a wall an archetype to make it an object of its own", g.Layer.Path(), strings.Join(lost, ", ")))
	}
	return shared
}
