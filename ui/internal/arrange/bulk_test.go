package arrange

import (
	"fmt"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/model"
)

// ranks is a scene of guards in pairs, a leader and a follower, with a check for each leader.
func ranks(pairs int) string {
	var objects, checks strings.Builder
	for i := range pairs {
		fmt.Fprintf(&objects, "  # pair %d\n  - {id: lead-%[1]d, archetype: guard, at: [%[1]d, 0]}\n", i)
		fmt.Fprintf(&objects, "  - {id: aide-%d, archetype: guard, at: [%[1]d,  2.0], party: lead-%[1]d}  # stays\n", i)
		fmt.Fprintf(&checks, "  - {object: lead-%d, reaches: combat}\n", i)
	}
	return "sightline: 1\narchetypes:\n  guard: {speed: 1, sensors: {eyes: {type: optical}}}\nobjects:\n" + objects.String() + "expect:\n" + checks.String()
}

func leaders(things []Thing) (some []Thing) {
	for _, thing := range things {
		if strings.HasPrefix(thing.Root, "lead-") {
			some = append(some, thing)
		}
	}
	return some
}

func TestDeletingManyThingsIsOneEdit(t *testing.T) {
	doc, scene, things := load(t, ranks(50))
	if _, err := Delete(doc, scene, leaders(things)); err != nil || doc.Version() != 1 {
		t.Fatalf("it took %d edits: %v", doc.Version(), err)
	}
	for i := range 50 {
		contains(t, doc, fmt.Sprintf("\n  # pair %d\n  - {id: aide-%[1]d, archetype: guard, at: [%[1]d,  2.0]}  # stays\n", i))
	}
	if doc.Undo(); string(doc.Bytes()) != ranks(50) {
		t.Errorf("one undo leaves\n%s", doc.Bytes())
	}
}

func BenchmarkManySelected(b *testing.B) {
	for _, n := range []int{400, 1600} {
		doc, scene, things := load(b, ranks(n))
		things = leaders(things)
		b.Run(fmt.Sprint("delete/", n), func(b *testing.B) {
			for b.Loop() {
				if _, err := Delete(doc, scene, things); err != nil {
					b.Fatal(err)
				}
				doc.Undo()
			}
		})
		for _, mode := range []string{"editing", "running"} {
			b.Run(fmt.Sprint("set/", mode, "/", n), func(b *testing.B) {
				doc, _ := scenes.ParseDocument("test.yaml", []byte(ranks(n)))
				stage, reach := model.NewStage(model.NewDraft(doc, nil), replay.Options{Workers: 1}), 1.0
				if mode == "running" {
					stage.Play()
				}
				for b.Loop() {
					var values model.Tunings
					reach++
					for _, thing := range things {
						values = append(values, setting.Named[setting.Value]{Name: thing.Root + ".sensors.eyes.range", Value: setting.NumberValue(reach)})
					}
					if err := stage.SetAll(values); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
