package window_test

import (
	"context"
	"image"
	imagedraw "image/draw"
	"reflect"
	"testing"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/model"
)

func TestPanZoomAndFit(t *testing.T) {
	w := desktest.Open(t, desktest.Post)
	fitted, gus := w.View.Camera, w.Pixel(-4, 0)
	w.WheelAt(gus, 3)
	if w.Pixel(-4, 0).Dist(gus) > 1 || w.View.Camera.Zoom <= fitted.Zoom {
		t.Errorf("zooming moved gus from %v to %v", gus, w.Pixel(-4, 0))
	}
	w.DragAt(imui.RightButton, gus, gus.Add(geom.V(80, 30)))
	if moved := w.Pixel(-4, 0).Sub(gus); moved.Dist(geom.V(80, 30)) > 1.5 {
		t.Errorf("panning moved gus by %v", moved)
	}
	if w.Key("Home"); w.View.Camera != fitted {
		t.Errorf("the camera is %v, want %v", w.View.Camera, fitted)
	}
}

func TestThePausedCanvasShowsEveryChange(t *testing.T) {
	shade := false
	w := desktest.Open(t, desktest.Post, func(d *desk.Desk) {
		d.Slots.Layers = []desk.Layer{{Under: func(l *draw.List, camera render.Camera) {
			if shade {
				l.Rect(camera.View, assets.Accent)
			}
		}}}
	})
	canvas := func() image.Image {
		w.Frames(2)
		r := w.View.Camera.View.Grow(-4)
		part := image.NewRGBA(image.Rect(int(r.Min.X), int(r.Min.Y), int(r.Max.X), int(r.Max.Y)))
		imagedraw.Draw(part, part.Rect, w.Picture(), part.Rect.Min, imagedraw.Src)
		return part
	}
	before := canvas()
	for i, change := range []func(){
		func() { w.Report(w.Stage.Set("fence.at.1", setting.NumberValue(4))) }, func() { w.Key("Ctrl+Z") },
		func() { w.Selection.Set("gus") }, func() { w.Selection.Hidden["fence"] = true }, func() { w.Key("Alt+1") }, func() { shade = true },
		func() { w.RunFor(1) }, func() { w.Report(w.Stage.Teleport("thief", geom.Pose{})) }, func() { w.Stage.Run().Seek(0) },
	} {
		change()
		after := canvas()
		if reflect.DeepEqual(before, after) {
			t.Errorf("change %d does not show", i)
		}
		before = after
	}
}

func TestCommandsAreInMenusThePaletteAndTheSheet(t *testing.T) {
	w := desktest.Open(t, desktest.Post)
	w.Key("Alt+1")
	w.Click("Canvas bar/Overlays", "Overlays/Leash")
	w.Key("Ctrl+P")
	w.Type("sight lines")
	if w.Key("Enter"); w.View.Overlays != (render.AllOverlays|render.Surfaces)&^(render.Cones|render.Leash|render.SightLines) {
		t.Errorf("the overlays are %b", w.View.Overlays)
	}
	w.Key("F1")
	w.WaitText("Play or pause")
	w.CheckLayout()
}

func TestAToolThatEditsStopsTheRun(t *testing.T) {
	w := desktest.Open(t, desktest.Post, func(d *desk.Desk) {
		d.Slots.Tools = []desk.Tool{{Name: "Select", Icon: imui.IconSelect}, {Name: "Wall", Icon: imui.IconWall, EditOnly: true}}
	})
	w.RunFor(5)
	w.Click("Tools/Wall")
	w.WaitValue("Mode", "Editing")
	if w.Key("Space"); w.Slots.Tool().Name != "Select" {
		t.Errorf("the tool in a run is %s", w.Slots.Tool().Name)
	}
}

func TestALongJobShowsAndCanBeCancelled(t *testing.T) {
	w := desktest.Open(t, desktest.Post)
	ended := make(chan struct{})
	model.Start(w.Jobs, "Sweep", func(ctx context.Context, _ *model.Job) (int, error) {
		<-ctx.Done()
		close(ended)
		return 0, ctx.Err()
	}, func(int) { t.Error("a cancelled job delivered") })
	w.Click("Sweep/Cancel")
	<-ended
	if w.Frames(2); w.HasText("Sweep") {
		t.Errorf("it still shows: %s", w.Text())
	}
}
