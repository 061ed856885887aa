package level

import (
	"slices"

	"sightline/ai/setting"
	"sightline/scenes/level/internal/actors"
	"sightline/scenes/level/internal/tilemap"
)

var (
	// characters and scenery are the archetypes that a level brings along when the scene has none of that name.
	characters = []string{actors.Player, actors.Guard, actors.Enemy, actors.NPC, actors.Door}
	scenery    = []string{string(tilemap.Glass), string(tilemap.Cover), string(tilemap.Hiding)}
	builtIn    = slices.Concat(characters, scenery, []string{string(tilemap.Camera)})
)

// targets is [Report.Targets] from above: the scene's archetypes, the built-in ones, and light, which gives lights.
func targets(archetypes setting.Value) (all, outlined []string) {
	h := hostOf(archetypes)
	all = slices.Clone(h.own)
	for _, name := range append(slices.Clone(builtIn), string(tilemap.Light)) {
		if !slices.Contains(h.own, name) {
			all = append(all, name)
		}
	}
	return all, h.outlined
}

// Targets lists what [Link.Archetypes] can map objects to in a scene with these archetypes, and which of those cells
// can be mapped to as well. A side view also has ladders and one-way platforms.
func (r Report) Targets(archetypes setting.Value) (all, outlined []string) {
	all, outlined = targets(archetypes)
	for _, name := range sideScenery {
		if r.View == SideView && !slices.Contains(all, name) {
			all, outlined = append(all, name), append(outlined, name)
		}
	}
	return all, outlined
}

// host is what a level must know of the archetypes of the scene that it joins.
type host struct {
	own      []string // less the built-in characters
	outlined []string // those whose objects take their outline from the level
}

func hostOf(archetypes setting.Value) host {
	var h host
	for _, e := range archetypes.Map {
		if !slices.Contains(characters, e.Key) {
			h.own = append(h.own, e.Key)
		}
		if !slices.Contains(scenery, e.Key) && takesOutline(archetypes, e.Value) {
			h.outlined = append(h.outlined, e.Key)
		}
	}
	// Where the scene defines these, their shape is only for an object that the level gives as a point.
	h.outlined = append(h.outlined, scenery...)
	return h
}

// takesOutline reports whether an archetype is a door, a hiding place, a ladder, a one-way platform, or something that
// stands in the way but has no shape of its own.
func takesOutline(archetypes, a setting.Value) bool {
	const deepest = 100
	says := map[string]bool{}
	for n := 0; n < deepest && a.Form == setting.IsMap; n++ {
		for _, e := range a.Map {
			says[e.Key] = true
		}
		a, _ = archetypes.Get(wordAt(a, "extend"))
	}
	switch {
	case says["sensors"] || says["speed"]:
		return false
	case says["door"] || says["hides"] || says["ladder"] || says["one_way"]:
		return true
	}
	return (says["layer"] || says["height"] || says["solid"]) && !says["shape"] && !says["colliders"] && !says["tiles"]
}

func named(archetypes []string) setting.Value {
	var f fields
	for _, name := range archetypes {
		f.add(name, setting.Value{})
	}
	return f.value()
}
