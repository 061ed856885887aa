package level

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes/internal/yamltext"
	"sightline/scenes/level/internal/actors"
	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
	"sightline/scenes/level/internal/walls"
)

// FromScene returns the level that the contents of a scene file describe, such as an engine's dump. It takes what
// makes the world, and leaves what makes a run: the name, seed, duration, script, rules and checks.
func FromScene(scene setting.Value) (*Level, error) {
	l := &Level{files: &source.Files{}}
	if err := l.takeScene(scene); err != nil {
		return nil, err
	}
	return l, nil
}

// IsDump reports whether the level is a scene file's, and not an editor's.
func (l *Level) IsDump() bool { return l.dump }

func isScene(f *source.File) bool {
	if ext := strings.ToLower(filepath.Ext(f.Name)); ext == ".yaml" || ext == ".yml" {
		return true
	}
	if !f.Starts('{') || !strings.Contains(f.Text, `"sightline"`) {
		return false
	}
	top, err := source.ParseJSON(f)
	return err != nil || !top.Get("sightline").IsNull()
}

func (l *Level) readScene(f *source.File) error {
	if k := l.link; k.Level != "" || len(k.Walls) > 0 || len(k.Archetypes)+len(k.Layers) > 0 || k.TileSize != 0 {
		return fmt.Errorf("%s is a scene, which says itself what its objects are; of the choices under level, only layer applies to it", f.Name)
	}
	tree, err := yamltext.Parse(f.Name, f.Text)
	if err != nil {
		return err
	}
	if _, ok := tree.Value().Get("sightline"); !ok {
		return fmt.Errorf(`%s is neither a map nor a scene, which starts with "sightline: 1"`, f.Name)
	}
	return l.takeScene(tree.Value())
}

// sceneForms is what the parts that are merged with another scene's must be.
var sceneForms = map[string]setting.Form{"layers": setting.IsList, "lights": setting.IsList, "objects": setting.IsList, "archetypes": setting.IsMap}

func (l *Level) takeScene(scene setting.Value) error {
	l.dump, l.m, l.walls, l.cast = true, &tilemap.Map{}, &walls.Walls{}, &actors.Cast{}
	l.Report = l.report(nil)
	if scene.Form != setting.IsMap {
		return setting.Problem{Pos: scene.Pos, Message: "a scene is a map of settings, not " + scene.Brief()}
	}
	for _, e := range scene.Map {
		v := e.Value
		refuse := func(message string) error { return setting.Problem{Pos: e.KeyPos, Message: message} }
		if form, ok := sceneForms[e.Key]; ok && v.Form != form && v.Form != setting.IsNull {
			return refuse(fmt.Sprintf("%s must be a %s, not %s", e.Key, map[setting.Form]string{setting.IsList: "list", setting.IsMap: "map"}[form], v.Brief()))
		}
		switch e.Key {
		case "sightline":
			if v.Number > 1 {
				return refuse(fmt.Sprintf("this scene is in format version %v; use a newer build of Sightline", v))
			}
		case "level":
			return refuse("a scene that is used as a level cannot link a level itself")
		case "script", "on", "expect":
			l.Report.Warnings = append(l.Report.Warnings, fmt.Sprintf("the lines under %s in the level are left out; put them in this scene", e.Key))
		case "$schema", "name", "caption", "seed", "duration", "pinned", "art":
		case "objects":
			l.objects = withIDs(v.List, "object")
		case "lights":
			l.addLights(withIDs(v.List, "light"))
		default:
			l.settings = append(l.settings, e)
		}
	}
	for _, o := range l.objects {
		id, _ := o.Get("id")
		l.Report.Actors = append(l.Report.Actors, Actor{ID: id.Text, Archetype: wordAt(o, "archetype")})
	}
	return nil
}

// withIDs gives each entry an id in text, so that another scene can change it. One with none is named by its place.
func withIDs(entries []setting.Value, noun string) []setting.Value {
	entries = slices.Clone(entries)
	for i, o := range entries {
		if given, _ := o.Get("id"); o.Form == setting.IsMap && given.Form != setting.IsText {
			id := setting.TextValue(cmp.Or(wordAt(o, "id"), fmt.Sprintf("%s-%d", cmp.Or(wordAt(o, "archetype"), noun), i+1)))
			id.Pos = cmp.Or(given.Pos, o.Pos)
			entries[i] = o.With([]string{"id"}, id)
		}
	}
	return entries
}

func wordAt(v setting.Value, path ...string) string {
	found, _ := v.Get(path...)
	word, _ := found.Word()
	return word
}
