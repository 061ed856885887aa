package imui

import (
	"slices"
	"unicode/utf8"

	"sightline/physics2d/geom"
)

// Input is what happened since the previous frame.
type Input struct {
	Size geom.Vec // of the window, in device pixels
	// Scale is the device pixels in a point; 0 means 1. Multiply it to zoom the
	// whole interface.
	Scale   float64
	Elapsed float64 // seconds; 0 when a frame is repeated for Output.Again
	// Events are in order. They are queued and handed to controls one click or
	// key a frame, so none is lost however many arrive together.
	Events []Event
	// ReadClipboard and WriteClipboard reach the system's clipboard. When they
	// are nil, the Context keeps one of its own.
	ReadClipboard  func() string
	WriteClipboard func(string)
	Inspect        bool // fill in Output.Report
}

// EventKind says what an Event is.
type EventKind uint8

// The kinds of Event.
const (
	MouseMove  EventKind = iota // to At; also sent when only Mods change
	MouseDown                   // Button
	MouseUp                     // Button
	MouseWheel                  // by Wheel
	KeyDown                     // Key and Place; sent again as the key repeats
	KeyUp                       // Place
	TypeChar                    // Char
)

// Event is one thing the user did.
type Event struct {
	Kind   EventKind
	Mods   Mods
	At     geom.Vec // device pixels
	Wheel  geom.Vec // notches; Y is positive away from the user
	Button MouseButton
	Key    string // as in a chord, by the user's keyboard layout
	Place  string // the key in the same place on a US keyboard
	Char   rune
}

// MouseButton names a button of the mouse.
type MouseButton uint8

// The mouse buttons.
const (
	LeftButton MouseButton = iota
	RightButton
	MiddleButton
)

// Mods is a set of modifier keys.
type Mods uint8

// The modifier keys.
const (
	Ctrl Mods = 1 << iota // Command on a Mac
	Shift
	Alt
)

// input is the event queue and what it has handed to this frame.
type input struct {
	queue  []Event
	waited int // frames for which clicks and keys have been held back

	at, moved, wheel geom.Vec
	mods             Mods
	held             map[string]bool // by place
	key              Event           // Key is empty when there is none, or it is taken
	typed            string
	clipboard        string
}

// maxWait bounds the wait for a layout that never settles.
const maxWait = 3

// feed hands queued events to this frame, up to the first click or key. After
// one of those comes a quiet frame, so that whatever it opened or focused is in
// place for the next.
func (c *Context) feed(events []Event, unsettled bool) {
	in := &c.input
	in.queue = append(in.queue, events...)
	in.moved, in.wheel, in.key, in.typed = geom.Vec{}, geom.Vec{}, Event{}, ""
	wait := unsettled && in.waited < maxWait
	if in.waited++; !wait {
		in.waited = 0
	}
	n := 0
	for ; n < len(in.queue); n++ {
		e := in.queue[n]
		if c.absorb(e) {
			in.mods = e.Mods
			continue
		}
		c.findHot()
		// A drag reaches its last position before it ends.
		busy := !in.wheel.IsZero() || e.Kind == MouseUp && !in.moved.IsZero()
		if !wait && !busy && in.typed == "" {
			c.again, in.waited = true, 0
			if c.deliver(e) {
				in.mods = e.Mods
				n++
			}
		}
		break
	}
	if in.queue = slices.Delete(in.queue, 0, n); n > 0 || len(in.queue) == 0 {
		c.findHot()
	}
}

// absorb handles an event that can share a frame with others.
func (c *Context) absorb(e Event) bool {
	in := &c.input
	switch e.Kind {
	case MouseMove:
		if !in.wheel.IsZero() {
			return false
		}
		c.moveMouse(e)
	case MouseWheel:
		in.wheel = in.wheel.Add(e.Wheel)
	case KeyUp:
		delete(in.held, e.Place)
	case TypeChar:
		if !c.focus.typing {
			return false
		}
		in.typed += string(e.Char)
	case KeyDown:
		return c.focus.typing && e.Mods&Ctrl == 0 && printable(e.Key)
	default:
		return false
	}
	return true
}

func (c *Context) moveMouse(e Event) {
	in, to := &c.input, e.At.Scale(1/c.scale)
	in.moved, in.at = in.moved.Add(to.Sub(in.at)), to
	if to.Dist(c.mouse.from) > dragDistance {
		c.mouse.dragged, c.mouse.clicks = true, 0
	}
}

func printable(key string) bool { return key == "Space" || utf8.RuneCountInString(key) == 1 }

// deliver handles an event that needs a frame to itself, or returns false to
// get it again in a later frame.
func (c *Context) deliver(e Event) bool {
	switch e.Kind {
	case MouseMove:
		c.moveMouse(e)
	case MouseDown:
		return c.press(e.Button)
	case MouseUp:
		c.mouse.released = c.mouse.active != 0 && c.mouse.button == e.Button
	case TypeChar:
		c.input.typed = string(e.Char)
	case KeyDown:
		if e.Key == "Escape" && c.mouse.active != 0 {
			c.mouse.released, c.mouse.cancelled = true, true
			break
		}
		c.input.key = e
		c.input.held[e.Place] = true
	}
	return true
}

// Clipboard returns the clipboard's text. It may be slow: call it on demand.
func (c *Context) Clipboard() string {
	if c.in.ReadClipboard != nil {
		return c.in.ReadClipboard()
	}
	return c.input.clipboard
}

// SetClipboard puts text on the clipboard.
func (c *Context) SetClipboard(text string) {
	if c.input.clipboard = text; c.in.WriteClipboard != nil {
		c.in.WriteClipboard(text)
	}
}
