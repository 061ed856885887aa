package scenes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/ai/stealth"
)

// place is what a path leads to.
type place struct {
	object    *Object       // the object that the path starts with, if it does
	archetype *archetype    // the archetype that it starts with, if it does
	base      *archetype    // what lies under that layer
	own       setting.Value // all that the layer says
	rest      string        // the rest of the path, as it was written
	steps     []string      // and as Value.Get takes it

	// These describe the setting that the first step names.
	top           *setting.Decl
	under, merged setting.Value

	decl   *setting.Decl // of the setting at the end of the path
	value  setting.Value // its effective value
	absent bool          // it is in a group that is off, or is an entry that could be added
}

func (p *place) owner() owner {
	switch {
	case p.object != nil:
		return owner{name: p.object.ID}
	case p.archetype != nil:
		return owner{name: p.archetype.name, archetype: true}
	}
	return owner{}
}

// root declares the whole of the layer.
func (p *place) root() *setting.Decl {
	switch {
	case p.object != nil:
		return objectDecl
	case p.archetype != nil:
		return archetypeDecl
	}
	return settingsDecl
}

// locate follows a path. One that leads nowhere from an object called lights, say, may still lead to a light.
func (r *resolver) locate(path string) (*place, error) {
	p, err := r.follow(path)
	if err != nil && r.scene.shadows(strings.Split(path, ".")) {
		if fromTop, err := r.follow("." + path); err == nil {
			return fromTop, nil
		}
	}
	return p, err
}

func (r *resolver) follow(path string) (*place, error) {
	p, words, err := r.start(path)
	if err != nil || len(words) == 0 {
		return p, err
	}
	said := strings.TrimSuffix(strings.TrimSuffix(path, strings.Join(words, ".")), ".")
	if p.root().Field(words[0]) == nil {
		if said != "" && (field(p.own, "sensors", words[0]).Form != setting.IsNull ||
			p.base != nil && field(p.base.merged, "sensors", words[0]).Form != setting.IsNull) {
			return nil, fmt.Errorf("%s is a sensor, so the path is %s.sensors.%s", words[0], said, strings.Join(words, "."))
		}
		return nil, noSuch("setting", said, words[0], p.root().FieldNames())
	}
	p.top, p.under, p.merged = r.layered(p, words[0])
	needed := p.top
	if words[0] == "sensors" {
		needed = onlyAlong(p.top, p.merged, words[1:min(3, len(words))])
	}
	p.steps, p.decl, p.value = words[:1:1], p.top, setting.Fill(needed, p.merged, r.names())
	for n := 1; n < len(words); {
		used, err := r.descend(p, joinPath(said, strings.Join(words[:n], ".")), words[n:])
		if err != nil {
			return nil, err
		}
		n += used
	}
	return p, nil
}

// onlyAlong returns a group's declaration without the fields that some steps pass by, whose defaults are dear to fill in.
func onlyAlong(d *setting.Decl, v setting.Value, steps []string) *setting.Decl {
	if len(steps) == 0 || v.Form != setting.IsMap || d.Field(steps[0]) == nil {
		return d
	}
	narrow := *d
	narrow.Fields = []*setting.Decl{onlyAlong(d.Field(steps[0]), field(v, steps[0]), steps[1:])}
	return &narrow
}

// start finds the layer that a path starts with, and returns the rest of the path. An object comes before an
// archetype of the same name, and both before a setting of the scene, unless only that can make sense of the rest
// or the path starts with a dot.
func (r *resolver) start(path string) (*place, []string, error) {
	s := r.scene
	ofScene := func(rest string) *place { return &place{base: &archetype{}, own: s.source, rest: rest} }
	if path == "" {
		return ofScene(""), nil, nil
	}
	path, fromTop := strings.CutPrefix(path, ".")
	words := strings.Split(path, ".")
	ofObject := func(o *Object, rest []string) (*place, []string, error) {
		base := s.archetypes.under(o.source, "archetype")
		return &place{object: o, base: base, own: o.source, rest: strings.Join(rest, ".")}, rest, nil
	}
	ofArchetype := func(a *archetype, rest []string) (*place, []string, error) {
		return &place{archetype: a, base: a.parent, own: a.source, rest: strings.Join(rest, ".")}, rest, nil
	}
	first := words[0]
	fits := func(d *setting.Decl) bool {
		return !fromTop && (fileDecl.Field(first) == nil || len(words) > 1 && d.Field(words[1]) != nil)
	}
	o, a := s.object(first), s.archetypes.byName[first]
	switch {
	case o != nil && fits(objectDecl):
		return ofObject(o, words[1:])
	case a != nil && fits(archetypeDecl):
		return ofArchetype(a, words[1:])
	case settingsDecl.Field(first) != nil:
		return ofScene(path), words, nil
	case first == "objects" && len(words) > 1:
		o = s.object(words[1])
		if o == nil {
			return nil, nil, unknown("object", words[1], r.ids())
		}
		return ofObject(o, words[2:])
	case first == "archetypes" && len(words) > 1:
		a = s.archetypes.byName[words[1]]
		if a == nil {
			return nil, nil, unknown("archetype", words[1], s.archetypes.names)
		}
		return ofArchetype(a, words[2:])
	}
	return nil, nil, unknown("object, archetype or scene setting", first, slices.Concat(r.ids(), s.archetypes.names, settingsDecl.FieldNames()))
}

// layered returns the declaration of one of a layer's settings, what lies under the layer, and the two merged.
// Sensors and properties are declared as groups, with a field for each.
func (r *resolver) layered(p *place, name string) (d *setting.Decl, under, merged setting.Value) {
	d, under = p.root().Field(name), field(p.base.merged, name)
	group := &setting.Decl{Name: name, Kind: setting.KindGroup, Help: d.Help}
	switch own := field(p.own, name); name {
	case "sensors":
		merged = r.mergeSensors(under, own)
		for _, e := range merged.Map {
			typed := e.Value
			if isFalse(typed) {
				typed = field(under, e.Key)
			}
			group.Fields = append(group.Fields, r.sensorDecl(e.Key, typed))
		}
		return group, under, merged
	case "properties":
		merged = setting.Merge(d, under, own)
		for _, e := range merged.Map {
			if e.Value.Form != setting.IsNull {
				group.Fields = append(group.Fields, propertyDecl(e.Key, e.Value))
			}
		}
		return group, under, merged
	case "keys":
		return keysDecl, under, setting.Merge(keysDecl, under, own)
	case "id":
		return d, under, setting.TextValue(p.object.ID)
	default:
		return d, under, setting.Merge(d, under, own)
	}
}

// descend takes p one step further, and returns how many words that used: the key of a map may hold dots. said is the
// path so far.
func (r *resolver) descend(p *place, said string, words []string) (used int, err error) {
	d, v := p.decl, p.value
	if d.Optional && (v.Form == setting.IsNull || isFalse(v)) {
		on := *d
		on.Optional = false
		v, p.absent = setting.Fill(&on, setting.Value{}, r.names()), true
	}
	step, used := words[0], 1
	named := len(p.steps) == 1 && (d.Name == "sensors" || d.Name == "properties")
	switch {
	case named || d.Kind == setting.KindMap:
		var known []string
		for _, e := range v.Map {
			known = append(known, e.Key)
		}
		for used = len(words); used > 0 && !slices.Contains(known, strings.Join(words[:used], ".")); {
			used--
		}
		if used > 0 {
			step = strings.Join(words[:used], ".")
			break
		}
		return r.descendToNew(p, said, words, known)
	case d.Kind == setting.KindGroup && d.Field(step) == nil:
		if _, err := strconv.Atoi(step); err == nil && d.Shorthand != "" && d.Field(d.Shorthand).Kind == setting.KindList {
			return 0, fmt.Errorf("%s keeps its list under %s, so the path is %[1]s.%[2]s.%s", said, d.Shorthand, strings.Join(words, "."))
		}
		return 0, noSuch("setting", said, step, d.FieldNames())
	case d.Kind == setting.KindGroup:
	case d.Kind == setting.KindShape:
		if _, ok := v.Get(step); d.At(step) == nil || !ok && len(words) > 1 {
			return 0, fmt.Errorf("%s is %s, which has no %q", said, v.Brief(), step)
		}
	case d.Kind == setting.KindVec && (step == "x" || step == "y"):
		step = strconv.Itoa(strings.Index("xy", step))
	case d == settingsDecl.Field("lights"):
		if step, err = r.lightStep(step); err != nil {
			return 0, err
		}
	case d.At("0") == nil || d.Kind == setting.KindAny && v.Form != setting.IsList && v.Form != setting.IsMap:
		return 0, fmt.Errorf("%s is a single value, so it has no %q", said, step)
	case v.Form != setting.IsMap:
		v = r.spelledOut(d, v)
		// The index just past the end adds an item to a list.
		i, err := strconv.Atoi(step)
		if appends := i == len(v.List) && len(words) == 1 && d.Kind != setting.KindVec; err != nil || i < 0 || i >= len(v.List) && !appends {
			return 0, fmt.Errorf("%s has %d items, counted from 0, so it has no %q", said, len(v.List), step)
		}
		step = strconv.Itoa(i)
	}
	child, found := v.Get(step)
	p.steps, p.decl, p.value, p.absent = append(p.steps, step), d.At(step), child, p.absent || !found
	return used, nil
}

// descendToNew steps into an entry that a map does not have yet.
func (r *resolver) descendToNew(p *place, said string, words, known []string) (used int, err error) {
	d, step, used := p.decl, words[0], 1
	creates := len(words) == 1 || len(words) == 2 && words[1] == "type"
	switch {
	case d.Kind == setting.KindMap && d.Elem.Kind != setting.KindGroup:
		step, used = strings.Join(words, "."), len(words)
	case d.Kind == setting.KindMap && creates:
	case d.Name == "sensors" && creates:
		d = d.WithField(r.sensorDecl(step, setting.Value{}))
		p.top = d
	default:
		return 0, noSuch(cmp.Or(map[string]string{"sensors": "sensor", "properties": "property", "keys": "key"}[d.Name], "entry"), said, step, known)
	}
	p.steps, p.decl, p.absent = append(p.steps, step), d.At(step), true
	p.value = setting.Fill(p.decl, setting.Value{}, r.names())
	return used, nil
}

// lightStep returns the index of the light that a word names, by its id or else by its index.
func (r *resolver) lightStep(word string) (string, error) {
	lights := r.scene.Lights
	if i := slices.IndexFunc(lights, func(l stealth.Light) bool { return l.ID == word }); i >= 0 && word != "" {
		return strconv.Itoa(i), nil
	}
	if i, err := strconv.Atoi(word); err == nil && i >= 0 && i < len(lights) {
		return strconv.Itoa(i), nil
	}
	var known []string
	for _, light := range lights {
		known = append(known, light.ID)
	}
	return "", unknown("light", word, known)
}

// spelledOut returns a list, with any word that stands for its items replaced by them.
func (r *resolver) spelledOut(d *setting.Decl, v setting.Value) setting.Value {
	switch {
	case d.Kind == setting.KindCurve && v.Form == setting.IsText:
		curve, _ := setting.CurvePresets().Get(v.Text)
		return setting.Encode(d, &curve, setting.Names{})
	case d.Kind == setting.KindMask && v.Text == "all":
		return setting.Encode(settingsDecl.Field("layers"), &r.scene.Layers, setting.Names{})
	}
	return d.Expand(v)
}

func noSuch(what, said, name string, known []string) error {
	return fmt.Errorf("%s has no %s %q%s", said, what, name, setting.Hint(name, known))
}
