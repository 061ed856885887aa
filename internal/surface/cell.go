package surface

// This file builds a graph cell by cell, and keeps what it can of an older one.

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"sort"

	"sightline/internal/parallel"
	"sightline/physics2d/geom"
)

const (
	cellColumns = 32
	cellSize    = cellColumns * Pitch // metres
	maxCells    = 50_000
)

type cellKey struct{ x, y int32 }

func cellOf(at geom.Vec) cellKey {
	number := func(x float64) int32 { return int32(min(max(math.Floor(x/cellSize), -1e9), 1e9)) }
	return cellKey{number(at.X), number(at.Y)}
}

func (k cellKey) rect() geom.Rect {
	corner := geom.V(float64(k.x), float64(k.y))
	return geom.Rect{Min: corner.Scale(cellSize), Max: corner.Add(geom.V(1, 1)).Scale(cellSize)}
}

func cellsIn(r geom.Rect) iter.Seq[cellKey] {
	return func(yield func(cellKey) bool) {
		low, high := cellOf(r.Min), cellOf(r.Max)
		for y := low.y; y <= high.y; y++ {
			for x := low.x; x <= high.x; x++ {
				if !yield(cellKey{x, y}) {
					return
				}
			}
		}
	}
}

// cell is the spots in one square of the level, and the links that leave them. Graphs share the cells that they agree on.
type cell struct {
	holds  []hold // by X, then Y
	links  []draft
	looked geom.Rect // the positions that its links depend on
}

// draft is a link whose spots are numbered within its cell. To is -1 for a spot in another cell.
type draft struct {
	Link
	to       geom.Vec
	toLadder bool
}

// from returns the first hold that is at an X or beyond.
func (c *cell) from(x float64) int {
	return sort.Search(len(c.holds), func(i int) bool { return c.holds[i].at.X >= x })
}

func (c *cell) index(at geom.Vec, ladder bool) int {
	i := c.from(at.X)
	for c.holds[i].at != at || c.holds[i].ladder != ladder {
		i++
	}
	return i
}

// holdsIn yields the holds in a rectangle.
func (g *Graph) holdsIn(r geom.Rect) iter.Seq[*hold] {
	return func(yield func(*hold) bool) {
		for key := range cellsIn(r) {
			c := g.cells[key]
			if c == nil {
				continue
			}
			for i := c.from(r.Min.X); i < len(c.holds) && c.holds[i].at.X <= r.Max.X; i++ {
				if r.Contains(c.holds[i].at) && !yield(&c.holds[i]) {
					return
				}
			}
		}
	}
}

// site is the raw stuff of a cell's holds.
type site struct {
	key     cellKey
	edges   []edge
	ladders []geom.Rect
}

// fringe returns how far outside a cell a column is traced, since the end of its floor may be inside.
func (b *Body) fringe() geom.Vec { return b.beside(geom.Vec{}).Max.Scale(2) }

// affected returns the positions at which what a body can do may depend on a wall.
func (b *Body) affected(bounds geom.Rect) geom.Rect {
	around := b.fringe().Scale(2).Add(geom.V(float64(4*b.StepHeight), 0))
	return geom.Rect{Min: bounds.Min.Sub(b.Box.Max).Sub(around), Max: bounds.Max.Sub(b.Box.Min).Add(around)}
}

// build fills in the graph. Old is a graph of the same body, or nil.
func (m *Map) build(old *Graph) {
	m.cells = map[cellKey]*cell{}
	stale := func(geom.Rect) bool { return true }
	if old != nil && old.Err == nil {
		changed := changes(old.walls, m.walls)
		for i := range changed {
			changed[i] = m.Body.affected(changed[i])
		}
		stale = func(r geom.Rect) bool { return slices.ContainsFunc(changed, r.Overlaps) }
		for key, c := range old.cells {
			if !stale(key.rect()) {
				m.cells[key] = c
			}
		}
	}
	sites := m.survey(stale)
	if len(sites)+len(m.cells) > maxCells {
		m.Err = fmt.Errorf("the level's floors and ladders lie in more than %d squares of %v m, which is the limit for planning a way", maxCells, cellSize)
		sites, m.cells = nil, nil
	}
	traced := make([][]hold, len(sites))
	inParallel(len(sites), func(i int) { traced[i] = m.trace(sites[i]) })

	var unlinked []cellKey
	for key, c := range m.cells {
		if stale(c.looked) {
			m.cells[key], unlinked = &cell{holds: c.holds}, append(unlinked, key)
		}
	}
	for i, s := range sites {
		if len(traced[i]) > 0 {
			m.cells[s.key], unlinked = &cell{holds: traced[i]}, append(unlinked, s.key)
		}
	}
	inParallel(len(unlinked), func(i int) { m.link(unlinked[i]) })
	m.assemble()
}

func inParallel(count int, job func(i int)) {
	_ = parallel.Each(context.Background(), 0, count, func(_, i int) { job(i) }) // it fails only when cancelled
}

// survey sorts the walls' tops and the ladders into the stale cells whose holds they may bear. It stops past maxCells.
func (m *Map) survey(stale func(geom.Rect) bool) []*site {
	var sites []*site
	byKey := map[cellKey]*site{}
	each := func(r geom.Rect, add func(*site)) {
		for key := range cellsIn(r) {
			if len(sites) > maxCells {
				return
			}
			if byKey[key] == nil && stale(key.rect()) {
				byKey[key] = &site{key: key}
				sites = append(sites, byKey[key])
			}
			if s := byKey[key]; s != nil {
				add(s)
			}
		}
	}
	box, fringe := m.Body.Box, m.Body.fringe()
	aside := m.Body.halfWidth() + fringe.X
	var outline []geom.Vec
	for i := range m.walls {
		w := &m.walls[i]
		if len(sites) > maxCells || !stale(m.Body.affected(w.bounds).Grow(cellSize)) {
			continue
		}
		if m.Body.ClimbSpeed > 0 && m.world.Colliders(w.Body)[w.Index].Ladder {
			each(m.Body.affected(w.bounds), func(s *site) { s.ladders = append(s.ladders, w.bounds) })
		}
		m.tops(w, &outline, func(e edge) {
			for x := cellOf(geom.V(e.a.X-aside, 0)).x; x <= cellOf(geom.V(e.b.X+aside, 0)).x && len(sites) <= maxCells; x++ {
				band := cellKey{x: x}.rect()
				if low, high, found := e.over(band.Min.X-aside, band.Max.X+aside); found {
					under := geom.Rect{Min: geom.V(band.Min.X, low-box.Min.Y-fringe.Y), Max: geom.V(band.Min.X, high-box.Min.Y+fringe.Y)}
					each(under, func(s *site) { s.edges = append(s.edges, e) })
				}
			}
		})
	}
	return sites
}
