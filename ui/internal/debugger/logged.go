package debugger

import (
	"context"
	"math"
	"slices"
	"sort"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/debugger/track"
	"sightline/ui/internal/model"
)

// logged is what a real game logged, for plotting beside what Sightline computes.
type logged struct {
	*session
	recording *replay.Recording
	linked    bool            // a game is playing it
	series    []replay.Series // as of this frame
	of        string          // the agent that lines are of
	names     []string
	lines     map[string]gameLine // by channel name

	job         *model.Job
	differences []trace.Disagreement // the first of each series, earliest first
}

// gameLine is one logged value as a plot.
type gameLine struct {
	points      []geom.Vec
	lo, hi      float64
	taken, last int // how many of the series' values it has, and the tick of the last
}

// compare keeps the differences those of the run on the stage. A game that is playing finds its own as it goes.
func (l *logged) compare() {
	run := l.Stage.Run()
	if run == nil {
		return
	}
	r, game := run.Recording(), run.Game()
	l.series = r.Logged()
	if r != l.recording || l.linked != (game != nil) {
		l.job.Cancel()
		l.recording, l.linked, l.of, l.differences = r, game != nil, "", nil
		if game == nil && l.comparable() {
			l.job = model.Start(&l.quiet, "Comparing with the game", func(ctx context.Context, _ *model.Job) ([]trace.Disagreement, error) {
				return trace.Compare(ctx, r, trace.DefaultTolerance())
			}, func(found []trace.Disagreement) { l.differences = found })
		}
	}
	if game != nil && len(game.Disagreements) != len(l.differences) {
		l.differences = slices.SortedStableFunc(slices.Values(game.Disagreements), func(a, b trace.Disagreement) int { return a.Tick - b.Tick })
	}
}

func isValue(s replay.Series) bool { return s.Name != trace.LogSeries && s.Name != trace.DrawSeries }

// comparable reports whether the game logged any tier or output.
func (l *logged) comparable() bool { return slices.ContainsFunc(l.series, isValue) }

// find returns one of the series, if it has any values.
func (l *logged) find(object, name string) (replay.Series, bool) {
	for _, s := range l.series {
		if s.Object == object && s.Name == name && len(s.Ticks) > 0 && len(s.Ticks) == len(s.Values) {
			return s, true
		}
	}
	return replay.Series{}, false
}

// disagreed returns the disagreement of an agent, or of anyone, at which to pause after a tick. While a game plays,
// that is one that has just been found, which is a little after it happened.
func (l *logged) disagreed(agent string, tick int) (trace.Disagreement, bool) {
	run := l.Stage.Run()
	live, found := run.Game() != nil && run.Live(), l.differences
	if live {
		found = run.Game().Found()
	} else if run.Recording() != l.recording {
		found = nil
	}
	for _, d := range found {
		if (live || d.Tick == tick) && (agent == anyone || agent == d.Object) {
			return d, true
		}
	}
	return trace.Disagreement{}, false
}

// update brings the plots of the agent in question up to date.
func (l *logged) update() {
	l.compare()
	if l.of != l.agent {
		l.of, l.names, l.lines = l.agent, nil, map[string]gameLine{}
	}
	o, ok := l.Stage.Frame().Find(l.agent)
	for _, series := range l.series {
		if !ok || series.Object != l.agent || !isValue(series) || len(series.Values) == 0 {
			continue
		}
		name := channelOf(o.Spec, series.Name)
		if series.Values[0].Form != setting.IsList {
			l.add(name, series)
			continue
		}
		l.add(name+":x", series, "0")
		l.add(name+":y", series, "1")
	}
}

// channelOf returns the channel of a series, which is named tier or SENSOR.OUTPUT.
func channelOf(o *scenes.Object, series string) string {
	name, output, _ := strings.Cut(series, ".")
	if series == "tier" {
		return track.Tier
	}
	if o.Rig != nil {
		if i, ok := o.Rig.Index(name); ok {
			if key, wired := o.Rig.Sensors[i].Outputs.Get(output); wired {
				return key
			}
		}
	}
	return series
}

// add plots a series, or one coordinate of it, as steps: a logged value stands until the next.
func (l *logged) add(channel string, series replay.Series, coordinate ...string) {
	line, known := l.lines[channel]
	if !known {
		l.names = append(l.names, channel)
	}
	ticks := series.Ticks[:min(len(series.Ticks), len(series.Values))]
	if n := line.taken; n > len(ticks) || n > 0 && ticks[n-1] != line.last {
		line = gameLine{} // the series has been thinned
	}
	for i := line.taken; i < len(ticks); i++ {
		tick := ticks[i]
		line.taken, line.last = i+1, tick
		v, _ := series.Values[i].Get(coordinate...)
		y := math.NaN()
		switch {
		case v.Form == setting.IsNumber:
			y = v.Number
		case v.Form == setting.IsBool:
			y = map[bool]float64{true: 1}[v.Bool]
		case v.Form == setting.IsText && channel == track.Tier:
			y = float64(alert.TierNamed(v.Text))
		}
		if n := len(line.points); n > 0 && line.points[n-1].Y != y {
			line.points = append(line.points, geom.V(ai.Seconds(tick-1), line.points[n-1].Y))
		} else if n > 1 && line.points[n-2].Y == y {
			line.points = line.points[:n-1]
		}
		line.points = append(line.points, geom.V(ai.Seconds(tick), y))
		if !math.IsNaN(y) {
			line.lo, line.hi = min(line.lo, y), max(line.hi, y)
		}
	}
	l.lines[channel] = line
}

// at returns the value that stands at a time, or NaN.
func (g gameLine) at(time float64) float64 {
	i := sort.Search(len(g.points), func(i int) bool { return g.points[i].X > time+1e-9 }) - 1
	if i < 0 {
		return math.NaN()
	}
	return g.points[i].Y
}

// paint marks on a channel's lane where it first disagrees.
func (l *logged) paint(c *imui.Context, channel string, lane geom.Rect) {
	o, ok := l.Stage.Frame().Find(l.agent)
	for _, d := range l.differences {
		if ok && d.Object == l.agent && channelOf(o.Spec, d.Name) == strings.TrimSuffix(strings.TrimSuffix(channel, ":x"), ":y") {
			l.mark(c, d, lane)
		}
	}
}

func (l *logged) mark(c *imui.Context, d trace.Disagreement, lane geom.Rect) {
	mark := draw.XYWH(l.x(d.Tick)-1, lane.Min.Y, 2, lane.Size().Y)
	c.Draw().Rect(mark, assets.Error)
	c.TipAt(mark.Grow(3), d.String())
}

func (l *logged) command() imui.Command {
	return imui.Command{Name: "First disagreement with the game", Group: "Debug", Icon: imui.IconWarning,
		Disabled: len(l.differences) == 0 || l.Stage.Run() == nil || l.Stage.Run().Recording() != l.recording, Run: func() {
			first := l.differences[0]
			l.seek(first.Tick)
			l.focus(first.Object, "")
			l.Dialogs.Toast(imui.Info, first.String())
		}}
}

// button says how a game compares, and goes to where it first differs.
func (l *logged) button(c *imui.Context) {
	switch run := l.Stage.Run(); {
	case run == nil || run.Recording() != l.recording || !l.comparable():
	case l.job.Running():
		c.Label("Comparing with the game…", hint)
	case len(l.differences) == 0:
		c.Badge("Agrees with the game", assets.Success)
	default:
		k := l.command()
		if c.ButtonWith("First disagreement", imui.ButtonStyle{Icon: k.Icon}) {
			k.Run()
		}
		c.Tip(l.differences[0].String() + "\nWhat the game logged is plotted in amber.")
	}
}
