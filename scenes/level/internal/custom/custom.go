// Package custom turns the custom properties of a level's objects into settings, and the rest into properties.
package custom

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes/internal/yamltext"
)

// Property is a custom property, with a value that a scene can hold.
type Property struct {
	Name  string
	Value setting.Value
	Plain bool // it is never a setting, whatever its name
}

// Rules say which settings something has.
type Rules struct {
	Decl     *setting.Decl
	Reserved []string // settings that no property may give
	Withheld []string // and groups of which it may give no part
	// Check says what is wrong with the whole, with paths from its top.
	Check func(setting.Value) setting.Problems
}

// Result is what became of some properties.
type Result struct {
	Value    setting.Value
	Settings []string   // the paths that were set
	Rest     []Property // those that are no settings, the refused ones too
	Refused  []Refusal
}

// Refusal is a property that names a setting, which cannot take its value.
type Refusal struct{ Name, Reason string }

type candidate struct {
	Property
	path  []string
	value setting.Value
}

// Apply lays over target the properties that name settings.
func (r Rules) Apply(target setting.Value, properties []Property) Result {
	var result Result
	var candidates []candidate
	for _, p := range properties {
		path := pathOf(r.Decl, p.Name)
		if p.Plain || path == nil || slices.Contains(r.Reserved, strings.Join(path, ".")) || slices.Contains(r.Withheld, path[0]) {
			result.Rest = append(result.Rest, p)
		} else {
			candidates = append(candidates, candidate{p, path, convert(r.Decl.At(path...), p.Value)})
		}
	}
	for result.Value = target; len(candidates) > 0; result.Value = target {
		for _, c := range candidates {
			result.Value = setting.Merge(r.Decl, result.Value, nested(result.Value, c))
		}
		problems := r.Check(result.Value)
		if len(problems) == 0 {
			break
		}
		i := culprit(candidates, problems[0])
		result.Rest = append(result.Rest, candidates[i].Property)
		result.Refused = append(result.Refused, Refusal{candidates[i].Name, problems[0].Message})
		candidates = slices.Delete(candidates, i, i+1)
	}
	for _, c := range candidates {
		result.Settings = append(result.Settings, strings.Join(c.path, "."))
	}
	return result
}

// nested returns a map that has a candidate's value at its path. A sensor is not merged, so it keeps what it has.
func nested(target setting.Value, c candidate) setting.Value {
	over := setting.MapValue()
	if has, _ := target.Get(c.path[0]); has.Form == setting.IsMap {
		over = over.With(c.path[:1], has)
	}
	return over.With(c.path, c.value)
}

// culprit returns the candidate whose path has most in common with a problem's. Of equals it is one that the message
// names, or else the last.
func culprit(candidates []candidate, p setting.Problem) int {
	steps := strings.Split(p.Path, ".")
	best, most, bestNamed := 0, -1, false
	for i, c := range candidates {
		shared := 0
		for shared < min(len(steps), len(c.path)) && steps[shared] == c.path[shared] {
			shared++
		}
		named := strings.Contains(p.Message, strconv.Quote(c.path[len(c.path)-1]))
		if shared > most || shared == most && (named || !bestNamed) {
			best, most, bestNamed = i, shared, named
		}
	}
	return best
}

// pathOf returns the setting that a name stands for, or nil. The steps have dots between them. LDtk allows no dots, so
// a name with none is read word by word: sensors_eyes_range, or AlertTimeToDetect.
func pathOf(d *setting.Decl, name string) []string {
	parts, dotted := words(name), strings.Contains(name, ".")
	if dotted {
		parts = strings.Split(name, ".")
	}
	var path []string
	for len(parts) > 0 {
		step, used := strings.TrimSpace(parts[0]), 1
		switch {
		case d == nil || d.Kind == setting.KindAny: // within a sensor, whose type is not known yet
			if !dotted {
				return append(path, strings.Join(parts, "_"))
			}
			d = nil
		case d.Kind == setting.KindMap:
			d = d.Elem
		case d.Kind == setting.KindGroup:
			if !dotted {
				used = len(parts)
			}
			for used > 0 && d.Field(snake(parts[:used])) == nil {
				used--
			}
			if used == 0 {
				return nil
			}
			step = snake(parts[:used])
			d = d.Field(step)
		default:
			return nil
		}
		path, parts = append(path, step), parts[used:]
	}
	return path
}

func snake(parts []string) string { return strings.Join(words(strings.Join(parts, " ")), "_") }

// words splits a name at spaces, hyphens and underscores and before capitals, and lowers it.
func words(name string) []string {
	var b strings.Builder
	var last rune
	for _, c := range name {
		if c >= 'A' && c <= 'Z' && last >= 'a' && last <= 'z' {
			b.WriteByte(' ')
		}
		b.WriteRune(c)
		last = c
	}
	return strings.FieldsFunc(strings.ToLower(b.String()), func(c rune) bool { return strings.ContainsRune(" -_", c) })
}

// convert reads text as a scene file would where a setting takes more than a name: 3, [1, 2], or wall, glass.
func convert(d *setting.Decl, v setting.Value) setting.Value {
	kind := cmp.Or(d, &setting.Decl{}).Kind
	switch {
	case v.Form != setting.IsText || kind == setting.KindText || kind == setting.KindLayer:
		return v
	case kind == setting.KindChoice:
		return setting.TextValue(strings.Join(words(v.Text), "-"))
	}
	parsed, err := yamltext.ParseValue(v.Text)
	if err == nil && parsed.Form == setting.IsText && strings.Contains(v.Text, ",") && kind != setting.KindFloat {
		parsed, err = yamltext.ParseValue("[" + v.Text + "]")
	}
	if err != nil || parsed.Form == setting.IsNull {
		return v
	}
	return parsed
}

// Number reads a number that a scene can hold, and gives any other as text.
func Number(text string) setting.Value {
	if x, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil && math.Abs(x) <= setting.MaxCoordinate {
		return setting.NumberValue(x)
	}
	return setting.TextValue(text)
}

// Keep returns target with properties added to its own. A list, which a property cannot be, becomes text with commas.
func Keep(target setting.Value, properties []Property) setting.Value {
	for _, p := range properties {
		v := p.Value
		if isVector := len(v.List) == 2 && v.List[0].Form == setting.IsNumber && v.List[1].Form == setting.IsNumber; v.Form == setting.IsList && !isVector {
			texts := make([]string, len(v.List))
			for i, item := range v.List {
				texts[i] = cmp.Or(item.Text, item.String())
			}
			v = setting.TextValue(strings.Join(texts, ","))
		}
		target = target.With([]string{"properties", p.Name}, v)
	}
	return target
}
