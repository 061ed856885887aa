package yamltext

import "strings"

// Patch is the difference between two texts. It shares no memory with either.
type Patch []splice

// splice says that, after skip bytes which both texts have, one has before and the other after.
type splice struct {
	skip          int
	before, after string
}

// Diff returns a patch from one text to another, empty if they are equal. It is
// small for scattered changes and moved lines, though not always the smallest.
func Diff(from, to string) Patch {
	var d differ
	d.compare(from, to, 12)
	return d.patch
}

type differ struct {
	patch Patch
	skip  int
}

// compare trims what a and b share at each end, then splits the rest at a
// stretch that both have. Each level costs a few passes over the text.
func (d *differ) compare(a, b string, levels int) {
	head, tail := commonEnds(a, b)
	a, b = a[head:len(a)-tail], b[head:len(b)-tail]
	d.skip += head
	if i, j, ok := sharedStretch(a, b); ok && levels > 0 {
		d.compare(a[:i], b[:j], levels-1)
		d.compare(a[i:], b[j:], levels-1)
	} else if a != b {
		d.patch = append(d.patch, splice{d.skip, strings.Clone(a), strings.Clone(b)})
		d.skip = 0
	}
	d.skip += tail
}

func sharedStretch(a, b string) (inA, inB int, ok bool) {
	const length = 128
	if len(a) < 4*length {
		return 0, 0, false
	}
	for _, i := range []int{len(a) / 2, len(a) / 3, 2 * len(a) / 3} {
		if j := strings.Index(b, a[i:i+length]); j >= 0 {
			return i, j, true
		}
	}
	return 0, 0, false
}

// commonEnds counts the bytes that a and b share at the start, then at the end.
func commonEnds(a, b string) (head, tail int) {
	most := min(len(a), len(b))
	for _, n := range []int{512, 1} {
		for head+n <= most && a[head:head+n] == b[head:head+n] {
			head += n
		}
	}
	for _, n := range []int{512, 1} {
		for head+tail+n <= most && a[len(a)-tail-n:len(a)-tail] == b[len(b)-tail-n:len(b)-tail] {
			tail += n
		}
	}
	return head, tail
}

// Apply turns the first text that Diff was given into the second.
func (p Patch) Apply(text string) string {
	parts := make([]string, 0, 2*len(p)+1)
	for _, s := range p {
		parts = append(parts, text[:s.skip], s.after)
		text = text[s.skip+len(s.before):]
	}
	return strings.Join(append(parts, text), "")
}

// Reversed is the patch that undoes p.
func (p Patch) Reversed() Patch {
	back := make(Patch, len(p))
	for i, s := range p {
		back[i] = splice{s.skip, s.after, s.before}
	}
	return back
}
