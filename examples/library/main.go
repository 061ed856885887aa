// Library is a small stealth game with its own window, its own cp space and its own loop. Its guards are
// Sightline's agents, which see, hear, shout, keep formation and break off a chase as they do in the sandbox.
//
// glue.go joins the two, and with -link, link.go shows the game in Sightline as it plays.
// docs/library.md explains it.
package main

import (
	"flag"
	"fmt"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/sandbox/link"
)

// scale is the pixels in a metre.
const scale = 32

func main() {
	linked := flag.Bool("link", false, "link up with Sightline, whenever it listens")
	port := flag.Int("port", link.DefaultPort, "the port that Sightline listens on")
	flag.Parse()
	g, err := newGame()
	if err == nil && *linked {
		err = g.linkUp(fmt.Sprint("127.0.0.1:", *port))
	}
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("Steal the gem")
	ebiten.SetWindowSize(width*scale, height*scale)
	if err := ebiten.RunGame(window{g}); err != nil {
		log.Fatal(err)
	}
	if g.link != nil {
		g.link.client.Close()
	}
}

// window is the game as Ebitengine runs it.
type window struct{ *game }

func (window) Layout(int, int) (int, int) { return width * scale, height * scale }

func (w window) Update() error {
	w.step(readControls(), 1/float64(ebiten.TPS()))
	return nil
}

func readControls() controls {
	held := func(letter, arrow ebiten.Key) float64 {
		if ebiten.IsKeyPressed(letter) || ebiten.IsKeyPressed(arrow) {
			return 1
		}
		return 0
	}
	in := controls{bugKey: inpututil.IsKeyJustPressed(ebiten.KeyB)}
	in.way.X = held(ebiten.KeyD, ebiten.KeyRight) - held(ebiten.KeyA, ebiten.KeyLeft)
	in.way.Y = held(ebiten.KeyW, ebiten.KeyUp) - held(ebiten.KeyS, ebiten.KeyDown)
	if ebiten.IsKeyPressed(ebiten.KeyShift) {
		in.stance = stealth.Run
	} else if ebiten.IsKeyPressed(ebiten.KeyC) {
		in.stance = stealth.Crouch
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		x, y := ebiten.CursorPosition()
		in.coin = new(geom.V(float64(x)/scale, height-float64(y)/scale))
	}
	return in
}
