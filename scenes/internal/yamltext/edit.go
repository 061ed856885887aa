package yamltext

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sightline/ai/setting"
)

// Every edit first works out the value that the text should have, has the text
// rewritten toward it, and reads the result back. The tree changes only if that
// gives the value intended. Errors are setting.Problems.

// Set puts v at path, making maps of any parents that are missing. The index
// just past the end of a list appends to it.
func (t *Tree) Set(path []string, v setting.Value) error {
	if err := t.checkRoute(path, v); err != nil {
		return err
	}
	return t.become(t.value.With(path, v), intent{path: path})
}

// SetAhead is Set, except that a top-level key that it adds goes ahead of the key next, if that is there.
func (t *Tree) SetAhead(next string, path []string, v setting.Value) error {
	if err := t.checkRoute(path, v); err != nil {
		return err
	}
	want, had := t.value.With(path, v), len(t.value.Map)
	if i := slices.IndexFunc(t.value.Map, func(e setting.Entry) bool { return e.Key == next }); i >= 0 && len(want.Map) > had {
		want.Map = slices.Concat(want.Map[:i], want.Map[had:], want.Map[i:had])
	}
	return t.become(want, intent{path: path})
}

// Insert adds v to the list at path so that it has the given index; -1 appends.
// A list that is missing or null is made.
func (t *Tree) Insert(path []string, index int, v setting.Value) error {
	if err := t.checkRoute(path, setting.ListValue(v)); err != nil {
		return err
	}
	list, _ := t.value.Get(path...)
	if index == -1 {
		index = len(list.List)
	}
	switch {
	case list.Form != setting.IsList && list.Form != setting.IsNull:
		return t.refuse(path, "it is not a list")
	case index < 0 || index > len(list.List):
		return t.refuse(path, "a list of %d has no place %d", len(list.List), index)
	}
	return t.rearrange(path, list, slices.Insert(indexes(list), index, -1), v)
}

// Move takes item from of the list at path and puts it where its index is to.
func (t *Tree) Move(path []string, from, to int) error {
	list, _ := t.value.Get(path...)
	switch {
	case list.Form != setting.IsList:
		return t.refuse(path, "it is not a list")
	case min(from, to) < 0 || max(from, to) >= len(list.List):
		return t.refuse(path, "item %d can't move to %d in a list of %d", from, to, len(list.List))
	}
	return t.rearrange(path, list, slices.Insert(slices.Delete(indexes(list), from, from+1), to, from), setting.Value{})
}

// Rename changes the last key of path, which keeps its place and its value.
func (t *Tree) Rename(path []string, key string) error {
	if _, ok := t.value.Get(path...); !ok || len(path) == 0 {
		return t.refuse(path, "there is no such key")
	}
	parent, old := path[:len(path)-1], path[len(path)-1]
	m, _ := t.value.Get(parent...)
	switch _, taken := m.Get(key); {
	case !isMap(m):
		return t.refuse(path, "a list's items have no keys")
	case key == old:
		return nil
	case taken:
		return t.refuse(path, "the key %s is taken", excerpt(key))
	}
	m.Map = slices.Clone(m.Map)
	m.Map[slices.IndexFunc(m.Map, func(e setting.Entry) bool { return e.Key == old })].Key = key
	return t.become(t.value.With(parent, m), intent{path: parent, oldKey: old, newKey: key})
}

// intent tells the rewriter what comparing two values can't: which entry is which.
type intent struct {
	path           []string
	order          []int // for each item of the list at path, its old index, or -1
	oldKey, newKey string
	cuts           *cut
}

func indexes(list setting.Value) []int {
	order := make([]int, len(list.List), len(list.List)+1)
	for i := range order {
		order[i] = i
	}
	return order
}

func (t *Tree) rearrange(path []string, list setting.Value, order []int, added setting.Value) error {
	items := make([]setting.Value, len(order))
	for i, from := range order {
		if items[i] = added; from >= 0 {
			items[i] = list.List[from]
		}
	}
	return t.become(t.value.With(path, setting.ListValue(items...)), intent{path: path, order: order})
}

// checkRoute refuses a value that no file can hold, and a path that would throw a list away.
func (t *Tree) checkRoute(path []string, v setting.Value) error {
	if why := unwritable(v, len(path)); why != "" {
		return t.refuse(path, "%s", why)
	}
	at := t.value
	for _, step := range path {
		next, ok := at.Get(step)
		if !ok && at.Form == setting.IsList && step != strconv.Itoa(len(at.List)) {
			return t.refuse(path, "a list of %d has no item %s", len(at.List), excerpt(step))
		}
		at = next
	}
	return nil
}

func unwritable(v setting.Value, depth int) (why string) {
	switch {
	case depth > MaxDepth:
		return fmt.Sprintf("lists and maps would be nested deeper than the limit of %d", MaxDepth)
	case v.Form == setting.IsNumber && (math.IsNaN(v.Number) || math.IsInf(v.Number, 0)):
		return fmt.Sprintf("%v is not a finite number", v.Number)
	case !utf8.ValidString(v.Text):
		return "the text is not valid Unicode"
	}
	for i := 0; i < size(v) && why == ""; i++ {
		why = unwritable(item(v, i), depth+1)
	}
	return why
}

func (t *Tree) refuse(path []string, format string, args ...any) error {
	pos := t.value.Pos
	for i := range path {
		v, ok := t.value.Get(path[:i+1]...)
		if !ok {
			break
		}
		pos = v.Pos
	}
	dotted := strings.Join(path, ".")
	message := strings.TrimSpace("can't change "+dotted) + ": " + fmt.Sprintf(format, args...)
	return setting.Problems{{Pos: pos, Path: dotted, Message: message}}
}

func (t *Tree) become(want setting.Value, in intent) error {
	err := t.adopt(t.rewritten(want, in, false), &want)
	if err != nil {
		err = t.adopt(t.rewritten(want, in, true), &want)
	}
	if problems, ok := errors.AsType[setting.Problems](err); ok {
		return t.refuse(in.path, "%s", problems[0].Message)
	}
	return nil
}

// same is Value.Equal, made quick for values that share most of their parts.
func same(a, b *setting.Value) bool {
	switch {
	case a.Form != b.Form || len(a.List) != len(b.List) || len(a.Map) != len(b.Map):
		return false
	case len(a.List)+len(a.Map) == 0:
		return a.Equal(*b)
	case len(a.List) > 0 && &a.List[0] == &b.List[0], len(a.Map) > 0 && &a.Map[0] == &b.Map[0]:
		return true
	}
	for i := range a.List {
		if !same(&a.List[i], &b.List[i]) {
			return false
		}
	}
	for i := range a.Map {
		if a.Map[i].Key != b.Map[i].Key || !same(&a.Map[i].Value, &b.Map[i].Value) {
			return false
		}
	}
	return true
}
