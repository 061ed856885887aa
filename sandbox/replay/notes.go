package replay

import (
	"slices"

	"sightline/ai/setting"
)

// Bookmark is a named moment.
type Bookmark struct {
	Tick int    `json:"tick"`
	Name string `json:"name"`
	Note string `json:"note,omitempty"`
}

// Series is one value that a real game logged, at rising ticks.
type Series struct {
	Object string          `json:"object"`
	Name   string          `json:"name"`
	Ticks  []int           `json:"ticks"`
	Values []setting.Value `json:"values"` // one for each tick
}

// Bookmarks returns the bookmarks in order of tick.
func (r *Recording) Bookmarks() []Bookmark {
	r.notesMu.Lock()
	defer r.notesMu.Unlock()
	return slices.Clone(r.bookmarks)
}

// SetBookmarks replaces the bookmarks. A file has them once it is saved.
func (r *Recording) SetBookmarks(bookmarks []Bookmark) {
	r.notesMu.Lock()
	defer r.notesMu.Unlock()
	r.bookmarks = slices.SortedStableFunc(slices.Values(bookmarks), func(a, b Bookmark) int { return a.Tick - b.Tick })
	r.recorder.notesChanged()
}

// Logged returns what a real game logged. Do not change it.
func (r *Recording) Logged() []Series {
	r.notesMu.Lock()
	defer r.notesMu.Unlock()
	return r.logged
}

// SetLogged replaces what a real game logged. Do not change the series afterwards.
func (r *Recording) SetLogged(logged []Series) {
	r.notesMu.Lock()
	defer r.notesMu.Unlock()
	r.logged = slices.Clone(logged)
	r.recorder.loggedChanged()
}

// notesBetween returns the bookmarks and logged values of a range of ticks. A
// series keeps the value that stands at the start of it.
func (r *Recording) notesBetween(from, to int) (bookmarks []Bookmark, logged []Series) {
	for _, s := range r.Logged() {
		ticks := s.Ticks[:min(len(s.Ticks), len(s.Values))]
		start, _ := slices.BinarySearch(ticks, from+1)
		end, _ := slices.BinarySearch(ticks, to+1)
		start = max(start-1, 0)
		if start < end {
			s.Ticks, s.Values = s.Ticks[start:end], s.Values[start:end]
			logged = append(logged, s)
		}
	}
	return slices.DeleteFunc(r.Bookmarks(), func(b Bookmark) bool { return b.Tick < from || b.Tick > to }), logged
}
