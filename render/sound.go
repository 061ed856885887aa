package render

import (
	"math"

	"sightline/ai"
	"sightline/ai/sensor"
	"sightline/assets"
	"sightline/internal/clamp"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/internal/label"
)

// drawNoises draws each recent noise as a ripple that spreads to its radius and fades.
func (r *Renderer) drawNoises() {
	if !r.shows(Sound) {
		return
	}
	r.noises = r.frame.AppendNoises(r.noises[:0])
	for i := range r.noises {
		n := &r.noises[i]
		source, known := r.frame.Object(n.Source.Body())
		switch age := ai.Seconds(r.frame.Tick() - n.Tick); {
		case known && r.hidden(source.Spec.ID):
		case age < 0:
			r.drawCoin(n)
		case age > 1 || !r.near(n.Position, n.Radius):
		case n.Sound != sensor.Footstep:
			r.drawNoise(n, age)
		// Agents' own footsteps would fill the level with rings.
		case r.selected[n.Source.Body()] || !r.crowded && known && !source.Spec.IsAgent():
			at, radius, left := r.camera.ToScreen(n.Position), n.Radius*r.camera.Zoom, clamp.To(1-age/0.7, 0, 1)
			r.list.Glow(at, radius, draw.Fade(soundInk, 0), draw.Fade(soundInk, 0.05*left))
			r.list.Ring(at, radius, 1, draw.Fade(soundInk, 0.45*left))
		}
	}
}

func (r *Renderer) drawNoise(n *sensor.Noise, age float64) {
	at, radius, left, ink := r.camera.ToScreen(n.Position), n.Radius*r.camera.Zoom, 1-age*age, soundInk
	if n.Sound == sensor.Shout {
		ink = tierInk(n.News.Tier)
	}
	r.list.Ring(at, radius, 1.25, draw.Fade(ink, 0.55*left))
	if r.crowded {
		return
	}
	r.list.Glow(at, radius, draw.Fade(ink, 0.13*left), draw.Fade(ink, 0))
	for _, lag := range [...]float64{0, 0.12, 0.24} {
		if spread := (age + 0.1 - lag) / 0.8; spread > 0 && spread < 1 {
			r.list.Ring(at, radius*spread*(2-spread), 1.5, draw.Fade(ink, 0.6*(1-spread)))
		}
	}
	if n.Sound != sensor.Shout {
		r.list.Circle(at, 3, draw.Fade(ink, left))
	}
	if r.shows(Labels) {
		r.labels.Add(tag(n.Sound.String(), ink, at, 12, label.Right, detailRank))
	}
}

// drawCoin draws a coin on its arc, and where it will land.
func (r *Renderer) drawCoin(n *sensor.Noise) {
	from, to := r.camera.ToScreen(n.From), r.camera.ToScreen(n.Position)
	r.dashRing(to, 6, 1, draw.Fade(soundInk, 0.8))
	if n.Flight <= 0 {
		return
	}
	flown := max(0, n.Flight-(n.Tick-r.frame.Tick())) // ticks
	r.points = r.points[:0]
	if n.Reach > 0 {
		r.points = r.frame.AppendFlight(r.points, n)
		r.points = r.points[:min(flown+1, len(r.points))]
		for i, p := range r.points {
			r.points[i] = r.camera.ToScreen(p)
		}
	} else {
		const steps = 16
		for i := range steps + 1 {
			t := float64(flown*i) / float64(n.Flight*steps)
			r.points = append(r.points, from.Lerp(to, t).Sub(geom.V(0, math.Sin(t*math.Pi)*from.Dist(to)/8)))
		}
	}
	r.list.Dashed(r.points, 1.25, 2, 4, draw.Fade(assets.Warning, 0.6))
	r.list.Circle(r.points[len(r.points)-1], 3.5, assets.Warning)
}
