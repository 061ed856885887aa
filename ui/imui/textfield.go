package imui

import (
	"cmp"

	"sightline/assets"
	"sightline/physics2d/geom"
)

const (
	fieldWidth = 120 // where nothing else decides it
	fieldPad   = 7
)

// TextOptions adjusts a TextField. The zero value is fine.
type TextOptions struct {
	Placeholder string
	Icon        Icon
	Mono        bool
	Live        bool // change the value at every key, as a search box does
	AutoFocus   bool // take the keyboard whenever the field appears
	Invalid     bool // outline it in the error colour
	// Typed replaces the text as if it had been typed, in the frame in which the field takes the keyboard.
	Typed string
}

// field draws the sunken box of a text, number or drop-down field.
func (c *Context) field(r geom.Rect, p Pointer, editing bool) {
	c.Draw().RoundRect(r, radius, c.ink(assets.Field))
	border := choose(p.Hovered || p.Held, assets.WallEdge, assets.Border)
	c.Draw().RoundOutline(r, radius, 1, c.ink(choose(editing || p.Focused, assets.Accent, border)))
}

// TextField edits one line of text. Unless it is Live, *text changes only when
// Enter, Tab or a click elsewhere commits it. Escape puts it back.
func (c *Context) TextField(name string, text *string, o TextOptions) Edit {
	r := c.place(fieldWidth, RowHeight, fills)
	if o.AutoFocus {
		if _, fresh := c.appeared.get(c.scope.with(name)); fresh {
			c.FocusNext()
		}
	}
	w, p := c.control("text", name, r, senseText)
	if p.Hovered || p.Held {
		c.cursor = CursorText
	}
	c.field(r, p, false)
	if o.Invalid {
		c.Draw().RoundOutline(r, radius, 1, assets.Error)
	}
	room, style, shown := inset(r, fieldPad, 0), choose(o.Mono, Code, Plain), choose(c.mixed, "", *text)
	if o.Icon != "" {
		c.DrawIcon(o.Icon, Cut(&room, Left, 14).Center(), 14, assets.TextFaint)
		Cut(&room, Left, 6)
	}
	var edit Edit
	if p.Focused || c.editors.has(w) {
		e, fresh := c.editors.get(w)
		// A change from outside replaces the text, unless that would lose typing.
		if fresh || o.Live && !c.mixed && shown != e.text || !e.dirty && shown != e.text {
			began := e.began
			e.load(shown)
			e.began = began
		}
		if fresh && o.Typed != "" {
			e.replace(o.Typed, true)
		}
		end := c.edit(e, room, style.font(), p)
		edit, shown = c.applyText(e, end, text, o.Live), e.text
		if end != stillEditing {
			c.editors.forget(w)
			if p.Focused {
				c.focusOn(0)
			}
		}
	} else {
		c.Text(room, shown, style)
	}
	if shown == "" {
		c.Text(room, choose(c.mixed, mixedText, o.Placeholder), faint)
	}
	c.value(shown)
	return edit
}

func (c *Context) applyText(e *editor, end outcome, text *string, live bool) Edit {
	edit := Edit{Submitted: end == submitted}
	if end == cancelled {
		e.text = e.original
	}
	if e.dirty && (live || end == submitted || end == blurred) && (e.text != *text || c.mixed) {
		*text = e.text
		edit.Changed, edit.Began, e.began = true, !e.began, true
		c.again = true
	}
	edit.Ended = e.began && end != stillEditing
	return edit
}

// Search is a live TextField with a magnifying glass and a button that clears it.
func (c *Context) Search(name string, text *string, placeholder string) (changed bool) {
	changed = c.TextField(name, text, TextOptions{Placeholder: cmp.Or(placeholder, "Search"), Icon: IconSearch, Live: true}).Changed
	field := c.last
	// Long text keeps the whole field.
	if *text != "" && Plain.Width(*text) < field.rect.Size().X-2*RowHeight {
		c.Scope(name, func() {
			if c.button("Clear", edge(field.rect, Right, RowHeight).Grow(-3), ButtonStyle{Icon: IconClose, IconOnly: true, Flat: true}) {
				*text, changed = "", true
			}
		})
	}
	c.last = field
	return changed
}
