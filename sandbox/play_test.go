package sandbox_test

import (
	"math"
	"testing"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// cast opens every test scene. The text that follows it starts with the objects.
const cast = `sightline: 1
duration: 600
archetypes:
  wall: {layer: wall}
  body: {shape: {circle: 0.4}, layer: character}
  thief: {extend: body, team: thieves, tags: [player]}
  walker: {extend: body, team: guards, speed: 2}
  watcher: {extend: body, team: guards, sensors: {eyes: {type: optical, interval: 0, only: enemies}}}
  listener: {extend: body, team: guards, sensors: {ears: {type: auditory, interval: 0, muffled_by: {wall: 0.5}}}}
  guard: {extend: watcher, speed: 2}
objects:
`

// play is a run under test, with every event so far.
type play struct {
	*sandbox.World
	t   testing.TB
	log []sandbox.Event
	// each, if set, is called after every tick.
	each func()
}

func resolved(t testing.TB, text string) *scenes.Scene {
	t.Helper()
	doc, err := scenes.ParseDocument("test.yaml", []byte(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	scene, err := doc.Resolve()
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return scene
}

func playScene(t testing.TB, scene *scenes.Scene) *play {
	w := sandbox.New(scene, sandbox.Options{Workers: 1})
	return &play{World: w, t: t, log: append([]sandbox.Event(nil), w.Events()...)}
}

func stage(t testing.TB, objects string) *play {
	t.Helper()
	return playScene(t, resolved(t, cast+objects))
}

func (p *play) now() float64 { return ai.Seconds(p.Tick()) }

// until plays up to a time, and that tick too.
func (p *play) until(seconds float64) *play {
	for p.Tick() < ai.Ticks(seconds) {
		p.Step()
		if p.log = append(p.log, p.Events()...); p.each != nil {
			p.each()
		}
	}
	return p
}

// do applies a command, written as in a script.
func (p *play) do(text string) *play {
	p.t.Helper()
	value, err := scenes.ParseValue("{" + text + "}")
	if err != nil {
		p.t.Fatal(err)
	}
	command, err := p.Frame().Scene().ParseCommand(value)
	if err == nil {
		err = p.Apply(command)
	}
	if err != nil {
		p.t.Fatal(err)
	}
	return p
}

func (p *play) get(id string) sandbox.Object {
	p.t.Helper()
	o, ok := p.Frame().Find(id)
	if !ok {
		p.t.Fatalf("there is no %s", id)
	}
	return o
}

func (p *play) events(id string, kind scenes.EventKind) (found []sandbox.Event) {
	for _, e := range p.log {
		if e.Object == id && e.Kind == kind {
			found = append(found, e)
		}
	}
	return found
}

// happened returns an object's events of a kind, of which there must be exactly n.
func (p *play) happened(n int, id string, kind scenes.EventKind) []sandbox.Event {
	p.t.Helper()
	found := p.events(id, kind)
	if len(found) != n {
		p.t.Fatalf("by %.2f s %s has %d %v events, want %d: %v", p.now(), id, len(found), kind, n, found)
	}
	return found
}

func (p *play) wantTier(id string, want alert.Tier) {
	p.t.Helper()
	if got := p.get(id).Alert.Tier; got != want {
		p.t.Errorf("at %.2f s %s is %v, want %v", p.now(), id, got, want)
	}
}

func (p *play) wantAt(id string, x, y, within float64) {
	p.t.Helper()
	if got := p.get(id).At; got.Dist(geom.V(x, y)) > within {
		p.t.Errorf("at %.2f s %s is at %v, want within %v of (%v, %v)", p.now(), id, got, within, x, y)
	}
}

func (p *play) wantFacing(id string, want float64) {
	p.t.Helper()
	if got := p.get(id).Facing; math.Abs(geom.Wrap(got-want)) > 0.01 {
		p.t.Errorf("at %.2f s %s faces %v, want %v", p.now(), id, got, want)
	}
}

func (p *play) wantNear(what string, got, want, within float64) {
	p.t.Helper()
	if !(math.Abs(got-want) <= within) {
		p.t.Errorf("at %.2f s %s is %v, want %v", p.now(), what, got, want)
	}
}

// wantKey compares a blackboard key with its value as a scene would write it.
func (p *play) wantKey(id, key, want string) {
	p.t.Helper()
	o := p.get(id)
	slot, ok := o.Spec.Rig.Keys.Index(key)
	if !ok {
		p.t.Fatalf("%s has no key %s", id, key)
	}
	if got := p.Frame().Key(o, slot).String(); got != want {
		p.t.Errorf("at %.2f s %s's %s is %s, want %s", p.now(), id, key, got, want)
	}
}

// seen returns the strength at which an agent's first sensor holds a target, or 0.
func (p *play) seen(agent, target string) float64 {
	signal, _ := p.get(agent).Senses.Sensors[0].Of(p.get(target).Entity())
	return signal.Strength
}
