package stage

import (
	"cmp"
	"fmt"

	"sightline/ai"
	"sightline/ai/agent"
	"sightline/ai/event"
	"sightline/ai/leash"
	"sightline/ai/sensor"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// jumpPatience is how many ticks a jump command waits for the ground, since a player presses the key a little early.
const jumpPatience = ai.TickRate / 10

// Subject returns the id of the object that a command moves, hurts or removes, or "" if it has none.
func Subject(c scenes.Command) string {
	switch {
	case c.Teleport != nil:
		return c.Teleport.Object
	case c.Damage != nil:
		return c.Damage.Object
	case c.Health != nil:
		return c.Health.Object
	case c.Drive != nil:
		return c.Drive.Object
	case c.Stance != nil:
		return c.Stance.Object
	case c.Throw != nil:
		return c.Throw.Object
	case c.Heal != nil:
		return c.Heal.Object
	case c.Taunt != nil:
		return c.Taunt.Object
	case c.Push != nil:
		return c.Push.Object
	case action(c) != nil:
		return action(c).Object
	default:
		return cmp.Or(c.Drop, c.Respawn, c.Remove, c.Release, c.Open, c.Close, c.Toggle, c.BreakOff, c.StopReturning, c.Jump, c.DropThrough)
	}
}

func action(c scenes.Command) *scenes.Action { return cmp.Or(c.Attack, c.TakeDown, c.Drag) }

// Check says why a command for [Stage.Do] cannot run now, if it cannot.
func (s *Stage) Check(c scenes.Command) error {
	var needed []string
	switch {
	case c.Noise != nil:
	case c.Spawn != nil:
		if o := s.Find(c.Spawn.ID); o != nil && o.Present {
			return fmt.Errorf("%s is already in the world; give the spawn another id, or none", o.ID)
		}
	case c.Taunt != nil:
		needed = []string{c.Taunt.Object, c.Taunt.Source}
	case action(c) != nil:
		needed = []string{action(c).Object, action(c).Target}
	default:
		needed = []string{Subject(c)}
	}
	for _, id := range needed {
		if s.Find(id) == nil {
			return fmt.Errorf("there is no object %q", id)
		}
	}
	if c.Drag != nil {
		return s.Squad.CanDrag(s.Agent(c.Drag.Object), s.Agent(c.Drag.Target))
	}
	return nil
}

// Do carries out a command that moves, hurts, adds or removes something, or makes a noise. It must pass [Stage.Check].
func (s *Stage) Do(c scenes.Command) error {
	o := s.Find(Subject(c))
	switch {
	case c.Noise != nil:
		s.makeNoise(c.Noise)
	case c.Spawn != nil:
		return s.Spawn(*c.Spawn)
	case c.Respawn != "":
		s.Respawn(o)
	case o.Present, o.Corpse && (c.Teleport != nil || c.Push != nil || c.Remove != ""): // the absent can only come back
		s.Touch(o)
		s.act(o, c)
	}
	return nil
}

func (s *Stage) act(o *Object, c scenes.Command) {
	switch {
	case c.Teleport != nil:
		s.Teleport(o, geom.Pose{At: c.Teleport.To, Facing: *cmp.Or(c.Teleport.Facing, &o.Facing)})
	case c.Damage != nil:
		s.Squad.Hurt(&o.Agent, s.Agent(c.Damage.Source), c.Damage.Amount)
	case c.Health != nil:
		s.Squad.SetHealth(&o.Agent, c.Health.To)
	case c.Heal != nil:
		s.Squad.Heal(&o.Agent, s.Agent(c.Heal.Source), c.Heal.Amount)
	case c.Taunt != nil:
		s.Squad.Taunt(&o.Agent, s.Agent(c.Taunt.Source), c.Taunt.For)
	case c.Push != nil:
		s.Push(o, s.Squad.Knockback(&o.Agent, c.Push.By))
	case c.Attack != nil:
		s.Squad.Strike(&o.Agent, s.Agent(c.Attack.Target))
	case c.TakeDown != nil:
		s.Squad.TakeDown(&o.Agent, s.Agent(c.TakeDown.Target))
	case c.Drag != nil:
		s.Squad.Drag(&o.Agent, s.Agent(c.Drag.Target))
	case c.Drop != "":
		s.Squad.Drop(&o.Agent)
	case (c.Jump != "" || c.DropThrough != "") && !o.Falls():
	case c.Jump != "":
		o.Urge.JumpBy = s.Squad.Now + jumpPatience
	case c.DropThrough != "":
		o.Urge.Drop = true
	case c.Remove != "":
		s.Squad.Remove(&o.Agent)
	case c.Drive != nil:
		s.drive(o, true, c.Drive.Direction)
	case c.Release != "":
		s.drive(o, false, geom.Vec{})
	case c.Stance != nil:
		s.TakeStance(o, c.Stance.To)
	case c.Throw != nil && o.Settings.Side:
		s.lob(o, c.Throw)
	case c.Throw != nil:
		s.throw(o, c.Throw)
	case c.BreakOff != "", c.StopReturning != "":
		s.breaks = append(s.breaks, c)
	case c.Toggle != "":
		s.Squad.WorkDoor(&o.Agent, !o.Open || o.Closing)
	default:
		s.Squad.WorkDoor(&o.Agent, c.Open != "")
	}
}

// Agent returns the agent of the object with an id, or nil.
func (s *Stage) Agent(id string) *agent.Agent {
	if o := s.Find(id); o != nil {
		return &o.Agent
	}
	return nil
}

func (s *Stage) makeNoise(n *scenes.Noise) {
	source := s.Agent(n.Source)
	if n.Position != nil {
		s.Squad.MakeNoise(*n.Position, n.Radius, source)
	} else if source != nil {
		s.Squad.MakeNoise(source.At, n.Radius, source)
	}
}

// Teleport puts an object somewhere, and ends its path.
func (s *Stage) Teleport(o *Object, to geom.Pose) {
	o.Displace(to)
	s.Place(o, o.Motion)
}

// TakeStance changes an object's stance, and with it its shape in a side view.
func (s *Stage) TakeStance(o *Object, to stealth.Stance) {
	if s.Squad.TakeStance(&o.Agent, to); o.Outdated() {
		s.Put(o)
	}
}

// Push puts an object where a knockback has left it.
func (s *Stage) Push(o *Object, to geom.Vec) {
	s.Squad.Note(&o.Agent, event.Pushed, event.Event{Position: new(to), Amount: o.At.Dist(to)})
	o.Shove(geom.Pose{At: to, Facing: o.Facing})
	s.Touch(o)
	s.Place(o, o.Motion)
}

func (s *Stage) drive(o *Object, driven bool, direction geom.Vec) {
	o.Drive = direction
	if o.Driven == driven {
		return
	}
	o.SetDriven(driven)
	if o.bodyKind() != physics2d.Dynamic {
		o.Velocity, o.Spin = geom.Vec{}, 0
	}
	s.Rebody(o)
}

// throw sends a coin toward a point. It flies over low cover, and drops just short of any other wall.
func (s *Stage) throw(o *Object, t *scenes.Throw) {
	const (
		speed    = 12  // m/s
		overhead = 2   // metres
		rebound  = 0.1 // metres
	)
	way := t.To.Sub(o.At)
	cast := physics2d.Cast{From: o.At, Dir: way.Unit(), Length: way.Len()}
	at := t.To
	if hit, ok := s.Physics.First(cast, physics2d.Filter{WallsOnly: true, Height: overhead, Skip: [2]physics2d.BodyID{o.Body}}); ok {
		at = o.At.AddScaled(cast.Dir, max(0, hit.Distance-rebound))
	}
	flight := ai.Ticks(at.Dist(o.At) / speed)
	coin := sensor.Noise{Sound: sensor.Thrown, Position: at, Radius: t.Radius, Tick: s.Squad.Now + flight, From: o.At, Flight: flight}
	s.Squad.Noises = append(s.Squad.Noises, coin)
}

// Respawn puts an object at its start as a new entity, with a clear mind.
func (s *Stage) Respawn(o *Object) {
	present, open := o.Present, o.Open
	s.Squad.Respawn(&o.Agent, o.startingPose(s.Squad.Now))
	s.Rebody(o)
	if present && o.Open != open {
		s.Squad.SetOpen(&o.Agent, o.Open, nil)
	}
}

// Spawn brings a new object into the world.
func (s *Stage) Spawn(c scenes.Spawn) error {
	o, err := s.Define(c)
	if err != nil {
		return err
	}
	s.Squad.Spawn(&o.Agent, o.startingPose(s.Squad.Now))
	s.Rebody(o)
	return nil
}

// RunBreaks carries out this tick's break_off and stop_returning commands. They wait for the leash phase, so that
// the agent senses on that tick as it would if its leash had done it.
func (s *Stage) RunBreaks() {
	for _, c := range s.breaks {
		switch a := s.Agent(Subject(c)); {
		case !a.InWorld():
		case c.BreakOff != "":
			s.Squad.BreakOff(a, nil, "")
		case a.Leash.Returning:
			s.Squad.StopReturning(a, leash.Told)
		}
	}
	s.breaks = s.breaks[:0]
}

// Follow makes an object's state follow an edit to the settings that it started from. named reports whether a
// setting was set outright, even to what it was.
func (s *Stage) Follow(o *Object, was *scenes.Object, named func(string) bool) {
	spec := o.Spec
	if spec.Present && !was.Present && !o.Present {
		s.Respawn(o)
	} else if !spec.Present && was.Present {
		s.Squad.Remove(&o.Agent)
	}
	if spec.Stance != was.Stance || named("stance") {
		s.TakeStance(o, spec.Stance)
	}
	if spec.Door == nil && o.Open {
		s.Squad.SetOpen(&o.Agent, false, nil)
	} else if spec.Door != nil && o.Present && (was.Door == nil || spec.Door.Open != was.Door.Open || named("door.open")) {
		s.Squad.WorkDoor(&o.Agent, spec.Door.Open)
	}
	if named("path") {
		o.OffPath = false
		s.Put(o)
	}
	to := o.Pose
	if spec.At != was.At || named("at") {
		to.At = spec.At
	}
	if spec.Facing != was.Facing || named("facing") {
		to.Facing = spec.Facing
	}
	if to != o.Pose {
		s.Teleport(o, to)
	}
}
