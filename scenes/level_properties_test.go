package scenes

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sightline/physics2d/geom"
	"sightline/scenes/level"
)

// stated writes Tiled properties, each given as NAME=VALUE or NAME:TYPE=VALUE.
func stated(properties ...string) string {
	var b strings.Builder
	for _, p := range properties {
		name, value, _ := strings.Cut(p, "=")
		name, kind, _ := strings.Cut(name, ":")
		fmt.Fprintf(&b, `<property name=%q type=%q value=%q/>`, name, kind, value)
	}
	return "<properties>" + b.String() + "</properties>"
}

// yard is a map of 10-pixel tiles with one wall, and more after it.
func yard(more string) string {
	return `<map width="4" height="1" tilewidth="10" tileheight="10">
		<objectgroup name="Collision"><object id="90" y="90" width="40" height="10"/></objectgroup>` + more + `</map>`
}

func things(objects string) string {
	return yard(`<objectgroup name="Things">` + objects + `</objectgroup>`)
}

func linkMap(t *testing.T, name, text, scene string) *Scene {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	_, s, err := linkedScene(t, dir, scene)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestPropertiesThatNameASettingBecomeIt(t *testing.T) {
	s := linkMap(t, "a.tmx", things(`<object id="1" name="gus" type="guard">`+stated(
		"sensors.eyes.range:float=14", "sensors.eyes.fov:int=50", "Speed=3", "team=police", "turnSpeed:int=90", "tags=old, slow", "stance=Crouch",
		"color:color=#ff102030", "party.leader:object=2", "sensors.nose.radius:float=2", "sensors.nose.type=sphere", "patrol.mode=ping-pong",
		"rank:int=2", "asleep:bool=true", "code=007", "friend:object=2", "nobody:object=0")+`<polygon points="0,0 10,0 0,10"/></object>
		<object id="2" type="guard"><properties><property name="alert" type="class">`+stated("time_to_detect:float=4")+`</property></properties></object>
		<object id="3" type="player">`+stated("tags=thief")+`</object>`),
		"level: a.tmx\nobjects: [{id: gus, sensors: {eyes: {fov: 30}}, properties: {mood: calm}}]")
	expectValues(t, s, map[string]string{
		"gus.sensors.eyes.range": "14", "gus.sensors.eyes.fov": "30", "gus.speed": "3", "gus.team": "police", "gus.turn_speed": "90",
		"gus.tags": "[old, slow]", "gus.stance": "crouch", "gus.color": `"#102030"`, "gus.party.leader": "guard-2", "gus.sensors.nose.radius": "2",
		"gus.patrol.mode": "ping-pong", "gus.patrol.points.1.at": "[1, 0]", "guard-2.alert.time_to_detect": "4", "player.tags": "[thief, player]",
		"gus.properties": `{rank: 2, asleep: true, code: "007", friend: guard-2, mood: calm}`,
	})
	if len(s.Level.Report.Warnings) > 0 || len(s.Level.Report.Settings) != 13 {
		t.Errorf("got %+v", s.Level.Report)
	}
}

func TestNoPropertyStopsASceneFromLoading(t *testing.T) {
	for _, property := range []string{
		"speed=fast", "speed=1,5", "health:int=0", "color=red", "shape=round", "sensors.eyes.rnage:int=3", "sensors.nose.range:int=3", "sensors.eyes.type=sonar",
		"party.leader=nobody", "body=rigid", "height:float=1e30", "alert=high", "sensors.a.type=script", "sensors.a.file=nearest.star", "leash.home=[1", "speed:float=NaN",
	} {
		s := linkMap(t, "a.tmx", things(`<object id="1" name="gus" type="guard">`+stated(property, "sensors.eyes.range:int=14", "team=police")+`</object>`), "level: a.tmx")
		name := property[:strings.IndexAny(property, ":=")]
		_, kept := s.object("gus").Properties.Get(name)
		if warnings := s.Level.Report.Warnings; !kept || len(warnings) != 1 || !strings.Contains(warnings[0], "the "+name+" of gus is kept as a property") {
			t.Errorf("%s: kept %v, warnings %q", property, kept, warnings)
		}
		expectValues(t, s, map[string]string{"gus.sensors.eyes.range": "14", "gus.team": "police"})
	}
	s := linkMap(t, "a.tmx", things(`<object id="1" name="gus" type="guard">`+stated("id=7", "at=home", "layer:int=2", "tiles=3")+`</object>`), "level: a.tmx")
	expectValues(t, s, map[string]string{"gus.at": "[0, 0]", "gus.layer": "character", "gus.properties.layer": "2"})
}

func TestLDtkFieldsAndValuesGiveSettingsAndScenery(t *testing.T) {
	field := func(name, kind, value string) string {
		return fmt.Sprintf(`{"__identifier": %q, "__type": %q, "__value": %s}`, name, kind, value)
	}
	text := `{"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 1, "gridSize": 10, "intGridValues": [{"value": 1, "identifier": "wall"},
		{"value": 2, "identifier": "Glass"}, {"value": 3, "identifier": "low_cover"}, {"value": 4, "identifier": "bush"},
		{"value": 5, "identifier": "water"}, {"value": 6, "identifier": "reeds"}]}]},
		"levels": [{"fieldInstances": [` + field("ambientLight", "Float", "0.2") + "," + field("music", "String", `"drums"`) + `], "layerInstances": [
		{"__identifier": "Ground", "__type": "IntGrid", "__cWid": 8, "__cHei": 1, "layerDefUid": 1, "intGridCsv": [1, 2, 3, 4, 4, 5, 5, 6]},
		{"__identifier": "Things", "__type": "Entities", "entityInstances": [{"__identifier": "Guard", "iid": "a", "__tags": ["leash"], "fieldInstances": [` +
		strings.Join([]string{
			field("sensors_eyes_range", "Int", "14"), field("AlertTimeToDetect", "Float", "2.5"), field("tags", "Array<String>", `["a", "b"]`),
			field("loot", "Array<LocalEnum.Item>", `["Key", "Gold"]`), field("lookAt", "Point", `{"cx": 2, "cy": 1}`), field("speed_bonus", "Int", "1"),
		}, ",") + `]}]}]}]}`
	s := linkMap(t, "a.ldtk", text, "level: {file: a.ldtk, archetypes: {reeds: marsh}}\narchetypes: {marsh: {hides: {visibility: 0.5}, solid: false}}")
	expectValues(t, s, map[string]string{
		"guard-a.sensors.eyes.range": "14", "guard-a.alert.time_to_detect": "2.5", "guard-a.tags": "[a, b]",
		"guard-a.properties": `{leash: true, loot: "Key,Gold", lookAt: [2.5, -1.5], speed_bonus: 1}`, "ambient_light": "0.2", "properties.music": "drums",
		"walls.colliders.0.at": "[0.5, -0.5]", "walls-glass.layer": "glass", "walls-glass.colliders.0.at": "[1.5, -0.5]", "walls-low.height": "1",
		"hiding-place.colliders.0.shape": "{box: [2, 1]}", "marsh.colliders.0.at": "[7.5, -0.5]",
	})
	area, _ := s.Level.SolidArea()
	if bush := s.object("hiding-place"); len(bush.Parts) != 1 || bush.Solid || bush.Hides == nil || area != 3 || fmt.Sprint(s.Level.Report.Skipped) != "[{water cells 2}]" {
		t.Errorf("area %v, %+v", area, s.Level.Report)
	}
}

const furnished = `<object id="1" name="lamp" x="10" y="10" width="60" height="60"><ellipse/></object>
	<object id="2" type="Spotlight" rotation="90"><properties><property name="fov" type="int" value="40"/><property name="flicker" value="1"/></properties></object>
	<object id="3" type="SecurityCamera" x="20"><point/></object><object id="4" type="camera" width="320" height="240"/>
	<object id="5" name="thicket" type="bush"><polygon points="0,0 20,0 0,20"/></object>
	<object id="6" name="pane" type="glass" width="2.5" height="30"/><object id="7" name="sandbags" x="50" width="10" height="30"/>
	<object id="8" type="coin"/><object id="9" type="Coin"/><object id="10" type="fence" width="30" height="1"/><object id="11"/>`

func TestSceneryComesInWithItsShapeAndTheRestIsListed(t *testing.T) {
	s := linkMap(t, "a.tmx", things(furnished), "level: a.tmx\nlights: [{id: own, at: [0, 0]}, {id: lamp, intensity: 0.5}]")
	expectValues(t, s, map[string]string{
		"lights.0.id": "own", "lights.lamp.at": "[4, -4]", "lights.lamp.radius": "3", "lights.lamp.intensity": "0.5",
		"lights.spotlight-2.facing": "-90", "lights.spotlight-2.fov": "40", "securitycamera-3.sensors.eyes.fov": "45",
		"thicket.shape": "{polygon: [[0, 0], [2, 0], [0, -2]]}", "thicket.solid": "false", "thicket.hides.visibility": "0",
		"pane.layer": "glass", "pane.shape": "{box: [0.25, 3]}", "sandbags.height": "1", "sandbags.at": "[5.5, -1.5]",
	})
	report := s.Level.Report
	if got := fmt.Sprint(report.Skipped); got != "[{camera objects 1} {coin objects 2} {fence objects 1} {Things objects 1}]" || s.object("thicket").Patrol != nil ||
		!strings.Contains(fmt.Sprint(report.Warnings), "the flicker of the light spotlight-2 is left out") {
		t.Errorf("got %+v", report)
	}

	s = linkMap(t, "a.tmx", things(furnished), `level: {file: a.tmx, archetypes: {coin: light, bush: reeds, glass: npc, lamp: none}, layers: {fence: wire}}
archetypes: {plant: {hides: {visibility: 0.3}}, reeds: {extend: plant}}`)
	expectValues(t, s, map[string]string{
		"thicket.shape": "{polygon: [[0, 0], [2, 0], [0, -2]]}", "thicket.hides.visibility": "0.3", "pane.shape": "{circle: 0.4}",
		"walls-things.colliders.0.layer": "wire", "lights.coin-9.radius": "5",
	})
	if len(s.Lights) != 3 || !strings.Contains(s.Warnings.Error(), "new layer wire") {
		t.Errorf("lights %v, warnings %v", s.Lights, s.Warnings)
	}
}

func TestWallsKeepTheirPlacesAndTakeHeightsAndLayers(t *testing.T) {
	s := linkMap(t, "a.tmx", yard(`<tileset firstgid="1" tilewidth="10" tileheight="10"><tile id="1">`+stated("height:float=0.5")+`</tile></tileset>
		<layer name="Collision"><data encoding="csv">2,1,1,2</data></layer><objectgroup name="More collision">`+stated("sound=thud")+`
		<object id="1" width="10" height="10">`+stated("layer=Glass", "wet=yes")+`<ellipse/></object>
		<object id="2" name="lamp" width="10" height="10">`+stated("height:float=1.2")+`</object><object id="3" type="window" width="5" height="5"/></objectgroup>
		<objectgroup name="People"><object id="4" name="gus" type="light"/><object id="5" name="gus" type="guard"/></objectgroup>`), "level: a.tmx")
	expectValues(t, s, map[string]string{
		"walls.colliders.0.shape": "{box: [2, 1]}", "walls-low.height": "0.5", "walls-more-collision.properties.sound": "thud",
		"gus.archetype": "guard", "lights.gus-4.at": "[0, 0]",
	})
	parts := s.object("walls-more-collision").Parts
	if len(parts) != 3 || parts[0].Height != 1.2 || parts[0].Layer != 0 || parts[1].Layer != 1 || parts[2].Layer != 1 || parts[2].Shape.Kind != geom.Circle ||
		!strings.Contains(s.Warnings.Error(), "left out: wet") {
		t.Errorf("parts %v, warnings %v", parts, s.Warnings)
	}
}

func TestTheSizeOfATileScalesTheLevelAndItsArt(t *testing.T) {
	dir := levelFolder(t)
	_, whole, _ := linkedScene(t, dir, "level: maps/post.tmx")
	_, linked, err := linkedScene(t, dir, "level: {file: maps/post.tmx, tile_size: 0.5}")
	if err != nil {
		t.Fatal(err)
	}
	l, err := OpenLevel(level.Link{Source: level.Source{File: filepath.Join(dir, "maps/post.tmx")}, TileSize: 0.5}, nil)
	if err != nil {
		t.Fatal(err)
	}
	_, alone, err := linkedScene(t, dir, strings.TrimPrefix(string(Format(l.Scene(dir, false))), "sightline: 1\n"))
	if err != nil {
		t.Fatal(err)
	}
	was, _ := whole.Level.SolidArea()
	if area, _ := l.SolidArea(); area != was/4 {
		t.Errorf("area %v, from %v", area, was)
	}
	for _, s := range []*Scene{linked, alone} {
		expectValues(t, s, map[string]string{"gus.at": "[1.25, -0.75]", "gus.patrol.points.1.at": "[4.75, -0.75]", "gus.shape": "{circle: 0.4}"})
		if bounds, _ := s.Art.Bounds(); bounds.Size() != geom.V(6, 4) || s.Art.PixelsPerMetre() != 32 {
			t.Errorf("art %v at %v px", bounds, s.Art.PixelsPerMetre())
		}
	}
}

func TestAViewsCameraStaysOutOfANewScene(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.tmx")
	if err := os.WriteFile(path, []byte(things(furnished)), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, s, err := Load(path); err != nil || objectIDs(s) != "pane sandbags securitycamera-3 thicket walls-collision" {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestSceneryKeepsItsOutlineInASceneThatDefinesIt(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "a.tmx")
	err := os.WriteFile(file, []byte(`<map orientation="orthogonal" width="9" height="9" tilewidth="10" tileheight="10"><objectgroup name="Things">
		<object id="1" name="pane" class="glass" width="30" height="5"/>
		<object id="2" name="bags" class="sandbag" y="20" width="30" height="5"/>
		<object id="3" name="hedge" class="bush" y="40" width="30" height="5"/></objectgroup></map>`), 0o644)
	if err != nil {
		t.Fatal(err)
	}
	l, err := OpenLevel(level.Link{Source: level.Source{File: file}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, linked := range []bool{false, true} {
		_, s, err := linkedScene(t, dir, strings.TrimPrefix(string(Format(l.Scene(dir, linked))), "sightline: 1\n"))
		if err != nil {
			t.Fatal(err)
		}
		expectValues(t, s, map[string]string{"pane.shape": "{box: [3, 0.5]}", "bags.shape": "{box: [3, 0.5]}", "hedge.shape": "{box: [3, 0.5]}"})
	}
}
