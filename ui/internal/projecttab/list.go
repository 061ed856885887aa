package projecttab

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sightline/assets"
	"sightline/internal/figure"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/project"
)

// row is one file in one variant.
type row struct {
	project.Result
	changes []string
	gone    bool // it is only among the earlier results
}

// list makes the rows, and selects the first that fails.
func (t *tab) list() {
	t.rows = nil
	for _, result := range t.played.now.Results {
		t.rows = append(t.rows, row{Result: result})
	}
	for _, d := range t.played.differences {
		if i := slices.IndexFunc(t.rows, func(r row) bool { return r.File == d.File && r.Variant == d.Variant }); i >= 0 {
			t.rows[i].changes = d.Lines()
		} else {
			t.rows = append(t.rows, row{Result: project.Result{File: d.File, Variant: d.Variant}, changes: d.Lines(), gone: true})
		}
	}
	if t.changedOnly {
		t.rows = slices.DeleteFunc(t.rows, func(r row) bool { return len(r.changes) == 0 })
	}
	t.selected = max(0, slices.IndexFunc(t.rows, func(r row) bool { return !r.Passed() }))
}

func (t *tab) show(c *imui.Context) {
	if t.folder == "" {
		c.Paragraph("A project is a folder of levels, recordings and checks. Open one to see each file's result, and what a change does to them all.", imui.Dim)
		if c.ButtonWith("Open a project…", imui.ButtonStyle{Icon: imui.IconOpen}) {
			t.choose()
		}
		return
	}
	if t.selected < len(t.rows) {
		c.Panel("Result", imui.Right, &t.width, func() { c.Scroll("", func() { t.details(c, t.rows[t.selected]) }) })
	}
	c.Row(func() { t.toolbar(c) })
	if t.problem != nil {
		c.Notice(imui.Error, desk.Brief(t.problem), nil)
	}
	if t.played.now == nil {
		return
	}
	c.Label(t.comparison(), imui.Small)
	c.List("Files", len(t.rows), t.selected, func(i int) {
		r := t.rows[i]
		item := imui.ItemOptions{Label: r.Title(), Detail: r.summary(), Selected: i == t.selected, Dim: t.stale, Icon: imui.IconCheck, Tint: assets.Success}
		if !r.Passed() || r.gone {
			item.Icon, item.Tint = imui.IconClose, assets.Error
		}
		if len(r.changes) > 0 {
			item.Trailing = func() { c.Badge("changed", assets.Warning) }
		}
		p := c.Item(strings.ReplaceAll(r.Title(), "/", " "), item)
		if p.Clicked {
			t.selected = i
		}
		if p.DoubleClicked && !r.gone {
			t.visit(r)
		}
	})
}

func (r row) summary() string {
	switch {
	case r.gone:
		return "gone"
	case r.Problem != "":
		return string(r.Kind) + ", with a problem"
	}
	return string(r.Kind) + ", " + r.Summary()
}

func (t *tab) toolbar(c *imui.Context) {
	if c.ButtonWith("What changed?", imui.ButtonStyle{Icon: imui.IconPlay, Primary: t.stale}) {
		t.play(true)
	}
	c.Tip("What changed? (Shift+F5)\nPlays every file, with your unsaved edits, and lists those whose checks or outcomes differ.")
	c.Disabled(t.played.now == nil || t.job.Running(), func() {
		if c.IconToggle("Changed only", imui.IconFilter, t.changedOnly) {
			t.changedOnly = !t.changedOnly
			t.list()
		}
		if c.IconButton("Accept", imui.IconCheck) {
			t.accept()
		}
		c.Tip("Accept\nCompare with these results from now on. They are kept in " + project.AcceptedName + ".")
	})
	text, style := t.summary()
	c.Flex(1)
	c.Label(text, style)
	c.Mark("Summary", c.Last(), text)
	if t.job.Running() && c.IconButton("Cancel", imui.IconClose) {
		t.job.Cancel()
	}
}

func (t *tab) summary() (string, imui.Style) {
	style := imui.Style{Size: 12, Align: 1, Color: assets.TextDim}
	switch {
	case t.job.Running():
		return fmt.Sprintf("Playing… %.0f%%", 100*max(t.job.Share(), 0)), style
	case t.played.now == nil:
		return "", style
	case t.stale || t.problem != nil:
		style.Color = assets.Warning
		return "Out of date", style
	}
	failed := 0
	for _, r := range t.played.now.Results {
		if !r.Passed() {
			failed++
		}
	}
	style.Color = assets.Success
	if failed > 0 {
		style.Color = assets.Error
	}
	return fmt.Sprintf("%d of %d failed, %d changed", failed, len(t.played.now.Results), len(t.played.differences)), style
}

// comparison says what the results are of, and what they are compared with.
func (t *tab) comparison() string {
	text := filepath.Base(t.folder)
	if t.played.unsaved {
		text += " with your unsaved edits"
	}
	if n := len(t.Stage.Tuned().Paths()); n > 0 {
		text += ", without the run's " + figure.Count(n, "tuned value")
	}
	if t.played.accepted {
		return text + ", against the accepted results"
	}
	return text + ", against its files as they were opened"
}

func (t *tab) details(c *imui.Context, r row) {
	c.Row(func() {
		c.Flex(1)
		c.Label(r.Title(), imui.Strong)
		if !r.gone && c.ButtonWith("Open", imui.ButtonStyle{Icon: imui.IconOpen}) {
			t.visit(r)
		}
	})
	failure := imui.Style{Color: assets.Error, Size: 12}
	if r.Problem != "" {
		c.Paragraph(r.Problem, failure)
	}
	for _, line := range r.Checks {
		if !line.Passed {
			c.Paragraph(line.Name+": "+line.Message, failure)
		}
	}
	for _, change := range r.changes {
		c.Paragraph(strings.ReplaceAll(change, "->", "→"), imui.Style{Color: assets.Warning, Size: 12})
	}
	for _, line := range r.Checks {
		if line.Passed {
			c.Paragraph("passed: "+line.Name, imui.Style{Color: assets.TextDim, Size: 12})
		}
	}
}
