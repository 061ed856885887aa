// Package transport plays, pauses and steps the run, and says where changes go.
package transport

import (
	"fmt"
	"slices"

	"sightline/assets"
	"sightline/internal/figure"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
)

var (
	speeds     = []float64{0.1, 0.25, 0.5, 1, 2, 4, 8}
	speedNames = []string{"0.1×", "0.25×", "0.5×", "1×", "2×", "4×", "8×"}
)

type transport struct{ *desk.Desk }

// Install adds the Run menu and the toolbar's transport.
func Install(d *desk.Desk) {
	t := transport{d}
	d.Slots.Commands = append(d.Slots.Commands, t.playCommands, t.changeCommands)
	d.Slots.Transport = append(d.Slots.Transport, t.buttons, t.mode)
	d.Slots.Toolbar = append(d.Slots.Toolbar, t.hash)
	d.Slots.Banners = append(d.Slots.Banners, t.trouble)
}

func (t transport) toggle() {
	if t.Stage.Playing() {
		t.Stage.Pause()
	} else {
		t.Stage.Play()
	}
}

func (t transport) restart() imui.Command {
	return imui.Command{Name: "Restart", Group: "Run", Chord: "Ctrl+R", Icon: imui.IconRestart, Disabled: t.Stage.Run() == nil,
		Run: func() { t.Report(t.Stage.Restart()) }}
}

func (t transport) stepBack() imui.Command {
	run := t.Stage.Run()
	return imui.Command{Name: "Step back", Group: "Run", Chord: ",", Icon: imui.IconStepBack, Disabled: run == nil, Run: func() { run.Step(-1) }}
}

func (t transport) step() imui.Command {
	return imui.Command{Name: "Step", Group: "Run", Chord: ".", Icon: imui.IconStepForward, Run: t.Stage.Step}
}

func (t transport) stop() imui.Command {
	idle := t.Stage.Run() == nil && !t.Stage.Starting()
	return imui.Command{Name: "Stop and edit", Group: "Run", Chord: "Ctrl+E", Icon: imui.IconStop, Disabled: idle, Run: func() { t.Stop(nil) }}
}

func (t transport) playCommands() []imui.Command {
	speed := func(name, chord string, by int) imui.Command {
		i := slices.Index(speeds, t.Stage.Speed) + by
		return imui.Command{Name: name, Group: "Run", Chord: chord, Disabled: i < 0 || i >= len(speeds), Run: func() { t.Stage.Speed = speeds[i] }}
	}
	return []imui.Command{
		{Name: "Play or pause", Group: "Run", Chord: "Space", Icon: imui.IconPlay, Run: t.toggle},
		t.step(), t.stepBack(), t.restart(), t.stop(), speed("Faster", "]", 1), speed("Slower", "[", -1),
	}
}

func (t transport) changeCommands() []imui.Command {
	run, last := t.Stage.Run(), t.Stage.Latest()
	return []imui.Command{
		{Name: "Keep the tuned values", Group: "Run", Chord: "Ctrl+K", Icon: imui.IconCheck, Disabled: len(t.Stage.Tuned()) == 0, Run: t.keep},
		{Name: "Replay the last run", Group: "Run", Icon: imui.IconClock, Disabled: run != nil || last == nil, Run: func() { t.ShowRecording(last, 0) }},
	}
}

func (t transport) keep() {
	if n := len(t.Stage.Tuned().Paths()); t.Report(t.Stage.Keep()) {
		t.Dialogs.Toast(imui.Success, "Kept "+figure.Count(n, "value")+" in the scene")
	}
}

func button(c *imui.Context, k imui.Command) {
	c.Disabled(k.Disabled, func() {
		if c.IconButton(k.Name, k.Icon) {
			k.Run()
		}
		c.Tip(fmt.Sprintf("%s (%s)", k.Name, desk.Chord(k.Chord)))
	})
}

func (t transport) buttons(c *imui.Context) {
	button(c, t.restart())
	button(c, t.stepBack())
	style := imui.ButtonStyle{Icon: imui.IconPlay, Primary: true}
	if t.Stage.Playing() {
		style = imui.ButtonStyle{Icon: imui.IconPause, Text: "Pause"}
	}
	if c.Width(74); c.ButtonWith("Play", style) {
		t.toggle()
	}
	c.Tip("Play or pause (Space)\nEvery run is recorded.")
	button(c, t.step())
	button(c, t.stop())
	i := slices.Index(speeds, t.Stage.Speed)
	if c.Width(68); c.Dropdown("Speed", &i, speedNames).Changed {
		t.Stage.Speed = speeds[i]
	}
	c.Tip("Speed\n[ is slower and ] is faster.")
}

// mode says where a change would go, in a fixed width so that the buttons never shift.
func (t transport) mode(c *imui.Context) {
	c.Spacer()
	roomy := c.Window().Size().X >= 900
	c.Width(map[bool]float64{true: 246, false: 150}[roomy])
	c.Row(func() {
		c.Spacer()
		name, tint, effect := "Editing", assets.Accent, "changes go to the scene"
		help := "Changes go to the scene's file."
		if draft := t.Stage.Draft(); draft.Variant() != "" && draft.ToVariant {
			effect, help = "changes go to the variant", "Values go to the variant "+draft.Variant()+". Adding and deleting still change the scene."
		}
		if run := t.Stage.Run(); run != nil && run.Game() != nil {
			name, tint, effect = "Live game", assets.Success, "changes go to the game"
			help = "Changes go to the game at once, and to the scene when you keep them."
			if !run.Live() {
				name, tint, help = "Game replay", assets.Warning, "The game is farther on. End goes back to it, and so does a change."
			}
		} else if run != nil && run.Live() {
			name, tint, effect = "Live run", assets.Success, "changes stay in this run"
			help = "Changes go to this run only, until you keep them. Stop to edit the scene."
		} else if run != nil {
			name, tint, effect = "Replay", assets.Warning, "a change forks the run"
			help = "A change takes over from here, and this run stays in the list."
		}
		if paths := t.Stage.Tuned().Paths(); len(paths) > 0 {
			style := imui.ButtonStyle{Icon: imui.IconCheck, Primary: true, Tint: assets.Success}
			if roomy {
				style.Text = "Keep " + figure.Count(len(paths), "tuned value")
			}
			if c.ButtonWith("Keep", style) {
				t.keep()
			}
			c.Tip("Write these to the scene (Ctrl+K)\n" + t.Stage.Tuned().Describe())
		} else if roomy {
			c.Label(effect, imui.Style{Color: assets.TextDim, Size: 12})
		}
		c.Badge(name, tint)
		c.Tip(name + "\n" + help)
		c.Mark("Mode", c.Last(), name)
	})
}

// hash shows the digest of the tick at the cursor, while that keeps still.
func (t transport) hash(c *imui.Context) {
	run := t.Stage.Run()
	if run == nil || run.Playing || t.View.Camera.View.Size().X < 520 {
		return
	}
	text, style := fmt.Sprintf("%016x", run.Recording().Hash(run.Tick())), imui.Style{Color: assets.TextFaint, Face: imui.Code.Face, Size: 11}
	r := c.Next(style.Width(text)+4, imui.RowHeight)
	c.Text(r, text, style)
	c.Mark("Hash", r, text)
	if c.Interact("Copy the hash", r, 0).Clicked {
		c.SetClipboard(text)
		t.Dialogs.Toast(imui.Info, "Copied the hash")
	}
	c.Tip(fmt.Sprintf("The hash of tick %d\nThe same run has the same hash on any machine. Click to copy it.", run.Tick()))
}

func (t transport) trouble() (banners []desk.Banner) {
	run := t.Stage.Run()
	if run == nil {
		return nil
	}
	if err := run.Problem(); err != nil {
		banners = append(banners, desk.Banner{Name: "Recording", Severity: imui.Warning, Text: desk.Brief(err)})
	}
	if damage := run.Recording().Damage(); damage != "" {
		banners = append(banners, desk.Banner{Name: "Damage", Severity: imui.Warning, Text: damage})
	}
	return banners
}
