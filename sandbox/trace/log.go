package trace

import (
	"fmt"
	"strings"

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
	changes   []change
	light     bool // it is one of the scene's lights, and no object
}

// log is a trace with no greeting. Its rows may be in any order, so it is read whole.
type log struct {
	table.Reader
	*reader
	Report
	onto *scenes.Scene

	actors []*actor
	byID   map[string]*actor // as written, and folded
	nobody actor             // has the rows with no id
}

func readLog(name, text string, onto *scenes.Scene, o Options) (*log, error) {
	rows, err := newReader(onto, o)
	if err != nil {
		return nil, err
	}
	l, c := &log{reader: rows, onto: onto, byID: map[string]*actor{}}, rows.columns
	l.nobody.logged = map[string][]mark{}
	l.Reader = table.Reader{Name: name, Accepts: c.accept, Resembles: c.resembles, Unheaded: c.unheaded, Row: func(line int, cells []table.Cell) error {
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

func (r *Report) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// list joins the first few names.
func list(names []string) string {
	const most = 8
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

func (l *log) addRow(line int, cells []table.Cell) error {
	l.Rows++
	if l.Rows == 1 {
		if err := l.setScale(); err != nil {
			return err
		}
	}
	r, err := l.row(line, cells)
	if err != nil {
		return err
	}
	a, err := l.actor(r.id, line)
	if err != nil {
		return err
	}
	if r.placed {
		a.samples = append(a.samples, sample{r.time, r.at, float32(r.facing), int32(line)})
	}
	if r.noise > 0 {
		a.noises = append(a.noises, noise{r.time, r.noise, r.place()})
	}
	if r.archetype != "" && a.archetype == "" {
		a.archetype = strings.Clone(r.archetype)
	}
	if r.stance != "" {
		a.stances = append(a.stances, mark{time: r.time, text: r.stance})
	}
	for _, v := range r.logged {
		a.logged[v.name] = append(a.logged[v.name], v.mark)
	}
	a.changes = append(a.changes, r.changes...)
	return nil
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
	id, a = strings.Clone(id), l.byID[key]
	if a == nil {
		a = &actor{Object: Object{ID: id}, line: line, logged: map[string][]mark{}}
		l.actors, l.byID[key] = append(l.actors, a), a
	}
	l.byID[id] = a
	return a, nil
}
