package sandbox_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"sightline/ai/behavior"
	"sightline/ai/event"
	"sightline/ai/nav"
	"sightline/sandbox"
)

func tileRows(side int, full func(x, y int) bool) [][]byte {
	rows := make([][]byte, side)
	for y := range rows {
		rows[y] = bytes.Repeat([]byte{'.'}, side)
		for x := range side {
			if full(x, y) {
				rows[y][x] = '#'
			}
		}
	}
	return rows
}

// mazeRows has exactly one way between any two odd cells.
func mazeRows(side int) [][]byte {
	r, rows := rand.New(rand.NewPCG(1, 1)), tileRows(side, func(int, int) bool { return true })
	var dig func(x, y int)
	dig = func(x, y int) {
		rows[y][x] = '.'
		for _, i := range r.Perm(4) {
			step := [4][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[i]
			if nx, ny := x+2*step[0], y+2*step[1]; min(nx, ny) > 0 && max(nx, ny) < side && rows[ny][nx] == '#' {
				rows[y+step[1]][x+step[0]] = '.'
				dig(nx, ny)
			}
		}
	}
	dig(1, 1)
	return rows
}

// tiledScene is the start of a scene with tiles for walls, and guards to come.
func tiledScene(rows [][]byte) string {
	return fmt.Sprintf(`sightline: 1
archetypes:
  guard:
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.5
    sensors: {eyes: {type: optical, range: 10, fov: 90, interval: 0.1}, ears: {type: auditory}}
objects:
  - {id: walls, layer: wall, tiles: {rows: ["%s"]}}
`, bytes.Join(rows, []byte(`", "`)))
}

// crossing has one guard go from corner to corner.
func crossing(rows [][]byte) string {
	far := float64(len(rows)) - 1.5
	return tiledScene(rows) + fmt.Sprintf("  - {id: gus, archetype: guard, at: [1.5, -1.5], patrol: [[%g, %g]]}\n", far, -far)
}

// roomsScene has four rooms of 10 m for each guard, with a gap in every wall, and so many rooms to a side.
func roomsScene(guards int, patrol bool) (text string, count int) {
	r, count := rand.New(rand.NewPCG(1, 1)), int(math.Round(math.Sqrt(float64(4*guards))))
	wall := func(a, b int) bool { return a%10 == 0 && (b%10 != 4 && b%10 != 5 || a == 0 || a == 10*count) }
	anywhere := func() string {
		return fmt.Sprintf("[%.2f, %.2f]", float64(10*r.IntN(count)+2)+6*r.Float64(), -float64(10*r.IntN(count)+2)-6*r.Float64())
	}
	var b strings.Builder
	b.WriteString(tiledScene(tileRows(10*count+1, func(x, y int) bool { return wall(x, y) || wall(y, x) })))
	b.WriteString("  - {id: thief, at: [3, -3], shape: {circle: 0.4}, layer: character, team: thieves, tags: [player]}\n")
	for i := range guards {
		post := anywhere()
		if patrol {
			post += fmt.Sprintf(", patrol: [%s, %s]", anywhere(), post)
		}
		fmt.Fprintf(&b, "  - {id: g%d, archetype: guard, at: %s}\n", i, post)
	}
	return b.String(), count
}

const radioCamera = "  - {id: camera, at: [6, -3], facing: 180, team: guards, sensors: {eyes: {type: optical, interval: 0}}}\n"

// alarmScene has a radio call at 1 s send every guard after one thief.
func alarmScene(guards int) string {
	text, _ := roomsScene(guards, false)
	return text + radioCamera + "script: [{at: 1, radio: camera}]\n"
}

// startledScene has an unknown enemy hurt every guard at once. They then behave as some settings say.
func startledScene(guards int, behavior string) string {
	text, _ := roomsScene(guards, false)
	text += "script:\n  - {at: 0, set: {guard.behavior: " + behavior + ", guard.alert.hold.combat: 30}}\n"
	for i := range guards {
		text += fmt.Sprintf("  - {at: 0.25, damage: {object: g%d, amount: 1}}\n", i)
	}
	return text
}

// patrolsScene has every guard set off across the level at once, while so many doors a second open or close.
func patrolsScene(guards, swings int) string {
	text, count := roomsScene(guards, true)
	if swings == 0 {
		return text
	}
	r, script := rand.New(rand.NewPCG(1, 2)), "script:\n"
	for i := range swings {
		text += fmt.Sprintf("  - {id: door%d, at: [%d.5, %d], shape: {box: [1, 2]}, layer: wall, door: true}\n", i, 10*(1+r.IntN(count-1)), -10*r.IntN(count)-5)
		for second := range 5 {
			script += fmt.Sprintf("  - {at: %.3f, toggle: door%d}\n", float64(second)+float64(i)/float64(swings), i)
		}
	}
	return text + script
}

func TestARunGoesOnExactlyFromAKeyframeWithSearchesHalfDone(t *testing.T) {
	// Just before the first keyframe the guards set off on their patrols, and just before the second all
	// are called to one place. A door moves on every other tick.
	text := strings.Replace(patrolsScene(200, 30), "script:\n", radioCamera+`script:
  - {at: 0.96, set: {guard.speed: 1.5}}
  - {at: 1.96, radio: camera}
`, 1)
	text = strings.Replace(text, "    speed: 1.5\n", "    speed: 0\n", 1)
	text = strings.Replace(text, "{id: g7,", "{id: g7, opens_doors: true,", 1)
	scene := resolved(t, text)
	straight := sandbox.New(scene, sandbox.Options{Workers: 1})
	used := sandbox.New(scene, sandbox.Options{Workers: 2})
	for _, keyframe := range []int{60, 120} {
		for straight.Tick() < keyframe {
			straight.Step()
		}
		waiting := 0
		for o := range straight.Frame().Actors() {
			if o.Walker.Waiting() {
				waiting++
			}
		}
		if waiting < 10 {
			t.Fatalf("only %d wait for a path on tick %d", waiting, keyframe)
		}
		snapshot := straight.AppendSnapshot(nil)
		restored := []*sandbox.World{sandbox.Blank(scene, sandbox.Options{Workers: 3}), used}
		for _, w := range restored {
			if err := w.Restore(snapshot); err != nil {
				t.Fatal(err)
			}
		}
		used.Step() // and back again, as a seek does
		if err := used.Restore(snapshot); err != nil {
			t.Fatal(err)
		}
		for range 25 {
			straight.Step()
			for i, w := range restored {
				if w.Step(); w.Hash() != straight.Hash() {
					t.Fatalf("run %d, restored on tick %d, differs on tick %d", i, keyframe, w.Tick())
				}
			}
			for _, e := range straight.Events() {
				if e.Kind == event.Unreachable {
					t.Fatalf("%s finds no path on tick %d", e.Object, e.Tick)
				}
			}
		}
		for o := range straight.Frame().Actors() {
			if o.Spec.Patrol != nil && (o.Walker.Waiting() || o.Walker.Status == nav.Idle && keyframe == 60) {
				t.Errorf("%s is not under way on tick %d", o.Spec.ID, straight.Tick())
			}
		}
	}
}

func TestManyWhoChoosePlacesTakeTurns(t *testing.T) {
	for _, c := range []struct {
		settings string
		mode     behavior.Mode
	}{{"{search_radius: 60, look_time: 0.68}", behavior.Searching}, {"{reaction: flee}", behavior.Fleeing}} {
		const guards = 200
		text := startledScene(guards, c.settings)
		if c.mode == behavior.Fleeing {
			text = strings.ReplaceAll(text, "at: 0.25,", "at: 0.97,")
		}
		scene := resolved(t, text)
		w, restored := sandbox.New(scene, sandbox.Options{Workers: 1}), sandbox.Blank(scene, sandbox.Options{Workers: 3})
		setOff, most := map[string]bool{}, 0
		for w.Tick() < 90 {
			w.Step()
			before := len(setOff)
			for o := range w.Frame().Actors() {
				if o.Mind.Mode == c.mode && o.Mind.Order.Walk && o.Mind.Order.Within < 0.5 {
					setOff[o.Spec.ID] = true
				}
			}
			most = max(most, len(setOff)-before)
			switch {
			case w.Tick() == 60:
				if len(setOff) == 0 || len(setOff) > guards*3/4 {
					t.Fatalf("%v: %d have chosen by the keyframe, so it is not among their turns", c.mode, len(setOff))
				}
				if err := restored.Restore(w.AppendSnapshot(nil)); err != nil {
					t.Fatal(err)
				}
			case w.Tick() > 60:
				if restored.Step(); restored.Hash() != w.Hash() {
					t.Fatalf("%v: the restored run differs on tick %d", c.mode, w.Tick())
				}
			}
		}
		if len(setOff) < guards*95/100 || most > guards/4 {
			t.Errorf("%v: %d of %d have set off, and %d of them on one tick", c.mode, len(setOff), guards, most)
		}
	}
}

func TestNobodyMissesEveryTurnWhileOthersKeepChoosing(t *testing.T) {
	const guards = 100
	for _, lookTime := range []float64{0.02, 0.05, 0.08} {
		text := fmt.Sprintf("sightline: 1\narchetypes: {guard: {shape: {circle: 0.4}, speed: 1.5, sensors: {eyes: optical}, "+
			"alert: {hold: {combat: 30}}, behavior: {search_radius: 60, look_time: %v}}}\nobjects:\n", lookTime)
		script := "script:\n"
		for i := range guards {
			// Shut in a cell, a guard finds no place, turns round and soon asks again.
			text += fmt.Sprintf("  - {id: g%d, archetype: guard, at: [%d, 0]}\n", i, 1000*i)
			text += fmt.Sprintf("  - {layer: wall, at: [%d, 0], shape: {polyline: [[-2, -2], [2, -2], [2, 2], [-2, 2], [-2, -2]]}}\n", 1000*i)
			script += fmt.Sprintf("  - {at: 0, damage: {object: g%d, amount: 1}}\n", i)
		}
		w := sandbox.New(resolved(t, text+script), sandbox.Options{})
		was, since := map[string]behavior.Mind{}, map[string]int{}
		for w.Tick() < 120 {
			w.Step()
			for o := range w.Frame().Actors() {
				if o.Mind != was[o.Spec.ID] {
					was[o.Spec.ID], since[o.Spec.ID] = o.Mind, w.Tick()
				}
				if o.Mind.Mode == behavior.Searching && w.Tick()-since[o.Spec.ID] > 16 {
					t.Fatalf("look_time %v: %s has waited from tick %d to %d", lookTime, o.Spec.ID, since[o.Spec.ID], w.Tick())
				}
			}
		}
		if mode := was["g3"].Mode; mode != behavior.Searching {
			t.Errorf("g3's mode is %v", mode)
		}
	}
}
