package yamltext

import (
	"path"
	"strings"
)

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

func usualHabits(json bool) habits {
	return habits{json: json, newline: "\n", step: "  ", dash: "  ", colon: ": ", comma: " "}
}

// JSON reports whether the text is written as JSON, which edits then keep to.
func (t *Tree) JSON() bool {
	if t.root.style != flow {
		return false
	}
	if len(t.root.kids) > 0 && isMapNode(t.root) {
		return t.text[t.root.kids[0].entry] == '"'
	}
	return strings.EqualFold(path.Ext(t.name), ".json")
}

// Newline is the text's first line end, or "\n" if it has none.
func (t *Tree) Newline() string {
	if i := lineEnd(t.text, 0); i < len(t.text) {
		return t.text[i:afterBreak(t.text, i)]
	}
	return "\n"
}

// habits takes each habit from the first place that shows it, near the top of the tree.
func (t *Tree) habits() habits {
	const sample = 500 // nodes
	h := usualHabits(t.JSON())
	h.newline = t.Newline()
	queue := []*node{t.root}
	for i := 0; i < len(queue); i++ {
		kids := queue[i].kids
		queue = append(queue, kids[:min(len(kids), 32, sample-len(queue))]...)
	}
	// Going backwards lets the earliest example have the last word.
	for i := len(queue) - 1; i >= 0; i-- {
		h.learn(t.text, queue[i])
	}
	return h
}

func (h *habits) learn(text string, n *node) {
	if len(n.kids) == 0 {
		return
	}
	first := n.kids[0]
	switch {
	case n.style == block && n.keyEnd > n.entry:
		by := spaces(columnOf(text, int(n.start)) - columnOf(text, int(n.entry)))
		if isMapNode(n) {
			h.step = by
		} else {
			h.dash = by
		}
	case n.style == flow && n.spread && h.json:
		if by, ok := strings.CutPrefix(indentOf(text, int(first.entry)), indentOf(text, int(n.start))); ok {
			h.step = by
		}
	case n.style == flow && !n.spread:
		if isMapNode(n) {
			h.pad = spaces(min(int(first.entry-n.start-1), 1))
			if h.json {
				h.colon = ":" + spaces(min(int(first.start-first.mark), 1))
			}
		}
		if len(n.kids) > 1 {
			h.comma = spaces(min(int(n.kids[1].entry-first.end-1), 1))
		}
	}
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// columnOf counts the bytes before i on its line.
func columnOf(text string, i int) int { return i - 1 - strings.LastIndexAny(text[:i], "\r\n") }

// indentOf is the white space that starts the line that holds i.
func indentOf(text string, i int) string {
	start := i - columnOf(text, i)
	return text[start:skipSpaces(text, start)]
}
