package physics2d

// This file gathers what lies near a figure, as bare edges and discs, and measures them against its box.

import (
	"math"
	"slices"
	"sync"

	"sightline/physics2d/geom"
	"sightline/physics2d/internal/kernel"
)

// role is what a collider is to a figure.
type role uint8

const (
	noRole role = iota
	solidRole
	oneWayRole
	ladderRole
)

func (b *Body) roleOf(c *Collider) role {
	switch {
	case c.Shape.Kind == geom.None || b.Passable:
		return noRole
	case c.Ladder:
		return ladderRole
	case !b.Solid:
		return noRole
	case c.OneWay:
		return oneWayRole
	}
	return solidRole
}

// piece is an edge from a to b, where a.X <= b.X, or with a radius a disc round a.
type piece struct {
	a, b   geom.Vec
	radius float64
	Part
	oneWay bool
}

type ladder struct {
	geom.Rect
	body BodyID
}

// terrain is a figure among the things near it. No result depends on the order of its lists.
type terrain struct {
	world    *World
	figure   Figure
	feet     geom.Vec // the middle of the box's bottom
	half     float64  // half the width of the core
	height   float64
	steepest float64 // the tangent of MaxSlope

	pieces  []piece
	solids  []*collider
	ladders []ladder
	movers  []BodyID // in order

	oneWaysBelow float64 // one-way platforms any higher do not hold
	without      BodyID  // a body to ignore
	only         BodyID  // if not 0, the one body to heed
}

var terrains = sync.Pool{New: func() any { return new(terrain) }}

func newTerrain(w *World, f *Figure, at geom.Vec) *terrain {
	t, _ := terrains.Get().(*terrain)
	size, slope := f.Box.Size(), geom.Dir(min(max(f.MaxSlope, 0), 89))
	t.world, t.figure, t.feet = w, *f, f.feetAt(at)
	t.half, t.height = max(float64(size.X/2), 5*skin)-skin, max(size.Y, 10*skin)
	t.steepest, t.oneWaysBelow = slope.Y/slope.X+1e-6, math.Inf(1)
	return t
}

func (t *terrain) release() {
	clear(t.solids)
	t.world, t.figure.Ignores = nil, nil
	terrains.Put(t)
}

// position returns where the figure is, given where it was. A coordinate that has not changed keeps all its bits.
func (t *terrain) position(was geom.Vec) geom.Vec {
	before, at := t.figure.feetAt(was), t.feet.Sub(t.figure.feet())
	if t.feet.X == before.X {
		at.X = was.X
	}
	if t.feet.Y == before.Y {
		at.Y = was.Y
	}
	return at
}

// core returns the box less its skin. It never overlaps a wall.
func (t *terrain) core(feet geom.Vec) geom.Rect {
	return geom.Rect{Min: geom.V(feet.X-t.half, feet.Y+skin), Max: geom.V(feet.X+t.half, feet.Y+t.height-skin)}
}

// gather lists what the figure may meet within a reach, and after whatever moves has carried it for dt seconds.
func (t *terrain) gather(reach geom.Vec, dt float64) {
	const fastest = 2 // metres in a step; a body that moves farther may pass a figure by
	w, core := t.world, t.core(t.feet).Grow(8*skin)
	near := geom.Rect{Min: core.Min.Sub(reach), Max: core.Max.Add(reach)}
	t.pieces, t.solids, t.ladders, t.movers = t.pieces[:0], t.solids[:0], t.ladders[:0], t.movers[:0]
	add := func(slot int32) {
		if c := &w.colliders[slot]; c.bounds.Overlaps(near) && t.meets(c) {
			t.add(c, near)
		}
	}
	if !t.figure.StaticOnly && w.moving.Has(tagTerrain) {
		carry := 0.0
		w.moving.InRect(near.Grow(fastest), tagTerrain, func(slot int32) {
			c := &w.colliders[slot]
			if !t.meets(c) {
				return
			}
			if shift := w.shiftAt(c.Body, t.feet, dt).Len(); c.bounds.Overlaps(near.Grow(min(shift, fastest))) {
				carry, t.movers = max(carry, shift), append(t.movers, c.Body)
			}
		})
		slices.Sort(t.movers)
		t.movers = slices.Compact(t.movers)
		if len(t.movers) > 0 {
			near = near.Grow(float64(carry * float64(1+len(t.movers))))
			w.moving.InRect(near, tagTerrain, add)
		}
	}
	w.static.InRect(near, tagTerrain, add)
	t.addLadderTops()
}

func (t *terrain) meets(c *collider) bool {
	return c.role != noRole && c.Body != t.figure.Body && (t.figure.Ignores == nil || !t.figure.Ignores(c.Body))
}

func (t *terrain) add(c *collider, near geom.Rect) {
	switch c.role {
	case ladderRole:
		t.ladders = append(t.ladders, ladder{c.bounds, c.Body})
		return
	case solidRole:
		t.solids = append(t.solids, c)
	default:
	}
	oneWay, radius := c.role == oneWayRole, c.solid.Radius
	edge := func(a, b geom.Vec) {
		if a.X > b.X {
			a, b = b, a
		}
		if geom.Around(a, 0).Include(b).Overlaps(near) && (!oneWay || math.Abs(b.Y-a.Y) <= (b.X-a.X)*t.steepest) {
			t.pieces = append(t.pieces, piece{a: a, b: b, Part: c.Part, oneWay: oneWay})
		}
	}
	c.solid.Edges(near, func(_ int, a, b geom.Vec) {
		switch {
		case radius > 0:
			out := b.Sub(a).Unit().Perp().Scale(radius)
			t.pieces = append(t.pieces, piece{a, a, radius, c.Part, oneWay}, piece{b, b, radius, c.Part, oneWay})
			for _, side := range [2]geom.Vec{out, out.Neg()} {
				if a != b && (!oneWay || side.Y > 0) {
					edge(a.Add(side), b.Add(side))
				}
			}
		case !oneWay || b.X < a.X || !c.solid.HasInterior(): // the inside is to the left, so a top runs toward -X
			edge(a, b)
		}
	})
}

// addLadderTops makes a one-way platform of the top of each ladder that no other carries on from.
func (t *terrain) addLadderTops() {
	for _, l := range t.ladders {
		above := geom.V(l.Center().X, l.Max.Y+4*skin)
		if !slices.ContainsFunc(t.ladders, func(other ladder) bool { return other.Contains(above) }) {
			t.pieces = append(t.pieces, piece{a: geom.V(l.Min.X, l.Max.Y), b: l.Max, Part: Part{Body: l.body, Index: -1}, oneWay: true})
		}
	}
}

// ladderHere returns the bounds of the ladders that the figure can hold.
func (t *terrain) ladderHere() (held ladder, found bool) {
	for _, l := range t.ladders {
		aside := math.Abs(l.Center().X - t.feet.X)
		switch {
		case aside > max(t.half, l.Size().X/2) || l.Max.Y < t.feet.Y-2*skin || l.Min.Y > t.feet.Y+t.height:
		case found:
			held = ladder{held.Union(l.Rect), min(held.body, l.body)}
		default:
			held, found = l, true
		}
	}
	return held, found
}

// inLineWith returns the nearest X at which the figure is within a ladder's width, or at its middle if it is wider.
func (t *terrain) inLineWith(l ladder) float64 {
	middle, slack := l.Center().X, max(0, float64(l.Size().X/2)-t.half-skin)
	return min(max(t.feet.X, middle-slack), middle+slack)
}

func (t *terrain) heeds(p *piece) bool {
	return p.Body != t.without && (t.only == 0 || p.Body == t.only)
}

// overlaps reports whether a collider reaches into the core.
func (t *terrain) overlaps(c *collider, feet geom.Vec) bool {
	core := t.core(feet).Grow(-2 * slack)
	if !c.bounds.Overlaps(core) {
		return false
	}
	return c.solid.Overlaps(&kernel.Solid{At: core.Center(), Axis: geom.V(1, 0), Half: core.Size().Scale(0.5)})
}

// buried reports whether the figure is in a wall that has been gathered.
func (t *terrain) buried() bool {
	return slices.ContainsFunc(t.solids, func(c *collider) bool {
		return t.overlaps(c, t.feet) && t.world.bodies[c.Body].Kind == Static
	})
}

// fits reports whether the figure would be clear of walls, and perhaps of what moves. It needs nothing gathered.
func (t *terrain) fits(feet geom.Vec, movers bool) bool {
	free := true
	check := func(slot int32) {
		c := &t.world.colliders[slot]
		free = free && (c.role != solidRole || !t.overlaps(c, feet) || !t.meets(c))
	}
	if t.world.static.InRect(t.core(feet), tagTerrain, check); movers {
		t.world.moving.InRect(t.core(feet), tagTerrain, check)
	}
	return free
}

// unbury takes the figure out of a wall: onto it if it has sunk by less than half, and else to the nearest free place.
func (t *terrain) unbury() {
	t.gather(geom.Vec{}, 0)
	if top, found := t.floor(t.feet.X, t.feet.Y+float64(t.height/2), t.feet.Y); found && t.fits(geom.V(t.feet.X, top.y), false) {
		t.feet.Y = top.y
		return
	}
	for shift := range rings(geom.V(0, 1), 0.02, 1e7) {
		if to := t.feet.Add(shift).Snap(); t.fits(to, false) {
			t.feet = to
			return
		}
	}
}

// ignoreOverlapped forgets the colliders that the figure is in, so that it can leave them.
func (t *terrain) ignoreOverlapped() {
	for _, c := range t.solids {
		if t.overlaps(c, t.feet) && t.world.bodies[c.Body].Kind != Static {
			t.pieces = slices.DeleteFunc(t.pieces, func(p piece) bool { return p.Part == c.Part })
		}
	}
}

// over returns the least and greatest Y of the piece between two values of X.
func (p *piece) over(x0, x1 float64) (low, high float64, found bool) {
	return span(p.a, p.b, p.radius, x0, x1)
}

// beside returns the least and greatest X of the piece between two values of Y.
func (p *piece) beside(y0, y1 float64) (low, high float64, found bool) {
	a, b := geom.V(p.a.Y, p.a.X), geom.V(p.b.Y, p.b.X)
	if a.X > b.X {
		a, b = b, a
	}
	return span(a, b, p.radius, y0, y1)
}

func span(a, b geom.Vec, radius, x0, x1 float64) (low, high float64, found bool) {
	if a.X-radius > x1 || b.X+radius < x0 {
		return 0, 0, false
	}
	if radius > 0 {
		aside := min(max(a.X, x0), x1) - a.X
		half := math.Sqrt(max(0, (radius-aside)*(radius+aside)))
		return a.Y - half, a.Y + half, true
	}
	first, last := a.Y, b.Y
	if a.X < x0 {
		first = geom.Lerp(a.Y, b.Y, (x0-a.X)/(b.X-a.X))
	}
	if b.X > x1 {
		last = geom.Lerp(a.Y, b.Y, (x1-a.X)/(b.X-a.X))
	}
	return min(first, last), max(first, last), true
}

// slope returns the gradient on which a box from x0 to x1 rests on the piece. It is 0 where the piece's own top bears it.
func (p *piece) slope(x0, x1 float64) float64 {
	if p.radius > 0 {
		aside := min(max(p.a.X, x0), x1) - p.a.X
		return -aside / math.Sqrt(max(1e-18, (p.radius-aside)*(p.radius+aside)))
	}
	if p.b.Y > p.a.Y && p.b.X > x1 || p.a.Y > p.b.Y && p.a.X < x0 {
		return (p.b.Y - p.a.Y) / (p.b.X - p.a.X)
	}
	return 0
}
