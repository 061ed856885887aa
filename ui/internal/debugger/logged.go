package debugger

import (
	"context"
	"math"
	"slices"
	"sort"
	"strings"

	"sightline/ai"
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
	of        string // the agent that lines are of
	names     []string
	lines     map[string]gameLine // by channel name

	job         *model.Job
	differences []trace.Disagreement // the first of each series, earliest first
}

// gameLine is one logged value as a plot.
type gameLine struct {
	points []geom.Vec
	lo, hi float64
}

func (l *logged) update() {
	r := l.Stage.Run().Recording()
	if r != l.recording {
		l.job.Cancel()
		if l.recording, l.of, l.differences = r, "", nil; len(r.Logged()) > 0 {
			l.job = model.Start(&l.quiet, "Comparing with the game", func(ctx context.Context, _ *model.Job) ([]trace.Disagreement, error) {
				return trace.Compare(ctx, r, trace.DefaultTolerance())
			}, func(found []trace.Disagreement) { l.differences = found })
		}
	}
	if l.of == l.agent {
		return
	}
	l.of, l.names, l.lines = l.agent, nil, map[string]gameLine{}
	o, ok := l.Stage.Frame().Find(l.agent)
	for _, series := range r.Logged() {
		if !ok || series.Object != l.agent {
			continue
		}
		name := channelOf(o.Spec, series.Name)
		if !slices.ContainsFunc(series.Values, func(v setting.Value) bool { return v.Form == setting.IsList }) {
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
	var line gameLine
	for i, tick := range series.Ticks[:min(len(series.Ticks), len(series.Values))] {
		v, _ := series.Values[i].Get(coordinate...)
		y := math.NaN()
		switch {
		case v.Form == setting.IsNumber:
			y = v.Number
		case v.Form == setting.IsBool:
			y = map[bool]float64{true: 1}[v.Bool]
		case v.Form == setting.IsText && channel == track.Tier:
			y = float64(track.TierOf(v.Text))
		}
		if n := len(line.points); n > 0 && line.points[n-1].Y != y {
			line.points = append(line.points, geom.V(ai.Seconds(tick-1), line.points[n-1].Y))
		}
		if line.points = append(line.points, geom.V(ai.Seconds(tick), y)); !math.IsNaN(y) {
			line.lo, line.hi = min(line.lo, y), max(line.hi, y)
		}
	}
	l.names, l.lines[channel] = append(l.names, channel), line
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
	o, _ := l.Stage.Frame().Find(l.agent)
	for _, d := range l.differences {
		if d.Object == l.agent && channelOf(o.Spec, d.Name) == strings.TrimSuffix(strings.TrimSuffix(channel, ":x"), ":y") {
			mark := draw.XYWH(l.x(d.Tick)-1, lane.Min.Y, 2, lane.Size().Y)
			c.Draw().Rect(mark, assets.Error)
			c.TipAt(mark.Grow(3), d.String())
		}
	}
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

// button says how an imported trace compares, and goes to where it first differs.
func (l *logged) button(c *imui.Context) {
	switch run := l.Stage.Run(); {
	case run == nil || run.Recording() != l.recording || len(l.recording.Logged()) == 0:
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
