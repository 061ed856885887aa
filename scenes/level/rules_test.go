package level

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sightline/physics2d/geom"
)

// folder writes files, given as names and texts in turn, and returns the path of the first.
func folder(t *testing.T, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(files[i+1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, files[0])
}

func openFolder(t *testing.T, files ...string) *Level {
	t.Helper()
	return must(t)(Open(Link{Source: Source{File: folder(t, files...)}}, nil, nil))
}

func listed(l *Level) string {
	return strings.TrimSuffix(strings.TrimPrefix(fmt.Sprint(l.Objects()), "["), "]")
}

// project is an LDtk project with cells of 10 pixels and a level for each list of layers, side by side.
func project(defs string, levels ...string) string {
	for i, layers := range levels {
		levels[i] = fmt.Sprintf(`{"identifier": "L%d", "worldX": %d, "pxWid": 40, "pxHei": 10, "layerInstances": [%s]}`, i, 40*i, layers)
	}
	return `{"jsonVersion": "1.5.3", "defaultGridSize": 10, "defs": {` + defs + `}, "levels": [` + strings.Join(levels, ",") + `]}`
}

func intGrid(name, cells string) string {
	return `{"__identifier": "` + name + `", "__type": "IntGrid", "__cWid": 4, "__cHei": 1, "layerDefUid": 1, "intGridCsv": [` + cells + `]}`
}

func entities(list string) string {
	return `{"__identifier": "Things", "__type": "Entities", "entityInstances": [` + list + `]}`
}

func TestAnIntGridsDefinitionSaysWhichValuesAreWalls(t *testing.T) {
	const grouped = `"layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 1, "identifier": "%s"}, {"uid": 2, "identifier": "liquids"}],
		"intGridValues": [{"value": 1, "identifier": "brick", "groupUid": 1}, {"value": 2, "groupUid": 1}, {"value": 3, "identifier": "lava", "groupUid": 2}]}]`
	const named = `"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "Wall"}, {"value": 2, "identifier": "pond"}]}]`
	for _, c := range []struct {
		name, text string
		chosen     []string
		area       float64
	}{
		{"a group of walls", project(fmt.Sprintf(grouped, "Walls"), intGrid("Collisions", "1,2,3,3")), nil, 2},
		{"in a layer of any name", project(fmt.Sprintf(grouped, "solid"), intGrid("Ground", "1,3,3,3")), nil, 1},
		{"no group of walls", project(fmt.Sprintf(grouped, "stuff"), intGrid("Collisions", "1,2,3,0")), nil, 3},
		{"a chosen group", project(fmt.Sprintf(grouped, "Walls"), intGrid("Ground", "1,3,3,3")), []string{"Ground:Liquids"}, 3},
		{"a level with no wall", project(named, intGrid("Collisions", "1,2,0,0"), intGrid("Collisions", "2,2,2,2")), nil, 1},
	} {
		l := must(t)(Open(Link{Source: Source{File: folder(t, "a.ldtk", c.text)}, Walls: c.chosen}, nil, nil))
		if area(l) != c.area {
			t.Errorf("%s: area %v, want %v", c.name, area(l), c.area)
		}
	}
}

func TestTagsMarkWalls(t *testing.T) {
	const defs = `"tilesets": [{"uid": 2, "tileGridSize": 10, "enumTags": [{"enumValueId": "Wall", "tileIds": [0]},
		{"enumValueId": "Solid", "tileIds": [1]}, {"enumValueId": "Moss", "tileIds": [1, 2]}]}]`
	// The moss lies on the wall, and alone in the last cell.
	const placed = `[{"px": [0, 0], "src": [0, 0], "t": 0}, {"px": [0, 0], "src": [20, 0], "t": 2},
		{"px": [10, 0], "src": [10, 0], "t": 1}, {"px": [30, 0], "src": [20, 0], "t": 2}]`
	for _, layer := range []string{
		`{"__identifier": "Art", "__type": "Tiles", "__tilesetDefUid": 2, "gridTiles": ` + placed + `}`,
		strings.Replace(intGrid("Art", "1,1,1,1"), "{", `{"__tilesetDefUid": 2, "autoLayerTiles": `+placed+",", 1),
	} {
		l := openFolder(t, "a.ldtk", project(defs, layer+","+entities(`{"__tags": ["wall"], "px": [20, 0], "width": 5, "height": 10}`)))
		if area(l) != 2.5 || !solidAt(l.Walls(), geom.V(0.5, -0.5)) || solidAt(l.Walls(), geom.V(3.5, -0.5)) {
			t.Errorf("%s gives %v", layer, l.Walls())
		}
	}
}

func TestLDtkFieldsGiveAPatrol(t *testing.T) {
	for field, want := range map[string]string{
		`"patrol", "__type": "Point", "__value": {"cx": 3, "cy": 0}`:                                     "[[0.5, -0.5], [3.5, -0.5]]",
		`"Waypoints", "__type": "Array<EntityRef>", "__value": [{"entityIid": "b"}, {"entityIid": "a"}]`: "[[0.5, -0.5], [3, 0], [2, -1]]",
		`"lookAt", "__type": "Point", "__value": {"cx": 3, "cy": 0}`:                                     "null",
	} {
		l := openFolder(t, "a.ldtk", project("", entities(`{"iid": "a", "px": [20, 10]}, {"iid": "b", "px": [30, 0]},
			{"__identifier": "Guard", "width": 10, "height": 10, "fieldInstances": [{"__identifier": `+field+`}]}`)))
		if got, _ := l.Objects()[0].Get("patrol", "points"); got.String() != want {
			t.Errorf("%s gives %v", field, l.Objects())
		}
	}
}

func TestAnEntitysTileIsDrawnByItsRenderMode(t *testing.T) {
	// A tile of 10x10 in a box of 25x5 at the origin, with the pivot at the bottom right: source, place and size.
	for mode, want := range map[string]string{
		"Stretch":           "(0,0)-(10,10) 0,0 25x5",
		"FitInside":         "(0,0)-(10,10) 20,0 5x5",
		"Cover":             "(0,8)-(10,10) 0,0 25x5",
		"FullSizeCropped":   "(0,5)-(10,10) 15,0 10x5",
		"FullSizeUncropped": "(0,0)-(10,10) 15,-5 10x10",
		"Repeat":            "(0,0)-(10,5) 0,0 10x5; (0,0)-(10,5) 10,0 10x5; (0,0)-(5,5) 20,0 5x5",
		"NineSlice":         "(0,0)-(1,5) 0,0 1x5; (9,0)-(10,5) 24,0 1x5; (1,0)-(9,5) 1,0 8x5; (1,0)-(9,5) 9,0 8x5; (1,0)-(8,5) 17,0 7x5",
	} {
		l := openFolder(t, "a.ldtk", project(
			`"tilesets": [{"uid": 2}], "entities": [{"uid": 3, "tileRenderMode": "`+mode+`", "nineSliceBorders": [0, 1, 0, 1]}]`,
			entities(`{"defUid": 3, "px": [25, 5], "__pivot": [1, 1], "width": 25, "height": 5, "__tile": {"tilesetUid": 2, "w": 10, "h": 10}}`)))
		var got []string
		for _, s := range l.m.Layers[0].Sprites {
			got = append(got, fmt.Sprintf("%v %v,%v %vx%v", l.m.Tiles[s.Cell.Index()].Source, s.At.X, s.At.Y, s.Size.X, s.Size.Y))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: %q", mode, got)
		}
	}
}

const tiledProject = `{"propertyTypes": [
	{"type": "enum", "name": "Way", "storageType": "int", "values": ["up", "down", "left"]},
	{"type": "class", "name": "Brain", "members": [{"name": "beat", "type": "object", "value": 0}]},
	{"type": "class", "name": "guard", "members": [{"name": "facing", "type": "int", "propertyType": "Way", "value": 1}]},
	{"type": "class", "name": "crate", "members": [{"name": "solid", "type": "bool", "value": true}]}]}`

func TestAnObjectInheritsFromItsTemplateThenItsTileThenItsClass(t *testing.T) {
	tileset := `<tileset firstgid="1" tilewidth="10" tileheight="10"><tile id="0" type="guard">` + property("facing", "left") + `</tile>
		<tile id="1" type="guard"/><tile id="2">` + property("archetype", "npc") + `</tile>
		<tile id="3" type="door">` + property("open", "true") + `</tile><tile id="4" type="crate"/></tileset>`
	l := openFolder(t, "maps/a.tmx", `<map width="4" height="1" tilewidth="10" tileheight="10">`+tileset+tiles("Floor", "", "5,0,0,0")+objects("A",
		`<object name="own" template="t.tx">`+property("facing", "45")+`</object><object name="template" template="t.tx"/>
		<object name="tile" gid="1"/><object name="class" gid="2"/><object name="extra" gid="3"/><object name="gate" gid="4"/>`+
			square(2, `type="crate"`, ""))+`</map>`,
		"maps/t.tx", `<template>`+tileset+`<object gid="1">`+property("facing", "up")+`</object></template>`,
		"game.tiled-project", tiledProject)
	for i, want := range []string{"facing: 45", "facing: 90", "facing: 180", "facing: -90", "archetype: npc", "open: true"} {
		if got := l.Objects()[i].String(); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
	if area(l) != 2 || filepath.Base(l.Files()[1]) != "game.tiled-project" {
		t.Errorf("area %v, files %v", area(l), l.Files())
	}
}

func TestTiledsPropertyTypesAreReadAlikeInXMLAndJSON(t *testing.T) {
	const line, points = "points: [[2, 0], [2, -1]]", "points: [[0, 0], [1, 0], [1, -1]]"
	for _, c := range []struct{ name, xml, json, want, warnsXML, warnsJSON string }{
		{
			"enum", `name="facing" type="int" propertytype="Way" value="2">`, `"name": "facing", "type": "int", "propertytype": "Way", "value": 2`,
			"facing: 180", "value 2 of an enum", "value 2 of an enum",
		},
		{
			"list", `name="patrol" type="list"><item type="object" value="2"/><item type="object" value="3"/>`,
			`"name": "patrol", "type": "list", "value": [{"type": "object", "value": 2}, {"type": "object", "value": 3}]`, points, "", "",
		},
		{
			"class", `name="ai" type="class" propertytype="Brain"><properties><property name="beat" type="object" value="4"/></properties>`,
			`"name": "ai", "type": "class", "propertytype": "Brain", "value": {"beat": 4}`, line, "", "whether its ai.beat is the number 4 or the line",
		},
	} {
		xml := `<map tilewidth="10" tileheight="10"><objectgroup><object id="1" type="npc"><properties><property ` + c.xml + `</property></properties></object>
			<object id="2" x="10"/><object id="3" x="10" y="10"/><object id="4" x="20"><polyline points="0,0 0,10"/></object></objectgroup></map>`
		json := `{"tilewidth": 10, "tileheight": 10, "layers": [{"type": "objectgroup", "objects": [{"id": 1, "type": "npc", "properties": [{` + c.json + `}]},
			{"id": 2, "x": 10}, {"id": 3, "x": 10, "y": 10}, {"id": 4, "x": 20, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 10}]}]}]}`
		for text, warns := range map[string]string{xml: c.warnsXML, json: c.warnsJSON} {
			if l := openFolder(t, "a.tmx", text, "p.tiled-project", tiledProject); !strings.Contains(listed(l), c.want) || len(l.Report.Warnings) > 0 {
				t.Errorf("%s, with its project: %s, %q", c.name, listed(l), l.Report.Warnings)
			}
			l := openFolder(t, "a.tmx", text)
			warnings := strings.Join(l.Report.Warnings, "\n")
			if strings.Contains(listed(l), c.want) != (warns == "") || !strings.Contains(warnings, warns) || strings.Contains(listed(l), "facing: 2") {
				t.Errorf("%s, alone: %s, %q", c.name, listed(l), warnings)
			}
		}
	}
}

func TestABrokenProjectIsOnlyAWarning(t *testing.T) {
	l := openFolder(t, "a.tmx", testMap(tiles("A", "", "2,0,0,0")), "p.tiled-project", "{\n<<<<<<<")
	if area(l) != 1 || !strings.Contains(fmt.Sprint(l.Report.Warnings), "p.tiled-project:2: not valid JSON") {
		t.Errorf("got %+v", l.Report)
	}
}

func TestWallsFollowATilesOffsetAsTiledDrawsIt(t *testing.T) {
	picture, err := filepath.Abs("testdata/sheet.png")
	if err != nil {
		t.Fatal(err)
	}
	path := folder(t, "a.tmx", `<map orientation="orthogonal" width="12" height="12" tilewidth="16" tileheight="16">
		<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><tileoffset x="5" y="11"/>`+property("collides", "true")+
		`<image source="`+picture+`"/></tileset><layer name="A" width="12" height="12"><data encoding="csv">0,1`+strings.Repeat(",0", 142)+`</data></layer>`+
		objects("B", `<object id="1" gid="1" x="48" y="48" width="16" height="16"/><object id="2" gid="2147483649" x="96" y="64" width="32" height="48"/>
			<object id="3" gid="1" x="64" y="112" width="32" height="16" rotation="90"/>`)+`</map>`)
	want, walls := rasterize(t, path), must(t)(Open(Link{Source: Source{File: path}}, nil, nil)).Walls()
	for i := range 192 * 192 {
		_, _, _, alpha := want.At(i%192, i/192).RGBA()
		if solidAt(walls, geom.V(float64(i%192)+0.5, -float64(i/192)-0.5).Scale(1.0/16)) != (alpha > 0) {
			t.Fatalf("pixel %d, %d has opacity %d; the walls are %v", i%192, i/192, alpha, walls)
		}
	}
}

func TestAWorldPlacesItsMaps(t *testing.T) {
	room := testMap(tiles("Ground", "", "2,1,1,1") + objects("A", `<object id="1" type="guard"><properties>
		<property name="beat" type="object" value="2"/></properties></object><object id="2"><polyline points="0,0 10,0"/></object>`))
	path := folder(t, "a.world", `{"type": "world", "maps": [{"fileName": "in/hall.tmx", "x": 100, "y": 50}],
		"patterns": [{"regexp": "room-(\\d+)-(\\d+)\\.tmx", "multiplierX": 40, "multiplierY": 10, "offsetX": -40}]}`,
		"in/hall.tmx", room, "room-0-2.tmx", room, "other.tmx", room)
	l := must(t)(Open(Link{Source: Source{File: path}}, nil, nil))
	if area(l) != 2 || !solidAt(l.Walls(), geom.V(10.5, -5.5)) || !solidAt(l.Walls(), geom.V(-3.5, -2.5)) ||
		!strings.Contains(listed(l), "{id: guard-room_0_2_1, archetype: guard, at: [-4, -2], patrol: {mode: ping-pong, points: [[-4, -2], [-3, -2]]}}") {
		t.Errorf("got %s", listed(l))
	}
	l = must(t)(Open(Link{Source: Source{File: path, Level: "in/hall"}}, nil, nil))
	if area(l) != 1 || !solidAt(l.Walls(), geom.V(0.5, -0.5)) {
		t.Errorf("one map gives %s", listed(l))
	}
	for text, want := range map[string]string{
		`{"maps": []}`:                         "a.world:1: this world lists no maps",
		`{"maps": [{"fileName": "gone.tmx"}]}`: `a.world:1: cannot read the map "gone.tmx"`,
		`{"patterns": [{"regexp": "(a"}]}`:     "a.world:1: a pattern's regexp must be valid",
	} {
		_, err := Open(Link{Source: Source{File: "a.world"}}, nil, func(name string) ([]byte, error) {
			if name != "a.world" {
				return nil, fs.ErrNotExist
			}
			return []byte(text), nil
		})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}
