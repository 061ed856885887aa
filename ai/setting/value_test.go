package setting

import (
	"encoding/json"
	"testing"

	"pgregory.net/rapid"
)

func drawValue(t *rapid.T, depth int) Value {
	switch Form(rapid.IntRange(0, 3+min(depth, 1)*2).Draw(t, "form")) {
	case IsBool:
		return BoolValue(rapid.Bool().Draw(t, "bool"))
	case IsNumber:
		return NumberValue(rapid.Float64().Draw(t, "number"))
	case IsText:
		return TextValue(rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"true", "null", "1", "a: b", `\"`})).Draw(t, "text"))
	case IsList:
		v := ListValue()
		for range rapid.IntRange(0, 3).Draw(t, "items") {
			v.List = append(v.List, drawValue(t, depth-1))
		}
		return v
	case IsMap:
		v := MapValue()
		for _, key := range rapid.SliceOfN(rapid.String(), 0, 3).Draw(t, "keys") {
			v = v.With([]string{key}, drawValue(t, depth-1))
		}
		return v
	}
	return Value{}
}

func TestValuesSurviveTextAndJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := drawValue(t, 3)
		if back, err := parseFlow(v.String()); err != nil || !back.Equal(v) {
			t.Fatalf("%v reads back as %v, %v", v, back, err)
		}
		raw, err := json.MarshalIndent(v, "", " ")
		if err != nil {
			t.Fatal(err)
		}
		var back Value
		if err := json.Unmarshal(raw, &back); err != nil || !back.Equal(v) {
			t.Fatalf("%s reads back as %v, %v", raw, back, err)
		}
	})
}

func TestWithAndWithoutCopy(t *testing.T) {
	const text = "{a: [1, {b: 2}], c: 3}"
	v, nine := flow(t, text), NumberValue(9)
	for want, got := range map[string]Value{
		"{a: [1, {b: 9}], c: 3}":      v.With([]string{"a", "1", "b"}, nine),
		"{a: [1, {b: 2}, 9], c: 3}":   v.With([]string{"a", "2"}, nine),
		"{a: [1, {b: 2}], c: {d: 9}}": v.With([]string{"c", "d"}, nine),
		"{a: [{b: 2}], c: 3}":         v.Without([]string{"a", "0"}),
		"{a: [1, {}], c: 3}":          v.Without([]string{"a", "1", "b"}),
		text:                          v.Without([]string{"a", "7"}),
	} {
		if got.String() != want || v.String() != text {
			t.Errorf("got %v from %v, want %s", got, v, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"fov", "range", "lose_range", "obstructed_by", "at", "optical"}
	for word, want := range map[string]string{
		"rnage": "range", "FOV": "fov", "fvo": "fov", "obstructed": "obstructed_by", "optic": "optical", "banana": "", "x": "", "": "",
	} {
		if want != "" {
			want = ` (did you mean "` + want + `"?)`
		}
		if got := Suggest(word, known); got != want {
			t.Errorf("%q gives %q, want %q", word, got, want)
		}
	}
}

func TestCurveAt(t *testing.T) {
	step := Curve{{X: 0.25, Y: 1}, {X: 0.5, Y: 0.5}, {X: 0.5, Y: 0.25}, {X: 1, Y: 0}}
	for x, want := range map[float64]float64{-1: 1, 0.25: 1, 0.375: 0.75, 0.5: 0.25, 0.75: 0.125, 2: 0} {
		if got := step.At(x); got != want || Curve(nil).At(x) != 1 {
			t.Errorf("At(%v) = %v, want %v", x, got, want)
		}
	}
}

func TestHint(t *testing.T) {
	known := []string{"object", "event", "radius"}
	for word, want := range map[string]string{
		"agent":  ` (did you mean "object"?)`, // though "event" is the nearer spelling
		"range":  ` (did you mean "radius"?)`,
		"evnet":  ` (did you mean "event"?)`,
		"facing": "; use object, event or radius",
	} {
		if got := Hint(word, known); got != want {
			t.Errorf("%s gives %q, want %q", word, got, want)
		}
	}
}

func TestDefaultTagsAreRead(t *testing.T) {
	for text, want := range map[string]string{
		"a, b: c":                       `"a, b: c"`,
		" +.5 ":                         "0.5",
		`{1: [two words , "a]:\x41"]}`:  `{"1": [two words, "a]:A"]}`,
		"[null, true, 007, 1., 1e3, x]": "[null, true, 7, 1, 1000, x]",
	} {
		if v, err := parseFlow(text); err != nil || v.String() != want {
			t.Errorf("%s: got %v, %v", text, v, err)
		}
	}
	for _, text := range []string{"", "[a", "[a,]", "{a}", "[a] b", `"a`, `["a]`, "1e999"} {
		if v, err := parseFlow(text); err == nil {
			t.Errorf("%s is read as %v", text, v)
		}
	}
}
