package level

import (
	"encoding/json"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/tilemap"
)

// realMaps holds maps from public games and libraries, with facts.json from a separate reader. It is not part of the
// repository.
const realMaps = "../../../shared/levels/"

type counts = map[string]int

type layerFacts struct {
	Name                                         string
	Offset                                       [2]float64
	Hidden                                       bool
	Props                                        map[string]string
	NonEmpty, Flipped, CellsWithShapes           int
	Count, Rotated, Templated, WithTileShapes    int
	Bounds                                       []int
	Shapes, TileProps, TileClass, Kinds, Classes counts
	Names                                        counts
}

type mapFacts struct {
	Tile   [2]float64
	Layers []layerFacts
	Levels []struct {
		Name     string
		Px       geom.Vec
		Entities counts
		IntGrids []struct {
			Name     string
			Size     [2]int
			NonEmpty int
		}
	}
}

func readFacts(t *testing.T) (facts map[string]mapFacts) {
	raw, err := os.ReadFile(realMaps + "facts.json")
	if err != nil {
		t.Skip("the real maps are not here")
	}
	if err := json.Unmarshal(raw, &facts); err != nil || len(facts) != 16 {
		t.Fatalf("%d maps, %v", len(facts), err)
	}
	return facts
}

func kindOf(o tilemap.Object) string {
	left, right := false, false
	for i, p := range o.Points {
		q, r := o.Points[(i+1)%len(o.Points)], o.Points[(i+2)%len(o.Points)]
		turn := q.Sub(p).Cross(r.Sub(q))
		left, right = left || turn > 0, right || turn < 0
	}
	if o.Kind == tilemap.Polygon && left && right {
		return "concave polygon"
	}
	return []string{"rect", "ellipse", "capsule", "point", "polygon", "polyline", "text", "tile object"}[o.Kind]
}

func factsOf(m *tilemap.Map, l *tilemap.Layer) layerFacts {
	f := layerFacts{
		Name: l.Path(), Offset: [2]float64{l.Offset.X, l.Offset.Y}, Hidden: l.Hidden, Props: map[string]string{}, Count: len(l.Objects),
		Shapes: counts{}, TileProps: counts{}, TileClass: counts{}, Kinds: counts{}, Classes: counts{}, Names: counts{},
	}
	count := func(n *int, yes bool) {
		if yes {
			*n++
		}
	}
	for _, p := range l.Properties {
		f.Props[p.Name] = p.Value
	}
	var bounds image.Rectangle
	for at, c := range l.Cells() {
		tile := m.Tiles[c.Index()]
		bounds = bounds.Union(image.Rect(0, 0, 1, 1).Add(at))
		f.Bounds = []int{bounds.Min.X, bounds.Min.Y, bounds.Max.X - 1, bounds.Max.Y - 1}
		f.NonEmpty++
		f.TileClass[tile.Class]++
		count(&f.Flipped, c&tilemap.Flips != 0)
		count(&f.CellsWithShapes, len(tile.Shapes) > 0)
		for _, s := range tile.Shapes {
			f.Shapes[kindOf(s)]++
		}
		for _, p := range tile.Properties {
			f.TileProps[p.Name+"="+p.Value]++
		}
	}
	for _, o := range l.Objects {
		f.Kinds[kindOf(o)]++
		f.Names[o.Name]++
		count(&f.Rotated, o.Rotation != 0)
		count(&f.Templated, o.Inherits != nil)
		count(&f.Flipped, o.Cell&tilemap.Flips != 0)
		tile := &tilemap.Tile{}
		if o.Kind == tilemap.TileObject {
			tile = m.Tiles[o.Cell.Index()]
		}
		count(&f.WithTileShapes, len(tile.Shapes) > 0)
		if o.Class != tile.Class { // the facts count an object's own class, not its tile's
			f.Classes[o.Class]++
		}
	}
	delete(f.TileClass, "")
	delete(f.Names, "")
	return f
}

func TestRealMapsAgreeWithTheFacts(t *testing.T) {
	for name, want := range readFacts(t) {
		t.Run(name, func(t *testing.T) {
			m := must(t)(Open(Link{Source: Source{File: realMaps + name}}, nil, nil)).m
			if want.Levels != nil {
				checkLDtkFacts(t, name, want)
				return
			}
			if name == "rs-tiled/templates/example.tmx" {
				// The facts look these figures' tile up in the map's tileset. It is in the template's, which has no shapes.
				want.Layers[1].WithTileShapes = 0
			}
			var got []layerFacts
			for _, l := range m.Layers {
				if l.Kind != tilemap.ImageLayer {
					got = append(got, factsOf(m, l))
				}
			}
			if diff := cmp.Diff(want.Layers, got, cmpopts.EquateEmpty()); diff != "" || m.Unit != want.Tile[0] {
				t.Errorf("tiles of %v px; layers (-want +got):\n%s", m.Unit, diff)
			}
		})
	}
}

func checkLDtkFacts(t *testing.T, name string, facts mapFacts) {
	for _, want := range facts.Levels {
		l := must(t)(Open(Link{Source: Source{realMaps + name, want.Name}}, nil, nil))
		entities := counts{}
		for _, layer := range l.m.Layers {
			for _, o := range layer.Objects {
				entities[o.Class]++
			}
		}
		grid := want.IntGrids[0]
		i := slices.IndexFunc(l.m.Layers, func(l *tilemap.Layer) bool { return l.Name == grid.Name })
		if !cmp.Equal(entities, want.Entities) || l.m.Bounds.Size() != want.Px || len(l.Report.Levels) != len(facts.Levels) ||
			l.m.Layers[i].Chunks[0].Size() != image.Pt(grid.Size[0], grid.Size[1]) || area(l) != float64(grid.NonEmpty) {
			t.Errorf("%s: entities %v, bounds %v, area %v; want %+v", want.Name, entities, l.m.Bounds, area(l), want)
		}
	}
}

func TestRealMapsHaveTheWallsTheirGamesUse(t *testing.T) {
	readFacts(t)
	for _, c := range []struct{ name, chosen, want string }{
		{"tiled/orthogonal-outside.tmx", "", "[]"},
		{"tiled/sticker-knight/map/sandbox.tmx", "", "[{bodyType=static ground 16} {bodyType=static bounds 2}]"},
		{"rs-tiled/tiled_base64_gzip.tmx", "Tile Layer 1", "[{chosen layer Tile Layer 1 161}]"},
		{"rs-tiled/tiled_base64_zstandard.tmx", "Tile Layer 1", "[{chosen layer Tile Layer 1 161}]"},
		{"rs-tiled/tiled_base64_zlib_infinite.tmx", "Ground", "[{chosen layer Ground 273}]"},
		{"rs-tiled/templates/example.tmx", "", "[{tile shapes Tile Layer 1 7229}]"},
		{"bevy_ecs_tiled/maps/orthogonal/group_layers.tmx", "", "[{layer named collision Parent/Intermediate/Collisions 7} {tile shapes Parent/Tile Layer 1 56}]"},
		{"flame/map.tmx", "Sky tiles", "[{chosen layer Background/Sky tiles 21}]"},
		{"sti/tmx/objects.tmx", "", "[{property collidable Object Layer 1 33}]"},
		{"dottiled/map-with-many-layers.tmj", "", "[]"},
		{"kidscancode/maps/level1.tmx", "", "[{named wall Obstacles 58}]"},
		{"dungeon-crawler/tiles/dungeon-01.json", "", "[{property collides Walls 182}]"},
		{"darkness_dungeon/map.json", "", "[{tile shapes mapa 226} {tile shapes decorations 19}]"},
		{"tuxemon/maps/spyder_dojo3.tmx", "", "[{class collision Collisions 13}]"},
		{"ldtk/Typical_TopDown_example.ldtk", "", "[{IntGrid value wall World_Level_0/Collisions 200} " +
			"{IntGrid value wall World_Level_1/Collisions 90} {IntGrid value wall World_Level_2/Collisions 73}]"},
		{"ldtk/SeparateLevelFiles.ldtk", "", "[{IntGrid value wall World_Level_0/IntGrid 18} " +
			"{IntGrid value wall World_Level_1/IntGrid 20} {IntGrid value wall World_Level_2/IntGrid 13}]"},
	} {
		link := Link{Source: Source{File: realMaps + c.name}}
		if c.chosen != "" {
			link.Walls = []string{c.chosen}
		}
		l := must(t)(Open(link, nil, nil))
		if got := fmt.Sprint(l.Report.Matches); got != c.want {
			t.Errorf("%s: %s, want %s", c.name, got, c.want)
		}
		if c.chosen != "" && area(l) != float64(l.Report.Matches[0].Count) {
			t.Errorf("%s: area %v", c.name, area(l))
		}
		if sampled := sampleArea(l); math.Abs(area(l)-sampled) > 0.01*sampled {
			t.Errorf("%s: area %v, but sampling gives %v", c.name, area(l), sampled)
		}
	}
}

// sampleArea throws points at each wall, and counts those that no earlier wall holds.
func sampleArea(l *Level) (sum float64) {
	const side = 20
	random, walls := rand.New(rand.NewPCG(1, 1)), l.Walls()
	for i, w := range walls {
		b := w.Shape.Bounds(w.Offset)
		for k := range side * side {
			p := b.Min.Add(geom.V((float64(k%side)+random.Float64())*b.Size().X/side, (float64(k/side)+random.Float64())*b.Size().Y/side))
			if solidAt(walls[i:i+1], p) && !solidAt(walls[:i], p) {
				sum += b.Size().X * b.Size().Y / side / side
			}
		}
	}
	return sum
}
