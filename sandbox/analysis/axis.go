package analysis

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes"
)

// Axis is a setting and the values to try for it.
type Axis struct {
	Path   string          `json:"path"`
	Unit   string          `json:"unit,omitempty"`
	Values []setting.Value `json:"values"`
}

// ParseAxis reads PATH=VALUES. The values are a list, as in 8,10,12 or
// true,false, or a range, as in 6..14 or, with a step, 6..14:2. A PATH alone
// tries every choice, or the range of the setting's slider.
func ParseAxis(scene *scenes.Scene, text string) (Axis, error) {
	path, values, _ := scene.CutPath(text)
	axis, values := Axis{Path: path}, strings.TrimSpace(values)
	found, err := scene.Lookup(axis.Path)
	if err != nil {
		return axis, err
	}
	decl := found.Decl
	axis.Unit = decl.Unit
	switch {
	case values == "" && decl.Kind == setting.KindBool:
		values = "false,true"
	case values == "" && decl.Kind == setting.KindChoice:
		values = strings.Join(decl.Options, ",")
	case values == "" || (strings.Contains(values, "..") && isNumber(decl)):
		span, err := parseSpan(axis.Path, found, values)
		if err == nil {
			axis.Values, err = span.values()
		}
		return axis, err
	}
	list, err := scenes.ParseValue("[" + values + "]")
	if err != nil || len(list.List) == 0 {
		return axis, fmt.Errorf("%q is not a list such as 8,10,12 or a range such as 6..14:2", values)
	}
	for _, v := range list.List {
		if v.Form == setting.IsNumber {
			v = setting.NumberValue(v.Number) // 1.0 and 1 make the same sweep
		}
		axis.Values = append(axis.Values, v)
	}
	return axis, nil
}

func isNumber(d *setting.Decl) bool { return d.Kind == setting.KindFloat || d.Kind == setting.KindInt }

// span is a range of numbers. Its step is 0 when none was given.
type span struct {
	from, to, step float64
	whole          bool
}

// parseSpan reads FROM..TO[:STEP], or gives a setting's usual range for "".
func parseSpan(path string, found scenes.Found, text string) (span, error) {
	s := span{whole: found.Decl.Kind == setting.KindInt}
	if !isNumber(found.Decl) {
		return s, fmt.Errorf("%s is not a number, so it has no range", path)
	}
	if text == "" {
		s.from, s.to = usualRange(found)
		return s, nil
	}
	ends, step, stepped := strings.Cut(text, ":")
	from, to, _ := strings.Cut(ends, "..")
	number := func(text string) float64 {
		if x, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil && math.Abs(x) <= 1e12 {
			return x
		}
		return math.NaN()
	}
	s.from, s.to = number(from), number(to)
	if stepped {
		s.step = number(step)
	}
	switch {
	case math.IsNaN(s.from + s.to + s.step):
		return s, fmt.Errorf("%q is not a range such as 6..14, or 6..14:2 with a step", text)
	case s.to-s.from < 1e-9:
		return s, fmt.Errorf("the range %s must rise", text)
	case stepped && s.step < 1e-9:
		return s, errors.New("a range's step must be above 0")
	case s.whole && (s.from != math.Floor(s.from) || s.to != math.Floor(s.to) || s.step != math.Floor(s.step)):
		return s, fmt.Errorf("%s takes whole numbers only", path)
	}
	return s, nil
}

// usualRange returns the ends of a setting's slider, widened to hold its value.
func usualRange(found scenes.Found) (from, to float64) {
	d, now := found.Decl, found.Value.Number
	switch {
	case d.Soft != nil:
		from, to = d.Soft[0], d.Soft[1]
	case d.Min != nil && d.Max != nil && *d.Max-*d.Min <= 1000:
		from, to = *d.Min, *d.Max
	default:
		from, to = now-max(10, math.Abs(now)), now+max(10, math.Abs(now))
	}
	if found.Value.Form == setting.IsNumber {
		from, to = min(from, now), max(to, now)
	}
	if d.Min != nil {
		from = max(from, *d.Min)
	}
	if d.Max != nil {
		to = min(to, *d.Max)
	}
	if d.Above != nil && from <= *d.Above {
		from = *d.Above + roundStep((to-*d.Above)/100)
	}
	return from, to
}

// roundStep returns the least of 1, 2, 2.5 or 5 times a power of ten that is at least x.
func roundStep(x float64) float64 {
	power := powerOfTen(x)
	for _, m := range [...]float64{1, 2, 2.5, 5} {
		if m*power >= x*(1-1e-9) {
			return tidy(m * power)
		}
	}
	return tidy(10 * power)
}

// powerOfTen returns the greatest that is at most x, from a billionth up.
func powerOfTen(x float64) float64 {
	exponent := -9
	for exponent < 15 && math.Pow10(exponent+1) <= x*(1+1e-9) {
		exponent++
	}
	return math.Pow10(exponent)
}

// tidy rounds off the dust of arithmetic, so that 0.1+0.2 is written 0.3.
func tidy(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'f', 10, 64), 64)
	return x + 0
}

// values returns the numbers of the span. With no step, those are its ends and
// about ten round numbers between.
func (s span) values() ([]setting.Value, error) {
	first, step := s.from, s.step
	if step == 0 {
		step = roundStep((s.to - s.from) / 10)
		if s.whole {
			step = math.Ceil(step)
		}
		first = math.Ceil(s.from/step-1e-9) * step
	}
	count := math.Floor((s.to-first)/step+1e-9) + 1
	if count > maxRuns {
		return nil, tooManyRuns(count)
	}
	var values []setting.Value
	add := func(x float64) {
		x = tidy(x)
		if len(values) == 0 || values[len(values)-1].Number < x {
			values = append(values, setting.NumberValue(x))
		}
	}
	add(s.from)
	for i := range int(count) {
		add(first + float64(float64(i)*step))
	}
	if s.step == 0 {
		add(s.to)
	}
	return values, nil
}
