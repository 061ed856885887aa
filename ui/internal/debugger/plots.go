package debugger

import (
	"context"
	"image/color"
	"slices"

	"sightline/ai"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/debugger/track"
	"sightline/ui/internal/model"
)

// plots draws numbers of the agent in question under its lane.
type plots struct {
	*session
	wanted []string // channel names, kept from one agent to the next
	logged logged
	known  channelList

	own, ghost sampler
}

// channelList is the channels that an agent of a scene has.
type channelList struct {
	scene *scenes.Scene
	agent string
	names []string
}

// sampler fills the pages of one recording in the background.
type sampler struct {
	*track.Samples
	job    *model.Job
	failed bool
}

func newPlots(s *session) *plots {
	p := &plots{session: s, wanted: []string{track.Awareness, track.Confidence}, logged: logged{session: s}}
	s.Stage.AfterTick(func(f sandbox.Frame, _ []sandbox.Event) (pause bool) {
		if p.own.Samples != nil && len(p.own.Channels) > 0 && p.own.Recording == s.Stage.Run().Recording() {
			p.own.Note(f)
		}
		return false
	})
	return p
}

// offered returns the channels that the agent has.
func (p *plots) offered() []string {
	f := p.Stage.Frame()
	o, ok := f.Find(p.agent)
	if !ok {
		return nil
	}
	if p.known.scene != f.Scene() || p.known.agent != p.agent {
		p.known = channelList{f.Scene(), p.agent, slices.Concat(track.Channels(o.Spec), track.FightChannels(f.Scene(), o.Spec))}
	}
	return slices.Clip(p.known.names)
}

func (p *plots) menu(c *imui.Context) {
	c.MenuButton("Plots", imui.IconChart, func() {
		const most = 12 // rows before it scrolls
		names := p.offered()
		p.chosen = true // so that the plots show
		c.Label("Plot for "+p.agent, imui.Dim)
		c.Width(220)
		c.Height(float64(min(len(names), most)) * imui.RowHeight)
		c.List("channels", len(names), -1, func(i int) {
			on := slices.Contains(p.wanted, names[i])
			if !c.Checkbox(track.Label(names[i]), &on).Changed {
				return
			}
			p.wanted = slices.DeleteFunc(p.wanted, func(name string) bool { return name == names[i] })
			if on {
				p.wanted = append(p.wanted, names[i])
			}
		})
	})
}

// update asks for the pages that are in view.
func (p *plots) update() {
	var channels []track.Channel
	p.logged.update()
	offered := append(p.offered(), track.Tier)
	for _, name := range slices.Concat(p.logged.names, p.wanted) {
		if channel := (track.Channel{Agent: p.agent, Name: name}); slices.Contains(offered, name) && !slices.Contains(channels, channel) {
			channels = append(channels, channel)
		}
	}
	run := p.Stage.Run()
	p.sample(&p.own, "Plotting", run.Recording(), channels)
	p.sample(&p.ghost, "Plotting the ghost", ghostOf(run), channels)
}

func (p *plots) sample(s *sampler, name string, r *replay.Recording, channels []track.Channel) {
	if s.Samples == nil || s.Recording != r || !slices.Equal(s.Channels, channels) {
		s.job.Cancel()
		*s = sampler{Samples: track.NewSamples(r, channels)}
	}
	if r == nil || len(channels) == 0 || s.failed || s.job.Running() {
		return
	}
	const batch = 4 // pages, after which the view may have moved
	from, to := p.axis.View()
	samples := s.Samples
	samples.Settle()
	pages := samples.Missing(ai.Ticks(from), ai.Ticks(to), p.Stage.Run().Tick())
	pages = pages[:min(len(pages), batch)]
	if len(pages) == 0 {
		return
	}
	s.failed = true // until the job says otherwise, so that a damaged recording is reported once
	s.job = model.Start(&p.quiet, name, func(ctx context.Context, _ *model.Job) (filled []track.Page, err error) {
		for i := 0; i < len(pages) && err == nil; i++ {
			pages[i], err = samples.Fill(ctx, pages[i])
		}
		return pages, err
	}, func(filled []track.Page) {
		s.failed = false
		for _, page := range filled {
			samples.Pages[page.Number] = page
		}
	})
}

func (p *plots) lanes(c *imui.Context) {
	const height = 28
	for i, channel := range p.own.Channels {
		tint := assets.Series[i%len(assets.Series)]
		label := imui.ItemOptions{Label: track.Label(channel.Name), Dim: true, Depth: 1}
		c.Lane(track.Label(channel.Name), &p.axis, height, label, func(r geom.Rect, _ imui.Pointer) { p.paint(c, i, r, tint) })
	}
}

func (p *plots) paint(c *imui.Context, i int, lane geom.Rect, tint color.NRGBA) {
	channel := p.own.Channels[i]
	from, to := p.axis.View()
	game := p.logged.lines[channel.Name]
	window := geom.Rect{Min: geom.V(from, game.lo), Max: geom.V(to, max(game.hi, 1))}
	if channel.Name == track.Tier {
		window.Max.Y = 3
	}
	for _, page := range p.own.Pages {
		window.Min.Y, window.Max.Y = min(window.Min.Y, page.Lo[i]), max(window.Max.Y, page.Hi[i])
	}
	for _, page := range p.ghost.Pages {
		window.Min.Y, window.Max.Y = min(window.Min.Y, page.Lo[i]), max(window.Max.Y, page.Hi[i])
	}
	r := lane
	imui.Cut(&r, imui.Top, 3)
	imui.Cut(&r, imui.Bottom, 3)
	trace := func(s *sampler, series imui.Series) {
		for n := ai.Ticks(from) / track.PageTicks; n <= ai.Ticks(to)/track.PageTicks; n++ {
			if page, ok := s.Pages[n]; ok && len(page.Points[i]) > 1 {
				series.Points = page.Points[i]
				c.Trace(r, window, series)
			}
		}
	}
	trace(&p.ghost, imui.Series{Color: draw.Fade(assets.TextDim, 0.55)})
	trace(&p.own, imui.Series{Color: tint, Fill: true})
	c.Trace(r, window, imui.Series{Points: game.points, Color: assets.Warning})
	p.logged.paint(c, channel.Name, lane)

	text := channel.Format(channel.Read(p.Stage.Frame()))
	c.Mark("value", lane, text)
	if len(game.points) > 0 {
		text += ", game " + channel.Format(game.at(p.axis.Cursor))
	}
	// The readout follows the cursor, on whichever side has room.
	style := imui.Style{Size: 11, Color: assets.Text}
	box := draw.XYWH(p.axis.X(p.axis.Cursor)+5, r.Center().Y-7, style.Width(text)+8, 14)
	if box.Max.X > r.Max.X {
		box = draw.XYWH(box.Min.X-box.Size().X-9, box.Min.Y, box.Size().X, 14)
	}
	if box.Min.X >= r.Min.X && box.Max.X <= r.Max.X {
		style.Align = 0.5
		c.Draw().RoundRect(box, 3, draw.Fade(assets.Field, 0.85))
		c.Text(box, text, style)
	}
}
