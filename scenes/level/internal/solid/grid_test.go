package solid

import (
	"math/rand/v2"
	"strings"
	"testing"

	"sightline/physics2d/geom"
)

// covers counts the walls that hold a point.
func covers(s Set, p geom.Vec) (n int) {
	for _, piece := range s.All() {
		if piece.Shape.Contains(piece.Pose, p) {
			n++
		}
	}
	return n
}

func merge(t *testing.T, g Grid) Set {
	t.Helper()
	s, err := g.Merge(&Tally{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Cell 2 is the left half of a cell, and 3 the top right quarter.
var stamps = []Set{{Boxes: []geom.Rect{{Min: geom.V(-0.5, -0.5), Max: geom.V(0, 0.5)}}}, {Boxes: []geom.Rect{{Max: geom.V(0.5, 0.5)}}}}

func TestMergeCoversEachQuarterOnceOrNotAtAll(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	quarters := [][4]int{{0, 0, 0, 0}, {1, 1, 1, 1}, {1, 0, 1, 0}, {0, 1, 0, 0}}
	for trial := range 100 {
		g := Grid{Origin: geom.V(-3, 2), Cell: geom.V(1, 1), Width: 1 + random.IntN(10), Stamps: stamps}
		for range g.Width * (1 + random.IntN(10)) {
			g.Cells = append(g.Cells, []uint16{0, 1, 1, 1, 2, 3}[random.IntN(2+trial%5)])
		}
		s := merge(t, g)
		for i, c := range g.Cells {
			for q, want := range quarters[c] {
				p := geom.V(-3+float64(i%g.Width)+0.25+float64(q%2)/2, 2-float64(i/g.Width)-0.25-float64(q/2)/2)
				if got := covers(s, p); got != want {
					t.Fatalf("trial %d: %v is in %d boxes, want %d", trial, p, got, want)
				}
			}
		}
	}
}

func TestMergeGivesFewBoxes(t *testing.T) {
	for picture, want := range map[string]int{"1111 1111": 1, "1111 1001 1001 1111": 4, "1112 1112": 1, "010 111 010": 3, "2 2 2": 1} {
		rows := strings.Fields(picture)
		g := Grid{Cell: geom.V(1, 1), Width: len(rows[0]), Stamps: stamps}
		for _, c := range strings.Join(rows, "") {
			g.Cells = append(g.Cells, uint16(c-'0'))
		}
		if s := merge(t, g); s.Len() != want {
			t.Errorf("%s gives %d boxes, want %d", picture, s.Len(), want)
		}
	}
}

func TestNeighboursLeaveNoCrackOnAwkwardLattices(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 20_000 {
		step := float64(1+random.IntN(50)) / float64(1+random.IntN(50))
		at := lines(float64(random.IntN(60_000))/3, step, 30)
		i := 1 + random.IntN(28)
		left, leftSize := span(at[0], at[i])
		right, rightSize := span(at[i], at[30])
		if gap := (right - rightSize/2) - (left + leftSize/2); gap > 0 || gap < -2e-7 {
			t.Fatalf("boxes that meet at %v are %v apart", at[i], gap)
		}
	}
}

func TestMergeRefusesTooManyColliders(t *testing.T) {
	g := Grid{Cell: geom.V(1, 1), Width: 1501, Cells: make([]uint16, 1501*1500)}
	for i := range g.Cells {
		g.Cells[i] = uint16(i % 2)
	}
	if _, err := g.Merge(&Tally{}); err == nil || !strings.Contains(err.Error(), "limit of 1000000 colliders") {
		t.Errorf("error %v", err)
	}
}
