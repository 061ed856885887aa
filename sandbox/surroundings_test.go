package sandbox_test

import (
	"fmt"
	"testing"

	"sightline/ai/alert"
	"sightline/scenes"
)

func TestWhatHidesATarget(t *testing.T) {
	const (
		dark    = "ambient_light: 0\n"
		sandbag = "  - {id: cover, archetype: wall, at: [2, 0], shape: {box: [0.5, 4]}, height: %v}\n"
		bush    = "  - {id: bush, at: [4, 0], shape: {circle: 1}, solid: false, hides: {%s}}\n"
		post    = "  - {id: post, archetype: wall, at: [4, 1.5], shape: {box: [1, 0.2]}, height: %v}\n"
		lamp    = "lights: [{at: [4, 3], radius: 8}]"
	)
	for _, c := range []struct {
		name, more       string
		standing, ducked float64
	}{
		{"nothing", "", 1, 0.6},
		{"low cover", fmt.Sprintf(sandbag, 1), 1, 0},
		{"cover exactly as tall", fmt.Sprintf(sandbag, 1.8), 0, 0},
		{"a kerb", fmt.Sprintf(sandbag, 0.5), 1, 0.6},
		{"cover with no height", fmt.Sprintf(sandbag, 0), 0, 0},
		{"a hiding place", fmt.Sprintf(bush, ""), 0, 0},
		{"a bush", fmt.Sprintf(bush, "crouching: true"), 1, 0},
		{"a thin bush", fmt.Sprintf(bush, "visibility: 0.5"), 0.5, 0.3},
		{"dusk", "ambient_light: 0.5", 0.5, 0.3},
		{"the dark", dark, 0, 0},
		{"a lamp", dark + lamp, 1, 0.6},
		{"the edge of a lamp", dark + "lights: [{at: [4, 3], radius: 4}]", 0.5, 0.3},
		{"a lamp that is off", dark + "lights: [{at: [4, 3], radius: 8, on: false}]", 0, 0},
		{"a spotlight aimed away", dark + "lights: [{at: [4, 3], radius: 8, fov: 60}]", 0, 0},
		{"a shadow", fmt.Sprintf(post, 0) + dark + lamp, 0, 0},
		{"a low shadow", fmt.Sprintf(post, 1) + dark + lamp, 1, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := stage(t, "  - {id: gus, archetype: watcher}\n"+thiefAhead+c.more)
			p.wantNear("the strength standing", p.seen("gus", "thief"), c.standing, 1e-9)
			p.do("stance: {object: thief, to: crouch}").until(0.1)
			p.wantNear("the strength crouching", p.seen("gus", "thief"), c.ducked, 1e-9)
		})
	}
}

func TestMovementGivesATargetAway(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: watcher}
  - {id: thief, archetype: thief, stealth: {still: 0.3, moving: 1, fast: 2}, path: [[1, 4, 0], [3, 6, 0]]}`)
	p.wantNear("the strength at rest", p.until(0.5).seen("gus", "thief"), 0.3, 1e-6)
	p.wantNear("the strength at half speed", p.until(2).seen("gus", "thief"), 0.65, 1e-3)
}

func TestFootstepsCarryByStanceAndSpeed(t *testing.T) {
	for _, c := range []struct {
		stance       string
		push, radius float64
	}{{"crouch", 1, 1}, {"walk", 1, 3}, {"walk", 0.5, 1.5}, {"run", 1, 9}} {
		p := stage(t, fmt.Sprintf(`  - {id: thief, archetype: thief, speed: 2, stance: %s, at: [-3, 0]}
  - {id: near, at: [0, %v], archetype: listener, solid: false}
  - {id: far, at: [0, %v], archetype: listener, solid: false}`, c.stance, c.radius*0.85, c.radius*1.02))
		p.do(fmt.Sprintf("drive: {object: thief, direction: [%v, 0]}", c.push)).until(5)
		if len(p.events("near", scenes.Heard)) == 0 || len(p.events("far", scenes.Heard)) > 0 {
			t.Errorf("footsteps at a %s and a push of %v do not carry %v m", c.stance, c.push, c.radius)
		}
	}
}

func TestStandingAndTeleportingAreSilent(t *testing.T) {
	p := stage(t, "  - {id: gus, archetype: listener}\n"+thiefAhead).do("drive: {object: thief}").until(1)
	p.do("teleport: {object: thief, to: [1, 0]}").until(2).happened(0, "gus", scenes.Heard)
}

func TestCoinFliesOverLowCoverAndDropsAtAWall(t *testing.T) {
	p := stage(t, `  - {id: thief, archetype: thief}
  - {id: sandbags, archetype: wall, at: [2, 0], shape: {box: [0.5, 2]}, height: 1}
  - {id: wall, archetype: wall, at: [6.6, 0], shape: {box: [1, 2]}}
  - {id: gus, archetype: listener, at: [6, 5], speed: 2, behavior: {investigate_at: suspicious}}`)
	p.do("throw: {object: thief, to: [20, 0]}").until(0.45).wantTier("gus", alert.Unaware)
	e := p.until(3).happened(1, "gus", scenes.Heard)[0]
	if p.wantNear("the landing", e.Position.X, 6, 1e-6); e.Target != "" || e.Detail != "coin" {
		t.Errorf("it hears %+v, want a coin from nobody", e)
	}
	p.wantAt("gus", 6, 0, 1.3)
}
