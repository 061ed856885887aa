package sandbox

import (
	"encoding/json"
	"strings"

	"sightline/ai/sensor"
	"sightline/scenes"
)

// reloadPath starts the path of an edit that replaces a script. No id starts with $.
const reloadPath = "$reload:"

// reloaded is the value of such an edit, as JSON. It holds what the text
// declares, since a viewer that does not trust the script cannot find that out.
type reloaded struct {
	Source   string             `json:"source"`
	Declared sensor.Declaration `json:"declared"`
}

func (e Edit) isReload() bool { return strings.HasPrefix(e.Path, reloadPath) }

// reload replaces the text of a script. If it is refused, the last good one stays.
func (w *World) reload(c scenes.Reload) error {
	scene, err := w.scene.Reload(c, nil)
	if err != nil {
		return err
	}
	declared, _ := scene.Scripts().Get(c.File)
	value, err := json.Marshal(reloaded{c.Source, declared})
	if err != nil {
		return err
	}
	w.keep(Edit{reloadPath + c.File, string(value)}, false)
	w.become(scene, nil)
	return nil
}

// applyTo returns a scene with the edit in it.
func (e Edit) applyTo(scene *scenes.Scene) (*scenes.Scene, error) {
	if file, ok := strings.CutPrefix(e.Path, reloadPath); ok {
		var r reloaded
		if err := json.Unmarshal([]byte(e.Value), &r); err != nil {
			return nil, err
		}
		return scene.Reload(scenes.Reload{File: file, Source: r.Source}, &r.Declared)
	}
	value, err := scenes.ParseValue(e.Value)
	if err != nil {
		return nil, err
	}
	return scene.SetAsRecorded(e.Path, value)
}
