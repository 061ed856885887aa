// Package roster is the table of a scene's agents, a row each, which the window and the command line share.
//
//   - Show it: [New], [Table.Cell], [Table.Sort], [Table.Filter], [DefaultColumns], [AllColumns].
//   - Give it to a spreadsheet: [Table.WriteCSV], [Table.Text].
//   - Find what would change: [Read], [Table.Paste], [Table.Edit].
//   - Change it: [Changes.Apply].
package roster

import (
	"cmp"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes"
)

// Table is a view of one scene. It is for one goroutine at a time.
type Table struct {
	Columns []string // paths of settings, from an object
	IDs     []string // of the rows

	scene *scenes.Scene
	cells map[cellKey]Cell
}

type cellKey struct{ id, column string }

// At is the place of a cell, counted from 0. The ids are in no column.
type At struct{ Row, Column int }

// Cell is one agent's value of one setting.
type Cell struct {
	Text       string // empty if the setting is missing or unset
	Value      setting.Value
	Decl       *setting.Decl // nil if the agent can't have the setting
	Overridden bool          // the agent has its own value
	Varied     bool          // the scene's variant gives the value
	Missing    bool          // it lacks the sensor, or the group is off
	ReplacedBy string        // a setting that takes its place, as zones do a range
}

// New returns the table of a scene's agents, in order of id. With no columns it has the [DefaultColumns].
func New(scene *scenes.Scene, columns []string) (*Table, error) {
	t := &Table{Columns: columns, scene: scene, cells: map[cellKey]Cell{}}
	for _, o := range scene.Objects {
		if o.IsAgent() {
			t.IDs = append(t.IDs, o.ID)
		}
	}
	if len(columns) == 0 {
		t.Columns = DefaultColumns(scene)
	}
	for _, column := range columns {
		if err := checkColumn(scene, column); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// Cell returns a cell, which is worked out when it is first asked for.
func (t *Table) Cell(row, column int) Cell { return t.cellOf(t.IDs[row], t.Columns[column]) }

func (t *Table) cellOf(id, column string) Cell {
	cell, known := t.cells[cellKey{id, column}]
	if !known {
		cell, _ = lookUp(t.scene, id, column) // the cell is then missing
		t.cells[cellKey{id, column}] = cell
	}
	return cell
}

func lookUp(scene *scenes.Scene, id, column string) (Cell, error) {
	found, err := scene.Lookup(scene.Path(id, column))
	if err != nil || found.Absent {
		return Cell{Decl: found.Decl, Missing: true}, err
	}
	return Cell{
		Text: show(found.Value), Value: found.Value, Decl: found.Decl,
		Overridden: found.Overridden, Varied: found.Variant != "", ReplacedBy: found.ReplacedBy,
	}, nil
}

func show(v setting.Value) string {
	if v.Form == setting.IsText || v.Form == setting.IsNull {
		return v.Text
	}
	return v.String()
}

// Sort orders the rows by a column, or with -1 by id. Empty cells come last, and ties keep their order.
func (t *Table) Sort(column int, descending bool) {
	sign := 1
	if descending {
		sign = -1
	}
	slices.SortStableFunc(t.IDs, func(a, b string) int {
		if column < 0 {
			return sign * strings.Compare(a, b)
		}
		x, y := t.cellOf(a, t.Columns[column]), t.cellOf(b, t.Columns[column])
		if x.Text == "" || y.Text == "" {
			return strings.Compare(y.Text, x.Text)
		}
		return sign * cmp.Or(cmp.Compare(x.Value.Form, y.Value.Form), cmp.Compare(x.Value.Number, y.Value.Number), strings.Compare(x.Text, y.Text))
	})
}

// Filter returns the rows in which each word of a text is in the id, the archetype, the team or a tag, in either case.
func (t *Table) Filter(text string) *Table {
	words, filtered := strings.Fields(strings.ToLower(text)), *t
	filtered.IDs = slices.DeleteFunc(slices.Clone(t.IDs), func(id string) bool {
		i, _ := t.scene.Index(id)
		o := t.scene.Objects[i]
		names := strings.ToLower(strings.Join(append([]string{id, o.Archetype, o.Team}, o.Tags...), " "))
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(names, word) })
	})
	return &filtered
}
