package yamltext

import (
	"slices"
	"strings"

	"sightline/ai/setting"
)

// slot is the text around an entry, without its comma. The head and the tail go
// where the entry goes; the gap and the lead belong to its place in the order.
type slot struct {
	gap  string // blank lines, and comments that stand apart
	head string // comment lines directly above
	lead string // a line end and indentation, or the spaces before it on a shared line
	tail string // the rest of its line
}

// layout is the text of a list or map, apart from its entries.
type layout struct {
	opening       string // from the node's mark to the first slot
	slots         []slot
	closing       string // in flow style, from the last slot to the end
	trailingComma bool
}

func hasComment(s string) bool { return strings.Contains(s, "#") }
func startsLine(s string) bool { return s != "" && isBreak(s[0]) }

// lastBreak is where the last line end of s starts, or -1.
func lastBreak(s string) int {
	i := strings.LastIndexAny(s, "\r\n")
	if i > 0 && s[i-1:i+1] == "\r\n" {
		i--
	}
	return i
}

// splitSlot divides the text between one entry's tail and the next entry.
func splitSlot(s string) slot {
	lead := lastBreak(s)
	if lead < 0 {
		return slot{lead: s}
	}
	head := lead
	for {
		above := lastBreak(s[:head])
		if above < 0 || !strings.HasPrefix(strings.TrimSpace(s[above:head]), "#") {
			return slot{gap: s[:head], head: s[head:lead], lead: s[lead:]}
		}
		head = above
	}
}

// cutComma removes the comma from the text between two flow entries.
func cutComma(s string) (rest string, found bool) {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '#':
			i = lineEnd(s, i)
		case ',':
			return strings.TrimRight(s[:i], " \t") + s[i+1:], true
		}
	}
	return s, false
}

func (r *rewriter) layoutOf(n *node) layout {
	l := layout{slots: make([]slot, len(n.kids))}
	from := n.mark
	if n.style == flow {
		from = n.start + 1
	}
	between := r.src[from:n.kids[0].entry]
	for i, kid := range n.kids {
		l.slots[i] = splitSlot(between)
		next := n.end
		if i+1 < len(n.kids) {
			next = n.kids[i+1].entry
		}
		if between = r.src[kid.end:next]; n.style == flow {
			between, l.trailingComma = cutComma(between)
		}
		if end := lineEnd(between, 0); end < len(between) || n.style == block {
			l.slots[i].tail, between = between[:end], between[end:]
		}
	}
	l.opening, l.slots[0].gap = r.src[n.mark:from]+l.slots[0].gap, ""
	l.closing = between
	return l
}

// usual is the slot for a new entry.
func (l layout) usual(comma string) slot {
	last := l.slots[len(l.slots)-1]
	if len(l.slots) == 1 && !startsLine(last.lead) {
		return slot{lead: comma}
	}
	for _, s := range l.slots[1:] {
		if s.gap == "" || hasComment(last.gap) {
			return slot{lead: last.lead}
		}
	}
	return slot{gap: last.gap, lead: last.lead} // entries are set apart by blank lines
}

// remaining gives the places that are left, in order, when the entries not in
// steps have gone. Their comment lines stay behind; those at the end are left over.
func (l layout) remaining(steps []step, usual slot) (places []slot, leftOver string) {
	stays := make([]bool, len(l.slots))
	for _, s := range steps {
		if s.kid >= 0 {
			stays[s.kid] = true
		}
	}
	var gone slot // what the entries just removed leave to the next
	var comments strings.Builder
	last := -1
	for i, s := range l.slots {
		if !stays[i] {
			if hasComment(s.gap + s.head) {
				comments.WriteString(s.gap + s.head)
			} else if gone.gap == "" {
				gone.gap = s.gap
			}
			if startsLine(s.lead) {
				gone.lead = s.lead
			} else if last >= 0 && gone.lead == "" && l.slots[last].tail == "" && hasComment(s.tail) {
				l.slots[last].tail = s.tail // the comment is about a line that is still there
			}
			continue
		}
		if !startsLine(s.lead) && gone.lead != "" {
			s.lead = gone.lead
		}
		switch {
		case comments.Len() > 0:
			s.gap = comments.String() + s.gap
		case last < 0 && !hasComment(s.gap):
			s.gap, s.lead = usual.gap, usual.lead // in case another entry is put before it
		case s.gap == "":
			s.gap = gone.gap
		}
		places, gone, last = append(places, s), slot{}, i
		comments.Reset()
	}
	return places, comments.String()
}

// rearranged writes a list or map whose entries come, go or move.
func (r *rewriter) rearranged(n *node, steps []step, want setting.Value, at place) {
	l := r.layoutOf(n)
	usual := l.usual(r.comma)
	newLine := r.newline + at.indent
	if !n.spread {
		newLine += r.step
	}
	if m := mergeIndex(n); m >= 0 && hasComment(l.slots[m].tail) && !slices.ContainsFunc(steps, func(s step) bool { return s.kid == m }) {
		// The merge key gives way to the keys it brought, and its comment is still about them.
		l.slots[m].head, l.slots[m].tail = l.slots[m].head+newLine+strings.TrimSpace(l.slots[m].tail), ""
	}
	places, leftOver := l.remaining(steps, usual)
	r.put(l.opening)
	lineFull := false // nothing more can go on the line being written
	for i, s := range steps {
		here := usual
		if s.kid >= 0 {
			here, places = places[0], places[1:]
			here.head, here.tail = l.slots[s.kid].head, l.slots[s.kid].tail
		}
		if i == 0 && !hasComment(here.gap) {
			here.gap = ""
		}
		if i == 0 && (here.gap+here.head == "" || !startsLine(here.lead)) {
			here.lead = l.slots[0].lead
		}
		if !startsLine(here.lead) && (lineFull || here.gap+here.head != "") {
			here.lead = newLine
		}
		r.put(here.gap, here.head, here.lead)
		if n.style == block {
			r.blockStep(n, s, &want, &at, here.tail)
		} else {
			r.flowStep(n, s, &want, &at, i+1 < len(steps) || l.trailingComma)
			r.put(spaced(here.tail))
		}
		lineFull = n.style == block || hasComment(here.tail)
	}
	switch r.put(leftOver); {
	case n.style == block:
	case len(steps) == 0 && !hasComment(l.opening[n.start-n.mark:]+leftOver+l.closing):
		r.out = r.out[:len(r.out)-len(l.opening)+int(n.start-n.mark)+1]
		r.put(r.src[n.end-1 : n.end])
	case !startsLine(l.closing) && (lineFull || leftOver != "" || len(steps) == 0):
		r.put(newLine, strings.TrimSpace(l.closing))
	default:
		r.put(l.closing)
	}
}

func (r *rewriter) blockStep(n *node, s step, want *setting.Value, at *place, tail string) {
	if s.kid >= 0 {
		r.entry(n, s, want, at, tail)
	} else {
		r.blockEntry(*want, s.index, at.inside(*want, s.index, at.indent))
	}
}

func (r *rewriter) flowStep(n *node, s step, want *setting.Value, at *place, comma bool) {
	if s.kid >= 0 {
		r.entry(n, s, want, at, "")
	} else {
		r.flowEntry(*want, s.index, at.inside(*want, s.index, at.indent), n.spread)
	}
	if !comma {
		return
	}
	if r.out[len(r.out)-1] == ':' {
		r.put(" ") // some readers take "key:," for text
	}
	r.put(",")
}
