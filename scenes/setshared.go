package scenes

// An edit of an archetype or a variant goes to the file that it belongs in, which may be an included one.

import (
	"path/filepath"
	"slices"

	"sightline/ai/setting"
	"sightline/scenes/level"
)

// EditLocally makes edits of included archetypes and variants go to the document's own text, as overrides. That is
// always so for a document that does not read from the disk.
func (d *Document) EditLocally(on bool) { d.local = on }

func (d *Document) editsLocally() bool { return d.local || d.read != nil || d.IsShipped() }

// filesWith returns the included files that have something at a path, lowest first.
func (d *Document) filesWith(at ...string) (files []*Document) {
	for _, file := range (&resolver{options: d.options()}).includeStack(d.Value()) {
		if _, has := file.doc.Value().Get(at...); has {
			files = append(files, file.doc)
		}
	}
	return files
}

// SharedIn returns the included file that defines an archetype, or "" if none does.
func (d *Document) SharedIn(archetype string) string {
	if files := d.filesWith("archetypes", archetype); len(files) > 0 {
		return files[0].name
	}
	return ""
}

// home returns which of the files that make up an archetype should take an edit. The last of them is d.
func (d *Document) home(files []*Document, p *place) int {
	if d.editsLocally() {
		return len(files) - 1
	}
	said := func(i int, steps []string) (has, hides bool) {
		v, hides := says(p.top, field(files[i].Value(), "archetypes", p.archetype.name, steps[0]), steps[1:])
		return v.Form != setting.IsNull, hides
	}
	for i := range slices.Backward(files) {
		has, hides := said(i, p.steps)
		if p.steps[0] == "sensors" && len(p.steps) > 2 {
			// What lies below may be a sensor of another kind.
			typed, _ := said(i, []string{"sensors", p.steps[1], "type"})
			has = has || typed
		}
		if has || hides {
			return i
		}
	}
	for n := len(p.steps) - 1; n > 1; n-- {
		for i := range files {
			if has, _ := said(i, p.steps[:n]); has {
				return i
			}
		}
	}
	return 0
}

// setShared writes a setting of an archetype that the included files define.
func (d *Document) setShared(r *resolver, p *place, files []*Document, v setting.Value) error {
	files = append(files, d)
	at, name := []string{"archetypes", p.archetype.name}, p.steps[0]
	write := func(i int) error {
		under := p.under
		for _, lower := range files[:i] {
			under = r.mergeField(name, under, field(lower.Value(), "archetypes", p.archetype.name, name))
		}
		was := field(files[i].Value(), at...)
		own := r.put(p.top, under, field(was, name), p.steps[1:], d.asWrittenIn(files[i], p.steps, v), false)
		return files[i].writeChanges(at, was, withOrWithout(was, name, own))
	}
	home := d.home(files, p)
	if taken, err := d.offer(files[home], func() error { return write(home) }); taken || err != nil {
		return err
	}
	return write(len(files) - 1)
}

// offer makes a change to one of the document's files. An included file does not take one that leaves it unable to
// load by itself, such as a layer that only this scene has, since that would break every other scene that includes it.
func (d *Document) offer(file *Document, change func() error) (taken bool, err error) {
	if file == d {
		return true, change()
	}
	err = d.editShared(file, "Change", func() error {
		before, loaded := file.tree.Text(), d.loadsAlone(file)
		if err := change(); err != nil {
			return err
		}
		taken = !loaded || d.loadsAlone(file)
		if !taken {
			file.restore(before)
		}
		return nil
	})
	return taken, err
}

// loadsAlone reports whether a scene that only included a file would load.
func (d *Document) loadsAlone(file *Document) bool {
	source := setting.MapValue(
		setting.Entry{Key: "sightline", Value: setting.NumberValue(Version)},
		setting.Entry{Key: "include", Value: setting.TextValue(absolute(file.name))})
	_, err := Resolve(source, d.options())
	return err == nil
}

// asWrittenIn returns a value for a path, with its scripts named from the folder of the file that is to hold it.
func (d *Document) asWrittenIn(file *Document, steps []string, v setting.Value) setting.Value {
	return renameScripts(v, steps, func(script string) string {
		if file == d || filepath.IsAbs(script) {
			return script
		}
		return level.Source{File: besideScene(filepath.Dir(d.name), script)}.From(filepath.Dir(file.name)).File
	})
}

// SetInVariant writes changes to the set of a variant, as one undo step. Null takes an entry out. s must be what the
// document resolves to now. A change to a shared archetype goes to the included file that has the variant, and any
// other to the document's own text. If a change is refused, the whole undo step is taken back.
func (d *Document) SetInVariant(s *Scene, variant string, changes setting.Map[setting.Value]) error {
	varied, err := s.WithVariant(variant)
	if err == nil {
		_, err = varied.SetAll(changes)
	}
	if err != nil {
		return err
	}
	return d.step("Set in "+variant, func() error {
		at, files := []string{"variants", variant, "set"}, d.filesWith("variants", variant)
		was := field(d.Value(), at...)
		own := newEntries(was)
		for _, change := range changes {
			if _, overridden := own.index[change.Name]; !overridden {
				taken, err := d.offerToVariant(s, files, at, change)
				if err != nil {
					return err
				} else if taken {
					continue
				}
			}
			own.set(change.Name, change.Value)
		}
		if now := own.value(); !now.Equal(was) {
			return d.Set(at, now)
		}
		return nil
	})
}

// entries is a map that takes many changes, each as withOrWithout makes one, without being copied for each.
type entries struct {
	whole setting.Value
	index map[string]int // into whole.Map, of the entries that are still there
}

func newEntries(v setting.Value) *entries {
	v.Map = slices.Clone(v.Map)
	m := &entries{v, make(map[string]int, len(v.Map))}
	for i, e := range v.Map {
		m.index[e.Key] = i
	}
	return m
}

func (m *entries) set(key string, v setting.Value) {
	switch i, has := m.index[key]; {
	case v.Form == setting.IsNull:
		delete(m.index, key)
	case has:
		m.whole.Map[i].Value = v
	default:
		m.index[key] = len(m.whole.Map)
		m.whole.Form, m.whole.Map = setting.IsMap, append(m.whole.Map, setting.Entry{Key: key, Value: v})
	}
}

func (m *entries) value() setting.Value {
	v := m.whole
	v.Map = nil
	for i, e := range m.whole.Map {
		if at, has := m.index[e.Key]; has && at == i {
			v.Map = append(v.Map, e)
		}
	}
	return v
}

// offerToVariant writes a change to an included file's variant, if it belongs there.
func (d *Document) offerToVariant(s *Scene, files []*Document, at []string, change setting.Named[setting.Value]) (taken bool, err error) {
	if len(files) == 0 || d.editsLocally() {
		return false, nil
	}
	at = append(slices.Clip(at), change.Name)
	home, written := files[0], false
	for _, file := range files {
		if _, has := file.Value().Get(at...); has {
			home, written = file, true
		}
	}
	if p, _, err := s.editor().start(change.Name); !written && (err != nil || p.archetype == nil || d.SharedIn(p.archetype.name) == "") {
		return false, nil
	}
	return d.offer(home, func() error {
		return home.writeChanges(at, field(home.Value(), at...), d.asWrittenIn(home, at, change.Value))
	})
}
