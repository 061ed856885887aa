package scenes

import (
	"fmt"
	"strings"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/internal/figure"
)

// SetAgain says what in the scene would replace a value that a setting is given at a tick, as in "the scene's
// script sets it at 2 s". It names the first such script line, or else the first such rule. With neither it is empty.
func (s *Scene) SetAgain(path string, tick int) string {
	root, rest := s.SplitPath(path)
	first, whose := -1, ""
	for _, line := range s.Script {
		at := ai.Ticks(line.At)
		if at < tick || first >= 0 && at >= first {
			continue
		}
		if what := s.replaces(line.Set, Rule{}, root, rest); what != "" {
			first, whose = at, what
		}
	}
	if first >= 0 {
		return fmt.Sprintf("the scene's script sets %s at %s", whose, figure.Time(first))
	}
	for i, rule := range s.On {
		for _, c := range rule.Do {
			if what := s.replaces(c.Set, rule, root, rest); what != "" {
				return fmt.Sprintf("the scene's rule on.%d sets %s when it fires", i, what)
			}
		}
	}
	return ""
}

// replaces returns "it" if a command of a rule, or of the script, sets a setting. For an archetype's setting that
// it sets in one object, it returns "it for ID". Otherwise it returns "".
func (s *Scene) replaces(set setting.Map[setting.Value], rule Rule, root, rest string) string {
	for _, entry := range set {
		owner, name, _ := strings.Cut(entry.Name, ".")
		switch owner {
		case EventObject:
			owner = rule.Object
		case EventTarget:
			owner = rule.Target
		default:
			owner, name = s.SplitPath(entry.Name)
		}
		if !covers(name, entry.Value, rest) {
			continue
		}
		anyone := owner == "" && strings.HasPrefix(entry.Name, "$")
		if anyone && root != "" || !anyone && owner == root {
			return "it"
		}
		if o := s.object(owner); o != nil && s.inherits(o, root) {
			return "it for " + o.ID
		}
	}
	return ""
}

// covers reports whether giving a value to one path of an owner sets another, or a part of it.
func covers(path string, value setting.Value, other string) bool {
	below, inside := strings.CutPrefix(other, path+".")
	if !inside {
		return path == other || strings.HasPrefix(path, other+".")
	}
	if value.Form != setting.IsMap {
		return true
	}
	// A map is merged, so it sets only what it names.
	key, _, _ := strings.Cut(below, ".")
	inner, named := value.Get(key)
	return named && covers(path+"."+key, inner, other)
}

// inherits reports whether a root is an object's archetype, or one that its archetype extends.
func (s *Scene) inherits(o *Object, root string) bool {
	name := o.Archetype
	for range s.archetypes.names {
		a := s.archetypes.byName[name]
		if a == nil {
			return false
		}
		if root == "archetypes."+name {
			return true
		}
		name, _ = field(a.source, "extend").Word()
	}
	return false
}
