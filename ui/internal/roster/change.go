package roster

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/sandbox/trace/sheet"
	"sightline/scenes"
)

// revert is what to type in a cell to take out its override.
const revert = "null"

// Change is one cell that would change.
type Change struct {
	ID     string        `json:"id"`
	Column string        `json:"column"`
	Was    string        `json:"was"`
	Now    string        `json:"now"`
	Path   string        `json:"-"`
	Value  setting.Value `json:"-"` // null takes out the override

	row int
}

// Changes is a preview, all of which the scene takes.
type Changes []Change

// Values returns the changes as [scenes.Scene.SetAll] takes them.
func (cs Changes) Values() setting.Map[setting.Value] {
	values := make(setting.Map[setting.Value], len(cs))
	for i, c := range cs {
		values[i] = setting.Named[setting.Value]{Name: c.Path, Value: c.Value}
	}
	return values
}

// Apply writes the changes as overrides, or to a variant if one is named, in one undo step. scene is what the
// document resolves to, with no variant.
func (cs Changes) Apply(doc *scenes.Document, scene *scenes.Scene, variant string) error {
	if variant == "" || variant == scenes.NoVariant {
		return doc.SetPaths(scene, cs.Values())
	}
	for _, c := range cs {
		if _, inVariant := variantSet(scene, variant).Get(c.Path); c.Value.Form == setting.IsNull && !inVariant {
			return fmt.Errorf("row %d, column %s: the variant %s does not set %s, so null has nothing to take out", c.row, c.Column, variant, c.Path)
		}
	}
	return doc.SetInVariant(scene, variant, cs.Values())
}

func variantSet(scene *scenes.Scene, name string) setting.Map[setting.Value] {
	variant, _ := scene.Variants.Get(name)
	return variant.Set
}

// preview gathers the changes that some cells make, and their faults.
type preview struct {
	scene    *scenes.Scene
	file     string
	sheet    *sheet.Sheet
	changes  Changes
	problems setting.Problems
}

func (p *preview) fail(row int, format string, args ...any) {
	problem := setting.Problem{Message: fmt.Sprintf(format, args...)}
	if p.file != "" {
		problem.Pos = setting.Pos{File: p.file, Line: row}
	}
	if len(p.problems) < setting.MaxProblems {
		p.problems = append(p.problems, problem)
	}
}

// enter takes the text of one cell.
func (p *preview) enter(row int, id, column, text string) {
	if text == "" {
		return
	}
	was, err := lookUp(p.scene, id, column)
	var v setting.Value
	if err == nil {
		v, err = p.parse(was, text)
	}
	switch {
	case err != nil:
		p.fail(row, "row %d, column %s: %v", row, column, err)
	case v.Form == setting.IsNull && !was.Overridden, v.Form != setting.IsNull && same(was.Value, v):
	default:
		p.changes = append(p.changes, Change{ID: id, Column: column, Was: was.Text, Path: p.scene.Path(id, column), Value: v, row: row})
	}
}

// parse reads a cell by the kind of its setting, so that a text is never taken for anything else.
func (p *preview) parse(was Cell, text string) (setting.Value, error) {
	d, word := was.Decl, strings.ToLower(text)
	isNumber := d.Kind == setting.KindFloat || d.Kind == setting.KindInt
	switch {
	case was.Value.Form == setting.IsText && text == strings.TrimSpace(was.Text) && text != revert:
		return was.Value, nil // a spreadsheet may have taken the apostrophe off
	case text == revert:
		return setting.Value{}, nil
	case d.Kind == setting.KindText || d.Kind == setting.KindLayer || d.Kind == setting.KindChoice || text[0] == '\'' && !isNumber:
		return setting.TextValue(strings.TrimPrefix(text, "'")), nil
	case word == "true" || word == "false":
		return setting.BoolValue(word == "true"), nil
	case isNumber && slices.Contains(d.Words.Names(), word):
		return setting.TextValue(word), nil
	case isNumber:
		x, err := p.sheet.Number(text)
		if err != nil {
			return setting.Value{}, fmt.Errorf("%q %w", text, err)
		}
		return setting.NumberValue(x), nil
	}
	v, err := scenes.ParseValue(text)
	if err == nil && v.Form == setting.IsNull {
		err = fmt.Errorf("%q is no value", text)
	}
	return v, err
}

// same allows for what a round trip does: a spreadsheet keeps 15 digits, and reading drops the spaces round a text.
func same(was, now setting.Value) bool {
	switch {
	case was.Form == setting.IsNumber && now.Form == setting.IsNumber:
		return math.Abs(was.Number-now.Number) <= 1e-14*math.Abs(was.Number)
	case was.Form == setting.IsText && now.Form == setting.IsText:
		return strings.TrimSpace(strings.ReplaceAll(was.Text, "\r\n", "\n")) == strings.TrimSpace(now.Text)
	}
	return was.Equal(now)
}

// finish tries the changes together, and returns them if nothing is wrong.
func (p *preview) finish() (Changes, error) {
	if doubt := p.sheet.Doubt(); doubt != "" && len(p.problems) == 0 {
		p.fail(0, "the comma in %s could mark decimals or thousands; write it with a decimal point, and no mark for thousands", doubt)
	}
	// An agent's archetype decides which sensors it has, so that goes first.
	isArchetype := func(c Change) bool { return c.Column == "archetype" }
	others := slices.DeleteFunc(slices.Clone(p.changes), isArchetype)
	changes := append(slices.DeleteFunc(p.changes, func(c Change) bool { return !isArchetype(c) }), others...)
	after, refused := p.scene.SetEach(changes.Values())
	for _, i := range slices.Sorted(maps.Keys(refused)) {
		problems, _ := errors.AsType[setting.Problems](refused[i])
		p.fail(changes[i].row, "row %d, column %s: %s", changes[i].row, changes[i].Column, problems[0].Message)
	}
	if len(p.problems) > 0 {
		p.problems.Sort()
		return nil, p.problems
	}
	for i, c := range changes {
		changes[i].Now = show(c.Value)
		if c.Value.Form == setting.IsNull {
			changes[i].Now = p.reverted(after, c)
		}
	}
	return changes, nil
}

// reverted returns what a cell shows once its override is out. Under a variant's value, the scene cannot tell.
func (p *preview) reverted(after *scenes.Scene, c Change) string {
	if was, _ := lookUp(p.scene, c.ID, c.Column); was.Varied {
		return "(no longer set in " + p.scene.AppliedVariant + ")"
	}
	inherited, _ := lookUp(after, c.ID, c.Column) // the setting may have gone with its override
	return inherited.Text
}
