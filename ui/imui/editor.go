package imui

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

const maxTextBytes = 1 << 14

// editingKeys mean something to the editor when Ctrl is down.
var editingKeys = strings.Fields("A C V X Y Z Left Right Home End Backspace Delete")

// editor is one line of text being typed. Positions are byte offsets.
type editor struct {
	selection
	original   string
	undo, redo []selection
	inserting  bool    // the last change was typing, which undoes as one step
	dirty      bool    // there has been a change
	began      bool    // a live field has reported Began
	shift      float64 // how far the text is scrolled left
	activeAt   float64 // when the caret last moved
}

type selection struct {
	text          string
	anchor, caret int
}

func (s selection) span() (from, to int) { return min(s.anchor, s.caret), max(s.anchor, s.caret) }

func (e *editor) load(text string) {
	*e = editor{selection: selection{text, 0, len(text)}, original: text}
}

func (e *editor) replace(with string, typing bool) {
	from, to := e.span()
	with = strings.Map(func(r rune) rune { return choose(unicode.IsControl(r), ' ', r) }, with)
	if from == to && with == "" || len(e.text)-(to-from)+len(with) > maxTextBytes && with != "" {
		return
	}
	if !typing || !e.inserting {
		e.undo = append(e.undo, e.selection)
	}
	end := from + len(with)
	e.selection, e.redo, e.inserting, e.dirty = selection{e.text[:from] + with + e.text[to:], end, end}, nil, typing, true
}

func (e *editor) restore(from, to *[]selection) {
	if n := len(*from); n > 0 {
		*to = append(*to, e.selection)
		e.selection, *from = (*from)[n-1], (*from)[:n-1]
	}
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// skip moves from i in a direction for as long as characters pass the test.
func (e *editor) skip(i, direction int, test func(rune) bool) int {
	for {
		r, n := utf8.DecodeRuneInString(e.text[i:])
		if direction < 0 {
			r, n = utf8.DecodeLastRuneInString(e.text[:i])
		}
		if n == 0 || !test(r) {
			return i
		}
		i += n * direction
	}
}

// beside returns the position one character, with its accents, or one word from
// the caret.
func (e *editor) beside(direction int, word bool) int {
	if word {
		return e.skip(e.skip(e.caret, direction, func(r rune) bool { return !inWord(r) }), direction, inWord)
	}
	passed := false
	return e.skip(e.caret, direction, func(r rune) bool {
		if unicode.IsMark(r) {
			return direction > 0 || !passed
		}
		passed = !passed
		return passed
	})
}

func (e *editor) moveTo(i int, extend bool) {
	if e.caret = i; !extend {
		e.anchor = i
	}
}

// editKey applies a key, and reports whether it means anything to the editor.
func (c *Context) editKey(e *editor, key string, mods Mods) bool {
	word, extend := mods&(Ctrl|Alt) != 0, mods&Shift != 0
	from, to := e.span()
	if mods&Ctrl == 0 && printable(key) {
		return false
	}
	switch key {
	case "Left", "Right":
		target := e.beside(choose(key == "Left", -1, 1), word)
		if from != to && !extend && !word {
			target = choose(key == "Left", from, to)
		}
		e.moveTo(target, extend)
	case "Home", "End":
		e.moveTo(choose(key == "Home", 0, len(e.text)), extend)
	case "Backspace", "Delete":
		if from == to {
			e.caret = e.beside(choose(key == "Delete", 1, -1), word)
		}
		e.replace("", false)
	case "A":
		e.anchor, e.caret = 0, len(e.text)
	case "C", "X":
		if from != to {
			c.SetClipboard(e.text[from:to])
		}
		if key == "X" {
			e.replace("", false)
		}
	case "V":
		e.replace(strings.TrimRight(c.Clipboard(), "\r\n"), false)
	case "Z", "Y":
		if key == "Z" && !extend {
			e.restore(&e.undo, &e.redo)
		} else {
			e.restore(&e.redo, &e.undo)
		}
	default:
		return false
	}
	e.inserting = false
	return true
}

// editMouse places the caret, or selects by drag, double click or triple click.
func (c *Context) editMouse(e *editor, x float64, f draw.Font, p Pointer) {
	i := f.Fit(e.text, x)
	if _, n := utf8.DecodeRuneInString(e.text[i:]); x > (f.Width(e.text[:i])+f.Width(e.text[:i+n]))/2 {
		i += n
	}
	switch {
	case p.DoubleClicked:
		e.anchor, e.caret = e.skip(i, -1, inWord), e.skip(i, 1, inWord)
	case p.Pressed && c.mouse.clicks > 2:
		e.anchor, e.caret = 0, len(e.text)
	case p.Pressed || p.Dragging:
		e.moveTo(i, !p.Pressed || p.Mods&Shift != 0)
	}
	e.inserting = false
}

// outcome is how a frame of editing ended.
type outcome uint8

const (
	stillEditing outcome = iota
	submitted            // by Enter
	blurred              // the focus went elsewhere
	cancelled            // by Escape
)

// edit runs and draws an editor in r. The caller forgets it once it has ended.
func (c *Context) edit(e *editor, r geom.Rect, f draw.Font, p Pointer) outcome {
	before := e.selection
	if p.Focused {
		if c.editKey(e, c.input.key.Key, c.input.key.Mods) {
			c.input.key = Event{}
		}
		if c.input.typed != "" {
			e.replace(c.input.typed, true)
		}
		if p.Held {
			c.editMouse(e, p.At.X-r.Min.X+e.shift, f, p)
		}
	}
	if e.selection != before || e.activeAt == 0 {
		e.activeAt = c.now
	}
	c.drawEditor(e, r, f)
	switch {
	case !p.Focused:
		return blurred
	case c.take("Enter"):
		return submitted
	case c.take("Escape"):
		return cancelled
	}
	c.focus.typingNow = true
	return stillEditing
}

func (c *Context) drawEditor(e *editor, r geom.Rect, f draw.Font) {
	caret, width, room := f.Width(e.text[:e.caret]), f.Width(e.text), r.Size().X
	e.shift = clamp(clamp(e.shift, caret-room, caret), 0, width-room)
	left, top := r.Min.X-e.shift, r.Center().Y-f.Height()/2
	c.Clip(inset(r, -2, 0), func() {
		from, to := e.span()
		x := f.Width(e.text[:from])
		c.Draw().Rect(draw.XYWH(left+x, top, f.Width(e.text[:to])-x, f.Height()), draw.Fade(assets.Accent, 0.4))
		c.Draw().Text(geom.V(left, top), e.text, f, assets.Text)
		c.listText(e.text, draw.XYWH(left, top, width, f.Height()), false)
		if from == to && math.Mod(c.now-e.activeAt, 1) < 0.6 {
			c.Draw().Rect(draw.XYWH(c.snap(left+caret), top, c.hairline(), f.Height()), assets.Text)
		}
	})
}
