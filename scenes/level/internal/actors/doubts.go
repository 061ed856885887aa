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

// doubtMapping warns of each name in the mapping that nothing in the level has.
func (c *Cast) doubtMapping(m *tilemap.Map, mapping setting.Map[string]) {
	if len(mapping) == 0 {
		return
	}
	names := map[string]bool{}
	for _, l := range m.Layers {
		for i := range l.Objects {
			for _, name := range [...]string{l.Name, l.Objects[i].Name, l.Objects[i].Class} {
				names[strings.ToLower(name)] = true
			}
		}
	}
	known := slices.Sorted(maps.Keys(names))
	for _, e := range mapping {
		// The mapping for guard also applies to patrols that nobody walks.
		if name := strings.ToLower(e.Name); !names[name] && name != Guard && len(c.Warnings) < mostDoubts {
			c.doubt("no object has the class, name or layer %.60q%s, so none gets the archetype %s from it", e.Name, setting.Suggest(name, known), e.Value)
		}
	}
}

// doubtProperties warns of the characters' properties that could not be used.
func (c *Cast) doubtProperties() {
	for _, a := range c.Actors {
		if a.Archetype == Door {
			continue
		}
		o := a.Object
		if text, _ := o.Property("facing"); text != "" {
			if _, ok := readFacing(text, true); !ok {
				c.doubt("object %s has the facing %.60q, which is neither degrees nor a direction such as left or north", o.ID, text)
			}
		}
		for _, name := range [...]string{"patrol", "route"} {
			text, _ := o.Property(name)
			if _, isFlag := tilemap.Truth(text); text != "" && !isFlag && len(a.Route) < 2 {
				c.doubt("object %s has the %s %.60q, but no line has that name, so it stands still", o.ID, name, text)
			}
		}
	}
}
