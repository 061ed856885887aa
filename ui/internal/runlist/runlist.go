// Package runlist is the Runs tab, which shows, compares, names, saves and removes the runs that are kept.
package runlist

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/assets"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
	"sightline/ui/internal/shell"
)

const tabName = "Runs"

// grace is how many runs the list may hold past its limits, by putting off the question.
const grace = 3

var icons = map[model.Kind]imui.Icon{
	model.Played:    imui.IconPlay,
	model.TakenOver: imui.IconKeyboard,
	model.Opened:    imui.IconFile,
	model.Forked:    imui.IconFork,
	model.Swept:     imui.IconChart,
	model.Hunted:    imui.IconSearch,
	model.Routed:    imui.IconPath,
	model.Checked:   imui.IconCheck,
	model.Linked:    imui.IconRecord,
}

type list struct {
	*desk.Desk
	newest   *model.Run // when the list was last held to its limits
	overfull bool       // it was then past the grace
	revealed *model.Run // the run that was last scrolled to
}

// Install adds the Runs tab, and asks about unsaved runs when the list is full.
func Install(d *desk.Desk) {
	l := &list{Desk: d}
	d.Slots.Tabs = append(d.Slots.Tabs, desk.Tab{Name: tabName, Dock: desk.Left, Show: l.show})
	d.Slots.Commands = append(d.Slots.Commands, l.commands)
	d.Slots.Updates = append(d.Slots.Updates, func(*imui.Context, shell.Input) { l.makeRoom() })
}

func (l *list) commands() []imui.Command {
	return []imui.Command{{Name: "List the runs", Group: "Run", Icon: imui.IconClock, Run: func() { l.Slots.ShowTab(tabName) }}}
}

// makeRoom asks about the runs that are over the list's limits, once for each new run, and past the grace until there is room.
// It waits for a pause, so that the question never interrupts driving or a drag.
func (l *list) makeRoom() {
	runs, shown := l.Stage.Runs(), l.Stage.Run()
	if len(runs) == 0 || l.Dialogs.Asking() || l.Stage.Busy() || shown != nil && shown.Playing {
		return
	}
	// A job may be saving one of them, and then goes on with the question.
	if runs[len(runs)-1] == l.newest && (!l.overfull || len(l.Jobs.Running()) > 0) {
		return
	}
	surplus, why := l.Stage.Surplus(), "The list of runs is full, so the oldest must go."
	l.newest, l.overfull = runs[len(runs)-1], len(surplus) > grace
	if l.overfull {
		why += " This can't be put off any longer."
	}
	l.remove(why, surplus...)
}

func (l *list) remove(why string, runs ...*model.Run) {
	l.LeaveRuns(why, runs, func() {
		for _, r := range runs {
			l.Stage.Remove(r)
		}
	})
}

func (l *list) show(c *imui.Context) {
	runs := l.Stage.Runs()
	if len(runs) == 0 {
		c.Paragraph("Every run that you play, open, fork or sweep is kept here. Click one to show it.", imui.Small)
		return
	}
	// These keep their place, so that a second click on a run never lands on one.
	c.Row(func() {
		c.Flex(1)
		c.Label(fmt.Sprint(len(runs), " of ", model.MaxRuns), imui.Small)
		c.Disabled(l.Stage.Run() == nil, func() {
			for _, k := range l.actions(l.Stage.Run()) {
				if c.IconButton(k.Name, k.Icon) {
					k.Run()
				}
				c.Tip(k.Name)
			}
		})
	})
	c.Scroll("", func() {
		for i, r := range l.Stage.Runs() {
			c.Scope(fmt.Sprint(i), func() { l.showRun(c, r) })
		}
	})
}

func (l *list) showRun(c *imui.Context, r *model.Run) {
	shown, rec := l.Stage.Run(), r.Recording()
	item := imui.ItemOptions{Icon: icons[r.Kind], Selected: r == shown, Detail: fmt.Sprintf("%.1f s", ai.Seconds(rec.Last()-rec.First()))}
	if r.Session() != nil {
		item.Tint = assets.Success
	}
	if shown != nil && r != shown {
		item.Trailing = func() { compareButton(c, shown, r) }
	}
	p := c.Item(r.Name, item)
	if r == shown && l.revealed != r {
		l.revealed = r
		c.Reveal()
	}
	c.ContextMenu("menu", func() {
		for _, k := range l.actions(r) {
			c.MenuItem(k)
		}
	})
	if p.DoubleClicked {
		l.rename(r)
	} else if p.Clicked {
		l.Stage.Switch(r)
	}
	c.Scope(r.Name, func() { c.Indent(func() { l.showDetails(c, r) }) })
}

func compareButton(c *imui.Context, shown, other *model.Run) {
	on := shown.Compared() == other
	clicked := c.IconToggle("Compare", imui.IconOverlays, on)
	c.Tip("Compare " + shown.Name + " with " + other.Name + "\nIt shows as outlines, and What if lists the differences.")
	if clicked && on {
		shown.CompareWith(nil)
	} else if clicked {
		shown.CompareWith(other)
	}
}

func (l *list) showDetails(c *imui.Context, r *model.Run) {
	if text := origin(r); text != "" {
		c.Paragraph(text, imui.Small)
	}
	if set := model.Tunings(r.Change.Set); len(set) > 0 {
		showValues(c, "", set)
	}
	if tuned := r.TunedByHand(); len(tuned) > 0 {
		showValues(c, "tuned ", tuned)
	}
	for i, mark := range r.Recording().Bookmarks() {
		item := imui.ItemOptions{Label: mark.Name, Icon: imui.IconBookmark, Tint: assets.Accent, Detail: fmt.Sprintf("%.1f s", ai.Seconds(mark.Tick))}
		if c.Item(fmt.Sprint("mark ", i), item).Clicked {
			l.Stage.Switch(r)
			r.Playing = false
			r.Seek(mark.Tick)
		}
	}
	if work := r.Unsaved(); work != "" {
		style := imui.Small
		style.Color = assets.Warning
		c.Paragraph("Not saved: "+work, style)
	}
}

// origin says what a run was made from, and how.
func origin(r *model.Run) string {
	var parts []string
	if r.Parent != nil {
		parts = append(parts, "of "+r.Parent.Name)
	}
	switch at := r.Change.At; {
	case r.Kind == model.TakenOver:
		parts = append(parts, fmt.Sprintf("at %.2f s", ai.Seconds(at-1)))
	case at > 0:
		parts = append(parts, fmt.Sprintf("from %.2f s", ai.Seconds(at)))
	}
	if r.Change.Pinned {
		parts = append(parts, "same moves")
	}
	return strings.Join(parts, ", ")
}

// showValues shows the first values by the ends of their paths, since the tab is narrow, and more of them in a tooltip.
func showValues(c *imui.Context, prefix string, values model.Tunings) {
	const listed = 2
	var parts []string
	for _, v := range values[:min(len(values), listed)] {
		steps := strings.Split(strings.TrimPrefix(v.Name, "archetypes."), ".")
		if len(steps) > 3 {
			steps = slices.Delete(steps, 1, len(steps)-2)
		}
		parts = append(parts, strings.Join(steps, " ")+" = "+v.Value.Brief())
	}
	if len(values) > listed {
		parts = append(parts, fmt.Sprintf("and %d more", len(values)-listed))
	}
	c.Paragraph(prefix+strings.Join(parts, "\n"), imui.Small)
	c.TipAt(c.Last(), values.Describe())
}

func (l *list) actions(r *model.Run) []imui.Command {
	actions := []imui.Command{{Name: "Rename the run…", Icon: imui.IconEdit, Run: func() { l.rename(r) }}}
	if l.Slots.SaveRun != nil {
		actions = append(actions, imui.Command{Name: "Save the run…", Icon: imui.IconSave, Run: func() { l.Slots.SaveRun(r, nil) }})
	}
	return append(actions, imui.Command{Name: "Remove the run", Icon: imui.IconTrash, Run: func() { l.remove("", r) }})
}

func (l *list) rename(r *model.Run) {
	l.Dialogs.AskText("Rename the run", r.Name, func(name string) error {
		if name == "" {
			return errors.New("a run needs a name")
		}
		if slices.ContainsFunc(l.Stage.Runs(), func(other *model.Run) bool { return other != r && other.Name == name }) {
			return errors.New("another run has that name")
		}
		r.Name = name
		return nil
	})
}
