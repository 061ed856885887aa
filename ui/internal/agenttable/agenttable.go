// Package agenttable is the tab that shows a scene's agents as a spreadsheet does: a row each, and a column for
// each chosen setting.
package agenttable

import (
	"slices"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
	"sightline/ui/internal/roster"
)

const (
	tabName  = "Table"
	idColumn = -1
)

type table struct {
	*desk.Desk

	// What the user has chosen.
	chosen     []string // columns; nil for the usual ones
	filter     string
	sortedBy   string // a column, or "" for the id
	descending bool
	triggers   bool // they have rows too

	// These are as of the last refresh.
	draft     *model.Draft
	scene     *scenes.Scene
	ids       []string // in the scene's order
	available []string // every column
	all, view *roster.Table

	cells      block
	typedInto  target
	startsEdit bool   // the value field is to take the keyboard
	firstKey   string // and starts with this
	active     bool   // the keys go to the table, since the last click was in it
	grid       grid
	preview    preview
}

// target is some cells of a table.
type target struct {
	view  *roster.Table
	cells block
}

// Install adds the Table tab.
func Install(d *desk.Desk) {
	t := &table{Desk: d}
	d.Slots.Tabs = append(d.Slots.Tabs, desk.Tab{Name: tabName, Dock: desk.Bottom, Show: t.show})
	d.Slots.Updates = append(d.Slots.Updates, t.takeKeys)
	d.Slots.Modals = append(d.Slots.Modals, t.showPreview)
}

// refresh follows the scene. An edit leaves the rows where they are, even if it changes what they are sorted by.
func (t *table) refresh() {
	if t.draft != t.Stage.Draft() {
		*t = table{Desk: t.Desk, draft: t.Stage.Draft(), chosen: t.chosen, triggers: t.triggers}
	}
	if t.scene == t.Stage.Scene() {
		return
	}
	t.scene = t.Stage.Scene()
	was := t.all
	t.all, _ = roster.New(t.scene, nil) // only a named column can be refused
	t.available = roster.AllColumns(t.scene)
	if t.chosen != nil {
		t.all.Columns = slices.DeleteFunc(slices.Clone(t.chosen), func(column string) bool { return !slices.Contains(t.available, column) })
	}
	if was != nil && slices.Equal(t.ids, t.all.IDs) {
		t.all.IDs = was.IDs
	} else {
		t.ids = slices.Clone(t.all.IDs)
		t.sort()
	}
	t.list()
}

func (t *table) sort() {
	t.all.IDs = slices.Clone(t.ids)
	t.all.Sort(idColumn, false)
	t.all.Sort(slices.Index(t.all.Columns, t.sortedBy), t.descending)
}

// list filters the rows. If that moves any cell, the selection goes back to the first.
func (t *table) list() {
	was := t.view
	t.view = t.all.Filter(t.filter)
	if !t.triggers {
		t.view = t.view.WithoutTriggers()
	}
	if was == nil || !slices.Equal(was.IDs, t.view.IDs) || !slices.Equal(was.Columns, t.view.Columns) {
		t.cells = block{}
		t.grid.first = min(t.grid.first, max(len(t.view.Columns)-1, 0))
	}
}

func (t *table) sortBy(column string) {
	t.sortedBy, t.descending = column, column == t.sortedBy && !t.descending
	t.sort()
	t.list()
}

func (t *table) chooseColumns(columns []string) {
	t.chosen, t.scene = columns, nil
	t.refresh()
}

func (t *table) toggleTriggers() {
	t.triggers = !t.triggers
	t.list()
}

func (t *table) empty() bool { return len(t.view.IDs) == 0 || len(t.view.Columns) == 0 }

func (t *table) show(c *imui.Context) {
	t.refresh()
	if c.Holding() && c.Over(c.Remaining()) {
		t.active = true
	}
	c.Row(func() { t.toolbar(c) })
	t.refresh()
	switch {
	case len(t.all.IDs) == 0:
		c.Paragraph("This scene has no agents. Each object that has a sensor gets a row here.", imui.Dim)
	case len(t.view.IDs) == 0:
		c.Paragraph("No agent matches.", imui.Dim)
	case len(t.view.Columns) == 0:
		c.Paragraph("Choose some columns.", imui.Dim)
	default:
		t.showGrid(c)
	}
}

func (t *table) toolbar(c *imui.Context) {
	c.Flex(2)
	if c.Search("Filter", &t.filter, "Filter") {
		t.list()
	}
	c.Tip("Filter\nEach word must be in the id, the archetype, the team or a tag.")
	c.Flex(2)
	t.columnPicker(c)
	c.Disabled(t.empty(), func() { t.valueField(c) })
	count := figure.Count(len(t.view.IDs), "agent")
	if t.scene.AppliedVariant != "" {
		count += " (" + t.scene.AppliedVariant + ")"
	}
	c.Label(count, imui.Small)
	c.Mark("Count", c.Last(), count)
	c.MenuButton("More", imui.IconMore, func() {
		t.cellMenu(c)
		c.Separator()
		c.MenuItem(imui.Command{Name: "Save as CSV…", Icon: imui.IconExport, Run: func() { t.Dialogs.Save("Save the table", "agents.csv", t.view.WriteCSV) }})
		c.MenuItem(imui.Command{Name: "Apply a CSV…", Icon: imui.IconImport, Disabled: desk.InBrowser, Run: t.chooseCSV})
		c.MenuItem(imui.Command{Name: "Show triggers", Checked: t.triggers, Run: t.toggleTriggers})
		c.MenuItem(imui.Command{Name: "Show the usual columns", Icon: imui.IconReset, Disabled: t.chosen == nil, Run: func() { t.chooseColumns(nil) }})
	})
}

func (t *table) columnPicker(c *imui.Context) {
	picked := make([]bool, len(t.available))
	for i, column := range t.available {
		picked[i] = slices.Contains(t.all.Columns, column)
	}
	changed := c.MultiPick("Columns", picked, t.available).Changed
	c.Tip("The settings to show as columns")
	if !changed {
		return
	}
	columns := append([]string{}, t.all.Columns...)
	for i, column := range t.available {
		if at := slices.Index(columns, column); at >= 0 && !picked[i] {
			columns = slices.Delete(columns, at, at+1)
		} else if at < 0 && picked[i] {
			columns = append(columns, column)
		}
	}
	t.chooseColumns(columns)
}

// valueField shows the current cell, and gives what is typed to every selected one.
func (t *table) valueField(c *imui.Context) {
	if !c.Typing() { // a click on another cell ends the typing, and must not get the value
		t.typedInto = target{t.view, t.cells}
	}
	text := ""
	if at := t.typedInto.cells.cursor; at.Row < len(t.typedInto.view.IDs) && at.Column >= 0 && at.Column < len(t.typedInto.view.Columns) {
		text = t.typedInto.view.Cell(at.Row, at.Column).Text
	}
	if t.startsEdit {
		t.startsEdit = false
		c.FocusNext()
	}
	c.Flex(2)
	edit := c.TextField("Value", &text, imui.TextOptions{Icon: imui.IconEdit, Placeholder: "Value", Typed: t.firstKey})
	t.firstKey = ""
	c.Tip("Value (Enter)\nIt goes to every selected cell.")
	if edit.Changed || edit.Submitted {
		t.enter(t.typedInto, text)
	}
}

func (t *table) enter(into target, text string) {
	if len(into.view.IDs) == 0 || len(into.view.Columns) == 0 {
		return
	}
	changes, err := into.view.Edit(into.cells.places(), text)
	if t.Report(err) {
		t.apply(changes)
	}
}

// apply makes some changes as one undo step.
func (t *table) apply(changes roster.Changes) bool {
	if len(changes) == 0 {
		return true
	}
	label := "Set " + figure.Count(len(changes), "cell")
	if len(changes) == 1 && changes[0].Value.Form != setting.IsNull {
		label = "Set " + changes[0].Path
	}
	return t.Report(t.Stage.SetMany(label, model.Tunings(changes.Values())))
}
