package sandbox

import (
	"encoding/json"
	"fmt"
	"strings"

	"sightline/physics2d/geom"
	"sightline/sandbox/internal/stage"
	"sightline/scenes"
)

// spawnPath starts the path of an edit that adds an object to the scene. Its value is the command, as JSON.
const spawnPath = "$spawn:"

func (e Edit) isSpawn() bool { return strings.HasPrefix(e.Path, spawnPath) }

// respawns reports whether the edit spawns the object that another is about.
func (e Edit) respawns(other Edit) bool {
	return e.isSpawn() && strings.HasPrefix(strings.TrimPrefix(other.Path, "objects."), e.Path[len(spawnPath):]+".")
}

// define gives the scene the object that a spawn command asks for. That is an edit like any other, so snapshots
// hold it, and a seek to before it takes the object away again.
func (w *World) define(c scenes.Spawn) (*stage.Object, error) {
	if len(w.edits) >= maxEdits {
		return nil, errTooManyEdits
	}
	scene, id, err := w.stage.Scene.Spawn(c)
	if err != nil {
		return nil, err
	}
	c.ID = id
	value, err := json.Marshal(scenes.Command{Spawn: &c})
	if err != nil {
		return nil, err
	}
	w.keep(Edit{spawnPath + id, string(value)}, false)
	w.stage.Become(scene, nil)
	return w.stage.Find(id), nil
}

// checkRoom refuses a rule's spawn on a spot that is still crowded by those spawned there before. A rule that fires
// itself would otherwise heap up thousands, who all see each other.
func (w *World) checkRoom(at geom.Vec) error {
	const most, near = 100, 10 // objects; metres
	crowd := 0
	for _, o := range w.stage.Objects[len(w.base.Objects):] {
		if o.Present && o.Spec.At == at && o.At.Dist(at) <= near {
			crowd++
		}
	}
	if crowd >= most {
		return fmt.Errorf("a rule can't spawn at %v while %d who were spawned there are within %d m; if it fires itself, give it once: true, or an object or target", at, most, near)
	}
	return nil
}

// withSpawn returns a scene with the object of such an edit in it.
func withSpawn(scene *scenes.Scene, e Edit) (*scenes.Scene, error) {
	var c scenes.Command
	if err := json.Unmarshal([]byte(e.Value), &c); err != nil || c.Spawn == nil {
		return nil, errDamagedState
	}
	scene, _, err := scene.Spawn(*c.Spawn)
	return scene, err
}
