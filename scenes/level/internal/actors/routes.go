package actors

import (
	"cmp"
	"slices"
	"strings"

	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/tilemap"
)

// NamesRoute reports whether a property's name says that it holds a route.
func NamesRoute(name string) bool {
	return role(name) == route || slices.Contains([]string{"path", "waypoint", "waypoints"}, tilemap.Letters(name))
}

// followWaypoints gives a route to each actor whose patrol is a point, or a list of points or of objects that are no
// lines. The route starts at the actor.
func (c *Cast) followWaypoints(m *tilemap.Map) {
	waypoints := map[string]*Actor{}
	for _, l := range m.Layers {
		for i := range l.Objects {
			if o := &l.Objects[i]; o.ID != "" && !isLine(o) {
				waypoints[o.ID] = &Actor{Object: o, Layer: l}
			}
		}
	}
	walked := map[*tilemap.Object]bool{}
	for _, a := range c.Actors {
		if len(a.Route) > 1 || a.Outlined {
			continue
		}
		var points []geom.Vec
		for _, p := range a.Object.InForce() {
			if !NamesRoute(p.Name) || points != nil {
				continue
			}
			for _, item := range append([]tilemap.Property{p}, p.Items...) {
				mayRefer := item.Type == tilemap.Ref || item.Type == tilemap.Untyped && p.Within != ""
				if to := waypoints[item.Value]; to != nil && mayRefer {
					to.locate(m)
					points, walked[to.Object] = append(points, to.At), true
				} else if item.Type == tilemap.Spot {
					points = append(points, m.ToMetres().Apply(item.At.Add(a.Layer.Offset)))
				}
			}
		}
		if points != nil {
			a.Route = append([]geom.Vec{a.At}, points...)
			a.settle()
		}
	}
	c.waypoints = walked
}

// giveRoutes hands lines to the actors that refer to them or stand by them. A patrol that nobody walks gets a guard.
func (c *Cast) giveRoutes(lines []*Actor) {
	byID, byName := map[string]*Actor{}, map[string]*Actor{}
	for _, line := range slices.Backward(append(slices.Clone(lines), c.Actors...)) {
		if len(line.Route) > 1 {
			byID[line.Object.ID], byName[strings.ToLower(line.Object.Name)] = line, line
		}
	}
	delete(byID, "")
	delete(byName, "")
	walked := map[*Actor]bool{}
	walk := func(a, line *Actor) {
		a.Route, a.Loop, walked[line], c.taken[line.Object] = line.Route, line.Loop, true, true
	}
	var idle []*Actor
	for _, a := range c.Actors {
		if len(a.Route) > 1 || a.Outlined {
			continue
		} else if line := referred(&a.Object.Label, byID, byName); line != nil {
			walk(a, line)
		} else if a.Archetype != Player && a.Archetype != string(tilemap.Light) {
			idle = append(idle, a)
		}
	}
	// A line called "guard" that a guard refers to is that guard's route, not another guard.
	c.Actors = slices.DeleteFunc(c.Actors, func(a *Actor) bool { return walked[a] })
	near := newNeighbours(idle)
	for _, line := range lines {
		if walked[line] || line.Archetype != route {
			continue
		} else if a := near.take(line.Route); a != nil {
			walk(a, line)
		} else if line.Archetype = cmp.Or(c.mapped[Guard], Guard); line.Archetype != None {
			c.add(line)
		}
	}
}

// referred finds the line that a property points to: any object reference, or a name in patrol, route or path.
func referred(l *tilemap.Label, byID, byName map[string]*Actor) *Actor {
	for _, p := range l.InForce() {
		for _, item := range append([]tilemap.Property{p}, p.Items...) {
			if item.Type == tilemap.Ref && byID[item.Value] != nil {
				return byID[item.Value]
			}
			if line := cmp.Or(byName[strings.ToLower(item.Value)], byID[item.Value]); line != nil && NamesRoute(p.Name) {
				return line
			}
		}
	}
	return nil
}
