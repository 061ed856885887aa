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
// maps on one line, unless it holds a long list itself.
func Format(v setting.Value, json bool) string {
	w := writer{habits: usualHabits(json)}
	switch {
	case json:
		w.spreadFlow(v, spot{})
	case w.spreads(v, spot{}):
		w.block(v, "", spot{})
	default:
		w.inline(v)
	}
	w.put("\n")
	return string(w.out)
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

// spot is where new text goes.
type spot struct {
	indent string // of the entry that holds the value
	depth  int
	model  *node // a like value nearby whose layout to copy, if any
}

// inside is the spot for entry i of v, whose entries have the given indentation.
func (s spot) inside(v setting.Value, i int, indent string) spot {
	return spot{indent, s.depth + 1, modelFor(s.model, v, i)}
}

// modelFor picks, from the entries of parent around i, the most like entry i of v.
func modelFor(parent *node, v setting.Value, i int) (model *node) {
	if parent == nil {
		return nil
	}
	const reach = 16
	want, at := item(v, i), min(i, len(parent.kids))
	for j := max(at-reach, 0); j < min(at+reach, len(parent.kids)); j++ {
		switch kid := parent.kids[j]; {
		case kid.form != want.Form || len(kid.kids) == 0:
		case isMap(v) && kid.key == v.Map[i].Key:
			return kid
		case isMap(v) && holdsMap(want) != slices.ContainsFunc(kid.kids, isMapNode):
		case j < at || model == nil:
			model = kid
		}
	}
	return model
}

func isMapNode(n *node) bool { return n.form == setting.IsMap }

func holdsMap(v setting.Value) bool {
	return slices.ContainsFunc(v.List, isMap) || slices.ContainsFunc(v.Map, func(e setting.Entry) bool { return isMap(e.Value) })
}

// sprawls reports whether v is, or is a map that holds, more maps or texts than one line can show, such as the
// colliders or rows of a level's walls.
func sprawls(v setting.Value) bool {
	const most = 12
	return len(v.List) > most && (isMap(v.List[0]) || len(v.List[0].Text) > 2*most) ||
		slices.ContainsFunc(v.Map, func(e setting.Entry) bool { return sprawls(e.Value) })
}

// spreads reports whether v, under a key, reads better on several lines.
func (w *writer) spreads(v setting.Value, at spot) bool {
	switch {
	case size(v) == 0:
		return false
	case at.depth == 0, at.model != nil && at.model.spread, at.model == nil && (at.depth <= 2 && holdsMap(v) || sprawls(v)):
		return true
	case !isMap(v) && !holdsMap(v):
		return false
	}
	trial := writer{habits: w.habits}
	trial.inline(v)
	return len(at.indent)+len(trial.out) > lineWidth
}

// block writes a list or map whose first line is indented already.
func (w *writer) block(v setting.Value, indent string, at spot) {
	for i := range size(v) {
		if i > 0 {
			w.put(w.newline, indent)
		}
		w.blockEntry(v, i, at.inside(v, i, indent))
	}
}

func (w *writer) blockEntry(v setting.Value, i int, at spot) {
	if isMap(v) {
		w.text(v.Map[i].Key, plain, false)
		w.put(":")
		w.underKey(v.Map[i].Value, at, "")
		return
	}
	w.put("- ")
	if at.model != nil && at.model.style == block && size(v.List[i]) > 0 || at.model == nil && sprawls(v.List[i]) {
		w.block(v.List[i], at.indent+"  ", at)
	} else {
		w.scalarOrFlow(v.List[i], plain, false)
	}
}

// underKey writes what follows the colon of a key in a block map. The comment
// stays on the key's line.
func (w *writer) underKey(v setting.Value, at spot, comment string) {
	if !w.spreads(v, at) {
		w.put(" ")
		w.scalarOrFlow(v, plain, false)
		w.put(comment)
		return
	}
	indent := at.indent + w.dash
	if isMap(v) {
		indent = at.indent + w.step
	}
	w.put(comment, w.newline, indent)
	w.block(v, indent, at)
}

// spreadFlow lays v out as block does, but in brackets.
func (w *writer) spreadFlow(v setting.Value, at spot) {
	if !w.spreads(v, at) {
		w.inline(v)
		return
	}
	open, closer := brackets(v)
	w.put(open)
	for i := range size(v) {
		if i > 0 {
			w.put(",")
		}
		w.put(w.newline, at.indent, w.step)
		w.flowEntry(v, i, at.inside(v, i, at.indent+w.step), true)
	}
	w.put(w.newline, at.indent, closer)
}

// flowEntry writes entry i of v between brackets. Only an entry on a line of its own may spread.
func (w *writer) flowEntry(v setting.Value, i int, at spot, ownLine bool) {
	if isMap(v) {
		w.flowKey(v.Map[i].Key)
	}
	if ownLine && (isMap(v) || at.model != nil && at.model.spread || at.model == nil && sprawls(item(v, i))) {
		w.spreadFlow(item(v, i), at)
	} else {
		w.inline(item(v, i))
	}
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
			w.flowEntry(v, i, spot{}, false)
		}
		w.put(closer)
	default:
		// A spelling such as 007 may be a name, so it is kept while it is still true.
		if !w.json && v.Text != "" && plainForm(v.Text) == v.Form && kindOfNumber(v.Text) != notFinite && scalarValue(v.Form, v.Text).Equal(v) {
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
