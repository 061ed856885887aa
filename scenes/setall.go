package scenes

import (
	"cmp"
	"fmt"
	"slices"

	"sightline/ai/setting"
)

// SetAll is [Scene.Set] for many settings, in order. It takes time in proportion to their number. An error is a
// [setting.Problems] about the first that is refused.
func (s *Scene) SetAll(changes setting.Map[setting.Value]) (*Scene, error) {
	e := s.Edit()
	if err := e.SetAll(changes); err != nil {
		return nil, err
	}
	return e.Scene(), nil
}

// SetEach is [Scene.SetAll], except that it goes on past a change that is refused. It returns why each was, by index.
func (s *Scene) SetEach(changes setting.Map[setting.Value]) (_ *Scene, refused map[int]error) {
	r, refused := s.editor(), map[int]error{}
	for i, change := range changes {
		if _, problems := r.try(change.Name, change.Value); problems != nil {
			refused[i] = problems
		}
	}
	return r.scene, refused
}

// SetPaths is [Document.SetPath] for many settings, as one undo step, and takes the objects of a linked level too.
// Changes to objects rewrite the text once. If a change is refused, the whole undo step is taken back.
func (d *Document) SetPaths(s *Scene, changes setting.Map[setting.Value]) error {
	if len(changes) == 0 {
		return nil
	}
	return d.step("Set "+changes[0].Name, func() error {
		for {
			done, err := d.setObjects(s, changes)
			if err == nil && done == 0 {
				done, err = 1, d.adoptAndSet(s, changes[0])
			}
			changes = changes[done:]
			if err != nil || len(changes) == 0 {
				return err
			}
			if s, err = d.Resolve(); err != nil {
				return err
			}
		}
	})
}

// step runs edits as one undo step, which is taken back if they fail or the scene would not load.
func (d *Document) step(label string, edits func() error) error {
	d.Begin(label)
	err := edits()
	if err == nil {
		_, err = d.Resolve()
	}
	if err != nil {
		d.Cancel()
		return err
	}
	d.End()
	return nil
}

func (d *Document) adoptAndSet(s *Scene, change setting.Named[setting.Value]) error {
	s, err := d.Adopt(s, change.Name)
	if err != nil {
		return err
	}
	return d.SetPath(s, change.Name, change.Value)
}

// setObjects writes the leading changes that are to objects, and returns how many those are.
func (d *Document) setObjects(s *Scene, changes setting.Map[setting.Value]) (done int, err error) {
	r, written := s.editor(), field(d.Value(), "objects").List
	entries := slices.Clone(written)
	fromLevel, added := map[string]setting.Value{}, map[string]int{}
	if s.Level != nil {
		for _, o := range s.Level.Objects() {
			fromLevel[field(o, "id").Text] = o
		}
	}
	for _, change := range changes {
		p, err := r.locate(change.Name)
		if err != nil || p.object == nil {
			break
		}
		if _, problems := r.try(change.Name, change.Value); problems != nil {
			return 0, problems
		}
		id, entry, name := p.object.ID, p.object.Entry, p.steps[0]
		if entry >= len(written) {
			if _, has := added[id]; !has {
				added[id] = len(entries)
				entries = append(entries, setting.MapValue(setting.Entry{Key: "id", Value: setting.TextValue(id)}))
			}
			entry = added[id]
		}
		given, was := field(fromLevel[id], name), field(entries[entry], name)
		own := r.put(p.top, r.mergeField(name, p.under, given), was, p.steps[1:], change.Value, false)
		if said, _ := says(p.top, given, p.steps[1:]); change.Value.Form == setting.IsNull && said.Form != setting.IsNull && own.Equal(was) {
			message := fmt.Sprintf("%s comes from the level, so it can be taken out only there", change.Name)
			return 0, problemAt(cmp.Or(said.Pos, p.own.Pos), message)
		}
		entries[entry] = withOrWithout(entries[entry], name, own)
		done++
	}
	if done == 0 {
		return 0, nil
	}
	return done, d.Set([]string{"objects"}, setting.ListValue(entries...))
}
