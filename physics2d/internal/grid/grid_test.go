package grid

import (
	"math"
	"math/rand/v2"
	"testing"

	"sightline/physics2d/geom"
)

// meets reports whether the centre line of s passes through r, by clipping it to each side.
func meets(s Sweep, r geom.Rect) bool {
	enter, leave := 0.0, s.Length
	for _, axis := range [][4]float64{{s.From.X, s.Dir.X, r.Min.X, r.Max.X}, {s.From.Y, s.Dir.Y, r.Min.Y, r.Max.Y}} {
		a, b := (axis[2]-axis[0])/axis[1], (axis[3]-axis[0])/axis[1]
		enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
	}
	return enter <= leave
}

func TestEveryMatchIsVisited(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	between := func(low, high float64) float64 { return geom.Lerp(low, high, random.Float64()) }
	for _, area := range []geom.Rect{
		geom.Around(geom.Vec{}, 100), geom.Around(geom.V(-3e6, 1e6), 100), geom.Around(geom.Vec{}, 0.5), {Max: geom.V(5000, 4)},
	} {
		point := func() geom.Vec { return geom.V(between(area.Min.X, area.Max.X), between(area.Min.Y, area.Max.Y)) }
		rect := func() geom.Rect {
			at, size := point(), 0.01*math.Pow(1e4, math.Pow(random.Float64(), 4))
			if random.IntN(500) == 0 {
				at, size = at.Scale(math.Pow(10, between(0, 12))), math.Pow(10, between(0, 12))
			}
			return geom.Rect{Min: at, Max: at.Add(geom.V(between(0, size), between(0, size)))}
		}
		type item struct {
			handle Handle
			bounds geom.Rect
			tags   Tags
		}
		var index Index
		items, matches := make([]item, 2000), 0
		for step := range 30000 {
			id := random.IntN(len(items))
			switch it := &items[id]; {
			case it.tags == 0:
				it.bounds, it.tags = rect(), 1<<random.IntN(3)
				it.handle = index.Add(int32(id), it.bounds, it.tags)
			case random.IntN(4) == 0:
				index.Remove(it.handle)
				it.tags = 0
			default:
				it.bounds = rect()
				index.Move(it.handle, it.bounds, it.bounds.Grow(0.2))
			}
			if step%50 != 0 {
				continue
			}
			check := func(once bool, query func(visit func(int32)), wanted func(geom.Rect) bool) {
				visits := make([]int, len(items))
				query(func(id int32) { visits[id]++ })
				for id, it := range items {
					tagged := it.tags&0b101 != 0
					if once && visits[id] > 1 || visits[id] > 0 && !tagged || visits[id] == 0 && tagged && wanted(it.bounds) {
						t.Fatalf("step %d in %v: %+v is visited %d times", step, area, it, visits[id])
					}
					matches += min(visits[id], 1)
				}
			}
			r := rect().Grow(between(0, 8))
			check(true, func(visit func(int32)) { index.InRect(r, 0b101, visit) }, r.Overlaps)
			half := between(0, 3) * float64(random.IntN(2))
			s := Sweep{From: point().Add(geom.V(between(-9, 9), between(-9, 9))), Half: geom.V(half, half), Length: between(0, 150),
				Dir: geom.Dir([]float64{between(0, 360), float64(45 * random.IntN(8))}[random.IntN(2)])}
			check(false, func(visit func(int32)) { index.Along(&s, 0b101, visit) }, func(r geom.Rect) bool { return meets(s, r.Grow(half*0.7)) })
		}
		if matches < 2000 {
			t.Errorf("only %d matches in %v", matches, area)
		}
	}
}

func TestOneItemsCellsNeverShareASlot(t *testing.T) {
	for count := minCells; count <= 1<<22; count *= 2 {
		l := level{count: count}
		l.allocate()
		for x := -maxCover; x <= maxCover; x++ {
			for y := 1; (max(x, -x)+1)*(y+1) <= maxCover; y++ {
				if l.at(x, y) == l.at(0, 0) {
					t.Errorf("in %d cells, (%d, %d) shares with (0, 0)", count, x, y)
				}
			}
		}
	}
}

func TestCellSizeFollowsACrowdThatSpreads(t *testing.T) {
	var index Index
	for id := range int32(400) {
		index.Add(id, geom.Around(geom.Vec{}, 0.01), 1)
	}
	for step := range 100 {
		for i := range 400 {
			bounds := geom.Around(geom.V(float64(i%20*10+step), float64(i/20*10)), 0.01)
			index.Move(Handle(i), bounds, bounds)
		}
	}
	if size := index.levels[0].size; size < 10 || size > 40 {
		t.Errorf("items 10 m apart have cells of %v m", size)
	}
}
