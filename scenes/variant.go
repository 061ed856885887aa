package scenes

// A variant is applied by writing its values into the scene, which then says so in AppliedVariant. So whatever
// plays, records or exports a scene needs to know nothing of variants.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
)

// Words that no variant may be called.
const (
	NoVariant   = "none" // the scene as it is written
	AllVariants = "all"
)

const maxVariants = 64

// Variant is a named set of changes to a scene, such as a difficulty. Its paths may be patterns.
type Variant struct {
	Multiply setting.Map[setting.Value] `help:"Factors, by path or pattern. One on an archetype reaches every object of it, with or without a value of its own."`
	Set      setting.Map[setting.Value] `help:"Values, by path or pattern. They are set after the factors, so they are final."`
}

// AppliesTo reports whether the line is judged in a variant, or with "" in the scene as it is written.
func (e Expect) AppliesTo(variant string) bool {
	return len(e.Variant) == 0 || slices.Contains(e.Variant, cmp.Or(variant, NoVariant))
}

// Checks returns the expect lines that apply to the scene, given its [Settings].AppliedVariant.
func (s *Scene) Checks() []Expect {
	return slices.DeleteFunc(slices.Clone(s.Expect), func(e Expect) bool { return !e.AppliesTo(s.AppliedVariant) })
}

// WithVariant returns the scene with one of its variants applied. With "" or [NoVariant] it is the scene itself.
func (s *Scene) WithVariant(name string) (*Scene, error) {
	scene, changes, err := s.editor().vary(name)
	if err != nil {
		return nil, err
	}
	if len(changes) == 0 {
		return s, nil
	}
	scene.unvaried = s
	return scene, nil
}

// Unvaried returns the scene from which [Scene.WithVariant] or [Scene.Over] made this one by applying a variant. For
// any other scene, such as one that has changed since, it is the scene itself.
func (s *Scene) Unvaried() *Scene { return cmp.Or(s.unvaried, s) }

// VariantChanges returns the changes with which [Scene.SetAll] gives what [Scene.WithVariant] does.
func (s *Scene) VariantChanges(name string) (setting.Map[setting.Value], error) {
	_, changes, err := s.editor().vary(name)
	return changes, err
}

// vary applies a variant to r.scene, and returns that with the changes.
func (r *resolver) vary(name string) (_ *Scene, changes setting.Map[setting.Value], err error) {
	s := r.scene
	variant, known := s.Variants.Get(name)
	switch {
	case name == "" || name == cmp.Or(s.AppliedVariant, NoVariant):
		return s, nil, nil
	case s.AppliedVariant != "":
		return nil, nil, fmt.Errorf("its values already have the variant %q in them, so it can't take %q", s.AppliedVariant, name)
	case len(s.Variants) == 0:
		return nil, nil, fmt.Errorf("unknown variant %q: the scene has no variants", name)
	case !known:
		return nil, nil, fmt.Errorf("unknown variant %q%s", name, setting.Hint(name, s.Variants.Names()))
	}
	changes = r.applyVariant(name, variant, func(path string) (string, bool) {
		root, _ := cutRoot(path)
		return path, !s.announced[root] || s.object(root) != nil || s.archetypes.byName[root] != nil
	})
	mark := setting.Named[setting.Value]{Name: s.Path("", "applied_variant"), Value: setting.TextValue(name)}
	_, problems := r.try(mark.Name, mark.Value)
	r.report(owner{}, problems...)
	if err := r.err(); err != nil {
		return nil, nil, err
	}
	return r.scene, append(changes, mark), nil
}

// cutRoot splits a path or a pattern after the word that could be an object's id.
func cutRoot(path string) (root, rest string) {
	root, rest, _ = strings.Cut(strings.TrimPrefix(path, "objects."), ".")
	return root, rest
}

// applyVariant changes r.scene by the entries that choose takes, at the paths that it gives for them.
func (r *resolver) applyVariant(name string, variant Variant, choose func(path string) (string, bool)) (made setting.Map[setting.Value]) {
	apply := func(part string, entries setting.Map[setting.Value], expand func(string, setting.Value) (setting.Map[setting.Value], error)) {
		w := owner{part: "variants." + name + "." + part}
		for _, entry := range entries {
			path, chosen := choose(entry.Name)
			if !chosen {
				continue
			}
			changes, err := expand(path, entry.Value)
			for i := 0; i < len(changes) && err == nil; i++ {
				if _, problems := r.try(changes[i].Name, changes[i].Value); problems != nil {
					err = errors.New(problems[0].Message)
				}
			}
			// A shared variant is for many levels, and this one may have nobody that a pattern is about.
			if err != nil && !errors.Is(err, errNobody) {
				r.fail(w, entry.Value.Pos, "", "%v", err)
			}
			made = append(made, changes...)
		}
	}
	apply("multiply", variant.Multiply, r.products)
	apply("set", variant.Set, r.assignments)
	return made
}

// varySpawned gives a new object what the applied variant says of its id. The rest is in its archetype already.
func (r *resolver) varySpawned(o *Object) {
	variant, applied := r.scene.Variants.Get(r.scene.AppliedVariant)
	if !applied {
		return
	}
	r.applyVariant(r.scene.AppliedVariant, variant, func(path string) (string, bool) {
		root, rest := cutRoot(path)
		if !matches(root, o.ID) {
			return "", false
		}
		for a := r.scene.archetypes.byName[o.Archetype]; a.parent != nil && !strings.HasPrefix(path, "objects."); a = a.parent {
			if root != o.ID && matches(root, a.name) {
				return "", false
			}
		}
		_, err := r.locate(o.ID + "." + rest)
		return o.ID + "." + rest, err == nil || root == o.ID || strings.ContainsAny(rest, "*?")
	})
}

// variantAt returns the applied variant, if a position is that of one of its values.
func (s *Scene) variantAt(at setting.Pos) string {
	variant, _ := s.Variants.Get(s.AppliedVariant)
	here := func(entry setting.Named[setting.Value]) bool { return entry.Value.Pos == at }
	if at.Line > 0 && (slices.ContainsFunc(variant.Multiply, here) || slices.ContainsFunc(variant.Set, here)) {
		return s.AppliedVariant
	}
	return ""
}

// checkVariants tries each variant on a scene that is otherwise sound, and checks the names that expect lines give.
func (r *resolver) checkVariants() {
	s, written := r.scene, field(r.scene.source, "variants")
	if !r.within(written.Pos, len(s.Variants), maxVariants, "variants") {
		return
	}
	known := append(s.Variants.Names(), NoVariant)
	for i, e := range s.Expect {
		for _, name := range e.Variant {
			if !slices.Contains(known, name) && name != s.AppliedVariant {
				at := posOf(s.source, "expect", strconv.Itoa(i), "variant")
				r.fail(owner{part: "expect." + strconv.Itoa(i)}, at, "variant", "unknown variant %q%s", name, setting.Hint(name, known))
			}
		}
	}
	taken := map[string]setting.Pos{}
	for _, e := range written.Map {
		r.claim(owner{}, taken, "variant name", e.Key, e.KeyPos)
		if e.Key == NoVariant || e.Key == AllVariants {
			r.fail(owner{}, e.KeyPos, "variants", "a variant can't be called %q", e.Key)
		}
	}
	// A trace pins a scene and replaces its script, which a variant that nobody has asked for must not prevent.
	if r.faults > 0 || s.AppliedVariant != "" || s.recorded != nil || s.Pinned {
		return
	}
	for _, name := range s.Variants.Names() {
		trial := s.editor()
		trial.options, trial.sampling = r.options, true
		varied, _, err := trial.vary(name)
		if err == nil {
			s.Files, s.kinds = varied.Files, varied.kinds // a variant may name a script of its own
			err = varied.checkSpawns()
		}
		if err != nil {
			r.report(owner{}, asProblems(err)...)
		}
	}
}

// checkSpawns tries each spawn command of the script and the rules.
func (s *Scene) checkSpawns() error {
	for _, written := range slices.Concat(s.writtenSpawns()) {
		var c Spawn
		if len(setting.Decode(setting.Of[Spawn](), written, s.editor().names(), &c)) > 0 || isStandIn(c.ID) {
			continue
		}
		if _, _, err := s.Spawn(c); err != nil {
			return err
		}
	}
	return nil
}
