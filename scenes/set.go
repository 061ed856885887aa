package scenes

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/ai/stealth"
)

// Set returns a scene in which the setting at path is v, checked as loading checks it. Null removes what that layer
// says, so that the archetype's value or the default shows through. Objects that do not change keep their pointers,
// and so do rigs. An error is a [setting.Problems].
//
// A path starts with an object's id, an archetype's name or a setting of the scene, and goes on through names and list
// indexes, with dots between: gus.sensors.eyes.zones.0.range, guard.speed, lights.hall.on, properties.alarm. Where an
// object and an archetype share a name, archetypes.NAME picks the archetype. A dot in front means the top of the
// file, for when an object is called what a setting of the scene is. [Scene.Path] sees to both.
//
// Ids, layers and the types of properties can't change.
func (s *Scene) Set(path string, v setting.Value) (*Scene, error) {
	return s.SetAll(setting.Map[setting.Value]{{Name: path, Value: v}})
}

// editor returns a resolver that works on its own copy of the scene.
func (s *Scene) editor() *resolver {
	edited := new(*s)
	edited.unvaried = nil
	return &resolver{scene: edited, sharesObjects: true}
}

// try makes one change to r.scene and returns how to undo it. If there are problems it changes nothing, and returns
// them without reporting them.
func (r *resolver) try(path string, v setting.Value) (undo func(), problems setting.Problems) {
	before, shared := *r.scene, r.sharesObjects
	trial := &resolver{scene: r.scene, options: r.options, broken: r.broken, compared: r.compared, sharesObjects: shared, replaying: r.replaying}
	undo = func() {
		if !shared {
			for _, old := range slices.Backward(trial.replaced) {
				i, _ := r.scene.Index(old.ID)
				r.scene.Objects[i] = old
			}
		}
		before.Files, before.kinds = r.scene.Files, r.scene.kinds
		*r.scene, r.sharesObjects, r.sensors, r.teams = before, shared, nil, nil
	}
	if err := trial.set(path, v); err != nil {
		trial.problems = setting.Problems{{Path: path, Message: err.Error()}}
	}
	r.compared, r.rebuilt, r.sharesObjects = trial.compared, r.rebuilt+trial.rebuilt+trial.inherited/8, trial.sharesObjects
	if len(trial.replaced) > 0 && (r.sensors != nil || r.teams != nil) {
		r.rebuilt += len(r.scene.Objects) / 64
		r.sensors, r.teams = nil, nil
	}
	if len(trial.problems) > 0 {
		undo()
		return nil, trial.problems
	}
	return undo, nil
}

func (r *resolver) set(path string, v setting.Value) error {
	p, err := r.locate(path)
	if err != nil {
		return err
	}
	own, err := r.rewrite(p, v)
	if err != nil {
		return err
	}
	r.rebuilt += 1 + weigh(&p.merged)
	switch name := p.steps[0]; {
	case p.object != nil:
		r.alone = true
		r.setObject(p.object, own, name)
	case p.archetype != nil:
		r.setArchetype(p.archetype, own, name)
	default:
		return r.setSettings(own, name)
	}
	if p.steps[0] == "party" || p.steps[0] == "archetype" || p.steps[0] == "extend" {
		var changed []*Object
		for _, old := range r.replaced {
			changed = append(changed, r.scene.object(old.ID))
		}
		r.checkLeaders(changed)
	}
	if r.rewired && len(r.problems) == 0 && len(r.broken) == 0 {
		r.rebuilt += len(r.scene.Expect)
		r.overlookable(func() { r.checkExpects(nil) })
	}
	return nil
}

// rewrite returns all that the layer says once v is at the place.
func (r *resolver) rewrite(p *place, v setting.Value) (setting.Value, error) {
	if len(p.steps) == 0 {
		return v, errors.New("the path must go on to a setting, as in gus.speed")
	}
	name := p.steps[0]
	switch {
	case name == "id":
		return v, errors.New("an object's id can't be changed")
	case p.owner() == owner{} && (name == "layers" || name == "sightline"):
		return v, fmt.Errorf("%s can be changed only in the scene's file", name)
	case name == "properties" && len(p.steps) == 2 && v.Form != setting.IsNull:
		if err := keepsType(p.steps[1], p.value, v); err != nil {
			return v, err
		}
	case name == "properties" && len(p.steps) == 1:
		for _, e := range v.Map {
			if err := keepsType(e.Key, field(p.value, e.Key), e.Value); err != nil {
				return v, err
			}
		}
	}
	return withOrWithout(p.own, name, r.put(p.top, p.under, field(p.own, name), p.steps[1:], v, false)), nil
}

func keepsType(name string, was, now setting.Value) error {
	if was.Form != now.Form && was.Form != setting.IsNull && now.Form != setting.IsNull {
		return fmt.Errorf("the property %q is %s, so it can't be %s", name, withArticle(string(propertyDecl(name, was).Kind)), now.Brief())
	}
	return nil
}

func withOrWithout(parent setting.Value, step string, child setting.Value) setting.Value {
	if child.Form == setting.IsNull {
		return parent.Without([]string{step})
	}
	return parent.With([]string{step}, child)
}

// put returns own with v at steps. under is what own is laid over. A list or shape is replaced whole, so a change
// inside an inherited one starts from a copy of it; whole is set from there down.
func (r *resolver) put(d *setting.Decl, under, own setting.Value, steps []string, v setting.Value, whole bool) setting.Value {
	if len(steps) == 0 {
		return v
	}
	if v.Form == setting.IsNull && (own.Form == setting.IsNull || isFalse(own)) {
		return own
	}
	step := steps[0]
	if d.Kind != setting.KindGroup && d.Kind != setting.KindMap {
		own = setting.Merge(d, under, own)
		if own.Form == setting.IsNull && d.Kind == setting.KindList {
			own = d.Default
		}
		if own.Form == setting.IsNull || isFalse(own) {
			on := *d
			on.Optional = false
			own = setting.Fill(&on, setting.Value{}, r.names())
		}
		own = r.spelledOut(d, own)
		child, found := own.Get(step)
		if !found && d.Kind == setting.KindShape && v.Form != setting.IsNull {
			own = setting.MapValue()
		}
		own = withOrWithout(own, step, r.put(d.At(step), setting.Value{}, child, steps[1:], v, true))
		if own.Form == setting.IsMap && len(own.Map) == 0 {
			return setting.Value{}
		}
		return own
	}
	expanded := d.Expand(own)
	child := r.put(d.At(step), field(d.Expand(under), step), field(expanded, step), steps[1:], v, false)
	changed := withOrWithout(expanded, step, child)
	if len(changed.Map) == 0 && !whole && setting.Fill(d, setting.Merge(d, under, changed), r.names()).Equal(setting.Fill(d, under, r.names())) {
		return setting.Value{}
	}
	if own.Form != setting.IsNull && own.Form != setting.IsMap {
		return contract(d, changed)
	}
	return changed
}

// contract writes a group as its tuple or shorthand, if one says the same.
func contract(d *setting.Decl, v setting.Value) setting.Value {
	tuple := setting.Value{Form: setting.IsList, Pos: v.Pos}
	for _, e := range v.Map {
		tuple.List = append(tuple.List, e.Value)
	}
	for _, short := range []setting.Value{tuple, field(v, d.Shorthand)} {
		if short.Form != setting.IsMap && len(v.Map) > 0 && d.Expand(short).Equal(v) {
			return short
		}
	}
	return v
}

// setObject replaces an object with one that says own, and of whose fields only one can differ.
func (r *resolver) setObject(old *Object, own setting.Value, name string) {
	o := new(*old)
	o.source = own
	if name == "archetype" || name == "extend" {
		r.buildObject(o)
	} else {
		r.override(o, owner{name: o.ID}, r.scene.archetypes.under(own, "archetype"), own, []setting.Entry{{Key: name, Value: field(own, name)}})
	}
	if r.sharesObjects {
		r.scene.Objects, r.sharesObjects = slices.Clone(r.scene.Objects), false
	}
	i, _ := r.scene.Index(o.ID)
	r.scene.Objects[i], r.replaced = o, append(r.replaced, old)
	r.rewired = r.rewired || !sameNames(o.Rig, old.Rig)
	r.resize(o.Pos, old.size, o.size)
}

// sameNames reports whether two rigs have the same sensors and keys, as far as a check can tell.
func sameNames(a, b *sensor.Rig) bool {
	return a == b || a != nil && b != nil && slices.Equal(a.Keys, b.Keys) &&
		slices.EqualFunc(a.Sensors, b.Sensors, func(x, y *sensor.Config) bool { return x.Name == y.Name })
}

func (r *resolver) setArchetype(old *archetype, own setting.Value, name string) {
	was := r.scene.archetypes
	now := &r.scene.archetypes
	now.byName = maps.Clone(was.byName)
	for _, a := range was.byName {
		if a.extends(old.name) {
			now.byName[a.name] = &archetype{name: a.name, source: a.source, object: a.object}
		}
	}
	now.byName[old.name].source = own
	r.buildArchetypes()
	r.rebuilt += len(was.names) + len(r.scene.Objects)
	for i := 0; i < len(r.scene.Objects) && len(r.problems) == 0; i++ {
		o := r.scene.Objects[i]
		if before, after := was.byName[o.Archetype], now.byName[o.Archetype]; before != after &&
			!r.broken[o.ID] && (name == "extend" || !r.hides(o, name, before, after)) {
			r.setObject(o, o.source, name)
		}
	}
}

// hides reports whether an object's setting is the same over either of two archetypes.
func (r *resolver) hides(o *Object, name string, before, after *archetype) bool {
	a, b, own := field(before.merged, name), field(after.merged, name), field(o.source, name)
	if own.Form != setting.IsNull && name != "keys" {
		a, b = r.mergeField(name, a, own), r.mergeField(name, b, own)
	}
	return a.Equal(b)
}

func (r *resolver) setSettings(own setting.Value, name string) error {
	s, lights := r.scene, r.scene.Lights
	s.source = own
	if name == "script" || name == "on" {
		r.announceSpawns()
	}
	problems := setting.DecodeFields(settingsDecl, []setting.Entry{{Key: name, Value: field(own, name)}}, r.names(), &s.Settings)
	if name == "script" || name == "on" {
		// The script's own set lines are not played again: part way through a run they would not apply, and one of
		// them may be this very change.
		r.edited = true
	}
	if name == "view" {
		r.followView()
	}
	r.checkSettings(problems, name)
	if len(lights) == len(s.Lights) && !slices.EqualFunc(lights, s.Lights, func(a, b stealth.Light) bool { return a.ID == b.ID }) && len(problems) == 0 {
		return errors.New("a light's id can't be changed")
	}
	return nil
}
