package nav

import (
	"math/rand/v2"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// merged makes walls of the full cells of a square of one-metre tiles, in as long boxes as a scene's tiles do.
func merged(side int, full func(x, y int) bool) *level {
	l, taken := newLevel(), make([]bool, side*side)
	free := func(x, y int) bool { return x < side && y < side && full(x, y) && !taken[y*side+x] }
	for i := range taken {
		x, y := i%side, i/side
		if !free(x, y) {
			continue
		}
		width, height := 1, 1
		for free(x+width, y) {
			width++
		}
		for width == 1 && free(x, y+height) {
			height++
		}
		for j := range width * height {
			taken[(y+j/width)*side+x+j%width] = true
		}
		l.box(float64(x), float64(y), float64(x+width), float64(y+height))
	}
	return l
}

// rooms is a square of rooms 10 m wide, with a gap of 2 m in every wall between two.
func rooms(count int) *level {
	side := 10*count + 1
	wall := func(a, b int) bool { return a%10 == 0 && (b%10 != 4 && b%10 != 5 || a == 0 || a == side-1) }
	return merged(side, func(x, y int) bool { return wall(x, y) || wall(y, x) })
}

// maze is a square of one-metre tiles with exactly one way between any two odd cells.
func maze(r *rand.Rand, side int) *level {
	open := make([]bool, side*side)
	var dig func(x, y int)
	dig = func(x, y int) {
		open[y*side+x] = true
		for _, i := range r.Perm(4) {
			step := [4][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[i]
			if nx, ny := x+2*step[0], y+2*step[1]; min(nx, ny) > 0 && max(nx, ny) < side && !open[ny*side+nx] {
				open[(y+step[1])*side+x+step[0]] = true
				dig(nx, ny)
			}
		}
	}
	dig(1, 1)
	return merged(side, func(x, y int) bool { return !open[y*side+x] })
}

// scattered is a level of walls 2 to 6 m long, lying along the axes.
func scattered(r *rand.Rand, count int, width, height float64) *level {
	l := newLevel()
	for range count {
		l.wall(geom.NewBox(between(r, 2, 6), 0.3), geom.Pose{At: somewhere(r, width, height), Facing: float64(90 * r.IntN(2))})
	}
	return l
}

// wilds is a square with walls of every kind, of sizes that differ widely.
func wilds(r *rand.Rand, count int, side float64) *level {
	l := newLevel()
	for range count {
		l.anyWall(r, somewhere(r, side, side), []float64{0.4, 1, 1, 1, 1, 1, 1, 3}[r.IntN(8)])
	}
	return l
}

// spiky is one polygon about (30, 30), whose vertices are by turns 20 m and 4 m from there.
func spiky(vertices int) *level {
	points := make([]geom.Vec, vertices)
	for i := range points {
		points[i] = geom.Dir(360 * float64(i) / float64(vertices)).Scale([]float64{20, 4}[i%2])
	}
	l := newLevel()
	l.wall(geom.NewPolygon(points), geom.Pose{At: geom.V(30, 30)})
	return l
}

// trips returns pairs of free points up to reach apart on each axis.
func trips(r *rand.Rand, m *Map, count int, reach float64) [][2]geom.Vec {
	var pairs [][2]geom.Vec
	for extent := m.world.Extent(); len(pairs) < count; {
		from := somewhere(r, extent.Max.X, extent.Max.Y)
		to := from.Add(somewhere(r, 2*reach, 2*reach)).Sub(geom.V(reach, reach))
		if extent.Contains(to) && m.Clear(from, from, 0.45) && m.Clear(to, to, 0.45) {
			pairs = append(pairs, [2]geom.Vec{from, to})
		}
	}
	return pairs
}

// toggle takes a wall out of the world, as when a door opens, or puts it back.
func (l *level) toggle(id physics2d.BodyID) {
	if l.Has(id) {
		l.out[id] = physics2d.Body{Kind: physics2d.Static, Solid: true, Motion: l.Motion(id), Colliders: l.Colliders(id)}
		l.Remove(id)
		return
	}
	l.Put(id, l.out[id])
	delete(l.out, id)
}
