package yamltext

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"sightline/ai/setting"
)

// SetText gives the tree another text. If that doesn't parse, nothing changes.
func (t *Tree) SetText(text string) error { return t.adopt(text, nil) }

// adopt takes text as the tree's own, provided that it means want (if given).
func (t *Tree) adopt(text string, want *setting.Value) error {
	if text == t.text && (want == nil || same(&t.value, want)) || t.adoptLocally(text, want) {
		return nil
	}
	next, err := Parse(t.name, text)
	if err != nil {
		return err
	}
	if want != nil && !same(&next.value, want) {
		return setting.Problems{{Message: "the way this part is written doesn't allow it; change it in a text editor"}}
	}
	*t = *next
	return nil
}

// site is a value that can be read again on its own, because no other value's
// meaning, line or column depends on it.
type site struct {
	node   *node
	path   []string
	indent int // column of the innermost block around it
	inFlow bool
}

// findSite looks for the smallest site that holds the bytes from head to stop.
func (t *Tree) findSite(head, stop int) (best site) {
	at := site{node: t.root, indent: -1}
	for n := t.root; n.anchor == 0 && n.style != pair; n = at.node {
		i := sort.Search(len(n.kids), func(i int) bool { return int(n.kids[i].end) >= stop })
		if i == len(n.kids) || int(n.kids[i].start) > head || n.linked && mergeIndex(n) >= 0 {
			break
		}
		kid, step := n.kids[i], strconv.Itoa(i)
		if isMapNode(n) {
			step = kid.key
		}
		at.node, at.path, at.inFlow = kid, append(slices.Clip(at.path), step), n.style == flow
		if n.style == block {
			at.indent = columnOf(t.text, int(n.start))
		}
		if t.standsAlone(kid) {
			best = at
		}
	}
	return best
}

func (t *Tree) standsAlone(n *node) bool {
	if n.linked || n.tagged || n.style == omitted || n.style == blockText || n.style == block || n.style == pair {
		return false
	}
	after := strings.TrimPrefix(t.text[n.end:], ",")
	next := skipSpaces(after, 0)
	endsLine := next == len(after) || isBreak(after[next]) || next > 0 && after[next] == '#'
	return endsLine && isSpace(t.text[n.start-1])
}

// adoptLocally is adopt for a change within one site that adds and removes no
// lines, as a drag makes every frame. It reports whether that was the case.
func (t *Tree) adoptLocally(text string, want *setting.Value) bool {
	head, tail := commonEnds(t.text, text)
	s, growth := t.findSite(head, len(t.text)-tail), len(text)-len(t.text)
	if s.node == nil || len(text)+t.copied > MaxBytes {
		return false
	}
	start, end := int(s.node.start), int(s.node.end)
	// The copy keeps the new value's strings from holding a whole text in memory.
	p := parser{text: strings.Clone(text[start : end+growth]), lineStart: -1, depth: len(s.path), values: t.values - s.node.count()}
	n, err := p.fragment(s)
	if err != nil || !p.done() || n.linked || lineCount(p.text) != lineCount(t.text[start:end]) {
		return false
	}
	old, _ := t.value.Get(s.path...)
	b := builder{cursor: cursor{text: p.text, pos: old.Pos}}
	value := t.value.With(s.path, b.value(n))
	if want != nil && !same(&value, want) {
		return false
	}
	n.shift(0, int32(start))
	n.key, n.entry, n.keyEnd, n.mark = s.node.key, s.node.entry, s.node.keyEnd, s.node.mark
	t.root.shift(int32(end), int32(growth))
	*s.node = *n
	t.text, t.value, t.values = text, value, p.values
	return true
}

func (p *parser) fragment(s site) (n *node, err error) {
	defer catch(&err)
	n = p.newNode()
	p.inline(n, s.indent, s.inFlow)
	p.finish(n, properties{})
	return n, nil
}

func lineCount(text string) int {
	c := newCursor("", text)
	return c.advance(len(text)).Line
}

func (n *node) count() int {
	total := 1
	for _, kid := range n.kids {
		total += kid.count()
	}
	return total
}

// shift moves every offset that is from or more.
func (n *node) shift(from, by int32) {
	if n.end < from || by == 0 {
		return
	}
	for _, offset := range [...]*int32{&n.entry, &n.keyEnd, &n.mark, &n.start, &n.end} {
		if *offset >= from {
			*offset += by
		}
	}
	if n.anchor != 0 && n.anchor >= from {
		n.anchor += by
	}
	for _, kid := range n.kids {
		kid.shift(from, by)
	}
}
