package stage

import (
	"reflect"
	"slices"

	"sightline/ai/agent"
	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/scenes"
)

// Tune is [Stage.Become] for an edit during play that changes one object and nothing else. It visits the others only
// if that object's role has changed, so to tune each of a crowd takes time in proportion to their number.
func (s *Stage) Tune(scene *scenes.Scene, o *Object, edited func(o *Object, was *scenes.Object)) {
	before := roleOf(o)
	s.Scene = scene
	s.adopt(o, scene.Objects[o.Body-1], edited)
	if !reflect.DeepEqual(before, roleOf(o)) {
		s.Regroup()
	}
	s.Squad.Settle()
}

// role is all of an object that [Stage.Regroup] may depend on.
type role struct {
	kind                         physics2d.BodyKind
	hasRig, hasSensors, listens  bool
	moves, patrols, pans, shouts bool
	// settings lacks those that it is known not to depend on, so a new setting counts until roleOf names it.
	settings agent.Settings
}

func roleOf(o *Object) *role {
	r := &role{kind: o.Kind, settings: o.Settings}
	t, none := &r.settings, agent.Settings{}
	if t.Rig != nil {
		r.hasRig, r.hasSensors, r.listens = true, len(t.Rig.Sensors) > 0, slices.ContainsFunc(t.Rig.Sensors, (*sensor.Config).Listens)
	}
	r.moves, r.patrols, r.pans, r.shouts = t.Speed > 0, t.Patrol != nil, t.Pan != nil, t.Shout != nil
	t.Rig, t.Speed, t.Patrol, t.Pan, t.Shout = nil, 0, nil, nil, nil
	t.TurnSpeed, t.Health, t.ThreatFactor, t.Team, t.Tags, t.Properties = 0, 0, 0, "", nil, nil
	t.Alert, t.Memory, t.Threat, t.Attack = none.Alert, none.Memory, none.Threat, none.Attack
	t.Stance, t.Stances, t.Stealth = none.Stance, none.Stances, none.Stealth
	t.Behavior = none.Behavior
	t.Behavior.Reaction = o.Settings.Behavior.Reaction
	return r
}
