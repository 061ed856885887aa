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
	scene, err := w.stage.Scene.Reload(c, nil)
	if err != nil {
		return err
	}
	declared, _ := scene.Scripts().Get(c.File)
	value, err := json.Marshal(reloaded{c.Source, declared})
	if err != nil {
		return err
	}
	w.keep(Edit{reloadPath + c.File, string(value)}, false)
	w.stage.Become(scene, nil)
	return nil
}

// withReload returns a scene with the script of such an edit in it.
func withReload(scene *scenes.Scene, e Edit) (*scenes.Scene, error) {
	var r reloaded
	if err := json.Unmarshal([]byte(e.Value), &r); err != nil {
		return nil, err
	}
	return scene.Reload(scenes.Reload{File: strings.TrimPrefix(e.Path, reloadPath), Source: r.Source}, &r.Declared)
}
