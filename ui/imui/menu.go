package imui

import (
	"strconv"

	"sightline/assets"
	"sightline/physics2d/geom"
)

// Command is something the user can do. Declare each once, and hand it to
// MenuItem, Shortcuts and Palette.
type Command struct {
	Name     string
	Group    string // shown in the Palette, such as "File"
	Chord    string // see ParseChord
	Icon     Icon
	Checked  bool
	Disabled bool
	Run      func() // may be nil for a MenuItem
}

// Shortcuts runs the command, if any, whose chord was pressed.
func (c *Context) Shortcuts(commands []Command) {
	for _, command := range commands {
		if command.Chord != "" && !command.Disabled && c.Shortcut(command.Chord) {
			command.run()
		}
	}
}

func (command Command) run() {
	if command.Run != nil {
		command.Run()
	}
}

var menuSurface = surface{minWidth: 170, pad: geom.V(5, 5)}

// Menu shows a title that opens a menu of MenuItems, Separators and further
// Menus. In a Bar or Row it is a title of a menu bar; inside a menu, a submenu.
func (c *Context) Menu(name string, items func()) {
	open := c.findPopup(name) != nil
	if c.frame.row {
		clicked := c.ButtonWith(name, ButtonStyle{Flat: true, On: open})
		r := c.last.rect
		sliding := !open && len(c.popups) > 0 && c.popups[0].menuBar && !c.input.moved.IsZero() && r.Contains(c.input.at)
		if clicked || sliding {
			c.openPopup(name, popup{anchor: r, menuBar: true})
		}
	} else {
		r, p := c.menuRow(Command{Name: name}, open)
		c.DrawIcon(IconChevronRight, edge(r, Right, RowHeight).Center(), 12, assets.TextDim)
		if !open && (p.Hovered && !c.input.moved.IsZero() || p.Clicked || p.Focused && c.take("Right")) {
			c.openPopup(name, popup{anchor: r, beside: true})
		}
	}
	c.popup(name, menuSurface, items)
}

// MenuButton is an IconButton that opens a menu.
func (c *Context) MenuButton(name string, icon Icon, items func()) {
	if c.IconToggle(name, icon, c.findPopup(name) != nil) {
		c.OpenPopup(name)
	}
	c.popup(name, menuSurface, items)
}

// ContextMenu opens a menu when the latest control is right-clicked. In a Canvas,
// call it first thing.
func (c *Context) ContextMenu(name string, items func()) {
	owner := c.scope
	c.scope = c.scope.with(strconv.FormatUint(uint64(c.last.id), 36))
	if c.last.rightClicked {
		c.openPopup(name, popup{anchor: geom.Around(c.input.at, 0)})
	}
	c.popup(name, menuSurface, items)
	c.scope = owner
}

// MenuItem shows a command in a menu. When it is chosen, the menus close, it
// runs, and the result is true. The chord is only shown: see Shortcuts.
func (c *Context) MenuItem(command Command) (chosen bool) {
	c.Disabled(command.Disabled, func() {
		_, p := c.menuRow(command, false)
		chosen = p.Clicked
	})
	if chosen {
		c.closePopupsAbove(0)
		command.run()
	}
	return chosen
}

func (c *Context) menuRow(command Command, open bool) (geom.Rect, Pointer) {
	chord := chordLabel(command.Chord)
	r := c.place(Plain.Width(command.Name)+Dim.Width(chord)+68, RowHeight+2, fills)
	_, p := c.control("menu item", command.Name, r, SenseFocus|senseButton)
	c.value(strconv.FormatBool(command.Checked))
	if p.Hovered && !open && !c.input.moved.IsZero() {
		c.closePopupsAbove(c.layer.z)
		c.focusOn(0)
		c.focus.latest = c.last.id
	}
	c.highlight(r, p.Hovered && c.focus.id == 0 || p.Focused, open)
	c.commandCaption(r, command, chord)
	return r, p
}

func (c *Context) commandCaption(r geom.Rect, command Command, detail string) {
	room := inset(r, 8, 0)
	icon := Cut(&room, Left, iconSize).Center()
	if command.Checked {
		c.DrawIcon(IconCheck, icon, iconSize, assets.Accent)
	} else {
		c.DrawIcon(command.Icon, icon, iconSize, assets.TextDim)
	}
	Cut(&room, Left, 8)
	c.caption(room, "", Dim, command.Name, Plain, detail, 1)
}
