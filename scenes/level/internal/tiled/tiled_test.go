package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
)

// read reads the file "a", given names and contents in turn.
func read(text string, others ...string) (*tilemap.Map, error) {
	files := &source.Files{Read: func(path string) ([]byte, error) {
		if i := slices.Index(others, path); i >= 0 {
			return []byte(others[i+1]), nil
		}
		return nil, fmt.Errorf("%s: no such file", path)
	}}
	return Read(files, &source.File{Name: "a", Text: text})
}

func mustRead(t *testing.T, text string, others ...string) *tilemap.Map {
	t.Helper()
	m, err := read(text, others...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func tmx(body string) string {
	return `<map width="2" height="2" tilewidth="8" tileheight="8">` + "\n" +
		`<tileset firstgid="1" tilewidth="8" tileheight="8" columns="4"><image source="t.png"/></tileset>` + "\n" + body + `</map>`
}

func tmj(layer string) string {
	return `{"width":2,"height":2,"tilewidth":8,"tileheight":8,` + "\n" +
		`"tilesets":[{"firstgid":1,"tilewidth":8,"tileheight":8,"columns":4,"image":"t.png"}],` + "\n" + `"layers":[` + layer + `]}`
}

func pack(compression string, cells ...uint32) string {
	var b bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&b)
	case "zlib":
		w = zlib.NewWriter(&b)
	case "zstd":
		w, _ = zstd.NewWriter(&b)
	default:
		_ = binary.Write(&b, binary.LittleEndian, cells)
	}
	if w != nil {
		_ = binary.Write(w, binary.LittleEndian, cells)
		_ = w.Close()
	}
	return base64.StdEncoding.EncodeToString(b.Bytes())
}

// cells lists a layer's cells as "column,row=tile/flips".
func cells(m *tilemap.Map, l *tilemap.Layer) string {
	var list []string
	for at, c := range l.Cells() {
		list = append(list, fmt.Sprintf("%d,%d=%d/%d", at.X, at.Y, m.Tiles[c.Index()].Sheet.Index, c>>29))
	}
	return strings.Join(list, " ")
}

func TestEveryEncodingGivesTheSameCells(t *testing.T) {
	maps := []string{
		tmx(`<layer><data encoding="csv">` + "\r\n1,0,\r\n2684354563,268435458\r\n" + `</data></layer>`),
		tmx(`<layer><data encoding="CSV">1, 0, -1610612733, 2.0,</data></layer>`),
		tmx(`<layer><data><tile gid="1"/><tile/><tile gid="2684354563"/> <tile gid="2"/></data></layer>`),
		tmj(`{"type":"tilelayer","data":[1,0,2684354563,2]}`),
	}
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		data := pack(compression, 1, 0, 0xa0000003, 2)
		maps = append(maps,
			tmx(`<layer><data encoding="base64" compression="`+compression+`">`+"\n  "+data[:8]+"\n"+data[8:]+`</data></layer>`),
			tmj(`{"type":"tilelayer","encoding":"base64","compression":"`+compression+`","data":"`+strings.ReplaceAll(data, "/", `\/`)+`"}`))
	}
	for _, text := range maps {
		m := mustRead(t, text)
		if got := cells(m, m.Layers[0]); got != "0,0=0/0 0,1=2/5 1,1=1/0" {
			t.Errorf("%s\ngives %s", text, got)
		}
	}
}

func TestInfiniteMaps(t *testing.T) {
	for _, text := range []string{
		strings.Replace(tmx(`<layer><data encoding="csv"><chunk x="-16" y="32" width="2" height="1">0,2</chunk></data></layer>
			<layer><data encoding="csv"/></layer>`), "<map", `<map infinite="1"`, 1),
		strings.Replace(tmj(`{"type":"tilelayer","encoding":"base64","compression":"zlib","startx":-16,
			"chunks":[{"x":-16,"y":32,"width":2,"height":1,"data":"`+pack("zlib", 0, 2)+`"}]},{"type":"tilelayer","chunks":[]}`), "{", `{"infinite":true,`, 1),
	} {
		m := mustRead(t, text)
		if got := cells(m, m.Layers[0]); got != "-15,32=1/0" || len(m.Layers) != 2 || m.Bounds.Min != geom.V(-128, 256) {
			t.Errorf("%s\ngives %s in %v", text, got, m.Bounds)
		}
	}
}

func TestGroupsPassOnOffsetVisibilityAndOpacity(t *testing.T) {
	l := mustRead(t, tmx(`<group name="A" offsetx="1" opacity="0.5" visible="0"><group name="B" offsety="2" tintcolor="#ff0000">
		<objectgroup name="C" offsetx="10" opacity="0.5"/></group></group>`)).Layers[0]
	if l.Path() != "A/B/C" || l.Offset != geom.V(11, 2) || !l.Hidden || l.Tint != (tilemap.Tint{1, 0, 0, 0.25}) {
		t.Errorf("got %+v", l)
	}
}

func TestTemplateUsesItsOwnTilesetAndIsOverridden(t *testing.T) {
	m := mustRead(t, tmx(`<objectgroup><object template="t\x.tj" x="3" width="5"><properties><property name="a" value="own"/></properties></object></objectgroup>`),
		"t/x.tj", `{"type":"template","tileset":{"firstgid":1,"source":"../s.tsx"},"object":{"name":"n","gid":2,"width":1,"rotation":90,
			"properties":[{"name":"a","value":"template"},{"name":"b","type":"class","value":{"c":true}}]}}`,
		"s.tsx", `<tileset tilewidth="4" tileheight="6" margin="1" spacing="2"><image source="s.png" width="12"/><tile id="1" class="k"/></tileset>`)
	o := m.Layers[0].Objects[0]
	a, _ := o.Property("A")
	c, _ := o.Property("c")
	if got := fmt.Sprint(o.Name, o.Class, o.At, o.Size, o.Rotation, a, c); got != "nk(3, 0) (5, 6) 90owntrue" {
		t.Errorf("got %s", got)
	}
	if tile := m.Tiles[o.Cell.Index()]; tile.Source != image.Rect(7, 1, 11, 7) || tile.Image.From != "s.tsx" {
		t.Errorf("got %+v", tile)
	}
}

func TestOldJSON(t *testing.T) {
	m := mustRead(t, `{"width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":[{"type":"tilelayer","data":[3],"properties":{"p":1}}],
		"tilesets":[{"firstgid":1,"tileproperties":{"2":{"solid":true}},"tiles":{"2":{"objectgroup":{"objects":[{"width":4,"height":4}]}}}}]}`)
	solid, _ := m.Tiles[1].Property("solid")
	p, _ := m.Layers[0].Property("p")
	if solid != "true" || p != "1" || len(m.Tiles[1].Shapes) != 1 {
		t.Errorf("got %+v", m.Tiles[1])
	}
}

func TestTileOutsideEveryTilesetIsNoted(t *testing.T) {
	m := mustRead(t, strings.Replace(tmx(`<layer><data encoding="csv">1,9,9,0</data></layer>`), "columns", `tilecount="4" columns`, 1))
	if len(m.Notes) != 1 || !strings.Contains(m.Notes[0], "a:3: no tileset has tile 9") {
		t.Errorf("notes %q", m.Notes)
	}
}

func TestErrorsNameFileLineAndCause(t *testing.T) {
	oriented := func(o string) string { return strings.Replace(tmx(""), "<map", `<map orientation="`+o+`"`, 1) }
	object := func(attrs, inside string) string {
		return tmx(`<objectgroup><object ` + attrs + `>` + inside + `</object></objectgroup>`)
	}
	packed := func(compression, data string) string {
		return tmx(`<layer><data encoding="base64" compression="` + compression + `">` + data + `</data></layer>`)
	}
	for _, c := range []struct{ text, want string }{
		{oriented("isometric"), "a:1: this map is isometric"},
		{oriented("hexagonal"), "a:1: this map is hexagonal"},
		{oriented("staggered"), "a:1: this map is staggered isometric"},
		{"", "a:1: the file is empty"},
		{`<tileset/>`, `a:1: this is not a Tiled map: it holds a "tileset"`},
		{`<map/>`, "a:1: the map needs a tilewidth"},
		{tmx("<layer>"), "a:3: not valid XML: </map> does not close <layer>"},
		{strings.TrimSuffix(tmx(""), "</map>"), "a:3: not valid XML: the file ends inside <map>"},
		{tmj("{,}"), "a:3: not valid JSON"},
		{tmj(`{"type":"tiles"}`), "a:3: a layer's type must be"},
		{tmx(`<tileset firstgid="9" source="gone.tsx"/>`), `a:3: cannot read the tileset "gone.tsx"`},
		{tmx(`<tileset firstgid="9" source="loop.tx"/>`), `loop.tx:1: this is not a Tiled tileset`},
		{object(`template="gone.tx"`, ""), `a:3: cannot read the template "gone.tx"`},
		{object(`template="loop.tx"`, ""), `loop.tx:1: the template "loop.tx" is based on itself`},
		{object(`x="NaN"`, ""), `a:3: x must be a finite number, not "NaN"`},
		{object(`x="1,5"`, ""), `a:3: x must be a number with a decimal point`},
		{object(`x="1e30"`, ""), `a:3: x is 1e30, beyond the limit`},
		{object(`width="-1"`, ""), `a:3: width and height cannot be negative`},
		{object("", `<polygon points="`+strings.Repeat("1,1 ", 10_001)+`"/>`), "a:3: the polygon has more than the limit of 10000 points"},
		{tmx(`<layer><data encoding="csv">1,2,` + "\n" + `3;4</data></layer>`), `a:4: a cell must be a whole number from 0 to 4294967295, not "3;4"`},
		{tmx(`<layer><data encoding="csv">1,2,3</data></layer>`), "a:3: the data has 3 cells, but its width and height call for 4"},
		{tmx(`<layer><data encoding="hex">1</data></layer>`), "a:3: the encoding must be csv or base64"},
		{tmx(`<layer width="100000" height="100000"><data/></layer>`), "a:3: with these 100000x100000 cells the layers have more than the limit"},
		{packed("lzma", ""), "a:3: the compression must be"},
		{packed("", "*"), "a:3: the data is not valid base64"},
		{packed("gzip", pack("zlib", 1, 2, 3, 4)), "a:3: the gzip data is damaged"},
		{packed("zlib", pack("zlib", 1, 2, 3, 4)[:12]), "a:3: the zlib data is damaged"},
		{packed("zstd", pack("zstd", make([]uint32, 1<<20)...)), "a:3: the data has more than the 4 cells"},
		{object(strings.Repeat(`a="" `, 10_001), ""), "a:3: this has more than the limit of 10000 attributes"},
		{tmj(`{` + strings.Repeat(`"a":1,`, 10_001) + `"b":1}`), "a:3: this has more than the limit of 10000 attributes"},
		{tmx(`<objectgroup>` + strings.Repeat(`<object/>`, 100_001) + `</objectgroup>`), "a:3: the level has more than the limit of 100000 objects"},
		{tmx(`<objectgroup>` + strings.Repeat(`<object template="long.tx"/>`, 201) + `</objectgroup>`), "a:3: the level's objects have more than the limit of 2000000 points"},
		{tmx(strings.Repeat("<group>", 100)), "a:3: nested deeper than the limit of 64"},
		{tmj(strings.Repeat("[", 100)), "a:3: nested deeper than the limit of 64"},
	} {
		_, err := read(c.text, "loop.tx", `<template><object template="loop.tx"/></template>`,
			"long.tx", `<template><object><polyline points="`+strings.Repeat("1,1 ", 10_000)+`"/></object></template>`)
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}
