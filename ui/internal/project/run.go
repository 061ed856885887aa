package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"sightline/ai/setting"
	"sightline/sandbox/check"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// Report holds a result for each file, and for each variant of a level.
type Report struct {
	Version int      `json:"sightline_results"`
	Results []Result `json:"results"`
}

const reportVersion = 1

// Result is how one file plays in one variant.
type Result struct {
	File    string `json:"file"` // as File.Name
	Kind    Kind   `json:"kind"`
	Variant string `json:"variant,omitempty"`
	Problem string `json:"problem,omitempty"` // why it can't be played, or how a recording now plays otherwise
	Checks  []Line `json:"checks"`
	// Outcomes has the tick at which each thing first happened, by object and then as [replay.Outcome].What.
	Outcomes map[string]map[string]int `json:"outcomes"`
}

// Line is the result of one expect line.
type Line struct {
	Name    string   `json:"name"` // no two in a result are alike
	Passed  bool     `json:"passed"`
	Object  string   `json:"-"`
	Tick    int      `json:"-"`
	Message string   `json:"message,omitempty"` // of a failure
	Why     []string `json:"-"`
}

// Title returns the file's name, with its variant.
func (r Result) Title() string { return Title(r.File, r.Variant) }

// Title names a file in a variant, which may be "".
func Title(file, variant string) string {
	if variant == "" {
		return file
	}
	return file + " (" + variant + ")"
}

func (r Result) failures() (n int) {
	for _, line := range r.Checks {
		if !line.Passed {
			n++
		}
	}
	return n
}

// Passed reports whether it plays, and none of its checks fails.
func (r Result) Passed() bool { return r.Problem == "" && r.failures() == 0 }

// Summary returns the result in a few words, or else the problem.
func (r Result) Summary() string {
	switch {
	case r.Problem != "":
		return r.Problem
	case r.failures() > 0:
		return fmt.Sprintf("%d of %d failed", r.failures(), len(r.Checks))
	case len(r.Checks) == 0:
		return "no checks"
	}
	return fmt.Sprintf("%d passed", len(r.Checks))
}

// Options say how to play a project. The zero value plays the files as they are.
type Options struct {
	// Unsaved holds texts that stand in for scenes and included files, by path.
	Unsaved map[string][]byte
	// Change, if set, is given each level in each variant, and returns the scene to play in its place.
	Change   func(*scenes.Scene) (*scenes.Scene, error)
	Progress func(done, total int) // in files
	Workers  int
	Trust    bool
	// Variant, unless it is "", leaves out the results of every other. [scenes.NoVariant] is the files as they are written.
	Variant string
}

// Run plays every file of a folder, and each level in every variant. What is wrong with a file is in its result.
func Run(ctx context.Context, folder string, o Options) (*Report, error) {
	files, err := Scan(folder)
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(file File) bool { return file.Kind == Shared })
	report := &Report{Version: reportVersion}
	for i, file := range files {
		if o.Progress != nil {
			o.Progress(i, len(files))
		}
		report.Results = append(report.Results, o.results(ctx, file)...)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	if o.Variant != "" && len(report.Results) == 0 {
		return nil, fmt.Errorf("no file has the variant %q", o.Variant)
	}
	return report, nil
}

// Only returns the report as it would be with an [Options].Variant.
func (r *Report) Only(variant string) *Report {
	only := *r
	only.Results = slices.DeleteFunc(slices.Clone(r.Results), func(result Result) bool {
		mayNotLoad := result.Problem != "" && result.Variant == "" && result.Kind != Recording // it speaks for its variants
		return !mayNotLoad && !chosen(variant, result.Variant)
	})
	return &only
}

func chosen(only, variant string) bool {
	return only == "" || only == cmp.Or(variant, scenes.NoVariant)
}

func (o Options) replay() replay.Options { return replay.Options{Workers: o.Workers, Trust: o.Trust} }

func (o Options) results(ctx context.Context, file File) (results []Result) {
	blank := Result{File: file.Name, Kind: file.Kind, Checks: []Line{}, Outcomes: map[string]map[string]int{}}
	source, err := o.load(file)
	if err != nil {
		blank.Problem = err.Error()
		return []Result{blank}
	}
	defer source.Recording.Close()
	variants := []string{source.Scene.AppliedVariant}
	if source.Recording == nil && source.Scene.AppliedVariant == "" {
		variants = append(variants, source.Scene.Variants.Names()...)
	}
	for _, variant := range variants {
		if !chosen(o.Variant, variant) {
			continue
		}
		result := blank
		result.Variant = variant
		if err := o.play(ctx, source, &result); err != nil {
			result.Problem = err.Error()
		}
		results = append(results, result)
	}
	return results
}

func (o Options) load(file File) (replay.Source, error) {
	if file.Kind == Recording {
		return replay.Load(file.Path, o.replay())
	}
	doc, err := o.open(file)
	if err != nil {
		return replay.Source{}, err
	}
	scene, err := doc.Resolve()
	return replay.Source{Scene: scene}, err
}

// open returns a scene's document, with the unsaved texts in place.
func (o Options) open(file File) (*scenes.Document, error) {
	doc, err := scenes.OpenDocument(file.Path)
	if err != nil {
		return nil, err
	}
	own, _ := filepath.Abs(file.Path)
	for path, text := range o.Unsaved {
		if whole, _ := filepath.Abs(path); whole == own {
			err = errors.Join(err, doc.Replace(text))
		} else {
			err = errors.Join(err, doc.ReplaceInclude(path, text)) // it has no effect unless the scene includes it
		}
	}
	return doc, err
}

// Needs returns the paths of some files, and of the maps, scripts and shared files that their results rest on.
func (o Options) Needs(files []File) (paths []string) {
	for _, file := range files {
		paths = append(paths, file.Path)
		if file.Kind == Recording || file.Kind == Shared {
			continue
		}
		doc, err := o.open(file)
		if err != nil {
			continue
		}
		scene, err := doc.Resolve()
		paths = slices.Concat(paths, doc.LevelFiles(), doc.Includes())
		if err == nil {
			paths = append(paths, doc.ScriptPaths(scene)...)
		}
		problems, _ := errors.AsType[setting.Problems](err)
		for _, p := range problems {
			if filepath.Ext(p.Pos.File) == ".star" {
				paths = append(paths, filepath.Join(filepath.Dir(file.Path), p.Pos.File))
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (o Options) play(ctx context.Context, source replay.Source, result *Result) (err error) {
	if source.Scene, err = source.Scene.WithVariant(result.Variant); err != nil {
		return err
	}
	if o.Change != nil && result.Kind == Level {
		if source.Scene, err = o.Change(source.Scene); err != nil {
			return err
		}
	}
	if result.Outcomes, err = source.Firsts(ctx, o.replay()); err != nil {
		return err
	}
	lines, err := check.Run(ctx, source, replay.Change{}, o.replay())
	if err != nil && !errors.Is(err, check.ErrNoChecks) {
		return err
	}
	result.Checks = linesOf(lines)
	if source.Recording != nil {
		return o.verify(ctx, source.Recording)
	}
	return nil
}

func linesOf(results []check.Result) []Line {
	lines, uses := []Line{}, map[string]int{}
	for _, r := range results {
		line := Line{Name: r.Name, Passed: r.Passed, Object: r.Expect.Object, Tick: r.Tick, Why: r.Why}
		uses[r.Name]++
		if uses[r.Name] > 1 {
			line.Name = fmt.Sprintf("%s (%d)", r.Name, uses[r.Name])
		}
		if !r.Passed {
			line.Message = r.Message
		}
		lines = append(lines, line)
	}
	return lines
}

// verify says how a recording is damaged or no longer plays the same. One that can only be viewed is not at fault.
func (o Options) verify(ctx context.Context, r *replay.Recording) error {
	if damage := r.Damage(); damage != "" {
		return errors.New(damage)
	}
	if r.Runnable(o.replay()) != nil || r.OtherRules() != "" {
		return nil
	}
	divergence, err := replay.Verify(ctx, r, o.replay())
	if err != nil || divergence == nil {
		return err
	}
	return errors.New("it no longer plays as it was recorded: " + divergence.Text)
}
