package setting

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
)

// MarshalJSON keeps the order of keys and drops positions. JSON has no NaN or infinity, so those are errors.
func (v Value) MarshalJSON() ([]byte, error) { return v.appendJSON(nil) }

func (v Value) appendJSON(buf []byte) (_ []byte, err error) {
	switch v.Form {
	case IsNumber:
		if math.IsNaN(v.Number) || math.IsInf(v.Number, 0) {
			return nil, fmt.Errorf("JSON can't hold the number %v", v)
		}
	case IsText:
		quoted, err := json.Marshal(v.Text)
		return append(buf, quoted...), err
	case IsList:
		buf = append(buf, '[')
		for i, item := range v.List {
			if i > 0 {
				buf = append(buf, ',')
			}
			if buf, err = item.appendJSON(buf); err != nil {
				return nil, err
			}
		}
		return append(buf, ']'), nil
	case IsMap:
		buf = append(buf, '{')
		for i, e := range v.Map {
			if i > 0 {
				buf = append(buf, ',')
			}
			if buf, err = TextValue(e.Key).appendJSON(buf); err != nil {
				return nil, err
			}
			if buf, err = e.Value.appendJSON(append(buf, ':')); err != nil {
				return nil, err
			}
		}
		return append(buf, '}'), nil
	}
	return v.appendFlow(buf), nil
}

// UnmarshalJSON keeps the order of keys.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	if !json.Valid(data) { // which also bounds the nesting
		return json.Unmarshal(data, new(json.RawMessage))
	}
	r := jsonReader{data, countItems(data)}
	*v, err = r.value()
	return err
}

// jsonReader walks JSON that is known to be valid. json.Decoder.Token is ten times slower, which shows when a
// recording holds a large scene.
type jsonReader struct {
	rest  []byte
	sizes []int32 // of the lists and maps still to come, so that none grows by copying
}

// countItems returns, for each list and map of valid JSON in order, one more than its commas.
func countItems(data []byte) (sizes []int32) {
	var open []int
	quoted := false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			open, sizes = append(open, len(sizes)), append(sizes, 1)
		case c == ']' || c == '}':
			open = open[:len(open)-1]
		case c == ',':
			sizes[open[len(open)-1]]++
		}
	}
	return sizes
}

// size returns the room to make for the list or map that starts here.
func (r *jsonReader) size() int {
	n := r.sizes[0]
	r.sizes = r.sizes[1:]
	return int(n)
}

// peek skips space and separators and returns the next byte.
func (r *jsonReader) peek() byte {
	for {
		switch c := r.rest[0]; c {
		case ' ', '\t', '\r', '\n', ',', ':':
			r.rest = r.rest[1:]
		default:
			return c
		}
	}
}

func (r *jsonReader) value() (Value, error) {
	switch r.peek() {
	case '"':
		text, err := r.text()
		return TextValue(text), err
	case '[':
		v, size := ListValue(), r.size()
		for r.rest = r.rest[1:]; r.peek() != ']'; {
			item, err := r.value()
			if err != nil {
				return Value{}, err
			}
			v.List = append(slices.Grow(v.List, max(size-len(v.List), 0)), item)
		}
		r.rest = r.rest[1:]
		return v, nil
	case '{':
		v, size := MapValue(), r.size()
		for r.rest = r.rest[1:]; r.peek() != '}'; {
			key, err := r.text()
			if err != nil {
				return Value{}, err
			}
			item, err := r.value()
			if err != nil {
				return Value{}, err
			}
			v.Map = append(slices.Grow(v.Map, max(size-len(v.Map), 0)), Entry{Key: key, Value: item})
		}
		r.rest = r.rest[1:]
		return v, nil
	}
	end := bytes.IndexAny(r.rest, ",]} \t\r\n")
	if end < 0 {
		end = len(r.rest)
	}
	word := string(r.rest[:end])
	r.rest = r.rest[end:]
	switch word {
	case "null":
		return Value{}, nil
	case "true", "false":
		return BoolValue(word == "true"), nil
	}
	x, err := strconv.ParseFloat(word, 64)
	return NumberValue(x), err
}

func (r *jsonReader) text() (text string, err error) {
	end, plain := 1, true
	for ; r.rest[end] != '"'; end++ {
		if r.rest[end] == '\\' {
			end++
			plain = false
		}
		plain = plain && r.rest[end] < 0x80
	}
	quoted := r.rest[:end+1]
	r.rest = r.rest[end+1:]
	if plain {
		return string(quoted[1:end]), nil
	}
	err = json.Unmarshal(quoted, &text)
	return text, err
}
