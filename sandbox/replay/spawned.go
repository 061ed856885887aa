package replay

import (
	"strings"

	"sightline/ai/event"
	"sightline/ai/setting"
	"sightline/scenes"
)

// Earliest returns the first tick from which some settings can be changed. That is 0,
// unless one is of an object that the run spawns; then it is the tick after that spawn.
func (r *Recording) Earliest(set setting.Map[setting.Value]) (tick int) {
	const page = 600 // ticks
	awaited := map[string]bool{}
	for _, path := range set.Names() {
		if _, err := r.scene.Lookup(path); err != nil {
			id, _, _ := strings.Cut(strings.TrimPrefix(path, "objects."), ".")
			if _, known := r.scene.Index(id); !known {
				awaited[id] = true
			}
		}
	}
	for from := r.first; from <= r.Last() && len(awaited) > 0; from += page {
		for _, e := range r.AppendEvents(nil, from, from+page-1) {
			if e.Kind == event.Spawned && awaited[e.Object] {
				delete(awaited, e.Object)
				tick = e.Tick + 1
			}
		}
	}
	return tick
}

// withoutSpawned returns the change less its settings of objects that a scene has yet to spawn.
func (c Change) withoutSpawned(scene *scenes.Scene) Change {
	all := c.Set
	c.Set = nil
	for _, entry := range all {
		if id, _, _ := strings.Cut(strings.TrimPrefix(entry.Name, "objects."), "."); !scene.MaySpawn(id) {
			c.Set = append(c.Set, entry)
		}
	}
	return c
}
