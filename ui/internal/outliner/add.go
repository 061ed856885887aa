package outliner

import (
	"fmt"
	"math"
	"slices"

	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/preset"
)

const addGroup = "Edit/Add"

func (o *outliner) commands() []imui.Command {
	var commands []imui.Command
	for _, p := range preset.For(o.Stage.Scene()) {
		commands = append(commands, imui.Command{Name: "Add a " + p.Name, Group: addGroup, Icon: imui.IconAgent, Run: func() { o.addAgent(p.Name) }})
	}
	return append(commands,
		imui.Command{Name: "Add a light", Group: addGroup, Icon: imui.IconLight, Run: o.addLight},
		imui.Command{Name: "Add an archetype…", Group: addGroup, Icon: imui.IconCopy, Run: o.addArchetype},
		imui.Command{Name: "Show and unlock everything", Group: "View", Icon: imui.IconEye, Run: func() { clear(o.Selection.Hidden); clear(o.Selection.Locked) }})
}

// numbered returns the first of stem-1, stem-2 and so on that is not taken.
func numbered(stem string, taken func(string) bool) string {
	for n := 1; ; n++ {
		if name := fmt.Sprint(stem, "-", n); !taken(name) {
			return name
		}
	}
}

// freeSpot returns a round place near the middle of the view that no object covers.
func (o *outliner) freeSpot() geom.Vec {
	centre := o.View.Camera.Centre
	at := geom.V(math.Round(centre.X)+0, math.Round(centre.Y)+0)
	if free, ok := nearestFree(o.Stage.Frame(), at); ok {
		at = free
	}
	return at
}

func nearestFree(f sandbox.Frame, centre geom.Vec) (geom.Vec, bool) {
	const reach = 6 // metres
	var best geom.Vec
	found := false
	for x := -reach; x <= reach; x++ {
		for y := -reach; y <= reach; y++ {
			at := centre.Add(geom.V(float64(x), float64(y)))
			if (!found || at.DistSq(centre) < best.DistSq(centre)) && len(f.Physics().AppendOverlaps(nil,
				geom.NewCircle(0.6), geom.Pose{At: at}, physics2d.Filter{Mask: physics2d.AllLayers})) == 0 {
				best, found = at, true
			}
		}
	}
	return best, found
}

func (o *outliner) addAgent(archetype string) {
	o.Restructure("Add a "+archetype, func(doc *scenes.Document, scene *scenes.Scene) error {
		id := numbered(archetype, func(id string) bool { _, taken := scene.Index(id); return taken })
		kinds, err := preset.With(scene, archetype)
		if err != nil {
			return err
		}
		kind, _ := kinds.Archetype(archetype)
		at := arrange.Stand(o.Stage.Frame(), kind, o.freeSpot())
		entry := setting.MapValue(setting.Entry{Key: "id", Value: setting.TextValue(id)},
			setting.Entry{Key: "archetype", Value: setting.TextValue(archetype)}, setting.Entry{Key: "at", Value: setting.VecValue(at)})
		if err := preset.Ensure(doc, scene, archetype); err != nil {
			return err
		}
		o.Selection.Set(id)
		return doc.Insert([]string{"objects"}, -1, entry)
	})
}

func (o *outliner) addLight() {
	o.Restructure("Add a light", func(doc *scenes.Document, scene *scenes.Scene) error {
		id := numbered("light", func(id string) bool {
			return slices.ContainsFunc(scene.Lights, func(l stealth.Light) bool { return l.ID == id })
		})
		if o.Selection.Set("lights." + id); scene.AmbientLight == 1 {
			o.Dialogs.Toast(imui.Info, "A light matters only in the dark: lower the scene's ambient light.")
		}
		light := setting.MapValue(setting.Entry{Key: "id", Value: setting.TextValue(id)}, setting.Entry{Key: "at", Value: setting.VecValue(o.freeSpot())})
		return doc.Insert([]string{"lights"}, -1, preset.Light(scene, light))
	})
}

func (o *outliner) addArchetype() {
	o.AskName("New archetype", "", func(doc *scenes.Document, scene *scenes.Scene, name string) error {
		if slices.Contains(scene.Archetypes(), name) {
			return fmt.Errorf("there is already an archetype called %q", name)
		}
		o.Selection.Set("archetypes." + name)
		return doc.Set([]string{"archetypes", name}, setting.MapValue())
	})
}
