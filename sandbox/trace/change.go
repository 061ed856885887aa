package trace

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox/trace/internal/table"
	"sightline/scenes"
)

// Limits on what one row may show.
const (
	maxText   = 500 // bytes of a log, a mark or a drawn text
	maxPoints = 256
)

// gameCommands are those that a game may give. The others would steer its characters, or name a script.
var gameCommands = []string{"damage", "noise", "teleport", "respawn", "remove", "spawn", "stance", "open", "close", "toggle", "throw", "pulse", "radio", "set"}

// change is one thing that a row says besides a pose or a logged value.
type change struct {
	time   float64
	line   int32
	role   role
	id     string
	text   string         // a log, a mark, a stance, or a property's name
	number float64        // a health, a noise's radius, or a flag as 1 or 0
	value  *setting.Value // a command, a drawing, a property or a position, in Sightline's units
}

// readChanges reads the cells of a row that are changes.
func (l *reader) readChanges(r *row, line int, byRole *[loggedRole]table.Cell, cells []table.Cell) error {
	for of := presentRole; of < loggedRole; of++ {
		cell, c := &byRole[of], change{time: r.time, line: int32(line), role: of}
		if cell.Header == "" {
			continue
		}
		var err error
		switch of {
		case healthRole:
			c.number, err = l.numbers.Parse(cell.Text)
			c.number = min(max(c.number, 0), setting.MaxNumber)
		case logRole, markRole:
			c.text = clip(cell.Text)
		case commandRole:
			c.value, err = structured(cell, l.command)
		case drawRole:
			c.value, err = structured(cell, l.drawing)
		default:
			c.number, err = truth(cell.Text)
		}
		switch {
		case err != nil && (of == commandRole || of == drawRole):
			return fmt.Errorf("%s: %w", spellings[of][0], err)
		case err != nil:
			return fmt.Errorf("%s %.40q %w", spellings[of][0], cell.Text, err)
		case of == commandRole && c.value.Map[0].Key == "spawn":
			if err := r.takeSpawn(c.value.Map[0].Value); err != nil {
				return err
			}
		default:
			r.changes = append(r.changes, c)
		}
	}
	for _, cell := range cells {
		if col := l.columns.byHeader[cell.Header]; col.role == propertyRole && (cell.Whole != nil || cell.Text != "") {
			r.changes = append(r.changes, change{time: r.time, line: int32(line), role: propertyRole, text: col.name, value: l.property(cell)})
		}
	}
	return nil
}

// clip returns a copy of a game's text that is within the limit, and has nothing that could steer a terminal.
func clip(text string) string {
	return strings.Clone(strings.Map(func(c rune) rune {
		if unicode.IsControl(c) && c != '\n' && c != '\t' {
			return -1
		}
		return c
	}, strings.ToValidUTF8(text[:min(len(text), maxText)], "")))
}

// takeSpawn makes the row say what a spawn command does.
func (r *row) takeSpawn(spawn setting.Value) error {
	at, placed := vectorOf(field(spawn, "at"))
	r.id, _ = field(spawn, "id").Word()
	r.archetype, _ = field(spawn, "archetype").Word()
	if !placed || r.id == "" || r.archetype == "" || max(math.Abs(at.X), math.Abs(at.Y)) > scenes.MaxCoordinate {
		return errors.New("command: spawn needs an id, an archetype, and at: [x, y] within the scene's limits")
	}
	r.at, r.placed = at, true
	return nil
}

func field(v setting.Value, path ...string) setting.Value {
	found, _ := v.Get(path...)
	return found
}

func vectorOf(v setting.Value) (geom.Vec, bool) {
	if len(v.List) != 2 || v.List[0].Form != setting.IsNumber || v.List[1].Form != setting.IsNumber {
		return geom.Vec{}, false
	}
	return geom.V(v.List[0].Number, v.List[1].Number), true
}

// structured converts a cell that is JSON, or in a CSV file the text of JSON or YAML.
func structured(cell *table.Cell, convert func(setting.Value) (setting.Value, error)) (*setting.Value, error) {
	v := cell.Whole
	if v == nil {
		parsed, err := scenes.ParseValue(cell.Text)
		if err != nil {
			return nil, err
		}
		v = &parsed
	}
	converted, err := convert(*v)
	return &converted, err
}

// property reads a property. In a CSV file, its type is what the cell looks like.
func (l *reader) property(cell table.Cell) *setting.Value {
	if cell.Whole != nil {
		return cell.Whole
	}
	if word, ok := choose([]string{"true", "false"}, cell.Text); ok {
		return new(setting.BoolValue(word == "true"))
	}
	if x, err := l.numbers.Parse(cell.Text); err == nil {
		return new(setting.NumberValue(x))
	}
	if m, _, err := l.vector(cell.Text); err == nil {
		return new(setting.VecValue(m.Vec))
	}
	return new(setting.TextValue(strings.Clone(cell.Text)))
}

// command returns a game's command in Sightline's units.
func (l *reader) command(v setting.Value) (setting.Value, error) {
	if len(v.Map) != 1 {
		return v, fmt.Errorf(`it must be one command, such as {"damage": {"object": "gus", "amount": 5}}, not %s`, v.Brief())
	}
	if name := v.Map[0].Key; !slices.Contains(gameCommands, name) {
		return v, fmt.Errorf("a game may give %s, not %.40q", setting.OneOf(gameCommands), name)
	}
	for _, e := range field(v, "set").Map {
		steps := strings.Split(e.Key, ".")
		if e.Key == "pinned" {
			return v, errors.New("a game may not set pinned, as its poses would then count for nothing")
		}
		if slices.Contains(unsendable, steps[0]) || namesFile(steps, e.Value) {
			return v, fmt.Errorf("a game may not set %.60q, as it could name a file or a script", e.Key)
		}
	}
	return rewriteLeaves(setting.Of[scenes.Command](), v, func(d *setting.Decl, leaf setting.Value) setting.Value {
		if at, ok := vectorOf(leaf); ok && d.Unit == "m" {
			return setting.VecValue(l.point(at.X, at.Y))
		}
		switch {
		case leaf.Form == setting.IsNumber && d.Unit == "m":
			return setting.NumberValue(leaf.Number / l.Scale)
		case leaf.Form == setting.IsNumber && d.Unit == "deg":
			return setting.NumberValue(geom.Wrap(leaf.Number * l.degrees()))
		}
		return leaf
	}), nil
}

// namesFile reports whether a value at a path gives a sensor a file or a script.
func namesFile(path []string, v setting.Value) bool {
	if n := len(path); n >= 3 && path[n-3] == "sensors" && (path[n-1] == "file" || path[n-1] == "type" && v.Text == "script") {
		return true
	}
	return slices.ContainsFunc(v.Map, func(e setting.Entry) bool { return namesFile(append(slices.Clip(path), e.Key), e.Value) }) ||
		slices.ContainsFunc(v.List, func(item setting.Value) bool { return namesFile(path, item) })
}

// rewriteLeaves returns a value with each declared setting in its groups rewritten.
func rewriteLeaves(d *setting.Decl, v setting.Value, rewrite func(*setting.Decl, setting.Value) setting.Value) setting.Value {
	if d == nil {
		return v
	}
	if d.Kind != setting.KindGroup {
		return rewrite(d, v)
	}
	v = d.Expand(v)
	v.Map = slices.Clone(v.Map)
	for i, e := range v.Map {
		v.Map[i].Value = rewriteLeaves(d.Field(e.Key), e.Value, rewrite)
	}
	return v
}
