package motion

// This file moves the bodies that fall, in a side view. Platforms and fliers have moved by then. Crates go next, one
// after another, since they stand on each other. Characters pass each other, so they all move at once.

import (
	"math"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/internal/batch"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox/internal/stage"
)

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
	in := &o.Wish.Stride
	in.Jump = in.Jump || s.Squad.Now < o.Urge.JumpBy
	in.Drop = in.Drop || o.Urge.Drop
	figure := s.Squad.Figure(&o.Agent, o.Stance)
	s.walked[o.Body] = s.Physics.Walk(&figure, o.At, o.Foothold, *in, ai.Seconds(1))
}

// arrive puts a body where its move has taken it, and logs what happened.
func (s *Steering) arrive(o *stage.Object) {
	walked, was := &s.walked[o.Body], o.Foothold
	moved := physics2d.Motion{Pose: geom.Pose{At: walked.At, Facing: o.Wish.Facing}, Velocity: walked.At.Sub(o.At).Scale(ai.TickRate)}
	if o.Foothold = walked.Foothold; moved != o.Motion || o.Outdated() {
		s.Place(o, moved)
	}
	if walked.Jumped {
		o.Urge.JumpBy = 0
		s.noteStep(o, event.Jumped, was.Ground, "")
	}
	if walked.Fell {
		s.noteStep(o, event.Fell, was.Ground, causeOfFall(o.Wish.Stride))
	}
	if walked.Landed {
		s.noteStep(o, event.Landed, walked.Ground, "")
	}
	o.Urge.Drop, o.Wish.Stride = false, physics2d.Stride{}
}

func (s *Steering) noteStep(o *stage.Object, kind event.Kind, ground physics2d.BodyID, cause string) {
	e := event.Event{Position: new(o.At), Cause: cause}
	if under := s.At(ground); under != nil {
		e.Target = under.ID
	}
	s.Squad.Note(&o.Agent, kind, e)
}

func causeOfFall(in physics2d.Stride) string {
	switch {
	case in.Drop:
		return event.DroppedThrough
	case in.Run != 0 || in.Climb != 0:
		return event.WalkedOff
	default:
		return event.LostGround
	}
}

// driveUpright sets the stride of a body that a player drives. Running and climbing each have their full speed.
func driveUpright(o *stage.Object) {
	share := func(x float64) float64 { return math.Copysign(min(math.Abs(x), 1), x) * o.FullSpeed() }
	o.Wish.Stride = physics2d.Stride{Run: share(o.Drive.X), Climb: share(o.Drive.Y) * o.Settings.ClimbPace}
	o.Wish.Velocity = geom.V(o.Wish.Stride.Run, 0)
}
