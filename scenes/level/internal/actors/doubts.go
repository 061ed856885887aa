package actors

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes/level/internal/tilemap"
)

// mostDoubts keeps one mistake in a template from giving a warning for each of a thousand objects.
const mostDoubts = 10

func (c *Cast) doubt(format string, args ...any) {
	if len(c.Warnings) < mostDoubts {
		c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
	}
}

// DoubtMapping warns of each name in a mapping, to an archetype or a layer, that nothing in the level has.
func (c *Cast) DoubtMapping(m *tilemap.Map, mapping setting.Map[string], to string) {
	if len(mapping) == 0 {
		return
	}
	names := map[string]bool{}
	add := func(all ...string) {
		for _, name := range all {
			names[strings.ToLower(name)] = true
		}
	}
	for _, l := range m.Layers {
		add(l.Name)
		for i := range l.Objects {
			add(l.Objects[i].Name, l.Objects[i].Class)
		}
	}
	for _, t := range m.Tiles {
		if t != nil {
			add(t.Names()...)
		}
	}
	known := slices.Sorted(maps.Keys(names))
	for _, e := range mapping {
		// The mapping for guard also applies to patrols that nobody walks.
		if name := strings.ToLower(e.Name); !names[name] && name != Guard && len(c.Warnings) < mostDoubts {
			c.doubt("no object has the class, name or layer %.60q%s, so none gets the %s %s from it", e.Name, setting.Suggest(name, known), to, e.Value)
		}
	}
}

// doubtSkipped warns of the objects that are left out although they name an archetype.
func (c *Cast) doubtSkipped(skipped []*Actor) {
	for _, a := range skipped {
		p, _ := a.Object.Find("archetype")
		if p.Type == tilemap.Ordinal {
			c.doubtProperty(a, p, false)
		} else if p.Value != "" && c.mapped.Of(a.Object.Name, a.Object.Class) != None {
			c.doubt("object %s is left out, since the scene has no archetype %.60q", a.Object.ID, p.Value)
		}
	}
}

// doubtProperties warns of the characters' properties that could not be used.
func (c *Cast) doubtProperties(lines []*Actor) {
	isLine := map[string]bool{}
	for _, line := range lines {
		isLine[line.Object.ID] = true
	}
	for _, a := range c.Actors {
		for _, p := range a.Object.InForce() {
			if !a.Outlined && len(c.Warnings) < mostDoubts {
				c.doubtProperty(a, p, isLine[p.Value])
			}
		}
	}
}

// KeepProject is the advice for what only a Tiled project knows.
const KeepProject = "keep the .tiled-project file in the map's folder or above it"

func (c *Cast) doubtProperty(a *Actor, p tilemap.Property, mayBeLine bool) {
	id, name := a.Object.ID, strings.ToLower(strings.TrimSpace(p.Name))
	_, isFlag := tilemap.Truth(p.Value)
	_, isFacing := readFacing(p.Value, true)
	idle := len(a.Route) < 2
	switch {
	case p.Type == tilemap.Ordinal && (name == "facing" || name == "direction" || name == "archetype"):
		c.doubt("the %s of object %s is value %s of an enum, whose name is not in the map; %s, or save the enum as a string", name, id, p.Value, KeepProject)
	case name == "facing" && p.Value != "" && !isFacing:
		c.doubt("object %s has the facing %.60q, which is neither degrees nor a direction such as left or north", id, p.Value)
	case idle && p.Type == tilemap.Untyped && p.Within != "" && mayBeLine:
		c.doubt("object %s stands still: JSON does not say whether its %s is the number %s or the line with that id; %s, or call the member patrol",
			id, p.Path(), p.Value, KeepProject)
	case !idle || name != "patrol" && name != "route":
	case p.Type == tilemap.Ref && p.Value != "" || len(p.Items) > 0:
		c.doubt("the %s of object %s leads to no line or point of the level, so it stands still", name, id)
	case p.Value != "" && !isFlag:
		c.doubt("object %s has the %s %.60q, but no line has that name, so it stands still", id, name, p.Value)
	}
}
