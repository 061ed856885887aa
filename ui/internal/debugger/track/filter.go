package track

import (
	"slices"
	"strings"

	"sightline/ai/event"
	"sightline/sandbox"
	"sightline/scenes"
)

// Query says which events to list.
type Query struct {
	Text    string   // each of its words must be part of a name or of the event's wording, in any case
	Hidden  uint64   // a bit for each kind that is left out
	Objects []string // if any, the event must be about one of these
	// Heeded are the objects whose jumps and landings, and what their footing probes find, are listed. Those of others
	// are listed only for a Text.
	Heeded []string
}

// Filter keeps the events that match a query, as a log grows. The zero value is ready.
type Filter struct {
	log        *Log
	query      Query
	hideAllies bool // as the log had it
	terms      []term
	about      []bool // by word
	heeded     []bool
	rows       []int32
	next       int // the first event not yet tested
}

// term is one word of a query, and what it is found in.
type term struct {
	text  string
	kinds uint64
	words []bool
}

// Rows returns the indexes of the events that match, in order.
func (f *Filter) Rows(l *Log, q Query) []int32 {
	if f.log != l || f.hideAllies != l.hideAllies || f.query.Text != q.Text || f.query.Hidden != q.Hidden || !slices.Equal(f.query.Objects, q.Objects) ||
		!slices.Equal(f.query.Heeded, q.Heeded) {
		*f = Filter{log: l, query: q, hideAllies: l.hideAllies}
		for _, text := range strings.Fields(strings.ToLower(q.Text)) {
			t := term{text: text}
			for i, name := range scenes.Detected.Options() {
				// An event with no names is its wording alone.
				if wording := (sandbox.Event{Kind: scenes.EventKind(i), Object: " ", Target: " "}).String(); strings.Contains(name+" "+wording, text) {
					t.kinds |= 1 << i
				}
			}
			f.terms = append(f.terms, t)
		}
	}
	for _, text := range l.texts[len(f.about):] {
		whole, _, _ := strings.Cut(text, "/")
		f.about = append(f.about, slices.Contains(q.Objects, whole))
		f.heeded = append(f.heeded, slices.Contains(q.Heeded, whole))
		for i := range f.terms {
			f.terms[i].words = append(f.terms[i].words, strings.Contains(strings.ToLower(text), f.terms[i].text))
		}
	}
	for ; f.next < len(l.entries); f.next++ {
		if f.matches(&l.entries[f.next]) {
			f.rows = append(f.rows, int32(f.next))
		}
	}
	return f.rows
}

func (f *Filter) matches(e *entry) bool {
	if e.allied && f.hideAllies {
		return false
	}
	if (e.kind == event.Jumped || e.kind == event.Landed || e.probing) && len(f.terms) == 0 && !f.heeded[e.words[0]] {
		return false
	}
	if f.query.Hidden>>e.kind&1 != 0 || (len(f.query.Objects) > 0 && !f.about[e.words[0]] && !f.about[e.words[1]] && !f.about[e.words[2]]) {
		return false
	}
	for _, t := range f.terms {
		if t.kinds>>e.kind&1 == 0 && !slices.ContainsFunc(e.words[:], func(w word) bool { return t.words[w] }) {
			return false
		}
	}
	return true
}
