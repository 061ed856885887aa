package level

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"sightline/scenes/level/internal/tilemap"
	"sightline/scenes/level/internal/walls"
)

// Report says how a level was read.
type Report struct {
	Matches   []Match  `json:"matches"`   // empty when no wall was found
	Colliders int      `json:"colliders"` // of the walls, after merging
	Actors    []Actor  `json:"actors"`
	Layers    []Layer  `json:"layers"`   // back to front
	Levels    []string `json:"levels"`   // all that an LDtk project has
	Warnings  []string `json:"warnings"` // what was left out or guessed
}

// Match says that a rule made some cells or objects of a layer walls.
type Match struct {
	Rule  string `json:"rule"`
	Layer string `json:"layer"`
	Count int    `json:"count"`
}

// Actor is an object of the level that became an object of the scene.
type Actor struct {
	ID        string `json:"id"`
	Archetype string `json:"archetype"`
	Patrol    int    `json:"patrol"` // the number of points
}

// Layer is a layer of the level.
type Layer struct {
	Path   string   `json:"path"`  // its groups, or its LDtk level, then its name; Link.Walls takes this
	Kind   string   `json:"kind"`  // tiles, intgrid, objects or image
	Count  int      `json:"count"` // cells that are not empty, or objects
	Hidden bool     `json:"hidden"`
	Values []string `json:"values,omitempty"` // of an IntGrid; Link.Walls takes PATH:VALUE
}

// LayerList is a table of the layers, one an indented line.
func (r Report) LayerList() string {
	if len(r.Layers) == 0 {
		return "  (none)"
	}
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, l := range r.Layers {
		fmt.Fprintf(table, "  %q\t%s", l.Path, l.Kind)
		if l.Kind != string(tilemap.ImageLayer) {
			fmt.Fprintf(table, ": %d", l.Count)
		}
		if len(l.Values) > 0 {
			fmt.Fprintf(table, " (%s)", strings.Join(l.Values, ", "))
		}
		if l.Hidden {
			fmt.Fprint(table, ", hidden")
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // a strings.Builder takes everything
	return strings.TrimSuffix(b.String(), "\n")
}

func (l *Level) report() Report {
	r := Report{
		Matches: []Match{}, Actors: []Actor{}, Layers: listLayers(l.m), Levels: append([]string{}, l.m.Levels...),
		Warnings: append([]string{}, slices.Concat(l.files.Notes, l.m.Notes, l.walls.Notes)...),
	}
	for _, m := range l.walls.Matches {
		r.Matches = append(r.Matches, Match{m.Rule, m.Layer.Path(), m.Count})
	}
	for _, s := range l.walls.Sets() {
		r.Colliders += s.Len()
	}
	return r
}

func listLayers(m *tilemap.Map) []Layer {
	layers := []Layer{}
	for _, l := range m.Layers {
		count := len(l.Objects)
		if l.Kind == tilemap.TileLayer || l.Kind == tilemap.ImageLayer {
			count = len(l.Sprites)
		}
		for range l.Cells() {
			count++
		}
		layers = append(layers, Layer{l.Path(), string(l.Kind), count, l.Hidden, walls.Values(m, l)})
	}
	return layers
}
