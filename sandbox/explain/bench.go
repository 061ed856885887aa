package explain

import (
	"context"
	"slices"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/sandbox"
	"sightline/scenes"
)

// trial is one sensor held against one target.
type trial struct {
	agent, sensor string
	target        physics2d.BodyID
	before        *sensor.Reading // the sensor's state before the pulse, if it is known
	noise         *sensor.Noise
	glimpse       bool // the target is looked at as evidence
	moot          bool // timing alone decides the result, so no other setting can turn it
}

// bench is a private copy of one frame, on which a trial is run with other settings.
type bench struct {
	scene      *scenes.Scene // as the recording starts
	world      *sandbox.World
	controller sensor.Controller

	trial
	ctx      context.Context
	snapshot []uint64
	loaded   *scenes.Scene // as the frame has it
	changed  []string      // the paths that differ from the snapshot
}

// load puts a frame on the bench.
func (b *bench) load(ctx context.Context, f sandbox.Frame, t trial) error {
	if b.world == nil {
		b.world = sandbox.New(b.scene, sandbox.Options{Workers: 1})
	}
	b.ctx, b.trial, b.loaded, b.snapshot, b.changed = ctx, t, f.Scene(), f.AppendSnapshot(b.snapshot[:0]), b.changed[:0]
	return b.world.Restore(b.snapshot)
}

// try runs the trial with some settings changed. It reports false if the scene
// refuses them, or the question was cancelled.
func (b *bench) try(changes []Flip) (sensor.Why, bool) {
	var paths []string
	var set setting.Map[setting.Value]
	for _, c := range changes {
		paths, set = append(paths, c.Path), append(set, setting.Named[setting.Value]{Name: c.Path, Value: c.Value})
	}
	if b.ctx.Err() != nil || (len(b.changed) > 0 && !slices.Equal(paths, b.changed) && b.world.Restore(b.snapshot) != nil) {
		return sensor.Why{}, false
	}
	b.changed = paths
	if len(set) > 0 && b.world.Apply(scenes.Command{Set: set}) != nil {
		return sensor.Why{}, false
	}
	f := b.world.Frame()
	o, _ := f.Find(b.agent)
	if i, ok := slot(o, b.sensor); ok && b.glimpse {
		thing, _ := f.Object(b.target)
		return f.Glimpse(&b.controller, o, i, thing), true
	}
	if i, ok := slot(o, b.sensor); ok && b.before != nil {
		// A preview writes nothing, and the bench's own reading goes back before anything does.
		defer func(own sensor.Reading) { o.Senses.Sensors[i] = own }(o.Senses.Sensors[i])
		o.Senses.Sensors[i] = *b.before
	}
	return preview(&b.controller, f, o, b.sensor, b.target, b.noise), true
}

// preview returns a sensor's reasoning about a target on a frame.
func preview(c *sensor.Controller, f sandbox.Frame, agent sandbox.Object, name string, target physics2d.BodyID, noise *sensor.Noise) sensor.Why {
	why := sensor.Why{Target: target}
	_, spawned := f.Object(target)
	if i, ok := slot(agent, name); ok && spawned {
		f.Preview(c, agent, i, sensor.Question{Why: &why, Noise: noise})
	}
	return why
}
