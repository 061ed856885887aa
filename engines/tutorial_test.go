package engines_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// The tutorial's scripts and scene are taken from its page, and put in the level that it describes.
func TestTheGodotTutorial(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```(?:gdscript|yaml)\n(.*?)```").FindAllStringSubmatch(string(must(os.ReadFile("../docs/tutorial-godot.md"))), -1)
	p := newProject(t, "")
	for i, name := range []string{"player.gd", "guard.gd", "guards.yaml"} {
		p.write(name, []byte(blocks[i][1]))
	}
	p.write("yard.tscn", must(os.ReadFile("testdata/yard.tscn")))
	play := func(env ...string) string {
		_, result, _ := strings.Cut(p.start("tutorial.gd", env...)(), "the guard ")
		result, _, _ = strings.Cut(result, "\n")
		return result
	}
	if got := play(); got != "is unaware, and has not moved" {
		t.Errorf("with no settings, the guard %s", got)
	}
	for _, step := range []struct{ kept, want string }{
		{"", "is combat, and has moved"},
		{"objects: [{id: Guard, sensors: {eyes: {range: 5}}}]\n", "is unaware, and has not moved"},
	} {
		p.write("guards.yaml", []byte(blocks[2][1]+step.kept))
		sightline(t, "export", p.path("guards.yaml"), "--engine", "godot", "-o", p.path("guards.json"))
		if got := play("TUNING=res://guards.json"); got != step.want {
			t.Errorf("with %q kept, the guard %s", step.kept, got)
		}
	}
}

func TestDropInNodesWarnOfWhatTheyDoNotFollow(t *testing.T) {
	p := newProject(t, "")
	p.write("yard.tscn", must(os.ReadFile("testdata/yard.tscn")))
	p.write("player.gd", []byte("extends KinematicBody2D\n"))
	p.write("guard.gd", []byte("extends KinematicBody2D\n"))
	p.write("guards.yaml", []byte(`sightline: 1
objects:
  - {id: Guard, team: guards, notices: [doors], sensors: {sight: {type: optical}}}
  - {id: Player, team: thieves, disguise: {as: guards}}
`))
	sightline(t, "export", p.path("guards.yaml"), "--engine", "godot", "-o", p.path("guards.json"))
	printed := p.start("tutorial.gd", "TUNING=res://guards.json")()
	want := []string{"Guard has notices", "Guard has no optical sensor eyes", "Guard is alerted by a sensor sight", "Player has disguise"}
	for _, warning := range want {
		if strings.Count(printed, warning) != 1 || strings.Count(printed, "In Sightline,") != len(want) {
			t.Fatalf("%q is not said once, among %d warnings:\n%s", warning, len(want), printed)
		}
	}
}
