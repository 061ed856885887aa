package play

import (
	"sightline/ai/nav"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// progress is how a player is getting on toward a place.
type progress uint8

const (
	onTheWay progress = iota
	there
	noWay
)

// legs are all that a hunt knows of how one body gets about in one world. Only toward changes them.
type legs interface {
	// stand returns the nearest place to a point at which the body can stand.
	stand(near geom.Vec) (geom.Vec, bool)
	// path returns the corners of a way from one place to where it would stand for another, or none if it has no way.
	path(from, to geom.Vec) []geom.Vec
	// lane returns where to start a straight sprint from about one place to about another, if there is room for one.
	lane(from, to geom.Vec) (geom.Vec, bool)
	// toward gives a player this tick's commands for going there.
	toward(p *player, goal geom.Vec) progress
}

// legsIn returns the legs of a body that gets through some doors.
func (l *Level) legsIn(f sandbox.Frame, body *scenes.Object, opens func(physics2d.BodyID) bool) legs {
	if len(l.doors) == 0 {
		opens = nil
	}
	o, _ := f.Find(body.ID)
	if side := newSideLegs(f, o, opens); side != nil {
		return side
	}
	paths := nav.NewMap(f.Physics())
	if opens != nil {
		paths = paths.Through(opens)
	}
	return &floorLegs{paths: paths, radius: body.Radius()}
}

// floorLegs walk a level that is seen from above.
type floorLegs struct {
	paths  *nav.Map
	radius float64
	walker nav.Walker
}

func (l *floorLegs) stand(near geom.Vec) (geom.Vec, bool) { return l.paths.NearestFree(near, l.radius) }

func (l *floorLegs) path(from, to geom.Vec) []geom.Vec {
	if path, found := l.paths.AppendPath(nil, from, to, l.radius); found {
		return path
	}
	return nil
}

func (l *floorLegs) lane(from, to geom.Vec) (geom.Vec, bool) {
	free, ok := l.stand(from)
	return from, ok && free == from && l.paths.Clear(from, to, l.radius)
}

func (l *floorLegs) toward(p *player, goal geom.Vec) progress {
	if l.walker.Status != nav.Walking && l.walker.Goal != goal {
		l.walker.Stop()
	}
	speed := p.self.Spec.FullSpeed(p.self.Stance)
	walk := nav.Walk{Body: p.self.Body, Radius: l.radius, Goal: goal, Speed: speed, Tick: p.world.Tick(), Avoids: func(physics2d.BodyID) bool { return true }}
	if velocity := l.walker.Steer(l.paths, walk); speed > 0 {
		p.drive(velocity.Scale(1 / speed))
	}
	return progressOf(&l.walker)
}

// progressOf reads a walker's status. One that has no way is stopped, so that it looks again when it is next asked.
func progressOf(w *nav.Walker) progress {
	switch w.Status {
	case nav.Arrived:
		return there
	case nav.Unreachable:
		w.Stop()
		return noWay
	default:
		return onTheWay
	}
}
