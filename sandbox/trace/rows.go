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

// sample is where an object was. Its time is the game's until the clock is set.
type sample struct {
	time   float64
	at     geom.Vec
	facing float32 // NaN if the row has none
	line   int32
}

// mark is a stance, a noise or a logged value at a time.
type mark struct {
	time     float64
	geom.Vec // a number is in X
	text     string
}

// noise is a noise, and the place of its row if that has one.
type noise struct {
	time, radius float64
	at           *geom.Vec
}

// actor is all the rows of one id.
type actor struct {
	Object
	line      int // of its first row
	archetype string
	samples   []sample
	stances   []mark
	noises    []noise
	logged    map[string][]mark
}

// log is a trace as it is read.
type log struct {
	table.Reader
	Options
	Report
	onto    *scenes.Scene
	columns *columns
	numbers table.Numbers
	clock   clock

	actors []*actor
	byID   map[string]*actor // as written, and folded
	nobody actor             // makes the noises with no id
	texts  map[string]string // so that a mark does not keep its whole row in memory
	halves []half
}

// half is one coordinate of a logged vector, waiting for the other.
type half struct {
	*column
	value float64
}

func readLog(name, text string, onto *scenes.Scene, o Options) (*log, error) {
	c, err := newColumns(onto, o.Columns)
	if err != nil {
		return nil, err
	}
	l := &log{Options: o, onto: onto, columns: c, byID: map[string]*actor{}, texts: map[string]string{}}
	l.Reader = table.Reader{Name: name, Accepts: c.accept, Resembles: c.resembles, Row: func(line int, cells []table.Cell) error {
		if err := l.addRow(line, cells); err != nil {
			return l.Fail(line, "%v", err)
		}
		return nil
	}}
	if err := l.Read(text); err != nil {
		return nil, err
	}
	if err := c.unmatched(); err != nil {
		return nil, l.Fail(0, "%v", err)
	}
	if doubt := l.numbers.Doubt(); doubt != "" && l.Delimiter != ';' {
		return nil, l.Fail(0, "the comma in %s could mark decimals or thousands; write numbers with a decimal point, and no mark for thousands", doubt)
	}
	if len(l.actors) == 0 {
		return nil, l.Fail(0, "there is a header, but no row of any object")
	}
	l.Warnings = append([]string{}, l.Notes...)
	if unused := c.unused(); len(unused) > 0 {
		l.warn("these columns are not used: %s", list(unused))
	}
	return l, nil
}

func (l *log) warn(format string, args ...any) {
	l.Warnings = append(l.Warnings, fmt.Sprintf(format, args...))
}

// list joins the first few names.
func list(names []string) string {
	const most = 8
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// isBlank reports whether a cell is one of the usual ways to write no value.
func isBlank(text string) bool {
	return text == "" || len(text) <= 4 && slices.ContainsFunc([]string{"-", "na", "n/a", "#n/a", "null", "none", "nil"}, func(w string) bool { return strings.EqualFold(w, text) })
}

func (l *log) addRow(line int, cells []table.Cell) error {
	if l.Rows++; l.Rows == 1 {
		if err := l.setScale(); err != nil {
			return err
		}
	}
	var texts [loggedRole]string
	for _, cell := range cells {
		col := l.columns.byHeader[cell.Header]
		if col == nil {
			if len(l.columns.ordered) == table.MaxColumns {
				return fmt.Errorf("there are more than the limit of %d columns", table.MaxColumns)
			}
			var err error
			if col, err = l.columns.bind(cell.Header); err != nil {
				return err
			}
		}
		if col.role < loggedRole && (col.role == idRole || !isBlank(cell.Text)) {
			texts[col.role] = cell.Text
		}
	}
	if texts[timeRole] == "" {
		return errors.New("the row has no time")
	}
	time, err := l.clock.read(texts[timeRole], line, &l.numbers)
	if err != nil {
		return fmt.Errorf("the time %.40q %w", texts[timeRole], err)
	}
	if place := texts[placeRole]; place != "" && l.columns.roles[xRole] == nil {
		if texts[xRole], texts[yRole], err = l.splitVector(place); err != nil {
			return fmt.Errorf("position %.40q %w", place, err)
		}
	}
	var values [loggedRole]float64
	for _, r := range [...]role{xRole, yRole, facingRole, noiseRole} {
		if values[r] = math.NaN(); texts[r] != "" {
			if values[r], err = l.numbers.Parse(strings.TrimSuffix(texts[r], "°")); err != nil {
				return fmt.Errorf("%s %.40q %w", spellings[r][0], texts[r], err)
			}
		}
	}
	a, err := l.actor(texts[idRole], line)
	if err != nil {
		return err
	}
	if a == &l.nobody && (texts[noiseRole] == "" || texts[xRole] == "") {
		return errors.New("the row has no id, and only a noise with a position may lack one")
	}
	if err := l.addPlace(a, time, line, values); err != nil {
		return err
	}
	if name := texts[archetypeRole]; name != "" && a.archetype == "" {
		a.archetype = strings.Clone(name)
	}
	if text := texts[stanceRole]; text != "" {
		stance, ok := choose(stealth.Walk.Options(), strings.TrimSuffix(strings.Replace(strings.ToLower(text), "running", "run", 1), "ing"))
		if !ok {
			return fmt.Errorf("the stance must be %s, not %.40q", setting.OneOf(stealth.Walk.Options()), text)
		}
		a.stances = append(a.stances, mark{time: time, text: stance})
	}
	return l.addLogged(a, time, cells)
}

func choose(words []string, text string) (string, bool) {
	if i := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, text) }); i >= 0 {
		return words[i], true
	}
	return "", false
}

func (l *log) actor(id string, line int) (*actor, error) {
	if id == "" {
		return &l.nobody, nil
	}
	a := l.byID[id]
	if a != nil {
		return a, nil
	}
	if len(l.byID) >= 2*maxObjects || len(l.actors) == maxObjects {
		return nil, fmt.Errorf("there are more than the limit of %d objects", maxObjects)
	}
	// Ids that differ only in case are one object, unless the scene has each.
	key := "\x00" + fold(id)
	if _, exact := l.onto.Index(id); exact && l.byID[key] != nil && l.byID[key].ID != id {
		if _, both := l.onto.Index(l.byID[key].ID); both {
			key += "\x00" + id
		}
	}
	if id, a = strings.Clone(id), l.byID[key]; a == nil {
		a = &actor{Object: Object{ID: id}, line: line, logged: map[string][]mark{}}
		l.actors, l.byID[key] = append(l.actors, a), a
	}
	l.byID[id] = a
	return a, nil
}

// perMetre gives the scale of each length that a header may state.
var perMetre = map[string]float64{"m": 1, "metres": 1, "meters": 1, "cm": 100, "mm": 1000, "ft": 1 / 0.3048}

// setScale takes the scale from the headers, unless the options give it.
func (l *log) setScale() error {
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
func (l *log) noiseScale() float64 {
	if col := l.columns.roles[noiseRole]; col != nil && perMetre[col.unit] > 0 {
		return perMetre[col.unit]
	}
	return l.Scale
}

// point converts a position of the game's to metres with Y up.
func (l *log) point(x, y float64) geom.Vec {
	if l.YDown {
		y = -y
	}
	return geom.V(x/l.Scale, y/l.Scale)
}

// addPlace takes in a row's position, facing and noise. Those that it lacks are NaN.
func (l *log) addPlace(a *actor, time float64, line int, values [loggedRole]float64) error {
	at, placed := l.point(values[xRole], values[yRole]), !math.IsNaN(values[xRole])
	if placed == math.IsNaN(values[yRole]) {
		return errors.New("the row has only one of x and y")
	}
	if max(math.Abs(at.X), math.Abs(at.Y)) > scenes.MaxCoordinate {
		return fmt.Errorf("the position is beyond the limit of %d m; is --scale right?", int(scenes.MaxCoordinate))
	}
	if math.Abs(values[facingRole]) > setting.MaxCoordinate {
		return fmt.Errorf("the facing is beyond the limit of %d", int(setting.MaxCoordinate))
	}
	if placed {
		a.samples = append(a.samples, sample{time, at, float32(values[facingRole]), int32(line)})
	}
	const loudest = 100_000 // metres, as for the noise command
	if radius := values[noiseRole] / l.noiseScale(); radius < 0 || radius > loudest {
		return fmt.Errorf("a noise is a radius from 0 to %d m, not %g", loudest, radius)
	} else if radius > 0 {
		if a.noises = append(a.noises, noise{time: time, radius: radius}); placed {
			a.noises[len(a.noises)-1].at = new(at)
		}
	}
	return nil
}

func (l *log) addLogged(a *actor, time float64, cells []table.Cell) error {
	l.halves = l.halves[:0]
	for _, cell := range cells {
		col := l.columns.byHeader[cell.Header]
		// A blank is no sample, but the word none is an answer to "who?".
		if col.role != loggedRole || a == &l.nobody || (cell.Text == "" && !cell.Null) || (isBlank(cell.Text) && col.kind != blackboard.Object) {
			continue
		}
		m, whole, err := l.value(col, cell.Text)
		if err != nil {
			return fmt.Errorf("%s %.40q %w", col.name, cell.Text, err)
		}
		if m.time = time; whole {
			a.logged[col.name] = append(a.logged[col.name], m)
		}
	}
	if len(l.halves) > 0 {
		return fmt.Errorf("the row has only one of %s.x and %[1]s.y", l.halves[0].name)
	}
	return nil
}

// value reads a logged cell. It is not whole if it is the first half of a vector.
func (l *log) value(col *column, text string) (m mark, whole bool, err error) {
	switch {
	case col.name == tierName:
		tiers := alert.Unaware.Options()
		if x, err := l.numbers.Parse(text); err == nil && slices.Contains([]float64{0, 1, 2, 3}, x) {
			text = tiers[int(x)]
		}
		if m.text, whole = choose(tiers, text); !whole {
			err = fmt.Errorf("must be %s, or 0 to 3", setting.OneOf(tiers))
		}
		return m, whole, err
	case col.kind == blackboard.Bool:
		if _, yes := choose([]string{"true", "1", "1.0", "yes", "y", "on"}, text); yes {
			m.X = 1
		} else if _, no := choose([]string{"false", "0", "0.0", "no", "n", "off"}, text); !no {
			err = errors.New("must be true or false")
		}
	case col.kind == blackboard.Object && isBlank(text):
	case col.kind == blackboard.Object || col.kind == blackboard.String:
		if m.text = l.texts[text]; m.text == "" {
			m.text = strings.Clone(text)
			l.texts[m.text] = m.text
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
		if m.Y = l.halves[i].value; col.axis == ".y" {
			m.X, m.Y = m.Y, m.X
		}
		l.halves = slices.Delete(l.halves, i, i+1)
	}
	return m, true, err
}

// vector reads a cell such as (1.5, 2).
func (l *log) vector(text string) (m mark, whole bool, err error) {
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
func (l *log) splitVector(text string) (x, y string, err error) {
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
