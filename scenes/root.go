package scenes

import "strings"

// Path returns the path of a setting of a root, whatever the scene's objects and archetypes are called. A root is an
// object's id, a path from the top of the file such as archetypes.guard or lights.hall, or "" for the scene. With no
// setting, it is the path of the whole root.
func (s *Scene) Path(root, setting string) string {
	isObject := s.object(root) != nil
	path := root + "." + setting
	switch {
	case isObject && setting != "":
		return path
	case isObject:
		path = "objects." + root
	case root == "" || setting == "":
		path = root + setting
	}
	if s.shadows(strings.Split(path, ".")) {
		return "." + path
	}
	return path
}

// shadows reports whether an object or an archetype takes the start of a path, which could be from the top of the file.
func (s *Scene) shadows(words []string) bool {
	if len(words) < 2 || fileDecl.Field(words[0]) == nil {
		return false
	}
	return s.object(words[0]) != nil && objectDecl.Field(words[1]) != nil ||
		s.archetypes.byName[words[0]] != nil && archetypeDecl.Field(words[1]) != nil
}

// SplitPath returns whose setting a path names, and the rest of the path. The root is an object's id, archetypes.NAME,
// or "" for the scene and for a path that leads nowhere.
func (s *Scene) SplitPath(path string) (root, setting string) {
	r := s.editor()
	// The setting may be one that only an earlier change makes, so the rest of the path counts only to break a tie.
	p, _, err := r.start(path)
	if s.shadows(strings.Split(path, ".")) {
		if whole, missing := r.locate(path); missing == nil {
			p, err = whole, nil
		}
	}
	if err != nil {
		return "", path
	}
	if p.archetype != nil {
		return "archetypes." + p.archetype.name, p.rest
	}
	return p.owner().name, p.rest
}

// CutPath splits PATH=VALUE. A name in the path may hold = too, so it takes the longest path that the scene has, or
// else cuts at the first =. found is false for a path alone.
func (s *Scene) CutPath(text string) (path, value string, found bool) {
	first := strings.IndexByte(text, '=')
	for end := len(text); first >= 0 && end > first; end = strings.LastIndexByte(text[:end], '=') {
		path = strings.TrimSpace(text[:end])
		// A map takes any new key, so a new one that holds = is really the start of the value.
		if p, err := s.editor().locate(path); err == nil && len(p.steps) > 0 && !p.inventsName("=") {
			value, found = strings.CutPrefix(text[end:], "=")
			return path, value, found
		}
	}
	path, value, found = strings.Cut(text, "=")
	return strings.TrimSpace(path), value, found
}

// inventsName reports whether the path ends in an entry that is not there yet, and whose name holds some text.
func (p *place) inventsName(holding string) bool {
	return p.absent && strings.Contains(p.steps[len(p.steps)-1], holding)
}
