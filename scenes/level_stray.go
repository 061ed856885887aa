package scenes

import (
	"fmt"
	"slices"

	"sightline/ai/setting"
	"sightline/scenes/level"
)

// checkStrays reports the scene's objects and lights that only change one of the level's, when the level has none such.
// One that cannot stand alone is an error; the others give the warnings that it returns.
func (r *resolver) checkStrays(source setting.Value, l *level.Level) (warnings setting.Problems) {
	const mostSuggestions = 20
	var ids []string
	inLevel := map[string]bool{}
	for _, o := range slices.Concat(l.Objects(), field(l.Settings(), "lights").List) {
		id, _ := field(o, "id").Word()
		ids, inLevel[id] = append(ids, id), true
	}
	for _, o := range slices.Concat(field(source, "objects").List, field(source, "lights").List) {
		id, named := field(o, "id").Word()
		if !named || inLevel[id] || !onlyOverrides(o) {
			continue
		}
		if len(warnings)+r.faults == mostSuggestions {
			ids = nil
		}
		message := fmt.Sprintf("%s is not in the level%s; remove its entry, or give it a place of its own with at", id, setting.Suggest(id, ids))
		p := setting.Problem{Pos: o.Pos, Path: id, Message: message}
		if lacksRequired(o) {
			r.report(owner{}, p)
		} else if len(field(o, "sensors").Map) == 0 {
			p.Object, p.Warning = id, true
			warnings = append(warnings, p)
		}
	}
	return warnings
}

// onlyOverrides reports whether an object says neither what it is nor where.
func onlyOverrides(o setting.Value) bool {
	given := func(key string) bool { return field(o, key).Form != setting.IsNull }
	placed := slices.ContainsFunc([]string{"at", "shape", "colliders", "tiles", "path", "packed_path"}, given)
	return !given("archetype") && !placed
}

func lacksSensorType(o setting.Value) bool {
	return slices.ContainsFunc(field(o, "sensors").Map, func(e setting.Entry) bool {
		return e.Value.Form == setting.IsMap && field(e.Value, "type").Form == setting.IsNull
	})
}

func lacksRequired(o setting.Value) bool {
	problems := setting.Decode(objectDecl, o, setting.Names{}, new(setting.Value))
	return lacksSensorType(o) || slices.ContainsFunc(problems, func(p setting.Problem) bool { return p.Missing })
}
