package excerpt

import (
	"maps"
	"slices"
	"strings"

	"sightline/ai/event"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// role is one object of the excerpt.
type role struct {
	spec  *scenes.Object
	parts map[int]bool // the colliders that matter; nil for all
	first sandbox.State
	track []geom.Pose // for each tick

	spawnedIn *scenes.Scene // the scene as it was then, if it is spawned after the start
}

// manyParts is how many colliders an object may have before only those that
// matter are kept, as for the merged walls of a level.
const manyParts = 12

// cast adds an object, named as OBJECT or OBJECT/PART, and all that its settings name.
func (t *taking) cast(name string) {
	id, _, _ := strings.Cut(name, "/")
	i, ok := t.final.Index(id)
	if !ok {
		return
	}
	spec := t.final.Objects[i]
	who := sensor.Identity{ID: id, Parts: spec.PartIDs}
	for part := range spec.Parts {
		if name == id || who.PartID(part) == name {
			t.castPart(spec, part)
		}
	}
	t.castPart(spec, -1)
}

// castOwner adds the object or archetype that a setting's path starts with.
func (t *taking) castOwner(path string) {
	root, _ := Split(t.final, path)
	if name, ok := strings.CutPrefix(root, "archetypes."); ok {
		t.archetypes[name] = true
	} else {
		t.cast(root)
	}
}

// castNamed adds every object that a value names.
func (t *taking) castNamed(v setting.Value) {
	rename(v, func(text string) string {
		t.cast(text)
		return text
	})
}

func (t *taking) castPart(spec *scenes.Object, part int) {
	r := t.roles[spec.ID]
	if r == nil {
		r = &role{spec: spec}
		t.roles[spec.ID] = r
		if len(spec.Parts) > manyParts && !spec.IsAgent() {
			r.parts = map[int]bool{}
		}
		if spec.Party != nil {
			t.cast(spec.Party.Leader)
		}
		for _, s := range spec.Sensors {
			t.castNamed(s.Value)
		}
	}
	if r.parts != nil && part >= 0 {
		r.parts[part] = true
	}
}

// informing are the events whose target and source bear on the mind of whomever they happen to.
var informing = []scenes.EventKind{scenes.AlertChanged, scenes.Told, scenes.Damaged, scenes.TargetChanged, event.Noticed, event.Taunted, event.Healed}

// castInformers adds whoever alerts, hurts, heals, taunts or tells the cast, and the evidence that they notice.
func (t *taking) castInformers() {
	t.eachEvent(func(e sandbox.Event) {
		if e.Kind == event.Healed && t.roles[e.Source] != nil {
			t.cast(e.Object)
		}
		if t.roles[e.Object] != nil && slices.Contains(informing, e.Kind) {
			t.cast(e.Target)
			t.cast(e.Source)
		}
	})
}

func (t *taking) eachEvent(visit func(sandbox.Event)) {
	const page = 300
	var events []sandbox.Event
	for _, r := range t.runs() {
		for from := t.start; from <= t.To; from += page {
			events = r.AppendEvents(events[:0], from, min(from+page-1, t.To))
			for _, e := range events {
				visit(e)
			}
		}
	}
}

// survey adds the objects that the scope takes in.
func (t *taking) survey() error {
	if t.Scope == All {
		for _, o := range t.final.Objects {
			t.cast(o.ID)
		}
		return nil
	}
	const every = 6 // ticks
	cast := slices.Sorted(maps.Keys(t.roles))
	for tick := t.start; tick < t.To+every; tick += every {
		frames, err := t.seekAll(min(tick, t.To))
		if err != nil {
			return err
		}
		for _, f := range frames {
			t.castNear(f, cast)
		}
	}
	return nil
}

// castNear adds what is near the agents of a cast on one frame.
func (t *taking) castNear(f sandbox.Frame, cast []string) {
	for _, id := range cast {
		agent, ok := f.Find(id)
		if !ok || !agent.Spec.IsAgent() {
			continue
		}
		for _, part := range t.near(f, agent, cast) {
			o, _ := f.Object(part.Body)
			_, inRun := t.final.Index(o.Spec.ID)
			if inRun && (t.Scope == Around || (!o.Spec.IsAgent() && o.Spec.Team == "")) {
				t.castPart(o.Spec, int(part.Index))
			}
		}
	}
}

// near returns the colliders that may bear on what an agent senses of the cast.
func (t *taking) near(f sandbox.Frame, agent sandbox.Object, cast []string) (parts []physics2d.Part) {
	const unknownReach, clearance = 30, 0.3 // metres
	everything, reach := physics2d.Filter{Mask: physics2d.AllLayers}, 0.0
	for _, config := range agent.Spec.Rig.Sensors {
		reach = max(reach, config.Reach)
		if config.Reach == 0 {
			reach = max(reach, unknownReach)
		}
	}
	if t.Scope == Around {
		parts = f.Physics().AppendInRect(nil, geom.Around(agent.At, reach), everything)
	}
	for _, id := range cast {
		other, ok := f.Find(id)
		if !ok {
			continue
		}
		way := other.At.Sub(agent.At)
		if other.Spec.Team == "" && other.Spec.BodyKind() == scenes.Static || way.IsZero() {
			continue
		}
		line := physics2d.Cast{From: agent.At, Dir: way.Unit(), Length: min(way.Len(), reach), Shape: geom.NewCircle(other.Spec.Radius() + clearance)}
		for _, hit := range f.Physics().AppendHits(nil, line, everything) {
			parts = append(parts, hit.Part)
		}
		// A hiding place need not be on any layer.
		for o := range f.Objects() {
			if o.Spec.Hides != nil && o.At.Dist(other.At) <= o.Spec.Radius() {
				parts = append(parts, physics2d.Part{Body: o.Body, Index: -1})
			}
		}
	}
	return parts
}

// colliders writes the parts of a role that matter, under the names that they had.
func (t *taking) colliders(r *role) setting.Value {
	who := sensor.Identity{ID: r.spec.ID, Parts: r.spec.PartIDs}
	var list []setting.Value
	for _, i := range slices.Sorted(maps.Keys(r.parts)) {
		if i >= len(r.spec.Parts) {
			break // an edit adds it later
		}
		part := r.spec.Parts[i]
		_, name, _ := strings.Cut(who.PartID(i), "/")
		c := scenes.Collider{ID: name, At: part.Offset.At, Facing: part.Offset.Facing, Shape: part.Shape, Layer: part.Layer, Height: part.Height}
		c.OneWay, c.Ladder = part.OneWay, part.Ladder
		list = append(list, setting.Encode(setting.Of[scenes.Collider](), &c, setting.Names{Layers: t.scene.Layers}))
	}
	return setting.ListValue(list...)
}
