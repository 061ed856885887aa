package engines_test

import (
	"slices"
	"strings"
	"testing"

	"sightline/sandbox"
	"sightline/scenes"
)

// roles says what the colliders of some objects are to a body in a side view.
func roles(f sandbox.Frame, ids ...string) string {
	var all []string
	for _, id := range ids {
		o, ok := f.Find(id)
		if !ok {
			return "there is no " + id
		}
		for _, part := range o.Spec.Parts {
			switch {
			case part.Ladder:
				all = append(all, "ladder")
			case part.OneWay:
				all = append(all, "one-way")
			default:
				all = append(all, "wall")
			}
		}
	}
	return strings.Join(all, ", ")
}

func TestAGodotPlatformer(t *testing.T) {
	const cast = `sightline: 1
archetypes:
  gus: {team: guards, sensors: {eyes: {type: optical, fov: 14, offset: [0, 1.6], direction: -3, interval: 0}, ears: {type: auditory, interval: 0}}}
  thief: {team: thieves, stances: {walk: {footsteps: 9}}}
`
	p := newProject(t, "")
	p.write("cast.yaml", []byte(cast))
	p.write("tuned.yaml", []byte(strings.ReplaceAll(cast, "{team", "{shape: {box: [1, 2]}, speed: 2, team")+"view: side\n"))
	sightline(t, "export", p.path("tuned.yaml"), "--engine=godot", "--scale=32", "-o", p.path("export.json"))
	if out := p.start("side.gd")(); !strings.Contains(out, "Valve has one-way collision that does not face up") {
		t.Errorf("the game says: %s", out)
	}
	level := load(t, p.path("level.json"))
	if got := roles(level, "Tiles", "Crate", "Shelf", "Valve", "Ladder2"); got != "wall, one-way, wall, one-way, wall, ladder" {
		t.Errorf("the colliders are: %s", got)
	}
	if scene := level.Scene(); scene.View != scenes.SideView || scene.Gravity != 30 {
		t.Errorf("the view is %v, and gravity %v", scene.View, scene.Gravity)
	}
	// Each lasts 20 frames.
	story := []string{
		"sees",       // the thief's head, over a crate
		"-",          // the thief crouches, though the game leaves his collider as it is
		"sees",       // he stands
		"-",          // gus crouches
		"-",          // gus's sprite is flipped
		"sees",       // the thief is on that side
		"-",          // the sprite is flipped back
		"sees",       // gus is scaled by -1
		"-",          // the thief is high in a jump, and makes no footsteps
		"-",          //
		"sees hears", // he has landed
	}
	if got := readJSON[[]string](t, p.path("seen.json")); !slices.Equal(got, story) {
		t.Errorf("the nodes have %q, want %q", got, story)
	}
	if code, out := exitOf(t, "import", p.path("log.jsonl"), "--onto", p.path("cast.yaml"), "--strict", "--tolerance=0.05", "-o", p.path("log.slr")); code != 0 {
		t.Errorf("Sightline disagrees: %s", out)
	}
}
