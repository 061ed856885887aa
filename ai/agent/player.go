package agent

// This file is what a player does by hand: attack, take down, and drag a body.

import (
	"fmt"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// ArmsLength is the widest gap, in metres, across which a body can be taken down or picked up.
const ArmsLength = 0.6

// Strike has an agent attack a target now, by its own attack settings. It misses if the target is out of reach or
// behind a wall, and does nothing during the cooldown.
func (s *Squad) Strike(a, target *Agent) {
	if !a.InWorld() || a == target || s.Now < a.nextAttack {
		return
	}
	e := event.Event{Target: target.ID, Cause: event.Ordered, Detail: missed}
	if target.InWorld() && s.connects(a, target, a.Settings.Attack.Range) {
		e.Amount, e.Detail = s.damageOf(a), ""
	}
	s.Swing(a, e)
	if e.Detail == "" {
		s.hurt(target, a, e.Amount, false)
	}
}

// TakeDown has an agent kill a target at arm's length, at once and whatever its health. It fails, and gives the
// agent away, if the target perceives it or is in combat.
func (s *Squad) TakeDown(a, target *Agent) {
	if !a.InWorld() || a == target {
		return
	}
	e := event.Event{Target: target.ID, Cause: event.TakeDown}
	onGuard := target.Settings.Rig != nil && (target.Alert.Tier == alert.Combat || target.perceives(a.Entity()))
	reaches := target.InWorld() && s.connects(a, target, ArmsLength)
	switch {
	case !reaches:
		e.Detail = "it is out of reach"
	case onGuard || (target.Leash.Returning && target.tether != nil && target.tether.Invulnerable):
		e.Detail = "it is on its guard"
	}
	s.Swing(a, e)
	if !reaches {
		return
	}
	blow := Blow{Victim: target.Entity(), Source: a.Entity()}
	if e.Detail == "" {
		blow.Amount, target.Health = max(target.Health, 0), 0
	}
	s.Suffer(target, blow, e.Detail == "")
}

// CanDrag says why an agent cannot pick up a body, or is nil if it can.
func (s *Squad) CanDrag(a, body *Agent) error {
	switch {
	case !body.Corpse:
		return fmt.Errorf("%s is no corpse; only one with corpse: true that has died can be dragged", body.ID)
	case !s.connects(a, body, ArmsLength):
		return fmt.Errorf("%s is out of %s's reach", body.ID, a.ID)
	}
	return nil
}

// Drag has an agent pull a corpse behind it, at half its speed, in place of any other.
func (s *Squad) Drag(a, body *Agent) {
	for _, other := range s.roster.actors {
		if other == a || other.Drags == body.Entity() {
			s.Drop(other)
		}
	}
	a.Drags = body.Entity()
	s.Note(a, event.Grabbed, event.Event{Target: body.ID})
}

// Drop has an agent let go of the corpse that it drags, if it has one.
func (s *Squad) Drop(a *Agent) {
	if a.Drags != ai.Unknown {
		s.Note(a, event.Dropped, event.Event{Target: s.Name(a.Drags)})
		a.Drags = ai.Unknown
	}
}

// DragBodies calls place with where each corpse that is dragged belongs. It comes after the draggers have moved.
func (s *Squad) DragBodies(place func(*Agent, geom.Pose)) {
	if len(s.roster.mortals) == 0 {
		return
	}
	for _, a := range s.roster.movers {
		body := s.Agent(a.Drags.Body())
		if body == nil {
			continue
		}
		if !body.Corpse || body.Entity() != a.Drags {
			s.Drop(a)
			continue
		}
		if body.Settings.Side {
			body.Foothold = physics2d.Foothold{}
			place(body, s.dragAlong(a, body))
			continue
		}
		// It trails close, so that it ends up where the dragger hides it, and on the dragger's side of any wall.
		behind, rope := body.At.Sub(a.At), max(a.radius, body.radius)
		if behind.Len() <= rope {
			continue
		}
		at := s.slide(a.Body, a.At, behind.Limit(rope), body.radius/2)
		place(body, geom.Pose{At: at.Snap(), Facing: geom.Snap(behind.Neg().Angle())})
	}
}

// Knockback returns where an agent ends up if it is pushed by so much. Walls stop it.
func (s *Squad) Knockback(a *Agent, by geom.Vec) geom.Vec {
	if a.Settings.Side && (a.Corpse || !a.Settings.Flies) {
		f := s.Figure(a, a.Stance)
		return s.walls.Shove(&f, a.At, by)
	}
	if a.round {
		return s.slide(a.Body, a.At, by, a.radius).Snap()
	}
	const step = 0.02 // metres
	far, at := s.slide(a.Body, a.At, by, 0), a.Pose
	for at.At != far {
		next := geom.Pose{At: far, Facing: a.Facing}
		if way := far.Sub(at.At); way.Len() > step {
			next.At = at.At.Add(way.Limit(step))
		}
		if s.inWall(a, next) {
			break
		}
		at = next
	}
	return at.At.Snap()
}

// slide returns how far a circle gets before it meets a wall other than its own body.
func (s *Squad) slide(own physics2d.BodyID, from, by geom.Vec, radius float64) geom.Vec {
	const skin = 0.005 // metres; a body that leans on a wall has sunk into it a little
	cast := physics2d.Cast{From: from, Dir: by.Unit(), Length: by.Len()}
	if radius > skin {
		cast.Shape = geom.NewCircle(radius - skin)
	}
	if hit, met := s.walls.First(cast, physics2d.Filter{WallsOnly: true, Skip: [2]physics2d.BodyID{own}}); met {
		return from.AddScaled(cast.Dir, max(0, hit.Distance-skin))
	}
	return from.Add(by)
}

func (s *Squad) inWall(a *Agent, at geom.Pose) bool {
	for _, c := range a.Colliders() {
		if len(s.walls.AppendOverlaps(nil, c.Shape, at.Compose(c.Offset), physics2d.Filter{WallsOnly: true, Skip: [2]physics2d.BodyID{a.Body}})) > 0 {
			return true
		}
	}
	return false
}
