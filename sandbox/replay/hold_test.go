package replay

import (
	"testing"

	"sightline/sandbox"
	"sightline/scenes"
)

const holdScene = `sightline: 1
archetypes:
  guard: {team: guards, sensors: {eyes: {type: optical, range: 6, fov: 90}}}
objects:
  - {id: gus, archetype: guard}
  - {id: thief, at: [8, 0], shape: {circle: 0.4}, layer: character, team: thieves}
`

func parseSettings(t *testing.T, text string) (set settings) {
	t.Helper()
	v, err := scenes.ParseValue(text)
	check(t, err)
	for _, e := range v.Map {
		set = append(set, settings{{Name: e.Key, Value: e.Value}}...)
	}
	return set
}

func TestAHeldValueOutlastsARecordedSet(t *testing.T) {
	doc, err := scenes.ParseDocument("hold.yaml", []byte(holdScene))
	check(t, err)
	scene, err := doc.Resolve()
	check(t, err)
	const gusRange, gusFov = "gus.sensors.eyes.range", "gus.sensors.eyes.fov"
	for _, c := range []struct {
		name, recorded, tried string
		at                    int
		fov                   string // at the end
		overrides             bool
	}{
		{"the same path", "{gus.sensors.eyes.range: 12}", "{gus.sensors.eyes.range: 3}", 0, "90", true},
		{"from a tick", "{gus.sensors.eyes.range: 12}", "{gus.sensors.eyes.range: 3}", 10, "90", true},
		{"on the tick of the set", "{gus.sensors.eyes.range: 12}", "{gus.sensors.eyes.range: 3}", 31, "90", false},
		{"beside another value", "{gus.sensors.eyes.range: 12, gus.sensors.eyes.fov: 50}", "{gus.sensors.eyes.range: 3}", 0, "50", true},
		{"inside a group", "{gus.sensors.eyes: {range: 12, fov: 50}}", "{gus.sensors.eyes.range: 3}", 0, "50", true},
		{"by another path", "{archetypes.guard.sensors.eyes.range: 12}", "{guard.sensors.eyes.range: 3}", 0, "90", true},
		{"a revert", "{gus.sensors.eyes.range: null}", "{gus.sensors.eyes.range: 3}", 0, "90", true},
		{"another setting", "{gus.sensors.eyes.fov: 50}", "{gus.sensors.eyes.range: 3}", 0, "50", false},
	} {
		session := Start(scene, Options{})
		for tick := range 90 {
			if tick == 30 {
				check(t, session.Apply(scenes.Command{Set: parseSettings(t, c.recorded)}))
			}
			session.Step()
		}
		check(t, session.Close())
		r := session.Recording()
		for _, change := range []Change{{}, {Hold: true}, {Hold: true, Pinned: true}} {
			change.At, change.Set = c.at, parseSettings(t, c.tried)
			fork, err := r.Fork(t.Context(), change, Options{})
			check(t, err)
			lost, fov := -1, ""
			check(t, Source{scene, fork}.Play(t.Context(), Change{}, 90, Options{}, func(f sandbox.Frame, _ []sandbox.Event) bool {
				if found, _ := f.Scene().Lookup(gusRange); lost < 0 && f.Tick() >= c.at && found.Value.Number != 3 {
					lost = f.Tick()
				}
				found, _ := f.Scene().Lookup(gusFov)
				fov = found.Value.String()
				return true
			}))
			tick, overridden := r.Overrides(change)
			if want := c.overrides && !change.Hold; overridden != want || (lost >= 0) != want || want && tick != lost || fov != c.fov {
				t.Errorf("%s, %+v: the value is lost at tick %d, Overrides gives %d, %v, and the fov is %s", c.name, change, lost, tick, overridden, fov)
			}
			if d, err := Verify(t.Context(), fork, Options{}); d != nil || err != nil {
				t.Errorf("%s: the fork does not verify: %v, %v", c.name, d, err)
			}
		}
	}
}
