package rename

// Other scenes rely on the names in an included file, so a rename that would have to reach into one is refused.

import (
	"fmt"
	"path/filepath"
	"slices"

	"sightline/ai/setting"
	"sightline/scenes"
)

// refuseShared refuses to rename something if uses says that an included file has it.
func refuseShared(doc *scenes.Document, name string, uses func(shared setting.Value) bool) error {
	for _, file := range doc.Included() {
		if uses(file.Value) {
			return errShared(name, file.Name)
		}
	}
	return nil
}

func errShared(name, file string) error {
	return fmt.Errorf("%s is in %s, which other scenes may include; rename it there with a text editor", name, filepath.Base(file))
}

func defines(path ...string) func(setting.Value) bool {
	return func(shared setting.Value) bool {
		_, has := shared.Get(path...)
		return has
	}
}

// usesLayer counts the default layers too, since a shared sensor may rely on them with no mention.
func usesLayer(name string) func(setting.Value) bool {
	return func(shared setting.Value) bool {
		layers, _ := shared.Get("layers")
		defaults := setting.Of[scenes.Settings]().Field("layers").Default
		return slices.ContainsFunc(slices.Concat(layers.List, defaults.List), setting.TextValue(name).Equal)
	}
}
