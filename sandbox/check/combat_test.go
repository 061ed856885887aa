package check

import (
	"strings"
	"testing"

	"sightline/ai"
	"sightline/sandbox/internal/scenetest"
	"sightline/sandbox/replay"
)

// In brawl the tank hits the mob at 1 s and the mage much harder at 2 s. It is healed at 3 s and killed at 4 s.
const brawl = `sightline: 1
duration: 5
objects:
  - {id: mob, shape: {circle: 0.4}, layer: character, team: mobs, health: 100, corpse: true, sensors: {eyes: {type: optical, range: 1}}}
  - {id: tank, at: [5, 0], shape: {circle: 0.4}, layer: character, team: heroes}
  - {id: mage, at: [5, 3], shape: {circle: 0.4}, layer: character, team: heroes}
  - {id: bard, at: [9, 0], shape: {circle: 0.4}, layer: character, team: heroes}
script:
  - {at: 1, damage: {object: mob, source: tank, amount: 10}}
  - {at: 2, damage: {object: mob, source: mage, amount: 40}}
  - {at: 3, heal: {object: mob, amount: 25}}
  - {at: 4, damage: {object: mob, amount: 500}}
  - {at: 4.5, teleport: {object: mob, to: [3, 0]}}
expect:
`

func TestClaimsAboutAFight(t *testing.T) {
	for line, failure := range map[string]string{
		"mob, targets: tank": "",
		"mob, targets: tank, always: true, from: 1, to: 1.9": "",
		"mob, targets: tank, always: true, from: 1, to: 3":   "at 2 s, mob targets mage",
		"mob, targets: tank, from: 2, to: 3":                 "takes over only above",
		"mob, targets: bard, to: 3":                          "beyond the range",
		"mob, health: {min: 50}, to: 3.9":                    "",
		"mob, health: {min: 51}":                             "mob takes 40 damage from mage",
		"mob, health: {max: 60}, from: 2":                    "at 3 s, mob's health is 75",
		"mob, health: {min: 1}":                              "at 4 s, mob is dead",
		"mob, health: {max: 0}, from: 4":                     "",
		"tank, health: {min: 1}":                             "it is unlimited",
		"mob, stays_within: 1, from: 4, to: 4.4":             "",
		"mob, stays_within: 1":                               "at 4.5 s, mob is 3 m from home",
	} {
		source := replay.Source{Scene: scenetest.Resolve(t, brawl+"  - {object: "+line+"}\n")}
		results, err := Run(t.Context(), source, replay.Change{}, replay.Options{Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		r := results[0]
		if said := r.Message + "\n" + strings.Join(r.Why, "\n"); r.Passed != (failure == "") || !strings.Contains(said, failure) {
			t.Errorf("%s: passed is %v, want the failure %q:\n%s", line, r.Passed, failure, said)
		}
	}
}

func TestMomentsOfEvidenceTauntsAndHealsAreSavedAsPinnedChecks(t *testing.T) {
	for name, moments := range map[string][]Moment{
		"manor": {{Agent: "watchman", Target: "kitchen-door", Tick: ai.Ticks(12)}, {Agent: "maid", Target: "spy", Tick: ai.Ticks(28)}},
		"camp":  {{Agent: "ogre", Target: "tank", Tick: ai.Ticks(5)}, {Agent: "ogre", Target: "healer", Tick: ai.Ticks(9)}},
	} {
		r := record(t, name, replay.Change{})
		for _, m := range moments {
			d, err := Distil(t.Context(), r, m)
			if err != nil {
				t.Fatalf("%s, %+v: %v", name, m, err)
			}
			if !saved(t, d).Scene.Pinned {
				t.Errorf("%s, %+v: it took the whole scene", name, m)
			}
		}
	}
}

func TestABodyThatFellLongBeforeIsInTheSavedCheck(t *testing.T) {
	r := scenetest.Record(t, `sightline: 1
duration: 14
objects:
  - {id: gus, shape: {circle: 0.4}, layer: character, team: guards, notices: [bodies], path: [[0, -14, 0], [14, 0, 0]], sensors: {eyes: {type: optical, range: 4}}}
  - {id: bob, shape: {circle: 0.4}, layer: character, team: guards, health: 5, corpse: true}
script: [{at: 1, damage: {object: bob}}]
`)
	d, err := Distil(t.Context(), r, Moment{Agent: "gus", Tick: ai.Ticks(11)})
	if err != nil {
		t.Fatal(err)
	}
	if !saved(t, d).Scene.Pinned || !strings.Contains(string(d.Text()), "reaches: alert") {
		t.Errorf("the check is\n%s", d.Text())
	}
}

func TestACheckOfAFightHasTheTarget(t *testing.T) {
	d, err := Distil(t.Context(), record(t, "camp", replay.Change{}), Moment{Agent: "ogre", Target: "mage", Tick: ai.Ticks(12.5)})
	if err != nil {
		t.Fatal(err)
	}
	if failures(t, saved(t, d), replay.Change{Set: values(t, "{ogre.threat.switch_margin: 5}")}) == 0 {
		t.Errorf("it passes with a margin that keeps the ogre on the tank:\n%s", d.Text())
	}
}
