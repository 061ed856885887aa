package scenes

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

const horde = `sightline: 1
lights: [{id: hall-1, radius: 4}, {id: hall-2, radius: 6}, {id: yard, radius: 8}]
archetypes:
  runner: {extend: zombie, speed: 4}
  zombie: {speed: 1, leash: 10, sensors: {eyes: {type: optical, range: 10}, nose: {type: sphere, radius: 2}}}
objects:
  - {id: zombie-1, archetype: zombie}
  - {id: zombie-2, archetype: runner, leash: false, health: 10}
  - {id: zombie-3, archetype: zombie, speed: 2, sensors: {eyes: false}}
  - {id: "star*", speed: 7, properties: {"a*": 1}}
  - {id: stars, speed: 8}
`

func TestPatternsAndFactors(t *testing.T) {
	s := mustResolve(t, horde)
	for text, want := range map[string]string{
		"zombie-*.speed=2":                "zombie-1.speed=2 zombie-2.speed=2 zombie-3.speed=2",
		"zombie-?.sensors.nose.radius=3":  "zombie-1.sensors.nose.radius=3 zombie-2.sensors.nose.radius=3 zombie-3.sensors.nose.radius=3",
		"zombie.speed*=1.1":               "zombie.speed=1.1 runner.speed=4.4 zombie-3.speed=2.2",
		"zombie.speed *= 2":               "zombie.speed=2 runner.speed=8 zombie-3.speed=4",
		"z*.speed*=2":                     "zombie.speed=2 runner.speed=8 zombie-3.speed=4",
		"zombie.leash.radius*=2":          "zombie.leash.radius=20",
		"zombie-*.health*=2":              "zombie-2.health=20",
		"objects.z*.sensors.*.range*=0.5": "zombie-1.sensors.eyes.range=5 zombie-2.sensors.eyes.range=5",
		"zombie-*.sensors.eyes.range=3":   "zombie-1.sensors.eyes.range=3 zombie-2.sensors.eyes.range=3",
		"lights.hall-*.radius*=2":         "lights.hall-1.radius=8 lights.hall-2.radius=12",
		"star*.speed=1":                   "star*.speed=1",
		"star*.properties.a*=5":           "star*.properties.a*=5",
		"ghoul-*.speed=1":                 "no object or archetype matches ghoul-*",
		"zombie-*.sped=1":                 `zombie-1 has no setting "sped" (did you mean "speed"?)`,
		"zombie.team*=2":                  "zombie.team is not a number, so it can't be multiplied",
		"zombie.speed*=fast":              `a factor must be a number, such as 1.25, not "fast"`,
		"zombie.speed*=300":               "runner.speed is 4, and 300 times that is refused",
	} {
		changes, err := s.ParseChange(text)
		var got []string
		for _, c := range changes {
			got = append(got, fmt.Sprintf("%s=%v", c.Name, c.Value))
		}
		if err != nil && !strings.HasPrefix(err.Error(), want) || err == nil && strings.Join(got, " ") != want {
			t.Errorf("%s gives %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestAFactorReachesEveryHeirExactlyOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	speed := func() string { return []string{"null", "1", "1.5", "3"}[random.IntN(4)] }
	for range 100 {
		parents, text := []int{0}, fmt.Sprintf("  a0: {speed: %s}\n", speed())
		for i := 1; i < 6; i++ {
			parents = append(parents, random.IntN(i))
			text = fmt.Sprintf("  a%d: {extend: a%d, speed: %s}\n", i, parents[i], speed()) + text // heirs come first
		}
		text = "sightline: 1\narchetypes:\n" + text + "objects:\n"
		for i := range 10 {
			text += fmt.Sprintf("  - {id: o%d, archetype: a%d, speed: %s}\n", i, i%6, speed())
		}
		chosen := random.IntN(6)
		s := mustResolve(t, text+fmt.Sprintf("variants: {hard: {multiply: {a%d.speed: 1.5}}}\n", chosen))
		hard, err := s.WithVariant("hard")
		if err != nil {
			t.Fatal(err)
		}
		for i, o := range s.Objects {
			want, a := o.Speed, i%6
			for a > chosen {
				a = parents[a]
			}
			if a == chosen {
				want *= 1.5
			}
			if got := hard.Objects[i].Speed; math.Abs(got-want) > 1e-9 {
				t.Fatalf("with a%d multiplied, %s has %v, want %v:\n%s", chosen, o.ID, got, want, text)
			}
		}
	}
}

func TestAVariantReachesThoseWhoSpawn(t *testing.T) {
	s := mustResolve(t, horde+`script: [{at: 1, spawn: {archetype: zombie, id: boss, at: [0, 0]}}]
variants:
  hard:
    multiply: {zombie.speed: 2, "zombie-*.leash.radius": 3, "z*.sensors.nose.radius": 2, "ghoul-*.speed": 9}
    set: {boss.health: 500}
`)
	hard, err := s.WithVariant("hard")
	if err != nil {
		t.Fatal(err)
	}
	recorded, err := hard.Bundle().Open(false)
	if err != nil || recorded.AppliedVariant != "hard" {
		t.Fatal("a bundle does not say which variant it has", err)
	}
	for _, scene := range []*Scene{hard, recorded} {
		for _, id := range []string{"", "boss", "boss"} {
			if scene, _, err = scene.Spawn(Spawn{Archetype: "zombie", ID: id}); err != nil {
				t.Fatal(err)
			}
		}
		wantValues(t, scene, map[string]string{
			"zombie-4.speed": "2", "zombie-4.leash.radius": "30", "zombie-4.sensors.nose.radius": "4",
			"zombie-1.leash.radius": "30", "boss.health": "500", "boss.speed": "2", "boss.leash.radius": "10",
		})
	}
	if again, err := recorded.WithVariant("hard"); err != nil || again != recorded {
		t.Error("a variant is applied twice", err)
	}
	if _, err := recorded.WithVariant(NoVariant); err == nil {
		t.Error("a variant can't be taken out again, and that must be said")
	}
}

func TestAVariantMayBringAScript(t *testing.T) {
	s := mustResolve(t, horde+"variants: {hard: {set: {zombie.sensors.mind: {type: script, file: nearest.star}}}}")
	recorded, err := s.Bundle().Open(true)
	if err != nil {
		t.Fatal(err)
	}
	for _, scene := range []*Scene{s, recorded} {
		if hard, err := scene.WithVariant("hard"); err != nil || hard.object("zombie-1").sensor("mind") == nil {
			t.Error("the script is not there", err)
		}
	}
}

func TestAFaultyVariantIsRefusedOnLoading(t *testing.T) {
	for text, want := range map[string]string{
		"variants: {hard: {set: {zombi.speed: 1}}}":                                                              `s.yaml:12:38: variants.hard.set: unknown object, archetype or scene setting "zombi"`,
		"variants: {hard: {multiply: {zombie.sensors.eyes.fov: 9}}}":                                             "variants.hard.multiply: zombie.sensors.eyes.fov is 90, and 9 times that is refused",
		"  - {id: z, archetype: zombie, speed: 600}\nvariants: {hard: {multiply: {zombie.speed: 2}}}":            "z.speed is 600",
		"variants: {hard: {sett: {}}}":                                                                           `did you mean "set"`,
		"variants: {all: {}}":                                                                                    `a variant can't be called "all"`,
		"expect: [{object: zombie-1, reaches: alert, variant: nightmare}]":                                       `unknown variant "nightmare"`,
		"script: [{at: 1, spawn: {archetype: zombie, id: b, at: [0, 0]}}]\nvariants: {hard: {set: {b.sped: 1}}}": `did you mean "speed"`,
	} {
		if _, err := resolveText(horde + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}
