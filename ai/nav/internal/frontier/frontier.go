// Package frontier is the priority queue of a search.
package frontier

// Entry is something that a search has yet to look at.
type Entry struct {
	Estimate float64
	Item     int32 // of equal estimates, the greatest comes first
}

// before is a total order, so the order of popping does not depend on the heap's shape.
func (e Entry) before(f Entry) bool {
	return e.Estimate < f.Estimate || e.Estimate == f.Estimate && e.Item > f.Item
}

// Heap is a binary heap. container/heap would allocate for each entry.
type Heap []Entry

// Push adds an item.
func (q *Heap) Push(estimate float64, item int32) {
	e := Entry{estimate, item}
	*q = append(*q, e)
	h, i := *q, len(*q)-1
	for ; i > 0 && e.before(h[(i-1)/2]); i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i] = e
}

// Pop removes and returns the entry with the least estimate.
func (q *Heap) Pop() Entry {
	h, n := *q, len(*q)-1
	top, e, i := h[0], h[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && h[child+1].before(h[child]) {
			child++
		}
		if !h[child].before(e) {
			break
		}
		h[i], i = h[child], child
	}
	h[i], *q = e, h[:n]
	return top
}
