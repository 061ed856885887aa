package setting

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// String returns v as one line of flow YAML that reads back equal.
func (v Value) String() string { return string(v.appendFlow(nil)) }

func (v Value) appendFlow(buf []byte) []byte {
	switch v.Form {
	case IsBool:
		return strconv.AppendBool(buf, v.Bool)
	case IsNumber:
		return append(buf, formatNumber(v.Number)...)
	case IsText:
		return appendText(buf, v.Text)
	case IsList:
		buf = append(buf, '[')
		for i, item := range v.List {
			if i > 0 {
				buf = append(buf, ", "...)
			}
			buf = item.appendFlow(buf)
		}
		return append(buf, ']')
	case IsMap:
		buf = append(buf, '{')
		for i, e := range v.Map {
			if i > 0 {
				buf = append(buf, ", "...)
			}
			buf = e.Value.appendFlow(append(appendText(buf, e.Key), ": "...))
		}
		return append(buf, '}')
	}
	return append(buf, "null"...)
}

// formatNumber gives the shortest spelling that YAML reads back as x.
func formatNumber(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return ".nan"
	case math.IsInf(x, 1):
		return ".inf"
	case math.IsInf(x, -1):
		return "-.inf"
	case x == 0:
		return "0"
	case size >= 1e-9 && size < 1e18:
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	text := strconv.FormatFloat(x, 'e', -1, 64)
	if !strings.Contains(text, ".") {
		text = strings.Replace(text, "e", ".0e", 1) // YAML 1.1 readers need the point
	}
	return text
}

var (
	plainText    = regexp.MustCompile(`^[\pL_]([\pL\pN_./ -]*[\pL\pN_./-])?$`)
	reservedWord = regexp.MustCompile(`(?i)^(null|true|false|_[\d_.].*)$`)
	plainNumber  = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
)

func appendText(buf []byte, s string) []byte {
	if plainText.MatchString(s) && !reservedWord.MatchString(s) && !strings.Contains(s, " -") {
		return append(buf, s...)
	}
	return strconv.AppendQuote(buf, strings.ToValidUTF8(s, "\uFFFD"))
}

// flowReader reads the flow YAML of a default tag. It exists so that games that import this package need no YAML
// library; scene files are read by a full one.
type flowReader struct{ rest string }

func parseFlow(text string) (Value, error) {
	r := flowReader{text}
	v, err := r.value(true)
	if err == nil && strings.TrimSpace(r.rest) != "" {
		err = fmt.Errorf("unexpected %q", r.rest)
	}
	return v, err
}

func (r *flowReader) take(token string) (found bool) {
	r.rest, found = strings.CutPrefix(strings.TrimLeft(r.rest, " "), token)
	return found
}

func (r *flowReader) value(top bool) (Value, error) {
	switch {
	case r.take("["):
		return r.collection(ListValue(), "]")
	case r.take("{"):
		return r.collection(MapValue(), "}")
	case strings.HasPrefix(r.rest, `"`):
		quoted, err := strconv.QuotedPrefix(r.rest)
		if err != nil {
			return Value{}, fmt.Errorf("bad quoted text at %q", r.rest)
		}
		r.rest = r.rest[len(quoted):]
		text, err := strconv.Unquote(quoted)
		return TextValue(text), err
	}
	end := strings.IndexAny(r.rest, ",:]}")
	if end < 0 || top {
		end = len(r.rest)
	}
	word := strings.TrimSpace(r.rest[:end])
	r.rest = r.rest[end:]
	switch {
	case word == "":
		return Value{}, fmt.Errorf("a value is missing at %q", r.rest)
	case word == "null":
		return Value{}, nil
	case word == "true" || word == "false":
		return BoolValue(word == "true"), nil
	case plainNumber.MatchString(word):
		x, err := strconv.ParseFloat(word, 64)
		return NumberValue(x), err
	}
	return TextValue(word), nil
}

func (r *flowReader) collection(v Value, closer string) (Value, error) {
	for !r.take(closer) {
		if len(v.List)+len(v.Map) > 0 && !r.take(",") {
			return v, fmt.Errorf("expected a comma or %s at %q", closer, r.rest)
		}
		item, err := r.value(false)
		if err != nil {
			return v, err
		}
		if v.Form == IsList {
			v.List = append(v.List, item)
			continue
		}
		key, ok := item.Word()
		if !ok || !r.take(":") {
			return v, fmt.Errorf("expected a key and a colon at %q", r.rest)
		}
		if item, err = r.value(false); err != nil {
			return v, err
		}
		v.Map = append(v.Map, Entry{Key: key, Value: item})
	}
	return v, nil
}
