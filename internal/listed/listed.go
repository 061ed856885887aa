// Package listed keeps lists that are sorted by a key.
package listed

import (
	"cmp"
	"slices"
)

// Keep returns a sorted list with an item in it or not, as belongs says. It changes the list in place. An item that
// comes after all the others costs no search.
func Keep[T comparable, K cmp.Ordered](list []T, item T, belongs bool, key func(T) K) []T {
	at, found := len(list), false
	if at > 0 && key(list[at-1]) >= key(item) {
		at, found = slices.BinarySearchFunc(list, key(item), func(other T, k K) int { return cmp.Compare(key(other), k) })
	}
	switch {
	case belongs && !found:
		return slices.Insert(list, at, item)
	case found && !belongs:
		return slices.Delete(list, at, at+1)
	}
	return list
}
