package tools

import (
	"strings"
	"testing"

	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
	"sightline/ui/internal/rename"
)

const squad = `sightline: 1
archetypes:
  guard: {shape: {circle: 0.4}, layer: character, team: guards, speed: 1, keys: {who: {type: object}}, sensors: {eyes: {type: optical, outputs: {target: who}}}}
  escort: {extend: guard, party: gus}
objects:
  - {id: gus, archetype: guard, at: [-4, 0], party: gus}
  - {id: ada, archetype: guard, at: [-4, 4], party: {leader: gus, spacing: 3}}
  - {id: bob, archetype: escort, at: [-4, -4]}
  - {id: thief, at: [4, 0], shape: {circle: 0.4}, layer: character, team: thieves}
script:
  - {at: 1, set: {gus.speed: 2, ada.speed: 3}}
  - {at: 2, remove: gus}
on:
  - {event: detected, object: ada, do: [{radio: gus}, {remove: thief}]}
expect:
  - {object: gus, detects: thief}
  - {object: ada, never_exceeds: alert}
  - {object: ada, key: who, equals: gus}
`

// cutGus cuts him, and leaves the mouse where he was.
func cutGus(t *testing.T) level {
	l := open(t, squad)
	l.click(-4, 0)
	l.oneStep(func() { l.Key("Ctrl+X") })
	l.WaitText("Pasting brings it all back")
	if strings.Contains(l.Source(), "gus") {
		t.Fatalf("gus is still named:\n%s", l.Source())
	}
	return l
}

func (l level) edit(change func(*scenes.Document, *scenes.Scene) error) {
	l.t.Helper()
	if err := l.Stage.Edit("Change", func(doc *scenes.Document) error { return change(doc, l.Stage.Scene()) }); err != nil {
		l.t.Fatal(err)
	}
}

func TestWhatWentWithACutComesBackWithThePaste(t *testing.T) {
	before, l := open(t, squad), cutGus(t)
	l.oneStep(func() { l.Key("Ctrl+V") })
	for _, path := range []string{"expect", "script", "on", "gus", "ada", "bob", "archetypes.escort"} {
		l.Expect(path, before.Setting(path))
	}
	if l.HasText("did not come back") || l.HasText("differs") {
		t.Errorf("the window says %s", l.Text())
	}
	l.Key("Ctrl+V")
	l.selected("gus-1")
	l.Expect("expect", before.Setting("expect"))
}

func TestAPasteLeavesOutWhatNoLongerFits(t *testing.T) {
	l := cutGus(t)
	l.click(4, 0)
	l.Key("Delete")
	l.click(-4, 4)
	l.Key("Up", "Ctrl+V")
	l.WaitText("did not come back")
	l.Expect("ada.party.spacing", "3")
	l.Expect("ada.at", "[-4, 4.5]")
	l.ExpectSource("equals: gus", "remove: gus")

	l = cutGus(t)
	l.edit(func(doc *scenes.Document, scene *scenes.Scene) error {
		return rename.Key(doc, scene, "ada", "who", "whom")
	})
	l.Key("Ctrl+V")
	l.WaitText("did not come back")
	l.selected("gus")
}

func TestARoomLeavesTheGapsOfTheWallsBesideIt(t *testing.T) {
	for name, c := range map[string]struct {
		room       [4]float64
		open, shut geom.Vec // places on the line of the walls
	}{
		"the gap is in its side":    {[4]float64{-4, 0, 4, 4}, geom.V(0, 0), geom.V(3, 0)},
		"the gap is at its corner":  {[4]float64{-4, 0, 0.5, 4}, geom.V(-0.5, 0), geom.V(-3, 0)},
		"the walls are far apart":   {[4]float64{-4, 0, 15, 4}, geom.V(0, 0), geom.V(9, 0)},
		"it stands between the two": {[4]float64{-10, 0, -6, 4}, geom.V(0, 0), geom.V(-8, 0)},
	} {
		l := open(t, `sightline: 1
objects:
  - {at: [-12, 0], shape: {box: [4.4, 0.4]}, layer: wall}
  - {at: [-3.6, 0], shape: {box: [5.2, 0.4]}, layer: wall}
  - {at: [3.5, 0], shape: {box: [5, 0.4]}, layer: wall}
  - {at: [15, 0], shape: {box: [4, 0.4]}, layer: wall}
`)
		l.Key("1")
		l.Click("Wall/mode/Room")
		l.oneStep(func() { l.drag(c.room[0], c.room[1], c.room[2], c.room[3]) })
		walled := func(at geom.Vec) bool {
			return l.Stage.Frame().Physics().Blocked(at.Add(geom.V(0, -1)), at.Add(geom.V(0, 1)), physics2d.Filter{WallsOnly: true})
		}
		if walled(c.open) || !walled(c.shut) {
			t.Errorf("%s: want a gap at %v and a wall at %v:\n%s", name, c.open, c.shut, l.Source())
		}
	}
}

func TestWhatIsPlacedFitsRenamedLayers(t *testing.T) {
	for _, kind := range []string{"sniper", "dog", "camera"} {
		l := open(t, yard)
		l.edit(func(doc *scenes.Document, scene *scenes.Scene) error {
			return rename.Layer(doc, scene, "wall", "World")
		})
		l.edit(func(doc *scenes.Document, scene *scenes.Scene) error {
			return rename.Layer(doc, scene, "character", "people")
		})
		l.Key("8")
		l.Click("Agent/archetype", "archetype/"+kind)
		l.click(0, 3)
		l.Key("7")
		l.click(2, 3)
		l.Key("1")
		l.drag(4, 2, 8, 2)
		l.Expect(kind+"-1.sensors.eyes.obstructed_by", "[World]")
		l.Expect(kind+"-1.sensors.eyes.detects", "[people]")
		l.Expect("lights.light-1.blocked_by", "[World]")
		l.Expect("wall-1.layer", "World")
		l.Expect("layers", "[World, glass, people]")
		if kind == "dog" {
			l.Expect("dog-1.sensors.ears.muffled_by", "{World: 0.5}")
			l.Expect("dog-1.layer", "people")
		}
	}
}

func TestAThingIsNotBornHiddenOrLocked(t *testing.T) {
	for _, key := range []string{"H", "L"} {
		l := open(t, empty)
		l.Key("8")
		l.click(0, 0)
		l.Key(key, "Ctrl+Z")
		l.click(3, 0)
		l.selected("guard-1")
		if !l.Selection.Pickable("guard-1") {
			t.Errorf("after %s, the new guard can't be picked", key)
		}
	}
}

func TestANewRouteHasNoneOfTheOldComments(t *testing.T) {
	for key, route := range map[string]string{
		"0": "path:\n      - [0, 0, 0]   # old start\n      # old wait\n      - [2, 0, 0]\n      - [4, 5, 0]   # old end\n",
		"9": "patrol:\n      wait: 1\n      points:\n        - [0, 0]   # old start\n        # old wait\n        - [1, 0]\n        - [5, 0]   # old end\n",
	} {
		l := open(t, "sightline: 1\nobjects:\n  - id: gus   # stays\n    # His round.\n    "+route+"    speed: 2   # stays too\n    shape: {circle: 0.4}\n")
		l.click(0, 0)
		l.Key("Up")
		l.ExpectSource("# old start", "# old wait", "# old end")
		l.Key(key)
		l.oneStep(func() {
			l.click(0, 3, 4, 3)
			l.Key("Enter")
		})
		l.ExpectSource("# stays\n    # His round.\n    "+route[:4], "# stays too")
		if strings.Contains(l.Source(), "old") {
			t.Errorf("old comments are left:\n%s", l.Source())
		}
	}
}
