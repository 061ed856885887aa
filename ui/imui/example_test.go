package imui_test

import (
	"fmt"

	"sightline/physics2d/geom"
	"sightline/ui/imui"
)

func Example() {
	c := imui.New()
	panelWidth, sight := 300.0, 12.0

	// A window does this every frame, with the events since the last.
	c.Begin(imui.Input{Size: geom.V(1280, 720), Inspect: true})
	c.Panel("Inspector", imui.Right, &panelWidth, func() {
		c.Section("eyes", imui.SectionOptions{}, func() {
			c.Property("range", imui.PropertyOptions{}, func() {
				if c.Slider("", &sight, imui.Range{Max: 30, Unit: "m"}).Ended {
					fmt.Println("one undo step")
				}
			})
		})
	})
	out := c.End() // out.List is ready for render/gpu or render/raster

	for _, control := range out.Report.Controls {
		if control.Kind == "slider" {
			fmt.Println(control.Path, "=", control.Value)
		}
	}
	// Output: Inspector/eyes/range = 12
}
