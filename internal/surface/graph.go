package surface

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"

	"sightline/physics2d/geom"
)

// Pitch is the distance between neighbouring spots, in metres: across on the ground, and up on a ladder.
const Pitch = 0.25

// Spot is a position at which a body can stay.
type Spot struct {
	At     geom.Vec
	Ladder bool // it hangs there, and does not stand
	// Surface is the same for the spots of one floor or one ladder, which a body goes along in both directions.
	Surface int32

	region int32 // the same for spots that each have a way to the other
	ends   [2]ending
}

// Move is a way of getting from one spot to another.
type Move uint8

// The moves.
const (
	Walk  Move = iota
	Drop       // off an edge or a ladder, or through a one-way platform
	Jump       // up or across
	Climb      // along a ladder, onto one or off its end
)

func (m Move) String() string { return [...]string{"walk", "drop", "jump", "climb"}[min(m, Climb)] }

// Link is a move that has been simulated, and worked.
type Link struct {
	From, To int32 // spots
	Move     Move
	Along    bool // it stays on one surface

	cost int32 // milliseconds, with a surcharge for leaving the ground
	plan *plan // nil along a surface
}

// Graph is the spots and links of one kind of body among one set of walls. It never changes, and is safe for
// concurrent use.
type Graph struct {
	Body  Body
	Spots []Spot
	Links []Link // in the order of the spots that they leave
	// Err says why the graph is empty, if the level is past a limit.
	Err error

	firstOut, firstIn []int32 // by spot, into Links and into
	into              []int32 // links, in the order of the spots that they reach
	cells             map[cellKey]*cell
	firstSpot         map[cellKey]int32
	walls             []wall
	digest            uint64 // of the walls and the body
	junctions         junctions
	searches          searches
}

// Out returns the links that leave a spot.
func (g *Graph) Out(spot int32) []Link { return g.Links[g.firstOut[spot]:g.firstOut[spot+1]] }

// assemble numbers the cells' spots, and joins them.
func (g *Graph) assemble() {
	keys := slices.SortedFunc(maps.Keys(g.cells), func(a, b cellKey) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) })
	g.firstSpot = make(map[cellKey]int32, len(keys))
	spots, links := 0, 0
	for _, key := range keys {
		g.firstSpot[key] = int32(spots)
		spots, links = spots+len(g.cells[key].holds), links+len(g.cells[key].links)
	}
	g.Spots, g.Links, g.firstOut = make([]Spot, 0, spots), make([]Link, 0, links), make([]int32, spots+1)
	for _, key := range keys {
		c, first := g.cells[key], g.firstSpot[key]
		for i := range c.holds {
			g.Spots = append(g.Spots, Spot{At: c.holds[i].at, Ladder: c.holds[i].ladder, ends: c.holds[i].ends})
		}
		for i := range c.links {
			d := &c.links[i]
			link := d.Link
			link.From, link.To = first+d.From, first+d.To
			if d.To < 0 {
				there := cellOf(d.to)
				link.To = g.firstSpot[there] + int32(g.cells[there].index(d.to, d.toLadder))
			}
			g.Links = append(g.Links, link)
			g.firstOut[link.From+1]++
		}
	}
	g.firstIn, g.into = make([]int32, spots+1), make([]int32, links)
	for i := range g.Links {
		g.firstIn[g.Links[i].To+1]++
	}
	for i := range spots {
		g.firstOut[i+1] += g.firstOut[i]
		g.firstIn[i+1] += g.firstIn[i]
	}
	next := slices.Clone(g.firstIn)
	for i := range g.Links {
		to := g.Links[i].To
		g.into[next[to]] = int32(i)
		next[to]++
	}
	g.findSurfaces()
	g.findRegions()
	g.findJunctions()
}

// findSurfaces numbers the sets of spots that are joined both ways by walking, or by climbing.
func (g *Graph) findSurfaces() {
	var stack []int32
	for seed := range g.Spots {
		if g.Spots[seed].Surface != 0 {
			continue
		}
		surface := int32(seed) + 1
		g.Spots[seed].Surface = surface
		for stack = append(stack, int32(seed)); len(stack) > 0; {
			from := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, l := range g.Out(from) {
				back := func(r Link) bool { return r.Along && r.To == from }
				if l.Along && g.Spots[l.To].Surface == 0 && slices.ContainsFunc(g.Out(l.To), back) {
					g.Spots[l.To].Surface, stack = surface, append(stack, l.To)
				}
			}
		}
	}
}

// findRegions numbers the strongly connected components by Kosaraju's method. No link leads to a lower number.
func (g *Graph) findRegions() {
	next, seen := slices.Clone(g.firstOut), make([]bool, len(g.Spots))
	finished := make([]int32, 0, len(g.Spots))
	var stack []int32
	for seed := range g.Spots {
		if !seen[seed] {
			seen[seed], stack = true, append(stack, int32(seed))
		}
		for len(stack) > 0 {
			top := stack[len(stack)-1]
			if next[top] == g.firstOut[top+1] {
				finished, stack = append(finished, top), stack[:len(stack)-1]
				continue
			}
			to := g.Links[next[top]].To
			next[top]++
			if !seen[to] {
				seen[to], stack = true, append(stack, to)
			}
		}
	}
	var region int32
	for _, seed := range slices.Backward(finished) {
		if g.Spots[seed].region != 0 {
			continue
		}
		region++
		g.Spots[seed].region = region
		for stack = append(stack, seed); len(stack) > 0; {
			to := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, l := range g.in(to) {
				if from := g.Links[l].From; g.Spots[from].region == 0 {
					g.Spots[from].region, stack = region, append(stack, from)
				}
			}
		}
	}
}

// Within yields the spots in a rectangle.
func (g *Graph) Within(r geom.Rect) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		low, high := cellOf(r.Min), cellOf(r.Max)
		if float64(high.x-low.x+1)*float64(high.y-low.y+1) > float64(len(g.Spots)) {
			for i := range g.Spots {
				if r.Contains(g.Spots[i].At) && !yield(int32(i)) {
					return
				}
			}
			return
		}
		for key := range cellsIn(r) {
			c := g.cells[key]
			if c == nil {
				continue
			}
			for i, first := c.from(r.Min.X), g.firstSpot[key]; i < len(c.holds) && c.holds[i].at.X <= r.Max.X; i++ {
				if r.Contains(c.holds[i].at) && !yield(first+int32(i)) {
					return
				}
			}
		}
	}
}

// Locate returns the spot that a body is at or beside, if it stands at a position, or hangs there on a ladder.
func (g *Graph) Locate(at geom.Vec, ladder bool) (spot int32, found bool) {
	least := math.Inf(1)
	for i := range g.Within(g.Body.beside(at)) {
		if s := &g.Spots[i]; s.Ladder == ladder && s.At.DistSq(at) < least {
			spot, least, found = i, s.At.DistSq(at), true
		}
	}
	return spot, found
}

// Reachable reports, by spot, whether there is a way to it from one.
func (g *Graph) Reachable(from int32) []bool {
	reached := make([]bool, len(g.Spots))
	reached[from] = true
	for queue := []int32{from}; len(queue) > 0; queue = queue[1:] {
		for _, l := range g.Out(queue[0]) {
			if !reached[l.To] {
				reached[l.To], queue = true, append(queue, l.To)
			}
		}
	}
	return reached
}

// milliseconds returns a time as a link's cost.
func milliseconds(seconds float64) int32 {
	const most = 1e9
	return int32(min(max(math.Ceil(seconds*1000), 1), most))
}
