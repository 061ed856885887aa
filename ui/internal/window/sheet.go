package window

import (
	"slices"
	"strings"

	"sightline/assets"
	"sightline/ui/imui"
)

// gestures are the controls that are not commands.
var gestures = []imui.Command{
	{Group: "Drive", Name: "Walk", Chord: "W A S D"},
	{Group: "Drive", Name: "Run", Chord: "Hold Shift"},
	{Group: "Drive", Name: "Jump or climb, in a side view", Chord: "W"},
	{Group: "Drive", Name: "Drop or climb down", Chord: "S"},
	{Group: "Drive", Name: "Jump, at a ladder too", Chord: "J"},
	{Group: "Mouse", Name: "Zoom", Chord: "Wheel"},
	{Group: "Mouse", Name: "Pan", Chord: "Right drag"},
	{Group: "Mouse", Name: "Add to the selection", Chord: "Shift+click"},
	{Group: "Mouse", Name: "Move a slider finely", Chord: "Shift+drag"},
	{Group: "Mouse", Name: "Cancel, or select nothing", Chord: "Escape"},
}

// sheetLine is a command with a chord, or the heading of a group.
type sheetLine struct{ name, chord string }

func (w *Window) sheetGroups() (groups [][]sheetLine) {
	for _, k := range slices.Concat(gestures, w.all) {
		if k.Chord == "" {
			continue
		}
		heading := k.Group[strings.LastIndexByte(k.Group, '/')+1:]
		i := slices.IndexFunc(groups, func(g []sheetLine) bool { return g[0].name == heading })
		if i < 0 {
			i, groups = len(groups), append(groups, []sheetLine{{name: heading}})
		}
		name, _, _ := strings.Cut(k.Name, ": ") // what Undo would take back
		groups[i] = append(groups[i], sheetLine{name, k.Chord})
	}
	return groups
}

func (w *Window) shortcutSheet() {
	c := w.c
	const columnWidth = 270
	count := min(max(int((c.Window().Size().X-80)/columnWidth), 1), 4)
	c.Modal("Keyboard shortcuts", &w.sheet, float64(count)*columnWidth, func() {
		// Each group, from the longest down, goes in the shortest column so far.
		columns, groups := make([][]sheetLine, count), w.sheetGroups()
		slices.SortStableFunc(groups, func(a, b []sheetLine) int { return len(b) - len(a) })
		for _, group := range groups {
			shortest := 0
			for i := range columns {
				if len(columns[i]) < len(columns[shortest]) {
					shortest = i
				}
			}
			columns[shortest] = append(columns[shortest], group...)
		}
		longest := len(slices.MaxFunc(columns, func(a, b []sheetLine) int { return len(a) - len(b) }))
		c.Height(min(float64(longest)*22, c.Window().Size().Y-120))
		c.Scroll("", func() {
			c.Row(func() {
				for _, lines := range columns {
					c.Column(func() { showSheetLines(c, lines) })
					c.Space(12)
				}
			})
		})
	})
}

func showSheetLines(c *imui.Context, lines []sheetLine) {
	for i, line := range lines {
		if line.chord == "" {
			if i > 0 {
				c.Space(4)
			}
			c.Text(c.Next(0, 16), line.name, imui.Style{Color: assets.Accent, Face: imui.Strong.Face})
			continue
		}
		r := c.Next(0, 16)
		chord := imui.Style{Color: assets.TextDim, Size: 11, Face: imui.Code.Face, Align: 1}
		c.Text(imui.Cut(&r, imui.Right, chord.Width(line.chord)+6), line.chord, chord)
		c.Text(r, line.name, imui.Style{Size: 12})
	}
}
