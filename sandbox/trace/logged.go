package trace

import (
	"errors"
	"math/bits"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/blackboard"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox/replay"
)

// A recording has only so much room for what a game logs. Each value has a rank, and when a shelf is full, those of
// the lowest rank are dropped, now and from then on. Every second value has rank 1 or more, every fourth 2, and so on.
const (
	changeRank = 10  // at least, on both sides of a change in a tier, a flag or a target
	firstRank  = 32  // of a series' first value
	keptRank   = 255 // of a line of log, and of a value that disagrees

	maxSeries  = 40_000
	seriesSize = 10
)

// shelf is the room for one sort of series, counted in numbers and words.
type shelf struct {
	what       string
	room, used int
	least      uint8 // the lowest rank that is kept
}

// logbook is all that a game has logged, written and drawn in a run.
type logbook struct {
	series   []*series
	byName   map[[2]string]*series
	compared int
	changed  bool

	values, drawings, lines *shelf
	published               []replay.Series
}

func newLogbook() logbook {
	return logbook{
		byName:   map[[2]string]*series{},
		values:   &shelf{what: "logged value", room: 1_200_000},
		drawings: &shelf{what: "drawing", room: 500_000},
		lines:    &shelf{room: 250_000},
	}
}

// series is one logged value of one object.
type series struct {
	replay.Series // what is kept. The recording shares it, so it is only appended to, or else replaced
	ranks         []uint8
	shelf         *shelf
	kind          blackboard.Type
	waiting       []mark // in order of time
	count         uint32 // of all values so far
	last          loggedValue
	watch         *watch // nil before its first value, and once it has disagreed
	useless       bool   // the object has no such output
}

type loggedValue struct {
	tick  int
	value setting.Value
}

// find returns a series, which is added if it is new.
func (b *logbook) find(object, name string, kind blackboard.Type) (*series, error) {
	s := b.byName[[2]string{object, name}]
	if s != nil {
		return s, nil
	}
	if len(b.series) == maxSeries {
		return nil, errors.New("there are more than the limit of 40,000 logged series")
	}
	s = &series{Series: replay.Series{Object: object, Name: name}, kind: kind, shelf: b.values}
	switch name {
	case LogSeries:
		s.shelf = b.lines
	case DrawSeries:
		s.shelf = b.drawings
	}
	b.values.used += seriesSize
	b.series, b.byName[[2]string{object, name}] = append(b.series, s), s
	return s, nil
}

// size returns how much room a value takes.
func size(v setting.Value) int {
	const perValue = 16 // bytes
	n := 2
	if len(v.Text) >= perValue {
		stored, _ := v.MarshalJSON() // any text can be, and escapes make it longer
		n += len(stored) / perValue
	}
	for _, item := range v.List {
		n += size(item) - 1
	}
	for _, e := range v.Map {
		n += size(e.Value)
	}
	return n
}

// keep stores a value if its rank is high enough. It may be one that has come before.
func (r *Run) keep(s *series, v loggedValue, rank uint8) {
	if rank < s.shelf.least {
		return
	}
	i := len(s.Ticks)
	for s.Name != LogSeries && i > 0 && s.Ticks[i-1] >= v.tick {
		i--
	}
	switch {
	case i == len(s.Ticks):
		s.Ticks, s.Values, s.ranks = append(s.Ticks, v.tick), append(s.Values, v.value), append(s.ranks, rank)
	case s.Ticks[i] == v.tick:
		s.ranks[i] = max(s.ranks[i], rank)
		return
	default:
		s.Ticks = slices.Insert(slices.Clip(s.Ticks), i, v.tick)
		s.Values = slices.Insert(slices.Clip(s.Values), i, v.value)
		s.ranks = slices.Insert(s.ranks, i, rank)
	}
	r.logbook.changed = true
	s.shelf.used += size(v.value)
	for s.shelf.used > s.shelf.room && s.shelf.least <= firstRank {
		r.thin(s.shelf)
	}
}

// thin drops the lowest rank of a shelf.
func (r *Run) thin(sh *shelf) {
	const lead = "to fit in a recording, one "
	sh.least++
	for _, s := range r.logbook.series {
		if s.shelf != sh {
			continue
		}
		ticks, values, ranks := s.Ticks, s.Values, s.ranks
		s.Ticks, s.Values, s.ranks = nil, nil, nil
		for i, rank := range ranks {
			if rank < sh.least {
				sh.used -= size(values[i])
			} else {
				s.Ticks, s.Values, s.ranks = append(s.Ticks, ticks[i]), append(s.Values, values[i]), append(s.ranks, rank)
			}
		}
	}
	r.Warnings = slices.DeleteFunc(r.Warnings, func(w string) bool { return strings.HasPrefix(w, lead+sh.what) })
	r.warn(lead+"%s in %d is kept, with the changes of tiers, flags and targets", sh.what, int64(1)<<sh.least)
}

// add takes in the next value of a series.
func (r *Run) add(s *series, v loggedValue) {
	rank := uint8(bits.TrailingZeros32(s.count))
	if s.count > 0 && s.kind != blackboard.Float && s.kind != blackboard.Vector && !v.value.Equal(s.last.value) {
		rank = max(rank, changeRank)
		r.keep(s, s.last, changeRank)
	}
	r.keep(s, v, rank)
	s.last = v
	s.count++
}

// write keeps a line of log or a drawing.
func (r *Run) write(object, name string, value setting.Value) error {
	s, err := r.logbook.find(object, name, blackboard.Vector)
	if err != nil {
		return err
	}
	v := loggedValue{r.session.Frame().Tick(), value}
	switch {
	case name == LogSeries && s.shelf.used+size(value) > s.shelf.room:
		return errors.New("the run has its limit of log, about 50,000 lines")
	case name == LogSeries:
		r.keep(s, v, keptRank)
	case s.count > 0 && v.tick == s.last.tick:
		r.redraw(s, v)
	case s.count == 0 || !value.Equal(s.last.value) || v.tick-s.last.tick >= ai.Ticks(DrawSeconds/2):
		r.add(s, v)
	}
	return nil
}

// redraw replaces a drawing with a later one of the same tick, which the recording has not been given yet.
func (r *Run) redraw(s *series, v loggedValue) {
	if n := len(s.Ticks) - 1; n >= 0 && s.Ticks[n] == v.tick {
		s.shelf.used -= size(s.Values[n])
		s.Ticks, s.Values, s.ranks = s.Ticks[:n], s.Values[:n], s.ranks[:n]
	}
	s.count--
	r.add(s, v)
}

// keepLogged takes in the values that the game logged for the tick just played, and compares each series.
func (r *Run) keepLogged() {
	f := r.session.Frame()
	for _, s := range r.logbook.series {
		n := 0
		for n < len(s.waiting) && ai.Ticks(s.waiting[n].time) <= f.Tick() {
			n++
		}
		if n > 0 && s.count == 0 && !s.useless {
			r.startWatching(s)
		}
		if s.watch != nil {
			s.watch.observe(f)
		}
		if n > 0 && !s.useless {
			v := loggedValue{f.Tick(), r.convert(s, s.waiting[n-1])} // the last of a tick stands
			r.add(s, v)
			s.watch.check(v)
		}
		if n == len(s.waiting) {
			s.waiting = s.waiting[:0]
		} else {
			s.waiting = s.waiting[n:]
		}
		r.settle(s, false)
	}
	r.publish()
}

func (r *Run) startWatching(s *series) {
	o, ok := r.session.Frame().Find(s.Object)
	s.useless = !ok || !canLog(o.Spec, s.Name)
	if s.useless {
		r.refuse(0, errors.New(s.Name+" of "+s.Object+" is logged, but the object has no such sensor in the scene"))
		return
	}
	s.watch = &watch{object: s.Object, name: s.Name, tolerance: r.tolerance}
	r.logbook.compared++
}

// settle notes a series' disagreement, once a value has run out of time to agree.
func (r *Run) settle(s *series, last bool) {
	for s.watch != nil {
		d, overdue := s.watch.overdue(last)
		if !overdue {
			return
		}
		if !r.agreedEarlier(s.watch, d) {
			r.Disagreements, s.watch = append(r.Disagreements, d), nil
			r.keep(s, loggedValue{d.Tick, d.Logged}, keptRank)
		}
	}
}

// agreedEarlier looks in the recording for a value that Sightline had just before the game first logged the series.
func (r *Run) agreedEarlier(w *watch, d Disagreement) bool {
	first := max(d.Tick-w.slack, r.spawned[w.object])
	if first > w.since || w.since == r.spawned[w.object] {
		return false
	}
	past, earlier := r.session.Recording().NewPlayer(), watch{object: w.object, name: w.name, tolerance: w.tolerance}
	for tick := max(first-1, 0); tick <= w.since && past.Seek(tick) == nil; tick++ {
		earlier.observe(past.Frame())
		if tick >= first && earlier.agrees(tick, d.Logged) {
			return true
		}
	}
	return false
}

// publish gives the recording what is kept.
func (r *Run) publish() {
	b := &r.logbook
	if !b.changed {
		return
	}
	b.published, b.changed = b.published[:0], false
	for _, s := range b.series {
		if len(s.Ticks) > 0 {
			b.published = append(b.published, s.Series)
		}
	}
	r.session.Recording().SetLogged(b.published)
}

// convert returns a logged value as computed would. Distances and points are scaled, and directions only flipped.
func (r *Run) convert(s *series, m mark) setting.Value {
	switch at := r.rows.point(m.X, m.Y); {
	case s.kind == blackboard.Bool:
		return setting.BoolValue(m.X != 0)
	case s.kind == blackboard.Object && m.text == "":
		return setting.Value{}
	case s.kind == blackboard.Object:
		return setting.TextValue(r.id(m.text))
	case s.kind == blackboard.String:
		return setting.TextValue(m.text)
	case s.kind == blackboard.Vector && strings.HasSuffix(s.Name, ".normal"):
		return setting.VecValue(at.Unit())
	case s.kind == blackboard.Vector:
		return setting.VecValue(geom.V(bounded(at.X), bounded(at.Y)))
	case strings.HasSuffix(s.Name, ".distance"):
		return setting.NumberValue(bounded(m.X / r.rows.Scale))
	}
	return setting.NumberValue(m.X)
}

// bounded keeps the largest float, which some games log for "nothing", finite when it is scaled.
func bounded(x float64) float64 { return min(max(x, -setting.MaxNumber), setting.MaxNumber) }
