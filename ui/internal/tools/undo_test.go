package tools

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"sightline/physics2d/geom"
	"sightline/ui/imui"
)

// gesture does one thing at random, and returns the most undo steps that it may make.
func gesture(l level, r *rand.Rand) int {
	pick := func(words string) string { all := strings.Fields(words); return all[r.IntN(len(all))] }
	// Most places are on something.
	place := func(part string) geom.Vec {
		var marks []geom.Vec
		for _, c := range l.Snapshot().Controls {
			if strings.HasPrefix(c.Path, "Canvas/") && strings.Contains(c.Path, part) && l.View.Camera.View.Grow(-60).Contains(c.Rect.Center()) {
				marks = append(marks, c.Rect.Center())
			}
		}
		if len(marks) == 0 || r.IntN(5) == 0 {
			return l.Pixel(r.Float64()*36-18, r.Float64()*20-10)
		}
		return marks[r.IntN(len(marks))]
	}
	switch r.IntN(8) {
	case 0, 1:
		l.Key(pick("1 2 3 4 6 6 7 8 N"))
		l.DragAt(imui.LeftButton, place(""), place("nowhere"))
		l.ClickAt(place(""))
		l.Key("V")
		return 2
	case 2:
		l.Key(pick("5 9 0"))
		for range 4 {
			l.ClickAt(place(""))
		}
		l.Key("Enter", "V")
		return 2
	case 3:
		l.DragAt(imui.LeftButton, place(""), place("nowhere"))
	case 4, 5:
		l.ClickAt(place(""))
		l.Frames(15) // so that the next press is no double click
		l.DragAt(imui.LeftButton, place("Handles/"), place("nowhere"))
		return 2
	case 6:
		l.DragAt(imui.LeftButton, place("nowhere"), place("nowhere"))
		l.Key(pick("Delete Ctrl+X Ctrl+C Ctrl+D R Up"))
		return 2
	default:
		l.Key(pick("Ctrl+V Ctrl+V Ctrl+D Shift+R Left G Delete"))
	}
	return 1
}

func TestAnyGesturesAndAsManyUndosRestoreTheFile(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			l, r := open(t, []string{yard, "guard-post"}[seed%2]), rand.New(rand.NewPCG(seed, 5))
			texts, most := []string{l.Source()}, 0
			for range 25 {
				most += gesture(l, r)
				if err := l.Stage.Draft().Problem(); err != nil || l.Stage.Busy() {
					t.Fatalf("the scene is left open or broken: %v\n%s", err, l.Source())
				}
				texts = append(texts, l.Source())
			}
			steps := 0
			for ; l.Stage.UndoLabel() != ""; steps++ {
				l.Report(l.Stage.Undo())
			}
			if l.Source() != texts[0] || steps > most || steps < 8 {
				t.Fatalf("%d undos, of at most %d, leave\n%s", steps, most, l.Source())
			}
			for range steps {
				l.Report(l.Stage.Redo())
			}
			if l.Source() != texts[len(texts)-1] {
				t.Fatalf("redoing them all gives\n%s", l.Source())
			}
		})
	}
}
