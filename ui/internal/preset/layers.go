package preset

import (
	"slices"

	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/scenes"
)

// The layers that the defaults of sensors and lights name.
const usualWalls, usualCast = "wall", "character"

// WallLayer returns the layer of a scene's walls, which may have been renamed, or come from an engine under another name.
func WallLayer(scene *scenes.Scene) string {
	isWall := func(o *scenes.Object, part physics2d.Collider) bool {
		return o.IsScenery() && part.Height == 0 && layerName(scene, part.Layer) != "glass"
	}
	return commonest(scene, usualWalls, isWall)
}

// castLayer returns the layer of a scene's characters.
func castLayer(scene *scenes.Scene) string {
	return commonest(scene, usualCast, func(o *scenes.Object, _ physics2d.Collider) bool { return o.Team != "" })
}

// commonest returns the layer of some colliders: the one that most are on, unless one is on usual or there are none.
func commonest(scene *scenes.Scene, usual string, counts func(*scenes.Object, physics2d.Collider) bool) string {
	best, tally := usual, map[string]int{}
	for _, o := range scene.Objects {
		for _, part := range o.Parts {
			layer := layerName(scene, part.Layer)
			if layer == "" || !counts(o, part) {
				continue
			}
			if layer == usual {
				return usual
			}
			tally[layer]++
			if tally[layer] > tally[best] {
				best = layer
			}
		}
	}
	return best
}

func layerName(scene *scenes.Scene, layer physics2d.Layer) string {
	if int(layer) >= len(scene.Layers) {
		return ""
	}
	return scene.Layers[layer]
}

// mask returns a layer of the scene's own, with the usual one too if the scene has it.
func mask(scene *scenes.Scene, own, usual string) setting.Value {
	list := setting.ListValue(setting.TextValue(own))
	if slices.Contains(scene.Layers, usual) {
		list.List = append(list.List, setting.TextValue(usual))
	}
	return list
}

// Sensor returns a new sensor that is stopped by the scene's walls and detects its characters, whatever their layers are called.
func Sensor(scene *scenes.Scene, d *setting.Decl, v setting.Value) setting.Value {
	walls := WallLayer(scene)
	v = fitMask(scene, d, v, usualWalls, walls)
	v = fitMask(scene, d, v, usualCast, castLayer(scene))
	if d.Field("pull_back") != nil {
		v = v.With([]string{"pull_back"}, setting.BoolValue(true))
	}
	if share, muffled := v.Get("muffled_by", usualWalls); muffled && walls != usualWalls {
		if !slices.Contains(scene.Layers, usualWalls) {
			v = v.Without([]string{"muffled_by", usualWalls})
		}
		v = v.With([]string{"muffled_by", walls}, share)
	}
	return v
}

// Light returns a new light that the scene's walls cast shadows from.
func Light(scene *scenes.Scene, v setting.Value) setting.Value {
	return fitMask(scene, setting.Of[scenes.Settings]().At("lights", "0"), v, usualWalls, WallLayer(scene))
}

// fitMask writes out each mask of a group whose default is the usual layer, if the scene's own is another.
func fitMask(scene *scenes.Scene, d *setting.Decl, v setting.Value, usual, own string) setting.Value {
	for _, field := range d.Fields {
		if own != usual && field.Kind == setting.KindMask && field.Default.Equal(setting.ListValue(setting.TextValue(usual))) {
			v = v.With([]string{field.Name}, mask(scene, own, usual))
		}
	}
	return v
}
