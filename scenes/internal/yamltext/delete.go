package yamltext

import (
	"slices"
	"strconv"

	"sightline/ai/setting"
)

// Delete removes the key or item at each path that has one, all in one pass
// over the text. Indexes are those from before the edit.
func (t *Tree) Delete(paths ...[]string) error {
	var cuts cut
	var first []string
	for _, path := range paths {
		if len(path) == 0 {
			return t.refuse(path, "the whole document can't be deleted")
		}
		if _, ok := t.value.Get(path...); ok {
			if cuts.add(t.value, path); first == nil {
				first = path
			}
		}
	}
	if first == nil {
		return nil
	}
	return t.become(cuts.from(t.value), intent{path: first, cuts: &cuts})
}

// cut is what a deletion takes out of one value. A nil cut takes nothing.
type cut struct {
	whole  bool
	inside map[string]*cut // by key or index
}

func (c *cut) at(step string) *cut {
	if c == nil {
		return nil
	}
	return c.inside[step]
}

// add marks a path that v has.
func (c *cut) add(v setting.Value, path []string) {
	for _, step := range path {
		if v.Form == setting.IsList {
			i, _ := strconv.Atoi(step)
			step = strconv.Itoa(i) // 01 and 1 are one item
		}
		if c.inside == nil {
			c.inside = map[string]*cut{}
		}
		if c.inside[step] == nil {
			c.inside[step] = &cut{}
		}
		c = c.inside[step]
		v, _ = v.Get(step)
	}
	c.whole = true
}

func (c *cut) takes(step string) bool { return c.at(step) != nil && c.at(step).whole }

// kept returns the indexes of the items that stay in a list.
func (c *cut) kept(list setting.Value) []int {
	return slices.DeleteFunc(indexes(list), func(i int) bool { return c.takes(strconv.Itoa(i)) })
}

// from returns what is left of v.
func (c *cut) from(v setting.Value) setting.Value {
	if c == nil {
		return v
	}
	left := setting.Value{Form: v.Form, Pos: v.Pos}
	for _, i := range c.kept(v) {
		left.List = append(left.List, c.at(strconv.Itoa(i)).from(v.List[i]))
	}
	for _, e := range v.Map {
		if !c.takes(e.Key) {
			e.Value = c.at(e.Key).from(e.Value)
			left.Map = append(left.Map, e)
		}
	}
	return left
}
