package agenttable

import (
	"slices"
	"strings"

	"sightline/internal/figure"
	"sightline/ui/imui"
	"sightline/ui/internal/roster"
	"sightline/ui/internal/shell"
)

// block is a rectangle of cells, from where its selection began to the current one.
type block struct{ anchor, cursor roster.At }

func between(a, b int) (indexes []int) {
	for i := max(min(a, b), 0); i <= max(a, b); i++ {
		indexes = append(indexes, i)
	}
	return indexes
}

func (b block) rows() []int { return between(b.anchor.Row, b.cursor.Row) }

// columns leaves out that of the ids.
func (b block) columns() []int { return between(b.anchor.Column, b.cursor.Column) }

func (b block) hasIDs() bool { return min(b.anchor.Column, b.cursor.Column) == idColumn }

func (b block) has(at roster.At) bool {
	within := func(i, a, b int) bool { return min(a, b) <= i && i <= max(a, b) }
	return within(at.Row, b.anchor.Row, b.cursor.Row) && within(at.Column, b.anchor.Column, b.cursor.Column)
}

func (b block) places() (places []roster.At) {
	columns := b.columns()
	for _, row := range b.rows() {
		for _, column := range columns {
			places = append(places, roster.At{Row: row, Column: column})
		}
	}
	return places
}

// moveTo makes a cell the current one, and either extends the selection to it or starts again there.
func (t *table) moveTo(at roster.At, extend bool) {
	at.Row = min(max(at.Row, 0), len(t.view.IDs)-1)
	at.Column = min(max(at.Column, idColumn), len(t.view.Columns)-1)
	t.cells.cursor, t.grid.reveal = at, true
	if !extend {
		t.cells.anchor = at
		t.Selection.Set(t.view.IDs[at.Row])
	}
}

func (t *table) selectAll() {
	t.cells = block{anchor: roster.At{Row: len(t.view.IDs) - 1, Column: len(t.view.Columns) - 1}, cursor: roster.At{Column: idColumn}}
}

func (t *table) cellCommands(c *imui.Context) []imui.Command {
	off := t.empty()
	return []imui.Command{
		{Name: "Copy", Chord: "Ctrl+C", Icon: imui.IconCopy, Disabled: off, Run: func() { t.copy(c, t.cells.hasIDs()) }},
		{Name: "Copy with ids and headings", Chord: "Ctrl+Shift+C", Disabled: off, Run: func() { t.copy(c, true) }},
		{Name: "Paste…", Chord: "Ctrl+V", Disabled: off, Run: func() { t.paste(c.Clipboard()) }},
		{Name: "Revert", Chord: "Delete", Icon: imui.IconReset, Disabled: off, Run: t.revert},
		{Name: "Select all", Chord: "Ctrl+A", Disabled: off, Run: t.selectAll},
		{Name: "Select these agents", Icon: imui.IconSelect, Disabled: off, Run: t.selectAgents},
	}
}

func (t *table) cellMenu(c *imui.Context) {
	for _, k := range t.cellCommands(c) {
		c.MenuItem(k)
	}
}

func (t *table) selectAgents() {
	rows := t.cells.rows()
	t.Selection.Set(t.view.IDs[rows[0] : rows[len(rows)-1]+1]...)
}

func (t *table) copy(c *imui.Context, headed bool) {
	rows, columns := t.cells.rows(), t.cells.columns()
	c.SetClipboard(t.view.Text(rows, columns, headed))
	t.Dialogs.Toast(imui.Info, "Copied "+figure.Count(len(rows), "row"))
}

// revert takes out the overrides. An agent's archetype is not one.
func (t *table) revert() {
	places := slices.DeleteFunc(t.cells.places(), func(at roster.At) bool {
		return t.view.Columns[at.Column] == "archetype" || !t.view.Cell(at.Row, at.Column).Overridden
	})
	if changes, err := t.view.Edit(places, "null"); t.Report(err) {
		t.apply(changes)
	}
}

// paste previews a block of cells from the selection's top left. One value goes to every selected cell.
func (t *table) paste(text string) {
	cells, value := t.cells, strings.TrimRight(text, "\r\n")
	t.propose("the clipboard", func(view *roster.Table) (roster.Changes, error) {
		if value != "" && !strings.ContainsAny(value, "\t\n\"") {
			return view.Edit(cells.places(), value)
		}
		corner := roster.At{Row: cells.rows()[0], Column: max(min(cells.anchor.Column, cells.cursor.Column), 0)}
		return view.Paste(corner, text)
	})
}

// takeKeys runs before the window's shortcuts, so that Delete or an arrow acts on the cells, and not on the level.
func (t *table) takeKeys(c *imui.Context, in shell.Input) {
	clicked := slices.ContainsFunc(in.Events, func(e imui.Event) bool { return e.Kind == imui.MouseDown })
	t.active = t.active && !clicked && t.Slots.Showing(tabName)
	if !t.active {
		return
	}
	t.refresh()
	if t.empty() {
		return
	}
	const page = 10
	c.Shortcuts(t.cellCommands(c))
	c.Shortcut("Ctrl+X") // it would cut the current row's agent out of the level
	if c.Shortcut("Enter") || c.Shortcut("F2") {
		t.startsEdit = true
	}
	for _, key := range strings.Split("0123456789-.", "") {
		if c.Shortcut(key) {
			t.startsEdit, t.firstKey = true, key
		}
	}
	for key, by := range map[string]roster.At{
		"Left": {Column: -1}, "Right": {Column: 1}, "Up": {Row: -1}, "Down": {Row: 1}, "PageUp": {Row: -page}, "PageDown": {Row: page},
	} {
		extend := c.Shortcut("Shift+" + key)
		if extend || c.Shortcut(key) {
			t.moveTo(roster.At{Row: t.cells.cursor.Row + by.Row, Column: t.cells.cursor.Column + by.Column}, extend)
		}
	}
}
