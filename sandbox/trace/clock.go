package trace

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"sightline/sandbox/trace/internal/table"
)

// clock reads the time column, and keeps its extremes.
type clock struct {
	first, last         float64
	firstLine, lastLine int
	spelled             bool    // as a time of day or a date, which needs no unit
	latest              float64 // the time of the row before
}

var timeOfDay = regexp.MustCompile(`^(?:(\d{1,4}):)?(\d{1,4}):([0-5]\d(?:[.,]\d+)?)$`)

func (c *clock) read(text string, line int, numbers *table.Numbers) (t float64, err error) {
	spelled := strings.Contains(text, ":")
	if spelled {
		if t, err = readSpelled(text); c.firstLine > 0 {
			t = c.overMidnight(t)
		}
		c.latest = t
	} else {
		t, err = numbers.Parse(text)
	}
	if c.firstLine == 0 {
		c.spelled = spelled
	} else if err == nil && spelled != c.spelled {
		err = errors.New("is not written as the times above it are")
	}
	if c.firstLine == 0 || t < c.first {
		c.first, c.firstLine = t, line
	}
	if c.lastLine == 0 || t > c.last {
		c.last, c.lastLine = t, line
	}
	return t, err
}

// isTime reports whether a cell could be a time.
func isTime(text string) bool {
	_, err := new(clock).read(text, 1, new(table.Numbers))
	return err == nil
}

// overMidnight moves a time of day to the next day or the last, if that puts it near the row before.
func (c *clock) overMidnight(t float64) float64 {
	const day, near = 24 * 60 * 60, 6 * 60 * 60
	if moved := t + math.Copysign(day, c.latest-t); t < day && math.Abs(moved-c.latest) < near {
		return moved
	}
	return t
}

func readSpelled(text string) (seconds float64, err error) {
	if m := timeOfDay.FindStringSubmatch(text); m != nil {
		for _, part := range m[1:] {
			x, _ := strconv.ParseFloat(strings.Replace(part, ",", ".", 1), 64) // no hours are 0
			seconds = float64(seconds*60) + x
		}
		return seconds, nil
	}
	for _, layout := range []string{time.RFC3339Nano, "2006-01-02T15:04:05.999999999"} {
		if t, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return float64(t.UnixMicro()) / 1e6, nil
		}
	}
	return 0, errors.New("is not a number, a time such as 01:02:03.5, or a date such as 2030-01-31T01:02:03.5")
}

// interval returns the usual time between an object's rows, or 0 if it has one.
func (a *actor) interval() float64 {
	var steps []float64
	for i := 1; i < len(a.samples); i++ {
		if step := a.samples[i].time - a.samples[i-1].time; step > 0 {
			steps = append(steps, step)
		}
	}
	if slices.Sort(steps); len(steps) == 0 {
		return 0
	}
	return steps[(len(steps)-1)/2]
}

// timeUnit returns the seconds in one unit of the time column. It does not guess.
func (l *log) timeUnit() (float64, error) {
	const ask = "give --time-unit s, ms, us, or the frames in a second, such as 60"
	col := l.columns.roles[timeRole]
	name := col.plainName()
	units := map[string]float64{"s": 1, "sec": 1, "seconds": 1, "ms": 1e-3, "msec": 1e-3, "milliseconds": 1e-3, "us": 1e-6, "µs": 1e-6, "usec": 1e-6}
	switch stated := cmp.Or(l.TimeUnit, units[col.unit], units[name]); {
	case l.clock.spelled:
		return 1, nil
	case stated > 0:
		return stated, nil
	case col.unit != "" || name == "tick" || name == "frame":
		return 0, l.Fail(0, "the unit of the column %q is not known; %s", col.header, ask)
	}
	const tooSlow = 4 // seconds between rows, which are more likely the milliseconds of a frame
	least := 0.0
	for _, a := range l.actors {
		if step := a.interval(); step > 0 && (least == 0 || step < least) {
			least = step
		}
	}
	if least >= tooSlow {
		return 0, l.Fail(0, "rows are %.4g apart in time, so it may not be in seconds; %s", least, ask)
	}
	if least == 1 {
		l.warn("rows are a whole second apart; if the time counts frames, %s", ask)
	}
	return 1, nil
}

// sortSamples puts an actor's rows in order of time. If that tangles a path which was smooth as written, it returns
// the first line on which the clock goes back.
func (a *actor) sortSamples() (tangledAt int32) {
	var back int32
	travel := func() (metres float64) {
		for i := 1; i < len(a.samples); i++ {
			p, q := a.samples[i-1], a.samples[i]
			metres += q.at.Dist(p.at)
			if q.time < p.time && back == 0 {
				back = q.line
			}
		}
		return metres
	}
	written := travel()
	if back == 0 {
		return 0
	}
	slices.SortStableFunc(a.samples, func(p, q sample) int { return cmp.Compare(p.time, q.time) })
	if travel() <= float64(1.5*written)+1 {
		return 0
	}
	return back
}

// setClock puts every row in order, and makes its time the recording's.
func (l *log) setClock() error {
	var tangled []string
	for _, a := range l.actors {
		if line := a.sortSamples(); line > 0 {
			tangled = append(tangled, fmt.Sprintf("%s on line %d", a.ID, line))
		}
	}
	if len(tangled) > 0 {
		l.warn("the clock goes back, and in order of time the moves zigzag; are two runs in one file? It happens to %s", list(tangled))
	}
	unit, err := l.timeUnit()
	if err != nil {
		return err
	}
	since := func(t float64) float64 { return (t - l.clock.first) * unit }
	l.Start, l.Duration = l.clock.first*unit, since(l.clock.last)
	if !(l.Duration <= maxSeconds) {
		return l.Fail(l.clock.lastLine, "this row is %.6g s after the one on line %d, and the limit is %d s; is --time-unit right?",
			l.Duration, l.clock.firstLine, maxSeconds)
	}
	l.Duration = seconds(quantise(l.Duration))
	retime := func(marks []mark) {
		for i := range marks {
			marks[i].time = since(marks[i].time)
		}
		slices.SortStableFunc(marks, func(p, q mark) int { return cmp.Compare(p.time, q.time) })
	}
	for _, a := range append(slices.Clip(l.actors), &l.nobody) {
		for i := range a.changes {
			a.changes[i].time = since(a.changes[i].time)
		}
		for i := range a.samples {
			a.samples[i].time = since(a.samples[i].time)
		}
		for i := range a.noises {
			a.noises[i].time = since(a.noises[i].time)
		}
		retime(a.stances)
		for _, marks := range a.logged {
			retime(marks)
		}
	}
	return nil
}
