package ui

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sightline/physics2d/geom"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/files"
	"sightline/ui/internal/shell"
	"sightline/ui/internal/window"
)

var (
	monkeySeed   = flag.Uint64("monkey.seed", 1, "seed of the monkey test")
	monkeyInputs = flag.Int("monkey.inputs", 100_000, "inputs that the monkey test sends")
)

// monkey uses the whole window at random.
type monkey struct {
	t *testing.T
	*rand.Rand
	window   *window.Window
	size     geom.Vec
	mods     imui.Mods
	controls []imui.ControlInfo
	sent     int
	spawned  int
	audit    auditor
}

func pickOne[T any](m *monkey, from ...T) T { return from[m.IntN(len(from))] }

// frame runs frames until the input is used up.
func (m *monkey) frame(in shell.Input) {
	for in.Elapsed = 1.0 / 60; ; in = (shell.Input{Input: imui.Input{Inspect: in.Inspect}}) {
		in.Size = m.size
		in.Inspect = in.Inspect || m.window.Desk.Dialogs.Asking()
		out := m.window.Frame(in)
		if out.Report != nil {
			m.controls = out.Report.Controls
			m.audit.read(out.Report)
		}
		m.audit.afterFrame()
		if !out.Again {
			break
		}
	}
	m.window.Desk.Slots.Quit = false
}

// send delivers inputs in one frame. Nothing random is ever sent to the file
// chooser, so every file that is written is in the test's own folder.
func (m *monkey) send(events ...imui.Event) {
	for i := range events {
		events[i].Mods = m.mods
	}
	m.sent += len(events)
	m.frame(shell.Input{Input: imui.Input{Events: events}})
	for key := pickOne(m, "Enter", "Escape"); m.window.Desk.Dialogs.Choosing(); key = "Escape" {
		m.frame(shell.Input{}) // for the name to take the keyboard
		m.frame(shell.Input{Input: imui.Input{Events: keyPress(key)}})
	}
}

func keyPress(key string) []imui.Event {
	return []imui.Event{{Kind: imui.KeyDown, Key: key, Place: key}, {Kind: imui.KeyUp, Place: key}}
}

// write types some text, and presses Enter.
func (m *monkey) write(text string) {
	var typed []imui.Event
	for _, char := range text {
		typed = append(typed, imui.Event{Kind: imui.TypeChar, Char: char})
	}
	m.send(append(typed, keyPress("Enter")...)...)
}

// spot is on a control, on the canvas, or anywhere, even outside the window.
func (m *monkey) spot() geom.Vec {
	area := geom.Rect{Max: m.size}.Grow(20)
	if m.IntN(10) > 0 && len(m.controls) > 0 {
		canvas := m.IntN(3) == 0
		for range 40 {
			if c := pickOne(m, m.controls...); c.Visible && (!canvas || strings.HasPrefix(c.Path, "Canvas")) {
				area = c.Shown
				break
			}
		}
	}
	return geom.V(geom.Lerp(area.Min.X, area.Max.X, m.Float64()), geom.Lerp(area.Min.Y, area.Max.Y, m.Float64()))
}

var monkeyKeys = strings.Fields(`A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 , . [ ] - = F1 F2 F3 F4 F5 F6 F7 F8 F9
	Space Space Space Enter Enter Escape Escape Escape Tab Delete Backspace Home End Left Right Up Down`)

var monkeyWords = []string{"0", "1", "2.5", "-3", "45", "1e9", "1e-9", "NaN", "", "gus", "thief", "wall", "a.b", "$object", "守衛", "{[", "manual"}

func (m *monkey) act() {
	m.frame(shell.Input{Input: imui.Input{Inspect: true}})
	m.mods = pickOne(m, 0, 0, 0, 0, 0, 0, imui.Shift, imui.Ctrl, imui.Ctrl, imui.Ctrl|imui.Shift, imui.Alt)
	at, button := m.spot(), imui.MouseButton(pickOne(m, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2))
	move := imui.Event{Kind: imui.MouseMove, At: at}
	switch roll := m.IntN(100); {
	case roll < 40:
		m.send(move, imui.Event{Kind: imui.MouseDown, Button: button}, imui.Event{Kind: imui.MouseUp, Button: button})
	case roll < 62:
		m.send(move, imui.Event{Kind: imui.MouseDown, Button: button})
		for range 1 + m.IntN(3) {
			var path []imui.Event
			for range 1 + m.IntN(8) { // a mouse reports faster than frames are drawn
				at = at.Add(geom.V(m.NormFloat64(), m.NormFloat64()).Scale(15))
				path = append(path, imui.Event{Kind: imui.MouseMove, At: at})
			}
			if m.send(path...); m.IntN(15) == 0 {
				m.send(keyPress(pickOne(m, monkeyKeys...))...)
			}
		}
		m.send(imui.Event{Kind: imui.MouseUp, Button: button})
	case roll < 82:
		m.send(keyPress(pickOne(m, monkeyKeys...))...)
	case roll < 86:
		m.mods = 0
		held := keyPress(pickOne(m, "W", "A", "S", "D"))
		m.send(held[0])
		for range m.IntN(8) {
			m.send(imui.Event{Kind: imui.MouseMove, At: m.spot()})
		}
		m.send(held[1])
	case roll < 94:
		m.mods = 0
		m.write(pickOne(m, slices.Concat(monkeyWords, awkwardIDs)...))
	case roll < 99:
		m.send(move, imui.Event{Kind: imui.MouseWheel, Wheel: geom.V(0, m.NormFloat64()*3)})
	default:
		m.size = pickOne(m, geom.V(1280, 720), geom.V(1280, 720), geom.V(1920, 1080), geom.V(640, 400))
		m.send(move)
	}
}

// open starts a window on a file.
func (m *monkey) open(file string) {
	var err error
	if m.window, err = newWindow(Options{File: file}, files.Home{}); err != nil {
		m.t.Fatal(err)
	}
	m.audit.watch(m.window.Desk)
}

func TestAMonkeyBreaksNothingAndItsRunsVerify(t *testing.T) {
	if testing.Short() {
		t.Skip("it sends 100,000 inputs")
	}
	dir := t.TempDir()
	t.Chdir(dir)
	start := filepath.Join(dir, "start.yaml")
	m := &monkey{t: t, Rand: rand.New(rand.NewPCG(*monkeySeed, 0)), size: geom.V(1280, 720), audit: auditor{t: t}}
	// It starts afresh now and then, lest it spend its time in a scene that it has emptied.
	for round := 0; m.sent < *monkeyInputs; round++ {
		doc, err := scenes.OpenShipped([]string{"guard-post", "museum", "leash-kiting", "cast-lab", "shadows"}[round%5])
		if err == nil {
			err = os.WriteFile(start, doc.Bytes(), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
		m.open(start)
		stage := m.window.Desk.Stage
		for end := min(m.sent+5000, *monkeyInputs); m.sent < end && len(stage.Scene().Objects) < 1000; {
			m.act()
			if m.IntN(4) == 0 {
				for _, job := range m.window.Desk.Jobs.Running() {
					job.Cancel()
				}
			}
		}
		m.audit.finish()
		m.window.Close()
	}
	t.Logf("%d inputs; verified %d ticks with %d commands", m.sent, m.audit.verified, m.audit.commands)
	if m.audit.verified == 0 || m.audit.commands == 0 {
		t.Error("the monkey never played and changed a run")
	}
}
