package analyst

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sightline/ai/gizmo"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/internal/model"
)

// preview outlines on the canvas what sensors would cover with other settings:
// a solved value, or those of the sweep's cell that is under the mouse.
type preview struct {
	*analyst
	wanted setting.Map[setting.Value] // in the last frame

	job     *model.Job
	started string
	gizmos  []gizmo.Gizmo
}

// want asks for an outline. Call it every frame.
func (p *preview) want(set setting.Map[setting.Value]) { p.wanted = set }

func (p *preview) update() {
	set := p.wanted
	p.wanted = nil
	if len(set) == 0 {
		p.job.Cancel()
		p.started, p.gizmos = "", nil
		return
	}
	if key := fmt.Sprint(p.Stage.Version(), set); key != p.started && !p.job.Running() {
		moment := p.Stage.Frame().Moment()
		p.started = key
		p.job = model.Start(p.Jobs, "Preview", func(context.Context, *model.Job) ([]gizmo.Gizmo, error) { return outline(moment, set), nil },
			func(gizmos []gizmo.Gizmo) { p.gizmos = gizmos })
	}
	p.View.Highlight(p.gizmos...)
}

// outline returns the gizmos of the sensors that some settings change. There
// are none if the moment has no such settings.
func outline(moment sandbox.Moment, set setting.Map[setting.Value]) []gizmo.Gizmo {
	const most = 100
	w, err := moment.World(sandbox.Options{Workers: 1})
	before := w.Frame().Scene()
	if err != nil || w.Apply(scenes.Command{Set: set}) != nil {
		return nil
	}
	var controller sensor.Controller
	list := gizmo.List{Show: gizmo.Cones | gizmo.Casts | gizmo.Sound}
	for o := range w.Frame().Actors() {
		if o.Spec.Rig == nil || int(o.Body) > len(before.Objects) || o.Spec == before.Objects[o.Body-1] || len(list.Gizmos) > most {
			continue
		}
		for i, config := range o.Spec.Rig.Sensors {
			if slices.ContainsFunc(set, func(n setting.Named[setting.Value]) bool {
				return strings.Contains(n.Name, ".sensors."+config.Name+".")
			}) {
				w.Frame().Draw(&controller, &list, o, i)
			}
		}
	}
	return list.Gizmos
}
