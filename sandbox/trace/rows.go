package trace

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai/alert"
	"sightline/ai/blackboard"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/sandbox/trace/internal/table"
	"sightline/scenes"
)

// mark is a stance, a noise or a logged value at a time.
type mark struct {
	time     float64
	geom.Vec // a number is in X
	text     string
}

// row is what one line says, in metres with Y up. Its time and facing are still the game's.
type row struct {
	time                  float64
	id, archetype, stance string
	at                    geom.Vec
	placed                bool
	facing                float64 // NaN if it has none
	noise                 float64 // a radius, or 0
	logged                []loggedCell
	changes               []change
}

// loggedCell is the game's own value of a tier or an output.
type loggedCell struct {
	*column
	mark
}

// place returns the row's position, or nil.
func (r *row) place() *geom.Vec {
	if r.placed {
		return new(r.at)
	}
	return nil
}

// reader gives cells their meaning, for a file and a link alike.
type reader struct {
	Options
	columns *columns
	numbers table.Numbers
	clock   clock

	texts  map[string]string // so that a mark does not keep its whole row in memory
	halves []half
	last   row
}

// half is one coordinate of a logged vector, waiting for the other.
type half struct {
	*column
	value float64
}

func newReader(onto *scenes.Scene, o Options) (*reader, error) {
	c, err := newColumns(onto, o.Columns)
	return &reader{Options: o, columns: c, texts: map[string]string{}}, err
}

// isBlank reports whether a cell is one of the usual ways to write no value.
func isBlank(text string) bool {
	return text == "" || len(text) <= 4 && slices.ContainsFunc([]string{"-", "na", "n/a", "#n/a", "null", "none", "nil"}, func(w string) bool { return strings.EqualFold(w, text) })
}

// row reads a line's cells. The row is valid until the next call.
func (l *reader) row(line int, cells []table.Cell) (*row, error) {
	var byRole [loggedRole]table.Cell
	var ranks [loggedRole]int
	for _, cell := range cells {
		col, err := l.columns.find(cell.Header)
		if err != nil {
			return nil, err
		}
		filled := col.role == idRole || cell.Whole != nil || !isBlank(cell.Text)
		if col.role < loggedRole && filled && (byRole[col.role].Header == "" || col.rank <= ranks[col.role]) {
			byRole[col.role], ranks[col.role] = cell, col.rank
		}
	}
	r, clock := &l.last, byRole[timeRole].Text
	*r = row{id: byRole[idRole].Text, archetype: byRole[archetypeRole].Text, logged: r.logged[:0], changes: r.changes[:0]}
	if clock == "" {
		return nil, errors.New("the row has no time")
	}
	var err error
	if r.time, err = l.clock.read(clock, line, &l.numbers); err != nil {
		return nil, fmt.Errorf("the time %.40q %w", clock, err)
	}
	if err := l.readPlace(r, &byRole); err != nil {
		return nil, err
	}
	if text := byRole[stanceRole].Text; text != "" {
		var ok bool
		r.stance, ok = choose(stealth.Walk.Options(), strings.TrimSuffix(strings.Replace(strings.ToLower(text), "running", "run", 1), "ing"))
		if !ok {
			return nil, fmt.Errorf("the stance must be %s, not %.40q", setting.OneOf(stealth.Walk.Options()), text)
		}
	}
	if err := cmp.Or(l.readChanges(r, line, &byRole, cells), l.readLogged(r, cells)); err != nil {
		return nil, err
	}
	return r, r.checkID()
}

// checkID refuses a row that needs an id and has none.
func (r *row) checkID() error {
	if r.id != "" {
		return nil
	}
	orphan := slices.ContainsFunc(r.changes, func(c change) bool { return c.role < commandRole })
	if orphan || r.placed && r.noise == 0 && len(r.changes) == 0 || r.noise > 0 && !r.placed || (r.stance != "" || len(r.logged) > 0) && r.noise == 0 {
		return errors.New("the row has no id, and only a noise with a position, a command, a property, a log, a draw or a mark may lack one")
	}
	return nil
}

func choose(words []string, text string) (string, bool) {
	if i := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, text) }); i >= 0 {
		return words[i], true
	}
	return "", false
}

// perMetre gives the scale of each length that a header may state.
var perMetre = map[string]float64{"m": 1, "metres": 1, "meters": 1, "cm": 100, "mm": 1000, "ft": 1 / 0.3048}

// setScale takes the scale from the headers, unless the options give it.
func (l *reader) setScale() error {
	if l.Scale > 0 {
		return nil
	}
	for _, col := range l.columns.roles[xRole : placeRole+1] {
		if col == nil || col.unit == "" {
			continue
		}
		stated := perMetre[col.unit]
		if stated == 0 || l.Scale > 0 && stated != l.Scale {
			return fmt.Errorf("the column %q is in %s; give --scale, the number of those in a metre", col.header, col.unit)
		}
		l.Scale = stated
	}
	l.Scale = cmp.Or(l.Scale, 1)
	return nil
}

// noiseScale is the scale of a noise's radius, whose header may state its own unit.
func (l *reader) noiseScale() float64 {
	if col := l.columns.roles[noiseRole]; col != nil && perMetre[col.unit] > 0 {
		return perMetre[col.unit]
	}
	return l.Scale
}

// point converts a position of the game's to metres with Y up.
func (l *reader) point(x, y float64) geom.Vec {
	if l.YDown {
		y = -y
	}
	return geom.V(x/l.Scale, y/l.Scale)
}

// readPlace reads a row's position, facing and noise.
func (l *reader) readPlace(r *row, cells *[loggedRole]table.Cell) (err error) {
	if place := cells[placeRole].Text; place != "" && l.columns.roles[xRole] == nil {
		if cells[xRole].Text, cells[yRole].Text, err = l.splitVector(place); err != nil {
			return fmt.Errorf("position %.40q %w", place, err)
		}
	}
	side, sided := l.side(cells[facingRole])
	if sided {
		cells[facingRole].Text = ""
	}
	var values [loggedRole]float64
	for _, of := range [...]role{xRole, yRole, facingRole, noiseRole} {
		values[of] = math.NaN()
		if text := cells[of].Text; text != "" {
			if values[of], err = l.numbers.Parse(strings.TrimSuffix(text, "°")); err != nil {
				return fmt.Errorf("%s %.40q %w", spellings[of][0], text, err)
			}
		}
	}
	r.at, r.placed, r.facing = l.point(values[xRole], values[yRole]), !math.IsNaN(values[xRole]), values[facingRole]
	if sided {
		r.facing = side
	}
	const loudest = 100_000 // metres, as for the noise command
	switch radius := values[noiseRole] / l.noiseScale(); {
	case r.placed == math.IsNaN(values[yRole]):
		return errors.New("the row has only one of x and y")
	case max(math.Abs(r.at.X), math.Abs(r.at.Y)) > scenes.MaxCoordinate:
		return fmt.Errorf("the position is beyond the limit of %d m; is %s right?", int(scenes.MaxCoordinate), l.scaleName())
	case math.Abs(r.facing) > setting.MaxCoordinate:
		return fmt.Errorf("the facing is beyond the limit of %d", int(setting.MaxCoordinate))
	case radius < 0 || radius > loudest:
		return fmt.Errorf("a noise is a radius from 0 to %d m, not %g", loudest, radius)
	case radius > 0:
		r.noise = radius
	}
	return nil
}

func (l *reader) scaleName() string {
	if l.columns.byRow {
		return "units_per_metre"
	}
	return "--scale"
}

// degrees returns what converts an angle of the game's to degrees, anticlockwise.
func (l *reader) degrees() float64 {
	unit := 1.0
	if l.inRadians() {
		unit = 180 / math.Pi
	}
	if l.YDown {
		return -unit
	}
	return unit
}

func (l *reader) inRadians() bool {
	col := l.columns.roles[facingRole]
	return l.Radians || col != nil && (col.unit == "rad" || col.unit == "radians")
}

func (l *reader) readLogged(r *row, cells []table.Cell) error {
	l.halves = l.halves[:0]
	for _, cell := range cells {
		col := l.columns.byHeader[cell.Header]
		// A blank is no sample, but the word none is an answer to "who?".
		if col.role != loggedRole || (cell.Text == "" && !cell.Null) || (isBlank(cell.Text) && col.kind != blackboard.Object) {
			continue
		}
		m, whole, err := l.value(col, cell.Text)
		if err != nil {
			return fmt.Errorf("%s %.40q %w", col.name, cell.Text, err)
		}
		if whole {
			m.time = r.time
			r.logged = append(r.logged, loggedCell{col, m})
		}
	}
	if len(l.halves) > 0 {
		return fmt.Errorf("the row has only one of %s.x and %[1]s.y", l.halves[0].name)
	}
	return nil
}

// value reads a logged cell. It is not whole if it is the first half of a vector.
func (l *reader) value(col *column, text string) (m mark, whole bool, err error) {
	switch {
	case col.name == tierName:
		tiers := alert.Unaware.Options()
		if x, err := l.numbers.Parse(text); err == nil && slices.Contains([]float64{0, 1, 2, 3}, x) {
			text = tiers[int(x)]
		}
		m.text, whole = choose(tiers, text)
		if !whole {
			err = fmt.Errorf("must be %s, or 0 to 3", setting.OneOf(tiers))
		}
		return m, whole, err
	case col.kind == blackboard.Bool:
		m.X, err = truth(text)
	case col.kind == blackboard.Object && isBlank(text):
	case col.kind == blackboard.Object || col.kind == blackboard.String:
		m.text = l.texts[text]
		if m.text == "" {
			m.text = clip(text)
			if len(l.texts) < maxObjects {
				l.texts[m.text] = m.text
			}
		}
	case col.kind != blackboard.Vector:
		m.X, err = l.numbers.Parse(text)
	case col.axis == "":
		return l.vector(text)
	default:
		m.X, err = l.numbers.Parse(text)
		i := slices.IndexFunc(l.halves, func(h half) bool { return h.name == col.name })
		if i < 0 {
			l.halves = append(l.halves, half{col, m.X})
			return m, false, err
		}
		m.Y = l.halves[i].value
		if col.axis == ".y" {
			m.X, m.Y = m.Y, m.X
		}
		l.halves = slices.Delete(l.halves, i, i+1)
	}
	return m, true, err
}

// truth reads a flag as 1 or 0.
func truth(text string) (float64, error) {
	if _, yes := choose([]string{"true", "1", "1.0", "yes", "y", "on"}, text); yes {
		return 1, nil
	}
	if _, no := choose([]string{"false", "0", "0.0", "no", "n", "off"}, text); no {
		return 0, nil
	}
	return 0, errors.New("must be true or false")
}

// vector reads a cell such as (1.5, 2).
func (l *reader) vector(text string) (m mark, whole bool, err error) {
	x, y, err := l.splitVector(text)
	if err == nil {
		m.X, err = l.numbers.Parse(x)
	}
	if err == nil {
		m.Y, err = l.numbers.Parse(y)
	}
	return m, true, err
}

// splitVector returns the coordinates of a vector as engines print one. A third must be 0.
func (l *reader) splitVector(text string) (x, y string, err error) {
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("()[], ;", r) })
	// In (1,5; 0), the comma marks decimals and there is no third.
	if len(parts) == 3 && strings.Count(text, ",")+strings.Count(text, ";") == strings.Count(text, ", ")+strings.Count(text, "; ") {
		if z, err := l.numbers.Parse(parts[2]); err == nil && z == 0 {
			parts = parts[:2]
		}
	}
	if len(parts) != 2 {
		return "", "", errors.New("must be two numbers, such as (1.5, 2)")
	}
	return parts[0], parts[1], nil
}
