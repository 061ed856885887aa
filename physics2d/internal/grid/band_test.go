package grid

import (
	"math"
	"math/rand/v2"
	"testing"

	"sightline/physics2d/geom"
)

func TestSiftAgreesWithItsPortableForm(t *testing.T) {
	random, found := rand.New(rand.NewPCG(3, 4)), 0
	point := func() geom.Vec { return geom.V(20*random.Float64(), 20*random.Float64()) }
	for range 2000 {
		count := 1 + random.Uint32N(siftMost*lanes)
		entries := make(packs, packsFor(count))
		for i := range uint(count) {
			entries.set(i, newEntry(int32(i), geom.Around(point(), 2*random.Float64()), Tags(1+random.IntN(7))))
		}
		b := band{tags: Tags(1 + random.IntN(7))}
		b.aim(geom.Dir(360 * random.Float64()))
		b.place(point(), geom.V(10*random.Float64(), random.Float64()))
		got, want := sift(&b, entries), siftEach(&b, entries)
		if got != want {
			t.Fatalf("of %d entries, sift finds %b and siftEach %b", count, got, want)
		}
		found += int(got & 1)
	}
	if found < 100 || found > 1000 {
		t.Errorf("the first entry was met %d times in 2000", found)
	}
}

// Single precision must not lose an item that a ray only just touches, however far out or long the ray is.
func TestARayThatEndsOnACornerFindsIt(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		var index Index
		centre := geom.Dir(360 * random.Float64()).Scale(math.Pow(10, 6*random.Float64()))
		var items []geom.Rect
		for id := range int32(100) {
			items = append(items, geom.Around(centre.Add(geom.V(50*random.Float64(), 50*random.Float64())), 0.001+random.Float64()))
			index.Add(id, items[id], 1)
		}
		for id, r := range items {
			s := Sweep{Dir: geom.Dir(360 * random.Float64()), Length: math.Pow(10, 4*random.Float64()-1), Half: geom.V(1e-8, 1e-8)}
			s.From = r.Max.AddScaled(s.Dir, -s.Length)
			found := false
			index.Along(&s, 1, func(met int32) { found = found || int(met) == id })
			if !found {
				t.Fatalf("%+v misses %v", s, r)
			}
		}
	}
}
