package arrange

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

const tangled = `sightline: 1
archetypes:
  base: {team: guards, speed: 1}
  guard: {extend: base, shape: {circle: 0.4}, layer: character, sensors: {eyes: {type: optical, ignore: [crate]}}}
  recruit: {extend: guard, party: boss}
objects:
  - {id: crate, shape: {box: [1, 1]}, layer: wall}
  - {id: boss, archetype: guard, at: [2, 0]}
  - {id: ada, archetype: recruit, at: [4, 0], party: {spacing: 3}}
  - {id: bo, archetype: guard, at: [6, 0], party: {leader: boss}, sensors: {eyes: {ignore: [ada, boss]}}}
  - {at: [8, 0], shape: {box: [1, 1]}, layer: wall, door: true}
lights: [{at: [0, 5]}, {at: [5, 5]}]
script:
  - {at: 1, set: {boss.speed: 2, ada.speed: 2}}
  - {at: 2, noise: {source: boss}}
  - {at: 3, noise: {position: [1, 1], source: boss}}
  - {at: 4, set: {lights.1.on: false}}
  - {at: 5, open: object-5}
  - {at: 6, pulse: bo.eyes}
on:
  - {event: alert, object: boss, do: [{respawn: ada}]}
  - {event: alert, do: [{remove: boss}, {radio: ada}]}
expect:
  - {object: ada, never_detects: boss}
  - {object: bo, stays_within: {distance: 90, of: ada}}
`

func load(t testing.TB, text string) (*scenes.Document, *scenes.Scene, []Thing) {
	t.Helper()
	doc, err := scenes.ParseDocument("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	scene, err := doc.Resolve()
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return doc, scene, everything(scene)
}

func everything(scene *scenes.Scene) []Thing {
	things := Markers(scene)
	for o := range sandbox.New(scene, sandbox.Options{Workers: 1}).Frame().Objects() {
		things = append(things, Of(o))
	}
	return things
}

// subset returns the things whose bits are set.
func subset(things []Thing, bits int) (some []Thing) {
	for i, thing := range things {
		if bits>>i&1 == 1 {
			some = append(some, thing)
		}
	}
	return some
}

func TestDeletingOrPastingAnySubsetLeavesAValidScene(t *testing.T) {
	for bits := 1; bits < 1<<8; bits++ {
		doc, scene, things := load(t, tangled)
		some := subset(things, bits)
		text := Copy(scene, some)
		if _, err := Delete(doc, scene, some); err != nil {
			t.Fatal(err)
		}
		if _, _, left := load(t, string(doc.Bytes())); len(left) != len(things)-len(some) {
			t.Fatalf("deleting %d of %d things leaves\n%s", len(some), len(things), doc.Bytes())
		}
		for _, target := range []string{tangled, "sightline: 1\nlayers: [floor]\n"} {
			doc, scene, before := load(t, target)
			if _, err := (&Builder{Doc: doc, Scene: scene}).Paste(text); err != nil {
				t.Fatal(err)
			}
			if _, _, after := load(t, string(doc.Bytes())); len(after) != len(before)+len(some) {
				t.Fatalf("pasting\n%s\ngives\n%s", text, doc.Bytes())
			}
		}
	}
}

func named(things []Thing, roots ...string) []Thing {
	return slices.DeleteFunc(things, func(t Thing) bool { return !slices.Contains(roots, t.Root) })
}

func contains(t *testing.T, doc *scenes.Document, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(string(doc.Bytes()), piece) {
			t.Errorf("%q is not in\n%s", piece, doc.Bytes())
		}
	}
}

func TestDeletingTakesTheLeast(t *testing.T) {
	doc, scene, things := load(t, tangled)
	loss, err := Delete(doc, scene, named(things, "boss", "lights.0"))
	if want := "1 check, 1 script line, 1 scripted setting, 1 rule, 1 rule command, 3 party memberships, 2 other mentions"; err != nil || strings.Join(loss.Counts, ", ") != want {
		t.Errorf("it reports %q, %v", loss.Counts, err)
	}
	contains(t, doc, "set: {ada.speed: 2}", "noise: {position: [1, 1]}", "lights.0.on", "do: [{radio: ada}]", "ignore: [ada]", "id: object-5", "of: ada")
}

func TestAPastedPartyFollowsItsOwnLeader(t *testing.T) {
	doc, scene, things := load(t, tangled)
	b := &Builder{Doc: doc, Scene: scene}
	if _, err := b.Paste(Copy(scene, named(things, "boss", "bo"))); err != nil {
		t.Fatal(err)
	}
	contains(t, doc, "party: {leader: boss-1}", "ignore: [ada, boss-1]")
	for _, text := range []string{"", "hello", "{a: [", "objects: [1, 2]"} {
		if _, err := (&Builder{Doc: doc, Scene: scene}).Paste(text); err == nil {
			t.Errorf("%q can be pasted", text)
		}
	}
}

// The oracle: a point is in a wall after the cut exactly if it was before and is not in the gap.
func TestACutTakesOutTheGapAndNothingElse(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		way, from := geom.Dir(float64(r.IntN(24))*15), geom.V(r.Float64()*9, r.Float64()*9)
		doc, scene, _ := load(t, "sightline: 1\n")
		b := &Builder{Doc: doc, Scene: scene}
		for _, start := range []float64{0, r.Float64() * 8} {
			shape, pose := Wall(from.AddScaled(way, start), from.AddScaled(way, start+1+r.Float64()*6), 0.4).Box()
			if err := b.Solid("wall", shape, pose, Material{Layer: "wall"}); err != nil {
				t.Fatal(err)
			}
		}
		doc, before, _ := load(t, string(doc.Bytes()))
		middle := r.Float64() * 10
		if _, err := (&Builder{Doc: doc, Scene: before}).Cut(Slab{from.AddScaled(way, middle), way, 3, 0.4}, func(string) bool { return true }); err != nil {
			t.Fatal(err)
		}
		_, after, _ := load(t, string(doc.Bytes()))
		solid := func(s *scenes.Scene, along float64) bool {
			return slices.ContainsFunc(s.Objects, func(o *scenes.Object) bool {
				return o.Shape.Contains(geom.Pose{At: o.At, Facing: o.Facing}, from.AddScaled(way, along))
			})
		}
		want := func(along float64) bool { return solid(before, along) && (along < middle-1.5 || along > middle+1.5) }
		for along := -1.0; along < 16; along += 0.1 {
			if want(along-0.03) == want(along) && want(along+0.03) == want(along) && solid(after, along) != want(along) {
				t.Fatalf("a gap at %v is wrong at %v:\n%s", middle, along, doc.Bytes())
			}
		}
	}
}
