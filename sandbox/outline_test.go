package sandbox_test

import (
	"testing"

	"sightline/ai/stealth"
	"sightline/scenes"
)

// Each is a body whose middle is at (5, 0), and whose position is not.
var offCentre = []string{
	"at: [5, -4], colliders: [{at: [0, 4], shape: {circle: 0.4}}]",
	"at: [5, -1.2], facing: 90, colliders: [{at: [1.2, 0], shape: {box: [0.8, 0.8]}}]",
	"at: [5, -4], facing: 180, turn: mirror, colliders: [{at: [0, 4], shape: {circle: 0.4}}]",
	"shape: {polygon: [[4.6, -0.4], [5.4, -0.4], [5.4, 0.4], [4.6, 0.4]]}",
}

func TestABodyIsLitAndHiddenWhereItsShapeIs(t *testing.T) {
	for _, body := range offCentre {
		p := stage(t, `  - {id: gus, archetype: watcher}
  - {id: thief, layer: character, team: thieves, `+body+`}
  - {id: bush, at: [5, 0], shape: {circle: 0.6}, solid: false, hides: {visibility: 0.5}}
ambient_light: 0
lights: [{at: [5, 0], radius: 1}]`)
		p.wantNear("the strength of "+body, p.seen("gus", "thief"), 0.5, 1e-9)
		if thief := p.get("thief"); thief.Spec.Turn != scenes.TurnMirror {
			p.wantNear("the imagined stealth of "+body, p.Frame().Imagine(thief.Spec, thief.Pose, stealth.Walk, 0).Exposure.Factor(), 0.5, 1e-9)
		}
	}
}

func TestAMirroredHidingPlaceHidesWhereItIs(t *testing.T) {
	p := stage(t, `  - {id: thief, archetype: thief, at: [0, 2]}
  - {id: cart, facing: 180, turn: mirror, solid: false, hides: {}, colliders: [{at: [0, 2], shape: {circle: 1}}]}`)
	p.wantNear("the hiding factor", p.Frame().Exposure(p.get("thief")).ByHiding, 0, 0)
}

func TestAttackRangeIsTheGapBetweenShapes(t *testing.T) {
	for _, body := range append([]string{"at: [5, 0], shape: {box: [0.8, 6]}"}, offCentre...) {
		for _, sensor := range []string{"type: optical", "type: ray, length: 9"} {
			p := stage(t, `  - {id: gus, archetype: walker, sensors: {eyes: {interval: 0.1, `+sensor+`}}}
  - {id: thief, layer: character, team: thieves, body: kinematic, `+body+`}`)
			// The near side is at 4.6, and gus reaches 0.9 from his centre.
			for p.now() < 4 && len(p.events("gus", scenes.Attacked)) == 0 {
				p.until(p.now() + 1.0/60)
			}
			p.wantAt("gus", 3.72, 0, 0.05)
			p.until(p.now()+3.5).happened(4, "thief", scenes.Damaged)
		}
	}
}

func TestADoorWaitsOnlyForShapesThatAreInIt(t *testing.T) {
	for at, closes := range map[string]int{"[1.2, 0]": 1, "[0.25, 2]": 0} {
		p := stage(t, `  - {id: door, archetype: wall, shape: {box: [0.2, 1.5]}, door: {open: true}}
  - {id: cart, body: dynamic, shape: {box: [0.4, 3]}, at: `+at+`}
script: [{at: 0.5, close: door}]`)
		p.until(1).happened(closes, "door", scenes.Closed)
	}
}
