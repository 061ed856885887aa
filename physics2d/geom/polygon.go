package geom

// SignedArea is positive for an anticlockwise polygon.
func SignedArea(polygon []Vec) float64 {
	twice := 0.0
	for i := 2; i < len(polygon); i++ {
		twice += side(polygon[0], polygon[i-1], polygon[i])
	}
	return float64(twice / 2)
}

// side is positive when p lies to the left of the line from a to b.
func side(a, b, p Vec) float64 { return b.Sub(a).Cross(p.Sub(a)) }

// encloses tests p by the even-odd rule. A point on the outline may go either way.
func encloses(polygon []Vec, p Vec) bool {
	inside := false
	a := polygon[len(polygon)-1]
	for _, b := range polygon {
		if (a.Y > p.Y) != (b.Y > p.Y) && (side(a, b, p) > 0) == (b.Y > a.Y) {
			inside = !inside
		}
		a = b
	}
	return inside
}

// Triangulate splits a valid polygon of either winding into anticlockwise triangles, given as indices into it. It
// leaves out triangles with no area.
func Triangulate(polygon []Vec) [][3]int {
	n := len(polygon)
	if n < 3 {
		return nil
	}
	next, previous := make([]int, n), make([]int, n)
	for i := range n {
		next[i], previous[i] = (i+1)%n, (i+n-1)%n
	}
	if SignedArea(polygon) < 0 {
		next, previous = previous, next
	}
	turn := func(i int) float64 { return side(polygon[previous[i]], polygon[i], polygon[next[i]]) }

	// Only a vertex that is not convex can spoil an ear.
	var concave []int
	for i := range n {
		if turn(i) <= 0 {
			concave = append(concave, i)
		}
	}
	clipped, spoilers := make([]bool, n), newCorners(polygon, concave)
	isEar := func(i int) bool {
		a, b, c := polygon[previous[i]], polygon[i], polygon[next[i]]
		bounds := Around(a, 0).Include(b).Include(c)
		return !spoilers.some(a, b, c, bounds, func(j int) bool {
			p := polygon[j]
			return bounds.Contains(p) && !clipped[j] && p != a && p != b && p != c &&
				side(a, b, p) >= 0 && side(b, c, p) >= 0 && side(c, a, p) >= 0
		})
	}

	triangles := make([][3]int, 0, n-2)
	for i, left, tried := 0, n, 0; left > 2; {
		// A whole lap with no ear means the polygon is not valid; clip anyway so as to finish.
		t := turn(i)
		if t != 0 && tried <= left && (!(t > 0) || !isEar(i)) {
			i, tried = next[i], tried+1
			continue
		}
		before, after := previous[i], next[i]
		if t > 0 {
			triangles = append(triangles, [3]int{before, i, after})
		}
		next[before], previous[after], clipped[i] = after, before, true
		left, tried = left-1, 0
		i = next[after] // skipping one avoids long thin fans
		if t == 0 {
			i = before // it may be flat or doubled now
		}
	}
	return triangles
}
