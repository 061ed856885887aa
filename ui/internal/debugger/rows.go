package debugger

import (
	"image/color"
	"slices"
	"strings"

	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/ai/gizmo"
	"sightline/ai/sensor"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
)

// hint is the style of the sentences that say what a panel is for.
var hint = imui.Style{Color: assets.TextDim, Size: 12}

// remark is a row of wrapped text beside an icon, with an optional heading.
type remark struct {
	icon           imui.Icon
	tint, color    color.NRGBA // of the icon, and of the text if it is not the usual
	title, aside   string      // the heading's left and right
	text           string
	leadsSomewhere bool
}

// show lays the row out, and returns what the mouse does to it.
func (m remark) show(c *imui.Context, name string) imui.Pointer {
	const size, leading, gutter, pad = 12, 16, 22, 3
	lines := draw.Font{Size: size}.AppendLines(nil, m.text, c.Remaining().Size().X-gutter-pad-1)
	rows := len(lines)
	if m.title != "" {
		rows++
	}
	r := c.Next(0, float64(rows*leading+2*pad))
	p := c.Interact(name, r, 0)
	if p.Hovered {
		c.Draw().RoundRect(r, 4, assets.Raised)
		if m.leadsSomewhere {
			c.SetCursor(imui.CursorHand)
		}
	}
	imui.Cut(&r, imui.Top, pad)
	imui.Cut(&r, imui.Right, pad)
	c.DrawIcon(m.icon, imui.Cut(&r, imui.Left, gutter).Min.Add(geom.V(10, leading/2)), 14, m.tint)
	body := imui.Style{Size: size, Color: m.color}
	if m.title != "" {
		head, aside := imui.Cut(&r, imui.Top, leading), imui.Style{Size: 11, Color: m.tint, Align: 1}
		if m.aside != "" {
			c.Text(imui.Cut(&head, imui.Right, aside.Width(m.aside)+4), m.aside, aside)
		}
		c.Text(head, m.title, imui.Style{Size: size, Face: draw.Bold})
		body.Color = assets.TextDim
	}
	for _, line := range lines {
		c.Text(imui.Cut(&r, imui.Top, leading), line, body)
	}
	return p
}

// choose shows a dropdown of names, and reports whether another was chosen.
func choose(c *imui.Context, name string, chosen *string, names []string) bool {
	i := slices.Index(names, *chosen)
	changed := c.Dropdown(name, &i, names).Changed && i >= 0
	if changed {
		*chosen = names[i]
	}
	return changed
}

// button shows a command as an icon.
func button(c *imui.Context, k imui.Command, help string) {
	c.Disabled(k.Disabled, func() {
		if c.IconToggle(k.Name, k.Icon, k.Checked) {
			k.Run()
		}
		if k.Chord != "" {
			k.Name += " (" + desk.Chord(k.Chord) + ")"
		}
		c.Tip(strings.TrimSpace(k.Name + "\n" + help))
	})
}

// labelled shows a command as a button with its name.
func labelled(c *imui.Context, k imui.Command, help string) {
	c.Disabled(k.Disabled, func() {
		if c.ButtonWith(k.Name, imui.ButtonStyle{Icon: k.Icon}) {
			k.Run()
		}
		c.Tip(k.Name + "\n" + help)
	})
}

// outlines returns gizmos round objects, named as OBJECT or OBJECT/PART.
func outlines(f sandbox.Frame, names ...string) (gizmos []gizmo.Gizmo) {
	const most = 200
	for _, name := range names {
		id, _, _ := strings.Cut(name, "/")
		o, ok := f.Find(id)
		if !ok {
			continue
		}
		who := sensor.Identity{ID: id, Parts: o.Spec.PartIDs}
		for i, part := range o.Spec.Parts {
			if at := o.Compose(part.Offset); (name == id || name == who.PartID(i)) && len(gizmos) < most {
				gizmos = append(gizmos, gizmo.Gizmo{Kind: gizmo.Outline, From: at.At, Facing: at.Facing, Shape: part.Shape})
			}
		}
		if len(o.Spec.Parts) == 0 {
			gizmos = append(gizmos, gizmo.Gizmo{Kind: gizmo.Point, From: o.At})
		}
	}
	return gizmos
}

// highlight shows on the canvas whom an event is about, and where.
func (s *session) highlight(e sandbox.Event) {
	f := s.Stage.Frame()
	s.View.Highlight(outlines(f, e.Object, e.Source)...)
	if o, ok := f.Find(e.Object); e.Position != nil {
		s.View.Highlight(gizmo.Gizmo{Kind: gizmo.Point, From: *e.Position})
		if ok {
			s.View.Highlight(gizmo.Gizmo{Kind: gizmo.Line, Tone: gizmo.Faint, From: o.At, To: *e.Position})
		}
	}
}

// look returns the icon and colour of an event, the same in every panel.
func look(kind scenes.EventKind, tier string) (imui.Icon, color.NRGBA) {
	switch kind {
	case scenes.AlertChanged:
		return imui.IconFlag, assets.Tiers[alert.TierNamed(tier)]
	case scenes.Detected, event.Noticed:
		return imui.IconEye, assets.Success
	case scenes.Lost:
		return imui.IconEyeOff, assets.TextDim
	case scenes.NoiseMade, scenes.Heard, scenes.Shouted, scenes.Told:
		return imui.IconNoise, assets.Series[3]
	case scenes.Attacked, scenes.Damaged, scenes.Died:
		return imui.IconClose, assets.Error
	case event.Healed:
		return imui.IconPlus, assets.Success
	case event.Taunted, event.Offended:
		return imui.IconWarning, assets.Tiers[alert.Alert]
	case event.Jumped:
		return imui.IconChevronUp, assets.TextDim
	case event.Landed:
		return imui.IconPlatform, assets.TextDim
	case event.Fell:
		return imui.IconChevronDown, assets.Warning
	case event.Balked:
		return imui.IconCast, assets.Series[1]
	case scenes.LeashBroken, scenes.Returned:
		return imui.IconLeash, assets.Series[2]
	case scenes.SensorFailed, scenes.CommandFailed, scenes.Unreachable:
		return imui.IconWarning, assets.Warning
	}
	return imui.IconInfo, assets.TextDim
}

// verdict returns the icon and colour of something that passed or failed.
func verdict(passed bool) (imui.Icon, color.NRGBA) {
	if passed {
		return imui.IconCheck, assets.Success
	}
	return imui.IconClose, assets.Error
}
