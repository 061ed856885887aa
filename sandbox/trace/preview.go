package trace

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"sightline/internal/textfile"
	"sightline/physics2d/geom"
	"sightline/sandbox/trace/internal/table"
	"sightline/scenes"
)

// Preview is the top of a trace, for someone who has yet to say how to read it.
type Preview struct {
	// Columns is empty for a trace with a greeting, which says that itself.
	Columns []Column
	// Names lists what a column can be read as, for [Options].Columns.
	Names []string
}

// Column is one column of a trace.
type Column struct {
	Header string
	Name   string   // what it is read as, or "" if it is not used
	First  []string // its values in the first few rows
}

// Peek returns the columns of a trace as some options read them, even if one that is needed is missing.
func Peek(name string, raw []byte, onto *scenes.Scene, o Options) (Preview, error) {
	text, _, err := textfile.Decode(name, raw)
	text = table.WithLineFeeds(text)
	if err != nil || greets(text) {
		return Preview{}, err
	}
	c, err := newColumns(onto, o.Columns)
	if err != nil {
		return Preview{}, err
	}
	// The header is the first row that is accepted, or else that resembles one, or else that is wide enough.
	const narrowest = 3
	for _, isHeader := range []func(headers []string) bool{
		func([]string) bool { return false },
		func(headers []string) bool { return len(headers) >= narrowest && c.resembles() },
		func(headers []string) bool {
			return len(headers) >= narrowest && !slices.Contains(headers[:narrowest], "")
		},
	} {
		var columns []Column
		columns, err = c.peek(name, text, isHeader)
		if err == nil {
			return Preview{Columns: columns, Names: c.names()}, nil
		}
	}
	return Preview{}, err
}

// peek reads the first rows under a header that is accepted, or that isHeader lets pass.
func (c *columns) peek(name, text string, isHeader func(headers []string) bool) (columns []Column, err error) {
	const shown = 4
	enough, rows, first := errors.New("enough rows are read"), 0, map[string][]string{}
	reader := table.Reader{Name: name, Resembles: c.resembles, Unheaded: c.unheaded}
	reader.Accepts = func(headers []string) error {
		if why := c.accept(headers); why != nil && !isHeader(headers) {
			return why
		}
		for _, header := range headers {
			if c.byHeader[header] == nil { // two are for the same thing, and accept went no farther
				c.byHeader[header] = &column{header: header, role: noRole}
				c.ordered = append(c.ordered, c.byHeader[header])
			}
		}
		return nil
	}
	reader.Row = func(_ int, cells []table.Cell) error {
		for _, cell := range cells {
			if _, err := c.find(cell.Header); err == nil {
				first[cell.Header] = append(first[cell.Header], strings.Clone(cell.Text))
			}
		}
		rows++
		if rows == shown {
			return enough
		}
		return nil
	}
	if err := reader.Read(text); err != nil && rows == 0 {
		return nil, err
	}
	for _, col := range c.ordered {
		if col.header != "" {
			columns = append(columns, Column{Header: col.header, Name: col.readAs(), First: first[col.header]})
		}
	}
	return columns, nil
}

func (col *column) readAs() string {
	switch col.role {
	case noRole:
		return ""
	case loggedRole:
		return col.name + col.axis
	case propertyRole:
		return cmp.Or(col.header, col.name)
	}
	return spellings[col.role][0]
}

// Places returns some of the positions in the trace, in metres with Y up, evenly picked from each object's rows. A
// trace with a greeting gives none.
func (t *Trace) Places() []geom.Vec { return t.places }

func (l *log) somePlaces() (places []geom.Vec) {
	const about = 2000
	for _, a := range l.actors {
		step := 1 + len(a.samples)*len(l.actors)/about
		for i := 0; i < len(a.samples); i += step {
			places = append(places, a.samples[i].at)
		}
	}
	return places
}
