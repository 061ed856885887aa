// Package sheet reads a small table as a spreadsheet saves or copies it, with the reader that traces use: in any usual
// encoding, with commas, semicolons or tabs, with titles and blank rows, and with either decimal mark.
package sheet

import (
	"fmt"
	"slices"
	"strings"

	"sightline/internal/textfile"
	"sightline/sandbox/trace/internal/table"
)

// Sheet is a table that has been read. Its zero value has no rows, and reads numbers.
type Sheet struct {
	Headers []string
	Rows    []Row

	numbers   table.Numbers
	delimiter rune
}

// Row is one row that is not blank.
type Row struct {
	Line  int
	Cells []string // one for each header, with no space at either end
}

// Read reads a table whose header is the first row that has the cell key, in either case.
func Read(name string, raw []byte, key string) (*Sheet, error) {
	text, _, err := textfile.Decode(name, raw)
	if err != nil {
		return nil, err
	}
	s := &Sheet{}
	r := &table.Reader{Name: name, Resembles: func() bool { return false }, Unheaded: func([]string) int { return 0 }}
	r.Accepts = func(headers []string) error {
		if !slices.ContainsFunc(headers, func(header string) bool { return strings.EqualFold(header, key) }) {
			return fmt.Errorf("no column is headed %s", key)
		}
		s.Headers = slices.Clone(headers)
		return nil
	}
	r.Row = func(line int, cells []table.Cell) error {
		row := Row{line, make([]string, len(s.Headers))}
		for i, cell := range cells {
			if r.Delimiter == 0 {
				return r.Fail(line, "this is JSON; save the table as CSV")
			}
			row.Cells[i] = cell.Text
		}
		s.Rows = append(s.Rows, row)
		return nil
	}
	if err := r.Read(text); err != nil {
		return nil, err
	}
	if len(r.Notes) > 0 {
		return nil, r.Fail(0, "the last row has fewer cells than the header and no line end, so the file may be cut short")
	}
	s.delimiter = r.Delimiter
	return s, nil
}

// Number reads a cell as a number. All the numbers of a sheet must agree on their decimal mark.
func (s *Sheet) Number(cell string) (float64, error) { return s.numbers.Parse(cell) }

// Doubt returns a number that was read whose comma may mark decimals or thousands, if nothing settles which.
func (s *Sheet) Doubt() string {
	if s.delimiter == ';' {
		return ""
	}
	return s.numbers.Doubt()
}
