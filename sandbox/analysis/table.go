package analysis

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
)

const tableFormat = 1

// Table is the result of a sweep, or of one shard of it.
type Table struct {
	Format int `json:"sweep"`
	// ID is a digest of the files and of what was asked. Shards of one sweep share it.
	ID     string   `json:"id"`
	Files  []string `json:"files"`
	Axes   []Axis   `json:"axes"`
	Phases int      `json:"phases"`
	Agent  string   `json:"agent,omitempty"`
	Pinned bool     `json:"pinned"`
	Shard  int      `json:"shard,omitempty"`
	Shards int      `json:"shards,omitempty"`
	// Runs are in order of file, of each axis's values, and of phase.
	Runs []Run `json:"runs"`
}

// Run is one run of a sweep.
type Run struct {
	Index  int             `json:"index"` // in the whole sweep
	File   string          `json:"file"`
	Values []setting.Value `json:"values"` // by axis
	Phase  int             `json:"phase"`  // 0 is the scene's own
	Outcome
	// PhaseDependent names what differs among the runs that differ from this one
	// in phase alone: detection (whether, not when), tier, fall or checks. A shard leaves it empty.
	PhaseDependent []string `json:"phase_dependent,omitempty"`
}

// checkShape checks all but the runs.
func (t *Table) checkShape() error {
	runs := float64(len(t.Files)) * float64(t.Phases)
	for _, axis := range t.Axes {
		runs *= float64(len(axis.Values))
	}
	switch {
	case len(t.Axes) > maxAxes:
		return fmt.Errorf("a sweep varies at most %d settings, and the seed counts as one", maxAxes)
	case len(t.Axes) == 2 && t.Axes[0].Path == t.Axes[1].Path:
		return fmt.Errorf("%s is varied twice", t.Axes[0].Path)
	case runs < 1:
		return errors.New("a sweep needs a file, a phase and a value for each setting")
	case runs > maxRuns:
		return tooManyRuns(runs)
	case (t.Shard != 0 || t.Shards != 0) && (t.Shard < 1 || t.Shard > t.Shards || t.Shards > maxRuns):
		return fmt.Errorf("there is no shard %d/%d; count from 1/n to n/n, with n at most %d", t.Shard, t.Shards, maxRuns)
	}
	return nil
}

// size returns the number of runs in the whole sweep.
func (t *Table) size() int {
	n := len(t.Files) * t.Phases
	for _, axis := range t.Axes {
		n *= len(axis.Values)
	}
	return n
}

// indexes returns the runs that belong in the table. Shards take turns, so
// that slow corners of a sweep are shared out.
func (t *Table) indexes() []int {
	var indexes []int
	for i, size := max(t.Shard-1, 0), t.size(); i < size; i += max(t.Shards, 1) {
		indexes = append(indexes, i)
	}
	return indexes
}

// blank returns a run with no outcome.
func (t *Table) blank(index int) Run {
	run := Run{Index: index, Phase: index % t.Phases, Values: make([]setting.Value, len(t.Axes))}
	index /= t.Phases
	for i, axis := range slices.Backward(t.Axes) {
		run.Values[i], index = axis.Values[index%len(axis.Values)], index/len(axis.Values)
	}
	run.File = t.Files[index]
	return run
}

// Describe says what is special about a run, such as "heist, seed=2, phase 1/4".
func (t *Table) Describe(run Run) string {
	parts := []string{run.File}
	for i, axis := range t.Axes {
		parts = append(parts, axis.Path+"="+run.Values[i].String())
	}
	if run.Phase > 0 {
		parts = append(parts, fmt.Sprintf("phase %d/%d", run.Phase, t.Phases))
	}
	return strings.Join(parts, ", ")
}

// Cells returns the runs of a whole table in groups that differ in phase alone.
func (t *Table) Cells() [][]Run { return slices.Collect(slices.Chunk(t.Runs, t.Phases)) }

// PhaseDependent returns how many of the Cells have an outcome that depends on pulse phase alone.
func (t *Table) PhaseDependent() (cells int) {
	for _, cell := range t.Cells() {
		if len(cell[0].PhaseDependent) > 0 {
			cells++
		}
	}
	return cells
}

// summarise flags what depends on pulse phase.
func (t *Table) summarise() {
	if t.Shards > 0 {
		return
	}
	for _, cell := range t.Cells() {
		var differs []string
		note := func(what string, unlike func(a, b *Run) bool) {
			if slices.ContainsFunc(cell, func(r Run) bool { return unlike(&r, &cell[0]) }) {
				differs = append(differs, what)
			}
		}
		note("detection", func(a, b *Run) bool { return (a.FirstDetection == nil) != (b.FirstDetection == nil) })
		note("tier", func(a, b *Run) bool { return a.HighestTier != b.HighestTier })
		note("fall", func(a, b *Run) bool { return (a.Fell == nil) != (b.Fell == nil) })
		note("checks", func(a, b *Run) bool { return !slices.Equal(a.Failed, b.Failed) })
		for i := range cell {
			cell[i].PhaseDependent = differs
		}
	}
}

// ReadTable reads a table or a shard from its JSON.
func ReadTable(data []byte) (*Table, error) {
	// The head comes first, so that a file with too many runs costs no memory.
	var head struct {
		Table
		Runs json.RawMessage `json:"runs"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, fmt.Errorf("it is not the JSON of a sweep: %w", err)
	}
	t := &head.Table
	if t.Format != tableFormat {
		return nil, fmt.Errorf(`it is not the JSON of a sweep that this build reads, which starts with "sweep": %d`, tableFormat)
	}
	if err := t.checkShape(); err != nil {
		return nil, err
	}
	in := json.NewDecoder(strings.NewReader(string(head.Runs)))
	if open, err := in.Token(); err != nil || open != json.Delim('[') {
		return nil, errors.New("it has no list of runs")
	}
	for _, index := range t.indexes() {
		var run Run
		want := t.blank(index)
		if err := in.Decode(&run); err != nil || run.Index != index || run.File != want.File || run.Phase != want.Phase ||
			!slices.EqualFunc(run.Values, want.Values, setting.Value.Equal) || run.Failed == nil || run.HighestTier != run.Tier().String() {
			return nil, fmt.Errorf("its run %d is missing or damaged", index)
		}
		t.Runs = append(t.Runs, run)
	}
	if in.More() {
		return nil, errors.New("it has more runs than it should")
	}
	return t, nil
}

// Merge joins every shard of one sweep, in any order, into the table that the
// whole sweep gives. The parts come from [Sweep.Run] or [ReadTable].
func Merge(parts []*Table) (*Table, error) {
	if len(parts) == 0 {
		return nil, errors.New("there are no shards to merge")
	}
	name := func(t *Table) string { return fmt.Sprintf("shard %d/%d", max(t.Shard, 1), max(t.Shards, 1)) }
	head := func(t Table) string {
		t.Shard, t.Runs = 0, nil
		text, _ := json.Marshal(t) // it was JSON, or is about to be
		return string(text)
	}
	whole, first := *parts[0], head(*parts[0])
	given := make([]bool, max(whole.Shards, 1))
	whole.Runs = nil
	for _, part := range parts {
		switch {
		case part.Shards != whole.Shards:
			return nil, fmt.Errorf("%s and %s are of different splits", name(parts[0]), name(part))
		case head(*part) != first:
			return nil, fmt.Errorf("%s and %s are of different sweeps: their files, settings or options differ", name(parts[0]), name(part))
		case given[max(part.Shard-1, 0)]:
			return nil, fmt.Errorf("%s is given twice", name(part))
		}
		given[max(part.Shard-1, 0)], whole.Runs = true, append(whole.Runs, part.Runs...)
	}
	if absent := len(given) - len(parts); absent > 0 {
		var missing []string
		for i, ok := range given {
			if !ok && len(missing) < 10 {
				missing = append(missing, strconv.Itoa(i+1))
			}
		}
		if absent > len(missing) {
			missing = append(missing, fmt.Sprintf("and %d more", absent-len(missing)))
		}
		return nil, fmt.Errorf("of %d shards, these are missing: %s", len(given), strings.Join(missing, ", "))
	}
	slices.SortFunc(whole.Runs, func(a, b Run) int { return cmp.Compare(a.Index, b.Index) })
	whole.Shard, whole.Shards = 0, 0
	whole.summarise()
	return &whole, nil
}
