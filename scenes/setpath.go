package scenes

import (
	"slices"
	"strconv"

	"sightline/ai/setting"
)

// SetPath writes to the document the change that s.Set(path, v) makes, touching as little of the text as it can. s
// must be what the document resolves to now. A change that [Scene.Set] refuses is not written. It is one undo step.
// A change to an included archetype goes to the file that gives the value or, if none does, to the one that defines
// what holds it.
func (d *Document) SetPath(s *Scene, path string, v setting.Value) error {
	if _, err := s.Set(path, v); err != nil {
		return err
	}
	r := s.editor()
	p, err := r.locate(path)
	if err != nil {
		return err
	}
	d.Begin("Set " + path)
	defer d.End()
	if p.archetype != nil {
		if files := d.filesWith("archetypes", p.archetype.name); len(files) > 0 {
			return d.setShared(r, p, files, v)
		}
	} else if p.object == nil && slices.Contains(sharedKeys, p.steps[0]) && len(d.filesWith(p.steps[0])) > 0 {
		// The scene's own text gains the one entry, and no copy of the rest.
		return d.writeChanges(p.steps, field(d.Value(), p.steps...), v)
	}
	own, err := r.rewrite(p, v)
	if err != nil {
		return err
	}
	var at []string
	if p.object != nil {
		at = []string{"objects", strconv.Itoa(p.object.Entry)}
	} else if p.archetype != nil {
		at = []string{"archetypes", p.archetype.name}
	}
	if _, ok := d.Value().Get(at...); !ok {
		return problemAt(p.own.Pos, p.owner().name+" is not written in "+d.Name())
	}
	return d.writeChanges(at, p.own, own)
}

// writeChanges edits the value at a path, from was to now.
func (d *Document) writeChanges(path []string, was, now setting.Value) error {
	within := func(step string) []string { return append(path[:len(path):len(path)], step) }
	switch {
	case was.Equal(now):
	case now.Form == setting.IsNull:
		return d.Delete(path)
	case was.Form == setting.IsMap && now.Form == setting.IsMap && len(now.Map) > 0:
		for _, e := range now.Map {
			if err := d.writeChanges(within(e.Key), field(was, e.Key), e.Value); err != nil {
				return err
			}
		}
		for _, e := range was.Map {
			if _, kept := now.Get(e.Key); !kept {
				if err := d.Delete(within(e.Key)); err != nil {
					return err
				}
			}
		}
	case was.Form == setting.IsList && now.Form == setting.IsList && len(was.List) == len(now.List):
		for i := range now.List {
			if err := d.writeChanges(within(strconv.Itoa(i)), was.List[i], now.List[i]); err != nil {
				return err
			}
		}
	case was.Form == setting.IsList && oneMore(now.List, was.List) >= 0:
		i := oneMore(now.List, was.List)
		return d.Insert(path, i, now.List[i])
	case now.Form == setting.IsList && len(now.List) > 0 && oneMore(was.List, now.List) >= 0:
		return d.Delete(within(strconv.Itoa(oneMore(was.List, now.List))))
	default:
		return d.Set(path, now)
	}
	return nil
}

// oneMore returns the index of the only item that long has and short lacks, or -1 if they differ in more than that.
func oneMore(long, short []setting.Value) int {
	i := 0
	for i < min(len(long), len(short)) && long[i].Equal(short[i]) {
		i++
	}
	if len(long) != len(short)+1 || !slices.EqualFunc(long[i+1:], short[i:], setting.Value.Equal) {
		return -1
	}
	return i
}
