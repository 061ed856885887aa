package yamltext

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"sightline/ai/setting"
)

func mustParse(t testing.TB, text string) *Tree {
	t.Helper()
	tree, err := Parse("s.yaml", text)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return tree
}

var readings = []struct{ text, want string }{
	{"on: y\nno: [yes, off, N]", `{"on":"y","no":["yes","off","N"]}`},
	{"[007, 0x1F, 0o17, 1e3, +.5, 5., -0, 1_000, 1:30, 1.2.3, 2024-01-02, inf, .]", `[7,31,15,1000,0.5,5,0,"1_000","1:30","1.2.3","2024-01-02","inf","."]`},
	{"a: ~\nb:\nc: Null\nd: True\ne: 'true'", `{"a":null,"b":null,"c":null,"d":true,"e":"true"}`},
	{"a:\n- 1\n- - 2\n  - 3\n-\n- b: 1\n  c: 2\nd: 4", `{"a":[1,[2,3],null,{"b":1,"c":2}],"d":4}`},
	{"a: one\n  two\n\n  three # c\nb: x#y http://z", `{"a":"one two\nthree","b":"x#y http://z"}`},
	{"a: \"x \n  y\\\n  z\\t\\u00e9\\ud83d\\ude00\\/\"\nb: 'it''s'", `{"a":"x yz\té😀/","b":"it's"}`},
	{"a: |\n  x\n   y\n\nb: >-\n  x\n  y\n\n  z\n    w\nc: |+\n  x\n\nd: |2\n    x\ne: |", `{"a":"x\n y\n","b":"x y\nz\n  w","c":"x\n\n","d":"  x\n","e":""}`},
	{"a: &a {x: 1, y: 2}\nb: &b {y: 3, z: 4}\nc: {z: 0, <<: [*a, *b], x: 9, w: 8}", `{"a":{"x":1,"y":2},"b":{"y":3,"z":4},"c":{"z":0,"x":9,"y":2,"w":8}}`},
	{"a: &x 1\nb: *x\nc: &x\n  - 2\nd: *x\n'<<': 3", `{"a":1,"b":1,"c":[2],"d":[2],"<<":3}`},
	{"%YAML 1.2\n--- # c\na: !!str 12\nb: !!float 1\n...\n---\n", `{"a":"12","b":1}`},
	{"{\n\t\"a\":1,\"b\"\n:\n[\n],\r\"c\":{\"d\":null}\r\n}", `{"a":1,"b":[],"c":{"d":null}}`},
	{"a: [circle: 1, b, ]\nc: {d: , e: 1,}", `{"a":[{"circle":1},"b"],"c":{"d":null,"e":1}}`},
	{"a: [\n1,\n2\n]\nb:\t3\n\t# c", `{"a":[1,2],"b":3}`},
	{"name: Gus’s “post” salle\u00a01", "{\"name\":\"Gus’s “post” salle\u00a01\"}"},
}

func TestReading(t *testing.T) {
	for _, c := range readings {
		var want setting.Value
		if err := json.Unmarshal([]byte(c.want), &want); err != nil {
			t.Fatal(err)
		}
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			if got := mustParse(t, strings.ReplaceAll(c.text, "\n", newline)).Value(); !got.Equal(want) {
				t.Errorf("%q with %q reads as %v, want %v", c.text, newline, got, want)
			}
		}
	}
}

func TestNumbersKeepTheirSpelling(t *testing.T) {
	if v, _ := mustParse(t, "id: 007").Value().Get("id"); v.Text != "007" || v.Number != 7 {
		t.Errorf("got %+v", v)
	}
}

var mistakes = []struct{ text, place, cause string }{
	{"a: 1\nb: 2\na: 3", "3:1", `duplicate key "a": it is already set on line 1`},
	{`{"a": 1, "a": 2}`, "1:10", "duplicate key"},
	{"a:\n\tb: 1", "2:1", "tab"},
	{"a:\n  b: 1\n  \tc: 1", "3:3", "tab"},
	{"a: 1\n---\nb: 2", "2:1", "second document"},
	{"é: [1, .nan]", "1:8", "not a finite number"},
	{"a: -.inf", "1:4", "not a finite number"},
	{"a: 1e999", "1:4", "not a finite number"},
	{"a: “wall”", "1:4", "curly quote"},
	{"{“a”: 1}", "1:2", "curly quote"},
	{"a: \"wall”\nb: 1", "1:4", "curly quote"},
	{"a:\n\u00a0\u00a0b: 1", "2:1", "non-breaking space"},
	{"a:\u00a01\nb: 2", "1:3", "non-breaking space"},
	{"b: 2\na:\u00a01", "2:3", "non-breaking space"},
	{"a: [1,\u00a02]", "1:7", "non-breaking space"},
	{"a:\n  -\u00a0{b: 1}", "2:4", "non-breaking space"},
	{"a: 1\u00a0", "1:5", "non-breaking space"},
	{"a: 1\u00a0\u00a0# c", "1:6", "non-breaking space"},
	{"a: \u200b1", "1:4", "invisible"},
	{"a: [−4, 0]", "1:5", "typographic dash"},
	{"a:\n  – {b: 1}", "2:3", "typographic dash"},
	{"```yaml\na: 1\n```", "1:1", "code fence"},
	{"a: 1\n<<<<<<< HEAD\nb: 2", "2:1", "merge conflict"},
	{"o:\n  - {id: a, layer: wall\n  - {id: b}", "2:5", "{ is never closed"},
	{"a: [1, 2\nb: 3", "1:4", "[ is never closed"},
	{"a: [1, 2,\nb: 3", "1:4", "[ is never closed"},
	{"a: {b: [1, 2}", "1:13", "needs its ] first"},
	{"a: {b: 1}}", "1:10", "closes nothing"},
	{"a: {b: 1 c: 2}", "1:11", "comma missing"},
	{"{\n \"a\": 1\n \"b\": 2\n}", "2:8", "expected a comma"},
	{"{\n // note\n \"a\": 1\n}", "2:2", "comment"},
	{"a: {b:1}", "1:6", "space after the colon"},
	{"a: 1\nb:2", "2:2", "space after the colon"},
	{"a:1\nb: 2", "1:2", "space after the colon"},
	{"a: {range: 1,5}", "1:13", "comma inside a number"},
	{"a: [1,,2]", "1:7", "value is missing"},
	{"a: 1\nb 2", "2:1", "colon missing"},
	{"a: 1\n  b: 2", "2:3", "indentation"},
	{"a:\n    b: 1\n  c: 2", "3:3", "indentation"},
	{"a: 1\n- b", "2:1", "list item among"},
	{"name: Act 1: dawn", "1:12", "second colon"},
	{"a: \"x\nb: \"y\"", "1:4", "quote is never closed"},
	{"a: 'it's'", "1:8", "after the closing quote"},
	{`a: "C:\maps"`, "1:7", "backslash"},
	{`a: "\ud83d"`, "1:5", "not a character"},
	{"a: *b", "1:4", "no anchor"},
	{"a: &a [*a]", "1:8", "inside the value"},
	{"a: {<<: 1}", "1:9", "takes a map"},
	{"a: !Ref b", "1:4", "unknown tag"},
	{"a: !!int b", "1:4", "doesn't fit"},
	{"? a\n: b", "1:1", "not supported"},
	{"a: @b", "1:4", "put it in quotes"},
	{"a: b\x1b", "1:5", "control character"},
}

func TestMistakesAreNamed(t *testing.T) {
	for _, c := range mistakes {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			_, err := Parse("s.yaml", strings.ReplaceAll(c.text, "\n", newline))
			problems, _ := errors.AsType[setting.Problems](err)
			if len(problems) != 1 || problems[0].Pos.String() != "s.yaml:"+c.place || !strings.Contains(problems[0].Message, c.cause) {
				t.Errorf("%q: got %v, want %s and %q", c.text, err, c.place, c.cause)
				break
			}
		}
	}
}

func numbered(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i, i+1)
	}
	return b.String()
}

// pastLimits builds the texts that must be refused, and a word of each refusal.
var pastLimits = []struct {
	name, cause string
	text        func() string
}{
	{"brackets", "nested", func() string { return strings.Repeat("[", 1e6) }},
	{"dashes", "nested", func() string { return strings.Repeat("- ", 1e6) }},
	{"alias depth", "nested", func() string { return "a0: &a0 []\n" + numbered(200, "a%[2]d: &a%[2]d [*a%[1]d]\n") }},
	{"alias count", "values", func() string { return "a0: &a0 []\n" + numbered(50, "a%[2]d: &a%[2]d [*a%[1]d, *a%[1]d]\n") }},
	{"merges", "limit", func() string {
		return "a0: &a0 {x: 1}\n" + numbered(40, "a%[2]d: &a%[2]d {<<: [*a%[1]d, *a%[1]d]}\n")
	}},
	{"alias bytes", "MiB", func() string { return "- &a " + strings.Repeat("x", 1e6) + strings.Repeat("\n- *a", 100) }},
	{"anchors", "anchors", func() string { return numbered(maxAnchors+1, "- &a%d %d\n") }},
	{"values", "values", func() string { return "[" + strings.Repeat("1,", MaxValues) + "]" }},
}

func TestLimits(t *testing.T) {
	for _, c := range pastLimits {
		if _, err := Parse("s.yaml", c.text()); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
	mustParse(t, strings.Repeat("[", MaxDepth)+strings.Repeat("]", MaxDepth))
}

// agree compares a value with what go.yaml.in/yaml makes of the same text.
func agree(v setting.Value, n *yaml.Node, positions bool) error {
	if n.Kind == yaml.AliasNode {
		return agree(v, n.Alias, false)
	}
	if positions && n.Anchor == "" && n.Style&yaml.TaggedStyle == 0 && v.Form != setting.IsNull && (v.Pos.Line != n.Line || v.Pos.Column != n.Column) {
		return fmt.Errorf("%v is at %v, want %d:%d", v, v.Pos, n.Line, n.Column)
	}
	switch n.Kind {
	case yaml.SequenceNode:
		if v.Form != setting.IsList || len(v.List) != len(n.Content) {
			return fmt.Errorf("%v is not a list of %d", v, len(n.Content))
		}
		for i, kid := range n.Content {
			if err := agree(v.List[i], kid, positions); err != nil {
				return err
			}
		}
	case yaml.MappingNode:
		entries := map[string]*yaml.Node{}
		collect(n, entries)
		if !isMap(v) || len(v.Map) != len(entries) {
			return fmt.Errorf("%v is not a map of %d", v, len(entries))
		}
		for _, e := range v.Map {
			if entries[e.Key] == nil {
				return fmt.Errorf("unexpected key %q", e.Key)
			}
			if err := agree(e.Value, entries[e.Key], positions && !mergesIn(n)); err != nil {
				return err
			}
		}
	default:
		tag := n.ShortTag()
		if size(v) > 0 || (v.Form == setting.IsNull) != (tag == "!!null") || (v.Form == setting.IsBool) != (tag == "!!bool") ||
			v.Form == setting.IsNumber && tag == "!!str" || v.Form != setting.IsNull && v.Text != n.Value {
			return fmt.Errorf("got %v, want %s %q", v, tag, n.Value)
		}
	}
	return nil
}

func mergesIn(n *yaml.Node) bool {
	for i := 0; i < len(n.Content); i += 2 {
		if n.Content[i].Tag == "!!merge" {
			return true
		}
	}
	return false
}

// collect adds the entries of a map, or of a list of maps, that are not there yet.
func collect(n *yaml.Node, entries map[string]*yaml.Node) {
	switch n.Kind {
	case yaml.AliasNode:
		collect(n.Alias, entries)
	case yaml.SequenceNode:
		for _, m := range n.Content {
			collect(m, entries)
		}
	default:
		for i := 0; i < len(n.Content); i += 2 {
			if key := n.Content[i]; key.Tag == "!!merge" {
				defer collect(n.Content[i+1], entries)
			} else if entries[key.Value] == nil {
				entries[key.Value] = n.Content[i+1]
			}
		}
	}
}

func checkAgainstLibrary(t *testing.T, tree *Tree) {
	t.Helper()
	var doc yaml.Node
	err := yaml.Unmarshal([]byte(tree.Text()), &doc)
	if err == nil {
		err = agree(tree.Value(), doc.Content[0], true)
	}
	if err != nil {
		t.Fatalf("%v in:\n%s", err, tree.Text())
	}
}

func TestReadingAgreesWithLibrary(t *testing.T) {
	for seed := range uint64(1500) {
		checkAgainstLibrary(t, mustParse(t, newAuthor(seed).document()))
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range readings {
		f.Add(c.text)
	}
	for _, c := range mistakes {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "?")
		tree, err := Parse("s.yaml", text)
		if err != nil {
			if problems, _ := errors.AsType[setting.Problems](err); len(problems) != 1 || problems[0].Pos.Column == 0 {
				t.Fatalf("no position in %v", err)
			}
			return
		}
		for _, asJSON := range []bool{false, true} {
			if again := Format(tree.Value(), asJSON); !mustParse(t, again).Value().Equal(tree.Value()) || asJSON && !json.Valid([]byte(again)) {
				t.Fatalf("%q was formatted as %q", text, again)
			}
		}
	})
}

func sceneOf(objects int) string {
	return "sightline: 1\nobjects:\n" + numbered(objects, "  - {id: wall-%d, at: [%d, 6], shape: {box: [20, 0.5]}, layer: wall}\n")
}

func BenchmarkParse(b *testing.B) {
	for _, objects := range []int{300, 10_000, 100_000} {
		text := sceneOf(objects)
		b.Run(fmt.Sprint(objects), func(b *testing.B) {
			for b.Loop() {
				mustParse(b, text)
			}
		})
		b.Run(fmt.Sprint(objects, "/library"), func(b *testing.B) {
			for b.Loop() {
				if err := yaml.Unmarshal([]byte(text), new(yaml.Node)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkRefusal(b *testing.B) {
	for _, c := range pastLimits {
		text := c.text()
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Parse("s.yaml", text); err == nil {
					b.Fatal("accepted")
				}
			}
		})
	}
}
