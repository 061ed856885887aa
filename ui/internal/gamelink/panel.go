package gamelink

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/assets"
	"sightline/internal/figure"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
)

const tabName = "Game"

func (l *Link) tabLabel() string {
	if l.unread > 0 {
		return fmt.Sprintf("%s (%d)", tabName, min(l.unread, 999))
	}
	return tabName
}

func (l *Link) listenCommand() imui.Command {
	return imui.Command{Name: "Listen for a game", Group: "Run", Icon: imui.IconRecord, Checked: l.listener != nil, Run: func() {
		if l.listener != nil {
			l.stop()
		} else if l.Report(l.Listen()) {
			l.Slots.ShowTab(tabName)
		}
	}}
}

func (l *Link) holdCommand() imui.Command {
	run := l.run
	return imui.Command{Name: "Pause the game", Group: "Run", Icon: imui.IconPause, Disabled: run == nil, Checked: run != nil && run.Held(), Run: func() {
		run.Hold(!run.Held())
		if l.live() {
			run.Playing = !run.Held()
		}
	}}
}

func (l *Link) liveCommand() imui.Command {
	return imui.Command{Name: "Go live", Group: "Run", Chord: "End", Icon: imui.IconNextEvent, Disabled: l.run == nil, Run: func() { l.Stage.GoLive(l.run) }}
}

func (l *Link) commands() []imui.Command {
	return []imui.Command{l.listenCommand(), l.holdCommand(), l.liveCommand()}
}

// live reports whether the canvas shows the game as it is now.
func (l *Link) live() bool { return l.run != nil && l.Stage.Run() == l.run && l.run.Live() }

// state says in a few words who is connected.
func (l *Link) state() (text string, tint color.NRGBA) {
	if l.listener == nil {
		return "Not listening", assets.TextDim
	}
	status, linked := l.listener.Status()
	const longest = 28 // letters
	name := fmt.Sprintf("%.*s", longest, status.Greeting.Title())
	switch {
	case !linked:
		return "Waiting for a game", assets.Accent
	case l.run != nil && (l.run.Held() || l.run.Game().Paused):
		return name + ", paused", assets.Warning
	}
	return name, assets.Success
}

// details says where it listens, and what has come.
func (l *Link) details() string {
	if l.listener == nil {
		return "A running game can link up, to be seen, recorded and tuned here."
	}
	status, linked := l.listener.Status()
	if !linked {
		return "Listening on " + l.Address() + ". Start the game."
	}
	return fmt.Sprintf("Linked from %s to %s: %s, %s", status.From, l.Address(), figure.Count(status.Lines, "line"), figure.Count(status.Problems, "problem"))
}

// status is the badge above the canvas.
func (l *Link) status(c *imui.Context) {
	if l.listener == nil {
		return
	}
	text, tint := l.state()
	c.Badge(text, tint)
	c.Mark("Link", c.Last(), text)
	if c.Interact("Show the link", c.Last(), 0).Clicked {
		l.Slots.ShowTab(tabName)
	}
	c.Tip(l.details())
}

// banners offers the way back to a game that is out of view. Within its run, the mode and the timeline say so already.
func (l *Link) banners() []desk.Banner {
	if l.run == nil || l.Stage.Run() == l.run {
		return nil
	}
	text := l.run.Name + " is still being recorded."
	if l.Stage.Run() == nil {
		text += " Edits to the scene reach the game when it restarts."
	}
	return []desk.Banner{{Name: "Game", Severity: imui.Info, Text: text, Choices: []desk.Choice{{Name: "Go live", Run: l.liveCommand().Run}}}}
}

func (l *Link) show(c *imui.Context) {
	l.unread = 0
	c.Row(func() { l.toolbar(c) })
	entries := l.entries()
	if len(entries) == 0 {
		c.Paragraph("Disagreements, the game's log and any lines that are left out are listed here.", imui.Small)
		return
	}
	follow := -1
	if run := l.Stage.Run(); run != nil && run.Playing {
		follow = len(entries) - 1
	}
	c.List("entries", len(entries), follow, func(i int) { l.showEntry(c, entries[i]) })
}

func (l *Link) toolbar(c *imui.Context) {
	listen := imui.ButtonStyle{Icon: imui.IconRecord, Primary: true}
	if l.listener != nil {
		listen = imui.ButtonStyle{Icon: imui.IconStop, Text: "Stop listening"}
	}
	if c.ButtonWith("Listen", listen) {
		l.listenCommand().Run()
	}
	for _, k := range []imui.Command{l.holdCommand(), l.liveCommand()} {
		c.Disabled(k.Disabled, func() {
			if c.ButtonWith(k.Name, imui.ButtonStyle{Icon: k.Icon, On: k.Checked}) {
				k.Run()
			}
		})
	}
	c.Flex(1)
	c.Label(l.details(), imui.Style{Color: assets.TextDim, Size: 12})
}

// entry is one line of the tab.
type entry struct {
	tick         int // -1 for a problem, which has none
	object, text string
	icon         imui.Icon
	tint         color.NRGBA
}

// entries returns the problems, and then the log and the disagreements of the run on the stage, in order of time.
func (l *Link) entries() (entries []entry) {
	for _, text := range l.problems {
		entries = append(entries, entry{tick: -1, text: text, icon: imui.IconWarning, tint: assets.Warning})
	}
	run := l.Stage.Run()
	if run == nil {
		return entries
	}
	entries = append(entries, l.log.of(run.Recording())...)
	if game := run.Game(); game != nil && len(game.Disagreements) > 0 {
		for _, d := range game.Disagreements {
			_, text, _ := strings.Cut(d.String(), ", ")
			entries = append(entries, entry{tick: d.Tick, object: d.Object, text: text, icon: imui.IconError, tint: assets.Error})
		}
		slices.SortStableFunc(entries, byTick)
	}
	return entries
}

func byTick(a, b entry) int { return cmp.Compare(a.tick, b.tick) }

// gameLog keeps a recording's lines of log in one list.
type gameLog struct {
	recording *replay.Recording
	taken     map[string]int // lines, by object
	entries   []entry
}

func (g *gameLog) of(r *replay.Recording) []entry {
	if g.recording != r {
		*g = gameLog{recording: r, taken: map[string]int{}}
	}
	had := len(g.entries)
	for _, s := range r.Logged() {
		if s.Name != trace.LogSeries {
			continue
		}
		for i := g.taken[s.Object]; i < min(len(s.Ticks), len(s.Values)); i++ {
			text := strings.TrimPrefix(s.Object+": "+s.Values[i].Text, ": ")
			g.entries = append(g.entries, entry{tick: s.Ticks[i], object: s.Object, text: text, icon: imui.IconLabel, tint: assets.TextDim})
		}
		g.taken[s.Object] = len(s.Ticks)
	}
	slices.SortStableFunc(g.entries[had:], byTick)
	return g.entries
}

func (l *Link) showEntry(c *imui.Context, e entry) {
	item := imui.ItemOptions{Label: strings.Join(strings.Fields(e.text), " "), Icon: e.icon, Tint: e.tint}
	if e.tick >= 0 {
		item.Detail = fmt.Sprintf("%.2f s", ai.Seconds(e.tick))
	}
	clicked := c.Item("entry", item).Clicked
	c.Tip(e.text)
	if run := l.Stage.Run(); clicked && e.tick >= 0 && run != nil {
		run.Playing = false
		run.Seek(e.tick)
		if _, ok := l.Stage.Frame().Find(e.object); ok {
			l.Selection.Set(e.object)
		}
	}
}
