// Package actors finds the objects of a level that are more than walls: characters, their routes, and doors.
package actors

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/tilemap"
)

// The archetypes that every level can use, and the one that leaves objects out.
const (
	Player = "player"
	Guard  = "guard"
	Enemy  = "enemy"
	NPC    = "npc"
	Door   = "door"
	None   = "none"
)

// route stands for a line that is only a route.
const route = "\x00route"

// pickUp is how far, in metres, a guard with no route may stand from a point of a free one and still walk it.
const pickUp = 1.5

var roles = map[string]string{
	"player": Player, "hero": Player,
	"guard": Guard, "sentry": Guard,
	"enemy": Enemy, "enemie": Enemy, "monster": Enemy, "mob": Enemy, "zombie": Enemy, "bos": Enemy, "bosse": Enemy,
	"npc": NPC, "door": Door,
	"patrol": route, "route": route,
}

// fillers may go with a role's word, as in "PlayerStart" or "patrol path".
var fillers = []string{"spawn", "spawner", "start", "point", "position", "path", "line"}

// Actor is an object of the level that becomes an object of the scene. Its fields are in metres.
type Actor struct {
	Object    *tilemap.Object
	Layer     *tilemap.Layer
	Archetype string
	At        geom.Vec
	Facing    float64
	Route     []geom.Vec
	Loop      bool // the route is closed
	Outlined  bool // it has the object's outline, which is therefore no route
}

// Cast is a level's actors.
type Cast struct {
	Actors    []*Actor
	Scenery   []*Actor // what FindScenery adds
	Warnings  []string // on what was asked for and could not be done
	taken     map[*tilemap.Object]bool
	waypoints map[*tilemap.Object]bool
	namer
}

// Has reports whether an object is an actor or a route.
func (c *Cast) Has(o *tilemap.Object) bool { return c.taken[o] }

// Find maps objects to archetypes: by the mapping, then by the names of the scene's own archetypes, then by the words
// that designers commonly use. Objects that are walls by their own marks are mapped only by the mapping.
// outlined lists the archetypes whose objects keep their outline.
func Find(m *tilemap.Map, mapping setting.Map[string], layers tilemap.Mapping, own, outlined []string, isWall func(*tilemap.Object) bool) *Cast {
	n := namer{m, tilemap.Mapping{}, tilemap.Mapping{}, layers, outlined}
	c := &Cast{taken: map[*tilemap.Object]bool{}, namer: n}
	for _, e := range mapping {
		n.mapped.Set(e.Name, e.Value)
	}
	for _, name := range own {
		n.own.Set(name, name)
	}
	var lines []*Actor
	for _, l := range m.Layers {
		for i := range l.Objects {
			o := &l.Objects[i]
			a := &Actor{Object: o, Layer: l, Archetype: n.archetype(o, l, isWall(o))}
			if a.Archetype == None || o.Kind == tilemap.Text || a.Archetype == "" && !isLine(o) {
				continue
			}
			c.place(a, m)
			if a.Archetype != "" && a.Archetype != route {
				c.add(a)
			} else if len(a.Route) > 1 {
				lines = append(lines, a)
			}
		}
	}
	c.followWaypoints(m)
	c.giveRoutes(lines)
	c.DoubtMapping(m, mapping, "archetype")
	c.doubtProperties(lines)
	return c
}

func (c *Cast) add(a *Actor) { c.Actors, c.taken[a.Object] = append(c.Actors, a), true }

// place locates an actor.
func (c *Cast) place(a *Actor, m *tilemap.Map) {
	a.locate(m)
	a.Outlined = a.Archetype == Door || slices.Contains(c.outlined, a.Archetype)
	if a.Outlined {
		a.Route = nil
	}
}

func isLine(o *tilemap.Object) bool {
	return o.Kind == tilemap.Polyline || o.Kind == tilemap.Polygon || len(o.Route) > 0
}

// namer holds archetypes by lower-case class or name.
type namer struct {
	m           *tilemap.Map
	mapped, own tilemap.Mapping
	layers      tilemap.Mapping // of what the user has made walls
	outlined    []string
}

func (n namer) archetype(o *tilemap.Object, l *tilemap.Layer, isWall bool) string {
	name, class := strings.ToLower(o.Name), strings.ToLower(o.Class)
	stated, _ := o.Property("archetype")
	if found := cmp.Or(n.mapped[name], n.mapped[class], n.own[strings.ToLower(stated)], role(stated)); found != "" {
		return found
	}
	common := cmp.Or(role(o.Name), role(o.Class))
	if isWall && common == "" {
		return n.sideKind(o, l)
	}
	return cmp.Or(n.own[name], n.own[class], common, n.mapped[strings.ToLower(l.Name)], n.sideKind(o, l), role(l.Name))
}

// sideKind is the archetype of a ladder or a one-way platform, or "".
func (n namer) sideKind(o *tilemap.Object, l *tilemap.Layer) string {
	labels := []tilemap.Label{o.Label}
	if stated, _ := o.Property("archetype"); stated != "" {
		labels = append(labels, tilemap.Label{Class: stated})
	}
	if o.Kind == tilemap.TileObject {
		labels = append(labels, n.m.Tiles[o.Cell.Index()].Labels()...)
	}
	if o.Kind == tilemap.Point || n.mapped.Of(l.Name) == None || n.layers.Of(o.Name, o.Class, l.Name) != "" {
		return ""
	}
	return string(n.m.SideKind(l, labels...))
}

// role reads a name that is one role's word, or its plural, with any fillers and digits. "Guard tower" is no guard.
func role(name string) string {
	found := ""
	for _, w := range tilemap.Words(name) {
		w = strings.TrimSuffix(w, "s")
		r := roles[w]
		for _, filler := range fillers {
			r = cmp.Or(r, roles[strings.TrimSuffix(w, filler)])
		}
		switch {
		case r == route && found != "": // "guard patrol"
			found = route
		case r != "" && (found == "" || r == NPC):
			found = cmp.Or(found, r)
		case r != "" && found == NPC:
			found = r
		case !slices.Contains(fillers, w):
			return ""
		}
	}
	return found
}

// locate finds an actor's place, facing and own route.
func (a *Actor) locate(m *tilemap.Map) {
	o, toMetres := a.Object, tilemap.Shift(a.Layer.Offset).Then(m.ToMetres())
	a.At, a.Facing = m.Box(o).Then(toMetres).Apply(geom.V(0.5, 0.5)), geom.Wrap(-o.Rotation)
	for _, p := range o.Points {
		a.Route = append(a.Route, o.Frame().Then(toMetres).Apply(p))
	}
	if len(o.Route) > 0 {
		a.Route = append(a.Route, a.At)
	}
	for _, p := range o.Route {
		a.Route = append(a.Route, toMetres.Apply(p))
	}
	a.settle()
}

// settle tidies an actor's own route, and puts the actor at its start.
func (a *Actor) settle() {
	o := a.Object
	a.Route, a.Loop = slices.Compact(a.Route), o.Kind == tilemap.Polygon
	if last := len(a.Route) - 1; last > 1 && a.Route[0].Dist(a.Route[last]) < 0.1 {
		a.Route, a.Loop = a.Route[:last], true
	}
	if len(a.Route) > 0 {
		a.At = a.Route[0]
	}
	if len(a.Route) > 1 {
		a.Facing = a.Route[1].Sub(a.At).Angle()
	}
	for _, name := range []string{"direction", "facing"} {
		p, _ := o.Find(name)
		if degrees, ok := readFacing(p.Value, name == "facing" && p.Type != tilemap.Ordinal); ok {
			a.Facing = degrees
		}
	}
}

// readFacing reads a direction's word or, if numbers are allowed, degrees.
func readFacing(text string, numbers bool) (degrees float64, ok bool) {
	degrees, ok = compass[joiners.Replace(strings.ToLower(text))]
	if ok || !numbers {
		return degrees, ok
	}
	degrees, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(degrees >= -360 && degrees <= 360) {
		return 0, false
	}
	return geom.Wrap(degrees), true
}

var joiners = strings.NewReplacer(" ", "", "-", "", "_", "")

var compass = map[string]float64{
	"right": 0, "up": 90, "left": 180, "down": -90,
	"east": 0, "northeast": 45, "north": 90, "northwest": 135, "west": 180, "southwest": -135, "south": -90, "southeast": -45,
	"e": 0, "ne": 45, "n": 90, "nw": 135, "w": 180, "sw": -135, "s": -90, "se": -45,
}
