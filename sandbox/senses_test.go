package sandbox_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"sightline/ai/event"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// insideBy measures how much of the X axis from 0 to a length lies in any collider of a layer, a millimetre at a time.
func insideBy(p *play, layer physics2d.Layer, length float64) (metres float64) {
	const step = 0.001
	for x := step / 2; x < length; x += step {
		if len(p.Frame().Physics().AppendOverlaps(nil, geom.Shape{}, geom.Pose{At: geom.V(x, 0)}, physics2d.Filter{Mask: layer.Mask()})) > 0 {
			metres += step
		}
	}
	return metres
}

func TestEachMetreOfSmokeOrWallTakesItsShare(t *testing.T) {
	shapes := []string{"{circle: 1.3}", "{box: [2, 3]}", "{capsule: {radius: 0.6, length: 2}}", "{polygon: [[-1, -2], [2, -2], [2, 2], [0.5, -1], [-1, 2]]}"}
	thick := 0.0
	for seed := range uint64(25) {
		r := rand.New(rand.NewPCG(seed, 5))
		scene := `  - {id: gus, archetype: watcher, sensors: {
      eyes: {samples: 1, min_visibility: 0, obscured_by: {glass: 0.3}},
      ears: {type: auditory, interval: 0, muffled_by: {glass: 0}, muffled_per_metre: {glass: 0.2}, range: 8}}}
  - {id: thief, archetype: thief, at: [8, 0]}
`
		for range 1 + r.IntN(3) {
			scene += fmt.Sprintf("  - {layer: glass, solid: false, at: [%.2f, %.2f], facing: %d, shape: %s}\n", r.Float64()*9, r.Float64()-0.5, r.IntN(360), shapes[r.IntN(4)])
		}
		p := stage(t, scene).do("noise: {position: [8, 0], radius: 16}").until(0.02)
		depth := insideBy(p, 1, 8)
		thick += depth
		p.wantNear(fmt.Sprint("sight with seed ", seed), p.seen("gus", "thief"), math.Pow(0.7, depth), 0.002)
		p.wantNear(fmt.Sprint("loudness with seed ", seed), p.happened(1, "gus", event.Heard)[0].Amount, 0.5*math.Pow(0.8, depth), 0.002)
	}
	if thick < 50 {
		t.Errorf("the lines ran through only %v m", thick)
	}
}

func TestACarriedLightMovesAndTurnsWithItsCarrier(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: watcher, at: [10, -5], facing: 90}
  - {id: bearer, archetype: walker, at: [30, 0], speed: 0}
  - {id: thief, archetype: thief, at: [10, 0]}
ambient_light: 0
lights: [{id: torch, follows: bearer, radius: 8, fov: 40, blocked_by: [wall, character]}]`)
	for _, step := range []struct {
		command string
		lit     float64
	}{
		{"pulse: gus.eyes", 0},
		{"teleport: {object: bearer, to: [7, 0]}", 1},
		{"teleport: {object: bearer, to: [7, 0], facing: 90}", 0},
		{"teleport: {object: bearer, to: [10, 3], facing: -90}", 1},
		{"remove: bearer", 0},
	} {
		p.do(step.command).until(p.now() + 0.1)
		p.wantNear("the thief's visibility after "+step.command, p.seen("gus", "thief"), step.lit, 0)
	}
}

func TestAnOffsetThatPullsBackStaysOnItsSideOfAWall(t *testing.T) {
	for _, kind := range []string{"optical", "ray", "ray, shape: {circle: 0.1}", "arc, control: [2, 0]"} {
		for pullBack, want := range map[bool]float64{false: 1, true: 0} {
			p := stage(t, fmt.Sprintf(`  - {id: door, archetype: wall, at: [0.45, 0], shape: {box: [0.1, 20]}, door: {}}
  - {id: gus, archetype: body, sensors: {s: {type: %s, interval: 0, offset: [0.7, 0], obstructed_by: [wall], pull_back: %v}}}
  - {id: thief, archetype: thief, at: [4, 0]}`, kind, pullBack))
			p.wantNear(kind, p.seen("gus", "thief"), want, 0)
			p.do("open: door").until(0.1).wantNear(kind+" with the door open", p.seen("gus", "thief"), 1, 0)
		}
	}
}

func TestAContinuousCastReportsWhatCrossedItWhicheverMoved(t *testing.T) {
	const still, beside = "at: [0, -2], facing: 90", "at: [0, 0]"
	for name, c := range map[string]struct {
		laser, thief, more string
		crosses            bool
	}{
		"a dash":                 {still, "path: [[1, -5.5, 0], [1.2, 6.5, 0]]", "", true},
		"a run":                  {still, "path: [[0, -5, 0], [3, 7, 0]]", "", true},
		"a small thing":          {still, "shape: {box: [0.05, 0.05]}, path: [[1, -5.5, 0], [1.2, 6.5, 0]]", "", true},
		"the beam dashes":        {"path: [[1, -5.5, -2, 90], [1.2, 6.5, -2, 90]]", beside, "", true},
		"the beam swings":        {"path: [[1, 0, -3, 10], [1.05, 0, -3, 170]]", beside, "", true},
		"past its tip":           {still, "path: [[1, -5.5, 2.5], [1.2, 6.5, 2.5]]", "", false},
		"behind a wall":          {still, "path: [[1, -5.5, 0], [1.2, 6.5, 0]]", "  - {archetype: wall, at: [0, -1], shape: {box: [0.2, 0.2]}}", false},
		"a teleport":             {still, "at: [-1, 0]", "script: [{at: 1.1, teleport: {object: thief, to: [1, 0]}}]", false},
		"it stops and goes back": {still, "path: [[1, -5, 0], [1.1, -0.5, 0], [1.2, -5, 0]]", "", false},
	} {
		for _, interval := range []string{"0", "0.5"} {
			for _, continuous := range []bool{true, false} {
				p := stage(t, fmt.Sprintf("  - {id: laser, %s, sensors: {beam: {type: ray, length: 4, phase: 0, interval: %s, obstructed_by: [wall], continuous: %v}}}\n  - {id: thief, archetype: thief, %s}\n%s",
					c.laser, interval, continuous, c.thief, c.more)).until(3)
				got, caughtAnyway := len(p.events("laser", event.Detected)), name == "a run" && interval == "0"
				if want := c.crosses && continuous || caughtAnyway; (got == 1) != want || got > 1 || len(p.events("laser", event.Lost)) != got {
					t.Errorf("%s, every %s s, continuous %v: %v", name, interval, continuous, p.log)
				}
			}
		}
	}
}

func TestALargeBodyIsSeenByTheSideThatIsInView(t *testing.T) {
	for name, c := range map[string]struct {
		eyes, body, more string
		want             float64
	}{
		"broadside":           {"fov: 60", "at: [2.25, 1.2], shape: {box: [2.5, 12]}", "", 1},
		"round":               {"fov: 30", "at: [3.5, 1], shape: {circle: 3}", "", 1},
		"end on":              {"range: 5", "at: [7, 0], shape: {box: [12, 2.5]}", "", 1},
		"end on, all round":   {"range: 5, fov: 360", "at: [-7, 0], shape: {box: [12, 2.5]}", "", 1},
		"a person, a slit":    {"fov: 2", "at: [2, 0.09]", "", 1},
		"behind a wall":       {"fov: 60", "at: [2.25, 1.2], shape: {box: [2.5, 12]}", "  - {archetype: wall, at: [0.7, 0], shape: {box: [0.1, 9]}}", 0},
		"behind him":          {"fov: 60", "at: [-2.25, 1.2], shape: {box: [2.5, 12]}", "", 0},
		"all out of range":    {"range: 5", "at: [11.1, 0], shape: {box: [12, 2.5]}", "", 0},
		"a person, just past": {"range: 5", "at: [5.2, 0]", "", 0},
	} {
		p := stage(t, fmt.Sprintf("  - {id: gus, archetype: watcher, sensors: {eyes: {%s}}}\n  - {id: thief, archetype: thief, %s}\n%s", c.eyes, c.body, c.more))
		p.wantNear(name, p.seen("gus", "thief"), c.want, 0.05)
	}
}
