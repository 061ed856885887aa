package motion

// This file moves the bodies that fall, in a side view. Platforms and fliers have moved by then. Crates go next, one
// after another, since they stand on each other. Characters pass each other, so they all move at once.

import (
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/internal/batch"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox/internal/stage"
	"sightline/scenes"
)

// grace is for how many ticks a player who has run off an edge may still jump.
const grace = ai.TickRate / 10

// falling is what [Steering] keeps for a side view.
type falling struct {
	characters []*stage.Object
	walked     []physics2d.Walked // by body
	walking    batch.Job[*stage.Object]
}

func (s *Steering) moveFalling() {
	if len(s.walked) <= len(s.Objects) {
		s.walked = make([]physics2d.Walked, len(s.Objects)+1)
	}
	s.characters = s.characters[:0]
	for _, o := range s.Movers {
		switch {
		case !o.HasBody() || !o.Falls():
		case o.Passable():
			s.characters = append(s.characters, o)
		default:
			s.walk(o)
			s.arrive(o)
		}
	}
	s.walking.Run(s.characters, s.Squad.Workers(), false)
	for _, o := range s.characters {
		s.arrive(o)
	}
}

// walk works out a body's move, and changes nothing that another reads.
func (s *Steering) walk(o *stage.Object) {
	in, hold := &o.Wish.Stride, o.Foothold
	in.Jump = in.Jump || s.Squad.Now < o.Urge.JumpBy
	in.Drop = in.Drop || o.Urge.Drop
	figure := s.Squad.Figure(&o.Agent, o.Stance)
	late := in.Jump && hold.Airborne && s.Squad.Now < o.Urge.Grace && figure.JumpHeight > 0
	if late {
		hold.Rise = figure.TakeOff()
	}
	walked := &s.walked[o.Body]
	*walked = s.Physics.Walk(&figure, o.At, hold, *in, ai.Seconds(1))
	walked.Jumped = walked.Jumped || late
}

// arrive puts a body where its move has taken it, and logs what happened.
func (s *Steering) arrive(o *stage.Object) {
	walked, was, cause := &s.walked[o.Body], o.Foothold, ""
	if walked.Fell {
		cause = s.causeOfFall(o)
	}
	moved := physics2d.Motion{Pose: geom.Pose{At: walked.At, Facing: o.Facing}, Velocity: velocityOf(o, walked)}
	if o.Settings.Turn == scenes.TurnMirror && !o.Corpse {
		moved.Facing = o.Wish.Facing
	}
	o.Foothold = walked.Foothold
	if moved != o.Motion || o.Outdated() {
		s.Place(o, moved)
	}
	if walked.Jumped {
		o.Urge.JumpBy, o.Urge.Grace = 0, 0
		noteStep(s.Stage, o, event.Jumped, was.Ground, "")
	}
	if walked.Fell {
		noteStep(s.Stage, o, event.Fell, was.Ground, cause)
	}
	if cause == event.WalkedOff && o.Driven {
		o.Urge.Grace = s.Squad.Now + 1 + grace
	}
	if walked.Landed {
		o.Urge.Grace = 0
		noteStep(s.Stage, o, event.Landed, walked.Ground, "")
	}
	o.Urge.Drop, o.Wish.Stride = false, physics2d.Stride{}
	if o.Urge.Stands {
		s.TakeStance(o, o.Urge.Stance)
	}
	if o.Foothold.Airborne && o.Foothold.Rise < 0 && s.outOfLevel(o) {
		s.Squad.Remove(&o.Agent)
	}
}

// velocityOf returns the velocity of a move. A character's step up or down is no burst of speed.
func velocityOf(o *stage.Object, walked *physics2d.Walked) geom.Vec {
	shift := walked.At.Sub(o.At)
	own := shift.Sub(walked.Carried)
	if o.Foothold.Grounded() && walked.Grounded() && o.Passable() && math.Abs(own.Y) > 2*math.Abs(own.X) {
		shift.Y = walked.Carried.Y
	}
	return shift.Scale(ai.TickRate)
}

// outOfLevel reports whether a body is so far under everything that it will never land.
func (s *Steering) outOfLevel(o *stage.Object) bool {
	const depth = 50 // metres
	if o.At.Y > s.Physics.Extent().Min.Y-depth || s.Physics.Extent() == (geom.Rect{}) && o.At.Y > -20*depth {
		return false
	}
	return !slices.ContainsFunc(s.Movers, func(other *stage.Object) bool {
		return other.InWorld() && !other.Falls() && !other.Passable() && other.At.Y-other.Radius()-depth < o.At.Y
	})
}

func noteStep(s *stage.Stage, o *stage.Object, kind event.Kind, ground physics2d.BodyID, cause string) {
	e := event.Event{Position: new(o.At), Cause: cause}
	if under := s.At(ground); under != nil {
		e.Target = under.ID
	}
	s.Squad.Note(&o.Agent, kind, e)
}

// causeOfFall says why a body, which is still where it was, has left the ground.
func (s *Steering) causeOfFall(o *stage.Object) string {
	figure := s.Squad.Figure(&o.Agent, o.Stance)
	stood := s.Physics.Walk(&figure, o.At, o.Foothold, physics2d.Stride{}, ai.Seconds(1))
	switch dropped := s.Physics.Walk(&figure, o.At, o.Foothold, physics2d.Stride{Drop: true}, ai.Seconds(1)); {
	case stood.Fell:
		return event.LostGround
	case o.Wish.Stride.Drop && dropped.Fell:
		return event.DroppedThrough
	default:
		return event.WalkedOff
	}
}

// driveUpright sets the stride of a body that a player drives. Running and climbing each have their full speed.
func driveUpright(o *stage.Object) {
	share := func(x float64) float64 { return math.Copysign(min(math.Abs(x), 1), x) * o.FullSpeed() }
	o.Wish.Stride = physics2d.Stride{Run: share(o.Drive.X), Climb: share(o.Drive.Y) * o.Settings.ClimbPace}
	o.Wish.Velocity = geom.V(o.Wish.Stride.Run, 0)
}
