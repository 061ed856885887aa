package main

import (
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"sightline/ai"
	"sightline/ai/agent"
	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

var (
	floorColor  = color.NRGBA{28, 32, 40, 255}
	wallColor   = color.NRGBA{88, 96, 112, 255}
	playerColor = color.NRGBA{90, 170, 255, 255}
	gemColor    = color.NRGBA{230, 110, 230, 255}
	tierColors  = [...]color.NRGBA{{110, 200, 130, 255}, {235, 210, 90, 255}, {245, 150, 60, 255}, {240, 80, 80, 255}}
)

func onScreen(p geom.Vec) (x, y float32) {
	return float32(p.X * scale), float32((height - p.Y) * scale)
}

func disc(screen *ebiten.Image, at geom.Vec, metres float64, c color.Color) {
	x, y := onScreen(at)
	vector.FillCircle(screen, x, y, float32(metres*scale), c, true)
}

func ring(screen *ebiten.Image, at geom.Vec, metres float64, c color.Color) {
	x, y := onScreen(at)
	vector.StrokeCircle(screen, x, y, float32(metres*scale), 1.5, c, true)
}

func (w window) Draw(screen *ebiten.Image) {
	screen.Fill(floorColor)
	for _, guard := range w.guards {
		w.drawCones(screen, guard)
	}
	for _, box := range walls {
		x, y := onScreen(geom.V(box.L, box.T))
		vector.FillRect(screen, x, y, float32((box.R-box.L)*scale), float32((box.T-box.B)*scale), wallColor, true)
	}
	for _, noise := range w.squad.AppendNoises(nil) {
		if age := ai.Seconds(w.squad.Now-noise.Tick) * 2; age < 1 && (noise.Sound != sensor.Footstep || noise.Source == w.player.Entity()) {
			ring(screen, noise.Position, noise.Radius*age, color.NRGBA{255, 255, 255, uint8(120 * (1 - age))})
		}
	}
	ring(screen, geom.Vec(entrance), 1, playerColor)
	disc(screen, w.player.At, radius, playerColor)
	gem := geom.Vec(pedestal)
	if w.hasGem {
		gem = w.player.At
	}
	disc(screen, gem, 0.25, gemColor)
	for _, guard := range w.guards {
		disc(screen, guard.At, radius, tierColors[guard.Alert.Tier])
	}
	ebitenutil.DebugPrintAt(screen, w.status(), 20, 16)
}

func (w window) status() string {
	text := "Bring the gem to the ring. W A S D: walk. Shift: run. C: crouch. Click: throw a coin.\n"
	text += fmt.Sprintf("Gems %d   Caught %d   Health %.0f\n", w.gems, w.died, w.player.Health)
	if w.link != nil {
		text += "B: leave a bookmark in Sightline.\n"
	}
	for _, e := range w.log {
		text += e.String() + "\n"
	}
	return text
}

// drawCones shows what a guard's eyes cover, cut short by the game's own casts.
func (w window) drawCones(screen *ebiten.Image, guard *agent.Agent) {
	const rays = 96
	if guard.Settings.Rig == nil { // a designer may tune the eyes away
		return
	}
	eyes, ok := guard.Settings.Rig.Index("eyes")
	if !ok {
		return
	}
	space := w.Space()
	for _, cone := range new(sensor.Controller).AppendRegions(nil, w.squad.Senses(), guard.Sensing(), eyes) {
		var outline vector.Path
		outline.MoveTo(onScreen(cone.From))
		for i := range rays + 1 {
			ray := physics2d.Cast{From: cone.From, Dir: geom.Dir(cone.Facing + cone.Angle*(float64(i)/rays-0.5)), Length: cone.Radius}
			if hit, blocked := space.First(ray, cone.StoppedBy); blocked {
				ray.Length = hit.Distance
			}
			outline.LineTo(onScreen(ray.From.AddScaled(ray.Dir, ray.Length)))
		}
		options := &vector.DrawPathOptions{AntiAlias: true}
		options.ColorScale.ScaleWithColor(tierColors[guard.Alert.Tier])
		options.ColorScale.ScaleAlpha(0.18)
		vector.FillPath(screen, &outline, nil, options)
	}
}
