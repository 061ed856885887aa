package model

import (
	"cmp"
	"fmt"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes"
)

// Variant returns the variant that the draft shows, or "" for the scene as it is written.
func (d *Draft) Variant() string {
	d.follow()
	return d.variant
}

// Written returns the last good scene, without the variant that is shown.
func (d *Draft) Written() *scenes.Scene {
	d.follow()
	return d.written
}

// ShowVariant goes to edit mode, and shows a variant of the scene, or with "" the scene as it is written.
func (s *Stage) ShowVariant(name string) error {
	if _, err := s.draft.Written().WithVariant(name); err != nil {
		return err
	}
	s.Stop()
	s.draft.showVariant(name)
	return nil
}

// Unvaried returns the scene to copy things from: that of the stage, unless it has a variant's values in it.
func (s *Stage) Unvaried() *scenes.Scene {
	if s.draft.Variant() != "" {
		return s.draft.written
	}
	return s.Scene()
}

// showVariant shows a variant if the scene has it, and otherwise the scene as it is written.
func (d *Draft) showVariant(name string) {
	if name == d.Variant() {
		return
	}
	d.variant, d.ToVariant = name, false
	d.vary()
	d.scene, d.world = d.varied, nil
}

// vary applies the variant to what is written.
func (d *Draft) vary() {
	varied, err := d.written.WithVariant(d.variant)
	if err != nil || varied == d.written {
		varied, d.variant, d.ToVariant = d.written, "", false
	}
	d.varied = varied
}

// write puts values into the text, so that the variant which is shown has them.
func (d *Draft) write(values Tunings) error {
	toScene, toVariant, err := d.divide(values)
	if err != nil {
		return err
	}
	if err := d.doc.SetPaths(d.written, toScene); err != nil || len(toVariant) == 0 {
		return err
	}
	scene := d.written
	if len(toScene) > 0 {
		if scene, err = d.doc.Resolve(); err != nil {
			return err
		}
	}
	return d.doc.SetInVariant(scene, d.variant, toVariant)
}

// divide sorts values by where they belong. One that the variant changes goes to the variant, since the scene would
// not show it as it was typed. A null goes to whichever has the override.
func (d *Draft) divide(values Tunings) (toScene, toVariant setting.Map[setting.Value], err error) {
	all := values.command().Set
	if d.variant == "" {
		return all, nil, nil
	}
	wanted, _ := d.varied.SetEach(all) // writing says what is refused
	trial, _ := d.written.SetEach(all)
	if varied, err := trial.WithVariant(d.variant); err == nil {
		trial = varied
	}
	variant, _ := d.written.Variants.Get(d.variant)
	spelled := map[string]string{} // the variant's paths, by their short form
	for _, entry := range variant.Set {
		spelled[shortPath(d.written, entry.Name)] = entry.Name
	}
	for _, v := range all {
		reverts, short := v.Value.Form == setting.IsNull, shortPath(d.written, v.Name)
		switch {
		case spelled[short] != "":
			v.Name = spelled[short]
			toVariant = append(toVariant, v)
		case reverts && d.ToVariant:
			return nil, nil, fmt.Errorf("%s does not set %s, so it has nothing to take out", d.variant, v.Name)
		case !reverts && (d.ToVariant || !agree(d.written, d.varied, v.Name) || !agree(trial, wanted, v.Name)):
			v.Name = short
			toVariant = append(toVariant, v)
		default:
			toScene = append(toScene, v)
		}
	}
	return toScene, toVariant, nil
}

// shortPath drops the word archetypes or objects from the start of a path, if it means the same without.
func shortPath(scene *scenes.Scene, path string) string {
	top, short, _ := strings.Cut(path, ".")
	if top != "archetypes" && top != "objects" {
		return path
	}
	root, rest := scene.SplitPath(path)
	if shortRoot, shortRest := scene.SplitPath(short); shortRoot == root && shortRest == rest {
		return short
	}
	return path
}

// agree reports whether two scenes have the same value at a path, or both lack it.
func agree(a, b *scenes.Scene, path string) bool {
	first, errA := a.Lookup(path)
	second, errB := b.Lookup(path)
	return (errA == nil) == (errB == nil) && first.Value.Equal(second.Value)
}

// variantOf returns what follows a name to say which variant it is about. A scene with no variants needs nothing.
func variantOf(scene *scenes.Scene) string {
	if scene.AppliedVariant == "" && len(scene.Variants) == 0 {
		return ""
	}
	return " (" + cmp.Or(scene.AppliedVariant, "no variant") + ")"
}
