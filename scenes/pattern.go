package scenes

// A pattern is a path in which * stands for any run of characters in a name, and ? for one. Patterns and factors are
// turned into plain changes, so a run, a recording and a document need know of neither.

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
)

// errNobody is the cause when the start of a pattern matches nothing in a scene.
var errNobody = errors.New("no object or archetype matches")

// ParseChange reads PATH=VALUE or PATH*=FACTOR, in which the path may be a pattern such as zombie-*.speed. It returns
// the changes that this stands for, in the order for [Scene.SetAll]. A factor on an archetype also reaches the
// archetypes and objects under it that have a value of their own.
func (s *Scene) ParseChange(text string) (setting.Map[setting.Value], error) {
	path, written, _ := s.CutPath(text)
	v, err := ParseValue(written)
	if err != nil {
		return nil, err
	}
	r := s.editor()
	if stem, starred := strings.CutSuffix(path, "*"); starred && !strings.HasSuffix(stem, ".") && r.isPattern(path) {
		return r.products(strings.TrimSpace(stem), v)
	}
	return r.assignments(path, v)
}

// Concerns reports whether a path or a pattern starts with something that the scene has.
func (s *Scene) Concerns(pattern string) bool {
	r := s.editor()
	starts, _ := r.roots(strings.Split(pattern, "."))
	_, _, err := r.start(pattern)
	return err == nil || len(starts) > 0 && starts[0] != topOf(pattern)
}

// isPattern reports whether a path has wildcards that are not simply part of a name.
func (r *resolver) isPattern(path string) bool {
	if !strings.ContainsAny(path, "*?") {
		return false
	}
	p, err := r.locate(path)
	return err != nil || len(p.steps) == 0 || p.inventsName("*") || p.inventsName("?")
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(strings.NewReplacer(`\`, `\\`, `[`, `\[`).Replace(pattern), name) // escaped, it is well formed
	return matched
}

// expand returns the paths that a pattern stands for, archetypes first. It leaves out whoever lacks the setting.
func (r *resolver) expand(pattern string) ([]string, error) {
	if !r.isPattern(pattern) {
		return []string{pattern}, nil
	}
	words := strings.Split(pattern, ".")
	paths, rest := r.roots(words)
	if len(paths) == 0 {
		return nil, fmt.Errorf("%w %s", errNobody, strings.Join(words[:len(words)-len(rest)], "."))
	}
	for _, word := range rest {
		var longer []string
		for _, start := range paths {
			longer = append(longer, r.continuations(start, word)...)
		}
		paths = longer
	}
	var reason error
	paths = slices.DeleteFunc(paths, func(path string) bool {
		_, err := r.locate(path)
		reason = cmp.Or(reason, err)
		return err != nil || r.inRemovedSensor(path)
	})
	if len(paths) == 0 {
		return nil, cmp.Or(reason, fmt.Errorf("no setting matches %s", pattern))
	}
	return paths, nil
}

// inRemovedSensor reports whether a path leads into a sensor that false has removed. Setting it would bring that back.
func (r *resolver) inRemovedSensor(path string) bool {
	p, err := r.locate(path)
	return err == nil && len(p.steps) > 2 && p.steps[0] == "sensors" && isFalse(field(p.merged, p.steps[1]))
}

// roots returns the starts of the paths that a pattern stands for, and the words that are left.
func (r *resolver) roots(words []string) (paths, rest []string) {
	s, among := r.scene, ""
	if len(words) > 2 && (words[0] == "objects" || words[0] == "archetypes") {
		among, words = words[0], words[1:]
	} else if !strings.ContainsAny(words[0], "*?") {
		return words[:1:1], words[1:]
	}
	for _, name := range s.archetypes.names {
		if among != "objects" && matches(words[0], name) {
			paths = append(paths, s.archetypePath(name))
		}
	}
	for _, o := range s.Objects {
		if among != "archetypes" && matches(words[0], o.ID) {
			paths = append(paths, o.ID)
		}
	}
	return paths, words[1:]
}

// archetypePath returns the shortest start of a path that picks an archetype.
func (s *Scene) archetypePath(name string) string {
	if s.object(name) == nil {
		return name
	}
	return s.Path("archetypes."+name, "")
}

// continuations returns the paths that go one word further. A light goes by its id, and any other item by its index.
func (r *resolver) continuations(start, word string) (paths []string) {
	if !strings.ContainsAny(word, "*?") {
		return []string{start + "." + word}
	}
	p, err := r.locate(start)
	if err != nil {
		return nil
	}
	var names []string
	for _, e := range p.value.Map {
		names = append(names, e.Key)
	}
	for i, item := range p.value.List {
		name := strconv.Itoa(i)
		if p.decl == settingsDecl.Field("lights") {
			name = cmp.Or(field(item, "id").Text, name)
		}
		names = append(names, name)
	}
	for _, name := range names {
		if matches(word, name) {
			paths = append(paths, start+"."+name)
		}
	}
	return paths
}

// assignments returns the changes that give a value to all that a pattern stands for.
func (r *resolver) assignments(pattern string, v setting.Value) (changes setting.Map[setting.Value], err error) {
	paths, err := r.expand(pattern)
	for _, path := range paths {
		changes = append(changes, setting.Named[setting.Value]{Name: path, Value: v})
	}
	return changes, err
}

// products returns the changes that multiply all that a pattern stands for, each once. What is off or unset stays so,
// as does a word such as unlimited.
func (r *resolver) products(pattern string, factor setting.Value) (changes setting.Map[setting.Value], err error) {
	if factor.Form != setting.IsNumber {
		return nil, fmt.Errorf("a factor must be a number, such as 1.25, not %s", factor.Brief())
	}
	paths, err := r.expand(pattern)
	if err != nil {
		return nil, err
	}
	var reached []string
	for _, path := range paths {
		p, err := r.locate(path)
		if err != nil {
			return nil, err
		}
		if len(p.steps) == 0 || p.decl.Kind != setting.KindFloat && p.decl.Kind != setting.KindInt {
			return nil, fmt.Errorf("%s is not a number, so it can't be multiplied", path)
		}
		reached = append(append(reached, path), r.heirs(p)...)
	}
	trial, done := r.scene.editor(), map[string]bool{}
	for _, path := range reached {
		p, err := r.locate(path)
		if done[path] || err != nil || p.absent || p.value.Form != setting.IsNumber {
			continue
		}
		done[path] = true
		want := product(p, factor)
		if now, err := trial.locate(path); err == nil && now.value.Equal(want) {
			continue // it inherits the product
		}
		if _, problems := trial.try(path, want); problems != nil {
			return nil, fmt.Errorf("%s is %v, and %v times that is refused: %s", path, p.value, factor, problems[0].Message)
		}
		changes = append(changes, setting.Named[setting.Value]{Name: path, Value: want})
	}
	return changes, nil
}

// heirs returns the same setting in the archetypes and objects under an archetype that may have their own value.
func (r *resolver) heirs(p *place) (paths []string) {
	if p.archetype == nil {
		return nil
	}
	s := r.scene
	overrides := func(source setting.Value) bool { return field(source, p.steps[0]).Form != setting.IsNull }
	for _, name := range s.archetypes.names {
		if a := s.archetypes.byName[name]; a.parent.extends(p.archetype.name) && overrides(a.source) {
			paths = append(paths, s.archetypePath(name)+"."+p.rest)
		}
	}
	var objects []*Object
	for _, o := range s.Objects {
		if s.archetypes.byName[o.Archetype].extends(p.archetype.name) && overrides(o.source) {
			objects = append(objects, o)
		}
	}
	if r.sampling {
		objects = extremes(objects, p)
	}
	for _, o := range objects {
		paths = append(paths, o.ID+"."+p.rest)
	}
	return paths
}

// extremes returns the two objects with the least and the greatest number of their own at a place.
func extremes(objects []*Object, p *place) []*Object {
	own := func(o *Object) setting.Value {
		said, _ := says(p.top, field(o.source, p.steps[0]), p.steps[1:])
		return said
	}
	objects = slices.DeleteFunc(objects, func(o *Object) bool { return own(o).Form != setting.IsNumber })
	if len(objects) == 0 {
		return nil
	}
	order := func(a, b *Object) int { return cmp.Compare(own(a).Number, own(b).Number) }
	return []*Object{slices.MinFunc(objects, order), slices.MaxFunc(objects, order)}
}

// product is rounded to 12 digits, so that 0.1 times 3 reads 0.3.
func product(p *place, factor setting.Value) setting.Value {
	x := p.value.Number * factor.Number
	if p.decl.Kind == setting.KindInt {
		x = math.Round(x)
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 12, 64), 64) // it was a number
	return setting.Value{Form: setting.IsNumber, Number: x, Pos: factor.Pos}
}
