package yamltext

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"sightline/ai/setting"
	"sightline/internal/page"
)

// Tree is a text together with its meaning and the place of each part.
type Tree struct {
	name  string
	text  string
	root  *node
	value setting.Value

	values, copied int // the parser's tallies, for the limits
}

// style is how a value is written.
type style uint8

const (
	omitted style = iota // nothing after the colon or dash
	plain
	singleQuoted
	doubleQuoted
	blockText // | or >
	alias
	block // a list or map laid out by indentation
	flow  // a list or map in brackets
	pair  // a map of one entry with no braces, in a flow list
)

// node is a value as written, with the entry that holds it. Offsets are bytes:
//
//	key: &anchor value
//	^entry       ^start
//	    ^mark         ^end
//
// A block list or map ends where its last line does, after any comment.
type node struct {
	key  string
	text string // a scalar's content, or the name that an alias uses
	kids []*node

	entry, keyEnd, mark, start, end int32
	anchor                          int32 // offset of the anchor's name, or 0

	form   setting.Form
	style  style
	merge  bool // the key is <<
	tagged bool
	spread bool // a list or map whose entries start on lines of their own
	linked bool // there is an anchor, alias or merge key here or inside

	mergeable bool // an alias names a map or a list of maps
}

// Parse reads one document. An error is a setting.Problems.
func Parse(name, text string) (*Tree, error) {
	p := parser{name: name, text: text}
	root, err := p.parse()
	if err != nil {
		return nil, err
	}
	b := builder{cursor: newCursor(name, text)}
	return &Tree{name: name, text: text, root: root, value: b.value(root), values: p.values, copied: p.copied}, nil
}

// ParseValue reads a value typed on its own, which has no place in any file.
func ParseValue(text string) (setting.Value, error) {
	if !utf8.ValidString(text) {
		return setting.Value{}, setting.Problems{{Message: "the value is not valid UTF-8"}}
	}
	p := parser{text: text}
	root, err := p.parse()
	if problems, failed := errors.AsType[setting.Problems](err); failed {
		problems[0].Pos = setting.Pos{}
		return setting.Value{}, problems
	}
	b := builder{cursor: cursor{text: text}}
	return b.value(root), nil
}

// Text is the source.
func (t *Tree) Text() string { return t.text }

// Value is what the text means.
func (t *Tree) Value() setting.Value { return t.value }

// Empty reports whether the text holds nothing but comments and white space.
func (t *Tree) Empty() bool { return t.root.style == omitted }

// cursor turns rising offsets into lines and columns, which count characters
// from 1. With no starting line it gives unknown positions.
type cursor struct {
	text   string
	offset int
	pos    setting.Pos
}

func newCursor(name, text string) cursor {
	return cursor{text: text, pos: setting.Pos{File: name, Line: 1, Column: 1}}
}

func (c *cursor) advance(to int) setting.Pos {
	if c.pos.Line == 0 {
		return c.pos
	}
	for ; c.offset < to; c.offset++ {
		switch b := c.text[c.offset]; {
		case b == '\n', b == '\r' && !strings.HasPrefix(c.text[c.offset+1:], "\n"):
			c.pos.Line++
			c.pos.Column = 1
		case utf8.RuneStart(b):
			c.pos.Column++
		}
	}
	return c.pos
}

// builder gives nodes their meaning. The parser has made every check already.
type builder struct {
	cursor
	anchors map[string]setting.Value
	outer   map[string]setting.Value // anchors from before the nodes being built
}

func (b *builder) value(n *node) setting.Value {
	page.Yield()
	pos := b.advance(int(n.start))
	var v setting.Value
	switch {
	case n.style == alias:
		var known bool
		if v, known = b.anchors[n.text]; !known {
			v = b.outer[n.text]
		}
	case n.form == setting.IsList:
		v = setting.Value{Form: setting.IsList, List: make([]setting.Value, len(n.kids))}
		for i, kid := range n.kids {
			v.List[i] = b.value(kid)
		}
	case n.form == setting.IsMap:
		v = setting.Value{Form: setting.IsMap, Map: b.entries(n)}
	default:
		v = scalarValue(n.form, n.text)
	}
	v.Pos = pos
	if n.anchor != 0 {
		if b.anchors == nil {
			b.anchors = map[string]setting.Value{}
		}
		b.anchors[nameAt(b.text, int(n.anchor))] = v
	}
	return v
}

// entries lists a map's keys in order of first mention, with inherited keys in
// the place of the merge key, so that overriding one doesn't move it.
func (b *builder) entries(n *node) []setting.Entry {
	own := make([]setting.Entry, len(n.kids))
	merge := -1
	for i, kid := range n.kids {
		own[i].Key, own[i].KeyPos = kid.key, b.advance(int(kid.entry))
		own[i].Value = b.value(kid)
		if kid.merge {
			merge = i
		}
	}
	if merge < 0 {
		return own
	}
	all, index := firstMentions(slices.Concat(own[:merge], inherited(own[merge].Value)))
	for _, e := range own[merge+1:] {
		if i, ok := index[e.Key]; ok {
			all[i] = e
		} else {
			all = append(all, e)
		}
	}
	return all
}

// inherited is what a merge key's value offers. An earlier map wins over a later.
func inherited(source setting.Value) []setting.Entry {
	if source.Form == setting.IsMap {
		return source.Map
	}
	var all []setting.Entry
	for _, m := range source.List {
		all = append(all, m.Map...)
	}
	all, _ = firstMentions(all)
	return all
}

// firstMentions drops repeated keys in place, and says where each key is in the result.
func firstMentions(entries []setting.Entry) ([]setting.Entry, map[string]int) {
	out, index := entries[:0], make(map[string]int, len(entries))
	for _, e := range entries {
		if _, seen := index[e.Key]; !seen {
			index[e.Key] = len(out)
			out = append(out, e)
		}
	}
	return out, index
}
