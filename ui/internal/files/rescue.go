package files

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sightline/ai"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// An autosave is NAME.json in the store. The window that writes it holds the lock of
// NAME.lock, so another can tell whether that window is still open.
const autosaveExt, lockExt = ".json", ".lock"

// autosave is unsaved work.
type autosave struct {
	Name   string `json:"name"` // of the document
	Placed bool   `json:"placed"`
	Text   []byte `json:"text"`
	// Includes are the included files that have unsaved edits, by path.
	Includes map[string][]byte `json:"includes,omitempty"`
	// Scripts are those of the trusted recording that the scene came out of.
	Scripts map[string]string `json:"scripts,omitempty"`
	// Dropped are the files that it reads, in a browser.
	Dropped map[string][]byte `json:"dropped"`
	When    time.Time         `json:"when"`

	stem string // its path, less the extension
}

// rescue keeps this window's work safe, and offers what other windows left.
type rescue struct {
	stem    string // of this window's autosave, while it has one
	unlock  func()
	doc     *scenes.Document // and its version, as last autosaved
	version int
	trouble error

	lostWork []autosave
	lostRuns []replay.Leftover
	opened   []replay.Leftover // which go when the user quits
}

// autosave writes the unsaved work, if it has changed, or removes the autosave if there is none.
func (f *files) autosave() {
	r, doc := &f.rescue, f.doc()
	switch {
	case f.home.Autosave == "":
	case !f.modified():
		r.forget()
	case r.doc != doc || r.version != doc.Version():
		name := doc.Name()
		if f.downloaded.name != "" && !doc.IsShipped() { // a shipped scene finds its scripts by its name
			name = f.downloaded.name
		}
		if abs, err := filepath.Abs(name); err == nil && !doc.IsShipped() && !desk.InBrowser {
			name = abs
		}
		r.doc, r.version = doc, doc.Version()
		work := autosave{Name: name, Placed: f.placed, Text: doc.Bytes(), Includes: doc.UnsavedIncludes(), When: time.Now()}
		if f.pile != nil {
			work.Dropped = f.pile.needed()
		}
		if f.carried != nil && f.carried.trusted {
			work.Scripts = f.carried.texts
		}
		r.trouble = r.write(f.home.Autosave, work)
	}
}

func (r *rescue) write(folder string, work autosave) (err error) {
	if r.stem == "" {
		stem := filepath.Join(folder, "work-"+rand.Text()[:10])
		if r.unlock, err = storeLock(stem + lockExt); err != nil {
			return err
		}
		r.stem = stem
	}
	raw, err := json.Marshal(work)
	if err != nil {
		return err
	}
	return storeWrite(r.stem+autosaveExt, raw)
}

// forget removes this window's autosave. One that stays behind is only offered once too often.
func (r *rescue) forget() {
	if r.stem != "" {
		r.unlock()
		_ = discard(r.stem)
	}
	r.stem, r.doc, r.trouble = "", nil, nil
}

func discard(stem string) error {
	_ = storeRemove(stem + lockExt) // it is empty, and may be gone already
	return storeRemove(stem + autosaveExt)
}

func (f *files) closeRescue() {
	r := &f.rescue
	if !f.Slots.Quit {
		// The window was closed from outside, with no chance to ask.
		_ = f.Stage.End()
		f.autosave()
		if r.stem != "" {
			r.unlock()
		}
		return
	}
	r.forget()
	for _, run := range r.opened {
		_ = run.Discard() // it would only be offered again
	}
}

// findLost looks for what windows that crashed have left. What cannot be read is not offered.
func (f *files) findLost() {
	r := &f.rescue
	if f.home.Journal != "" {
		r.lostRuns, _ = replay.Leftovers(f.home.Journal)
	}
	if f.home.Autosave == "" {
		return
	}
	for _, path := range storeList(f.home.Autosave) {
		if stem, ok := strings.CutSuffix(path, autosaveExt); ok && !storeLocked(stem+lockExt) {
			if work, err := readAutosave(stem); err == nil {
				r.lostWork = append(r.lostWork, work)
			}
		}
	}
	slices.SortFunc(r.lostWork, func(a, b autosave) int { return b.When.Compare(a.When) })
}

func readAutosave(stem string) (work autosave, err error) {
	const largest = 128 << 20
	raw, err := storeRead(stem+autosaveExt, largest)
	if err != nil {
		return work, err
	}
	// An autosave of the first release does not say when it was written.
	work.stem, work.When = stem, stampsOf([]string{stem + autosaveExt})[stem+autosaveExt].written
	if err = json.Unmarshal(raw, &work); err == nil && len(work.Text) == 0 {
		err = errors.New("it is empty")
	}
	return work, err
}

const whenFormat = "2 Jan, 15:04"

// lostBanners offers the newest lost work and the newest lost run. The next shows once that is dealt with.
func (f *files) lostBanners() (banners []desk.Banner) {
	r := &f.rescue
	if r.trouble != nil {
		banners = append(banners, desk.Banner{Name: "Autosave", Severity: imui.Warning, Text: "Autosave is not working, so save often: " + desk.Brief(r.trouble)})
	}
	if len(r.lostWork) > 0 {
		work := r.lostWork[0]
		drop := func() {
			r.lostWork = r.lostWork[1:]
			f.Report(discard(work.stem))
		}
		banners = append(banners, desk.Banner{Name: "Lost work", Severity: imui.Info,
			Text: fmt.Sprintf("%s had unsaved changes when Sightline closed (%s).",
				filepath.Base(strings.TrimPrefix(work.Name, "shipped:")), work.When.Format(whenFormat)),
			Choices: []desk.Choice{{Name: "Recover", Run: func() { f.recover(work, drop) }}, {Name: "Discard", Run: drop}}})
	}
	if len(r.lostRuns) > 0 {
		run := r.lostRuns[0]
		banners = append(banners, desk.Banner{Name: "Lost run", Severity: imui.Info,
			Text: fmt.Sprintf("A run of %s was cut short after %.1f s (%s).", cmp.Or(run.Scene, "a scene"), ai.Seconds(run.Last), run.Time.Format(whenFormat)),
			Choices: []desk.Choice{
				{Name: "Open", Run: func() {
					r.lostRuns = r.lostRuns[1:]
					f.open(run.Path)
				}},
				{Name: "Discard", Run: func() {
					r.lostRuns = r.lostRuns[1:]
					f.Report(run.Discard())
				}}}})
	}
	return banners
}

// layOver gives a document the work's texts, as one undo step.
func (work autosave) layOver(doc *scenes.Document) error {
	doc.Begin("Reload")
	defer doc.End()
	err := doc.Replace(work.Text)
	for path, text := range work.Includes {
		err = errors.Join(err, doc.ReplaceInclude(path, text))
	}
	return err
}

// recover lays lost work over its file as an undo step, and calls done once this window's autosave has it.
func (f *files) recover(work autosave, done func()) {
	var doc *scenes.Document
	if work.Placed {
		doc, _ = scenes.OpenDocument(work.Name) // if it is gone or broken, the work stands alone
	} else if strings.HasPrefix(work.Name, "shipped:") {
		doc, _ = scenes.OpenShipped(work.Name)
	}
	placed := work.Placed && doc != nil
	var err error
	if doc == nil {
		doc, err = scenes.ParseDocument(work.Name, []byte(emptyScene))
	}
	if f.Report(err) && f.Report(work.layOver(doc)) {
		f.leave(func() {
			opened := &Opened{path: work.Name, placed: placed}
			var read func(name string) ([]byte, error)
			if len(work.Scripts) > 0 {
				opened.scripts = &carried{texts: work.Scripts, trusted: true}
				read = opened.scripts.read
			} else if work.Dropped != nil {
				opened.pile = &pile{texts: work.Dropped}
				read = opened.pile.read
			}
			opened.Draft = model.NewDraftWith(doc, nil, read)
			f.show(opened)
			if f.autosave(); f.rescue.trouble == nil {
				done()
			}
		})
	}
}
