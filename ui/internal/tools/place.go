package tools

import (
	"cmp"
	"image/color"
	"slices"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/handle"
	"sightline/ui/internal/preset"
)

// cone draws the part of a cone that the walls leave clear.
func (b *bench) cone(pen pen, tint color.NRGBA, pose geom.Pose, fov, radius float64) {
	var blockers physics2d.Filter
	if i := slices.Index(b.Stage.Scene().Layers, b.walls); i >= 0 {
		blockers = physics2d.Filter{Mask: 1 << i, SkipInside: true}
	}
	rim := b.Stage.Frame().Physics().AppendFan(nil, pose.At, pose.Facing, fov, radius, 0.3/pen.Zoom, blockers)
	pen.list.Fan(pen.ToScreen(pose.At), pen.screen(rim), radius*pen.Zoom, draw.Fade(tint, 0.22), draw.Fade(tint, 0.06))
	pen.dashed(draw.Fade(tint, 0.7), rim...)
}

// heading returns the rounded direction of a drag, or usual for a click.
func (b *bench) heading(s span, p imui.Pointer, usual float64) float64 {
	if !s.dragged {
		return usual
	}
	return geom.Wrap(b.snap().Angle(b.View.Camera.ToWorld(p.At).Sub(s.from).Angle()))
}

type lightTool struct {
	*bench
	radius, beam float64
	span         span
}

func (l *lightTool) tool() desk.Tool {
	return desk.Tool{Name: "Light", Icon: imui.IconLight, Chord: "7", EditOnly: true, Help: "Place a lamp or a spotlight.", Use: l.use, Leave: l.span.forget,
		Options: func(c *imui.Context) {
			option(c, "radius", "How far a light reaches, unless it is dragged out", &l.radius, metres(0.1, 20))
			option(c, "beam", "The full angle of the beam\n360 is a lamp, and less is a spotlight.", &l.beam, imui.Range{Min: 1, Max: 360, Step: 5, Unit: "°"})
			ambient := l.Stage.Scene().AmbientLight
			edit := option(c, "ambient", "The scene's ambient light\nLights matter only when it is below 1.", &ambient, imui.Range{Max: 1, Step: 0.05})
			l.Set(edit, "ambient_light", arrange.Number(ambient))
		}}
}

func (l *lightTool) use(c *imui.Context, p imui.Pointer) {
	pen, hint := l.pen(c), "Click to place a light, or drag out its reach."
	if l.Stage.Scene().AmbientLight >= 1 {
		hint += " Lower ambient, above, for it to matter."
	}
	if pen.hint(hint); !l.span.track(l.bench, p) {
		return
	}
	pose, radius := geom.Pose{At: l.span.from}, l.reach(l.span.from, l.span.to, l.radius)
	if l.beam < 360 {
		pose.Facing = l.heading(l.span, p, 0)
	}
	l.cone(pen, assets.Warning, pose, l.beam, radius)
	pen.crosshair(pose.At)
	if pen.readout(p.At, "radius "+handle.Metres(radius), assets.Text); !l.span.done {
		return
	}
	light := arrange.With(arrange.Placed(setting.Value{}, pose), "radius", arrange.Number(radius))
	if l.beam < 360 {
		light = arrange.With(light, "fov", arrange.Number(l.beam))
	}
	l.build("Add a light", func(b *arrange.Builder) error {
		return cmp.Or(b.Declare(l.walls), b.Add(arrange.Lights, "light", preset.Light(b.Scene, light)))
	})
}

// agentTool places objects of an archetype, which may be a preset that the scene lacks so far.
type agentTool struct {
	*bench
	kind   string
	facing float64
	span   span

	// What the kind looks like, and the scene and the kind that this was found for.
	sample     *scenes.Object
	cones      [][2]float64 // each one's angle and range
	sampled    *scenes.Scene
	sampleKind string
}

func (a *agentTool) tool() desk.Tool {
	return desk.Tool{Name: "Agent", Icon: imui.IconAgent, Chord: "8", EditOnly: true,
		Help: "Place a guard, a player, or any other archetype.", Use: a.use, Leave: a.span.forget,
		Options: func(c *imui.Context) {
			choice(c, "archetype", "Archetype\nOne of the scene's, or a preset that is added to them.", &a.kind, a.kinds())
			presets := preset.For(a.Stage.Scene())
			if i := slices.IndexFunc(presets, func(p preset.Preset) bool { return p.Name == a.kind }); i >= 0 && !slices.Contains(a.Stage.Scene().Archetypes(), a.kind) {
				c.Flex(8)
				c.Label(presets[i].Help, imui.Style{Color: assets.TextFaint, Size: 12})
			}
		}}
}

// kinds lists the scene's agents, then the presets, and then its other archetypes. It keeps kind among them.
func (a *agentTool) kinds() (kinds []string) {
	scene := a.Stage.Scene()
	var props []string
	for _, name := range scene.Archetypes() {
		if o, _ := scene.Archetype(name); o.IsAgent() || o.Speed > 0 {
			kinds = append(kinds, name)
		} else {
			props = append(props, name)
		}
	}
	for _, p := range preset.For(scene) {
		if !slices.Contains(scene.Archetypes(), p.Name) {
			kinds = append(kinds, p.Name)
		}
	}
	kinds = append(kinds, props...)
	if !slices.Contains(kinds, a.kind) {
		a.kind = kinds[0]
	}
	return kinds
}

// look finds the kind's shape and cones, from a scratch scene if it is a preset.
func (a *agentTool) look() error {
	scene := a.Stage.Scene()
	if a.kinds(); scene == a.sampled && a.kind == a.sampleKind {
		return nil
	}
	a.sampled, a.sampleKind, a.sample, a.cones = scene, a.kind, &scenes.Object{}, nil
	scene, err := preset.With(scene, a.kind)
	if err != nil {
		return err
	}
	a.sample, _ = scene.Archetype(a.kind)
	sensors, err := scene.Lookup(scene.Path("archetypes."+a.kind, "sensors"))
	for _, sensor := range sensors.Value.Map {
		zones, _ := sensor.Value.Get("zones")
		if len(zones.List) == 0 {
			zones = setting.ListValue(sensor.Value)
		}
		for _, zone := range zones.List {
			fov, isCone := zone.Get("fov")
			if reach, _ := zone.Get("range"); isCone {
				a.cones = append(a.cones, [2]float64{fov.Number, reach.Number})
			}
		}
	}
	return err
}

func (a *agentTool) use(c *imui.Context, p imui.Pointer) {
	pen := a.pen(c)
	if pen.hint("Click to place it, or drag to turn it as well."); !a.Report(a.look()) || !a.span.track(a.bench, p) {
		return
	}
	pose := geom.Pose{At: a.grounded(a.sample, a.span.from), Facing: a.turned(a.sample, a.heading(a.span, p, a.facing))}
	body := pose
	if arrange.Upright(a.Stage.Scene(), a.sample) {
		body.Facing = 0 // so that it is not drawn on its head
	}
	for _, cone := range a.cones {
		a.cone(pen, assets.Tiers[0], pose, cone[0], cone[1])
	}
	for _, part := range a.sample.Parts {
		pen.shape(assets.Accent, part.Shape, body.Compose(part.Offset))
	}
	pen.crosshair(pose.At)
	pen.list.Arrow(pen.ToScreen(pose.At), pen.ToScreen(pose.ToWorld(geom.V(a.sample.Radius()+16/pen.Zoom, 0))), 1.5, 7, assets.Accent)
	if pen.readout(p.At, a.kind+" at "+handle.Pair(pose.At)+"  ·  "+handle.Degrees(pose.Facing), assets.Text); !a.span.done {
		return
	}
	a.facing = pose.Facing
	a.build("Add a "+a.kind, func(b *arrange.Builder) error {
		return cmp.Or(preset.Ensure(b.Doc, b.Scene, a.kind),
			b.Add(arrange.Objects, a.kind, arrange.Placed(arrange.With(setting.Value{}, "archetype", setting.TextValue(a.kind)), pose)))
	})
}

// noiseTool writes a line of the script while editing, and makes the noise at once in a run.
type noiseTool struct {
	*bench
	radius, time float64
	source       string
	span         span
}

const nobody = "(unknown)"

func (n *noiseTool) tool() desk.Tool {
	return desk.Tool{Name: "Noise", Icon: imui.IconNoise, Chord: "N",
		Help: "Script a noise while editing, or make one at once in a run.", Use: n.use, Leave: n.span.forget,
		Options: func(c *imui.Context) {
			option(c, "radius", "How far a noise carries, unless it is dragged out", &n.radius, metres(0.1, 30))
			if n.Stage.Run() == nil {
				option(c, "at", "When the script makes it", &n.time, imui.Range{Max: 60, Highest: 86400, Step: 0.1, Unit: "s"})
			}
			sources := []string{nobody}
			for o := range n.Stage.Frame().Actors() {
				sources = append(sources, o.Spec.ID)
			}
			if !slices.Contains(sources, n.source) {
				n.source = nobody
			}
			choice(c, "source", "Who makes it\nAn unknown source counts as an enemy.", &n.source, sources)
		}}
}

func (n *noiseTool) use(c *imui.Context, p imui.Pointer) {
	pen, when := n.pen(c), "at "+handle.Figure(n.time)+" s"
	if n.Stage.Run() == nil {
		pen.hint("Click or drag to add a noise to the scene's script.")
	} else {
		when = "now"
		pen.hint("Click or drag to make a noise, in this run only.")
	}
	if !n.span.track(n.bench, p) {
		return
	}
	noise := &scenes.Noise{Position: new(n.span.from), Radius: n.reach(n.span.from, n.span.to, n.radius)}
	if n.source != nobody {
		noise.Source = n.source
	}
	pen.dashed(assets.Series[4], handle.Arc(n.span.from, noise.Radius, 0, 360)...)
	pen.crosshair(n.span.from)
	pen.readout(p.At, "radius "+handle.Metres(noise.Radius)+", "+when, assets.Text)
	if command := (scenes.Command{Noise: noise}); n.span.done && n.Stage.Run() != nil {
		n.Report(n.Stage.Do(command))
	} else if n.span.done {
		n.build("Add a noise", func(b *arrange.Builder) error {
			return b.Add(arrange.Noises, "", scenes.Line{At: n.time, Command: command}.Value())
		})
	}
}
