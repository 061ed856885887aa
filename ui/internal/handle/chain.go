package handle

import (
	"fmt"
	"slices"

	"sightline/ai/behavior"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/model"
)

// chain is a list of points that can be moved, added and removed.
type chain struct {
	name, title string
	look        Look
	points      []geom.Vec
	closed      bool
	least       int // points that must stay
	// settle, if set, moves a snapped point on to where it belongs.
	settle func(geom.Vec) geom.Vec
	// put moves the point at an index, or inserts one there.
	put    func(i int, at geom.Vec, insert bool) Change
	remove func(i int) Change
}

func (c chain) text(i int, at geom.Vec) string {
	return fmt.Sprintf("%s %d  %s", c.title, i+1, Pair(at))
}

func (c chain) snap(to geom.Vec, s Snap) geom.Vec {
	if c.settle == nil || s.Free {
		return s.Point(to)
	}
	return c.settle(s.Point(to))
}

// put returns a copy of a list with an item replaced or inserted.
func put[T any](list []T, i int, item T, insert bool) []T {
	if insert {
		return slices.Insert(slices.Clone(list), i, item)
	}
	return slices.Replace(slices.Clone(list), i, i+1, item)
}

func (m *maker) chain(c chain) {
	const many = 40 // beyond which crowded points show only on zooming in
	last := -1
	for i, at := range c.points {
		if len(c.points) > many && (!m.visible.Contains(at) || last >= 0 && at.Dist(c.points[last])*m.zoom < Gap) {
			continue
		}
		last = i
		m.add(Handle{Name: fmt.Sprint(c.name, ".", i), Text: c.text(i, at), Look: c.look, From: m.At, Places: []geom.Vec{at}, Minor: len(c.points) > many,
			Drag: func(to geom.Vec, s Snap) Change { return c.put(i, c.snap(to, s), false) },
			Remove: func() Change {
				if len(c.points) <= c.least {
					return Change{Text: fmt.Sprintf("It needs at least %d points", c.least)}
				}
				return c.remove(i)
			}})
		next := c.points[(i+1)%len(c.points)]
		if (c.closed || i+1 < len(c.points)) && at.Dist(next)*m.zoom >= 3*Gap {
			m.add(Handle{Name: fmt.Sprint(c.name, ".after-", i), Text: "Drag to add a " + c.title, Look: Insert, Places: []geom.Vec{at.Lerp(next, 0.5)}, Minor: true,
				Drag: func(to geom.Vec, s Snap) Change { return c.put(i+1, c.snap(to, s), true) }})
		}
	}
}

func (m *maker) patrol(f sandbox.Frame) {
	patrol := m.Object.Patrol
	if patrol == nil {
		return
	}
	list, stops := m.Root+".patrol.points", patrol.Points
	c := chain{name: "patrol", title: "patrol point", look: Place, least: 2, closed: patrol.Mode == behavior.Loop && len(stops) > 2}
	c.settle = func(at geom.Vec) geom.Vec { return arrange.Stand(f, m.Object, at) }
	for _, stop := range stops {
		c.points = append(c.points, stop.At)
	}
	c.put = func(i int, at geom.Vec, insert bool) Change {
		if insert {
			return Change{arrange.Set(list, arrange.Stops(put(stops, i, behavior.Stop{At: arrange.Tidy(at)}, true))), c.text(i, at)}
		}
		return Change{arrange.Set(fmt.Sprint(list, ".", i, ".at"), arrange.Point(at)), c.text(i, at)}
	}
	c.remove = func(i int) Change {
		return Change{Values: arrange.Set(list, arrange.Stops(slices.Delete(slices.Clone(stops), i, i+1)))}
	}
	m.chain(c)
}

// path adds the points of a timed path. A moved point keeps its time, and a new one is half way between its neighbours'.
func (m *maker) path() {
	path, name := m.Object.Path, m.Root+".path"
	c := chain{name: "path", title: "path point", look: Place, least: 2}
	for _, p := range path {
		c.points = append(c.points, geom.V(p.X, p.Y))
	}
	c.put = func(i int, at geom.Vec, insert bool) Change {
		p := path[i]
		if insert {
			p = scenes.PathPoint{Time: model.Round((path[i-1].Time + p.Time) / 2)}
		}
		p.X, p.Y = model.Round(at.X), model.Round(at.Y)
		text := c.text(i, at) + "  at " + Figure(p.Time) + " s"
		if i > 0 && p.Time > path[i-1].Time {
			text += ", " + Figure(at.Dist(c.points[i-1])/(p.Time-path[i-1].Time)) + " m/s"
		}
		return Change{arrange.Set(name, arrange.Path(put(path, i, p, insert))), text}
	}
	c.remove = func(i int) Change {
		return Change{Values: arrange.Set(name, arrange.Path(slices.Delete(slices.Clone(path), i, i+1)))}
	}
	m.chain(c)
}
