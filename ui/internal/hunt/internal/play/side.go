package play

import (
	"math"

	"sightline/ai/nav"
	"sightline/ai/stealth"
	"sightline/internal/surface"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// sideLegs run, jump and climb through a level that is seen from the side.
type sideLegs struct {
	atlas  *surface.Atlas
	bodies map[stealth.Stance]*surface.Body

	last   *surface.Map
	walker surface.Walker
	shown  nav.Walker
}

// The stances in which to look for a way. A run jumps farther, and a crouch fits a vent.
var gaits = []stealth.Stance{stealth.Walk, stealth.Run, stealth.Crouch}

// newSideLegs returns nil for a body that does not fall, or cannot walk.
func newSideLegs(f sandbox.Frame, o sandbox.Object, opens func(physics2d.BodyID) bool) *sideLegs {
	l := &sideLegs{atlas: surface.NewAtlas(f.Physics(), opens), bodies: map[stealth.Stance]*surface.Body{}}
	for _, stance := range gaits {
		if m := f.Surfaces(o, stance); m != nil {
			l.bodies[stance] = &m.Body
		}
	}
	if l.bodies[stealth.Walk] == nil {
		return nil
	}
	return l
}

func (l *sideLegs) stand(near geom.Vec) (geom.Vec, bool) {
	place, _, found := l.atlas.Map(l.bodies[stealth.Walk], nil).Under(near)
	return place.At, found
}

func (l *sideLegs) path(from, to geom.Vec) []geom.Vec {
	for _, stance := range gaits {
		if path := l.pathIn(stance, from, to); path != nil {
			return path
		}
	}
	return nil
}

func (l *sideLegs) pathIn(stance stealth.Stance, from, to geom.Vec) (path []geom.Vec) {
	if l.bodies[stance] == nil {
		return nil
	}
	m := l.atlas.Map(l.bodies[stance], nil)
	start, _, found := m.Under(from)
	end, _, _ := m.Under(to)
	if !found || !m.Way(start.Spot, end.Spot, func(link *surface.Link) { path = append(path, m.Spots[link.To].At) }) {
		return nil
	}
	return append(path, end.At)
}

func (l *sideLegs) lane(from, to geom.Vec) (geom.Vec, bool) {
	const level = 0.5 // metres
	start, found := l.stand(from)
	end, _ := l.stand(to)
	if !found || math.Abs(start.X-from.X) > level || math.Abs(start.Y-end.Y) > level || math.Abs(start.X-end.X) < level {
		return start, false
	}
	path := l.pathIn(stealth.Walk, start, end)
	for _, corner := range path {
		found = found && math.Abs(corner.Y-start.Y) <= level
	}
	return start, found && path != nil
}

func (l *sideLegs) toward(p *player, goal geom.Vec) progress {
	if l.shown.Status != nav.Walking && l.shown.Goal != goal {
		l.shown.Stop()
	}
	if l.bodies[p.self.Stance] == nil {
		p.take(stealth.Walk)
		return onTheWay
	}
	l.last = l.atlas.Map(l.bodies[p.self.Stance], l.last)
	trip := surface.Trip{
		Pose:   surface.Pose{At: p.self.At, Foothold: p.self.Foothold},
		Body:   p.self.Body,
		Go:     true,
		Goal:   goal,
		Within: 0.05,
		Pace:   1,
		Tick:   p.world.Tick(),
	}
	in := l.walker.Steer(l.last, &l.shown, trip)
	if l.walker.Short && !p.self.Foothold.Airborne && !l.walker.Crossing() && l.changeGait(p, goal) {
		return onTheWay
	}
	// A jump lands where it was planned to only if it is repeated exactly.
	if way := geom.V(in.Run/l.last.Body.Speed, in.Climb/max(l.last.Body.ClimbSpeed, 1e-9)); way != p.self.Drive {
		p.do(scenes.Command{Drive: &scenes.Drive{Object: p.self.Spec.ID, Direction: way}})
	}
	if in.Jump {
		p.do(scenes.Command{Jump: p.self.Spec.ID})
	}
	if in.Drop {
		p.do(scenes.Command{DropThrough: p.self.Spec.ID})
	}
	return progressOf(&l.shown)
}

// changeGait takes another stance if that has a way which the present one lacks. It looks once a second.
func (l *sideLegs) changeGait(p *player, goal geom.Vec) bool {
	if l.shown.Status == nav.Walking && !p.every(1) || l.pathIn(p.self.Stance, p.self.At, goal) != nil {
		return false
	}
	for _, stance := range gaits {
		if l.pathIn(stance, p.self.At, goal) != nil {
			p.take(stance)
			l.shown.Stop()
			return true
		}
	}
	return false
}
