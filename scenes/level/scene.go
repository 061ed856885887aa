package level

import (
	"path/filepath"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/actors"
	"sightline/scenes/level/internal/tilemap"
	"sightline/scenes/level/internal/walls"
)

const characterLayer = "character"

// Objects returns the level's characters, doors and walls as entries of a scene's objects.
func (l *Level) Objects() []setting.Value { return l.objects }

// Settings returns what else the level gives a scene, as the top level of a scene file has it: layers, lights and so on.
func (l *Level) Settings() setting.Value { return l.settings.value() }

// Archetypes returns the built-in archetypes that the level's objects use, such as guard or door. They
// use the layer character, and the walls' layer.
func (l *Level) Archetypes() []setting.Entry {
	return slices.DeleteFunc(l.usedArchetypes(), func(e setting.Entry) bool { return !slices.Contains(l.inSideView(builtIn), e.Key) })
}

// usedArchetypes defines those that the level uses and does not define. One that is not built in is like a guard, for
// the user to edit.
func (l *Level) usedArchetypes() fields {
	var names []string
	for _, o := range l.objects {
		names = append(names, wordAt(o, "archetype"))
	}
	defined, _ := l.Settings().Get("archetypes")
	seen := map[string]bool{"": true}
	for _, e := range defined.Map {
		names, seen[e.Key] = append(names, wordAt(e.Value, "extend")), true
	}
	var all fields
	for _, name := range names {
		if !seen[name] {
			seen[name] = true
			all.add(name, l.archetype(name))
		}
	}
	return all
}

func (l *Level) archetype(name string) setting.Value {
	switch {
	case name == actors.Door || slices.Contains(scenery, name):
		return l.furniture(name)
	case name == string(tilemap.Camera):
		return l.camera()
	case l.m.Side && slices.Contains(sideScenery, name):
		return l.sideFurniture(name)
	case l.m.Side:
		return l.sideCharacter(name)
	}
	return l.character(name)
}

func (l *Level) character(name string) setting.Value {
	var f fields
	f.add("shape", setting.ShapeValue(geom.NewCircle(0.4)))
	f.text("layer", characterLayer)
	switch name {
	case actors.Player:
		f.text("team", "players")
		f.add("tags", texts("player"))
		f.add("speed", setting.NumberValue(3))
	case actors.NPC:
		f.add("speed", setting.NumberValue(1.2))
	default:
		f.text("team", "guards")
		f.add("speed", setting.NumberValue(1.5))
		f.add("sensors", l.senses())
	}
	return f.value()
}

// furniture defines a door or a kind of scenery, with the shape that one has when the level gives only a point.
func (l *Level) furniture(name string) setting.Value {
	var f fields
	f.add("shape", setting.ShapeValue(geom.NewBox(1, 1)))
	switch name {
	case actors.Door:
		f.text("layer", l.wallLayer())
		f.add("door", setting.BoolValue(true))
	case string(tilemap.Glass):
		f.text("layer", "glass")
	case string(tilemap.Cover):
		f.text("layer", l.wallLayer())
		f.add("height", setting.NumberValue(walls.CoverHeight))
	default:
		f.add("solid", setting.BoolValue(false))
		f.add("hides", setting.BoolValue(true))
	}
	return f.value()
}

func (l *Level) camera() setting.Value {
	var f, sensors, attack fields
	sensors.add("eyes", l.eyes(12, 45))
	attack.add("damage", setting.NumberValue(0))
	f.text("team", "guards")
	f.add("sensors", sensors.value())
	f.add("attack", attack.value())
	return f.value()
}

func (l *Level) eyes(reach, fov float64) setting.Value {
	var eyes fields
	eyes.text("type", "optical")
	eyes.add("range", setting.NumberValue(reach))
	eyes.add("fov", setting.NumberValue(fov))
	eyes.add("interval", setting.NumberValue(0.1))
	eyes.add("detects", texts(characterLayer))
	eyes.add("obstructed_by", texts(l.wallLayer()))
	return eyes.value()
}

func (l *Level) senses() setting.Value {
	var ears, muffled, both fields
	muffled.add(l.wallLayer(), setting.NumberValue(0.7))
	ears.text("type", "auditory")
	ears.add("range", setting.NumberValue(12))
	ears.add("muffled_by", muffled.value())
	both.add("eyes", l.eyes(8, 90))
	both.add("ears", ears.value())
	return both.value()
}

func texts(words ...string) setting.Value {
	list := make([]setting.Value, len(words))
	for i, w := range words {
		list[i] = setting.TextValue(w)
	}
	return setting.ListValue(list...)
}

// Scene returns the contents of a scene file that is to be saved in dir. Linked, the scene reads the level each time
// it loads. Otherwise it holds the walls and characters itself, and names the level only for its art.
func (l *Level) Scene(dir string, linked bool) setting.Value {
	var scene, from fields
	name := strings.TrimSuffix(filepath.Base(l.link.File), filepath.Ext(l.link.File))
	scene.add("sightline", setting.NumberValue(1))
	scene.text("name", strings.TrimSpace(name+" "+l.link.Level))
	if l.link.View == SideView || l.link.View != "" && slices.ContainsFunc(l.m.InForce(), saysSide) {
		scene.text("view", l.link.View)
	}
	layers := []string{"wall", "glass", characterLayer}
	used, _ := l.Settings().Get("layers")
	for _, layer := range append([]setting.Value{setting.TextValue(l.wallLayer())}, used.List...) {
		if !slices.Contains(layers, layer.Text) {
			layers = append(layers, layer.Text)
		}
	}
	scene.add("layers", texts(layers...))
	from.text("file", l.link.From(dir).File)
	if l.link.Level != "" {
		from.text("level", l.link.Level)
	}
	if l.link.TileSize != 0 {
		from.add("tile_size", setting.NumberValue(l.link.TileSize))
	}
	key := "art"
	if linked {
		key = "level"
		l.addChoices(&from)
	}
	if len(from) == 1 {
		scene.add(key, from[0].Value)
	} else {
		scene.add(key, from.value())
	}
	archetypes := l.usedArchetypes()
	if linked {
		// An archetype of the scene takes every object of its class, also one that was left out, such as a view's camera.
		archetypes = slices.DeleteFunc(archetypes, func(e setting.Entry) bool {
			isClass := func(s Skipped) bool { return strings.EqualFold(s.Class, e.Key) }
			return slices.Contains(l.inSideView(builtIn), e.Key) && slices.ContainsFunc(l.Report.Skipped, isClass)
		})
	}
	for _, e := range l.settings {
		switch {
		case linked || e.Key == "layers" || e.Key == "view" && l.link.View == SideView:
		case e.Key == "archetypes":
			archetypes = append(archetypes, e.Value.Map...)
		default:
			scene = append(scene, e)
		}
	}
	if len(archetypes) > 0 {
		scene.add("archetypes", archetypes.value())
	}
	if !linked {
		scene.add("objects", setting.ListValue(l.objects...))
	}
	return scene.value()
}

func (l *Level) addChoices(f *fields) {
	if len(l.link.Walls) > 0 {
		f.add("walls", texts(l.link.Walls...))
	}
	if l.link.Layer != "" {
		f.text("layer", l.link.Layer)
	}
	f.mapping("archetypes", l.link.Archetypes)
	f.mapping("layers", l.link.Layers)
}

func (f *fields) mapping(key string, m setting.Map[string]) {
	var mapping fields
	for _, e := range m {
		mapping.text(e.Name, e.Value)
	}
	if len(mapping) > 0 {
		f.add(key, mapping.value())
	}
}
