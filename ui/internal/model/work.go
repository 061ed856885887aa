package model

import (
	"slices"
	"strings"

	"sightline/internal/figure"
	"sightline/sandbox/replay"
)

// work counts what was done to a run by hand. All else about a run can be made again.
type work struct{ moves, tunings, bookmarks int }

// Unsaved says what would be lost with the run, as in "your moves, 2 bookmarks". It is empty if nothing would.
func (r *Run) Unsaved() string {
	var parts []string
	if r.done.moves > r.saved.moves && r.Kind == Linked {
		parts = append(parts, "the game's moves")
	} else if r.done.moves > r.saved.moves {
		parts = append(parts, "your moves")
	}
	if n := len(r.Tuned().Paths()); r.done.tunings > r.saved.tunings && n > 0 {
		parts = append(parts, figure.Count(n, "tuned value"))
	}
	if n := len(r.rec.Bookmarks()); r.done.bookmarks > r.saved.bookmarks && n > 0 {
		parts = append(parts, figure.Count(n, "bookmark"))
	}
	return strings.Join(parts, ", ")
}

// Touch notes that the run has gained moves which can't be made again, so that it is unsaved.
func (r *Run) Touch() { r.done.moves++ }

// WaiveTuned notes that the run's tuned values need no further question. The run still has them.
func (r *Run) WaiveTuned() { r.saved.tunings = r.done.tunings }

// SetBookmark replaces the bookmark at its tick, or with keep false only removes that.
func (r *Run) SetBookmark(b replay.Bookmark, keep bool) {
	all := slices.DeleteFunc(r.rec.Bookmarks(), func(old replay.Bookmark) bool { return old.Tick == b.Tick })
	if keep {
		all = append(all, b)
	}
	r.rec.SetBookmarks(all)
	r.done.bookmarks++
}

// File returns where the run was opened from or last saved to, if anywhere.
func (r *Run) File() string { return r.file }

// SetFile says which file holds the run. No other run may write to it from then on.
func (r *Run) SetFile(path string) {
	for _, other := range r.stage.runs {
		if other.file == path {
			other.file = ""
		}
	}
	r.file = path
}

// Saving is called before the run is written to a file, and what it returns once that has
// succeeded. Work that is done in between stays unsaved, and so is that of a run whose file it was.
func (r *Run) Saving(path string) (saved func()) {
	written := r.done
	return func() {
		for _, other := range r.stage.runs {
			if other != r && other.file == path {
				other.saved = work{}
			}
		}
		r.SetFile(path)
		r.saved = work{written.moves, max(written.tunings, r.saved.tunings), written.bookmarks}
		if r.Unsaved() == "" {
			r.dropJournal()
		}
	}
}
