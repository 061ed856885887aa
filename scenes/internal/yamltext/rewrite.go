package yamltext

import (
	"strconv"
	"strings"

	"sightline/ai/setting"
)

// rewriter goes through a tree in order and writes the text for a wanted value,
// copying the source wherever that still means the right thing.
type rewriter struct {
	writer
	intent
	src string
	// anchors holds what each name means in the text written so far. An alias is
	// kept only if that is what is wanted, so an edit never leaks into another use.
	anchors map[string]setting.Value
	// cautious gives up layouts whose meaning depends on the lines around them.
	cautious bool
}

// place is what surrounds the value being rewritten.
type place struct {
	spot
	inFlow   bool
	afterKey bool
	ownLine  bool   // its entry starts a line
	onPath   bool   // the way here is the start of the intent's path
	cut      *cut   // what a deletion takes out of it
	shaken   bool   // entries around it come, go or move
	tail     string // the rest of its line in block style, to be written after it
}

func (t *Tree) rewritten(want setting.Value, in intent, cautious bool) string {
	r := rewriter{intent: in, src: t.text, anchors: map[string]setting.Value{}, cautious: cautious}
	r.writer = writer{habits: t.habits(), out: make([]byte, 0, len(t.text)+256)}
	r.put(t.text[:t.root.mark])
	r.value(t.root, &t.value, &want, place{onPath: true, cut: in.cuts})
	r.put(t.text[t.root.end:])
	return string(r.out)
}

// value writes what takes the place of the source from n's mark to its end.
func (r *rewriter) value(n *node, old, want *setting.Value, at place) {
	requote := r.cautious && at.shaken
	switch {
	case n.style == alias:
		r.alias(n, *want, at)
	case !n.linked && !at.onPath && !requote && same(old, want):
		r.keep(n, at)
	case len(n.kids) > 0 && n.form == want.Form && (n.style == flow || n.style == block && size(*want) > 0):
		r.collection(n, old, want, at)
	case same(old, want) && (n.style != pair || !n.linked) && (n.style != blockText || !requote):
		r.keep(n, at)
	default:
		r.replace(n, *want, at)
	}
	if n.anchor != 0 {
		r.anchors[nameAt(r.src, int(n.anchor))] = *want
	}
}

func (r *rewriter) keep(n *node, at place) { r.put(r.src[n.mark:n.end], at.tail) }

// alias stays if it can, else becomes a map that overrides it, else is written out.
func (r *rewriter) alias(n *node, want setting.Value, at place) {
	named, known := r.anchors[n.text]
	if known && same(&named, &want) {
		r.keep(n, at)
		return
	}
	var own []int
	kept := isMap(named) && len(named.Map) <= len(want.Map)
	for i := 0; kept && i < len(want.Map); i++ {
		inherits := i < len(named.Map)
		kept = !inherits || named.Map[i].Key == want.Map[i].Key
		if !inherits || !same(&named.Map[i].Value, &want.Map[i].Value) {
			own = append(own, i)
		}
	}
	if !kept || len(own) == len(want.Map) {
		r.replace(n, want, at)
		return
	}
	r.put(r.src[n.mark:n.start], "{", r.pad, "<<: *", n.text)
	for _, i := range own {
		r.put(",", r.comma)
		r.flowEntry(want, i, spot{}, false)
	}
	r.put(r.pad, "}", at.tail)
}

// replace writes want afresh, keeping n's anchor, its quoting and the comments before it.
func (r *rewriter) replace(n *node, want setting.Value, at place) {
	before, source := r.src[n.mark:n.start], r.src[n.start:n.end]
	empty := n.style == flow && len(n.kids) == 0
	mayOpen := (empty || n.style != flow && n.style != alias) && !r.cautious
	switch {
	case empty && n.form == want.Form && hasComment(source):
		r.put(before)
		r.inline(want)
		r.out = r.out[:len(r.out)-1]
		r.put(" ", strings.TrimLeft(source[1:], " "), at.tail)
	case at.depth == 0:
		r.replaceRoot(n, want, mayOpen)
	case n.tagged || n.style == omitted || n.style == block || n.style == blockText || empty && hasComment(source) ||
		mayOpen && at.afterKey && !at.inFlow && r.spreads(want, at.spot):
		r.replaceWithLead(n, want, at, mayOpen)
	default:
		if before == "" && at.afterKey && !r.json {
			before = " "
		}
		if r.put(before); mayOpen && at.inFlow && at.afterKey && at.ownLine && size(want) > 0 {
			r.spreadFlow(want, at.spot)
		} else {
			r.scalarOrFlow(want, n.style, at.inFlow)
		}
		r.put(spaced(at.tail))
	}
}

func (r *rewriter) replaceRoot(n *node, want setting.Value, mayOpen bool) {
	before := r.src[n.mark:n.start]
	if n.tagged {
		before = commentsOf(before, r.newline) + r.newline
	}
	r.put(before)
	switch {
	case mayOpen && r.json:
		r.spreadFlow(want, spot{})
	case mayOpen && size(want) > 0:
		r.block(want, indentOf(r.src, int(n.start)), spot{})
	default:
		r.inline(want)
		r.put(r.commentsLeft(n, want))
	}
}

// commentsLeft returns the comment lines between the entries of a block that is being emptied.
func (r *rewriter) commentsLeft(n *node, want setting.Value) string {
	if n.style != block || n.form != want.Form || size(want) > 0 {
		return ""
	}
	var between strings.Builder
	for _, s := range r.layoutOf(n).slots[1:] {
		between.WriteString(s.gap + s.head)
	}
	return commentsOf(between.String(), r.newline)
}

// replaceWithLead also writes anew what lies between the colon or dash and the value.
func (r *rewriter) replaceWithLead(n *node, want setting.Value, at place, mayOpen bool) {
	before := r.src[n.mark:n.start]
	if n.style == blockText {
		before += r.src[n.start:lineEnd(r.src, int(n.start))]
	} else if n.style == flow && len(n.kids) == 0 {
		before += r.src[n.start:n.end]
	}
	if n.anchor != 0 {
		r.put(" &", nameAt(r.src, int(n.anchor)))
	}
	comments := at.tail + commentsOf(before, r.newline) + r.commentsLeft(n, want)
	switch {
	case at.inFlow:
		if comments != "" {
			r.put(comments, r.newline, at.indent, r.step)
		}
		r.put(" ")
		r.inline(want)
	case n.style == blockText && mayOpen && r.literal(n, want, at, comments):
	case at.afterKey && mayOpen:
		r.underKey(want, at.spot, spaced(comments))
	default:
		r.put(" ")
		r.scalarOrFlow(want, plain, false)
		r.put(spaced(comments))
	}
}

// literal writes text under a |, if that can hold it, and reports whether it could.
func (r *rewriter) literal(n *node, want setting.Value, at place, comment string) bool {
	body, ends := strings.CutSuffix(want.Text, "\n")
	if want.Form != setting.IsText || body == "" || body != strings.TrimSpace(body) ||
		!printable(strings.ReplaceAll(body, "\n", "")) || strings.ContainsAny(comment, "\r\n") {
		return false
	}
	indent := at.indent + r.step
	if content := strings.TrimLeft(r.src[lineEnd(r.src, int(n.start)):n.end], " \r\n"); content != "" {
		indent = indentOf(r.src, int(n.end)-len(content))
	}
	if r.put(" |"); !ends {
		r.put("-")
	}
	r.put(comment)
	for line := range strings.SplitSeq(body, "\n") {
		if r.put(r.newline); line != "" {
			r.put(indent, line)
		}
	}
	return true
}

// commentsOf keeps only the comments of text that holds no values. Each stays
// on the first line or on one of its own, as it was.
func commentsOf(text, newline string) string {
	var kept strings.Builder
	for start := 0; start < len(text); {
		end := lineEnd(text, start)
		if hash := strings.IndexByte(text[start:end], '#'); hash >= 0 {
			if start > 0 {
				kept.WriteString(newline)
			}
			kept.WriteString(text[start+len(strings.TrimRight(text[start:start+hash], " \t")) : end])
		}
		start = afterBreak(text, end)
	}
	return kept.String()
}

// collection rewrites a list or map that stays one.
func (r *rewriter) collection(n *node, old, want *setting.Value, at place) {
	steps := r.plan(n, old, want, at)
	at.model = n
	if n.spread {
		at.indent = indentOf(r.src, int(n.kids[0].entry))
	}
	if n.style == block {
		at.indent = spaces(columnOf(r.src, int(n.start)))
	}
	if reorders(steps, len(n.kids)) {
		at.shaken = true
		r.rearranged(n, steps, *want, at)
		r.put(at.tail)
		return
	}
	done := int(n.mark)
	for _, s := range steps {
		kid := n.kids[s.kid]
		r.put(r.src[done:kid.entry])
		if done = int(kid.end); n.style == block {
			done = lineEnd(r.src, done)
		}
		r.entry(n, s, want, &at, r.src[kid.end:done])
	}
	r.put(r.src[done:n.end], at.tail)
}

// entry rewrites an entry that parent has already; outer is the place of parent.
func (r *rewriter) entry(parent *node, s step, whole *setting.Value, outer *place, tail string) {
	kid := parent.kids[s.kid]
	onPath := outer.onPath && outer.depth < len(r.path) && r.path[outer.depth] == kid.key
	if outer.onPath && outer.depth < len(r.path) && !isMapNode(parent) {
		i, err := strconv.Atoi(r.path[outer.depth])
		onPath = err == nil && i == s.kid
	}
	if isMapNode(parent) && s.index >= 0 && whole.Map[s.index].Key != kid.key {
		prefer := plain
		if c := r.src[kid.entry]; c == '"' || c == '\'' {
			prefer = quoteStyle(c)
		}
		r.text(whole.Map[s.index].Key, prefer, parent.style == flow)
		r.put(r.src[kid.keyEnd:kid.mark])
	} else {
		r.put(r.src[kid.entry:kid.mark])
	}
	at := place{
		spot:   spot{indent: outer.indent, depth: outer.depth + 1},
		inFlow: parent.style == flow, afterKey: isMapNode(parent), ownLine: parent.spread,
		onPath: onPath, shaken: outer.shaken, tail: tail,
	}
	if outer.cut != nil && !kid.merge {
		if at.cut = outer.cut.at(kid.key); !isMapNode(parent) {
			at.cut = outer.cut.at(strconv.Itoa(s.kid))
		}
	}
	if len(kid.kids) == 0 && s.index >= 0 && size(*s.want) > 0 {
		at.model = modelFor(parent, *whole, s.index)
	}
	r.value(kid, s.old, s.want, at)
}

// spaced keeps a comment from running into unquoted text.
func spaced(comment string) string {
	if strings.HasPrefix(comment, "#") {
		return " " + comment
	}
	return comment
}
