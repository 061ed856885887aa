package replay

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/sandbox"
	"sightline/scenes"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got the error %v, want one with %q", err, words)
	}
}

// yard is a scene with bodies that touch, a door, a party, leashes and rules.
func yard() *scenes.Scene { return must(Load("testdata/yard.yaml", Options{})).Scene }

func parseScene(text []byte) *scenes.Scene {
	return must(must(scenes.ParseDocument("test.yaml", text)).Resolve())
}

func apply(s *Session, command string) error {
	c, err := s.Frame().Scene().ParseCommand(must(scenes.ParseValue(command)))
	if err != nil {
		return err
	}
	return s.Apply(c)
}

func sets(path, value string) setting.Map[setting.Value] {
	return setting.Map[setting.Value]{{Name: path, Value: must(scenes.ParseValue(value))}}
}

// mischief returns a random command for the yard. Some are refused.
func mischief(dice *rand.Rand) string {
	one := func(words ...string) string { return words[dice.IntN(len(words))] }
	guard, anyone := one("gus", "ada", "bo", "cy"), one("gus", "ada", "cy", "thief", "thief", "crate", "upper")
	place := fmt.Sprintf("[%.3f, %.3f]", dice.Float64()*14-7, dice.Float64()*8-4)
	return one(
		fmt.Sprintf("{drive: {object: %s, direction: %s}}", anyone, place),
		fmt.Sprintf("{drive: {object: thief, direction: %s}}", place),
		"{release: "+anyone+"}",
		fmt.Sprintf("{teleport: {object: %s, to: %s}}", anyone, place),
		fmt.Sprintf("{damage: {object: %s, amount: 25, source: thief}}", guard),
		"{respawn: "+anyone+"}",
		"{remove: "+anyone+"}",
		"{toggle: gate}",
		"{stance: {object: thief, to: "+one("crouch", "run", "walk")+"}}",
		"{throw: {object: thief, to: "+place+"}}",
		"{noise: {position: "+place+"}}",
		"{pulse: "+guard+".probe}",
		"{radio: camera}",
		fmt.Sprintf("{set: {%s.sensors.eyes.range: %s}}", one(guard, "guard"), one("3", "5.5", "12", "null")),
		fmt.Sprintf("{set: {%s.sensors.feel: %s}}", one(guard, "crate"), one("{type: sphere, radius: 2, detects: [character]}", "null")),
		fmt.Sprintf("{set: {%s.sensors.%s: %s}}", guard, one("feel.radius", "ears.range"), one("1", "4")),
		fmt.Sprintf("{set: {%s.sensors.eyes.enabled: %s}}", guard, one("true", "false")),
		fmt.Sprintf("{set: {%s.at: %s}}", anyone, place),
		fmt.Sprintf("{set: {%s.shape: %s}}", anyone, one("{circle: 0.6}", "{box: [1, 0.5]}")),
		fmt.Sprintf("{set: {%s.%s}}", anyone, one("speed: 0", "speed: 3", "solid: false", "body: static", "body: dynamic", "turn: mirror", "present: false")),
		fmt.Sprintf("{set: {cy.party: %s}}", one("{leader: gus}", "null")),
		fmt.Sprintf("{set: {lights.lamp.on: %s}}", one("true", "false")),
	)
}

// straight is what a run did as it was played, noted apart from its recording.
type straight struct {
	*Recording
	hashes   []uint64
	looks    []string
	events   []sandbox.Event
	commands []Entry
}

// look describes what a frame shows beyond its state: its settings, and where
// the physical world has each body.
func look(f sandbox.Frame) string {
	var b bytes.Buffer
	fmt.Fprint(&b, f.Scene().Lights, f.Scene().Properties[0].Value.Bool)
	for o := range f.Objects() {
		fmt.Fprint(&b, o.Spec.ID, o.Spec.At, o.Spec.Speed, f.Physics().Bounds(o.Body), f.Physics().Kind(o.Body), f.Physics().Solid(o.Body))
		if o.Spec.Rig != nil {
			for _, s := range o.Spec.Rig.Sensors {
				fmt.Fprint(&b, s.Name, s.Reach, s.Enabled)
			}
		}
	}
	return b.String()
}

// playYard records the yard with random commands.
func playYard(t testing.TB, seed uint64, ticks int, o Options) *straight {
	dice := rand.New(rand.NewPCG(seed, 1))
	s := Start(yard(), o)
	run := &straight{Recording: s.Recording()}
	for tick := 0; ; tick++ {
		run.hashes, run.looks = append(run.hashes, s.World().Hash()), append(run.looks, look(s.Frame()))
		if run.events = append(run.events, s.World().Events()...); tick == ticks {
			break
		}
		for due := (tick+1)%keyframeEvery == 0; seed > 0 && (due || dice.IntN(12) == 0); due = false {
			if c, err := s.Frame().Scene().ParseCommand(must(scenes.ParseValue(mischief(dice)))); err == nil && s.Apply(c) == nil {
				run.commands = append(run.commands, Entry{tick + 1, c})
			}
		}
		s.Step()
	}
	check(t, s.Close())
	return run
}

func fileOf(r *Recording) []byte {
	var b bytes.Buffer
	must(r.WriteTo(&b))
	return b.Bytes()
}

func reopened(r *Recording) *Recording { return must(Read("test.slr", fileOf(r), Options{})) }

func wantExact(t testing.TB, r *Recording) {
	t.Helper()
	if d, err := Verify(t.Context(), reopened(r), Options{}); d != nil || err != nil {
		t.Fatalf("it does not verify: %v, %v", d, err)
	}
}

func hashesOf(r *Recording) (hashes []uint64) {
	for tick := r.First(); tick <= r.Last(); tick++ {
		hashes = append(hashes, r.Hash(tick))
	}
	return hashes
}

func wantHashes(t testing.TB, r *Recording, want []uint64) {
	t.Helper()
	if got := hashesOf(r); !slices.Equal(got, want) {
		same := 0
		for same < min(len(got), len(want)) && got[same] == want[same] {
			same++
		}
		t.Fatalf("of %d hashes, want %d, only the first %d are right", len(got), len(want), same)
	}
}
