package render

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/faction"
	"sightline/ai/recollection"
	"sightline/assets"
	"sightline/internal/clamp"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/internal/label"
)

// TierMark draws a tier in its colour and its shape, within about radius of a
// centre: a circle, a diamond, a triangle or a burst.
func TierMark(l *draw.List, centre geom.Vec, radius float64, tier alert.Tier) {
	var corners [8]geom.Vec
	polygon := func(centre geom.Vec, sides int, radius, turn float64) {
		for i := range sides {
			corners[i] = centre.AddScaled(heading(turn+360*float64(i)/float64(sides)), radius)
		}
		l.Polygon(corners[:sides], tierInk(tier))
	}
	switch tier {
	case alert.Unaware:
		l.Circle(centre, radius*0.7, tierInk(tier))
	case alert.Suspicious:
		polygon(centre, 4, radius, 90)
	case alert.Alert:
		polygon(centre.Add(geom.V(0, radius/4)), 3, radius*1.15, 90)
	default:
		polygon(centre, 3, radius*1.15, 90)
		polygon(centre, 3, radius*1.15, -90)
	}
}

// badgeSize is the size of what floats over an agent whose alert is running.
var badgeSize = geom.V(52, 16)

// drawBadge draws the tier, the awareness meter with a notch at each tier's
// threshold, and under it the timer draining.
func (r *Renderer) drawBadge(s *subject, box geom.Rect) {
	a := &s.Alert
	r.list.RoundRect(box, 5, draw.Fade(assets.Chrome, 0.92))
	r.list.RoundOutline(box, 5, 1, draw.Fade(s.ink, 0.35))
	TierMark(r.list, geom.V(box.Min.X+9.5, box.Center().Y), 4.75, a.Tier)
	meter := draw.XYWH(box.Min.X+18, box.Min.Y+4, box.Size().X-23, 5)
	r.bar(meter, a.Awareness, s.ink)
	for _, tier := range [...]alert.Tier{alert.Suspicious, alert.Alert} {
		r.list.Rect(draw.XYWH(meter.Min.X+tier.Threshold()*meter.Size().X, meter.Min.Y, 1, meter.Size().Y), assets.Chrome)
	}
	r.bar(draw.XYWH(meter.Min.X, meter.Max.Y+1.5, meter.Size().X, 1.5), a.Timer(r.frame.Tick())/ai.Seconds(s.Spec.Alert.Hold.Ticks(a.Tier)), assets.TextDim)
}

func (r *Renderer) bar(box geom.Rect, share float64, ink color.NRGBA) {
	r.list.Rect(box, assets.Control)
	box.Max.X = geom.Lerp(box.Min.X, box.Max.X, clamp.To(share, 0, 1))
	r.list.Rect(box, ink)
}

// drawMemories draws where each agent believes things to be.
func (r *Renderer) drawMemories() {
	for i := range r.shown {
		s := &r.shown[i]
		if !r.shows(Decay) || !r.ordinary(s) || r.focused && !s.detailed {
			continue
		}
		for _, e := range s.Contacts {
			r.drawMemory(s, e, &s.Spec.Memory, "")
		}
		if s.Spec.Rig == nil {
			continue
		}
		for k, key := range s.Spec.Rig.Temporal[:min(len(s.Spec.Rig.Temporal), len(s.Senses.Memories))] {
			for _, e := range s.Senses.Memories[k] {
				same := func(c recollection.Entry) bool { return c.About == e.About && c.Position.Dist(e.Position) < 0.2 }
				if s.detailed || !slices.ContainsFunc(s.Contacts, same) && !r.isAlly(s, e.About) {
					r.drawMemory(s, e, &key.Settings, s.Spec.Rig.Keys[key.Slot].Name)
				}
			}
		}
	}
}

func (r *Renderer) isAlly(s *subject, e ai.Entity) bool {
	o, ok := r.frame.Object(e.Body())
	return ok && r.frame.Scene().Attitude(s.Spec, o.Spec) == faction.Friendly
}

// drawMemory draws a ghost that fades with its confidence, which the arc round
// it measures, tied by a dotted line to where its object really is. key is
// empty for the agent's own contacts.
func (r *Renderer) drawMemory(s *subject, e recollection.Entry, settings *recollection.Settings, key string) {
	confidence := clamp.To(settings.Confidence(e, r.frame.Tick()), 0, 1)
	at, size := r.camera.ToScreen(e.Position), 7.0
	truth, known := r.frame.Object(e.About.Body())
	if known {
		size = clamp.To(truth.Spec.Radius()*r.camera.Zoom, pointRadius, 40)
	}
	alive := known && truth.Present && truth.Entity() == e.About
	if confidence == 0 || alive && r.camera.ToScreen(truth.At).Dist(at) < size {
		return // belief and truth agree
	}
	ink, ring := draw.Fade(s.ink, 0.4+0.6*confidence), size+3
	if key != "" {
		ring += 3
	}
	r.list.Circle(at, size, draw.Fade(s.ink, 0.28*confidence))
	r.dashRing(at, size, 1, ink)
	r.list.Arc(at, ring, -90, 360*confidence, 1.75, ink)
	if alive {
		to := r.camera.ToScreen(truth.At)
		r.dotted(at.AddScaled(to.Sub(at).Unit(), size), to, draw.Fade(ink, 0.8))
	} else if !known {
		r.list.Text(at.Sub(geom.V(boldFont.Width("?"), boldFont.Height()).Scale(0.5)), "?", boldFont, ink)
	}
	if s.detailed && r.shows(Labels) {
		text := fmt.Sprintf("%s %.0f%%", cmp.Or(key, r.frame.Name(e.About), "something"), 100*confidence)
		r.labels.Add(tag(text, s.ink, at, ring+2, label.Below, detailRank))
	}
}

// drawSignals brackets what each agent's last pulses found. Those results
// stand until the next pulse, so they may lag behind what the casts show.
func (r *Renderer) drawSignals() {
	for i := range r.shown {
		s := &r.shown[i]
		if !r.shows(Decay) || !r.ordinary(s) {
			continue
		}
		for k := range sensorCount(s.Object) {
			for _, signal := range s.Senses.Sensors[k].Signals {
				switch box := r.camera.rect(signal.Bounds); {
				case box.Size().IsZero():
					if s.detailed {
						r.list.Ring(r.camera.ToScreen(signal.Point), 6, 1, draw.Fade(assets.Success, 0.8))
					}
				case s.detailed || signal.Enemy:
					r.brackets(box.Grow(4), draw.Fade(s.ink, (0.5+0.5*clamp.To(signal.Strength, 0, 1))*r.emphasis(s)))
				}
			}
		}
	}
}

func (r *Renderer) brackets(box geom.Rect, ink color.NRGBA) {
	arm := min(box.Size().X/4, box.Size().Y/4, 8)
	for _, x := range [...][2]float64{{box.Min.X, arm}, {box.Max.X, -arm}} {
		for _, y := range [...][2]float64{{box.Min.Y, arm}, {box.Max.Y, -arm}} {
			r.list.Polyline([]geom.Vec{{X: x[0] + x[1], Y: y[0]}, {X: x[0], Y: y[0]}, {X: x[0], Y: y[0] + y[1]}}, 1.5, ink)
		}
	}
}
