package roster

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"sightline/ai/setting"
)

// WriteCSV writes the whole table, with id first.
func (t *Table) WriteCSV(w io.Writer) error {
	return t.write(csv.NewWriter(w), upTo(len(t.IDs)), upTo(len(t.Columns)), true)
}

// Text returns some cells with tabs between, for the clipboard. If headed, the headings and the ids come too.
func (t *Table) Text(rows, columns []int, headed bool) string {
	var text strings.Builder
	out := csv.NewWriter(&text)
	out.Comma = '\t'
	_ = t.write(out, rows, columns, headed) // a Builder does not fail
	return text.String()
}

func upTo(n int) []int {
	indexes := make([]int, n)
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

func (t *Table) write(out *csv.Writer, rows, columns []int, headed bool) error {
	var records [][]string
	if headed {
		records = [][]string{{idColumn}}
		for _, column := range columns {
			records[0] = append(records[0], t.Columns[column])
		}
	}
	for _, row := range rows {
		var record []string
		if headed {
			record = append(record, guard(t.IDs[row]))
		}
		for _, column := range columns {
			cell := t.Cell(row, column)
			if cell.Value.Form == setting.IsText {
				cell.Text = guard(cell.Text)
			}
			record = append(record, cell.Text)
		}
		records = append(records, record)
	}
	return out.WriteAll(records)
}

// guard puts an apostrophe before a text that would not come back as it went: one that a spreadsheet would run as a
// formula or respell as a number, or that reading would take for a comment, part of a vector, or null.
func guard(text string) string {
	number, err := strconv.ParseFloat(text, 64)
	respelled := err == nil && strconv.FormatFloat(number, 'f', -1, 64) != text
	if respelled || text == revert || text != "" && strings.ContainsRune("=+-@'#/( \t\r\n", rune(text[0])) {
		return "'" + text
	}
	return text
}
