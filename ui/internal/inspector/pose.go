package inspector

import (
	"slices"

	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/form"
)

// pose shows where the selected objects are. In a run, the settings that say where they start follow, under other names.
func (in *inspector) pose(whole form.Node) {
	at, facing := whole.Child("at"), whole.Child("facing")
	var objects []sandbox.Object
	for _, root := range in.roots {
		if o, ok := in.Stage.Frame().Find(root); ok {
			objects = append(objects, o)
		}
	}
	// A path overrules the at setting.
	onPath := slices.ContainsFunc(objects, func(o sandbox.Object) bool { return len(o.Spec.Path) > 0 })
	switch {
	case in.Stage.Run() != nil && slices.ContainsFunc(objects, strays):
		const effect = "Changing it is the same as dragging it on the canvas."
		if in.form.Matches(at) {
			in.position(objects, "Where it is at this moment, in metres. "+effect)
		}
		if in.form.Matches(facing) {
			in.c.Property("facing now", imui.PropertyOptions{Label: "Facing", Help: "Which way it faces at this moment, in degrees. " + effect}, func() {
				in.poseNumber("", objects, imui.Range{Unit: "°", Step: 1}, func(p *geom.Pose) *float64 { return &p.Facing })
			})
		}
		at.Title, facing.Title = "Start position", "Start facing"
		if !onPath {
			in.form.Show(at)
		}
	case !onPath:
		in.form.Show(at)
	case in.form.Matches(at):
		in.position(objects, "Where it starts, in metres. Changing it moves its whole path.")
	}
	in.form.Show(facing)
}

// strays reports whether an object may be other than where its settings put it.
func strays(o sandbox.Object) bool {
	return o.Spec.BodyKind() != scenes.Static || o.Spec.IsAgent() || o.Driven || o.At.Dist(o.Spec.At) > 0.001
}

func (in *inspector) position(objects []sandbox.Object, help string) {
	in.c.Property("position", imui.PropertyOptions{Label: "Position", Help: help}, func() {
		in.poseNumber("x", objects, imui.Range{Prefix: "X", Unit: "m"}, func(p *geom.Pose) *float64 { return &p.At.X })
		in.poseNumber("y", objects, imui.Range{Prefix: "Y", Unit: "m"}, func(p *geom.Pose) *float64 { return &p.At.Y })
	})
}

// poseNumber shows one part of the objects' poses, and moves them when it is changed.
func (in *inspector) poseNumber(name string, objects []sandbox.Object, r imui.Range, part func(*geom.Pose) *float64) {
	shown := func(o sandbox.Object) float64 { return figure.Round(*part(&o.Pose), 2) }
	x := shown(objects[0])
	var e imui.Edit
	in.c.Mixed(slices.ContainsFunc(objects, func(o sandbox.Object) bool { return shown(o) != x }), func() { e = in.c.Number(name, &x, r) })
	in.Report(in.Gesture(e, "Move "+objects[0].Spec.ID, func() error {
		for _, o := range objects {
			to := o.Pose
			*part(&to) = x
			motion := arrange.Motion{Moves: to.At != o.At, By: to.At.Sub(o.At), Turns: to.Facing != o.Facing, Turn: to.Facing - o.Facing}
			if err := motion.Apply(in.Stage, []arrange.Thing{arrange.Of(o)}); err != nil {
				return err
			}
		}
		return nil
	}))
}
