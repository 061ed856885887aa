package sandbox_test

import (
	"os"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/physics2d/geom"
	"sightline/sandbox/check"
	"sightline/scenes"
)

// lessons holds, for each shipped scene, edits that break what it teaches.
var lessons = map[string][]string{
	"guard-post": {"sandbags.height: 0.5", "office-glass.layer: wall", "gus.leash.radius: 99", "crate-3.present: false"},
	"cast-lab": {"circle.sensors.cast.shape: {circle: 0.1}", "tags.sensors.cast.tags: []", "ignore.sensors.cast.ignore: []", "slope.sensors.cast.min_slope: 0",
		"inside.sensors.cast.start_inside: hit", "height.sensors.cast.height: 0", "both.sensors.cast.op: or", "all.sensors.cast.obstructed_by: []"},
	"hearing":      {"listener.sensors.ears.muffled_by.wall: 0", "door.door.open: false", "thief.stances.crouch.footsteps: 3", "thief.stances.run.footsteps: 3"},
	"shadows":      {"ambient_light: 0.5", "pillar.present: false", "bush.present: false", "lights.street-lamp.on: false"},
	"memory":       {"guard.sensors.eyes.obstructed_by: []", "guard.keys.last_seen.duration: 3", "guard.keys.last_seen.duration: 30"},
	"museum":       {"plinth.height: 0.5", "plinth.height: 2", "guard.sensors.ears.enabled: false", "laser.sensors.beam.alerts.instant: unaware"},
	"leash-kiting": {"alpha.leash.radius: 30", "alpha.leash.invulnerable: false", "dusk.party.leader: dusk"},
	"formations":   {"in-line.party.formation: column", "in-wedge.party.spacing: 2", "line.buff.radius: 50"},
	"ledge-probes": {"walker.sensors.wall.min_slope: 0", "walker.turn: fixed", "walker.sensors.ledge.offset: [0, 0]",
		"walker.sensors.ledge.length: 4", "walker.sensors.ledge.interval: 1.5", "walker.footing: false"},
	"manor": {"spy.disguise.within: 9", "hedge.hides.visibility: 1", "watchman.notices: []", "maid.behavior.reaction: flee", "bonfire.present: false",
		"wire.sensors.beam.continuous: false", "butler.closes_doors: false"},
	"camp":     {"snik.pack: other", "ogre.threat.switch_margin: 5", "chief.leash.heal: false", "river.present: false", "attitudes.boars.heroes: friendly"},
	"rooftops": {"ada.sensors.ledge.length: 9", "billboard.layer: glass", "curtain-east.present: false", "eli.jump.height: 0.5", "tower.pan.speed: 9"},
	"heist":    {"cook.sensors.ears.enabled: false", "fuse-box.present: false", "dog.leash.radius: 40"},
}

func shipped(t testing.TB, name string) *scenes.Scene {
	t.Helper()
	_, scene, err := scenes.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

// failures plays a scene to its end and returns the checks that fail.
func failures(p *play) (failed []string) {
	scene := p.Frame().Scene()
	judge := check.NewEvaluator(scene.Expect, ai.Ticks(scene.Duration))
	for judge.Observe(p.Frame(), p.Events()) && p.Tick() < judge.Last() {
		p.Step()
	}
	for _, r := range judge.Results() {
		if !r.Passed {
			failed = append(failed, r.Name+": "+r.Message)
		}
	}
	return failed
}

func TestShippedChecksPassAndFailOnceTheLessonIsBroken(t *testing.T) {
	for name, edits := range lessons {
		t.Run(name, func(t *testing.T) {
			scene := shipped(t, name)
			if len(scene.Warnings) > 0 || scene.Caption == "" || len(scene.Notes) == 0 {
				t.Errorf("it needs a caption, notes and no warnings: %v", scene.Warnings)
			}
			for _, failure := range failures(playScene(t, scene)) {
				t.Error(failure)
			}
			for _, edit := range edits {
				value, err := scenes.ParseValue("{" + edit + "}")
				if err != nil {
					t.Fatal(err)
				}
				broken, err := scene.Set(value.Map[0].Key, value.Map[0].Value)
				if err != nil {
					t.Fatal(err)
				}
				if len(failures(playScene(t, broken))) == 0 {
					t.Errorf("every check still passes with %s", edit)
				}
			}
		})
	}
}

func TestExampleInTheGuidePassesItsChecks(t *testing.T) {
	for _, page := range []string{"../docs/scenes.md", "../docs/side-view.md"} {
		checkExample(t, page)
	}
}

func checkExample(t *testing.T, path string) {
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "```yaml")
	example, _, _ = strings.Cut(example, "```")
	scene := resolved(t, example)
	if failed := failures(playScene(t, scene)); len(failed)+len(scene.Warnings) > 0 || len(scene.Expect) == 0 {
		t.Errorf("of %d checks these fail: %v; warnings: %v", len(scene.Expect), failed, scene.Warnings)
	}
}

// A path goes through walls and a player cannot, so this steers the thief along his as the keys would.
func TestShippedThievesCanBeDrivenAlongTheirPaths(t *testing.T) {
	for name, id := range map[string]string{"guard-post": "thief", "museum": "thief", "heist": "thief", "manor": "spy"} {
		t.Run(name, func(t *testing.T) {
			scene := shipped(t, name)
			model, p := playScene(t, scene), playScene(t, scene)
			for p.now() < scene.Duration {
				goal, thief := model.until(p.now()+0.1).get(id), p.get(id)
				if !thief.Present || !goal.Present {
					t.Fatalf("the thief is dead at %.1f s", p.now())
				}
				push := goal.At.Sub(thief.At).Scale(5 / (thief.Spec.Speed * thief.Spec.Stances.Of(thief.Stance).Pace))
				if thief.Drags != ai.Unknown {
					push = push.Scale(2)
				}
				keys := []scenes.Command{{Drive: &scenes.Drive{Object: id, Direction: push.Limit(1)}}}
				for _, line := range scene.Script {
					byHand := line.Stance != nil || line.Throw != nil || line.TakeDown != nil || line.Drag != nil || line.Drop != ""
					if tick := ai.Ticks(line.At); tick > p.Tick() && tick <= model.Tick() && byHand {
						keys = append(keys, line.Command)
					}
				}
				for _, key := range keys {
					if err := p.Apply(key); err != nil {
						t.Fatal(err)
					}
				}
				p.until(p.now() + 0.1)
				if behind := p.get(id).At.Dist(goal.At); behind > 1.5 {
					t.Fatalf("at %.1f s the thief is stuck at %v, %.1f m behind", p.now(), p.get(id).At, behind)
				}
			}
			if escaped, ok := p.Frame().Scene().Properties.Get("escaped"); ok && escaped.String() != "true" {
				t.Error("the heist is not won")
			}
		})
	}
}

func TestHeistCanBeLost(t *testing.T) {
	p := playScene(t, shipped(t, "heist")).do("teleport: {object: thief, to: [24, 12]}").until(1)
	p.happened(0, "van", scenes.Detected) // there is no leaving without the diamond
	p.do("teleport: {object: thief, to: [11.6, 6]}").until(1.1).wantTier("captain", alert.Alert)
	p.do("teleport: {object: thief, to: [0, -4]}").until(12).happened(1, "thief", scenes.Died)
	if thief := p.get("thief"); !thief.Present || thief.At != geom.V(-23, -14) {
		t.Errorf("the thief starts again as %+v", thief.State)
	}
}

func TestAPlayerWhoTakesOverDoesNoneOfThePathsDeeds(t *testing.T) {
	p := playScene(t, shipped(t, "manor")).until(2.8).do("drive: {object: spy, direction: [0, 0]}").until(3.2)
	if !p.get("sentry").Present {
		t.Error("the script took the sentry down for the player")
	}
}

func TestAPulledPackKeepsItsTargetOnTheWay(t *testing.T) {
	p := playScene(t, shipped(t, "camp")).until(3.5)
	if target := p.Frame().Name(p.get("snik").Target); target != "mage" {
		t.Errorf("1.5 s after the pull snik targets %q", target)
	}
}

func TestALeashGivesUpOnAnAttackerWhoIsOutOfReachAndOutOfView(t *testing.T) {
	p := playScene(t, resolved(t, `sightline: 1
objects:
  - {id: cage, at: [6, 0], layer: wall, shape: {polyline: [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]}}
  - {id: archer, at: [6, 0], shape: {circle: 0.4}, layer: character, team: heroes}
  - {id: mob, shape: {circle: 0.4}, layer: character, team: mobs, speed: 2, leash: {radius: 30, give_up_after: 3},
     sensors: {eyes: {type: optical}}}
script: [{at: 1, damage: {object: mob, source: archer}}]
`)).until(8)
	p.happened(1, "mob", scenes.LeashBroken)
}
