package agenttable

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"sightline/assets"
	"sightline/internal/figure"
	"sightline/internal/textfile"
	"sightline/ui/imui"
	"sightline/ui/internal/roster"
)

// preview is what a paste or a CSV file would change.
type preview struct {
	open    bool
	from    string
	find    func(*roster.Table) (roster.Changes, error)
	of      *roster.Table
	changes roster.Changes
	problem error
}

func (t *table) chooseCSV() {
	const largest = 64 << 20
	t.Dialogs.ChooseFile("Apply a CSV", []string{".csv", ".tsv", ".txt"}, func(path string) {
		raw, err := textfile.Read(path, largest)
		if name := filepath.Base(path); t.Report(err) {
			t.propose(name, func(*roster.Table) (roster.Changes, error) { return roster.Read(t.scene, name, raw) })
		}
	})
}

// propose shows the changes that find gives, and makes them if the user agrees.
func (t *table) propose(from string, find func(*roster.Table) (roster.Changes, error)) {
	t.preview = preview{open: true, from: from, find: find}
	if run := t.Stage.Run(); run != nil {
		run.Pause()
	}
}

// follow works the changes out again when the scene has changed, as by a reload.
func (p *preview) follow(view *roster.Table) {
	switch {
	case p.of == view:
		return
	case p.of != nil && (!slices.Equal(p.of.IDs, view.IDs) || !slices.Equal(p.of.Columns, view.Columns)):
		p.find = func(*roster.Table) (roster.Changes, error) {
			return nil, errors.New("the table's rows or columns have changed meanwhile, so start again")
		}
	}
	p.of = view
	p.changes, p.problem = p.find(view)
}

func (t *table) showPreview(c *imui.Context) {
	p := &t.preview
	if p.open {
		t.refresh()
	}
	if !p.open {
		*p = preview{}
		return
	}
	p.follow(t.view)
	c.Modal("What will change", &p.open, 560, func() {
		room := max(c.Window().Size().Y-300, 4*imui.RowHeight)
		switch {
		case p.problem != nil:
			c.Label("Nothing is changed, because of what is in "+p.from+".", imui.Dim)
			c.Height(min(room, 160))
			c.Scroll("Problems", func() {
				for line := range strings.Lines(p.problem.Error()) {
					c.Paragraph(strings.TrimSpace(line), imui.Style{Color: assets.Error, Size: 12})
				}
			})
		case len(p.changes) == 0:
			c.Label("No cell in "+p.from+" differs from the scene.", imui.Dim)
		default:
			c.Paragraph(figure.Count(len(p.changes), "cell")+" from "+p.from+", "+t.destination()+".", imui.Dim)
			c.Height(min(room, float64(len(p.changes))*imui.RowHeight+4))
			c.List("Changes", len(p.changes), -1, func(i int) { showChange(c, p.changes[i]) })
		}
		t.previewButtons(c)
	})
	t.active = true
}

// destination says where changes go.
func (t *table) destination() string {
	switch draft := t.Stage.Draft(); {
	case t.Stage.Run() != nil:
		return "for this run"
	case draft.ToVariant:
		return "for the variant " + draft.Variant()
	case draft.Variant() != "":
		return "for the variant " + draft.Variant() + " where it changes the value, and otherwise for the scene"
	}
	return "as overrides in the scene"
}

func showChange(c *imui.Context, change roster.Change) {
	c.Row(func() {
		c.Width(idWidth)
		c.Label(change.ID, cellStyle)
		c.Width(170)
		c.Label(change.Column, imui.Style{Size: 12, Color: assets.TextDim})
		c.Flex(1)
		c.Label(cmp.Or(change.Was, "unset")+" → "+cmp.Or(change.Now, "unset"), cellStyle)
	})
}

func (t *table) previewButtons(c *imui.Context) {
	p := &t.preview
	c.Row(func() {
		c.Spacer()
		if c.Button("Cancel") {
			p.open = false
		}
		c.Disabled(len(p.changes) == 0, func() {
			clicked := c.ButtonWith("Apply", imui.ButtonStyle{Primary: true})
			if (clicked || c.Shortcut("Enter")) && t.apply(p.changes) {
				p.open = false
			}
		})
	})
}
