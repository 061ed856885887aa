package yamltext

import (
	"fmt"
	"strings"

	"sightline/ai/setting"
	"sightline/internal/page"
)

// parser descends through the text once, looking ahead no further than a key.
type parser struct {
	name, text string
	i          int // next byte
	lineStart  int
	fresh      bool // skip found that the next token is the first on its line

	slab  []node
	stack []*node // kids of the lists and maps still open

	anchors map[string]*anchored
	values  int // so far, with aliases expanded
	copied  int // bytes that aliases stand for
	depth   int
	deepest int // since the innermost open anchor began
}

// failure carries a problem from deep in the descent up to catch.
type failure struct{ setting.Problem }

func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case failure:
		*err = setting.Problems{r.Problem}
	default:
		panic(r)
	}
}

func (p *parser) parse() (root *node, err error) {
	defer catch(&err)
	if len(p.text) > MaxBytes {
		p.fail(0, "the text is larger than the limit of %d MiB", MaxBytes>>20)
	}
	return p.document(), nil
}

func (p *parser) pos(offset int) setting.Pos {
	c := newCursor(p.name, p.text)
	return c.advance(offset)
}

func (p *parser) fail(offset int, format string, args ...any) {
	panic(failure{setting.Problem{Pos: p.pos(offset), Message: fmt.Sprintf(format, args...)}})
}

// at is the byte at an offset, or 0 past the end.
func (p *parser) at(i int) byte {
	if i < len(p.text) {
		return p.text[i]
	}
	return 0
}

func isBreak(c byte) bool     { return c == '\n' || c == '\r' }
func isSpace(c byte) bool     { return c == ' ' || c == '\t' }
func isFlowSign(c byte) bool  { return c == ',' || c == '[' || c == ']' || c == '{' || c == '}' }
func (p *parser) done() bool  { return p.i >= len(p.text) }
func (p *parser) column() int { return p.i - p.lineStart }

func (p *parser) blankAt(i int) bool {
	return i >= len(p.text) || isSpace(p.text[i]) || isBreak(p.text[i])
}

// sign reports whether the next byte is c with white space after it.
func (p *parser) sign(c byte) bool { return p.at(p.i) == c && p.blankAt(p.i+1) }

// markerAt reports whether the line that starts at i is --- or ....
func (p *parser) markerAt(i int) bool {
	return (strings.HasPrefix(p.text[i:], "---") || strings.HasPrefix(p.text[i:], "...")) && p.blankAt(i+3)
}

func (p *parser) documentEnds() bool { return p.done() || p.column() == 0 && p.markerAt(p.i) }

func lineEnd(text string, i int) int {
	for i < len(text) && !isBreak(text[i]) {
		i++
	}
	return i
}

func skipSpaces(text string, i int) int {
	for i < len(text) && isSpace(text[i]) {
		i++
	}
	return i
}

// afterBreak steps over the line end at i, if there is one.
func afterBreak(text string, i int) int {
	if strings.HasPrefix(text[i:], "\r\n") {
		return i + 2
	}
	return min(i+1, len(text))
}

// skip moves to the next token, past white space and comments.
func (p *parser) skip() {
	for !p.done() {
		switch c := p.text[p.i]; {
		case isSpace(c):
			p.i++
		case isBreak(c):
			p.i++
			p.lineStart, p.fresh = p.i, true
		case c == '#':
			p.i = lineEnd(p.text, p.i)
		default:
			return
		}
	}
}

// take moves to the end of a token.
func (p *parser) take(end int) { p.i, p.fresh = end, false }

// skipBlock is skip for places where indentation has meaning.
func (p *parser) skipBlock() {
	p.skip()
	if !p.fresh || p.done() {
		return
	}
	if tab := strings.IndexByte(p.text[p.lineStart:p.i], '\t'); tab >= 0 && (p.depth > 0 || !isFlowSign(p.at(p.i))) {
		p.fail(p.lineStart+tab, "this line is indented with a tab; YAML needs spaces")
	}
	p.refuseOddSpace(p.i)
}

func (p *parser) newNode() *node {
	p.count(1, p.i)
	if len(p.slab) == 0 {
		page.Yield()
		p.slab = make([]node, min(8+p.values, 1024))
	}
	n := &p.slab[0]
	p.slab = p.slab[1:]
	n.entry, n.keyEnd, n.mark = int32(p.i), int32(p.i), int32(p.i)
	return n
}

func (p *parser) count(values, offset int) {
	if p.values += values; p.values > MaxValues {
		p.fail(offset, "more than the limit of %d values, counting each alias as a copy", MaxValues)
	}
}

func (p *parser) reach(depth, offset int) {
	if p.deepest = max(p.deepest, depth); depth > MaxDepth {
		p.fail(offset, "lists and maps are nested deeper than the limit of %d", MaxDepth)
	}
}

// open starts a list or map, and returns what close needs.
func (p *parser) open(n *node, form setting.Form, s style) (base int) {
	n.form, n.style, n.start, n.spread = form, s, int32(p.i), s == block
	p.depth++
	p.reach(p.depth, p.i)
	return len(p.stack)
}

func (p *parser) close(n *node, base, end int) {
	p.depth--
	n.kids = append([]*node(nil), p.stack[base:]...)
	p.stack = p.stack[:base]
	n.end = int32(end)
	for _, kid := range n.kids {
		n.linked = n.linked || kid.linked || kid.merge
		if kid.merge && !mergeable(kid) {
			p.fail(int(kid.start), "<< takes a map or a list of maps, such as <<: *name")
		}
	}
	if n.form == setting.IsMap {
		p.refuseRepeats(n.kids)
	}
}

func (p *parser) refuseRepeats(kids []*node) {
	const few = 16 // up to here, comparing all pairs beats a hash table
	var seen map[string]*node
	if len(kids) > few {
		seen = make(map[string]*node, len(kids))
	}
	for i, kid := range kids {
		first := seen[kid.key]
		if seen != nil {
			seen[kid.key] = kid
		}
		for j := 0; seen == nil && j < i; j++ {
			if kids[j].key == kid.key {
				first = kids[j]
			}
		}
		if first != nil {
			p.fail(int(kid.entry), "duplicate key %s: it is already set on line %d", excerpt(kid.key), p.pos(int(first.entry)).Line)
		}
	}
}

func (p *parser) document() *node {
	p.fresh = true
	for p.skip(); p.column() == 0 && p.at(p.i) == '%'; p.skip() {
		if !strings.HasPrefix(p.text[p.i:], "%YAML") && !strings.HasPrefix(p.text[p.i:], "%TAG") {
			p.unexpected()
		}
		p.i = lineEnd(p.text, p.i)
	}
	if p.documentEnds() && p.at(p.i) == '-' {
		p.take(p.i + 3)
	} else {
		p.i, p.lineStart = 0, 0
	}
	root := p.newNode()
	p.blockValue(root, -1, !p.fresh)
	if p.skipBlock(); !p.documentEnds() {
		p.misplaced()
	}
	for marker := p.i; !p.done(); {
		p.take(p.i + 3)
		if p.skip(); !p.documentEnds() {
			p.fail(marker, "a second document starts here; a file holds one, so remove this line or split the file")
		}
	}
	return root
}

// blockValue reads what follows a colon (afterKey) or dash at column indent.
func (p *parser) blockValue(n *node, indent int, afterKey bool) {
	absent := func() bool {
		// A list may sit at the same column as its key.
		return p.documentEnds() || p.fresh && p.column() <= indent && (!afterKey || p.column() != indent || !p.sign('-'))
	}
	var props properties
	end := p.i
	for p.skipBlock(); !absent() && p.property(n, &props); p.skipBlock() {
		end = p.i
	}
	mayNest := p.fresh || !afterKey && end == int(n.mark)
	switch c := p.at(p.i); {
	case absent():
		n.start, n.end = int32(end), int32(end)
	case p.sign('-'):
		if !mayNest {
			p.fail(p.i, "a list with dashes starts on a new line; if this is text, put it in quotes")
		}
		p.blockList(n)
	case c == '|' || c == '>':
		p.blockText(n, indent)
	case p.keyAhead(false):
		if !mayNest {
			p.misplacedKey(end != int(n.mark) && !afterKey)
		}
		p.blockMap(n)
	default:
		p.inline(n, indent, false)
		p.endOfLine(n)
	}
	p.finish(n, props)
}

func (p *parser) blockList(n *node) {
	column := p.column()
	base := p.open(n, setting.IsList, block)
	for more := true; more; more = p.continues(column) && p.sign('-') {
		kid := p.newNode()
		p.take(p.i + 1)
		kid.mark = int32(p.i)
		p.blockValue(kid, column, false)
		p.stack = append(p.stack, kid)
	}
	p.closeBlock(n, base)
}

func (p *parser) blockMap(n *node) {
	column := p.column()
	base := p.open(n, setting.IsMap, block)
	for more := true; more; more = p.continues(column) {
		kid := p.newNode()
		if !p.key(kid, false) {
			p.notAKey()
		}
		p.blockValue(kid, column, true)
		p.stack = append(p.stack, kid)
	}
	p.closeBlock(n, base)
}

func (p *parser) closeBlock(n *node, base int) {
	p.close(n, base, lineEnd(p.text, int(p.stack[len(p.stack)-1].end)))
}

// continues reports whether the next line belongs to the block at a column.
func (p *parser) continues(column int) bool {
	if p.skipBlock(); p.documentEnds() {
		return false
	}
	if p.column() > column {
		p.misplaced()
	}
	return p.column() == column
}

// inline reads a value that is written the same way in block and flow style.
func (p *parser) inline(n *node, indent int, inFlow bool) {
	n.start = int32(p.i)
	switch p.at(p.i) {
	case '[':
		p.flowCollection(n, setting.IsList, ']', indent)
	case '{':
		p.flowCollection(n, setting.IsMap, '}', indent)
	case '*':
		p.alias(n)
	case '"', '\'':
		n.form, n.style = setting.IsText, quoteStyle(p.at(p.i))
		n.text = p.quoted(indent)
	default:
		n.style, n.text = plain, p.plain(indent, inFlow)
	}
	n.end = int32(p.i)
}

func (p *parser) flowCollection(n *node, form setting.Form, closer byte, indent int) {
	base := p.open(n, form, flow)
	p.take(p.i + 1)
	p.skip()
	for n.spread = p.fresh; p.at(p.i) != closer; {
		if p.documentEnds() || p.sign('-') && p.fresh {
			p.unclosed(n, closer)
		}
		kid := p.newNode()
		switch {
		case form == setting.IsMap:
			if !p.key(kid, true) {
				p.notAFlowKey(n)
			}
			p.flowValue(kid, indent)
		case p.keyAhead(true):
			p.flowPair(kid, n, indent)
		case p.at(p.i) == ',':
			p.fail(p.i, "a value is missing before this comma")
		default:
			p.flowValue(kid, indent)
		}
		p.stack = append(p.stack, kid)
		if p.skip(); p.at(p.i) == ',' {
			p.take(p.i + 1)
			p.skip()
		} else if p.at(p.i) != closer {
			p.noComma(n, kid, closer, indent)
		}
	}
	p.take(p.i + 1)
	p.close(n, base, p.i)
}

func (p *parser) flowPair(n, list *node, indent int) {
	if p.fresh && p.column() <= indent {
		p.unclosed(list, ']')
	}
	base := p.open(n, setting.IsMap, pair)
	kid := p.newNode()
	p.key(kid, true)
	p.flowValue(kid, indent)
	p.stack = append(p.stack, kid)
	p.close(n, base, int(kid.end))
}

func (p *parser) flowValue(n *node, indent int) {
	var props properties
	end := p.i
	for p.skip(); p.property(n, &props); p.skip() {
		end = p.i
	}
	if c := p.at(p.i); c == ',' || c == ']' || c == '}' || p.documentEnds() {
		n.start, n.end = int32(end), int32(end)
	} else {
		p.inline(n, indent, true)
	}
	p.finish(n, props)
}

// scanKey finds the end of a key at the next token, and its colon or -1.
func (p *parser) scanKey(inFlow bool) (end, colon int) {
	quoted := p.at(p.i) == '"' || p.at(p.i) == '\''
	switch {
	case quoted:
		end = p.quoteEnd()
	case p.plainStarts(inFlow):
		end = p.plainEnd(p.i, inFlow)
	}
	if end <= p.i {
		return 0, -1
	}
	colon = skipSpaces(p.text, end)
	for inFlow && quoted && colon < len(p.text) && p.blankAt(colon) {
		colon++ // JSON allows a line end here
	}
	if p.at(colon) != ':' || !inFlow && !p.blankAt(colon+1) {
		return end, -1
	}
	return end, colon
}

func (p *parser) keyAhead(inFlow bool) bool {
	_, colon := p.scanKey(inFlow)
	return colon >= 0
}

// key reads a key and its colon, if that is what comes next.
func (p *parser) key(n *node, inFlow bool) bool {
	end, colon := p.scanKey(inFlow)
	if colon < 0 {
		return false
	}
	if c := p.at(p.i); c == '"' || c == '\'' {
		n.key = p.quoted(-1)
	} else {
		n.key = p.text[p.i:end]
		n.merge = n.key == "<<"
		p.refusePasted(p.i, end)
	}
	p.take(colon + 1)
	n.keyEnd, n.mark = int32(end), int32(p.i)
	return true
}
