package link

import (
	"encoding/json"
	"math"
	"strconv"
)

// Field is one named value of a row, such as tier, open, health or eyes.found.
type Field struct {
	name string
	kind fieldKind
	x, y float64
	text string
}

type fieldKind uint8

const (
	jsonField fieldKind = iota
	numberField
	textField
	pointField
)

// Bool returns a field that is true or false.
func Bool(name string, value bool) Field { return Field{name: name, text: strconv.FormatBool(value)} }

// Number returns a field that is a number. One that is not finite is sent as no value.
func Number(name string, value float64) Field { return Field{name: name, kind: numberField, x: value} }

// Text returns a field that is a word, an id or a line of text.
func Text(name, value string) Field { return Field{name: name, kind: textField, text: value} }

// Point returns a field that is a position or a vector.
func Point(name string, x, y float64) Field { return Field{name: name, kind: pointField, x: x, y: y} }

// JSON returns a field that is whatever encoding/json makes of a value: a command, or the shapes to draw. One that it
// refuses is sent as no value.
func JSON[T any](name string, value T) Field {
	text, _ := json.Marshal(value)
	return Field{name: name, text: string(text)}
}

// appendTo appends the field, with a comma before it.
func (f Field) appendTo(buf []byte) []byte {
	buf = append(appendText(append(buf, ','), f.name), ':')
	switch {
	case f.kind == numberField:
		return appendNumber(buf, f.x)
	case f.kind == textField:
		return appendText(buf, f.text)
	case f.kind == pointField:
		buf = appendNumber(append(buf, '['), f.x)
		return append(appendNumber(append(buf, ','), f.y), ']')
	case f.text == "":
		return append(buf, "null"...)
	}
	return append(buf, f.text...)
}

func appendNumber(buf []byte, x float64) []byte {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return append(buf, "null"...)
	}
	return strconv.AppendFloat(buf, x, 'g', -1, 64)
}

// appendText appends a JSON string. Plain ASCII, which is nearly all that a game sends, costs no allocation.
func appendText(buf []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(text) // any string can be marshalled
			return append(buf, quoted...)
		}
	}
	return append(append(append(buf, '"'), text...), '"')
}

// appendRow appends a row that lacks its opening and its time, which are known when the frame ends.
func appendRow(buf []byte, id string, first, rest []Field) []byte {
	if id != "" {
		buf = Text("id", id).appendTo(buf)
	}
	for _, fields := range [...][]Field{first, rest} {
		for i := range fields {
			buf = fields[i].appendTo(buf)
		}
	}
	return append(buf, '}', '\n')
}
