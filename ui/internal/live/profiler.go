package live

import (
	"fmt"
	"time"

	"sightline/ai"
	"sightline/assets"
	"sightline/render/draw"
	"sightline/sandbox"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/shell"
)

const profilerTab = "Profiler"

// profiler times the live run, only while its tab shows.
type profiler struct {
	*desk.Desk
	world   *sandbox.World // being timed
	since   int            // the tick of the last sample
	profile sandbox.Profile
}

// InstallProfiler adds the Profiler tab.
func InstallProfiler(d *desk.Desk) {
	p := &profiler{Desk: d}
	d.Slots.Tabs = append(d.Slots.Tabs, desk.Tab{Name: profilerTab, Dock: desk.Bottom, Show: p.show})
	d.Slots.Updates = append(d.Slots.Updates, func(*imui.Context, shell.Input) { p.sample() })
}

func (p *profiler) sample() {
	var world *sandbox.World
	if run := p.Stage.Run(); run != nil && run.Session() != nil && p.Slots.Showing(profilerTab) {
		world = run.Session().World()
	}
	if world != p.world {
		if p.world != nil {
			p.world.SetProfiling(false)
		}
		if p.world, p.profile = world, (sandbox.Profile{}); world != nil {
			world.SetProfiling(true)
			p.since = world.Tick()
		}
	}
	// A whole second holds every sensor's pulses, so the figures keep still.
	if world != nil && world.Tick()-p.since >= ai.TickRate {
		p.profile, p.since = world.TakeProfile(), world.Tick()
	}
}

func (p *profiler) show(c *imui.Context) {
	if p.profile.Ticks == 0 {
		c.Label("Play a live run for a second to see where its time goes.", imui.Dim)
		return
	}
	var total time.Duration
	casts, pulses, ticks := 0, 0, float64(p.profile.Ticks)
	for _, cost := range p.profile.Systems {
		total += cost.Time
	}
	for _, cost := range p.profile.Sensors {
		casts, pulses = casts+cost.Casts, pulses+cost.Pulses
	}
	summary := fmt.Sprintf("A tick: %s (%.1f%% of real time), %.1f pulses, %.1f casts", p.perTick(total), 100*total.Seconds()/ai.Seconds(p.profile.Ticks), float64(pulses)/ticks, float64(casts)/ticks)
	c.Label(summary, imui.Code)
	c.Scroll("", func() {
		c.Row(func() {
			p.table(c, "Systems", p.profile.Systems, false)
			c.Space(8)
			p.table(c, "Sensors", p.profile.Sensors, false)
			c.Space(8)
			p.table(c, "Costliest agents", p.profile.Agents, true)
		})
	})
}

func (p *profiler) perTick(d time.Duration) string {
	micro := d.Seconds() * 1e6 / float64(p.profile.Ticks)
	if micro >= 1000 {
		return fmt.Sprintf("%.2f ms", micro/1000)
	}
	return fmt.Sprintf("%.1f µs", micro)
}

func (p *profiler) table(c *imui.Context, title string, costs []sandbox.Cost, selects bool) {
	const most = 12
	costs = costs[:min(len(costs), most)]
	var longest time.Duration
	for _, cost := range costs {
		longest = max(longest, cost.Time)
	}
	c.Column(func() {
		c.Label(title, imui.Small)
		for _, cost := range costs {
			r := c.Next(0, 16)
			bar, text := r, p.perTick(cost.Time)
			c.Draw().RoundRect(imui.Cut(&bar, imui.Left, r.Size().X*float64(cost.Time)/float64(max(longest, 1))), 3, draw.Fade(assets.Accent, 0.22))
			if selects && c.Interact(cost.Name, r, 0).Clicked {
				p.Selection.Set(cost.Name)
			}
			if cost.Casts > 0 {
				text = fmt.Sprintf("%.1f casts  %8s", float64(cost.Casts)/float64(p.profile.Ticks), text)
			}
			c.Text(imui.Cut(&r, imui.Right, dimCode.Width(text)+4), text, dimCode)
			imui.Cut(&r, imui.Left, 4)
			c.Text(r, cost.Name, imui.Style{Size: 12})
		}
	})
}
