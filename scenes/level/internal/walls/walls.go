// Package walls decides which tiles and objects of a level are walls, and turns them into geometry in metres.
package walls

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/solid"
	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
)

// Walls is the walls of a level.
type Walls struct {
	Grids   []*Grid // from tile layers
	Groups  []Group // from object layers
	Matches []Match
	Notes   []string
	Skipped []Skipped

	objects map[*tilemap.Object]bool
}

// Skipped counts the cells of a layer that have a name or class, and became nothing.
type Skipped struct {
	Name  string
	Count int
}

// Has reports whether an object is a wall.
func (w *Walls) Has(o *tilemap.Object) bool { return w.objects[o] }

// Group is the walls of one object layer.
type Group struct {
	Layer *tilemap.Layer
	solid.Set
	Objects []*tilemap.Object

	ofBoxes, ofPieces []Material
}

func (g *Group) add(o *tilemap.Object, s solid.Set, m Material) {
	g.Add(s, geom.Vec{})
	g.Objects = append(g.Objects, o)
	g.ofBoxes = append(g.ofBoxes, slices.Repeat([]Material{m}, len(s.Boxes))...)
	g.ofPieces = append(g.ofPieces, slices.Repeat([]Material{m}, len(s.Pieces))...)
}

// Materials returns the material of each piece that All gives.
func (g *Group) Materials() []Material { return slices.Concat(g.ofBoxes, g.ofPieces) }

// Match says that a rule made some cells or objects of a layer walls.
type Match struct {
	Rule  string
	Layer *tilemap.Layer
	Count int
}

type finder struct {
	source.Faults
	Walls
	m       *tilemap.Map
	choices Choices
	taken   func(*tilemap.Object) bool
	tally   solid.Tally // of the result
	made    solid.Tally // of the shapes of tiles, which may be far more work than the file's size suggests
	grids   map[lattice]*Grid
}

// policy is how one layer is read.
type policy struct {
	mark
	ignored bool     // its marks do not count, though the mapping does
	values  []string // when chosen, the only IntGrid values that count
}

// Find applies the rules, or takes the chosen layers whole. Objects that are taken, such as guards, are never walls.
func Find(m *tilemap.Map, choices Choices, taken func(*tilemap.Object) bool) (*Walls, error) {
	read := func(policyOf func(*tilemap.Layer) (policy, bool)) *finder {
		f := &finder{m: m, choices: choices, taken: taken, grids: map[lattice]*Grid{}}
		f.objects = map[*tilemap.Object]bool{}
		f.read(policyOf)
		return f
	}
	var f *finder
	isMark := func(m Match) bool { return m.Rule != ruleMapped && m.Rule != ruleScenery }
	if len(choices.Walls) > 0 {
		policies, err := choose(m, choices.Walls)
		if err != nil {
			return nil, err
		}
		f = read(func(l *tilemap.Layer) (policy, bool) { p, ok := policies[l]; return p, ok })
	} else if f = read(marked); f.Err == nil && !slices.ContainsFunc(f.Matches, isMark) {
		f = read(func(l *tilemap.Layer) (policy, bool) {
			return policy{mark: layerMark(l).or(mark{rule: ruleFallback})}, suggestsWalls(l, m.Side)
		})
	}
	return &f.Walls, f.Err
}

func marked(l *tilemap.Layer) (policy, bool) { return policy{mark: layerMark(l)}, true }

// UnknownLayerError is a chosen layer that the level does not have.
type UnknownLayerError struct{ message string }

func (e UnknownLayerError) Error() string { return e.message }

func choose(m *tilemap.Map, chosen []string) (map[*tilemap.Layer]policy, error) {
	policies, whole := map[*tilemap.Layer]policy{}, map[*tilemap.Layer]bool{}
	for _, choice := range chosen {
		layers, value := named(m, choice), ""
		if i := strings.LastIndexByte(choice, ':'); layers == nil && i >= 0 {
			value = choice[i+1:]
			layers = slices.DeleteFunc(named(m, choice[:i]), func(l *tilemap.Layer) bool {
				isValue := func(name string) bool { return name != "" && strings.EqualFold(name, value) }
				return !slices.ContainsFunc(Values(m, l), isValue) &&
					!slices.ContainsFunc(l.Values, func(v tilemap.Label) bool { return isValue(v.Name) || isValue(v.Class) })
			})
		}
		if len(layers) == 0 {
			var names []string
			for _, l := range m.Layers {
				names = append(names, l.Name)
			}
			return nil, UnknownLayerError{fmt.Sprintf("there is no layer %q%s", choice, setting.Suggest(choice, names))}
		}
		for _, l := range layers {
			p := policy{mark: mark{rule: ruleChosen}}
			whole[l] = whole[l] || value == ""
			if !whole[l] {
				p.values = append(policies[l].values, strings.ToLower(value))
			}
			policies[l] = p
		}
	}
	return policies, nil
}

// named finds layers by name, by any end of their path, or by a group that holds them. Letter case matters only
// where it tells layers apart.
func named(m *tilemap.Map, name string) []*tilemap.Layer {
	for _, fold := range []func(string) string{strings.TrimSpace, func(s string) string { return strings.ToLower(strings.TrimSpace(s)) }} {
		var found []*tilemap.Layer
		for _, l := range m.Layers {
			if strings.Contains("/"+fold(l.Path())+"/", "/"+fold(name)+"/") {
				found = append(found, l)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// Values lists the names of the values that an IntGrid layer uses.
func Values(m *tilemap.Map, l *tilemap.Layer) []string {
	if l.Kind != tilemap.IntGridLayer {
		return nil
	}
	var names []string
	for _, c := range slices.Sorted(maps.Keys(census(l))) {
		names = append(names, m.Tiles[c.Index()].Name)
	}
	return names
}

// census counts each different cell of a layer.
func census(l *tilemap.Layer) map[tilemap.Cell]int {
	counts, last, run := map[tilemap.Cell]int{}, tilemap.Cell(0), 0
	for _, c := range l.Cells() {
		if c != last {
			counts[last] += run
			last, run = c, 0
		}
		run++
	}
	counts[last] += run
	delete(counts, 0)
	return counts
}

func (f *finder) read(policyOf func(*tilemap.Layer) (policy, bool)) {
	var plans []plan
	for _, l := range f.m.Layers {
		p, ok := policyOf(l)
		if !ok {
			p = policy{ignored: true}
		}
		switch {
		case f.Err != nil:
		case l.Kind == tilemap.ObjectLayer:
			f.readObjects(l, p)
		case l.Kind != tilemap.ImageLayer:
			plans = append(plans, f.readTiles(l, p)...)
		case p.rule == ruleChosen:
			f.Notes = append(f.Notes, fmt.Sprintf("the layer %q is only a picture", l.Path()))
		}
	}
	// Plain walls come first, then other walls, and then what is no wall.
	slices.SortStableFunc(plans, func(a, b plan) int {
		m, n := a.material, b.material
		return cmp.Or(cmp.Compare(m.Archetype, n.Archetype), cmp.Compare(m.Layer, n.Layer), cmp.Compare(m.Height, n.Height))
	})
	f.paint(plans)
}

func (f *finder) match(l *tilemap.Layer, rule string, count int) {
	for i := len(f.Matches) - 1; i >= 0 && f.Matches[i].Layer == l; i-- {
		if f.Matches[i].Rule == rule {
			f.Matches[i].Count += count
			return
		}
	}
	f.Matches = append(f.Matches, Match{rule, l, count})
}

func (f *finder) readObjects(l *tilemap.Layer, p policy) {
	g, empty, things := Group{Layer: l}, 0, 0
	toMetres := tilemap.Shift(l.Offset).Then(f.m.ToMetres())
	for i := range l.Objects {
		o := &l.Objects[i]
		if f.Err != nil || !hasOutline(*o) || f.taken(o) {
			continue
		}
		m, isThing := f.objectMark(o, p)
		if isThing {
			things++
		}
		if m.rule == "" && f.mappedLayer(o.Label, l) != "" {
			m.rule = ruleMapped
		}
		if m.rule == "" {
			continue
		}
		var s solid.Set
		if f.addObject(&s, o, toMetres); s.Len() == 0 {
			empty++
		} else if err := f.tally.Add(s, 1); err != nil {
			f.Failf(o.Place, "%w", err)
		} else {
			g.add(o, s, f.material(o.Label, l))
			f.objects[o] = true
			f.match(l, m.rule, 1)
		}
	}
	if g.Len() > 0 {
		f.Groups = append(f.Groups, g)
	}
	if empty > 0 {
		f.Notes = append(f.Notes, fmt.Sprintf("%q has walls of no size, which are left out: %d", l.Path(), empty))
	}
	if things > 0 {
		f.Notes = append(f.Notes, fmt.Sprintf("%q has tile objects with shapes that are named like items, so are not walls: %d", l.Path(), things))
	}
}

// objectMark decides one object. A tile object's shapes alone make it a wall only if it is scenery: one with a name
// or class of its own is a thing, such as a character or a pickup, and the shapes are its hit box.
func (f *finder) objectMark(o *tilemap.Object, p policy) (m mark, isThing bool) {
	if p.rule == ruleChosen || p.ignored {
		return p.mark, false
	}
	m = propertyMark(o.Label)
	if p.refused {
		return m, false
	}
	if o.Kind != tilemap.TileObject {
		return m.or(defaultsMark(o)).or(nameMark(o.Label)).or(p.mark), false
	}
	t := f.m.Tiles[o.Cell.Index()]
	m = m.or(defaultsMark(o)).or(propertyMark(t.Label)).or(nameMark(o.Label)).or(p.mark)
	if m != (mark{}) {
		return m, false
	}
	m = shapesMark(t)
	if m.rule != "" && cmp.Or(o.Name, strings.TrimPrefix(o.Class, t.Class)) != "" {
		return mark{}, true
	}
	return m, false
}

// Sets yields the merged walls of each grid and then each group, with a layer they come from.
func (w *Walls) Sets() iter.Seq2[*tilemap.Layer, solid.Set] {
	return func(yield func(*tilemap.Layer, solid.Set) bool) {
		for _, g := range w.Grids {
			if g.Material.Archetype == "" && !yield(g.first, g.Merged) {
				return
			}
		}
		for _, g := range w.Groups {
			if !yield(g.Layer, g.Set) {
				return
			}
		}
	}
}
