package arrange

import (
	"slices"
	"strconv"

	"sightline/ai/setting"
	"sightline/scenes"
)

// Loss is what a deletion took out of a document, besides the things themselves.
type Loss struct {
	// Counts tells of it, as in "2 checks".
	Counts []string

	things  []string // the roots of what was deleted
	wounded []wound
}

// wound is an item of one of the scene's lists, or an archetype, that a deletion changed or took away.
type wound struct {
	list, name string        // name is an index, or an archetype's name
	was, now   setting.Value // now is null if it went
	needs      []string      // the objects that it names
}

// Restore puts back what was lost, once the things have been pasted under their own names. It leaves out what has
// been changed since, or names an object that has gone, and reports whether it put back everything.
func (l Loss) Restore(doc *scenes.Document, scene *scenes.Scene) (whole bool, err error) {
	whole = true
	before := doc.Bytes()
	missing := func(id string) bool {
		_, ok := scene.Index(id)
		return !ok
	}
	for _, w := range l.wounded {
		healed := false
		if !slices.ContainsFunc(w.needs, missing) {
			if healed, err = w.heal(doc); err != nil {
				return false, err
			}
		}
		whole = whole && healed
	}
	// It may no longer fit, as when a check names a sensor that has been renamed.
	if _, err := doc.Resolve(); err != nil {
		return false, doc.Replace(before)
	}
	return whole, nil
}

// Awaits reports whether anything was lost along with some things, and they are all among roots.
func (l Loss) Awaits(roots []string) bool {
	return len(l.wounded) > 0 && !slices.ContainsFunc(l.things, func(root string) bool { return !slices.Contains(roots, root) })
}

// Changed reports whether the deletion changed an archetype.
func (l Loss) Changed(archetype string) bool {
	return slices.ContainsFunc(l.wounded, func(w wound) bool { return w.list == "archetypes" && w.name == archetype })
}

func (w wound) heal(doc *scenes.Document) (healed bool, err error) {
	items := valueAt(doc.Value(), w.list).List
	if w.now.Form == setting.IsNull {
		if slices.ContainsFunc(items, w.was.Equal) {
			return true, nil
		}
		index, _ := strconv.Atoi(w.name)
		return true, doc.Insert([]string{w.list}, min(index, len(items)), w.was)
	}
	place := []string{w.list, w.name}
	if w.list != "archetypes" {
		id := wordAt(w.now, "id")
		place = entry(w.list, slices.IndexFunc(items, func(v setting.Value) bool { return v.Equal(w.now) || id != "" && wordAt(v, "id") == id }))
	}
	current, found := doc.Value().Get(place...)
	if !found {
		return false, nil
	}
	healed = true
	for _, e := range w.was.Map {
		switch left, there := valueAt(w.now, e.Key), valueAt(current, e.Key); {
		case e.Value.Equal(left) || e.Value.Equal(there):
		case !there.Equal(left):
			healed = false
		default:
			if err := doc.Set(append(slices.Clip(place), e.Key), e.Value); err != nil {
				return false, err
			}
		}
	}
	return healed, nil
}
