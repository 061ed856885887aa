package scenes

import (
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
)

// archetype is one layer of settings, with everything under it merged in. It does not change once built.
type archetype struct {
	name   string
	source setting.Value // what it says itself
	parent *archetype    // nil only for the defaults
	merged setting.Value // what it and its parents say
	object Object        // merged, decoded; its objects start as copies of this
	// incomplete names the groups that lack a required setting, such as a party with no leader. Each object
	// must complete them.
	incomplete []string
	broken     bool
}

// archetypes holds a scene's archetypes.
type archetypes struct {
	defaults *archetype
	names    []string // in file order
	byName   map[string]*archetype
}

// under returns the archetype that a source names under a key: the defaults if it names none, and broken defaults if
// it names one that does not exist.
func (as *archetypes) under(source setting.Value, key string) *archetype {
	name, _ := field(source, key).Word()
	if a := as.byName[name]; a != nil {
		return a
	} else if name == "" {
		return as.defaults
	}
	return &archetype{object: as.defaults.object, broken: true}
}

// Archetypes returns the names of the scene's archetypes in file order.
func (s *Scene) Archetypes() []string { return slices.Clone(s.archetypes.names) }

// Archetype returns the settings that an archetype gives its objects. The result has no id.
func (s *Scene) Archetype(name string) (*Object, bool) {
	if a := s.archetypes.byName[name]; a != nil {
		return &a.object, true
	}
	return nil, false
}

func declareArchetype() *setting.Decl {
	d := *objectDecl
	d.Fields = []*setting.Decl{{Name: "extend", Kind: setting.KindText, Ref: "archetype", Help: "The archetype that unset settings come from."}}
	for _, f := range objectDecl.Fields {
		if f.Name != "id" && f.Name != "archetype" {
			d.Fields = append(d.Fields, f)
		}
	}
	return &d
}

func (r *resolver) listArchetypes(source setting.Value) {
	as := archetypes{defaults: &archetype{}, byName: map[string]*archetype{}}
	r.report(owner{}, setting.Decode(objectDecl, setting.Value{}, r.names(), &as.defaults.object)...)
	if source.Form != setting.IsNull && source.Form != setting.IsMap {
		r.fail(owner{}, source.Pos, "archetypes", "archetypes must be a map of names to settings, not %s", source.Brief())
	}
	r.within(source.Pos, len(source.Map), maxArchetypes, "archetypes")
	taken := map[string]setting.Pos{}
	for _, e := range source.Map {
		if r.stopped {
			break
		}
		if r.claim(owner{}, taken, "archetype name", e.Key, e.KeyPos); as.byName[e.Key] != nil {
			continue
		}
		if e.Value.Form != setting.IsMap && e.Value.Form != setting.IsNull {
			r.fail(owner{}, e.Value.Pos, e.Key, "the archetype %q must be a map of settings, not %s", e.Key, e.Value.Brief())
		}
		as.names = append(as.names, e.Key)
		as.byName[e.Key] = &archetype{name: e.Key, source: setting.Value{Form: setting.IsMap, Map: e.Value.Map, Pos: e.KeyPos}}
	}
	r.scene.archetypes = as
}

// buildArchetypes builds each archetype that has no parent yet.
func (r *resolver) buildArchetypes() {
	for _, name := range r.scene.archetypes.names {
		r.buildArchetype(r.scene.archetypes.byName[name], nil)
	}
}

// buildArchetype builds a after its parents. Those in chain are waiting for it.
func (r *resolver) buildArchetype(a *archetype, chain []string) {
	if a.parent != nil || r.stopped {
		return
	}
	w, faults := owner{name: a.name, archetype: true}, r.faults
	chain = append(chain, a.name)
	parent, at := r.scene.archetypes.under(a.source, "extend"), posOf(a.source, "extend")
	if i := slices.Index(chain, parent.name); i >= 0 {
		r.fail(w, at, "extend", "archetypes extend each other in a cycle: %s", cycleText(chain[i:]))
		parent = r.scene.archetypes.defaults
	} else if parent.name != "" && r.within(at, len(chain)+1, MaxArchetypeDepth, "archetypes in a chain of extend") {
		r.buildArchetype(parent, chain)
	}
	depth := 1
	for p := parent; p.parent != nil; p = p.parent {
		depth++
	}
	if r.within(at, depth, MaxArchetypeDepth, "archetypes in a chain of extend"); r.stopped {
		return
	}
	previous := a.object
	a.parent, a.object = parent, parent.object
	a.object.adoptRig(&previous)
	merged, incomplete := r.override(&a.object, w, parent, a.source, append(slices.Clip(a.source.Map), rigFields(a.source)...))
	a.object.Pos, a.merged, a.incomplete = a.source.Pos, parent.merged, incomplete
	for _, e := range merged {
		if e.Key != "extend" {
			a.merged = a.merged.With([]string{e.Key}, e.Value)
		}
	}
	for _, name := range parent.incomplete {
		if _, given := a.source.Get(name); !given {
			a.incomplete = append(a.incomplete, name)
		}
	}
	a.broken = parent.broken || r.faults > faults
	r.brokenArchetype = r.brokenArchetype || a.broken
}

// rigFields returns a null entry for sensors if the source has none, so that the rig is always worked out.
func rigFields(source setting.Value) []setting.Entry {
	if _, given := source.Get("sensors"); given {
		return nil
	}
	return []setting.Entry{{Key: "sensors"}}
}

// mayDefer reports whether an archetype can leave a problem for its objects to mend: a required setting is unset,
// and an override can supply it without replacing a whole list or shape.
func mayDefer(p setting.Problem) (group string, ok bool) {
	steps := strings.Split(p.Path, ".")
	inList := slices.ContainsFunc(steps, func(step string) bool { _, err := strconv.Atoi(step); return err == nil })
	return steps[0], p.Missing && !inList && objectDecl.Field(steps[0]).Kind == setting.KindGroup
}

// extends reports whether a is the named archetype or inherits from it.
func (a *archetype) extends(name string) bool {
	for ; a != nil; a = a.parent {
		if a.name == name {
			return true
		}
	}
	return false
}
