package replay

import "testing"

func TestDiffSpeaksPlainly(t *testing.T) {
	const post = `sightline: 1
duration: 1
objects:
  - {id: gus, team: guards, alert: {time_to_detect: 2}, keys: {seen: {type: vector, temporal: true}},
     sensors: {eyes: {type: optical, range: 10, interval: 0, outputs: {position: seen}}, ears: {type: auditory, range: 9, phase: 0}}}
  - {id: thief, at: [5, 0], shape: {circle: 0.4}, layer: character, team: thieves}
script:
  - {at: 0.2, noise: {position: [0, 4], radius: 8}}
`
	a := must(Source{Scene: parseScene([]byte(post))}.Record(t.Context(), Change{}, 60, Options{}))
	for _, c := range [][3]string{
		{"gus.sensors.eyes.range", "2", "gus's detections with eyes: thief -> none"},
		{"gus.sensors.ears.range", "2", "the noises that reach gus's ears differ"},
		{"gus.sensors.ears.interval", "0.1", "gus's last pulse of ears: at 0 s -> at 0.1 s"},
		{"gus.alert.time_to_detect", "2.2", "gus's awareness: 0.0083 -> 0.0076"},
		{"gus.alert.hold.unaware", "5", "gus's time left at its tier: 2 s -> 5 s"},
		{"thief.health", "5", "thief's health: unlimited -> 5"},
		{"gus.facing", "1", "gus's facing: 0° -> 1°"},
	} {
		b := must(a.Fork(t.Context(), Change{Set: sets(c[0], c[1])}, Options{}))
		if got := must(Diff(t.Context(), a, b)).First; got == nil || got.Text != c[2] {
			t.Errorf("%s=%s: got %+v, want %q", c[0], c[1], got, c[2])
		}
	}
}
