package scenes

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"sightline/ai/setting"
	"sightline/internal/textfile"
)

// CheckID says why a text can't be the id of an object, part or light, or the name of an archetype or sensor.
func CheckID(id string) error {
	switch {
	case id == "":
		return errors.New("it is empty")
	case len(id) > maxNameLength:
		return fmt.Errorf("it is longer than the limit of %d bytes", maxNameLength)
	case strings.Contains(id, "."):
		return errors.New("it holds a dot, which separates the steps of a path")
	case strings.Contains(id, "/"):
		return errors.New("it holds a slash, which separates an object from its part")
	case id[0] == '$':
		return errors.New("it starts with $, as only $object and $target do")
	case !utf8.ValidString(id) || strings.ContainsFunc(id, unicode.IsControl):
		return errors.New("it holds a control character")
	}
	return nil
}

// claim checks a name, and records it among those taken. It reports whether the name is new.
func (r *resolver) claim(w owner, taken map[string]setting.Pos, what, name string, at setting.Pos) bool {
	if err := CheckID(name); err != nil {
		r.fail(w, at, "", "%s can't be used as %s: %v", setting.TextValue(name).Brief(), withArticle(what), err)
	}
	return r.unique(w, taken, what, name, at)
}

func (r *resolver) unique(w owner, taken map[string]setting.Pos, what, name string, at setting.Pos) bool {
	first, clash := taken[name]
	if !clash {
		taken[name] = at
		return true
	}
	where := ""
	if first.File != at.File {
		where = "; the first is at " + first.String()
	} else if first.Line > 0 {
		where = "; the first is on line " + strconv.Itoa(first.Line)
	}
	r.fail(w, at, "", "the %s %s is used twice%s", what, setting.TextValue(name).Brief(), where)
	return false
}

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}

func (r *resolver) names() setting.Names {
	return setting.Names{Layers: r.scene.Layers, Check: r.checkName, Instead: r.scene.Declarations()}
}

// checkName checks the names that mean the same everywhere in a scene. Those of sensors and keys depend on the object.
func (r *resolver) checkName(ref, name string) error {
	switch ref {
	case "archetype":
		if r.scene.archetypes.byName[name] == nil {
			return unknown("archetype", name, r.scene.archetypes.names)
		}
	case "object":
		// Whether the stand-ins may appear here is checked once the whole command is known.
		if r.scene.object(name) == nil && !isStandIn(name) && !r.scene.MaySpawn(name) {
			return unknown("object", name, r.ids())
		}
	case "part":
		id, part, compound := strings.Cut(name, "/")
		o := r.scene.object(id)
		if r.scene.MaySpawn(id) {
			return nil
		}
		if o == nil {
			return unknown("object", id, r.ids())
		}
		if compound && !r.edited && !slices.Contains(r.partsOf(o), part) {
			return fmt.Errorf("%s has no part %q%s", id, part, setting.Suggest(part, r.partsOf(o)))
		}
	case "file":
		_, err := r.file(name)
		return err
	}
	return nil
}

func isStandIn(name string) bool { return name == EventObject || name == EventTarget }

func unknown(what, name string, known []string) error {
	return fmt.Errorf("unknown %s %s%s", what, setting.TextValue(name).Brief(), setting.Suggest(name, known))
}

// ids returns the objects' ids to suggest from. So that a huge scene full of mistakes is refused quickly, it stops
// doing so after a while.
func (r *resolver) ids() []string {
	const patience = 2_000_000
	r.compared += len(r.scene.Objects)
	if r.compared > patience {
		return nil
	}
	ids := make([]string, len(r.scene.Objects))
	for i, o := range r.scene.Objects {
		ids[i] = o.ID
	}
	return ids
}

// partsOf returns the names of an object's parts. It reads the source, as the object may not be built yet.
func (r *resolver) partsOf(o *Object) []string {
	if names, ok := r.parts[o.ID]; ok {
		return names
	}
	nearest := func(key string) setting.Value {
		v, a := field(o.source, key), r.scene.archetypes.under(o.source, "archetype")
		for range MaxArchetypeDepth {
			if v.Form == setting.IsNull {
				v, a = field(a.source, key), r.scene.archetypes.under(a.source, "extend")
			}
		}
		return v
	}
	var names []string
	colliders := nearest("colliders").List
	if len(colliders) > 0 && nearest("shape").Form == setting.IsMap {
		names = []string{"0"}
	}
	for _, c := range colliders {
		name, _ := field(c, "id").Word()
		if name == "" {
			name = strconv.Itoa(len(names))
		}
		names = append(names, name)
	}
	if r.parts == nil {
		r.parts = map[string][]string{}
	}
	r.parts[o.ID] = names
	return names
}

// file returns the text of a file that the scene names, and keeps it in the scene.
func (r *resolver) file(name string) (string, error) {
	if text, ok := r.scene.Files[name]; ok {
		return text, nil
	}
	if r.options.ReadFile == nil {
		return "", fmt.Errorf("the file %q is not part of this scene", name)
	}
	raw, err := r.options.ReadFile(name)
	if err != nil {
		return "", err
	}
	if len(raw) > maxFileBytes {
		return "", fmt.Errorf("the file %q is larger than the limit of %d bytes", name, maxFileBytes)
	}
	text, _, err := textfile.Decode(name, raw)
	if err != nil {
		return "", err
	}
	files := map[string]string{name: text} // an earlier scene may share the old map
	maps.Copy(files, r.scene.Files)
	r.scene.Files = files
	return text, nil
}

// checkLeaders reports parties whose leaders follow each other, starting from some objects.
func (r *resolver) checkLeaders(from []*Object) {
	walk := map[string]int{} // the walk that first reached each follower
	for i, o := range from {
		var chain []string
		for o != nil && o.Party != nil && o.Party.Leader != o.ID && walk[o.ID] == 0 {
			if isStandIn(o.Party.Leader) {
				r.fail(owner{name: o.ID}, r.scene.posOf(o, "party", "leader"), "party.leader",
					"%s stands for an object only in the commands of a rule", o.Party.Leader)
			}
			walk[o.ID], chain = i+1, append(chain, o.ID)
			o = r.scene.object(o.Party.Leader)
		}
		if o != nil && walk[o.ID] == i+1 {
			r.refuse(owner{name: o.ID}, r.scene.posOf(o, "party", "leader"), "party.leader", "leaders follow each other in a cycle: %s",
				cycleText(chain[slices.Index(chain, o.ID):]))
		}
	}
}

// cycleText writes names as a ring, leaving out the middle of a long one.
func cycleText(names []string) string {
	const longest = 8
	if len(names) > longest {
		names = append(names[:longest-1:longest-1], "...", names[len(names)-1])
	}
	return strings.Join(names, " -> ") + " -> " + names[0]
}

// posOf returns where a setting of an object is written, in the object or its archetypes, or else where the object is.
func (s *Scene) posOf(o *Object, path ...string) setting.Pos {
	inherited := s.archetypes.under(o.source, "archetype").merged
	for n := len(path); n > 0; n-- {
		for _, layer := range []setting.Value{o.source, inherited} {
			if v, _ := says(objectDecl, layer, path[:n]); v.Form != setting.IsNull {
				return v.Pos
			}
		}
	}
	return o.Pos
}

// asProblems returns the problems that an error holds, or its text as one problem.
func asProblems(err error) setting.Problems {
	if problems, ok := errors.AsType[setting.Problems](err); ok && len(problems) > 0 {
		return problems
	}
	if p, ok := errors.AsType[setting.Problem](err); ok {
		return setting.Problems{p}
	}
	return setting.Problems{{Message: err.Error()}}
}
