package trace

import (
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
	l.Rows++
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
	if radius := values[noiseRole] / l.Scale; radius < 0 || radius > loudest {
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
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("()[], ;", r) })
	if len(parts) != 2 {
		return m, false, errors.New("must be two numbers, such as (1.5, 2)")
	}
	if m.X, err = l.numbers.Parse(parts[0]); err == nil {
		m.Y, err = l.numbers.Parse(parts[1])
	}
	return m, true, err
}
