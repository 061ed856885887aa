package ui

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/model"
	"sightline/ui/internal/shell"
)

var monkeyMoves = flag.Int("monkey.moves", 500, "features that the crossing monkey uses")

// crossScene is short, so that its sweeps are quick. Its guard has an awkward id, and fails his check.
const crossScene = `sightline: 1
name: Crossing %[2]d
duration: 2
lights: [{id: lamp, at: [0, 5]}]
archetypes:
  guard: {shape: {circle: 0.4}, layer: character, team: guards, speed: 1, sensors: {eyes: {type: optical, range: 4}}}
objects:
  - {id: %[1]q, archetype: guard}
  - {id: thief, at: [5, 0], shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], speed: 2}
expect:
  - {object: %[1]q, detects: thief}
`

// press sends a chord.
func (m *monkey) press(chord string) {
	key, mods, _ := imui.ParseChord(chord)
	m.mods = mods
	m.send(keyPress(key)...)
	m.mods = 0
}

// click clicks one of the controls in view whose paths end in a way, and reports whether there was one.
func (m *monkey) click(end string) bool {
	return m.clickAny(func(c imui.ControlInfo) bool { return strings.HasSuffix(c.Path, end) })
}

func (m *monkey) clickAny(wanted func(imui.ControlInfo) bool) bool {
	m.frame(shell.Input{Input: imui.Input{Inspect: true}})
	found := slices.DeleteFunc(slices.Clone(m.controls), func(c imui.ControlInfo) bool { return !c.Visible || c.Disabled || !wanted(c) })
	if len(found) > 0 {
		at := pickOne(m, found...).Shown.Center()
		m.send(imui.Event{Kind: imui.MouseMove, At: at}, imui.Event{Kind: imui.MouseDown}, imui.Event{Kind: imui.MouseUp})
	}
	return len(found) > 0
}

// enter types over a field, if it is in view.
func (m *monkey) enter(field, text string) {
	if m.click(field) {
		m.press("Ctrl+A")
		m.write(text)
	}
}

// settle waits for the jobs, and answers each question that they or the last move raised.
func (m *monkey) settle() {
	d := m.window.Desk
	for m.frame(shell.Input{}); len(d.Jobs.Running()) > 0 || d.Dialogs.Asking(); m.frame(shell.Input{}) {
		runtime.Gosched()
		if !d.Dialogs.Asking() || m.IntN(2) == 0 && m.click("Don't save") {
			continue
		}
		if !m.clickAny(func(c imui.ControlInfo) bool { return c.Kind == "button" }) {
			m.press("Escape")
		}
	}
}

func (m *monkey) selectAgent() {
	d := m.window.Desk
	for _, o := range d.Stage.Scene().Objects {
		if o.IsAgent() && m.IntN(3) > 0 {
			d.Selection.Set(o.ID)
		}
	}
}

// feature is one thing that a designer does, and how often.
type feature struct {
	weight int
	use    func()
}

func (m *monkey) features() []feature {
	d := m.window.Desk
	number := func() string { return fmt.Sprint(1 + float64(m.IntN(1000))/100) }
	inTab := func(name string) {
		d.Slots.ShowTab(name)
		m.frame(shell.Input{})
	}
	return []feature{
		{6, func() { // drive, which takes over if need be
			held := keyPress(pickOne(m, "W", "A", "S", "D"))
			m.send(held[0])
			for range 5 + m.IntN(15) {
				m.frame(shell.Input{})
			}
			m.send(held[1])
			m.press("Space")
		}},
		{5, func() { // tune, or edit
			m.selectAgent()
			inTab("Inspector")
			m.enter("eyes/range", number())
		}},
		{5, func() { // scrub
			if run := d.Stage.Run(); run != nil {
				run.Seek(m.IntN(run.Recording().Last() + 1))
			}
		}},
		{5, func() { // fork
			m.selectAgent()
			inTab("What if")
			m.enter("Add a change/Value", number())
		}},
		{4, func() { // bookmark
			if d.Stage.Run() != nil {
				m.press("Ctrl+B")
				m.enter("Bookmark/Name", "mark "+number())
			}
		}},
		{2, func() { // sweep, and open a cell
			inTab("Analysis")
			m.click("page/Sweep")
			m.enter("across/values", "3,9")
			if m.click("Sweep/play") && !m.click(pickOne(m, "the scene", "the run, re-simulated", "the run, same moves")) {
				m.press("Escape")
			}
			m.click("Run the sweep")
			m.settle()
			m.clickAny(func(c imui.ControlInfo) bool { return strings.Contains(c.Path, "/cell ") })
		}},
		{1, func() { // go to a check
			m.press("F5")
			m.settle()
			m.click("Result/Go")
		}},
		{4, func() { // show, compare, save or remove a run
			inTab("Runs")
			m.clickAny(func(c imui.ControlInfo) bool { return strings.Contains(c.Path, "Runs/") })
		}},
		{8, func() {
			m.press(pickOne(m, "Ctrl+T", "Ctrl+T", "Ctrl+R", "Ctrl+E", "Ctrl+K", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Alt+S", "Shift+.", "F7"))
		}},
		{1, func() { m.click("Back to the original") }},
		{2, func() { // spawn, so that runs differ in their objects
			spawn := scenes.Spawn{ID: pickOne(m, "", pickOne(m, awkwardIDs...)), Archetype: "guard", At: geom.V(m.Float64()*4, m.Float64()*4)}
			if d.Stage.Do(scenes.Command{Spawn: &spawn}) == nil {
				d.Stage.Run().Step(m.IntN(10))
				m.spawned++
			}
		}},
		{1, func() { // rename
			m.selectAgent()
			m.press("F2")
			m.click("Discard")
			m.enter("/name", pickOne(m, awkwardIDs...))
		}},
	}
}

// openAnother opens a scene or a recording, as often as not just after an edit.
func (m *monkey) openAnother(dir string) {
	if stage := m.window.Desk.Stage; m.IntN(2) == 0 {
		m.press("Ctrl+E")
		m.settle()
		m.window.Desk.Report(stage.Set("thief.speed", setting.NumberValue(1+m.Float64())))
	}
	found, _ := filepath.Glob(filepath.Join(dir, pickOne(m, "*.yaml", "*.slr")))
	path := pickOne(m, found...)
	m.frame(shell.Input{Dropped: []shell.File{{Name: filepath.Base(path), Path: path, FS: os.DirFS(dir)}}})
}

// The monkey that clicks anywhere seldom gets far into one feature, let alone from one into another.
func TestAMonkeyThatCrossesFeaturesLosesNoWork(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	m := &monkey{t: t, Rand: rand.New(rand.NewPCG(*monkeySeed, 1)), size: geom.V(1280, 900), audit: auditor{t: t}}
	for i, id := range awkwardIDs {
		if err := os.WriteFile(fmt.Sprint(i, ".yaml"), fmt.Appendf(nil, crossScene, id, i), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	m.open(filepath.Join(dir, "0.yaml"))
	defer m.window.Close()
	var weighted []func()
	for _, f := range m.features() {
		weighted = append(weighted, slices.Repeat([]func(){f.use}, f.weight)...)
	}
	rec, err := m.window.Desk.Stage.Source().Record(t.Context(), replay.Change{}, 120, replay.Options{})
	if err != nil || rec.Save("given.slr") != nil {
		t.Fatal("there is no recording to open", err)
	}
	for move := range *monkeyMoves {
		// It stays in its first file for long enough to fill the list.
		if move > *monkeyMoves/3 && m.IntN(10) == 0 {
			m.openAnother(dir)
		} else {
			pickOne(m, weighted...)()
		}
		m.settle()
	}
	a := &m.audit
	a.finish()
	t.Logf("runs %v, at most %d at once; asked about %d runs and %d documents; verified %d ticks", a.kinds, a.longest, a.lost, a.edits, a.verified)
	for _, kind := range []model.Kind{model.Played, model.TakenOver, model.Opened, model.Forked, model.Swept, model.Checked} {
		if a.kinds[kind] == 0 {
			t.Errorf("the monkey made no run of the kind %q", kind)
		}
	}
	if a.lost == 0 || a.edits == 0 || m.spawned == 0 || a.longest < model.MaxRuns {
		t.Error("the monkey never let go of a run, left an edited scene, spawned or filled the list")
	}
}
