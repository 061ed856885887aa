package shell

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"sightline/internal/page"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/gpu"
	"sightline/ui/imui"
)

// ErrNoDisplay is wrapped by Run's error when no window can be opened.
var ErrNoDisplay = errors.New("no display to open a window on")

// Options describe the window. Sizes are logical points; zeros have defaults.
type Options struct {
	Title               string
	Width, Height       int // most of the screen, and at least 1280 by 720 if that fits
	MinWidth, MinHeight int // 800 by 500
}

// Run opens a window and runs the app until it quits. Call it once, from the
// main goroutine.
func Run(app App, o Options) (err error) {
	if usesX11() && os.Getenv("DISPLAY") == "" {
		return fmt.Errorf("%w: DISPLAY is not set", ErrNoDisplay)
	}
	w := &window{app: app, title: o.Title, controls: snapshotPlace(), stale: true}
	// Whatever fails before the first frame is the display's doing, not the app's.
	defer func() {
		if w.frames > 0 {
			return
		}
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", ErrNoDisplay, cause)
		} else if err != nil {
			err = fmt.Errorf("%w: %w", ErrNoDisplay, err)
		}
	}()
	width, height := cmp.Or(o.Width, 1280), cmp.Or(o.Height, 720)
	if monitor := ebiten.Monitor(); monitor != nil {
		if x, y := monitor.Size(); x > 0 && y > 0 {
			// A large screen gets a larger window, for the canvas's sake.
			width = min(cmp.Or(o.Width, min(max(x*5/6, width), 1760)), x)
			height = min(cmp.Or(o.Height, min(max(y*5/6, height), 1040)), y)
		}
	}
	ebiten.SetWindowTitle(o.Title)
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowSizeLimits(min(cmp.Or(o.MinWidth, 800), width), min(cmp.Or(o.MinHeight, 500), height), -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "Sightline", X11InstanceName: "sightline"})
}

func usesX11() bool {
	return runtime.GOOS != "windows" && runtime.GOOS != "darwin" && runtime.GOOS != "js"
}

// window adapts an App to Ebitengine.
type window struct {
	app       App
	title     string
	controls  string // the file for the control list, if any
	size      geom.Vec
	scale     float64
	frames    int
	last      time.Time
	devices   devices
	clipboard clipboard
	renderer  gpu.Renderer
	shown     draw.List
	stale     bool // the screen doesn't hold shown
}

var cursors = [...]ebiten.CursorShapeType{
	imui.CursorArrow: ebiten.CursorShapeDefault, imui.CursorText: ebiten.CursorShapeText,
	imui.CursorCrosshair: ebiten.CursorShapeCrosshair, imui.CursorHand: ebiten.CursorShapePointer,
	imui.CursorResizeX: ebiten.CursorShapeEWResize, imui.CursorResizeY: ebiten.CursorShapeNSResize,
	imui.CursorResizeRising: ebiten.CursorShapeNESWResize, imui.CursorResizeFalling: ebiten.CursorShapeNWSEResize,
	imui.CursorMove: ebiten.CursorShapeMove, imui.CursorForbidden: ebiten.CursorShapeNotAllowed,
}

// Update implements ebiten.Game.
func (w *window) Update() error {
	page.Frame()
	now, elapsed := time.Now(), 0.0
	w.frames++
	if w.frames > 1 {
		elapsed = now.Sub(w.last).Seconds()
	}
	w.last = now
	out := w.app.Frame(Input{
		Input: imui.Input{
			Size: w.size, Scale: w.scale, Elapsed: elapsed, Events: w.devices.poll(elapsed),
			ReadClipboard: w.clipboard.read, WriteClipboard: w.clipboard.write, Inspect: w.controls != "",
		},
		CloseRequested: ebiten.IsWindowBeingClosed(), Dropped: append(dropped(ebiten.DroppedFiles()), takePicked()...),
		Notice: w.clipboard.notice(),
	})
	if out.Quit {
		return ebiten.Termination
	}
	if out.Title != "" && out.Title != w.title {
		w.title = out.Title
		setTitle(w.title)
	}
	ebiten.SetCursorShape(cursors[out.Cursor])
	// An idle editor leaves the graphics card alone.
	if out.List != nil && !out.List.Equal(&w.shown) {
		w.shown.Reset()
		w.shown.Append(out.List)
		w.stale = true
	}
	if w.controls != "" && out.Report != nil {
		return Snapshot{Frame: w.frames, Title: w.title, Typed: w.devices.typed, Fault: out.Fault, Report: *out.Report}.write(w.controls)
	}
	return nil
}

// repaintEvery bounds, in frames, how long a window that was uncovered can stay
// blank on a desktop that doesn't keep its contents.
const repaintEvery = 60

// Draw implements ebiten.Game.
func (w *window) Draw(screen *ebiten.Image) {
	if w.stale || w.frames%repaintEvery == 0 {
		w.renderer.Draw(screen, &w.shown)
		w.stale = false
	}
}

// LayoutF implements ebiten.LayoutFer: one pixel of the screen is a device pixel.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	w.scale = ebiten.Monitor().DeviceScaleFactor()
	size := geom.V(max(math.Round(width*w.scale), 1), max(math.Round(height*w.scale), 1))
	w.size, w.stale = size, w.stale || size != w.size
	return size.X, size.Y
}

// Layout implements ebiten.Game. Ebitengine calls LayoutF in its place.
func (w *window) Layout(width, height int) (int, int) { return width, height }

func dropped(root fs.FS) (files []File) {
	if root == nil {
		return nil
	}
	entries, _ := fs.ReadDir(root, ".") // on an error, what could be read is still worth having
	for _, entry := range entries {
		file := File{Name: entry.Name(), FS: root}
		if onDisk, ok := entry.(ebiten.AbsPather); ok {
			file.Path = onDisk.AbsPath()
		}
		files = append(files, file)
	}
	return files
}
