package project

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"sightline/internal/atomicfile"
	"sightline/internal/textfile"
	"sightline/sandbox/replay"
)

// AcceptedName is the file, in a project's folder, that holds the results which later ones are compared with.
const AcceptedName = "sightline-results.json"

// Accepted reads a folder's accepted results. If it has none, the error wraps fs.ErrNotExist.
func Accepted(folder string) (*Report, error) {
	const largest = 256 << 20
	path := filepath.Join(folder, AcceptedName)
	raw, err := textfile.Read(path, largest)
	if err != nil {
		return nil, err
	}
	text, _, err := textfile.Decode(path, raw)
	if err != nil {
		return nil, err
	}
	report := &Report{}
	if err := json.Unmarshal([]byte(text), report); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	if report.Version != reportVersion {
		return nil, fmt.Errorf("%s does not hold results in version %d, which this build reads", path, reportVersion)
	}
	return report, nil
}

// Accept makes the report what later results are compared with.
func (r *Report) Accept(folder string) error {
	var text bytes.Buffer
	out := json.NewEncoder(&text)
	out.SetEscapeHTML(false)
	out.SetIndent("", "  ")
	if err := out.Encode(r); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(folder, AcceptedName), text.Bytes())
}

// Difference is how one result differs from an earlier one.
type Difference struct {
	File    string `json:"file"`
	Variant string `json:"variant,omitempty"`
	// Note is set when the two can't be compared line by line: one is missing, or has a problem.
	Note     string   `json:"note,omitempty"`
	Broke    []string `json:"broke,omitempty"` // checks, by name
	Mended   []string `json:"mended,omitempty"`
	Added    []string `json:"added,omitempty"` // and passing
	Removed  []string `json:"removed,omitempty"`
	Outcomes []string `json:"outcomes,omitempty"` // such as "gus: combat at 4.2 s -> never"
}

// Title returns the file's name, with its variant.
func (d Difference) Title() string { return Title(d.File, d.Variant) }

// Lines returns what differs, a phrase each.
func (d Difference) Lines() (lines []string) {
	add := func(prefix string, names ...string) {
		for _, name := range names {
			lines = append(lines, prefix+name)
		}
	}
	if d.Note != "" {
		add("", d.Note)
	}
	add("now fails: ", d.Broke...)
	add("now passes: ", d.Mended...)
	add("new check: ", d.Added...)
	add("check removed: ", d.Removed...)
	add("", d.Outcomes...)
	return lines
}

// Compare lists the results whose checks or outcomes differ, in the order of after, and then those that are gone.
func Compare(before, after *Report) []Difference {
	differences := []Difference{}
	for _, now := range after.Results {
		d := Difference{File: now.File, Variant: now.Variant, Note: "new: " + now.Summary()}
		if was, known := before.find(now); known {
			d = compare(was, now)
		}
		if len(d.Lines()) > 0 {
			differences = append(differences, d)
		}
	}
	for _, was := range before.Results {
		// A level that does not load has one result, which speaks for its variants too.
		whole, _ := after.find(Result{File: was.File})
		if _, kept := after.find(was); !kept && whole.Problem == "" {
			differences = append(differences, Difference{File: was.File, Variant: was.Variant, Note: "it is gone"})
		}
	}
	return differences
}

func (r *Report) find(like Result) (Result, bool) {
	i := slices.IndexFunc(r.Results, func(other Result) bool { return other.File == like.File && other.Variant == like.Variant })
	if i < 0 {
		return Result{}, false
	}
	return r.Results[i], true
}

func compare(was, now Result) Difference {
	d := Difference{File: now.File, Variant: now.Variant}
	switch {
	case was.Problem != "" && now.Problem != "":
		return d
	case now.Problem != "":
		d.Note = "now has a problem: " + now.Problem
		return d
	case was.Problem != "":
		d.Note = "its problem is gone: " + now.Summary()
		return d
	}
	passed := map[string]bool{}
	for _, line := range was.Checks {
		passed[line.Name] = line.Passed
	}
	for _, line := range now.Checks {
		switch did, known := passed[line.Name]; {
		case !line.Passed && (did || !known):
			d.Broke = append(d.Broke, line.Name)
		case !known:
			d.Added = append(d.Added, line.Name)
		case line.Passed && !did:
			d.Mended = append(d.Mended, line.Name)
		}
		delete(passed, line.Name)
	}
	for _, line := range was.Checks {
		if _, left := passed[line.Name]; left {
			d.Removed = append(d.Removed, line.Name)
		}
	}
	for _, outcome := range replay.CompareFirsts(was.Outcomes, now.Outcomes) {
		d.Outcomes = append(d.Outcomes, outcome.String())
	}
	return d
}
