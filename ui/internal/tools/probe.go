package tools

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"sightline/ai/alert"
	"sightline/ai/gizmo"
	"sightline/ai/stealth"
	"sightline/assets"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/sandbox/analysis"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/handle"
)

const (
	probeTool    = "Probe"
	theIntruder  = "(intruder)"
	mostSighters = 6 // rows of the card
)

// probe shows who would notice an intruder under the mouse. A pinned one stays under every tool.
type probe struct {
	*bench
	stance int
	moving bool
	like   string
	pinned *geom.Vec

	asked  question
	answer *analysis.Probe
}

type question struct {
	at      geom.Vec
	version int
	like    string
	stance  int
	moving  bool
}

func (pr *probe) tool() desk.Tool {
	return desk.Tool{
		Name:    probeTool,
		Icon:    imui.IconProbe,
		Chord:   "P",
		Help:    "See who would notice an intruder anywhere, and how soon.",
		Use:     pr.use,
		Options: pr.options,
	}
}

func (pr *probe) options(c *imui.Context) {
	c.Width(168)
	c.Segmented("stance", &pr.stance, stealth.Walk.Options()...)
	c.Checkbox("moving", &pr.moving)
	c.Tip("Moving\nAt the stance's full speed, with its footsteps.")
	likes, known := []string{theIntruder}, false
	for o := range pr.Stage.Frame().Actors() {
		likes, known = append(likes, o.Spec.ID), known || o.Spec.ID == pr.like
	}
	if !known {
		pr.like = theIntruder
	}
	choice(c, "like", "Whose shape, team and stealth the probe has\nThe intruder is the object tagged player, or else a stand-in.", &pr.like, likes)
}

func (pr *probe) use(c *imui.Context, p imui.Pointer) {
	pen := pr.pen(c)
	at := pr.stand(pen.ToWorld(p.At))
	if pr.pinned != nil && (p.Pressed && pr.pinned.Dist(at)*pen.Zoom <= 2*grabReach || c.Shortcut("Escape")) {
		pr.pinned = nil
	} else if p.Pressed || p.Held && pr.pinned != nil {
		pr.pinned = new(at)
	}
	if pr.pinned != nil {
		pen.hint("Pinned: it stays while you tune. Click it to let go.")
		return
	}
	if pen.hint("Point anywhere. Click to pin the probe."); p.Hovered {
		c.SetCursor(imui.CursorCrosshair)
		pr.show(pen, at)
	}
}

// stand returns where the probe is for a place under the mouse: in a side view, on the ground below it.
func (pr *probe) stand(at geom.Vec) geom.Vec {
	if !pr.sideView() || pr.snap().Free {
		return at
	}
	f, box := pr.Stage.Frame(), geom.Around(geom.Vec{}, 0.4) // as the stand-in is
	figure := physics2d.Figure{Box: box, MaxSlope: 50}
	like, _ := analysis.Intruder(f.Scene(), pr.likeID()) // it fails only for one that is not there
	if like != nil && like.Flies {
		return at
	} else if like != nil {
		figure = arrange.Figure(f.Scene(), like, stealth.Stance(pr.stance))
	}
	return arrange.StandFigure(f, figure, at)
}

// likeID returns the id of the object that the probe is like, or "" for the intruder.
func (pr *probe) likeID() string {
	if _, ok := pr.Stage.Frame().Find(pr.like); ok {
		return pr.like
	}
	return ""
}

func (pr *probe) showPinned(c *imui.Context, _ geom.Rect, _ imui.Pointer) {
	if pr.pinned != nil {
		pr.show(pr.pen(c), *pr.pinned)
	}
}

func (pr *probe) ask(at geom.Vec) *analysis.Probe {
	if q := (question{at, pr.Stage.Version(), pr.like, pr.stance, pr.moving}); q != pr.asked || pr.answer == nil {
		coverage := analysis.Coverage{Stance: stealth.Stance(pr.stance), Moving: pr.moving, Intruder: pr.likeID()}
		pr.asked = q
		pr.answer, _ = coverage.Probe(pr.Stage.Frame(), at) // it fails only for an intruder that is not there
	}
	return pr.answer
}

func (pr *probe) show(pen pen, at geom.Vec) {
	answer, tint := pr.ask(at), assets.Success
	for i, s := range answer.Sightings {
		ink := inkOf(s)
		if i == 0 && (s.Strength > 0 || s.Heard) {
			tint = ink
		}
		switch {
		case s.Strength > 0:
			pen.line(ink, s.From, at)
		case s.Heard:
			pen.dashed(ink, s.From, at)
		default:
			pen.dashed(draw.Fade(ink, 0.6), s.From, at)
			for _, g := range s.Miss.Gizmos {
				if g.Kind == gizmo.Point {
					pen.c.DrawIcon(imui.IconClose, pen.ToScreen(g.From), 10, assets.TextDim)
				}
			}
		}
	}
	target := answer.Target
	pen.shape(tint, target.Collider.Shape, target.Pose.Compose(target.Collider.Offset))
	pen.dot(tint, at)
	pr.card(pen, answer, pen.ToScreen(at))
}

// peak returns the highest tier that a sighting would reach.
func peak(s analysis.Sighting) alert.Tier {
	tier := alert.Combat
	for tier > alert.Unaware && math.IsInf(s.Seconds[tier], 1) {
		tier--
	}
	return tier
}

func inkOf(s analysis.Sighting) color.NRGBA {
	switch {
	case s.Strength > 0:
		return assets.Tiers[peak(s)]
	case s.Heard:
		return assets.Tiers[alert.Suspicious]
	}
	return assets.TextDim
}

// describe returns what a sighting comes to, and the detail.
func describe(s analysis.Sighting) (verdict, detail string) {
	switch top := peak(s); {
	case s.Strength > 0:
		verdict, detail = "sees it, but is not alerted", fmt.Sprintf("%s at %.0f%%", s.Sensor, 100*s.Strength)
		for tier := alert.Suspicious; tier <= top; tier++ {
			verdict = tier.String() + " in " + handle.Figure(s.Seconds[tier]) + " s"
			if tier < top {
				detail += ", " + tier.String() + " " + handle.Figure(s.Seconds[tier]) + " s"
			}
		}
		if s.Heard {
			detail += ", and hears it"
		}
		return verdict, detail
	case s.Heard:
		return "hears its footsteps", "with " + s.Sensor
	}
	return "does not see it", s.Miss.Text
}

// card lists the sightings, in a corner of the canvas away from the probe. It is only drawn, so the mouse passes under it.
func (pr *probe) card(pen pen, answer *analysis.Probe, probe geom.Vec) {
	const width, pad, line, detailLine = 272, 10, 19, 14
	small, exposure := draw.Font{Size: 11}, answer.Target.Exposure
	shown := answer.Sightings[:min(len(answer.Sightings), mostSighters)]
	details, height, room := make([][]string, len(shown)), 2.0*pad+line+detailLine, pen.View.Size().Y-80
	for i, s := range shown {
		_, detail := describe(s)
		details[i] = small.AppendLines(nil, detail, width-2*pad-16)
		more := 5 + line + float64(len(details[i]))*detailLine
		if height+more > room {
			shown = shown[:i]
			break
		}
		height += more
	}
	r := draw.XYWH(pen.View.Max.X-width-8, pen.View.Min.Y+8, width, height)
	if probe.X > pen.View.Center().X {
		r = draw.XYWH(pen.View.Min.X+8, pen.View.Min.Y+38, width, height)
	}
	pen.cover(r)
	pen.cover(geom.Around(probe, 12))
	pen.list.RoundRect(r, 6, draw.Fade(assets.Panel, 0.95))
	pen.list.RoundOutline(r, 6, 1, assets.Border)
	pen.c.Scope(probeTool, func() {
		r = r.Grow(-pad)
		pen.c.Mark("Verdict", r, headline(answer))
		pen.c.Text(imui.Cut(&r, imui.Top, line), headline(answer), imui.Strong)
		pen.c.Text(imui.Cut(&r, imui.Top, detailLine), fmt.Sprintf("%s, light %.0f%%, stealth factor %s",
			exposure.Stance, 100*exposure.Light, handle.Figure(exposure.Factor())), imui.Small)
		for i, s := range shown {
			imui.Cut(&r, imui.Top, 5)
			row := imui.Cut(&r, imui.Top, line)
			verdict, _ := describe(s)
			pen.c.Mark(s.Agent, row, verdict+": "+strings.Join(details[i], " "))
			style := imui.Style{Size: 12, Align: 1, Color: inkOf(s)}
			if mark := imui.Cut(&row, imui.Left, 16); s.Strength > 0 {
				render.TierMark(pen.list, mark.Center().Sub(geom.V(3, 0)), 5, peak(s))
			} else {
				pen.c.DrawIcon(map[bool]imui.Icon{false: imui.IconEyeOff, true: imui.IconNoise}[s.Heard], mark.Center().Sub(geom.V(3, 0)), 12, inkOf(s))
			}
			pen.c.Text(imui.Cut(&row, imui.Right, style.Width(verdict)+4), verdict, style)
			pen.c.Text(row, s.Agent, imui.Style{Size: 12})
			for _, text := range details[i] {
				pen.list.Text(imui.Cut(&r, imui.Top, detailLine).Min.Add(geom.V(16, 0)), text, small, assets.TextDim)
			}
		}
	})
}

func headline(answer *analysis.Probe) string {
	seen, heard := 0, 0
	for _, s := range answer.Sightings {
		if s.Strength > 0 {
			seen++
		} else if s.Heard {
			heard++
		}
	}
	switch {
	case seen > 0:
		return "Seen by " + figure.Count(seen, "agent")
	case heard > 0:
		return "Heard by " + figure.Count(heard, "agent")
	}
	return "Unseen here"
}
