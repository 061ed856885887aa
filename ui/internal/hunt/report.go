package hunt

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"sightline/ai/setting"
	"sightline/ui/internal/hunt/internal/detect"
)

const format = 1

// Report is the result of a hunt, or of one shard of it.
type Report struct {
	Format int `json:"hunt"`
	// ID is a digest of the files and of what was asked. Shards of one hunt share it.
	ID     string `json:"id"`
	Seed   uint64 `json:"seed"`
	Shard  int    `json:"shard,omitempty"`
	Shards int    `json:"shards,omitempty"`
	Files  []File `json:"files"`
	// Findings are the new ones, the worst first. Accepted are those that their scenes intend.
	Findings []*Finding `json:"findings"`
	Accepted []*Finding `json:"accepted"`
	// Noticed has the first time that each player of each playtest was noticed.
	Noticed []Noticed `json:"noticed"`
}

// File is one subject of a hunt.
type File struct {
	Name    string `json:"name"`
	Variant string `json:"variant,omitempty"`
	Runs    int    `json:"runs"`
	Note    string `json:"note,omitempty"` // why no player played it
	// Unused are the places, from 0, of the entries in hunt.accept that fit nothing that was seen.
	Unused []int `json:"unused,omitempty"`
}

func (f *File) use(entry int) {
	f.Unused = slices.DeleteFunc(f.Unused, func(n int) bool { return n == entry })
}

// Noticed is where a player was first noticed, and by whom.
type Noticed struct {
	Subject int    `json:"index"` // in [Report.Files]
	File    string `json:"file"`
	Level   string `json:"level"`
	detect.Notice
}

// Runs returns how many runs the whole hunt has.
func (r *Report) Runs() (n int) {
	for _, f := range r.Files {
		n += f.Runs
	}
	return n
}

// list ranks some findings, of which any may be nil: by how bad the cause is, and then by how soon a player meets it.
func (r *Report) list(findings []*Finding) {
	findings = slices.DeleteFunc(findings, func(f *Finding) bool { return f == nil })
	slices.SortStableFunc(findings, func(a, b *Finding) int {
		return cmp.Or(cmp.Compare(detect.Cause(a.Cause).Severity(), detect.Cause(b.Cause).Severity()),
			cmp.Compare(a.Tick, b.Tick), cmp.Compare(a.Recording, b.Recording))
	})
	r.Findings, r.Accepted = []*Finding{}, []*Finding{}
	for _, f := range findings {
		if r.Shards == 0 {
			f.Keys, f.Order = nil, nil
		}
		if len(f.Entries) == 0 {
			r.Accepted = append(r.Accepted, f)
			continue
		}
		r.Findings = append(r.Findings, f)
		f.Rank = len(r.Findings)
	}
}

// Read reads a shard from its JSON.
func Read(data []byte) (*Report, error) {
	r := new(Report)
	if err := json.Unmarshal(data, r); err != nil {
		return nil, fmt.Errorf("it is not the JSON of a hunt: %w", err)
	}
	if r.Format != format {
		return nil, errors.New("it is not the JSON of a hunt, or is of a later version")
	}
	if r.Shard < 1 || r.Shard > r.Shards {
		return nil, errors.New("it is a whole hunt, and not a shard of one")
	}
	outside := func(i int) bool { return i < 0 || i >= len(r.Files) }
	for _, f := range slices.Concat(r.Findings, r.Accepted) {
		if f == nil || len(f.Keys) == 0 || len(f.Subjects) == 0 || slices.ContainsFunc(f.Subjects, outside) {
			return nil, errors.New("a finding in it is damaged")
		}
	}
	return r, nil
}

// Merge joins every shard of one hunt, in any order, into the report that the whole hunt gives.
func Merge(parts []*Report) (*Report, error) {
	parts = slices.SortedStableFunc(slices.Values(parts), func(a, b *Report) int { return cmp.Compare(a.Shard, b.Shard) })
	first := parts[0]
	r := &Report{Format: format, ID: first.ID, Seed: first.Seed, Files: first.Files, Noticed: []Noticed{}}
	var all []*Finding
	for i, part := range parts {
		switch {
		case part.ID != first.ID || part.Shards != first.Shards || len(part.Files) != len(first.Files):
			return nil, errors.New("the shards are of different hunts: their files, settings or numbers of shards differ")
		case part.Shard <= i:
			return nil, fmt.Errorf("shard %d/%d is given twice", part.Shard, part.Shards)
		case part.Shard > i+1:
			return nil, fmt.Errorf("shard %d/%d is missing", i+1, part.Shards)
		}
		all, r.Noticed = slices.Concat(all, part.Findings, part.Accepted), append(r.Noticed, part.Noticed...)
		for n := range r.Files {
			r.Files[n].Unused = slices.DeleteFunc(slices.Clone(r.Files[n].Unused), func(entry int) bool { return !slices.Contains(part.Files[n].Unused, entry) })
		}
	}
	if len(parts) < first.Shards {
		return nil, fmt.Errorf("shard %d/%d is missing", len(parts)+1, first.Shards)
	}
	slices.SortStableFunc(r.Noticed, func(a, b Noticed) int { return cmp.Compare(a.Subject, b.Subject) })
	slices.SortStableFunc(all, func(a, b *Finding) int { return slices.Compare(a.Order, b.Order) })
	var findings []*Finding
	for _, same := range group(all, func(f *Finding) []string { return f.Keys }) {
		for _, other := range same[1:] {
			same[0].absorb(other)
		}
		findings = append(findings, same[0])
	}
	r.list(findings)
	return r, nil
}

// absorb takes in another shard's finding of the same cause.
func (f *Finding) absorb(other *Finding) {
	f.Objects, f.Subjects = append(f.Objects, other.Objects...), append(f.Subjects, other.Subjects...)
	f.Entries = append(f.Entries, other.Entries...)
	f.tidy()
}

// Tally counts, for each agent, the players that it was the first to notice. The one with most comes first.
func Tally(noticed []Noticed) (counts setting.Map[int]) {
	for _, n := range noticed {
		i := slices.Index(counts.Names(), n.By)
		if i < 0 {
			i, counts = len(counts), append(counts, setting.Named[int]{Name: n.By})
		}
		counts[i].Value++
	}
	slices.SortFunc(counts, func(a, b setting.Named[int]) int {
		return cmp.Or(cmp.Compare(b.Value, a.Value), cmp.Compare(a.Name, b.Name))
	})
	return counts
}
