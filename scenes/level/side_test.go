package level

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"sightline/ai/setting"
)

// sideMap is a Tiled map of 10-pixel tiles, with some properties, tiles and layers.
func sideMap(properties, tiles, layers string) string {
	return `<map orientation="orthogonal" width="4" height="2" tilewidth="10" tileheight="10"><properties>` + properties + `</properties>
		<tileset firstgid="1" tilewidth="10" tileheight="10" tilecount="4" columns="4">` + tiles + `</tileset>` + layers + `</map>`
}

func tileLayer(name, cells string) string {
	return `<layer name="` + name + `" width="4" height="2"><data encoding="csv">` + cells + `</data></layer>`
}

func flagged(name, value string) string {
	return `<properties><property name="` + name + `" type="bool" value="` + value + `"/></properties>`
}

func openAs(t *testing.T, link Link, name, text string) *Level {
	t.Helper()
	link.File = folder(t, name, text)
	return must(t)(Open(link, nil, nil))
}

// kinds lists the archetype of each object, or wall.
func kinds(l *Level) string {
	var all []string
	for _, o := range l.Objects() {
		all = append(all, cmp.Or(wordAt(o, "archetype"), "wall"))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestPlatformsAndLaddersAreFoundOnlyInASideView(t *testing.T) {
	const oneWay, ladder = "one-way-platform", "ladder"
	object := func(layer, attributes, inside string) string {
		return sideMap("", "", `<objectgroup name="`+layer+`"><object id="1" width="30" height="5" `+attributes+`>`+inside+`</object></objectgroup>`)
	}
	tile := func(layer, attributes, inside string) string {
		return sideMap("", `<tile id="0" `+attributes+`>`+inside+`</tile>`, tileLayer(layer, "1,1,0,0,0,0,0,0"))
	}
	values := func(name string) string {
		return project(`"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "`+name+`"}]}]`, intGrid("Collisions", "1,2,2,0"))
	}
	for name, c := range map[string]struct{ text, top, side string }{
		"a property":                 {object("Collisions", "", flagged("oneWay", "true")), "wall", oneWay},
		"floating":                   {object("Collisions", "", flagged("floating", "true")), "wall", oneWay},
		"a class":                    {object("Collisions", `type="Platform"`, ""), "wall", oneWay},
		"a class that is overruled":  {object("Collisions", `type="Platform"`, flagged("one_way", "false")), "wall", "wall"},
		"a name":                     {object("Things", `name="Ladder 2"`, ""), "", ladder},
		"a longer name":              {object("Things", `name="ladder shop"`, ""), "", ""},
		"an object layer":            {object("One-way platforms", "", ""), "", oneWay},
		"a tile's property":          {tile("Collisions", "", flagged("isLadder", "true")), "wall", ladder},
		"a tile's class":             {tile("Art", `type="jump_through"`, ""), "", oneWay},
		"a tile's shape":             {tile("Art", "", `<objectgroup><object id="1" type="one-way" width="10" height="2"/></objectgroup>`), "wall", oneWay},
		"a tile layer":               {tile("Ladders", "", ""), "", ladder},
		"a layer called Platforms":   {tile("Platforms", "", ""), "", "wall"},
		"a layer called Ground":      {tile("Ground", "", ""), "", "wall"},
		"a layer called Back ground": {tile("Back ground", "", ""), "", ""},
		"an IntGrid's ladder":        {values("ladder"), "wall", ladder + " wall"},
		"an IntGrid's platform":      {values("one_way_platform"), "wall", oneWay + " wall"},
		"an entity's tag":            {project("", entities(`{"__identifier": "Chain", "__tags": ["climbable"], "width": 5, "height": 10}`)), "", ladder},
	} {
		file := map[bool]string{false: "a.tmx", true: "a.ldtk"}[c.text[0] == '{']
		top, side := kinds(openAs(t, Link{}, file, c.text)), kinds(openAs(t, Link{View: SideView}, file, c.text))
		if top != c.top || side != c.side {
			t.Errorf("%s: from the top %q and from the side %q, want %q and %q", name, top, side, c.top, c.side)
		}
	}
}

func TestTheMappingComesBeforeTheMarksOfASideView(t *testing.T) {
	text := sideMap("", `<tile id="0" type="girder"/><tile id="1" type="ladder"/>`, tileLayer("Art", "1,1,0,0,0,0,2,0"))
	for want, link := range map[string]Link{
		"ladder one-way-platform": {Archetypes: setting.Map[string]{{Name: "girder", Value: "one-way-platform"}}},
		"":                        {Archetypes: setting.Map[string]{{Name: "ladder", Value: "none"}}},
		"wall":                    {Layers: setting.Map[string]{{Name: "ladder", Value: "wall"}}},
		"ladder wall":             {Walls: []string{"Art"}},
	} {
		link.View = SideView
		if got := kinds(openAs(t, link, "a.tmx", text)); got != want {
			t.Errorf("%+v gives %q, want %q", link, got, want)
		}
	}
}

func TestEachRowOfOneWayCellsKeepsItsTop(t *testing.T) {
	l := openAs(t, Link{View: SideView}, "a.tmx", sideMap("", "", tileLayer("OneWay", "1,1,1,0,1,1,1,0")))
	const want = "[{at: [1.5, -1.125], shape: {box: [3, 0.25]}}, {at: [1.5, -0.125], shape: {box: [3, 0.25]}}]"
	if got, _ := l.Objects()[0].Get("colliders"); got.String() != want {
		t.Errorf("the colliders are %v", got)
	}
}

func TestTheMapSaysItsViewUnlessTheLinkDoes(t *testing.T) {
	text := sideMap(`<property name="view" value="Side"/><property name="gravity" type="float" value="20"/>`, "", tileLayer("Ladders", "1,0,0,0,0,0,0,0"))
	for view, want := range map[string]string{"": "side 20 ladder", SideView: "side 20 ladder", TopView: "top null "} {
		l := openAs(t, Link{View: view}, "a.tmx", text)
		scene := l.Scene(".", false)
		gravity, _ := scene.Get("gravity")
		if got := fmt.Sprint(wordAt(scene, "view"), " ", gravity, " ", kinds(l)); got != want || strings.Count(scene.String(), "view:") != 1 {
			t.Errorf("with the view %q it is %q, want %q: %v", view, got, want, scene)
		}
	}
	if _, err := Open(Link{Source: Source{File: folder(t, "a.tmx", text)}, View: "below"}, nil, nil); err == nil {
		t.Error("any view is taken")
	}
}

func TestCharactersOfASideViewTakeTheirSizeFromTheMap(t *testing.T) {
	const shaped = `<tile id="1"><objectgroup><object id="1" x="2" y="2" width="6" height="8"/></objectgroup></tile>`
	for object, want := range map[string]string{
		`x="10" y="10" width="8" height="15">`:                  "at: [1.4, -1.75], shape: {box: [0.8, 1.5]}",
		`x="10" y="20"><point/>`:                                "at: [1, -1.1], shape: {box: [0.6, 1.8]}",
		`x="10" y="20"><polyline points="0,0 -10,0"/>`:          "at: [1, -1.1], facing: 180, shape: {box: [0.6, 1.8]}",
		`gid="2147483649" x="0" y="20" width="10" height="20">`: "at: [0.5, -1], facing: 180, shape: {box: [1, 2]}",
		`gid="2" x="0" y="20" width="10" height="10">`:          "at: [0.5, -1.6], shape: {box: [0.6, 0.8]}",
	} {
		text := sideMap("", shaped, `<objectgroup><object id="1" type="guard" `+object+`</object></objectgroup>`)
		if got := listed(openAs(t, Link{View: SideView}, "a.tmx", text)); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", object, got, want)
		}
		if got := listed(openAs(t, Link{}, "a.tmx", text)); strings.Contains(got, "shape") {
			t.Errorf("from the top, %s gives %s", object, got)
		}
	}
}
