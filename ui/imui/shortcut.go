package imui

import (
	"runtime"
	"slices"
	"strings"
)

var namedKeys = strings.Fields(`Enter Escape Tab Space Backspace Delete Insert Home End PageUp PageDown
	Left Right Up Down F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12`)

// ParseChord splits a chord such as "Ctrl+Shift+S". The modifiers are Ctrl,
// Shift and Alt. The key is a capital letter, a digit, one of `-=[]\;',./, F1 to
// F12, Enter, Escape, Tab, Space, Backspace, Delete, Insert, Home, End, PageUp,
// PageDown, Left, Right, Up or Down.
func ParseChord(chord string) (key string, mods Mods, ok bool) {
	for {
		word, rest, more := strings.Cut(chord, "+")
		if !more {
			const single = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789`-=[]\\;',./"
			return word, mods, len(word) == 1 && strings.Contains(single, word) || slices.Contains(namedKeys, word)
		}
		bit := slices.Index([]string{"Ctrl", "Shift", "Alt"}, word)
		if bit < 0 {
			return "", 0, false
		}
		mods, chord = mods|1<<bit, rest
	}
}

// chordLabel is how a chord is shown to the user.
func chordLabel(chord string) string {
	if runtime.GOOS == "darwin" {
		return strings.NewReplacer("Ctrl", "Cmd", "Alt", "Option").Replace(chord)
	}
	return chord
}

// Shortcut reports whether a chord (see ParseChord) was pressed or repeated, and
// takes it, so only the first caller gets it. It never fires under a popup or
// modal, for a key that the focused control uses, or while text is being typed.
// A Ctrl chord or function key that means nothing to a text field, such as
// Ctrl+S, first commits the text and then fires.
func (c *Context) Shortcut(chord string) bool {
	key, mods, ok := ParseChord(chord)
	if !ok {
		c.problem("%q is not a chord", chord)
	}
	in := &c.input
	if !ok || in.key.Key != key || in.key.Mods != mods || !c.onTop() {
		return false
	}
	if c.focus.typing {
		if functionKey := len(key) > 1 && key[0] == 'F'; functionKey || mods&Ctrl != 0 && !slices.Contains(editingKeys, key) {
			in.queue = slices.Insert(in.queue, 0, in.key)
			in.key = Event{}
			c.focusOn(0)
		}
		return false
	}
	if c.focus.uses(key, mods) {
		return false
	}
	// The key's character must not land in a field that the shortcut opens.
	if i := slices.IndexFunc(in.queue, func(e Event) bool { return e.Kind == TypeChar }); i >= 0 && printable(key) && mods&Ctrl == 0 {
		in.queue = slices.Delete(in.queue, i, i+1)
	}
	in.key = Event{}
	return true
}

// KeyHeld reports whether a key is down, by its place on a US keyboard, as for
// driving with WASD. A tap shows for at least one frame. It is false while text
// is being typed, under a popup or modal, and while Ctrl is down.
func (c *Context) KeyHeld(place string) bool {
	return c.input.held[place] && !c.focus.typing && c.onTop() && c.input.mods&Ctrl == 0 && !c.focus.uses(place, 0)
}

// Mods returns the modifier keys that are down.
func (c *Context) Mods() Mods { return c.input.mods }

// take reports whether this frame's key is the given one, with any modifiers,
// and if so keeps it from everything else.
func (c *Context) take(key string) bool {
	if c.input.key.Key != key {
		return false
	}
	c.input.key = Event{}
	return true
}

// takeStep takes one of two keys and returns -1 or 1 for it, or 0 for neither.
func (c *Context) takeStep(back, forward string) int {
	switch {
	case c.take(back):
		return -1
	case c.take(forward):
		return 1
	}
	return 0
}
