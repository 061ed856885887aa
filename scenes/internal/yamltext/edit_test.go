package yamltext

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sightline/ai/setting"
)

// run makes an edit written as "set a.b VALUE", "delete a.b", "insert a INDEX VALUE", "move a FROM TO" or "rename a.b KEY".
func run(t *testing.T, tree *Tree, edit string) error {
	t.Helper()
	words := append(strings.SplitN(edit, " ", 3), "")
	path := strings.Split(words[1], ".")
	value := func(text string) setting.Value { return mustParse(t, text).Value() }
	first, rest, _ := strings.Cut(words[2], " ")
	index, _ := strconv.Atoi(first)
	switch words[0] {
	case "set":
		return tree.Set(path, value(words[2]))
	case "insert":
		return tree.Insert(path, index, value(rest))
	case "move":
		return tree.Move(path, index, int(value(rest).Number))
	case "rename":
		return tree.Rename(path, words[2])
	}
	return tree.Delete(path)
}

var edits = []struct{ before, edit, after string }{
	// Scalars.
	{"a:   1.50   # c\nb: 2\n", "set a 3", "a:   3   # c\nb: 2\n"},
	{"a: [1.50, 0x10]\n", "set a [1.5, 2]", "a: [1.50, 2]\n"},
	{"a: 'x'\n", "set a it's", "a: 'it''s'\n"},
	{"a: \"x\"\n", "set a y", "a: \"y\"\n"},
	{"a: x\n", "set a '12'", "a: \"12\"\n"},
	{"a: {b: x}\n", "set a.b x, y", "a: {b: \"x, y\"}\n"},
	{"a:  # c\nb: 1\n", "set a 007", "a: 007  # c\nb: 1\n"},
	{"a: | # c\n    x\nb: 1\n", `set a "y\n\nz\n"`, "a: | # c\n    y\n\n    z\nb: 1\n"},
	{"a: |\n  x", "set b 1", "a: x\nb: 1"},
	// New entries.
	{"a: 1 # c\n\n# end\n", "set b.c 2", "a: 1 # c\nb: {c: 2}\n\n# end\n"},
	{"a: 1", "insert objects -1 {id: w, at: [1, 2]}", "a: 1\nobjects:\n  - {id: w, at: [1, 2]}"},
	{"objects: []  # c\n", "insert objects 0 {id: w}", "objects:  # c\n  - {id: w}\n"},
	{"o:\n- {id: a} # c\n# about b\n- {id: b}\n", "insert o 1 {id: n}", "o:\n- {id: a} # c\n- {id: n}\n# about b\n- {id: b}\n"},
	{"o:\n  - id: a\n    at: [1, 2]\n\n  - id: b\n", "insert o -1 {id: n, at: [3, 4]}", "o:\n  - id: a\n    at: [1, 2]\n\n  - id: b\n\n  - id: n\n    at: [3, 4]\n"},
	{"o:\n  - { id: a }\n", "insert o 0 {id: n}", "o:\n  - { id: n }\n  - { id: a }\n"},
	{"t:\n    g:\n        s: 1\n", "set t.d {s: 2, u: 3}", "t:\n    g:\n        s: 1\n    d:\n        s: 2\n        u: 3\n"},
	{"s:\n  eyes: {a: 1}\n", "set s.ears.b 2", "s:\n  eyes: {a: 1}\n  ears: {b: 2}\n"},
	{"o: {a: 1}  # c\n", "set o.s.e.r 12", "o: {a: 1, s: {e: {r: 12}}}  # c\n"},
	{"o: {a: 1,\n    b: 2}\n", "set o.c 3", "o: {a: 1,\n    b: 2,\n    c: 3}\n"},
	{"o: [\n  1, # one\n  2 # two\n]\n", "insert o -1 3", "o: [\n  1, # one\n  2, # two\n  3\n]\n"},
	{"o: [\n  1,\n]\n", "insert o -1 3", "o: [\n  1,\n  3,\n]\n"},
	{"o: [a]\n", "insert o 0 b", "o: [b, a]\n"},
	{"o: [ # none\n ]\n", "insert o 0 b", "o: [b # none\n ]\n"},
	{"{}\n", "set a 1", "a: 1\n"},
	// Deleting.
	{"o:\n  # walls\n  - a # gone\n  - b\n", "delete o.0", "o:\n  # walls\n  - b\n"},
	{"o: # c\n  # walls\n  - a\nb: 1\n", "delete o.0", "o: [] # c\n  # walls\nb: 1\n"},
	{"o:\n  - a\n\n  - b\n\n  - c\n", "delete o.1", "o:\n  - a\n\n  - c\n"},
	{"o:\n  - a\n\n  - b\n", "delete o.0", "o:\n  - b\n"},
	{"- id: a\n  at: 1\n", "delete 0.id", "- at: 1\n"},
	{"o: [1, # one\n  1, # two\n  2]\n", "delete o.1", "o: [1, # one\n  2]\n"},
	{"o: {a: 1, b: 2, # c\n    d: 3}\n", "delete o.b", "o: {a: 1, # c\n    d: 3}\n"},
	{"o: {a: 1,\n    b: 2}\n", "delete o.b", "o: {a: 1}\n"},
	{"o: { a: 1 }\n", "delete o.a", "o: {}\n"},
	{"# top\na: 1\n", "delete a", "# top\n{}\n"},
	{"a: 1\n", "delete b.c", "a: 1\n"},
	// Moving and renaming.
	{"o:\n  # about a\n  - a # A\n  - b\n\n  - c\n", "move o 0 2", "o:\n  - b\n  - c\n\n  # about a\n  - a # A\n"},
	{"o: [a, b, c]\n", "move o 2 0", "o: [c, a, b]\n"},
	{"'a' : 1 # c\nb: 2\n", "rename a z", "'z' : 1 # c\nb: 2\n"},
	// Aliases.
	{"a: &a {x: 1, y: 2}\nb: *a\n", "set b.x 3", "a: &a {x: 1, y: 2}\nb: {<<: *a, x: 3}\n"},
	{"a: &a {x: 1, y: 2}\nb: *a\n", "set a.x 3", "a: &a {x: 3, y: 2}\nb: {<<: *a, x: 1}\n"},
	{"a: &a [1, 2]\nb: *a\nc: *a\n", "set b.0 3", "a: &a [1, 2]\nb: [3, 2]\nc: *a\n"},
	{"a: &a {x: 1, y: 2}\nb:\n  <<: *a\n  z: 1\n", "set b.x 3", "a: &a {x: 1, y: 2}\nb:\n  <<: *a\n  z: 1\n  x: 3\n"},
	{"a: &a {x: 1, y: 2}\nb:\n  <<: *a\n  z: 1\n", "delete b.x", "a: &a {x: 1, y: 2}\nb:\n  y: 2\n  z: 1\n"},
	{"a: &a 1\nb: *a\n", "delete a", "b: 1\n"},
	// JSON.
	{`{"a":1,"b":[1,2]}`, "set c {d: x}", `{"a":1,"b":[1,2],"c":{"d":"x"}}`},
	{"{\n\t\"o\": []\n}\n", "insert o 0 {id: 007}", "{\n\t\"o\": [\n\t\t{\"id\": 7}\n\t]\n}\n"},
	{"{\n \"o\": [\n  {\n   \"a\": 1\n  }\n ]\n}", "insert o -1 {a: 2}", "{\n \"o\": [\n  {\n   \"a\": 1\n  },\n  {\n   \"a\": 2\n  }\n ]\n}"},
	{"{\n \"a\": 1,\n \"b\": 2\n}", "delete b", "{\n \"a\": 1\n}"},
}

func TestEditsTouchLittle(t *testing.T) {
	for _, c := range edits {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			if newline != "\n" && !strings.Contains(c.before, "\n") {
				continue
			}
			tree := mustParse(t, strings.ReplaceAll(c.before, "\n", newline))
			if err := run(t, tree, c.edit); err != nil || tree.Text() != strings.ReplaceAll(c.after, "\n", newline) {
				t.Errorf("%s in %q:\n got %q, %v\nwant %q", c.edit, c.before, tree.Text(), err, c.after)
				break
			}
		}
	}
}

func TestRefusedEditsChangeNothing(t *testing.T) {
	const text = "a: [1, 2]\nb: 3\n"
	tree := mustParse(t, text)
	twice := setting.Entry{Key: "k"}
	for cause, err := range map[string]error{
		"s.yaml:1:4: can't change a.5: a list of 2 has no item": run(t, tree, "set a.5 1"),
		`no item "x"`:   run(t, tree, "set a.x 1"),
		"no place 3":    run(t, tree, "insert a 3 1"),
		"not a list":    run(t, tree, "insert b 0 1"),
		"can't move":    run(t, tree, "move a 0 2"),
		"is taken":      run(t, tree, "rename a b"),
		"no such key":   run(t, tree, "rename c d"),
		"have no keys":  run(t, tree, "rename a.0 d"),
		"whole":         tree.Delete(nil),
		"finite":        tree.Set([]string{"b"}, setting.ListValue(setting.NumberValue(math.NaN()))),
		"Unicode":       tree.Set([]string{"b"}, setting.TextValue("\xff")),
		"nested":        tree.Set(make([]string, MaxDepth+1), setting.Value{}),
		"duplicate key": tree.Set([]string{"b"}, setting.MapValue(twice, twice)),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	checkFresh(t, tree)
	if tree.Text() != text {
		t.Errorf("the text became %q", tree.Text())
	}
}

// checkFresh holds an edited tree, with its offsets and positions, to a parse of its text.
func checkFresh(t *testing.T, tree *Tree) {
	t.Helper()
	if fresh := mustParse(t, tree.Text()); !reflect.DeepEqual(tree, fresh) {
		t.Fatalf("the tree differs from a fresh one of:\n%s", tree.Text())
	}
}

// edit makes a random edit. It returns the value that should result, and the path of what was taken away, if anything.
func (a *author) edit(tree *Tree) (want setting.Value, removed []string, what string, err error) {
	old := tree.Value()
	path, v := a.path(old), a.value(2)
	at, _ := old.Get(path...)
	parent, _ := old.Get(path[:max(len(path)-1, 0)]...)
	key := a.word()
	_, taken := parent.Get(key)
	switch choice := a.IntN(6); {
	case choice == 0 && path != nil:
		return old.Without(path), path, fmt.Sprint("delete ", path), tree.Delete(path)
	case choice == 1 && isMap(parent) && path != nil && !taken:
		renamed := setting.MapValue()
		for _, e := range parent.Map {
			if e.Key == path[len(path)-1] {
				e.Key = key
			}
			renamed.Map = append(renamed.Map, e)
		}
		return old.With(path[:len(path)-1], renamed), nil, fmt.Sprint("rename ", path, key), tree.Rename(path, key)
	case choice < 3 && len(at.List) > 0:
		from, to := a.IntN(len(at.List)), a.IntN(len(at.List))
		list := slices.Insert(at.Without([]string{strconv.Itoa(from)}).List, to, at.List[from])
		return old.With(path, setting.ListValue(list...)), nil, fmt.Sprint("move ", path, from, to), tree.Move(path, from, to)
	case choice < 5 && at.Form == setting.IsList:
		i := a.IntN(len(at.List) + 1)
		list := slices.Insert(slices.Clone(at.List), i, v)
		return old.With(path, setting.ListValue(list...)), nil, fmt.Sprint("insert ", path, i, v), tree.Insert(path, i, v)
	case choice < 5 && isMap(at):
		path = append(path, key)
		at, _ = old.Get(path...)
	}
	if size(at) > 0 {
		removed = path
	}
	return old.With(path, v), removed, fmt.Sprint("set ", path, v), tree.Set(path, v)
}

var comments = regexp.MustCompile(`# (note|tail)\d+_`)

// outside is the text without the entry at path and the rest of its last line.
func outside(tree *Tree, path []string) string {
	n := tree.root
	for _, step := range path {
		i, _ := strconv.Atoi(step)
		if isMapNode(n) {
			i = slices.IndexFunc(n.kids, func(kid *node) bool { return kid.key == step })
		}
		if i < 0 || n.style == alias {
			return tree.text
		}
		n = n.kids[i]
	}
	if path == nil {
		return tree.text
	}
	return tree.text[:n.entry] + tree.text[lineEnd(tree.text, int(n.end)):]
}

func TestRandomEdits(t *testing.T) {
	for seed := range uint64(500) {
		a := newAuthor(seed)
		tree := mustParse(t, a.document())
		wasJSON := json.Valid([]byte(tree.Text()))
		for range 10 {
			before := tree.Text()
			want, removed, what, err := a.edit(tree)
			after := tree.Text()
			fail := func(why any) {
				t.Fatalf("seed %d, %s: %v\n--- before\n%s\n--- after\n%s", seed, what, why, before, after)
			}
			if err != nil || !tree.Value().Equal(want) {
				fail(fmt.Sprint("want ", want, ", error ", err))
			}
			if wasJSON && !json.Valid([]byte(after)) {
				fail("no longer JSON")
			}
			for _, c := range comments.FindAllString(outside(mustParse(t, before), removed), -1) {
				if strings.Count(after, c) != 1 {
					fail("lost " + c)
				}
			}
			checkFresh(t, tree)
			checkAgainstLibrary(t, tree)
			if size(want) == 0 {
				break
			}
		}
	}
}

func TestChangingAScalarTouchesOneLine(t *testing.T) {
	lines := regexp.MustCompile(`\r\n|\r|\n`)
	changed := 0
	for seed := range uint64(1500) {
		a := newAuthor(seed)
		a.links = false
		tree := mustParse(t, a.document())
		path := a.path(tree.Value())
		old, _ := tree.Value().Get(path...)
		if size(old) > 0 || strings.HasPrefix(old.Text, "first") || strings.HasPrefix(old.Text, "long") {
			continue // written on several lines
		}
		want := lines.Split(tree.Text(), -1)
		if err := tree.Set(path, setting.NumberValue(4242)); err != nil {
			t.Fatal(err)
		}
		got, line := lines.Split(tree.Text(), -1), old.Pos.Line-1
		if want[line] = got[line]; !slices.Equal(got, want) || !strings.Contains(got[line], "4242") {
			t.Fatalf("seed %d: setting %v gave\n%s", seed, path, tree.Text())
		}
		changed++
	}
	if changed < 500 {
		t.Errorf("only %d cases ran", changed)
	}
}

func FuzzEdit(f *testing.F) {
	for i, c := range edits {
		f.Add(c.before, uint64(i))
	}
	for i, c := range readings {
		f.Add(c.text, uint64(i))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		tree, err := Parse("s.yaml", strings.ToValidUTF8(text, "?"))
		if err != nil {
			return
		}
		a := newAuthor(seed)
		for range 4 {
			before, value := tree.Text(), tree.Value()
			want, _, what, err := a.edit(tree)
			if err != nil && tree.Text() != before || err == nil && !tree.Value().Equal(want) {
				t.Fatalf("%s in %q gave %q, %v", what, before, tree.Text(), err)
			}
			checkFresh(t, tree)
			if a.oneIn(2) {
				if err := tree.SetText(before); err != nil || !tree.Value().Equal(value) {
					t.Fatalf("going back to %q gave %v, %v", before, tree.Value(), err)
				}
				checkFresh(t, tree)
			}
		}
	})
}

func BenchmarkEdit(b *testing.B) {
	for _, objects := range []int{300, 10_000} {
		tree, middle := mustParse(b, sceneOf(objects)), strconv.Itoa(objects/2)
		b.Run(fmt.Sprint("drag/", objects), func(b *testing.B) {
			for x := 0.0; b.Loop(); x += 0.25 {
				if err := tree.Set([]string{"objects", middle, "at", "0"}, setting.NumberValue(x)); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprint("move/", objects), func(b *testing.B) {
			for b.Loop() {
				if err := tree.Move([]string{"objects"}, 0, objects/2); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
