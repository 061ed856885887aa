package agenttable

import (
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/ui/imui"
	"sightline/ui/internal/roster"
)

const (
	idWidth   = 130
	leastWide = 84
	cellPad   = 8
)

var (
	headingStyle = imui.Style{Face: draw.Bold, Size: 12}
	cellStyle    = imui.Style{Size: 12}
)

// grid is how the cells are laid out. The ids stay in view, and the other columns scroll one at a time.
type grid struct {
	first    int  // the leftmost column in view
	reveal   bool // the current cell is to be scrolled to
	dragging bool
	opening  bool // a double click is to edit its cell, once the button is let go
	slots    []slot
}

// slot is a column that is in view.
type slot struct {
	column int
	width  float64
}

func heading(column string) string { return strings.TrimPrefix(column, "sensors.") }

// layOut fills some width with columns, and returns the last that fits.
func (t *table) layOut(width float64) (last int) {
	const sortMark = 14
	g := &t.grid
	g.slots = append(g.slots[:0], slot{idColumn, idWidth})
	width -= idWidth
	for column := g.first; column < len(t.view.Columns); column++ {
		wanted := max(headingStyle.Width(heading(t.view.Columns[column]))+2*cellPad+sortMark, leastWide)
		if wanted > width && column > g.first {
			break
		}
		g.slots = append(g.slots, slot{column, min(wanted, width)})
		width -= wanted
	}
	return g.slots[len(g.slots)-1].column
}

func (t *table) showGrid(c *imui.Context) {
	g, r := &t.grid, c.Next(0, imui.RowHeight)
	arrows := imui.Cut(&r, imui.Right, 2*imui.RowHeight+8)
	if column := t.cells.cursor.Column; g.reveal && column != idColumn {
		g.first = min(g.first, column)
		for t.layOut(r.Size().X) < column {
			g.first++
		}
	}
	g.reveal, g.dragging = false, g.dragging && c.Holding()
	last := t.layOut(r.Size().X)
	if g.first > 0 || last < len(t.view.Columns)-1 {
		c.Area(arrows, func() {
			c.Row(func() {
				t.scrollButton(c, "Earlier columns", imui.IconChevronLeft, -1, g.first == 0)
				t.scrollButton(c, "Later columns", imui.IconChevronRight, 1, last == len(t.view.Columns)-1)
			})
		})
	}
	view := t.view
	c.Scope("Headings", func() {
		for _, s := range g.slots {
			if t.view == view { // until one of them changes the table
				t.showHeading(c, imui.Cut(&r, imui.Left, s.width), s.column)
			}
		}
	})
	c.List("Rows", len(view.IDs), t.cells.cursor.Row, func(row int) {
		if t.view == view {
			c.Scope(view.IDs[row], func() { t.showRow(c, row) })
		}
	})
}

func (t *table) scrollButton(c *imui.Context, name string, icon imui.Icon, by int, off bool) {
	c.Disabled(off, func() {
		if c.IconButton(name, icon) {
			t.grid.first += by
		}
	})
}

func (t *table) nameOf(column int) string {
	if column == idColumn {
		return "id"
	}
	return t.view.Columns[column]
}

func (t *table) showHeading(c *imui.Context, r geom.Rect, column int) {
	name, key := t.nameOf(column), ""
	if column != idColumn {
		key = name
	}
	p := c.Interact(name, r, 0)
	c.Tip(name + "\nClick to sort by it. Right-click to select or hide it.")
	c.ContextMenu("menu", func() {
		c.MenuItem(imui.Command{Name: "Select the column", Icon: imui.IconSelect, Run: func() {
			t.cells = block{anchor: roster.At{Row: len(t.view.IDs) - 1, Column: column}, cursor: roster.At{Column: column}}
			t.active = true
		}})
		c.MenuItem(imui.Command{Name: "Hide the column", Icon: imui.IconEyeOff, Disabled: column == idColumn, Run: func() {
			t.chooseColumns(slices.Delete(slices.Clone(t.view.Columns), column, column+1))
		}})
	})
	fill := assets.Raised
	if p.Hovered {
		fill = assets.Control
	}
	imui.Cut(&r, imui.Right, 1)
	c.Draw().Rect(r, fill)
	imui.Cut(&r, imui.Left, cellPad)
	mark := imui.Cut(&r, imui.Right, 18).Center()
	if key == t.sortedBy && t.descending {
		c.DrawIcon(imui.IconChevronDown, mark, 10, assets.Accent)
	} else if key == t.sortedBy {
		c.DrawIcon(imui.IconChevronUp, mark, 10, assets.Accent)
	}
	c.Text(r, heading(name), headingStyle)
	if p.Clicked {
		t.sortBy(key)
	}
}

func (t *table) showRow(c *imui.Context, row int) {
	line := c.Next(0, imui.RowHeight)
	for _, s := range t.grid.slots {
		r, at := imui.Cut(&line, imui.Left, s.width), roster.At{Row: row, Column: s.column}
		t.point(c, r, at)
		if t.cells.has(at) {
			c.Draw().Rect(r, draw.Fade(assets.Accent, 0.16))
		}
		c.Draw().Rect(draw.XYWH(r.Min.X, r.Max.Y-1, s.width, 1), draw.Fade(assets.Border, 0.6))
		if at == t.cells.cursor && t.active {
			c.Draw().RoundOutline(r.Grow(-1), 2, 1.5, assets.Accent)
		}
		t.showCell(c, r, at)
	}
}

// point lets the mouse select a cell. A click on an id selects its row.
func (t *table) point(c *imui.Context, r geom.Rect, at roster.At) {
	p := c.Interact(t.nameOf(at.Column), r, 0)
	switch {
	case p.Pressed || p.RightClicked && !t.cells.has(at):
		t.moveTo(at, p.Mods&imui.Shift != 0)
		if at.Column == idColumn {
			t.cells.anchor.Column = len(t.view.Columns) - 1
		}
		t.active, t.grid.dragging = true, p.Pressed
	case t.grid.dragging && at != t.cells.cursor && c.Over(r):
		t.moveTo(at, true)
	}
	if p.DoubleClicked && at.Column != idColumn {
		t.grid.opening = true
	}
	if t.grid.opening && p.Released {
		t.grid.opening, t.startsEdit = false, true
	}
	if p.Hovered {
		t.Selection.Hovered = t.view.IDs[at.Row]
	}
	c.ContextMenu("menu", func() {
		t.active = true
		t.cellMenu(c)
	})
}

func (t *table) showCell(c *imui.Context, r geom.Rect, at roster.At) {
	room := geom.Rect{Min: r.Min.Add(geom.V(cellPad, 0)), Max: r.Max.Sub(geom.V(cellPad, 0))}
	if at.Column == idColumn {
		c.Text(room, t.view.IDs[at.Row], cellStyle)
		return
	}
	cell, style := t.view.Cell(at.Row, at.Column), cellStyle
	style.Color = assets.TextDim
	if cell.Value.Form == setting.IsNumber {
		style.Align = 1
	}
	if cell.Overridden && t.view.Columns[at.Column] != "archetype" {
		style.Color, style.Face = assets.Text, draw.Bold
		mark := draw.XYWH(r.Min.X+2, r.Min.Y+6, 2, r.Size().Y-12)
		c.Draw().Rect(mark, assets.Accent)
		if c.Inspecting() {
			c.Mark("override of "+t.view.Columns[at.Column], mark, cell.Text)
		}
	}
	if cell.ReplacedBy != "" {
		cell.Text, style.Color = "("+cell.Text+")", assets.TextFaint
		c.TipAt(r, "Not used: its "+cell.ReplacedBy+" setting takes the place of this.")
	}
	if cell.Missing {
		cell.Text, style.Color, style.Align = "–", assets.TextFaint, 0.5
	}
	c.Text(room, cell.Text, style)
}
