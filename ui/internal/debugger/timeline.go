package debugger

import (
	"math"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/debugger/track"
	"sightline/ui/internal/outliner"
)

// timeline is the tab with a lane for each agent.
type timeline struct {
	*session
	whatIf *whatIf
	plots  *plots
	game   *gameView
	marks  *bookmarks
	stops  *breakpoints
	share  share

	revealed  string // the agent whose plots were last scrolled to
	revealing bool   // its lane is still to be
}

func (t *timeline) commands() []imui.Command {
	return []imui.Command{t.jump(-1), t.jump(1), t.loop(), t.marks.command(), t.stops.command(), t.plots.logged.command()}
}

// jump is the command that goes to the previous or next marked event: of the selected agent, or else of anyone.
func (t *timeline) jump(way int) imui.Command {
	k := imui.Command{Name: "Next event", Group: "Debug", Chord: "Shift+.", Icon: imui.IconNextEvent, Disabled: true}
	if way < 0 {
		k.Name, k.Chord, k.Icon = "Previous event", "Shift+,", imui.IconPreviousEvent
	}
	run := t.Stage.Run()
	if run == nil || t.log == nil {
		return k
	}
	marks := t.log.Marks
	if lane := t.log.Lane(t.Selection.Primary()); lane != nil {
		marks = lane.Marks
	}
	i := t.log.Before(marks, run.Tick()+1)
	if way < 0 {
		i = t.log.Before(marks, run.Tick()) - 1
	}
	k.Disabled = i < 0 || i >= len(marks)
	if !k.Disabled {
		log, mark := t.log, marks[i]
		k.Run = func() { t.follow(log.Event(mark)) }
	}
	return k
}

// follow goes to an event, and has Why ask about it. The selection stays, since it says whose events come next.
func (t *timeline) follow(e sandbox.Event) {
	t.seek(e.Tick)
	t.askAbout(e.Object, sensedIn(e))
}

func (t *timeline) loop() imui.Command {
	run := t.Stage.Run()
	looping := run != nil && run.LoopFrom < run.LoopTo
	return imui.Command{Name: "Loop", Group: "Debug", Chord: "Ctrl+L", Icon: imui.IconLoop, Checked: looping, Disabled: run == nil, Run: func() {
		if looping {
			run.LoopFrom, run.LoopTo = 0, 0
			return
		}
		from, to, marked := t.span()
		if !marked {
			from, to = max(run.Tick()-ai.TickRate, run.Recording().First()), min(run.Tick()+ai.TickRate, run.Recording().Last())
			t.axis.SelectFrom, t.axis.SelectTo = ai.Seconds(from), ai.Seconds(to)
		}
		run.LoopFrom, run.LoopTo = from, to
		if run.Tick() < from || run.Tick() > to {
			run.Seek(from)
		}
	}}
}

func (t *timeline) show(c *imui.Context) {
	c.Row(func() { t.toolbar(c) })
	run := t.Stage.Run()
	t.axis.Length, t.axis.Cursor = 0, 0
	if run != nil {
		t.axis.Length, t.axis.Cursor = ai.Seconds(run.Recording().Last()), ai.Seconds(run.Tick())
	}
	moved := c.Timeline("time", &t.axis, func() {
		if run != nil && t.log != nil {
			t.lanes(c)
		}
	}).Changed
	if moved {
		t.seek(ai.Ticks(t.axis.Cursor))
	}
	if run != nil && run.LoopFrom < run.LoopTo {
		run.LoopFrom, run.LoopTo, _ = t.span() // a loop follows the marked range
	}
}

func (t *timeline) toolbar(c *imui.Context) {
	button(c, t.jump(-1), "Of the selected agent, or of anyone.")
	button(c, t.jump(1), "Of the selected agent, or of anyone.")
	button(c, t.loop(), "Shift-drag on the timeline to mark the range.")
	c.Separator()
	t.marks.menu(c)
	t.stops.menu(c)
	t.plots.menu(c)
	t.alliesButton(c)
	c.Separator()
	zoom := func(name string, icon imui.Icon, factor float64) {
		button(c, imui.Command{Name: name, Icon: icon, Disabled: t.log == nil || t.Stage.Run() == nil, Run: func() { t.zoom(factor) }}, "Or turn the wheel over the timeline.")
	}
	zoom("Zoom time in", imui.IconPlus, 0.5)
	zoom("Zoom time out", imui.IconMinus, 2)
	zoom("Whole run", imui.IconFit, math.Inf(1))
	c.Flex(1)
	c.Label(t.status(), imui.Style{Color: assets.TextDim, Size: 12, Align: 1})
	if _, _, marked := t.span(); marked && c.IconButton("Clear the range", imui.IconClose) {
		t.axis.SelectFrom, t.axis.SelectTo = 0, 0
	}
	t.plots.logged.button(c)
	c.MenuButton("Share", imui.IconExport, func() {
		for _, k := range t.share.commands() {
			c.MenuItem(k)
		}
	})
}

// zoom multiplies the time in view, round the cursor.
func (t *timeline) zoom(factor float64) {
	const least = 0.2 // seconds
	from, to := t.axis.View()
	span := max((to-from)*factor, least)
	if span >= t.axis.Length-ai.Seconds(t.log.Recording.First()) {
		t.viewWholeRun()
		return
	}
	t.axis.From = min(max(t.axis.Cursor-span/2, 0), t.axis.Length-span)
	t.axis.To = t.axis.From + span
}

// status is the marked range, or else what happened at the cursor.
func (t *timeline) status() string {
	run := t.Stage.Run()
	if run == nil || t.log == nil {
		return "Press Space to play. Every run is recorded, and shows here."
	}
	if from, to, marked := t.span(); marked {
		return "Range " + seconds(from) + " to " + seconds(to)
	}
	marks := t.log.Marks
	if lane := t.log.Lane(t.Selection.Primary()); lane != nil {
		marks = lane.Marks
	}
	if i := t.log.Before(marks, run.Tick()); !run.Playing && i < len(marks) && t.log.Tick(marks[i]) == run.Tick() {
		return t.log.Event(marks[i]).String()
	}
	return ""
}

func (t *timeline) lanes(c *imui.Context) {
	const height = 24
	t.marks.lane(c)
	t.plots.update()
	t.game.logLane(c, "", imui.ItemOptions{Icon: imui.IconLabel, Dim: true})
	for _, lane := range t.log.Ordered() {
		band := lane.Bands[lane.BandAt(t.Stage.Run().Tick())]
		// Among several agents, plots that nobody asked for would push the other lanes out of view.
		open := lane.ID == t.agent && (t.chosen || len(t.log.Lanes) <= 2)
		label := imui.ItemOptions{Icon: imui.IconAgent, Tint: assets.Tiers[band.Tier], Dim: band.Absent, Selected: open}
		if i, ok := t.cast.scene.Index(lane.ID); ok {
			label.Icon = outliner.Icon(t.cast.scene.Objects[i])
		}
		if c.Lane(lane.ID, &t.axis, height, label, func(r geom.Rect, p imui.Pointer) { t.paint(c, lane, r, p) }).Clicked {
			t.focus(lane.ID, "")
		}
		if !open {
			continue
		}
		// The plots scroll into view first and the lane a frame later, so that the lane wins where both don't fit.
		if t.revealing {
			c.Reveal()
		}
		c.Scope(lane.ID, func() {
			t.game.logLane(c, lane.ID, imui.ItemOptions{Dim: true, Depth: 1})
			t.plots.lanes(c)
		})
		t.revealing = t.revealed != t.agent
		if t.revealing {
			t.revealed = t.agent
			c.Reveal()
		}
	}
}

// paint draws an agent's tiers and marks, over those of the run that it is compared with.
func (t *timeline) paint(c *imui.Context, lane *track.Lane, r geom.Rect, p imui.Pointer) {
	strip := r
	imui.Cut(&strip, imui.Top, 10)
	imui.Cut(&strip, imui.Bottom, 2)
	if t.ghostLog != nil && t.ghostLog.Lane(lane.ID) != nil {
		ghost := imui.Cut(&strip, imui.Bottom, 4)
		imui.Cut(&strip, imui.Bottom, 1)
		t.paintBands(c, t.ghostLog, t.ghostLog.Lane(lane.ID), ghost, 0.65)
		c.TipAt(ghost, "The run that this is compared with")
	}
	rest := strip
	logged := imui.Cut(&rest, imui.Bottom, strip.Size().Y/3)
	if t.game.paintTiers(c, lane.ID, logged) {
		strip.Max.Y = logged.Min.Y - 1
	}
	t.paintBands(c, t.log, lane, strip, 1)
	t.game.paintDisagreement(c, lane.ID, r)
	if tick, ok := t.whatIf.doubtful(); ok {
		hatch(c, geom.Rect{Min: geom.V(max(t.x(tick), r.Min.X), strip.Min.Y), Max: geom.V(min(t.x(t.log.Through()), r.Max.X), strip.Max.Y)})
	}
	if d := t.whatIf.result; d != nil && d.First != nil {
		c.Draw().Rect(draw.XYWH(t.x(d.First.Tick)-0.5, r.Min.Y, 1, r.Size().Y), assets.Accent)
	}
	t.paintFlights(c, lane, strip, p)
	t.paintMarks(c, lane, r, p)
}

func (s *session) x(tick int) float64 { return s.axis.X(ai.Seconds(tick)) }

// tickAt returns the first tick at or after a place on the screen.
func (s *session) tickAt(x float64) int { return int(math.Ceil(s.axis.Time(x) * ai.TickRate)) }

// bandOpacity is by tier, so that a calm agent's lane is faint.
var bandOpacity = [...]float64{0.25, 0.85, 0.85, 0.85}

// paintBands draws tiers. Bands under a point wide merge into the highest, so a short fight never vanishes.
func (t *timeline) paintBands(c *imui.Context, log *track.Log, lane *track.Lane, r geom.Rect, opacity float64) {
	end := func(i int) float64 {
		if i+1 < len(lane.Bands) {
			return t.x(lane.Bands[i+1].Tick)
		}
		return t.x(log.Through())
	}
	for i := lane.BandAt(t.tickAt(r.Min.X) - 1); i < len(lane.Bands) && t.x(lane.Bands[i].Tick) < r.Max.X; i++ {
		band, left := lane.Bands[i], max(t.x(lane.Bands[i].Tick), r.Min.X)
		for i+2 < len(lane.Bands) && end(i+1) < left+1 {
			i++
			band.Tier, band.Absent = max(band.Tier, lane.Bands[i].Tier), band.Absent && lane.Bands[i].Absent
		}
		if band.Absent {
			continue
		}
		tint := draw.Fade(assets.Tiers[band.Tier], opacity*bandOpacity[band.Tier])
		c.Draw().Rect(geom.Rect{Min: geom.V(left, r.Min.Y), Max: geom.V(min(max(end(i), left+1), r.Max.X), r.Max.Y)}, tint)
	}
}

// paintFlights draws a hump for each of an agent's times in the air, at most one every few points.
func (t *timeline) paintFlights(c *imui.Context, lane *track.Lane, r geom.Rect, p imui.Pointer) {
	const room = 4
	for i := t.log.FlightAt(lane, t.tickAt(r.Min.X)); i < len(lane.Flights); {
		flight, end := lane.Flights[i], t.log.Through()
		start := t.log.Event(flight.Start)
		if t.x(start.Tick) > r.Max.X {
			return
		}
		tip := seconds(start.Tick) + "  " + start.String()
		if flight.Landing > 0 {
			end = t.log.Tick(flight.Landing)
			tip += "\n" + seconds(end) + "  " + t.log.Event(flight.Landing).String()
		}
		box := geom.Rect{Min: geom.V(t.x(start.Tick), r.Min.Y+2), Max: geom.V(max(t.x(end), t.x(start.Tick)+room-1), r.Max.Y-1)}
		c.Clip(r, func() { c.Draw().Polyline(hump(box, start.Kind == event.Jumped), 1.25, assets.Text) })
		if (p.Hovered || p.Clicked) && box.Grow(2).Contains(p.At) {
			c.TipAt(box.Grow(2), tip)
		}
		i = max(i+1, t.log.FlightAt(lane, t.tickAt(t.x(start.Tick)+room)))
	}
}

// hump returns the arc of a jump in a box of the screen, or that of a fall, which is its second half.
func hump(box geom.Rect, jump bool) []geom.Vec {
	points := make([]geom.Vec, 9)
	for i := range points {
		along := float64(i) / 8
		fromTop := along
		if jump {
			fromTop = 2*along - 1
		}
		points[i] = box.Min.Add(geom.V(box.Size().X*along, box.Size().Y*fromTop*fromTop))
	}
	return points
}

// hatch marks the part of a pinned fork that follows its first changed tier.
func hatch(c *imui.Context, r geom.Rect) {
	const step = 8
	if r.Min.X >= r.Max.X {
		return
	}
	c.Clip(r, func() {
		for x := r.Min.X - r.Size().Y; x < r.Max.X; x += step {
			c.Draw().Line(geom.V(x, r.Max.Y), geom.V(x+r.Size().Y, r.Min.Y), 1, draw.Fade(assets.Warning, 0.7))
		}
	})
	c.TipAt(r, "Same moves\nFrom here on "+doubtfulHelp)
}

// paintMarks draws at most one mark every few points, and lists those under the mouse.
func (t *timeline) paintMarks(c *imui.Context, lane *track.Lane, r geom.Rect, p imui.Pointer) {
	const room, radius, listed = 7, 3, 6
	y := r.Min.Y + 5
	for i := t.log.Before(lane.Marks, t.tickAt(r.Min.X)); i < len(lane.Marks); {
		tick := t.log.Tick(lane.Marks[i])
		at := geom.V(t.x(tick), y)
		if at.X > r.Max.X {
			return
		}
		next := t.log.Before(lane.Marks, max(t.tickAt(at.X+room), tick+1))
		group, shown := lane.Marks[i:next], lane.Marks[i]
		for _, mark := range group[:min(len(group), listed)] {
			if t.log.Kind(mark) == scenes.AlertChanged {
				shown = mark
			}
		}
		if kind := t.log.Kind(shown); kind == scenes.AlertChanged {
			render.TierMark(c.Draw(), at, radius+0.5, alert.TierNamed(t.log.Event(shown).Tier))
		} else {
			_, tint := look(kind, "")
			c.Draw().RoundRect(draw.XYWH(at.X-1, y-radius, 2, 2*radius+1), 1, tint)
		}
		if spot := draw.XYWH(at.X-room/2, r.Min.Y, room, 11); (p.Hovered || p.Clicked) && spot.Contains(p.At) {
			var lines []string
			for _, mark := range group[:min(len(group), listed)] {
				lines = append(lines, seconds(t.log.Tick(mark))+"  "+t.log.Event(mark).String())
			}
			c.TipAt(spot, strings.Join(lines, "\n"))
			if t.highlight(t.log.Event(shown)); p.Clicked {
				t.visit(t.log.Event(shown))
			}
		}
		i = next
	}
}
