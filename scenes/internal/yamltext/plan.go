package yamltext

import (
	"cmp"
	"slices"

	"sightline/ai/setting"
)

// step is one entry of a list or map as it is to be written.
type step struct {
	kid       int // among the node's entries; -1 if new
	index     int // among the wanted value's entries; -1 for the merge key
	old, want *setting.Value
}

// plan matches the entries wanted with those that are written already.
func (r *rewriter) plan(n *node, old, want *setting.Value, at place) []step {
	intended := at.onPath && at.depth == len(r.path)
	if !isMapNode(n) {
		if intended && r.order != nil {
			return listSteps(old, want, func(i int) int { return r.order[i] })
		}
		if at.cut != nil {
			kept := at.cut.kept(*old)
			return listSteps(old, want, func(i int) int { return kept[i] })
		}
		return listSteps(old, want, matchItems(old.List, want.List))
	}
	kidOf := finder(len(n.kids), func(i int) string { return n.kids[i].key })
	oldOf := finder(len(old.Map), func(i int) string { return old.Map[i].Key })
	steps := make([]step, len(want.Map))
	for i := range want.Map {
		key := want.Map[i].Key
		if intended && r.oldKey != r.newKey && key == r.newKey {
			key = r.oldKey
		}
		steps[i] = step{kid: -1, index: i, want: &want.Map[i].Value}
		if kid := kidOf(key, i); kid >= 0 && !n.kids[kid].merge {
			steps[i].kid, steps[i].old = kid, &old.Map[oldOf(key, i)].Value
		}
	}
	// A map can't hold both a merge key and an ordinary key of that name.
	if _, clash := want.Get("<<"); !clash && mergeIndex(n) >= 0 {
		return r.withMerge(n, mergeIndex(n), steps, want)
	}
	return steps
}

func mergeIndex(n *node) int {
	return slices.IndexFunc(n.kids, func(kid *node) bool { return kid.merge })
}

// finder returns a search among n keys that tries a likely index first, and gives -1 for none.
func finder(n int, keyAt func(int) string) func(key string, likely int) int {
	var index map[string]int
	return func(key string, likely int) int {
		if likely < n && keyAt(likely) == key {
			return likely
		}
		if index == nil {
			index = make(map[string]int, n)
			for i := range n {
				index[keyAt(i)] = i + 1
			}
		}
		return index[key] - 1
	}
}

func listSteps(old, want *setting.Value, oldIndex func(int) int) []step {
	steps := make([]step, len(want.List))
	for i := range steps {
		steps[i] = step{kid: oldIndex(i), index: i, want: &want.List[i]}
		if steps[i].kid >= 0 {
			steps[i].old = &old.List[steps[i].kid]
		}
	}
	return steps
}

// matchItems pairs the equal items at the end of two lists, and the rest by index.
func matchItems(old, want []setting.Value) func(int) int {
	head, tail, most := 0, 0, min(len(old), len(want))
	for len(old) != len(want) && head < most && same(&old[head], &want[head]) {
		head++
	}
	for len(old) != len(want) && head+tail < most && same(&old[len(old)-1-tail], &want[len(want)-1-tail]) {
		tail++
	}
	return func(i int) int {
		switch {
		case i >= len(want)-tail:
			return i + len(old) - len(want)
		case i < len(old)-tail:
			return i
		}
		return -1
	}
}

// withMerge keeps a map's merge key if the map still has every key that it
// brings, in order. Otherwise the steps stand, and write those keys out.
func (r *rewriter) withMerge(n *node, merge int, steps []step, want *setting.Value) []step {
	lead := 0
	earlier := map[string]bool{}
	b := builder{cursor: cursor{text: r.src}, anchors: map[string]setting.Value{}, outer: r.anchors}
	for ; lead < len(steps) && steps[lead].kid >= 0 && steps[lead].kid < merge; lead++ {
		earlier[want.Map[lead].Key] = true
		if kid := n.kids[steps[lead].kid]; kid.anchor != 0 {
			b.anchors[nameAt(r.src, int(kid.anchor))] = *steps[lead].want
		}
	}
	source := b.value(n.kids[merge])
	notMap := func(v setting.Value) bool { return !isMap(v) }
	if !isMap(source) && (source.Form != setting.IsList || slices.ContainsFunc(source.List, notMap)) {
		return steps
	}
	var overrides []step
	next := lead
	for _, e := range inherited(source) {
		if earlier[e.Key] {
			continue
		}
		if next == len(steps) || want.Map[next].Key != e.Key {
			return steps
		}
		if s := steps[next]; s.kid >= 0 || !same(s.want, &e.Value) {
			overrides = append(overrides, s)
		}
		next++
	}
	out := append(steps[:lead:lead], step{kid: merge, index: -1, old: &source, want: &source})
	// An override may stand anywhere after the merge key, so each stays where it is and new ones go last.
	rank := func(s step) uint { return uint(s.kid) }
	slices.SortStableFunc(overrides, func(a, b step) int { return cmp.Compare(rank(a), rank(b)) })
	for _, s := range steps[next:] {
		for len(overrides) > 0 && rank(overrides[0]) < rank(s) {
			out, overrides = append(out, overrides[0]), overrides[1:]
		}
		out = append(out, s)
	}
	return append(out, overrides...)
}

// reorders reports whether the steps are anything but a node's own entries in order.
func reorders(steps []step, kids int) bool {
	for i, s := range steps {
		if s.kid != i {
			return true
		}
	}
	return len(steps) != kids
}
