package level

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
)

func bigMap(side int, tile func(x, y int) int) string {
	cells := make([]byte, 0, 2*side*side)
	for i := range side * side {
		cells = append(cells, byte('0'+tile(i%side, i/side)), ',')
	}
	return strings.Replace(testMap(tiles("A", "", string(cells))), `width="4" height="1"`, fmt.Sprintf(`width="%d" height="%[1]d"`, side), 1)
}

func noise(kinds int) func(x, y int) int {
	random := rand.New(rand.NewPCG(1, 2))
	return func(int, int) int { return 1 + random.IntN(kinds) }
}

func TestALargeGridIsWrittenAsTilesThatGiveTheSameWalls(t *testing.T) {
	next, want := noise(7), 0.0
	l := must(t)(openText(bigMap(100, func(x, y int) int {
		tile := next(x, y)
		want += []float64{0, 0, 100, 0, 10, 0, 100, 1}[tile]
		return tile
	}), Link{}))
	v, ok := l.Objects()[0].Get("tiles")
	var grid Tiles
	if problems := setting.Decode(setting.Of[Tiles](), v, setting.Names{}, &grid); !ok || len(problems) > 0 {
		t.Fatal(ok, problems)
	}
	walls, err := grid.Colliders()
	if diff := cmp.Diff(l.Walls(), walls); err != nil || diff != "" || area(l) != want/100 {
		t.Errorf("area %v, want %v; %v %.500s", area(l), want/100, err, diff)
	}
}

func TestTilesErrors(t *testing.T) {
	metre := geom.V(1, 1)
	for want, grid := range map[string]Tiles{
		"row 2 has 'x' in column 3":    {Size: metre, Rows: []string{"#", ". x"}},
		"a cell's width and height":    {Size: geom.V(1, 0)},
		"a shape's name must be":       {Size: metre, Shapes: setting.Map[[]Part]{{Name: "ab"}}},
		"10000x10000 is more than the": {Size: metre, Rows: append(make([]string, 9999), strings.Repeat("#", 10000))},
	} {
		if _, err := grid.Colliders(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func BenchmarkImportAMillionTiles(b *testing.B) {
	rooms := func(x, y int) int {
		if x%10 == 0 && y%10 != 5 || y%10 == 0 && x%10 != 5 {
			return 2
		}
		return 1
	}
	for _, c := range []struct {
		name string
		tile func(x, y int) int
	}{{"rooms", rooms}, {"noise", noise(2)}, {"noise with shapes", noise(7)}} {
		text := bigMap(1000, c.tile)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				l := must(b)(openText(text, Link{}))
				area(l)
				b.ReportMetric(float64(l.Report.Colliders), "colliders")
			}
		})
	}
}
