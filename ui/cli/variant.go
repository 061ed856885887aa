package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/sandbox/analysis"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// expansion is what --variant and --set stand for in one scene.
type expansion struct {
	set   setting.Map[setting.Value]
	scene *scenes.Scene // with the changes
	// refusal is why the scene as it starts does not take one of them. Later in a run it may.
	refusal error
}

// expand takes the variant first, and then each --set in order. The scene tells a path that holds = from its value.
func (c changes) expand(scene *scenes.Scene) (x expansion, err error) {
	if c.Variant == scenes.AllVariants {
		return x, errors.New("--variant all is for check, hunt and export; give the name of one variant")
	}
	if x.set, err = scene.VariantChanges(c.Variant); err == nil {
		x.scene, err = scene.SetAll(x.set)
	}
	if err != nil {
		return x, fmt.Errorf("--variant %s: %w", c.Variant, err)
	}
	if len(x.set) == 0 {
		x.scene = scene
	}
	for _, arg := range c.Set {
		if path, text, _ := x.scene.CutPath(arg); path == "" || strings.TrimSpace(text) == "" {
			return x, errSetForm(arg)
		}
		more, err := x.scene.ParseChange(arg)
		if err != nil {
			return x, fmt.Errorf("--set %s: %w", arg, err)
		}
		x.set = append(x.set, more...)
		if changed, err := x.scene.SetAll(more); err == nil {
			x.scene = changed
		} else {
			x.refusal = cmp.Or(x.refusal, fmt.Errorf("--set %s: %w", arg, err))
		}
	}
	x.set = lastOfEach(x.set)
	return x, nil
}

// lastOfEach drops the changes that a later one of the same path replaces, since a command names each path once.
func lastOfEach(set setting.Map[setting.Value]) (kept setting.Map[setting.Value]) {
	last := map[string]int{}
	for i, change := range set {
		last[change.Name] = i
	}
	for i, change := range set {
		if last[change.Name] == i {
			kept = append(kept, change)
		}
	}
	return kept
}

// scene returns a scene with the changes made from the start.
func (c changes) scene(scene *scenes.Scene) (*scenes.Scene, error) {
	x, err := c.expand(scene)
	return x.scene, cmp.Or(err, x.refusal)
}

// changesSettings reports whether there is a --set or a --variant.
func (c changes) changesSettings() bool { return len(c.Set) > 0 || c.Variant != "" }

// afterVariant returns the changes that come from --set. Those of a variant end with the one that names it.
func afterVariant(set setting.Map[setting.Value]) setting.Map[setting.Value] {
	names := func(change setting.Named[setting.Value]) bool {
		return strings.TrimPrefix(change.Name, ".") == "applied_variant"
	}
	return set[slices.IndexFunc(set, names)+1:]
}

// forAll returns one change that suits every file. Where a variant, a pattern or a factor stands for other values in
// each, it changes their scenes, and returns no change.
func (c changes) forAll(files []analysis.File) (replay.Change, error) {
	first, err := c.change(files[0].Scene)
	if err != nil {
		return first, err
	}
	same := func(a, b setting.Named[setting.Value]) bool { return a.Name == b.Name && a.Value.Equal(b.Value) }
	alike, changeable := true, !c.Pinned && first.At == 0
	for _, file := range files {
		change, err := c.change(file.Scene)
		if err != nil {
			return first, fmt.Errorf("%s: %w", file.Name, err)
		}
		alike = alike && slices.EqualFunc(first.Set, change.Set, same)
		changeable = changeable && file.Recording == nil
	}
	if alike {
		return first, nil
	}
	if !changeable {
		return first, errors.New("the changes stand for other values in each file, so recordings, --pinned and --set-at need one file at a time")
	}
	for i, file := range files {
		if files[i].Scene, err = c.scene(file.Scene); err != nil {
			return first, fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	return replay.Change{Hold: c.Hold}, nil
}

// variantsToCheck returns the variants in which to check a scene, with "" for the scene as it is. With no flag, they
// are those that its lines name, so that every line is judged. It leaves out any in which no line applies.
func variantsToCheck(source replay.Source, flag string) []string {
	scene := source.Scene
	if flag != "" && flag != scenes.AllVariants {
		return []string{flag}
	}
	if source.Recording != nil || scene.AppliedVariant != "" || len(scene.Expect) == 0 {
		return []string{""}
	}
	return slices.DeleteFunc(append([]string{""}, scene.Variants.Names()...), func(variant string) bool {
		return !slices.ContainsFunc(scene.Expect, func(e scenes.Expect) bool {
			return e.AppliesTo(variant) && (flag != "" || variant == "" || len(e.Variant) > 0)
		})
	})
}
