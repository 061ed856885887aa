package yamltext

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"sightline/ai/setting"
)

// lineWidth is the length beyond which a map is spread over several lines.
const lineWidth = 100

// Format writes v as a whole file in YAML or JSON, with each item of a list of
// maps on one line.
func Format(v setting.Value, json bool) string {
	w := writer{habits: habits{json: json, newline: "\n", step: "  ", dash: "  ", colon: ": ", comma: " "}}
	switch {
	case json:
		w.spreadFlow(v, "", 0)
	case w.spreads(v, 0):
		w.block(v, "", 0)
	default:
		w.inline(v)
	}
	w.put("\n")
	return string(w.out)
}

// habits are the ways of a file that new text copies.
type habits struct {
	json    bool
	newline string
	step    string // indentation of a map under its key
	dash    string // indentation of a list under its key
	colon   string // between a key and its value in braces
	comma   string // after a comma
	pad     string // inside braces
}

// writer writes new text.
type writer struct {
	habits
	out []byte
}

func (w *writer) put(parts ...string) {
	for _, s := range parts {
		w.out = append(w.out, s...)
	}
}

func size(v setting.Value) int { return len(v.List) + len(v.Map) }

func isMap(v setting.Value) bool { return v.Form == setting.IsMap }

// item is the value at an index of a list or map.
func item(v setting.Value, i int) setting.Value {
	if isMap(v) {
		return v.Map[i].Value
	}
	return v.List[i]
}

func brackets(v setting.Value) (open, closer string) {
	if isMap(v) {
		return "{", "}"
	}
	return "[", "]"
}

// spreads reports whether v, at a depth in the file, reads better on several lines.
func (w *writer) spreads(v setting.Value, depth int) bool {
	holdsMap := slices.ContainsFunc(v.List, isMap) || slices.ContainsFunc(v.Map, func(e setting.Entry) bool { return isMap(e.Value) })
	switch {
	case size(v) == 0:
		return false
	case depth == 0, holdsMap && depth <= 2:
		return true
	case !isMap(v) && !holdsMap:
		return false
	}
	trial := writer{habits: w.habits}
	trial.inline(v)
	return len(trial.out)+depth*len(w.step) > lineWidth
}

// block writes a list or map whose first line is indented already.
func (w *writer) block(v setting.Value, indent string, depth int) {
	for i := range size(v) {
		if i > 0 {
			w.put(w.newline, indent)
		}
		if isMap(v) {
			w.text(v.Map[i].Key, plain, false)
			w.put(":")
			w.underKey(v.Map[i].Value, indent, depth+1, "")
		} else {
			w.put("- ")
			w.inline(v.List[i])
		}
	}
}

// underKey writes what follows the colon of a key in a block map. The comment
// stays on the key's line.
func (w *writer) underKey(v setting.Value, indent string, depth int, comment string) {
	if !w.spreads(v, depth) {
		w.put(" ")
		w.scalarOrFlow(v, plain, false)
		w.put(comment)
		return
	}
	if isMap(v) {
		indent += w.step
	} else {
		indent += w.dash
	}
	w.put(comment, w.newline, indent)
	w.block(v, indent, depth)
}

// spreadFlow lays v out as block does, but in brackets.
func (w *writer) spreadFlow(v setting.Value, indent string, depth int) {
	if !w.spreads(v, depth) {
		w.inline(v)
		return
	}
	open, closer := brackets(v)
	w.put(open)
	for i := range size(v) {
		if i > 0 {
			w.put(",")
		}
		w.put(w.newline, indent, w.step)
		if isMap(v) {
			w.flowKey(v.Map[i].Key)
			w.spreadFlow(v.Map[i].Value, indent+w.step, depth+1)
		} else {
			w.inline(v.List[i])
		}
	}
	w.put(w.newline, indent, closer)
}

func (w *writer) flowKey(key string) {
	w.text(key, plain, true)
	w.put(w.colon)
}

// inline writes v on one line, in a way that is right anywhere.
func (w *writer) inline(v setting.Value) { w.scalarOrFlow(v, plain, true) }

// scalarOrFlow writes v on one line, and text in the preferred style if it can be.
func (w *writer) scalarOrFlow(v setting.Value, prefer style, inFlow bool) {
	switch v.Form {
	case setting.IsText:
		w.text(v.Text, prefer, inFlow)
	case setting.IsList, setting.IsMap:
		open, closer := brackets(v)
		if isMap(v) && size(v) > 0 {
			open, closer = open+w.pad, w.pad+closer
		}
		w.put(open)
		for i := range size(v) {
			if i > 0 {
				w.put(",", w.comma)
			}
			if isMap(v) {
				w.flowKey(v.Map[i].Key)
			}
			w.inline(item(v, i))
		}
		w.put(closer)
	default:
		// A spelling such as 007 may be a name, so it is kept while it is still true.
		if !w.json && v.Text != "" && plainForm(v.Text) == v.Form && scalarValue(v.Form, v.Text).Equal(v) {
			w.put(v.Text)
		} else {
			w.put(v.String())
		}
	}
}

func (w *writer) text(s string, prefer style, inFlow bool) {
	switch {
	case w.json || prefer == doubleQuoted || !printable(s):
		w.doubleQuoted(s)
	case prefer == singleQuoted:
		w.put("'", strings.ReplaceAll(s, "'", "''"), "'")
	case needsQuotes(s, inFlow):
		w.doubleQuoted(s)
	default:
		w.put(s)
	}
}

func printable(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return !strconv.IsPrint(r) })
}

func needsQuotes(s string, inFlow bool) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return !unicode.IsLetter(first) && !unicode.IsDigit(first) && first != '_' && first != '(' && !strings.HasPrefix(s, "../") ||
		plainForm(s) != setting.IsText ||
		strings.HasSuffix(s, " ") || strings.HasSuffix(s, ":") || strings.Contains(s, ": ") || strings.Contains(s, " #") ||
		inFlow && strings.ContainsAny(s, ",[]{}:?")
}

// doubleQuoted uses only the escapes that YAML and JSON share.
func (w *writer) doubleQuoted(s string) {
	w.put(`"`)
	for _, r := range s {
		switch i := strings.IndexRune("\"\\\n\r\t", r); {
		case i >= 0:
			w.out = append(w.out, '\\', `"\nrt`[i])
		case r <= 0xffff && !strconv.IsPrint(r):
			w.out = fmt.Appendf(w.out, `\u%04x`, r)
		default:
			w.out = utf8.AppendRune(w.out, r)
		}
	}
	w.put(`"`)
}
