package roster

import (
	"slices"

	"sightline/ai/sensor"
	"sightline/scenes"
)

// IsTrigger reports whether an object stays where it is, and has only sensors that neither see nor raise an alert.
func IsTrigger(o *scenes.Object) bool {
	alerts := func(s *sensor.Config) bool { return s.Alerts != nil || s.Kind.Name == "optical" }
	return o.IsAgent() && o.Door == nil && (len(o.Parts) == 0 || !o.Solid || o.BodyKind() == scenes.Static) && !slices.ContainsFunc(o.Rig.Sensors, alerts)
}

// WithoutTriggers returns the table less its triggers, unless it has no other rows.
func (t *Table) WithoutTriggers() *Table {
	others := *t
	others.IDs = slices.DeleteFunc(slices.Clone(t.IDs), func(id string) bool {
		i, _ := t.scene.Index(id)
		return IsTrigger(t.scene.Objects[i])
	})
	if len(others.IDs) == 0 {
		return t
	}
	return &others
}
