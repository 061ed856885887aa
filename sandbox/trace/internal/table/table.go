// Package table reads the rows of a CSV or JSON Lines file, as programs and
// spreadsheets write them.
package table

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
)

// Limits on a file.
const (
	MaxLines     = 12_000_000
	MaxColumns   = 1000
	MaxLineBytes = 1 << 20
	maxTitleRows = 100
)

// Cell is one value of a row.
type Cell struct {
	Header, Text string
	Null         bool // JSON's null, whose Text is empty
	// Whole is the JSON of a command, of what to draw, or of a property.
	Whole *setting.Value
}

// Reader reads one file.
type Reader struct {
	Name string
	// Accepts says why some headers are not those of the table. Rows above the
	// first that it accepts are titles.
	Accepts func(headers []string) error
	// Resembles reports whether the headers last refused are too near the
	// table's to be a title. In JSON, they are then a row with a fault.
	Resembles func() bool
	// Unheaded is given the fields of a line above any header. If they are a row of a
	// file that has none, it returns how many columns there are, and otherwise 0.
	Unheaded func(fields []string) int
	// Row is given each row and its line. It must not keep the slice.
	Row func(line int, cells []Cell) error

	Delimiter rune     // of a CSV file, once its header is found
	Notes     []string // on what was skipped
}

// Fail returns an error about a line, or about the whole file for line 0.
func (r *Reader) Fail(line int, format string, args ...any) error {
	return setting.Problems{{Pos: setting.Pos{File: r.Name, Line: line}, Message: fmt.Sprintf(format, args...)}}
}

// WithLineFeeds returns a text whose lines end in a line feed, if they ended in a carriage return alone.
func WithLineFeeds(text string) string {
	if strings.Contains(text, "\n") {
		return text
	}
	return strings.ReplaceAll(text, "\r", "\n")
}

// Read reads the whole text.
func (r *Reader) Read(text string) error {
	text = WithLineFeeds(text)
	if strings.Count(text, "\n") > MaxLines {
		return r.Fail(0, "there are more than the limit of %d lines", MaxLines)
	}
	line, isJSON, decided := 0, false, false
	for content := range strings.Lines(text) {
		line++
		if len(content) > MaxLineBytes {
			return r.Fail(line, "the line is longer than the limit of %d bytes", MaxLineBytes)
		}
		content = strings.TrimSpace(content)
		if !decided && content != "" && !isComment(content) {
			rest := strings.TrimLeft(content, "[ \t")
			isJSON, decided = rest == "" || rest[0] == '{', true
		}
	}
	if !decided {
		return r.Fail(0, "the file is empty")
	}
	if isJSON {
		return r.readJSON(text)
	}
	return r.readCSV(text)
}

func isComment(text string) bool {
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//")
}

func newCSV(text string, delimiter rune) *csv.Reader {
	c := csv.NewReader(strings.NewReader(text))
	c.Comma, c.FieldsPerRecord, c.ReuseRecord, c.TrimLeadingSpace = delimiter, -1, true, delimiter != '\t'
	return c
}

func trim(fields []string) []string {
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	return fields
}

// joinBrackets mends a vector such as (1.5, 2) that was written with no quotes, and so was split.
func joinBrackets(fields []string, delimiter rune) []string {
	const longest = 3
	for i := 0; i < len(fields); i++ {
		if !strings.HasPrefix(fields[i], "(") {
			continue
		}
		if n := slices.IndexFunc(fields[i:min(i+longest, len(fields))], func(f string) bool { return strings.Contains(f, ")") }); n > 0 && strings.HasSuffix(fields[i+n], ")") && !strings.Contains(fields[i+n], "(") {
			fields = slices.Replace(fields, i, i+n+1, strings.Join(fields[i:i+n+1], string(delimiter)+" "))
		}
	}
	return fields
}

// findHeader returns the headers, their line, and the text after them.
func (r *Reader) findHeader(text string) (headers []string, line int, rest string, err error) {
	widest, rest := 0, text
	for content := range strings.Lines(text) {
		if line == maxTitleRows {
			break
		}
		headers = r.numberColumns(content)
		if headers != nil {
			if why := r.Accepts(headers); why != nil {
				return nil, 0, "", r.Fail(line+1, "%v", why)
			}
			return headers, line, rest, nil
		}
		line, rest = line+1, rest[len(content):]
		for _, delimiter := range ",;\t|" {
			fields, _ := newCSV(strings.TrimLeft(content, "#"), delimiter).Read()
			if len(fields) > MaxColumns {
				return nil, 0, "", r.Fail(line, "there are more than the limit of %d columns", MaxColumns)
			}
			why := r.Accepts(trim(fields))
			if why == nil {
				r.Delimiter = delimiter
				return fields, line, rest, nil
			}
			if filled := len(slices.DeleteFunc(fields, func(f string) bool { return f == "" })); filled > widest || err == nil {
				widest, err = filled, r.Fail(line, "%v", why)
			}
		}
	}
	return nil, 0, "", err
}

// numberColumns returns the headers 1, 2, 3 and so on, if a line is the first row of a file with no header.
func (r *Reader) numberColumns(content string) (headers []string) {
	// The comma comes last, since it may mark decimals.
	for _, delimiter := range "\t;|," {
		fields, _ := newCSV(content, delimiter).Read()
		for i := range min(r.Unheaded(joinBrackets(trim(fields), delimiter)), MaxColumns) {
			headers = append(headers, strconv.Itoa(i+1))
		}
		if headers != nil {
			r.Delimiter = delimiter
			break
		}
	}
	return headers
}

func (r *Reader) readCSV(text string) error {
	headers, above, body, err := r.findHeader(text)
	if err != nil {
		return err
	}
	var cells []Cell
	for c := newCSV(body, r.Delimiter); ; {
		fields, err := c.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return r.Fail(above+bad.StartLine, "%v", bad.Err)
		}
		line, _ := c.FieldPos(0)
		line += above
		fields = joinBrackets(trim(fields), r.Delimiter)
		filled := len(fields)
		for filled > 0 && fields[filled-1] == "" {
			filled--
		}
		switch {
		case filled == 0 || slices.Equal(fields, headers) || (isComment(fields[0]) && filled < len(headers)/2+1):
			continue
		case filled > len(headers):
			return r.Fail(line, "the row has %d values, but the header has %d columns; a number with a decimal comma needs quotes, or semicolons between the columns", filled, len(headers))
		case len(fields) < len(headers) && int(c.InputOffset()) == len(body) && !strings.HasSuffix(body, "\n"):
			r.cutShort(line)
			return nil
		}
		cells = cells[:0]
		for i, field := range fields[:filled] {
			cells = append(cells, Cell{Header: headers[i], Text: field})
		}
		if err := r.Row(line, cells); err != nil {
			return err
		}
	}
}

func (r *Reader) cutShort(line int) {
	r.Notes = append(r.Notes, fmt.Sprintf("the last row, on line %d, is cut short, and is left out", line))
}

// readJSON reads objects, one a line or spread over several, bare or in a list.
func (r *Reader) readJSON(text string) error {
	var cells []Cell
	var refusal error
	line, titles, found := 1, 0, false
	advance := func(n int) { line, text = line+strings.Count(text[:n], "\n"), text[n:] }
	for {
		if advance(len(text) - len(strings.TrimLeft(text, " \t\r\n,[]"))); text == "" {
			return refusal
		}
		first, _, _ := strings.Cut(text, "\n")
		if isComment(first) {
			advance(len(first))
			continue
		}
		var row setting.Value
		size := len(first)
		if row.UnmarshalJSON([]byte(first)) != nil {
			spread := json.NewDecoder(io.LimitReader(strings.NewReader(text), MaxLineBytes))
			err := spread.Decode(&row)
			if errors.Is(err, io.ErrUnexpectedEOF) && found && len(strings.TrimSpace(text)) <= len(first) {
				r.cutShort(line)
				return nil
			} else if err != nil {
				return r.Fail(line, "the row is not valid JSON: %v", err)
			}
			size = int(spread.InputOffset())
		}
		if row.Form != setting.IsMap {
			return r.Fail(line, `a row must be a JSON object, such as {"time": 0, "id": "gus", "x": 1, "y": 2}, not %s`, row.Brief())
		}
		cells = Flatten(cells[:0], "", &row)
		if len(cells) > MaxColumns {
			return r.Fail(line, "there are more than the limit of %d columns", MaxColumns)
		}
		if !found {
			var headers []string
			for _, cell := range cells {
				headers = append(headers, cell.Header)
			}
			why := r.Accepts(headers)
			found = why == nil
			if found && titles > 0 {
				r.Notes = append(r.Notes, fmt.Sprintf("what is above line %d has no time, id, x and y, and is left out", line))
			}
			if found {
				refusal = nil
			} else if r.Resembles() {
				return r.Fail(line, "%v", why)
			} else if titles++; titles <= 2 {
				refusal = r.Fail(line, "%v", why) // the first row may be a title, and the second is not
			} else if titles > maxTitleRows {
				return refusal
			}
		}
		if found {
			if err := r.Row(line, cells); err != nil {
				return err
			}
		}
		advance(size)
	}
}

// Flatten names nested values with dots, and the items of a list of two or three x, y and z.
func Flatten(cells []Cell, name string, v *setting.Value) []Cell {
	switch {
	case v.Form != setting.IsNull && staysWhole(name):
		cells = append(cells, Cell{Header: name, Whole: new(*v)})
	case v.Form == setting.IsMap && name == "":
		for i := range v.Map {
			cells = Flatten(cells, v.Map[i].Key, &v.Map[i].Value)
		}
	case v.Form == setting.IsMap:
		for i := range v.Map {
			cells = Flatten(cells, name+"."+v.Map[i].Key, &v.Map[i].Value)
		}
	case len(v.List) == 2 || len(v.List) == 3:
		for i := range v.List {
			cells = Flatten(cells, name+"."+"xyz"[i:i+1], &v.List[i])
		}
	case v.Form == setting.IsList:
		cells = append(cells, Cell{Header: name, Text: v.Brief()})
	default:
		text, _ := v.Word()
		cells = append(cells, Cell{Header: name, Text: strings.TrimSpace(text), Null: v.Form == setting.IsNull})
	}
	return cells
}

func staysWhole(name string) bool {
	return strings.EqualFold(name, "command") || strings.EqualFold(name, "draw") || PropertyName(name) != ""
}

// PropertyName returns what follows "properties." in a header, or "".
func PropertyName(header string) string {
	const prefix = "properties."
	if len(header) > len(prefix) && strings.EqualFold(header[:len(prefix)], prefix) {
		return header[len(prefix):]
	}
	return ""
}
