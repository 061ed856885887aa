package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/sandbox/analysis"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// share returns a progress bar for an analysis.
func (e *env) share(label string) analysis.Progress {
	const steps = 1000
	bar := e.progress(label)
	return func(share float64) { bar(int(share*steps), steps) }
}

// tierFlag is a tier above unaware. It is unaware when the flag is not given.
type tierFlag struct{ alert.Tier }

// UnmarshalText is called by kong.
func (t *tierFlag) UnmarshalText(text []byte) error {
	i, err := choice(string(text), t.Options()[1:])
	t.Tier = alert.Tier(i + 1)
	return err
}

type stanceFlag struct{ stealth.Stance }

// UnmarshalText is called by kong.
func (s *stanceFlag) UnmarshalText(text []byte) error {
	i, err := choice(string(text), s.Options())
	s.Stance = stealth.Stance(i)
	return err
}

func choice(word string, options []string) (int, error) {
	if i := slices.Index(options, word); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("it can be %s, not %q", setting.OneOf(options), word)
}

// positive is a number above 0. It is 0 when the flag is not given.
type positive float64

// UnmarshalText is called by kong.
func (p *positive) UnmarshalText(text []byte) error {
	x, err := strconv.ParseFloat(string(text), 64)
	*p = positive(x)
	if err != nil || !(x > 0 && x <= setting.MaxCoordinate) {
		return fmt.Errorf("%q is not a number above 0 and at most %d", text, int(setting.MaxCoordinate))
	}
	return nil
}

// place reads X,Y, or the id of an object. It is nil for "".
func place(scene *scenes.Scene, flag, text string) (*geom.Vec, error) {
	if text == "" {
		return nil, nil
	}
	if i, ok := scene.Index(text); ok {
		return &scene.Objects[i].At, nil
	}
	first, second, _ := strings.Cut(text, ",")
	x, badX := strconv.ParseFloat(strings.TrimSpace(first), 64)
	y, badY := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if badX == nil && badY == nil && max(x, -x, y, -y) <= setting.MaxCoordinate {
		return new(geom.V(x, y)), nil
	}
	var ids []string
	for _, o := range scene.Objects {
		ids = append(ids, o.ID)
	}
	return nil, fmt.Errorf("%s %s: give X,Y in metres, or the id of an object%s", flag, text, setting.Suggest(text, ids))
}

// level returns the input's scene with every change made from the start, for
// an analysis that plays the level in its own way.
func (in input) level(e *env) (*scenes.Scene, error) {
	if in.Pinned || in.SetAt.given {
		return nil, errors.New("--pinned and --set-at need a run to change, and this plays the level without its intruder")
	}
	source, change, err := in.load(e)
	if err != nil {
		return nil, err
	}
	return in.applied(source.Scene, change)
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// checkOutputs refuses, before any work is done, a file that a command can't write.
func checkOutputs(paths []string, extensions ...string) error {
	for _, path := range paths {
		if !slices.Contains(extensions, extension(path)) {
			return fmt.Errorf("-o %s: the file must end in %s", path, setting.OneOf(extensions))
		}
		if err := checkWritable("-o", path); err != nil {
			return err
		}
	}
	return nil
}

// checkEditable refuses, before any work is done, to edit what is no scene file.
func (in input) checkEditable(inPlace bool) error {
	if replay.IsRecording(in.File) {
		return fmt.Errorf("%s is a recording, which has no scene file to change", in.File)
	}
	d, _, err := scenes.Load(in.File)
	if err == nil && inPlace && (d.IsShipped() || d.Name() != in.File) {
		return fmt.Errorf("--apply: %s is not a scene file on disk; save a changed copy with -o FILE.yaml", in.File)
	}
	return err
}

// saveEdited writes the input's scene file, with the --set changes and an edit, to a path.
// Unless the user asked to apply it there, a file that it replaces is backed up.
func (in input) saveEdited(e *env, path string, apply bool, edit func(*scenes.Document) error) error {
	d, scene, err := scenes.Load(in.File)
	if err != nil {
		return err
	}
	d.EditLocally(!apply) // a copy leaves the shared files alone
	change, err := in.change(scene)
	if apply {
		change.Set = afterVariant(change.Set)
	}
	if err == nil {
		err = in.setIn(d, apply, change.Set...)
	}
	if err == nil {
		err = edit(d)
	}
	files := savedWith(d, path)
	if err == nil && apply {
		err = d.SaveAs(path)
	} else if err == nil {
		err = e.backingUp(path, func() error { return d.SaveAs(path) })
	}
	if err == nil {
		e.notef("wrote %s", files)
	}
	return err
}

// setIn changes a document. In the scene's own file, a change under --variant goes to that variant. A copy has the
// variant's values written into it.
func (in input) setIn(d *scenes.Document, inPlace bool, set ...setting.Named[setting.Value]) error {
	scene, err := d.Resolve()
	if err != nil {
		return err
	}
	if inPlace && in.Variant != "" && in.Variant != cmp.Or(scene.AppliedVariant, scenes.NoVariant) {
		return d.SetInVariant(scene, in.Variant, set)
	}
	return d.SetPaths(scene, set)
}
