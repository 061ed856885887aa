package imui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sightline/assets"
	"sightline/physics2d/geom"
)

const (
	searchFrom   = 10 // options
	dropdownRows = 12
)

// Dropdown picks one of the options; a long list can be searched. *selected may
// be -1, for none.
func (c *Context) Dropdown(name string, selected *int, options []string) Edit {
	changed, current := false, choose(c.mixed, -1, *selected)
	c.dropdown(name, optionAt(options, *selected), options, func(o choices) {
		o.start = current
		o.row = func(i int, r geom.Rect) {
			c.commandCaption(r, Command{Name: options[i], Checked: i == current}, "")
		}
		if i := c.pick(o); i >= 0 {
			changed, *selected = i != current, i
			c.ClosePopup()
		}
	})
	return once(changed)
}

// MultiPick ticks any number of the options, as for a layer mask. picked has an
// element for each option, and is changed in place.
func (c *Context) MultiPick(name string, picked []bool, options []string) Edit {
	var names []string
	for i, on := range picked {
		if on {
			names = append(names, options[i])
		}
	}
	before, touched := slices.Clone(picked), false
	mixed := c.mixed
	c.dropdown(name, strings.Join(names, ", "), options, func(o choices) {
		o.row = func(i int, r geom.Rect) {
			c.value(strconv.FormatBool(picked[i]))
			c.checkMark(centred(edge(r, Left, 32).Center(), iconSize, iconSize), picked[i], false)
			c.commandCaption(r, Command{Name: options[i]}, "")
		}
		if i := c.pick(o); i >= 0 {
			picked[i], touched = !picked[i], true
		}
		c.Row(func() {
			for _, all := range []bool{true, false} {
				if c.Flex(1); c.Button(choose(all, "All", "None")) {
					copy(picked, slices.Repeat([]bool{all}, len(picked)))
					touched = true
				}
			}
		})
	})
	return once(touched && (mixed || !slices.Equal(before, picked)))
}

// dropdown shows a closed field, and runs list in its popup when that is open.
func (c *Context) dropdown(name, summary string, options []string, list func(choices)) {
	r := c.place(fieldWidth, RowHeight, fills)
	_, p := c.control("dropdown", name, r, SenseFocus|senseButton)
	c.value(summary)
	if p.Clicked {
		c.OpenPopup(name)
	}
	open := c.findPopup(name) != nil
	c.Draw().RoundRect(r, radius, c.ink(choose(p.Hovered || open, assets.ControlHover, assets.Control)))
	c.focusRing(r, p)
	room := r
	c.DrawIcon(IconChevronDown, Cut(&room, Right, 22).Center(), 12, assets.TextDim)
	Cut(&room, Left, fieldPad)
	c.Text(room, choose(c.mixed, mixedText, cmp.Or(summary, "None")), choose(c.mixed || summary == "", Dim, Plain))
	if !open {
		return
	}
	width := max(r.Size().X, 140)
	for _, option := range options[:min(len(options), 200)] {
		width = max(width, min(Plain.Width(option)+64, 420))
	}
	text := func(i int) string { return options[i] }
	c.popup(name, surface{width: width, pad: geom.V(5, 5), gap: lineGap}, func() {
		c.focus.wanted = false
		list(choices{
			count: len(options), text: text, name: text, maxRows: dropdownRows,
			placeholder: choose(len(options) >= searchFrom, "Search", ""),
		})
	})
}
