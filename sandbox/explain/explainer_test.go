package explain

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/sandbox/internal/scenetest"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// yard has gus at the origin facing a thief, with room for more objects and then more keys.
func yard(gus, thief, rest string) string {
	return fmt.Sprintf(`sightline: 1
duration: 6
objects:
  - {id: gus, shape: {circle: 0.4}, layer: character, team: guards, %s}
  - {id: thief, shape: {circle: 0.4}, layer: character, %s}
%s`, gus, thief, rest)
}

const (
	eyes  = "sensors: {eyes: {type: optical, interval: 0}}"
	ears  = "sensors: {ears: {type: auditory, interval: 0.5, phase: 0}}"
	ahead = "team: thieves, at: [5, 0]"
)

// smell is a custom kind that gives no gates, and that drift can change behind a recording's back.
type smellSettings struct {
	Keenness float64 `min:"0" max:"100" default:"2" help:"How far it smells."`
}

var drift float64

func init() {
	sensor.Register(sensor.Definition[smellSettings, struct{}]{Name: "smell", Help: "Smells.", Update: func(p *sensor.Pulse, s *smellSettings, _ *struct{}) {
		const thief physics2d.BodyID = 2
		if signal := p.SignalOf(thief); signal.Distance <= s.Keenness*2+drift {
			p.Detect(signal)
		}
	}})
}

func ask(t *testing.T, r *replay.Recording, agent, target string, seconds float64) string {
	t.Helper()
	x, err := New(r).Explain(t.Context(), agent, target, ai.Ticks(seconds))
	if err != nil {
		t.Fatal(err)
	}
	return x.String()
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	rest := text
	for _, want := range wants {
		_, after, found := strings.Cut(rest, want)
		if !found {
			t.Fatalf("want %q next in\n%s", want, text)
		}
		rest = after
	}
}

func TestReasons(t *testing.T) {
	const dash = "team: thieves, path: [[0, -5, 0], [0.09, -5, 0], [0.1, 5, 0], [0.4, 5, 0], [0.41, -5, 0]]"
	const slowEyes = "sensors: {eyes: {type: optical, interval: 0.5, phase: 0}}"
	const noise = "script: [{at: 1.2, noise: {source: thief, radius: 10}}]"
	for name, c := range map[string]struct {
		scene string
		at    float64
		want  []string
	}{
		"blocked": {yard(eyes, ahead, "  - {id: crate-3, at: [3, 0], shape: {box: [1, 2]}, layer: wall}"), 1,
			[]string{"gus does not see thief: crate-3 blocks 5 of 5 lines\n", "flips with gus.sensors.eyes.obstructed_by=[]"}},
		"a part on the wrong layer": {yard(eyes, ahead, "  - {id: hut, at: [3, 0], layer: wall, colliders: [{id: roof, at: [0, 9], shape: {circle: 1}}, {id: pane, shape: {box: [1, 2]}, layer: glass}]}"), 1,
			[]string{"gus sees thief", "through hut/pane", "flips with hut.colliders.1.layer=wall"}},
		"a near miss":      {yard(eyes, "team: thieves, at: [10.5, 0]", ""), 1, []string{"misses by 0.5 m", "flips with gus.sensors.eyes.range=10.5\n"}},
		"two things wrong": {yard(eyes, "team: thieves, at: [0, 12]", ""), 1, []string{"not enough alone: gus.sensors.eyes.range=12", "No single change is enough", "range=12", "fov=1"}},
		"too dark":         {yard(eyes, ahead, "ambient_light: 0.1"), 1, []string{"FAIL  light", "flips with ambient_light=0.2\n"}},
		"between pulses": {yard(slowEyes, dash, ""), 0.5,
			[]string{"gus does not see thief: thief was exposed from 0.1 s to 0.4 s, which fell between the pulses at 0 s and 0.5 s", "interval=0.31"}},
		"in the middle of such a gap": {yard(slowEyes, dash, ""), 0.3, []string{"between the pulses", "Things have changed since the pulse at 0 s: a pulse now would see thief"}},
		"after such a gap":            {yard(slowEyes, dash, ""), 1.2, []string{"off centre", "Earlier, thief was exposed"}},
		"a stale sighting":            {yard(slowEyes, "team: thieves, path: [[1.1, 5, 0], [1.11, 15, 0]]", ""), 1.25, []string{"gus sees thief", "0.25 s old", "would not see thief (thief is 15 m away"}},
		"never pulsed":                {yard("sensors: {eyes: {type: optical, interval: manual}}", ahead, ""), 1, []string{"only on command"}},
		"disabled":                    {yard("sensors: {eyes: {type: optical, enabled: false}}", ahead, ""), 1, []string{"disabled", "flips with gus.sensors.eyes.enabled=true"}},
		"removed":                     {yard(eyes, ahead, "script: [{at: 0.5, remove: thief}]"), 1, []string{"thief is not in the world"}},
		"heard":                       {yard(ears, ahead, noise), 1.6, []string{"gus hears thief", "thief made a noise at 1.2 s", "flips with gus.sensors.ears.range=4.99", "It began at 1.2 s, when thief made a noise at (5, 0)"}},
		"a noise that waits":          {yard(ears, ahead, noise), 1.3, []string{"gus does not hear thief: the noise at 1.2 s reaches gus, but waits for the next pulse"}},
		"a noise that is over":        {yard(ears, ahead, noise), 2.1, []string{"gus does not hear thief: the noise at 1.2 s was heard, but"}},
		"silence":                     {yard(ears, ahead, ""), 3, []string{"thief has made no noise since 1 s"}},
		"a custom kind":               {yard("sensors: {nose: {type: smell, interval: 0}}", ahead, ""), 1, []string{"gus does not detect thief with nose", "flips with gus.sensors.nose.keenness=2.5\n"}},
		"no team":                     {yard(eyes, "at: [5, 0]", ""), 1, []string{"does not raise the alert: thief has no team"}},
		"an ally":                     {yard(eyes, "at: [5, 0], team: guards", ""), 1, []string{"thief is not an enemy"}},
		"alerts off":                  {yard("sensors: {eyes: {type: optical, alerts: false}}", ahead, ""), 1, []string{"eyes has alerts: false"}},
		"capped":                      {yard("sensors: {eyes: {type: optical, alerts: {cap: suspicious}}}", ahead, ""), 3, []string{"the cap of eyes is suspicious"}},
		"still filling":               {yard(eyes+", alert: {time_to_detect: 10}", ahead, ""), 0.5, []string{"still filling", "gus is suspicious in 1.98 s"}},
		"returning":                   {yard("speed: 2, leash: {radius: 2, pace: 0.2}, sensors: {eyes: {type: optical, fov: 360, interval: 0}}", "team: thieves, at: [8, 0]", ""), 3, []string{"gus is returning home", "its leash broke"}},
	} {
		t.Run(name, func(t *testing.T) { contains(t, ask(t, scenetest.Record(t, c.scene), "gus", "thief", c.at), c.want...) })
	}
}

func TestChainLeadsToTheFirstStimulus(t *testing.T) {
	r := scenetest.Record(t, `sightline: 1
duration: 16
archetypes:
  guard: {team: guards, sensors: {ears: {type: auditory, interval: 0.1, alerts: {cap: combat}}}}
objects:
  - {id: ann, archetype: guard, shout: 8}
  - {id: bob, archetype: guard, at: [6, 0]}
  - {id: cat, archetype: guard, at: [40, 0], team: scouts}
  - {id: dan, archetype: guard, at: [80, 0], party: cat, team: others}
  - {id: thief, team: thieves, at: [-20, 0]}
script:
  - {at: 1, noise: {position: [-3, 0], radius: 4}}
  - {at: 2, damage: {object: ann, source: thief}}
  - {at: 3, radio: {from: bob, team: scouts, tier: combat}}
`)
	contains(t, ask(t, r, "dan", "", 4), "dan is in combat: at 3 s its party shared what cat knew about thief. It began at 1 s, when there was a noise at (-3, 0)",
		"(party from cat)", "(radio from bob)", "(shout from ann)", "ann shouts about thief", "(damage from thief)", "ann takes 10 damage", "ann hears a noise", "a noise at (-3, 0) carries 4 m")
	contains(t, ask(t, r, "ann", "", 11), "ann is alert: at 10 s its timer at combat ran out", "drops a tier in 4 s", "(damage from thief)")
	cut, err := r.Cut(ai.Ticks(5), ai.Ticks(6))
	if err != nil {
		t.Fatal(err)
	}
	contains(t, ask(t, cut, "bob", "thief", 5), "bob is in combat, and already was when the recording starts")
}

func TestARecordingThatTheRulesContradict(t *testing.T) {
	r := scenetest.Record(t, yard("sensors: {nose: {type: smell, interval: 0}}", ahead, ""))
	drift = 10
	defer func() { drift = 0 }()
	contains(t, ask(t, r, "gus", "thief", 1), "gus does not detect thief with nose, as recorded", "today's rules say otherwise")
}

func TestAnUntrustedScriptIsNotRun(t *testing.T) {
	source, err := replay.Load("custom-sensor", replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := source.Record(t.Context(), replay.Change{}, 120, replay.Options{})
	var file bytes.Buffer
	if err == nil {
		_, err = r.WriteTo(&file)
	}
	if err == nil {
		r, err = replay.Read("other.slr", file.Bytes(), replay.Options{})
	}
	if err != nil {
		t.Fatal(err)
	}
	var all string
	for _, o := range r.Scene().Objects {
		if o.IsAgent() {
			all += ask(t, r, o.ID, r.Scene().Objects[0].ID, 2)
		}
	}
	contains(t, all, "does not run here")
}

func TestBadQuestions(t *testing.T) {
	e := New(scenetest.Record(t, yard(eyes, ahead, "")))
	for _, c := range []struct {
		agent, target string
		tick          int
		want          string
	}{
		{"guss", "thief", 0, `there is no agent "guss" (did you mean "gus"?)`},
		{"thief", "gus", 0, "thief has no sensors"},
		{"gus", "thiev", 0, `did you mean "thief"`},
		{"gus", "thief", 361, "6.02 s is outside the run"},
	} {
		if _, err := e.Explain(t.Context(), c.agent, c.target, c.tick); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestGlanceSeesAPausedEdit(t *testing.T) {
	session := replay.Start(scenetest.Resolve(t, yard(eyes, ahead, "")), replay.Options{})
	if err := session.Apply(scenes.Command{Remove: "thief"}); err != nil {
		t.Fatal(err)
	}
	contains(t, Glance(session.Frame(), "gus", "thief"), "gus does not see thief: thief is not in the world")
}
