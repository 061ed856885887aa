package setting

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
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
	r := jsonReader{data}
	*v, err = r.value()
	return err
}

// jsonReader walks JSON that is known to be valid. json.Decoder.Token is ten times slower, which shows when a
// recording holds a large scene.
type jsonReader struct{ rest []byte }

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
		v := ListValue()
		for r.rest = r.rest[1:]; r.peek() != ']'; {
			item, err := r.value()
			if err != nil {
				return Value{}, err
			}
			v.List = append(v.List, item)
		}
		r.rest = r.rest[1:]
		return v, nil
	case '{':
		v := MapValue()
		for r.rest = r.rest[1:]; r.peek() != '}'; {
			key, err := r.text()
			if err != nil {
				return Value{}, err
			}
			item, err := r.value()
			if err != nil {
				return Value{}, err
			}
			v.Map = append(v.Map, Entry{Key: key, Value: item})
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
