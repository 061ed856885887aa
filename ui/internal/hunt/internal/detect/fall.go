package detect

import (
	"fmt"
	"math"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// findFall looks for a walker that drops below everything in a side view. One that was pushed has an excuse.
func (w *Watcher) findFall(o sandbox.Object, k *walk, step geom.Vec) {
	const below, plunge = 3, 0.1 // metres; metres a tick
	if w.scene.View != scenes.SideView || o.Spec.Flies {
		return
	}
	if step.Y > -0.001 && step.X != 0 && !o.Foothold.Airborne {
		k.brink, k.left = o.At, w.tick
	}
	if step.Y > -plunge || o.At.Y > w.frame.Physics().Extent().Min.Y-below || k.pushed > k.left-excuseSpell || !w.isNew(o, string(Fall)) {
		return
	}
	s := Sighting{Cause: Fall, At: k.brink, Since: k.left, Keys: append(placeKeys(Fall, k.brink), key(Fall, o.Spec.ID))}
	s.Pattern = scenes.Accepted{Object: o.Spec.ID, About: []string{string(Fall)}}
	s.Sentence = fmt.Sprintf("%s falls out of the level from %s.", o.Spec.ID, figure.Place(k.brink))
	if footing := o.Spec.Footing; footing != nil && footing.Ledge != "" {
		s.Sensor = footing.Ledge
		_, interval := w.sensorOwner(o, s.Sensor, "interval")
		_, length := w.sensorOwner(o, s.Sensor, "length")
		often, short := set(interval, setting.NumberValue(0)), set(length, setting.NumberValue(math.Ceil(o.Spec.Radius()*10)/10+0.5))
		s.Mends = []Change{often, short, append(often, short...)}
	}
	w.report(o, s)
}

// excuseSpell is for how many ticks before it leaves the ground a push excuses a fall.
const excuseSpell = 10
