package handle

import (
	"math"
	"slices"

	"sightline/ai/leash"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/internal/arrange"
)

// Finder finds handles. It keeps the settings of the last thing. The zero value is ready.
type Finder struct {
	scene *scenes.Scene
	root  string
	whole node
}

type maker struct {
	arrange.Thing
	zoom    float64 // points a metre
	visible geom.Rect
	colour  int
	handles []Handle
}

func (m *maker) add(h Handle) {
	h.Group = m.colour
	m.handles = append(m.handles, h)
}

// Of returns the handles of a thing. The camera decides which are worth having.
func (fi *Finder) Of(f sandbox.Frame, t arrange.Thing, camera render.Camera) []Handle {
	if scene := f.Scene(); scene != fi.scene || t.Root != fi.root {
		found, err := scene.Lookup(scene.Path(t.Root, ""))
		if err != nil {
			return nil
		}
		*fi = Finder{scene, t.Root, node{Decl: found.Decl, value: found.Value}}
	}
	m := &maker{Thing: t, zoom: camera.Zoom, visible: camera.Visible()}
	if o, ok := f.Find(t.Root); ok {
		m.object(f, o, fi.whole)
	} else {
		s := newScope(basis{Pose: t.Carrier})
		s.points = t.Carrier
		m.group(fi.whole, s)
	}
	// Those that add points choose their places last.
	late := map[Look]int{Insert: 1}
	slices.SortStableFunc(m.handles, func(a, b Handle) int { return late[a.Look] - late[b.Look] })
	return m.handles
}

func (m *maker) object(f sandbox.Frame, o sandbox.Object, whole node) {
	body := basis{Pose: o.Pose, mirrored: o.Spec.Turning() == scenes.TurnMirror && math.Abs(geom.Wrap(o.Facing)) > 90}
	if scene := f.Scene(); scene.View == scenes.SideView && o.Stance != stealth.Walk && len(o.Spec.Parts) > 0 {
		standing, now := arrange.Figure(scene, o.Spec, stealth.Walk).Box, arrange.Figure(scene, o.Spec, o.Stance).Box
		body.crouch, body.feet = (standing.Max.Y-now.Max.Y)/max(standing.Size().Y, 1e-9), standing.Min.Y
	}
	if o.Corpse {
		return // it senses nothing and goes nowhere
	}
	still := o.Spec.BodyKind() == scenes.Static && !o.Driven
	m.patrol(f)
	m.path()
	m.shape(whole.field("shape"), o.Pose, still && len(o.Spec.Parts) == 1)
	m.group(whole.field("colliders"), newScope(basis{Pose: o.Pose}))
	sensors := whole.field("sensors")
	for _, sensor := range sensors.children() {
		m.colour++
		m.group(sensor, newScope(body))
	}
	m.colour = 0
	m.group(whole.field("shout"), newScope(body))
	m.group(whole.field("disguise"), newScope(body))
	if !still && !o.Spec.IsAgent() {
		m.group(whole.field("stances").field(o.Stance.String()), newScope(body))
	}
	if tether := o.Spec.Leash; tether != nil {
		home := newScope(basis{Pose: geom.Pose{At: o.Leash.Centre(tether, o.At)}})
		m.group(whole.field("leash"), home)
		if tether.Home == nil && tether.Anchor == leash.AtHome {
			m.point(whole.field("leash").field("home"), o.Leash.Home)
		}
	}
	m.pan(whole.field("pan"), sensors.reach())
	m.formation(f, o)
	m.jump(f, o, whole)
}

// pan adds a handle at each end of the sweep.
func (m *maker) pan(n node, reach float64) {
	pan, base := m.Object.Pan, 0.0
	if pan == nil {
		return
	} else if pan.Relative {
		base = m.Object.Facing
	}
	for _, name := range []string{"from", "to"} {
		end, at := n.field(name), m.At
		h := m.pointer(at, base+end.value.Number, reach, 0.45, 0.3, 0.6, 0.75)
		h.Guide = append(append([]geom.Vec{at}, Arc(at, h.Places[0].Dist(at), base+pan.From, pan.To-pan.From)...), at)
		m.number(end, h, Degrees, func(to geom.Vec, s Snap) float64 {
			// The nearest angle of that bearing, so that a sweep can pass through 180.
			return s.Angle(end.value.Number + geom.Wrap(to.Sub(at).Angle()-base-end.value.Number))
		})
	}
}

// formation adds a handle between a party's leader and a slot. It spaces the whole party.
func (m *maker) formation(f sandbox.Frame, o sandbox.Object) {
	var followers []sandbox.Object
	for member := range f.Actors() {
		if member.Spec.Party != nil && member.Party.Rank > 0 && (member.Party.Leader == o.Party.Leader || member.Party.Leader == o.Entity()) {
			followers = append(followers, member)
		}
	}
	if len(followers) == 0 {
		return
	}
	member := followers[max(0, slices.IndexFunc(followers, func(x sandbox.Object) bool { return x.Body == o.Body }))]
	leader, ok := f.Find(f.Name(member.Party.Leader))
	if !ok {
		return
	}
	spacing := member.Spec.Party.Spacing
	slot := member.Spec.Party.Offset(member.Party.Rank, len(followers)).Rotate(member.Party.Heading)
	grip, from := slot.Scale(0.5), leader.At
	m.add(Handle{Name: "party.spacing", Text: "party spacing  " + Metres(spacing), Look: Distance, Follows: true,
		From: from, Places: []geom.Vec{from.Add(grip)}, Guide: []geom.Vec{from, from.Add(slot)},
		Drag: func(to geom.Vec, s Snap) (c Change) {
			x := max(0.1, s.Length(spacing*to.Sub(from).Dot(grip)/grip.LenSq()))
			for _, follower := range followers {
				c.Values = append(c.Values, arrange.Set(follower.Spec.ID+".party.spacing", arrange.Number(x))...)
			}
			c.Text = "party spacing  " + Metres(x)
			return c
		}})
}
