package source

import (
	"encoding/json"
	"errors"
	"iter"
	"strings"
)

// JSON is one value of a valid JSON file. It is a view of the text, which is split only where a reader looks, so a
// million cells cost no memory and every value knows its line. The zero value is absent.
type JSON struct {
	Place
	Raw string
}

// ParseJSON checks that the file is JSON and returns its top value.
func ParseJSON(f *File) (JSON, error) {
	start := skipSpace(f.Text, 0)
	if start == len(f.Text) {
		return JSON{}, Place{f, 0}.Errorf("the file is empty")
	}
	end, ok := valueEnd(f.Text, start)
	if !ok {
		return JSON{}, Place{f, end}.Errorf("nested deeper than the limit of %d", MaxNesting)
	}
	if raw := []byte(f.Text); !json.Valid(raw) {
		err, at := json.Unmarshal(raw, &struct{}{}), 0
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = int(syntax.Offset) - 1
		}
		return JSON{}, Place{f, at}.Errorf("not valid JSON: %w", err)
	}
	return JSON{Place{f, start}, f.Text[start:end]}, nil
}

// IsNull reports whether the value is null or absent.
func (j JSON) IsNull() bool { return j.Raw == "" || j.Raw == "null" }

// IsObject reports whether the value is in braces.
func (j JSON) IsObject() bool { return strings.HasPrefix(j.Raw, "{") }

// IsArray reports whether the value is in brackets.
func (j JSON) IsArray() bool { return strings.HasPrefix(j.Raw, "[") }

// Text is a string's contents, "" for null, and any other value as written.
func (j JSON) Text() string {
	switch {
	case j.IsNull():
		return ""
	case j.Raw[0] != '"':
		return j.Raw
	case !strings.Contains(j.Raw, `\`):
		return j.Raw[1 : len(j.Raw)-1]
	}
	var s string
	_ = json.Unmarshal([]byte(j.Raw), &s) // the file is valid
	return s
}

// Inside is the text between an array's brackets.
func (j JSON) Inside() string { return j.Raw[1 : len(j.Raw)-1] }

// Items yields an array's values, and nothing for any other value.
func (j JSON) Items() iter.Seq[JSON] {
	return func(yield func(JSON) bool) {
		if !j.IsArray() {
			return
		}
		for v, next := j.next(1); v.Raw != "" && yield(v); {
			v, next = j.next(next)
		}
	}
}

// Fields yields an object's keys and values in file order, and nothing for any other value.
func (j JSON) Fields() iter.Seq2[string, JSON] {
	return func(yield func(string, JSON) bool) {
		if !j.IsObject() {
			return
		}
		for key, next := j.next(1); key.Raw != ""; key, next = j.next(next) {
			var v JSON
			if v, next = j.next(next); !yield(key.Text(), v) {
				return
			}
		}
	}
}

// Get is the value of an object's key, in any letter case.
func (j JSON) Get(key string) JSON {
	for k, v := range j.Fields() {
		if strings.EqualFold(k, key) {
			return v
		}
	}
	return JSON{Place: j.Place}
}

// next returns the value at or after index i of Raw, and the index after it.
func (j JSON) next(i int) (JSON, int) {
	for separates(j.Raw[i]) || j.Raw[i] == ':' {
		i++
	}
	if i == len(j.Raw)-1 {
		return JSON{}, i
	}
	end, _ := valueEnd(j.Raw, i)
	return JSON{Place{j.File, j.Offset + i}, j.Raw[i:end]}, end
}

func skipSpace(s string, i int) int { return len(s) - len(strings.TrimLeft(s[i:], space)) }

// valueEnd finds the end of the value that starts at i. It is not ok where the nesting passes the limit.
func valueEnd(s string, i int) (end int, ok bool) {
	if c := s[i]; c != '{' && c != '[' && c != '"' {
		for i < len(s) && !separates(s[i]) && s[i] != '}' && s[i] != ']' {
			i++
		}
		return i, true
	}
	for depth := 0; i < len(s); i++ {
		switch s[i] {
		case '"':
			for i++; i < len(s) && s[i] != '"'; i++ {
				if s[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			if depth++; depth > MaxNesting {
				return i, false
			}
		case '}', ']':
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return min(i+1, len(s)), true
}
