package scenes

import (
	"slices"

	"sightline/ai/setting"
	"sightline/physics2d"
)

// checkFooting checks that an object has the sensors that it is to walk by.
func (r *resolver) checkFooting(o *Object, w owner, own setting.Value) {
	if o.Footing == nil || w.archetype || o.Rig == nil && len(o.Sensors) > 0 {
		return
	}
	for _, probe := range [][2]string{{"ledge", o.Footing.Ledge}, {"wall", o.Footing.Wall}} {
		if _, found := o.Sensors.Get(probe[1]); probe[1] != "" && !found {
			at := posOf(own, "footing", probe[0])
			r.fail(w, at, "footing."+probe[0], "footing.%s names the sensor %q, which it does not have%s",
				probe[0], probe[1], setting.Suggest(probe[1], o.Sensors.Names()))
		}
	}
}

// sideView reviews the settings that only a side view uses.
func (v *review) sideView(o *Object) {
	switch {
	case v.View == SideView:
	case o.Footing != nil:
		v.warn(o, "footing", "footing does nothing unless the scene says view: side")
	case o.Jump != nil:
		v.warn(o, "jump", "it jumps only if the scene says view: side")
	case slices.ContainsFunc(o.Parts, func(c physics2d.Collider) bool { return c.OneWay }):
		v.warn(o, "one_way", "it is one-way, so it stops nobody unless the scene says view: side")
	}
	if v.View == SideView && o.Footing != nil && o.Flies {
		v.warn(o, "footing", "footing does nothing for one that flies")
	}
}
