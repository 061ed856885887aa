package track

// This file keeps the many small events of a side view from hiding the rest.

import (
	"sort"

	"sightline/ai/event"
	"sightline/sandbox"
	"sightline/scenes"
)

// Flight is a time in the air, by the indexes in the Log of the events that start and end it.
type Flight struct{ Start, Landing int32 }

func (lane *Lane) noteFlight(e *sandbox.Event, index int32) {
	last := len(lane.Flights) - 1
	switch e.Kind {
	case event.Jumped, event.Fell, event.Landed, scenes.Removed, scenes.Respawned:
		if last >= 0 && lane.Flights[last].Landing == 0 {
			lane.Flights[last].Landing = index
		}
	}
	if e.Kind == event.Jumped || e.Kind == event.Fell {
		lane.Flights = append(lane.Flights, Flight{Start: index})
	}
}

// FlightAt returns the index of a lane's first flight that has not ended before a tick.
func (l *Log) FlightAt(lane *Lane, tick int) int {
	return sort.Search(len(lane.Flights), func(i int) bool {
		return lane.Flights[i].Landing == 0 || l.Tick(lane.Flights[i].Landing) >= tick
	})
}

// isProbing reports whether an event is of a footing probe that finds or loses something, as one does all the time.
func (l *Log) isProbing(e *sandbox.Event) bool {
	if l.scene.View != scenes.SideView || e.Kind != scenes.Detected && e.Kind != scenes.Lost {
		return false
	}
	i, ok := l.scene.Index(e.Object)
	if !ok {
		return false
	}
	footing := l.scene.Objects[i].Footing
	return footing != nil && (e.Sensor == footing.Ledge || e.Sensor == footing.Wall)
}

// isFootwork reports whether an event is too ordinary for a mark: that, or a fall that is no agent's or was meant.
// One who has no footing plans each edge that he walks off.
func (l *Log) isFootwork(x *entry) bool {
	const object, cause = 0, 6
	if x.kind != event.Fell {
		return x.probing
	}
	i, ok := l.scene.Index(l.texts[x.words[object]])
	if !ok || !l.scene.Objects[i].IsAgent() {
		return true
	}
	how := l.texts[x.words[cause]]
	return how == event.DroppedThrough || how == event.WalkedOff && l.scene.Objects[i].Footing == nil
}
