package level

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// The tiles of testMap: 1 is plain, 2 collides, 3 does not, 4 has a shape on its top left, 5 has both a shape and
// false, 6 has the class Wall, and 7 has a shape that is marked false beside one that is not.
const testTiles = `<tileset firstgid="1" tilewidth="10" tileheight="10">
<tile id="1"><properties><property name="Collides" type="bool" value="true"/></properties></tile>
<tile id="2"><properties><property name="collides" type="bool" value="false"/></properties></tile>
<tile id="3"><objectgroup><object width="5" height="2"/></objectgroup></tile>
<tile id="4"><properties><property name="solid" value="no"/></properties><objectgroup><object width="5" height="2"/></objectgroup></tile>
<tile id="5" type="Wall"/>
<tile id="6"><objectgroup><object width="1" height="1"/><object width="9" height="9">
<properties><property name="solid" value="false"/></properties></object></objectgroup></tile>
</tileset>`

func testMap(body string) string {
	return `<map width="4" height="1" tilewidth="10" tileheight="10">` + testTiles + body + `</map>`
}

func tiles(name, inside, cells string) string {
	return `<layer name="` + name + `">` + inside + `<data encoding="csv">` + cells + `</data></layer>`
}

func objects(name, inside string) string {
	return `<objectgroup name="` + name + `">` + inside + `</objectgroup>`
}

func property(name, value string) string {
	return `<properties><property name="` + name + `" value="` + value + `"/></properties>`
}

// square is an object that covers cell x.
func square(x int, attrs, inside string) string {
	return fmt.Sprintf(`<object id="%d" x="%d" width="10" height="10" %s>%s</object>`, x+1, 10*x, attrs, inside)
}

func openText(text string, link Link, archetypes ...string) (*Level, error) {
	link.File = "a.tmx"
	return Open(link, archetypes, func(path string) ([]byte, error) {
		if path != link.File {
			return nil, fs.ErrNotExist
		}
		return []byte(text), nil
	})
}

func must(t testing.TB) func(*Level, error) *Level {
	return func(l *Level, err error) *Level {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return l
	}
}

func area(l *Level) float64 {
	a, _ := l.SolidArea()
	return a
}

func solidAt(walls []physics2d.Collider, p geom.Vec) bool {
	return slices.ContainsFunc(walls, func(c physics2d.Collider) bool { return c.Shape.Contains(c.Offset, p) })
}

func TestWallRules(t *testing.T) {
	for _, c := range []struct {
		name, body string
		chosen     []string
		area       float64
		matches    string
	}{
		{"tile property", tiles("A", "", "1,2,3,2"), nil, 2, "[{property collides A 2}]"},
		{"tile shapes", tiles("A", "", "4,5,7,1"), nil, 0.11, "[{tile shapes A 2}]"},
		{"tile class", tiles("A", "", "6,1,0,0"), nil, 1, "[{named wall A 1}]"},
		{"layer property", tiles("A", property("COLLIDABLE", "True"), "1,3,0,4"), nil, 1.1, "[{property collidable A 2}]"},
		{"layer says false", tiles("Collision", property("solid", "0"), "1,2,4,6"), nil, 0, "[]"},
		{"layer name", tiles("Collisions 2", "", "1,1,3,0"), nil, 2, "[{layer named collision Collisions 2 2}]"},
		{"negated layer name", tiles("NoCollision", "", "1,1,1,1"), nil, 0, "[]"},
		{"hidden group class", `<group name="G" class="collision" visible="0">` + tiles("A", "", "1,0,0,0") + `</group>`, nil, 1, "[{layer named collision G/A 1}]"},
		{"object class", objects("A", square(0, `type="Collision-line"`, "")+square(1, `type="event"`, "")), nil, 1, "[{class collision A 1}]"},
		{"object name", objects("A", square(0, `name="WALL 3"`, "")+square(1, `name="wall torch"`, "")), nil, 1, "[{named wall A 1}]"},
		{"object says false", objects("Collision", square(0, `name="wall"`, property("solid", "false"))+square(1, "", "")), nil, 1, "[{layer named collision Collision 1}]"},
		{"object overrules layer", objects("A", property("solid", "false")+square(0, "", property("solid", "true"))+square(1, `name="wall"`, "")), nil, 1, "[{property solid A 1}]"},
		{"body type", objects("A", square(0, "", property("bodytype", "Static"))+square(1, `name="wall"`, property("bodyType", "dynamic"))), nil, 1, "[{bodyType=static A 1}]"},
		{"tile objects", objects("A", square(0, `gid="2"`, "")+square(1, `gid="4"`, "")+square(2, `gid="4" name="coin"`, "")+square(3, `gid="2"`, property("solid", "false"))), nil, 1.1, "[{property collides A 1} {tile shapes A 1}]"},
		{"marks combine and overlap", tiles("A", "", "2,4,4,0") + tiles("B", "", "4,2,7,2") + objects("C", square(0, `name="wall"`, "")), nil, 3.1,
			"[{property collides A 1} {tile shapes A 2} {property collides B 2} {tile shapes B 2} {named wall C 1}]"},
		{"fallback", tiles("Walls", "", "1,1,3,0") + objects("Obstacles", square(3, "", "")+square(2, `name="player"`, "")), nil, 3,
			"[{layer name (fallback) Walls 2} {layer name (fallback) Obstacles 1}]"},
		{"no fallback beside a mark", tiles("Walls", "", "1,1,1,1") + objects("A", square(0, `name="wall"`, "")), nil, 1, "[{named wall A 1}]"},
		{"chosen", tiles("Art", "", "1,3,0,0") + tiles("B", "", "2,2,2,2"), []string{"art"}, 2, "[{chosen layer Art 2}]"},
		{"chosen by path", `<group name="G">` + tiles("A", "", "1,0,0,0") + `</group>` + tiles("A", "", "0,1,0,0"), []string{"g/a"}, 1, "[{chosen layer G/A 1}]"},
		{"chosen group and layer", `<group name="G">` + tiles("A", "", "1,0,0,0") + `</group>` + tiles("B", "", "0,1,0,0"), []string{"G", "B"}, 2, "[{chosen layer G/A 1} {chosen layer B 1}]"},
	} {
		l := must(t)(openText(testMap(c.body), Link{Walls: c.chosen}))
		if matches := fmt.Sprint(l.Report.Matches); area(l) != c.area || matches != c.matches {
			t.Errorf("%s: area %v by %s, want %v by %s", c.name, area(l), matches, c.area, c.matches)
		}
	}
}

func TestFlippedTileShapes(t *testing.T) {
	// The point (4, 1) of the tile, after the diagonal (1), vertical (2) and horizontal (4) flips.
	moved := []geom.Vec{{X: 4, Y: 1}, {X: 1, Y: 4}, {X: 4, Y: 9}, {X: 1, Y: 6}, {X: 6, Y: 1}, {X: 9, Y: 4}, {X: 6, Y: 9}, {X: 9, Y: 6}}
	for flips := range moved {
		text := testMap(`<group offsetx="3" offsety="-20">` + tiles("A", "", fmt.Sprint("0,", uint32(flips)<<29+4, ",0,0")) + `</group>`)
		walls := must(t)(openText(text, Link{})).Walls()
		for i, p := range moved {
			if got := solidAt(walls, geom.V(1.3+p.X/10, 2-p.Y/10)); got != (i == flips) {
				t.Errorf("with flips %d, solid at %v is %v", flips, p, got)
			}
		}
	}
}

func TestObjectShapes(t *testing.T) {
	for _, c := range []struct {
		object  string
		kind    geom.Kind
		area    float64
		in, out geom.Vec
	}{
		{`x="10" y="20" width="30" height="10">`, geom.Box, 3, geom.V(3.9, -2.9), geom.V(3.9, -1.9)},
		{`x="10" width="30" height="10" rotation="90">`, geom.Box, 3, geom.V(0.5, -2.9), geom.V(1.5, -0.5)},
		{`width="30" height="10" rotation="45">`, geom.Box, 3, geom.V(1.8, -2), geom.V(2, -1.8)},
		{`width="20" height="20"><ellipse/>`, geom.Circle, math.Pi, geom.V(1, -0.1), geom.V(0.1, -0.1)},
		{`width="40" height="10" rotation="90"><ellipse/>`, geom.Polygon, math.Pi, geom.V(-0.5, -3.9), geom.V(-0.1, -3.9)},
		{`width="10" height="30"><capsule/>`, geom.Polygon, 2 + math.Pi/4, geom.V(0.1, -2.5), geom.V(0.1, -2.9)},
		{`><polygon points="0,0 20,0 20,10 10,10 10,20 0,20 0,0"/>`, geom.Polygon, 3, geom.V(0.5, -1.5), geom.V(1.5, -1.5)},
		{`y="10"><polyline points="0,0 20,0 20,20"/>`, geom.Polyline, 0, geom.V(1, -1), geom.V(1.5, -1.5)},
		{`><polygon points="0,0 10,0 20,0"/>`, geom.Polyline, 0, geom.V(1, 0), geom.V(1, -1)},
		{`x="10" height="20">`, geom.Polyline, 0, geom.V(1, -1), geom.V(1.1, -1)},
		{`gid="1" y="10" width="20" height="30">`, geom.Box, 6, geom.V(1.9, 1.9), geom.V(1, -1.1)},
		{`gid="1" y="10">`, geom.Box, 1, geom.V(0.9, -0.1), geom.V(0.9, 0.1)},
		{`gid="2147483652" width="20" height="20" rotation="90">`, geom.Box, 0.4, geom.V(1.8, -1.5), geom.V(1.8, -0.5)},
	} {
		l := must(t)(openText(testMap(objects("Collision", "<object "+c.object+"</object>")), Link{}))
		walls := l.Walls()
		if len(walls) != 1 || walls[0].Shape.Kind != c.kind || math.Abs(area(l)-c.area) > 0.0004*c.area || !solidAt(walls, c.in) || solidAt(walls, c.out) {
			t.Errorf("%s gives area %v: %v", c.object, area(l), walls)
		}
	}
}

func TestWallsOfNoSizeAreLeftOutWithAWarning(t *testing.T) {
	l := must(t)(openText(testMap(objects("Collision", `<object/><object><ellipse/></object><object><point/></object>`+square(0, "", ""))), Link{}))
	if l.Report.Colliders != 1 || fmt.Sprint(l.Report.Warnings) != `["Collision" has walls of no size, which are left out: 2]` {
		t.Errorf("got %+v", l.Report)
	}
}

func TestOblongTilesKeepTheirProportions(t *testing.T) {
	l := must(t)(openText(strings.Replace(testMap(tiles("A", "", "2,2,0,0")), `tileheight="10"`, `tileheight="5"`, 1), Link{}))
	if area(l) != 1 || len(l.Report.Warnings) != 1 {
		t.Errorf("area %v, warnings %q", area(l), l.Report.Warnings)
	}
}

func TestFarApartChunks(t *testing.T) {
	chunk := func(at int) string {
		return fmt.Sprintf(`<chunk x="%d" y="%[1]d" width="2" height="1">2,2</chunk>`, at)
	}
	l := must(t)(openText(testMap(tiles("A", "", chunk(-100_000)+chunk(100_000))), Link{}))
	if area(l) != 4 || !solidAt(l.Walls(), geom.V(100_001.5, -100_000.5)) {
		t.Errorf("got %v", l.Walls())
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		body string
		link Link
		want string
	}{
		{tiles("Ground", "", "1,1,0,0"), Link{Walls: []string{"Grund"}}, "a.tmx: there is no layer \"Grund\" (did you mean \"Ground\"?); its layers are:\n  \"Ground\"  tiles: 2"},
		{"", Link{Source: Source{Level: "x"}}, "a.tmx: a Tiled map is one level"},
		{objects("Collision", `<object id="7"><polygon points="0,0 9,9 9,0 0,9"/></object>`), Link{}, "a.tmx:9: object 7 cannot be a wall: the polygon crosses itself"},
		{objects("Collision", `<object x="1e8" width="5" height="5"/>`), Link{}, "a.tmx:9: this reaches beyond the limit of 500000 m"},
	} {
		if _, err := openText(testMap(c.body), c.link); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
	_, err := openText(testMap(`<tileset firstgid="9" source="b.tsx"/>`), Link{})
	if e, ok := errors.AsType[*Error](err); !ok || !errors.Is(err, fs.ErrNotExist) || !slices.Equal(e.Files, []string{"a.tmx", "b.tsx"}) {
		t.Errorf("got %#v", err)
	}
}

func TestActors(t *testing.T) {
	point := func(id, x int, attrs, inside string) string {
		return fmt.Sprintf(`<object id="%d" x="%d" %s>%s<point/></object>`, id, x, attrs, inside)
	}
	line := func(id int, attrs string) string {
		return fmt.Sprintf(`<object id="%d" x="100" %s><polyline points="0,0 0,20"/></object>`, id, attrs)
	}
	const patrol = "patrol: {mode: ping-pong, points: [[10, 0], [10, -2]]}"
	mapping := setting.Map[string]{{Name: "Goblin", Value: "enemy"}, {Name: "npc", Value: "none"}}
	for body, want := range map[string]string{
		point(1, 10, `name="PlayerStart" rotation="90"`, ""):                         "{id: playerstart, archetype: player, at: [1, 0], facing: -90}",
		point(1, 0, `name="Mr. Ö" type="Guard"`, property("direction", "up")):        "{id: mr-ö, archetype: guard, at: [0, 0], facing: 90}",
		square(1, `type="enemy_spawn"`, ""):                                          "{id: enemy_spawn-2, archetype: enemy, at: [1.5, -0.5]}",
		point(4, 0, `name="goblin"`, "") + point(9, 10, `name="Goblin"`, ""):         "{id: goblin-4, archetype: enemy, at: [0, 0]} {id: goblin-9, archetype: enemy, at: [1, 0]}",
		point(1, 0, `name="eye" type="Camera"`, ""):                                  "{id: eye, archetype: camera, at: [0, 0]}",
		point(1, 0, `type="NPC"`, "") + point(2, 0, `name="guard tower"`, ""):        "",
		line(5, `name="guard" type="Character"`):                                     "{id: guard-5, archetype: guard, at: [10, 0], facing: -90, " + patrol + "}",
		line(5, `name="Patrol 1"`):                                                   "{id: patrol-1, archetype: guard, at: [10, 0], facing: -90, " + patrol + "}",
		line(5, `type="patrol"`) + point(1, 95, `name="a" type="guard"`, ""):         "{id: a, archetype: guard, at: [9.5, 0], " + patrol + "}",
		line(5, `name="N"`) + point(1, 0, `type="guard"`, property("Route", "n")):    "{id: guard-1, archetype: guard, at: [0, 0], " + patrol + "}",
		`<object id="1" type="guard"><polygon points="0,0 10,0 0,10"/></object>`:     "{id: guard-1, archetype: guard, at: [0, 0], patrol: [[0, 0], [1, 0], [0, -1]]}",
		`<object id="1" name="gate" type="door" width="20" height="5"></object>`:     "{id: gate, archetype: door, at: [1, -0.25], shape: {box: [2, 0.5]}}",
		line(5, `name="guard"`) + point(1, 0, `type="guard"`, property("path", "5")): "{id: guard-1, archetype: guard, at: [0, 0], " + patrol + "}",
	} {
		l := must(t)(openText(testMap(objects("A", body)), Link{Archetypes: mapping}, "camera"))
		if got := strings.Trim(fmt.Sprint(l.Objects()), "[]"); got != want {
			t.Errorf("%s\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestLDtk(t *testing.T) {
	for _, c := range []struct {
		level string
		walls []string
		area  float64
		in    []geom.Vec
		warns string
	}{
		{"", nil, 15.25, []geom.Vec{{X: 2.5, Y: -1.5}, {X: 5.2, Y: -2.2}, {X: -3.5, Y: -10.5}}, "Castle/Cellar, Road/Yard, Road/Bridge, Well/Top"},
		{"hall", nil, 14.25, []geom.Vec{{X: 0.5, Y: -0.5}}, "its other values are not walls: water"},
		{"Hall", []string{"Collisions"}, 15, []geom.Vec{{X: 2.5, Y: -1.5}}, ""},
		{"Hall", []string{"Collisions:Water"}, 1, []geom.Vec{{X: 2.5, Y: -1.5}}, ""},
		{"Hall", []string{"Floor"}, 2, []geom.Vec{{X: 1.5, Y: -1.5}}, ""},
		{"Cellar", nil, 1, []geom.Vec{{X: 0.5, Y: -0.5}}, ""},
		{"Road/Yard", nil, 1, []geom.Vec{{X: 0.5, Y: -0.5}}, ""},
		{"Road", nil, 2, []geom.Vec{{X: 0.5, Y: -0.5}, {X: 4.5, Y: -0.5}}, ""},
		{"Well", nil, 2, []geom.Vec{{X: 0.5, Y: -0.5}, {X: 0.5, Y: -3.5}}, ""},
	} {
		l := must(t)(Open(Link{Source: Source{"testdata/keep.ldtk", c.level}, Walls: c.walls}, nil, nil))
		warnings := strings.Join(l.Report.Warnings, "\n")
		if area(l) != c.area || slices.ContainsFunc(c.in, func(p geom.Vec) bool { return !solidAt(l.Walls(), p) }) ||
			!strings.Contains(warnings, c.warns) || c.warns == "" && warnings != "" {
			t.Errorf("%s %v: area %v, walls %v, warnings %q", c.level, c.walls, area(l), l.Walls(), warnings)
		}
	}
	l := must(t)(Open(Link{Source: Source{"testdata/keep.ldtk", "Hall"}}, nil, nil))
	want := "[{id: player, archetype: player, at: [1.5, -1.5]} " +
		"{id: guard-bb02, archetype: guard, at: [2.5, -2.5], patrol: {mode: ping-pong, points: [[2.5, -2.5], [4.5, -2.5], [4.5, -1.5]]}} " +
		"{id: door-cc03, archetype: door, at: [5.5, -2], shape: {box: [1, 2]}, door: {open: true}}]"
	if got := fmt.Sprint(l.Objects()[:3]); got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
	if got := fmt.Sprint(l.Files()); got != "[testdata/keep.ldtk testdata/keep/Hall.ldtkl]" {
		t.Errorf("files %s", got)
	}
}

func TestLDtkErrors(t *testing.T) {
	for _, c := range []struct{ file, level, old, new, want string }{
		{"keep.ldtk", "Yard", "", "", `keep.ldtk: several levels are called "Yard"; pick one of Castle/Yard, Road/Yard`},
		{"keep.ldtk", "Hal", "", "", `keep.ldtk: there is no level "Hal" (did you mean "Castle/Hall"?)`},
		{"keep/Hall.ldtkl", "", "", "", "keep/Hall.ldtkl:2: this is one level of an LDtk project"},
		{"keep.ldtk", "", "Hall.ldtkl", "Gone.ldtkl", `keep.ldtk:3: cannot read the level file "keep/Gone.ldtkl"`},
		{"keep.ldtk", "", `"__cWid": 2`, `"__cWid": 3`, "keep.ldtk:5: the data has 2 cells, but its width and height call for 3"},
		{"keep.ldtk", "", `"__cWid": 2`, `"__cWid": 1e9`, "keep.ldtk:5: with these 1000000000x1 cells"},
		{"keep.ldtk", "", `"Free"`, `"Spiral"`, `keep.ldtk:3: unknown worldLayout "Spiral"`},
	} {
		_, err := Open(Link{Source: Source{c.file, c.level}}, nil, func(path string) ([]byte, error) {
			raw, err := os.ReadFile("testdata/" + path)
			return []byte(strings.ReplaceAll(string(raw), c.old, c.new)), err
		})
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}

func TestDetect(t *testing.T) {
	for text, want := range map[string]bool{
		`{"tilewidth": 8, "layers": []}`: true, `{"jsonVersion": "1.5.3"}`: true,
		`{"sightline": 1, "caption": "tilewidth"}`: false, `{"time": 1}`: false,
	} {
		if got := Detect("a.JSON", func(string) ([]byte, error) { return []byte(text), nil }); got != want {
			t.Errorf("%s is a level: %v", text, got)
		}
	}
}

func TestWhatCannotBeUsedIsWarnedOf(t *testing.T) {
	text := testMap(objects("Things", square(0, `name="goblin"`, "")+square(1, `name="guard"`, property("facing", "sideways"))+
		square(2, `name="sentry"`, property("patrol", "yard"))+square(3, `name="hero"`, property("facing", "North-West"))+
		square(4, "", property("Collision", "true"))))
	l := must(t)(openText(text, Link{Archetypes: setting.Map[string]{{Name: "gobln", Value: "guard"}}}))
	want := []string{
		`no object has the class, name or layer "gobln" (did you mean "goblin"?), so none gets the archetype guard from it`,
		`object 2 has the facing "sideways", which is neither degrees nor a direction such as left or north`,
		`object 3 has the patrol "yard", but no line has that name, so it stands still`,
	}
	if !slices.Equal(l.Report.Warnings, want) || !strings.Contains(fmt.Sprint(l.Objects()), "facing: 135") || area(l) != 1 {
		t.Errorf("warnings %q, objects %v", l.Report.Warnings, l.Objects())
	}
}
