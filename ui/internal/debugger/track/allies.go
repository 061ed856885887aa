package track

import (
	"cmp"
	"slices"
	"strings"

	"sightline/ai/event"
	"sightline/ai/faction"
	"sightline/ai/setting"
	"sightline/sandbox"
	"sightline/scenes"
)

// HideAllies sets whether allies who sense each other are left out of the marks, and of what a Filter lists.
func (l *Log) HideAllies(hide bool) {
	if hide == l.hideAllies {
		return
	}
	l.hideAllies, l.Marks = hide, nil
	for i := range l.Lanes {
		l.Lanes[i].Marks, l.Lanes[i].interest = nil, quiet
	}
	for i := range l.entries {
		l.mark(int32(i))
	}
}

// Allied returns how many events are of allies who sense each other.
func (l *Log) Allied() int { return l.allied }

// betweenAllies reports whether an event is an agent sensing a friend, by their sides at that time.
func (l *Log) betweenAllies(e *sandbox.Event) bool {
	switch e.Kind {
	case scenes.Detected, scenes.Lost, scenes.Obstructed, scenes.Cleared, scenes.Heard:
	default:
		return false
	}
	if l.sidesChange && l.seek(e.Tick) {
		l.scene = l.player.Frame().Scene()
	}
	other, _, _ := strings.Cut(cmp.Or(e.Target, e.Source), "/")
	i, knowsOne := l.scene.Index(e.Object)
	k, knowsOther := l.scene.Index(other)
	return knowsOne && knowsOther && l.scene.Attitude(l.scene.Objects[i], l.scene.Objects[k]) == faction.Friendly
}

// watchSides notes a command that may change whose side an object is on.
func (l *Log) watchSides(c scenes.Command) {
	l.sidesChange = l.sidesChange || slices.ContainsFunc(c.Set, func(set setting.Named[setting.Value]) bool {
		return slices.ContainsFunc(strings.Split(set.Name, "."), func(step string) bool {
			return step == "team" || step == "archetype" || step == "extend" || step == "attitudes"
		})
	})
}

// interest is how much has happened to an agent.
type interest uint8

const (
	quiet   interest = iota
	touched          // it has sensed or done something
	roused           // its tier or its health has changed
)

func interestOf(kind scenes.EventKind) interest {
	switch kind {
	case scenes.AlertChanged, scenes.Damaged, scenes.Died, scenes.SensorFailed, event.Fell:
		return roused
	case scenes.NoiseMade, event.Balked: // whoever walks makes them
		return quiet
	}
	return touched
}

// Ordered returns the lanes, with those first to which the most has happened, and otherwise in their own order.
// Triggers come after all the rest.
func (l *Log) Ordered() []*Lane {
	lanes := make([]*Lane, 0, len(l.Lanes))
	for _, trigger := range []bool{false, true} {
		for _, level := range []interest{roused, touched, quiet} {
			for i := range l.Lanes {
				if lane := &l.Lanes[i]; lane.interest == level && lane.trigger == trigger {
					lanes = append(lanes, lane)
				}
			}
		}
	}
	return lanes
}
