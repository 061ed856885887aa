package yamltext

import (
	"cmp"
	"slices"
	"strings"
	"testing"
)

func TestDeletingSeveralPathsIsDeletingEach(t *testing.T) {
	for seed := range uint64(500) {
		a := newAuthor(seed)
		before := a.document()
		tree := mustParse(t, before)
		var paths [][]string
		for range 4 {
			paths = append(paths, a.path(tree.Value()))
		}
		want, kept := tree.Value(), comments.FindAllString(before, -1)
		// From the end, and the inner before the outer, so that each path stays true.
		order := slices.SortedFunc(slices.Values(paths), func(p, q []string) int {
			return slices.CompareFunc(q, p, func(x, y string) int { return cmp.Or(len(x)-len(y), cmp.Compare(x, y)) })
		})
		for _, path := range slices.CompactFunc(order, slices.Equal) {
			want = want.Without(path)
			rest := outside(tree, path)
			kept = slices.DeleteFunc(kept, func(c string) bool { return !strings.Contains(rest, c) })
		}
		if err := tree.Delete(paths...); err != nil || !tree.Value().Equal(want) {
			t.Fatalf("seed %d, %v: %v\n--- before\n%s\n--- after\n%s", seed, paths, err, before, tree.Text())
		}
		for _, c := range kept {
			if strings.Count(tree.Text(), c) != 1 {
				t.Fatalf("seed %d, %v: lost %s\n--- before\n%s\n--- after\n%s", seed, paths, c, before, tree.Text())
			}
		}
		checkFresh(t, tree)
	}
}

func TestEmptyingAListKeepsTheCommentsBetweenItsItems(t *testing.T) {
	tree := mustParse(t, "o:\n  # walls\n  - a\n\n  # guards\n  - b # gone\nc: 1\n")
	if err := tree.Delete([]string{"o", "0"}, []string{"o", "1"}); err != nil || tree.Text() != "o: []\n  # walls\n  # guards\nc: 1\n" {
		t.Errorf("got %q, %v", tree.Text(), err)
	}
}
