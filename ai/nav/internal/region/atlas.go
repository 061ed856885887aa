package region

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"sightline/ai/nav/internal/outline"
	"sightline/physics2d/geom"
)

// Atlas divides the plane into regions, for one body size. The division is kept up to date, and each region is
// built when it is first needed.
type Atlas struct {
	walls  *bucket
	radius float64
	detail int
	root   cell
	built  atomic.Bool // all but a few of its regions are

	mu      sync.Mutex
	borders map[border]int32 // the id of each one's first gate
	gates   int32            // ids given out

	islands islands
}

// A cell is a square of the quadtree. A leaf has a region.
type cell struct {
	centre geom.Vec
	half   float64
	parent *cell
	kids   *[4]cell
	region atomic.Pointer[region]
}

func newAtlas(walls *bucket, radius float64, detail int) *Atlas {
	a := &Atlas{walls: walls, radius: radius, detail: detail, borders: map[border]int32{}}
	a.root.half = worldHalf
	a.divide(&a.root)
	return a
}

func (c *cell) rect() geom.Rect { return geom.Around(c.centre, c.half) }

// counted returns the area whose vertices decide whether the cell is divided.
func (c *cell) counted() geom.Rect { return geom.Around(c.centre, float64(1.5*c.half)) }

func (a *Atlas) crowded(c *cell) bool {
	const leastHalf = 1.0 / 64
	return c.half > max(2*a.radius, leastHalf) && a.walls.crowded(c.counted(), a.detail)
}

func (a *Atlas) divide(c *cell) {
	if !a.crowded(c) {
		return
	}
	c.kids = new([4]cell)
	for i := range c.kids {
		kid := &c.kids[i]
		kid.centre, kid.half, kid.parent = quarter(c.centre, c.half, i), c.half/2, c
		a.divide(kid)
	}
}

// margin is how far beyond its square a region keeps corners. The polygon round an arc may cross a border that the
// arc does not.
func (a *Atlas) margin() float64 { return outline.Overhang(a.radius) - a.radius }

// sight is how far beyond its square a wall can matter to a region.
func (a *Atlas) sight() float64 { return a.margin() + outline.Overhang(a.radius) }

// mend follows a change to the walls within some areas.
func (a *Atlas) mend(areas []geom.Rect) {
	a.islands.forget()
	dropped := 0
	for _, area := range areas {
		dropped += a.drop(area.Grow(a.sight()))
	}
	a.redivide(&a.root, areas)
	if dropped > 4*fewRegions {
		a.built.Store(false)
	}
}

// drop forgets the regions that touch an area, and returns how many there were.
func (a *Atlas) drop(area geom.Rect) (count int) {
	a.root.eachLeaf(area, func(c *cell) {
		if r := c.region.Swap(nil); r != nil {
			r.dropped = true
			count++
		}
	})
	return count
}

func (a *Atlas) redivide(c *cell, areas []geom.Rect) {
	counted := c.counted()
	areas = slices.DeleteFunc(slices.Clone(areas), func(area geom.Rect) bool { return !area.Overlaps(counted) })
	switch {
	case len(areas) == 0:
	case a.crowded(c) != (c.kids != nil):
		a.drop(c.rect()) // its neighbours too, whose gates lead into it
		c.kids = nil
		a.divide(c)
	case c.kids != nil:
		for i := range c.kids {
			a.redivide(&c.kids[i], areas)
		}
	}
}

// eachLeaf visits the leaves that touch an area.
func (c *cell) eachLeaf(area geom.Rect, visit func(*cell)) {
	switch {
	case !c.rect().Overlaps(area):
	case c.kids == nil:
		visit(c)
	default:
		for i := range c.kids {
			c.kids[i].eachLeaf(area, visit)
		}
	}
}

// appendNear appends the leaves within a distance of the line between two points, and a few more. It looks
// outward from a cell, which is quickest if that is near.
func (c *cell) appendNear(leaves []*cell, from, to geom.Vec, within float64) []*cell {
	way := to.Sub(from)
	b := band{between(from, to).Grow(within), from, way, math.Abs(way.X) + math.Abs(way.Y), within}
	for c.parent != nil && !c.rect().Holds(b.bounds) {
		c = c.parent
	}
	return b.appendLeaves(leaves, c)
}

// A band is the ground near a straight line.
type band struct {
	bounds    geom.Rect
	from, way geom.Vec
	breadth   float64 // of a unit square across the way, times the way's length
	within    float64
}

func (b *band) appendLeaves(leaves []*cell, c *cell) []*cell {
	if math.Abs(b.way.Cross(c.centre.Sub(b.from))) > (c.half+b.within)*b.breadth {
		return leaves
	}
	if c.kids == nil {
		return append(leaves, c)
	}
	first, last := quadrant(c.centre, b.bounds.Min), quadrant(c.centre, b.bounds.Max)
	for i := first; i <= last; i++ {
		if i&first == first && i|last == last {
			leaves = b.appendLeaves(leaves, &c.kids[i])
		}
	}
	return leaves
}

// between returns the rectangle that has two points at its corners.
func between(p, q geom.Vec) geom.Rect {
	if p.X > q.X {
		p.X, q.X = q.X, p.X
	}
	if p.Y > q.Y {
		p.Y, q.Y = q.Y, p.Y
	}
	return geom.Rect{Min: p, Max: q}
}

func (a *Atlas) leafAt(p geom.Vec) *cell {
	c := &a.root
	for c.kids != nil {
		c = &c.kids[quadrant(c.centre, p)]
	}
	return c
}

// regionOf returns a leaf's region. Two who race to build it make equal ones, and both get the first.
func (a *Atlas) regionOf(c *cell) *region {
	if r := c.region.Load(); r != nil {
		return r
	}
	c.region.CompareAndSwap(nil, a.build(c))
	return c.region.Load()
}

// fewRegions is how many a search may build for itself without holding up a tick.
const fewRegions = 12

// Build builds the regions that have walls in them now, on so many goroutines, so that no search has to. It does
// nothing if there are few of them, or few that it has not built before.
func (a *Atlas) Build(workers int) {
	if a.built.Swap(true) {
		return
	}
	var leaves []*cell
	a.root.eachLeaf(a.root.rect(), func(c *cell) {
		if !a.walls.each(c.rect(), func(*piece) bool { return false }) {
			leaves = append(leaves, c)
		}
	})
	if len(leaves) <= fewRegions {
		return
	}
	var taken atomic.Int64
	var group sync.WaitGroup
	for range max(workers, 1) {
		group.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(leaves); i = int(taken.Add(1)) - 1 {
				a.regionOf(leaves[i])
			}
		})
	}
	group.Wait()
}
