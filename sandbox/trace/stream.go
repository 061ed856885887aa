package trace

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/sandbox/link"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace/internal/table"
	"sightline/scenes"
)

// Limits on a game's clock, and on what it sends while its clock stands still.
const (
	maxLate      = 1  // seconds; a row that is later than this is of a new run
	maxSkip      = 60 // seconds that are played of a longer silence
	maxTickBytes = 64 << 20
	maxRuns      = 1000
)

// Stream plays the lines of the link's protocol as they come. What it records depends only on the lines, and never
// on when they arrive, so a file of them gives the same recording as the link. It is for one goroutine at a time.
//
// Set its fields before the first line. Of the functions, only Onto and Start are needed.
type Stream struct {
	// Options take the place of what a greeting says, where they are not zero. Columns and TimeUnit are not used.
	Options   Options
	Tolerance Tolerance
	// Onto returns the scene to play a new run onto, or nil if the greeting's is the only one.
	Onto func(link.Greeting) *scenes.Scene
	// Tune may change that scene once the greeting's is under it.
	Tune func(*scenes.Scene) *scenes.Scene
	// Start begins the recording of a run, with [replay.StartLinked].
	Start func(*scenes.Scene) (*replay.Session, error)
	// Greeted is given each greeting that is accepted, and the scene that it makes.
	Greeted func(link.Greeting, *scenes.Scene)
	// Played is called after each tick.
	Played func(*Run)
	// Ended is called after a run's last tick. The run's session is then for it to close.
	Ended func(*Run)
	// Problem is told of a line that is left out, or of a doubt about one.
	Problem func(text string)
	// Overdue is asked between the ticks of one call, as after a skip of the clock, whether to return [ErrUnfinished].
	Overdue func() bool

	line     int
	runs     int
	cells    []table.Cell
	greeting *link.Greeting
	kinds    map[string]string // the archetypes that rows have given since the greeting, by the game's name
	feed     *feed
}

// ErrUnfinished means that a Stream was Overdue with ticks still to play. The same call must be made again.
var ErrUnfinished = errors.New("there are ticks still to play")

// Run returns the run that is being played, or nil if its first frame has not come.
func (s *Stream) Run() *Run {
	if s.feed == nil || s.feed.session == nil {
		return nil
	}
	return s.feed.Run
}

// Line takes in the next line, with its line break if it had one. An error means that the stream can't go on, as when
// a greeting is refused, unless it is [ErrUnfinished]. A row that is refused is only a Problem.
func (s *Stream) Line(text []byte) error {
	s.line++
	err := s.interpret(text)
	if errors.Is(err, ErrUnfinished) {
		s.line--
	}
	return err
}

// interpret acts on a line. Whatever it does before it plays must be safe to do again.
func (s *Stream) interpret(text []byte) error {
	whole := bytes.HasSuffix(text, []byte("\n"))
	text = bytes.TrimSpace(bytes.TrimPrefix(text, byteOrderMark))
	if len(text) == 0 || text[0] == '#' || bytes.HasPrefix(text, []byte("//")) {
		return nil
	}
	g, greets, err := ParseGreeting(text)
	switch {
	case err != nil:
		return err
	case greets:
		if !s.TryClose() {
			return ErrUnfinished
		}
		s.greeting, s.kinds = &g, map[string]string{}
		err := s.open()
		if err == nil && s.Greeted != nil {
			s.Greeted(g, s.feed.onto)
		}
		return err
	case s.feed == nil:
		return errors.New(`the first line must be a greeting, such as {"sightline_link": 1}`)
	}
	r, err := s.read(text, whole)
	if err != nil {
		s.refuse(s.line, err)
		return nil
	}
	return s.take(r, len(text))
}

// Skip counts a line that was too long to be kept.
func (s *Stream) Skip() {
	s.line++
	s.refuse(s.line, errTooLong)
}

var errTooLong = fmt.Errorf("the line is longer than the limit of %d bytes", table.MaxLineBytes)

// Lines returns how many lines have come.
func (s *Stream) Lines() int { return s.line }

func (s *Stream) refuse(line int, why error) {
	switch {
	case s.Problem == nil:
	case line > 0:
		s.Problem(fmt.Sprintf("line %d: %v", line, why))
	default:
		s.Problem(why.Error())
	}
}

// open makes ready for a run's first row.
func (s *Stream) open() error {
	s.runs++
	if s.runs > maxRuns {
		return fmt.Errorf("the game has started again more than the limit of %d times", maxRuns)
	}
	g, o := *s.greeting, s.Options
	onto, err := sceneFor(g, s.Onto(g))
	if err != nil {
		return err
	}
	if s.Tune != nil {
		onto = s.Tune(onto)
	}
	o.Scale, o.Columns = cmp.Or(o.Scale, g.UnitsPerMetre, 1), nil
	o.YDown, o.Radians = o.YDown || g.YDown, o.Radians || g.Angles == "rad"
	rows, err := newReader(onto, o)
	if err != nil {
		return err
	}
	rows.columns.byRow = true
	run := newRun(rows, s.Tolerance, s.refuse)
	g.Scene, g.Token = nil, ""
	run.Greeting, run.scene, run.ids, run.tracks.byID = g, onto, idsOf(onto), map[string]*track{}
	s.feed = &feed{Run: run, onto: onto, members: map[string]*member{}}
	return nil
}

// read gives a line its meaning, and changes nothing.
func (s *Stream) read(text []byte, whole bool) (*row, error) {
	if len(text) > table.MaxLineBytes {
		return nil, errTooLong
	}
	var v setting.Value
	switch err := v.UnmarshalJSON(text); {
	case err != nil && !whole:
		return nil, errors.New("the last row is cut short, and is left out")
	case err != nil:
		return nil, fmt.Errorf("the row is not valid JSON: %w", err)
	case v.Form != setting.IsMap:
		return nil, fmt.Errorf(`a row must be a JSON object, such as {"time": 0, "id": "gus", "position": [1, 2]}, not %s`, v.Brief())
	}
	f := s.feed
	s.cells = table.Flatten(s.cells[:0], "", &v)
	if len(s.cells) > table.MaxColumns {
		return nil, fmt.Errorf("there are more than the limit of %d fields", table.MaxColumns)
	}
	// One bad row must not change how the next is read.
	f.rows.numbers, f.rows.clock = table.Numbers{}, clock{}
	r, err := f.rows.row(s.line, s.cells)
	for ; f.doubted < len(f.rows.columns.ordered); f.doubted++ {
		if col := f.rows.columns.ordered[f.doubted]; col.role == noRole {
			s.refuse(s.line, fmt.Errorf("the field %.60q is not used%s", col.header, setting.Suggest(col.header, f.rows.columns.names())))
		}
	}
	if err == nil && f.timed && r.time-f.Start > maxSeconds {
		err = fmt.Errorf("the time %.6g is over the limit of %d s after the first row's; it must be in seconds", r.time, maxSeconds)
	}
	return r, err
}

// take moves the clock on to a row, and queues what it says.
func (s *Stream) take(r *row, size int) error {
	if f := s.feed; f.timed && r.time-f.origin < f.clock-maxLate {
		if !s.TryClose() {
			return ErrUnfinished
		}
		if err := s.open(); err != nil {
			return err
		}
	}
	f := s.feed
	who, err := s.identify(r)
	if err != nil {
		// A game that greets again may tell of those that it spawned and removed before.
		if removal := len(r.changes) == 1 && r.changes[0].role == presentRole && r.changes[0].number == 0; !removal || r.placed {
			s.refuse(s.line, err)
		}
		return nil
	}
	if !f.timed {
		f.timed, f.origin, f.Start = true, r.time, r.time
	}
	if skipped := r.time - f.origin - f.clock; skipped > maxSkip+1 {
		f.origin += skipped - maxSkip
		s.refuse(s.line, fmt.Errorf("the clock skips %.6g s, of which %d are played", skipped, maxSkip))
	}
	time := seconds(quantise(r.time - f.origin))
	if time > f.clock {
		if err := s.play(false, s.Overdue); err != nil {
			return err
		}
		if ai.Ticks(time) > ai.Ticks(f.clock) {
			f.bytes = 0
		}
		f.clock, f.ended = time, false
	}
	paused := slices.IndexFunc(r.changes, func(c change) bool { return c.role == pausedRole })
	if paused >= 0 {
		f.Paused = r.changes[paused].number != 0
		r.changes = slices.Delete(r.changes, paused, paused+1)
	}
	if r.id == "" && r.noise == 0 && len(r.changes) == 0 {
		// A frame that is ended twice is one of a paused game, whose other rows will not come soon.
		if err := s.play(f.ended || f.Paused, s.Overdue); err != nil {
			return err
		}
		f.ended = true
		return nil
	}
	f.bytes += size
	if f.bytes > maxTickBytes {
		s.refuse(s.line, fmt.Errorf("the rows of one tick are over the limit of %d MiB; does the time go on?", maxTickBytes>>20))
		return nil
	}
	f.Rows++
	if err := f.queue(r, who, time, int32(s.line)); err != nil {
		s.refuse(s.line, err)
	}
	return nil
}

// play plays the ticks whose rows have all come, when those up to the clock have. With all, it waits for no object.
func (s *Stream) play(all bool, overdue func() bool) error {
	f := s.feed
	until := ai.Ticks(f.clock)
	if !all {
		until = int(quantise(f.tracks.horizon(f.clock)) / perTick)
	}
	if f.session == nil && (all || f.Rows > 0) {
		var err error
		if f.scene, err = f.opening(f.onto); err == nil {
			err = f.begin(s.Start)
		}
		if err != nil {
			s.feed = nil
			return fmt.Errorf("the run can't start: %w", err)
		}
		s.played()
	}
	for f.session != nil && f.session.Frame().Tick() < until {
		_ = f.step() // which fails only on the commands of a trace that was read whole
		s.played()
		if overdue != nil && f.session.Frame().Tick() < until && overdue() {
			return ErrUnfinished
		}
	}
	return nil
}

func (s *Stream) played() {
	if s.Played != nil {
		s.Played(s.feed.Run)
	}
}

// Close plays all that has come, and ends the run, if there is one.
func (s *Stream) Close() { s.close(nil) }

// TryClose is Close, unless the stream becomes Overdue. It then returns false, and must be called again.
func (s *Stream) TryClose() bool { return s.close(s.Overdue) }

func (s *Stream) close(overdue func() bool) (closed bool) {
	if s.feed == nil || !s.feed.timed {
		s.feed = nil
		return true
	}
	switch err := s.play(true, overdue); {
	case errors.Is(err, ErrUnfinished):
		return false
	case err != nil:
		s.refuse(0, err)
	default:
		s.endRun()
	}
	return true
}

// endRun ends a run that has been played up to its clock.
func (s *Stream) endRun() {
	f := s.feed
	if f.waiting() {
		_ = f.step() // as in play
		s.played()
	}
	f.end()
	for _, o := range f.objects {
		o.Logged = []string{}
		for _, logged := range f.logbook.series {
			if logged.Object == o.ID && logged.shelf == f.logbook.values && !logged.useless {
				o.Logged = append(o.Logged, logged.Name)
			}
		}
		f.Objects = append(f.Objects, *o)
	}
	slices.SortFunc(f.Objects, func(a, b Object) int { return strings.Compare(a.ID, b.ID) })
	s.feed = nil
	if s.Ended != nil {
		s.Ended(f.Run)
	}
}
