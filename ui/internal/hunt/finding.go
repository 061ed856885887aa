package hunt

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/hunt/internal/detect"
)

// BookmarkPrefix starts the name of the bookmark at a finding's moment.
const BookmarkPrefix = "Hunt: "

// Finding is one fault, which its own recording shows.
type Finding struct {
	Rank     int      `json:"rank,omitempty"` // from 1; an accepted one has none
	Kind     string   `json:"kind"`
	Cause    string   `json:"cause"`
	Sentence string   `json:"sentence"`
	Object   string   `json:"object"` // the agent
	Sensor   string   `json:"sensor,omitempty"`
	Target   string   `json:"target,omitempty"`
	Position geom.Vec `json:"position"`
	Time     float64  `json:"time"` // seconds
	Tick     int      `json:"tick"`
	// Recording is a name for the recording's file, which no other finding of the hunt has.
	Recording string `json:"recording"`

	File    string `json:"file"`
	Variant string `json:"variant,omitempty"`
	// Objects are all the agents that show the fault, and Subjects the places in [Report.Files] of all that do.
	Objects  []string `json:"objects"`
	Subjects []int    `json:"files"`

	Mend *Mend `json:"mend,omitempty"`
	// Reason is why the scene accepts it. Otherwise, Entries are what to add to hunt.accept, each with a reason.
	Reason  string          `json:"reason,omitempty"`
	Entries []setting.Value `json:"accept,omitempty"`

	// Keys and Order are for [Merge], and only a shard has them.
	Keys  []string `json:"keys,omitempty"`
	Order []int    `json:"order,omitempty"`

	// Run is the recording. A report that was read has none.
	Run *replay.Recording `json:"-"`

	sightings []detect.Sighting
}

// Mend is a change with which a finding's run was played again, and did not show the fault.
type Mend struct {
	Set    []string      `json:"set"` // each as for --set
	Change replay.Change `json:"-"`
}

func newMend(change replay.Change) *Mend {
	m := &Mend{Change: change}
	for _, c := range change.Set {
		m.Set = append(m.Set, c.Name+"="+c.Value.String())
	}
	return m
}

func (m *Mend) String() string { return strings.Join(m.Set, " and ") }

var unfit = regexp.MustCompile(`[^\pL\pN_]+`)

// FileName returns some words as the start of a file's name.
func FileName(words ...string) string {
	const longest = 40 // characters of one word
	var parts []string
	for _, word := range words {
		if letters := []rune(strings.Trim(unfit.ReplaceAllString(word, "-"), "-")); len(letters) > 0 {
			parts = append(parts, string(letters[:min(len(letters), longest)]))
		}
	}
	return strings.Join(parts, "-")
}

// newFinding makes a finding of all the sightings of one cause. shown is what the recording of one of them shows.
func newFinding(c candidate, shown detect.Sighting, run *replay.Recording, all []candidate) *Finding {
	f := &Finding{
		Kind:     shown.Cause.Word(),
		Cause:    string(shown.Cause),
		Sentence: shown.Sentence,
		Object:   shown.Object,
		Sensor:   shown.Sensor,
		Target:   shown.Target,
		Position: shown.At,
		Time:     figure.Round(ai.Seconds(shown.Tick), 4),
		Tick:     shown.Tick,
		File:     c.subject.Name,
		Variant:  c.subject.Variant,
		Order:    c.order(),
		Run:      run,
	}
	stem := strings.TrimSuffix(filepath.Base(f.File), filepath.Ext(f.File))
	digest := sha256.Sum256(fmt.Append(nil, c.keys, c.Object, c.index, c.run))
	f.Recording = fmt.Sprintf("%s-%x.slr", FileName(stem, f.Kind, f.Object), digest[:3])
	run.SetBookmarks(append(run.Bookmarks(), replay.Bookmark{Tick: f.Tick, Name: BookmarkPrefix + f.Kind, Note: f.Sentence}))
	if c.accepted >= 0 {
		f.Reason = c.subject.rules().Accept[c.accepted].Reason
	}
	for _, other := range append([]candidate{{job: c.job, Sighting: shown}}, all...) {
		f.Objects, f.Subjects, f.Keys = append(f.Objects, other.Object), append(f.Subjects, other.index), append(f.Keys, other.keys...)
		f.sightings = append(f.sightings, other.Sighting)
		if c.accepted < 0 {
			f.Entries = append(f.Entries, entryOf(other.Pattern))
		}
	}
	f.tidy()
	return f
}

func (f *Finding) tidy() {
	f.Objects, f.Subjects, f.Keys = distinct(f.Objects), distinct(f.Subjects), distinct(f.Keys)
	slices.SortFunc(f.Entries, func(a, b setting.Value) int { return strings.Compare(a.String(), b.String()) })
	f.Entries = slices.CompactFunc(f.Entries, setting.Value.Equal)
}

func distinct[T string | int](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}

// entryOf writes an accepted finding as a scene does, without its reason.
func entryOf(a scenes.Accepted) setting.Value {
	v := setting.MapValue(setting.Entry{Key: "kind", Value: setting.TextValue(a.Kind.Options()[a.Kind])})
	if a.Object != "" {
		v = v.With([]string{"object"}, setting.TextValue(a.Object))
	}
	if len(a.About) > 0 {
		var about []setting.Value
		for _, name := range a.About {
			about = append(about, setting.TextValue(name))
		}
		v = v.With([]string{"about"}, setting.ListValue(about...))
	}
	if a.At != nil {
		v = v.With([]string{"at"}, setting.VecValue(*a.At))
	}
	return v
}

// ReasonIn returns why some rules accept the finding, or "" if they do not accept all that it stands for.
func (f *Finding) ReasonIn(rules *scenes.Hunt) (reason string) {
	for _, s := range f.sightings {
		i := slices.IndexFunc(rules.Accept, s.Fits)
		if i < 0 {
			return ""
		}
		reason = cmp.Or(reason, rules.Accept[i].Reason, "no reason is given")
	}
	return reason
}

// Others names the other agents that show the fault, or is "" if there are none.
func (f *Finding) Others() string {
	return Brief(slices.DeleteFunc(slices.Clone(f.Objects), func(id string) bool { return id == f.Object }))
}

// Brief lists the first few of some names.
func Brief(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// Accept adds the finding to a scene's hunt.accept, with a reason.
func (f *Finding) Accept(d *scenes.Document, reason string) (err error) {
	path := []string{"hunt", "accept"}
	var added []scenes.Accepted
	for _, s := range f.sightings {
		if err != nil || slices.ContainsFunc(added, s.Fits) {
			continue
		}
		added = append(added, s.Pattern)
		entry := entryOf(s.Pattern).With([]string{"reason"}, setting.TextValue(reason))
		switch list, _ := d.Value().Get(path...); list.Form {
		case setting.IsList:
			err = d.Insert(path, len(list.List), entry)
		case setting.IsMap:
			err = d.Set(path, setting.ListValue(list, entry))
		default:
			err = d.Set(path, setting.ListValue(entry))
		}
	}
	return err
}
