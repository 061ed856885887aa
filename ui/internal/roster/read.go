package roster

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/sandbox/trace/sheet"
	"sightline/scenes"
)

const idColumn = "id"

func isID(header string) bool { return strings.EqualFold(header, idColumn) }

// Read returns the cells of a CSV file that differ from the scene. Columns and rows may come in any order, and a row
// may be about any object. An empty cell changes nothing, and nor does a column whose heading starts with #.
// An error is a [setting.Problems] with the row and column of each fault.
func Read(scene *scenes.Scene, name string, raw []byte) (Changes, error) {
	table, err := sheet.Read(name, raw, idColumn)
	if err != nil {
		return nil, err
	}
	p := &preview{scene: scene, file: name, sheet: table}
	key, columns := slices.IndexFunc(table.Headers, isID), p.columns()
	lines := map[string]int{}
	for _, row := range table.Rows {
		if len(p.problems) >= setting.MaxProblems {
			break
		}
		id, ok := p.identify(row, key, lines)
		for i, column := range columns {
			if ok && column != "" {
				p.enter(row.Line, id, column, row.Cells[i])
			}
		}
	}
	return p.finish()
}

// columns returns the setting of each column of the sheet, or "" for one that holds none.
func (p *preview) columns() []string {
	columns, seen := make([]string, len(p.sheet.Headers)), map[string]bool{}
	for i, header := range p.sheet.Headers {
		filled := slices.IndexFunc(p.sheet.Rows, func(row sheet.Row) bool { return row.Cells[i] != "" })
		if filled < 0 || strings.HasPrefix(header, "#") {
			continue
		}
		err := checkColumn(p.scene, header)
		if lower := strings.ToLower(header); err != nil && checkColumn(p.scene, lower) == nil {
			header, err = lower, nil
		}
		switch {
		case err != nil:
			p.fail(0, "column %d: %v; to keep notes in a column, start its heading with #", i+1, err)
		case seen[header]:
			p.fail(0, "column %d: there are two columns headed %s", i+1, header)
		case !isID(header):
			columns[i] = header
		}
		seen[header] = true
	}
	return columns
}

// identify returns the object that a row is about. lines has the line of each so far.
func (p *preview) identify(row sheet.Row, key int, lines map[string]int) (id string, ok bool) {
	id = row.Cells[key]
	if _, known := p.scene.Index(strings.TrimPrefix(id, "'")); known {
		id = strings.TrimPrefix(id, "'")
	}
	if _, known := p.scene.Index(id); !known {
		var ids []string
		for _, o := range p.scene.Objects {
			ids = append(ids, o.ID)
		}
		if i := slices.IndexFunc(ids, func(other string) bool { return strings.TrimRight(other, " ") == strings.TrimPrefix(id, "'") }); i >= 0 {
			id = ids[i] // reading drops the spaces at its end
		} else {
			p.fail(row.Line, "row %d, column id: there is no object %q%s", row.Line, id, setting.Suggest(id, ids))
			return id, false
		}
	}
	if first, twice := lines[id]; twice {
		p.fail(row.Line, "row %d, column id: %s is in row %d too", row.Line, id, first)
		return id, false
	}
	lines[id] = row.Line
	return id, true
}

// Edit returns the changes that typing one text into some cells makes.
func (t *Table) Edit(cells []At, text string) (Changes, error) {
	p := &preview{scene: t.scene, sheet: &sheet.Sheet{}}
	for _, at := range cells {
		p.enter(at.Row+1, t.IDs[at.Row], t.Columns[at.Column], strings.TrimSpace(text))
	}
	return p.finish()
}

// Paste returns the changes that some cells from a spreadsheet make. With a heading id, they go by their ids and
// headings. Otherwise they are a block whose first cell goes to at.
func (t *Table) Paste(at At, text string) (Changes, error) {
	in := csv.NewReader(strings.NewReader(keepBlankRows(text)))
	in.Comma, in.FieldsPerRecord, in.LazyQuotes = '\t', -1, true
	block, err := in.ReadAll()
	switch {
	case err != nil:
		return nil, err
	case len(block) == 0:
		return nil, errors.New("there is nothing to paste")
	case len(block) > 1 && slices.ContainsFunc(block[0], isID):
		return Read(t.scene, "", []byte(text+"\n"))
	case at.Row+len(block) > len(t.IDs):
		return nil, fmt.Errorf("there are %d rows to paste, and only %d from here down", len(block), len(t.IDs)-at.Row)
	}
	p := &preview{scene: t.scene, sheet: &sheet.Sheet{}}
	for i, cells := range block {
		if at.Column+len(cells) > len(t.Columns) {
			return nil, fmt.Errorf("there are %d columns to paste, and only %d from here on", len(cells), len(t.Columns)-at.Column)
		}
		for j, cell := range cells {
			p.enter(at.Row+i+1, t.IDs[at.Row+i], t.Columns[at.Column+j], strings.TrimSpace(cell))
		}
	}
	return p.finish()
}

// keepBlankRows fills each empty line with a space. A CSV reader would drop it, and move the rows below it up.
func keepBlankRows(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if strings.Trim(line, "\r\n") == "" {
			kept.WriteByte(' ')
		}
		kept.WriteString(line)
	}
	return kept.String()
}
