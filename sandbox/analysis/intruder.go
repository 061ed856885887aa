package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai/faction"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/watch"
	"sightline/scenes"
)

// Intruder returns the object with an id. With no id it returns the object
// tagged player, or else the first with a team, a shape and no sensors that an
// agent has for an enemy; that may be nil.
func Intruder(scene *scenes.Scene, id string) (*scenes.Object, error) {
	if id != "" {
		return object(scene, id)
	}
	if o := tagged(scene, "player"); o != nil {
		return o, nil
	}
	var teams []string // that have agents
	for _, o := range scene.Objects {
		if o.IsAgent() && !slices.Contains(teams, o.Team) {
			teams = append(teams, o.Team)
		}
	}
	for _, o := range scene.Objects {
		hunts := func(team string) bool { return scene.Factions().Between(team, o.Team) == faction.Hostile }
		if !o.IsAgent() && len(o.Parts) > 0 && !slices.Contains(teams, o.Team) && slices.ContainsFunc(teams, hunts) {
			return o, nil
		}
	}
	return nil, nil
}

func tagged(scene *scenes.Scene, tag string) *scenes.Object {
	if i := slices.IndexFunc(scene.Objects, func(o *scenes.Object) bool { return slices.Contains(o.Tags, tag) }); i >= 0 {
		return scene.Objects[i]
	}
	return nil
}

func object(scene *scenes.Scene, id string) (*scenes.Object, error) {
	if i, ok := scene.Index(id); ok {
		return scene.Objects[i], nil
	}
	var ids []string
	for _, o := range scene.Objects {
		ids = append(ids, o.ID)
	}
	return nil, fmt.Errorf("there is no object %q%s", id, setting.Suggest(id, ids))
}

// sensing refuses a scene with sensors that cannot run, which would pass for blind.
func sensing(scene *scenes.Scene) error {
	if len(scene.Absent) == 0 {
		return nil
	}
	return fmt.Errorf("these sensors cannot run here: %s; the scripts in a recording run only when it is trusted (--trust)", strings.Join(scene.Absent, ", "))
}

// standIn returns an intruder for a scene that has none: a person on the layer
// character, or else on the last layer, who is every team's enemy.
func standIn(scene *scenes.Scene) *scenes.Object {
	o := setting.Defaults[scenes.Object]()
	layer := slices.Index(scene.Layers, "character")
	if layer < 0 {
		layer = len(scene.Layers) - 1
	}
	o.Team, o.Tags, o.Layer = "\x00intruders", []string{"player"}, physics2d.Layer(layer)
	o.Parts = []physics2d.Collider{{Shape: geom.NewCircle(0.4), Layer: o.Layer}}
	return &o
}

// directs reports whether a line of the script moves an object, or is its doing.
func directs(c scenes.Command, id string) bool {
	placed := slices.ContainsFunc(c.Set, func(n setting.Named[setting.Value]) bool {
		rest, own := strings.CutPrefix(n.Name, id+".")
		name, _, _ := strings.Cut(rest, ".")
		return own && slices.Contains([]string{"at", "facing", "path", "present", "stance"}, name)
	})
	if action := cmp.Or(c.Attack, c.TakeDown, c.Drag); action != nil {
		return action.Object == id || action.Target == id
	}
	return placed || c.Drop == id || c.Jump == id || c.DropThrough == id || (c.Push != nil && c.Push.Object == id) ||
		(c.Taunt != nil && c.Taunt.Source == id) || (c.Heal != nil && c.Heal.Source == id) ||
		c.Respawn == id || c.Remove == id || c.Release == id ||
		(c.Noise != nil && c.Noise.Source == id) || (c.Teleport != nil && c.Teleport.Object == id) ||
		(c.Damage != nil && (c.Damage.Source == id || c.Damage.Object == id)) || (c.Drive != nil && c.Drive.Object == id) ||
		(c.Stance != nil && c.Stance.Object == id) || (c.Throw != nil && c.Throw.Object == id)
}

// scriptWithout returns the scene's script less the lines that direct an
// object, and with others added.
func scriptWithout(scene *scenes.Scene, id string, more ...scenes.Line) setting.Value {
	var lines []setting.Value
	for _, line := range scene.Script {
		if !directs(line.Command, id) {
			lines = append(lines, line.Value())
		}
	}
	for _, line := range more {
		lines = append(lines, line.Value())
	}
	return setting.ListValue(lines...)
}

type changes = setting.Map[setting.Value]

func changed(scene *scenes.Scene, set changes) (*scenes.Scene, error) {
	for _, c := range set {
		var err error
		if scene, err = scene.Set(c.Name, c.Value); err != nil {
			return nil, err
		}
	}
	return scene, nil
}

// undisturbed returns the scene as it plays when the intruder never comes.
func undisturbed(scene *scenes.Scene, intruder *scenes.Object) (*scenes.Scene, error) {
	if intruder.ID == "" {
		return scene, nil
	}
	return changed(scene, changes{
		{Name: intruder.ID + ".present", Value: setting.BoolValue(false)},
		{Name: "script", Value: scriptWithout(scene, intruder.ID)},
	})
}

// playTo steps a world up to a tick, unless it is cancelled first.
func playTo(ctx context.Context, w *sandbox.World, tick int) error {
	for w.Tick() < tick && ctx.Err() == nil {
		w.Step()
	}
	return ctx.Err()
}

// stations returns the places where an object is, and where it is told to go.
func stations(o sandbox.Object) []geom.Vec {
	places := []geom.Vec{o.At}
	if o.Spec.Patrol != nil {
		for _, stop := range o.Spec.Patrol.Points {
			places = append(places, stop.At)
		}
	}
	for _, p := range o.Spec.Path {
		places = append(places, geom.V(p.X, p.Y))
	}
	return places
}

// extent returns the area round a frame's objects and routes.
func extent(f sandbox.Frame) geom.Rect {
	var area geom.Rect
	first := true
	for o := range f.Objects() {
		if first {
			area, first = geom.Around(o.At, 0), false
		}
		if f.Physics().Has(o.Body) {
			area = area.Union(f.Physics().Bounds(o.Body))
		}
		for _, at := range stations(o) {
			area = area.Include(at)
		}
	}
	return area
}

// watchedExtent adds to the extent whatever watchers can reach from their
// stations. That is nothing in a level that has walls all round.
func watchedExtent(f sandbox.Frame, query watch.Query, stance stealth.Stance) geom.Rect {
	const farthest, most = 100, 64 // metres; stations of one agent
	area := extent(f)
	inside := area
	var rim []geom.Vec
	for _, w := range query.AppendWatchers(nil, f) {
		reach, places := min(w.Config.Reach, farthest), stations(w.Agent)
		if w.Config.Listens() {
			reach = min(reach, query.Intruder.Stances.Of(stance).Footsteps)
		}
		for i := 0; i < len(places); i += 1 + len(places)/most {
			if disc := geom.Around(places[i], reach); inside.Holds(disc) {
				continue
			}
			rim = f.Physics().AppendFan(rim[:0], places[i], 0, 360, reach, 0.01,
				physics2d.Filter{WallsOnly: true, Height: math.MaxFloat64, Skip: [2]physics2d.BodyID{w.Agent.Body}})
			for _, p := range rim {
				area = area.Include(p)
			}
		}
	}
	return area
}
