package shell

import (
	"runtime"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"sightline/physics2d/geom"
	"sightline/ui/imui"
)

const (
	repeatDelay    = 0.4 // seconds
	repeatInterval = 0.03
)

// devices turns Ebitengine's polled state into events. Ebitengine says that a key
// or button went down or up during a frame, but not in which order or how often,
// so the order here is the likeliest: chords, then text, then keys such as Enter.
type devices struct {
	events []imui.Event
	at     geom.Vec
	mods   imui.Mods
	down   [imui.MiddleButton + 1]bool
	keys   []ebiten.Key
	chars  []rune
	typed  int // characters so far

	repeating ebiten.Key
	repeatIn  float64 // seconds; 0 when no key repeats
}

var buttons = [...]ebiten.MouseButton{
	imui.LeftButton: ebiten.MouseButtonLeft, imui.RightButton: ebiten.MouseButtonRight, imui.MiddleButton: ebiten.MouseButtonMiddle,
}

func (d *devices) add(e imui.Event) {
	e.Mods = d.mods
	d.events = append(d.events, e)
}

func (d *devices) poll(elapsed float64) []imui.Event {
	d.events = d.events[:0]
	if at, mods := geom.V(ebiten.CursorPositionF()), modifiers(); at != d.at || mods != d.mods {
		d.at, d.mods = at, mods
		d.add(imui.Event{Kind: imui.MouseMove, At: at})
	}
	if wheel := geom.V(ebiten.Wheel()); !wheel.IsZero() {
		if runtime.GOOS == "js" {
			wheel = wheel.Scale(0.01) // browsers count pixels
		}
		d.add(imui.Event{Kind: imui.MouseWheel, Wheel: wheel})
	}
	for i, button := range buttons {
		d.pollButton(imui.MouseButton(i), button)
	}
	d.pollKeys(elapsed)
	return d.events
}

func modifiers() (mods imui.Mods) {
	control := ebiten.IsKeyPressed(ebiten.KeyControl)
	if ebiten.IsKeyPressed(ebiten.KeyMeta) && (runtime.GOOS == "darwin" || runtime.GOOS == "js") {
		control = true
	}
	// Windows reports AltGr, which types characters, as Ctrl with the right Alt.
	if control && !ebiten.IsKeyPressed(ebiten.KeyAltRight) {
		mods |= imui.Ctrl
	}
	if ebiten.IsKeyPressed(ebiten.KeyShift) {
		mods |= imui.Shift
	}
	if ebiten.IsKeyPressed(ebiten.KeyAlt) {
		mods |= imui.Alt
	}
	return mods
}

func (d *devices) pollButton(name imui.MouseButton, button ebiten.MouseButton) {
	pressed, released := inpututil.IsMouseButtonJustPressed(button), inpututil.IsMouseButtonJustReleased(button)
	set := func(down bool, kind imui.EventKind) {
		if d.down[name] != down {
			d.down[name] = down
			d.add(imui.Event{Kind: kind, Button: name})
		}
	}
	if pressed {
		set(false, imui.MouseUp)
		set(true, imui.MouseDown)
	}
	// The duration is 0 when the latest change was a release.
	if !ebiten.IsMouseButtonPressed(button) || released && inpututil.MouseButtonPressDuration(button) == 0 {
		set(false, imui.MouseUp)
	}
}

func (d *devices) pollKeys(elapsed float64) {
	d.keys = inpututil.AppendJustPressedKeys(d.keys[:0])
	var late []imui.Event
	for _, key := range d.keys {
		e := keyEvent(key)
		switch {
		case e.Key == "":
			continue
		case len(e.Key) == 1 || e.Key == "Space":
			d.add(e)
		default:
			late = append(late, e)
		}
		d.repeating, d.repeatIn = key, repeatDelay
	}
	d.chars = ebiten.AppendInputChars(d.chars[:0])
	d.typed += len(d.chars)
	for _, char := range d.chars {
		if d.mods&imui.Ctrl == 0 {
			d.add(imui.Event{Kind: imui.TypeChar, Char: char})
		}
	}
	for _, e := range late {
		d.add(e)
	}
	if len(d.keys) == 0 {
		d.repeat(elapsed)
	}
	d.keys = inpututil.AppendJustReleasedKeys(d.keys[:0])
	for _, key := range d.keys {
		if place := placeOf(key); place != "" && inpututil.KeyPressDuration(key) == 0 {
			d.add(imui.Event{Kind: imui.KeyUp, Place: place})
		}
	}
}

func (d *devices) repeat(elapsed float64) {
	if d.repeatIn == 0 || inpututil.KeyPressDuration(d.repeating) == 0 {
		d.repeatIn = 0
		return
	}
	// One slow frame must not turn a tap into a repeat.
	if d.repeatIn -= min(elapsed, 0.1); d.repeatIn <= 0 {
		d.repeatIn = repeatInterval
		if e := keyEvent(d.repeating); repeats(e) {
			d.add(e)
		}
	}
}

// repeats is true of keys that move, step or undo. Holding Space or a tool's
// letter must not flip it back and forth.
func repeats(e imui.Event) bool {
	return strings.Contains(" Left Right Up Down PageUp PageDown Backspace Delete Tab , . [ ] - = ", " "+e.Key+" ") ||
		modifiers()&imui.Ctrl != 0 && (e.Key == "Z" || e.Key == "Y")
}

func keyEvent(key ebiten.Key) imui.Event {
	e := imui.Event{Kind: imui.KeyDown, Place: placeOf(key)}
	e.Key = e.Place
	if len(e.Place) == 1 && (e.Place < "0" || e.Place > "9") {
		if name, _, ok := imui.ParseChord(strings.ToUpper(ebiten.KeyName(key))); ok {
			e.Key = name
		}
	}
	return e
}

var punctuation = map[ebiten.Key]string{
	ebiten.KeyBackquote: "`", ebiten.KeyMinus: "-", ebiten.KeyEqual: "=", ebiten.KeyBracketLeft: "[",
	ebiten.KeyBracketRight: "]", ebiten.KeyBackslash: `\`, ebiten.KeySemicolon: ";", ebiten.KeyQuote: "'",
	ebiten.KeyComma: ",", ebiten.KeyPeriod: ".", ebiten.KeySlash: "/", ebiten.KeyNumpadAdd: "=", ebiten.KeyNumpadSubtract: "-",
}

var keyPrefixes = strings.NewReplacer("Arrow", "", "Digit", "", "Numpad", "")

// placeOf returns a key's name in chords, or "" if it has none.
func placeOf(key ebiten.Key) string {
	if name, ok := punctuation[key]; ok {
		return name
	}
	if name, _, ok := imui.ParseChord(keyPrefixes.Replace(key.String())); ok {
		return name
	}
	return ""
}
