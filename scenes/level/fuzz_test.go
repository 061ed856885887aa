package level

import (
	"math"
	"os"
	"strings"
	"testing"
)

// fuzzLevel checks that any level is either refused with its file's name, or gives valid walls of a sane area.
func fuzzLevel(f *testing.F, name string, seeds ...string) {
	const other = `<tileset tilewidth="8" tileheight="8"><tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile></tileset>`
	for _, seed := range seeds {
		if raw, err := os.ReadFile("testdata/" + seed); err == nil {
			seed = string(raw)
		}
		f.Add(seed, other)
	}
	f.Fuzz(func(t *testing.T, text, other string) {
		l, err := Open(Link{Source: Source{File: name}}, nil, func(path string) ([]byte, error) {
			switch path {
			case name:
				return []byte(text), nil
			case "sheet.png", "tall.png", "keep/Hall.ldtkl":
				return os.ReadFile("testdata/" + path)
			}
			return []byte(other), nil
		})
		if err != nil {
			if !strings.Contains(err.Error(), ":") {
				t.Fatalf("the error names no place: %v", err)
			}
			return
		}
		most := 0.0
		for _, w := range l.Walls() {
			if err := w.Shape.Validate(); err != nil {
				t.Fatal(err)
			}
			size := w.Shape.Bounds(w.Offset).Size()
			most += size.X * size.Y
		}
		if a := area(l); math.IsNaN(a) || a < 0 || a > most*1.001+1e-5 {
			t.Fatalf("area %v, but the walls' bounds cover %v", a, most)
		}
		l.Scene(".", false)
		for p := range l.Art.Pictures(everywhere) {
			if !p.Source.In(p.Image.Rect) || !p.Origin.Add(p.Across).Add(p.Down).IsFinite() {
				t.Fatalf("%v is placed at %v", p.Source, p.Origin)
			}
		}
	})
}

func FuzzTiledXML(f *testing.F) {
	fuzzLevel(f, "a.tmx", "post.tmx", "art.tmx",
		testMap(tiles("Collision", "", "2,4,536870916,7")+objects("Collision", square(0, `rotation="5"`, "<ellipse/>")+square(1, `gid="4"`, "")+square(2, `type="door"`, "<capsule/>"))),
		testMap(`<layer name="Walls"><data encoding="base64" compression="zlib"><chunk x="-1" y="0" width="1" height="1">eJxjZGBgAAAACAAC</chunk></data></layer>`),
		testMap(objects("Patrols", `<object template="b.tx"><polyline points="0,0 1,1"/></object>`)))
}

func FuzzTiledJSON(f *testing.F) {
	fuzzLevel(f, "a.tmj", `{"type":"map","width":2,"height":1,"tilewidth":8,"tileheight":8,"tilesets":[{"firstgid":1,"source":"b"},
		{"firstgid":5,"image":"sheet.png","tilewidth":8,"tileheight":8,"tiles":[{"id":0,"properties":[{"name":"solid","value":true}]}]}],
		"layers":[{"type":"group","offsetx":3,"layers":[{"type":"tilelayer","data":[1,5]},{"type":"imagelayer","image":"tall.png","repeatx":true}]},
		{"type":"objectgroup","name":"collision","objects":[{"gid":5,"rotation":10},{"name":"guard","point":true},
		{"polygon":[{"x":0,"y":0},{"x":9,"y":0},{"x":0,"y":9}]}]}]}`)
}

func FuzzLDtk(f *testing.F) {
	fuzzLevel(f, "a.ldtk", "keep.ldtk", `{"defs":{"tilesets":[{"uid":1,"relPath":"sheet.png"}]},"levels":[{"pxWid":32,"pxHei":32,"bgRelPath":"tall.png",
		"__bgPos":{"cropRect":[0,0,8,8],"scale":[2,2]},"layerInstances":[
		{"__identifier":"Walls","__type":"IntGrid","__cWid":2,"__cHei":1,"intGrid":[{"coordId":1,"v":0}]},
		{"__identifier":"Solid","__type":"Tiles","__tilesetDefUid":1,"gridTiles":[{"px":[0,16],"src":[1,1],"f":3}]},
		{"__type":"Entities","entityInstances":[{"__identifier":"Guard","px":[8,8],"width":4,"height":4,"__tile":{"tilesetUid":1,"w":4,"h":4},
		"fieldInstances":[{"__type":"Array<Point>","__value":[{"cx":1,"cy":1}]}]}]}]}]}`)
}
