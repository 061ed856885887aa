package level

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"sightline/scenes/level/internal/actors"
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

	Lights         []string  `json:"lights"` // their ids
	Settings       []Setting `json:"settings"`
	Skipped        []Skipped `json:"skipped"`
	PixelsPerMetre float64   `json:"pixels_per_metre"`
	View           string    `json:"view,omitempty"` // SideView, or empty
}

// Setting counts the custom properties that became one setting.
type Setting struct {
	Path  string `json:"path"`
	Count int    `json:"count"`
}

// Skipped counts the objects or cells of one class that became nothing.
type Skipped struct {
	Class string `json:"class"` // or else their name, or their layer's; Link.Archetypes and Link.Layers take this
	Kind  string `json:"kind"`  // objects or cells
	Count int    `json:"count"`
}

func (r *Report) countSettings(prefix string, paths []string) {
	for _, path := range paths {
		i := slices.IndexFunc(r.Settings, func(s Setting) bool { return s.Path == prefix+path })
		if i < 0 {
			i, r.Settings = len(r.Settings), append(r.Settings, Setting{Path: prefix + path})
		}
		r.Settings[i].Count++
	}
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

func (l *Level) report(skipped []*actors.Actor) Report {
	r := Report{
		Matches: []Match{}, Actors: []Actor{}, Layers: listLayers(l.m), Levels: append([]string{}, l.m.Levels...),
		Warnings: append([]string{}, slices.Concat(l.files.Notes, l.m.Notes, l.walls.Notes, l.cast.Warnings)...),
		Lights:   []string{}, Settings: []Setting{}, Skipped: l.countSkipped(skipped), PixelsPerMetre: l.m.Unit,
	}
	if l.m.Side {
		r.View = SideView
	}
	for _, m := range l.walls.Matches {
		r.Matches = append(r.Matches, Match{m.Rule, m.Layer.Path(), m.Count})
	}
	for _, s := range l.walls.Sets() {
		r.Colliders += s.Len()
	}
	return r
}

// countSkipped lists the classes of objects and then of cells, each in the order met.
func (l *Level) countSkipped(objects []*actors.Actor) []Skipped {
	all, places := []Skipped{}, map[Skipped]int{}
	add := func(class, kind string, count int) {
		key := Skipped{Class: strings.ToLower(class), Kind: kind}
		if _, ok := places[key]; !ok {
			places[key] = len(all)
			all = append(all, Skipped{Class: class, Kind: kind})
		}
		all[places[key]].Count += count
	}
	for _, a := range objects {
		add(cmp.Or(a.Object.Class, a.Object.Name, a.Layer.Name), "objects", 1)
	}
	for _, s := range l.walls.Skipped {
		add(s.Name, "cells", s.Count)
	}
	return all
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
