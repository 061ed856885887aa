package handle

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/model"
)

// basis is a frame of reference. A mirrored one keeps up as up while it faces left.
type basis struct {
	geom.Pose
	mirrored bool
	// A crouch in a side view takes each point a share of the way down to the feet.
	crouch, feet float64
}

func (b basis) hand() float64 {
	if b.mirrored {
		return -1
	}
	return 1
}

func (b basis) toWorld(v geom.Vec) geom.Vec {
	return b.ToWorld(geom.V(v.X, (v.Y+(b.feet-v.Y)*b.crouch)*b.hand()))
}

func (b basis) toLocal(world geom.Vec) geom.Vec {
	v := b.ToLocal(world)
	return geom.V(v.X, (v.Y*b.hand()-b.feet*b.crouch)/(1-b.crouch))
}

// node is a setting: its declaration, its value with defaults filled in, and its path within the thing.
type node struct {
	*setting.Decl
	value setting.Value
	path  string
}

func (n node) field(name string) node {
	v, _ := n.value.Get(name)
	return node{n.At(name), v, strings.TrimPrefix(n.path+"."+name, ".")}
}

func (n node) children() (nodes []node) {
	for _, e := range n.value.Map {
		if child := n.field(e.Key); child.Decl != nil && (n.Kind == setting.KindGroup || n.Kind == setting.KindMap) {
			nodes = append(nodes, child)
		}
	}
	for i := 0; n.Kind == setting.KindList && i < len(n.value.List); i++ {
		nodes = append(nodes, n.field(strconv.Itoa(i)))
	}
	return nodes
}

func (n node) vec() (geom.Vec, bool) {
	if len(n.value.List) != 2 || n.Kind != setting.KindVec {
		return geom.Vec{}, false
	}
	return geom.V(n.value.List[0].Number, n.value.List[1].Number), true
}

func (n node) clamp(x float64) float64 {
	if n.Kind == setting.KindInt {
		x = math.Round(x)
	}
	if n.Above != nil && x <= *n.Above {
		x = *n.Above + map[bool]float64{false: 0.1, true: 1}[n.Kind == setting.KindInt || n.Unit == "deg"]
	}
	if n.Min != nil {
		x = max(x, *n.Min)
	}
	if n.Max != nil {
		x = min(x, *n.Max)
	}
	return x
}

// title is the path in words: "eyes lose range".
func (n node) title() string {
	return strings.NewReplacer("sensors.", "", "stances.", "", "zones.", "zone ", "colliders.", "part ", ".", " ", "_", " ").Replace(n.path)
}

// reach returns the longest distance that a group, or any group in it, has a handle for.
func (n node) reach() (longest float64) {
	for _, child := range n.children() {
		if (child.Handle == "radius" || child.Handle == "length") && child.value.Form == setting.IsNumber && !n.idle(child) {
			longest = max(longest, child.value.Number)
		}
		if child.Kind == setting.KindGroup || child.Kind == setting.KindList {
			longest = max(longest, child.reach())
		}
	}
	return longest
}

// idle reports whether another setting of the group takes the place of one, as zones do of range.
func (n node) idle(child node) bool {
	switch child.Name {
	case "range", "fov":
		return len(n.field("zones").value.List) > 0
	case "radius":
		return n.field("shape").value.Form == setting.IsMap
	case "control", "end":
		return n.field("curve").value.Text == "ballistic"
	case "facing":
		return n.field("fov").value.Number == 360
	}
	return false
}

// scope is what the handles of one group are measured from.
type scope struct {
	body   basis     // the object's frame
	axes   basis     // what directions and vectors are relative to, at the group's origin
	aim    geom.Pose // the group's origin, and the way that it points
	points geom.Pose // what points are relative to: the world, or a light's carrier
	spread float64   // degrees
	reach  float64   // metres
	travel float64   // how far a shape is swept
}

func newScope(body basis) scope {
	aim := geom.Pose{At: body.toWorld(geom.Vec{}), Facing: body.Facing}
	return scope{body: body, axes: basis{Pose: aim, mirrored: body.mirrored}, aim: aim, spread: 360}
}

// within returns the scope of a group: its point or offset is the origin, its
// direction the aim, and its angle the spread, for itself and the groups in it.
func (s scope) within(n node) scope {
	if n.field("world_space").value.Bool {
		s.axes, s.aim.Facing = basis{}, 0
	}
	s.reach = cmp.Or(n.reach(), s.reach)
	for _, child := range slices.Backward(n.children()) { // the first of a kind decides
		v, isVec := child.vec()
		switch role(child) {
		case "point":
			if isVec {
				s.aim.At = s.points.ToWorld(v)
			}
		case "origin":
			s.aim.At = s.body.toWorld(v)
		case "direction":
			s.aim.Facing = s.axes.Facing + child.value.Number*s.axes.hand()
		case "angle":
			s.spread = child.value.Number
		case "length":
			s.travel = child.value.Number
		}
	}
	if zones := n.field("zones"); len(zones.value.List) > 0 {
		s.spread = 0
		for _, zone := range zones.children() {
			s.spread = max(s.spread, zone.field("fov").value.Number)
		}
	}
	s.axes.At = s.aim.At
	return s
}

// role is a setting's handle, told apart further by its name.
func role(n node) string {
	switch {
	case n.Kind == setting.KindList || n.Kind == setting.KindMap:
		return ""
	case n.Handle == "offset" && (n.Name == "offset" || n.Name == "at"):
		return "origin"
	case n.Name == "facing" && n.Unit == "deg":
		return "direction"
	}
	return n.Handle
}

// group adds the handles of a group's settings, and of the groups in it.
func (m *maker) group(n node, outer scope) {
	if enabled := n.field("enabled").value; enabled.Form == setting.IsBool && !enabled.Bool {
		return
	}
	s := outer
	if n.Kind == setting.KindGroup {
		s = outer.within(n)
	}
	for _, child := range n.children() {
		v, isVec := child.vec()
		isNumber := child.value.Form == setting.IsNumber
		switch kind := role(child); {
		case n.idle(child):
		case isNumber && child.Name == "lose_range":
			m.loseRange(child, n, s)
		case isNumber && kind == "radius":
			m.radius(child, s, child.value.Number, 0)
		case isNumber && (kind == "length" || kind == "spacing"):
			m.length(child, s, map[string]float64{"spacing": 90}[kind])
		case isNumber && kind == "angle":
			m.angle(child, s)
		case isNumber && kind == "direction":
			m.direction(child, s)
		case isVec && kind == "point" && n.path != "" && n.path != "noise": // a thing's own place is moved by dragging it
			m.point(child, v)
		case isVec && kind == "origin":
			m.vector(child, v, s.body, 1)
		case isVec && kind == "offset":
			m.vector(child, v, s.axes, 1)
		case isVec && child.Name == "velocity" && n.field("curve").value.Text == "ballistic":
			m.vector(child, v, s.axes, n.field("time").value.Number/2)
		case kind == "shape":
			m.shape(child, geom.Pose{At: s.aim.ToWorld(geom.V(s.travel, 0)), Facing: s.aim.Facing}, false)
		default:
			m.group(child, s)
		}
	}
}

// number adds a handle that sets a number, which measure reads off the place that it is dragged to.
func (m *maker) number(n node, h Handle, write func(float64) string, measure func(to geom.Vec, s Snap) float64) {
	path := m.Path + "." + n.path
	h.Name, h.Text, h.Follows = n.path, n.title()+"  "+write(n.value.Number), true
	h.Drag = func(to geom.Vec, s Snap) Change {
		x := model.Round(n.clamp(measure(to, s)))
		return Change{arrange.Set(path, arrange.Number(x)), n.title() + "  " + write(x)}
	}
	m.add(h)
}

// radius adds a handle on an arc. At or below off, the setting becomes 0.
func (m *maker) radius(n node, s scope, radius, off float64) {
	facing, step, count := s.aim.Facing, s.spread/6, 5
	if s.spread >= 360 {
		facing, step, count = 200, 20, 18
	}
	h := Handle{Look: Distance, Off: off > 0 && radius <= off, From: s.aim.At, Guide: Arc(s.aim.At, radius, facing-s.spread/2, s.spread)}
	for i := range count {
		h.Places = append(h.Places, s.aim.At.AddScaled(geom.Dir(facing+alternate(i)*step), radius))
	}
	write := func(x float64) string {
		if x == 0 && off > 0 {
			return "off"
		}
		return Metres(x)
	}
	m.number(n, h, write, func(to geom.Vec, snap Snap) float64 {
		if x := snap.Length(to.Dist(s.aim.At)); x > off {
			return x
		}
		return 0
	})
}

// loseRange waits on the rim of the cone while it is off.
func (m *maker) loseRange(n, optical node, s scope) {
	optical.value = optical.value.Without([]string{n.Name})
	m.radius(n, s, max(n.value.Number, optical.reach()), optical.reach())
}

func (m *maker) length(n node, s scope, aside float64) {
	way := geom.Dir(s.aim.Facing + aside)
	tip := s.aim.At.AddScaled(way, n.value.Number)
	m.number(n, Handle{Look: Distance, From: s.aim.At, Places: []geom.Vec{tip}, Guide: []geom.Vec{s.aim.At, tip}}, Metres,
		func(to geom.Vec, snap Snap) float64 { return snap.Length(max(0, to.Sub(s.aim.At).Dot(way))) })
}

func (m *maker) angle(n node, s scope) {
	half, reach := n.value.Number/2, cmp.Or(s.reach, 2)
	edge := func(side, share float64) geom.Vec {
		return s.aim.At.AddScaled(geom.Dir(s.aim.Facing+side*half), reach*share)
	}
	h := Handle{Look: Spread, From: s.aim.At, Guide: []geom.Vec{edge(1, 1), s.aim.At, edge(-1, 1)}}
	for _, share := range []float64{1, 0.8, 0.6, 0.4, 0.2} {
		h.Places = append(h.Places, edge(1, share), edge(-1, share))
	}
	m.number(n, h, Degrees, func(to geom.Vec, snap Snap) float64 {
		return snap.Angle(2 * math.Abs(s.aim.ToLocal(to).Angle()))
	})
}

// pointer returns a handle that lies along a bearing.
func (m *maker) pointer(from geom.Vec, bearing, reach float64, shares ...float64) Handle {
	reach = max(reach, 60/m.zoom)
	h := Handle{Look: Aim, From: from, Guide: []geom.Vec{from, from.AddScaled(geom.Dir(bearing), reach)}}
	for _, share := range shares {
		h.Places = append(h.Places, from.Lerp(h.Guide[1], share))
	}
	return h
}

func (m *maker) direction(n node, s scope) {
	m.number(n, m.pointer(s.aim.At, s.aim.Facing, s.reach, 0.65, 0.5, 0.8, 0.35, 0.2), Degrees, func(to geom.Vec, snap Snap) float64 {
		return geom.Wrap(snap.Angle(s.axes.toLocal(to).Angle()))
	})
}

func (m *maker) point(n node, at geom.Vec) {
	path := m.Path + "." + n.path
	m.add(Handle{Name: n.path, Text: n.title() + "  " + Pair(at), Look: Place, From: at, Places: []geom.Vec{at}, Drag: func(to geom.Vec, s Snap) Change {
		return Change{arrange.Set(path, arrange.Point(s.Point(to))), n.title() + "  " + Pair(s.Point(to))}
	}})
}

// vector adds a handle at v times scale in a frame.
func (m *maker) vector(n node, v geom.Vec, in basis, scale float64) {
	path, at := m.Path+"."+n.path, in.toWorld(v.Scale(scale))
	m.add(Handle{Name: n.path, Text: n.title() + "  " + Pair(v), Look: Place, From: in.At, Places: []geom.Vec{at}, Guide: []geom.Vec{in.At, at}, Follows: true,
		Drag: func(to geom.Vec, s Snap) Change {
			v := in.toLocal(to).Scale(1 / scale)
			v = geom.V(s.Length(v.X), s.Length(v.Y))
			return Change{arrange.Set(path, arrange.Point(v)), n.title() + "  " + Pair(v)}
		}})
}
