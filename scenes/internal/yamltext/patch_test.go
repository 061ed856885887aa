package yamltext

import (
	"strings"
	"testing"
)

func TestPatchesGoBothWays(t *testing.T) {
	for seed := range uint64(300) {
		a := newAuthor(seed)
		from := strings.Repeat(a.document(), a.IntN(20))
		to := from
		for range a.IntN(6) {
			start := a.IntN(len(to) + 1)
			to = to[:start] + a.pick("", "x", a.document()) + to[min(start+a.IntN(300), len(to)):]
		}
		if p := Diff(from, to); p.Apply(from) != to || p.Reversed().Apply(to) != from {
			t.Fatalf("seed %d: the patch is wrong", seed)
		}
	}
}

func TestPatchesAreSmall(t *testing.T) {
	from := sceneOf(5000)
	lines := strings.SplitAfter(from, "\n")
	for name, to := range map[string]string{
		"both ends": "# top\n" + from + "# bottom\n",
		"move":      lines[4000] + strings.Join(lines[:4000], "") + strings.Join(lines[4001:], ""),
		"scattered": strings.ReplaceAll(from, "000, 6]", "000, 7.5]"),
	} {
		held := 0
		for _, s := range Diff(from, to) {
			held += len(s.before) + len(s.after)
		}
		if held > len(from)/100 {
			t.Errorf("%s: the patch holds %d of %d bytes", name, held, len(from))
		}
	}
}
