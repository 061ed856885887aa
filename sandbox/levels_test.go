package sandbox_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"sightline/scenes"
)

// linked returns a scene that links a level, with more of its own.
func linked(t *testing.T, level, more string) *scenes.Scene {
	t.Helper()
	level, err := filepath.Abs(level)
	if _, missing := os.Stat(level); err != nil || missing != nil {
		t.Skip("the real maps are not here")
	}
	path := filepath.Join(t.TempDir(), "scene.yaml")
	if err := os.WriteFile(path, fmt.Appendf(nil, "sightline: 1\nlevel: %q\n%s", level, more), 0o600); err != nil {
		t.Fatal(err)
	}
	return shipped(t, path)
}

// player works the keys of one object in a side view.
type player struct {
	*play
	t  *testing.T
	id string
}

func (p player) feet() float64 { return p.Frame().Physics().Bounds(p.get(p.id).Body).Min.Y }

func (p player) hold(x, y float64) {
	p.do(fmt.Sprintf("drive: {object: %s, direction: [%v, %v]}", p.id, x, y))
}

// await plays until something is so.
func (p player) await(what string, done func() bool) {
	p.t.Helper()
	for end := p.now() + 20; !done(); p.until(p.now() + 1.0/60) {
		if p.now() > end {
			p.t.Fatalf("%s never gets %s, and is at %v", p.id, what, p.get(p.id).At)
		}
	}
}

// goTo holds a key until he has passed x, and then waits for the ground, which must be at a height.
func (p player) goTo(x, ground float64) {
	p.t.Helper()
	way := math.Copysign(1, x-p.get(p.id).At.X)
	p.hold(way, 0)
	p.await(fmt.Sprint("to ", x), func() bool { return (p.get(p.id).At.X-x)*way >= 0 })
	p.hold(0, 0)
	p.until(p.now() + 0.05)
	p.await("down", func() bool { return p.get(p.id).Foothold.Grounded() })
	if math.Abs(p.feet()-ground) > 0.002 {
		p.t.Fatalf("at %v his feet are at %v, want %v", x, p.feet(), ground)
	}
}

func (p player) jumpTo(x, ground float64) {
	p.t.Helper()
	p.do("jump: " + p.id)
	p.goTo(x, ground)
}

func TestStickerKnightCanBePlayed(t *testing.T) {
	scene := linked(t, "../../shared/levels/tiled/sticker-knight/map/sandbox.tmx", "view: side\n")
	hero := player{playScene(t, scene), t, "hero"}
	if size := hero.get("hero").Spec.Shape.Size; size.X != 4 || size.Y != 5 || len(scene.Warnings) > 0 {
		t.Fatalf("the hero is %v, and the warnings are %v", size, scene.Warnings)
	}
	top := func(pixels float64) float64 { return -pixels / 32 } // as the map has each
	hero.goTo(35, top(991))                                     // over the seams, and through a floating platform from the side
	hero.jumpTo(35.1, top(735+128))                             // up through it
	hero.jumpTo(27, top(735))
	hero.jumpTo(21, top(575))
	hero.do("drop_through: hero")
	hero.goTo(20, top(735))
	hero.goTo(34, top(863))
	hero.jumpTo(42, top(799))
	hero.goTo(65.5, top(991)) // the castle's door
	hero.hold(1, 0)
	if at := hero.until(hero.now() + 3).get("hero").At; math.Abs(at.X-76) > 0.01 {
		t.Errorf("the level's bound lets him get to %v", at)
	}
}

func TestAMapsLaddersPlatformsAndPropertiesWorkInPlay(t *testing.T) {
	path := filepath.Join(t.TempDir(), "shaft.tmx")
	const shaft = `<map orientation="orthogonal" width="6" height="5" tilewidth="16" tileheight="16">
		<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="3" columns="3"><tile id="1" type="ladder"/><tile id="2" type="one-way"/></tileset>
		<layer name="Collision" width="6" height="5"><data encoding="csv">0,0,0,0,0,0, 1,1,2,1,3,3, 0,0,2,0,0,0, 0,0,2,0,0,0, 1,1,1,1,1,1</data></layer>
		<objectgroup><object id="1" name="player" x="0" y="48" width="16" height="16">
			<properties><property name="climb_pace" type="float" value="0.5"/></properties></object></objectgroup></map>`
	if err := os.WriteFile(path, []byte(shaft), 0o600); err != nil {
		t.Fatal(err)
	}
	p := player{playScene(t, linked(t, path, "view: side\n")), t, "player"}
	p.goTo(2.3, -4)
	p.hold(0, 1) // he is as wide as the shaft
	start := p.now()
	p.await("up", func() bool { return p.feet() > -1.001 })
	if took := p.now() - start; math.Abs(took-3/2.0) > 0.1 {
		t.Errorf("3 m at half of 4 m/s take %v s", took)
	}
	p.goTo(5, -1)
	p.do("drop_through: player")
	p.goTo(5.1, -4)

	above := playScene(t, linked(t, path, "")).get("player").Spec
	if _, kept := above.Properties.Get("climb_pace"); !kept || above.ClimbPace != 1 {
		t.Errorf("from the top, the properties are %v", above.Properties)
	}
}
